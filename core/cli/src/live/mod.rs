//! The live page's server.

mod gate;
mod http;
mod site;
mod trips;

use std::{
    net::{Ipv4Addr, TcpListener},
    path::Path,
    sync::Arc,
};

use gate::Gate;
use http::Response;
use seedwalk_engine::{Error, Profile, Registry, Remote, Result, Status, interrupt};
use site::Site;

use crate::{args::RunArgs, terminal};

/// The flags that serve the page.
#[derive(Debug, clap::Args)]
pub struct ServeArgs {
    /// Serve the report on 127.0.0.1 until Ctrl-C; it follows the run, and reproduces any state
    #[arg(long)]
    pub serve: bool,
    /// The port to serve on [default: a free one]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

/// The live page and its address, if it was asked for.
pub struct Live(Option<(Arc<Site>, String)>);

impl Live {
    /// Serves a run that is about to start.
    pub fn start(args: &RunArgs) -> Result<Self> {
        let live = Self::listen(&args.serve, Some(Status::Analysing))?;
        if let Some((_, address)) = &live.0 {
            terminal::note(&format!("Live page: {address}"));
        }
        Ok(live)
    }

    /// Serves a run that this command does not make.
    pub fn stored(args: &ServeArgs) -> Result<Self> {
        Self::listen(args, None)
    }

    fn listen(args: &ServeArgs, status: Option<Status>) -> Result<Self> {
        if !args.serve {
            return Ok(Self(None));
        }
        let port = args.port.unwrap_or(0);
        let refuse = |error| Error::BadInput(format!("cannot serve on port {port}: {error}; choose another --port"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
        let (site, gate) = (Arc::new(Site::new(status)), Gate::new()?);
        let live = (Arc::clone(&site), format!("http://{}{}", listener.local_addr().map_err(refuse)?, gate.prefix));
        http::serve(listener, move |request| match gate.admit(request) {
            Ok(path) => site.answer(&request.method, path),
            Err(reason) => Response::refusal("403 Forbidden", reason),
        });
        Ok(Self(Some(live)))
    }

    pub fn remote(&self) -> Option<Remote> {
        self.0.as_ref().map(|(site, _)| site.remote.clone())
    }

    /// Tells the page what the run is doing.
    pub fn show(&self, status: Status) {
        if let Some((site, _)) = &self.0 {
            site.set_status(Some(status));
        }
    }

    /// Called when the run has ended and its summary is printed. Goes on serving until the user asks to stop.
    pub fn finish(self, folder: &Path, profile: &Profile, registry: &mut Registry) -> Result<()> {
        if let Some((site, address)) = self.0.filter(|_| !interrupt::requested()) {
            site.remote.locate(folder);
            site.set_status(None);
            terminal::note(&format!("Serving until Ctrl-C: {address}"));
            trips::serve(&site.remote, folder, profile, registry);
        }
        Ok(())
    }
}
