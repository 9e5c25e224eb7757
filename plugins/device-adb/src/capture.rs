//! Turns a dump into what the SDK takes, adding what a node's class and place imply.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Capture, Facts, Flags, Node, Text, Window, WindowKind};

use crate::parse::dumpsys::Layer;

const FIELDS: [&str; 2] = ["EditText", "AutoCompleteTextView"];
const RANGES: [&str; 2] = ["SeekBar", "RatingBar"];
/// These take the taps on their rows.
const ADAPTER_VIEWS: [&str; 3] = ["ListView", "GridView", "Gallery"];
const SIDEWAYS: [&str; 3] = ["HorizontalScrollView", "ViewPager", "Gallery"];

/// `nodes` are those of the app's active window, which the window manager has in `layer`.
pub fn capture(mut facts: Facts, layer: Layer, mut nodes: Vec<Node>) -> Capture {
    // Tells a replay that another device's screen is described in other ways.
    facts.extras.set("device", "adb");
    let mut above: Vec<usize> = Vec::new();
    for index in 0..nodes.len() {
        above.truncate(nodes[index].depth as usize);
        let inherited = above.last().map_or(Flags::empty(), |&parent| inherited(&nodes[parent], layer));
        nodes[index].flags |= inherited;
        describe(&mut nodes[index..]);
        above.push(index);
    }
    for list in nodes.iter_mut().filter(|node| is_a(node, &ADAPTER_VIEWS)) {
        list.flags.remove(Flags::CLICKABLE | Flags::LONG_CLICKABLE);
    }
    (0..nodes.len()).for_each(|index| mark_cut_rows(&mut nodes[index..]));
    let window = Window { kind: kind(layer, &nodes), origin: Text::default() };
    Capture { facts, fragments: Vec::new(), windows: vec![window], nodes }
}

fn is_a(node: &Node, classes: &[&str]) -> bool {
    classes.iter().any(|class| node.class.ends_with(class))
}

fn inherited(parent: &Node, layer: Layer) -> Flags {
    match is_a(parent, &ADAPTER_VIEWS) {
        // Some versions mark neither a menu's list nor its rows.
        true if layer != Layer::Activity => Flags::CLICKABLE,
        true => parent.flags & (Flags::CLICKABLE | Flags::LONG_CLICKABLE),
        false if is_a(parent, &["WebView"]) => Flags::WEB,
        false => parent.flags & Flags::WEB,
    }
}

/// Completes the first of `nodes`, which its descendants follow.
fn describe(nodes: &mut [Node]) {
    let Some((node, rest)) = nodes.split_first_mut() else { return };
    node.flags.set(Flags::RANGE, is_a(node, &RANGES));
    node.flags.set(Flags::LIST, is_a(node, &ADAPTER_VIEWS) || is_a(node, &["RecyclerView"]));
    if is_a(node, &FIELDS) {
        node.flags |= Flags::EDITABLE;
        node.flags.set(Flags::SUBMITS, node.short_id().to_ascii_lowercase().contains("search"));
        // An empty field gives its hint as its text.
        if node.text == node.hint {
            node.text = Text::default();
        }
    }
    if node.is(Flags::SCROLLABLE) {
        let (vertical, level) = (Flags::SCROLL_UP | Flags::SCROLL_DOWN, Flags::SCROLL_LEFT | Flags::SCROLL_RIGHT);
        let inside = rest.iter().take_while(|other| other.depth > node.depth);
        let mut tops = inside.filter(|other| other.depth == node.depth + 1).map(|child| child.bounds.top).peekable();
        let in_a_row = tops.next().is_some_and(|first| tops.peek().is_some() && tops.all(|top| top == first));
        node.flags.remove(match () {
            // A spinner "scrolls" through its choices, which a tap shows.
            () if is_a(node, &["Spinner"]) => Flags::SCROLLABLE,
            () if is_a(node, &SIDEWAYS) || in_a_row => vertical,
            () => level,
        });
    }
}

/// A dump has only the part of a row that is in view. If the first of `nodes` scrolls, a row at its edge that is lower
/// than all the whole ones is taken to be cut.
fn mark_cut_rows(nodes: &mut [Node]) {
    let Some((list, rest)) = nodes.split_first_mut().filter(|(list, _)| list.is(Flags::SCROLL_DOWN)) else { return };
    let inside = rest.iter_mut().take_while(|node| node.depth > list.depth).filter(|node| node.is(Flags::TOUCHABLE));
    let (at_edge, whole): (Vec<_>, Vec<_>) =
        inside.partition(|row| row.bounds.top <= list.bounds.top || row.bounds.bottom >= list.bounds.bottom);
    let mut lowest = FxHashMap::default();
    for row in whole {
        let height = lowest.entry(row.depth).or_insert(i32::MAX);
        *height = row.bounds.height().min(*height);
    }
    for row in at_edge {
        row.flags.set(Flags::CLIPPED, lowest.get(&row.depth).is_some_and(|&height| row.bounds.height() < height));
    }
}

/// A dump does not tell how a menu was opened, so each counts as a popup menu.
fn kind(layer: Layer, nodes: &[Node]) -> WindowKind {
    let has = |id| nodes.iter().any(|node| node.short_id() == id);
    match layer {
        Layer::Dialog => WindowKind::Dialog,
        Layer::Popup if has("text1") && !has("title") => WindowKind::Dropdown,
        Layer::Popup => WindowKind::PopupMenu,
        _ => WindowKind::Activity,
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{Screen, offers, testing};

    use super::*;

    fn offered(layer: Layer, outline: &str) -> (String, Vec<String>) {
        let Capture { facts, nodes, .. } = testing::capture("app.Main", outline);
        let screen = Screen::new(capture(facts, layer, nodes));
        let actions = offers(&screen, &[], &[]).iter().map(|offer| offer.action(&screen).to_string()).collect();
        (screen.page().unwrap().id.to_string(), actions)
    }

    #[test]
    fn classes_and_places_give_the_actions_that_a_dump_leaves_out() {
        let outline = "Frame\n EditText #name clickable\n ViewPager #tabs scrollable\n Spinner #unit clickable scrollable\n \
                       ListView #list clickable scrollable\n  TextView \"A\"\n  TextView \"B\"";
        let expected = [
            "type name",
            "scroll-right tabs",
            "scroll-left tabs",
            "click unit",
            "scroll-down \"A\" (list)",
            "scroll-up \"A\" (list)",
            "click \"A\"",
            "click \"B\"",
            "back",
        ];
        assert_eq!(offered(Layer::Activity, outline), ("activity:app.Main".into(), expected.map(Into::into).into()));
    }

    #[test]
    fn a_row_that_is_partly_out_of_view_is_marked() {
        let outline = format!("RecyclerView scrollable{}", "\n Row clickable".repeat(3));
        let Capture { facts, mut nodes, .. } = testing::capture("app.Main", &outline);
        nodes[0].bounds.bottom -= 20;
        nodes[3].bounds.bottom -= 20;
        let nodes = capture(facts, Layer::Activity, nodes).nodes;
        assert_eq!(nodes.iter().map(|node| node.is(Flags::CLIPPED)).collect::<Vec<_>>(), [false, false, false, true]);
    }

    #[test]
    fn a_menu_is_a_page_and_a_spinners_list_is_not() {
        let (page, actions) = offered(Layer::Popup, "Frame\n ListView\n  Row\n   TextView #title \"Refresh\"");
        assert_eq!((page.as_str(), actions[0].as_str()), ("menu:app.Main:popup", "click \"Refresh\""));
        assert_eq!(offered(Layer::Popup, "Frame\n ListView\n  TextView #text1 \"Daily\"").0, "activity:app.Main");
    }
}
