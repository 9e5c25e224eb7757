//! Where the profile, and not a plugin, says what a worker does.

use seedwalk_sdk::Action;

use super::stepper::Stepper;
use crate::Result;

impl Stepper<'_, '_> {
    /// Called before each choice.
    pub fn steer(&mut self) -> Result<()> {
        let _ = self.run.steering;
        Ok(())
    }

    /// If the plan goes on by typing, has the input plugin fill those of its next fields that have no value yet.
    pub fn fill_form(&mut self, plan: &mut [Action]) -> Result<()> {
        let screen = self.executor.screen();
        let typing = plan.iter_mut().map_while(|action| match action {
            Action::Type { widget, value } => Some((screen.find(widget), value)),
            _ => None,
        });
        let (fields, slots): (Vec<usize>, Vec<_>) =
            typing.filter_map(|(node, value)| Some((node?, value)).filter(|(_, value)| value.is_none())).unzip();
        if !fields.is_empty() {
            let values = self.run.team.input.fill(screen, &fields)?;
            slots.into_iter().zip(values).for_each(|(slot, value)| *slot = Some(value));
        }
        Ok(())
    }
}
