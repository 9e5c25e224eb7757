//! The subcommands, and what they share.

pub mod analyze;
mod baseline;
pub mod compare;
pub mod completions;
pub mod diff;
pub mod doctor;
pub mod earlier;
pub mod explore;
pub mod merge;
pub mod plugin;
pub mod replay;
pub mod report;
mod summary;

use std::path::{Path, PathBuf};

use seedwalk_engine::{App, Destination, Profile, Registry, Result, StoredRun};

use crate::{
    args::{AppArgs, ProfileArgs},
    built_in::{DEFAULT_PROFILE, PROFILES},
};

impl ProfileArgs {
    pub fn load(&self, registry: &mut Registry) -> Result<Profile> {
        Profile::load(self.profile.as_deref().unwrap_or(DEFAULT_PROFILE), &self.assignments(), PROFILES, registry)
    }

    /// The profile that was given, or else the run's own.
    pub fn load_for(&self, run: &StoredRun, registry: &mut Registry) -> Result<Profile> {
        if self.profile.is_some() { self.load(registry) } else { run.profile(&self.assignments(), registry) }
    }

    /// Whether the user said anything about the profile.
    pub fn is_given(&self) -> bool {
        self.profile.is_some() || !self.assignments().is_empty()
    }

    /// `--device` is short for assignments, which come first so that `--set` can give that device options.
    fn assignments(&self) -> Vec<String> {
        let parts = self.device.iter().flat_map(|device| device.splitn(2, ':'));
        let device = ["plugin", "serial"].iter().zip(parts).map(|(key, value)| format!("device.{key}={value}"));
        device.chain(self.set.iter().cloned()).collect()
    }
}

impl From<AppArgs> for App {
    fn from(AppArgs { path, mapping }: AppArgs) -> Self {
        Self { path, mapping }
    }
}

/// `--out`, or else a new folder named after `subject`.
fn destination(out: Option<PathBuf>, subject: &Path, suffix: &str) -> Destination {
    let name = format!("{}{suffix}", subject.file_stem().unwrap_or("run".as_ref()).to_string_lossy());
    out.map_or_else(|| Destination::Beside(Path::new("seedwalk-out").join(name)), Destination::Exactly)
}
