//! The plugins of the frontier profile. `docs/frontier.md` describes them.

mod atlas;
mod errand;
mod guess;
mod job;
mod learn;
mod life;
mod new_code;
mod options;
mod recall;
mod route;
mod selector;
mod sort;
mod survey;
#[cfg(test)]
mod tests;
mod trail;
mod view;
mod worker;
mod worth;

pub use new_code::{NewCode, NewCodeOptions};
pub use options::FrontierOptions;
use seedwalk_sdk::Library;
pub use selector::Frontier;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new().selector::<Frontier>().reward::<NewCode>()
}
