//! RLDroid's states: an activity, a layout tree without texts, and a screenshot.

mod index;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tree;

use std::collections::BTreeMap;

use index::Index;
use seedwalk_sdk::{Context, Needs, Plugin, Result, Screen, StateAbstraction, serde_json};
use serde::{Deserialize, Serialize};
use thumbnail::{Series, Size, Thumbnail};
use tree::Tree;

seedwalk_sdk::options! {
    /// Options of [`LayoutImage`].
    pub struct LayoutImageOptions {
        /// A screen is a new state if its similarity to every known state is below this.
        #[schemars(range(min = 0.01, max = 1.0))]
        threshold: f64 = 0.99,
        /// The layout's share of the similarity. The image has the rest; at 1, no screenshots are taken for it.
        #[schemars(range(min = 0.0, max = 1.0))]
        layout_weight: f64 = 0.7,
        /// The width of the thumbnails that are compared.
        #[schemars(range(min = 1, max = 256))]
        thumbnail_width: usize = 45,
        /// The height of the thumbnails that are compared.
        #[schemars(range(min = 1, max = 256))]
        thumbnail_height: usize = 90,
        /// The similarity from which a replay takes a screen to be the one that it expected.
        #[schemars(range(min = 0.0, max = 1.0))]
        replay_threshold: f64 = 0.8,
    }
}

/// The `layout-image` state abstraction.
pub struct LayoutImage {
    options: LayoutImageOptions,
    activities: BTreeMap<String, Index>,
    states: u64,
    series: Series,
}

#[derive(Clone, Copy)]
struct Formula {
    layout_weight: f64,
}

impl Formula {
    /// Written as losses from 1, so that equal screens score exactly 1 and rounding never reverses a bound.
    fn similarity(self, distance: usize, nodes: usize, image: f64) -> f64 {
        1.0 - self.layout_weight * (distance as f64 / nodes.max(1) as f64) - (1.0 - self.layout_weight) * (1.0 - image)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedLayout {
    activity: String,
    tree: Tree,
    thumbnails: Vec<(u64, String)>,
}

impl LayoutImage {
    fn size(&self) -> Size {
        Size(self.options.thumbnail_width, self.options.thumbnail_height)
    }

    fn formula(&self) -> Formula {
        Formula { layout_weight: self.options.layout_weight }
    }

    fn thumbnail(&self, screen: &Screen) -> Thumbnail {
        Thumbnail::of(screen.screenshot(), self.size())
    }
}

impl Plugin for LayoutImage {
    const NAME: &str = "layout-image";
    const ABOUT: &str = "RLDroid's states: tree edit distance of the layouts and correlation of the screenshots";
    type Options = LayoutImageOptions;

    fn new(options: LayoutImageOptions, _: &Context) -> Result<Self> {
        Ok(Self { options, activities: BTreeMap::new(), states: 0, series: Series::default() })
    }

    fn needs(&self) -> Needs {
        Needs { screenshots: self.options.layout_weight < 1.0, ..Needs::default() }
    }

    fn save(&self) -> Result<serde_json::Value> {
        let layouts = self.activities.iter().flat_map(|(activity, index)| {
            index.layouts().map(|(tree, states)| SavedLayout {
                activity: activity.clone(),
                tree: tree.clone(),
                thumbnails: states.iter().map(|(state, thumbnail)| (*state, thumbnail.encode())).collect(),
            })
        });
        Ok(serde_json::to_value(layouts.collect::<Vec<_>>())?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        (self.activities, self.states) = (BTreeMap::new(), 0);
        let size = self.size();
        for SavedLayout { activity, tree, thumbnails } in serde_json::from_value::<Vec<_>>(saved)? {
            let index = self.activities.entry(activity).or_default();
            for (state, thumbnail) in thumbnails {
                index.insert(state, tree.clone(), Thumbnail::decode(&thumbnail, size)?);
                self.states += 1;
            }
        }
        Ok(())
    }
}

impl StateAbstraction for LayoutImage {
    fn classify(&mut self, screen: &Screen) -> Result<u64> {
        let (tree, size, formula) = (Tree::of(screen), self.size(), self.formula());
        let thumbnail = self.series.next(screen.screenshot(), size);
        let index = self.activities.entry(screen.facts().activity.to_string()).or_default();
        Ok(index.find(&tree, &thumbnail, formula, self.options.threshold).unwrap_or_else(|| {
            index.insert(self.states, tree, thumbnail);
            self.states += 1;
            self.states - 1
        }))
    }

    fn similarity(&mut self, a: &Screen, b: &Screen) -> Result<f64> {
        if a.facts().activity != b.facts().activity {
            return Ok(0.0);
        }
        let (formula, image) = match a.screenshot().and(b.screenshot()) {
            Some(_) => (self.formula(), self.thumbnail(a).correlation(&self.thumbnail(b))),
            None => (Formula { layout_weight: 1.0 }, 1.0),
        };
        let (a, b) = (Tree::of(a), Tree::of(b));
        Ok(formula.similarity(a.distance(&b), a.size() + b.size(), image))
    }

    fn replay_threshold(&self) -> f64 {
        self.options.replay_threshold
    }
}
