//! What a run has learnt so far: states, their actions, where those led, and the Q-table.

use abi_stable::{StableAbi, std_types::RVec};
use petgraph::visit::{Bfs, GraphBase, IntoNeighbors, Visitable, Walker};
use rustc_hash::FxHashSet;

use crate::{ActionKey, Event, Offer, Screen, StateId, Step};

const OUTSIDE: u32 = u32::MAX;

/// The states seen so far. Plugins read the engine's own copy, so reading is free.
#[repr(C)]
#[derive(Debug, Default, StableAbi)]
pub struct Model {
    states: RVec<State>,
}

/// A set of screens that the state abstraction holds to be the same.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct State {
    screen: Screen,
    visits: u64,
    actions: RVec<ActionStats>,
}

/// What is known of one action in one state.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct ActionStats {
    key: ActionKey,
    event: u8,
    offered: bool,
    seeded: bool,
    runs: u64,
    q: f64,
    outcomes: RVec<Outcome>,
}

/// One place that an action has led to.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Outcome {
    state: u32,
    count: u64,
    last_step: u64,
}

impl Model {
    /// All states; a state's number is its index.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The state of that number.
    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }

    /// The states that known actions lead to from `start`, nearest first, beginning with `start`.
    pub fn nearest_first(&self, start: StateId) -> impl Iterator<Item = StateId> {
        Bfs::new(self, start).iter(self)
    }

    /// Adds a state, of which `screen` is the first. Only the engine and tests change a model.
    pub fn add_state(&mut self, screen: &Screen) -> StateId {
        self.states.push(State { screen: screen.with_screenshot(None), visits: 0, actions: RVec::new() });
        StateId(self.states.len() as u32 - 1)
    }

    /// Counts a step, and adds the `offers` of the screen that it led to to that state's actions.
    pub fn record(&mut self, step: &Step, offers: &[Offer]) {
        if let Some(to) = step.to {
            let state = &mut self.states[to.index()];
            state.visits += 1;
            for (position, offer) in offers.iter().enumerate() {
                let stats = state.entry(offer.key(), offer.event(), position);
                stats.offered = true;
                stats.seeded |= offer.is_seeded();
            }
        }
        if let Some(from) = step.from {
            let stats = self.states[from.index()].entry(step.action.key(), step.action.event(), 0);
            stats.runs += 1;
            let state = step.to.map_or(OUTSIDE, |to| to.0);
            match stats.outcomes.iter_mut().find(|outcome| outcome.state == state) {
                Some(outcome) => *outcome = Outcome { state, count: outcome.count + 1, last_step: step.number },
                None => stats.outcomes.push(Outcome { state, count: 1, last_step: step.number }),
            }
        }
    }

    /// Sets the Q-value of an action that has been recorded.
    pub fn set_q(&mut self, state: StateId, action: ActionKey, q: f64) {
        if let Some(stats) = self.states[state.index()].actions.iter_mut().find(|stats| stats.key == action) {
            stats.q = q;
        }
    }
}

impl State {
    /// The first screen seen of it, without the screenshot.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// How many steps have ended in it.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The actions that any of its screens has offered, Back included.
    pub fn actions(&self) -> impl Iterator<Item = &ActionStats> {
        self.actions.iter().filter(|stats| stats.offered)
    }

    /// An action that was offered or taken here.
    pub fn action(&self, key: ActionKey) -> Option<&ActionStats> {
        self.actions.iter().find(|stats| stats.key == key)
    }

    /// How often the action has run here.
    pub fn runs(&self, key: ActionKey) -> u64 {
        self.action(key).map_or(0, |stats| stats.runs)
    }

    /// The action's Q-value, which starts at 0.
    pub fn q(&self, key: ActionKey) -> f64 {
        self.action(key).map_or(0.0, |stats| stats.q)
    }

    /// A state's screens mostly offer the same actions in the same order, so `hint` saves the search.
    fn entry(&mut self, key: ActionKey, event: Event, hint: usize) -> &mut ActionStats {
        let hinted = self.actions.get(hint).filter(|stats| stats.key == key).map(|_| hint);
        let index = hinted.or_else(|| self.actions.iter().position(|stats| stats.key == key)).unwrap_or_else(|| {
            let (event, outcomes) = (event.code(), RVec::new());
            self.actions.push(ActionStats { key, event, offered: false, seeded: false, runs: 0, q: 0.0, outcomes });
            self.actions.len() - 1
        });
        &mut self.actions[index]
    }
}

impl ActionStats {
    /// Names the action.
    pub fn key(&self) -> ActionKey {
        self.key
    }

    /// The kind of action.
    pub fn event(&self) -> Event {
        Event::from_code(self.event)
    }

    /// Whether the seed lists it.
    pub fn is_seeded(&self) -> bool {
        self.seeded
    }

    /// How often it has run.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// Its Q-value.
    pub fn q(&self) -> f64 {
        self.q
    }

    /// Where it has led, in the order first seen.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Where it led last.
    pub fn latest(&self) -> Option<&Outcome> {
        self.outcomes.iter().max_by_key(|outcome| outcome.last_step)
    }
}

impl Outcome {
    /// The state, or `None` for outside the app.
    pub fn state(&self) -> Option<StateId> {
        (self.state != OUTSIDE).then_some(StateId(self.state))
    }

    /// How often the action led there.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of the last step that did.
    pub fn last_step(&self) -> u64 {
        self.last_step
    }
}

impl GraphBase for Model {
    type NodeId = StateId;
    type EdgeId = (StateId, ActionKey);
}

impl Visitable for Model {
    type Map = FxHashSet<StateId>;

    fn visit_map(&self) -> Self::Map {
        Self::Map::default()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<'a> IntoNeighbors for &'a Model {
    type Neighbors = Box<dyn Iterator<Item = StateId> + 'a>;

    fn neighbors(self, state: StateId) -> Self::Neighbors {
        Box::new(self.state(state).actions.iter().filter_map(|stats| stats.latest()?.state()))
    }
}
