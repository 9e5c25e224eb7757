//! Runs an APK on Android's framework inside a sandboxed JVM.

mod connection;
mod device;
mod dialogs;
mod link;
mod names;
mod network;
mod patterns;
mod preload;
pub mod runtime;
pub mod sandbox;
mod wire;

pub use device::{Jvm, JvmOptions};
use seedwalk_sdk::Library;

/// The `jvm` device.
pub fn plugins() -> Library {
    Library::new().device::<Jvm>()
}
