//! What a button is probably for, going by the English words in its label and id.

use seedwalk_ledger::{Words, is_up};
use seedwalk_sdk::{Event, Flags, Offer, Situation};

const LEAVES: &str = "cancel close back exit quit discard decline dismiss logout";
const DESTROYS: &str = "delete remove clear erase reset trash wipe";
const COMMITS: &str = "save ok done create confirm submit next continue apply go login sign send register update \
                       rename accept yes finish unlock check verify";
const USES_FIELDS: &str = "add insert set search find calculate fab";

/// A label with more words than this is content, whatever they are.
const LONGEST_COMMAND: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Other,
    /// It takes the fields' texts, and the form probably stays.
    UsesFields,
    /// It hands in the form, which probably closes.
    Commits,
    Destroys,
    Leaves,
}

pub fn role(situation: &Situation<'_>, offer: &Offer) -> Role {
    let Some(index) = offer.node().filter(|_| offer.event() == Event::Click) else { return Role::Other };
    let (node, label) = (&situation.screen.nodes()[index], situation.screen.label(index));
    if is_up(situation.screen, index) {
        return Role::Leaves;
    }
    if node.is(Flags::CHECKABLE) || label.split_whitespace().count() > LONGEST_COMMAND {
        return Role::Other;
    }
    let words = Words::of([label, node.short_id()]);
    if words.any_of(DESTROYS) {
        Role::Destroys
    } else if words.any_of(COMMITS) || node.id == "android:id/button1" {
        Role::Commits
    } else if words.any_of(USES_FIELDS) {
        Role::UsesFields
    } else if words.any_of(LEAVES) {
        Role::Leaves
    } else {
        Role::Other
    }
}

/// Whether the offer hands in the screen's fields.
pub fn submits(situation: &Situation<'_>, offer: &Offer) -> bool {
    offer.event() == Event::Submit || matches!(role(situation, offer), Role::Commits | Role::UsesFields)
}

/// The offers to type into the screen's empty fields.
pub fn empty_fields<'a>(situation: &Situation<'a>) -> impl Iterator<Item = &'a Offer> + use<'a> {
    let nodes = situation.screen.nodes();
    let is_empty = move |node: usize| nodes[node].text.is_empty();
    situation.offers.iter().filter(move |offer| offer.event() == Event::Type && offer.node().is_some_and(is_empty))
}
