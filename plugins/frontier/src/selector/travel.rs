//! Choosing the next move: a leg of a trip, its goal, or a random one.

use rand::{RngExt, seq::IndexedRandom};

use super::{Frontier, Memory};
use crate::{
    atlas::MoveId,
    route::{Search, Trip},
    sort::Sort,
    survey::Survey,
    worker::Worker,
    worth::Task,
};

/// After this many steps without a gain, one choice in `WANDER_ODDS` begins a random walk of `WANDER_STEPS`.
const WANDER_AFTER: u32 = 40;
const WANDER_ODDS: u32 = 8;
const WANDER_STEPS: u32 = 12;

impl Frontier {
    /// Some crashes need a sequence of moves, none of which is promising by itself.
    pub(super) fn wander(&mut self, survey: &Survey, worker: &mut Worker) -> Option<Task> {
        let Memory { atlas, yields, rng, .. } = &mut self.memory;
        let may_begin = self.options.wander && worker.trip.is_none() && worker.life.idle >= WANDER_AFTER;
        if may_begin && worker.wandering == 0 && rng.random_ratio(1, WANDER_ODDS) {
            worker.wandering = WANDER_STEPS;
        }
        worker.wandering = worker.wandering.checked_sub(1)?;
        let weight =
            |&id: &MoveId| if yields.barred[atlas[id].sort as usize] { 0.0 } else { atlas[id].sort.prior().sqrt() };
        survey.view.moves.choose_weighted(rng, weight).ok().copied().map(Task::plain)
    }

    /// The next leg of the worker's trip or its goal, and whether it is the goal.
    pub(super) fn travel(&mut self, survey: &Survey, worker: &mut Worker) -> Option<(Task, bool)> {
        if worker.trip.as_ref().is_some_and(|trip| self.is_outdone(trip, worker)) {
            worker.trip = None;
        }
        if let Some(next) = self.go_on(survey, worker) {
            return Some(next);
        }
        self.miss(worker);
        let claimed: Vec<MoveId> = self.memory.workers.values().flat_map(Worker::claims).collect();
        let Memory { atlas, yields, allowance, .. } = &mut self.memory;
        let found = Search::new(atlas, yields, &self.options, &worker.trail, &claimed).run(allowance);
        let trip = found.trip?;
        if let Some(moves) = found.within_reach {
            self.review(&moves, trip.worth, &mut worker.life);
        }
        let first = self.memory.atlas[trip.legs.last().copied().unwrap_or(trip.goal.id)].sort;
        if let Some(exit) = first.abandons().then(|| self.better_exit(first, worker)).flatten() {
            return Some((Task::plain(exit), true));
        }
        worker.trip = Some(trip);
        self.go_on(survey, worker)
    }

    /// Ends a trip that has lost its way.
    pub(super) fn miss(&mut self, worker: &mut Worker) {
        if let Some(trip) = worker.trip.take() {
            let goal = &mut self.memory.atlas[trip.goal.id];
            goal.misses = goal.misses.saturating_add(1);
        }
    }

    /// Whether a trip has come past something better than its goal.
    fn is_outdone(&self, trip: &Trip, worker: &Worker) -> bool {
        let Memory { atlas, yields, .. } = &self.memory;
        let Some(view) = worker.trail.view().filter(|_| !trip.legs.is_empty()) else { return false };
        view.moves.iter().any(|&id| !atlas[id].has_run() && yields.best(atlas, id, view.setting).1 > trip.worth)
    }

    /// Skips to the last of the trip's moves that is on the screen. `None` if there is no trip, or none is.
    fn go_on(&self, survey: &Survey, worker: &mut Worker) -> Option<(Task, bool)> {
        let (trip, atlas, moves) = (worker.trip.as_mut()?, &self.memory.atlas, &survey.view.moves);
        let is_at_hand = |id: MoveId| moves.contains(&id) || atlas.door_action(id).is_some();
        let is_early = !trip.legs.is_empty()
            && trip.opener.is_some_and(|opener| worker.trail.view().is_some_and(|view| view.setting.opener != opener));
        if is_at_hand(trip.goal.id) && !is_early {
            return worker.trip.take().map(|trip| (trip.goal, true));
        }
        let next = trip.legs.len().checked_sub(1)?;
        let place =
            trip.legs.iter().position(|leg| moves.contains(leg) && atlas[*leg].sort != Sort::Back).unwrap_or(next);
        let leg = trip.legs[place];
        trip.legs.truncate(place);
        let stand_in = || moves.iter().copied().find(|&other| atlas.are_alike(leg, other));
        Some((Task::plain(Some(leg).filter(|&leg| is_at_hand(leg)).or_else(stand_in)?), false))
    }

    /// A way off the worker's screen that does more than the `planned` one: it saves what was changed, or is untried.
    fn better_exit(&self, planned: Sort, worker: &mut Worker) -> Option<MoveId> {
        let (frame, atlas) = (worker.trail.frames.last_mut()?, &self.memory.atlas);
        let is_edited = std::mem::take(&mut frame.edited) && self.options.forms;
        let of = |sort: Sort| frame.view.moves.iter().copied().filter(move |&id| atlas[id].sort == sort);
        let is_due = |id: MoveId| {
            if atlas[id].has_run() { is_edited && atlas[id].guesses.refusals < 3 } else { atlas[id].misses == 0 }
        };
        let commits = of(Sort::Commit).filter(|&id| is_due(id));
        let untried = || of(Sort::Leave).find(|&id| planned == Sort::Back && !atlas[id].has_run());
        commits.max_by_key(|&id| atlas[id].guesses.was_accepted).or_else(untried)
    }
}
