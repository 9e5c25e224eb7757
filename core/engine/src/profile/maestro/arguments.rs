//! What follows a command's name.

use std::str::FromStr;

use seedwalk_sdk::Flags;

use super::{Reader, Scope, is_null};
use crate::{
    Error, Result,
    error::unknown,
    profile::document::{Item, Origin, Table, Value},
    steering::{Condition, Pattern, Relation, Selector, Spot},
};

const STATES: [(&str, Flags); 4] = [
    ("enabled", Flags::DISABLED),
    ("checked", Flags::CHECKED),
    ("focused", Flags::FOCUSED),
    ("selected", Flags::SELECTED),
];

const RELATIONS: [(&str, Relation); 6] = [
    ("below", Relation::Below),
    ("above", Relation::Above),
    ("leftOf", Relation::LeftOf),
    ("rightOf", Relation::RightOf),
    ("childOf", Relation::ChildOf),
    ("containsChild", Relation::ContainsChild),
];

/// The keys of a command or a selector. Each must be asked for, or it is refused.
pub struct Arguments {
    owner: String,
    origin: Origin,
    left: Table,
    asked: Vec<&'static str>,
    /// The value of a command that is written on one line.
    short: Option<Item>,
}

impl Arguments {
    pub fn new(owner: &str, item: &Item) -> Self {
        let (left, short) = match &item.value {
            Value::Table(table) => (table.clone(), None),
            _ => (Table::default(), Some(item.clone())),
        };
        Self { owner: owner.to_owned(), origin: item.origin.clone(), left, asked: Vec::new(), short }
    }

    pub fn take(&mut self, key: &'static str) -> Option<Item> {
        self.asked.push(key);
        self.left.take(key)
    }

    /// The key that may be left out when it is the only one.
    pub fn main(&mut self, key: &'static str) -> Option<Item> {
        self.take(key).or(self.short.take())
    }

    /// Accepts keys that change nothing here.
    pub fn ignore(&mut self, keys: &[&'static str]) {
        keys.iter().for_each(|key| drop(self.take(key)));
    }

    pub fn lacks(&self, what: &str) -> Error {
        self.origin.error(format!("`{}` needs {what}", self.owner))
    }

    pub fn flag(&mut self, key: &'static str) -> Result<Option<bool>> {
        self.take(key).map(|item| parsed(&item, key, "true or false")).transpose()
    }

    pub fn number(&mut self, key: &'static str) -> Result<Option<u32>> {
        self.take(key).map(|item| parsed(&item, key, "a whole number")).transpose()
    }

    pub fn spot(&mut self, key: &'static str) -> Result<Option<Spot>> {
        self.take(key).map(|item| parsed(&item, key, "like \"50%, 80%\" or \"180, 400\"")).transpose()
    }

    /// Fails if a key was not asked for.
    pub fn finish(self) -> Result<()> {
        match (self.left.0.first(), self.short) {
            (Some((key, item)), _) if self.asked.contains(&key.as_str()) => {
                Err(item.origin.error(format!("`{key}` is given twice")))
            }
            (Some((key, item)), _) => {
                Err(item.origin.error(unknown(&format!("or unsupported key of `{}`:", self.owner), key, self.asked)))
            }
            (_, Some(short)) if !short.as_str().is_some_and(is_null) => {
                Err(short.origin.error(format!("`{}` takes no such value", self.owner)))
            }
            _ => Ok(()),
        }
    }
}

pub fn parsed<T: FromStr>(item: &Item, key: &str, expected: &str) -> Result<T> {
    item.text(key)?.to_lowercase().parse().map_err(|_| item.origin.error(format!("`{key}` must be {expected}")))
}

impl Reader<'_> {
    /// The selector that is written among a command's keys, if any.
    pub(super) fn selector_in(&mut self, arguments: &mut Arguments, scope: &Scope) -> Result<Option<Selector>> {
        let mut words = Vec::new();
        let mut pattern = |key: &str, item: Option<Item>| -> Result<Option<Pattern>> {
            let Some(item) = item.filter(|item| item.as_str() != Some("")) else { return Ok(None) };
            let text = self.text(&item, key, scope)?;
            words.push(format!("{key} {text:?}"));
            Ok(Some(Pattern::with_secrets(&text, self.known)))
        };
        let (text, id) = (pattern("text", arguments.main("text"))?, pattern("id", arguments.take("id"))?);
        let index = arguments.number("index")?.map(|index| index as usize);
        let mut selector = Selector { text, id, index, ..Selector::default() };
        for (key, flag) in STATES {
            if let Some(wanted) = arguments.flag(key)? {
                words.push(format!("{key}: {wanted}"));
                selector.states.push((flag, wanted != (flag == Flags::DISABLED)));
            }
        }
        for (key, relation) in RELATIONS {
            if let Some(other) = self.selector_at(key, arguments, scope)? {
                words.push(format!("{key} {}", other.name));
                selector.relations.push((relation, other));
            }
        }
        selector.name = words.join(", ");
        Ok(Some(selector).filter(|_| !words.is_empty()))
    }

    /// The selector under `key`, if there is that key.
    pub(super) fn selector_at(
        &mut self,
        key: &'static str,
        outer: &mut Arguments,
        scope: &Scope,
    ) -> Result<Option<Selector>> {
        let Some(item) = outer.take(key) else { return Ok(None) };
        let mut arguments = Arguments::new(key, &item);
        let (selector, lack) = (self.selector_in(&mut arguments, scope)?, arguments.lacks("a text or an id"));
        arguments.finish()?;
        selector.map(Some).ok_or(lack)
    }

    pub(super) fn condition_in(&mut self, arguments: &mut Arguments, scope: &Scope) -> Result<Condition> {
        let visible = self.selector_at("visible", arguments, scope)?;
        Ok(Condition { visible, not_visible: self.selector_at("notVisible", arguments, scope)?, never: false })
    }

    /// The condition under `key`. Without that key, it always holds.
    pub(super) fn condition_at(
        &mut self,
        key: &'static str,
        outer: &mut Arguments,
        scope: &Scope,
    ) -> Result<Condition> {
        let Some(item) = outer.take(key) else { return Ok(Condition::default()) };
        let mut arguments = Arguments::new(key, &item);
        let mut condition = self.condition_in(&mut arguments, scope)?;
        if let Some(platform) = arguments.take("platform") {
            condition.never = !platform.text("platform")?.eq_ignore_ascii_case("android");
        }
        arguments.finish().map(|()| condition)
    }
}
