//! The built-in detectors. `docs/detectors.md` describes them.

mod cause;
mod crash;

pub use crash::{CrashOptions, Crashes, NotResponding};
use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().detector::<Crashes>().detector::<NotResponding>()
}
