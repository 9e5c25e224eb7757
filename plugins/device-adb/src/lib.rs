//! The device that drives phones and emulators through adb.

pub mod adb;
mod check;
mod host;

pub use check::check;
use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new()
}
