//! The plugins of one run.

use seedwalk_sdk::{Context, Needs};

use super::learner::Learner;
use crate::{
    Profile, Registry, Result,
    plugins::{Plugin, StepView},
};

/// Every plugin that sees the steps.
pub struct Team {
    pub learner: Learner,
    pub input: Plugin,
    /// One for each phase.
    pub selectors: Vec<Plugin>,
    pub detectors: Vec<Plugin>,
    pub outputs: Vec<Plugin>,
}

impl Team {
    pub fn create(profile: &Profile, registry: &mut Registry, context: &Context) -> Result<Self> {
        let abstraction = registry.create(&profile.state, context)?;
        let rewards = registry.create_all(profile.rewards.iter().map(|(spec, _)| spec), context)?;
        let weights = profile.rewards.iter().map(|(_, weighting)| weighting.weight).collect();
        Ok(Self {
            learner: Learner::new(abstraction, rewards, weights, profile.settings.learning.clone()),
            input: registry.create(&profile.input, context)?,
            selectors: registry.create_all(profile.phases.iter().map(|(spec, _)| spec), context)?,
            detectors: registry.create_all(&profile.detectors, context)?,
            outputs: registry.create_all(&profile.outputs, context)?,
        })
    }

    pub fn needs(&mut self) -> Needs {
        self.members().1.fold(Needs::default(), |needs, plugin| needs.union(plugin.needs))
    }

    pub fn observe(&mut self, view: &StepView) -> Result<()> {
        let (model, mut members) = self.members();
        members.try_for_each(|plugin| plugin.observe(view, model))
    }

    /// The state abstraction comes first.
    pub fn members(&mut self) -> (&seedwalk_sdk::Model, impl Iterator<Item = &mut Plugin>) {
        let Self { learner: Learner { model, abstraction, rewards, .. }, input, selectors, detectors, outputs } = self;
        (model, [abstraction, input].into_iter().chain(rewards).chain(selectors).chain(detectors).chain(outputs))
    }
}
