//! Fires the handlers of a page's widgets.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Event, MenuKind, SeedWidget};

use super::outcomes::Gesture;
use super::{Explorer, Place};
use crate::android::{Binding, Hook};
use crate::graph::Target;
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{MethodId, Traits};

/// A method to call, and the object to call it on.
pub(super) type Handler = (ObjectId, MethodId);

impl Explorer<'_, '_> {
    /// Explores the bindings, from `first` on, of a page's views.
    pub(super) fn widgets(&mut self, place: Place, first: usize) {
        for adapter in self.bindings_of(place.root, first).into_iter().filter(|binding| binding.hook == Hook::Adapter) {
            self.adapter(place, adapter);
        }
        let bindings = self.bindings_of(place.root, first);
        let mut seen = FxHashSet::default();
        for &binding in &bindings {
            // A click listener of the app's own replaces the one that closes a dialog.
            let is_replaced = matches!(binding.hook, Hook::Choice(..))
                && bindings
                    .iter()
                    .any(|other| other.widget == binding.widget && matches!(other.hook, Hook::Listener(_)));
            self.machine.spend(bindings.len() / 8);
            // A loop makes many widgets that look and act alike.
            let looks = (self.widget(binding.widget), self.shape([binding.listener, binding.widget.into()]));
            if !is_replaced && seen.insert((binding.hook, looks)) {
                self.binding(place, binding);
            }
        }
    }

    fn binding(&mut self, place: Place, Binding { widget, hook, listener }: Binding) {
        let view = (Traits::VIEW, widget.into());
        match hook {
            Hook::Listener(kind) => {
                let offered = [
                    (Traits::LIST, view.1),
                    (Traits::VIEW | Traits::TAB, if kind.rows { Value::Unknown } else { view.1 }),
                ];
                for handler in self.handlers(listener, kind.callback) {
                    let gesture = Gesture::new(kind.event, self.touched(widget, kind.rows), &[handler]);
                    self.fire(place, gesture, |machine| machine.call_all(&[handler], &offered));
                }
            }
            Hook::Function => {
                let handlers = self.machine.functions(listener, 0);
                let gesture = Gesture::new(Event::Click, self.touched(widget, false), &handlers);
                self.fire(place, gesture, |machine| machine.call_all(&handlers, &[]));
            }
            Hook::Named => {
                let handlers = self.named_handlers(listener);
                let gesture = Gesture::new(Event::Click, self.touched(widget, false), &handlers);
                self.fire(place, gesture, |machine| machine.call_all(&handlers, &[view]));
            }
            Hook::Choice(which, closes) => {
                let handlers = self.handlers(listener, "onClick");
                let gesture =
                    Gesture { closes, ..Gesture::new(Event::Click, self.touched(widget, which.is_none()), &handlers) };
                let offered =
                    [(Traits::empty(), which.map(Value::Int).into()), (Traits::DIALOG_INTERFACE, place.root.into())];
                self.fire(place, gesture, |machine| machine.call_all(&handlers, &offered));
            }
            Hook::ContextMenu => {
                let is_list = ["ListView", "GridView"].iter().any(|list| self.widget(widget).class.ends_with(list));
                let is_filled =
                    self.machine.ui.bindings.iter().any(|other| other.widget == widget && other.hook == Hook::Adapter);
                let cause = self.cause(Event::LongClick, self.touched(widget, is_list || is_filled), None);
                if let Some(menu) = self.context_menu(place, widget.into(), listener) {
                    self.add_edges(place.node, cause, [Target::Node(menu)]);
                }
            }
            Hook::Menu => self.view_menu(place, widget),
            Hook::ActionMode => self.action_mode(place, listener),
            Hook::Preference => self.preference(place, widget),
            Hook::Adapter | Hook::MenuProvider | Hook::Composition => {}
        }
    }

    /// The methods called `name` of each object that `listener` may be.
    pub(super) fn handlers(&self, listener: Value, name: &str) -> Vec<Handler> {
        let machine = &*self.machine;
        let of = |object| {
            machine.program.callbacks(machine.heap.class(object), name).into_iter().map(move |method| (object, method))
        };
        machine.values.objects(listener).flat_map(of).collect()
    }

    /// The methods of a listener that take one of these, which finds them whatever R8 has called them.
    pub(super) fn handlers_taking(&self, listener: Value, traits: Traits) -> Vec<Handler> {
        let machine = &*self.machine;
        let program = machine.program;
        let is_handler = |&method: &MethodId| {
            let is_of_interface = |&parent: &crate::program::ClassId| {
                !program[parent].is_concrete() && program.declared(parent, program[method].signature).is_some()
            };
            machine.takes(method, traits)
                && program.prototype(method).parameters.len() == 1
                && !program[method].is_modelled
                && (program.name(method) == "onMenuItemClick"
                    || program
                        .supertypes(program[method].class)
                        .iter()
                        .any(|parent| program[*parent].is_interface() && is_of_interface(parent)))
        };
        let of = |object| {
            program.instance_methods(machine.heap.class(object)).filter(is_handler).map(move |method| (object, method))
        };
        machine.values.objects(listener).flat_map(of).collect()
    }

    /// The activity's method that an `android:onClick` names.
    pub(super) fn named_handlers(&self, name: Value) -> Vec<Handler> {
        let name = self.machine.values.exact(name);
        name.map(|name| self.handlers(self.machine.ui.activity.into(), &name)).unwrap_or_default()
    }

    fn preference(&mut self, place: Place, preference: ObjectId) {
        let machine = &*self.machine;
        let mut handlers = self.handlers(machine.heap.get(preference, Slot::Listener).into(), "onPreferenceClick");
        // R8 turns the setter into a write to a field.
        let held =
            machine.heap.cells(preference).iter().filter(|(slot, _)| matches!(slot, Slot::Field(_) | Slot::Listener));
        if handlers.is_empty() {
            handlers.extend(held.flat_map(|(_, cell)| self.handlers_taking(cell.value, Traits::PREFERENCE)));
        }
        if handlers.is_empty() {
            handlers = self.handlers(machine.ui.host.into(), "onPreferenceTreeClick");
        }
        let widget = SeedWidget { id: String::new(), ..self.widget(preference) };
        self.fire(place, Gesture::new(Event::Click, widget, &handlers), |machine| {
            machine.call_all(&handlers, &[(Traits::PREFERENCE, preference.into())]);
            if machine.ui.effects.is_empty() {
                machine.open_preference(preference);
            }
        });
    }

    /// Explores a popup menu, or else a popup window.
    pub(super) fn popup(&mut self, popup: ObjectId, over: Place, mark: super::Mark) -> crate::graph::NodeId {
        let kind = crate::graph::Kind::Menu(MenuKind::Popup);
        let Some(menu) = self.machine.heap.object(popup, Slot::Menu) else {
            return self.window(popup, kind, over.node, mark);
        };
        let handlers = self.handlers_taking(self.machine.heap.get(popup, Slot::Listener).into(), Traits::MENU_ITEM);
        let node = self.graph.node(kind, Some(over.node)).0;
        if self.is_new_opening(node, handlers.iter().map(|&(listener, _)| listener.into()).chain([menu.into()])) {
            self.menu_items(Place { node, ..over }, menu, &handlers);
        }
        node
    }
}

impl Machine<'_> {
    pub(super) fn call_all(&mut self, handlers: &[Handler], offered: &[(Traits, Value)]) {
        handlers.iter().for_each(|&(object, method)| _ = self.call_with(method, object, offered));
    }
}
