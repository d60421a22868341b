//! What the device does for the ops of a queue.
//!
//! A queue through global memory is loaded by its pop into the next of its local slots, and the pop
//! itself frees the entry. A queue on chip, which only a5 has, is written by its sender straight
//! into the receiver's slots; its pop only waits, and `pto.tfree` gives the slot back.

use super::*;
use crate::Arch;
use crate::check::{Layouts, Tile};
use crate::ops::{kernel_kind, valid_at};

pub(super) static OPENS: Device = NO_PIPE.except(open_defects);
pub(super) static ALLOCATES: Device = NO_PIPE.and(|check, model| model.runs_on(send_pipe(check)));
pub(super) static PUSHES: Device = NO_PIPE.and(push_model).except(transfer_defects);
pub(super) static POPS: Device = NO_PIPE.and(pop_model).except(transfer_defects);
pub(super) static FREES: Device = NO_PIPE.and(free_model).except(free_defects);
pub(super) static SETS_SCALE: Device =
    SCALAR_UNIT.and(|_, model| _ = model.step(Pipe::S).writes(Register::QuantScalar));
/// Only the address of the scales goes into the register. The push reads them.
pub(super) static SETS_SCALES: Device = SCALAR_UNIT.and(|_, model| {
    model.ignores(SetQuantVector::OPERANDS.scaling_tile);
    model.step(Pipe::S).writes(Register::QuantVector);
});

impl QueueInit<'_> {
    /// Whether the sender writes straight into the receiver's buffer. a5 does so for every queue in
    /// both directions, even one that names global memory.
    pub fn is_on_chip(&self, arch: Arch) -> bool {
        arch.is_a5() && (self.gm_addr.is_none() || self.dir_mask == BOTH_WAYS)
    }

    /// The slots in the receiver's buffer.
    pub fn local_slots(&self, arch: Arch) -> i64 {
        self.local_slot_num.filter(|_| !self.is_on_chip(arch)).unwrap_or(self.slot_num)
    }

    /// The number of entries that the receiver gives back with one signal.
    pub fn entries_per_signal(&self) -> i64 {
        if self.slot_num <= 2 { self.slot_num } else { self.slot_num / 2 }
    }
}

fn is_on_cube(op: Op<'_>) -> bool {
    op.interface::<End>().map(|end| end.core).or_else(|| kernel_kind(op)) == Some(KernelKind::Cube)
}

fn is_on_chip(check: Check<'_>) -> bool {
    QueueInit::used_by(check.op).map_or(check.is_a5(), |init| init.is_on_chip(check.arch))
}

/// The pipe that waits for a free slot, and signals that it is filled.
fn send_pipe(check: Check<'_>) -> Pipe {
    let is_from_cube = match entry_of(check.op).and_then(space_of) {
        Some(AddressSpace::Gm) | None => is_on_cube(check.op),
        space => space == Some(AddressSpace::Acc),
    };
    if is_from_cube { Pipe::Fix } else { Pipe::Mte3 }
}

fn push_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let init = QueueInit::used_by(check.op);
    let is_quantized = init.is_some_and(|init| init.acc_push_epilogue.is_some());
    // The lowering puts the op that chooses the scales right before the push.
    let setter = check.op.prev().and_then(Op::cast).filter(|_| is_quantized);
    model.step(send_pipe(check)).reads(setter.map(SetQuantVector::scaling_tile));
}

fn pop_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    match entry_of(check.op).and_then(space_of) {
        Some(AddressSpace::Vec) if is_on_chip(check) => model.runs_on(Pipe::V),
        Some(AddressSpace::Mat) if is_on_chip(check) => model.runs_on(Pipe::Mte1),
        Some(AddressSpace::Gm) => model.runs_on(Pipe::Mte2),
        _ => _ = model.step(Pipe::Mte2).writes(popped_entries(check.op)),
    }
}

fn popped_entries(op: Op<'_>) -> Option<Place<'_>> {
    QueueInit::used_by(op).map(|init| Place::PoppedEntries(init.pipe))
}

/// Once a slot is given back the other core may overwrite it, so freeing counts as a write.
fn free_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let slot = entry_of(check.op).filter(|&entry| space_of(entry) == Some(AddressSpace::Gm));
    let has_tiles = QueueInit::used_by(check.op).is_none_or(|init| init.local_addr.is_some());
    let is_on_chip = slot.is_none() && is_on_chip(check);
    if slot.is_none() && !is_on_chip && (has_tiles || !check.is_a5()) {
        return model.does_nothing();
    }
    let pipe = match (check.is_a5() && is_on_cube(check.op), is_on_chip) {
        (true, _) => Pipe::Mte1,
        (false, true) => Pipe::V,
        (false, false) => Pipe::Mte2,
    };
    model.step(pipe).writes(slot).writes(popped_entries(check.op).filter(|_| slot.is_none()));
}

fn open_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let Some(init) = QueueInit::of(check.op) else { return };
    if init.slot_num % init.entries_per_signal() != 0 {
        model.refuse(format_args!(
            "has {} slots, but with an odd number from 5 on the device would refill the first \
             without waiting for it",
            init.slot_num
        ));
    }
    if !check.is_a5() && init.gm_addr.is_none() {
        model.refuse("has no slots in global memory, so the device would store to address 0");
    }
    let has_too_few =
        init.local_addr.is_none() || init.local_slot_num.is_some_and(|count| count < init.slot_num);
    if init.is_on_chip(check.arch) && has_too_few {
        model.refuse(
            "goes both ways through global memory, but the device would keep all its slots on \
             chip; open a queue for each direction",
        );
    }
    if check.is_a5()
        && init.dir_mask == VECTOR_TO_CUBE
        && init.gm_addr.and(init.local_addr).is_some()
    {
        model.refuse(
            "sends tiles to the cube core through global memory, which the device would free \
             before it has loaded them",
        );
    }
}

/// The bytes of a slot that a tile takes when it is pushed or popped.
fn bytes_in_slot(tile: Tile<'_>, is_on_chip: bool) -> Option<i64> {
    let op = tile.check.op;
    let [rows, cols] = valid_at(tile.value, op);
    if op.is(&TPOP) {
        // The local slot holds whole lines of the tile.
        let lines = if tile.is(Layouts::ROW_MAJOR) { rows } else { cols };
        return Some(lines?.saturating_mul(tile.line_bytes().value?));
    }
    let part = rows?.saturating_mul(cols?).saturating_mul(tile.element().bytes());
    match (tile.space(), split_of(op)) {
        // Each vector core fills half of a slot, and on chip each has half of an accumulator.
        (AddressSpace::Vec, 1..) => Some(part.saturating_mul(2)),
        (AddressSpace::Acc, 1..) if is_on_chip => Some(part / 2),
        _ => Some(part),
    }
}

fn transfer_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let op = check.op;
    let Some(init) = QueueInit::used_by(op) else { return };
    let Some(tile) = check.tile("tile", entry_of(op)) else {
        if init.dir_mask == BOTH_WAYS {
            model.refuse(
                "moves a slot of a queue that goes both ways, but the device would give both \
                 directions the same slots; open a queue for each",
            );
        }
        return;
    };
    let is_on_chip = init.is_on_chip(check.arch);
    if is_odd_split(op) && (is_on_chip || op.is(&TPUSH) && tile.space() == AddressSpace::Vec) {
        model.refuse("splits unevenly, which the device would not do for this tile");
    }
    // An epilogue changes the size of the elements, and the verifier checks what arrives.
    let bytes = bytes_in_slot(tile, is_on_chip).filter(|_| init.acc_push_epilogue.is_none());
    if let Some(bytes) = bytes.filter(|&bytes| bytes > init.slot_size) {
        model.refuse(format_args!(
            "moves {bytes} bytes through slots of {}, so the device would overwrite the next slot",
            init.slot_size
        ));
    }
    if is_on_chip && tile.space() == AddressSpace::Acc && split_of(op) != 0 {
        let size = if split_of(op) == 1 {
            tile.rows().multiple_of(2)
        } else {
            tile.cols().multiple_of(32)
        };
        model.require(size, "the device cannot split it between the vector cores");
    }
}

fn free_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let Some(init) = QueueInit::used_by(check.op) else { return };
    let entry = entry_of(check.op).and_then(space_of);
    if entry.is_some_and(|space| space != AddressSpace::Gm) {
        model.rewrite("names a tile, which the library does not take", |edit| {
            edit.set_operand_group(TFree::OPERANDS.entry.group(), &[]);
            Ok(())
        });
    } else if check.is_a5() && !init.is_on_chip(check.arch) && init.local_addr.is_some() {
        model.rewrite("would free a slot that its pop has freed", |edit| edit.erase());
    } else if !check.is_a5() && entry.is_none() && init.local_addr.is_none() {
        model.refuse("names no slot, so the device would free none, and the sender would hang");
    }
}
