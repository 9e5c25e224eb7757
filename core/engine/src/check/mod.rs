//! `seedwalk plugin check`: running a library's plugins through the contracts of their kinds.

mod contracts;
mod device;
mod sample;

use std::path::Path;

use indexmap::IndexMap;
use seedwalk_sdk::{Context, abi::Kind};

use crate::{
    App, Error, Listed, Profile, Registry, Result, Spec,
    plugins::{self, Plugin},
};

/// What a profile's entry may hold besides a plugin's options.
fn engines_keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Selector => &["selector", "library", "share", "restart"],
        Kind::Reward => &["plugin", "library", "weight"],
        Kind::Seed | Kind::Detector | Kind::Output => &["plugin", "library", "enabled"],
        Kind::Device | Kind::State | Kind::Input => &["plugin", "library"],
    }
}

/// How one plugin did.
#[derive(Clone, Debug)]
pub struct Checked {
    pub kind: Kind,
    pub name: String,
    /// What was demanded of it, each with the first way in which it fell short.
    pub rules: IndexMap<&'static str, Option<String>>,
}

/// Checks each plugin of a library, with the options that `profile` gives it, if any. Outputs write below `scratch`.
pub fn check(
    library: &Path,
    app: &App,
    scratch: &Path,
    profile: &Profile,
    registry: &mut Registry,
) -> Result<Vec<Checked>> {
    std::fs::metadata(&app.path).map_err(Error::reading(&app.path))?;
    let source = registry.load(&plugins::locate(library).map_err(Error::BadInput)?)?;
    let listed: Vec<Listed> = registry.listed().iter().filter(|plugin| plugin.source == source).cloned().collect();
    if listed.is_empty() {
        return Err(Error::BadInput(format!("{} exports no plugin; add one to its Library", library.display())));
    }
    let context = app.context(1)?;
    let check = |plugin: &Listed| {
        let spec = specs(profile).find(|spec| is_same(&spec.plugin, plugin));
        let spec = Spec { plugin: plugin.clone(), options: spec.map(|spec| spec.options.clone()).unwrap_or_default() };
        let mut exam = Exam { registry, scratch, spec, context: context.clone(), rules: IndexMap::new() };
        exam.description(listed.iter().filter(|other| is_same(other, plugin)).count());
        let error = contracts::examine(&mut exam).err();
        exam.demand("answers without an error or a panic", error.is_none(), || {
            error.iter().map(Error::to_string).collect()
        });
        Checked { kind: plugin.description.kind, name: plugin.description.name.clone(), rules: exam.rules }
    };
    Ok(listed.iter().map(check).collect())
}

fn is_same(a: &Listed, b: &Listed) -> bool {
    (&a.source, a.description.kind, &a.description.name) == (&b.source, b.description.kind, &b.description.name)
}

fn specs(profile: &Profile) -> impl Iterator<Item = &Spec> {
    let Profile { seed, device, state, input, rewards, phases, detectors, outputs, .. } = profile;
    let paired = rewards.iter().map(|(spec, _)| spec).chain(phases.iter().map(|(spec, _)| spec));
    [device, state, input].into_iter().chain(seed).chain(paired).chain(detectors).chain(outputs)
}

/// One plugin's check in progress.
struct Exam<'a> {
    registry: &'a mut Registry,
    scratch: &'a Path,
    spec: Spec,
    context: Context,
    rules: IndexMap<&'static str, Option<String>>,
}

impl Exam<'_> {
    /// A demand may be made many times, and is met if it holds each time.
    fn demand(&mut self, demand: &'static str, holds: bool, breach: impl FnOnce() -> String) {
        let first = self.rules.entry(demand).or_default();
        if !holds {
            first.get_or_insert_with(breach);
        }
    }

    fn create(&mut self) -> Result<Plugin> {
        self.registry.create(&self.spec, &self.context)
    }

    /// `namesakes` counts the plugin itself.
    fn description(&mut self, namesakes: usize) {
        let description = self.spec.plugin.description.clone();
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
        let name = &description.name;
        self.demand("has a name in lower case with hyphens", name.split('-').all(is_word), || format!("{name:?}"));
        self.demand("has its name to itself", namesakes == 1, || format!("the library has {namesakes} such plugins"));
        let lines = description.about.trim().lines().count();
        self.demand("says in one line what it does", lines == 1, || format!("ABOUT has {lines} lines"));
        for (key, option) in description.options["properties"].as_object().into_iter().flatten() {
            let helpful = option["description"].is_string();
            self.demand("explains each option", helpful, || format!("`{key}` has no doc comment"));
            let free = !engines_keys(description.kind).contains(&key.as_str());
            self.demand("leaves the engine's keys alone", free, || format!("no profile can set its option `{key}`"));
        }
    }

    /// Puts the same questions to two instances, and has a third take over what the first has learnt.
    fn twice<T: PartialEq>(&mut self, ask: impl Fn(&mut Self, &mut Plugin) -> Result<T>) -> Result<T> {
        let (mut first, mut second) = (self.create()?, self.create()?);
        let answers = ask(self, &mut first)?;
        let same = answers == ask(self, &mut second)?;
        self.demand("repeats itself with the same seed", same, || "take all randomness from Context::rng".to_owned());
        let error = self.create()?.load(&first.save()?).err();
        self.demand("loads what it saves", error.is_none(), || error.iter().map(Error::to_string).collect());
        Ok(answers)
    }
}
