//! The live page's server.

use seedwalk_engine::{Remote, Result};

use crate::args::RunArgs;

/// The flags of `explore` and `demo` that serve the page.
#[derive(Debug, clap::Args)]
pub struct ServeArgs {}

/// The page of a run that is about to start.
pub struct Live {}

impl Live {
    pub fn start(_args: &RunArgs) -> Result<Self> {
        Ok(Self {})
    }

    pub fn remote(&self) -> Option<Remote> {
        None
    }

    /// Called when the run has ended and its summary is printed.
    pub fn finish(
        self,
        _folder: &std::path::Path,
        _profile: &seedwalk_engine::Profile,
        _registry: &mut seedwalk_engine::Registry,
    ) -> Result<()> {
        Ok(())
    }
}
