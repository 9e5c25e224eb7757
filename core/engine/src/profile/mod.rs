//! Profiles: which plugins a run uses, with which options.

mod document;
mod layers;
mod overrides;
mod resolve;
mod schema;
mod settings;

use std::path::Path;

use document::{Origin, Table};
pub use layers::Shipped;
pub use schema::option_type;
use seedwalk_sdk::{Finding, abi::Kind};
use serde::Serialize;
use serde_json::{Map, Value as Json};
pub use settings::{Confirm, Learning, Settings, Timing, Weighting};

use crate::{
    Error, Registry, Result,
    plugins::{Listed, Source},
};

/// A profile whose plugins have been found and whose options have been checked.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub settings: Settings,
    pub seed: Option<Spec>,
    pub device: Spec,
    pub state: Spec,
    pub input: Spec,
    pub rewards: Vec<(Spec, Weighting)>,
    pub phases: Vec<(Spec, Timing)>,
    pub detectors: Vec<Spec>,
    pub outputs: Vec<Spec>,
    /// The plugins that a stored profile took from libraries, which were therefore left out.
    pub missing: Vec<(Kind, String)>,
}

/// A plugin and the options that the profile gives it.
#[derive(Clone, Debug)]
pub struct Spec {
    pub plugin: Listed,
    pub options: Map<String, Json>,
}

impl Spec {
    pub fn name(&self) -> &str {
        &self.plugin.description.name
    }

    /// The entry as a profile would have it, with every default written out and no privileged option.
    fn entry(&self, name_key: &str, own: impl Serialize) -> Json {
        let mut entry = Map::new();
        for (key, schema) in self.plugin.description.options["properties"].as_object().into_iter().flatten() {
            if schema[schema::PRIVILEGED] != true {
                entry.insert(key.clone(), self.options.get(key).unwrap_or(&schema["default"]).clone());
            }
        }
        entry.insert(name_key.to_owned(), self.name().into());
        if let Source::Library(path) = &self.plugin.source {
            entry.insert("library".to_owned(), path.display().to_string().into());
        }
        if let Ok(Json::Object(own)) = serde_json::to_value(own) {
            entry.extend(own);
        }
        entry.into()
    }
}

impl Profile {
    /// Reads a shipped profile or a file, and applies the assignments of `--set`.
    pub fn load(reference: &str, assignments: &[String], shipped: &Shipped, registry: &mut Registry) -> Result<Self> {
        let origin = Origin::flag(&format!("--profile {reference}"), None);
        let table = layers::Loader::new(shipped).load(reference, &origin)?;
        let name = Path::new(reference).file_stem().unwrap_or_default().to_string_lossy();
        Self::finish(name.into_owned(), table, &origin, assignments, registry)
    }

    /// Reads the profile that a run stored. It is only data: its libraries and privileged options are left out.
    pub(crate) fn stored(name: &str, path: &Path, assignments: &[String], registry: &mut Registry) -> Result<Self> {
        let place = path.display().to_string();
        let table = document::parse(&place, None, &layers::read(path)?)?;
        Self::finish(name.to_owned(), table, &Origin::flag(&place, None), assignments, registry)
    }

    fn finish(
        name: String,
        mut table: Table,
        origin: &Origin,
        assignments: &[String],
        registry: &mut Registry,
    ) -> Result<Self> {
        assignments.iter().try_for_each(|assignment| overrides::apply(&mut table, assignment))?;
        let profile = resolve::resolve(name, table, origin, registry)?;
        registry.set_timeout(profile.settings.limits.plugin_seconds);
        Ok(profile)
    }

    /// Fails if a plugin that `needed` picks was left out.
    pub(crate) fn require(&self, needed: impl Fn(Kind, &str) -> bool) -> Result<()> {
        let missing = self.missing.iter().find(|(kind, name)| needed(*kind, name));
        missing.map_or(Ok(()), |(kind, name)| Err(needs_library(*kind, name)))
    }

    /// Fails unless the finding's detector is there: without it, a replay would take any finding for fixed.
    pub(crate) fn require_detector(&self, finding: &Finding) -> Result<()> {
        self.require(|kind, name| kind == Kind::Detector && name == finding.detector)?;
        if self.detectors.iter().any(|detector| detector.name() == finding.detector) {
            return Ok(());
        }
        Err(Error::BadInput(format!(
            "finding {} came from the detector `{}`, which the profile {} does not have",
            finding.id, finding.detector, self.name
        )))
    }

    /// The whole profile as TOML that extends nothing.
    pub fn to_toml(&self) -> String {
        let plain = |spec: &Spec| spec.entry("plugin", ());
        let mut profile = serde_json::json!(self.settings);
        profile["seed"] = self.seed.as_ref().map(plain).into();
        profile["device"] = plain(&self.device);
        profile["state"] = plain(&self.state);
        profile["input"] = plain(&self.input);
        profile["reward"] = self.rewards.iter().map(|(spec, weighting)| spec.entry("plugin", weighting)).collect();
        profile["phase"] = self.phases.iter().map(|(spec, timing)| spec.entry("selector", timing)).collect();
        profile["detector"] = self.detectors.iter().map(plain).collect();
        profile["output"] = self.outputs.iter().map(plain).collect();
        drop_nulls(&mut profile);
        toml::to_string(&profile).expect("options came from TOML or from a plugin's defaults")
    }
}

/// TOML has no null: an option that is not set is left out.
fn drop_nulls(value: &mut Json) {
    match value {
        Json::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(drop_nulls);
        }
        Json::Array(items) => {
            items.retain(|item| !item.is_null());
            items.iter_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

fn needs_library(kind: Kind, name: &str) -> Error {
    Error::BadInput(format!(
        "this run used the {kind} `{name}` from a library, and a run's folder never loads one; \
         pass --profile with a profile that names it"
    ))
}
