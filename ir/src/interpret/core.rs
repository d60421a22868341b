//! One core: its call stack, and the loop that runs its ops. Nothing here recurses.

use std::iter;
use std::rc::Rc;

use super::code::{Code, Instruction, Operand, Slot};
use super::machine::Observers;
use super::step::Continuation;
use super::{Datum, Flow, Result, Step, Trap};
use crate::num::Number;
use crate::{Op, Value, counted};

/// How deep calls may nest.
pub const MAX_CALL_DEPTH: usize = 1 << 16;
/// How many values the functions that wait for a call to return may have together.
pub const MAX_STACK_VALUES: usize = 1 << 25;

/// Where a core is, and the values of its calls.
#[derive(Default)]
pub(super) struct Core<'a> {
    pub index: usize,
    /// The frame of each call, the innermost last. A slot is empty until its value is computed, and once it is freed.
    slots: Vec<Option<Datum>>,
    /// The innermost function, the start of its frame, and the index of its current instruction.
    code: Rc<Code<'a>>,
    base: usize,
    position: usize,
    phase: Phase,
    /// How many regions or calls have returned to the current instruction.
    returns: u64,
    /// That of the current instruction.
    pub continuation: Option<Continuation<'a>>,
    /// The ops that wait for a region or a call to return, the innermost last.
    stack: Vec<Suspended<'a>>,
    call_depth: usize,
}

/// How far the current instruction has come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    NotStarted,
    /// It has its operands, and is being evaluated or is blocked.
    Started,
    /// A region or a call has returned to it.
    Returned,
}

struct Suspended<'a> {
    op: Op<'a>,
    position: usize,
    returns: u64,
    continuation: Option<Continuation<'a>>,
    /// If it waits for a call, its own function and the start of that frame.
    caller: Option<(Rc<Code<'a>>, usize)>,
}

/// Why a core has stopped running.
pub(super) enum Pause {
    /// Its function has returned, and the step's values are the results.
    Finished,
    /// The step's op waits for this.
    Blocked(String),
    /// It has no steps left for the step's op.
    OutOfSteps,
}

impl<'a> Core<'a> {
    /// A core at the start of a function.
    pub fn new(index: usize, code: Rc<Code<'a>>, arguments: &mut Vec<Datum>) -> Self {
        let mut core = Self {
            index,
            slots: vec![None; code.frame_size],
            code: code.clone(),
            ..Self::default()
        };
        core.enter_block(&code, 0, arguments);
        core
    }

    /// What a value of the innermost call holds.
    pub fn read(&mut self, user: Op<'a>, value: Value<'a>) -> Result<Datum> {
        let slot = self.code.slots[value.id().index()].ok_or_else(|| not_computed(user))?;
        let at = self.base + slot as usize;
        if self.slots[at].is_none() {
            self.decode_constant(user, slot)?;
        }
        self.slots[at].clone().ok_or_else(|| not_computed(user))
    }

    /// Appends an operand to `values`.
    #[inline(always)]
    fn load(&mut self, user: Op<'a>, operand: Operand, values: &mut Vec<Datum>) -> Result<()> {
        loop {
            match &mut self.slots[self.base + operand.slot as usize] {
                // Unlike `push`, this copies in place. A copy by way of the stack stalls the processor.
                Some(Datum::Number(Number::Int(int))) => {
                    values.extend(iter::once_with(|| Datum::Number(Number::Int(int.clone()))));
                }
                held @ Some(_) if operand.is_last_use => values.extend(held.take()),
                Some(datum) => values.push(datum.clone()),
                None => {
                    self.decode_constant(user, operand.slot)?;
                    continue;
                }
            }
            return Ok(());
        }
    }

    #[cold]
    fn decode_constant(&mut self, user: Op<'a>, slot: Slot) -> Result<()> {
        let &(op, decode) = self.code.constants.get(&slot).ok_or_else(|| not_computed(user))?;
        self.slots[self.base + slot as usize] = Some(decode(op)?);
        Ok(())
    }

    /// Moves `values` into `slots`, and then empties the slots in `dead`.
    #[inline(always)]
    fn store(&mut self, slots: &[Slot], values: &mut Vec<Datum>, dead: &[Slot]) {
        let frame = &mut self.slots[self.base..];
        for &slot in slots.iter().rev() {
            frame[slot as usize] = values.pop();
        }
        for &slot in dead {
            frame[slot as usize] = None;
        }
    }

    #[inline]
    fn enter_block(&mut self, code: &Code<'a>, block: usize, arguments: &mut Vec<Datum>) {
        let block = &code.blocks[block];
        self.store(&block.arguments, arguments, &block.dead_on_entry);
        (self.position, self.phase, self.continuation) = (block.start, Phase::NotStarted, None);
    }

    fn suspend(&mut self, op: Op<'a>, caller: Option<(Rc<Code<'a>>, usize)>) {
        let continuation = self.continuation.take();
        self.stack.push(Suspended {
            op,
            position: self.position,
            returns: self.returns,
            continuation,
            caller,
        });
    }
}

#[cold]
fn not_computed(user: Op<'_>) -> Trap {
    user.error("cannot be run: an operand has not been computed").into()
}

impl<'a> Step<'a> {
    /// The ops whose regions or calls the op runs inside, the outermost first. Each comes with how many regions or
    /// calls have returned to it so far, which for a loop with one region is its iteration.
    pub fn enclosing_ops(&self) -> impl Iterator<Item = (Op<'a>, u64)> {
        self.core.stack.iter().map(|outer| (outer.op, outer.returns))
    }

    /// Runs the core for at most `*steps_left` ops, and counts them off.
    pub(super) fn run_core(
        &mut self,
        steps_left: &mut u64,
        observers: &mut Observers<'a>,
    ) -> Result<Pause> {
        let mut code = self.core.code.clone();
        loop {
            let instruction = &code.instructions[self.core.position];
            self.op = instruction.op;
            let flow = if self.core.phase == Phase::NotStarted {
                let Some(left) = steps_left.checked_sub(1) else { return Ok(Pause::OutOfSteps) };
                *steps_left = left;
                if let Some(observer) =
                    observers.start.as_mut().filter(|_| !instruction.is_implicit)
                {
                    observer(self.op);
                }
                for &operand in &instruction.operands {
                    self.core.load(self.op, operand, &mut self.values)?;
                }
                (self.core.phase, self.core.returns) = (Phase::Started, 0);
                (instruction.evaluator)(self)?
            } else {
                self.resume(instruction)?
            };
            match flow {
                Flow::Finish => {
                    self.check_count(instruction.results.len(), "result")?;
                    if let Some(observer) = &mut observers.finish {
                        observer(self.op, &self.values);
                    }
                    self.core.store(
                        &instruction.results,
                        &mut self.values,
                        &instruction.dead_after,
                    );
                    self.core.position += 1;
                    (self.core.phase, self.core.continuation) = (Phase::NotStarted, None);
                }
                Flow::Enter(region) => match self.op.ir().region(region).entry() {
                    Some(entry) => {
                        let block = code.block_indices.get(&entry.id());
                        let block = *block
                            .ok_or_else(|| self.op.error("enters a region of another function"))?;
                        self.check_count(code.blocks[block].arguments.len(), "argument")?;
                        self.core.suspend(self.op, None);
                        self.core.enter_block(&code, block, &mut self.values);
                    }
                    None => {
                        self.values.clear();
                        self.core.phase = Phase::Returned;
                    }
                },
                Flow::Call(function) => code = self.call(self.op.ir().op(function))?,
                Flow::Jump(successor) => self.jump(&code, instruction, successor)?,
                Flow::Exit => {
                    let core = &mut self.core;
                    let Some(outer) = core.stack.pop() else { return Ok(Pause::Finished) };
                    (core.position, core.continuation) = (outer.position, outer.continuation);
                    (core.phase, core.returns) = (Phase::Returned, outer.returns + 1);
                    if let Some((caller, base)) = outer.caller {
                        core.slots.truncate(core.base);
                        (core.code, core.base, code) = (caller.clone(), base, caller);
                        core.call_depth -= 1;
                    }
                }
                Flow::Blocked(awaited) => return Ok(Pause::Blocked(awaited)),
            }
        }
    }

    /// Goes on with an op that was blocked, or to which a region or a call has returned.
    fn resume(&mut self, instruction: &Instruction<'a>) -> Result<Flow> {
        match self.core.continuation.take() {
            Some(mut continuation) => {
                let flow = continuation(self);
                self.core.continuation.get_or_insert(continuation);
                flow
            }
            None if self.core.phase == Phase::Returned => Ok(Flow::Finish),
            None => (instruction.evaluator)(self),
        }
    }

    fn call(&mut self, function: Op<'a>) -> Result<Rc<Code<'a>>> {
        // The function that the core started with is the first call.
        if self.core.call_depth + 1 == MAX_CALL_DEPTH || self.core.slots.len() > MAX_STACK_VALUES {
            let depth = self.core.call_depth + 1;
            let message = format_args!("is called inside {depth} calls, the most that can be run");
            return Err(Trap::limit(function, message));
        }
        let callee = self.program.code(function)?;
        self.check_count(callee.blocks[0].arguments.len(), "argument")?;
        let core = &mut self.core;
        let caller = std::mem::replace(&mut core.code, callee.clone());
        core.suspend(self.op, Some((caller, core.base)));
        (core.base, core.call_depth) = (core.slots.len(), core.call_depth + 1);
        core.slots.resize_with(core.base + callee.frame_size, || None);
        core.enter_block(&callee, 0, &mut self.values);
        Ok(callee)
    }

    fn jump(&mut self, code: &Code<'a>, branch: &Instruction<'a>, successor: usize) -> Result<()> {
        let edge = branch.edges.get(successor).ok_or_else(|| Trap::unsupported(self.op))?;
        self.check_count(branch.operands.len(), "operand")?;
        for &position in &edge.operands {
            self.values.push(self.values[position].clone());
        }
        self.values.drain(..branch.operands.len());
        self.check_count(code.blocks[edge.block].arguments.len(), "argument")?;
        self.core.store(&[], &mut self.values, &branch.dead_after);
        self.core.enter_block(code, edge.block, &mut self.values);
        Ok(())
    }

    /// Catches an evaluation that passes on the wrong number of values.
    #[inline]
    fn check_count(&self, wanted: usize, noun: &str) -> Result<()> {
        if self.values.len() == wanted {
            return Ok(());
        }
        Err(wrong_count(self.op, self.values.len(), wanted, noun))
    }
}

#[cold]
fn wrong_count(op: Op<'_>, given: usize, wanted: usize, noun: &str) -> Trap {
    let (given, wanted) = (counted(given, "value"), counted(wanted, noun));
    op.error(format_args!("cannot be run: its evaluation gives {given} for {wanted}")).into()
}
