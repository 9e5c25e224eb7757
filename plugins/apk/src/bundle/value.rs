//! Single values: an `Item` becomes a `Res_value`.

use super::chunk::Pool;
use super::message::Message;
use crate::Result;

const NULL: u8 = 0x00;
const STRING: u8 = 0x03;
pub const INTEGER: u8 = 0x10;
const BOOLEAN: u8 = 0x12;

#[derive(Clone, Copy)]
pub struct Value {
    pub kind: u8,
    pub data: u32,
}

impl Value {
    pub fn string(index: u32) -> Self {
        Self { kind: STRING, data: index }
    }

    pub fn string_index(self) -> Option<u32> {
        (self.kind == STRING).then_some(self.data)
    }

    pub fn words(self) -> [u32; 2] {
        [8 | u32::from(self.kind) << 24, self.data]
    }

    pub fn of_item(item: Message, pool: &mut Pool) -> Result<Self> {
        for field in item.fields() {
            let (tag, field) = field?;
            let inner = field.bytes;
            return Ok(match tag {
                1 => Self::of_reference(inner)?,
                // A string, a raw string, or a file's path.
                2 | 3 | 5 => Self::string(pool.add(inner.text(1)?)),
                4 => Self::of_styled_string(inner, pool)?,
                // An id, which has no value of its own.
                6 => Self { kind: BOOLEAN, data: 0 },
                7 => Self::of_primitive(inner)?,
                _ => continue,
            });
        }
        Ok(Self { kind: NULL, data: 0 })
    }

    fn of_reference(reference: Message) -> Result<Self> {
        let (is_attribute, is_dynamic) = (reference.number(1)? == 1, reference.message(5)?.number(1)? == 1);
        let kind = if is_dynamic { 0x07 } else { 0x01 } + u8::from(is_attribute);
        Ok(Self { kind, data: reference.number(2)? })
    }

    fn of_styled_string(string: Message, pool: &mut Pool) -> Result<Self> {
        let mut spans = Vec::new();
        for span in string.all(2) {
            let span = span?;
            spans.push([pool.add(span.text(1)?), span.number(2)?, span.number(3)?]);
        }
        Ok(Self::string(pool.add_styled(&string.text(1)?, &spans)))
    }

    fn of_primitive(primitive: Message) -> Result<Self> {
        let (tag, field) = primitive.fields().next().transpose()?.unwrap_or_default();
        let (kind, data) = match tag {
            // @empty
            2 => (NULL, 1),
            // A float, a dimension and a fraction; the last two also in an older encoding.
            3 => (0x04, field.number),
            4 | 13 => (0x05, field.number),
            5 | 14 => (0x06, field.number),
            6 => (INTEGER, field.number),
            7 => (0x11, field.number),
            8 => (BOOLEAN, if field.number == 0 { 0 } else { u32::MAX }),
            // The four notations of a colour.
            9..=12 => (0x1c + (tag - 9) as u8, field.number),
            _ => (NULL, 0),
        };
        Ok(Self { kind, data })
    }
}
