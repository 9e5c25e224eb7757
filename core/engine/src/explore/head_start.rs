//! What a run does before its first selector is asked.

use seedwalk_sdk::{Action, Ending, Purpose};

use super::stepper::Stepper;
use crate::{Error, Result, interrupt};

#[derive(Default)]
pub struct HeadStart {
    /// Actions that every worker takes after installing, whatever the budget.
    pub opening: Vec<Action>,
}

impl Stepper<'_, '_> {
    /// Installs the app, and takes the run's head start.
    pub fn start(&mut self) -> Result<()> {
        self.step(&Action::Reinstall, Purpose::Start)?;
        let opening = self.run.head_start.opening.clone();
        self.unbudgeted = true;
        let ending = self.follow_plan(opening, Purpose::Replay)?;
        self.unbudgeted = false;
        if ending != Ending::Completed && !interrupt::requested() {
            return Err(Error::Failed("the way to the state to explore from was lost when it was repeated".to_owned()));
        }
        Ok(())
    }
}
