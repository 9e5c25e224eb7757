//! The built-in detectors. `docs/detectors.md` describes them.

mod accessibility;
mod cause;
mod crash;
mod logged_exception;
mod lost_text;
mod pattern;
mod rules;
mod subject;

pub use accessibility::{Accessibility, AccessibilityOptions};
pub use crash::{CrashOptions, Crashes, NotResponding};
pub use logged_exception::{LoggedException, LoggedExceptionOptions};
pub use lost_text::{LostText, LostTextOptions};
pub use rules::{Must, Rule, Rules, RulesOptions};
use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new()
        .detector::<Crashes>()
        .detector::<NotResponding>()
        .detector::<LoggedException>()
        .detector::<LostText>()
        .detector::<Accessibility>()
        .detector::<Rules>()
}
