//! What a selector is asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::{Action, Handle, Model, Offer, Screen, State, StateId};

/// Where a worker stands. The app is always in front: the engine brings it back first.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    /// The worker that asks, from 0.
    pub worker: u32,
    /// The current state.
    pub state: StateId,
    /// The current screen.
    pub screen: &'a Screen,
    /// The screen's actions. There is always at least Back.
    pub offers: &'a [Offer],
    /// The model and the Q-table.
    pub model: &'a Model,
    /// How this worker's previous choice ended.
    pub previous: Ending,
}

impl<'a> Situation<'a> {
    /// The current state's entry in the model.
    pub fn here(&self) -> &'a State {
        self.model.state(self.state)
    }

    /// The choice of one of the offers.
    pub fn take(&self, offer: &Offer) -> Choice {
        Choice::Act(offer.action(self.screen))
    }
}

/// What to do next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Choice {
    /// One action.
    Act(Action),
    /// Several actions. The plan stops at the first whose widget is missing, and when the app leaves the foreground.
    Plan(Vec<Action>),
    /// Go to a known state. Every action on the way counts as a step.
    GoTo(StateId, Route),
    /// Save the app's data under a name of the selector's choosing, for [`Action::Restore`] by the same worker. It is no
    /// step. It ends as [`Ending::Lost`] on a device that cannot, and so does restoring what has expired.
    Save(Handle),
    /// Nothing is left. The phase ends, and later phases get the rest of its budget. While other workers still take
    /// steps, this one is asked again.
    Done,
}

/// How to get to a known state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Route {
    /// By the shortest known sequence of actions, which may begin with a restart.
    Walk,
    /// By sending its activity's intent again if another activity is showing, and walking from there.
    Intent,
}

/// How a choice ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// Every action ran, or the state was reached.
    #[default]
    Completed,
    /// A widget was missing, the device refused, or no known way led to the state.
    Lost,
    /// It was cut short, because the app left the foreground or the budget ran out.
    #[serde(other)]
    Cut,
}
