//! Naming texts, widgets and pages as Maestro does.

use std::collections::BTreeMap;

use regex::{Regex, RegexBuilder};
use seedwalk_sdk::{Node, Page, Screen, Value};
use unicode_normalization::UnicodeNormalization;

/// Matches a whole text in any case, either literally or as a regular expression.
#[derive(Clone, Debug)]
pub struct Pattern {
    literal: String,
    regex: Option<Regex>,
}

/// An accented letter can be saved as one character or as two, and a label may be wrapped.
fn plain(text: &str) -> String {
    let text = text.trim();
    if text.is_ascii() { text.replace('\n', " ") } else { text.replace(['\n', '\u{a0}'], " ").nfc().collect() }
}

/// What a keyboard gives for the text, however an editor saved its accents.
pub fn as_typed(text: &str) -> Value {
    Value::Text(text.nfc().collect())
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self::with_secrets(text, &BTreeMap::new())
    }

    /// Each `${NAME}` of `secrets` stands for that secret's text.
    pub fn with_secrets(text: &str, secrets: &BTreeMap<String, String>) -> Self {
        let filled = |quote| plain(&super::fill(text, secrets, quote));
        let regex = RegexBuilder::new(&format!("^(?:{})$", filled(regex::escape))).case_insensitive(true).build();
        Self { literal: filled(str::to_owned).to_lowercase(), regex: regex.ok() }
    }

    pub fn matches(&self, text: &str) -> bool {
        if text.is_empty() {
            return false;
        }
        let text = plain(text);
        self.regex.as_ref().is_some_and(|regex| regex.is_match(&text)) || text.to_lowercase() == self.literal
    }

    pub fn matches_text(&self, node: &Node) -> bool {
        [&node.text, &node.hint, &node.description].iter().any(|text| self.matches(text))
    }

    pub fn matches_id(&self, node: &Node) -> bool {
        self.matches(node.short_id()) || self.matches(&node.id)
    }

    /// With its package or without.
    pub fn matches_class(&self, class: &str) -> bool {
        self.matches(class) || class.rsplit_once('.').is_some_and(|(_, name)| self.matches(name))
    }

    pub fn matches_page(&self, page: &Page) -> bool {
        self.matches(&page.name) || self.matches(&page.id) || self.matches_class(&page.activity)
    }

    /// Whether it names the screen's page, or one that this is a part of or lies over.
    pub fn matches_screen(&self, screen: &Screen) -> bool {
        screen.page().is_some_and(|page| self.matches_page(page))
            || self.matches(&screen.facts().route)
            || screen.fragments().iter().any(|fragment| self.matches_class(&fragment.class))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_whole_texts_literally_or_as_an_expression() {
        let matches = |pattern, text| Pattern::new(pattern).matches(text);
        assert!(matches("log in", "LOG IN") && matches("Log.*", "Log\nin") && !matches("Log", "Log in"));
        assert!(matches("Pay (€5)", "pay (€5)") && matches("Save (", "Save (") && !matches("a|b", "ab"));
        assert!(matches("Cafe\u{301}", "CAFÉ") && matches("Café", "Cafe\u{301}"));
        let secrets = [("USER".to_owned(), "a+b".to_owned())].into();
        assert!(Pattern::with_secrets("Hi ${USER}.*", &secrets).matches("Hi a+b!"));
    }
}
