//! Checks that are written in the profile.

use regex::Regex;
use seedwalk_sdk::{
    Alert, BadInput, Context, Detector, Expect, Node, Page, Plugin, Result, Screen, Transition, WindowKind,
    anyhow::ensure, schemars::JsonSchema,
};
use serde::{Deserialize, Serialize};

use crate::{pattern, subject};

/// What a [`Rule`] asks of the widgets that it picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(crate = "seedwalk_sdk::schemars")]
pub enum Must {
    Exist,
    NotExist,
    Match,
    NotMatch,
}

seedwalk_sdk::options! {
    /// One rule. `page`, `id`, `class`, `text` and `pattern` are regular expressions for a whole text.
    pub struct Rule {
        /// Names the rule in its findings.
        name: String = String::new(),
        /// The name or id of the pages on which it holds. Without it, it holds on all.
        page: Option<String> = None,
        /// Picks widgets by their id, with or without the package.
        id: Option<String> = None,
        /// Picks widgets by their class, with or without the package.
        class: Option<String> = None,
        /// Picks widgets by their text or description.
        text: Option<String> = None,
        /// Whether such a widget must `exist` or `not-exist`, or its text must `match` or `not-match` the pattern.
        must: Must = Must::Exist,
        /// What `match` and `not-match` compare the text with.
        pattern: Option<String> = None,
    }
}

seedwalk_sdk::options! {
    /// Options of [`Rules`].
    pub struct RulesOptions {
        /// The rules.
        rule: Vec<Rule> = Vec::new(),
    }
}

/// The `rules` detector.
pub struct Rules(Vec<Compiled>);

struct Compiled {
    name: String,
    page: Filter,
    id: Filter,
    class: Filter,
    text: Filter,
    must: Must,
    pattern: Filter,
    /// What an exported test asserts. It cannot pick by class.
    expect: Option<Expect>,
}

/// Without a pattern, it lets everything pass.
struct Filter(Option<Regex>);

impl Filter {
    fn passes<const N: usize>(&self, texts: [&str; N]) -> bool {
        self.0.as_ref().is_none_or(|pattern| texts.iter().any(|text| pattern.is_match(text)))
    }
}

impl Compiled {
    fn new(rule: &Rule) -> Result<Self> {
        let Rule { name, page, id, class, text, must, pattern } = rule;
        let bad = |problem: &str| BadInput(format!("the rule {name:?} {problem}"));
        ensure!(
            id.is_some() || class.is_some() || text.is_some(),
            bad("picks no widget: give `id`, `class` or `text`")
        );
        match (must, pattern) {
            (Must::Match | Must::NotMatch, None) => Err(bad("needs a `pattern` to compare the text with"))?,
            (Must::Exist | Must::NotExist, Some(_)) => Err(bad("has a `pattern`: set `must` to match or not-match"))?,
            _ => {}
        }
        let filter = |key: &str, source: &Option<String>| {
            let compiled =
                source.as_ref().map(|source| pattern::whole(&format!("`{key}` of the rule {name:?}"), source));
            compiled.transpose().map(Filter)
        };
        Ok(Self {
            name: name.clone(),
            page: filter("page", page)?,
            id: filter("id", id)?,
            class: filter("class", class)?,
            text: filter("text", text)?,
            must: *must,
            expect: match must {
                Must::Exist => class.is_none().then(|| Expect::Widget { id: id.clone(), text: text.clone() }),
                Must::NotExist | Must::Match | Must::NotMatch => Some(Expect::Gone),
            },
            pattern: filter("pattern", pattern)?,
        })
    }

    fn picks(&self, node: &Node) -> bool {
        self.id.passes([node.short_id(), &node.id])
            && self.class.passes([node.class.rsplit('.').next().unwrap_or_default(), &node.class])
            && self.text.passes([&node.text, &node.description])
    }

    /// The alert, if the screen breaks the rule.
    fn breach(&self, screen: &Screen, page: &Page) -> Option<Alert> {
        let alert = |problem: &str| {
            let message = format!("{}: on {}, {problem}", self.name, page.name);
            Alert { expect: self.expect.clone(), ..Alert::new(format!("{} {}", self.name, page.id), message) }
        };
        let mut picked = screen.front().filter(|&node| self.picks(&screen.nodes()[node]));
        let matches = |node: usize| {
            let Node { text, description, .. } = &screen.nodes()[node];
            self.pattern.passes([if text.is_empty() { description } else { text }])
        };
        let (culprit, problem) = match self.must {
            Must::Exist => return picked.next().is_none().then(|| alert("the widget is missing")),
            Must::NotExist => (picked.next()?, "is there"),
            Must::Match => (picked.find(|&node| !matches(node))?, "does not match the pattern"),
            Must::NotMatch => (picked.find(|&node| matches(node))?, "matches the pattern"),
        };
        let widget = screen.widget(culprit);
        let alert = alert(&format!("{} {problem}", subject::describe(&widget)));
        Some(Alert { widget: Some(widget), ..alert })
    }
}

impl Plugin for Rules {
    const NAME: &str = "rules";
    const ABOUT: &str = "Rules from the profile: on this page, this widget must, or must not, be there or match";
    type Options = RulesOptions;

    fn new(RulesOptions { rule: rules }: RulesOptions, _: &Context) -> Result<Self> {
        for (index, Rule { name, .. }) in rules.iter().enumerate() {
            ensure!(!name.is_empty(), BadInput(format!("rule {} needs a `name`", index + 1)));
            let is_first = rules[..index].iter().all(|earlier| earlier.name != *name);
            ensure!(is_first, BadInput(format!("two rules are named {name:?}")));
        }
        rules.iter().map(Compiled::new).collect::<Result<_>>().map(Self)
    }
}

impl Detector for Rules {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        let screen = transition.after;
        let Some(page) = screen.page().filter(|_| !transition.step.effects.unsettled) else { return Ok(Vec::new()) };
        // A spinner's list hides the page's widgets without being a page of its own.
        let is_hidden = screen.windows().iter().any(|window| window.kind == WindowKind::Dropdown);
        let applying = self.0.iter().filter(|rule| rule.page.passes([&page.name, &page.id]));
        let judged = applying.filter(|rule| !(is_hidden && rule.must == Must::Exist));
        Ok(judged.filter_map(|rule| rule.breach(screen, page)).collect())
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        serde_json::{self, Value, json},
        testing::{Walk, screen},
    };

    use super::*;

    const CART: &str = "Frame\n Text #total \"-3 €\"\n Button #pay \"Pay\" clickable";

    fn create(rules: Value) -> Result<Rules> {
        Rules::new(serde_json::from_value(json!({ "rule": rules }))?, &Context::default())
    }

    fn breach(mut rule: Value, outline: &str) -> Option<String> {
        rule["name"] = "R".into();
        let alerts = create(json!([rule])).unwrap().check(&Walk::new(screen("app.Cart", outline)).transition());
        alerts.unwrap().pop().map(|alert| alert.message)
    }

    #[test]
    fn each_kind_of_rule_is_broken() {
        let cases = [
            (json!({"page": "Cart", "id": "tot"}), "the widget is missing"),
            (json!({"id": "total", "class": "Button"}), "the widget is missing"),
            (json!({"text": "Pay|Buy", "must": "not-exist"}), r#"Button "Pay" (pay) is there"#),
            (
                json!({"id": "total", "must": "match", "pattern": r"\d+ €"}),
                r#"Text "-3 €" (total) does not match the pattern"#,
            ),
            (
                json!({"class": "Text", "must": "not-match", "pattern": "-.*"}),
                r#"Text "-3 €" (total) matches the pattern"#,
            ),
        ];
        cases.into_iter().for_each(|(rule, how)| assert_eq!(breach(rule, CART), Some(format!("R: on Cart, {how}"))));
    }

    #[test]
    fn each_kind_of_rule_is_kept() {
        let rules = [
            json!({"page": "activity:app.Cart", "id": "app:id/pay"}),
            json!({"page": "Car", "id": "missing"}),
            json!({"text": "Pa", "must": "not-exist"}),
            json!({"id": "total|missing", "must": "match", "pattern": r"-?\d+ €"}),
            json!({"id": "pay", "must": "not-match", "pattern": "-.*"}),
        ];
        rules.into_iter().for_each(|rule| assert_eq!(breach(rule.clone(), CART), None, "{rule}"));
        assert_eq!(breach(json!({"page": "Cart", "id": "pay"}), &format!("{CART}\nList @dropdown")), None);
    }

    #[test]
    fn a_bad_rule_says_what_is_wrong() {
        let cases = [
            (json!([{"id": "a"}]), "needs a `name`"),
            (json!([{"name": "R", "id": "a"}, {"name": "R", "id": "b"}]), "two rules"),
            (json!([{"name": "R"}]), "picks no widget"),
            (json!([{"name": "R", "id": "a", "must": "match"}]), "needs a `pattern`"),
            (json!([{"name": "R", "id": "a", "pattern": "b"}]), "set `must`"),
            (json!([{"name": "R", "id": "a)|(b"}]), "`id` of the rule \"R\" is no regular expression"),
        ];
        for (rules, problem) in cases {
            let error = create(rules).err().unwrap().downcast::<BadInput>().unwrap();
            assert!(error.0.contains(problem), "{error}");
        }
    }
}
