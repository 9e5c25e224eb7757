//! Finding the task that is worth most for the steps that it takes to get there.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{
    FrontierOptions,
    atlas::{Atlas, MoveId, Retreat},
    sort::Sort,
    trail::Trail,
    view::{Setting, View},
    worth::{MOST, Task, Yields},
};

/// A task's worth is divided by 1 plus this much for each step of the way.
const TOLL: f32 = 0.24;

/// An outcome with less trust is not counted on.
const LEAST_TRUST: f32 = 0.12;

/// A way to a task.
#[derive(Serialize, Deserialize)]
pub struct Trip {
    /// The next comes last.
    pub legs: Vec<MoveId>,
    pub goal: Task,
    /// For a repetition, the opener that it is to be made under.
    pub opener: Option<u64>,
    pub worth: f32,
}

/// How many moves searches may still weigh. Each step earns some, so that time per step does not grow with the app.
#[derive(Serialize, Deserialize)]
pub struct Allowance(usize);

impl Allowance {
    const FULL: usize = 1_000_000;
    /// With less than this in hand, searches stay shallow and save for a deep one.
    const DEEP: usize = 6000;

    /// An app of the usual size is worth searching whole. In a huge one, something untried is always near.
    fn income(atlas: &Atlas) -> usize {
        (1_500_000 / atlas.moves.len()).clamp(36, 800)
    }

    pub fn earn(&mut self, atlas: &Atlas) {
        self.0 = (self.0 + Self::income(atlas)).min(Self::FULL);
    }

    fn grant(&self, atlas: &Atlas) -> usize {
        if self.0 >= Self::DEEP { Self::DEEP } else { Self::income(atlas) / 2 }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self(Self::FULL)
    }
}

/// A view that the search has a way to.
struct Stop<'a> {
    view: &'a View,
    /// The stop before, and the move from there.
    by: Option<(usize, MoveId)>,
    /// Its place in the trail, if Back alone leads here.
    frame: Option<usize>,
}

/// Dijkstra's search over views.
pub struct Search<'a> {
    atlas: &'a Atlas,
    yields: &'a Yields,
    options: &'a FrontierOptions,
    trail: &'a Trail,
    /// The moves that other workers are heading for.
    claimed: &'a [MoveId],
    stops: Vec<Stop<'a>>,
    /// By cost. The bits of floats that are not negative sort as the floats do.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    weighed: FxHashSet<MoveId>,
    /// The score, the stop, the task and its worth.
    best: Option<(f32, usize, Task, f32)>,
}

/// What a search found.
pub struct Found {
    pub trip: Option<Trip>,
    /// The moves that known ways lead to, if the search followed them all.
    pub within_reach: Option<FxHashSet<MoveId>>,
}

impl<'a> Search<'a> {
    pub fn new(
        atlas: &'a Atlas,
        yields: &'a Yields,
        options: &'a FrontierOptions,
        trail: &'a Trail,
        claimed: &'a [MoveId],
    ) -> Self {
        let (stops, queue, weighed) = Default::default();
        Self { atlas, yields, options, trail, claimed, stops, queue, weighed, best: None }
    }

    pub fn run(mut self, allowance: &mut Allowance) -> Found {
        if let Some(view) = self.trail.view() {
            self.reach(Stop { view, by: None, frame: Some(self.trail.frames.len() - 1) }, 0.0);
        }
        let (grant, mut spent, mut visited) = (allowance.grant(self.atlas), 0, FxHashSet::default());
        let mut is_whole = self.options.travel;
        while let Some(Reverse((cost, index))) = self.queue.pop() {
            let (cost, Stop { view, frame, .. }) = (f32::from_bits(cost), &self.stops[index]);
            if spent >= grant || self.best.is_some_and(|(score, ..)| score >= MOST / (1.0 + TOLL * cost)) {
                is_whole = false;
                break;
            }
            if visited.insert((view.signature, view.setting.opener)) || frame.is_some() {
                spent += view.moves.len();
                self.visit(index, cost);
            }
        }
        allowance.0 = allowance.0.saturating_sub(spent);
        let trip = self.best.map(|(_, stop, goal, worth)| {
            let way = std::iter::successors(self.stops[stop].by, |&(before, _)| self.stops[before].by);
            let opener = self.atlas[goal.id].has_run().then_some(self.stops[stop].view.setting.opener);
            Trip { legs: way.map(|(_, leg)| leg).collect(), goal, opener, worth }
        });
        Found { trip, within_reach: is_whole.then_some(self.weighed) }
    }

    fn visit(&mut self, stop: usize, cost: f32) {
        let (atlas, view) = (self.atlas, self.stops[stop].view);
        let doors = atlas.doors.iter().map(|&(id, _)| id).take(if stop == 0 { usize::MAX } else { 0 });
        for id in view.moves.iter().copied().chain(doors) {
            let is_new = self.weighed.insert(id);
            if is_new || view.is_transient {
                self.weigh(stop, cost, id);
            }
            if is_new {
                self.follow(stop, cost, id);
            }
        }
        self.go_back(stop, cost);
    }

    fn weigh(&mut self, stop: usize, cost: f32, id: MoveId) {
        let is_door = matches!(self.atlas[id].sort, Sort::Door | Sort::Restart);
        let setting = if is_door { Setting::default() } else { self.stops[stop].view.setting };
        let (manner, worth) = self.yields.best(self.atlas, id, setting);
        // A door gives up the place that the worker has got to.
        let mut score = worth / (1.0 + TOLL * if is_door { 2.0 } else { cost });
        // A menu or dialog takes a step to leave and more to open again, which one of its own moves may save.
        let it = &self.atlas[id];
        if stop == 0
            && self.stops[0].view.is_transient
            && !it.has_run()
            && matches!(it.sort, Sort::Tap | Sort::Use | Sort::Commit | Sort::Destroy)
        {
            score *= 1.8;
        }
        if score > self.best.map_or(0.0, |(best, ..)| best) && !self.claimed.contains(&id) {
            self.best = Some((score, stop, Task { id, manner }, worth));
        }
    }

    fn follow(&mut self, stop: usize, cost: f32, id: MoveId) {
        let (atlas, view) = (self.atlas, self.stops[stop].view);
        let it = &atlas[id];
        let steps = match it.sort {
            sort if sort.is_system() || !self.options.travel => return,
            Sort::Door if it.misses > 0 => return,
            Sort::Door | Sort::Restart => 2.0,
            Sort::Destroy | Sort::Upset => 4.0,
            sort if sort.submits() => 1.0 + view.blanks as f32,
            _ => 1.0,
        };
        // A row that has not been tried probably leads where the last one did.
        let model = atlas.families[it.family].latest.filter(|_| it.repeats && !it.has_run());
        let (outcomes, likeness) = model.map_or((&it.outcomes, 1.0), |model| (&atlas[model].outcomes, 0.6));
        for outcome in outcomes.iter().filter(|outcome| outcome.view.signature != view.signature) {
            let trust = outcome.trust * likeness;
            if trust >= LEAST_TRUST {
                let detour = 1.5 * (1.0 / trust - 1.0);
                self.reach(Stop { view: &outcome.view, by: Some((stop, id)), frame: None }, cost + steps + detour);
            }
        }
    }

    fn go_back(&mut self, stop: usize, cost: f32) {
        let (Stop { view, frame, .. }, frames) = (&self.stops[stop], &self.trail.frames);
        let (Some(frame), Some(&back), true) = (*frame, view.moves.last(), self.options.travel) else { return };
        let frame = match self.atlas[back].retreat {
            Retreat::No => None,
            Retreat::Untried => frame.checked_sub(1),
            Retreat::To(scope) => {
                frames[..frame].iter().rposition(|it| it.view.scope == scope).or(frame.checked_sub(1))
            }
        };
        if let Some(index) = frame {
            self.reach(Stop { view: &frames[index].view, by: Some((stop, back)), frame }, cost + 0.9);
        }
    }

    fn reach(&mut self, stop: Stop<'a>, cost: f32) {
        self.queue.push(Reverse((cost.to_bits(), self.stops.len())));
        self.stops.push(stop);
    }
}
