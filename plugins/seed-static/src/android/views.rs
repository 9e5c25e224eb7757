//! Calls on views, and the listeners registered with them.

use seedwalk_sdk::{Event, SeedWidget};

use super::{Hook, Listener};
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::Traits;

/// `android.R.id.list`
const LIST: i32 = 0x0102_000a;

const fn listener(setter: &'static str, callback: &'static str, event: Event, rows: bool) -> Listener {
    Listener { setter, callback, event, rows }
}

static CLICK: Listener = listener("setOnClickListener", "onClick", Event::Click, false);
static LISTENERS: [&Listener; 8] = [
    &CLICK,
    &listener("setOnLongClickListener", "onLongClick", Event::LongClick, false),
    &listener("setOnCheckedChangeListener", "onCheckedChanged", Event::Click, false),
    &listener("setOnEditorActionListener", "onEditorAction", Event::Submit, false),
    &listener("setOnItemClickListener", "onItemClick", Event::Click, true),
    &listener("setOnItemLongClickListener", "onItemLongClick", Event::LongClick, true),
    &listener("setOnChildClickListener", "onChildClick", Event::Click, true),
    &listener("setOnGroupClickListener", "onGroupClick", Event::Click, true),
];
static TAB: Listener = listener("setTabListener", "onTabSelected", Event::Click, false);
/// List activities and fragments listen to their own list.
static OWN_LIST: [Listener; 2] =
    [listener("", "onListItemClick", Event::Click, true), listener("", "onChildClick", Event::Click, true)];

impl Machine<'_> {
    pub(super) fn view(&mut self, call: &Call) -> Option<Value> {
        let (this, first) = (call.receiver(), call.argument(0));
        match call.name {
            "findViewById" | "requireViewById" | "findChildViewById" => {
                let within = call.this.unwrap_or(first);
                let ids = self.values.ints(call.last_argument());
                let found: Vec<Value> = ids.map(|id| self.find_view(within, id)).collect();
                Some(self.values.any(found))
            }
            "setContentView" | "addContentView" => Some(self.set_content(call.object()?, first)),
            // A support library has several inflaters, and a call on one of several is followed for each.
            "getMenuInflater" | "getLayoutInflater" => Some(Value::Unknown),
            "inflate" => self.inflate_call(call),
            "getListView" | "getExpandableListView" => Some(self.find_view(this, LIST)),
            "setListAdapter" => {
                let list = self.find_view(this, LIST);
                Some(self.register(list, Hook::Adapter, first))
            }
            "getListAdapter" => {
                let list = self.find_view(this, LIST);
                Some(self.read(list, Slot::Inner))
            }
            "startActionMode" | "startSupportActionMode" => {
                Some(self.register(self.ui.host.into(), Hook::ActionMode, first))
            }
            "addTab" => Some(self.add_tab(first.object()?)),
            "newTab" => Some(self.new_view(None, "", None).into()),
            _ if call.is_on(Traits::TAB) => self.tab_method(call, call.object()?),
            "registerForContextMenu" => Some(self.register(first, Hook::ContextMenu, this)),
            _ if call.is_on(Traits::VIEW) => self.view_method(call),
            _ => None,
        }
    }

    fn inflate_call(&mut self, call: &Call) -> Option<Value> {
        let parent = self.arguments_of(call, Traits::VIEW).pop().unwrap_or(Value::NULL);
        let (layouts, parent, attaches) = match self.argument_of(call, "I") {
            Some(layouts) => (layouts, parent, self.argument_of(call, "Z") != Some(false.into())),
            // A stub.
            None if call.arguments.is_empty() => (self.read(call.receiver(), Slot::Layout), call.receiver(), true),
            None => return None,
        };
        let parent = parent.object().filter(|_| attaches);
        let root = self.inflate(layouts, parent);
        Some(if root == Value::Unknown {
            self.new_view(parent, "", None).into()
        } else {
            parent.map_or(root, Value::Object)
        })
    }

    fn view_method(&mut self, call: &Call) -> Option<Value> {
        let (this, first) = (call.receiver(), call.argument(0));
        if let Some(listener) = LISTENERS.into_iter().find(|listener| listener.setter == call.name) {
            return Some(self.register(this, Hook::Listener(listener), first));
        }
        Some(match (call.name, call.object()) {
            ("setAdapter" | "swapAdapter", _) => self.register(this, Hook::Adapter, first),
            ("setOnCreateContextMenuListener", _) => self.register(this, Hook::ContextMenu, first),
            ("showContextMenu", _) => self.record(super::Effect::ContextMenu(this)),
            ("setNavigationOnClickListener", toolbar) => {
                let button = self.up_button(toolbar);
                self.register(button.into(), Hook::Listener(&CLICK), first)
            }
            ("setMultiChoiceModeListener", _) => self.register(this, Hook::ActionMode, first),
            ("setCurrentItem", Some(pager)) => self.record(super::Effect::Turn(pager, first.int()?)),
            ("getContext", _) => self.ui.activity.into(),
            ("getId", _) => self.read(this, Slot::Id),
            ("getTag", _) if call.arguments.is_empty() => self.read(this, Slot::Tag),
            ("getText" | "getEditableText", Some(field)) => Value::Typed(field),
            ("getRootView", Some(view)) => self.root_of(view).into(),
            ("addView" | "addHeaderView" | "addFooterView", Some(parent)) => self.attach(parent, first),
            ("performClick" | "callOnClick", Some(view)) => self.perform_click(view),
            ("setId", Some(view)) => self.set(view, Slot::Id, first),
            ("setTag", Some(view)) if call.arguments.len() == 1 => self.set(view, Slot::Tag, first),
            ("setText" | "setContentDescription", Some(view)) => {
                let text = self.label(first);
                if self.values.exact(text).is_some() { self.set(view, Slot::Text, text) } else { Value::Unknown }
            }
            _ => return None,
        })
    }

    fn tab_method(&mut self, call: &Call, tab: ObjectId) -> Option<Value> {
        let first = call.argument(0);
        match call.name {
            "setText" => {
                let text = self.label(first);
                self.set(tab, Slot::Text, text)
            }
            "setTag" => self.set(tab, Slot::Tag, first),
            "getTag" => return self.heap.get(tab, Slot::Tag),
            "setTabListener" => self.register(tab.into(), Hook::Listener(&TAB), first),
            _ => return None,
        };
        Some(tab.into())
    }

    /// An action bar selects the first tab that it is given.
    fn add_tab(&mut self, tab: ObjectId) -> Value {
        self.spend(self.ui.bindings.len() / 8);
        let first = self.ui.bindings.iter().find(|binding| binding.hook == Hook::Listener(&TAB));
        let listener = first.filter(|first| first.widget == tab).map(|first| first.listener);
        self.for_each_object(listener.into(), |this, listener| {
            this.call_back(listener, TAB.callback, &[(Traits::TAB, tab.into())]);
        });
        Value::Unknown
    }

    fn set(&mut self, view: ObjectId, slot: Slot, value: Value) -> Value {
        self.heap.set(view, slot, value);
        Value::Unknown
    }

    /// The button at the start of a toolbar or action bar.
    pub fn up_button(&mut self, toolbar: Option<ObjectId>) -> ObjectId {
        let (button, text) =
            (self.new_view(toolbar, "android.widget.ImageButton", None), self.values.text(SeedWidget::UP));
        self.heap.set(button, Slot::Text, text);
        button
    }

    /// Binds a listener to each view that `views` may be. Even an unknown view's listener can lead to more pages.
    fn register(&mut self, views: Value, hook: Hook, listener: Value) -> Value {
        if self.values.objects(listener).next().is_some() {
            let mut views: Vec<ObjectId> = self.values.objects(views).collect();
            if views.is_empty() {
                views.push(self.new_view(None, "", None));
            }
            for view in views {
                self.bind(view, hook, listener);
                if hook == Hook::Adapter {
                    self.heap.set(view, Slot::Inner, listener);
                }
            }
        }
        Value::Unknown
    }

    /// Binds the callbacks that a list activity or fragment has for its own list.
    pub fn bind_own_list(&mut self, host: ObjectId) {
        for listener in &OWN_LIST {
            if !self.program.callbacks(self.heap.class(host), listener.callback).is_empty() {
                let list = self.find_view(host.into(), LIST);
                self.register(list, Hook::Listener(listener), host.into());
            }
        }
    }

    fn perform_click(&mut self, view: ObjectId) -> Value {
        self.spend(self.ui.bindings.len() / 8);
        let binding =
            self.ui.bindings.iter().rfind(|binding| binding.widget == view && binding.hook == Hook::Listener(&CLICK));
        self.for_each_object(binding.map(|binding| binding.listener).into(), |this, listener| {
            this.call_back(listener, CLICK.callback, &[(Traits::VIEW, view.into())]);
        });
        Value::Unknown
    }
}
