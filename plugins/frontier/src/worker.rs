//! What the selector keeps for each device.

use seedwalk_sdk::Screen;
use serde::{Deserialize, Serialize};

use crate::{atlas::MoveId, errand::Errand, job::Job, life::Life, route::Trip, trail::Trail};

#[derive(Default, Serialize, Deserialize)]
pub struct Worker {
    pub trail: Trail,
    pub life: Life,
    pub trip: Option<Trip>,
    pub errand: Option<Errand>,
    pub job: Option<Job>,
    /// What its last choice was, until a step has come of it.
    pub awaited: Awaited,
    /// How many random moves are still to come.
    pub wandering: u32,
    /// How many choices in a row have led to no step.
    pub stuck: u32,
    /// Whether the app's first screen was wider than high.
    pub starts_wide: Option<bool>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Awaited {
    #[default]
    Nothing,
    /// The last action of this job.
    Job(Job),
    Save,
    Renewal,
    /// A rotation, to turn this page back.
    Turn(usize),
}

impl Worker {
    /// The moves that it is making or heading for.
    pub fn claims(&self) -> impl Iterator<Item = MoveId> {
        let awaited = if let Awaited::Job(job) = &self.awaited { Some(job) } else { None };
        let jobs = self.job.iter().chain(awaited).map(|job| job.task.id);
        jobs.chain(self.trip.iter().map(|trip| trip.goal.id))
    }

    pub fn is_turned(&self, screen: &Screen) -> bool {
        self.starts_wide.is_some_and(|wide| wide != is_wide(screen))
    }

    pub fn drop_plans(&mut self) {
        (self.trip, self.errand, self.job, self.wandering) = (None, None, None, 0);
    }
}

pub fn is_wide(screen: &Screen) -> bool {
    screen.facts().width > screen.facts().height
}
