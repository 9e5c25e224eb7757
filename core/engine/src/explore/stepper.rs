//! Taking one step: acting, learning, judging and recording.

use std::time::Instant;

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Action, Ending, Event, Handle, Offer, Purpose, Screen, Situation, StateId, Step};

use super::{Budget, team::Team};
use crate::{
    Result, Status,
    executor::{Executor, Performed},
    interrupt,
    plugins::{Question, StepView},
    record::Recorder,
};

/// A device, and all that learns from what is done on it.
pub struct Stepper<'a> {
    pub executor: &'a mut Executor,
    pub team: &'a mut Team,
    pub recorder: &'a mut Recorder,
    pub status: &'a mut dyn FnMut(Status),
    /// The system events that the profile enables and the device can do.
    pub events: Vec<Event>,
    pub started: Instant,
    pub budget: Budget,
    pub phase: usize,
    /// Where the current phase ends.
    pub limit: Budget,
    pub position: Position,
}

/// Where the device stands.
#[derive(Default)]
pub struct Position {
    pub state: Option<StateId>,
    /// The state that the last restart opened in.
    pub landing: Option<StateId>,
    offers: Vec<Offer>,
    /// The step whose result is showing.
    step: Option<u64>,
    /// The step that first had each of the device's handles.
    handles: FxHashMap<Handle, u64>,
}

impl Stepper<'_> {
    pub fn steps(&self) -> u64 {
        self.recorder.record.history.len()
    }

    pub fn may_go_on(&self) -> bool {
        !interrupt::requested() && self.limit.used(self.steps(), self.started.elapsed()) < 1.0
    }

    /// Puts the current situation to some of the team's plugins.
    pub fn ask<T>(
        &mut self,
        state: StateId,
        previous: Ending,
        ask: impl FnOnce(Asked<'_>, &Question<'_>) -> Result<T>,
    ) -> Result<T> {
        let Team { learner, selectors, detectors, .. } = &mut *self.team;
        let (screen, offers, model) = (self.executor.screen(), &self.position.offers, &learner.model);
        let question = Question::new(Situation { worker: 0, state, screen, offers, model, previous })?;
        ask(Asked { selector: &mut selectors[self.phase], detectors }, &question)
    }

    /// Takes actions until one cannot be taken or the app leaves the foreground.
    pub fn run(&mut self, mut plan: Vec<Action>, purpose: Purpose) -> Result<Ending> {
        for next in 0..plan.len() {
            if !self.may_go_on() || (next > 0 && self.position.state.is_none() && !plan[next].event().enters()) {
                return Ok(Ending::Cut);
            }
            self.fill_form(&mut plan[next..])?;
            if !self.step(&plan[next], purpose)? {
                return Ok(Ending::Lost);
            }
        }
        Ok(Ending::Completed)
    }

    /// Takes one step. Returns whether the action could be taken.
    pub fn step(&mut self, action: &Action, purpose: Purpose) -> Result<bool> {
        let Some(mut performed) = self.executor.perform(action, None)? else { return Ok(false) };
        let covered = &self.recorder.record.covered;
        performed.effects.methods.retain(|method| !covered.contains(method));
        let mut step = self.draft(&performed, purpose);
        let Performed { before, after, effects, .. } = performed;

        let graph = &self.recorder.record.header.graph;
        self.position.offers = self.team.learner.place(&mut step, &after, graph, &self.events)?;
        self.advance(&step);
        self.team.learner.learn_from(&mut step, &before, &after)?;
        let view = StepView::new(&step, &before, &after)?;

        // The step is on record before the detectors see it, so the journal shows what one of them failed on.
        let number = step.number;
        self.record(step, &after)?;
        for detector in &mut self.team.detectors {
            for alert in detector.check(&view)? {
                self.recorder.alert(&detector.name, alert, number, || self.executor.pictured())?;
                self.recorder.flush()?;
            }
        }
        self.team.observe(&view)?;

        let record = &self.recorder.record;
        (self.status)(Status::Exploring {
            done: self.budget.used(number, self.started.elapsed()),
            steps: number,
            pages: record.pages.pages.len(),
            states: record.history.places().len(),
            findings: record.findings.len(),
        });
        Ok(effects.refused.is_none())
    }

    fn draft(&self, performed: &Performed, purpose: Purpose) -> Step {
        let parent = match &performed.action {
            Action::Reinstall => None,
            Action::Resend { handle } | Action::Restore { handle } if performed.effects.refused.is_none() => {
                self.position.handles.get(handle).copied().or(self.position.step)
            }
            _ => self.position.step,
        };
        Step {
            phase: self.phase as u32,
            // Where a restart or a shortcut leads says nothing about the state in which it was taken.
            from: self.position.state.filter(|_| !performed.action.event().enters()),
            seconds: self.started.elapsed().as_millis() as f64 / 1000.0,
            ..performed.step(self.steps() + 1, parent, purpose)
        }
    }

    fn advance(&mut self, step: &Step) {
        let position = &mut self.position;
        (position.state, position.step) = (step.to, Some(step.number));
        if matches!(step.action, Action::Restart | Action::Reinstall) {
            position.landing = step.to;
        }
        if let Some(handle) = step.effects.entry {
            position.handles.entry(handle).or_insert(step.number);
        }
    }

    fn record(&mut self, step: Step, after: &Screen) -> Result<()> {
        let new_page = after.page().is_some_and(|page| !self.recorder.record.pages.pages.contains_key(&page.id));
        let pictured = step.new_state || new_page;
        let after = if pictured { self.executor.pictured()? } else { after.clone() };
        self.recorder.step(step, &after, pictured)?;
        self.recorder.flush()
    }

    /// If the plan goes on by typing, has the input plugin fill those of its next fields that have no value yet.
    fn fill_form(&mut self, plan: &mut [Action]) -> Result<()> {
        let screen = self.executor.screen();
        let typing = plan.iter_mut().map_while(|action| match action {
            Action::Type { widget, value } => Some((screen.find(widget), value)),
            _ => None,
        });
        let (fields, slots): (Vec<usize>, Vec<_>) =
            typing.filter_map(|(node, value)| Some((node?, value)).filter(|(_, value)| value.is_none())).unzip();
        if !fields.is_empty() {
            let values = self.team.input.fill(screen, &fields)?;
            slots.into_iter().zip(values).for_each(|(slot, value)| *slot = Some(value));
        }
        Ok(())
    }
}

/// The plugins that can be asked what to do next.
pub struct Asked<'a> {
    pub selector: &'a mut crate::plugins::Plugin,
    pub detectors: &'a mut [crate::plugins::Plugin],
}
