//! A `Configuration` becomes a `ResTable_config`.

use super::message::Message;
use crate::Result;

pub const SIZE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Config(pub [u8; SIZE]);

/// How a field of the message is stored.
enum Stored {
    Short,
    /// Shifted left by this many bits.
    Bits(u8),
    /// As `Bits`, but the two formats number "yes" and "no" the other way round.
    Swapped(u8),
}
use Stored::{Bits, Short, Swapped};

const LOCALE: u64 = 3;
const LOCALE_AXIS: u32 = 0x4;

/// Each field's tag, its offset, how it is stored, and its bit among the axes that a resource varies by.
const FIELDS: &[(u64, usize, Stored, u32)] = &[
    (1, 4, Short, 0x1),            // mobile country code
    (2, 6, Short, 0x2),            // mobile network code
    (4, 28, Bits(6), 0x4000),      // layout direction
    (5, 20, Short, 0x200),         // width in pixels
    (6, 22, Short, 0x200),         // height in pixels
    (7, 32, Short, 0x200),         // width in dp
    (8, 34, Short, 0x200),         // height in dp
    (9, 30, Short, 0x2000),        // smallest width
    (10, 28, Bits(0), 0x800),      // screen size
    (11, 28, Swapped(4), 0x800),   // long
    (12, 48, Swapped(0), 0x8000),  // round
    (13, 49, Swapped(0), 0x10000), // wide colour gamut
    (14, 49, Swapped(2), 0x10000), // high dynamic range
    (15, 12, Bits(0), 0x80),       // orientation
    (16, 29, Bits(0), 0x1000),     // kind of device
    (17, 29, Swapped(4), 0x1000),  // night
    (18, 14, Short, 0x100),        // density
    (19, 13, Bits(0), 0x8),        // touchscreen
    (20, 18, Bits(0), 0x20),       // keys hidden
    (21, 16, Bits(0), 0x10),       // keyboard
    (22, 18, Bits(2), 0x20),       // navigation hidden
    (23, 17, Bits(0), 0x40),       // navigation
    (24, 24, Short, 0x400),        // API level
    (26, 19, Bits(0), 0x20000),    // grammatical gender
];

impl Config {
    /// The configuration, and the axes that it sets.
    pub fn new(source: Message) -> Result<(Self, u32)> {
        let mut config = Self([0; SIZE]);
        config.0[0] = SIZE as u8;
        let mut axes = 0;
        for field in source.fields() {
            let (tag, field) = field?;
            let Some((_, at, stored, axis)) = FIELDS.iter().find(|known| known.0 == tag) else { continue };
            let byte = field.number as u8;
            match stored {
                Short => config.put(*at, &(field.number as u16).to_le_bytes()),
                Bits(shift) => config.0[*at] |= byte << shift,
                Swapped(shift) => config.0[*at] |= ((byte & 1) << 1 | (byte & 2) >> 1) << shift,
            }
            axes |= axis;
        }
        let locale = source.text(LOCALE)?;
        if !locale.is_empty() {
            config.set_locale(&locale);
            axes |= LOCALE_AXIS;
        }
        Ok((config, axes))
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.0[at..at + bytes.len()].copy_from_slice(bytes);
    }

    /// Takes a BCP 47 tag, whose parts are told apart by their lengths.
    fn set_locale(&mut self, tag: &str) {
        let (tag, numbering) = tag.split_once("-u-nu-").unwrap_or((tag, ""));
        for (index, part) in tag.split('-').map(str::as_bytes).enumerate() {
            match part.len() {
                2 | 3 if index == 0 => self.put(8, &pack(part, b'a')),
                2 | 3 => self.put(10, &pack(part, b'0')),
                4 if part[0].is_ascii_alphabetic() => self.put(36, part),
                4..=8 => self.put(40, part),
                _ => {}
            }
        }
        if numbering.len() <= 8 {
            self.put(53, numbering.as_bytes());
        }
    }
}

/// A language or region in two bytes. Three characters take five bits each.
fn pack(code: &[u8], base: u8) -> [u8; 2] {
    let bits = |at: usize| code[at].wrapping_sub(base) & 0x1f;
    if code.len() == 2 { [code[0], code[1]] } else { [0x80 | bits(2) << 2 | bits(1) >> 3, bits(1) << 5 | bits(0)] }
}
