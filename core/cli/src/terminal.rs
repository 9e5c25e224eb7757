//! Everything that is printed: results on standard output; progress, logs and errors on standard error.

use std::{
    io::{self, IsTerminal, Write},
    mem::{Discriminant, discriminant},
    sync::{LazyLock, Mutex},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use log::{LevelFilter, Log, Metadata, Record};
use seedwalk_engine::{Status, mask};
use seedwalk_sdk::PROGRESS_TARGET;

/// How often progress is printed where it cannot be redrawn, as in a CI log.
const LOG_INTERVAL: Duration = Duration::from_secs(15);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const BAR_LENGTH: u64 = 1000;

static BAR: LazyLock<ProgressBar> =
    LazyLock::new(|| ProgressBar::new(BAR_LENGTH).with_style(style("{spinner} {wide_msg}")));

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are constants")
}

/// Escapes control characters, with which an app's text could otherwise rewrite the terminal or forge a line.
pub fn plain(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if c.is_control() || reorders(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Prints a line of results. A closed pipe is no error: the exit code still counts.
pub fn say(line: impl AsRef<str>) {
    BAR.suspend(|| drop(writeln!(io::stdout(), "{}", plain(line.as_ref()))));
}

pub fn note(line: &str) {
    BAR.suspend(|| drop(writeln!(io::stderr(), "{}", plain(line))));
}

pub fn error(message: &str) {
    BAR.finish_and_clear();
    let mut lines = message.lines();
    note(&format!("error: {}", lines.next().unwrap_or_default()));
    lines.for_each(|line| note(&format!("  {}", line.replace('\t', "  "))));
}

pub fn clear() {
    BAR.finish_and_clear();
}

/// Shows what a command is doing.
pub struct Progress {
    interval: Duration,
    stage: Option<Discriminant<Status>>,
    shown: Instant,
}

impl Progress {
    pub fn new() -> Self {
        let interval = if BAR.is_hidden() { LOG_INTERVAL } else { REDRAW_INTERVAL };
        Self { interval, stage: None, shown: Instant::now() }
    }

    pub fn show(&mut self, status: Status) {
        let new_stage = self.stage.replace(discriminant(&status)) != Some(discriminant(&status));
        let due = self.shown.elapsed() >= self.interval;
        if BAR.is_hidden() {
            if due {
                note(&describe(status));
            }
        } else if due || new_stage || !matches!(status, Status::Exploring { .. }) {
            if let Status::Exploring { done, .. } = status {
                BAR.set_style(style("{spinner} {bar:24} {percent:>3}% {wide_msg}"));
                BAR.set_position((done * BAR_LENGTH as f64) as u64);
            } else {
                BAR.set_style(style("{spinner} {wide_msg}"));
            }
            spin(describe(status));
        }
        if due {
            self.shown = Instant::now();
        }
    }
}

pub fn spin(message: String) {
    BAR.set_message(message);
    BAR.enable_steady_tick(REDRAW_INTERVAL);
}

pub fn describe(status: Status) -> String {
    match status {
        Status::Analysing => "Analysing the app".to_owned(),
        Status::Connecting => "Starting the device".to_owned(),
        Status::Exploring { steps, pages, states, findings, .. } => {
            format!("Exploring: steps {steps}, pages {pages}, states {states}, findings {findings}")
        }
        Status::Confirming { finding, of } => format!("Replaying and shortening finding {finding} of {of}"),
        Status::FindingWays { page, of } => format!("Replaying the way to page {page} of {of}"),
        Status::Writing => "Writing the outputs".to_owned(),
    }
}

/// Sends log lines past the progress display, and plugins' progress messages into it.
struct Logger {
    inner: env_logger::Logger,
    last_progress: Mutex<Option<Instant>>,
}

pub fn init_logging(verbosity: u8) {
    let level = [LevelFilter::Warn, LevelFilter::Info, LevelFilter::Debug].get(usize::from(verbosity)).copied();
    let inner = env_logger::Builder::new()
        .filter_level(level.unwrap_or(LevelFilter::Trace))
        .parse_default_env()
        .format(|out, record| {
            let level = record.level().as_str().to_lowercase();
            mask(&record.args().to_string())
                .lines()
                .try_for_each(|line| writeln!(out, "{level}: {}", plain(&line.replace('\t', "  "))))
        })
        .build();
    log::set_max_level(inner.filter().max(LevelFilter::Info));
    log::set_boxed_logger(Box::new(Logger { inner, last_progress: Mutex::new(None) })).expect("no logger is set yet");
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == PROGRESS_TARGET || self.inner.enabled(metadata)
    }

    fn log(&self, record: &Record<'_>) {
        if record.target() != PROGRESS_TARGET {
            if self.inner.matches(record) {
                BAR.suspend(|| self.inner.log(record));
            }
            return;
        }
        seedwalk_engine::heartbeat();
        let message = mask(&record.args().to_string()).into_owned();
        if io::stderr().is_terminal() && !BAR.is_hidden() {
            spin(plain(&message));
        } else if let Ok(mut last) = self.last_progress.lock()
            && last.is_none_or(|last| last.elapsed() >= LOG_INTERVAL / 3)
        {
            *last = Some(Instant::now());
            note(&message);
        }
    }

    fn flush(&self) {}
}
