//! The page graph with one edge for each pair of pages, as drawings want it.

use std::collections::{BTreeMap, HashMap};

use seedwalk_sdk::{Report, SeenTransition};

/// The transitions that `keep` accepts, by the indices in [`Report::pages`] of their two ends.
pub fn by_ends(report: &Report, keep: fn(&SeenTransition) -> bool) -> BTreeMap<(usize, usize), Vec<&SeenTransition>> {
    let indices: HashMap<_, _> = report.pages.iter().map(|seen| &seen.page.id).zip(0..).collect();
    let mut links: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for taken in report.transitions.iter().filter(|taken| keep(taken)) {
        if let (Some(&from), Some(&to)) = (indices.get(&taken.from), indices.get(&taken.to)) {
            links.entry((from, to)).or_default().push(taken);
        }
    }
    links
}
