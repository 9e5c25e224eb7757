//! The device that drives phones and emulators through adb.

mod adb;
mod app;
mod capture;
mod check;
mod dialogs;
mod drive;
mod host;
mod install;
mod logbook;
mod options;
pub mod parse;
mod phone;
mod plugin;
mod session;
mod settings;

pub use check::check;
pub use options::{AdbOptions, DriverChoice, Existing, Permissions};
pub use plugin::Adb;
use seedwalk_sdk::Library;

/// The `adb` device.
pub fn plugins() -> Library {
    Library::new().device::<Adb>()
}
