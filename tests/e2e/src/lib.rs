//! Plugins that only tests and benchmarks use: a device whose apps are a few lines of Rust, and a detector that fails.

mod device;
mod faulty;
mod toys;

use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().device::<device::ToyDevice>().seed::<device::ToySeed>().detector::<faulty::Faulty>()
}
