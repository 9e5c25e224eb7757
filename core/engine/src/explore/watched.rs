//! A worker's side of a [`Remote`](crate::Remote).

use super::stepper::Stepper;
use crate::Result;

impl Stepper<'_, '_> {
    /// Called between choices.
    pub fn serve(&mut self) -> Result<()> {
        Ok(())
    }

    /// Called after each step.
    pub fn show(&mut self) -> Result<()> {
        let _ = self.run.remote;
        Ok(())
    }
}
