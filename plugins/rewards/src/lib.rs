//! The built-in rewards. `docs/method.md` defines them.

mod curiosity;

pub use curiosity::{Curiosity, CuriosityOptions};
use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().reward::<Curiosity>()
}
