//! A `ResourceTable` becomes `resources.arsc`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::chunk::{NONE, Pool, chunk, pair, words};
use super::config::{self, Config};
use super::message::Message;
use super::value::{INTEGER, Value};
use crate::error::refuse;
use crate::{Result, limits};

const TABLE: u16 = 0x0002;
const PACKAGE: u16 = 0x0200;
const TYPE: u16 = 0x0201;
const TYPE_SPEC: u16 = 0x0202;
const PACKAGE_HEADER_SIZE: u32 = 288;

const ENTRY_COMPLEX: u16 = 0x1;
const ENTRY_PUBLIC: u16 = 0x2;
const SPEC_PUBLIC: u32 = 0x4000_0000;

/// The keys of a bag's built-in members.
const ATTR_TYPE: u32 = 0x0100_0000;
const ATTR_MIN: u32 = ATTR_TYPE + 1;
const ATTR_MAX: u32 = ATTR_TYPE + 2;
const ATTR_OTHER: u32 = ATTR_TYPE + 4;
const ATTR_ZERO: u32 = ATTR_TYPE + 5;

pub struct Converted {
    pub bytes: Vec<u8>,
    /// The paths of the files that are XML in the bundle's format.
    pub compiled_xml: FxHashSet<String>,
}

pub fn convert(table: Message) -> Result<Converted> {
    let mut writer = Writer::default();
    let packages = table.all(2).map(|package| writer.package(package?)).collect::<Result<Vec<_>>>()?;
    let bytes = chunk(TABLE, &words(&[packages.len() as u32]), &[&writer.values.finish(), &packages.concat()]);
    Ok(Converted { bytes, compiled_xml: writer.compiled_xml })
}

#[derive(Default)]
struct Writer {
    values: Pool,
    compiled_xml: FxHashSet<String>,
    size: u64,
}

/// The entries of one type that have a value in one configuration.
#[derive(Default)]
struct Entries {
    offsets: Vec<(usize, u32)>,
    words: Vec<u32>,
}

type Bag = Vec<(u32, Value)>;

impl Writer {
    /// Every configuration has a slot for every entry, so the output can be far larger than the input.
    fn charge(&mut self, words: usize) -> Result<()> {
        self.size += 4 * words as u64;
        if self.size > limits::FILE_BYTES {
            refuse!("it converts to over {} MiB", limits::FILE_BYTES >> 20);
        }
        Ok(())
    }

    fn package(&mut self, package: Message) -> Result<Vec<u8>> {
        let mut types = BTreeMap::new();
        for kind in package.all(3) {
            let kind = kind?;
            types.insert(kind.message(1)?.number(1)? as u8, kind);
        }
        let (mut names, mut keys, mut chunks) = (Pool::default(), Pool::default(), Vec::new());
        for id in 1..=types.keys().last().copied().unwrap_or(0) {
            names.push(&types.get(&id).map_or(Ok("?".to_owned()), |kind| kind.text(2))?);
            if let Some(kind) = types.get(&id) {
                chunks.extend(self.kind(id.into(), *kind, &mut keys)?);
            }
        }
        let names = names.finish();
        self.charge((PACKAGE_HEADER_SIZE as usize + names.len()) / 4)?;
        let mut name: Vec<u8> = package.text(2)?.encode_utf16().take(127).flat_map(u16::to_le_bytes).collect();
        name.resize(256, 0);
        let pools = words(&[PACKAGE_HEADER_SIZE, 0, PACKAGE_HEADER_SIZE + names.len() as u32, 0, 0]);
        let header = [words(&[package.message(1)?.number(1)?]), name, pools].concat();
        Ok(chunk(PACKAGE, &header, &[&names, &keys.finish(), &chunks]))
    }

    /// A type's specification, then a chunk for each of its configurations.
    fn kind(&mut self, id: u32, kind: Message, keys: &mut Pool) -> Result<Vec<u8>> {
        let mut specification = Vec::new();
        let mut configurations = BTreeMap::<Config, Entries>::new();
        for entry in kind.all(3) {
            let entry = entry?;
            let index = usize::from(entry.message(1)?.number(1)? as u16);
            specification.resize(specification.len().max(index + 1), 0);
            let (key, is_public) = (keys.add(entry.text(2)?), entry.message(3)?.number(1)? == 2);
            specification[index] = if is_public { SPEC_PUBLIC } else { 0 };
            for variant in entry.all(6) {
                let variant = variant?;
                let Some(words) = self.entry(key, is_public, variant.message(2)?)? else { continue };
                let (config, axes) = Config::new(variant.message(1)?)?;
                specification[index] |= axes;
                self.charge(words.len())?;
                let entries = configurations.entry(config).or_default();
                entries.offsets.push((index, 4 * entries.words.len() as u32));
                entries.words.extend(words);
                if configurations.len() > limits::CONFIGURATIONS {
                    refuse!("a type has over {} configurations", limits::CONFIGURATIONS);
                }
            }
        }
        let count = specification.len();
        self.charge((count + 32) * (configurations.len() + 1))?;
        let mut chunks = chunk(TYPE_SPEC, &words(&[id, count as u32]), &[&words(&specification)]);
        for (config, entries) in configurations {
            let mut offsets = vec![NONE; count];
            for (index, offset) in entries.offsets {
                offsets[index] = offset;
            }
            let start = 20 + config::SIZE + 4 * count;
            let header = [&words(&[id, count as u32, start as u32]), &config.0[..]].concat();
            chunks.extend(chunk(TYPE, &header, &[&words(&offsets), &words(&entries.words)]));
        }
        Ok(chunks)
    }

    /// A `ResTable_entry` with its value, or nothing for what only the compiler uses.
    fn entry(&mut self, key: u32, is_public: bool, value: Message) -> Result<Option<Vec<u32>>> {
        let flags = if is_public { ENTRY_PUBLIC } else { 0 };
        if let Some(item) = value.get(4)? {
            let file = item.bytes.message(5)?;
            if file.number(2)? == 3 {
                self.compiled_xml.insert(file.text(1)?);
            }
            let value = Value::of_item(item.bytes, &mut self.values)?;
            return Ok(Some([[pair(8, flags), key], value.words()].concat()));
        }
        let (tag, compound) = value.message(5)?.fields().next().transpose()?.unwrap_or_default();
        let compound = compound.bytes;
        let (parent, bag) = match tag {
            1 => (0, attribute(compound)?),
            2 => (compound.message(1)?.number(2)?, self.style(compound)?),
            4 => (0, self.bag(compound, 1, 3, |_, index| Ok(ATTR_MIN + index))?),
            5 => (0, self.bag(compound, 1, 4, |member, _| Ok(quantity(member.number(3)?)))?),
            _ => return Ok(None),
        };
        let mut words = vec![pair(16, flags | ENTRY_COMPLEX), key, parent, bag.len() as u32];
        words.extend(bag.into_iter().flat_map(|(key, value)| [key].into_iter().chain(value.words())));
        Ok(Some(words))
    }

    fn style(&mut self, style: Message) -> Result<Bag> {
        let mut bag = self.bag(style, 3, 4, |member, _| member.message(3)?.number(2))?;
        // Android merges a style with its parent by walking both in this order.
        bag.sort_by_key(|(key, _)| *key);
        Ok(bag)
    }

    /// The `members` of a style, array or plural, each of which has its value in field `item`.
    fn bag(&mut self, of: Message, members: u64, item: u64, key: fn(Message, u32) -> Result<u32>) -> Result<Bag> {
        let mut bag = Vec::new();
        for (index, member) in (0..=u16::MAX.into()).zip(of.all(members)) {
            let member = member?;
            bag.push((key(member, index)?, Value::of_item(member.message(item)?, &mut self.values)?));
        }
        Ok(bag)
    }
}

/// A plural's key. The arities are zero, one, two, few, many and other.
fn quantity(arity: u32) -> u32 {
    if arity < 5 { ATTR_ZERO + arity } else { ATTR_OTHER }
}

fn attribute(source: Message) -> Result<Bag> {
    let integer = |data| Value { kind: INTEGER, data };
    let mut bag = vec![(ATTR_TYPE, integer(source.number(1)?))];
    for (key, tag, unbounded) in [(ATTR_MIN, 2, i32::MIN), (ATTR_MAX, 3, i32::MAX)] {
        let bound = source.number(tag)?;
        bag.extend((bound as i32 != unbounded).then(|| (key, integer(bound))));
    }
    for symbol in source.all(4).take(u16::MAX.into()) {
        let symbol = symbol?;
        let kind = symbol.get(5)?.map_or(INTEGER, |kind| kind.number as u8);
        bag.push((symbol.message(3)?.number(2)?, Value { kind, data: symbol.number(4)? }));
    }
    Ok(bag)
}
