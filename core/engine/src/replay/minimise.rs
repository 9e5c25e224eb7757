//! Shortening a path while it still shows a finding.

use std::ops::Range;

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Move, Value, stable_hash};

use crate::Result;

/// What replaying a path showed.
pub enum Test {
    /// The finding, after these actions. They are the path's, less any that were skipped or not needed.
    Shows(Vec<Move>),
    Misses,
    /// There is no time left.
    Stop,
}

/// Texts to try in place of longer ones.
const SIMPLE_TEXTS: [&str; 2] = ["a", "1"];
/// Up to this length, every detour of a path is tried on its own.
const SHORT: usize = 40;

struct Minimiser<F> {
    path: Vec<Move>,
    test: F,
    missed: FxHashSet<u64>,
    stopped: bool,
}

/// Returns the shortest path found, and whether dropping any one of its actions was seen to lose the finding.
pub fn minimise(path: Vec<Move>, test: impl FnMut(&[Move]) -> Result<Test>) -> Result<(Vec<Move>, bool)> {
    let mut minimiser = Minimiser { path, test, missed: FxHashSet::default(), stopped: false };
    minimiser.drop_chunks()?;
    while !minimiser.stopped && (minimiser.drop_detours()? || minimiser.sweep(1)? || minimiser.simplify()?) {}
    Ok((minimiser.path, !minimiser.stopped))
}

impl<F: FnMut(&[Move]) -> Result<Test>> Minimiser<F> {
    /// Delta debugging: drops ever smaller chunks.
    fn drop_chunks(&mut self) -> Result<()> {
        let mut size = self.path.len() / 2;
        while size > 1 && self.path.len() > SHORT / 4 {
            self.sweep(size)?;
            size = size.min(self.path.len()) / 2;
        }
        Ok(())
    }

    /// Tries to drop each chunk of about `size` actions, last first. Returns whether any could go.
    fn sweep(&mut self, size: usize) -> Result<bool> {
        let before = self.path.len();
        // The last action raises the finding, so only a single-action sweep tries to do without it.
        let mut end = if size == 1 { before } else { before.saturating_sub(1) };
        while end > 0 && !self.stopped {
            let start = self.chunk_start(end, size);
            self.try_without(start..end)?;
            end = start.min(self.path.len());
        }
        Ok(self.path.len() < before)
    }

    /// What follows a chunk makes sense only if the chunk ends on the page where it began, so such a start is preferred.
    fn chunk_start(&self, end: usize, size: usize) -> usize {
        let plain = end.saturating_sub(size);
        let Some(next) = self.path.get(end).filter(|_| size > 1) else { return plain };
        let starts = end.saturating_sub(size * 2)..end - size.min(end) / 2;
        starts
            .filter(|&start| self.path[start].page == next.page)
            .min_by_key(|start| start.abs_diff(plain))
            .unwrap_or(plain)
    }

    /// Drops one stretch that comes back to the page where it began, longest first. No single action of it can go alone.
    fn drop_detours(&mut self) -> Result<bool> {
        let length = self.path.len();
        for size in (2..length).rev().filter(|_| length <= SHORT) {
            for start in 0..length - size {
                if self.path[start].page == self.path[start + size].page && self.try_without(start..start + size)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Makes one action plainer: a shorter text, or an ordinary tap.
    fn simplify(&mut self) -> Result<bool> {
        for index in 0..self.path.len() {
            for action in plainer(&self.path[index].action) {
                let mut path = self.path.clone();
                path[index].action = action;
                if self.attempt(&path)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn try_without(&mut self, range: Range<usize>) -> Result<bool> {
        self.attempt(&[&self.path[..range.start], &self.path[range.end..]].concat())
    }

    fn attempt(&mut self, path: &[Move]) -> Result<bool> {
        let hash = stable_hash(path.iter().map(|step| (&step.action, &step.page)).collect::<Vec<_>>());
        if self.stopped || self.missed.contains(&hash) {
            return Ok(false);
        }
        match (self.test)(path)? {
            Test::Shows(taken) => {
                self.path = taken;
                return Ok(true);
            }
            Test::Misses => drop(self.missed.insert(hash)),
            Test::Stop => self.stopped = true,
        }
        Ok(false)
    }
}

fn plainer(action: &Action) -> Vec<Action> {
    match action {
        Action::Type { widget, value: Some(Value::Text(text)) } if text.len() > 1 => {
            let typing =
                |text: &str| Action::Type { widget: widget.clone(), value: Some(Value::Text(text.to_owned())) };
            SIMPLE_TEXTS.map(typing).into()
        }
        Action::DoubleClick { widget } | Action::ClickAndLeave { widget } => {
            vec![Action::Click { widget: widget.clone() }]
        }
        _ => Vec::new(),
    }
}
