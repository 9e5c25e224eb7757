//! Going to a known state.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, ActionKey, Ending, Event, Purpose, Route, StateId};

use super::stepper::Stepper;
use crate::{Result, record::Link};

/// How often a journey may take an unexpected turn before it is given up.
const DETOURS: usize = 3;

/// The actions that did not lead where they used to, on this journey.
type Failed = FxHashSet<(StateId, ActionKey)>;

impl Stepper<'_, '_> {
    pub fn travel(&mut self, goal: StateId, route: Route) -> Result<Ending> {
        if self.run.recorder.record.history.place(goal).is_none() {
            return Err(
                self.run.team.selectors[self.phase].broke(&format!("asked for state {goal}, which does not exist"))
            );
        }
        let by_intent = route == Route::Intent;
        let target = self.run.team.learner.model.state(goal).screen().clone();
        let elsewhere = self.executor.screen().facts().activity != target.facts().activity;
        let entry = self.position.entries.get(&goal).copied();
        if let Some(handle) = entry.filter(|_| by_intent && elsewhere && self.executor.supports(Event::Resend)) {
            self.follow_plan(vec![Action::Resend { handle }], Purpose::Travel)?;
        }

        let (mut failed, mut restarted) = (Failed::default(), false);
        for _ in 0..=DETOURS {
            let Some(here) = self.position.state.filter(|&here| here != goal) else { break };
            let mut way = self.way(here, goal, &failed);
            if way.is_none() && by_intent {
                way = self.way_from_lookalike(goal, &failed)?;
            }
            let from_start =
                self.position.landing.filter(|_| !restarted).and_then(|start| self.way(start, goal, &failed));
            let shorter = |other: &Vec<Link>| way.as_ref().is_none_or(|way| !by_intent && other.len() + 1 < way.len());
            let ending = match (from_start.filter(shorter), way) {
                (Some(_), _) => {
                    restarted = true;
                    self.follow_plan(vec![Action::Restart], Purpose::Travel)?
                }
                (None, Some(way)) => self.follow(&way, by_intent, &mut failed)?,
                (None, None) => break,
            };
            if ending == Ending::Cut {
                return Ok(ending);
            }
        }
        Ok(match self.position.state {
            Some(here) if here == goal => Ending::Completed,
            Some(_) => Ending::Lost,
            None => Ending::Cut,
        })
    }

    /// A shortest way along actions that led there the last time that they ran.
    fn way(&self, start: StateId, goal: StateId, failed: &Failed) -> Option<Vec<Link>> {
        self.run.recorder.record.history.route(start, goal, |link| {
            let latest =
                self.run.team.learner.model.state(link.from).action(link.key).and_then(|action| action.latest());
            latest.and_then(|outcome| outcome.state()) == Some(link.to) && !failed.contains(&(link.from, link.key))
        })
    }

    /// The way from the state of this activity that is most like the current screen and has one.
    fn way_from_lookalike(&mut self, goal: StateId, failed: &Failed) -> Result<Option<Vec<Link>>> {
        let screen = self.executor.screen().clone();
        let learner = &mut self.run.team.learner;
        let mut alike = Vec::new();
        for (index, state) in learner.model.states().iter().enumerate() {
            if state.screen().facts().activity == screen.facts().activity {
                alike.push((learner.abstraction.similarity(&screen, state.screen())?, StateId(index as u32)));
            }
        }
        let threshold = learner.abstraction.replay_threshold()?;
        alike.retain(|&(similarity, _)| similarity >= threshold);
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(alike.into_iter().find_map(|(_, state)| self.way(state, goal, failed).filter(|way| !way.is_empty())))
    }

    /// Follows links while they lead where they should or, if `loosely`, to a screen like that.
    fn follow(&mut self, way: &[Link], loosely: bool, failed: &mut Failed) -> Result<Ending> {
        for link in way {
            let action = self.run.recorder.record.history.action(link.step).clone();
            let ending = self.follow_plan(vec![action], Purpose::Travel)?;
            if ending == Ending::Cut {
                return Ok(ending);
            }
            if ending == Ending::Lost || self.position.state != Some(link.to) {
                failed.insert((link.from, link.key));
                let learner = &mut self.run.team.learner;
                let expected = learner.model.state(link.to).screen();
                if ending == Ending::Lost || !loosely || !learner.abstraction.alike(self.executor.screen(), expected)? {
                    return Ok(Ending::Lost);
                }
            }
        }
        Ok(Ending::Completed)
    }
}
