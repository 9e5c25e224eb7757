//! DroidWalker's states: a hash of the layout's structure, in which order and repeated rows do not count.

use seedwalk_sdk::{Context, Flags, Plugin, Result, Screen, StateAbstraction, stable_hash};

seedwalk_sdk::options! {
    /// Options of [`Structure`].
    pub struct StructureOptions {
        /// The similarity from which two children pair up, and from which a replay accepts a screen.
        #[schemars(range(min = 0.0, max = 1.0))]
        threshold: f64 = 0.7,
    }
}

/// The `structure` state abstraction.
pub struct Structure(StructureOptions);

/// The top window of a screen, with the hash of each of its nodes.
struct Hashed<'a> {
    screen: &'a Screen,
    root: usize,
    hashes: Vec<u64>,
}

impl<'a> Hashed<'a> {
    fn of(screen: &'a Screen) -> Option<Self> {
        let root = screen.front().next()?;
        let mut hashes = vec![0; screen.nodes().len()];
        for index in screen.subtree(root).rev() {
            let node = &screen.nodes()[index];
            let mut children: Vec<u64> = screen.children(index).map(|child| hashes[child]).collect();
            children.sort_unstable();
            if node.is(Flags::LIST) {
                children.dedup();
            }
            hashes[index] = stable_hash((node.class.as_str(), children));
        }
        Some(Self { screen, root, hashes })
    }

    fn size(&self, node: usize) -> f64 {
        self.screen.subtree(node).len() as f64
    }

    fn similarity(&self, node: usize, other: &Self, counterpart: usize, threshold: f64) -> f64 {
        if self.hashes[node] == other.hashes[counterpart] {
            return 1.0;
        }
        if self.screen.nodes()[node].class != other.screen.nodes()[counterpart].class {
            return 0.0;
        }
        let mut unpaired: Vec<usize> = other.screen.children(counterpart).collect();
        let mut hits = 1.0;
        for child in self.screen.children(node) {
            let similarities = unpaired.iter().map(|&rival| self.similarity(child, other, rival, threshold));
            if let Some((place, similarity)) = similarities.enumerate().find(|&(_, value)| value >= threshold) {
                hits += similarity * self.size(child);
                unpaired.remove(place);
            }
        }
        (2.0 * hits / (self.size(node) + other.size(counterpart))).min(1.0)
    }
}

impl Plugin for Structure {
    const NAME: &str = "structure";
    const ABOUT: &str = "DroidWalker's states: a hash of the layout's structure";
    type Options = StructureOptions;

    fn new(options: StructureOptions, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl StateAbstraction for Structure {
    fn classify(&mut self, screen: &Screen) -> Result<u64> {
        let root = Hashed::of(screen).map(|tree| tree.hashes[tree.root]);
        Ok(stable_hash((screen.facts().activity.as_str(), root)))
    }

    fn similarity(&mut self, a: &Screen, b: &Screen) -> Result<f64> {
        if a.facts().activity != b.facts().activity {
            return Ok(0.0);
        }
        Ok(match (Hashed::of(a), Hashed::of(b)) {
            (Some(a), Some(b)) => a.similarity(a.root, &b, b.root, self.0.threshold),
            (a, b) => f64::from(a.is_none() && b.is_none()),
        })
    }

    fn replay_threshold(&self) -> f64 {
        self.0.threshold
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::screen;

    use super::*;

    fn state(outline: &str) -> u64 {
        Structure(StructureOptions::default()).classify(&screen("app.Main", outline)).unwrap()
    }

    fn similarity(a: &str, b: &str) -> f64 {
        Structure(StructureOptions::default()).similarity(&screen("app.Main", a), &screen("app.Main", b)).unwrap()
    }

    #[test]
    fn order_texts_and_ids_do_not_count() {
        assert_eq!(state("Frame\n Button #a \"One\"\n Text"), state("Frame\n Text \"Two\"\n Button #b"));
        assert_ne!(state("Frame\n Button\n Text"), state("Frame\n Button\n  Text"));
    }

    #[test]
    fn equal_children_count_once_only_in_a_list() {
        assert_eq!(state("List list\n Row\n  Text"), state("List list\n Row\n  Text\n Row\n  Text"));
        assert_ne!(state("List list\n Row\n  Text"), state("List list\n Row\n  Text\n Row\n  Image"));
        assert_ne!(state("List list\n Row"), state("List list"));
        assert_ne!(state("Frame\n Row"), state("Frame\n Row\n Row"));
    }

    #[test]
    fn the_activity_and_the_top_window_name_the_state() {
        assert_eq!(state("Frame\n Button\nFrame @dialog\n Text"), state("Frame\n Image\nFrame @dialog\n Text"));
        let mut structure = Structure(StructureOptions::default());
        assert_ne!(structure.classify(&screen("app.Other", "Frame")).unwrap(), state("Frame"));
    }

    #[test]
    fn similarity_follows_the_worked_example() {
        // The rows score 2·3/(3+4) and pair up. The root has 1 + 6/7·3 + 1 hits among 5 + 7 nodes.
        let a = "Frame\n Row\n  Text\n  Image\n Button";
        let b = "Frame\n Banner\n Row\n  Text\n  Image\n  Switch\n Button";
        assert!((similarity(a, b) - 2.0 * (2.0 + 18.0 / 7.0) / 12.0).abs() < 1e-12);
        assert_eq!(similarity(a, a), 1.0);
        assert_eq!(similarity("Frame\n Text", "Grid\n Text"), 0.0);
    }

    #[test]
    fn a_child_pairs_once_and_only_from_the_threshold() {
        assert_eq!(similarity("Frame\n Text\n Text\n Text", "Frame\n Text"), 4.0 / 6.0);
        assert_eq!(similarity("Frame\n Row\n  Text", "Frame\n Row\n  Image"), 2.0 / 6.0);
    }

    #[test]
    fn similarity_is_capped() {
        let long = "Frame\n List list\n  Row\n  Row\n  Row\n  Row";
        assert_eq!(similarity(long, "Frame\n Banner\n List list\n  Row"), 1.0);
    }
}
