//! What a move is expected to gain, going by what its sort, its family and its page have gained so far.

use serde::{Deserialize, Serialize};

use crate::{
    atlas::{Atlas, GONE, Move, MoveId},
    sort::{Manner, Manners, Sort},
    view::Setting,
};

/// No move is worth more, which lets a search stop early.
pub const MOST: f32 = 1.0;

/// A prior counts as much as this many tries.
const CONFIDENCE: f32 = 10.0;
/// What is left of the earlier tries' weight after each new one.
const MEMORY: f32 = 0.98;
/// No rate falls below this share of its prior: crashes are too rare to show in it.
const FLOOR: f32 = 0.15;

/// The worth of a move that there is special reason to make.
const FAVOURED: f32 = 0.8;
/// How many guesses are such a reason at a form that nothing has passed.
const EAGER_GUESSES: u16 = 8;

/// The worth from which a move is every shard's work.
const SHARED: f32 = 0.22;

/// The reward from which a move counts as rich.
const RICH: f32 = 0.8;

/// What is expected of first tries on a page: the reward, how many tries that counts as, and the tries' memory.
const PAGE_PRIOR: f32 = 0.5;
const PAGE_CONFIDENCE: f32 = 3.0;
const PAGE_MEMORY: f32 = 0.88;

/// A reason to repeat a move.
#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    None,
    /// Other widgets are on the screen, or on the one beneath.
    Context,
    /// As above, after a step that saved or deleted something.
    Aftermath,
    /// It is rich, and the app has new data.
    News,
    /// Its menu or dialog was opened by another move, and may be about something else.
    Opener,
}

impl Occasion {
    fn of(atlas: &Atlas, it: &Move, setting: Setting) -> Self {
        if setting.opener != 0 && it.openers & bit(setting.opener) == 0 && it.richness > 0.0 {
            Self::Opener
        } else if setting.is_changed && it.contexts & bit(setting.context) == 0 {
            Self::Aftermath
        } else if it.richness >= RICH && it.news < atlas.news {
            Self::News
        } else if it.contexts & bit(setting.context) == 0 {
            Self::Context
        } else {
            Self::None
        }
    }

    fn prior(self) -> f32 {
        match self {
            Self::None => 0.04,
            Self::Context => 0.1,
            Self::Aftermath => 0.6,
            Self::News => 0.3,
            Self::Opener => 0.4,
        }
    }
}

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
pub struct Rate {
    tries: f32,
    gains: f32,
}

impl Rate {
    fn note(&mut self, gain: f32, memory: f32) {
        (self.tries, self.gains) = (self.tries * memory + 1.0, self.gains * memory + gain);
    }

    fn blend(self, prior: f32, confidence: f32) -> f32 {
        (prior * confidence + self.gains) / (confidence + self.tries)
    }

    fn expected(self, prior: f32) -> f32 {
        self.blend(prior, CONFIDENCE).max(prior * FLOOR)
    }
}

/// What a step brought.
#[derive(Clone, Copy, Default)]
pub struct Harvest {
    /// From 0 to 1: the reward, or the promise of what came into view if that is more.
    pub gain: f32,
    pub reward: f32,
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
    again: [Rate; Occasion::Opener as usize + 1],
    manners: [Rate; Manner::COUNT],
    pub allowed: Manners,
    pub barred: [bool; Sort::COUNT],
}

impl Yields {
    /// The best way to make a move in that context, and its worth.
    pub fn best(&self, atlas: &Atlas, id: MoveId, setting: Setting) -> (Manner, f32) {
        let it = &atlas[id];
        if self.barred[it.sort as usize] {
            return (Manner::Plain, 0.0);
        }
        let mut best =
            (Manner::Plain, if it.has_run() { self.repetition(atlas, it, setting) } else { self.first_try(atlas, it) });
        let others = if it.has_run() { it.manners } else { Manners::default() };
        for manner in others.and(self.allowed).with(Manner::Guess, it.guesses.is_pending()).iter() {
            let worth = self.varied(atlas, it, manner);
            if worth > best.1 {
                best = (manner, worth);
            }
        }
        let findable = 1.0 / (1u32 << (2 * it.misses.min(GONE))) as f32;
        // Every shard needs the moves that open pages. The less a move promises, the more it is left to its own shard.
        let share = if it.is_foreign { (best.1 / SHARED).clamp(0.3, 0.92) } else { 1.0 };
        (best.0, (best.1 * it.sort.weight() * it.luck * findable * share).min(MOST))
    }

    pub fn first_try(&self, atlas: &Atlas, it: &Move) -> f32 {
        let kin = kin(atlas, it);
        if it.favoured || it.promise.is_some_and(|page| !atlas.pages[page].seen && kin > 0.5) {
            return FAVOURED;
        }
        let page = (atlas.pages[it.page].rate.blend(PAGE_PRIOR, PAGE_CONFIDENCE) / PAGE_PRIOR).sqrt().min(1.5);
        let whole = if it.partial { 0.3 } else { 1.0 };
        let unique = if it.twin.is_some_and(|twin| atlas[twin].has_run()) { 0.3 } else { 1.0 };
        let learnt = self.first[it.sort as usize].expected(it.sort.prior());
        // The rate of a common sort also counts families and pages that have run dry, which the other factors stand for.
        let rate = if it.sort.is_common() { (learnt * it.sort.prior()).sqrt() } else { learnt };
        rate * kin * page * whole * unique
    }

    fn repetition(&self, atlas: &Atlas, it: &Move, setting: Setting) -> f32 {
        let occasion = Occasion::of(atlas, it, setting);
        let rate = self.again[occasion as usize].expected(occasion.prior());
        match occasion {
            Occasion::News => rate * (it.richness / 1.7).powi(2) * it.drought.hope(2.0),
            Occasion::Aftermath => rate * (0.5 * it.sort.prior() + it.richness / 2.0) * it.drought.hope(3.0),
            Occasion::Opener => rate * it.richness / 1.5 * it.drought.hope(2.0),
            _ => rate * it.sort.prior() / Sort::Tap.prior() * kin(atlas, it) * it.drought.hope(1.0),
        }
    }

    fn varied(&self, atlas: &Atlas, it: &Move, manner: Manner) -> f32 {
        let is_shut = it.sort == Sort::Commit && !it.guesses.was_accepted;
        if manner == Manner::Guess && is_shut && it.tries[manner as usize] < EAGER_GUESSES {
            return FAVOURED;
        }
        let patience = match manner {
            Manner::Guess => 4.0,
            Manner::Swipe | Manner::Drag => 0.4,
            _ if it.repeats => 0.7,
            _ => 3.0,
        };
        let kin = atlas.families[it.family].droughts[manner as usize].hope(patience);
        let tries = if manner == Manner::Guess { 0.0 } else { f32::from(it.tries[manner as usize]) };
        let wear = if manner == Manner::Odd { 1.0 + tries } else { 1.0 + 4.0 * tries };
        // Haste mostly breaks changes of screen.
        let fit = match manner {
            Manner::Double | Manner::Hurried if it.navigates => 2.0,
            Manner::Double | Manner::Hurried => 0.4,
            _ => 1.0,
        };
        self.manners[manner as usize].expected(manner.prior()) * fit * kin / wear
    }

    /// Takes note of what a task brought. One that was not `chosen` for its own sake says little about repeating moves.
    pub fn note(&mut self, atlas: &mut Atlas, task: Task, setting: Setting, harvest: Harvest, chosen: bool) {
        let (occasion, gain) = (Occasion::of(atlas, &atlas[task.id], setting), harvest.gain);
        let (it, manner) = (&mut atlas.moves[task.id.0 as usize], task.manner as usize);
        let (family, is_first) = (&mut atlas.families[it.family], !it.has_run());
        it.tries[manner] = it.tries[manner].saturating_add(1);
        if task.manner != Manner::Plain {
            self.manners[manner].note(gain, MEMORY);
            family.droughts[manner].note(gain);
            return;
        }
        if is_first {
            self.first[it.sort as usize].note(gain, MEMORY);
            family.droughts[manner].note(gain);
            if it.sort.is_common() {
                atlas.pages[it.page].rate.note(harvest.reward.max(gain), PAGE_MEMORY);
            }
        } else if chosen {
            self.again[occasion as usize].note(gain, MEMORY);
        }
        // What a first try gained is no reason to expect as much of a second.
        it.drought.note(if is_first { gain / 2.0 } else { gain });
        if (it.sort.is_common() || it.sort == Sort::Door) && !it.repeats {
            it.richness = it.richness.max(harvest.reward.max(gain / 2.0));
        }
        it.contexts |= bit(setting.context);
        it.openers |= bit(setting.opener);
        (it.news, family.latest) = (atlas.news, Some(task.id));
    }
}

fn kin(atlas: &Atlas, it: &Move) -> f32 {
    atlas.families[it.family].droughts[Manner::Plain as usize].hope(it.patience)
}

fn bit(context: u64) -> u64 {
    1 << (context % 64)
}
