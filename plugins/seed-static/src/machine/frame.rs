//! Follows one method's blocks.

use rustc_hash::FxHashMap;
use seedwalk_apk::dex::{Instruction, Operand};
use smallvec::{SmallVec, smallvec};

use super::{Machine, Value, Values};
use crate::program::Body;

/// Rounds followed one by one of a loop whose condition is known, such as one over an array of ids.
const ROUNDS: u32 = 64;

/// The chance of getting past a condition whose other side only returns.
const PAST_A_GUARD: f32 = 0.7;

type Registers = Vec<Value>;
type Targets = SmallVec<[usize; 2]>;

/// The blocks that some path has reached and that are still to be followed.
struct Agenda<'b> {
    body: &'b Body,
    /// The next one last.
    pending: SmallVec<[Pending; 4]>,
    /// The order of the last block of the loop whose closing round is being followed.
    closing: Option<u32>,
    loops: FxHashMap<usize, Loop>,
}

struct Pending {
    /// When to follow it: by its order, or for a loop's next round, just after the loop's last block.
    turn: (u32, bool, usize),
    registers: Registers,
    chance: f32,
}

#[derive(Default)]
struct Loop {
    /// The registers at the start of this round.
    entry: Registers,
    rounds: u32,
    /// Whether the condition for this round was known.
    is_decided: bool,
    /// Whether it has had the round that stands for all later ones.
    is_widened: bool,
}

impl Agenda<'_> {
    fn add(&mut self, from: usize, to: usize, registers: Registers, chance: f32, values: &mut Values) {
        let block = &self.body.blocks[to];
        let is_back = block.order <= self.body.blocks[from].order;
        let turn = (if is_back { block.loop_end } else { block.order }, is_back, to);
        match self.pending.binary_search_by(|other| turn.cmp(&other.turn)) {
            Ok(index) => {
                let waiting = &mut self.pending[index];
                waiting.registers.iter_mut().zip(registers).for_each(|(old, new)| *old = values.join(*old, new));
                waiting.chance = (waiting.chance + chance).min(1.0);
            }
            Err(index) => self.pending.insert(index, Pending { turn, registers, chance }),
        }
    }

    fn next(&mut self, values: &mut Values, may_repeat: bool) -> Option<(usize, Registers, f32)> {
        loop {
            let Pending { turn: (order, is_back, block), mut registers, chance } = self.pending.pop()?;
            self.closing.take_if(|end| order > *end);
            if self.body.blocks[block].loop_end == 0 {
                return Some((block, registers, chance));
            }
            let state = self.loops.entry(block).or_default();
            state.rounds += 1;
            if is_back && !(state.is_decided && state.rounds <= ROUNDS && may_repeat) {
                if std::mem::replace(&mut state.is_widened, true) {
                    continue;
                }
                self.closing = self.closing.max(Some(order));
                for (new, &old) in registers.iter_mut().zip(&state.entry).filter(|(new, old)| new != old) {
                    *new = values.any([old, *new, Value::Unknown]);
                }
            }
            state.entry.clone_from(&registers);
            state.is_decided = false;
            return Some((block, registers, chance));
        }
    }

    /// Notes that the branch ending `block` was known, which decides a loop that starts or ends there.
    fn decide(&mut self, block: usize, target: usize) {
        let is_back = self.body.blocks[target].order <= self.body.blocks[block].order;
        if let Some(state) = self.loops.get_mut(if is_back { &target } else { &block }) {
            state.is_decided = true;
        }
    }
}

impl Machine<'_> {
    /// Follows the method on top of the stack, and gives what it may return.
    pub(super) fn follow(&mut self, body: &Body, unit: usize, registers: Registers) -> Value {
        let mut agenda = Agenda { body, pending: SmallVec::new(), closing: None, loops: FxHashMap::default() };
        let (caller_in_doubt, caller_chance, caller_is_skimming) = (self.in_doubt, self.chance, self.is_skimming);
        let mut returned: Option<Value> = None;
        agenda.pending.push(Pending { turn: (0, false, 0), registers, chance: 1.0 });
        loop {
            let may_repeat = self.may_repeat();
            let Some((block, mut registers, chance)) = agenda.next(&mut self.values, may_repeat) else { break };
            self.in_doubt = caller_in_doubt || returned.is_some() || !agenda.pending.is_empty();
            self.chance = caller_chance * chance;
            // That round is only for the registers after the loop. Its calls were followed in the rounds before.
            self.is_skimming = caller_is_skimming || agenda.closing.is_some();
            let range = body.blocks[block].instructions.clone();
            self.spend(range.len() + registers.len() / 16);
            let mut result = Value::Unknown;
            for index in range.clone() {
                self.operate(&body.code.instructions[index], index, unit, &mut registers, &mut result);
            }
            let last = &body.code.instructions[range.end - 1];
            if let Instruction::Return { value } = last {
                let value = value.map_or(Value::Unknown, |register| registers[usize::from(register)]);
                returned = Some(returned.map_or(value, |before| self.values.join(before, value)));
            }
            let mut targets: Targets =
                self.targets(last, range.end, &registers).into_iter().filter_map(|at| body.block_at(at)).collect();
            if let (Instruction::If { .. }, &[target]) = (last, &targets[..]) {
                agenda.decide(block, target);
            }
            targets.retain(|target| !body.blocks[*target].is_doomed);
            // A loop ends, and a null check mostly passes, so neither makes what follows it less likely.
            let is_formality =
                targets.len() == 1 || body.blocks[block].loop_end != 0 || self.is_null_check(last, &registers);
            let is_guard =
                targets.len() == 2 && targets.iter().filter(|&&target| body.blocks[target].is_idle).count() == 1;
            for (index, &target) in targets.iter().enumerate() {
                let share = match (is_formality, is_guard) {
                    (true, _) => 1.0,
                    (_, true) if !body.blocks[target].is_idle => PAST_A_GUARD,
                    _ => 0.5,
                };
                let registers =
                    if index + 1 == targets.len() { std::mem::take(&mut registers) } else { registers.clone() };
                agenda.add(block, target, registers, chance * share, &mut self.values);
            }
            if self.fuel <= 0 {
                returned = None;
                break;
            }
        }
        (self.in_doubt, self.chance, self.is_skimming) = (caller_in_doubt, caller_chance, caller_is_skimming);
        returned.into()
    }

    fn is_null_check(&self, branch: &Instruction, registers: &[Value]) -> bool {
        let Instruction::If { left, right: Operand::Literal(0), .. } = *branch else { return false };
        self.values.objects(registers[usize::from(left)]).next().is_some()
    }

    /// The instructions that can follow `last`, of which `next` is the one after it.
    fn targets(&mut self, last: &Instruction, next: usize, registers: &[Value]) -> Targets {
        match *last {
            Instruction::Return { .. } | Instruction::Throw => Targets::new(),
            Instruction::Goto { target } => smallvec![target as usize],
            Instruction::If { test, left, right, target } => {
                let right = match right {
                    Operand::Register(register) => registers[usize::from(register)],
                    Operand::Literal(number) => Value::Int(number),
                };
                self.note_branch(registers[usize::from(left)]);
                match self.compare(test, registers[usize::from(left)], right) {
                    Some(true) => smallvec![target as usize],
                    Some(false) => smallvec![next],
                    None => smallvec![next, target as usize],
                }
            }
            Instruction::Switch { value, ref cases } => {
                let case = |key| cases.iter().find(|case| case.0 == key).map_or(next, |case| case.1 as usize);
                let keys = self.values.alternatives(registers[usize::from(value)]);
                let known: Option<Targets> = keys.into_iter().map(|key| key.int().map(case)).collect();
                let mut targets =
                    known.unwrap_or_else(|| cases.iter().map(|case| case.1 as usize).chain([next]).collect());
                self.spend(cases.len() / 8);
                targets.sort_unstable();
                targets.dedup();
                targets
            }
            _ => smallvec![next],
        }
    }
}
