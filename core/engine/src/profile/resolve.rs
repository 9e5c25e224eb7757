//! Turns a merged document into a profile whose plugins exist and whose options are valid.

use std::path::PathBuf;

use seedwalk_sdk::{Options, abi::Kind};

use super::{
    Profile, Spec,
    document::{Item, Origin, Table, Value},
    layers::name_key,
    schema,
    settings::{Switch, Timing},
    steering,
};
use crate::{
    Registry, Result,
    error::unknown,
    plugins::{self, Source},
};

const SECTIONS: [&str; 9] = ["extends", "seed", "device", "state", "reward", "input", "phase", "detector", "output"];

pub fn resolve(name: String, mut table: Table, origin: &Origin, registry: &mut Registry) -> Result<Profile> {
    let mut sections = Table::default();
    for section in &SECTIONS[1..] {
        sections.0.extend(table.take(section).map(|item| ((*section).to_owned(), item)));
    }
    let variables = steering::prepare(&mut table)?;
    let settings = schema::parse(&table, &SECTIONS)?;
    let mut resolver = Resolver { sections, origin, registry, missing: Vec::new(), withheld: Vec::new() };
    let profile = Profile {
        name,
        settings,
        seed: resolver.switched("seed", Kind::Seed)?.pop(),
        device: resolver.single("device", Kind::Device)?,
        state: resolver.single("state", Kind::State)?,
        input: resolver.single("input", Kind::Input)?,
        rewards: resolver.entries("reward", Kind::Reward)?,
        phases: resolver.entries("phase", Kind::Selector)?,
        detectors: resolver.switched("detector", Kind::Detector)?,
        outputs: resolver.switched("output", Kind::Output)?,
        missing: resolver.missing,
        withheld: resolver.withheld,
        variables,
        flags: Vec::new(),
    };
    if profile.missing.is_empty() && !profile.phases.iter().any(|(_, timing): &(Spec, Timing)| timing.share > 0.0) {
        return Err(origin.error("the profile has no [[phase]] with a share of the budget"));
    }
    Ok(profile)
}

struct Resolver<'a> {
    sections: Table,
    origin: &'a Origin,
    registry: &'a mut Registry,
    missing: Vec<(Kind, String)>,
    withheld: Vec<String>,
}

impl Resolver<'_> {
    fn single(&mut self, section: &str, kind: Kind) -> Result<Spec> {
        let mut entries = self.entries::<seedwalk_sdk::NoOptions>(section, kind)?;
        match (entries.pop(), self.missing.last()) {
            (Some((spec, _)), _) if entries.is_empty() => Ok(spec),
            (Some(_), _) => Err(self.origin.error(format!("the profile can have only one [{section}]"))),
            (None, Some((missing, name))) if *missing == kind => Err(super::needs_library(kind, name)),
            (None, _) => Err(self.origin.error(format!(
                "the profile has no [{section}]; to start from another profile, add a line such as: extends = \"rldroid\""
            ))),
        }
    }

    fn switched(&mut self, section: &str, kind: Kind) -> Result<Vec<Spec>> {
        let entries = self.entries::<Switch>(section, kind)?;
        Ok(entries.into_iter().filter(|(_, switch)| switch.enabled).map(|(spec, _)| spec).collect())
    }

    /// Each entry of a section as its plugin and `T`, the engine's own keys in it.
    fn entries<T: Options>(&mut self, section: &str, kind: Kind) -> Result<Vec<(Spec, T)>> {
        let entries = self.sections.take(section).map_or_else(Vec::new, Item::into_entries);
        entries.into_iter().filter_map(|entry| self.entry(section, kind, entry).transpose()).collect()
    }

    fn entry<T: Options>(&mut self, section: &str, kind: Kind, entry: Item) -> Result<Option<(Spec, T)>> {
        let origin = entry.origin.clone();
        let mut table = entry.into_table(section)?;
        let key = name_key(section);
        let Some(name) = table.take(key) else {
            let misspelt = table.0.iter().find(|(other, _)| strsim::jaro_winkler(key, other) > 0.8);
            return Err(match misspelt {
                Some((other, item)) => item.origin.error(unknown("key", other, [key])),
                None => origin.error(format!("this {section} names no plugin; add: {key} = \"NAME\"")),
            });
        };
        let library = table.take("library");
        let source = match &library {
            None => Source::BuiltIn,
            Some(library) if library.origin.base.is_none() => {
                self.missing.push((kind, name.text(key)?.to_owned()));
                return Ok(None);
            }
            Some(library) => self.registry.load(&locate(library)?).map_err(|error| library.origin.error(error))?,
        };
        let plugin = self.registry.find(&source, kind, name.text(key)?).map_err(|error| name.origin.error(error))?;

        let own_schema = seedwalk_sdk::schema::<T>();
        let own_keys =
            own_schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str));
        let siblings: Vec<&str> = own_keys.chain(["library"]).collect();
        let own = Table(siblings.iter().filter_map(|&key| Some((key.to_owned(), table.take(key)?))).collect());
        let options_schema = &plugin.description.options;
        table.0.retain(|(key, item)| {
            item.origin.base.is_some() || options_schema["properties"][key][schema::PRIVILEGED] != true
        });
        for name in table.take(super::WITHHELD).map_or_else(Vec::new, Item::into_entries) {
            let name = name.text(super::WITHHELD)?;
            if options_schema["properties"][name][schema::PRIVILEGED] == true && table.get(name).is_none() {
                self.withheld.push(format!("{section}.{name}"));
            }
        }
        let paths = table.0.iter_mut().filter(|(key, _)| options_schema["properties"][key][schema::PATH] == true);
        paths.for_each(|(_, item)| anchor(item));
        let what = format!("option of the {kind} `{}`:", plugin.description.name);
        let options = schema::check_table(&table, options_schema, &what, &siblings)?;
        Ok(Some((Spec { plugin, options }, schema::parse(&own, &[])?)))
    }
}

/// Makes the paths in an option independent of the folder of the profile that they were written in.
fn anchor(item: &mut Item) {
    match (&mut item.value, &item.origin.base) {
        (Value::Table(table), _) => table.0.iter_mut().for_each(|(_, item)| anchor(item)),
        (Value::Array(items), _) => items.iter_mut().for_each(anchor),
        (Value::Scalar(serde_json::Value::String(path)), Some(base)) => *path = base.join(&path).display().to_string(),
        (Value::Scalar(_), _) => {}
    }
}

fn locate(library: &Item) -> Result<PathBuf> {
    let written = library.origin.base.as_deref().unwrap_or(".".as_ref()).join(library.text("library")?);
    plugins::locate(&written).map_err(|error| library.origin.error(error))
}
