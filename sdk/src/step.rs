//! One action and what came of it.

use serde::{Deserialize, Serialize};

use crate::{Action, Effects, Screen, ScreenId, StateId};

/// One action sent to a device, as the journal records it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Its number in the run, from 1.
    pub number: u64,
    /// The step whose result this one started from; `None` for a fresh install. Following parents gives a path from one.
    pub parent: Option<u64>,
    /// The worker that took it, from 0.
    pub worker: u32,
    /// The phase, from 0.
    pub phase: u32,
    /// Who asked for it.
    pub purpose: Purpose,
    /// What was done, with the widget as it was found.
    pub action: Action,
    /// The state before; `None` outside the app, in a replay, and for an event that [enters](crate::Event::enters) the app.
    pub from: Option<StateId>,
    /// The state after; `None` outside the app and in a replay.
    pub to: Option<StateId>,
    /// Whether this step discovered the state `to`.
    pub new_state: bool,
    /// The screen after.
    pub screen: ScreenId,
    /// What else happened.
    pub effects: Effects,
    /// What it earned. This is empty while rewards score it.
    pub reward: Score,
    /// The action's Q-value after this step. This is 0 while rewards score it.
    pub q: f64,
    /// When it ended, in seconds since exploring began.
    pub seconds: f64,
}

/// Who asked for a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Purpose {
    /// The selector chose it.
    Explore,
    /// It is on the way to a state that the selector chose.
    Travel,
    /// The engine starts the app, or brings it back.
    Start,
    /// A detector's probe.
    Probe,
    /// It repeats a recorded step.
    Replay,
    /// It is a part of one of the profile's set-up flows.
    SetUp,
    /// A purpose that was added after this plugin was built.
    #[serde(other)]
    Other,
}

/// A step with the screens before and after it.
#[derive(Clone, Copy, Debug)]
pub struct Transition<'a> {
    /// The step.
    pub step: &'a Step,
    /// The screen that it started on.
    pub before: &'a Screen,
    /// The screen that it led to.
    pub after: &'a Screen,
}

/// A reward, as a sum of named terms, so that it explains itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Score {
    /// The terms, each with its name.
    pub terms: Vec<(String, f64)>,
}

impl Score {
    /// Adds a term.
    pub fn with(mut self, name: &str, value: f64) -> Self {
        self.terms.push((name.to_owned(), value));
        self
    }

    /// The sum of the terms.
    pub fn total(&self) -> f64 {
        self.terms.iter().fold(0.0, |total, (_, value)| total + value)
    }
}
