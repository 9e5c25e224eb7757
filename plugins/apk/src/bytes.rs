//! Little-endian reads that fail, rather than panic, past the end.

use crate::{Error, Result};

#[cold]
fn past_the_end() -> Error {
    Error::new("an offset or count points past the end of the data")
}

pub(crate) trait Bytes {
    fn span(&self, at: usize, len: usize) -> Result<&[u8]>;
    fn tail(&self, at: usize) -> Result<&[u8]>;

    fn array_at<const N: usize>(&self, at: usize) -> Result<[u8; N]> {
        self.tail(at)?.first_chunk().copied().ok_or_else(past_the_end)
    }

    fn u8_at(&self, at: usize) -> Result<u8> {
        self.array_at(at).map(u8::from_le_bytes)
    }

    fn u16_at(&self, at: usize) -> Result<u16> {
        self.array_at(at).map(u16::from_le_bytes)
    }

    fn u32_at(&self, at: usize) -> Result<u32> {
        self.array_at(at).map(u32::from_le_bytes)
    }

    /// A 32-bit offset or count.
    fn size_at(&self, at: usize) -> Result<usize> {
        self.u32_at(at).map(|size| size as usize)
    }
}

impl Bytes for [u8] {
    fn span(&self, at: usize, len: usize) -> Result<&[u8]> {
        self.tail(at)?.get(..len).ok_or_else(past_the_end)
    }

    fn tail(&self, at: usize) -> Result<&[u8]> {
        self.get(at..).ok_or_else(past_the_end)
    }
}

/// Reads DEX's variable-length data in order.
#[derive(Clone)]
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(past_the_end)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.0.split_off_first().copied().ok_or_else(past_the_end)
    }

    /// A LEB128 number, and how many bits it was written with.
    fn leb(&mut self) -> Result<(u32, u32)> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((value, shift + 7));
            }
        }
        Err(Error::new("a number is longer than five bytes"))
    }

    pub fn unsigned(&mut self) -> Result<u32> {
        Ok(self.leb()?.0)
    }

    pub fn signed(&mut self) -> Result<i32> {
        let (value, bits) = self.leb()?;
        let unused = 32u32.saturating_sub(bits);
        Ok(((value << unused) as i32) >> unused)
    }
}
