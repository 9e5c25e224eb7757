//! Finding a way to each page that works on the device, for outputs that export tests.
//!
//! The graph's shortest path often does not: it leaves out what was typed, and where Back leads depends on the past.

use std::time::{Duration, Instant};

use seedwalk_sdk::{Move, ScreenId, SeenPage, Text};

use super::{
    candidates::candidates,
    minimise::{Shown, Test, first_showing, minimise},
    replayer::{End, Manner, Replayer, Trial},
};
use crate::{
    Result, Status,
    folder::Entry,
    interrupt,
    profile::Confirm,
    record::{Record, Recorder},
};

/// How many ways to other pages are tried with one more action.
const EXTENSIONS: usize = 3;
/// The way to one page often opens those to others, so it may use this many equal shares of the time left.
const SHARES: usize = 8;

pub fn find_ways(
    replayer: &mut Replayer,
    recorder: &mut Recorder,
    settings: &Confirm,
    status: &mut dyn FnMut(Status),
) -> Result<()> {
    let end = Instant::now() + Duration::from_secs_f64(settings.seconds);
    // Most pages take one short replay, so all get that before any gets more.
    for thorough in [false, true] {
        let all = recorder.record.pages.pages.values();
        let pages: Vec<SeenPage> = all.filter(|seen| seen.way.is_none()).cloned().collect();
        for (index, SeenPage { page, step, .. }) in pages.iter().enumerate() {
            let left = end.saturating_duration_since(Instant::now());
            if left.is_zero() || interrupt::requested() {
                return Ok(());
            }
            let of = recorder.record.pages.pages.len();
            status(Status::FindingWays { page: of - pages.len() + index + 1, of });
            let deadline = Instant::now() + left.mul_f64(SHARES as f64 / (pages.len() - index + SHARES - 1) as f64);
            let mut search = Search { replayer, record: &recorder.record, page: &page.id, deadline };
            if let Some(path) = search.find(*step, thorough)? {
                recorder.add(Entry::Way { page: page.id.clone(), path })?;
                recorder.flush()?;
            }
        }
    }
    Ok(())
}

struct Search<'a> {
    replayer: &'a mut Replayer,
    record: &'a Record,
    page: &'a Text,
    deadline: Instant,
}

impl Search<'_> {
    /// `discovery` is the step that first showed the page.
    fn find(&mut self, discovery: u64, thorough: bool) -> Result<Option<Vec<Move>>> {
        let extensions = self.extensions().into_iter().map(|path| (path, Manner::Skipping));
        if let Test::Shows(shown) = first_showing(extensions, |path, manner| self.test(path, manner))? {
            return Ok(Some(shown.taken));
        }
        let paths = candidates(self.record, discovery).take(if thorough { usize::MAX } else { 1 });
        let Test::Shows(shown) = first_showing(paths, |path, manner| self.test(path, manner))? else { return Ok(None) };
        if !thorough {
            return Ok(Some(shown.taken));
        }
        Ok(Some(minimise(shown, |path, manner| self.test(path, manner))?.0))
    }

    /// The shortest ways found so far, each with an action that has led on to the page. Ways that grow from one another
    /// need no shortening, and share their start.
    fn extensions(&self) -> Vec<Vec<Move>> {
        let pages = &self.record.pages;
        let inwards = pages.transitions.values().filter(|taken| taken.to == *self.page && taken.is_forward());
        let extended = inwards.filter_map(|taken| {
            let (action, page) = (taken.action.clone(), Some(taken.from.clone()));
            let last = Move { action, page, screen: ScreenId::default(), screenshot: None };
            Some([pages.pages.get(&taken.from)?.way.as_deref()?, &[last]].concat())
        });
        let mut paths: Vec<Vec<Move>> = extended.collect();
        paths.sort_by_key(Vec::len);
        paths.truncate(EXTENSIONS);
        paths
    }

    fn test(&mut self, path: &[Move], manner: Manner) -> Result<Test> {
        let trial = Trial { manner, until: None, deadline: Some(self.deadline), filmed: false };
        let mut played = self.replayer.play(path, self.record, trial)?;
        let is_there = self.replayer.executor()?.screen().page().is_some_and(|page| page.id == *self.page);
        let passed = played.taken.iter().position(|step| step.page.as_ref() == Some(self.page));
        let Some(length) = passed.or(is_there.then_some(played.taken.len())) else {
            return Ok(if played.end == End::Stopped { Test::Stop } else { Test::Misses });
        };
        played.taken.truncate(length);
        // A test cannot carry on after a crash.
        let crashed = !played.alerts.is_empty() && played.taken.iter().any(|step| step.page.is_none());
        Ok(if crashed { Test::Misses } else { Test::Shows(Shown { taken: played.taken, kept: played.kept }) })
    }
}
