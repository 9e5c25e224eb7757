//! Options menus, context menus, and the menus of toolbars, drawers and navigation bars.

use seedwalk_sdk::{Event, MenuKind, SeedWidget};

use super::handlers::Handler;
use super::outcomes::Gesture;
use super::{Explorer, Mark, Place};
use crate::android::{Effect, HOME, Hook, OTHER_ID};
use crate::graph::{Kind, NodeId, Target};
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Owner, Traits, is_renamed};

/// `showAsAction`
const IF_ROOM: i32 = 1;
const ALWAYS: i32 = 2;
/// Buttons for which a phone's bar has room, the overflow button among them.
const BAR_ROOM: i32 = 3;
/// The first Android version whose apps have an action bar.
const ACTION_BAR_SDK: u32 = 11;

impl Explorer<'_, '_> {
    /// The methods with these names that a host has, or in a renamed fragment those that take a `kind`.
    fn host_callbacks(&self, host: Value, names: &[&str], kind: Traits) -> Vec<Handler> {
        let mut handlers: Vec<Handler> = names.iter().flat_map(|name| self.handlers(host, name)).collect();
        for host in self.machine.values.objects(host) {
            let renamed = self.renamed_callbacks(host).into_iter().filter(|&method| self.machine.takes(method, kind));
            handlers.extend(renamed.map(|method| (host, method)));
        }
        handlers
    }

    /// Who hears of a selected item: the host, then its activity.
    fn item_handlers(&self, host: Value, callback: &str) -> Vec<Handler> {
        let activity = self.machine.ui.activity.map(Value::Object).filter(|&activity| activity != host);
        let of = |host| self.host_callbacks(host, &[callback, "onMenuItemSelected"], Traits::MENU_ITEM);
        [host].into_iter().chain(activity).flat_map(of).collect()
    }

    pub(super) fn options_menu(&mut self, place: Place, mark: Mark) {
        let host = place.root.into();
        let mut creators = self.host_callbacks(host, &["onCreateOptionsMenu", "onPrepareOptionsMenu"], Traits::MENU);
        let mut handlers = self.item_handlers(host, "onOptionsItemSelected");
        for provider in
            self.bindings_of(place.root, mark.bindings).iter().filter(|binding| binding.hook == Hook::MenuProvider)
        {
            creators.extend(self.handlers(provider.listener, "onCreateMenu"));
            handlers.splice(0..0, self.handlers(provider.listener, "onMenuItemSelected"));
        }
        if creators.is_empty() || self.graph.is_transient(place.node) {
            return;
        }
        self.aside(place.node, |this, _| {
            let menu = this.machine.heap.allocate(ClassId::MENU);
            this.run(|machine| machine.call_all(&creators, &[(Traits::MENU, menu.into())]));
            this.action_bar(place, menu, &handlers, true);
        });
    }

    pub(super) fn action_mode(&mut self, place: Place, callback: Value) {
        let creators = self.handlers(callback, "onCreateActionMode");
        let handlers = self.handlers(callback, "onActionItemClicked");
        self.aside(place.node, |this, _| {
            let menu = this.machine.heap.allocate(ClassId::MENU);
            this.run(|machine| machine.call_all(&creators, &[(Traits::MENU, menu.into())]));
            this.action_bar(place, menu, &handlers, false);
        });
    }

    /// Items show in the bar, in the menu that overflows from it, or in either as room allows.
    fn action_bar(&mut self, place: Place, menu: ObjectId, handlers: &[Handler], has_key: bool) {
        let has_bar = self.machine.app.manifest.target_sdk >= ACTION_BAR_SDK;
        let items = self.machine.menu_items(menu);
        let placement_of = |item| self.machine.heap.get(item, Slot::Placement).and_then(Value::int).unwrap_or(0);
        let placements: Vec<i32> =
            items.iter().map(|(item, path)| if path.is_empty() { placement_of(*item) } else { 0 }).collect();
        let top = || items.iter().zip(&placements).filter(|((_, path), _)| path.is_empty());
        let overflows =
            top().count() > BAR_ROOM as usize || top().any(|(_, placement)| placement & (IF_ROOM | ALWAYS) == 0);
        let mut room = BAR_ROOM - i32::from(overflows);
        for ((item, path), placement) in items.into_iter().zip(placements) {
            let has_submenu = self.machine.heap.has(item, Slot::Menu);
            let in_bar = placement & (IF_ROOM | ALWAYS) != 0;
            room -= i32::from(in_bar);
            let in_menu = !in_bar || (placement & ALWAYS == 0 && room < 0);
            if in_bar && !has_submenu {
                self.item(place, item, &[], handlers);
            }
            if !in_menu && !has_submenu {
                continue;
            }
            let node = self.graph.node(Kind::Menu(MenuKind::Options), Some(place.node)).0;
            let overflow = SeedWidget { text: "More options".to_owned(), ..SeedWidget::default() };
            let openers = [
                (in_bar && has_submenu, Event::Click, self.widget(item)),
                (in_menu && path.is_empty() && has_key, Event::Menu, SeedWidget::default()),
                (in_menu && path.is_empty() && has_bar, Event::Click, overflow),
            ];
            for (_, event, widget) in openers.into_iter().filter(|(applies, ..)| *applies) {
                self.add_edges(place.node, self.cause(event, widget, None), [Target::Node(node)]);
            }
            if in_menu {
                self.item(Place { node, ..place }, item, &path, handlers);
            }
        }
    }

    pub(super) fn menu_items(&mut self, place: Place, menu: ObjectId, handlers: &[Handler]) {
        for (item, path) in self.machine.menu_items(menu) {
            self.item(place, item, &path, handlers);
        }
    }

    fn item(&mut self, place: Place, item: ObjectId, path: &[ObjectId], handlers: &[Handler]) {
        let path = path.iter().map(|&outer| self.text(outer, Slot::Text)).collect();
        let mut widget = SeedWidget { path, ..self.widget(item) };
        // Items whose titles come from data are a list's rows.
        widget.rows = widget.id.is_empty() && widget.text.is_empty();
        self.graph.nodes[place.node].widgets.push(widget.clone());
        if self.machine.heap.has(item, Slot::Menu) {
            return self.add_edges(place.node, self.cause(Event::Click, widget, None), []);
        }
        let listener = self.machine.heap.get(item, Slot::Listener).into();
        let own = [self.handlers(listener, "onMenuItemClick"), self.named_handlers(listener)].concat();
        let handlers = if own.is_empty() { handlers } else { &own };
        // With no handler in sight, it is not known that the item does nothing.
        let closes = matches!(self.graph.nodes[place.node].kind, Kind::Menu(_)) && !handlers.is_empty();
        self.fire(place, Gesture { closes, ..Gesture::new(Event::Click, widget, handlers) }, |machine| {
            machine.select(item, handlers);
            if machine.ui.effects.is_empty() {
                machine.heap.get(item, Slot::Intent).map(|intent| machine.start(intent));
                // The Navigation library ties an item to the destination that has its id.
                machine
                    .heap
                    .get(item, Slot::Id)
                    .and_then(Value::int)
                    .into_iter()
                    .for_each(|id| machine.navigate(id as u32));
            }
        });
    }

    /// The context menu that `creator` builds for a view, unless it is empty.
    pub(super) fn context_menu(&mut self, place: Place, view: Value, creator: Value) -> Option<NodeId> {
        let creators = self.handlers(creator, "onCreateContextMenu");
        let handlers = self.item_handlers(self.machine.ui.host.into(), "onContextItemSelected");
        let mut found = None;
        self.aside(place.node, |this, _| {
            let menu = this.machine.heap.allocate(ClassId::MENU);
            this.run(|machine| machine.call_all(&creators, &[(Traits::MENU, menu.into()), (Traits::VIEW, view)]));
            if this.machine.heap.length(menu).is_some() {
                let node = *found.insert(this.graph.node(Kind::Menu(MenuKind::Context), Some(place.node)).0);
                if this.is_new_opening(node, [menu.into()]) {
                    this.menu_items(Place { node, ..place }, menu, &handlers);
                }
            }
        });
        found
    }

    pub(super) fn view_menu(&mut self, place: Place, view: ObjectId) {
        let Some(menu) = self.machine.heap.object(view, Slot::Menu) else { return };
        let handlers = self.item_listeners(view);
        let program = self.machine.program;
        let is_bar = |class: ClassId| ["Toolbar", "ActionMenuView"].contains(&program[class].simple_name());
        match program.ancestry(self.machine.heap.class(view)).any(is_bar)
            || self.widget(view).class.ends_with("Toolbar")
        {
            true => self.action_bar(place, menu, &handlers, false),
            false => self.menu_items(place, menu, &handlers),
        }
    }

    /// The activity's `onSupportNavigateUp`. Renamed, it is still the library's only plain question to its subclass.
    fn up_handlers(&self, activity: ObjectId) -> Vec<Handler> {
        let program = self.machine.program;
        let is_up = |&method: &MethodId| {
            let (name, prototype) = (program.name(method), program.prototype(method));
            let is_library = |class: ClassId| {
                program[class].owner == Owner::Toolkit && program.declared(class, program[method].signature).is_some()
            };
            let could_be =
                is_renamed(name) && prototype.parameters.is_empty() && program[prototype.returns].descriptor == "Z";
            matches!(name, "onSupportNavigateUp" | "onNavigateUp")
                || (could_be && program.ancestry(program[method].class).any(is_library))
        };
        let methods = program.instance_methods(self.machine.heap.class(activity));
        methods.filter(|&method| !program[method].is_modelled).filter(is_up).map(|method| (activity, method)).collect()
    }

    /// The action bar's Up button, if the activity has a use for it.
    pub(super) fn up_button(&mut self, place: Place) {
        let handlers = self.item_handlers(place.root.into(), "onOptionsItemSelected");
        let overrides = self.up_handlers(place.root);
        let (mut for_home, mut for_others) = (Vec::new(), Vec::new());
        for (id, effects) in [(HOME, &mut for_home), (OTHER_ID, &mut for_others)] {
            self.aside(place.node, |this, _| {
                let item = this.machine.new_item(None, Value::Int(id), Value::Unknown);
                *effects = this.run(|machine| machine.select(item, &handlers));
            });
        }
        let is_handled = for_home.len() > for_others.len();
        let has_parent = self.parent_of(place.node) != Target::Before(place.node);
        if is_handled || has_parent || !overrides.is_empty() {
            let button = self.machine.up_button(None);
            let handlers = if is_handled { handlers } else { overrides };
            self.fire(place, Gesture::new(Event::Click, self.widget(button), &handlers), |machine| {
                let item = machine.new_item(None, Value::Int(HOME), Value::Unknown);
                machine.select(item, &handlers);
                if handlers.is_empty() {
                    machine.record(Effect::Up);
                }
            });
        }
    }
}

impl Machine<'_> {
    /// Offers an item to one handler after another, until one does something.
    fn select(&mut self, item: ObjectId, handlers: &[Handler]) {
        for handler in handlers {
            if self.ui.effects.is_empty() {
                self.call_all(&[*handler], &[(Traits::MENU_ITEM, item.into())]);
            }
        }
    }
}
