//! The page beneath any menu or dialog.

use seedwalk_sdk::{Screen, Situation, StateId, stable_hash};

pub fn place(screen: &Screen) -> u64 {
    let fragment = screen.fragments().last().map(|fragment| &fragment.class);
    stable_hash((&screen.facts().activity, &screen.facts().route, fragment))
}

/// Whether wiping the app's data would lead to another page than this one.
pub fn wipe_leads_away(situation: &Situation<'_>) -> bool {
    place(situation.screen) != place(situation.model.state(StateId(0)).screen())
}
