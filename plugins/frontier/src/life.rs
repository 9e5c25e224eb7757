//! When a worker gives up the app's data, and what it starts from then.
//!
//! Data can lock an app, bury its pages or hide those of its first start, and a long history makes a finding slow to
//! confirm.

use rand::{Rng, RngExt};
use seedwalk_sdk::{Action, Handle};
use serde::{Deserialize, Serialize};

/// How many saved copies of the app's data a worker goes back to.
const SAVES: usize = 6;
/// The steps between two of them, at least.
const SAVE_INTERVAL: u32 = 40;

/// With less than this share of the known app within reach, a worker is locked out.
const LOCKED_OUT: f32 = 0.3;
/// How many fruitless steps it spends on finding a way back in.
const LOCKED_PATIENCE: u32 = 20;

/// One life in this many runs without the app's runtime permissions. It begins and ends with a fresh install.
const DENIED_LIVES: u32 = 6;

/// A life ends at any of these ages, once it has gained nothing for that many steps.
const ENDS: [(u32, u32); 3] = [(400, 200), (1000, 60), (2500, 10)];

#[derive(Default, Serialize, Deserialize)]
pub struct Life {
    /// The steps since the fresh install that the app's data goes back to.
    pub age: u32,
    /// The steps since the last gain, or since it began.
    pub idle: u32,
    /// Whether the app has accepted something since its data was last saved.
    pub has_news: bool,
    pub is_locked_out: bool,
    /// How many lives came before.
    number: u32,
    saved_at: u32,
    saves_made: u64,
    /// The age of each copy, by its name.
    saves: Vec<(Handle, u32)>,
    cannot_save: bool,
}

impl Life {
    pub fn note_reach(&mut self, reach: f32) {
        self.is_locked_out = reach < LOCKED_OUT;
    }

    pub fn is_denied(&self) -> bool {
        self.number % DENIED_LIVES == 3
    }

    /// A name to save the app's data under, if it is time to.
    pub fn save(&mut self) -> Option<Handle> {
        let is_due = self.has_news && (self.saved_at + SAVE_INTERVAL..ENDS[1].0).contains(&self.age);
        if !is_due || self.cannot_save || self.is_denied() {
            return None;
        }
        let handle = Handle(self.saves_made % SAVES as u64);
        self.forget(handle);
        self.saves.push((handle, self.age));
        (self.has_news, self.saved_at, self.saves_made) = (false, self.age, self.saves_made + 1);
        Some(handle)
    }

    pub fn saving_failed(&mut self) {
        self.cannot_save = true;
        self.saves.clear();
    }

    fn forget(&mut self, handle: Handle) {
        self.saves.retain(|&(other, _)| other != handle);
    }

    /// The action that begins the next life, if this one is over.
    pub fn end(&mut self, rng: &mut impl Rng) -> Option<Action> {
        let is_spent = ENDS.iter().any(|&(age, idle)| self.age >= age && self.idle >= idle);
        let is_shut_out = self.is_locked_out && self.idle >= LOCKED_PATIENCE;
        if !is_spent && !is_shut_out {
            return None;
        }
        let restores = self.number % 2 == 1 && !self.is_denied() && !self.saves.is_empty();
        self.number += 1;
        let save = restores.then(|| self.saves.remove(rng.random_range(0..self.saves.len())));
        self.begin(save.map_or(0, |(_, age)| age));
        Some(save.map_or(Action::Reinstall, |(handle, _)| Action::Restore { handle }))
    }

    pub fn begin(&mut self, age: u32) {
        (self.age, self.saved_at, self.idle, self.has_news, self.is_locked_out) = (age, age, 0, false, false);
    }
}
