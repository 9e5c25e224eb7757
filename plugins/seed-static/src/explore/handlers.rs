//! Fires the handlers of a page's widgets.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Event, MenuKind, SeedWidget};

use super::outcomes::Gesture;
use super::{Explorer, Place};
use crate::android::{Binding, Hook};
use crate::graph::Target;
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Traits};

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

    /// The methods of the listener that hears of the items of a toolbar, a drawer or a popup menu.
    pub(super) fn item_listeners(&self, owner: ObjectId) -> Vec<Handler> {
        let machine = &*self.machine;
        let Some(listener) = machine.heap.object(owner, Slot::Listener) else { return Vec::new() };
        let named = self.handlers(listener.into(), "onMenuItemClick");
        let Some(Value::Class(interface)) = machine.heap.get(owner, Slot::ListenerType).filter(|_| named.is_empty())
        else {
            return named;
        };
        let mut types = machine.program.supertypes(interface).iter().copied();
        let methods =
            types.find_map(|ty| Some(machine.implementations(listener, ty)).filter(|methods| !methods.is_empty()));
        methods.into_iter().flatten().map(|method| (listener, method)).collect()
    }

    /// The listeners in a library's object, where R8 has turned their setters into writes to its fields.
    fn held_listeners(&self, holder: ObjectId) -> Vec<Handler> {
        let machine = &*self.machine;
        let mut handlers = Vec::new();
        for &(slot, cell) in machine.heap.cells(holder) {
            let Slot::Field(field) = slot else { continue };
            for listener in machine.values.objects(cell.value) {
                let methods = machine.implementations(listener, machine.program[field].ty);
                handlers.extend(methods.into_iter().map(|method| (listener, method)));
            }
        }
        handlers
    }

    /// The activity's method that an `android:onClick` names.
    pub(super) fn named_handlers(&self, name: Value) -> Vec<Handler> {
        let name = self.machine.values.exact(name);
        name.map(|name| self.handlers(self.machine.ui.activity.into(), &name)).unwrap_or_default()
    }

    fn preference(&mut self, place: Place, preference: ObjectId) {
        let machine = &*self.machine;
        let mut handlers = self.handlers(machine.heap.get(preference, Slot::Listener).into(), "onPreferenceClick");
        if handlers.is_empty() {
            // The listener for changes is the one that also takes the new value.
            let takes_value = |method| machine.program.prototype(method).parameters.contains(&ClassId::OBJECT);
            handlers.extend(self.held_listeners(preference).into_iter().filter(|&(_, method)| !takes_value(method)));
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
        let (menu, handlers) = match self.machine.heap.object(popup, Slot::Menu) {
            Some(menu) => (menu, self.item_listeners(popup)),
            None if self.machine.is(popup, Traits::MENU) => {
                let held = self.held_listeners(popup).into_iter();
                (popup, held.filter(|&(_, method)| self.machine.takes(method, Traits::MENU_ITEM)).collect())
            }
            None => return self.window(popup, kind, over.node, mark),
        };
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
