//! Watching and directing a run from another thread.

mod trip;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use seedwalk_sdk::{Action, Screen, StateId};
pub use trip::{Frame, Stage, Trip};

/// A run takes no pictures for a watcher who has not looked for this long.
const ATTENTION: Duration = Duration::from_secs(2);
const LEAST_PAUSE: Duration = Duration::from_millis(200);
/// The pause after a picture is at least this many times what it took, so that a slow device keeps its pace too.
const PAUSE_FACTOR: u32 = 30;
/// A picture is fetched a moment after it is announced, so some earlier ones are kept.
const RECENT: usize = 4;

/// What a run and its watcher share. Clones are the same remote.
#[derive(Clone, Debug, Default)]
pub struct Remote(Arc<Mutex<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    folder: Option<PathBuf>,
    recent: VecDeque<Frame>,
    trip: Option<Trip>,
    /// The worker that is on the trip.
    traveller: Option<u32>,
    /// The last id that a frame or a trip was given.
    last_id: u64,
    looked: Option<Instant>,
    resume: Option<Instant>,
}

impl Shared {
    fn frame(&mut self, number: u64, action: &Action, screen: Screen) -> Frame {
        self.last_id += 1;
        Frame { id: self.last_id, number, action: action.clone(), screen }
    }
}

/// The watcher's side.
impl Remote {
    /// The run's folder, once it has one.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.lock().folder.clone()
    }

    /// The first worker's latest pictured step, and the latest trip. Pictures are taken only while this is called.
    pub fn look(&self) -> (Option<Frame>, Option<Trip>) {
        let mut shared = self.0.lock();
        shared.looked = Some(Instant::now());
        (shared.recent.back().cloned(), shared.trip.clone())
    }

    /// The frame with that id, if it is still kept.
    pub fn frame(&self, id: u64) -> Option<Frame> {
        let shared = self.0.lock();
        let filmed = shared.trip.iter().flat_map(|trip| &trip.frames);
        shared.recent.iter().chain(filmed).find(|frame| frame.id == id).cloned()
    }

    /// Asks for a state to be reproduced. Returns `false` while another is under way.
    pub fn request(&self, state: StateId) -> bool {
        let mut shared = self.0.lock();
        if shared.trip.as_ref().is_some_and(|trip| trip.stage == Stage::Going) {
            return false;
        }
        shared.last_id += 1;
        shared.trip = Some(Trip { id: shared.last_id, state, stage: Stage::Waiting, frames: VecDeque::new() });
        true
    }
}

/// The side of whoever has the device.
impl Remote {
    /// Says where the run is, unless that is known.
    pub fn locate(&self, folder: &Path) {
        self.0.lock().folder.get_or_insert_with(|| folder.to_owned());
    }

    /// Takes on the trip that is waiting, if there is one.
    pub fn depart(&self, worker: u32) -> Option<StateId> {
        let mut shared = self.0.lock();
        let trip = shared.trip.as_mut().filter(|trip| trip.stage == Stage::Waiting)?;
        trip.stage = Stage::Going;
        let state = trip.state;
        shared.traveller = Some(worker);
        Some(state)
    }

    /// Ends the trip. With [`Stage::Waiting`], it is left to whoever departs next.
    pub fn arrive(&self, stage: Stage) {
        let mut shared = self.0.lock();
        shared.traveller = None;
        if let Some(trip) = &mut shared.trip {
            trip.stage = stage;
        }
    }

    pub(crate) fn is_traveller(&self, worker: u32) -> bool {
        self.0.lock().traveller == Some(worker)
    }

    /// Adds an action of the trip, and the screen that it led to.
    pub(crate) fn film(&self, action: &Action, screen: Screen) {
        let mut shared = self.0.lock();
        let frame = shared.frame(0, action, screen);
        if let Some(trip) = &mut shared.trip {
            trip.add(frame);
        }
    }

    pub(crate) fn wants_picture(&self) -> bool {
        let shared = self.0.lock();
        shared.looked.is_some_and(|looked| looked.elapsed() < ATTENTION)
            && shared.resume.is_none_or(|resume| Instant::now() >= resume)
    }

    /// Shows a step of the run, whose picture `took` so long.
    pub(crate) fn show(&self, step: u64, action: &Action, screen: Screen, took: Duration) {
        let mut shared = self.0.lock();
        let frame = shared.frame(step, action, screen);
        if shared.recent.len() == RECENT {
            shared.recent.pop_front();
        }
        shared.recent.push_back(frame);
        shared.resume = Some(Instant::now() + LEAST_PAUSE.max(took * PAUSE_FACTOR));
    }
}
