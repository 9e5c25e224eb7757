//! A screen's actions.

use abi_stable::StableAbi;

use crate::{Action, ActionKey, Event, Flags, Node, Screen, SeedPage, WidgetKey, action};

const NO_NODE: u32 = u32::MAX;

/// An action that the current screen allows.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct Offer {
    key: ActionKey,
    node: u32,
    event: u8,
    seeded: bool,
}

impl Offer {
    /// The key under which the [`Model`](crate::Model) knows it.
    pub fn key(&self) -> ActionKey {
        self.key
    }

    /// The kind of action.
    pub fn event(&self) -> Event {
        Event::from_code(self.event)
    }

    /// The node that it acts on, if any.
    pub fn node(&self) -> Option<usize> {
        (self.node != NO_NODE).then_some(self.node as usize)
    }

    /// Whether the seed lists this event for the page.
    pub fn is_seeded(&self) -> bool {
        self.seeded
    }

    /// The action, described so that it can be kept. `screen` is the one that made the offer.
    pub fn action(&self, screen: &Screen) -> Action {
        Action::of(self.event(), self.node().map(|node| screen.widget(node))).unwrap_or(Action::Unknown)
    }
}

/// A screen's actions: the seed's events for its page, those that its widgets' properties allow, the `enabled` system
/// events, and Back. They come in the order of the nodes, with Back last. A screen outside the app has none.
pub fn offers(screen: &Screen, seed: &[&SeedPage], enabled: &[Event]) -> Vec<Offer> {
    let Some(page) = screen.page() else { return Vec::new() };
    let promised = || seed.iter().flat_map(|page| &page.events);
    let mut offers = Vec::new();
    let mut offer = |event: Event, node: Option<usize>, seeded: bool| {
        let key = action::key(event, node.map_or(WidgetKey::default(), |node| screen.widget_key(node)));
        offers.push(Offer { key, node: node.map_or(NO_NODE, |node| node as u32), event: event.code(), seeded });
    };

    let mut seeded: Vec<(usize, Event)> =
        promised().flat_map(|event| event.nodes(screen).map(|node| (node, event.event))).collect();
    seeded.sort_unstable();
    for index in screen.front() {
        let node = &screen.nodes()[index];
        if node.is(Flags::DISABLED | Flags::BLOCKED) || node.bounds.area() == 0 {
            continue;
        }
        for (event, allowed) in allowed(node) {
            let seeded = seeded.binary_search(&(index, event)).is_ok();
            if allowed || (seeded && matches!(event, Event::Click | Event::LongClick)) {
                offer(event, Some(index), seeded);
                let hurried = enabled.iter().filter(|e| matches!(e, Event::DoubleClick | Event::ClickAndLeave));
                hurried.filter(|_| event == Event::Click).for_each(|&event| offer(event, Some(index), false));
            }
        }
    }

    let seeded_menu = promised().any(|event| event.event == Event::Menu);
    if !page.kind.is_transient() && (screen.facts().menu_key || seeded_menu) {
        offer(Event::Menu, None, seeded_menu);
    }
    for &event in enabled {
        if matches!(Action::of(event, None), Some(Action::System { .. })) {
            offer(event, None, false);
        }
    }
    offer(Event::Back, None, false);
    offers
}

fn allowed(node: &Node) -> [(Event, bool); 8] {
    // Touching a field only moves its cursor, and touching a list reaches one of its rows, which have their own offers.
    let plain = !node.is(Flags::EDITABLE | Flags::LIST);
    [
        (Event::Click, plain && node.is(Flags::CLICKABLE | Flags::RANGE)),
        (Event::LongClick, plain && node.is(Flags::LONG_CLICKABLE)),
        (Event::Type, node.is(Flags::EDITABLE)),
        (Event::Submit, node.is(Flags::SUBMITS)),
        (Event::ScrollDown, node.is(Flags::SCROLL_DOWN)),
        (Event::ScrollUp, node.is(Flags::SCROLL_UP)),
        (Event::ScrollRight, node.is(Flags::SCROLL_RIGHT)),
        (Event::ScrollLeft, node.is(Flags::SCROLL_LEFT)),
    ]
}
