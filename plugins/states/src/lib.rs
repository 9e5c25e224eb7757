//! The built-in state abstractions. `docs/method.md` defines them.

mod layout_image;
mod structure;

pub use layout_image::{LayoutImage, LayoutImageOptions};
use seedwalk_sdk::Library;
pub use structure::{Structure, StructureOptions};

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().state::<LayoutImage>().state::<Structure>()
}
