//! An `XmlNode` becomes binary XML.

use super::chunk::{NONE, Pool, chunk, pair, words};
use super::message::Message;
use super::value::Value;
use crate::error::refuse;
use crate::{Result, limits};

const DOCUMENT: u16 = 0x0003;
const START_NAMESPACE: u16 = 0x0100;
const END_NAMESPACE: u16 = 0x0101;
const START_ELEMENT: u16 = 0x0102;
const END_ELEMENT: u16 = 0x0103;
const TEXT: u16 = 0x0104;
const RESOURCE_MAP: u16 = 0x0180;

const ANDROID_ID: u32 = 0x0101_00d0;

pub fn convert(root: Message) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    writer.node(root, 0)?;
    let ids = chunk(RESOURCE_MAP, &[], &[&words(&writer.pool.ids)]);
    Ok(chunk(DOCUMENT, &[], &[&writer.pool.finish(), &ids, &writer.nodes]))
}

#[derive(Default)]
struct Writer {
    pool: Pool,
    nodes: Vec<u8>,
}

struct Attribute {
    id: u32,
    /// Its name, if it has no namespace.
    plain_name: Option<String>,
    words: [u32; 5],
}

impl Writer {
    fn emit(&mut self, kind: u16, line: u32, body: &[u32]) -> Result<()> {
        self.nodes.extend(chunk(kind, &words(&[line, NONE]), &[&words(body)]));
        if self.nodes.len() as u64 > limits::XML_BYTES {
            refuse!("it is over the limit of {} MiB", limits::XML_BYTES >> 20);
        }
        Ok(())
    }

    fn namespace(&mut self, uri: String) -> u32 {
        if uri.is_empty() { NONE } else { self.pool.add(uri) }
    }

    fn node(&mut self, node: Message, depth: usize) -> Result<()> {
        let line = node.message(3)?.number(1)?;
        if let Some(element) = node.get(1)? {
            return self.element(element.bytes, line, depth);
        }
        let text = node.text(2)?;
        if text.trim().is_empty() {
            return Ok(());
        }
        let text = self.pool.add(text);
        self.emit(TEXT, line, &[text, 0, 0])
    }

    fn element(&mut self, element: Message, line: u32, depth: usize) -> Result<()> {
        if depth > limits::XML_DEPTH {
            refuse!("its elements nest deeper than the limit of {}", limits::XML_DEPTH);
        }
        let mut declared = Vec::new();
        for declaration in element.all(1) {
            let declaration = declaration?;
            let names = [self.pool.add(declaration.text(1)?), self.pool.add(declaration.text(2)?)];
            self.emit(START_NAMESPACE, declaration.message(3)?.number(1)?, &names)?;
            declared.push(names);
        }
        let name = [self.namespace(element.text(2)?), self.pool.add(element.text(3)?)];
        let attributes = self.attributes(element)?;
        self.emit(START_ELEMENT, line, &[&name, &attributes[..]].concat())?;
        for child in element.all(5) {
            self.node(child?, depth + 1)?;
        }
        self.emit(END_ELEMENT, line, &name)?;
        declared.iter().rev().try_for_each(|names| self.emit(END_NAMESPACE, line, names))
    }

    /// The rest of a `ResXMLTree_attrExt`, then the attributes.
    fn attributes(&mut self, element: Message) -> Result<Vec<u32>> {
        let sources = element.all(4).take(u16::MAX.into());
        let mut attributes = sources.map(|source| self.attribute(source?)).collect::<Result<Vec<_>>>()?;
        // Android looks attributes up by walking them in the order of their ids.
        attributes.sort_by_key(|attribute| (attribute.id == 0, attribute.id));
        let place =
            |wanted: &dyn Fn(&Attribute) -> bool| attributes.iter().position(wanted).map_or(0, |at| at as u16 + 1);
        let [class, style] = ["class", "style"].map(|name| place(&|it| it.plain_name.as_deref() == Some(name)));
        let id = place(&|attribute| attribute.id == ANDROID_ID);
        let header = [pair(20, 20), pair(attributes.len() as u16, id), pair(class, style)];
        Ok(header.into_iter().chain(attributes.iter().flat_map(|attribute| attribute.words)).collect())
    }

    fn attribute(&mut self, source: Message) -> Result<Attribute> {
        let (namespace, name, id) = (self.namespace(source.text(1)?), source.text(2)?, source.number(5)?);
        let value = match source.get(6)? {
            Some(compiled) => Value::of_item(compiled.bytes, &mut self.pool)?,
            None => Value::string(self.pool.add(source.text(3)?)),
        };
        let plain_name = (namespace == NONE).then(|| name.clone());
        let raw = source.text(3)?;
        let raw = if raw.is_empty() { value.string_index().unwrap_or(NONE) } else { self.pool.add(raw) };
        let [kind, data] = value.words();
        let words = [namespace, self.pool.add_name(name, id), raw, kind, data];
        Ok(Attribute { id, plain_name, words })
    }
}
