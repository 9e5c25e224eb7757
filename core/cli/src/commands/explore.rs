//! `seedwalk explore` and `seedwalk demo`.

use std::{fs, time::Duration};

use seedwalk_engine::{App, Budget, Error, Exploration, Profile, Registry, Result};

use super::{destination, summary};
use crate::{
    args::{AppArgs, RunArgs},
    built_in::DEMO_APK,
    exit::Exit,
    live::Live,
    terminal::{self, Progress},
};

const DEFAULT_TIME: Duration = Duration::from_secs(120);
const DEMO_STEPS: u64 = 1000;

impl RunArgs {
    pub(super) fn job(&self, app: App) -> Exploration {
        Exploration {
            seed: self.seed.unwrap_or(1),
            budget: Budget { steps: self.steps, time: self.time.or(self.steps.is_none().then_some(DEFAULT_TIME)) },
            out: destination(self.out.clone(), &app.path, ""),
            jobs: self.jobs,
            shard: self.shard.unwrap_or_default(),
            remote: None,
            opening: Vec::new(),
            app,
        }
    }
}

pub fn explore(app: AppArgs, args: &RunArgs, registry: &mut Registry) -> Result<Exit> {
    let profile = args.profile.load(registry)?;
    run(args.job(app.into()), args, &profile, registry)
}

pub fn demo(mut args: RunArgs, registry: &mut Registry) -> Result<Exit> {
    let failed = |error| Error::Failed(format!("cannot unpack the demo's app into the temporary folder: {error}"));
    let folder = tempfile::tempdir().map_err(failed)?;
    let path = folder.path().join("demo.apk");
    fs::write(&path, DEMO_APK).map_err(failed)?;
    args.steps = args.steps.or(args.time.is_none().then_some(DEMO_STEPS));
    explore(AppArgs { path, mapping: None }, &args, registry)
}

pub(super) fn run(mut job: Exploration, args: &RunArgs, profile: &Profile, registry: &mut Registry) -> Result<Exit> {
    let live = Live::start(args)?;
    job.remote = live.remote();
    let mut progress = Progress::new();
    let finished = seedwalk_engine::explore(&job, profile, registry, &mut |status| progress.show(status))?;
    terminal::clear();
    summary::print(&finished.report, &finished.folder);
    live.finish(&finished.folder, profile, registry)?;
    match finished.error {
        Some(Error::BadInput(message) | Error::Failed(message)) => Err(Error::Failed(message)),
        None => Ok(summary::exit(&finished.report)),
    }
}
