//! Compositions, and the destinations that their navigation graphs have.

use super::{Explorer, Mark, Place};
use crate::android::{Effect, Window};
use crate::graph::{Kind, NodeId, Target};
use crate::machine::{HOLE, ObjectId, Slot};
use crate::program::ClassId;

impl Explorer<'_, '_> {
    /// Composes `content` on a page, and explores the destinations that it declares.
    pub(super) fn composition(&mut self, place: Place, content: ObjectId) {
        let mark = self.mark();
        let effects = self.run(|machine| machine.run_composition(content, place.root));
        // All routes must be known before a handler of any of them navigates.
        let (mut destinations, mut windows) = (Vec::new(), Vec::new());
        for outcome in effects {
            if let Effect::Window(window) = outcome.effect {
                windows.push(window);
            } else if let Effect::Destination(route, content, is_start) = outcome.effect {
                let (node, is_new) = self.graph.node(Kind::Destination(route.to_string()), Some(place.node));
                if is_new {
                    self.routes.push((route, node));
                    self.graph.nodes[place.node].first.extend(is_start.then_some(Target::Node(node)));
                    destinations.push((node, content));
                }
            }
        }
        self.composed_windows(place, windows, mark);
        for (node, content) in destinations {
            self.aside(node, |this, mark| {
                let place = Place { node, root: this.machine.heap.allocate(ClassId::OBJECT) };
                this.machine.heap.set(place.root, Slot::Root, true);
                this.composition(place, content);
                this.widgets(place, mark.bindings);
                this.list_widgets(place);
            });
        }
    }

    /// Explores the dialogs and menus of a composition, of which the outer ones come first.
    fn composed_windows(&mut self, page: Place, windows: Vec<Window>, mark: Mark) {
        let mut places: Vec<Place> = Vec::new();
        for Window { root, within, kind, state } in windows {
            let over = places.iter().find(|place| place.root == within).unwrap_or(&page).node;
            let node = self.graph.node(kind, Some(over)).0;
            self.graph.nodes[node].code.extend(self.latest.iter());
            state.into_iter().for_each(|state| self.switches.entry(state).or_default().push(node));
            places.push(Place { node, root });
        }
        for place in places {
            self.aside(place.node, |this, _| {
                this.widgets(place, mark.bindings);
                this.list_widgets(place);
            });
        }
    }

    /// The dialogs and menus that a state of Compose's shows.
    pub(super) fn switched_by(&self, state: ObjectId) -> &[NodeId] {
        self.switches.get(&state).map_or(&[], Vec::as_slice)
    }

    /// The destination that navigating to `route` shows. One spelled the same wins over one with a placeholder.
    pub(super) fn destination(&mut self, route: &str) -> Option<NodeId> {
        self.machine.spend(self.routes.len());
        let mut matching = self.routes.iter().filter(|(pattern, _)| matches(pattern, route));
        let exact = matching.clone().find(|(pattern, _)| **pattern == *route);
        exact.or_else(|| matching.next().filter(|_| matching.next().is_none())).map(|(_, node)| *node)
    }
}

/// Whether `route`, which may have holes, fits a pattern such as `note/{id}?tab={tab}`.
fn matches(pattern: &str, route: &str) -> bool {
    let segments = |route: &'_ str| route.split('?').next().unwrap_or_default().split('/').map(str::to_owned).collect();
    let (wanted, given): (Vec<String>, Vec<String>) = (segments(pattern), segments(route));
    let fits = |(wanted, given): (&String, &String)| wanted == given || wanted.starts_with('{');
    !route.starts_with(HOLE) && wanted.len() == given.len() && wanted.iter().zip(&given).all(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_fits_only_a_placeholder() {
        assert!(matches("note/{id}?tab={tab}", &format!("note/{HOLE}")));
        assert!(matches("note/{id}", "note/7?tab=1"));
        assert!(!matches("note/new", &format!("note/{HOLE}")));
        assert!(!matches("note/{id}", "note"));
        assert!(!matches("{anything}", &HOLE.to_string()));
    }
}
