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

/// A field as code names it. Types are descriptors, such as `Ljava/lang/String;`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldRef<'a> {
    /// The class named, which may inherit the field.
    pub class: &'a str,
    /// Its name.
    pub name: &'a str,
    /// Its type.
    pub ty: &'a str,
}

/// A method as code names it. Types are descriptors.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MethodRef<'a> {
    /// The class named, which may inherit the method.
    pub class: &'a str,
    /// Its name.
    pub name: &'a str,
    /// Its parameters' types, without the receiver.
    pub parameters: Vec<&'a str>,
    /// Its result's type.
    pub returns: &'a str,
}

impl Dex {
    /// Checks the headers, and that each table is within the file.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut headers = Vec::new();
        let mut at = 0;
        let mut classes = 0;
        loop {
            let version = match bytes.span(at, HEADER_LEN) {
                Ok([b'd', b'e', b'x', b'\n', version @ ..]) => &version[..3],
                _ => refuse!("not a DEX file"),
            };
            if !(b"035".as_slice()..=b"041".as_slice()).contains(&version) {
                refuse!("DEX version {} is not supported", String::from_utf8_lossy(version));
            }
            classes += Unit::at(&bytes, at)?.classes.len();
            headers.push(at);
            at += bytes.size_at(at + 0x20)?.max(HEADER_LEN);
            if headers.len() > limits::DEX_FILES || classes > bytes.len() / 32 {
                refuse!("the parts of the DEX container overlap");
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

    fn string_bytes(&self, index: u32, limit: usize) -> Result<&'a [u8]> {
        let mut data = Cursor(self.bytes.tail(row(self.strings, index)?.size_at(0)?)?);
        data.unsigned()?;
        match std::ffi::CStr::from_bytes_until_nul(&data.0[..data.0.len().min(limit + 1)]) {
            Ok(text) => Ok(text.to_bytes()),
            Err(_) => refuse!("string {index} is longer than {limit} bytes"),
        }
    }

    /// A string constant.
    pub fn string(&self, index: u32) -> Result<Cow<'a, str>> {
        self.string_bytes(index, u16::MAX.into()).map(decode_text)
    }

    fn name(&self, index: u32) -> Result<&'a str> {
        let Ok(name) = str::from_utf8(self.string_bytes(index, limits::NAME_BYTES)?) else {
            refuse!("name {index} is not UTF-8");
        };
        Ok(name)
    }

    /// A type's descriptor, such as `Lcom/example/Main;` or `[I`.
    pub fn type_name(&self, index: u32) -> Result<&'a str> {
        self.name(row(self.types, index)?.u32_at(0)?)
    }

    fn type_list(&self, offset: usize) -> Result<Vec<&'a str>> {
        let count = if offset == 0 { 0 } else { self.bytes.size_at(offset)? };
        if count > 255 {
            refuse!("a list of {count} parameters or interfaces is over the limit of 255");
        }
        (0..count).map(|at| self.type_name(self.bytes.u16_at(offset + 4 + at * 2)?.into())).collect()
    }

    /// The field that an instruction names.
    pub fn field(&self, index: u32) -> Result<FieldRef<'a>> {
        let row = row(self.fields, index)?;
        Ok(FieldRef {
            class: self.type_name(row.u16_at(0)?.into())?,
            ty: self.type_name(row.u16_at(2)?.into())?,
            name: self.name(row.u32_at(4)?)?,
        })
    }

    /// The method that an instruction names.
    pub fn method(&self, index: u32) -> Result<MethodRef<'a>> {
        let method = row(self.methods, index)?;
        let proto = row(self.protos, method.u16_at(2)?.into())?;
        Ok(MethodRef {
            class: self.type_name(method.u16_at(0)?.into())?,
            name: self.name(method.u32_at(4)?)?,
            parameters: self.type_list(proto.size_at(8)?)?,
            returns: self.type_name(proto.u32_at(4)?)?,
        })
    }

    /// How many methods its code and classes name.
    pub fn method_count(&self) -> usize {
        self.methods.len()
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
