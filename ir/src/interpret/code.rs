//! A function in the form that is run: each value has a slot, and each op its evaluation and its last uses.

use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::liveness::Liveness;
use super::step::{Decoder, Evaluation};
use super::{Evaluate, Evaluator, Flow, Result, Trap};
use crate::{Block, BlockId, Op, OpDef, OpId, Region, SideTable, Trait, Value, ValueId, Values};

/// The index of a value in the frame of a call.
pub(super) type Slot = u32;
pub(super) type Slots = SmallVec<[Slot; 4]>;

/// The functions that have been called so far.
#[derive(Default)]
pub(super) struct Program<'a> {
    functions: HashMap<OpId, Rc<Code<'a>>>,
    evaluations: HashMap<*const OpDef, Option<Evaluation>>,
}

/// One function.
#[derive(Default)]
pub(super) struct Code<'a> {
    /// Those of one block are consecutive, and the last of them leaves the block.
    pub instructions: Vec<Instruction<'a>>,
    /// The entry block of the body comes first.
    pub blocks: Vec<BlockCode>,
    pub block_indices: HashMap<BlockId, usize>,
    /// The slot of each value.
    pub slots: SideTable<Option<Slot>>,
    pub frame_size: usize,
    /// The op that gives each lazy constant, and its decoder.
    pub constants: HashMap<Slot, (Op<'a>, Decoder)>,
}

pub(super) struct BlockCode {
    /// The index of the first instruction.
    pub start: usize,
    pub arguments: Slots,
    pub dead_on_entry: Slots,
}

pub(super) struct Instruction<'a> {
    pub op: Op<'a>,
    /// It stands for the end of a block without a terminator, and `op` is the block's parent.
    pub is_implicit: bool,
    pub evaluator: Evaluator<'a>,
    pub operands: SmallVec<[Operand; 3]>,
    pub results: Slots,
    pub dead_after: Slots,
    /// One for each successor.
    pub edges: Box<[Edge]>,
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub slot: Slot,
    pub is_last_use: bool,
}

pub(super) struct Edge {
    /// The index of the successor in [`Code::blocks`].
    pub block: usize,
    /// The positions of the operands that become its arguments.
    pub operands: SmallVec<[usize; 2]>,
}

impl<'a> Program<'a> {
    /// The code of a callable op.
    pub fn code(&mut self, function: Op<'a>) -> Result<Rc<Code<'a>>> {
        if let Some(code) = self.functions.get(&function.id()) {
            return Ok(code.clone());
        }
        let body = function.callable_body().filter(|body| !body.is_empty());
        let code = Rc::new(
            self.compile(body.ok_or_else(|| function.error("cannot be run: it has no body"))?),
        );
        self.functions.insert(function.id(), code.clone());
        Ok(code)
    }

    fn evaluation(&mut self, op: Op<'_>) -> Option<Evaluation> {
        *self
            .evaluations
            .entry(op.def())
            .or_insert_with(|| op.interface().map(|it: &Evaluate| it.0))
    }

    fn compile(&mut self, body: Region<'a>) -> Code<'a> {
        let nested = body.walk().flat_map(Op::regions).flat_map(Region::blocks);
        let blocks: Vec<_> = body.blocks().chain(nested).collect();
        let mut liveness = Liveness::new(body.ir());
        for block in &blocks {
            for value in block.arguments().chain(block.ops().flat_map(Op::results)) {
                liveness.add(value, &mut |op| {
                    matches!(self.evaluation(op), Some(Evaluation::Choice(_)))
                });
            }
        }

        let block_indices = blocks.iter().map(|block| block.id()).zip(0..).collect();
        let slots = SideTable::new(body.ir().value_count(), None);
        let mut code = Code { block_indices, slots, ..Code::default() };
        for block in blocks {
            let arguments = code.slots_of(block.arguments().map(Value::id));
            let dead_on_entry =
                code.slots_of(liveness.dead_on_entry.remove(&block.id()).into_iter().flatten());
            code.blocks.push(BlockCode {
                start: code.instructions.len(),
                arguments,
                dead_on_entry,
            });
            for op in block.ops() {
                code.add_op(op, self.evaluation(op), &mut liveness);
            }
            if block.terminator().is_none() {
                code.add_implicit_exit(block);
            }
        }
        code
    }
}

impl<'a> Code<'a> {
    fn slot_of(&mut self, value: ValueId) -> Slot {
        *self.slots[value.index()].get_or_insert_with(|| {
            self.frame_size += 1;
            self.frame_size as Slot - 1
        })
    }

    fn slots_of(&mut self, values: impl Iterator<Item = ValueId>) -> Slots {
        // A loop is markedly faster than `collect` for so few.
        let mut slots = Slots::new();
        for value in values {
            slots.push(self.slot_of(value));
        }
        slots
    }

    fn add_op(&mut self, op: Op<'a>, evaluation: Option<Evaluation>, liveness: &mut Liveness) {
        let evaluator: Evaluator<'a> = match evaluation {
            Some(Evaluation::Plain(evaluate) | Evaluation::Choice(evaluate)) => Box::new(evaluate),
            Some(Evaluation::Prepared(prepare)) => prepare(op),
            Some(Evaluation::Constant(decode)) => {
                let slot = self.slot_of(op.only_result().id());
                self.constants.insert(slot, (op, decode));
                return;
            }
            None if op.has(Trait::Terminator) && op.successors().len() == 0 => {
                Box::new(|_| Ok(Flow::Exit))
            }
            None => Box::new(|step| Err(Trap::unsupported(step.op))),
        };
        let operands = op.operand_uses().map(|used| Operand {
            slot: self.slot_of(used.value().id()),
            is_last_use: liveness.is_last_use[used.id().index()],
        });
        let instruction = Instruction {
            op,
            is_implicit: false,
            evaluator,
            operands: operands.collect(),
            results: self.slots_of(op.results().map(Value::id)),
            dead_after: self.slots_of(liveness.dead_after.remove(&op.id()).into_iter().flatten()),
            edges: self.edges(op),
        };
        self.instructions.push(instruction);
    }

    fn add_implicit_exit(&mut self, block: Block<'a>) {
        self.instructions.push(Instruction {
            op: block.parent().expect("the block is in a function"),
            is_implicit: true,
            evaluator: Box::new(|_| Ok(Flow::Exit)),
            operands: SmallVec::new(),
            results: Slots::new(),
            dead_after: Slots::new(),
            edges: Box::default(),
        });
    }

    fn edges(&self, op: Op<'a>) -> Box<[Edge]> {
        if op.successors().len() == 0 {
            return Box::default();
        }
        let positions: HashMap<_, _> = op.operands().zip(0..).collect();
        let edge = |(successor, passed): (Block<'a>, Values<'a>)| Edge {
            block: self.block_indices[&successor.id()],
            operands: passed.map(|value| positions[&value]).collect(),
        };
        op.successors().zip(op.passed_operands().unwrap_or_default()).map(edge).collect()
    }
}
