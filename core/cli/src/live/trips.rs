//! Reproducing states for the page when no run has the device.

use std::{path::Path, thread, time::Duration};

use seedwalk_engine::{Profile, Registry, Remote, Replay, Result, Stage, StoredRun, interrupt};
use seedwalk_sdk::StateId;

const REST: Duration = Duration::from_millis(50);

/// Serves the page's requests until the user asks to stop.
pub fn serve(remote: &Remote, folder: &Path, profile: &Profile, registry: &mut Registry) {
    while let Some(state) = next(remote) {
        if let Err(error) = serve_from(state, remote, folder, profile, registry) {
            remote.arrive(Stage::Lost(error.to_string()));
        }
    }
}

fn next(remote: &Remote) -> Option<StateId> {
    while !interrupt::requested() {
        match remote.depart(0) {
            None => thread::sleep(REST),
            state => return state,
        }
    }
    None
}

/// Keeps one device for `first` and for later requests, until one is for a state that the journal did not have yet.
fn serve_from(
    first: StateId,
    remote: &Remote,
    folder: &Path,
    profile: &Profile,
    registry: &mut Registry,
) -> Result<()> {
    let run = StoredRun::open(folder)?;
    let mut replay = Replay::new(&run, &run.app()?, profile, registry)?.watched(remote.clone());
    let mut state = first;
    loop {
        remote.arrive(match replay.reach(state)? {
            Some(arrival) if arrival.exact => Stage::Reached,
            Some(_) => Stage::Similar,
            None => Stage::Lost("no recorded path leads there from a fresh install".to_owned()),
        });
        let Some(later) = next(remote) else { return Ok(()) };
        if replay.check_state(later).is_err() {
            remote.arrive(Stage::Waiting);
            return Ok(());
        }
        state = later;
    }
}
