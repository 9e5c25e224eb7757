//! One pass over all events, and the limits that make it end.

use std::collections::{BTreeMap, BTreeSet};

use seedwalk_ledger::{EventId, Ledger};
use serde::{Deserialize, Serialize};

/// After this many trips have missed an event, it is left for the next round.
const TRIPS: u32 = 2;

/// A menu or dialog that is opened this often in a row, with nothing else getting done, is not opened again.
const REOPENINGS: u32 = 3;

/// After this many choices in a row that run no event for the first time, the round is over.
const IDLE_CHOICES: u32 = 200;

#[derive(Default, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    /// Whether it has found a state, or run an event for the first time in any round.
    pub fruitful: bool,
    /// How many events were known when it last wiped the app's data.
    wiped_at: usize,
    missed: BTreeMap<EventId, u32>,
    /// The choices since an event last ran for the first time in this round, and how often each event was among them.
    idle: u32,
    repeats: BTreeMap<EventId, u32>,
    futile: BTreeSet<EventId>,
}

impl Round {
    pub fn next(&self) -> Self {
        Self { number: self.number + 1, ..Self::default() }
    }

    /// Whether the event is to be run when it is on screen.
    pub fn is_due(&self, ledger: &Ledger, event: EventId) -> bool {
        !self.futile.contains(&event) && ledger.is_unexecuted(event)
    }

    /// Whether the event is worth a trip.
    pub fn wants(&self, ledger: &Ledger, event: EventId) -> bool {
        self.missed.get(&event).is_none_or(|&trips| trips < TRIPS) && self.is_due(ledger, event)
    }

    pub fn is_stalled(&self) -> bool {
        self.idle >= IDLE_CHOICES
    }

    /// Takes note of a choice, before it runs.
    pub fn chose(&mut self, ledger: &Ledger, event: EventId) {
        if !ledger.is_back(event) && !ledger.has_run(event) {
            self.fruitful |= ledger.outcome(event).is_none();
            (self.idle, self.repeats) = (0, BTreeMap::new());
            return;
        }
        self.idle += 1;
        let repeats = self.repeats.entry(event).or_default();
        *repeats += 1;
        self.futile.extend((*repeats >= REOPENINGS).then_some(event));
    }

    pub fn miss(&mut self, goals: Vec<EventId>) {
        goals.into_iter().for_each(|goal| *self.missed.entry(goal).or_default() += 1);
    }

    /// Takes note of a wipe, unless the last one led to nothing new and another would be of no use.
    pub fn may_wipe(&mut self, ledger: &Ledger) -> bool {
        let known = ledger.events().count();
        let is_useful = std::mem::replace(&mut self.wiped_at, known) < known;
        if is_useful {
            (self.idle, self.missed) = (0, BTreeMap::new());
        }
        is_useful
    }
}
