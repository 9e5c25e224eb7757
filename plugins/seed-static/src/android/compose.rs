//! Jetpack Compose: its navigation graphs, and what can be clicked in a composition.
//!
//! R8 leaves none of Compose's names, so all of it is known by types. A composable is a method that takes the composer.
//! What can be clicked is a function handed to a modifier, and it is called by the next text that is composed.

use super::compose_windows::Guard;
use super::{Effect, Hook};
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Opens, Owner, Traits};

const STRING: &str = "Ljava/lang/String;";
const MATERIAL: &str = "Landroidx/compose/material";
/// Functions around a handler, such as one that ignores double taps, that are seen through.
const WRAPPERS: u32 = 2;

/// A composition that is being followed.
#[derive(Default)]
pub struct Composition {
    /// The lambdas called so far, in order.
    called: Vec<ObjectId>,
    /// What can be clicked and still waits for its text.
    unlabelled: Option<ObjectId>,
    /// How many lazy lists are around the current call.
    lists: u32,
    /// The route last given to a composable together with a navigation controller.
    start: Option<Value>,
    /// The branches on states that the current call is behind, the innermost last.
    pub(super) guards: Vec<Guard>,
}

impl Machine<'_> {
    /// Unlike the other models, this one sees the app's own calls too.
    pub fn compose(&mut self, call: &Call) -> Option<Value> {
        self.forget_passed_branches();
        if call.is_on(Traits::COMPOSER) {
            return Some(Value::Unknown);
        }
        if let Some(value) = self.state(call) {
            return Some(value);
        }
        if call.is_on(Traits::COMPOSABLE_LAMBDA) {
            return self.lambda_method(call, call.object()?);
        }
        let returns = &self.program[call.prototype.returns];
        if returns.is(Traits::COMPOSABLE_LAMBDA) && call.this.is_none() {
            let lambda = self.heap.allocate(call.prototype.returns);
            return self.lambda_method(&Call { name: "<init>", ..*call }, lambda).map(|_| lambda.into());
        }
        let contents = self.contents(call);
        if self.ui.composition.is_none() {
            let sets_content = call.is_on(Traits::VIEW) || !self.arguments_of(call, Traits::ACTIVITY).is_empty();
            let content = *contents.first().filter(|_| sets_content && call.name != "<init>")?;
            self.bind(self.ui.host?, Hook::Composition, content.into());
            return Some(Value::Unknown);
        }
        if !self.arguments_of(call, Traits::COMPOSER).is_empty() && call.name != "<init>" {
            let host = self.ui.host;
            let window = self.open_window(call);
            self.ui.host = window.or(host);
            let result = self.composable(call, &contents);
            self.ui.host = host;
            return Some(result);
        }
        if self.returns(call, "V")
            && call.name != "<init>"
            && call.prototype.parameters.first() != Some(&ClassId::OBJECT)
        {
            return contents.last().map(|&content| self.add_content(call, content));
        }
        self.clickable(call)
    }

    /// Follows a composable lambda. `root` gets what can be clicked in it.
    pub fn run_composition(&mut self, content: ObjectId, root: ObjectId) {
        let host = self.ui.host.replace(root);
        self.ui.composition = Some(Composition::default());
        self.allow_composition();
        self.call_lambda(content, &[]);
        (self.ui.composition, self.ui.host) = (None, host);
    }

    fn contents(&self, call: &Call) -> Vec<ObjectId> {
        call.arguments.iter().flat_map(|&argument| self.objects_that_are(argument, Traits::COMPOSABLE_LAMBDA)).collect()
    }

    /// The library wraps each composable lambda in an object of its own.
    fn lambda_method(&mut self, call: &Call, lambda: ObjectId) -> Option<Value> {
        if call.name == "<init>" {
            let is_block =
                |&argument: &Value| self.values.objects(argument).any(|block| !self.function(block).is_empty());
            self.heap.set(lambda, Slot::Inner, call.arguments.iter().copied().find(is_block));
        } else {
            self.call_lambda(lambda, call.arguments);
        }
        Some(Value::Unknown)
    }

    /// The `invoke` methods of a Kotlin function, whose types are all erased.
    fn function(&self, object: ObjectId) -> Vec<MethodId> {
        let (program, class) = (self.program, &self.program[self.heap.class(object)]);
        let is_invoke = |&method: &MethodId| {
            let prototype = program.prototype(method);
            prototype.returns == ClassId::OBJECT
                && prototype.parameters.iter().all(|&ty| ty == ClassId::OBJECT)
                && class.interfaces.iter().any(|&ty| program.declared(ty, program[method].signature).is_some())
        };
        let is_plain = !class.methods.iter().any(|&method| program[method].is_coroutine);
        class.methods.iter().copied().filter(|_| is_plain).filter(is_invoke).collect()
    }

    /// The functions among `value` that take this many arguments.
    pub fn functions(&self, value: Value, arity: usize) -> Vec<(ObjectId, MethodId)> {
        let all = self
            .values
            .objects(value)
            .flat_map(|object| self.function(object).into_iter().map(move |method| (object, method)));
        all.filter(|&(_, method)| self.program.prototype(method).parameters.len() == arity).collect()
    }

    fn call_lambda(&mut self, lambda: ObjectId, arguments: &[Value]) {
        self.ui.composition.iter_mut().for_each(|composition| composition.called.push(lambda));
        for block in self.values.objects(self.heap.get(lambda, Slot::Inner).into()) {
            if let Some(&invoke) = self.function(block).first() {
                self.call_fully(invoke, Some(block.into()), arguments);
            }
        }
    }

    fn composable(&mut self, call: &Call, contents: &[ObjectId]) -> Value {
        if self.returns(call, STRING) {
            return self.resources_in(call, "string").first().map(|&id| self.label(Value::Int(id as i32))).into();
        }
        let Some(target) = call.target.filter(|_| self.returns(call, "V") || call.class.owner == Owner::App) else {
            return self.remembered(call);
        };
        let program = self.program;
        let steers = !self.arguments_of(call, Traits::NAV_CONTROLLER).is_empty();
        let text = self.argument_of(call, STRING).filter(|&text| text != Value::NULL);
        let takes_handler = call
            .arguments
            .iter()
            .any(|&argument| self.is_handler(argument, WRAPPERS) || !self.functions(argument, 0).is_empty());
        // Inside a destination, what is given no way to navigate cannot. Outside, it may make the controller itself.
        let may_host =
            contents.is_empty() && self.ui.host.is_some_and(|host| self.is(host, Traits::ACTIVITY | Traits::FRAGMENT));
        let is_worth_it = steers
            || takes_handler
            || (program[target].makes_state && !contents.is_empty())
            || program[target].opens == Opens::Indirectly
            || (program[target].is_relevant && (may_host || program[program[target].class].owner == Owner::App));
        self.material_button(call, target);
        let Some(composition) = &mut self.ui.composition else { return Value::Unknown };
        let first_call = composition.called.len();
        composition.start = text.filter(|_| steers).or(composition.start);
        if is_worth_it {
            self.call_fully(target, call.this, call.arguments);
        }
        if let Some(text) = text
            && let Some(widget) = self.ui.composition.as_mut().and_then(|composition| composition.unlabelled.take())
        {
            self.heap.set(widget, Slot::Text, text);
        }
        self.finish_composable(call, contents, first_call);
        // A button with no text of its own does not take that of what comes after it.
        if call.arguments.iter().any(|&argument| !self.functions(argument, 0).is_empty()) {
            self.ui.composition.iter_mut().for_each(|composition| composition.unlabelled = None);
        }
        Value::Unknown
    }

    /// Whether `value` may be a function that does something to the UI, itself or through one that it has captured.
    fn is_handler(&self, value: Value, wrappers: u32) -> bool {
        self.values.objects(value).filter(|&object| !self.is(object, Traits::COMPOSABLE_LAMBDA)).any(|object| {
            let invokes = self.function(object);
            let mut captured = self.heap.cells(object).iter().take(8).filter(|_| wrappers > 0 && !invokes.is_empty());
            invokes.iter().any(|&invoke| self.program[invoke].is_relevant)
                || captured.any(|(_, cell)| {
                    !self.objects_that_are(cell.value, Traits::STATE).is_empty()
                        || self.is_handler(cell.value, wrappers - 1)
                })
        })
    }

    /// Calls what the composable was given and was not seen to call. Layouts compose their content while they measure.
    fn finish_composable(&mut self, call: &Call, contents: &[ObjectId], first_call: usize) {
        let builders = call.arguments.iter().flat_map(|&argument| self.functions(argument, 1));
        let builders: Vec<_> = builders.filter(|&(_, invoke)| self.program[invoke].is_relevant).collect();
        for (lambda, builder) in contents
            .iter()
            .map(|&content| (content, None))
            .chain(builders.into_iter().map(|(lambda, invoke)| (lambda, Some(invoke))))
        {
            let Some(composition) = &mut self.ui.composition else { return };
            if composition.called[first_call..].contains(&lambda) {
                continue;
            }
            match builder {
                None => self.call_lambda(lambda, &[]),
                Some(invoke) => {
                    composition.called.push(lambda);
                    self.maybe(|this| this.call_fully(invoke, Some(lambda.into()), &[]));
                }
            }
        }
    }

    /// A builder's call that takes content: with a route it adds a destination, and without one a list's items.
    fn add_content(&mut self, call: &Call, content: ObjectId) -> Value {
        if let Some(route) = self.argument_of(call, STRING).filter(|&route| route != Value::NULL) {
            let start = self.ui.composition.as_ref().and_then(|composition| composition.start);
            let is_start = start.is_some_and(|start| self.values.alternatives(start).contains(&route));
            return self
                .values
                .exact(route)
                .map(|route| self.record(Effect::Destination(route, content, is_start)))
                .into();
        }
        self.ui.composition.iter_mut().for_each(|composition| composition.lists += 1);
        self.call_lambda(content, &[]);
        self.ui.composition.iter_mut().for_each(|composition| composition.lists -= 1);
        Value::Unknown
    }

    /// `Modifier.clickable` and its like give a modifier for a modifier and a function.
    fn clickable(&mut self, call: &Call) -> Option<Value> {
        let modifier = call.prototype.returns;
        if call.this.is_some()
            || !self.program[modifier].is_interface()
            || !call.prototype.parameters.contains(&modifier)
        {
            return None;
        }
        let handler = *call.arguments.iter().rfind(|&&argument| !self.functions(argument, 0).is_empty())?;
        self.add_clickable(handler)
    }

    /// Where Material's composables have their names, their code is not read. What one does on a click comes early.
    fn material_button(&mut self, call: &Call, target: MethodId) {
        let method = &self.program[target];
        if method.is_modelled && method.opens == Opens::Nothing && call.class.descriptor.starts_with(MATERIAL) {
            let mut early = call.arguments.iter().take(3).copied();
            early.find(|&argument| !self.functions(argument, 0).is_empty()).map(|handler| self.add_clickable(handler));
        }
    }

    fn add_clickable(&mut self, handler: Value) -> Option<Value> {
        let widget = self.new_view(self.ui.host, "android.view.View", None);
        let composition = self.ui.composition.as_mut()?;
        composition.unlabelled = Some(widget);
        if composition.lists > 0 {
            self.heap.set(widget, Slot::Row, true);
        }
        self.bind(widget, Hook::Function, handler);
        Some(Value::Unknown)
    }
}
