//! Plays the system's and the user's parts: sets each page up, fires each handler that it registered, and follows on
//! into the pages that open.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use seedwalk_sdk::{Event, SeedEvent, SeedWidget};

use crate::android::{Binding, Outcome};
use crate::graph::{Graph, Kind, NodeId};
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{MethodId, Traits};

mod adapters;
mod handlers;
mod menus;
mod outcomes;
mod pages;
mod routes;

/// Pages opened from pages, within one activity.
const NESTING: usize = 24;
/// Times that one menu or dialog is explored over one page.
const OPENINGS: usize = 12;
/// Objects within objects that tell one opening from another.
const SHAPE_DEPTH: u32 = 3;

struct Explorer<'m, 'a> {
    machine: &'m mut Machine<'a>,
    graph: Graph,
    /// The menus and dialogs explored over each page. One helper shows many, which differ by what they hold.
    openings: FxHashMap<(NodeId, Kind), Vec<u64>>,
    /// The handlers being fired, since one may register itself again.
    firing: FxHashSet<(NodeId, Event, SeedWidget, Option<MethodId>)>,
    /// The routes of the current activity's destinations.
    routes: Vec<(Rc<str>, NodeId)>,
    /// The dialogs and menus that each of Compose's states shows, in the current activity.
    switches: FxHashMap<ObjectId, Vec<NodeId>>,
    /// The fragment at each position of the current activity's pagers.
    pagers: FxHashMap<(ObjectId, i32), NodeId>,
    /// The dialogs that are showing, each with its object or its fragment, the outermost first.
    dialogs: Vec<Place>,
    /// The page that the code which runs is credited to.
    page: Option<NodeId>,
    /// The methods that the latest callback called, which are also the code of the menus and dialogs that it opens.
    latest: Rc<FxHashSet<MethodId>>,
    depth: usize,
}

/// A page while it is showing.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    /// The object at the root of its views.
    root: ObjectId,
}

/// Where the lists of what the models have recorded stood.
#[derive(Clone, Copy)]
struct Mark {
    bindings: usize,
    layouts: usize,
    objects: ObjectId,
}

pub fn explore(machine: &mut Machine) -> Graph {
    let (graph, openings, firing, routes, switches, pagers, dialogs, latest) = Default::default();
    let mut explorer =
        Explorer { machine, graph, openings, firing, routes, switches, pagers, dialogs, page: None, latest, depth: 0 };
    explorer.all_pages();
    explorer.graph
}

impl<'a> Explorer<'_, 'a> {
    fn mark(&self) -> Mark {
        let Machine { ui, heap, .. } = &*self.machine;
        Mark { bindings: ui.bindings.len(), layouts: ui.layouts.len(), objects: heap.next_id() }
    }

    /// Runs one callback, and gives its effects.
    fn run(&mut self, callback: impl FnOnce(&mut Machine<'a>)) -> Vec<Outcome> {
        self.machine.begin_run();
        callback(self.machine);
        self.latest = Rc::new(self.credit());
        std::mem::take(&mut self.machine.ui.effects)
    }

    /// Gives the current page the methods that were called since the last time, and returns them.
    fn credit(&mut self) -> FxHashSet<MethodId> {
        let called = std::mem::take(&mut self.machine.called);
        self.page.into_iter().for_each(|page| self.graph.nodes[page].code.extend(&called));
        called
    }

    /// Does something for a page one level deeper, and then undoes all that it did to the app.
    fn aside(&mut self, page: NodeId, action: impl FnOnce(&mut Self, Mark)) {
        if self.depth == NESTING || self.machine.is_exhausted() {
            return;
        }
        let (mark, checkpoint, host) = (self.mark(), self.machine.heap.checkpoint(), self.machine.ui.host);
        self.depth += 1;
        self.machine.spend(64);
        self.credit();
        let outer = (self.page.replace(page), self.latest.clone());
        let dialogs = self.dialogs.len();
        action(self, mark);
        self.dialogs.truncate(dialogs);
        self.credit();
        (self.page, self.latest) = outer;
        self.depth -= 1;
        self.machine.heap.roll_back(checkpoint);
        let ui = &mut self.machine.ui;
        ui.bindings.truncate(mark.bindings);
        ui.layouts.truncate(mark.layouts);
        ui.host = host;
    }

    /// Gives a page the views that were made since `mark` and that no page has. Code that was not followed put them
    /// there.
    fn adopt(&mut self, root: ObjectId, mark: Mark) {
        let machine = &mut *self.machine;
        let bound = machine.ui.bindings[mark.bindings..].iter().map(|binding| binding.widget);
        let views: Vec<ObjectId> = machine.ui.layouts[mark.layouts..].iter().copied().chain(bound).collect();
        for view in views {
            let top = machine.root_of(view);
            if !machine.is_window(top) {
                machine.attach(root, top.into());
            }
        }
    }

    /// The bindings, from `first` on, of a page's views.
    fn bindings_of(&mut self, root: ObjectId, first: usize) -> Vec<Binding> {
        let machine = &mut *self.machine;
        machine.spend(machine.ui.bindings.len() - first);
        machine.ui.bindings[first..].iter().filter(|binding| machine.root_of(binding.widget) == root).copied().collect()
    }

    /// Whether a menu or dialog is new to its page with these contents.
    fn is_new_opening(&mut self, node: NodeId, contents: impl IntoIterator<Item = Value>) -> bool {
        let shape = self.shape(contents);
        self.graph.nodes[node].code.extend(self.latest.iter());
        let seen = self.openings.entry((self.graph.base(node), self.graph.nodes[node].kind.clone())).or_default();
        let is_new = seen.len() < OPENINGS && !seen.contains(&shape);
        seen.extend(is_new.then_some(shape));
        is_new
    }

    /// A hash of the classes and numbers that values hold, which is what decides where a listener leads.
    fn shape(&self, values: impl IntoIterator<Item = Value>) -> u64 {
        let mut hasher = FxHasher::default();
        values.into_iter().for_each(|value| self.hash_shape(value, SHAPE_DEPTH, &mut hasher));
        hasher.finish()
    }

    fn hash_shape(&self, value: Value, depth: u32, hasher: &mut FxHasher) {
        let machine = &*self.machine;
        match value {
            Value::Object(object) => {
                machine.heap.class(object).hash(hasher);
                let is_page = machine.is(object, Traits::ACTIVITY | Traits::FRAGMENT | Traits::VIEW | Traits::DIALOG);
                if depth == SHAPE_DEPTH || (depth > 0 && !is_page) {
                    let cells = machine.heap.cells(object).iter().filter(|(slot, _)| *slot != Slot::Parent).take(16);
                    cells.for_each(|(_, cell)| self.hash_shape(cell.value, depth - 1, hasher));
                }
            }
            Value::Int(_) | Value::Class(_) => value.hash(hasher),
            _ => {}
        }
    }

    fn text(&self, object: ObjectId, slot: Slot) -> String {
        let texts = self.machine.values.texts(self.machine.heap.get(object, slot).into());
        texts.first().map(|text| text.to_string()).unwrap_or_default()
    }

    /// Describes a view, a menu's item or a preference.
    fn widget(&self, object: ObjectId) -> SeedWidget {
        let machine = &*self.machine;
        let id = match machine.heap.get(object, Slot::Id) {
            Some(Value::Int(id)) => machine.app.id_name(id as u32),
            _ => self.text(object, Slot::Id),
        };
        let class = match machine.heap.has(object, Slot::Name) {
            true => self.text(object, Slot::Name),
            false => machine.program[machine.heap.class(object)].name(),
        };
        SeedWidget { id, class, text: self.text(object, Slot::Text), ..SeedWidget::default() }
    }

    /// Describes what the user touches to reach a view's listener.
    fn touched(&self, view: ObjectId, rows: bool) -> SeedWidget {
        let heap = &self.machine.heap;
        let mut widget = self.widget(view);
        let list = heap.object(view, Slot::Parent).filter(|_| heap.has(view, Slot::Row) && widget.id.is_empty());
        match list {
            // Compose's lists are no views, so their rows go by their text where it is known.
            Some(page) if heap.has(page, Slot::Root) => SeedWidget { rows: widget.text.is_empty(), ..widget },
            Some(list) => SeedWidget { rows: true, text: String::new(), ..self.widget(list) },
            None => {
                // A container is called by the first text inside it.
                let first_child = |&view: &ObjectId| heap.object(view, Slot::Item(0));
                if widget.id.is_empty() && widget.text.is_empty() && !rows {
                    let mut texts =
                        std::iter::successors(Some(view), first_child).take(4).map(|view| self.text(view, Slot::Text));
                    widget.text = texts.find(|text| !text.is_empty()).unwrap_or_default();
                }
                SeedWidget { rows, ..widget }
            }
        }
    }

    /// Lists a page's widgets. It comes after the handlers, which show what a field's text is compared with.
    fn list_widgets(&mut self, place: Place) {
        for view in self.machine.tree(place.root).into_iter().skip(1) {
            let constants = self.machine.ui.constants.get(&view).into_iter().flatten().cloned().collect();
            let widget = SeedWidget { constants, ..self.widget(view) };
            if !widget.id.is_empty() || !widget.text.is_empty() || !widget.constants.is_empty() {
                self.graph.nodes[place.node].widgets.push(widget);
            }
        }
    }

    fn cause(&self, event: Event, widget: SeedWidget, handler: Option<MethodId>) -> SeedEvent {
        SeedEvent {
            event,
            widget,
            handler: handler.map(|method| self.machine.program.full_name(method)).unwrap_or_default(),
        }
    }
}
