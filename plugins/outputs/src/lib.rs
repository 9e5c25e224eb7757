//! Seedwalk's built-in outputs. Each turns a [`Report`](seedwalk_sdk::Report) into files in the run's folder.

mod droidbot;
mod files;
mod graphviz;
mod html;
mod json;
mod junit;
mod links;
pub mod live;
mod maestro;
mod regression;
mod sarif;
mod script;
mod uiautomator;
mod words;

pub use droidbot::DroidBot;
pub use graphviz::Graphviz;
pub use html::Html;
pub use json::Json;
pub use junit::JUnit;
pub use maestro::Maestro;
pub use regression::Regression;
pub use sarif::Sarif;
pub use uiautomator::UiAutomator;

/// The plugins of this crate.
pub fn plugins() -> seedwalk_sdk::Library {
    seedwalk_sdk::Library::new()
        .output::<Json>()
        .output::<Html>()
        .output::<Maestro>()
        .output::<UiAutomator>()
        .output::<Regression>()
        .output::<JUnit>()
        .output::<Sarif>()
        .output::<Graphviz>()
        .output::<DroidBot>()
}

/// Declares a plugin that has no options and keeps nothing.
macro_rules! plain_plugin {
    ($type:ident, $name:literal, $about:literal) => {
        #[doc = concat!("The `", $name, "` output.")]
        pub struct $type;

        impl seedwalk_sdk::Plugin for $type {
            const NAME: &str = $name;
            const ABOUT: &str = $about;
            type Options = seedwalk_sdk::NoOptions;

            fn new(_: Self::Options, _: &seedwalk_sdk::Context) -> seedwalk_sdk::Result<Self> {
                Ok(Self)
            }
        }
    };
}
use plain_plugin;
