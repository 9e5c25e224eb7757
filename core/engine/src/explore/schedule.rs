//! Which phase a run is in, and how much of the budget that phase may use.

use std::time::{Duration, Instant};

use super::Budget;
use crate::profile::Timing;

/// A moment of a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub steps: u64,
    pub time: Duration,
}

/// Where exploring picks up. The default is a new run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outset {
    pub phase: usize,
    /// When that phase began.
    pub began: Mark,
    /// The time that has been spent exploring.
    pub time: Duration,
}

pub struct Schedule {
    pub budget: Budget,
    timings: Vec<Timing>,
    started: Instant,
    time_before: Duration,
    pub phase: usize,
    /// Where the current phase ends.
    limit: Budget,
    /// How many workers have been told in this phase that nothing is left, and wait for the others.
    pub resting: usize,
    /// Whether nothing was left in this phase for any worker.
    pub exhausted: bool,
}

impl Schedule {
    /// The clock starts now.
    pub fn new(budget: Budget, timings: Vec<Timing>, outset: Outset) -> Self {
        let (started, time_before) = (Instant::now(), outset.time);
        let mut schedule =
            Self { budget, timings, started, time_before, phase: 0, limit: budget, resting: 0, exhausted: false };
        schedule.begin(outset.phase, outset.began);
        schedule
    }

    /// The time spent exploring.
    pub fn time(&self) -> Duration {
        self.time_before + self.started.elapsed()
    }

    pub fn timing(&self) -> &Timing {
        &self.timings[self.phase]
    }

    /// Whether the phase has room for a step after `steps`.
    pub fn has_room(&self, steps: u64) -> bool {
        !self.exhausted && self.limit.used(steps, self.time()) < 1.0
    }

    /// Goes on to the next phase after `steps`, and returns whether there is one.
    pub fn advance(&mut self, steps: u64) -> bool {
        self.begin(self.phase + 1, Mark { steps, time: self.time() })
    }

    /// Begins the first phase from `earliest` on that has a share, if there is one.
    fn begin(&mut self, earliest: usize, at: Mark) -> bool {
        let Some(phase) = (earliest..self.timings.len()).find(|&phase| self.timings[phase].share > 0.0) else {
            return false;
        };
        let shares: f64 = self.timings[phase..].iter().map(|timing| timing.share).sum();
        self.limit = self.budget.portion(at.steps, at.time, self.timings[phase].share / shares);
        (self.phase, self.resting, self.exhausted) = (phase, 0, false);
        true
    }
}
