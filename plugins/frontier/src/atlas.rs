//! The moves that an app has offered, and where each has led.
//!
//! A *move* is an action of a page, whichever state offers it, or a way into the app. The atlas grows with the app's
//! widgets and not with its states or with time.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use seedwalk_ledger::Words;
use seedwalk_sdk::{Action, DoorKind, Event, stable_hash};
use serde::{Deserialize, Serialize};

use crate::{
    guess::Guesses,
    life::Origin,
    sort::{Manner, Manners, Sort},
    view::{Setting, View},
    worth::{Drought, Rate},
};

/// Labels can change for ever. Past this many, a family's new moves share the entries of its old ones.
const FAMILY_LIMIT: usize = 128;
const DOOR_LIMIT: usize = 96;
const OUTCOME_LIMIT: usize = 4;

/// What is left of the trust in an outcome each time that the move leads elsewhere.
const DOUBT: f32 = 0.25;

/// [`Move::misses`] of a move that is known to be impossible for now.
pub const GONE: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveId(pub u32);

/// What chance and the shard say of a move.
#[derive(Clone, Copy)]
pub struct Lot {
    pub luck: f32,
    pub is_foreign: bool,
}

/// A view that a move has led to.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub view: View,
    /// Roughly the chance that it leads here again.
    pub trust: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    pub sort: Sort,
    pub family: usize,
    pub page: usize,
    /// Whether it is one of many that come from the app's data.
    pub repeats: bool,
    /// Whether only a part of its widget has been seen, so that its family is unknown.
    pub partial: bool,
    /// A factor of its worth, which starts near 1 and varies the order of equal moves from seed to seed.
    pub luck: f32,
    /// Whether it falls to another shard.
    pub is_foreign: bool,
    /// The page that the seed expects it to open.
    pub promise: Option<usize>,
    /// Whether there is reason to expect more of it than of its family.
    pub favoured: bool,
    /// How many fruitless tries of its family halve its worth.
    pub patience: f32,
    /// An earlier move of another page that has its label, and probably its handler.
    pub twin: Option<MoveId>,
    /// Its highest reward. A move that ran much code has more to run.
    pub richness: f32,
    /// [`Atlas::news`] when it last ran.
    pub news: u32,
    /// The saved data that the app's went back to when it was last seen, and how often that was restored for it.
    pub origin: Origin,
    pub recalls: u8,
    /// The manners besides the plain one in which it can be made.
    pub manners: Manners,
    pub tries: [u16; Manner::COUNT],
    pub drought: Drought,
    /// A bit for each context that it has run in, and for each opener that it has run under, by their hashes.
    pub contexts: u64,
    pub openers: u64,
    /// How many trips have failed to find it since it was last seen.
    pub misses: u8,
    /// Whether it opened or closed a screen last time.
    pub navigates: bool,
    /// The latest comes first.
    pub outcomes: Vec<Outcome>,
    pub guesses: Guesses,
    /// For Back, what it did last.
    pub retreat: Retreat,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Retreat {
    #[default]
    Untried,
    /// It returned to this scope.
    To(u64),
    /// It stayed, asked a question or left the app.
    No,
}

/// Moves that are probably alike, such as taps on a list's rows.
#[derive(Default, Serialize, Deserialize)]
pub struct Family {
    members: Vec<MoveId>,
    /// The member that ran last.
    pub latest: Option<MoveId>,
    pub droughts: [Drought; Manner::COUNT],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Page {
    pub seen: bool,
    /// What first tries have earned on it.
    pub rate: Rate,
    /// Whether it keeps its orientation when the device turns.
    pub fixed: bool,
}

/// What the atlas is told of a move that may be new.
pub struct Sighting {
    pub name: u64,
    pub family: u64,
    pub page: usize,
    pub sort: Sort,
    pub repeats: bool,
    pub partial: bool,
    pub lot: Lot,
    pub patience: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Atlas {
    pub moves: Vec<Move>,
    pub families: Vec<Family>,
    pub pages: Vec<Page>,
    /// The moves that can be made from anywhere. The first is the restart.
    pub doors: Vec<(MoveId, Action)>,
    /// How often the app has taken in data of a new sort.
    pub news: u32,
    /// The first command of each label.
    pub commands: FxHashMap<u64, MoveId>,
    move_ids: FxHashMap<u64, MoveId>,
    family_ids: FxHashMap<u64, usize>,
    page_ids: FxHashMap<String, usize>,
}

impl Atlas {
    pub fn page(&mut self, id: &str) -> usize {
        self.page_ids.get(id).copied().unwrap_or_else(|| {
            self.page_ids.insert(id.to_owned(), self.pages.len());
            self.pages.push(Page::default());
            self.pages.len() - 1
        })
    }

    /// Finds the move, or adds it.
    pub fn sight(&mut self, sighting: &Sighting) -> MoveId {
        let &Sighting { name, page, sort, repeats, partial, lot: Lot { luck, is_foreign }, patience, .. } = sighting;
        let known = self.move_ids.get(&name).copied();
        if let Some(id) = known.filter(|&id| partial || !self[id].partial) {
            return id;
        }
        let family = *self.family_ids.entry(sighting.family).or_insert_with(|| {
            self.families.push(Family::default());
            self.families.len() - 1
        });
        if let Some(id) = known {
            (self[id].family, self[id].partial, self[id].sort) = (family, false, sort);
            return id;
        }
        let members = &mut self.families[family].members;
        if members.len() == FAMILY_LIMIT {
            return members[name as usize % FAMILY_LIMIT];
        }
        let id = MoveId(self.moves.len() as u32);
        members.push(id);
        self.move_ids.insert(name, id);
        self.moves.push(Move {
            sort,
            family,
            page,
            repeats,
            partial,
            luck,
            is_foreign,
            promise: None,
            favoured: false,
            patience,
            twin: None,
            richness: 0.0,
            news: 0,
            origin: Origin::default(),
            recalls: 0,
            manners: Manners::default(),
            tries: Default::default(),
            drought: Drought::default(),
            contexts: 0,
            openers: 0,
            misses: 0,
            navigates: false,
            outcomes: Vec::new(),
            guesses: Guesses::default(),
            retreat: Retreat::default(),
        });
        id
    }

    /// Adds a way into the app, or takes note that it is open again.
    pub fn open_door(&mut self, action: &Action, lot: Lot) {
        if let Some(id) = self.door(action) {
            (self[id].misses, self[id].contexts, self[id].drought) = Default::default();
            return;
        }
        if self.doors.len() == DOOR_LIMIT {
            return;
        }
        let (sort, family) = match action {
            Action::Open { intent } => (Sort::Door, stable_hash((&intent.action, &intent.component))),
            Action::Enter { door } => (Sort::Door, stable_hash(door.kind)),
            _ => (Sort::Restart, 0),
        };
        let (repeats, patience) = (false, if action.event() == Event::Open { 1.5 } else { 3.0 });
        // Removing a home-screen widget closes the doors on it.
        let closes =
            matches!(action, Action::Enter { door } if Words::of([door.name.as_str()]).any_of("remove delete"));
        let (page, lot) = (self.page(""), Lot { luck: if closes { lot.luck / 4.0 } else { lot.luck }, ..lot });
        let id =
            self.sight(&Sighting { name: action.key().0, family, page, sort, repeats, partial: false, lot, patience });
        // A notification may soon be gone.
        self[id].favoured = matches!(action, Action::Enter { door } if door.kind == DoorKind::Notification);
        self.doors.push((id, action.clone()));
    }

    /// Other data has other doors, which the device reports anew.
    pub fn close_doors(&mut self) {
        self.doors[1..].iter().for_each(|(id, _)| self.moves[id.0 as usize].misses = GONE);
    }

    pub fn door(&self, action: &Action) -> Option<MoveId> {
        self.move_ids.get(&action.key().0).copied()
    }

    pub fn door_action(&self, id: MoveId) -> Option<&Action> {
        self.doors.iter().find(|(door, _)| *door == id).map(|(_, action)| action)
    }

    /// With other data, what has stopped working may work again.
    pub fn forgive(&mut self) {
        for it in &mut self.moves {
            it.misses = if it.sort == Sort::Door { it.misses } else { 0 };
            for outcome in &mut it.outcomes {
                outcome.trust = outcome.trust.max(DOUBT);
            }
        }
    }

    /// What [`Setting::opener`] is for a menu or dialog that this move opens.
    pub fn as_opener(&self, id: MoveId) -> u64 {
        stable_hash(if self[id].repeats { Err(self[id].family) } else { Ok(id) })
    }

    /// Whether two moves are rows of one kind, so that either serves on a trip.
    pub fn are_alike(&self, a: MoveId, b: MoveId) -> bool {
        self[a].repeats && self[a].family == self[b].family
    }
}

impl Move {
    /// Takes note that it led to `view`, or out of the app.
    pub fn led_to(&mut self, view: Option<&View>) {
        let same = view.and_then(|view| {
            self.outcomes.iter().position(|outcome| {
                (outcome.view.shape, outcome.view.setting.opener) == (view.shape, view.setting.opener)
            })
        });
        let trust = match same.map(|index| self.outcomes.remove(index)) {
            Some(outcome) => 0.6 + 0.4 * outcome.trust,
            None if self.outcomes.is_empty() => 1.0,
            None => 0.6,
        };
        for other in &mut self.outcomes {
            other.trust *= DOUBT;
        }
        if let Some(view) = view {
            self.outcomes.truncate(OUTCOME_LIMIT - 1);
            let view = View { setting: Setting { is_changed: false, ..view.setting }, ..view.clone() };
            self.outcomes.insert(0, Outcome { view, trust });
        }
    }

    pub fn has_run(&self) -> bool {
        self.tries[Manner::Plain as usize] > 0
    }
}

impl Index<MoveId> for Atlas {
    type Output = Move;

    fn index(&self, id: MoveId) -> &Move {
        &self.moves[id.0 as usize]
    }
}

impl IndexMut<MoveId> for Atlas {
    fn index_mut(&mut self, id: MoveId) -> &mut Move {
        &mut self.moves[id.0 as usize]
    }
}
