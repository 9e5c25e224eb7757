//! Decides what a call does: a model's work, the callee's code, or nothing known.

use seedwalk_apk::dex::InvokeKind;
use smallvec::SmallVec;

use super::{Machine, ObjectId, Site, Value};
use crate::program::{Class, ClassId, MethodId, Owner, Prototype, SignatureId, Traits};

pub type Arguments = SmallVec<[Value; 6]>;

/// A call on one receiver, as the models see it.
pub struct Call<'a, 'c> {
    /// The class that the call names.
    pub class: &'a Class<'a>,
    pub name: &'a str,
    pub prototype: &'a Prototype,
    /// The traits of that class and of the receiver's.
    pub traits: Traits,
    /// A single value; `None` for a static call.
    pub this: Option<Value>,
    /// One for each parameter.
    pub arguments: &'c [Value],
    /// The code that would run, if the app has it.
    pub target: Option<MethodId>,
}

impl Call<'_, '_> {
    pub fn argument(&self, index: usize) -> Value {
        self.arguments.get(index).copied().into()
    }

    pub fn last_argument(&self) -> Value {
        self.arguments.last().copied().into()
    }

    /// The receiver, if it is a known object.
    pub fn object(&self) -> Option<ObjectId> {
        self.this?.object()
    }

    /// The receiver, as a fluent call returns it.
    pub fn receiver(&self) -> Value {
        self.this.into()
    }

    pub fn is_on(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }
}

impl<'a> Machine<'a> {
    /// `words` are the call's registers, in which a 64-bit value takes two.
    pub(super) fn invoke(
        &mut self,
        kind: InvokeKind,
        class: ClassId,
        signature: SignatureId,
        mut words: impl Iterator<Item = Value>,
    ) -> Value {
        let program = self.program;
        let this = (kind != InvokeKind::Static).then(|| words.next().into());
        let parameters = program[program[signature].prototype].parameters.iter();
        let arguments: Arguments = parameters
            .map(|&ty| if is_wide(&program[ty]) { words.nth(1).and(None) } else { words.next() }.into())
            .collect();
        let Some(this) = this else { return self.dispatch(kind, class, signature, None, &arguments) };
        if let Value::Object(_) = this {
            return self.dispatch(kind, class, signature, Some(this), &arguments);
        }
        let mut receivers = self.values.alternatives(this);
        let is_open = receivers.contains(&Value::Unknown);
        // A zero is null, unless it is a boxed number.
        receivers.retain(|receiver| !matches!(*receiver, Value::Unknown | Value::NULL));
        match receivers[..] {
            [] => self.dispatch(kind, class, signature, Some(self.cast(Value::Unknown, class)), &arguments),
            [only] if !is_open => self.dispatch(kind, class, signature, Some(only), &arguments),
            _ => {
                let call =
                    |this: &mut Self, receiver| this.dispatch(kind, class, signature, Some(receiver), &arguments);
                let results: Arguments = self.maybe(|this| receivers.iter().map(|&one| call(this, one)).collect());
                self.values.any(results.into_iter().chain(is_open.then_some(Value::Unknown)))
            }
        }
    }

    fn dispatch(
        &mut self,
        kind: InvokeKind,
        class: ClassId,
        signature: SignatureId,
        this: Option<Value>,
        arguments: &[Value],
    ) -> Value {
        let program = self.program;
        self.spend(2);
        // A coverage tool's probes start every method of an instrumented build.
        if program[signature].name == "$jacocoInit" {
            return Value::Unknown;
        }
        let actual = this.and_then(Value::object).map(|object| self.heap.class(object));
        let target = match (kind, actual) {
            (InvokeKind::Virtual | InvokeKind::Interface, Some(actual)) if program[actual].owner != Owner::Platform => {
                self.resolve(actual, signature)
            }
            (InvokeKind::Virtual | InvokeKind::Interface, _) => self.only_target(class, signature),
            _ => self.resolve(class, signature),
        };
        let call = Call {
            class: &program[class],
            name: program[signature].name,
            prototype: &program[program[signature].prototype],
            traits: program[class].traits | actual.map_or(Traits::empty(), |actual| program[actual].traits),
            this,
            arguments,
            target,
        };
        if program.has_compose
            && let Some(result) = self.compose(&call)
        {
            return result;
        }
        // The app's own override is followed to where it calls what it overrides.
        if target.is_none_or(|target| program[program[target].class].owner != Owner::App)
            && let Some(result) = self.model(&call)
        {
            return result;
        }
        let skipped = self.skipped;
        let result = target.and_then(|target| self.try_call(target, this, arguments, false));
        if let ("<init>", Some(object)) = (call.name, call.object()) {
            self.heap.set_complete(object, skipped == self.skipped);
        }
        result.unwrap_or_else(|| self.unfollowed(&call))
    }

    fn resolve(&mut self, class: ClassId, signature: SignatureId) -> Option<MethodId> {
        *self.targets.entry((class, signature)).or_insert_with(|| self.program.resolve(class, signature))
    }

    /// The method that any object of `class` would run, if there is just one.
    fn only_target(&mut self, class: ClassId, signature: SignatureId) -> Option<MethodId> {
        let program = self.program;
        *self.only_targets.entry((class, signature)).or_insert_with(|| match program.targets(class, signature) {
            Some(targets) if targets.len() == 1 => Some(targets[0]),
            // Too many subtypes to list, of which none may override it.
            None => program.resolve(class, signature).filter(|&method| program.is_final(method)),
            _ => None,
        })
    }

    /// Follows a call, within the limits.
    pub fn call(&mut self, method: MethodId, this: Option<Value>, arguments: &[Value]) -> Value {
        self.try_call(method, this, arguments, false).into()
    }

    /// Follows a call that matters for what it is given, whatever its own code reaches.
    pub fn call_fully(&mut self, method: MethodId, this: Option<Value>, arguments: &[Value]) -> Value {
        self.try_call(method, this, arguments, true).into()
    }

    fn try_call(&mut self, id: MethodId, this: Option<Value>, arguments: &[Value], matters: bool) -> Option<Value> {
        let first = this.or(arguments.first().copied()).into();
        if self.program[self.program[id].class].is_own {
            self.called.insert(id);
        }
        let Some(outer) = self.admit(id, first, matters) else {
            self.skipped += 1;
            return None;
        };
        let result = self.enter(id, this, arguments);
        self.release(id, outer);
        result
    }

    pub(super) fn enter(&mut self, method: MethodId, this: Option<Value>, arguments: &[Value]) -> Option<Value> {
        let (program, body) = (self.program, self.body(method)?);
        let mut registers = Vec::with_capacity(body.code.registers.into());
        registers.resize(usize::from(body.code.registers - body.code.arguments), Value::Unknown);
        registers.extend(this);
        for (&ty, &argument) in program.prototype(method).parameters.iter().zip(arguments) {
            registers.extend(std::iter::repeat_n(argument, if is_wide(&program[ty]) { 2 } else { 1 }));
        }
        registers.resize(body.code.registers.into(), Value::Unknown);
        self.stack.push(Site { method, this: this.or(arguments.first().copied()).into(), index: 0 });
        let result = self.follow(&body, program[method].unit, registers);
        self.stack.pop();
        Some(result)
    }

    /// Calls a method as the system would, giving each parameter the first of `offered` that has its type.
    pub fn call_with(&mut self, method: MethodId, this: ObjectId, offered: &[(Traits, Value)]) -> Value {
        let program = self.program;
        let argument = |&ty: &ClassId| {
            let fits = |(traits, _): &&(Traits, Value)| match traits.is_empty() {
                true => program[ty].descriptor == "I",
                false => program[ty].is(*traits),
            };
            offered.iter().find(fits).map(|(_, value)| *value).into()
        };
        let arguments: Arguments = program.prototype(method).parameters.iter().map(argument).collect();
        self.call(method, Some(this.into()), &arguments)
    }

    /// Calls the methods of `this` named `name`. `None` if it has none.
    pub fn call_back(&mut self, this: ObjectId, name: &str, offered: &[(Traits, Value)]) -> Option<Value> {
        let methods = self.program.callbacks(self.heap.class(this), name);
        let results: Arguments = methods.into_iter().map(|method| self.call_with(method, this, offered)).collect();
        (!results.is_empty()).then(|| self.values.any(results))
    }

    /// Makes an object as the system would, with the constructor that has this many parameters.
    pub fn construct(&mut self, class: ClassId, arguments: &[Value]) -> ObjectId {
        let (program, object) = (self.program, self.heap.allocate(class));
        let fits = |&method: &MethodId| program.prototype(method).parameters.len() == arguments.len();
        if let Some(constructor) = program.constructors(class).find(fits) {
            self.call(constructor, Some(object.into()), arguments);
        }
        object
    }
}

fn is_wide(class: &Class) -> bool {
    matches!(class.descriptor, "J" | "D")
}
