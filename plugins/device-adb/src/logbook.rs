//! Reads the device's log bit by bit, and picks out what concerns the app.
//!
//! The log is asked for and not streamed, so what was written while the cable was out is not lost.

use std::mem;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{Crash, Effects, Hang, Intent, LogLine};

use crate::adb::Script;
use crate::app::App;
use crate::parse::dumpsys::Component;
use crate::parse::logcat::{self, Line};
use crate::parse::reports::{self, Kind, Report};
use crate::parse::word_after;

/// The tags under which Android reports failures and starts.
const FILTER: [&str; 8] = [
    "AndroidRuntime:E",
    "DEBUG:I",
    "libc:F",
    "ActivityManager:I",
    "ActivityTaskManager:I",
    "ANRManager:E",
    "AnrManager:I",
    "am_anr:I",
];

pub struct Logbook {
    app: Arc<App>,
    uid: Option<u32>,
    wants_logs: bool,
    /// The device's time just before the last reading, to the second.
    since: Option<String>,
    /// The last reading's lines, which the next one repeats in part, with how often each stood there.
    repeated: FxHashMap<String, u32>,
    /// The lines of this step.
    lines: Vec<Line>,
    pids: FxHashSet<u32>,
    /// The processes whose failure has been reported. Android tells of one ANR twice, seconds apart.
    ended: FxHashSet<u32>,
    logs_anr_events: bool,
}

impl Logbook {
    pub fn new(app: Arc<App>, uid: Option<u32>, wants_logs: bool) -> Self {
        let (repeated, lines, pids, ended) = Default::default();
        Self { app, uid, wants_logs, since: None, repeated, lines, pids, ended, logs_anr_events: false }
    }

    /// Adds the two commands whose outputs [`Logbook::read`] takes.
    pub fn ask(&self, script: Script) -> Script {
        let buffers = ["main", "system", "crash", "events"].into_iter().flat_map(|buffer| ["-b", buffer]);
        let start = ["logcat", "-d", "-v", "threadtime", "-t", self.since.as_deref().unwrap_or("1")];
        let filter = if self.wants_logs { vec!["*:V"] } else { FILTER.into_iter().chain(["*:S"]).collect() };
        script.then(["date", "+%m-%d %H:%M:%S.000"]).then(start.into_iter().chain(buffers).chain(filter))
    }

    /// Returns whether a report has grown.
    pub fn read(&mut self, now: &str, log: &str) -> bool {
        let mut repeated = mem::take(&mut self.repeated);
        let fresh = log.lines().filter(|line| {
            *self.repeated.entry((*line).to_owned()).or_default() += 1;
            repeated.get_mut(*line).filter(|count| **count > 0).map(|count| *count -= 1).is_none()
        });
        let lines = logcat::lines(fresh);
        self.since = Some(now.trim().to_owned());
        for (pid, process) in lines.iter().filter_map(process_start) {
            // Numbers are used again.
            self.ended.remove(&pid);
            if self.app.runs_as(process) {
                self.pids.insert(pid)
            } else {
                self.pids.remove(&pid)
            };
        }
        self.logs_anr_events |= lines.iter().any(|line| line.tag == "am_anr");
        let grown = lines.iter().any(|line| matches!(line.tag.as_str(), "AndroidRuntime" | "DEBUG" | "libc"));
        self.lines.extend(lines);
        grown
    }

    /// The first crash or ANR of the app in this step.
    pub fn failure(&self) -> Option<Report> {
        reports::reports(&self.lines).into_iter().find(|report| {
            let is_apps = match report.process.as_str() {
                "" => report.pid.is_some_and(|pid| self.pids.contains(&pid)),
                process => self.app.runs_as(process),
            };
            let is_new = report.pid.map_or(!self.logs_anr_events, |pid| !self.ended.contains(&pid));
            is_apps && is_new && report.kind != Kind::StrictMode
        })
    }

    /// The intents with which the app started other apps in this step.
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        self.lines.iter().filter(|line| is_managers(line) && line.message.starts_with("START u")).filter_map(|line| {
            let field = |key| word_after(&line.message, key).unwrap_or_default().to_owned();
            let sender = field("from uid ").parse().ok().map(|uid: u32| uid % UIDS_PER_USER);
            let target = Component::parse(&field("cmp=")).filter(|target| target.package != self.app.package())?;
            let (action, data, mime) = (field("act="), field("dat="), field("typ="));
            let is_home = line.message.contains("category.HOME");
            (sender == self.uid && !is_home).then(|| Intent {
                action,
                data,
                mime,
                component: target.class,
                ..Intent::default()
            })
        })
    }

    /// Ends the step.
    pub fn take(&mut self) -> Effects {
        let mut effects = Effects { intents: self.intents().collect(), ..Effects::default() };
        if let Some(Report { kind, pid, thread, mut chain, .. }) = self.failure() {
            self.ended.extend(pid);
            chain.iter_mut().for_each(|throwable| self.app.attribute(throwable));
            match kind {
                // Only root may read the stacks of an ANR.
                Kind::Anr => effects.hang = Some(Hang::default()),
                _ => effects.crash = Some(Crash { thread, chain, ..Crash::default() }),
            }
        }
        let lines = mem::take(&mut self.lines).into_iter();
        effects.logs = entries(lines.filter(|line| self.wants_logs && self.pids.contains(&line.pid)));
        effects
    }
}

const UIDS_PER_USER: u32 = 100_000;

fn is_managers(line: &Line) -> bool {
    matches!(line.tag.as_str(), "ActivityManager" | "ActivityTaskManager")
}

/// `Start proc 22590:NAME/u0a506 for …`, or on Android 5.0, `Start proc NAME for …: pid=22590 …`.
fn process_start(line: &Line) -> Option<(u32, &str)> {
    let word = word_after(&line.message, "Start proc ").filter(|_| is_managers(line))?;
    match word_after(&line.message, " pid=") {
        Some(pid) => Some((pid.parse().ok()?, word)),
        None => word.split('/').next()?.split_once(':').and_then(|(pid, name)| Some((pid.parse().ok()?, name))),
    }
}

/// Logcat prints an entry line by line. This joins a logged exception with its trace again.
fn entries(lines: impl Iterator<Item = Line>) -> Vec<LogLine> {
    let mut entries: Vec<LogLine> = Vec::new();
    for Line { priority, tag, message, .. } in lines {
        let continues = message.starts_with('\t') || message.starts_with("Caused by: ");
        match entries.last_mut().filter(|last| continues && (last.priority, &last.tag) == (priority, &tag)) {
            Some(last) => last.message.extend(["\n", &message]),
            None => entries.push(LogLine { priority, tag, message }),
        }
    }
    entries
}
