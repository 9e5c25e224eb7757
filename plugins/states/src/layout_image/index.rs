//! Finds the known state that is most like a screen, without comparing the screen with each in full.

use rustc_hash::FxHashMap;
use seedwalk_sdk::stable_hash;

use super::{
    Formula,
    thumbnail::Thumbnail,
    tree::{Census, Tree},
};

/// The known states of one activity.
#[derive(Default)]
pub struct Index {
    layouts: Vec<Layout>,
    by_hash: FxHashMap<u64, usize>,
}

/// The states that share a tree, so that it is kept and compared once.
struct Layout {
    tree: Tree,
    census: Census,
    states: Vec<(u64, Thumbnail)>,
}

/// A state that the cheap bounds could not rule out.
struct Candidate<'a> {
    /// Its similarity is at most this.
    ceiling: f64,
    state: u64,
    thumbnail: &'a Thumbnail,
    layout: usize,
    least_distance: usize,
}

impl Index {
    pub fn insert(&mut self, state: u64, tree: Tree, thumbnail: Thumbnail) {
        let layout = *self.by_hash.entry(stable_hash(&tree)).or_insert_with(|| {
            self.layouts.push(Layout { census: tree.census(), tree, states: Vec::new() });
            self.layouts.len() - 1
        });
        self.layouts[layout].states.push((state, thumbnail));
    }

    /// Each tree, with the states that have it.
    pub fn layouts(&self) -> impl Iterator<Item = (&Tree, &[(u64, Thumbnail)])> {
        self.layouts.iter().map(|layout| (&layout.tree, layout.states.as_slice()))
    }

    /// The most similar state that reaches `threshold`, and among equals the one with the lowest number.
    pub fn find(&self, tree: &Tree, thumbnail: &Thumbnail, formula: Formula, threshold: f64) -> Option<u64> {
        let (mut best, mut floor) = (None, threshold);
        // The floor only rises, but a better picture allows a larger distance, so each result comes with its limit.
        let mut distances: FxHashMap<usize, (usize, Option<usize>)> = FxHashMap::default();
        for candidate in self.candidates(tree, thumbnail, formula, threshold) {
            if candidate.ceiling < floor {
                break;
            }
            let other = &self.layouts[candidate.layout].tree;
            let (nodes, image) = (tree.size() + other.size(), thumbnail.correlation(candidate.thumbnail));
            let affordable = |&distance: &usize| formula.similarity(distance, nodes, image) >= floor;
            let Some(limit) = (candidate.least_distance..=nodes).take_while(affordable).last() else { continue };
            let distance = match distances.get(&candidate.layout) {
                Some(&(tried, distance)) if distance.is_some() || tried >= limit => distance,
                _ => {
                    let distance = tree.distance_within(other, limit);
                    distances.insert(candidate.layout, (limit, distance));
                    distance
                }
            };
            let Some(similarity) = distance.map(|distance| formula.similarity(distance, nodes, image)) else {
                continue;
            };
            if similarity > floor || (similarity == floor && best.is_none_or(|best| candidate.state < best)) {
                (best, floor) = (Some(candidate.state), similarity);
            }
        }
        best
    }

    /// The states whose ceiling reaches `threshold`, highest first.
    fn candidates(&self, tree: &Tree, thumbnail: &Thumbnail, formula: Formula, threshold: f64) -> Vec<Candidate<'_>> {
        let census = tree.census();
        let mut candidates = Vec::new();
        for (layout, known) in self.layouts.iter().enumerate() {
            let (least_distance, nodes) = (census.least_distance(&known.census), tree.size() + known.tree.size());
            if formula.similarity(least_distance, nodes, 1.0) < threshold {
                continue;
            }
            for (state, other) in &known.states {
                let ceiling = formula.similarity(least_distance, nodes, thumbnail.most_correlation(other));
                if ceiling >= threshold {
                    candidates.push(Candidate { ceiling, state: *state, thumbnail: other, layout, least_distance });
                }
            }
        }
        candidates.sort_unstable_by(|a, b| b.ceiling.total_cmp(&a.ceiling));
        candidates
    }
}
