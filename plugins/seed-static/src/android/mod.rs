//! Models of the calls that leave the app's code. Each gives the call's result, or `None` if it does not know the call.
//!
//! The platform's methods are known by name. A library's are too, unless R8 renamed them: then they are known by their
//! class's [`Traits`] and their types, or else followed down to the platform.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use seedwalk_sdk::Event;

use crate::machine::{Call, HOLE, Machine, ObjectId, Value};
use crate::program::{ClassId, Owner, Program, SignatureId, Traits};

mod collections;
mod compose;
mod compose_windows;
mod data_binding;
mod dialogs;
mod fragments;
mod intents;
mod java;
mod layouts;
mod menus;
mod preferences;
mod threads;
mod view_models;
mod views;

pub use compose_windows::Window;
pub use menus::{HOME, OTHER_ID};

/// What the code that was followed has done to the UI.
#[derive(Default)]
pub struct Ui {
    pub activity: Option<ObjectId>,
    /// The activity or fragment whose page is showing.
    pub host: Option<ObjectId>,
    /// The effects of the current run, in order.
    pub effects: Vec<Outcome>,
    pub bindings: Vec<Binding>,
    /// The roots of inflated layouts.
    pub layouts: Vec<ObjectId>,
    /// The dialog that was made last.
    pub newest_dialog: Option<ObjectId>,
    pub composition: Option<compose::Composition>,
    /// The extras that the activity reads.
    pub extras: BTreeSet<String>,
    /// What each field's text is compared with.
    pub constants: BTreeMap<ObjectId, BTreeSet<String>>,
    /// Counts everything recorded, so that a method that records nothing can be told.
    pub changes: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub effect: Effect,
    /// Whether every path has it.
    pub is_certain: bool,
    /// See [`Machine::chance`].
    pub chance: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Starts the app's activity of this class.
    Start(Rc<str>),
    /// Starts an activity that is another app's, or not known.
    Leave,
    Finish,
    /// Goes to the activity's parent.
    Up,
    /// Shows a fragment or a dialog fragment.
    Fragment(ObjectId),
    /// Makes a fragment one that the page can show later.
    Host(ObjectId),
    /// Declares a destination of Compose's: its route, its content, and whether the graph starts there.
    Destination(Rc<str>, ObjectId, bool),
    /// Declares a dialog or menu of Compose's.
    Window(Window),
    /// Sets one of Compose's states.
    Switch(ObjectId),
    /// Navigates to a route, which may have holes.
    Route(Rc<str>),
    /// Turns a pager to this position.
    Turn(ObjectId, i32),
    /// Pops the back stack of fragments or destinations.
    Pop,
    /// Shows a dialog, from the place that names its page.
    Dialog(ObjectId, String),
    /// Closes this dialog, or an unknown one.
    Dismiss(Option<ObjectId>),
    /// Shows a popup menu, or a popup window.
    Popup(ObjectId),
    OptionsMenu,
    /// Opens the context menu of a view.
    ContextMenu(Value),
}

/// Something that the system would call for a widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub widget: ObjectId,
    pub hook: Hook,
    pub listener: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    Listener(&'static Listener),
    /// `android:onClick`, whose listener is the method's name.
    Named,
    /// A dialog's button or list item, with its index and whether it closes the dialog.
    Choice(Option<i32>, bool),
    ContextMenu,
    Adapter,
    /// The menu of a toolbar, drawer or navigation bar.
    Menu,
    MenuProvider,
    /// A page's composable content.
    Composition,
    /// A Kotlin function that a click calls.
    Function,
    /// The bar of actions for a selection.
    ActionMode,
    Preference,
}

/// One of the platform's listener interfaces.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Listener {
    pub setter: &'static str,
    pub callback: &'static str,
    pub event: Event,
    /// Whether it listens to a list's rows.
    pub rows: bool,
}

/// Whether a call is one whose effects are recorded, which makes the code that leads to it worth following.
pub fn is_recorded(program: &Program, class: ClassId, signature: SignatureId) -> bool {
    const PREFIXES: [&str; 10] = [
        "startActivit",
        "startActionMode",
        "startSupportActionMode",
        "setMultiChoice",
        "setTabListener",
        "setOn",
        "setNavigation",
        "navigateUp",
        "inflate",
        "addPreferencesFrom",
    ];
    const NAMES: [&str; 18] = [
        "finish",
        "setContentView",
        "findViewById",
        "setAdapter",
        "setListAdapter",
        "registerForContextMenu",
        "showDialog",
        "getXml",
        "setCurrentItem",
        "addTab",
        "onBackPressed",
        "getIntent",
        "setClassName",
        "setPreferencesFromResource",
        "loadHeadersFromResource",
        "openOptionsMenu",
        "openContextMenu",
        "addMenuProvider",
    ];
    let whole = Traits::DIALOG
        | Traits::DIALOG_BUILDER
        | Traits::DIALOG_INTERFACE
        | Traits::MENU
        | Traits::POPUP_MENU
        | Traits::POPUP_WINDOW
        | Traits::TRANSACTION
        | Traits::NAV_CONTROLLER
        | Traits::LAUNCHER;
    let (class, name) = (&program[class], program[signature].name);
    let takes_intent = || program[program[signature].prototype].parameters.first() == Some(&ClassId::INTENT);
    class.is(whole)
        || (class.is(Traits::LIVE_DATA) && name != "<init>" && name != "getValue")
        || (class.is(Traits::FRAGMENT) && class.owner == Owner::Toolkit && takes_intent())
        || (class.is(Traits::INTENT)
            && program[program[signature].prototype].parameters.iter().any(|&ty| program[ty].simple_name() == "Class"))
        || (class.is(Traits::DIALOG_FRAGMENT) && name != "<init>")
        || (class.is(Traits::FRAGMENT_MANAGER) && name.starts_with("popBackStack"))
        || class.descriptor == data_binding::BUTTER_KNIFE
        || NAMES.contains(&name)
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

impl Machine<'_> {
    pub fn model(&mut self, call: &Call) -> Option<Value> {
        if call.class.descriptor.starts_with("Ljava/") || call.is_on(Traits::ENUM) {
            return self.java(call).or_else(|| self.collection(call)).or_else(|| self.thread(call));
        }
        self.intent(call)
            .or_else(|| self.fragment(call))
            .or_else(|| self.dialog(call))
            .or_else(|| self.menu(call))
            .or_else(|| self.preference(call))
            .or_else(|| self.data_binding(call))
            .or_else(|| self.view_model(call))
            .or_else(|| self.view(call))
            .or_else(|| self.thread(call))
            .or_else(|| self.java(call))
            .or_else(|| self.collection(call))
    }

    pub fn record(&mut self, effect: Effect) -> Value {
        let outcome = Outcome { effect, is_certain: !self.in_doubt, chance: self.chance };
        self.spend(self.ui.effects.len() / 4);
        let earlier = self.ui.effects.iter().position(|earlier| earlier.effect == outcome.effect);
        self.ui.changes += u64::from(earlier.is_none());
        let earlier = earlier.map(|index| self.ui.effects.remove(index));
        self.ui.effects.push(earlier.map_or(outcome.clone(), |earlier| Outcome {
            is_certain: earlier.is_certain || outcome.is_certain,
            chance: (earlier.chance + outcome.chance).min(1.0),
            ..outcome
        }));
        Value::Unknown
    }

    pub fn bind(&mut self, widget: ObjectId, hook: Hook, listener: Value) {
        let binding = Binding { widget, hook, listener };
        self.ui.changes += 1;
        self.spend(16);
        // A loop's last rounds repeat its registrations.
        if !self.ui.bindings.iter().rev().take(16).any(|known| *known == binding) {
            self.ui.bindings.push(binding);
        }
    }

    /// The text that an argument gives: itself, or the string resource that it is the id of.
    fn label(&mut self, argument: Value) -> Value {
        match argument {
            Value::Int(id) => {
                // The platform's own strings are not in the app.
                let text = self.app.string(id).or_else(|| (id >> 24 == 1).then(|| HOLE.to_string()));
                text.map(|text| self.values.text(&text)).into()
            }
            text => text,
        }
    }

    /// The arguments whose parameters' types have one of these traits.
    fn arguments_of(&self, call: &Call, traits: Traits) -> Vec<Value> {
        let typed = call.prototype.parameters.iter().zip(call.arguments);
        typed.filter(|(ty, _)| self.program[**ty].is(traits)).map(|(_, argument)| *argument).collect()
    }

    /// The first argument whose parameter has this type.
    fn argument_of(&self, call: &Call, descriptor: &str) -> Option<Value> {
        let index = call.prototype.parameters.iter().position(|&ty| self.program[ty].descriptor == descriptor)?;
        Some(call.argument(index))
    }

    /// The resources of a type that the call's arguments may be.
    fn resources_in(&self, call: &Call, kind: &str) -> Vec<u32> {
        let ids = call.arguments.iter().flat_map(|&argument| self.values.ints(argument));
        ids.filter(|&id| self.app.is(id, kind)).map(|id| id as u32).collect()
    }

    fn returns(&self, call: &Call, descriptor: &str) -> bool {
        self.program[call.prototype.returns].descriptor == descriptor
    }

    /// Whether the callee is certainly a library's or the platform's. Otherwise it may be the app's, renamed.
    fn is_foreign(&self, call: &Call) -> bool {
        call.target.is_none_or(|target| self.program[self.program[target].class].owner != Owner::Renamed)
    }
}
