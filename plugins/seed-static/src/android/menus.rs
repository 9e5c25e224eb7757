//! Menus and their items.

use seedwalk_apk::{Element, ResId};

use super::{Effect, Hook};
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Owner, Traits, is_renamed};

/// `android.R.id.home`
pub const HOME: i32 = 0x0102_002c;
/// The id of an item that no handler knows.
pub const OTHER_ID: i32 = i32::MIN;

impl Machine<'_> {
    pub(super) fn menu(&mut self, call: &Call) -> Option<Value> {
        if call.is_on(Traits::MENU) {
            return self.menu_method(call, call.object()?);
        }
        if call.is_on(Traits::MENU_ITEM) {
            return self.item_method(call, call.object()?);
        }
        if call.name == "inflate"
            && let Some(&menu) = self.arguments_of(call, Traits::MENU).first()
        {
            for resource in self.resources_in(call, "menu") {
                self.values.objects(menu).for_each(|menu| self.inflate_menu(resource, menu));
            }
            return Some(Value::Unknown);
        }
        match call.name {
            _ if call.is_on(Traits::VIEW | Traits::POPUP_MENU) => self.menu_owner_method(call, call.object()?),
            "openOptionsMenu" => Some(self.record(Effect::OptionsMenu)),
            "openContextMenu" => Some(self.record(Effect::ContextMenu(call.argument(0)))),
            "addMenuProvider" => {
                self.bind(self.ui.host?, Hook::MenuProvider, call.argument(0));
                Some(Value::Unknown)
            }
            _ => None,
        }
    }

    /// A toolbar, a drawer, a navigation bar or a popup menu.
    fn menu_owner_method(&mut self, call: &Call, owner: ObjectId) -> Option<Value> {
        let is_popup = call.is_on(Traits::POPUP_MENU);
        match call.name {
            "getMenu" => return Some(self.menu_of(owner).into()),
            "show" if is_popup => _ = self.record(Effect::Popup(owner)),
            "inflateMenu" | "replaceMenu" | "inflate" if is_popup || call.name != "inflate" => {
                let menu = self.menu_of(owner);
                self.resources_in(call, "menu").into_iter().for_each(|resource| self.inflate_menu(resource, menu));
            }
            setter if setter.starts_with("set") && setter.ends_with("Listener") && !setter.contains("Reselected") => {
                let (listener, &ty) = (call.argument(0).object()?, call.prototype.parameters.first()?);
                let takes_item = |&method: &MethodId| self.takes(method, Traits::MENU_ITEM);
                let mut methods = self.program.supertypes(ty).iter().flat_map(|&ty| &self.program[ty].methods);
                (setter.contains("MenuItem") || setter.contains("NavigationItem") || methods.any(takes_item))
                    .then_some(())?;
                self.heap.set(owner, Slot::Listener, listener);
                self.heap.set(owner, Slot::ListenerType, Value::Class(ty));
            }
            _ => return None,
        }
        Some(Value::Unknown)
    }

    /// Whether a method has a parameter whose type has one of these traits.
    pub fn takes(&self, method: MethodId, traits: Traits) -> bool {
        self.program.prototype(method).parameters.iter().any(|&ty| self.program[ty].is(traits))
    }

    pub(super) fn menu_of(&mut self, owner: ObjectId) -> ObjectId {
        self.heap.object(owner, Slot::Menu).unwrap_or_else(|| {
            let menu = self.heap.allocate(ClassId::MENU);
            self.heap.set(owner, Slot::Menu, menu);
            if self.is(owner, Traits::VIEW) {
                self.bind(owner, Hook::Menu, Value::Unknown);
            }
            menu
        })
    }

    pub fn new_item(&mut self, menu: Option<ObjectId>, id: Value, title: Value) -> ObjectId {
        let item = self.heap.allocate(ClassId::MENU_ITEM);
        self.add_item(menu, item, id, title)
    }

    fn add_item(&mut self, menu: Option<ObjectId>, item: ObjectId, id: Value, title: Value) -> ObjectId {
        let title = self.label(title);
        // An id that comes from data is none of those that the handler's cases name.
        self.heap.set(item, Slot::Id, if id.int().is_some() { id } else { Value::Int(OTHER_ID) });
        self.heap.set(item, Slot::Text, title);
        if let Some(menu) = menu {
            self.heap.push(menu, item);
            // Where R8 has renamed a popup menu, what shows is that the app fills a menu which it has had made itself.
            if self.program[self.heap.class(menu)].owner != Owner::Platform {
                self.record(Effect::Popup(menu));
            }
        }
        self.ui.changes += 1;
        self.spend(8);
        item
    }

    fn submenu(&mut self, item: ObjectId) -> ObjectId {
        let submenu = self.menu_of(item);
        self.heap.set(submenu, Slot::Inner, item);
        submenu
    }

    pub(super) fn inflate_menu(&mut self, resource: ResId, menu: ObjectId) {
        self.app.xml(resource).into_iter().for_each(|root| self.add_items(&root, menu));
    }

    fn add_items(&mut self, parent: &Element, menu: ObjectId) {
        for element in parent.children.iter().take(crate::machine::ITEMS as usize) {
            if self.is_exhausted() {
                return;
            }
            if &*element.name == "group" {
                self.add_items(element, menu);
                continue;
            }
            let id = Value::Int(element.reference("id").unwrap_or(0) as i32);
            let title = self.app.text(element, "title").map(|title| self.values.text(&title)).into();
            let item = self.new_item(Some(menu), id, title);
            if let Some(&seedwalk_apk::Value::Int(placement)) = element.get("showAsAction") {
                self.heap.set(item, Slot::Placement, Value::Int(placement));
            }
            if let Some(method) = self.app.text(element, "onClick") {
                let method = self.values.text(&method);
                self.heap.set(item, Slot::Listener, method);
            }
            for inner in element.all("menu") {
                let submenu = self.submenu(item);
                self.add_items(inner, submenu);
            }
        }
    }

    /// The items of a menu and of its submenus, each with the items to open first.
    pub fn menu_items(&mut self, menu: ObjectId) -> Vec<(ObjectId, Vec<ObjectId>)> {
        let (mut found, mut pending) = (Vec::new(), vec![(menu, Vec::new())]);
        while let Some((menu, path)) = pending.pop().filter(|_| found.len() < 1000) {
            for item in self.heap.items(menu).into_iter().filter_map(Value::object) {
                found.push((item, path.clone()));
                pending
                    .extend(self.heap.object(item, Slot::Menu).map(|submenu| (submenu, [&path[..], &[item]].concat())));
            }
        }
        self.spend(found.len());
        found
    }

    fn menu_method(&mut self, call: &Call, menu: ObjectId) -> Option<Value> {
        Some(match call.name {
            "add" | "addSubMenu" => {
                let id = if call.arguments.len() == 4 { call.argument(1) } else { Value::NULL };
                let item = self.new_item(Some(menu), id, call.last_argument());
                if call.name == "add" { item.into() } else { self.submenu(item).into() }
            }
            // The library's own `add`, into which R8 inlines the others.
            name if is_renamed(name)
                && call.arguments.len() == 4
                && self.program[call.prototype.returns].is(Traits::MENU_ITEM) =>
            {
                // R8 also inlines the item's getters, so it needs its real fields.
                let made = self.call_fully(call.target?, call.this, call.arguments);
                let item = self.values.objects(made).next()?;
                self.add_item(Some(menu), item, call.argument(1), call.last_argument()).into()
            }
            "findItem" => {
                let mut items = self.menu_items(menu).into_iter().map(|(item, _)| item);
                items.find(|&item| self.heap.get(item, Slot::Id) == Some(call.argument(0))).into()
            }
            "getItem" if call.arguments.is_empty() => self.heap.get(menu, Slot::Inner).into(),
            "getItem" => self.heap.get(menu, Slot::Item(call.argument(0).int()? as u32)).into(),
            "<init>" => return None,
            _ => self.unfollowed(call),
        })
    }

    fn item_method(&mut self, call: &Call, item: ObjectId) -> Option<Value> {
        let first = call.argument(0);
        match call.name {
            "getItemId" => return self.heap.get(item, Slot::Id),
            "getTitle" => return self.heap.get(item, Slot::Text),
            "getSubMenu" => return self.heap.get(item, Slot::Menu),
            "getIntent" => return self.heap.get(item, Slot::Intent),
            "setIntent" => self.write(item, Slot::Intent, first),
            "setShowAsAction" | "setShowAsActionFlags" => self.heap.set(item, Slot::Placement, first),
            "setOnMenuItemClickListener" => {
                self.write(item, Slot::Listener, first);
                self.ui.changes += 1;
            }
            "setTitle" if self.heap.get(item, Slot::Text) == Some(Value::Unknown) => {
                let title = self.label(first);
                self.heap.set(item, Slot::Text, title);
            }
            _ => return None,
        }
        Some(item.into())
    }
}
