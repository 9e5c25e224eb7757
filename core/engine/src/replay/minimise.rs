//! Shortening a path while it still shows a finding.

use std::{collections::BTreeMap, ops::Range};

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Move, Text, Value, stable_hash};

use super::replayer::Manner;
use crate::Result;

/// A replay that showed the finding.
pub struct Shown {
    /// Every action that it took.
    pub taken: Vec<Move>,
    /// The steps of its path that it took. Shortening these, and not the ways between them, takes fewer replays.
    pub kept: Vec<Move>,
}

/// What replaying a path showed.
pub enum Test {
    Shows(Shown),
    Misses,
    /// There is no time left.
    Stop,
}

/// Texts to try in place of longer ones.
const SIMPLE_TEXTS: [&str; 2] = ["a", "1"];
/// A path of this length is shortened an action at a time.
const SHORT: usize = 8;
/// The longest detour that is tried on its own.
const DETOUR: usize = 8;

struct Minimiser<F> {
    path: Vec<Move>,
    /// The fewest actions that have shown the finding.
    best: Vec<Move>,
    test: F,
    missed: FxHashSet<u64>,
    stopped: bool,
}

/// What the first of `paths` that does not miss showed.
pub fn first_showing(
    paths: impl IntoIterator<Item = (Vec<Move>, Manner)>,
    mut test: impl FnMut(&[Move], Manner) -> Result<Test>,
) -> Result<Test> {
    let mut tests = paths.into_iter().map(|(path, manner)| test(&path, manner));
    tests.find(|test| !matches!(test, Ok(Test::Misses))).unwrap_or(Ok(Test::Misses))
}

/// Returns the shortest path found, and whether dropping any one of its actions was seen to lose the finding.
pub fn minimise(shown: Shown, test: impl FnMut(&[Move], Manner) -> Result<Test>) -> Result<(Vec<Move>, bool)> {
    let mut minimiser =
        Minimiser { path: shown.kept, best: shown.taken, test, missed: FxHashSet::default(), stopped: false };
    minimiser.keep_ending()?;
    minimiser.drop_groups()?;
    minimiser.drop_chunks()?;
    minimiser.path = minimiser.best.clone();
    while !minimiser.stopped && (minimiser.sweep(1)? || minimiser.drop_detours()? || minimiser.simplify()?) {}
    Ok((minimiser.path, !minimiser.stopped))
}

impl<F: FnMut(&[Move], Manner) -> Result<Test>> Minimiser<F> {
    /// Tries ever longer endings alone. Here and in the next two, the replay finds its own way across the gaps.
    fn keep_ending(&mut self) -> Result<()> {
        let mut kept = 1;
        while self.path.len() > SHORT.max(kept * 3) {
            self.try_without(0..self.path.len() - kept, Manner::Navigating)?;
            kept *= 4;
        }
        Ok(())
    }

    /// An explorer repeats itself, and what matters is on few pages. So one replay can drop most of a long path: all but
    /// the last time that each action was taken, or all that was done on one page.
    fn drop_groups(&mut self) -> Result<()> {
        let mut seen = FxHashSet::default();
        let latest = self.path.iter().rev().filter(|step| seen.insert((&step.page, step.action.key())));
        let mut latest: Vec<Move> = latest.cloned().collect();
        latest.reverse();
        if self.path.len() > SHORT && latest.len() < self.path.len() {
            self.attempt(&latest, Manner::Navigating)?;
        }

        let mut tried = FxHashSet::default();
        while let Some((last, rest)) = self.path.split_last().filter(|_| !self.stopped) {
            let mut counts: BTreeMap<&Option<Text>, usize> = BTreeMap::new();
            rest.iter()
                .filter(|step| !tried.contains(&step.page))
                .for_each(|step| *counts.entry(&step.page).or_default() += 1);
            let busiest = counts.into_iter().max_by_key(|&(_, count)| count);
            let Some((page, _)) = busiest.filter(|&(_, count)| count >= SHORT.max(rest.len() / SHORT)) else { break };
            let others: Vec<Move> = rest.iter().filter(|step| step.page != *page).chain([last]).cloned().collect();
            tried.insert(page.clone());
            self.attempt(&others, Manner::Navigating)?;
        }
        Ok(())
    }

    /// Delta debugging: drops ever smaller chunks.
    fn drop_chunks(&mut self) -> Result<()> {
        let mut size = self.path.len() / 2;
        while size > 1 && self.path.len() > SHORT {
            self.sweep(size)?;
            size = (size / 2).min(self.path.len() / 2);
        }
        Ok(())
    }

    /// Tries to drop each chunk of `size` actions, last first. Returns whether any could go.
    fn sweep(&mut self, size: usize) -> Result<bool> {
        let before = self.path.len();
        let manner = if size == 1 { Manner::Skipping } else { Manner::Navigating };
        // The last action raises the finding, and the path without it has just been seen not to.
        let mut end = before.saturating_sub(1);
        while end > 0 && !self.stopped {
            let start = end.saturating_sub(size);
            self.try_without(start..end, manner)?;
            end = start.min(self.path.len().saturating_sub(1));
        }
        Ok(self.path.len() < before)
    }

    /// Drops one stretch that comes back to the page where it began, longest first. No single action of it can go alone.
    fn drop_detours(&mut self) -> Result<bool> {
        let length = self.path.len();
        for size in (2..length.min(DETOUR + 1)).rev() {
            for start in 0..length - size {
                let returns = self.path[start].page == self.path[start + size].page;
                if returns && self.try_without(start..start + size, Manner::Skipping)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Makes actions plainer: a shorter text, or an ordinary tap. Returns whether any could be.
    fn simplify(&mut self) -> Result<bool> {
        let mut changed = false;
        for index in (0..self.path.len()).rev() {
            for action in self.path.get(index).map_or_else(Vec::new, |step| plainer(&step.action)) {
                let mut path = self.path.clone();
                path[index].action = action;
                if self.attempt(&path, Manner::Skipping)? {
                    changed = true;
                    break;
                }
            }
        }
        Ok(changed)
    }

    fn try_without(&mut self, range: Range<usize>, manner: Manner) -> Result<bool> {
        self.attempt(&[&self.path[..range.start], &self.path[range.end..]].concat(), manner)
    }

    fn attempt(&mut self, path: &[Move], manner: Manner) -> Result<bool> {
        let hash = stable_hash((path.iter().map(|step| (&step.action, &step.page)).collect::<Vec<_>>(), manner));
        if self.stopped || self.missed.contains(&hash) {
            return Ok(false);
        }
        match (self.test)(path, manner)? {
            Test::Shows(Shown { taken, kept }) => {
                self.path = if manner == Manner::Navigating { kept } else { taken.clone() };
                if taken.len() < self.best.len() {
                    self.best = taken;
                }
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

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        ScreenId,
        rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus},
    };

    use super::*;

    fn key(code: u32) -> Move {
        let page = Some(format!("page {}", code % 5).into());
        Move { action: Action::Key { code }, page, screen: ScreenId::default(), screenshot: None }
    }

    fn shown(path: &[Move]) -> Shown {
        Shown { taken: path.to_vec(), kept: path.to_vec() }
    }

    /// An app that crashes once it has had the `needed` actions in that order.
    fn replay(path: &[Move], needed: &[Move]) -> Test {
        let mut rest = path.iter();
        let crashed = needed.iter().all(|wanted| rest.any(|step| step == wanted));
        if crashed { Test::Shows(shown(&path[..path.len() - rest.len()])) } else { Test::Misses }
    }

    #[test]
    fn a_few_steps_that_matter_are_found_among_a_thousand_in_little_work() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20 {
            let needed: Vec<Move> = (100..rng.random_range(101..106)).map(key).collect();
            let mut path = Vec::new();
            for step in &needed {
                path.extend((0..1000 / needed.len()).map(|_| key(rng.random_range(0..40))));
                path.push(step.clone());
            }
            let mut replayed = 0;
            let result = minimise(shown(&path), |path, _| {
                replayed += path.len();
                Ok(replay(path, &needed))
            });
            assert_eq!(result.unwrap(), (needed, true));
            assert!(replayed < 1500, "{replayed} steps were replayed");
        }
    }

    #[test]
    fn when_time_runs_out_the_path_still_shows_the_finding_but_is_not_called_minimal() {
        let needed = [key(100), key(101)];
        let path: Vec<Move> = [100].into_iter().chain(0..30).chain([101]).map(key).collect();
        let mut replays = 0..5;
        let test = |path: &[Move], _| Ok(replays.next().map_or(Test::Stop, |_| replay(path, &needed)));
        let (shortened, minimal) = minimise(shown(&path), test).unwrap();
        assert!(!minimal && shortened.len() > 2 && matches!(replay(&shortened, &needed), Test::Shows(_)));
    }
}
