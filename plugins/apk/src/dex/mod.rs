//! DEX files, read in place: a class, a method or a string is decoded only when it is asked for.
//!
//! Every accessor checks its offsets, so a damaged method is an error for that method alone.

use std::borrow::Cow;

use crate::bytes::{Bytes, Cursor};
use crate::error::refuse;
use crate::{Result, limits};

mod class;
mod code;
mod instruction;

pub use class::{ClassDef, Constant, Members, MethodDef, access};
pub use code::Code;
pub use instruction::{Arithmetic, Comparison, Instruction, InvokeKind, Operand, Register};

const HEADER_LEN: usize = 0x70;
const NO_INDEX: u32 = u32::MAX;
/// Instructions name types and members by 16-bit indices.
const MAX_IDS: usize = 1 << 16;

/// A DEX file's bytes. From version 041 on, one file may hold several [`Unit`]s.
pub struct Dex {
    bytes: Vec<u8>,
    headers: Vec<usize>,
}

/// The tables under one DEX header, to which the indices in its code refer.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    bytes: &'a [u8],
    strings: &'a [[u8; 4]],
    types: &'a [[u8; 4]],
    protos: &'a [[u8; 12]],
    fields: &'a [[u8; 8]],
    methods: &'a [[u8; 8]],
    classes: &'a [[u8; 32]],
}

/// A field or method as code names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemberRef<'a> {
    /// The class named, which may inherit the member: an index for [`Unit::type_name`].
    pub class: u32,
    /// Its name.
    pub name: &'a str,
    /// For a field an index for [`Unit::type_name`], for a method one into [`Unit::prototypes`].
    pub ty: u32,
}

/// A method's types, as indices for [`Unit::type_name`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prototype {
    /// Its parameters, without the receiver.
    pub parameters: Vec<u32>,
    /// Its result.
    pub returns: u32,
}

impl Dex {
    /// Checks the headers, and that each table is within the file.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut headers = Vec::new();
        let mut at = 0;
        let mut tables = 0;
        loop {
            let version = match bytes.span(at, HEADER_LEN) {
                Ok([b'd', b'e', b'x', b'\n', version @ ..]) => &version[..3],
                _ => refuse!("not a DEX file"),
            };
            if !(b"035".as_slice()..=b"041".as_slice()).contains(&version) {
                refuse!("DEX version {} is not supported", String::from_utf8_lossy(version));
            }
            tables += Unit::at(&bytes, at)?.table_bytes();
            headers.push(at);
            at += bytes.size_at(at + 0x20)?.max(HEADER_LEN);
            if headers.len() > limits::DEX_FILES || tables > bytes.len() {
                refuse!("its tables overlap");
            }
            if version != b"041" || at >= bytes.len() {
                return Ok(Self { bytes, headers });
            }
        }
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Its units, in order.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        self.headers.iter().filter_map(|&header| Unit::at(&self.bytes, header).ok())
    }
}

fn table<'a, const N: usize>(bytes: &'a [u8], at: usize, what: &str) -> Result<&'a [[u8; N]]> {
    let count = bytes.size_at(at)?;
    match bytes.span(bytes.size_at(at + 4)?, count * N) {
        Ok(table) => Ok(table.as_chunks().0),
        Err(_) => refuse!("it claims {count} {what}, more than the file has room for"),
    }
}

fn row<const N: usize>(table: &[[u8; N]], index: u32) -> Result<&[u8]> {
    let Some(row) = table.get(index as usize) else { refuse!("index {index} is past the end of its table") };
    Ok(row)
}

impl<'a> Unit<'a> {
    fn at(bytes: &'a [u8], header: usize) -> Result<Self> {
        Ok(Self {
            bytes,
            strings: table(bytes, header + 0x38, "strings")?,
            types: table(bytes, header + 0x40, "types")?,
            protos: table(bytes, header + 0x48, "prototypes")?,
            fields: table(bytes, header + 0x50, "fields")?,
            methods: table(bytes, header + 0x58, "methods")?,
            classes: table(bytes, header + 0x60, "classes")?,
        })
    }

    /// The size of the tables that no other unit shares.
    fn table_bytes(&self) -> usize {
        let ids = size_of_val(self.types) + size_of_val(self.protos) + size_of_val(self.fields);
        ids + size_of_val(self.methods) + size_of_val(self.classes)
    }

    /// Up to `limit` bytes of a string.
    fn string_bytes(&self, index: u32, limit: usize) -> Result<&'a [u8]> {
        let mut data = Cursor(self.bytes.tail(row(self.strings, index)?.size_at(0)?)?);
        data.unsigned()?;
        let bytes = &data.0[..data.0.len().min(limit)];
        Ok(std::ffi::CStr::from_bytes_until_nul(bytes).map_or(bytes, |text| text.to_bytes()))
    }

    /// A string constant, cut at the 65,535 bytes that Java allows.
    pub fn string(&self, index: u32) -> Result<Cow<'a, str>> {
        self.string_bytes(index, u16::MAX.into()).map(decode_text)
    }

    /// The first 128 bytes of a string constant, undecoded, for a quick comparison. Empty if it is damaged.
    pub fn string_start(&self, index: u32) -> &'a [u8] {
        self.string_bytes(index, 128).unwrap_or_default()
    }

    fn name(&self, index: u32) -> Result<&'a str> {
        match str::from_utf8(self.string_bytes(index, limits::NAME_BYTES + 1)?) {
            Ok(name) if name.len() <= limits::NAME_BYTES => Ok(name),
            _ => refuse!("name {index} is not UTF-8 of at most {} bytes", limits::NAME_BYTES),
        }
    }

    /// A type's descriptor, such as `Lcom/example/Main;` or `[I`.
    pub fn type_name(&self, index: u32) -> Result<&'a str> {
        self.name(row(self.types, index)?.u32_at(0)?)
    }

    /// The descriptors of the types that code can name.
    pub fn types(self) -> impl Iterator<Item = Result<&'a str>> {
        (0..self.types.len().min(MAX_IDS) as u32).map(move |index| self.type_name(index))
    }

    fn type_list(&self, offset: usize) -> Result<Vec<u32>> {
        let count = if offset == 0 { 0 } else { self.bytes.size_at(offset)? };
        if count > 255 {
            refuse!("a list of {count} parameters or interfaces is over the limit of 255");
        }
        (0..count).map(|at| self.bytes.u16_at(offset + 4 + at * 2).map(u32::from)).collect()
    }

    /// The prototypes of the methods that code names.
    pub fn prototypes(self) -> impl Iterator<Item = Result<Prototype>> {
        let read = move |row: &[u8; 12]| {
            Ok(Prototype { parameters: self.type_list(row.size_at(8)?)?, returns: row.u32_at(4)? })
        };
        self.protos.iter().take(MAX_IDS).map(read)
    }

    fn member(&self, row: &[u8]) -> Result<MemberRef<'a>> {
        Ok(MemberRef { class: row.u16_at(0)?.into(), ty: row.u16_at(2)?.into(), name: self.name(row.u32_at(4)?)? })
    }

    /// The fields that code names, by their index.
    pub fn fields(self) -> impl Iterator<Item = Result<MemberRef<'a>>> {
        self.fields.iter().take(MAX_IDS).map(move |row| self.member(row))
    }

    /// One of the methods that code names.
    pub fn method(&self, index: u32) -> Result<MemberRef<'a>> {
        self.member(row(self.methods, index)?)
    }

    /// The bytes of the file that holds it.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The methods that code names, by their index.
    pub fn methods(self) -> impl Iterator<Item = Result<MemberRef<'a>>> {
        self.methods.iter().take(MAX_IDS).map(move |row| self.member(row))
    }
}

/// Decodes Java's modified UTF-8.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    cesu8::from_java_cesu8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes))
}

/// Turns the descriptor `Lcom/example/Main$1;` into the binary name `com.example.Main$1`.
pub fn class_name(descriptor: &str) -> String {
    descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor).replace('/', ".")
}

/// Turns the binary name `com.example.Main$1` into the descriptor `Lcom/example/Main$1;`.
pub fn descriptor(class: &str) -> String {
    format!("L{};", class.replace('.', "/"))
}
