//! What the interpreter knows about a register or a field.

use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::ObjectId;
use crate::program::ClassId;

/// The most alternatives that one value lists.
const ALTERNATIVES: usize = 48;
/// The longest text that is followed, in bytes.
const TEXT_LIMIT: usize = 400;
/// Stands in a text for a part that is not known.
pub const HOLE: char = '\u{fffc}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Unknown,
    /// An object made on the path that is being followed.
    Object(ObjectId),
    Class(ClassId),
    /// Whatever the user typed into this field, or the number parsed from it.
    Typed(ObjectId),
    Text(u32),
    /// An integer, boxed or not, a boolean, or as 0 also null.
    Int(i32),
    /// One of several other values.
    Either(u32),
}

pub type Alternatives = SmallVec<[Value; 4]>;

impl Value {
    pub const NULL: Self = Self::Int(0);

    pub fn int(self) -> Option<i32> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }

    pub fn object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Int(flag.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Into::into)
    }
}

/// The texts and sets that values stand for, each kept once, so that values are small and compare by identity.
#[derive(Default)]
pub struct Values {
    texts: IndexSet<Rc<str>, FxBuildHasher>,
    sets: IndexSet<Box<[Value]>, FxBuildHasher>,
    /// The code's string constants, by their unit and index.
    constants: FxHashMap<(usize, u32), Value>,
    joins: FxHashMap<(Value, Value), Value>,
}

impl Values {
    pub fn text(&mut self, text: &str) -> Value {
        if text.len() > TEXT_LIMIT {
            return self.text(&format!("{}{HOLE}", &text[..text.floor_char_boundary(TEXT_LIMIT - 4)]));
        }
        Value::Text(self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.into()).0) as u32)
    }

    pub fn constant<'t>(&mut self, key: (usize, u32), decode: impl FnOnce() -> Option<Cow<'t, str>>) -> Value {
        self.constants.get(&key).copied().unwrap_or_else(|| {
            let value = decode().map(|text| self.text(&text)).into();
            self.constants.insert(key, value);
            value
        })
    }

    /// The text that a single value is, perhaps with holes.
    pub fn pattern(&self, value: Value) -> Option<Rc<str>> {
        if let Value::Text(index) = value { Some(self.texts[index as usize].clone()) } else { None }
    }

    /// The text that a single value is, if all of it is known.
    pub fn exact(&self, value: Value) -> Option<Rc<str>> {
        self.pattern(value).filter(|text| !text.contains(HOLE))
    }

    /// The single values that `value` may be.
    pub fn alternatives(&self, value: Value) -> Alternatives {
        match value {
            Value::Either(index) => SmallVec::from_slice(&self.sets[index as usize]),
            single => smallvec![single],
        }
    }

    pub fn objects(&self, value: Value) -> impl Iterator<Item = ObjectId> + use<> {
        self.alternatives(value).into_iter().filter_map(Value::object)
    }

    pub fn ints(&self, value: Value) -> impl Iterator<Item = i32> + use<> {
        self.alternatives(value).into_iter().filter_map(Value::int)
    }

    /// The fully known texts that `value` may be.
    pub fn texts(&self, value: Value) -> Vec<Rc<str>> {
        self.alternatives(value).into_iter().filter_map(|value| self.exact(value)).collect()
    }

    pub fn join(&mut self, a: Value, b: Value) -> Value {
        if a == b {
            return a;
        }
        self.joins.get(&(a, b)).copied().unwrap_or_else(|| {
            let value = self.any([a, b]);
            self.joins.insert((a, b), value);
            value
        })
    }

    /// Any of `values`. Of none, nothing is known.
    pub fn any(&mut self, values: impl IntoIterator<Item = Value>) -> Value {
        let mut all = SmallVec::<[Value; 16]>::new();
        for value in values {
            match value {
                Value::Either(index) => all.extend_from_slice(&self.sets[index as usize]),
                single => all.push(single),
            }
        }
        all.sort_unstable();
        all.dedup();
        if all.len() > ALTERNATIVES {
            // Numbers and texts sort last, and are the least loss.
            all.retain(|value| *value != Value::Unknown);
            all.truncate(ALTERNATIVES - 1);
            all.insert(0, Value::Unknown);
        }
        match all[..] {
            [] => Value::Unknown,
            [single] => single,
            _ => {
                let known = self.sets.get_index_of(&all[..]);
                Value::Either(known.unwrap_or_else(|| self.sets.insert_full(all[..].into()).0) as u32)
            }
        }
    }
}
