//! Class definitions and their members.

use super::{NO_INDEX, Unit};
use crate::Result;
use crate::bytes::{Bytes, Cursor};
use crate::error::refuse;

/// Access flags.
pub mod access {
    /// `private`
    pub const PRIVATE: u32 = 0x2;
    /// `static`
    pub const STATIC: u32 = 0x8;
    /// `final`
    pub const FINAL: u32 = 0x10;
    /// `interface`
    pub const INTERFACE: u32 = 0x200;
    /// `abstract`
    pub const ABSTRACT: u32 = 0x400;
    /// Made by a compiler.
    pub const SYNTHETIC: u32 = 0x1000;
}

/// A class that a DEX file defines. Types are indices for [`Unit::type_name`].
#[derive(Debug, Clone)]
pub struct ClassDef {
    /// Its type.
    pub ty: u32,
    /// Its [`access`] flags.
    pub access: u32,
    /// Its superclass.
    pub superclass: Option<u32>,
    /// The interfaces that it names.
    pub interfaces: Vec<u32>,
    data: usize,
    static_values: usize,
}

/// The fields and methods that a class declares.
#[derive(Debug, Clone, Default)]
pub struct Members {
    /// Indices into [`Unit::fields`].
    pub static_fields: Vec<u32>,
    /// Indices into [`Unit::fields`].
    pub instance_fields: Vec<u32>,
    /// Direct methods, then virtual ones.
    pub methods: Vec<MethodDef>,
}

/// A method that a class declares.
#[derive(Debug, Clone, Copy)]
pub struct MethodDef {
    /// The index into [`Unit::methods`].
    pub index: u32,
    /// Its [`access`] flags.
    pub access: u32,
    pub(super) code: u32,
}

impl MethodDef {
    /// False for abstract and native methods.
    pub fn has_code(&self) -> bool {
        self.code != 0
    }
}

/// A static field's initial value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Constant {
    /// A boolean, or an integer of up to 32 bits.
    Int(i32),
    /// An index for [`Unit::string`].
    String(u32),
    /// Anything else.
    Other,
}

impl<'a> Unit<'a> {
    /// The classes defined here.
    pub fn classes(self) -> impl Iterator<Item = Result<ClassDef>> + 'a {
        self.classes.iter().map(move |row| {
            Ok(ClassDef {
                ty: row.u32_at(0)?,
                access: row.u32_at(4)?,
                superclass: Some(row.u32_at(8)?).filter(|&index| index != NO_INDEX),
                interfaces: self.type_list(row.size_at(12)?)?,
                data: row.size_at(24)?,
                static_values: row.size_at(28)?,
            })
        })
    }

    /// What `class` declares.
    pub fn members(&self, class: &ClassDef) -> Result<Members> {
        let mut members = Members::default();
        if class.data == 0 {
            return Ok(members);
        }
        let mut data = Cursor(self.bytes.tail(class.data)?);
        let [statics, instances, direct, virtuals] =
            [data.unsigned()?, data.unsigned()?, data.unsigned()?, data.unsigned()?];
        for (count, fields) in [(statics, &mut members.static_fields), (instances, &mut members.instance_fields)] {
            let mut index = None;
            for _ in 0..count {
                fields.push(self.next_member(&mut data, &mut index, self.fields, class)?);
                data.unsigned()?;
            }
        }
        for count in [direct, virtuals] {
            let mut index = None;
            for _ in 0..count {
                let index = self.next_member(&mut data, &mut index, self.methods, class)?;
                members.methods.push(MethodDef { index, access: data.unsigned()?, code: data.unsigned()? });
            }
        }
        Ok(members)
    }

    /// Reads a member's index. Since a member is listed once and by its own class only, classes that share forged
    /// data cannot multiply it.
    fn next_member(&self, data: &mut Cursor, last: &mut Option<u32>, table: &[[u8; 8]], of: &ClassDef) -> Result<u32> {
        let index = last.unwrap_or(0).saturating_add(data.unsigned()?);
        if *last == Some(index) || u32::from(super::row(table, index)?.u16_at(0)?) != of.ty {
            refuse!("it lists a member twice, or another class's");
        }
        Ok(*last.insert(index))
    }

    /// The initial values of the first `count` static fields of `class`, or of as many as have one.
    pub fn static_values(&self, class: &ClassDef, count: usize) -> Result<Vec<Constant>> {
        if class.static_values == 0 {
            return Ok(Vec::new());
        }
        let mut data = Cursor(self.bytes.tail(class.static_values)?);
        (0..data.unsigned()?).take(count).map(|_| constant(&mut data)).collect()
    }
}

fn constant(data: &mut Cursor) -> Result<Constant> {
    let head = data.byte()?;
    let (kind, argument) = (head & 0x1f, head >> 5);
    match kind {
        0x1f => return Ok(Constant::Int(argument.into())),
        0x1e => return Ok(Constant::Other),
        0x1c | 0x1d => refuse!("a static field's value is an array or an annotation"),
        _ => {}
    }
    let bytes = data.take(usize::from(argument) + 1)?;
    let value = bytes.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte));
    let unused = 64 - 8 * bytes.len();
    Ok(match kind {
        0x00 | 0x02 | 0x04 => Constant::Int((((value << unused) as i64) >> unused) as i32),
        0x03 => Constant::Int(value as i32),
        0x17 => Constant::String(value as u32),
        _ => Constant::Other,
    })
}
