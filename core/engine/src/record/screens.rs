//! Every screen of a run, in little memory.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use seedwalk_sdk::{Capture, Node, Page, Screen, ScreenId};

use crate::folder::StoredScreen;

#[derive(Default)]
pub struct Screens {
    nodes: IndexSet<Node, FxBuildHasher>,
    screens: FxHashMap<ScreenId, (StoredScreen, Option<Page>)>,
}

impl Screens {
    /// The entry that adds `screen`, or `None` if it is known.
    pub fn pack(&self, screen: &Screen) -> Option<StoredScreen> {
        if self.screens.contains_key(&screen.id()) {
            return None;
        }
        let mut new: IndexSet<&Node, FxBuildHasher> = IndexSet::default();
        let numbers = screen.nodes().iter().map(|node| {
            self.nodes.get_index_of(node).unwrap_or_else(|| self.nodes.len() + new.insert_full(node).0) as u32
        });
        Some(StoredScreen {
            id: screen.id(),
            facts: screen.facts().clone(),
            fragments: screen.fragments().to_vec(),
            windows: screen.windows().to_vec(),
            nodes: numbers.collect(),
            new_nodes: new.into_iter().cloned().collect(),
        })
    }

    pub fn add(&mut self, mut stored: StoredScreen) -> Result<(), String> {
        self.nodes.extend(std::mem::take(&mut stored.new_nodes));
        if stored.nodes.iter().any(|&number| number as usize >= self.nodes.len()) {
            return Err("a screen has a node that was never stored".to_owned());
        }
        let page = Screen::new(capture(&stored, Vec::new())).page().cloned();
        self.screens.insert(stored.id, (stored, page));
        Ok(())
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

fn capture(stored: &StoredScreen, nodes: Vec<Node>) -> Capture {
    Capture { facts: stored.facts.clone(), fragments: stored.fragments.clone(), windows: stored.windows.clone(), nodes }
}
