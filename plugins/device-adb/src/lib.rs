//! The device that drives phones and emulators through adb.

use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new()
}
