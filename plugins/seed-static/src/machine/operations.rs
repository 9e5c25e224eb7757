//! What each instruction does to the registers and the heap.

use seedwalk_apk::dex::{Arithmetic, Comparison, Instruction, Operand, Register};

use super::{ITEMS, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, FieldId, Owner, Traits};

impl Machine<'_> {
    /// `result` carries a call's result to the instruction that takes it.
    pub(super) fn operate(
        &mut self,
        instruction: &Instruction,
        index: usize,
        unit: usize,
        registers: &mut [Value],
        result: &mut Value,
    ) {
        use Instruction::*;
        let links = &self.program.units[unit];
        let class = |ty: u32| *links.types.get(ty as usize)?;
        let field = |field: u32| *links.fields.get(field as usize)?;
        let at = |register: Register| registers[usize::from(register)];
        let operand = |operand| match operand {
            Operand::Register(register) => at(register),
            Operand::Literal(number) => Value::Int(number),
        };
        let (to, value) = match *instruction {
            Move { to, from } => (to, at(from)),
            MoveResult { to } => (to, *result),
            Const { to, value } => (to, Value::Int(value)),
            ConstString { to, string } => (to, self.constant_text(unit, string)),
            ConstClass { to, ty } => (to, class(ty).map(Value::Class).into()),
            CheckCast { value, ty } => (value, class(ty).map_or(at(value), |class| self.cast(at(value), class))),
            InstanceOf { to, value, ty } => (to, class(ty).and_then(|class| self.instance_of(at(value), class)).into()),
            New { to, ty } => (to, class(ty).map(|class| self.heap.allocate(class)).into()),
            NewArray { to, length } => {
                let array = self.heap.allocate(ClassId::OBJECT);
                self.heap.set(array, Slot::Length, at(length));
                (to, array.into())
            }
            ArrayLength { to, array } => (to, self.read(at(array), Slot::Length)),
            ArrayGet { to, array, index } => (to, self.array_item(at(array), at(index))),
            Get { to, object, field: index } => (to, field(index).map(|field| self.get(object.map(at), field)).into()),
            Arithmetic { operation, to, left, right } => {
                let operands = operand(left).int().zip(operand(right).int());
                (to, operands.and_then(|(left, right)| calculate(operation, left, right)).map(Value::Int).into())
            }
            Opaque { to } => (to, Value::Unknown),
            Put { from, object, field: index } => {
                return field(index).map_or((), |field| self.put(object.map(at), field, at(from)));
            }
            ArrayPut { from, array, index } => return self.set_item(at(array), at(index), at(from)),
            FillArray { array, ref items } => {
                for (index, &item) in items.iter().take(ITEMS as usize).enumerate() {
                    self.set_item(at(array), Value::Int(index as i32), Value::Int(item));
                }
                return self.spend(items.len().min(ITEMS as usize));
            }
            FilledArray { ref items } => return *result = self.new_list(items.iter().map(|&item| at(item))).into(),
            Invoke { kind, method, ref arguments } => {
                if let Some(site) = self.stack.last_mut() {
                    site.index = index;
                }
                let named = links.methods.get(method as usize).copied().flatten();
                let words = arguments.iter().map(|&register| at(register));
                return *result = named.map(|(class, signature)| self.invoke(kind, class, signature, words)).into();
            }
            InvokeDynamic => return *result = Value::Unknown,
            Nop | Return { .. } | Throw | Goto { .. } | If { .. } | Switch { .. } => return,
        };
        registers[usize::from(to)] = value;
    }

    fn get(&mut self, object: Option<Value>, field: FieldId) -> Value {
        let Some(object) = object else { return self.get_static(field) };
        let object = self.cast(object, self.program[field].class);
        match object {
            Value::Object(object) => return self.get_field(object, field),
            Value::Unknown => return self.state_in(field),
            _ => {}
        }
        let found: Vec<Value> = self.values.objects(object).map(|object| self.get_field(object, field)).collect();
        // Of an object that may be an unknown one, a field's number may be any.
        let is_open = self.values.alternatives(object).contains(&Value::Unknown);
        self.values.any(found.into_iter().chain(is_open.then_some(Value::Unknown)))
    }

    /// A state of Compose's in an unknown object, such as a view model, goes by the field that holds it.
    fn state_in(&mut self, field: FieldId) -> Value {
        let ty = self.program[field].ty;
        let is_state = self.program[ty].is(Traits::STATE) && self.program[self.program[field].class].is_own;
        is_state.then(|| *self.states.entry(field).or_insert_with(|| self.heap.allocate(ty))).into()
    }

    fn put(&mut self, object: Option<Value>, field: FieldId, value: Value) {
        let object = object.unwrap_or_else(|| self.statics_of(self.program[field].class).into());
        self.for_each_object(object, |this, object| this.put_field(object, field, value));
    }

    /// Acts on each object that `value` may be. If there are several, each is in doubt.
    pub fn for_each_object(&mut self, value: Value, mut action: impl FnMut(&mut Self, ObjectId)) {
        let before = self.in_doubt;
        self.in_doubt |= self.values.objects(value).nth(1).is_some();
        self.values.objects(value).for_each(|object| action(self, object));
        self.in_doubt = before;
    }

    pub fn array_item(&mut self, array: Value, index: Value) -> Value {
        let mut found = Vec::new();
        for array in self.values.objects(array) {
            match index.int() {
                Some(index) => {
                    // A `switch` on an enum goes through a table that is filled for its cases only.
                    let unset = if self.heap.length(array).is_some() { self.unset_item(array) } else { Value::Unknown };
                    found.push(self.heap.get(array, Slot::Item(index as u32)).unwrap_or(unset));
                    found.extend(self.heap.get(array, Slot::AnyItem));
                }
                None => {
                    found.extend(self.heap.items(array));
                    found.push(Value::Unknown);
                }
            }
        }
        self.spend(found.len() / 4);
        self.values.any(found)
    }

    fn unset_item(&self, array: ObjectId) -> Value {
        let first = self.heap.cells(array).iter().find(|(slot, _)| matches!(slot, Slot::Item(_)));
        if first.is_some_and(|(_, cell)| cell.value == Value::Int(1)) { Value::NULL } else { Value::Unknown }
    }

    pub fn set_item(&mut self, array: Value, index: Value, item: Value) {
        match index.int().filter(|&index| (index as u32) < ITEMS) {
            Some(index) => self.for_each_object(array, |this, array| this.write(array, Slot::Item(index as u32), item)),
            None => {
                self.maybe(|this| this.for_each_object(array, |this, array| this.write(array, Slot::AnyItem, item)))
            }
        }
    }

    /// An unknown object that has the class of the current activity is that activity.
    pub(super) fn cast(&self, value: Value, class: ClassId) -> Value {
        let host = self.ui.activity.filter(|_| value == Value::Unknown && self.program[class].is(Traits::ACTIVITY));
        let is_its_class = |&host: &ObjectId| {
            self.program[class].owner == Owner::Platform || self.program.is_subtype(self.heap.class(host), class)
        };
        host.filter(is_its_class).map_or(value, Value::Object)
    }

    fn instance_of(&self, value: Value, class: ClassId) -> Option<bool> {
        let program = self.program;
        let single = |value| match value {
            Value::NULL => Some(false),
            Value::Object(object) if program.is_subtype(self.heap.class(object), class) => Some(true),
            // The platform's hierarchy is not in the app, and its views may be swapped for a library's.
            Value::Object(object) => {
                let is_defined = |class: ClassId| program[class].owner != Owner::Platform;
                (is_defined(class) && is_defined(self.heap.class(object))).then_some(false)
            }
            _ => None,
        };
        unanimous(self.values.alternatives(value).into_iter().map(single))
    }

    /// The outcome of a comparison, if it is the same for all that the values may be.
    pub fn compare(&mut self, test: Comparison, left: Value, right: Value) -> Option<bool> {
        self.note_comparison(left, right);
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => return Some(holds(test, left, right)),
            (Value::Unknown, _) | (_, Value::Unknown) => return None,
            _ => {}
        }
        let (lefts, rights) = (self.values.alternatives(left), self.values.alternatives(right));
        let single = |left, right| match (left, right, test) {
            (Value::Int(left), Value::Int(right), _) => Some(holds(test, left, right)),
            (_, _, Comparison::Eq) => self.are_same(left, right),
            (_, _, Comparison::Ne) => self.are_same(left, right).map(|same| !same),
            _ => None,
        };
        // In `view == button`, a field that held this very view is not taken to have been cleared.
        let are_objects = [&lefts, &rights].iter().all(|side| side.iter().any(|value| value.object().is_some()));
        let counts = |value: &&Value| !are_objects || **value != Value::NULL;
        let pairs = lefts.iter().filter(counts).flat_map(|&l| rights.iter().filter(counts).map(move |&r| (l, r)));
        unanimous(pairs.map(|(left, right)| single(left, right)))
    }

    fn are_same(&self, left: Value, right: Value) -> Option<bool> {
        match (left, right) {
            (Value::Unknown | Value::Typed(_), _) | (_, Value::Unknown | Value::Typed(_)) => None,
            (Value::Text(_), Value::Text(_)) => Some(self.values.exact(left)? == self.values.exact(right)?),
            _ => Some(left == right),
        }
    }
}

fn unanimous(mut outcomes: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let first = outcomes.next()??;
    outcomes.all(|outcome| outcome == Some(first)).then_some(first)
}

fn holds(test: Comparison, left: i32, right: i32) -> bool {
    match test {
        Comparison::Eq => left == right,
        Comparison::Ne => left != right,
        Comparison::Lt => left < right,
        Comparison::Ge => left >= right,
        Comparison::Gt => left > right,
        Comparison::Le => left <= right,
    }
}

fn calculate(operation: Arithmetic, left: i32, right: i32) -> Option<i32> {
    Some(match operation {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Sub => left.wrapping_sub(right),
        Arithmetic::Mul => left.wrapping_mul(right),
        Arithmetic::Div => left.checked_div(right)?,
        Arithmetic::Rem => left.checked_rem(right)?,
        Arithmetic::And => left & right,
        Arithmetic::Or => left | right,
        Arithmetic::Xor => left ^ right,
        Arithmetic::Shl => left.wrapping_shl(right as u32),
        Arithmetic::Shr => left.wrapping_shr(right as u32),
        Arithmetic::Ushr => (left as u32).wrapping_shr(right as u32) as i32,
    })
}
