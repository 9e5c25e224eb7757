//! Android's compiled resources: the table and binary XML, which share their chunks, string pools and values.

use std::sync::Arc;

use crate::Result;
use crate::bytes::Bytes;
use crate::error::refuse;

mod config;
pub mod table;
pub mod xml;

/// A resource's id, such as `0x7f0a0001`.
pub type ResId = u32;

/// The value of a resource or an attribute.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// Text, or the path of a file in the APK.
    String(Arc<str>),
    /// Another resource.
    Reference(ResId),
    /// A number, an enumeration or flags.
    Int(i32),
    /// A boolean.
    Bool(bool),
    /// A fraction, a dimension or a colour, as it is encoded.
    Measure(u32),
    /// A theme's attribute, or nothing.
    Other,
}

impl Value {
    /// The text, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The resource that it refers to, if it does.
    pub fn as_reference(&self) -> Option<ResId> {
        if let Self::Reference(id) = self { Some(*id) } else { None }
    }

    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    fn decode(kind: u8, data: u32, string: impl FnOnce(u32) -> Result<Arc<str>>) -> Result<Self> {
        Ok(match kind {
            0x01 | 0x07 if data != 0 => Self::Reference(data),
            0x03 => Self::String(string(data)?),
            0x10 | 0x11 => Self::Int(data as i32),
            0x12 => Self::Bool(data != 0),
            0x04..=0x06 | 0x1c..=0x1f => Self::Measure(data),
            _ => Self::Other,
        })
    }
}

/// The `type/name` of one of the platform's resources.
fn platform_name(id: ResId) -> Option<&'static str> {
    apk_info_axml::structs::system_types::get_type_name(&id).map(|name| name.trim_start_matches("android:"))
}

const STRING_POOL: u16 = 0x0001;

/// A typed, sized block.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    kind: u16,
    header_len: usize,
    /// Where it starts in the file.
    offset: usize,
    /// All of it, header included.
    bytes: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn at(file: &'a [u8], offset: usize) -> Result<Self> {
        let (header_len, len) = (usize::from(file.u16_at(offset + 2)?), file.size_at(offset + 4)?);
        if header_len < 8 || len < header_len {
            refuse!("a chunk is smaller than its header");
        }
        Ok(Self { kind: file.u16_at(offset)?, header_len, offset, bytes: file.span(offset, len)? })
    }

    fn body(&self) -> &'a [u8] {
        &self.bytes[self.header_len..]
    }

    /// The chunks inside this one. An error is the last item.
    fn children(self) -> impl Iterator<Item = Result<Chunk<'a>>> {
        let mut at = self.header_len;
        std::iter::from_fn(move || {
            let child = (at + 8 <= self.bytes.len()).then(|| Chunk::at(self.bytes, at))?;
            at = child.as_ref().map_or(self.bytes.len(), |child| at + child.bytes.len());
            Some(child.map(|child| Chunk { offset: self.offset + child.offset, ..child }))
        })
    }

    /// String `index` of a string pool.
    fn string(&self, index: u32) -> Result<Arc<str>> {
        if index >= self.bytes.u32_at(8)? {
            refuse!("string {index} is not in the pool");
        }
        let text = self.bytes.tail(self.bytes.size_at(20)? + self.body().size_at(index as usize * 4)?)?;
        let is_utf8 = self.bytes.u32_at(16)? & 0x100 != 0;
        if is_utf8 {
            // The length in characters comes first, then the one in bytes.
            let at = if text.u8_at(0)? < 0x80 { 1 } else { 2 };
            let (len, start) = match text.u8_at(at)? {
                short @ ..0x80 => (usize::from(short), at + 1),
                high => (usize::from(high & 0x7f) << 8 | usize::from(text.u8_at(at + 1)?), at + 2),
            };
            return Ok(crate::dex::decode_text(text.span(start, len)?).into());
        }
        // Android's tools write no string past 32,767 units to a UTF-8 pool, so that much is enough of a longer one.
        let (len, start) = match text.u16_at(0)? {
            short @ ..0x8000 => (usize::from(short), 2),
            _ => (0x7fff, 4),
        };
        let units: Vec<u16> = text.span(start, len * 2)?.as_chunks().0.iter().map(|u| u16::from_le_bytes(*u)).collect();
        Ok(String::from_utf16_lossy(&units).into())
    }
}
