//! What an app's package promises: the seed graph.

use serde::{Deserialize, Serialize};

use crate::{Event, Flags, Intent, Page, PageKind, Screen, screen::short_id};

/// The pages and transitions predicted from the package alone. It only guides, so it may be incomplete.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeedGraph {
    /// The app's package name.
    pub package: String,
    /// The pages, each id once.
    pub pages: Vec<SeedPage>,
    /// The predicted transitions.
    pub transitions: Vec<SeedTransition>,
    /// Ways in from outside that a user could take, such as deep links.
    pub entries: Vec<SeedEntry>,
    /// What could not be read, a line each.
    pub diagnostics: Vec<String>,
}

/// A predicted page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeedPage {
    /// Its id, kind and name.
    #[serde(flatten)]
    pub page: Page,
    /// The widgets of its layouts or its menu.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub widgets: Vec<SeedWidget>,
    /// The events that the app handles on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<SeedEvent>,
    /// For an activity, the names of the extras that it reads from its intent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<String>,
    /// A digest of its code and layouts, which tells whether another build has changed it. Empty if unknown.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub digest: String,
}

/// A predicted widget. What is unknown is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SeedWidget {
    /// The full resource name, such as `com.example:id/save`.
    pub id: String,
    /// Its class.
    pub class: String,
    /// Its text, or a menu item's title.
    pub text: String,
    /// Whether this stands for the rows of the list that `id` names.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rows: bool,
    /// For an item of a submenu, the titles of the items to open first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<String>,
    /// For a field, the constants that the app compares its text with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub constants: Vec<String>,
    /// Its text in the app's other languages. Only a page's events have these, for the widgets that go by their text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<String>,
}

/// An event that the app handles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeedEvent {
    /// The kind of event.
    pub event: Event,
    /// Its widget; all empty for a key.
    pub widget: SeedWidget,
    /// The method that handles it, or empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub handler: String,
}

/// A predicted transition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeedTransition {
    /// The id of the page where it starts.
    pub from: String,
    /// The id of the page where it ends.
    pub to: String,
    /// What causes it.
    #[serde(flatten)]
    pub cause: SeedEvent,
}

/// A way into the app from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeedEntry {
    /// The id of the page that it opens.
    pub page: String,
    /// The intent that another app would send.
    pub intent: Intent,
}

impl SeedWidget {
    /// The text that stands for the button at the start of an action bar.
    pub const UP: &str = "Navigate up";

    /// The platform's action bar puts the page's title before that button's text, and without an arrow calls it home.
    /// The app fills in a text's placeholders, so only what comes before the first one counts.
    fn is_called(&self, label: &str) -> bool {
        let is_up = self.text == Self::UP;
        let fits = |text: &String| match text.split_once('%') {
            Some((start, _)) if start.len() > 3 => label.starts_with(start),
            _ => label.eq_ignore_ascii_case(text) || (is_up && label.ends_with(text)),
        };
        fits(&self.text) || self.translations.iter().any(fits) || (is_up && label.ends_with("Navigate home"))
    }
}

impl SeedPage {
    /// A page of which nothing more is known yet.
    pub fn new(page: Page) -> Self {
        Self { page, widgets: Vec::new(), events: Vec::new(), extras: Vec::new(), digest: String::new() }
    }
}

impl SeedGraph {
    /// The seed's pages that are on a screen: its own page and, unless a menu or dialog covers them, its activity and
    /// visible fragments. Where the device's facts name no predicted page, the layout decides: the page of that activity
    /// with the most ids on the screen, if more than half of them are.
    pub fn pages_on(&self, screen: &Screen) -> Vec<&SeedPage> {
        let Some(page) = screen.page() else { return Vec::new() };
        let mut ids = vec![page.id.clone()];
        if !page.kind.is_transient() {
            ids.push(Page::activity(&page.activity).id);
            ids.extend(screen.fragments().iter().map(|fragment| Page::fragment(&page.activity, &fragment.class).id));
        }
        let mut pages: Vec<&SeedPage> = self.pages.iter().filter(|seed| ids.contains(&seed.page.id)).collect();
        if !pages.iter().any(|seed| seed.page.id == page.id && page.kind != PageKind::Activity) {
            let rivals = self.pages.iter().filter(|seed| {
                seed.page.activity == page.activity
                    && seed.page.kind.is_transient() == page.kind.is_transient()
                    && !ids.contains(&seed.page.id)
            });
            pages.extend(
                rivals
                    .filter_map(|seed| Some((layout_match(seed, screen)?, seed)))
                    .max_by_key(|(hits, _)| *hits)
                    .map(|(_, seed)| seed),
            );
        }
        pages
    }
}

fn layout_match(page: &SeedPage, screen: &Screen) -> Option<usize> {
    let nodes = &screen.nodes()[screen.front()];
    let ids = || page.widgets.iter().map(|widget| short_id(&widget.id)).filter(|id| !id.is_empty());
    let hits = ids().filter(|&id| nodes.iter().any(|node| node.short_id() == id)).count();
    (hits * 2 > ids().count()).then_some(hits)
}

impl SeedEvent {
    /// The nodes of [`Screen::front`] that this event can be sent to.
    pub fn nodes<'a>(&'a self, screen: &'a Screen) -> impl Iterator<Item = usize> + 'a {
        let (nodes, widget) = (screen.nodes(), &self.widget);
        let id = short_id(&widget.id);
        let has_id = move |node: usize| !id.is_empty() && nodes[node].id.ends_with(id) && nodes[node].short_id() == id;
        // A menu's rows do not carry their items' ids, so those go by their titles.
        let by_text =
            !widget.text.is_empty() && (id.is_empty() || screen.page().is_some_and(|page| page.kind == PageKind::Menu));
        screen.front().filter(move |&node| {
            let in_list =
                || screen.parent(node).is_some_and(|list| has_id(list) && (widget.rows || nodes[list].is(Flags::LIST)));
            let itself = || !widget.rows && has_id(node) && !nodes[node].is(Flags::LIST);
            let titled = || by_text && nodes[node].is(Flags::TOUCHABLE) && widget.is_called(screen.label(node));
            itself() || in_list() || titled()
        })
    }
}
