//! Compiled XML: manifests, layouts, menus and the like.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Chunk, ResId, STRING_POOL, Value, platform_name};
use crate::bytes::Bytes;
use crate::error::refuse;
use crate::{Result, limits};

const START_ELEMENT: u16 = 0x0102;
const END_ELEMENT: u16 = 0x0103;
const RESOURCE_MAP: u16 = 0x0180;
const ATTRIBUTE_LEN: usize = 20;

/// An XML element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Element {
    /// Its tag.
    pub name: Arc<str>,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
    /// The elements inside it.
    pub children: Vec<Element>,
}

/// An element's attribute.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attribute {
    /// Its name, without a prefix.
    pub name: Arc<str>,
    /// Whether it is one of the platform's: `android:text` rather than `app:text` or `text`.
    pub android: bool,
    /// Its value, with references left as they are.
    pub value: Value,
}

impl Element {
    /// Parses a compiled XML file into its root.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"<") {
            refuse!("it is source text, not compiled XML");
        }
        let mut parser = Parser { pool: None, ids: &[], strings: FxHashMap::default(), allowance: bytes.len() * 4 };
        let mut open: Vec<Element> = Vec::new();
        for chunk in Chunk::at(bytes, 0)?.children() {
            let chunk = chunk?;
            match chunk.kind {
                STRING_POOL if parser.pool.is_none() => parser.pool = Some(chunk),
                RESOURCE_MAP => parser.ids = chunk.body(),
                START_ELEMENT if open.len() == limits::XML_DEPTH => {
                    refuse!("its elements are nested over {} deep", limits::XML_DEPTH)
                }
                START_ELEMENT => open.push(parser.element(chunk.body())?),
                END_ELEMENT => match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(element),
                    (Some(root), None) => return Ok(root),
                    (None, _) => break,
                },
                _ => {}
            }
        }
        refuse!("it has no complete root element")
    }

    /// The value of `android:NAME`.
    pub fn android(&self, name: &str) -> Option<&Value> {
        self.attributes.iter().find(|a| a.android && &*a.name == name).map(|a| &a.value)
    }

    /// The value of the attribute `name` in any namespace. An app's or library's wins over the platform's.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.attributes.iter().filter(|a| &*a.name == name).min_by_key(|a| a.android).map(|a| &a.value)
    }

    /// The attribute `name`, if it is literal text.
    pub fn string(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// The attribute `name`, if it refers to a resource.
    pub fn reference(&self, name: &str) -> Option<ResId> {
        self.get(name)?.as_reference()
    }

    /// The children with the tag `name`.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| &*child.name == name)
    }
}

struct Parser<'a> {
    pool: Option<Chunk<'a>>,
    /// The resource id of each attribute name, by its index in the pool.
    ids: &'a [u8],
    strings: FxHashMap<u32, Arc<str>>,
    /// Bytes of text left to decode. Only strings that overlap in the pool can use it up.
    allowance: usize,
}

impl Parser<'_> {
    fn string(&mut self, index: u32) -> Result<Arc<str>> {
        if let Some(text) = self.strings.get(&index) {
            return Ok(text.clone());
        }
        let Some(pool) = self.pool else { refuse!("it has no string pool") };
        let text = pool.string(index)?;
        let Some(left) = self.allowance.checked_sub(text.len()) else { refuse!("its strings overlap") };
        self.allowance = left;
        self.strings.insert(index, text.clone());
        Ok(text)
    }

    fn element(&mut self, body: &[u8]) -> Result<Element> {
        let [start, stride, count] = [body.u16_at(8)?, body.u16_at(10)?, body.u16_at(12)?].map(usize::from);
        if count > 0 && stride < ATTRIBUTE_LEN {
            refuse!("its attributes overlap");
        }
        let attributes = (0..count).map(|index| self.attribute(body.span(start + index * stride, ATTRIBUTE_LEN)?));
        let attributes = attributes.collect::<Result<_>>()?;
        Ok(Element { name: self.string(body.u32_at(4)?)?, attributes, children: Vec::new() })
    }

    fn attribute(&mut self, bytes: &[u8]) -> Result<Attribute> {
        let index = bytes.u32_at(4)?;
        // Android goes by the id, so protectors are free to garble the name.
        let id = self.ids.u32_at(index as usize * 4).unwrap_or(0);
        let name = match platform_name(id).and_then(|name| name.strip_prefix("attr/")) {
            Some(name) => self.strings.entry(!index).or_insert_with(|| name.into()).clone(),
            None => self.string(index)?,
        };
        let value = Value::decode(bytes.u8_at(15)?, bytes.u32_at(16)?, |index| self.string(index))?;
        Ok(Attribute { name, android: id >> 24 == 1, value })
    }
}
