//! Queues of tiles between a block's cube core and its vector cores.
//!
//! Producers write the ops of `front_end`, which become those of `lowered`. The rules that both
//! share are here, and those that span several ops are in `contracts`.

mod contracts;
mod device;
mod front_end;
mod lowered;

pub use front_end::*;
pub use lowered::*;
use tilir_ir::prelude::*;

use crate::check::{Check, View, require};
use crate::constraints::ENTRY;
use crate::device::*;
use crate::effects::space_of;
use crate::enums::*;
use crate::marks;

/// The bit of `dir_mask` for tiles that go from the cube core to the vector cores.
pub const CUBE_TO_VECTOR: i64 = 1;
/// The bit of `dir_mask` for tiles that go the other way.
pub const VECTOR_TO_CUBE: i64 = 2;
const BOTH_WAYS: i64 = CUBE_TO_VECTOR | VECTOR_TO_CUBE;

/// The tile or slot that an op of a queue moves.
pub fn entry_of(op: Op<'_>) -> Option<Value<'_>> {
    let entry = match_op!(op, {
        it @ TPush | TPop | PushToVector | PushToCube | PopFromCube | PopFromVector => {
            Some(it.tile())
        },
        it @ TAlloc | AllocSlot => Some(it.entry()),
        it @ TFree | FreeSlot => it.entry(),
        _ => None,
    });
    entry.filter(|entry| (ENTRY.accepts)(entry.ty()))
}

/// The operand with which a push or a pop names one of the vector cores.
pub fn subblock_of(op: Op<'_>) -> Option<Value<'_>> {
    match_op!(op, {
        it @ TPush | TPop | PushToCube | PopFromCube => it.aiv_subblockid(),
        _ => None,
    })
}

/// How an op of a queue divides its entry between the vector cores; 0, for not at all, if it is
/// another op.
pub fn split_of(op: Op<'_>) -> i64 {
    match_op!(op, {
        it @ TAlloc | TPush | TPop | TFree => it.split(),
        it @ AllocSlot | PushToVector | PushToCube | PopFromCube | PopFromVector | FreeSlot => {
            it.split()
        },
        _ => 0,
    })
}

/// Whether the two vector cores get parts of different sizes.
fn is_odd_split(op: Op<'_>) -> bool {
    split_of(op) >= 3
}

/// Library helpers are inlined into kernels of either kind.
fn is_in_helper(op: Op<'_>) -> bool {
    op.ancestors().any(|around| around.attr(marks::HELPER).is_some())
}

/// The rules that every op that opens a queue shares.
fn has_slots(
    check: Check<'_>,
    dir_mask: i64,
    size: i64,
    count: i64,
    local_count: Option<i64>,
) -> Result {
    check.number("dir_mask", dir_mask).between(CUBE_TO_VECTOR, BOTH_WAYS)?;
    check.number("slot_size", size).at_least(1)?;
    let count = check.number("slot_num", count).at_least(1)?;
    check.number("local_slot_num", local_count).at_least(1)?.at_most(count).map(drop)
}

/// Requires a view that fills a slot, or half of one if it may be split.
fn fills_slot(view: View<'_>, slot_size: i64, may_be_half: bool) -> Result {
    let is_half = may_be_half && view.bytes().map(|bytes| bytes.saturating_mul(2)).is(slot_size);
    if is_half {
        Ok(())
    } else {
        view.bytes().equals(view.check.number("slot_size", slot_size)).map(drop)
    }
}

/// The rules about an entry and its split, at either level.
fn split_entry(check: Check<'_>, is_cut_here: bool) -> Result {
    let op = check.op;
    let split = check.number("split", split_of(op)).between(0, 4)?;
    let Some(entry) = entry_of(op) else { return Ok(()) };
    let tile = check.tile("tile", entry);
    require!(
        check,
        tile.is_some() || !is_odd_split(op),
        "splits a slot in global memory unevenly, but can so split only a tile"
    );
    let names_core = subblock_of(op).is_some();
    let can_name_core = !split.is(0) && tile.is_some_and(|tile| tile.space() == AddressSpace::Vec);
    check.given_only(
        "aiv_subblockid",
        names_core,
        can_name_core,
        "for a tile in vec that is split",
    )?;
    if !is_cut_here || split.is(0) {
        return Ok(());
    }
    let axis = usize::from(split_of(op) % 2 == 0);
    let size = match tile {
        Some(tile) => Some(tile.valid()[axis]),
        None => Some(check.view("tile", entry)?)
            .filter(|view| view.rank().is(2))
            .and_then(|view| view.dims().nth(axis)),
    };
    match size.and_then(|size| size.value) {
        Some(size) if (size % 2 == 1) != is_odd_split(op) => Err(check.error(format_args!(
            "has split {} for a size of {size}, but even sizes take 1 or 2, and odd ones 3 or 4",
            split_of(op)
        ))),
        _ => Ok(()),
    }
}

/// Requires a queue through global memory that can split unevenly in `direction`.
fn splits_oddly(check: Check<'_>, direction: i64, is_staged_that_way: bool) -> Result {
    require!(
        check,
        is_staged_that_way,
        "splits unevenly, which needs a queue through global memory with a consumer buffer"
    );
    require!(
        check,
        direction == CUBE_TO_VECTOR || !check.is_a5(),
        "joins uneven parts for the cube core, which is not possible"
    );
    Ok(())
}
