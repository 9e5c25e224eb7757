//! Seedwalk's built-in outputs. Each turns a [`Report`](seedwalk_sdk::Report) into files in the run's folder.

mod files;
mod html;
mod json;

pub use html::Html;
pub use json::Json;

/// The plugins of this crate.
pub fn plugins() -> seedwalk_sdk::Library {
    seedwalk_sdk::Library::new().output::<Json>().output::<Html>()
}
