//! Decides which calls are followed, and how far. Work is counted in instructions, never in time, so that the same app
//! always gives the same seed.
//!
//! A method that was entered always runs to its end. What running out stops is its calls and its loops' repeats.

use super::{Machine, Value};
use crate::program::{MethodId, Owner};

/// For a whole app: this many, and [`FUEL_PER_BYTE`] more for each byte of its code.
const BASE_FUEL: i64 = 5_000_000;
const FUEL_PER_BYTE: i64 = 8;
/// For one callback.
const RUN_FUEL: i64 = 150_000;
/// For a composition, which is a whole page at once.
const COMPOSITION_FUEL: i64 = 600_000;
/// For a stretch of code that records nothing.
const PATIENCE: i64 = 12_000;
/// The least of that which a call starts with.
const LEAST_PATIENCE: i64 = 1_000;
/// For a helper that cannot touch the UI, with all that it calls. It is followed only for its result.
const HELPER_FUEL: i64 = 400;
/// For a class's initialiser.
const INITIALISER_FUEL: i64 = 5_000;
/// Calls within calls.
const DEPTH: usize = 64;
/// Objects alive at once.
pub(super) const OBJECTS: usize = 1_000_000;
/// Bytes of code up to which a method counts as an accessor or a plain constructor.
const ACCESSOR_SIZE: usize = 120;

/// The levels of fuel at which the current call stops calling.
#[derive(Clone, Copy, Default)]
pub(super) struct Floors {
    run: i64,
    /// While inside a helper.
    helper: Option<i64>,
    /// Unless something is recorded, which moves it down.
    idle: i64,
    /// The count of changes for which `idle` holds.
    changes: u64,
}

/// What a caller gets back when a call ends.
pub(super) struct Outer {
    floors: Floors,
    pub fuel: i64,
    pub changes: u64,
}

pub(super) fn total_fuel(code_bytes: usize) -> i64 {
    BASE_FUEL + FUEL_PER_BYTE * code_bytes as i64
}

impl Machine<'_> {
    /// Counts work that a model did.
    pub fn spend(&mut self, instructions: usize) {
        self.fuel -= instructions as i64;
    }

    pub fn is_exhausted(&self) -> bool {
        self.fuel <= 0 || self.heap.len() > OBJECTS
    }

    pub(super) fn refuel(&mut self) {
        let (run, idle) = ((self.fuel - RUN_FUEL).max(0), self.fuel - PATIENCE);
        self.floors = Floors { run, helper: None, idle, changes: self.ui.changes };
    }

    pub fn allow_composition(&mut self) {
        self.floors.run = (self.fuel - COMPOSITION_FUEL).max(0);
    }

    fn patience(&mut self) -> i64 {
        if self.floors.changes != self.ui.changes {
            (self.floors.idle, self.floors.changes) = (self.fuel - PATIENCE, self.ui.changes);
        }
        self.fuel - self.floors.idle
    }

    pub(super) fn may_repeat(&mut self) -> bool {
        self.fuel > self.floors.run && self.floors.helper.is_none_or(|floor| self.fuel > floor) && self.patience() > 0
    }

    /// Whether a call is followed only for its result.
    fn is_helper(&self, id: MethodId) -> bool {
        let (method, class) = (&self.program[id], &self.program[self.program[id].class]);
        let is_futile = self.wasted.get(&id).is_some_and(|wasted| wasted.is_some_and(|wasted| wasted > PATIENCE));
        // R8 merges unrelated lambdas into one class, which makes much of a library look relevant.
        let is_deep_in_library = self.floors.helper.is_some() && !class.is_own && class.owner != Owner::Library;
        // A composition has no effects but through its composables.
        !method.is_relevant || is_futile || is_deep_in_library || self.ui.composition.is_some()
    }

    /// Sets the floors for a call whose receiver or first argument is `first`, unless it is not to be followed.
    pub(super) fn admit(&mut self, id: MethodId, first: Value, matters: bool) -> Option<Outer> {
        let (method, fuel, patience) = (&self.program[id], self.fuel, self.patience());
        let is_small = method.size <= ACCESSOR_SIZE;
        // Static helpers that check or wrap their first argument are rightly active twice at once.
        let active = self.stack.iter().filter(|site| site.method == id && site.this == first).count();
        let is_recursive = active > usize::from(method.is_static());
        if is_recursive
            || (self.is_skimming && !is_small)
            || self.stack.len() >= DEPTH
            || (method.is_modelled && !is_small)
        {
            return None;
        }
        let is_helper = !matters && self.is_helper(id);
        let has_fuel = fuel > self.floors.run
            && !(is_helper && self.floors.helper.is_some_and(|floor| fuel <= floor))
            // A handler's own steps all count, however long the ones before them took.
            && (patience > 0 || matters || self.stack.len() <= 3);
        // An object is useless without what it captures, so its constructors are followed on the last reserves.
        let is_free = self.program.name(id) == "<init>"
            && (is_small || self.stack.last().is_some_and(|site| site.this == first))
            && fuel > self.floors.run - PATIENCE;
        if !has_fuel && !is_free {
            return None;
        }
        let outer = Outer { floors: self.floors, fuel, changes: self.ui.changes };
        // A callee cannot take all that is left, so that what comes after it is followed too.
        self.floors.run += (fuel - self.floors.run).max(0) / 16;
        self.floors.idle = fuel - (patience * 7 / 8).max(LEAST_PATIENCE);
        self.floors.helper = is_helper.then(|| outer.floors.helper.unwrap_or(fuel - HELPER_FUEL));
        Some(outer)
    }

    pub(super) fn release(&mut self, id: MethodId, outer: Outer) {
        if self.floors.helper.is_none() {
            let wasted = self.wasted.entry(id).or_insert(Some(0));
            *wasted = wasted.filter(|_| outer.changes == self.ui.changes).map(|wasted| wasted + outer.fuel - self.fuel);
        }
        self.floors = outer.floors;
    }

    /// Runs a class's initialiser on fuel of its own, since its result lasts beyond the path that needs it first.
    pub(super) fn initialise(&mut self, initialiser: MethodId) {
        if self.stack.len() < DEPTH * 2 && !self.program[initialiser].is_modelled {
            let (outer, fuel) = (self.floors, self.fuel);
            let floor = fuel - INITIALISER_FUEL;
            self.floors = Floors { run: floor, helper: Some(floor), idle: floor, changes: self.ui.changes };
            let is_skimming = std::mem::take(&mut self.is_skimming);
            self.enter(initialiser, None, &[]);
            self.is_skimming = is_skimming;
            let spent = fuel - self.fuel;
            let helper = outer.helper.map(|floor| floor - spent);
            self.floors = Floors { run: outer.run - spent, helper, idle: outer.idle - spent, ..outer };
        }
    }
}
