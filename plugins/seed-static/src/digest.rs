//! Digests of pages' code and layouts, which tell whether another build of the app has changed a page.
//!
//! What a build numbers afresh stays out: indices into the tables of a DEX file, resource ids, line numbers, the numbers
//! in the names of lambdas, accessors and anonymous classes, and the names that a shrinker made up.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use seedwalk_apk::dex::{Constant, Instruction};
use seedwalk_apk::{Element, ResId, Value};

use crate::app::{App, descendants};
use crate::graph::Node;
use crate::program::{ClassId, FieldId, MethodId, Owner, Program, SignatureId, is_renamed};

/// Layouts within layouts that are followed, which also ends a cycle of them.
const NESTING: usize = 12;
/// Bytes of code and of texts that are digested, for each byte of the app's code. Only forged methods share this much.
const ALLOWANCE: usize = 16;

/// Digests each method, name and resource once.
pub struct Digests<'a> {
    program: &'a Program<'a>,
    app: &'a App<'a>,
    /// The app's classes, by the descriptor of the outermost class around them.
    nests: FxHashMap<&'a str, Vec<ClassId>>,
    known: FxHashMap<Part, u64>,
    allowance: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// A class with its inner classes.
    Class(ClassId),
    Method(MethodId),
    Type(ClassId),
    Signature(SignatureId),
    Resource(ResId),
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// One digest for several, whatever their order and however often each comes.
pub fn of_set(digests: impl IntoIterator<Item = u64>) -> u64 {
    let mut digests = Vec::from_iter(digests);
    digests.sort_unstable();
    digests.dedup();
    hash(digests)
}

/// The part of a name that another build would keep.
fn of_name(name: &str) -> u64 {
    let is_generated = name.contains('$');
    let kept = name.bytes().filter(|byte| !(is_renamed(name) || is_generated && byte.is_ascii_digit()));
    hash(kept.collect::<Vec<_>>())
}

fn outermost(descriptor: &str) -> &str {
    descriptor.split(['$', ';']).next().unwrap_or_default()
}

impl<'a> Digests<'a> {
    pub fn new(program: &'a Program<'a>, app: &'a App<'a>) -> Self {
        let mut nests: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for class in program.class_ids().filter(|&class| program[class].is_own) {
            nests.entry(outermost(program[class].descriptor)).or_default().push(class);
        }
        Self { program, app, nests, known: FxHashMap::default(), allowance: program.size * ALLOWANCE }
    }

    /// Covers the node's class with its inner classes and the app's own superclasses, the app's methods that were run
    /// for it, the resources that all those name, and its widgets.
    pub fn of_node(&mut self, node: &Node) -> u64 {
        let program = self.program;
        let is_own = |class: ClassId| program[class].is_own && program[class].owner != Owner::Toolkit;
        let classes = node.class.into_iter().flat_map(|class| program.ancestry(class)).filter(|&class| is_own(class));
        let methods = node.code.iter().copied().filter(|&method| is_own(program[method].class));
        let parts = classes.map(Part::Class).chain(methods.map(Part::Method));
        let widgets = node.widgets.iter().map(|widget| hash((&widget.id, &widget.text)));
        of_set(parts.map(|part| self.of(part)).chain(widgets))
    }

    fn of(&mut self, part: Part) -> u64 {
        if let Some(&digest) = self.known.get(&part) {
            return digest;
        }
        let program = self.program;
        let digest = match part {
            Part::Class(class) => self.class(class),
            Part::Method(method) => self.method(method),
            Part::Type(class) if program[class].owner == Owner::Renamed => 0,
            Part::Type(class) => of_name(program[class].simple_name()),
            Part::Signature(signature) => {
                let prototype = &program[program[signature].prototype];
                let types = prototype.parameters.iter().chain([&prototype.returns]);
                let name = of_name(program[signature].name);
                types.fold(name, |digest, &ty| hash((digest, self.of(Part::Type(ty)))))
            }
            Part::Resource(id) => self.resource(id),
        };
        self.known.insert(part, digest);
        digest
    }

    fn class(&mut self, class: ClassId) -> u64 {
        let (program, descriptor) = (self.program, self.program[class].descriptor);
        let is_inside = |inner: &ClassId| {
            let rest = program[*inner].descriptor.strip_prefix(descriptor.trim_end_matches(';'));
            rest.is_some_and(|rest| rest.starts_with(['$', ';']))
        };
        let nest = self.nests.get(outermost(descriptor)).map_or(&[][..], Vec::as_slice);
        let Some(left) = self.allowance.checked_sub(nest.len()) else { return 0 };
        self.allowance = left;
        let methods: Vec<MethodId> =
            nest.iter().copied().filter(is_inside).flat_map(|class| &program[class].methods).copied().collect();
        of_set(methods.into_iter().map(|method| self.of(Part::Method(method))))
    }

    fn method(&mut self, id: MethodId) -> u64 {
        let method = &self.program[id];
        let (dex, mut hasher) = (self.program.units[method.unit].dex, FxHasher::default());
        self.of(Part::Signature(method.signature)).hash(&mut hasher);
        self.allowance = self.allowance.saturating_sub(method.size);
        let Some(code) = (self.allowance > 0).then(|| dex.code(&method.def).ok()).flatten() else {
            return hasher.finish();
        };
        for (index, instruction) in code.instructions.iter().enumerate() {
            match instruction {
                // They pad the tables that follow the code.
                Instruction::Nop => {}
                Instruction::Opaque { .. } => dex.encoding(&method.def, &code, index).hash(&mut hasher),
                _ => self.instruction(instruction, method.unit, &mut hasher),
            }
        }
        hasher.finish()
    }

    fn instruction(&mut self, instruction: &Instruction, unit: usize, hasher: &mut FxHasher) {
        use Instruction::*;
        let links = &self.program.units[unit];
        std::mem::discriminant(instruction).hash(hasher);
        let ty = |this: &mut Self, ty: u32| Some(this.of(Part::Type((*links.types.get(ty as usize)?)?)));
        match *instruction {
            Const { to, value } => (to, self.number(value)).hash(hasher),
            ConstString { to, string } => (to, self.text(unit, string)).hash(hasher),
            ConstClass { to, ty: index } | New { to, ty: index } | CheckCast { value: to, ty: index } => {
                (to, ty(self, index)).hash(hasher)
            }
            InstanceOf { to, value, ty: index } => (to, value, ty(self, index)).hash(hasher),
            Get { to: register, object, field } | Put { from: register, object, field } => {
                let field = links.fields.get(field as usize).copied().flatten();
                (register, object, field.map(|field| self.field(field))).hash(hasher)
            }
            FillArray { array, ref items } => {
                array.hash(hasher);
                items.iter().for_each(|&item| self.number(item).hash(hasher));
            }
            Switch { value, ref cases } => {
                (value, of_set(cases.iter().map(|&(key, target)| hash((self.number(key), target))))).hash(hasher)
            }
            Invoke { kind, method, ref arguments } => {
                (kind, arguments).hash(hasher);
                if let Some(&Some((class, signature))) = links.methods.get(method as usize) {
                    (self.of(Part::Type(class)), self.of(Part::Signature(signature))).hash(hasher);
                }
            }
            _ => instruction.hash(hasher),
        }
    }

    fn text(&mut self, unit: usize, index: u32) -> u64 {
        let text = (self.allowance > 0).then(|| self.program.units[unit].dex.string(index).ok()).flatten();
        self.allowance = self.allowance.saturating_sub(text.as_ref().map_or(0, |text| text.len()));
        hash(text)
    }

    /// With its constant, which is how the fields of `R` name their resources.
    fn field(&mut self, id: FieldId) -> u64 {
        let constant = match self.program[id].initial {
            Some((_, Constant::Int(number))) => self.number(number),
            Some((unit, Constant::String(index))) => self.text(unit, index),
            _ => 0,
        };
        hash((of_name(self.program[id].name), constant))
    }

    fn number(&mut self, number: i32) -> u64 {
        if number >> 24 > 1 { self.of(Part::Resource(number as ResId)) } else { number as u64 }
    }

    /// A layout, menu or preference screen counts with all that it includes. Any other resource counts by its name,
    /// and a string also by its text.
    fn resource(&mut self, id: ResId) -> u64 {
        let (mut level, mut seen, mut hasher) = (vec![id], FxHashSet::default(), FxHasher::default());
        self.label(id).hash(&mut hasher);
        for _ in 0..NESTING {
            level.retain(|&id| ["layout", "menu", "xml"].iter().any(|kind| self.app.is(id as i32, kind)));
            level.retain(|&id| seen.insert(id));
            for root in std::mem::take(&mut level).into_iter().filter_map(|id| self.app.xml(id)) {
                for element in descendants(&root) {
                    self.allowance = self.allowance.saturating_sub(1 + element.attributes.len());
                    if self.allowance == 0 {
                        break;
                    }
                    self.element(element, &mut hasher);
                    level.extend(element.reference("layout").into_iter().chain(element.reference("menu")));
                }
            }
        }
        hasher.finish()
    }

    fn element(&self, element: &Element, hasher: &mut FxHasher) {
        // A library's attributes are sorted by their ids.
        let attributes = element.attributes.iter().map(|attribute| match attribute.value {
            Value::Reference(id) => hash((&attribute.name, self.label(id))),
            ref value => hash((&attribute.name, value)),
        });
        (&element.name, element.children.len(), of_set(attributes)).hash(hasher);
    }

    fn label(&self, id: ResId) -> u64 {
        let resources = self.app.apk.resources();
        match resources.type_of(id) {
            Some(kind) => hash((resources.name(id), (&*kind == "string").then(|| resources.string(id)), kind)),
            None => id.into(),
        }
    }
}
