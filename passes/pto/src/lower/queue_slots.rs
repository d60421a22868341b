//! What the ops of a queue must keep to together, so that no slot is overwritten too early.

use hashbrown::HashMap;
use tilir_ir::{Block, Ir, Op, OpId, Result, Value, ensure};
use tilir_pto::device::Edit;
use tilir_pto::ops::{self, GlobalPipe, QueueInit, ReserveBuffer, TPop, TPush};
use tilir_pto::{AddressSpace, Arch, BLayout, SLayout, space_of};

use super::tile_type;

/// An edit that a queue needs.
pub(super) enum Repair {
    /// Gives a reserved buffer that is yet to be placed this size.
    Grow(OpId, i64),
    /// Gives an end of a queue through global memory this number of local slots.
    SetLocalSlots(OpId, i64),
    /// Converts the rows that a push sends into boxes.
    BoxRows(OpId),
}

impl Repair {
    pub fn apply(self, ir: &mut Ir) -> Result {
        match self {
            Self::Grow(buffer, size) => {
                let size = size.max(ReserveBuffer(ir.op(buffer)).size());
                ir.set(buffer, ReserveBuffer::ATTRS.size, size);
                Ok(())
            }
            Self::SetLocalSlots(end, count) => {
                ir.set(end, GlobalPipe::ATTRS.local_slot_num, count);
                Ok(())
            }
            Self::BoxRows(id) => ops::box_operand(&mut Edit { ir, id }, TPush::OPERANDS.tile),
        }
    }
}

/// Checks the ends of one queue, and adds the edits that they need.
pub(super) fn check_queue(ends: &[QueueInit<'_>], repairs: &mut Vec<Repair>) -> Result {
    let arch = Arch::of(ends[0].op);
    let mut slots = i64::MAX;
    for end in ends {
        slots = slots.min(slots_that_fit(end, repairs)?);
    }
    for end in ends {
        check_order(end, slots)?;
        if ends.iter().all(|end| slots < end.local_slots(arch)) {
            repairs.push(Repair::SetLocalSlots(end.op.id(), slots));
        }
    }
    // On chip, the library copies a tile from vec to mat as it is.
    let users = || ends.iter().flat_map(|end| end.pipe.users());
    let has_layout = |tile: Value<'_>, layout| {
        tile_type(tile).is_some_and(|ty| (ty.space, ty.config.blayout, ty.config.slayout) == layout)
    };
    let (rows, boxes) = (
        (AddressSpace::Vec, BLayout::RowMajor, SLayout::NoneBox),
        (AddressSpace::Mat, BLayout::ColMajor, SLayout::RowMajor),
    );
    if ends[0].is_on_chip(arch)
        && users().filter_map(Op::cast).any(|pop: TPop<'_>| has_layout(pop.tile(), boxes))
    {
        let pushes = users().filter_map(Op::cast::<TPush<'_>>);
        let unboxed = pushes.filter(|push| has_layout(push.tile(), rows));
        repairs.extend(unboxed.map(|push| Repair::BoxRows(push.0.id())));
    }
    Ok(())
}

/// The local slots that the buffers which this end reserves have room for. A queue through global
/// memory can do with fewer than it asks for.
fn slots_that_fit(end: &QueueInit<'_>, repairs: &mut Vec<Repair>) -> Result<i64> {
    let arch = Arch::of(end.op);
    let slot_size = if arch.is_a5() && !end.is_on_chip(arch) {
        // These slots are as far apart as the popped tile is large.
        let pops = end.pipe.users().filter_map(Op::cast::<TPop<'_>>);
        pops.filter_map(|pop| tile_type(pop.tile())?.bytes(end.op.ctx())).max().unwrap_or(0)
    } else {
        end.slot_size
    };
    let slots = end.local_slots(arch);
    let (needed, mut fitting) = (slots.saturating_mul(slot_size), slots);
    let buffers = [end.local_addr, end.peer_local_addr].into_iter().flatten();
    let buffers = buffers.filter_map(Value::defined_as::<ReserveBuffer<'_>>);
    for buffer in buffers.filter(|buffer| buffer.size() < needed) {
        if end.gm_addr.is_some() && !end.is_on_chip(arch) && buffer.size() >= slot_size {
            fitting = fitting.min(buffer.size() / slot_size);
            continue;
        }
        ensure!(
            buffer.0,
            buffer.base().is_none() && i32::try_from(needed).is_ok(),
            "has {} bytes, but the device would fill {slots} slots of {slot_size} there",
            buffer.size()
        );
        repairs.push(Repair::Grow(buffer.0.id(), needed));
    }
    Ok(fitting)
}

/// Checks the pops that follow each other in one block.
fn check_order(end: &QueueInit<'_>, local_slots: i64) -> Result {
    if end.pipe.users().filter(|user| user.is(&ops::TPOP)).nth(1).is_none() {
        return Ok(());
    }
    let arch = Arch::of(end.op);
    let is_freed_by_pop = end.local_addr.is_some() && !end.is_on_chip(arch);
    let (mut pops, mut unfreed) = (HashMap::<_, Vec<TPop<'_>>>::new(), None::<Op<'_>>);
    let scope = end.op.parent().unwrap_or(end.op);
    for op in scope.walk().filter(|op| op.operands().any(|operand| operand == end.pipe)) {
        if op.is(&ops::TFREE) {
            unfreed = None;
        }
        let Some(pop) = op.cast::<TPop<'_>>() else { continue };
        if is_freed_by_pop {
            let earlier = pops.entry(op.block().map(Block::id)).or_default();
            let same_slot = earlier.len().checked_sub(local_slots as usize);
            same_slot.map_or(Ok(()), |index| check_is_dead(earlier[index].tile(), pop))?;
            earlier.push(pop);
        } else if let Some(first) = unfreed.replace(op)
            && first.block() == op.block()
            && end.entries_per_signal() > 1
        {
            let message = format!(
                "pops before the last entry is freed, but the device counts pops to decide when to \
                 free, and would free too many slots or none on {arch}"
            );
            return Err(op.error(message).with_note(first.loc(), "the last is popped here"));
        }
    }
    Ok(())
}

/// Requires that `tile` have no use after a pop that is loaded into its slot.
fn check_is_dead<'a>(tile: Value<'a>, pop: TPop<'a>) -> Result {
    let is_later = |user: &Op<'a>| {
        let outer = user.ancestors().find(|outer| outer.block() == pop.0.block());
        outer.is_some_and(|outer| pop.0.is_before(outer)) && !user.is(&ops::TFREE)
    };
    let is_popped_again = tile.users().filter(|user| user.is(&ops::TPOP)).nth(1).is_some();
    if is_popped_again || space_of(tile) != space_of(pop.tile()) {
        return Ok(());
    }
    tile.users().find(is_later).map_or(Ok(()), |user| {
        let message = "would overwrite a popped tile that is still used; it needs more local slots";
        Err(pop.0.error(message).with_note(user.loc(), "it is used here"))
    })
}
