//! The order in which a program's instructions run, and the register that each result gets.

use smallvec::SmallVec;

use super::chain::{Link, Operand};
use super::program::{Instruction, Operation};
use super::{BufferId, Register};
use crate::element::Element;

/// The most bytes of a register. Half a dozen stay in the first cache, and starting a loop costs little.
pub(super) const REGISTER_BYTES: usize = 4096;
/// The bytes from one register to the next. They are no multiple of a page, whose addresses would share cache sets.
pub(super) const REGISTER_PITCH: usize = REGISTER_BYTES + 192;

/// A value that a step stores, and its buffer.
pub(super) type Store = (Register, BufferId);

/// One pass over a block. Values are known by their ids.
pub(super) enum Stage {
    /// An instruction that is no link.
    Single(usize),
    /// Links, and the store of their last result.
    Chain(Vec<Link<Operand>>, Option<Store>),
    /// A store from a register.
    Store(Store),
}

impl Stage {
    /// The values that it reads.
    fn reads(&self, instructions: &[Instruction]) -> SmallVec<[usize; 8]> {
        match self {
            Self::Single(id) => match &instructions[*id].operation {
                Operation::Convert(operand, _) => [operand.id].into_iter().collect(),
                Operation::Apply(operands, _) => operands.iter().map(|it| it.id).collect(),
                _ => SmallVec::new(),
            },
            Self::Chain(links, _) => {
                links.iter().filter_map(|link| Some(link.operand()?.id)).collect()
            }
            Self::Store((value, _)) => [value.id].into_iter().collect(),
        }
    }

    /// The values that it puts in registers.
    fn writes(&self) -> SmallVec<[usize; 8]> {
        let kept =
            |link: &Link<Operand>| if let Link::Keep(it) = link { Some(it.id) } else { None };
        match self {
            Self::Single(id) => [*id].into_iter().collect(),
            Self::Chain(links, _) => links.iter().filter_map(kept).collect(),
            Self::Store(_) => SmallVec::new(),
        }
    }
}

/// What is known of the result of an instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// The first byte of its register.
    pub start: usize,
    /// Whether it loads the same elements in every row, so that they can stay for the next block.
    pub repeats: bool,
    /// Whether something other than a chain reads it. A chain can read a tensor where it is.
    pub needs_register: bool,
    last_reader: Option<usize>,
}

pub(super) struct Schedule {
    pub stages: SmallVec<[Stage; 4]>,
    pub slots: SmallVec<[Slot; 8]>,
    /// The bytes of all registers.
    pub size: usize,
}

impl Schedule {
    /// The result is seen as rows of `row_length` elements.
    pub fn new(instructions: &[Instruction], stores: &[Store], row_length: usize) -> Self {
        let slot = |instruction: &Instruction| {
            let repeats = matches!(&instruction.operation,
                Operation::Load(_, view) if row_length.is_multiple_of(view.period()));
            Slot { repeats, ..Slot::default() }
        };
        let (mut stages, mut slots) =
            (stages(instructions, stores), instructions.iter().map(slot).collect::<SmallVec<_>>());
        for (index, stage) in stages.iter().enumerate() {
            for id in stage.reads(instructions) {
                let slot: &mut Slot = &mut slots[id];
                slot.last_reader = Some(index);
                slot.needs_register |= !matches!(stage, Stage::Chain(..));
            }
        }

        let (mut free, mut size) = (SmallVec::<[usize; 8]>::new(), 0);
        for (index, stage) in stages.iter_mut().enumerate() {
            if let Stage::Chain(links, _) = stage {
                links.retain(
                    |link| !matches!(link, Link::Keep(it) if slots[it.id].last_reader.is_none()),
                );
            }
            for id in stage.writes() {
                let reused = (!slots[id].repeats).then(|| free.pop()).flatten();
                slots[id].start = reused.unwrap_or(size);
                size = size.max(slots[id].start + REGISTER_PITCH);
            }
            if let Stage::Chain(links, _) = stage {
                for link in links {
                    *link = link.map(|Operand { id, .. }| Operand { id, start: slots[id].start });
                }
            }
            for id in stage.reads(instructions) {
                let slot = &mut slots[id];
                if slot.last_reader.take_if(|last| *last == index).is_some() && !slot.repeats {
                    free.push(slot.start);
                }
            }
        }
        Self { stages, slots, size }
    }
}

/// Joins neighbouring links into chains, each of which keeps every result.
fn stages(instructions: &[Instruction], stores: &[Store]) -> SmallVec<[Stage; 4]> {
    let (mut stages, mut links) = (SmallVec::new(), Vec::new());
    let operand = |id| Operand { id, start: 0 };
    let end_chain = |stages: &mut SmallVec<_>, links: &mut Vec<_>| {
        if !links.is_empty() {
            stages.push(Stage::Chain(std::mem::take(links), None));
        }
    };
    for (id, instruction) in instructions.iter().enumerate() {
        match instruction.operation {
            Operation::Link(first, link) => {
                let (link, first) = (link.map(|it| operand(it.id)), operand(first.id));
                match last_result(&links) {
                    Some(held) if held == first.id => links.push(link),
                    Some(held) if link.operand().is_some_and(|it| it.id == held) => {
                        links.push(link.swapped(first))
                    }
                    _ => links.extend([Link::Load(first), link]),
                }
                links.push(Link::Keep(operand(id)));
            }
            // These depend on nothing, and so can go before the chain.
            Operation::Produced | Operation::Load(..) => stages.push(Stage::Single(id)),
            Operation::Convert(..) | Operation::Apply(..) => {
                end_chain(&mut stages, &mut links);
                stages.push(Stage::Single(id));
            }
        }
    }
    end_chain(&mut stages, &mut links);
    for &store @ (value, _) in stores {
        let chain = stages.iter_mut().find_map(|stage| match stage {
            Stage::Chain(links, out @ None) if last_result(links) == Some(value.id) => Some(out),
            _ => None,
        });
        match chain {
            Some(out) => *out = Some(store),
            None if value.element == Element::F32 => {
                stages.push(Stage::Chain(vec![Link::Load(operand(value.id))], Some(store)));
            }
            None => stages.push(Stage::Store(store)),
        }
    }
    stages
}

fn last_result(links: &[Link<Operand>]) -> Option<usize> {
    if let Some(Link::Keep(it)) = links.last() { Some(it.id) } else { None }
}
