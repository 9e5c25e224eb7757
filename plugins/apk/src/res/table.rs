//! `resources.arsc`: finds a resource's name and value by its id, decoding nothing until it is asked for.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::config::Fit;
use super::{Chunk, ResId, STRING_POOL, Value, platform_name};
use crate::bytes::Bytes;
use crate::error::refuse;
use crate::{Result, limits};

const TABLE: u16 = 0x0002;
const PACKAGE: u16 = 0x0200;
const TYPE: u16 = 0x0201;

const SPARSE: u8 = 1;
const OFFSET16: u8 = 2;
const COMPLEX: u16 = 1;
const COMPACT: u16 = 8;

/// An app's resources. Of a resource's variants it gives the one for an upright phone in English.
#[derive(Default)]
pub struct Resources {
    tables: Vec<Vec<u8>>,
    /// By the upper half of an id, the best fit first.
    variants: FxHashMap<u16, Vec<Variant>>,
}

/// The resources of one type in one configuration. All but `fit` and `table` are offsets of chunks.
struct Variant {
    fit: Fit,
    table: usize,
    entries: usize,
    strings: usize,
    type_names: usize,
    keys: usize,
}

struct Found<'a> {
    table: &'a [u8],
    variant: &'a Variant,
    entry: &'a [u8],
}

impl Resources {
    /// Adds a table. After an error, what came before it in the table is still there.
    pub fn add(&mut self, table: Vec<u8>) -> Result<()> {
        let result = self.index(&table);
        self.tables.push(table);
        self.variants.values_mut().for_each(|variants| variants.sort_by_key(|variant| Reverse(variant.fit)));
        result
    }

    fn index(&mut self, table: &[u8]) -> Result<()> {
        let root = Chunk::at(table, 0)?;
        if root.kind != TABLE {
            refuse!("not a resource table");
        }
        let mut strings = None;
        for chunk in root.children() {
            let chunk = chunk?;
            match (chunk.kind, strings) {
                (STRING_POOL, None) => strings = Some(chunk.offset),
                (PACKAGE, Some(strings)) => self.index_package(chunk, strings)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn index_package(&mut self, package: Chunk, strings: usize) -> Result<()> {
        let id = package.bytes.u8_at(8)?;
        let type_names = package.offset + package.bytes.size_at(268)?;
        let keys = package.offset + package.bytes.size_at(276)?;
        for chunk in package.children() {
            let chunk = chunk?;
            if chunk.kind == TYPE {
                let variants = self.variants.entry(u16::from_be_bytes([id, chunk.bytes.u8_at(8)?])).or_default();
                if variants.len() == limits::CONFIGURATIONS {
                    refuse!("a type of resource has over {} configurations", limits::CONFIGURATIONS);
                }
                let (fit, table) = (Fit::of(chunk.bytes.tail(20)?), self.tables.len());
                variants.push(Variant { fit, table, entries: chunk.offset, strings, type_names, keys });
            }
        }
        Ok(())
    }

    fn find(&self, id: ResId) -> Option<Found<'_>> {
        self.all(id).next()
    }

    /// A resource's variants, the best fit first.
    fn all(&self, id: ResId) -> impl Iterator<Item = Found<'_>> {
        self.variants.get(&((id >> 16) as u16)).into_iter().flatten().filter_map(move |variant| {
            let table = &self.tables[variant.table];
            let entry = entry_in(Chunk::at(table, variant.entries).ok()?, id as u16).ok()??;
            Some(Found { table, variant, entry })
        })
    }

    /// The ids of all the app's resources of a type, such as `navigation`.
    pub fn ids_of_type(&self, kind: &str) -> Vec<ResId> {
        let mut ids = Vec::new();
        for (&upper, variants) in &self.variants {
            let first = ResId::from(upper) << 16;
            let Some(variant) = variants.first() else { continue };
            let table = &self.tables[variant.table];
            if type_name(table, variant, first).is_some_and(|name| &*name == kind) {
                let count = variants.iter().filter_map(|v| entry_count(&self.tables[v.table], v).ok()).max();
                ids.extend((first..=first | 0xffff).take(count.unwrap_or(0)).filter(|&id| self.find(id).is_some()));
            }
        }
        ids.sort_unstable();
        ids
    }

    /// A resource's type, such as `layout`. The platform's resources have one too.
    pub fn type_of(&self, id: ResId) -> Option<Arc<str>> {
        match platform_name(id) {
            Some(name) => Some(name.split_once('/')?.0.into()),
            None => self.find(id).and_then(|found| type_name(found.table, found.variant, id)),
        }
    }

    /// A resource's name without package or type: `save` for `R.id.save`, and `list` for `android.R.id.list`.
    pub fn name(&self, id: ResId) -> Option<Arc<str>> {
        if let Some(name) = platform_name(id) {
            return Some(name.split_once('/')?.1.into());
        }
        let Found { table, variant, entry } = self.find(id)?;
        let is_compact = entry.u16_at(2).ok()? & COMPACT != 0;
        let key = if is_compact { entry.u16_at(0).map(u32::from) } else { entry.u32_at(4) };
        Chunk::at(table, variant.keys).ok()?.string(key.ok()?).ok()
    }

    /// A resource's value, after following references. `None` for a missing one, an array or style, or a cycle.
    pub fn value(&self, id: ResId) -> Option<Value> {
        self.resolve(&Value::Reference(id))
    }

    /// A string resource's text, or a file resource's path.
    pub fn string(&self, id: ResId) -> Option<Arc<str>> {
        if let Value::String(text) = self.value(id)? { Some(text) } else { None }
    }

    /// `value` itself, or what it refers to.
    pub fn resolve(&self, value: &Value) -> Option<Value> {
        let mut value = value.clone();
        for _ in 0..limits::REFERENCE_DEPTH {
            let Value::Reference(id) = value else { return Some(value) };
            value = self.find(id)?.simple().ok()??;
        }
        None
    }

    /// The texts that a string resource has in any language, after following references.
    pub fn translations(&self, mut id: ResId) -> impl Iterator<Item = Arc<str>> {
        for _ in 0..limits::REFERENCE_DEPTH {
            let Some(Value::Reference(next)) = self.find(id).and_then(|found| found.simple().ok()?) else { break };
            id = next;
        }
        self.all(id).filter_map(|found| if let Value::String(text) = found.simple().ok()?? { Some(text) } else { None })
    }

    /// The items of an array resource, with references followed. Each is decoded as it is taken.
    pub fn array(&self, id: ResId) -> impl Iterator<Item = Value> {
        self.find(id).into_iter().flat_map(move |found| {
            let items = found.items().unwrap_or_default().as_chunks::<12>().0;
            let item = move |item: &[u8; 12]| self.resolve(&found.value_at(&item[4..]).ok()?);
            items.iter().map(move |bytes| item(bytes).unwrap_or(Value::Other))
        })
    }
}

impl<'a> Found<'a> {
    fn decode(&self, kind: u8, data: u32) -> Result<Value> {
        Value::decode(kind, data, |index| Chunk::at(self.table, self.variant.strings)?.string(index))
    }

    fn value_at(&self, value: &[u8]) -> Result<Value> {
        self.decode(value.u8_at(3)?, value.u32_at(4)?)
    }

    fn simple(&self) -> Result<Option<Value>> {
        let flags = self.entry.u16_at(2)?;
        if flags & COMPACT != 0 {
            self.decode((flags >> 8) as u8, self.entry.u32_at(4)?).map(Some)
        } else if flags & COMPLEX != 0 {
            Ok(None)
        } else {
            self.value_at(self.entry.tail(self.entry.u16_at(0)?.into())?).map(Some)
        }
    }

    fn items(&self) -> Result<&'a [u8]> {
        if self.entry.u16_at(2)? & (COMPLEX | COMPACT) != COMPLEX {
            return Ok(&[]);
        }
        self.entry.span(self.entry.u16_at(0)?.into(), self.entry.size_at(12)? * 12)
    }
}

fn type_name(table: &[u8], variant: &Variant, id: ResId) -> Option<Arc<str>> {
    Chunk::at(table, variant.type_names).ok()?.string((id >> 16 & 0xff).checked_sub(1)?).ok()
}

/// One more than the highest entry number that a variant may hold.
fn entry_count(table: &[u8], variant: &Variant) -> Result<usize> {
    let chunk = Chunk::at(table, variant.entries)?;
    let count = chunk.bytes.size_at(12)?;
    if chunk.bytes.u8_at(9)? & SPARSE != 0 && count > 0 {
        return Ok(usize::from(chunk.body().u16_at((count - 1) * 4)?) + 1);
    }
    Ok(count.min(chunk.body().len() / 2))
}

/// The bytes of a type chunk from entry `number` on.
fn entry_in(chunk: Chunk<'_>, number: u16) -> Result<Option<&[u8]>> {
    let (flags, count, index) = (chunk.bytes.u8_at(9)?, chunk.bytes.size_at(12)?, usize::from(number));
    let offset = if flags & SPARSE != 0 {
        let pairs = chunk.body().span(0, count * 4)?.as_chunks::<4>().0;
        let found = pairs.binary_search_by_key(&number, |pair| u16::from_le_bytes([pair[0], pair[1]]));
        found.ok().map(|at| usize::from(u16::from_le_bytes([pairs[at][2], pairs[at][3]])) * 4)
    } else if index >= count {
        None
    } else if flags & OFFSET16 != 0 {
        Some(chunk.body().u16_at(index * 2)?).filter(|&at| at != u16::MAX).map(|at| usize::from(at) * 4)
    } else {
        Some(chunk.body().u32_at(index * 4)?).filter(|&at| at != u32::MAX).map(|at| at as usize)
    };
    offset.map(|offset| chunk.bytes.tail(chunk.bytes.size_at(16)? + offset)).transpose()
}
