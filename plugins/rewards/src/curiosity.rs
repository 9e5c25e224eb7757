//! RLDroid's reward.

use seedwalk_ledger::Ledger;
use seedwalk_sdk::{Action, Context, Model, Plugin, Result, Reward, Score, SeedGraph, Transition, serde_json};

seedwalk_sdk::options! {
    /// Options of [`Curiosity`].
    pub struct CuriosityOptions {
        /// The weight of one over the times that the action has run in its state.
        rarity: f64 = 1.0,
        /// What each unexecuted event on the next screen earns.
        unexecuted: f64 = 1.0,
        /// What a new state earns.
        new_state: f64 = 1.0,
        /// How many of a list's rows may show nothing new before the rest count as executed.
        #[schemars(range(min = 1))]
        rows: u32 = 3,
    }
}

/// The `curiosity` reward.
pub struct Curiosity {
    options: CuriosityOptions,
    graph: SeedGraph,
    ledger: Ledger,
}

impl Plugin for Curiosity {
    const NAME: &str = "curiosity";
    const ABOUT: &str = "RLDroid's reward for rare actions, unexecuted events and new states";
    type Options = CuriosityOptions;

    fn new(options: CuriosityOptions, context: &Context) -> Result<Self> {
        Ok(Self { ledger: Ledger::new(options.rows), graph: context.graph.clone(), options })
    }

    fn observe(&mut self, transition: &Transition<'_>, model: &Model) -> Result<()> {
        self.ledger.record(transition, model, &self.graph);
        Ok(())
    }

    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.ledger)?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        self.ledger = serde_json::from_value(saved)?;
        Ok(())
    }
}

impl Reward for Curiosity {
    fn score(&mut self, transition: &Transition<'_>, model: &Model) -> Result<Score> {
        // Rewards are asked before they observe, and the step's own event counts as executed.
        self.observe(transition, model)?;
        let step = transition.step;
        let Some(from) = step.from.filter(|_| step.action != Action::Back) else { return Ok(Score::default()) };
        let runs = model.state(from).runs(step.action.key());
        let unexecuted = self.ledger.showing(step.worker).filter(|&event| self.ledger.is_unexecuted(event)).count();
        Ok(Score::default()
            .with("rarity", self.options.rarity / runs as f64)
            .with("unexecuted", self.options.unexecuted * unexecuted as f64)
            .with("new-state", self.options.new_state * f64::from(step.new_state)))
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Event, Screen,
        testing::{Walk, screen},
    };

    use super::*;

    #[test]
    fn rewards_follow_the_worked_example_also_after_loading() {
        let home = "Frame\n Button \"Next\" clickable\n Button \"Menu\" clickable";
        let menu = format!("{home}\nList @options-menu\n Text \"Sort\" clickable\n Text \"Help\" clickable");
        let (home, menu) = (screen("app.Main", home), screen("app.Main", &menu));
        let next = screen("app.Next", "Frame\n Button \"Quit\" clickable long-clickable\n EditText editable");
        let outside = Screen::outside();
        let steps = [
            (Event::Click, "Next", &next, [1.0, 3.0, 1.0].as_slice()),
            (Event::Back, "", &home, &[]),
            (Event::Click, "Menu", &menu, &[1.0, 2.0, 1.0]),
            // Help is still to run, so Menu is too.
            (Event::Click, "Sort", &home, &[1.0, 1.0, 0.0]),
            (Event::Click, "Menu", &menu, &[0.5, 1.0, 0.0]),
            (Event::Click, "Help", &home, &[1.0, 0.0, 0.0]),
            (Event::Click, "Next", &next, &[0.5, 3.0, 0.0]),
            (Event::LongClick, "Quit", &next, &[1.0, 2.0, 0.0]),
            (Event::Click, "Quit", &outside, &[1.0, 0.0, 0.0]),
        ];
        let create = || Curiosity::new(CuriosityOptions::default(), &Context::default()).unwrap();
        let (mut walk, mut reward) = (Walk::new(home.clone()), create());
        reward.observe(&walk.transition(), &walk.model).unwrap();
        for (event, name, after, expected) in steps {
            let saved = reward.save().unwrap();
            reward = create();
            reward.load(saved).unwrap();
            walk.step(walk.action(event, name), after.clone());
            let score = reward.score(&walk.transition(), &walk.model).unwrap();
            reward.observe(&walk.transition(), &walk.model).unwrap();
            assert_eq!(score.terms.iter().map(|term| term.1).collect::<Vec<_>>(), expected, "{event} {name}");
        }
    }
}
