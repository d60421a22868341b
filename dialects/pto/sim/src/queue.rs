//! One core's end of a queue: where its slots are, and when they can be used.
//!
//! Entry `n` is in slot `n` modulo the number of slots. The receiver gives slots back several at a time.

use tilir_ir::interpret::Result;
use tilir_ir::{Diagnostic, OpId, TypeId};
use tilir_pto::{AddressSpace, KernelKind, PushEpilogue};

use crate::execution::Execution;
use crate::memory::BufferName;
use crate::signals::{Flag, QueueName};
use crate::view::Pointer;

/// The most bytes of slots without an address, far more than any buffer has.
const MAX_UNPLACED_BYTES: i64 = 1 << 23;

/// Where the slots in the receiver's buffer start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LocalSlots {
    At(i64),
    /// They have bytes of their own, since the op that reserves them leaves the address to the compiler.
    Unplaced(OpId),
}

/// One direction of a queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub name: QueueName,
    /// The id that the front end gave the queue.
    pub id: i64,
    pub epilogue: Option<PushEpilogue>,
    /// The slots in global memory, unless the sender writes straight into the receiver's buffer.
    pub global: Option<Pointer>,
    pub local: Option<LocalSlots>,
    pub slot_size: i64,
    pub slots: i64,
    pub local_slots: i64,
    /// How many entries this core has pushed or popped.
    pub moved: i64,
    /// How many it has given back.
    pub freed: i64,
}

/// The index of a [`Ring`] in each direction that a core has opened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queue {
    pub sends: Option<usize>,
    pub receives: Option<usize>,
}

/// A ring as the launch keeps it.
pub(crate) struct OpenRing {
    pub ring: Ring,
    pub block: usize,
    pub sends: bool,
    /// The op that opened it.
    pub op: OpId,
    /// The elements that its receiver pops, if it has an epilogue.
    pub popped: Option<TypeId>,
}

impl OpenRing {
    /// Whether it receives what a block sends through `ring`.
    pub fn receives_from(&self, block: usize, ring: &Ring) -> bool {
        !self.sends && (self.block, self.ring.name) == (block, ring.name)
    }
}

impl Ring {
    fn entries_per_signal(&self) -> i64 {
        if self.slots <= 2 { self.slots } else { self.slots / 2 }
    }

    /// Waits until the next entry has a slot, as [`Execution::wait`] does.
    pub fn wait_for_slot(&self, x: &mut Execution<'_, '_>) -> Result<bool> {
        let is_due = self.moved >= self.slots && self.moved % self.entries_per_signal() == 0;
        Ok(!is_due || x.wait(Flag::Freed(self.name))?)
    }

    /// Tells the other kind of core that an entry has been filled.
    pub fn publish(&mut self, x: &mut Execution<'_, '_>) -> Result<()> {
        let [own, others] = x.own_and_other_cores()?;
        self.moved += 1;
        x.signal(Flag::Filled(self.name), &own, &others)
    }

    /// Gives the oldest entry back.
    pub fn free(&mut self, x: &mut Execution<'_, '_>) -> Result<()> {
        if self.freed == self.moved {
            return Err(x.error("frees an entry that has not been popped"));
        }
        self.freed += 1;
        let [own, others] = x.own_and_other_cores()?;
        if self.freed % self.entries_per_signal() == 0 {
            x.signal(Flag::Freed(self.name), &own, &others)
        } else {
            Ok(())
        }
    }

    /// The slot of the next entry in global memory.
    pub fn global_slot(&self) -> Option<Pointer> {
        Some(self.global?.advanced(self.moved % self.slots, self.slot_size as usize))
    }

    /// The slot of the next entry in the buffer of `receiver`, where slots are `size` bytes apart.
    pub fn local_slot(
        &self,
        x: &mut Execution<'_, '_>,
        receiver: usize,
        size: i64,
    ) -> Result<Pointer> {
        let is_cube = x.device.cores[receiver].kind == Some(KernelKind::Cube);
        let space = if is_cube { AddressSpace::Mat } else { AddressSpace::Vec };
        let first = match self
            .local
            .ok_or_else(|| x.error("moves a tile, but its queue has no buffer in the receiver"))?
        {
            LocalSlots::At(address) => {
                Pointer { buffer: x.device.on_chip(receiver, space), address }
            }
            LocalSlots::Unplaced(op) => {
                let bytes = self.local_slots.saturating_mul(size).min(MAX_UNPLACED_BYTES);
                Pointer {
                    buffer: x.device.own_buffer(
                        receiver,
                        op,
                        BufferName::Tile(space),
                        bytes as usize,
                    ),
                    address: 0,
                }
            }
        };
        Ok(first.advanced(self.moved % self.local_slots, size as usize))
    }
}

/// An error for the first queue into which more was pushed than was popped. The device would wait for those slots.
pub(crate) fn check_balance(rings: &[OpenRing], ir: &tilir_ir::Ir) -> Result<(), Diagnostic> {
    for sender in rings.iter().filter(|open| open.sends) {
        let receivers = rings.iter().filter(|open| open.receives_from(sender.block, &sender.ring));
        let receiver = receivers.min_by_key(|open| open.ring.moved);
        let (pushed, popped) = (sender.ring.moved, receiver.map_or(0, |open| open.ring.moved));
        if popped < pushed {
            let what = format_args!(
                "opens a queue that is left unbalanced in block {}: {pushed} pushed, but {popped} popped",
                sender.block
            );
            let error = ir.op(sender.op).error(what);
            return Err(receiver.into_iter().fold(error, |error, open| {
                error.with_note(ir.op(open.op).loc(), "its other end is here")
            }));
        }
    }
    Ok(())
}
