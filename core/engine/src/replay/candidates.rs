//! Paths that may lead from a fresh install to where a step led, cheapest first.
//!
//! A screen can depend on data that was entered long before, which the graph of states does not show. So the
//! candidates keep ever more of what really happened, and the last is all of it.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Move, StateId};

use crate::record::Record;

/// How many of the graph's shortest paths are tried.
const SHORTEST: usize = 3;
/// Each further candidate repeats this many times more of the latest steps.
const GROWTH: usize = 4;

/// The candidates for reaching the result of step `number`, each once.
pub fn candidates(record: &Record, number: u64) -> impl Iterator<Item = Vec<Move>> {
    let ancestry: Vec<u64> = record.history.ancestry(number).collect();
    let length = ancestry.len();
    let windows =
        std::iter::successors(Some(1), |window| Some(window * GROWTH)).take_while(move |window| window * 2 < length);
    let recent = windows.map(move |window| {
        let mut steps = story(record, ancestry[window]);
        steps.extend(ancestry[..window].iter().rev());
        steps
    });
    let mut tried = FxHashSet::default();
    let partial = shortest(record, number).into_iter().chain([story(record, number)]).chain(recent);
    let paths = partial.map(|steps| steps.into_iter().filter_map(|step| record.as_move(step)).collect::<Vec<_>>());
    paths.chain(std::iter::once_with(move || record.whole_path(number))).filter(move |path| {
        tried.insert(seedwalk_sdk::stable_hash(path.iter().map(|step| &step.action).collect::<Vec<_>>()))
    })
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

/// How the step's result came about: the last stay in its activity, after the story of how the state in which that
/// stay began was first discovered. A list with a note in it was first seen after a note was saved, so its story has
/// the typing and the saving.
fn story(record: &Record, number: u64) -> Vec<u64> {
    let history = &record.history;
    let host = |number: u64| record.screens.page(history.step(number).screen).map(|page| &page.activity);
    let discovery = |state: StateId| history.place(state).map(|place| place.step);
    let mut steps = Vec::new();
    let mut next = Some(number);
    while let Some(last) = next {
        steps.push(last);
        let Some(parent) = history.step(last).parent else { break };
        let stay = history.ancestry(parent).take_while(|&step| host(step).is_some() && host(step) == host(parent));
        let stay: Vec<u64> = stay.take(STAY).collect();
        // The first step of the stay led into it, and its parent is where the story goes on.
        let outset = stay.last().map_or(Some(parent), |&first| history.step(first).parent);
        steps.extend(stay);
        next = outset.map(|outset| history.step(outset).to.and_then(discovery).unwrap_or(outset));
    }
    steps.reverse();
    steps
}

/// A story keeps at most this many steps of one stay, since an app may have only one activity.
const STAY: usize = 12;
