//! A diff as lines of text, Markdown or JSON.

use seedwalk_engine::runs::{Diff, FindingChange, PageChange};

use crate::{commands::summary::count, terminal::plain};

/// Keeps a pull request's comment readable. JSON has everything.
const SHOWN: usize = 30;
const SHOWN_CHARACTERS: usize = 200;
/// Changes only when a field is removed or takes another meaning.
const JSON_FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Json,
}

impl Format {
    pub fn lines(self, diff: &Diff) -> Vec<String> {
        if self == Self::Json {
            return json(diff);
        }
        let Diff { findings, pages, .. } = diff;
        let (title, item) = if self == Self::Markdown { ("## Seedwalk: ", "- ") } else { ("", "") };
        let mut lines = vec![format!("{title}{}", self.quote(&diff.package))];
        lines.extend((self == Self::Markdown).then(String::new));
        lines.push(format!(
            "{item}Findings: {} new, {} fixed, {} unchanged, {} not reached",
            findings.new.len(),
            findings.fixed.len(),
            findings.unchanged.len(),
            findings.not_reached.len()
        ));
        lines.push(format!(
            "{item}Pages: {} gained, {} lost, {} unchanged, {} not reached",
            pages.gained.len(),
            pages.lost.len(),
            pages.unchanged,
            pages.not_reached.len()
        ));
        let sections = [
            self.section("New findings", &findings.new, Self::finding),
            self.section("Fixed findings", &findings.fixed, Self::finding),
            self.section("Unchanged findings", &findings.unchanged, Self::finding),
            self.section("Findings not reached", &findings.not_reached, Self::finding),
            self.section("Pages gained", &pages.gained, Self::page),
            self.section("Pages lost", &pages.lost, Self::page),
            self.section("Pages not reached", &pages.not_reached, Self::page),
        ];
        lines.extend(sections.concat());
        lines
    }

    fn section<T>(self, title: &str, items: &[T], describe: fn(Self, &T) -> String) -> Vec<String> {
        if items.is_empty() {
            return Vec::new();
        }
        let (mut lines, bullet) = match self {
            Self::Markdown => (vec![String::new(), format!("### {title}"), String::new()], "- "),
            _ => (vec![String::new(), title.to_owned()], "  "),
        };
        let hidden = items.len().saturating_sub(SHOWN);
        let more = (hidden > 0).then(|| format!("\u{2026} and {}", count(hidden, "other")));
        let shown = items.iter().take(SHOWN).map(|item| describe(self, item));
        lines.extend(shown.chain(more).map(|line| format!("{bullet}{line}")));
        lines
    }

    fn finding(self, finding: &FindingChange) -> String {
        let FindingChange { id, detector, message, frame, verdict, accepted, reason } = finding;
        format!(
            "{} ({}{}): {}{}{}",
            self.quote(&format!("{detector} {id}")),
            verdict.name(),
            if *accepted { ", accepted" } else { "" },
            self.quote(message),
            frame.as_ref().map(|frame| format!(" at {}", self.quote(frame))).unwrap_or_default(),
            reason.as_ref().map(|reason| format!("; {}", self.quote(reason))).unwrap_or_default()
        )
    }

    fn page(self, change: &PageChange) -> String {
        let reason = change.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{} ({}){reason}", self.quote(&change.page.name), self.quote(&change.page.id))
    }

    /// An app's text. Nothing in a Markdown code span is markup, a link or a mention, and only as many backticks as
    /// opened it can close it.
    fn quote(self, text: &str) -> String {
        let ellipsis = if text.chars().nth(SHOWN_CHARACTERS).is_some() { "\u{2026}" } else { "" };
        let text = plain(&format!("{text:.SHOWN_CHARACTERS$}{ellipsis}"));
        if self != Self::Markdown || text.is_empty() {
            return text;
        }
        let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
        let pad = if fence.len() > 1 { " " } else { "" };
        format!("{fence}{pad}{text}{pad}{fence}")
    }
}

/// What a terminal must not be sent is escaped in JSON's own way, so that printing leaves it alone.
fn json(diff: &Diff) -> Vec<String> {
    let mut json = serde_json::json!(diff);
    json["format"] = JSON_FORMAT.into();
    let escape = |c: char| Some(c.to_string()).filter(|c| plain(c) == *c).unwrap_or(format!("\\u{:04x}", u32::from(c)));
    format!("{json:#}").lines().map(|line| line.chars().map(escape).collect()).collect()
}
