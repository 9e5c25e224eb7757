//! The model and the Q-table, and how a step changes them.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Event, Model, Offer, Score, Screen, SeedGraph, StateId, Step, offers};

use super::heritage::Priors;
use crate::{
    Result,
    plugins::{Plugin, StepView},
    profile::Learning,
};

pub struct Learner {
    pub model: Model,
    pub abstraction: Plugin,
    pub rewards: Vec<Plugin>,
    weights: Vec<f64>,
    learning: Learning,
    /// The abstraction's numbers for the states.
    pub classes: FxHashMap<u64, StateId>,
    pub priors: Option<Priors>,
}

impl Learner {
    pub fn new(abstraction: Plugin, rewards: Vec<Plugin>, weights: Vec<f64>, learning: Learning) -> Self {
        let (model, classes) = Default::default();
        Self { model, abstraction, rewards, weights, learning, classes, priors: None }
    }

    /// Fills in the state that `step` led to, counts the step, and returns the actions of the new screen.
    pub fn place(&mut self, step: &mut Step, after: &Screen, seed: &SeedGraph, events: &[Event]) -> Result<Vec<Offer>> {
        if after.page().is_some() {
            let known = self.model.states().len();
            let class = self.abstraction.classify(after)?;
            step.to = Some(*self.classes.entry(class).or_insert_with(|| self.model.add_state(after)));
            step.new_state = self.model.states().len() > known;
        }
        self.count(step, after, seed, events)
    }

    /// Puts a step of the journal back into the model and the Q-table.
    pub fn recall(&mut self, step: &Step, after: &Screen, seed: &SeedGraph, events: &[Event]) -> Result<()> {
        if step.new_state {
            self.model.add_state(after);
        }
        self.count(step, after, seed, events)?;
        if let Some(from) = step.from {
            self.model.set_q(from, step.action.key(), step.q);
        }
        Ok(())
    }

    fn count(&mut self, step: &Step, after: &Screen, seed: &SeedGraph, events: &[Event]) -> Result<Vec<Offer>> {
        let offers = offers(after, &seed.pages_on(after), events);
        self.model.record(step, &offers);
        if let Some((state, priors)) = step.to.filter(|_| step.new_state).zip(self.priors.as_mut()) {
            priors.of(after)?.iter().for_each(|&(action, q)| self.model.set_q(state, action, q));
        }
        Ok(offers)
    }

    /// Fills in the step's reward, and learns from it.
    pub fn learn_from(&mut self, step: &mut Step, before: &Screen, after: &Screen) -> Result<()> {
        let Some(from) = step.from else { return Ok(()) };
        step.reward = self.score(&StepView::new(step, before, after)?)?;
        let next = step.to.into_iter().flat_map(|to| self.model.state(to).actions());
        let best = next.map(|action| action.q()).reduce(f64::max).unwrap_or(0.0);
        let key = step.action.key();
        let q = self.model.state(from).q(key);
        step.q = q + self.learning.rate * (step.reward.total() + self.learning.discount * best - q);
        self.model.set_q(from, key, step.q);
        Ok(())
    }

    /// With several rewards, each term carries its reward's name.
    fn score(&mut self, view: &StepView) -> Result<Score> {
        let several = self.rewards.len() > 1;
        let mut total = Score::default();
        for (reward, weight) in self.rewards.iter_mut().zip(&self.weights) {
            for (name, value) in reward.score(view, &self.model)?.terms {
                total.terms.push((if several { format!("{}.{name}", reward.name) } else { name }, value * weight));
            }
        }
        Ok(total)
    }
}
