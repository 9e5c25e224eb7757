//! Ways into an app that no intent of another app can stand for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way in that the system holds open. Links and shares are plain intents: see [`Action::Open`](crate::Action::Open).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Door {
    /// What it is.
    pub kind: DoorKind,
    /// Which one it is. The device chooses a name that is the same in a replay, and that a user can make sense of.
    pub name: String,
}

/// The kind of a [`Door`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DoorKind {
    /// A tap on a notification, or on one of its buttons.
    Notification,
    /// A tap on one of the launcher's shortcuts.
    Shortcut,
    /// Placing a widget on the home screen, or a tap on one that is there.
    Widget,
    /// Something that the system announces, such as the end of booting.
    Broadcast,
    /// A kind that was added after this plugin was built.
    #[serde(other)]
    Other,
}

impl fmt::Display for Door {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DoorKind::Notification => "notification",
            DoorKind::Shortcut => "shortcut",
            DoorKind::Widget => "home-screen widget",
            DoorKind::Broadcast => "broadcast",
            DoorKind::Other => "door",
        };
        write!(f, "the {kind} {:?}", self.name)
    }
}
