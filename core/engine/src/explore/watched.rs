//! A worker's side of a [`Remote`](crate::Remote).

use std::time::Instant;

use seedwalk_sdk::{Action, Purpose, Route, StateId};

use super::stepper::Stepper;
use crate::{Result, executor::Executor, remote::Stage};

/// Repeating more steps than this would take too much of the run's budget.
const LONGEST_PATH: usize = 1000;

impl Stepper<'_, '_> {
    /// Called between choices. Reproduces the state that the watcher has asked for, if there is one.
    pub fn serve(&mut self) -> Result<()> {
        let Some(remote) = self.run.remote else { return Ok(()) };
        let Some(goal) = remote.depart(self.id) else { return Ok(()) };
        let stage = self.reproduce(goal);
        remote.arrive(stage.clone().unwrap_or_else(|error| Stage::Lost(error.to_string())));
        stage.map(drop)
    }

    /// Called after each step.
    pub fn show(&mut self) -> Result<()> {
        let (Some(remote), Some(step)) = (self.run.remote, self.position.step) else { return Ok(()) };
        remote.locate(self.run.recorder.folder.path());
        let filmed = remote.is_traveller(self.id);
        if !(filmed || self.id == 0 && remote.wants_picture()) {
            return Ok(());
        }
        let began = Instant::now();
        let screen = self.on_device(Executor::pictured)?;
        let action = self.run.recorder.record.history.action(step);
        if filmed {
            remote.film(action, screen);
        } else {
            remote.show(step, action, screen, began.elapsed());
        }
        Ok(())
    }

    /// The graph's way keeps the app's data, so it is tried first. A state that depends on data needs its whole path.
    fn reproduce(&mut self, goal: StateId) -> Result<Stage> {
        let Some(discovery) = self.run.recorder.record.history.place(goal).map(|place| place.step) else {
            return Ok(Stage::Lost(format!("there is no state {goal}")));
        };
        self.follow_plan(vec![Action::Restart], Purpose::Travel)?;
        self.set_up()?;
        self.travel(goal, Route::Walk)?;
        if self.position.state != Some(goal) {
            let path = self.run.recorder.record.whole_path(discovery);
            if path.len() > LONGEST_PATH {
                return Ok(Stage::Lost("its path is too long to repeat now; ask again after the run".to_owned()));
            }
            let actions = [Action::Reinstall].into_iter().chain(path.into_iter().map(|step| step.action));
            self.follow_plan(actions.collect(), Purpose::Replay)?;
        }
        let page = self.run.team.learner.model.state(goal).screen().page();
        Ok(if self.position.state == Some(goal) {
            Stage::Reached
        } else if !self.may_go_on() {
            Stage::Waiting
        } else if self.executor.screen().page() == page {
            Stage::Similar
        } else {
            Stage::Lost("the app no longer follows the recorded steps".to_owned())
        })
    }
}
