//! What a button is probably for, going by the English words in its label and id.

use seedwalk_sdk::{Event, Flags, Offer, Screen};

use crate::{Words, is_up};

const LEAVES: &str = "cancel close back exit quit discard decline dismiss logout";
const DESTROYS: &str = "delete remove clear erase reset trash wipe";
const COMMITS: &str = "save ok done create confirm submit next continue apply go login sign send register update \
                       rename accept yes finish unlock check verify";
const USES_FIELDS: &str = "add insert set search find calculate fab";

/// A label with more words than this is content, whatever they are.
const LONGEST_COMMAND: usize = 4;

/// What a button is probably for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Anything else, and whatever is no tap.
    Other,
    /// It takes the fields' texts, and the form probably stays.
    UsesFields,
    /// It hands in the form, which probably closes.
    Commits,
    /// It deletes something.
    Destroys,
    /// It closes the screen without saving.
    Leaves,
}

/// What one of the screen's offers is probably for.
pub fn role(screen: &Screen, offer: &Offer) -> Role {
    let Some(index) = offer.node().filter(|_| offer.event() == Event::Click) else { return Role::Other };
    let (node, label) = (&screen.nodes()[index], screen.label(index));
    if is_up(screen, index) {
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
