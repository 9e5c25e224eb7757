//! Links DEX files into one [`Program`].

use rustc_hash::FxHashMap;
use seedwalk_apk::Origin;
use seedwalk_apk::dex::{ClassDef, Dex, MemberRef, Unit};

use super::*;
use crate::app::App;

/// The platform's classes of which the models make objects, in the order of their ids.
const MODELLED: [&str; 7] = [
    "Ljava/lang/Object;",
    "Landroid/view/View;",
    "Landroid/view/Menu;",
    "Landroid/view/MenuItem;",
    "Landroid/content/Intent;",
    "Landroid/os/Bundle;",
    "Landroid/preference/Preference;",
];

impl ClassId {
    pub const OBJECT: Self = Self(0);
    pub const VIEW: Self = Self(1);
    pub const MENU: Self = Self(2);
    pub const MENU_ITEM: Self = Self(3);
    pub const INTENT: Self = Self(4);
    pub const BUNDLE: Self = Self(5);
    pub const PREFERENCE: Self = Self(6);
}

type FieldKey<'a> = (ClassId, &'a str, ClassId);

#[derive(Default)]
struct Loader<'a> {
    program: Program<'a>,
    prototype_ids: FxHashMap<Prototype, PrototypeId>,
    signature_ids: FxHashMap<Signature<'a>, SignatureId>,
    field_ids: FxHashMap<FieldKey<'a>, FieldId>,
    /// Each unit's fields, which can be resolved only when all classes are known.
    named_fields: Vec<Vec<Option<FieldKey<'a>>>>,
    /// Bytes of names left to read in this file. Only names that overlap can use it up.
    allowance: usize,
}

impl<'a> Program<'a> {
    /// `files` are in the order of loading, so the first definition of a class wins.
    pub fn load(files: &'a [(String, Dex)], app: &App) -> Self {
        let mut loader = Loader::default();
        for descriptor in MODELLED {
            loader.class(descriptor);
        }
        for (name, file) in files {
            loader.program.size += file.size();
            loader.allowance = file.size() * 16;
            for unit in file.units() {
                loader.unit(name, unit, app);
            }
        }
        loader.link_fields();
        let mut program = loader.program;
        let mut users = program.scan(&app.diagnostics);
        program.inherit_traits();
        program.unmask_toolkits();
        program.has_compose = program.classes.iter().any(|class| class.is(Traits::COMPOSER));
        program.mark_relevant(&mut users);
        if program.has_compose {
            program.mark_windows(&users);
            program.mark_state_holders(&users);
        }
        program
    }
}

impl<'a> Loader<'a> {
    fn class(&mut self, descriptor: &'a str) -> ClassId {
        let Program { classes, class_ids, .. } = &mut self.program;
        *class_ids.entry(descriptor).or_insert_with(|| {
            classes.push(Class {
                descriptor,
                owner: Owner::Platform,
                is_own: false,
                traits: Traits::empty(),
                access: 0,
                superclass: None,
                interfaces: Vec::new(),
                subtypes: Vec::new(),
                methods: Vec::new(),
                supertypes: OnceCell::new(),
            });
            ClassId(classes.len() as u32 - 1)
        })
    }

    fn field(&mut self, key @ (class, name, ty): FieldKey<'a>) -> FieldId {
        let Program { classes, fields, .. } = &mut self.program;
        *self.field_ids.entry(key).or_insert_with(|| {
            // The code that writes these is not read.
            let is_mutable = matches!(classes[class.0 as usize].owner, Owner::Platform | Owner::Toolkit);
            fields.push(Field { class, name, ty, is_mutable, initial: None });
            FieldId(fields.len() as u32 - 1)
        })
    }

    /// Reads a table for as long as the allowance lasts, with `None` for each damaged row.
    fn table<T, U>(
        &mut self,
        rows: impl Iterator<Item = seedwalk_apk::Result<T>>,
        size: impl Fn(&T) -> usize,
        mut link: impl FnMut(&mut Self, T) -> Option<U>,
    ) -> Vec<Option<U>> {
        let mut table = Vec::with_capacity(rows.size_hint().0);
        for row in rows {
            let cost = row.as_ref().map_or(256, &size);
            self.allowance = self.allowance.saturating_sub(cost);
            if self.allowance == 0 {
                break;
            }
            table.push(row.ok().and_then(|row| link(self, row)));
        }
        table
    }

    fn unit(&mut self, file: &str, dex: Unit<'a>, app: &App) {
        let types = self.table(dex.types(), |name| name.len(), |this, name| Some(this.class(name)));
        let ty = |index: u32| *types.get(index as usize)?;
        let prototypes = self.table(
            dex.prototypes(),
            |prototype| prototype.parameters.len(),
            |this, prototype| {
                let parameters = prototype.parameters.into_iter().map(ty).collect::<Option<_>>()?;
                let prototype = Prototype { parameters, returns: ty(prototype.returns)? };
                Some(intern(&mut this.prototype_ids, &mut this.program.prototypes, prototype, PrototypeId))
            },
        );
        let name_size = |member: &MemberRef| member.name.len();
        let methods = self.table(dex.methods(), name_size, |this, method| {
            let signature = Signature { name: method.name, prototype: (*prototypes.get(method.ty as usize)?)? };
            let signature = intern(&mut this.signature_ids, &mut this.program.signatures, signature, SignatureId);
            Some((ty(method.class)?, signature))
        });
        let fields =
            self.table(dex.fields(), name_size, |_, field| Some((ty(field.class)?, field.name, ty(field.ty)?)));
        if self.allowance == 0 || types.contains(&None) || methods.contains(&None) || fields.contains(&None) {
            app.diagnostics.add(format_args!("{file}: some of its names cannot be read"));
        }
        self.named_fields.push(fields);
        self.program.units.push(Links { dex, types, fields: Vec::new(), methods });
        for def in dex.classes() {
            if let Err(error) = def.and_then(|def| self.define(&def, app)) {
                app.diagnostics.add(format_args!("{file}: a class cannot be read: {error}"));
            }
        }
    }

    fn define(&mut self, def: &ClassDef, app: &App) -> seedwalk_apk::Result<()> {
        let unit = self.program.units.len() - 1;
        let Links { dex, ref types, .. } = self.program.units[unit];
        let ty = |index: u32| *types.get(index as usize)?;
        let Some(id) = ty(def.ty).filter(|&id| self.program[id].owner == Owner::Platform) else { return Ok(()) };
        let (superclass, interfaces) = (def.superclass.and_then(ty), def.interfaces.iter().filter_map(|&i| ty(i)));
        let interfaces: Vec<ClassId> = interfaces.collect();
        for parent in interfaces.iter().chain(&superclass) {
            self.program.classes[parent.0 as usize].subtypes.push(id);
        }
        let class = &mut self.program.classes[id.0 as usize];
        let origin = app.own.origin(&class.name());
        class.owner = Owner::of(class, origin);
        class.is_own =
            app.mapping.map_or(origin != Origin::Library, |mapping| app.own.contains(mapping.class(&class.name())));
        (class.access, class.superclass, class.interfaces) = (def.access, superclass, interfaces);

        let members = dex.members(def)?;
        for def in members.methods {
            self.declare(id, unit, def);
        }
        let mut initial = dex.static_values(def, members.static_fields.len()).unwrap_or_default().into_iter();
        for &index in members.static_fields.iter().chain(&members.instance_fields) {
            let value = initial.next();
            if let Some(&Some(key)) = self.named_fields[unit].get(index as usize) {
                let field = self.field(key);
                self.program.fields[field.0 as usize].initial = value.map(|value| (unit, value));
            }
        }
        Ok(())
    }

    fn declare(&mut self, class: ClassId, unit: usize, def: MethodDef) {
        let program = &mut self.program;
        let Some(&Some((_, signature))) = program.units[unit].methods.get(def.index as usize) else { return };
        let id = MethodId(program.methods.len() as u32);
        let size = if def.has_code() { program.units[unit].dex.code_size(&def) } else { 0 };
        let is_modelled = traits::is_modelled(&program[class], program[signature].name);
        program.methods.push(Method {
            class,
            signature,
            unit,
            def,
            size,
            is_modelled,
            is_relevant: false,
            is_coroutine: false,
            opens: Opens::Nothing,
            makes_state: false,
        });
        program.classes[class.0 as usize].methods.push(id);
        program.declared.insert((class, signature), id);
    }

    fn link_fields(&mut self) {
        for (unit, named) in std::mem::take(&mut self.named_fields).into_iter().enumerate() {
            let mut link = |(class, name, ty): FieldKey<'a>| {
                let declares = |&class: &ClassId| {
                    self.program[class].owner == Owner::Platform || self.field_ids.contains_key(&(class, name, ty))
                };
                let class = self.program.ancestry(class).find(declares).unwrap_or(class);
                self.field((class, name, ty))
            };
            let fields = named.into_iter().map(|key| key.map(&mut link)).collect();
            self.program.units[unit].fields = fields;
        }
    }
}

fn intern<T: Clone + Eq + std::hash::Hash, Id: Copy>(
    ids: &mut FxHashMap<T, Id>,
    table: &mut Vec<T>,
    item: T,
    id: fn(u32) -> Id,
) -> Id {
    *ids.entry(item).or_insert_with_key(|item| {
        table.push(item.clone());
        id(table.len() as u32 - 1)
    })
}
