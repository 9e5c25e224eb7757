//! Regular expressions: ours, and those from a profile.

use regex::Regex;
use seedwalk_sdk::{BadInput, Result};

pub fn constant(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a valid constant")
}

/// A user's pattern, which may match any part of a text. `option` says where it was written.
pub fn anywhere(option: &str, pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| BadInput(format!("{option} is no regular expression:\n{error}")).into())
}

/// A user's pattern, which must match a whole text.
pub fn whole(option: &str, pattern: &str) -> Result<Regex> {
    anywhere(option, pattern)?;
    anywhere(option, &format!("^(?s:{pattern})$"))
}
