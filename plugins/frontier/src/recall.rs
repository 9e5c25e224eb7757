//! Finding the saved data with which untried moves were last seen, once the present data hides them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::{
    atlas::{Atlas, GONE, MoveId},
    life::{Life, Origin},
    sort::Sort,
    worth::Yields,
};

/// What the lost moves must be worth together, in multiples of the best task within reach, and at least.
const MARGIN: f32 = 5.0;
const LEAST: f32 = 0.25;

/// How often data is brought back for one move.
const RECALLS: u8 = 2;

/// The data to go back to, if that is better than a task of the worth `rival`.
pub fn worth_recalling(
    atlas: &mut Atlas,
    yields: &Yields,
    life: &Life,
    within_reach: &FxHashSet<MoveId>,
    rival: f32,
) -> Option<Origin> {
    let mut lost: BTreeMap<Origin, (f32, Vec<MoveId>)> = BTreeMap::new();
    for (it, id) in atlas.moves.iter().zip((0..).map(MoveId)) {
        let is_open = !it.has_run() && !it.repeats && it.recalls < RECALLS && it.sort.prior() > Sort::Toggle.prior();
        let is_lost = it.misses < GONE && (it.misses > 0 || !within_reach.contains(&id));
        if is_open && is_lost && life.can_recall(it.origin) {
            let (worth, moves) = lost.entry(it.origin).or_default();
            *worth += yields.first_try(atlas, it) * it.luck / f32::from(1 + 2 * it.recalls);
            moves.push(id);
        }
    }
    let (origin, (worth, moves)) = lost.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    // A fresh install gives up all data, and not only the latest.
    let toll = if origin == Origin::default() { 2.5 } else { 1.0 };
    if worth < toll * LEAST.max(MARGIN * rival) {
        return None;
    }
    moves.into_iter().for_each(|id| atlas[id].recalls += 1);
    Some(origin)
}
