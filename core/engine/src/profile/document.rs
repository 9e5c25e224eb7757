//! TOML in which every value remembers where it was written, through `extends` and `--set`.

use std::{fmt, path::Path, rc::Rc};

use serde_json::Value as Json;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{Error, Result};

/// Where a value was written.
#[derive(Clone, Debug)]
pub struct Origin {
    /// A file and line, or a flag.
    place: Rc<str>,
    /// The folder that paths are relative to. A profile that may not name libraries has none.
    pub base: Option<Rc<Path>>,
    /// The value as it was typed after `--set`, where strings need no quotes.
    pub typed: Option<Rc<str>>,
}

impl Origin {
    pub fn flag(flag: &str, typed: Option<&str>) -> Self {
        Self { place: flag.into(), base: Some(Path::new(".").into()), typed: typed.map(Rc::from) }
    }

    /// A line of a file that names no other.
    pub fn line(file: &str, line: usize) -> Self {
        Self { place: format!("{file}:{line}").into(), base: None, typed: None }
    }

    pub fn place(&self) -> &str {
        &self.place
    }

    pub fn error(&self, message: impl fmt::Display) -> Error {
        Error::BadInput(format!("{}: {message}", self.place))
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Json),
    Array(Vec<Item>),
    Table(Table),
}

#[derive(Clone, Debug, Default)]
pub struct Table(pub Vec<(String, Item)>);

impl Table {
    pub fn get(&self, key: &str) -> Option<&Item> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, item)| item)
    }

    pub fn take(&mut self, key: &str) -> Option<Item> {
        let index = self.0.iter().position(|(name, _)| name == key)?;
        Some(self.0.remove(index).1)
    }

    pub fn set(&mut self, key: &str, item: Item) {
        self.take(key);
        self.0.push((key.to_owned(), item));
    }
}

impl Item {
    pub fn table(table: Table, origin: &Origin) -> Self {
        Self { value: Value::Table(table), origin: origin.clone() }
    }

    pub fn scalar(value: impl Into<Json>, origin: &Origin) -> Self {
        Self { value: Value::Scalar(value.into()), origin: origin.clone() }
    }

    /// The string under `key`, if this is a table that has one.
    pub fn text_at(&self, key: &str) -> Option<&str> {
        let Value::Table(table) = &self.value else { return None };
        table.get(key)?.as_str()
    }

    pub fn as_str(&self) -> Option<&str> {
        let Value::Scalar(scalar) = &self.value else { return None };
        scalar.as_str()
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        let text = self.as_str().or(self.origin.typed.as_deref());
        text.ok_or_else(|| self.origin.error(format!("`{key}` must be a string")))
    }

    pub fn into_table(self, key: &str) -> Result<Table> {
        match self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self
                .origin
                .error(format!("`{key}` must be a table: write [{key}] and its keys on the lines below"))),
        }
    }

    /// The entries of an array of tables. A single table is an array of one.
    pub fn into_entries(self) -> Vec<Item> {
        match self.value {
            Value::Array(entries) => entries,
            _ => vec![self],
        }
    }
}

/// Parses the file called `name`.
pub fn parse(name: &str, base: Option<&Path>, text: &str) -> Result<Table> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let base: Option<Rc<Path>> = base.map(Rc::from);
    let origin = |offset: usize| {
        let line = line_ends.partition_point(|&end| end < offset) + 1;
        Origin { place: format!("{name}:{line}").into(), base: base.clone(), typed: None }
    };
    let parsed = DeTable::parse(text);
    let table = parsed.map_err(|error| origin(error.span().map_or(0, |span| span.start)).error(error.message()))?;
    convert_table(table.into_inner(), &origin)
}

/// Parses the value of a `--set`. What is not TOML is a string.
pub fn parse_value(text: &str, origin: &Origin) -> Result<Item> {
    let inner = Origin { typed: None, ..origin.clone() };
    match DeValue::parse(text).map(|value| convert(value, 0, &|_| inner.clone())) {
        Ok(Ok(item)) => Ok(Item { value: item.value, origin: origin.clone() }),
        // A phone's serial, such as 12e45678, may read as a number that is out of range.
        Ok(Err(error)) if !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) => Err(error),
        _ => Ok(Item::scalar(text, origin)),
    }
}

fn convert_table(table: DeTable<'_>, origin: &dyn Fn(usize) -> Origin) -> Result<Table> {
    let entries = table
        .into_iter()
        .map(|(key, value)| Ok((key.get_ref().to_string(), convert(value, key.span().start, origin)?)));
    entries.collect::<Result<_>>().map(Table)
}

fn convert(value: Spanned<DeValue<'_>>, offset: usize, origin: &dyn Fn(usize) -> Origin) -> Result<Item> {
    let here = origin(offset);
    let number = |number: Option<serde_json::Number>| {
        number.map(Json::Number).ok_or_else(|| here.error("this number is out of range"))
    };
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Scalar(text.into()),
        DeValue::Boolean(flag) => Value::Scalar(flag.into()),
        DeValue::Datetime(time) => Value::Scalar(time.to_string().into()),
        DeValue::Integer(int) => {
            Value::Scalar(number(i64::from_str_radix(int.as_str(), int.radix()).ok().map(Into::into))?)
        }
        DeValue::Float(float) => {
            Value::Scalar(number(float.as_str().parse().ok().and_then(serde_json::Number::from_f64))?)
        }
        DeValue::Table(table) => Value::Table(convert_table(table, origin)?),
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| (item.span().start, item));
            Value::Array(items.map(|(offset, item)| convert(item, offset, origin)).collect::<Result<_>>()?)
        }
    };
    Ok(Item { value, origin: here })
}
