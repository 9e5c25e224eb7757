//! Compose's dialogs and menus. No call opens one: it is composed while a state holds, and a click sets that state.

use seedwalk_sdk::MenuKind;

use super::Effect;
use crate::graph::Kind;
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Opens, Traits, is_renamed};

/// A dialog or menu that a composition may show.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// What can be clicked in it.
    pub root: ObjectId,
    /// The root of the page or window that it is composed in.
    pub within: ObjectId,
    pub kind: Kind,
    /// The state that decides whether it shows.
    pub state: Option<ObjectId>,
}

/// A branch on a state's value.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    state: ObjectId,
    /// The chance of getting to the branch. Code that is as likely again is past it.
    chance: f32,
}

impl Machine<'_> {
    /// A state's value is unknown, but it is followed to the branches and the calls that depend on it.
    pub(super) fn state(&mut self, call: &Call) -> Option<Value> {
        if call.this.is_none() && call.name != "<init>" && self.program[call.prototype.returns].is(Traits::STATE) {
            return Some(self.heap.allocate(call.prototype.returns).into());
        }
        call.is_on(Traits::STATE).then(|| match (call.name, call.object()) {
            ("getValue", Some(state)) => Value::Typed(state),
            ("setValue", Some(state)) if self.ui.composition.is_none() => self.record(Effect::Switch(state)),
            _ => Value::Unknown,
        })
    }

    /// `rememberSaveable` gives the state that its function makes.
    pub(super) fn remembered(&mut self, call: &Call) -> Value {
        let function = call.arguments.iter().find_map(|&argument| self.functions(argument, 0).pop());
        let gives_any =
            call.prototype.returns == ClassId::OBJECT || self.program[call.prototype.returns].is(Traits::STATE);
        let made = function.filter(|_| gives_any).map(|(object, invoke)| self.call(invoke, Some(object.into()), &[]));
        self.objects_that_are(made.into(), Traits::STATE).pop().into()
    }

    /// The state whose value this may be.
    fn state_behind(&self, value: Value) -> Option<ObjectId> {
        self.values.alternatives(value).into_iter().find_map(|value| match value {
            Value::Typed(state) if self.is(state, Traits::STATE) => Some(state),
            _ => None,
        })
    }

    pub fn note_branch(&mut self, value: Value) {
        if self.ui.composition.is_some()
            && let Some(state) = self.state_behind(value)
        {
            let guard = Guard { state, chance: self.chance };
            self.ui.composition.iter_mut().for_each(|composition| composition.guards.push(guard));
        }
    }

    pub(super) fn forget_passed_branches(&mut self) {
        let chance = self.chance;
        self.ui.composition.iter_mut().for_each(|composition| composition.guards.retain(|guard| chance < guard.chance));
    }

    /// Records the window that a call opens, if it is the app's call of a library's dialog or menu, and gives its root.
    pub(super) fn open_window(&mut self, call: &Call) -> Option<ObjectId> {
        let program = self.program;
        let is_window = |method: MethodId| matches!(program[method].opens, Opens::Dialog | Opens::Popup);
        let target = call.target.filter(|&target| is_window(target))?;
        self.stack.last().filter(|caller| !is_window(caller.method))?;
        let kind = match program[target].opens {
            Opens::Dialog => {
                // R8 mixes the app's composables with the library's, so a renamed one may be the app's wherever it is.
                let can_name =
                    |method: MethodId| program[program[method].class].is_own || is_renamed(program.name(method));
                let site = *self.stack.iter().rfind(|site| can_name(site.method))?;
                Kind::Dialog(self.place_of(site))
            }
            _ => Kind::Menu(MenuKind::Popup),
        };
        // A menu is told whether it is expanded.
        let flag = self.argument_of(call, "Z").and_then(|flag| self.state_behind(flag));
        let state = flag.or(self.ui.composition.as_ref()?.guards.last().map(|guard| guard.state));
        let root = self.heap.allocate(ClassId::OBJECT);
        self.heap.set(root, Slot::Root, true);
        self.record(Effect::Window(Window { root, within: self.ui.host?, kind, state }));
        Some(root)
    }
}
