//! Reads Android apps: archives, split APKs, app bundles, manifests, resources and DEX.
//!
//! ```no_run
//! let apk = seedwalk_apk::Apk::open("app.apk")?;
//! println!("{} starts at {:?}", apk.manifest().package, apk.manifest().launcher().map(|a| a.class()));
//! # Ok::<(), seedwalk_apk::Error>(())
//! ```
//!
//! An app is a stranger's file. Nothing here allocates by a count that it has not checked against the bytes present,
//! and whatever could grow faster than its input has a bound in [`limits`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod apk;
mod archive;
mod bundle;
mod bytes;
pub mod dex;
mod error;
pub mod limits;
mod manifest;
mod mapping;
mod origin;
mod places;
mod renamed;
mod res;

pub use apk::{Apk, Entry, NativeLibrary};
pub use error::{Error, Result};
pub use manifest::{Component, IntentFilter, Manifest, PathPattern};
pub use mapping::{Mapping, SourceFrame};
pub use origin::{Origin, OwnCode};
pub use places::{PREFERENCE, Places, Source};
pub use res::table::Resources;
pub use res::xml::{Attribute, Element};
pub use res::{ResId, Value};
