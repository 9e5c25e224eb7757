//! The built-in inputs. `docs/method.md` describes them.

mod kind;
mod typed;

pub use kind::Kind;
use seedwalk_sdk::Library;
pub use typed::{Typed, TypedOptions};

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().input::<Typed>()
}
