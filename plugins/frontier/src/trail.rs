//! The screens that a worker has come through, which tell where Back leads.

use serde::{Deserialize, Serialize};

use crate::{atlas::MoveId, view::View};

/// An app can open pages over each other without end.
const DEEPEST: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Frame {
    /// As it was last seen.
    pub view: View,
    /// Whether something was tried here, or in a screen opened from here, that has not been submitted.
    pub edited: bool,
    /// What has been gained here and in those screens.
    pub gain: f32,
    /// The fields that were typed into, the latest last.
    pub typed: Vec<MoveId>,
    /// Whether the last move here took the fields' texts, as Add does.
    pub used: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Trail {
    pub frames: Vec<Frame>,
}

/// How a step changed the trail.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Stayed,
    Opened,
    /// With what was gained on the screens that closed.
    Returned(f32),
    Left,
}

impl Trail {
    pub fn view(&self) -> Option<&View> {
        self.frames.last().map(|frame| &frame.view)
    }

    /// Moves on to `view`, and fills in its setting. `by` names the move that led there, and `has_effect` tells whether it may
    /// have changed the app's data in a new way.
    pub fn arrive(&mut self, mut view: View, by: u64, has_effect: bool) -> Turn {
        if view.moves.is_empty() {
            self.frames.clear();
            return Turn::Left;
        }
        let known = self.frames.iter().rposition(|frame| frame.view.scope == view.scope);
        let beneath = known.unwrap_or(self.frames.len()).checked_sub(1).map(|index| &self.frames[index].view);
        view.setting.context = view.looks ^ beneath.map_or(0, |view| view.shape.rotate_left(1));
        if let Some(index) = known {
            let closed = self.frames.drain(index + 1..).map(|frame| frame.gain).reduce(|a, b| a + b);
            let frame = &mut self.frames[index];
            view.setting.opener = frame.view.setting.opener;
            view.setting.is_changed = frame.view.setting.is_changed || (has_effect && view.looks != frame.view.looks);
            (frame.view, frame.gain) = (view, frame.gain + closed.unwrap_or(0.0));
            return closed.map_or(Turn::Stayed, Turn::Returned);
        }
        view.setting.opener = if view.is_transient { by } else { 0 };
        // A menu or dialog closes when it opens something.
        while self
            .frames
            .pop_if(|frame| frame.view.is_transient && !(view.is_transient && frame.view.is_form))
            .is_some()
        {}
        if self.frames.len() == DEEPEST {
            self.frames.remove(0);
        }
        self.frames.push(Frame { view, edited: false, gain: 0.0, typed: Vec::new(), used: false });
        Turn::Opened
    }
}
