//! The lines of a log.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// `-v time`, and Android Studio's pane, in which an old version puts U+FE55 after the tag.
static SLASHED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[0-9-]+ [0-9:.]+ +(?:([0-9]+)-[0-9]+/[^ ]+ )?([VDIWEFA])/(.*?)(?:\( *([0-9]+)\))?[:﹕] ?(.*)")
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub pid: u32,
    /// From 2 (verbose) to 7 (fatal), or 0 in a file that is no log.
    pub priority: u8,
    pub tag: String,
    pub message: String,
}

/// A line without a header continues the one before it. In a tombstone's file, none has one.
pub fn lines<'a>(raw: impl IntoIterator<Item = &'a str>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for text in raw.into_iter().filter(|text| !text.starts_with("--------- ")) {
        let continued = || Line { message: text.to_owned(), ..lines.last().cloned().unwrap_or_default() };
        lines.push(threadtime(text).or_else(|| slashed(text)).unwrap_or_else(continued));
    }
    lines
}

/// `01-13 01:51:43.694  1666  1686 E Tag     : message`
fn threadtime(text: &str) -> Option<Line> {
    let mut rest = text;
    let mut word = || {
        let word;
        (word, rest) = rest.trim_start().split_once(' ')?;
        Some(word)
    };
    let (_date, _time, pid, _thread, letter) = (word()?, word()?, word()?, word()?, word()?);
    let (tag, message) = rest.split_once(": ").or_else(|| Some((rest.strip_suffix(':')?, "")))?;
    line(pid, letter, tag, message)
}

fn slashed(text: &str) -> Option<Line> {
    let parts = SLASHED.captures(text)?;
    line(parts.get(1).or(parts.get(4))?.as_str(), &parts[2], &parts[3], &parts[5])
}

fn line(pid: &str, letter: &str, tag: &str, message: &str) -> Option<Line> {
    let priority = ["V", "D", "I", "W", "E", "F", "A"].iter().position(|known| *known == letter)?.min(5) as u8 + 2;
    Some(Line { pid: pid.parse().ok()?, priority, tag: tag.trim().to_owned(), message: message.to_owned() })
}
