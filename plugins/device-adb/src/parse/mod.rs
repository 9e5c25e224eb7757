//! Readers of what a device prints. None of them does I/O.

pub mod dumpsys;
pub mod hierarchy;
pub mod logcat;
pub mod reports;
pub mod screencap;

use regex::Regex;
use seedwalk_sdk::Rect;

pub(crate) fn pattern(constant: &str) -> Regex {
    Regex::new(constant).expect("a constant pattern is valid")
}

/// The rectangle that `text` starts with, written `[0,63][1080,210]`.
fn rectangle(text: &str) -> Option<Rect> {
    let mut numbers = text.strip_prefix('[')?.split([',', '[', ']']).filter(|part| !part.is_empty());
    let mut next = || numbers.next()?.parse().ok();
    Some(Rect { left: next()?, top: next()?, right: next()?, bottom: next()? })
}

/// What follows the first `key` in `text`.
fn after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    memchr::memmem::find(text.as_bytes(), key.as_bytes()).map(|at| &text[at + key.len()..])
}

/// The word that follows the first `key` in `text`.
pub(crate) fn word_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    after(text, key)?.split(|c: char| c.is_whitespace() || matches!(c, '}' | ',')).next()
}

/// The rest of the line that has the first `key` in `text`.
pub(crate) fn line_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text, key)?.lines().next()?.trim())
}
