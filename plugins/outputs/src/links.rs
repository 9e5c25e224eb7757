//! The page graph as drawings want it.

use std::collections::{BTreeMap, HashMap};

use seedwalk_sdk::{Finding, Report, SeenTransition, Text};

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

/// The page that a finding is about: the one that shows it, or the one on which the app ended.
pub fn page_of<'a>(report: &'a Report, finding: &'a Finding) -> Option<&'a Text> {
    let app_ended = finding.screenshot.is_none();
    let Some(last) = finding.path.last() else {
        return report.pages.first().filter(|_| !app_ended).map(|seen| &seen.page.id);
    };
    let (from, key) = (last.page.as_ref()?, last.action.key());
    let taken = || report.transitions.iter().find(|taken| taken.from == *from && taken.action.key() == key);
    Some(if app_ended { from } else { taken().map_or(from, |taken| &taken.to) })
}
