//! Pages and their ids. The seed and every device name pages only through this module, so that they agree.

use abi_stable::StableAbi;
use serde::{Deserialize, Serialize};

use crate::{Capture, Text, WindowKind};

/// What sort of page it is.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StableAbi, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PageKind {
    /// An activity that no large fragment fills.
    Activity,
    /// A fragment that fills much of its activity.
    Fragment,
    /// An open menu, with its submenus.
    Menu,
    /// A dialog.
    Dialog,
    /// A navigation library's destination that is no fragment.
    Destination,
}

impl PageKind {
    /// Whether the page opens over another one.
    pub fn is_transient(self) -> bool {
        matches!(self, Self::Menu | Self::Dialog)
    }
}

/// How a menu is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MenuKind {
    /// By the Menu key or an action bar's overflow button.
    Options,
    /// By a long press.
    Context,
    /// By the app, beside a widget.
    Popup,
}

/// A node of the app's graph, as its users would think of it.
#[repr(C)]
#[derive(Clone, Debug, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
pub struct Page {
    /// The same in the seed, on every device and in every run.
    pub id: Text,
    /// What sort of page it is.
    pub kind: PageKind,
    /// A short name for people.
    pub name: Text,
    /// The activity that shows it; for a page that several show, one of them.
    pub activity: Text,
}

impl Page {
    /// An activity, by its class.
    pub fn activity(class: &str) -> Self {
        Self::new(PageKind::Activity, format!("activity:{class}"), simple_name(class), class)
    }

    /// A fragment, by its class. It is one page whichever activity shows it.
    pub fn fragment(activity: &str, class: &str) -> Self {
        Self::new(PageKind::Fragment, format!("fragment:{class}"), simple_name(class), activity)
    }

    /// A navigation library's destination that is no fragment, by its route pattern.
    pub fn destination(activity: &str, route: &str) -> Self {
        Self::new(PageKind::Destination, format!("destination:{route}"), route, activity)
    }

    /// A menu of this page. Its submenus are part of it.
    pub fn menu(&self, kind: MenuKind) -> Self {
        let kind = match kind {
            MenuKind::Options => "options",
            MenuKind::Context => "context",
            MenuKind::Popup => "popup",
        };
        let name = format!("{} {kind} menu", self.name);
        Self::new(PageKind::Menu, format!("menu:{}:{kind}", self.subject()), &name, &self.activity)
    }

    /// A dialog over this page. It is one page whichever page it opens over, unless `origin` is empty.
    ///
    /// `origin` is `preference/KEY` for a preference's dialog, or else the class of its dialog fragment. Otherwise it is
    /// the place in the app that showed it: `package.Class.method`, with `#2` for the second such place in that method.
    pub fn dialog(&self, origin: &str) -> Self {
        if origin.is_empty() {
            let name = format!("{} dialog", self.name);
            return Self::new(PageKind::Dialog, format!("dialog:over:{}", self.subject()), &name, &self.activity);
        }
        Self::new(PageKind::Dialog, format!("dialog:{origin}"), simple_name(origin), &self.activity)
    }

    pub(crate) fn showing(capture: &Capture) -> Option<Self> {
        let activity = capture.facts.activity.as_str();
        if activity.is_empty() {
            return None;
        }
        let base = match (capture.facts.route.as_str(), main_fragment(capture)) {
            ("", Some(class)) => Self::fragment(activity, class),
            ("", None) => Self::activity(activity),
            (route, _) => Self::destination(activity, route),
        };
        // Windows beneath the top activity's own belong to an activity that shows through it.
        let own = capture.windows.iter().rposition(|window| window.kind == WindowKind::Activity).unwrap_or(0);
        let (mut host, mut page) = (base.clone(), base.clone());
        for window in capture.windows.iter().skip(own) {
            match window.kind {
                WindowKind::Dialog => {
                    host = base.dialog(&window.origin);
                    page = host.clone();
                }
                WindowKind::OptionsMenu => page = host.menu(MenuKind::Options),
                WindowKind::ContextMenu => page = host.menu(MenuKind::Context),
                WindowKind::PopupMenu => page = host.menu(MenuKind::Popup),
                WindowKind::Activity | WindowKind::Dropdown | WindowKind::Overlay => {}
            }
        }
        Some(page)
    }

    fn new(kind: PageKind, id: String, name: &str, activity: &str) -> Self {
        Self { id: id.into(), kind, name: name.into(), activity: activity.into() }
    }

    fn subject(&self) -> &str {
        self.id.split_once(':').map_or(&self.id, |(_, subject)| subject)
    }
}

/// The innermost fragment that is at least half as large as the largest one, which must fill a quarter of the display.
/// A small fragment, such as a player's bar, is a part of its host's page.
fn main_fragment(capture: &Capture) -> Option<&str> {
    let display = i64::from(capture.facts.width) * i64::from(capture.facts.height);
    let largest = capture.fragments.iter().map(|fragment| fragment.bounds.area()).max()?;
    let main = capture.fragments.iter().rfind(|fragment| fragment.bounds.area() * 2 > largest)?;
    (largest * 4 >= display).then_some(&main.class)
}

/// Drops the package: the leading parts that start in lower case. An obfuscated name has no other parts and stays whole.
fn simple_name(name: &str) -> &str {
    let starts = std::iter::once(0).chain(name.match_indices('.').map(|(dot, _)| dot + 1));
    starts
        .map(|start| &name[start..])
        .find(|rest| rest.starts_with(char::is_uppercase))
        .filter(|rest| rest.len() > 2)
        .unwrap_or(name)
}
