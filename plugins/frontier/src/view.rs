//! Screens as the selector sees them.

use serde::{Deserialize, Serialize};

use crate::atlas::MoveId;

/// A screen, as the moves that it offers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct View {
    /// The page, or the dialog by its title.
    pub scope: u64,
    /// The scope and the families on it, so that it does not count how many rows a list has.
    pub shape: u64,
    /// The shape, and the kinds of widget that cannot be touched, such as an empty list's caption.
    pub looks: u64,
    pub setting: Setting,
    /// Equal for views with equal moves.
    pub signature: u64,
    /// With Back last.
    pub moves: Vec<MoveId>,
    /// How many of its fields are empty.
    pub blanks: u32,
    pub is_form: bool,
    pub is_transient: bool,
}

/// The circumstances in which a move is made. Those of a door are the default.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setting {
    /// The screen's looks, and the shape of the one that it was opened from.
    pub context: u64,
    /// For a menu or dialog, the move that opened it; the rows of a list count as one.
    pub opener: u64,
    /// Whether a fruitful step has changed the screen's looks since it was opened.
    pub is_changed: bool,
}
