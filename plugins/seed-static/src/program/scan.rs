//! One pass over all the code, for what the interpreter must know before it follows any path: which fields change,
//! which classes hold a library's markers, and which methods are worth entering.

use seedwalk_apk::dex::{Code, Instruction, Register};

use super::traits::MARKERS;
use super::{ClassId, Method, MethodId, Owner, Program, Traits};
use crate::android;
use crate::diagnostics::Diagnostics;

/// Every coroutine's body has this message.
const COROUTINE_MARKER: &str = "call to 'resume' before 'invoke' with coroutine";

/// Who uses what. Its nodes are the methods, then the classes, then the methods that each unit names.
pub struct Users {
    first_class: usize,
    first_call: Vec<usize>,
    /// For each node, its first entry in `links`.
    heads: Vec<u32>,
    /// A user, and the node's next entry. The entry 0 ends a list.
    links: Vec<(u32, u32)>,
}

impl Users {
    fn new(program: &Program) -> Self {
        let first_class = program.methods.len();
        let mut count = first_class + program.classes.len();
        let mut first_call = Vec::new();
        for unit in &program.units {
            first_call.push(count);
            count += unit.methods.len();
        }
        Self { first_class, first_call, heads: vec![0; count], links: vec![(0, 0)] }
    }

    fn add(&mut self, used: usize, user: usize) {
        let head = &mut self.heads[used];
        if *head == 0 || self.links[*head as usize].0 != user as u32 {
            self.links.push((user as u32, *head));
            *head = self.links.len() as u32 - 1;
        }
    }

    /// The methods that call this one.
    pub(super) fn callers(&self, method: MethodId) -> impl Iterator<Item = MethodId> {
        let calls =
            self.of(method.0 as usize).filter(|&node| self.first_call.first().is_some_and(|&first| node >= first));
        calls.flat_map(|call| self.of(call)).map(|user| MethodId(user as u32))
    }

    /// The methods that make an object of this class.
    pub(super) fn makers(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        self.of(self.class(class)).map(|user| MethodId(user as u32))
    }

    fn class(&self, class: ClassId) -> usize {
        self.first_class + class.0 as usize
    }

    fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        let entries = std::iter::successors(Some(self.heads[node]), |&entry| Some(self.links[entry as usize].1));
        entries.take_while(|&entry| entry != 0).map(|entry| self.links[entry as usize].0 as usize)
    }
}

impl Program<'_> {
    pub(super) fn scan(&mut self, diagnostics: &Diagnostics) -> Users {
        let mut users = Users::new(self);
        // Methods may share their code, but only forged ones share this much.
        let mut allowance = self.size * 4;
        for id in (0..self.methods.len() as u32).map(MethodId) {
            let method = &self[id];
            if method.is_modelled || !method.def.has_code() {
                continue;
            }
            let dex = self.units[method.unit].dex;
            let Some(left) = allowance.checked_sub(method.size) else {
                diagnostics.add(format_args!("{}: methods from here on overlap others", self.full_name(id)));
                break;
            };
            allowance = left;
            match dex.code(&method.def) {
                Ok(code) => self.scan_method(id, &code, &mut users),
                Err(error) => diagnostics.add(format_args!("{} cannot be read: {error}", self.full_name(id))),
            }
        }
        users
    }

    fn scan_method(&mut self, id: MethodId, code: &Code, users: &mut Users) {
        let (class, unit, name, user) = (self[id].class, self[id].unit, self.name(id), id.0 as usize);
        // The registers that hold an object under construction. R8 inlines constructors, so this is not only `this`.
        let mut fresh: Vec<Register> = Vec::from_iter((name == "<init>").then(|| code.registers - code.arguments));
        for instruction in &code.instructions {
            let links = &self.units[unit];
            match *instruction {
                Instruction::New { to, ty } => {
                    if fresh.len() == 32 {
                        fresh.remove(1);
                    }
                    fresh.push(to);
                    if let Some(&Some(class)) = links.types.get(ty as usize) {
                        users.add(users.class(class), user);
                    }
                }
                Instruction::Move { to, from } if fresh.contains(&from) && !fresh.contains(&to) => fresh.push(to),
                Instruction::Move { from, .. } if fresh.contains(&from) => {}
                Instruction::Get { to, object: None, field } => {
                    fresh.retain(|&register| register != to);
                    // A Kotlin lambda that captures nothing is made once, by its class.
                    let field = links
                        .fields
                        .get(field as usize)
                        .copied()
                        .flatten()
                        .filter(|&field| self[self[field].ty].is_reference());
                    if let Some(initialiser) = field.and_then(|field| self.initialiser(self[field].class)) {
                        users.add(initialiser.0 as usize, user);
                    }
                }
                Instruction::Move { to, .. } | Instruction::MoveResult { to } | Instruction::Get { to, .. } => {
                    fresh.retain(|&register| register != to);
                }
                Instruction::Put { object, field, .. } => {
                    if let Some(&Some(field)) = links.fields.get(field as usize) {
                        let field = &mut self.fields[field.0 as usize];
                        let in_initialiser = name == "<clinit>" && field.class == class;
                        field.is_mutable |= !object.map_or(in_initialiser, |object| fresh.contains(&object));
                    }
                }
                Instruction::Invoke { method, .. } if (method as usize) < links.methods.len() => {
                    users.add(users.first_call[unit] + method as usize, user);
                }
                Instruction::ConstString { string, .. } => self.note_marker(id, string),
                _ => {}
            }
        }
    }

    fn note_marker(&mut self, id: MethodId, string: u32) {
        let (class, dex) = (self[id].class, self.units[self[id].unit].dex);
        let text = dex.string_start(string);
        self.methods[id.0 as usize].is_coroutine |= text == COROUTINE_MARKER.as_bytes();
        if self[class].owner != Owner::App && !self[id].is_static() || self[class].owner == Owner::Toolkit {
            for (_, traits) in MARKERS.iter().filter(|(marker, _)| text.starts_with(marker.as_bytes())) {
                self.classes[class.0 as usize].traits |= *traits;
            }
        }
    }

    /// Marks the methods from which a call that the seed records can be reached, also through the objects they make.
    pub(super) fn mark_relevant(&mut self, users: &mut Users) {
        let mut pending = Vec::new();
        for (unit, links) in self.units.iter().enumerate() {
            for (index, call) in links.methods.iter().enumerate() {
                let node = users.first_call[unit] + index;
                let Some((class, signature)) = call.filter(|_| users.heads[node] != 0) else { continue };
                if android::is_recorded(self, class, signature) {
                    pending.push(node);
                }
                let is_constructor = self[signature].name == "<init>";
                let overrides = if is_constructor { None } else { self.targets(class, signature) };
                for target in overrides.into_iter().flatten().chain(self.resolve(class, signature)) {
                    users.add(target.0 as usize, node);
                }
            }
        }
        for (index, method) in self.methods.iter().enumerate() {
            let class = &self[method.class];
            let can_override = !class.interfaces.is_empty() || class.superclass != Some(ClassId::OBJECT);
            if can_override && !method.is_static() && !class.is(Traits::ACTIVITY) {
                users.add(index, users.class(method.class));
            }
        }
        let mut reached = vec![false; users.heads.len()];
        while let Some(node) = pending.pop() {
            let is_toolkit = |method: &Method| {
                method.is_modelled
                    || (self[method.class].owner == Owner::Toolkit && self[method.class].is(Traits::FRAGMENT))
            };
            if !self.methods.get(node).is_some_and(is_toolkit) && !std::mem::replace(&mut reached[node], true) {
                pending.extend(users.of(node));
            }
        }
        self.methods.iter_mut().zip(reached).for_each(|(method, reached)| method.is_relevant = reached);
    }
}
