//! An app's classes, methods and fields across all its DEX files, and what holds for them wherever they are used.

use std::cell::OnceCell;
use std::ops::Index;

use rustc_hash::FxHashMap;
use seedwalk_apk::dex::{self, Constant, MethodDef, Unit, access};

mod body;
mod load;
mod scan;
mod traits;
mod windows;

pub use body::Body;
pub use traits::{Owner, Traits, is_renamed};
pub use windows::Opens;

/// Superclasses followed, which also ends a forged cycle.
const ANCESTRY: usize = 64;
/// Subtypes past which a call on an unknown receiver is taken to have too many targets to list.
const SUBTYPES: usize = 40;

macro_rules! ids {
    ($($id:ident => $table:ident: $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl<'a> Index<$id> for Program<'a> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}

ids! {
    ClassId => classes: Class<'a>,
    MethodId => methods: Method,
    FieldId => fields: Field<'a>,
    SignatureId => signatures: Signature<'a>,
    PrototypeId => prototypes: Prototype,
}

/// A type that the code names, whether or not the app defines it.
pub struct Class<'a> {
    pub descriptor: &'a str,
    pub owner: Owner,
    /// Whether devices count it as the app's own.
    pub is_own: bool,
    pub traits: Traits,
    pub access: u32,
    pub superclass: Option<ClassId>,
    pub interfaces: Vec<ClassId>,
    pub subtypes: Vec<ClassId>,
    pub methods: Vec<MethodId>,
    supertypes: OnceCell<Vec<ClassId>>,
}

pub struct Method {
    pub class: ClassId,
    pub signature: SignatureId,
    pub unit: usize,
    pub def: MethodDef,
    /// Bytes of code.
    pub size: usize,
    /// Part of a UI library and known by its name, so that a model stands in for its code.
    pub is_modelled: bool,
    /// Whether it can lead to anything that the seed records.
    pub is_relevant: bool,
    /// The body of a Kotlin coroutine.
    pub is_coroutine: bool,
    /// What it opens, if it is a composable.
    pub opens: Opens,
    /// Whether it makes one of Compose's states.
    pub makes_state: bool,
}

pub struct Field<'a> {
    pub class: ClassId,
    pub name: &'a str,
    pub ty: ClassId,
    /// Whether anything writes it once its object or class has been made.
    pub is_mutable: bool,
    /// A static field's value before any code runs, with the unit whose strings it refers to.
    pub initial: Option<(usize, Constant)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    pub name: &'a str,
    pub prototype: PrototypeId,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Prototype {
    pub parameters: Vec<ClassId>,
    pub returns: ClassId,
}

/// What the indices in one unit's code stand for. `None` where the unit is damaged.
pub struct Links<'a> {
    pub dex: Unit<'a>,
    pub types: Vec<Option<ClassId>>,
    pub fields: Vec<Option<FieldId>>,
    pub methods: Vec<Option<(ClassId, SignatureId)>>,
}

#[derive(Default)]
pub struct Program<'a> {
    pub units: Vec<Links<'a>>,
    /// How many bytes of DEX it was made from.
    pub size: usize,
    pub has_compose: bool,
    classes: Vec<Class<'a>>,
    methods: Vec<Method>,
    fields: Vec<Field<'a>>,
    signatures: Vec<Signature<'a>>,
    prototypes: Vec<Prototype>,
    class_ids: FxHashMap<&'a str, ClassId>,
    declared: FxHashMap<(ClassId, SignatureId), MethodId>,
}

impl Class<'_> {
    /// Its binary name, such as `com.example.Main$1`.
    pub fn name(&self) -> String {
        dex::class_name(self.descriptor)
    }

    /// Its name without the package.
    pub fn simple_name(&self) -> &str {
        self.descriptor.rsplit('/').next().unwrap_or_default().trim_end_matches(';')
    }

    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    pub fn is_concrete(&self) -> bool {
        self.access & (access::ABSTRACT | access::INTERFACE) == 0
    }

    pub fn is_interface(&self) -> bool {
        self.access & access::INTERFACE != 0
    }

    pub fn is_reference(&self) -> bool {
        self.descriptor.len() > 1
    }
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.def.access & access::STATIC != 0
    }
}

impl<'a> Program<'a> {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    /// The class with this binary name, if the code names it.
    pub fn class(&self, name: &str) -> Option<ClassId> {
        self.class_ids.get(dex::descriptor(name).as_str()).copied()
    }

    pub fn name(&self, method: MethodId) -> &'a str {
        self[self[method].signature].name
    }

    pub fn prototype(&self, method: MethodId) -> &Prototype {
        &self[self[self[method].signature].prototype]
    }

    /// `package.Class.method`
    pub fn full_name(&self, method: MethodId) -> String {
        format!("{}.{}", self[self[method].class].name(), self.name(method))
    }

    /// `class`, then its superclasses.
    pub fn ancestry(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self[class].superclass).take(ANCESTRY)
    }

    /// `class`, its superclasses, then the interfaces of all those.
    pub fn supertypes(&self, class: ClassId) -> &[ClassId] {
        self[class].supertypes.get_or_init(|| self.find_supertypes(class))
    }

    fn find_supertypes(&self, class: ClassId) -> Vec<ClassId> {
        let mut types: Vec<ClassId> = self.ancestry(class).collect();
        let mut next = 0;
        while next < types.len().min(ANCESTRY * 2) {
            for &interface in &self[types[next]].interfaces {
                if types.len() < ANCESTRY * 2 && !types.contains(&interface) {
                    types.push(interface);
                }
            }
            next += 1;
        }
        types
    }

    pub fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        self.supertypes(class).contains(&of)
    }

    /// The method that `class` itself declares with this signature.
    pub fn declared(&self, class: ClassId, signature: SignatureId) -> Option<MethodId> {
        self.declared.get(&(class, signature)).copied()
    }

    /// The code that runs when `signature` is called on a `class`, if the app has it.
    pub fn resolve(&self, class: ClassId, signature: SignatureId) -> Option<MethodId> {
        let with_code = |class| self.declared(class, signature).filter(|&method| self[method].def.has_code());
        self.supertypes(class).iter().copied().find_map(with_code)
    }

    /// All the code that a call on some `class` could run. `None` if there is too much, or some outside the app.
    pub fn targets(&self, class: ClassId, signature: SignatureId) -> Option<Vec<MethodId>> {
        if self[class].owner == Owner::Platform {
            return None;
        }
        let (mut types, mut targets, mut next) = (vec![class], Vec::new(), 0);
        while let Some(&class) = types.get(next) {
            if types.len() + self[class].subtypes.len() > SUBTYPES {
                return None;
            }
            types.extend(&self[class].subtypes);
            if self[class].is_concrete() || (next == 0 && self[class].subtypes.is_empty()) {
                targets.extend(self.resolve(class, signature).filter(|target| !targets.contains(target)));
            }
            next += 1;
        }
        Some(targets)
    }

    /// The instance methods with code that an object of `class` has, without those that it overrides.
    pub fn instance_methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        self.ancestry(class).flat_map(|class| self[class].methods.iter().copied()).filter(move |&id| {
            let method = &self[id];
            !method.is_static() && !self.name(id).starts_with('<') && self.resolve(class, method.signature) == Some(id)
        })
    }

    /// The methods of `class` called `name`, unless they are a UI library's.
    pub fn callbacks(&self, class: ClassId, name: &str) -> Vec<MethodId> {
        let methods = self.ancestry(class).flat_map(|class| self[class].methods.iter().copied());
        let mut found: Vec<MethodId> = methods
            .filter(|&id| self.name(id) == name && !self[id].is_modelled && !self[id].is_static())
            .filter(|&id| self.resolve(class, self[id].signature) == Some(id))
            .collect();
        // A compiler's bridge only calls the method beside it.
        let is_bridge = |id: &MethodId| self[*id].def.access & access::SYNTHETIC != 0;
        if !found.iter().all(is_bridge) {
            found.retain(|id| !is_bridge(id));
        }
        found
    }

    /// Whether `method` overrides one that a supertype in the app declares.
    pub fn overrides(&self, method: MethodId) -> bool {
        let Method { class, signature, .. } = self[method];
        self.supertypes(class)[1..].iter().any(|&parent| self.declared(parent, signature).is_some())
    }

    /// Whether no subclass can override `method`.
    pub fn is_final(&self, method: MethodId) -> bool {
        (self[method].def.access | self[self[method].class].access) & access::FINAL != 0
    }

    pub fn initialiser(&self, class: ClassId) -> Option<MethodId> {
        // It is a direct method, and those are sorted by name.
        self[class].methods.iter().take(8).copied().find(|&method| self.name(method) == "<clinit>")
    }

    /// The constructors that `class` declares.
    pub fn constructors(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        self[class].methods.iter().copied().filter(|&method| self.name(method) == "<init>")
    }
}
