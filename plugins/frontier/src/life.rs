//! When a worker gives up the app's data, and what it starts from then.
//!
//! Data can lock an app, bury its pages or hide those of its first start, and a long history makes a finding slow to
//! confirm.

use rand::{Rng, seq::IndexedRandom};
use seedwalk_sdk::{Action, Handle};
use serde::{Deserialize, Serialize};

/// How many saved copies of the app's data a worker keeps.
const SAVES: usize = 12;
/// The steps between two of them, at least, unless the data is at risk.
const SAVE_INTERVAL: u32 = 25;
/// Older data is not saved.
const OLD: u32 = 1500;

/// The steps that an upsetting change is kept for.
const TRIAL: u32 = 8;

/// With less than this share of the known app within reach, a worker is locked out.
const LOCKED_OUT: f32 = 0.3;
/// How many fruitless steps it spends on finding a way back in. That doubles each time until something is gained,
/// since the pages may be out of reach for good.
const LOCKED_PATIENCE: u32 = 12;

/// The steps between two looks at what has gone out of reach.
const REVIEW_INTERVAL: u32 = 40;

/// One life in this many runs without the app's runtime permissions. It begins and ends with a fresh install.
const DENIED_LIVES: u32 = 6;

/// A life ends at any of these ages, once it has gained nothing for that many steps.
const ENDS: [(u32, u32); 3] = [(400, 200), (1200, 80), (2500, 10)];

/// Names the app's data by the step after which it was saved. The default is a fresh install's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Origin(u64);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Save {
    origin: Origin,
    name: Handle,
    age: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Life {
    /// The steps since the fresh install that the app's data goes back to.
    pub age: u32,
    /// The steps since the last gain, or since it began.
    pub idle: u32,
    /// Whether the app has accepted something since its data was last saved.
    pub has_news: bool,
    /// What the app's data was last saved as, or restored from.
    pub origin: Origin,
    /// The data that the next life is to begin with, and the age at which this one ends for that.
    recall: Option<(Origin, u32)>,
    is_locked_out: bool,
    lockouts: u32,
    /// How many lives have ended for want of gains.
    number: u32,
    step: u64,
    saved_at: u32,
    reviewed_at: u32,
    saves_made: u64,
    saves: Vec<Save>,
    cannot_save: bool,
}

impl Life {
    pub fn note_step(&mut self, number: u64, is_progress: bool) {
        (self.step, self.age) = (number, self.age + 1);
        (self.idle, self.lockouts) = if is_progress { (0, 0) } else { (self.idle + 1, self.lockouts) };
    }

    pub fn note_reach(&mut self, reach: f32) {
        self.is_locked_out = reach < LOCKED_OUT;
    }

    pub fn is_denied(&self) -> bool {
        self.number % DENIED_LIVES == 3
    }

    /// A name to save the app's data under, if it is time to.
    pub fn save(&mut self, at_risk: bool) -> Option<Handle> {
        let is_due =
            if at_risk { self.age > self.saved_at } else { self.has_news && self.age >= self.saved_at + SAVE_INTERVAL };
        if !is_due || self.age > OLD || self.cannot_save || self.is_denied() || self.recall.is_some() {
            return None;
        }
        let name = Handle(self.saves_made % SAVES as u64);
        self.origin = Origin(self.step);
        self.saves.retain(|save| save.name != name);
        self.saves.push(Save { origin: self.origin, name, age: self.age });
        (self.has_news, self.saved_at, self.saves_made) = (false, self.age, self.saves_made + 1);
        Some(name)
    }

    pub fn saving_failed(&mut self) {
        self.cannot_save = true;
        self.forget_saves();
    }

    /// Saved data belongs to one device, and may expire.
    pub fn forget_saves(&mut self) {
        (self.origin, self.recall) = (Origin::default(), None);
        self.saves.clear();
    }

    /// Goes back to the data that was just saved after a few steps.
    pub fn begin_trial(&mut self) {
        if self.recall.is_none() && !self.cannot_save && self.age == self.saved_at {
            self.recall = Some((self.origin, self.age + TRIAL));
        }
    }

    /// Whether it is time to look at what has gone out of reach.
    pub fn is_review_due(&mut self) -> bool {
        let is_due = self.age >= self.reviewed_at + REVIEW_INTERVAL && self.recall.is_none() && !self.is_denied();
        self.reviewed_at = if is_due { self.age } else { self.reviewed_at };
        is_due
    }

    pub fn can_recall(&self, origin: Origin) -> bool {
        origin == Origin::default() || self.saves.iter().any(|save| save.origin == origin)
    }

    pub fn recall(&mut self, origin: Origin) {
        self.recall = Some((origin, self.age));
    }

    /// The action that begins the next life, if this one is over.
    pub fn end(&mut self, rng: &mut impl Rng) -> Option<Action> {
        let is_spent = ENDS.iter().any(|&(age, idle)| self.age >= age && self.idle >= idle);
        let save = if let Some((origin, _)) = self.recall.filter(|&(_, age)| self.age >= age) {
            self.saves.iter().find(|save| save.origin == origin).copied()
        } else if is_spent || (self.is_locked_out && self.idle >= LOCKED_PATIENCE << self.lockouts.min(4)) {
            let restores = self.number % 2 == 1 && !self.is_denied();
            self.number += 1;
            self.lockouts = if is_spent { 0 } else { self.lockouts + 1 };
            self.saves.choose(rng).filter(|_| restores).copied()
        } else {
            return None;
        };
        self.begin(save.map_or(0, |save| save.age), save.map(|save| save.origin).unwrap_or_default());
        Some(save.map_or(Action::Reinstall, |save| Action::Restore { handle: save.name }))
    }

    pub fn begin(&mut self, age: u32, origin: Origin) {
        (self.age, self.saved_at, self.reviewed_at, self.origin) = (age, age, age, origin);
        (self.idle, self.has_news, self.is_locked_out, self.recall) = (0, false, false, None);
    }
}
