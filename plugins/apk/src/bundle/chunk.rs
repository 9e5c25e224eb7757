//! The chunks and string pools that binary XML and resource tables are made of.

use rustc_hash::FxHashMap;

pub const NONE: u32 = u32::MAX;

const STRING_POOL: u16 = 0x0001;

/// Little-endian words.
pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Two 16-bit fields as one word.
pub fn pair(first: u16, second: u16) -> u32 {
    u32::from(first) | u32::from(second) << 16
}

/// A chunk with these further header fields and this body.
pub fn chunk(kind: u16, header: &[u8], body: &[&[u8]]) -> Vec<u8> {
    let header_size = 8 + header.len();
    let size = header_size + body.iter().map(|part| part.len()).sum::<usize>();
    [&[&words(&[pair(kind, header_size as u16), size as u32]), header], body].concat().concat()
}

/// A pool of UTF-16 strings.
#[derive(Default)]
pub struct Pool {
    known: FxHashMap<(String, u32), u32>,
    offsets: Vec<u32>,
    text: Vec<u8>,
    style_offsets: Vec<u32>,
    styles: Vec<u32>,
    /// For XML: the id of the attribute that each string names, or 0.
    pub ids: Vec<u32>,
}

impl Pool {
    pub fn add(&mut self, text: String) -> u32 {
        self.add_name(text, 0)
    }

    /// Attributes of one name but different ids need a string each.
    pub fn add_name(&mut self, text: String, id: u32) -> u32 {
        let key = (text, id);
        if let Some(&index) = self.known.get(&key) {
            return index;
        }
        let index = self.push(&key.0);
        if id != 0 {
            self.ids.resize(index as usize, 0);
            self.ids.push(id);
        }
        self.known.insert(key, index);
        index
    }

    /// Adds a string with its spans, each a tag's index and the first and last character.
    pub fn add_styled(&mut self, text: &str, spans: &[[u32; 3]]) -> u32 {
        // Styles go by position, so the plain strings before this one get empty ones.
        while self.style_offsets.len() < self.offsets.len() {
            self.push_style(&[]);
        }
        self.push_style(spans);
        self.push(text)
    }

    fn push_style(&mut self, spans: &[[u32; 3]]) {
        self.style_offsets.push(4 * self.styles.len() as u32);
        self.styles.extend(spans.as_flattened().iter().chain(&[NONE]));
    }

    /// Adds a string even if the pool has it.
    pub fn push(&mut self, text: &str) -> u32 {
        self.offsets.push(self.text.len() as u32);
        let length = text.encode_utf16().count();
        let high = (length > 0x7fff).then_some(0x8000 | (length >> 16) as u16);
        let units = high.into_iter().chain([length as u16]).chain(text.encode_utf16()).chain([0]);
        self.text.extend(units.flat_map(u16::to_le_bytes));
        self.offsets.len() as u32 - 1
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.text.resize(self.text.len().next_multiple_of(4), 0);
        let (count, styled) = (self.offsets.len() as u32, self.style_offsets.len() as u32);
        let text_start = 28 + 4 * (count + styled);
        let mut styles_start = 0;
        if styled > 0 {
            styles_start = text_start + self.text.len() as u32;
            // The pool ends with a whole span of terminators.
            self.styles.extend([NONE, NONE]);
        }
        let header = words(&[count, styled, 0, text_start, styles_start]);
        let offsets = words(&[self.offsets, self.style_offsets].concat());
        chunk(STRING_POOL, &header, &[&offsets, &self.text, &words(&self.styles)])
    }
}
