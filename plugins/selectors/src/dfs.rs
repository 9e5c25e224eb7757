//! DroidWalker's explorer.

use std::collections::{BTreeMap, BTreeSet};

use seedwalk_ledger::is_scroll;
use seedwalk_sdk::{
    ActionKey, Choice, Context, Ending, Event, Model, NoOptions, Plugin, Result, Route, Selector, Situation, StateId,
    Transition,
};
use serde::{Deserialize, Serialize};

/// After this many failed returns in a row, a state is taken to be gone.
const RETURNS: u32 = 2;

/// The `dfs` selector.
pub struct Dfs {
    memory: Memory,
}

#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// The unfinished states, deepest last, each with the attempts to return to it since its last action.
    stack: Vec<(StateId, u32)>,
    /// Each worker's last action.
    last: BTreeMap<u32, (StateId, ActionKey)>,
    /// The actions that were chosen but could not run.
    refused: BTreeSet<(StateId, ActionKey)>,
}

impl Plugin for Dfs {
    const NAME: &str = "dfs";
    const ABOUT: &str = "DroidWalker's depth-first explorer, which backtracks by recorded intents";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self { memory: Memory::default() })
    }

    fn observe(&mut self, transition: &Transition<'_>, _: &Model) -> Result<()> {
        let step = transition.step;
        self.memory.stack.extend(step.to.filter(|_| step.new_state).map(|state| (state, 0)));
        Ok(())
    }

    remembers!();
}

impl Selector for Dfs {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let Memory { stack, last, refused } = &mut self.memory;
        refused.extend(last.remove(&situation.worker).filter(|_| situation.previous == Ending::Lost));
        while let Some((state, returns)) = stack.last_mut() {
            let known = situation.model.state(*state);
            let taken = |key| refused.contains(&(*state, key)) || last.values().any(|&other| other == (*state, key));
            let untried = |key: ActionKey| known.runs(key) == 0 && !taken(key);
            if *state == situation.state {
                // A list comes before its rows, but scrolling it first would move them out of view.
                let open = situation.offers.iter().filter(|offer| untried(offer.key()));
                if let Some(offer) = open.min_by_key(|offer| is_scroll(offer.event()) || offer.event() == Event::Back) {
                    *returns = 0;
                    last.insert(situation.worker, (*state, offer.key()));
                    return Ok(situation.take(offer));
                }
            } else if *returns < RETURNS && known.actions().any(|action| untried(action.key())) {
                *returns += 1;
                return Ok(Choice::GoTo(*state, Route::Intent));
            }
            stack.pop();
        }
        Ok(Choice::Done)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        Dfs,
        simulation::{App, create},
    };

    fn app() -> App {
        App::new(&[
            ("Main", "Frame\n Button \"A\" clickable\n Button \"B\" clickable"),
            ("A", "Frame\n Button \"Main\" clickable\n Button \"C\" clickable"),
            ("B", "Frame"),
            ("C", "Frame"),
        ])
    }

    #[test]
    fn it_descends_into_new_states_and_returns_to_the_deepest() {
        let trace = app().explore(create::<Dfs>, 50);
        assert_eq!(trace, "A, Main, to A, C, back, back, B, back, back, done");
    }

    #[test]
    fn it_tries_rows_before_it_scrolls_them_away() {
        let app = App::new(&[("Main", "List #l scroll-down\n Text \"x\" clickable")]);
        assert_eq!(app.explore(create::<Dfs>, 50), "x, scroll-down l, back, done");
    }

    #[test]
    fn it_gives_up_on_refused_actions_and_lost_states() {
        let trace = App { refuses: &["B", "to A"], ..app() }.explore(create::<Dfs>, 50);
        assert_eq!(trace, "A, Main, to A, to A, B, back, done");
    }
}
