//! The plugins of the frontier profile.

use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new()
}
