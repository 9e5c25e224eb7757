//! RLDroid's guided Monkey: a random tester that uses the graph to reach pages.

use std::collections::BTreeMap;

use rand::{rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{Choice, Context, Model, Plugin, Result, Route, Selector, Situation, StateId, Text};
use serde::{Deserialize, Serialize};

use crate::{MonkeyOptions, monkey::Mix};

seedwalk_sdk::options! {
    /// Options of [`GuidedMonkey`].
    pub struct GuidedMonkeyOptions {
        /// How many events follow each journey to a page.
        #[schemars(range(min = 1))]
        burst: u32 = 30,
        /// The weights of the events, as for `monkey`.
        mix: MonkeyOptions = MonkeyOptions::default(),
    }
}

/// The `guided-monkey` selector.
pub struct GuidedMonkey {
    mix: Mix,
    burst: u32,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    rng: Xoshiro256PlusPlus,
    /// The states of each page, and how often it was the goal.
    pages: BTreeMap<Text, (Vec<StateId>, u32)>,
    /// How many of the model's states are in `pages`.
    listed: usize,
    /// The events left in each worker's burst.
    left: BTreeMap<u32, u32>,
}

impl Plugin for GuidedMonkey {
    const NAME: &str = "guided-monkey";
    const ABOUT: &str = "Walks to each known page in turn, and sends Monkey's events there";
    type Options = GuidedMonkeyOptions;

    fn new(options: GuidedMonkeyOptions, context: &Context) -> Result<Self> {
        let memory = Memory { rng: context.rng(Self::NAME), pages: BTreeMap::new(), listed: 0, left: BTreeMap::new() };
        Ok(Self { mix: Mix::new(&options.mix)?, burst: options.burst, memory })
    }

    remembers!();
}

impl Selector for GuidedMonkey {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let left = self.memory.left.entry(situation.worker).or_default();
        if *left > 0 {
            *left -= 1;
            return self.mix.draw(&mut self.memory.rng, situation);
        }
        // The burst follows also where the journey fails, so that pages out of reach cannot stall the run.
        *left = self.burst;
        Ok(Choice::GoTo(self.memory.next_goal(situation.model).unwrap_or(situation.state), Route::Walk))
    }
}

impl Memory {
    /// A state of a page that has had the fewest turns. One that was seen often is more likely to be reached again.
    fn next_goal(&mut self, model: &Model) -> Option<StateId> {
        for (index, state) in model.states().iter().enumerate().skip(self.listed) {
            self.pages.entry(state.screen().page()?.id.clone()).or_default().0.push(StateId(index as u32));
        }
        self.listed = model.states().len();
        let fewest = self.pages.values().map(|(_, turns)| *turns).min()?;
        let due = Vec::from_iter(self.pages.iter().filter(|(_, (_, turns))| *turns == fewest).map(|(page, _)| page));
        let page = (*due.choose(&mut self.rng)?).clone();
        let (states, turns) = self.pages.get_mut(&page)?;
        *turns += 1;
        states.choose_weighted(&mut self.rng, |&state| model.state(state).visits() + 1).ok().copied()
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Action,
        testing::{Walk, screen},
    };

    use super::*;
    use crate::simulation::create;

    #[test]
    fn every_page_gets_a_burst_in_each_round_however_many_states_it_has() {
        let mut walk = Walk::new(screen("app.Main", "Frame"));
        for (activity, outline) in [("app.Main", "List"), ("app.Main", "Grid"), ("app.A", "Frame"), ("app.B", "Frame")]
        {
            walk.step(Action::Menu, screen(activity, outline));
        }
        let mut selector = create::<GuidedMonkey>();
        for _ in 0..4 {
            let mut round = Vec::new();
            for _ in 0..3 {
                let Choice::GoTo(goal, _) = selector.select(&walk.situation()).unwrap() else { panic!("no journey") };
                round.push(walk.model.state(goal).screen().facts().activity.to_string());
                let saved = selector.save().unwrap();
                selector = create();
                selector.load(saved).unwrap();
                assert!((0..30).all(|_| matches!(selector.select(&walk.situation()).unwrap(), Choice::Act(_))));
            }
            round.sort();
            assert_eq!(round, ["app.A", "app.B", "app.Main"]);
        }
    }
}
