//! An abstract interpreter for Dalvik code.
//!
//! It follows one callback at a time into everything that it calls, with the constants and objects that this path has
//! made. A branch whose outcome is known is taken; at any other, both sides are followed and joined. Nothing is
//! assumed about an object that the path did not make, beyond what its type allows.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_apk::dex::Constant;

use crate::android::Ui;
use crate::app::App;
use crate::program::{Body, ClassId, FieldId, MethodId, Owner, Program, SignatureId, Traits};

mod budget;
mod calls;
mod frame;
mod heap;
mod operations;
mod value;

pub use calls::Call;
pub use heap::{Heap, ITEMS, ObjectId, Slot};
pub use value::{HOLE, Value, Values};

pub struct Machine<'a> {
    pub program: &'a Program<'a>,
    pub app: &'a App<'a>,
    pub values: Values,
    pub heap: Heap,
    pub ui: Ui,
    /// The calls under way, the innermost last.
    pub stack: Vec<Site>,
    /// Whether the current instruction may not run at all, since an unknown branch leads around it.
    pub in_doubt: bool,
    /// The share of the unknown branches' outcomes that lead to the current instruction.
    pub chance: f32,
    /// The app's own methods that were called since this was last emptied, whether or not they were followed.
    pub called: FxHashSet<MethodId>,
    /// The object that holds each class's static fields, once its initialiser has begun.
    statics: FxHashMap<ClassId, ObjectId>,
    /// What stands for the state of Compose's in each field.
    states: FxHashMap<FieldId, ObjectId>,
    /// Instructions left for the whole app.
    fuel: i64,
    floors: budget::Floors,
    /// Whether calls into code are left out for now.
    is_skimming: bool,
    /// How many calls were not followed.
    skipped: u64,
    /// Instructions spent in each method without any effect on the UI, or `None` once it had one.
    wasted: FxHashMap<MethodId, Option<i64>>,
    bodies: FxHashMap<MethodId, Option<Rc<Body>>>,
    targets: FxHashMap<(ClassId, SignatureId), Option<MethodId>>,
    only_targets: FxHashMap<(ClassId, SignatureId), Option<MethodId>>,
}

/// A call under way.
#[derive(Clone, Copy)]
pub struct Site {
    pub method: MethodId,
    /// Its first argument, or receiver.
    pub this: Value,
    /// The instruction that it is at.
    pub index: usize,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program<'a>, app: &'a App<'a>) -> Self {
        Self {
            program,
            app,
            values: Values::default(),
            heap: Heap::default(),
            ui: Ui::default(),
            stack: Vec::new(),
            in_doubt: false,
            chance: 1.0,
            called: FxHashSet::default(),
            statics: FxHashMap::default(),
            states: FxHashMap::default(),
            fuel: budget::total_fuel(program.size),
            floors: budget::Floors::default(),
            is_skimming: false,
            skipped: 0,
            wasted: FxHashMap::default(),
            bodies: FxHashMap::default(),
            targets: FxHashMap::default(),
            only_targets: FxHashMap::default(),
        }
    }

    /// Starts on another activity. Initialised classes are kept for as long as there is room.
    pub fn restart(&mut self) {
        self.ui = Ui::default();
        if self.heap.len() > budget::OBJECTS / 20 {
            (self.values, self.heap, self.statics, self.states) = Default::default();
        }
    }

    /// Starts a callback from the system.
    pub fn begin_run(&mut self) {
        self.heap.run += 1;
        self.refuel();
        (self.in_doubt, self.chance) = (false, 1.0);
    }

    /// Does something that may not happen on this path.
    pub fn maybe<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.in_doubt, true);
        let result = action(self);
        self.in_doubt = before;
        result
    }

    pub fn is(&self, object: ObjectId, traits: Traits) -> bool {
        self.program[self.heap.class(object)].is(traits)
    }

    /// The objects among `value` that play one of these parts.
    pub fn objects_that_are(&self, value: Value, traits: Traits) -> Vec<ObjectId> {
        self.values.objects(value).filter(|&object| self.is(object, traits)).collect()
    }

    /// What a model keeps in `slot` of any object that `of` may be.
    pub fn read(&mut self, of: Value, slot: Slot) -> Value {
        let found: Vec<Value> = self.values.objects(of).map(|object| self.heap.get(object, slot).into()).collect();
        self.values.any(found)
    }

    /// Replaces what is in a slot, or adds to it if this may not happen.
    pub fn write(&mut self, object: ObjectId, slot: Slot, value: Value) {
        let before = self.heap.get(object, slot).filter(|_| self.in_doubt);
        let value = before.map_or(value, |before| self.values.join(before, value));
        self.heap.set(object, slot, value);
    }

    pub fn new_list(&mut self, items: impl IntoIterator<Item = Value>) -> ObjectId {
        let list = self.heap.allocate(ClassId::OBJECT);
        self.heap.set(list, Slot::Length, Value::Int(0));
        items.into_iter().take(ITEMS as usize).for_each(|item| self.heap.push(list, item));
        list
    }

    pub fn body(&mut self, id: MethodId) -> Option<Rc<Body>> {
        let (program, method) = (self.program, &self.program[id]);
        if let Some(body) = self.bodies.get(&id) {
            return body.clone();
        }
        let dex = program.units[method.unit].dex;
        self.spend(method.size / 4);
        // The scan has reported code that cannot be decoded.
        let body = dex.code(&method.def).ok().and_then(|code| {
            let body = Body::new(code);
            if body.is_none() {
                self.app.diagnostics.add(format_args!("{} is too large to follow", program.full_name(id)));
            }
            body.map(Rc::new)
        });
        self.bodies.insert(id, body.clone());
        body
    }

    fn constant_text(&mut self, unit: usize, index: u32) -> Value {
        self.values.constant((unit, index), || self.program.units[unit].dex.string(index).ok())
    }

    /// The holder of a class's static fields. The class is initialised once, whichever path first uses it.
    fn statics_of(&mut self, class: ClassId) -> ObjectId {
        if let Some(&holder) = self.statics.get(&class) {
            return holder;
        }
        let holder = self.heap.allocate(ClassId::OBJECT);
        self.statics.insert(class, holder);
        if let Some(initialiser) = self.program.initialiser(class) {
            let (start, in_doubt) = (self.heap.checkpoint(), std::mem::take(&mut self.in_doubt));
            // It runs for whichever page comes first, and so is no page's own.
            let called = std::mem::take(&mut self.called);
            self.initialise(initialiser);
            self.called = called;
            self.in_doubt = in_doubt;
            self.heap.keep(start);
        }
        holder
    }

    fn get_static(&mut self, id: FieldId) -> Value {
        let field = &self.program[id];
        if self.program[field.class].owner == Owner::Platform {
            return self.platform_constant(id);
        }
        let initial = match field.initial {
            Some((_, Constant::Int(number))) => Value::Int(number),
            Some((unit, Constant::String(index))) => self.constant_text(unit, index),
            _ => Value::Unknown,
        };
        // `R` has constants alone, and an initialiser that is long.
        if matches!(initial, Value::Int(0x0100_0000..)) {
            return initial;
        }
        let holder = self.statics_of(field.class);
        match self.heap.has(holder, Slot::Field(id)) {
            true => self.get_field(holder, id),
            false if field.is_mutable => self.values.join(initial, Value::Unknown),
            false => initial,
        }
    }

    pub fn get_field(&mut self, object: ObjectId, id: FieldId) -> Value {
        let field = &self.program[id];
        match self.heap.cell(object, Slot::Field(id)) {
            Some(cell) if field.is_mutable && cell.run != self.heap.run => {
                // Other callbacks may have written it since. One that held a view or a helper is still that or null.
                let mut objects = self.values.objects(cell.value).peekable();
                let is_helper = objects.peek().is_some() && objects.all(|object| !self.is(object, Traits::ENUM));
                self.values.join(cell.value, if is_helper { Value::NULL } else { Value::Unknown })
            }
            Some(cell) => cell.value,
            None if !field.is_mutable && self.heap.is_complete(object) => Value::NULL,
            None => self.platform_field(object, id),
        }
    }

    fn put_field(&mut self, object: ObjectId, id: FieldId, mut value: Value) {
        let is_mutable = self.program[id].is_mutable;
        if self.in_doubt && (is_mutable || self.heap.has(object, Slot::Field(id))) {
            let before = match self.heap.has(object, Slot::Field(id)) {
                true => self.get_field(object, id),
                false if value.object().is_some_and(|object| !self.is(object, Traits::ENUM)) => Value::NULL,
                false => Value::Unknown,
            };
            value = self.values.join(before, value);
        }
        self.heap.set(object, Slot::Field(id), value);
    }
}
