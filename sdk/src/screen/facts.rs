//! What a device reports about a screen besides its nodes.

use abi_stable::StableAbi;
use serde::{Deserialize, Serialize};

use crate::{Extras, Node, Rect, Text};

/// Everything that a device saw. [`Screen::new`](crate::Screen::new) turns it into a screen.
///
/// A device leaves out what it cannot tell, which only makes the page coarser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Capture {
    /// Facts about the screen as a whole.
    pub facts: Facts,
    /// The visible fragments of the activity, outermost first, without dialog fragments.
    pub fragments: Vec<Fragment>,
    /// The app's visible windows from bottom to top. The n-th belongs to the n-th node of depth 0.
    pub windows: Vec<Window>,
    /// The nodes of all windows, in pre-order.
    pub nodes: Vec<Node>,
}

/// Facts about a screen as a whole.
#[repr(C)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The class of the app's resumed activity (an alias's target). Empty when the app is not in front.
    pub activity: Text,
    /// The route pattern of a navigation library's destination that is no fragment, such as `note/{id}`.
    #[serde(skip_serializing_if = "Text::is_empty")]
    pub route: Text,
    /// The display's width in pixels.
    pub width: u32,
    /// The display's height in pixels.
    pub height: u32,
    /// The display's dots per inch; at 160, one dp is one pixel.
    pub density: u32,
    /// Whether the Menu key would open a menu that no button on the screen opens.
    pub menu_key: bool,
    /// Further facts.
    #[serde(skip_serializing_if = "Extras::is_empty")]
    pub extras: Extras,
}

/// A visible fragment.
#[repr(C)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
pub struct Fragment {
    /// Its class.
    pub class: Text,
    /// The visible part of its view.
    pub bounds: Rect,
}

/// What a window is for.
#[repr(u8)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WindowKind {
    /// An activity's own window.
    #[default]
    Activity,
    /// A dialog or a bottom sheet.
    Dialog,
    /// An options menu, an overflow menu, or a submenu of one.
    OptionsMenu,
    /// A context menu, or a submenu of one.
    ContextMenu,
    /// A popup menu, or any other popup that takes the focus.
    PopupMenu,
    /// A spinner's list or a field's suggestions. It belongs to the page beneath.
    Dropdown,
    /// A window that leaves those beneath usable, such as zoom buttons or a tooltip.
    Overlay,
}

/// A window of the app.
#[repr(C)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
#[serde(default)]
pub struct Window {
    /// What it is for.
    pub kind: WindowKind,
    /// What tells a dialog from others, or empty if unknown. See [`Page::dialog`](crate::Page::dialog).
    #[serde(skip_serializing_if = "Text::is_empty")]
    pub origin: Text,
}
