//! What the live page can ask for. `plugins/outputs/web/live` is the other side.

use std::{
    fs,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use seedwalk_engine::{Frame, JOURNAL, Remote, Result, Stage, Status, StoredRun, Trip};
use seedwalk_outputs::live;
use seedwalk_sdk::{Report, StateId};
use serde_json::{Value, json};

use super::http::Response;
use crate::terminal;

/// The journal names a screenshot before it is on disk.
const PICTURE_DELAY: Duration = Duration::from_secs(2);
const JSON: &str = "application/json";

pub struct Site {
    pub remote: Remote,
    /// What the run is doing; `None` when it is over.
    status: Mutex<Option<Status>>,
    /// The run as far as its journal has been read. Reading it here, and not from the engine, costs the run nothing.
    run: Mutex<Option<StoredRun>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn missing() -> Response {
    Response::refusal("404 Not Found", "there is no such thing")
}

impl Site {
    pub fn new(status: Option<Status>) -> Self {
        Self { remote: Remote::default(), status: Mutex::new(status), run: Mutex::default() }
    }

    pub fn set_status(&self, status: Option<Status>) {
        *lock(&self.status) = status;
    }

    pub fn answer(&self, method: &str, path: &str) -> Response {
        let answer = match (method, path.split_once('/').unwrap_or((path, ""))) {
            ("GET", ("", "")) => Some(Response::ok("text/html; charset=utf-8", live::page())),
            ("GET", ("now", "")) => Some(Response::ok(JSON, self.now().to_string())),
            ("GET", ("data", "")) => self.remote.folder().map(|folder| self.data(&folder)),
            ("GET", ("frames", id)) => self.frame(id),
            ("GET", ("screenshots" | "findings" | "parts", _)) => {
                self.remote.folder().and_then(|folder| file(&folder, path))
            }
            ("POST", ("states", number)) => number.parse().ok().map(|number| self.reproduce(StateId(number))),
            _ => None,
        };
        answer.unwrap_or_else(missing)
    }

    /// The little that is asked for several times a second.
    fn now(&self) -> Value {
        let status = *lock(&self.status);
        let journal = self.remote.folder().and_then(|folder| fs::metadata(folder.join(JOURNAL)).ok());
        let (frame, trip) = self.remote.look();
        json!({
            "doing": status.map(terminal::describe),
            "done": if let Some(Status::Exploring { done, .. }) = status { Some(done) } else { None },
            "version": journal.map(|journal| journal.len()),
            "frame": frame.as_ref().map(describe_frame),
            "trip": trip.as_ref().map(describe_trip),
        })
    }

    fn data(&self, folder: &Path) -> Response {
        let data = self.report(folder).map_err(|error| error.to_string());
        match data.and_then(|report| live::data(&report, folder).map_err(|error| error.to_string())) {
            Ok(data) => Response::ok(JSON, data),
            Err(reason) => Response::refusal("500 Internal Server Error", reason),
        }
    }

    fn report(&self, folder: &Path) -> Result<Report> {
        let mut kept = lock(&self.run);
        let mut run = kept.take().map_or_else(|| StoredRun::open(folder), Ok)?;
        run.refresh()?;
        Ok(kept.insert(run).report())
    }

    fn frame(&self, id: &str) -> Option<Response> {
        let frame = self.remote.frame(id.parse().ok()?)?;
        Some(Response::ok("image/jpeg", live::picture(frame.screen.screenshot()?).ok()?).lasting())
    }

    fn reproduce(&self, state: StateId) -> Response {
        if self.remote.request(state) {
            Response::ok(JSON, "{}")
        } else {
            Response::refusal("409 Conflict", "another state is being reproduced")
        }
    }
}

fn file(folder: &Path, path: &str) -> Option<Response> {
    let began = Instant::now();
    loop {
        match live::file(folder, path) {
            Ok((media_type, bytes)) => return Some(Response::ok(media_type, bytes)),
            Err(_) if began.elapsed() < PICTURE_DELAY => thread::sleep(PICTURE_DELAY / 20),
            Err(_) => return None,
        }
    }
}

fn describe_frame(Frame { id, number, action, screen }: &Frame) -> Value {
    json!({
        "id": id,
        "number": number,
        "text": live::words(action),
        "bounds": action.widget().map(|widget| widget.bounds),
        "page": screen.page().map(|page| &page.id),
        "picture": screen.screenshot().map(|_| format!("frames/{id}")),
        "size": screen.page().map(|_| [screen.facts().width, screen.facts().height]),
    })
}

fn describe_trip(Trip { id, state, stage, frames }: &Trip) -> Value {
    let (stage, reason) = match stage {
        Stage::Waiting => ("waiting", None),
        Stage::Going => ("going", None),
        Stage::Reached => ("reached", None),
        Stage::Similar => ("similar", None),
        Stage::Lost(reason) => ("lost", Some(reason)),
    };
    let frames: Value = frames.iter().map(describe_frame).collect();
    json!({ "id": id, "state": state, "stage": stage, "reason": reason, "frames": frames })
}
