//! RLDroid's second phase.

use std::collections::BTreeMap;

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{Action, Choice, Context, Offer, Plugin, Result, Selector, Situation};
use serde::{Deserialize, Serialize};

use crate::{
    controls::{empty_fields, submits},
    place::{place, wipe_leads_away},
};

/// When this many traps in a row are on one page, restarts do not help.
const TRAPS_TO_WIPE: u64 = 3;

seedwalk_sdk::options! {
    /// Options of [`EpsilonGreedy`].
    pub struct EpsilonGreedyOptions {
        /// How often to choose at random.
        #[schemars(range(min = 0.0, max = 1.0))]
        epsilon: f64 = 0.2,
        /// How often a form's empty fields are filled before it is submitted.
        #[schemars(range(min = 0.0, max = 1.0))]
        fill_forms: f64 = 0.8,
        /// After this many choices in a row on one page and its menus and dialogs, the app is restarted. 0 means never.
        trapped_after: u32 = 50,
    }
}

/// The `epsilon-greedy` selector.
pub struct EpsilonGreedy {
    options: EpsilonGreedyOptions,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    rng: Xoshiro256PlusPlus,
    /// Each worker's page, and how many choices in a row it has made there.
    stays: BTreeMap<u32, (u64, u64)>,
}

impl EpsilonGreedy {
    /// The way out, if the worker has been on one page for too long.
    fn escape(&mut self, situation: &Situation<'_>) -> Option<Action> {
        let (last, choices) = self.memory.stays.entry(situation.worker).or_default();
        let here = place(situation.screen);
        *choices = if *last == here { *choices + 1 } else { 1 };
        *last = here;
        let period = u64::from(self.options.trapped_after) + 1;
        if period == 1 || *choices % period != 0 {
            return None;
        }
        // An app that opens on a trap, such as a passcode that the run has set, has to forget it.
        let is_locked = *choices % (period * TRAPS_TO_WIPE) == 0 && wipe_leads_away(situation);
        Some(if is_locked { Action::Reinstall } else { Action::Restart })
    }

    fn choose<'a>(&mut self, situation: &Situation<'a>) -> Option<&'a Offer> {
        let rng = &mut self.memory.rng;
        if rng.random_bool(self.options.epsilon) {
            return situation.offers.choose(rng);
        }
        let q = |offer: &Offer| situation.here().q(offer.key());
        let highest = situation.offers.iter().map(q).reduce(f64::max)?;
        let best: Vec<&Offer> = situation.offers.iter().filter(|offer| q(offer) == highest).collect();
        best.choose(rng).copied()
    }
}

impl Plugin for EpsilonGreedy {
    const NAME: &str = "epsilon-greedy";
    const ABOUT: &str = "RLDroid's second phase: the action with the highest Q-value, or now and then a random one";
    type Options = EpsilonGreedyOptions;

    fn new(options: EpsilonGreedyOptions, context: &Context) -> Result<Self> {
        Ok(Self { options, memory: Memory { rng: context.rng(Self::NAME), stays: BTreeMap::new() } })
    }

    remembers!();
}

impl Selector for EpsilonGreedy {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        if let Some(action) = self.escape(situation) {
            return Ok(Choice::Act(action));
        }
        let Some(offer) = self.choose(situation) else { return Ok(Choice::Done) };
        let unfilled = submits(situation, offer) && empty_fields(situation).next().is_some();
        if unfilled && self.memory.rng.random_bool(self.options.fill_forms) {
            let plan = empty_fields(situation).chain([offer]);
            return Ok(Choice::Plan(plan.map(|offer| offer.action(situation.screen)).collect()));
        }
        Ok(situation.take(offer))
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Event, StateId,
        testing::{Walk, screen},
    };

    use super::*;
    use crate::simulation::{create, shares};

    fn selector(options: EpsilonGreedyOptions) -> EpsilonGreedy {
        EpsilonGreedy::new(options, &Context::default()).unwrap()
    }

    #[test]
    fn the_highest_values_share_all_but_epsilon() {
        let mut walk = Walk::new(screen("app.Main", "Button \"A\" clickable long-clickable scroll-down"));
        for (event, q) in [(Event::Click, 2.0), (Event::LongClick, 2.0), (Event::ScrollDown, 1.9)] {
            walk.model.set_q(StateId(0), walk.action(event, "A").key(), q);
        }
        let mut selector = selector(EpsilonGreedyOptions { trapped_after: 0, ..Default::default() });
        let shares = shares(&mut selector, &walk, |action| action.event().name());
        assert_eq!(shares, [("back", 5), ("click", 45), ("long-click", 45), ("scroll-down", 5)]);
    }

    #[test]
    fn a_form_is_filled_before_it_is_submitted() {
        let form = "Frame\n EditText #a editable\n EditText #b \"Full\" editable\n Button \"Save\" clickable";
        let mut walk = Walk::new(screen("app.Main", form));
        let save = walk.action(Event::Click, "Save");
        walk.model.set_q(StateId(0), save.key(), 1.0);
        let mut selector = selector(EpsilonGreedyOptions { epsilon: 0.0, fill_forms: 1.0, ..Default::default() });
        assert_eq!(
            selector.select(&walk.situation()).unwrap(),
            Choice::Plan(vec![walk.action(Event::Type, "a"), save])
        );
    }

    #[test]
    fn a_page_that_nothing_leaves_ends_in_restarts_and_then_in_a_wipe() {
        let escapes = |first: &str| {
            let (mut walk, mut selector) = (Walk::new(screen(first, "Text")), create::<EpsilonGreedy>());
            walk.step(Action::Back, screen("app.Trap", "Text"));
            let choices = (1..=160).map(|number| (number, selector.select(&walk.situation()).unwrap()));
            choices.filter(|(_, choice)| *choice != Choice::Act(Action::Back)).collect::<Vec<_>>()
        };
        let (restart, wipe) = (Choice::Act(Action::Restart), Choice::Act(Action::Reinstall));
        assert_eq!(escapes("app.Main"), [(51, restart.clone()), (102, restart.clone()), (153, wipe)]);
        assert_eq!(escapes("app.Trap")[2], (153, restart));
    }
}
