//! Reproducing a state for a watcher.

use std::collections::VecDeque;

use seedwalk_sdk::{Action, Screen, StateId};

/// Each holds a whole screenshot, so a long trip keeps only its end.
const FRAMES: usize = 24;

/// An action, and the screen that it led to.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Later frames have greater ids.
    pub id: u64,
    /// The step's number in the run, or on the trip.
    pub number: u64,
    pub action: Action,
    pub screen: Screen,
}

/// A request for a state, and what has come of it.
#[derive(Clone, Debug)]
pub struct Trip {
    /// Later trips have greater ids.
    pub id: u64,
    pub state: StateId,
    pub stage: Stage,
    /// The last steps of the latest attempt.
    pub frames: VecDeque<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Waiting,
    Going,
    Reached,
    /// It ended on a screen of the state's page that is not quite the recorded one.
    Similar,
    /// It did not get there, for this reason.
    Lost(String),
}

impl Trip {
    pub(super) fn add(&mut self, frame: Frame) {
        if frame.action == Action::Reinstall {
            self.frames.clear();
        }
        let number = self.frames.back().map_or(1, |last| last.number + 1);
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(Frame { number, ..frame });
    }
}
