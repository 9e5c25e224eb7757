//! Values that suit each field's type.

use std::collections::BTreeMap;

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{Context, Input, Plugin, Result, Screen, SeedGraph, Value, serde_json, stable_hash};
use serde::{Deserialize, Serialize};

use crate::kind::Kind;

/// A field gets this many valid values before any odd one, so that its form is passed first.
const VALID_FIRST: usize = 2;

seedwalk_sdk::options! {
    /// Options of [`Typed`].
    pub struct TypedOptions {
        /// How often a field gets an odd value, such as nothing, a huge number or quotes.
        #[schemars(range(min = 0.0, max = 1.0))]
        odd: f64 = 0.1,
        /// Fixed texts for fields, by their id (without the package) or their hint.
        values: BTreeMap<String, String> = BTreeMap::new(),
    }
}

/// The `typed` input.
pub struct Typed {
    options: TypedOptions,
    graph: SeedGraph,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    rng: Xoshiro256PlusPlus,
    /// How often each field has been filled.
    fills: BTreeMap<u64, usize>,
}

impl Typed {
    fn text(&mut self, screen: &Screen, field: usize) -> String {
        let node = &screen.nodes()[field];
        let mut names = [node.short_id(), node.hint.as_str()].into_iter().filter(|name| !name.is_empty());
        if let Some(text) = names.find_map(|name| self.options.values.get(name)) {
            return text.clone();
        }
        let Memory { rng, fills } = &mut self.memory;
        let fills =
            fills.entry(stable_hash((screen.page().map(|page| &page.id), screen.widget_key(field)))).or_default();
        let earlier = std::mem::replace(fills, *fills + 1);
        let (kind, constants) = (Kind::of(screen, field), constants(&self.graph, screen, field));
        if let Some(&constant) = constants.get(earlier) {
            return constant.to_owned();
        }
        if earlier >= constants.len() + VALID_FIRST && rng.random_bool(self.options.odd) {
            return kind.odd(rng);
        }
        match constants.choose(rng) {
            Some(&constant) if rng.random_bool(0.5) => constant.to_owned(),
            _ => kind.valid(rng),
        }
    }
}

/// The texts that the seed saw the app compare the field with.
fn constants<'a>(graph: &'a SeedGraph, screen: &Screen, field: usize) -> Vec<&'a str> {
    let id = screen.nodes()[field].id.as_str();
    let widgets = graph.pages_on(screen).into_iter().flat_map(|page| &page.widgets);
    let constants = widgets.filter(|widget| !id.is_empty() && widget.id == id).flat_map(|widget| &widget.constants);
    constants.map(String::as_str).filter(|constant| !constant.trim().is_empty()).collect()
}

impl Plugin for Typed {
    const NAME: &str = "typed";
    const ABOUT: &str = "Values that suit each field's input type and name, and the constants that the seed found";
    type Options = TypedOptions;

    fn new(options: TypedOptions, context: &Context) -> Result<Self> {
        let memory = Memory { rng: context.rng(Self::NAME), fills: BTreeMap::new() };
        Ok(Self { options, graph: context.graph.clone(), memory })
    }

    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.memory)?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        self.memory = serde_json::from_value(saved)?;
        Ok(())
    }
}

impl Input for Typed {
    fn fill(&mut self, screen: &Screen, fields: &[usize]) -> Result<Vec<Value>> {
        Ok(fields.iter().map(|&field| Value::Text(self.text(screen, field))).collect())
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{Page, SeedPage, SeedWidget, testing::screen};

    use super::*;

    fn form() -> Screen {
        screen("app.Main", "Frame\n EditText #age editable\n EditText #code editable")
    }

    fn texts(input: &mut Typed, field: usize, count: usize) -> Vec<String> {
        (0..count).map(|_| input.text(&form(), field)).collect()
    }

    #[test]
    fn odd_values_wait_until_a_form_could_be_passed() {
        let mut input = Typed::new(TypedOptions { odd: 1.0, ..Default::default() }, &Context::default()).unwrap();
        let valid = texts(&mut input, 1, 5).into_iter().map(|text| text.parse::<u8>().is_ok_and(|age| age > 0));
        assert_eq!(valid.collect::<Vec<_>>(), [true, true, false, false, false]);
    }

    #[test]
    fn the_seeds_constants_come_first_and_the_users_values_always() {
        let constants = ["", "open", "sesame"].map(String::from).to_vec();
        let widgets = vec![SeedWidget { id: "app:id/code".into(), constants, ..SeedWidget::default() }];
        let mut context = Context::default();
        context.graph.pages.push(SeedPage { widgets, ..SeedPage::new(Page::activity("app.Main")) });
        let options = TypedOptions { odd: 1.0, values: [("age".into(), "77".into())].into() };
        let mut input = Typed::new(options, &context).unwrap();
        assert_eq!(texts(&mut input, 2, 2), ["open", "sesame"]);
        assert_eq!(texts(&mut input, 1, 4), ["77"; 4]);
    }

    #[test]
    fn a_loaded_input_goes_on_as_the_saved_one() {
        let [mut saved, mut loaded] = [0, 1].map(|_| Typed::new(TypedOptions::default(), &Context::default()).unwrap());
        texts(&mut saved, 2, 3);
        loaded.load(saved.save().unwrap()).unwrap();
        assert_eq!(texts(&mut loaded, 2, 30), texts(&mut saved, 2, 30));
    }
}
