//! A method's body and its line numbers.

use super::instruction::{self, Instruction};
use super::{MethodDef, Unit};
use crate::Result;
use crate::bytes::{Bytes, Cursor};
use crate::error::refuse;

/// A method's decoded body. Exception handlers are left out.
#[derive(Debug, Clone)]
pub struct Code {
    /// How many registers it has.
    pub registers: u16,
    /// How many of them, at the end, hold its receiver and arguments.
    pub arguments: u16,
    /// Its instructions. Their registers are all below `registers`, and their targets are indices into this list.
    pub instructions: Vec<Instruction>,
    addresses: Vec<u32>,
    debug_info: usize,
}

impl Unit<'_> {
    /// The bytes of a method's instructions, which is what decoding it costs. It is 0 if they are not in the file.
    pub fn code_size(&self, method: &MethodDef) -> usize {
        let at = method.code as usize;
        self.bytes.size_at(at + 12).and_then(|units| self.bytes.span(at + 16, units * 2)).map_or(0, <[u8]>::len)
    }

    /// Decodes a method's body.
    pub fn code(&self, method: &MethodDef) -> Result<Code> {
        if !method.has_code() {
            refuse!("it has no code");
        }
        let item = self.bytes.tail(method.code as usize)?;
        let (registers, arguments) = (item.u16_at(0)?, item.u16_at(2)?);
        if arguments > registers {
            refuse!("it has more arguments than registers");
        }
        let (instructions, addresses) = instruction::decode(item.span(16, item.size_at(12)? * 2)?, registers)?;
        Ok(Code { registers, arguments, instructions, addresses, debug_info: item.size_at(8)? })
    }

    /// The bytes of the instruction at `index`, for what [`Instruction::Opaque`] leaves out.
    pub fn encoding(&self, method: &MethodDef, code: &Code, index: usize) -> &[u8] {
        let offset = |index: usize| code.addresses.get(index).map_or(self.code_size(method), |&at| at as usize * 2);
        let (start, end) = (offset(index), offset(index + 1));
        self.bytes.span(method.code as usize + 16 + start, end - start).unwrap_or_default()
    }

    /// The line that a stack trace gives for each instruction, or 0. Without debug information that is its address,
    /// from which R8's mapping file leads to the source.
    pub fn lines(&self, code: &Code) -> Vec<u32> {
        if code.debug_info == 0 {
            return code.addresses.clone();
        }
        let mut lines = Vec::with_capacity(code.addresses.len());
        let last =
            self.bytes.tail(code.debug_info).and_then(|bytes| add_lines(Cursor(bytes), &code.addresses, &mut lines));
        lines.resize(code.addresses.len(), last.unwrap_or(0));
        lines
    }
}

/// Runs the debug information's state machine, and gives the line of the instructions that remain when it ends.
fn add_lines(mut program: Cursor, addresses: &[u32], lines: &mut Vec<u32>) -> Result<u32> {
    let (mut line, mut address, mut current) = (program.unsigned()?, 0u32, 0);
    let mut operands = program.unsigned()?;
    loop {
        for _ in 0..std::mem::take(&mut operands) {
            program.unsigned()?;
        }
        match program.byte()? {
            0 => return Ok(current),
            1 => address = address.saturating_add(program.unsigned()?),
            2 => line = line.wrapping_add_signed(program.signed()?),
            3 => operands = 3,
            4 => operands = 4,
            5 | 6 | 9 => operands = 1,
            7 | 8 => {}
            special => {
                line = line.wrapping_add_signed(i32::from((special - 10) % 15) - 4);
                address = address.saturating_add(u32::from((special - 10) / 15));
                lines.resize(addresses.partition_point(|&at| at < address), current);
                if lines.len() == addresses.len() {
                    return Ok(current);
                }
                current = line;
            }
        }
    }
}
