//! Reads protocol buffers in place. Decoding into structures could take a hundred times a forged file's size.

use crate::Result;
use crate::error::refuse;

/// An encoded message. An absent one is empty, so all its fields have their defaults.
#[derive(Clone, Copy, Default)]
pub struct Message<'a>(pub &'a [u8]);

/// A field's value: a number, or else bytes.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    pub number: u32,
    pub bytes: Message<'a>,
}

impl<'a> Message<'a> {
    fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.0.split_at_checked(count as usize) else {
            refuse!("it is truncated or damaged")
        };
        self.0 = rest;
        Ok(taken)
    }

    fn varint(&mut self) -> Result<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        refuse!("it is damaged")
    }

    fn next_field(&mut self) -> Result<(u64, Field<'a>)> {
        let key = self.varint()?;
        let mut field = Field::default();
        match key & 7 {
            0 => field.number = self.varint()? as u32,
            1 => _ = self.take(8)?,
            2 => field.bytes = self.varint().and_then(|length| self.take(length)).map(Message)?,
            5 => field.number = self.take(4)?.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte)),
            _ => refuse!("it is not in a bundle's format"),
        }
        Ok((key >> 3, field))
    }

    /// Every field with its tag, up to the first error.
    pub fn fields(mut self) -> impl Iterator<Item = Result<(u64, Field<'a>)>> {
        std::iter::from_fn(move || (!self.0.is_empty()).then(|| self.next_field().inspect_err(|_| self.0 = &[])))
    }

    /// The messages of a repeated field.
    pub fn all(self, tag: u64) -> impl Iterator<Item = Result<Message<'a>>> {
        self.fields().filter_map(move |field| field.map(|(at, it)| (at == tag).then_some(it.bytes)).transpose())
    }

    pub fn get(self, tag: u64) -> Result<Option<Field<'a>>> {
        self.fields().find_map(|field| field.map(|(at, it)| (at == tag).then_some(it)).transpose()).transpose()
    }

    pub fn number(self, tag: u64) -> Result<u32> {
        Ok(self.get(tag)?.unwrap_or_default().number)
    }

    pub fn message(self, tag: u64) -> Result<Message<'a>> {
        Ok(self.get(tag)?.unwrap_or_default().bytes)
    }

    pub fn text(self, tag: u64) -> Result<String> {
        Ok(crate::dex::decode_text(self.message(tag)?.0).into_owned())
    }
}
