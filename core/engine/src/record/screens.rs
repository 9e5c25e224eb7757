//! Every screen of a run, in little memory.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use seedwalk_sdk::{Capture, Node, Page, Screen, ScreenId};

use crate::folder::StoredScreen;

/// Limits far above any real screen: what plugins do with one recurses over its depth, and a page's id is copied often.
const MOST_NODES: usize = 100_000;
const DEEPEST: u32 = 1000;
const LONGEST_PAGE_ID: usize = 2000;
/// How many unpacked screens a [`Cache`] holds.
const CACHED: usize = 4096;

#[derive(Default)]
pub struct Screens {
    nodes: IndexSet<Node, FxBuildHasher>,
    /// About how many bytes each node takes.
    sizes: Vec<u64>,
    screens: FxHashMap<ScreenId, (StoredScreen, Option<Page>)>,
    /// About how many bytes all screens would take if they shared no nodes.
    pub unpacked: u64,
}

impl Screens {
    /// The entry that adds `screen`, or `None` if it is known.
    pub fn pack(&self, screen: &Screen) -> Option<StoredScreen> {
        self.pack_as(screen.id(), screen)
    }

    /// The same for a screen that another version may have hashed otherwise.
    pub fn pack_as(&self, id: ScreenId, screen: &Screen) -> Option<StoredScreen> {
        if self.contains(id) {
            return None;
        }
        let mut new: IndexSet<&Node, FxBuildHasher> = IndexSet::default();
        let numbers = screen.nodes().iter().map(|node| {
            self.nodes.get_index_of(node).unwrap_or_else(|| self.nodes.len() + new.insert_full(node).0) as u32
        });
        Some(StoredScreen {
            id,
            facts: screen.facts().clone(),
            fragments: screen.fragments().to_vec(),
            windows: screen.windows().to_vec(),
            nodes: numbers.collect(),
            new_nodes: new.into_iter().cloned().collect(),
        })
    }

    pub fn add(&mut self, mut stored: StoredScreen) -> Result<(), String> {
        if self.contains(stored.id) {
            return Err("a screen is stored twice".to_owned());
        } else if stored.nodes.len() > MOST_NODES || stored.new_nodes.iter().any(|node| node.depth > DEEPEST) {
            return Err(format!("a screen has over {MOST_NODES} nodes or over {DEEPEST} levels"));
        }
        for node in std::mem::take(&mut stored.new_nodes) {
            let bytes = size_of::<Node>() + serde_json::to_vec(&node).map_or(0, |json| json.len());
            self.sizes.extend(self.nodes.insert(node).then_some(bytes as u64));
        }
        let sizes = stored.nodes.iter().map(|&number| self.sizes.get(number as usize));
        self.unpacked += sizes.sum::<Option<u64>>().ok_or("a screen has a node that was never stored")?;
        let page = Screen::new(capture(&stored, Vec::new())).page().cloned();
        if page.as_ref().is_some_and(|page| page.id.len() + page.activity.len() > LONGEST_PAGE_ID) {
            return Err("a page has an impossibly long name".to_owned());
        }
        self.screens.insert(stored.id, (stored, page));
        Ok(())
    }

    pub fn cache(&self) -> Cache<'_> {
        Cache { screens: self, unpacked: FxHashMap::default() }
    }

    pub fn contains(&self, id: ScreenId) -> bool {
        self.screens.contains_key(&id)
    }

    pub fn page(&self, id: ScreenId) -> Option<&Page> {
        self.screens.get(&id)?.1.as_ref()
    }

    /// The screen, without a screenshot. One that was never stored counts as outside the app.
    pub fn get(&self, id: ScreenId) -> Screen {
        self.screens.get(&id).map_or_else(Screen::outside, |(stored, _)| {
            Screen::new(capture(
                stored,
                stored.nodes.iter().map(|&number| self.nodes[number as usize].clone()).collect(),
            ))
        })
    }
}

/// For going through steps, which mostly show screens that were seen lately.
pub struct Cache<'a> {
    screens: &'a Screens,
    unpacked: FxHashMap<ScreenId, Screen>,
}

impl Cache<'_> {
    pub fn get(&mut self, id: ScreenId) -> Screen {
        if self.unpacked.len() > CACHED {
            self.unpacked.clear();
        }
        self.unpacked.entry(id).or_insert_with(|| self.screens.get(id)).clone()
    }
}

fn capture(stored: &StoredScreen, nodes: Vec<Node>) -> Capture {
    Capture { facts: stored.facts.clone(), fragments: stored.fragments.clone(), windows: stored.windows.clone(), nodes }
}
