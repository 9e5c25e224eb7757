//! The loop: each phase's selector chooses until its share of the budget is used.

use std::time::Duration;

use seedwalk_sdk::{Action, Choice, Ending, Purpose, RunOutcome};

use super::stepper::Stepper;
use crate::{Error, Result, interrupt, profile::Timing};

/// A selector that makes this many choices in a row without a step would never use up a budget of steps.
const IDLE_CHOICES: u32 = 10_000;

/// Ever more drastic ways to bring the app to the front. Wiping comes last: its data may be what it dies of.
const REVIVALS: [Action; 4] = [Action::Launch, Action::Restart, Action::Restart, Action::Reinstall];

impl Stepper<'_> {
    /// Installs the app, takes the actions of `opening`, and runs the phases.
    pub fn explore(&mut self, opening: Vec<Action>, phases: &[&Timing]) -> Result<RunOutcome> {
        self.step(&Action::Reinstall, Purpose::Start)?;
        let limit = std::mem::take(&mut self.limit);
        if self.run(opening, Purpose::Replay)? != Ending::Completed && !interrupt::requested() {
            return Err(Error::Failed("the way to the state to explore from was lost when it was repeated".to_owned()));
        }
        self.limit = limit;

        // Installing is a part of the first phase.
        let (mut exhausted, mut steps, mut time) = (false, 0, Duration::ZERO);
        for (phase, timing) in phases.iter().enumerate().filter(|(_, timing)| timing.share > 0.0) {
            let shares: f64 = phases[phase..].iter().map(|timing| timing.share).sum();
            self.phase = phase;
            self.limit = self.budget.portion(steps, time, timing.share / shares);
            if timing.restart {
                self.run(vec![Action::Restart], Purpose::Start)?;
            }
            exhausted = self.run_phase()?;
            (steps, time) = (self.steps(), self.started.elapsed());
        }
        if self.recorder.record.pages.pages.is_empty() {
            return Err(self.never_started());
        }
        Ok(match exhausted {
            _ if interrupt::requested() => RunOutcome::Interrupted,
            true => RunOutcome::Exhausted,
            false => RunOutcome::Completed,
        })
    }

    /// Returns whether the selector had nothing left.
    fn run_phase(&mut self) -> Result<bool> {
        let (mut previous, mut idle) = (Ending::Completed, 0);
        while self.may_go_on() {
            self.revive()?;
            self.probe()?;
            let Some(state) = self.position.state.filter(|_| self.may_go_on()) else { continue };
            let steps = self.steps();
            previous = match self.ask(state, previous, |asked, question| asked.selector.select(question))? {
                Choice::Act(action) => self.run(vec![action], Purpose::Explore)?,
                Choice::Plan(plan) => self.run(plan, Purpose::Explore)?,
                Choice::GoTo(goal, route) => self.travel(goal, route)?,
                _ => return Ok(true),
            };
            idle = if self.steps() == steps { idle + 1 } else { 0 };
            if idle == IDLE_CHOICES {
                return Err(
                    self.team.selectors[self.phase].broke(&format!("chose {idle} times without one possible action"))
                );
            }
        }
        Ok(false)
    }

    fn revive(&mut self) -> Result<()> {
        for action in &REVIVALS {
            if self.position.state.is_some() || !self.may_go_on() {
                return Ok(());
            }
            self.step(action, Purpose::Start)?;
        }
        self.position.state.map(drop).ok_or_else(|| self.never_started())
    }

    fn probe(&mut self) -> Result<()> {
        for detector in 0..self.team.detectors.len() {
            let Some(state) = self.position.state else { break };
            let plan =
                self.ask(state, Ending::Completed, |asked, question| asked.detectors[detector].probe(question))?;
            self.run(plan, Purpose::Probe)?;
        }
        Ok(())
    }

    fn never_started(&self) -> Error {
        let record = &self.recorder.record;
        let what = if record.pages.pages.is_empty() { "the app never started" } else { "the app no longer starts" };
        Error::Failed(match record.findings.last().map(|(_, finding)| &finding.alert) {
            Some(alert) => format!("{what}: {}", alert.host_limit.as_ref().unwrap_or(&alert.message)),
            None => format!("{what}: it showed no screen"),
        })
    }
}
