//! Checks that the addresses which a kernel gives are ones that the device has.

use tilir_ir::{Op, Result, ensure};
use tilir_pto::location::Footprint;
use tilir_pto::ops::{self, MAX_VEC_BYTES_BESIDE_THREADS};
use tilir_pto::{AddressSpace, Arch, BLOCK_BYTES, Elements};

use super::tile_type;

/// Checks a tile or a reserved buffer that has a constant address.
pub(super) fn check_placement(op: Op<'_>) -> Result {
    let Some(Footprint { space, start: Some(start), bytes }) = Footprint::of(op) else {
        return Ok(());
    };
    let holds_mx_scales = space == AddressSpace::Scaling
        && tile_type(op.only_result())
            .is_some_and(|ty| Elements::E8M0.holds(op.ctx().ty(ty.element)));
    let alignment = if holds_mx_scales { BLOCK_BYTES } else { space.alignment() };
    ensure!(op, start % alignment == 0, "starts at {start}, but needs a multiple of {alignment}");
    // A window has the shape of its parent in its type, but only its valid region is its own.
    if op.attr(tilir_pto::marks::VIEW_SEMANTICS).is_some() {
        return Ok(());
    }
    let (end, arch) = (start.saturating_add(bytes), Arch::of(op));
    let capacity = arch.capacity(space).unwrap_or(i64::MAX);
    ensure!(op, end <= capacity, "ends at byte {end} of {space}, which has {capacity} on {arch}");
    Ok(())
}

/// Checks that a function with thread code leaves that the end of vec.
pub(super) fn check_room_for_threads(function: Op<'_>) -> Result {
    let Some(threads) = function.walk().find(|&op| ops::runs_as_threads(op)) else { return Ok(()) };
    let is_in_the_way = |op: &Op<'_>| {
        Footprint::of(*op).is_some_and(|Footprint { space, start, bytes }| {
            space == AddressSpace::Vec
                && start
                    .is_some_and(|start| start.saturating_add(bytes) > MAX_VEC_BYTES_BESIDE_THREADS)
        })
    };
    function.walk().find(is_in_the_way).map_or(Ok(()), |tile| {
        let message = format!(
            "ends past byte {MAX_VEC_BYTES_BESIDE_THREADS} of vec, where thread code would overwrite it"
        );
        Err(tile.error(message).with_note(threads.loc(), "this runs as thread code"))
    })
}
