//! Dalvik instructions, in as much detail as following integers and references needs.

use crate::Result;
use crate::bytes::Bytes;
use crate::error::refuse;

/// A register's number.
pub type Register = u16;

/// A register or a literal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Operand {
    Register(Register),
    Literal(i32),
}

/// What a branch tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

/// An operation on 32-bit integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
}

/// How a call finds its method.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum InvokeKind {
    Virtual,
    Super,
    Direct,
    Static,
    Interface,
}

/// One instruction. `string`, `ty`, `field` and `method` are indices into the unit's tables. A field without an
/// `object` is static. Of a 64-bit value, only the first register is named, except among a call's arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Instruction {
    Nop,
    Move {
        to: Register,
        from: Register,
    },
    MoveResult {
        to: Register,
    },
    Return {
        value: Option<Register>,
    },
    Throw,
    Const {
        to: Register,
        value: i32,
    },
    ConstString {
        to: Register,
        string: u32,
    },
    ConstClass {
        to: Register,
        ty: u32,
    },
    CheckCast {
        value: Register,
        ty: u32,
    },
    InstanceOf {
        to: Register,
        value: Register,
        ty: u32,
    },
    New {
        to: Register,
        ty: u32,
    },
    NewArray {
        to: Register,
        length: Register,
    },
    FilledArray {
        items: Box<[Register]>,
    },
    /// Fills an array. Only 32-bit items are listed.
    FillArray {
        array: Register,
        items: Box<[i32]>,
    },
    ArrayLength {
        to: Register,
        array: Register,
    },
    ArrayGet {
        to: Register,
        array: Register,
        index: Register,
    },
    ArrayPut {
        from: Register,
        array: Register,
        index: Register,
    },
    Get {
        to: Register,
        object: Option<Register>,
        field: u32,
    },
    Put {
        from: Register,
        object: Option<Register>,
        field: u32,
    },
    Goto {
        target: u32,
    },
    If {
        test: Comparison,
        left: Register,
        right: Operand,
        target: u32,
    },
    Switch {
        value: Register,
        cases: Box<[(i32, u32)]>,
    },
    Invoke {
        kind: InvokeKind,
        method: u32,
        arguments: Box<[Register]>,
    },
    /// A call through a method handle or a call site.
    InvokeDynamic,
    Arithmetic {
        operation: Arithmetic,
        to: Register,
        left: Operand,
        right: Operand,
    },
    /// Any other instruction that writes a register: 64-bit and floating-point work, conversions, caught exceptions.
    Opaque {
        to: Register,
    },
}

/// Decodes a method's instructions, with the address of each in code units.
pub(super) fn decode(bytes: &[u8], registers: u16) -> Result<(Vec<Instruction>, Vec<u32>)> {
    let mut decoder = Decoder { bytes, registers, at: 0, table_allowance: bytes.len() * 4 };
    let (mut instructions, mut addresses) = (Vec::new(), Vec::new());
    while decoder.at * 2 < bytes.len() {
        addresses.push(decoder.at as u32);
        instructions.push(decoder.instruction()?);
        decoder.at += decoder.width()?;
    }
    let resolve = |target: &mut u32| {
        let Ok(index) = addresses.binary_search(target) else { refuse!("a branch leads to no instruction") };
        *target = index as u32;
        Ok(())
    };
    for instruction in &mut instructions {
        match instruction {
            Instruction::Goto { target } | Instruction::If { target, .. } => resolve(target)?,
            Instruction::Switch { cases, .. } => cases.iter_mut().try_for_each(|(_, target)| resolve(target))?,
            _ => {}
        }
    }
    Ok((instructions, addresses))
}

struct Decoder<'a> {
    bytes: &'a [u8],
    registers: u16,
    /// In code units.
    at: usize,
    /// Bytes of switch and array tables left to decode, since forged instructions could all share one large table.
    table_allowance: usize,
}

impl<'a> Decoder<'a> {
    fn unit(&self, offset: usize) -> Result<u16> {
        self.bytes.u16_at((self.at + offset) * 2)
    }

    fn long(&self, offset: usize) -> Result<u32> {
        self.bytes.u32_at((self.at + offset) * 2)
    }

    fn register(&self, number: u16) -> Result<Register> {
        if number >= self.registers {
            refuse!("it uses register {number} of {}", self.registers);
        }
        Ok(number)
    }

    fn target(&self, offset: i32) -> u32 {
        (self.at as u32).wrapping_add_signed(offset)
    }

    fn width(&self) -> Result<usize> {
        let first = self.unit(0)?;
        Ok(match first & 0xff {
            0x00 => match first >> 8 {
                1 => 4 + usize::from(self.unit(1)?) * 2,
                2 => 2 + usize::from(self.unit(1)?) * 4,
                3 => 4 + (usize::from(self.unit(1)?) * self.long(2)? as usize).div_ceil(2),
                _ => 1,
            },
            0x02 | 0x05 | 0x08 | 0x13 | 0x15 | 0x16 | 0x19 | 0x1a | 0x1c | 0x1f | 0x20 | 0x22 | 0x23 | 0x29 => 2,
            0x2d..=0x3d | 0x44..=0x6d | 0x90..=0xaf | 0xd0..=0xe2 | 0xfe | 0xff => 2,
            0x03 | 0x06 | 0x09 | 0x14 | 0x17 | 0x1b | 0x24..=0x26 | 0x2a..=0x2c | 0x6e..=0x78 | 0xfc | 0xfd => 3,
            0xfa | 0xfb => 4,
            0x18 => 5,
            _ => 1,
        })
    }

    fn instruction(&mut self) -> Result<Instruction> {
        use Instruction::*;
        let first = self.unit(0)?;
        let opcode = usize::from(first & 0xff);
        // The operands, by their place in the specification's formats.
        let a = || self.register(first >> 8 & 0xf);
        let b = || self.register(first >> 12);
        let aa = || self.register(first >> 8);
        let bb = || self.register(self.unit(1)? & 0xff);
        let cc = || self.register(self.unit(1)? >> 8);
        let index = || self.unit(1).map(u32::from);
        let short = || self.unit(1).map(|unit| i32::from(unit as i16));
        let branch = |test, left, right| Ok(If { test: COMPARISONS[test], left, right, target: self.target(short()?) });
        let math = |operation: usize, to, left, right| Arithmetic { operation: OPERATIONS[operation], to, left, right };
        let with_literal = |operation, to, register, literal| match (Operand::Register(register), literal) {
            (register, literal) if operation == 1 => math(operation, to, Operand::Literal(literal), register),
            (register, literal) => math(operation, to, register, Operand::Literal(literal)),
        };
        Ok(match opcode {
            0x00 | 0x1d | 0x1e => Nop,
            0x01 | 0x04 | 0x07 => Move { to: a()?, from: b()? },
            0x02 | 0x05 | 0x08 => Move { to: aa()?, from: self.register(self.unit(1)?)? },
            0x03 | 0x06 | 0x09 => Move { to: self.register(self.unit(1)?)?, from: self.register(self.unit(2)?)? },
            0x0a..=0x0c => MoveResult { to: aa()? },
            0x0e => Return { value: None },
            0x0f..=0x11 => Return { value: Some(aa()?) },
            0x12 => Const { to: a()?, value: i32::from(first as i16 >> 12) },
            0x13 => Const { to: aa()?, value: short()? },
            0x14 => Const { to: aa()?, value: self.long(1)? as i32 },
            0x15 => Const { to: aa()?, value: short()? << 16 },
            0x1a => ConstString { to: aa()?, string: index()? },
            0x1b => ConstString { to: aa()?, string: self.long(1)? },
            0x1c => ConstClass { to: aa()?, ty: index()? },
            0x1f => CheckCast { value: aa()?, ty: index()? },
            0x20 => InstanceOf { to: a()?, value: b()?, ty: index()? },
            0x21 => ArrayLength { to: a()?, array: b()? },
            0x22 => New { to: aa()?, ty: index()? },
            0x23 => NewArray { to: a()?, length: b()? },
            0x24 | 0x25 => FilledArray { items: self.arguments(opcode == 0x25)? },
            0x26 => FillArray { array: aa()?, items: self.array_items()? },
            0x27 => Throw,
            0x28 => Goto { target: self.target(i32::from(first as i16 >> 8)) },
            0x29 => Goto { target: self.target(short()?) },
            0x2a => Goto { target: self.target(self.long(1)? as i32) },
            0x2b | 0x2c => Switch { value: aa()?, cases: self.cases(opcode == 0x2b)? },
            0x32..=0x37 => branch(opcode - 0x32, a()?, Operand::Register(b()?))?,
            0x38..=0x3d => branch(opcode - 0x38, aa()?, Operand::Literal(0))?,
            0x44..=0x4a => ArrayGet { to: aa()?, array: bb()?, index: cc()? },
            0x4b..=0x51 => ArrayPut { from: aa()?, array: bb()?, index: cc()? },
            0x52..=0x58 => Get { to: a()?, object: Some(b()?), field: index()? },
            0x59..=0x5f => Put { from: a()?, object: Some(b()?), field: index()? },
            0x60..=0x66 => Get { to: aa()?, object: None, field: index()? },
            0x67..=0x6d => Put { from: aa()?, object: None, field: index()? },
            0x6e..=0x72 => Invoke { kind: KINDS[opcode - 0x6e], method: index()?, arguments: self.arguments(false)? },
            0x74..=0x78 => Invoke { kind: KINDS[opcode - 0x74], method: index()?, arguments: self.arguments(true)? },
            0x90..=0x9a => math(opcode - 0x90, aa()?, Operand::Register(bb()?), Operand::Register(cc()?)),
            0xb0..=0xba => math(opcode - 0xb0, a()?, Operand::Register(a()?), Operand::Register(b()?)),
            0xd0..=0xd7 => with_literal(opcode - 0xd0, a()?, b()?, short()?),
            0xd8..=0xe2 => with_literal(opcode - 0xd8, aa()?, bb()?, short()? >> 8),
            0x0d | 0x16..=0x19 | 0x2d..=0x31 | 0x9b..=0xaf | 0xfe | 0xff => Opaque { to: aa()? },
            0x7b..=0x8f | 0xbb..=0xcf => Opaque { to: a()? },
            0xfa..=0xfd => InvokeDynamic,
            _ => refuse!("it has the unknown opcode {opcode:#04x}"),
        })
    }

    fn arguments(&self, is_range: bool) -> Result<Box<[Register]>> {
        let (first, packed) = (self.unit(0)?, self.unit(2)?);
        if is_range {
            return (0..first >> 8).map(|at| self.register(packed.saturating_add(at))).collect();
        }
        let all = [packed & 0xf, packed >> 4 & 0xf, packed >> 8 & 0xf, packed >> 12, first >> 8 & 0xf];
        all.into_iter().take(usize::from(first >> 12)).map(|number| self.register(number)).collect()
    }

    /// The table that the current instruction points to.
    fn table(&self) -> Result<&'a [u8]> {
        self.bytes.tail(self.target(self.long(1)? as i32) as usize * 2)
    }

    fn words(&mut self, table: &'a [u8], at: usize, count: usize) -> Result<impl Iterator<Item = i32> + use<'a>> {
        let words = table.span(at, count * 4)?;
        let Some(left) = self.table_allowance.checked_sub(words.len()) else { refuse!("its tables overlap") };
        self.table_allowance = left;
        Ok(words.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word)))
    }

    fn array_items(&mut self) -> Result<Box<[i32]>> {
        let table = self.table()?;
        let count = if table.u16_at(2)? == 4 { table.size_at(4)? } else { 0 };
        Ok(self.words(table, 8, count)?.collect())
    }

    fn cases(&mut self, is_packed: bool) -> Result<Box<[(i32, u32)]>> {
        let table = self.table()?;
        let count = usize::from(table.u16_at(2)?);
        let (keys, targets_at): (Vec<i32>, usize) = if is_packed {
            let first = table.u32_at(4)? as i32;
            ((0..count as i32).map(|at| first.wrapping_add(at)).collect(), 8)
        } else {
            (self.words(table, 4, count)?.collect(), 4 + count * 4)
        };
        Ok(keys.into_iter().zip(self.words(table, targets_at, count)?.map(|offset| self.target(offset))).collect())
    }
}

const COMPARISONS: [Comparison; 6] = {
    use Comparison::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};

const OPERATIONS: [Arithmetic; 11] = {
    use Arithmetic::*;
    [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr]
};

const KINDS: [InvokeKind; 5] = {
    use InvokeKind::*;
    [Virtual, Super, Direct, Static, Interface]
};
