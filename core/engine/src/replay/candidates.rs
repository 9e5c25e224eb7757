//! Paths that may lead from a fresh install to where a step led, cheapest first.
//!
//! A screen can depend on data that was entered long before, which the graph of states does not show. So the
//! candidates keep ever more of what really happened, and the last is all of it.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Move, stable_hash};

use super::{causes::Causes, replayer::Manner};
use crate::record::Record;

/// How many of the graph's shortest paths are tried.
const SHORTEST: usize = 2;
/// How many of a finding's later occurrences are tried before its first.
const OCCURRENCES: usize = 2;
/// For each candidate that keeps only causes: how many of the latest steps it repeats as they were, and whether it takes
/// the wide view of causes.
const EXPLAINED: [(usize, bool); 6] = [(0, false), (8, false), (30, false), (0, true), (30, true), (250, true)];
/// A later occurrence's path is worth a try only up to this length.
const QUICK: usize = 40;

/// The candidates for reaching the result of step `number`, each once, and each with the manner to replay it in.
pub fn candidates(record: &Record, number: u64) -> impl Iterator<Item = (Vec<Move>, Manner)> {
    let causes = Causes::new(record, number);
    let ancestry: Vec<u64> = record.history.ancestry(number).collect();
    let length = ancestry.len();
    let explained = EXPLAINED.into_iter().filter(move |&(window, _)| window * 2 < length).map(move |(window, wide)| {
        let mut steps = causes.of(ancestry[window], wide);
        steps.extend(ancestry[..window].iter().rev());
        (steps, Manner::Navigating)
    });

    let direct = shortest(record, number).into_iter().map(|steps| (steps, Manner::Faithful));
    let moves = |steps: Vec<u64>| steps.into_iter().filter_map(|step| record.as_move(step)).collect::<Vec<_>>();
    let whole = std::iter::once_with(move || (record.whole_path(number), Manner::Faithful));
    let mut tried = FxHashSet::default();
    direct.chain(explained).map(move |(steps, manner)| (moves(steps), manner)).chain(whole).filter(
        move |(path, manner)| {
            tried.insert(stable_hash((path.iter().map(|step| &step.action).collect::<Vec<_>>(), manner)))
        },
    )
}

/// The candidates for a finding that was raised at step `first` and at the steps `later`. Of all those, the ones that
/// the graph reaches soonest go first.
pub fn candidates_of_any<'a>(
    record: &'a Record,
    first: u64,
    later: &[u64],
) -> impl Iterator<Item = (Vec<Move>, Manner)> + use<'a> {
    let start = |number: u64| record.history.step(number).parent.and_then(|parent| record.history.step(parent).to);
    let mut starts = FxHashSet::default();
    let mut steps: Vec<u64> =
        [first].iter().chain(later).copied().filter(|&number| starts.insert(start(number))).collect();
    steps.sort_by_cached_key(|&number| shortest(record, number).first().map_or(usize::MAX, Vec::len));
    let quick = steps.into_iter().take(OCCURRENCES).take_while(move |&number| number != first);
    quick
        .flat_map(|number| candidates(record, number).take(SHORTEST + 2).filter(|(path, _)| path.len() < QUICK))
        .chain(candidates(record, first))
}

/// Shortest ways through the graph to where the step began, each followed by the step. Each avoids the newest link of
/// the one before, as the newest is the likeliest to depend on data.
fn shortest(record: &Record, number: u64) -> Vec<Vec<u64>> {
    let history = &record.history;
    let start = history.step(number).parent.and_then(|parent| history.step(parent).to);
    let (Some(first), Some(start)) = (history.first, start) else { return Vec::new() };
    let mut avoided = Vec::new();
    let ways = std::iter::from_fn(|| {
        let way = history.route(first, start, |link| !avoided.contains(&link.step))?;
        avoided.extend(way.iter().map(|link| link.step).max());
        Some(way.iter().map(|link| link.step).chain([number]).collect())
    });
    ways.take(SHORTEST).collect()
}
