//! A method's code as basic blocks, in the order in which to interpret them.

use std::ops::Range;

use seedwalk_apk::dex::{Code, Instruction};

/// Registers times blocks: what the states of one call could take up.
const STATE_LIMIT: usize = 4 << 20;

pub struct Body {
    pub code: Code,
    pub blocks: Vec<Block>,
    /// The block that each instruction is in.
    block_at: Vec<u32>,
}

pub struct Block {
    pub instructions: Range<usize>,
    /// Its place in reverse postorder: outside loops, it comes after all that lead to it.
    pub order: u32,
    /// For the head of a loop, the order of the last block that leads back to it.
    pub loop_end: u32,
    /// Whether every path from it throws. Such paths show no page, and most are a compiler's null checks.
    pub is_doomed: bool,
    /// Whether it returns, at once or through other blocks, without calling anything.
    pub is_idle: bool,
}

impl Body {
    /// `None` for a method too large to follow.
    pub fn new(code: Code) -> Option<Self> {
        let count = code.instructions.len();
        let mut starts = vec![false; count + 1];
        for (index, instruction) in code.instructions.iter().enumerate() {
            let (jumps, falls_through) = exits(instruction);
            starts[index + 1] |= !falls_through || !jumps.is_empty();
            jumps.into_iter().for_each(|target| starts[target] = true);
        }
        let (mut blocks, mut block_at) = (Vec::<Block>::new(), Vec::with_capacity(count));
        for (index, &is_start) in starts[..count].iter().enumerate() {
            match blocks.last_mut() {
                Some(block) if !is_start => block.instructions.end += 1,
                _ => blocks.push(Block {
                    instructions: index..index + 1,
                    order: 0,
                    loop_end: 0,
                    is_doomed: false,
                    is_idle: false,
                }),
            }
            block_at.push(blocks.len() as u32 - 1);
        }
        if blocks.is_empty() || blocks.len() * usize::from(code.registers) > STATE_LIMIT {
            return None;
        }
        let mut body = Self { code, blocks, block_at };
        body.arrange();
        Some(body)
    }

    /// The block that starts at instruction `index`, unless that is past the end.
    pub fn block_at(&self, index: usize) -> Option<usize> {
        self.block_at.get(index).map(|&block| block as usize)
    }

    fn last(&self, block: usize) -> &Instruction {
        &self.code.instructions[self.blocks[block].instructions.end - 1]
    }

    fn successors(&self, block: usize) -> Vec<usize> {
        let (mut targets, falls_through) = exits(self.last(block));
        targets.extend(falls_through.then_some(self.blocks[block].instructions.end));
        targets.sort_unstable();
        targets.into_iter().filter_map(|target| self.block_at(target)).collect()
    }

    fn arrange(&mut self) {
        let successors: Vec<Vec<usize>> = (0..self.blocks.len()).map(|block| self.successors(block)).collect();
        let mut seen = vec![false; self.blocks.len()];
        seen[0] = true;
        let mut path = vec![(0, successors[0].iter())];
        let mut order = self.blocks.len() as u32;
        while let Some((block, rest)) = path.last_mut() {
            // Later code first, so that a loop's exit ends up after its body.
            match rest.next_back() {
                Some(&next) if !std::mem::replace(&mut seen[next], true) => path.push((next, successors[next].iter())),
                Some(_) => {}
                None => {
                    let block = *block;
                    let all_doomed = successors[block].iter().all(|&next| self.blocks[next].is_doomed);
                    self.blocks[block].is_doomed =
                        all_doomed && !matches!(self.last(block), Instruction::Return { .. });
                    let calls = self.code.instructions[self.blocks[block].instructions.clone()]
                        .iter()
                        .any(|instruction| matches!(instruction, Instruction::Invoke { .. }));
                    self.blocks[block].is_idle =
                        !calls && successors[block].iter().all(|&next| self.blocks[next].is_idle);
                    self.blocks[block].order = order;
                    order -= 1;
                    path.pop();
                }
            }
        }
        for (block, successors) in successors.iter().enumerate() {
            let order = self.blocks[block].order;
            for &head in successors {
                let head = &mut self.blocks[head];
                if head.order <= order {
                    head.loop_end = head.loop_end.max(order);
                }
            }
        }
    }
}

/// Where an instruction jumps, and whether it can also go on to the next.
fn exits(instruction: &Instruction) -> (Vec<usize>, bool) {
    match instruction {
        Instruction::Return { .. } | Instruction::Throw => (Vec::new(), false),
        Instruction::Goto { target } => (vec![*target as usize], false),
        Instruction::If { target, .. } => (vec![*target as usize], true),
        Instruction::Switch { cases, .. } => (cases.iter().map(|&(_, target)| target as usize).collect(), true),
        _ => (Vec::new(), true),
    }
}
