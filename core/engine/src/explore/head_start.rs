//! What a run does before its first selector is asked.

use std::{collections::VecDeque, sync::Arc};

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Ending, Event, Move, Purpose, Text};

use super::{
    heritage::{Errand, Heritage},
    stepper::Stepper,
};
use crate::{
    Error, Result, interrupt,
    replay::{Next, Trip, candidates},
};

/// The share of the budget after which no more old findings are begun. The rest are replayed after exploring.
const FINDINGS_SHARE: f64 = 0.5;
/// The share of what those leave after which no more changed pages are tried.
const CHANGES_SHARE: f64 = 0.4;
/// The most actions that are tried on a changed page. The selectors go on from there.
const TRIES: usize = 20;
/// How many of the earlier run's paths to a page are tried, and how long they may be.
const PATHS: usize = 3;
const PATH_STEPS: usize = 30;

#[derive(Default)]
pub struct HeadStart {
    /// Actions that every worker takes after installing, whatever the budget.
    pub opening: Vec<Action>,
    pub heritage: Option<Arc<Heritage>>,
    /// Each falls to the first worker that is free.
    pub errands: VecDeque<Errand>,
    /// The share of the budget that was used when the last old finding had been replayed.
    pub spent: f64,
}

impl Stepper<'_, '_> {
    /// Installs the app, and takes the run's head start.
    pub fn start(&mut self) -> Result<()> {
        self.step(&Action::Reinstall, Purpose::Start)?;
        let opening = self.run.head_start.opening.clone();
        self.unbudgeted = true;
        let ending = self.follow_plan(opening, Purpose::Replay)?;
        if ending != Ending::Completed && !interrupt::requested() {
            return Err(Error::Failed("the way to the state to explore from was lost when it was repeated".to_owned()));
        }
        if let Some(heritage) = self.run.head_start.heritage.clone() {
            while let Some(errand) = self.run.head_start.errands.pop_front() {
                self.run_errand(errand, &heritage)?;
            }
        }
        self.unbudgeted = false;
        Ok(())
    }

    fn run_errand(&mut self, errand: Errand, heritage: &Heritage) -> Result<()> {
        let (record, spent) = (&self.run.recorder.record, self.run.head_start.spent);
        let changes = spent + (1.0 - spent) * CHANGES_SHARE;
        match errand {
            Errand::Replay { id, .. } if record.findings.contains_key(&id) || self.used() > FINDINGS_SHARE => {}
            Errand::Replay { path, .. } => {
                Guided { stepper: self, heritage, share: 1.0 }.replay(path)?;
                self.run.head_start.spent = self.used();
            }
            Errand::Exercise(page) => Guided { stepper: self, heritage, share: changes }.exercise(&page)?,
        }
        Ok(())
    }

    /// The share of the whole budget that is used.
    pub fn used(&self) -> f64 {
        self.run.schedule.budget.used(self.steps_begun(), self.run.schedule.time())
    }
}

/// A worker that goes by an earlier run's model, until `share` of the whole budget is used.
struct Guided<'a, 'w, 'r> {
    stepper: &'a mut Stepper<'w, 'r>,
    heritage: &'a Heritage,
    share: f64,
}

impl Guided<'_, '_, '_> {
    fn has_room(&self) -> bool {
        !self.stepper.is_stopped() && self.stepper.used() < self.share
    }

    /// Returns whether the action could be taken.
    fn take(&mut self, action: Action, purpose: Purpose) -> Result<bool> {
        Ok(self.has_room() && self.stepper.follow_plan(vec![action], purpose)? == Ending::Completed)
    }

    fn is_on(&self, page: &Text) -> bool {
        self.stepper.executor.screen().page().is_some_and(|showing| showing.id == *page)
    }

    fn replay(&mut self, path: Vec<Move>) -> Result<()> {
        let history = &self.stepper.run.recorder.record.history;
        let is_fresh = self.stepper.position.step.is_some_and(|step| history.step(step).parent.is_none());
        for action in
            (!is_fresh).then_some(Action::Reinstall).into_iter().chain(path.into_iter().map(|step| step.action))
        {
            if !self.take(action, Purpose::Replay)? {
                break;
            }
        }
        Ok(())
    }

    /// Tries the page's actions, typing first, and comes back after each that leads away.
    fn exercise(&mut self, page: &Text) -> Result<()> {
        let mut tried = FxHashSet::default();
        while tried.len() < TRIES && self.go_to(page)? {
            let Some(state) = self.stepper.position.state else { break };
            let mut left = self.stepper.ask(state, Ending::Completed, |_, question| {
                let situation = question.situation();
                let offers = situation.offers.iter().filter(|offer| offer.event() != Event::Back);
                let untried = offers.filter(|offer| !tried.contains(&offer.key()));
                Ok(untried.map(|offer| offer.action(situation.screen)).collect::<Vec<_>>())
            })?;
            left.sort_by_key(|action| action.event() != Event::Type);
            let Some(action) = left.first() else { break };
            tried.insert(action.key());
            self.take(action.clone(), Purpose::Explore)?;
            if left.len() == 1 && !self.is_on(page) {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether it got there: straight through the old graph, or else by the paths that a replay would try.
    fn go_to(&mut self, page: &Text) -> Result<bool> {
        let old = &self.heritage.run.record;
        let Some(discovery) = old.pages.pages.get(page).map(|seen| seen.step).filter(|_| self.has_room()) else {
            return Ok(false);
        };
        if self.follow(old.as_move(discovery).as_slice(), page)? {
            return Ok(true);
        }
        let paths = candidates(old, discovery).take(PATHS).map(|(path, _)| path);
        for path in paths.filter(|path| path.len() <= PATH_STEPS) {
            if self.take(Action::Restart, Purpose::Travel)? && self.follow(&path, page)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes each step of a path where it can be taken, until `page` shows. Returns whether it does.
    fn follow(&mut self, path: &[Move], page: &Text) -> Result<bool> {
        let Heritage { run, map } = self.heritage;
        for step in path {
            let mut trip = Trip::new(&run.record, step);
            while !self.is_on(page) {
                if self.has_room() {
                    self.stepper.set_up()?;
                }
                if self.is_on(page) {
                    break;
                }
                match trip.next(self.stepper.executor.screen(), map) {
                    Next::Hop(action) if self.has_room() => drop(self.take(action, Purpose::Travel)?),
                    Next::Arrive(action) => {
                        self.take(action, Purpose::Travel)?;
                        break;
                    }
                    _ => return Ok(false),
                }
            }
        }
        Ok(self.is_on(page))
    }
}
