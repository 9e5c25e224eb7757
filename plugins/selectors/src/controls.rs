//! The controls of a form.

use seedwalk_ledger::{Role, role};
use seedwalk_sdk::{Event, Offer, Situation};

/// Whether the offer hands in the screen's fields.
pub fn submits(situation: &Situation<'_>, offer: &Offer) -> bool {
    offer.event() == Event::Submit || matches!(role(situation.screen, offer), Role::Commits | Role::UsesFields)
}

/// The offers to type into the screen's empty fields.
pub fn empty_fields<'a>(situation: &Situation<'a>) -> impl Iterator<Item = &'a Offer> + use<'a> {
    let nodes = situation.screen.nodes();
    let is_empty = move |node: usize| nodes[node].text.is_empty();
    situation.offers.iter().filter(move |offer| offer.event() == Event::Type && offer.node().is_some_and(is_empty))
}
