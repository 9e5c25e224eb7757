//! Adapters: the rows of lists, and the fragments of pagers. Their methods are told by their types, which R8 keeps.

use seedwalk_sdk::{Event, SeedWidget};

use super::{Explorer, Place};
use crate::android::Binding;
use crate::graph::{NodeId, Target};
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{MethodId, Traits, is_renamed};

/// Positions tried in a pager whose count is not known.
const POSITIONS: i32 = 8;
/// The most pages of a pager that are followed.
const PAGES: i32 = 32;

impl Explorer<'_, '_> {
    pub(super) fn adapter(&mut self, place: Place, Binding { widget, listener, .. }: Binding) {
        let program = self.machine.program;
        for adapter in self.machine.values.objects(listener) {
            let is_callback = |&method: &MethodId| {
                // R8 may move an adapter's method up into the library's class.
                let is_moved = is_renamed(program.name(method)) && !program[program[method].class].subtypes.is_empty();
                !program[method].is_modelled
                    && (is_moved
                        || program.overrides(method)
                        || program.name(method).ends_with("View")
                        || program.name(method) == "getItem")
            };
            let methods: Vec<MethodId> =
                program.instance_methods(self.machine.heap.class(adapter)).filter(is_callback).collect();
            let makes_fragment = |&&method: &&MethodId| {
                let prototype = program.prototype(method);
                program[prototype.returns].is(Traits::FRAGMENT) && prototype.parameters.len() == 1
            };
            match methods.iter().find(makes_fragment) {
                Some(&factory) => self.pager(place, widget, adapter, factory),
                None => {
                    let mark = self.mark();
                    self.run(|machine| machine.make_rows(widget, adapter, &methods));
                    self.adopt(place.root, mark);
                }
            }
        }
    }

    fn pager(&mut self, place: Place, pager: ObjectId, adapter: ObjectId, factory: MethodId) {
        if self.graph.is_transient(place.node) {
            return;
        }
        self.machine.begin_run();
        let count =
            ["getCount", "getItemCount"].iter().find_map(|name| self.machine.call_back(adapter, name, &[])?.int());
        let mut pages: Vec<(NodeId, String)> = Vec::new();
        for position in 0..count.unwrap_or(POSITIONS).min(PAGES) {
            self.machine.begin_run();
            let offered = [(Traits::empty(), Value::Int(position))];
            let fragments = self.machine.call_with(factory, adapter, &offered);
            let title = self
                .machine
                .call_back(adapter, "getPageTitle", &offered)
                .and_then(|title| self.machine.values.exact(title));
            self.machine.ui.effects.clear();
            for fragment in self.machine.objects_that_are(fragments, Traits::FRAGMENT) {
                let node = self.fragment(fragment, Some(place.node));
                self.pagers.insert((pager, position), node);
                if self.graph.nodes[node].parent == Some(place.node) && pages.iter().all(|(known, _)| *known != node) {
                    pages.push((node, title.as_deref().unwrap_or_default().to_owned()));
                }
            }
        }
        self.graph.nodes[place.node].first.extend(pages.first().map(|(node, _)| Target::Node(*node)));
        for (index, (node, title)) in pages.iter().enumerate() {
            if !title.is_empty() {
                let tab = SeedWidget { text: title.clone(), ..SeedWidget::default() };
                self.add_edges(place.node, self.cause(Event::Click, tab, None), [Target::Node(*node)]);
            }
            for (event, neighbour) in [(Event::ScrollLeft, index.wrapping_sub(1)), (Event::ScrollRight, index + 1)] {
                if let Some((neighbour, _)) = pages.get(neighbour) {
                    self.add_edges(*node, self.cause(event, self.widget(pager), None), [Target::Node(*neighbour)]);
                }
            }
        }
    }
}

impl Machine<'_> {
    /// Has the adapter make its rows and fill them, which is when it registers their listeners.
    fn make_rows(&mut self, list: ObjectId, adapter: ObjectId, methods: &[MethodId]) {
        let program = self.program;
        let (layouts, mut rows) = (self.ui.layouts.len(), Vec::new());
        for &method in methods {
            let prototype = program.prototype(method);
            if program[prototype.returns].is_reference() && self.takes(method, Traits::VIEW) {
                // There is no old view to convert.
                let argument = |&ty: &_| match ty {
                    crate::program::ClassId::VIEW => Value::NULL,
                    _ if program[ty].is(Traits::VIEW) => list.into(),
                    _ => Value::Unknown,
                };
                let arguments: Vec<Value> = prototype.parameters.iter().map(argument).collect();
                let made = self.call(method, Some(adapter.into()), &arguments);
                rows.extend(self.values.objects(made));
            }
        }
        let inflated = self.ui.layouts[layouts..].to_vec();
        let views: Vec<ObjectId> =
            rows.iter().copied().filter(|&row| self.is(row, Traits::VIEW)).chain(inflated).collect();
        for row in views {
            if !self.heap.has(row, Slot::Parent) {
                self.attach(list, row.into());
                self.heap.set(row, Slot::Row, true);
            }
        }
        for &method in methods {
            let (name, prototype) = (program.name(method), program.prototype(method));
            let binds =
                matches!(name, "onBindViewHolder" | "bindView") || (is_renamed(name) && prototype.parameters.len() > 1);
            for &row in rows.iter().filter(|_| binds && program[prototype.returns].descriptor == "V") {
                let fits = |ty| {
                    ty != crate::program::ClassId::OBJECT
                        && (program.is_subtype(self.heap.class(row), ty) || program[ty].is(Traits::VIEW))
                };
                let arguments: Vec<Value> =
                    prototype.parameters.iter().map(|&ty| fits(ty).then_some(row).into()).collect();
                if arguments.contains(&row.into()) {
                    self.call(method, Some(adapter.into()), &arguments);
                }
            }
        }
    }
}
