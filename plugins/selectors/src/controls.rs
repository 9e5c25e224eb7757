//! What a button is probably for, going by the English words in its label and id.

use seedwalk_ledger::Words;
use seedwalk_sdk::{Event, Flags, Offer, Situation};

const LEAVES: &str = "cancel close back exit quit discard decline dismiss logout up";
const DESTROYS: &str = "delete remove clear erase reset trash wipe";
const COMMITS: &str = "save ok done add create confirm submit next continue apply search find go login sign send \
                       register set update rename accept yes finish insert unlock fab";

/// A label with more words than this is content, whatever they are.
const LONGEST_COMMAND: usize = 4;

/// In the order in which a page's buttons are best tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Other,
    Commits,
    Destroys,
    Leaves,
}

pub fn role(situation: &Situation<'_>, offer: &Offer) -> Role {
    let Some(index) = offer.node().filter(|_| offer.event() == Event::Click) else { return Role::Other };
    let (node, label) = (&situation.screen.nodes()[index], situation.screen.label(index));
    if node.is(Flags::CHECKABLE) || label.split_whitespace().count() > LONGEST_COMMAND {
        return Role::Other;
    }
    let words = Words::of([label, node.short_id()]);
    if words.any_of(DESTROYS) {
        Role::Destroys
    } else if words.any_of(COMMITS) || node.id == "android:id/button1" {
        Role::Commits
    } else if words.any_of(LEAVES) {
        Role::Leaves
    } else {
        Role::Other
    }
}

/// Whether the offer hands in the screen's fields.
pub fn submits(situation: &Situation<'_>, offer: &Offer) -> bool {
    offer.event() == Event::Submit || role(situation, offer) == Role::Commits
}

/// The offers to type into the screen's empty fields.
pub fn empty_fields<'a>(situation: &Situation<'a>) -> impl Iterator<Item = &'a Offer> + use<'a> {
    let nodes = situation.screen.nodes();
    let is_empty = move |node: usize| nodes[node].text.is_empty();
    situation.offers.iter().filter(move |offer| offer.event() == Event::Type && offer.node().is_some_and(is_empty))
}
