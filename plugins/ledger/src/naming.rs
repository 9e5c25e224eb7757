//! Names for a screen's events that hold across the states of its page.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Event, Flags, Node, Offer, PageKind, Screen, Transition, Widget, WindowKind, letters, stable_hash};

/// A list that shows no more rows than this is short, even if it scrolls by a few pixels.
const SHORT_LIST: usize = 7;

/// What the ledger knows an offer by.
pub struct Name {
    /// Equal for the same event, whichever state of the page offers it.
    pub event: u64,
    /// Equal for events that are probably alike, such as taps on a list's rows.
    pub family: u64,
    /// Whether it is a row that is partly hidden, so that its family is unknown.
    pub partial: bool,
    /// Whether it is one of many that come from the app's data.
    pub repeats: bool,
}

/// Whether the event scrolls.
pub fn is_scroll(event: Event) -> bool {
    matches!(event, Event::ScrollUp | Event::ScrollDown | Event::ScrollLeft | Event::ScrollRight)
}

/// Whether the node is a toolbar's Up, home or drawer button, whose label may hold the page's title, or nothing.
pub fn is_up(screen: &Screen, index: usize) -> bool {
    let (node, density) = (&screen.nodes()[index], i64::from(screen.facts().density));
    let within = |pixels: i32, dp: i64| i64::from(pixels) * 160 < dp * density;
    let in_corner = within(node.bounds.left, 16) && within(node.bounds.top, 48) && within(node.bounds.height(), 100);
    let is_icon = |inner: &Node| inner.id == "android:id/up" || inner.id == "android:id/home";
    let is_arrow = node.id.is_empty() && node.class == "android.widget.ImageButton";
    screen.label(index) == "Navigate up"
        || (in_corner && (is_arrow || screen.nodes()[screen.subtree(index)].iter().any(is_icon)))
}

/// Whether a menu, a dialog or a spinner's list is open.
pub fn is_transient(screen: &Screen) -> bool {
    screen.page().is_some_and(|page| page.kind.is_transient())
        || screen.windows().iter().any(|window| window.kind == WindowKind::Dropdown)
}

/// Whether the step opened a menu or dialog, or brought more of one into view.
pub fn opens(transition: &Transition<'_>) -> bool {
    let (before, after) = (transition.before, transition.after);
    let closes = after.windows().len() < before.windows().len() && before.windows().starts_with(after.windows());
    let is_same = before.page() == after.page() && before.windows() == after.windows();
    // A submenu is a part of its menu's page.
    let is_menu = after.page().is_some_and(|page| page.kind == PageKind::Menu);
    is_transient(after) && !closes && (!is_same || is_menu || is_scroll(transition.step.action.event()))
}

/// What a screen's events belong to: its page and, for a dialog, its title. One line of a helper class may show all of
/// an app's dialogs, which are then one page.
pub fn scope(screen: &Screen) -> u64 {
    let Some(page) = screen.page() else { return 0 };
    stable_hash((page.id.as_str(), (page.kind == PageKind::Dialog).then(|| title(screen))))
}

/// A name for each of `offers`.
pub fn names(screen: &Screen, offers: &[Offer]) -> Vec<Name> {
    let Some(page) = screen.page() else { return Vec::new() };
    let scope = scope(screen);
    // Each item of a menu, or of a dialog's short list, is likely to do something of its own.
    let is_long =
        |list: usize| screen.nodes()[list].is(Flags::SCROLLABLE) && screen.children(list).count() > SHORT_LIST;
    let is_short = || !screen.front().any(is_long);
    let is_choice = page.kind == PageKind::Menu || (is_transient(screen) && is_short());
    let mut namesakes: FxHashMap<u64, Vec<String>> = FxHashMap::default();
    let overlays = screen.front().next().map_or(0, |root| screen.subtree(root).end);
    let mut whole = scope;
    let name = |offer: &Offer| {
        let kind = offer.event().name();
        let Some(node) = offer.node() else {
            // Where Back leads depends on more than the page. It is the last offer, so `whole` is complete.
            let event = stable_hash((if offer.event() == Event::Back { whole } else { scope }, kind));
            return Name { event, family: stable_hash((page.id.as_str(), kind)), partial: false, repeats: false };
        };
        let widget = screen.widget(node);
        let scrolls = is_scroll(offer.event());
        let row = widget.row && !scrolls;
        // A row that is partly hidden lacks some of its nodes, so its shape says nothing.
        let partial = row && screen.nodes()[node].is(Flags::CLIPPED);
        // An overlay, such as the bar that comes with selected text, is the same over every page.
        let (scope, place) = if node < overlays { (scope, page.id.as_str()) } else { (0, "") };
        let family = stable_hash((place, kind, widget.kind, (row && !partial).then_some(widget.shape)));
        let subject = if scrolls {
            let last = &screen.nodes()[screen.subtree(node).end - 1];
            stable_hash((widget.key(), letters(&widget.text), last.class.as_str(), last.short_id()))
        } else if goes_by_label(screen, node, &widget) {
            let label = stable_hash((kind, widget.kind, letters(&widget.text)));
            let is_row_itself = screen.parent(node).is_some_and(|list| screen.nodes()[list].is(Flags::LIST));
            let place = place_among(namesakes.entry(label).or_default(), widget.text, widget.row && !is_row_itself);
            stable_hash((label, place))
        } else {
            widget.key().0
        };
        let event = stable_hash((scope, kind, subject));
        whole = stable_hash((whole, event));
        let repeats = scrolls || (row && !is_choice);
        Name { event, family, partial, repeats }
    };
    offers.iter().map(name).collect()
}

/// Rows and widgets without ids change their positions as the page scrolls, but keep their labels.
fn goes_by_label(screen: &Screen, node: usize, widget: &Widget) -> bool {
    let is_fixed = || screen.nodes()[node].is(Flags::EDITABLE) || is_up(screen, node);
    widget.goes_by_label() && !widget.text.is_empty() && !is_fixed()
}

/// Tells `Item 1` from `Item 2`. Equal labels count apart too, unless they are the same button in every row.
fn place_among(namesakes: &mut Vec<String>, label: String, inside_row: bool) -> usize {
    namesakes.iter().position(|other| inside_row && *other == label).unwrap_or_else(|| {
        namesakes.push(label);
        namesakes.len() - 1
    })
}

/// A dialog's first two texts, up to its first control or whatever scrolls: its title and its message.
fn title(screen: &Screen) -> Vec<String> {
    let nodes = screen.nodes()[screen.front()].iter();
    let heading = nodes
        .take_while(|node| !node.is(Flags::LIST | Flags::SCROLLABLE | Flags::TOUCHABLE))
        .filter(|node| !node.text.is_empty());
    heading.take(2).map(|node| letters(&node.text)).collect()
}
