//! The values that a profile gives for fields.

use seedwalk_sdk::{Flags, Screen, Value};

use super::{Pattern, as_typed};
use crate::profile::FieldRule;

#[derive(Debug)]
pub struct Field {
    id: Option<Pattern>,
    hint: Option<Pattern>,
    label: Option<Pattern>,
    page: Option<Pattern>,
    pub value: Value,
}

impl Field {
    pub fn new(rule: &FieldRule) -> Self {
        let patterns = [&rule.id, &rule.hint, &rule.label, &rule.page].map(|text| text.as_deref().map(Pattern::new));
        let [id, hint, label, page] = patterns;
        let text = || as_typed(rule.value.as_deref().unwrap_or_default());
        Self { id, hint, label, page, value: rule.secret.clone().map_or_else(text, Value::Secret) }
    }

    pub fn is(&self, screen: &Screen, field: usize) -> bool {
        let node = &screen.nodes()[field];
        let labels = |label: &Pattern| {
            labels(screen, field)
                .any(|text| label.matches(text) || label.matches(text.trim_end_matches([':', '*', ' '])))
        };
        self.id.as_ref().is_none_or(|id| id.matches_id(node))
            && self.hint.as_ref().is_none_or(|hint| hint.matches(&node.hint))
            && self.label.as_ref().is_none_or(labels)
            && self.page.as_ref().is_none_or(|page| page.matches_screen(screen))
    }
}

/// A field's description and hint, the texts inside it, and the caption between it and the field before.
fn labels(screen: &Screen, field: usize) -> impl Iterator<Item = &str> {
    let nodes = screen.nodes();
    let before = nodes[screen.front().start..field].iter().rev().take_while(|node| !node.is(Flags::EDITABLE));
    let caption = before.map(|node| &node.text).find(|text| !text.is_empty());
    let inside = nodes[screen.subtree(field)][1..].iter().map(|node| &node.text);
    [&nodes[field].description, &nodes[field].hint].into_iter().chain(inside).chain(caption).map(|text| text.as_str())
}
