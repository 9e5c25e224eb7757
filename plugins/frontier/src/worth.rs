//! What a move is expected to gain, going by what its sort, its family and its page have gained so far.

use serde::{Deserialize, Serialize};

use crate::{
    atlas::{Atlas, Move, MoveId},
    sort::{Manner, Manners, Sort},
};

/// No move is worth more, which lets a search stop early.
pub const MOST: f32 = 1.0;

/// A prior counts as much as this many tries.
const CONFIDENCE: f32 = 10.0;
/// What is left of the earlier tries' weight after each new one.
const MEMORY: f32 = 0.98;
/// No rate falls below this share of its prior: crashes are too rare to show in it.
const FLOOR: f32 = 0.15;

/// The gains expected of repeating a move: in a known context, in a new one, and to see a page again with new data.
const AGAIN: [f32; 3] = [0.04, 0.12, 0.4];

/// How many fruitless tries halve the worth of a page's other moves.
const PAGE_PATIENCE: f32 = 12.0;

/// The number of fruitless tries, of which each gain takes back its share.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Drought(f32);

impl Drought {
    fn note(&mut self, gain: f32) {
        self.0 = (self.0 + 1.0) * (1.0 - gain);
    }

    fn hope(self, patience: f32) -> f32 {
        patience / (patience + self.0)
    }
}

/// A moving average of gains.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Rate {
    tries: f32,
    gains: f32,
}

impl Rate {
    fn note(&mut self, gain: f32) {
        (self.tries, self.gains) = (self.tries * MEMORY + 1.0, self.gains * MEMORY + gain);
    }

    fn expected(self, prior: f32) -> f32 {
        ((prior * CONFIDENCE + self.gains) / (CONFIDENCE + self.tries)).max(prior * FLOOR)
    }
}

/// A move, and how to make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub id: MoveId,
    pub manner: Manner,
}

impl Task {
    pub fn plain(id: MoveId) -> Self {
        Self { id, manner: Manner::Plain }
    }
}

/// What each class of try has gained in this app, and which of them the profile and the device allow.
#[derive(Default, Serialize, Deserialize)]
pub struct Yields {
    first: [Rate; Sort::COUNT],
    again: [Rate; 3],
    manners: [Rate; Manner::COUNT],
    pub allowed: Manners,
    pub barred: [bool; Sort::COUNT],
}

impl Yields {
    /// The best way to make a move in that context, and its worth.
    pub fn best(&self, atlas: &Atlas, id: MoveId, context: u64) -> (Manner, f32) {
        let it = &atlas[id];
        if self.barred[it.sort as usize] {
            return (Manner::Plain, 0.0);
        }
        let mut best =
            (Manner::Plain, if it.has_run() { self.repetition(atlas, it, context) } else { self.first_try(atlas, it) });
        let others = if it.has_run() { it.manners } else { Manners::default() };
        for manner in others.and(self.allowed).with(Manner::Guess, it.guesses.is_pending()).iter() {
            let worth = self.varied(atlas, it, manner);
            if worth > best.1 {
                best = (manner, worth);
            }
        }
        let findable = 1.0 / (1u32 << (2 * it.misses.min(12))) as f32;
        (best.0, (best.1 * it.sort.weight() * it.luck * findable).min(MOST))
    }

    pub fn first_try(&self, atlas: &Atlas, it: &Move) -> f32 {
        let kin = kin(atlas, it);
        if it.favoured || it.promise.is_some_and(|page| !atlas.pages[page].seen && kin > 0.5) {
            return 0.8;
        }
        let page = 0.4 + 0.6 * atlas.pages[it.page].drought.hope(PAGE_PATIENCE);
        let whole = if it.partial { 0.3 } else { 1.0 };
        let unique = if it.twin.is_some_and(|twin| atlas[twin].has_run()) { 0.4 } else { 1.0 };
        // A sort's rate also counts families and pages that have run dry, which the other factors stand for.
        let rate = (self.first[it.sort as usize].expected(it.sort.prior()) * it.sort.prior()).sqrt();
        let rate =
            if matches!(it.sort, Sort::Tap | Sort::Use | Sort::Row | Sort::HoldRow | Sort::Commit | Sort::Destroy) {
                rate
            } else {
                self.first[it.sort as usize].expected(it.sort.prior())
            };
        rate * kin * page * whole * unique
    }

    fn repetition(&self, atlas: &Atlas, it: &Move, context: u64) -> f32 {
        let occasion = occasion(atlas, it, context);
        let rate = self.again[occasion].expected(AGAIN[occasion]);
        match occasion {
            2 => rate * (it.richness / 2.0).powi(2) * it.drought.hope(3.0),
            _ => rate * it.sort.prior() / Sort::Tap.prior() * kin(atlas, it) * it.drought.hope(1.0),
        }
    }

    fn varied(&self, atlas: &Atlas, it: &Move, manner: Manner) -> f32 {
        let patience = match manner {
            Manner::Guess => 4.0,
            Manner::Swipe | Manner::Drag => 0.4,
            _ if it.repeats => 0.7,
            _ => 3.0,
        };
        let kin = atlas.families[it.family].droughts[manner as usize].hope(patience);
        let tries = if manner == Manner::Guess { 0.0 } else { f32::from(it.tries[manner as usize]) };
        let wear = if manner == Manner::Odd { 1.0 + tries } else { 1.0 + 4.0 * tries };
        self.manners[manner as usize].expected(manner.prior()) * kin / wear
    }

    /// Takes note of what a task gained, from 0 to 1. A step on the way to another says little about repeating moves.
    pub fn note(&mut self, atlas: &mut Atlas, task: Task, context: u64, gain: f32, chosen: bool) {
        let occasion = occasion(atlas, &atlas[task.id], context);
        let (it, manner) = (&mut atlas.moves[task.id.0 as usize], task.manner as usize);
        let family = &mut atlas.families[it.family];
        if task.manner != Manner::Plain {
            self.manners[manner].note(gain);
            family.droughts[manner].note(gain);
        } else {
            if !it.has_run() {
                self.first[it.sort as usize].note(gain);
                family.droughts[manner].note(gain);
                if it.sort.prior() > Sort::Rotate.prior() {
                    atlas.pages[it.page].drought.note(gain);
                }
            } else if chosen {
                self.again[occasion].note(gain);
            }
            // What a first try gained is no reason to expect as much of a second.
            it.drought.note(if it.has_run() { gain } else { gain / 2.0 });
            (it.contexts, it.news) = (it.contexts | bit(context), atlas.news);
            family.latest = Some(task.id);
        }
        it.tries[manner] = it.tries[manner].saturating_add(1);
    }
}

fn kin(atlas: &Atlas, it: &Move) -> f32 {
    atlas.families[it.family].droughts[Manner::Plain as usize].hope(it.patience)
}

/// Which of [`AGAIN`] a repetition is.
fn occasion(atlas: &Atlas, it: &Move, context: u64) -> usize {
    if it.richness >= 1.0 && it.news < atlas.news { 2 } else { usize::from(it.contexts & bit(context) == 0) }
}

fn bit(context: u64) -> u64 {
    1 << (context % 64)
}
