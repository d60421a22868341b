//! Gives tiles their addresses.

mod in_place;
mod liveness;
mod packing;
mod ties;

use hashbrown::HashMap;
use tilir_ir::{Diagnostic, Ir, Op, OpId, Position, TypeId, counted};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::location::slot_stride;
use tilir_pto::ops::{self, AllocTile, MULTI_BUFFER_ADDRS, ReserveBuffer};
use tilir_pto::{AddressSpace, Arch, MultiTileType, space_of};

use self::liveness::LiveInterval;
pub(crate) use self::liveness::local_slots;
use crate::lower::integer;

pass! {
    /// Gives an address to each tile and reserved buffer that has none.
    ///
    /// Tiles share bytes only if their buffer is too small for all of them, since sharing costs
    /// synchronization, and only if they are never live together. If that is not enough,
    /// elementwise ops write over a source that is dead after them. Addresses that the input gives
    /// are kept, and tiles that an op needs at one address get one. If a buffer is still too small, the error lists what is live at the peak.
    pub struct PlanMemory: "pto-plan-memory" {}
}

impl Pass for PlanMemory {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let addresses = plan(cx.op())?;
        cx.count("tiles placed", addresses.len());
        assign(cx.ir, cx.root, &addresses);
        Ok(())
    }
}

fn plan(function: Op<'_>) -> Result<Vec<(OpId, i64)>, Diagnostic> {
    let (mut intervals, ties) = liveness::intervals(function)?;
    intervals.sort_by_key(|interval| (interval.space as u32, interval.live.start));
    let mut addresses = Vec::new();
    for intervals in intervals.chunk_by(|a, b| a.space == b.space) {
        if intervals.iter().all(|interval| interval.address.is_some()) {
            continue;
        }
        let space = intervals[0].space;
        let capacity = capacity(function, space).ok_or_else(|| {
            intervals[0].op.error(format_args!("is in {space}, which is not on chip"))
        })?;
        let place = |intervals: &[LiveInterval<'_>]| match packing::pack(intervals, capacity) {
            Some(starts) => Ok(starts),
            None => {
                let (coalesced, groups) = in_place::coalesced(intervals);
                let starts = packing::pack(&coalesced, capacity)
                    .ok_or_else(|| overflow(function, &coalesced, space, capacity))?;
                Ok::<_, Diagnostic>(groups.iter().map(|&group| starts[group]).collect())
            }
        };
        let is_here =
            |&[tile, _]: &[OpId; 2]| space_of(function.ir().op(tile).only_result()) == Some(space);
        let starts: Vec<i64> = if ties.iter().any(is_here) {
            let (merged, groups) = ties::merged(intervals, &ties);
            let starts = place(&merged)?;
            groups.iter().map(|&group| starts[group]).collect()
        } else {
            place(intervals)?
        };
        let planned =
            intervals.iter().zip(starts).filter(|(interval, _)| interval.address.is_none());
        addresses.extend(planned.map(|(interval, start)| (interval.op.id(), start)));
    }
    Ok(addresses)
}

/// The bytes of an on-chip buffer in which a function's tiles can be placed.
pub(crate) fn capacity(function: Op<'_>, space: AddressSpace) -> Option<i64> {
    let has_threads = space == AddressSpace::Vec && function.walk().any(ops::runs_as_threads);
    if has_threads {
        Some(ops::VEC_BYTES_BESIDE_THREADS)
    } else {
        Arch::of(function).capacity(space)
    }
}

fn overflow(
    function: Op<'_>,
    intervals: &[LiveInterval<'_>],
    space: AddressSpace,
    capacity: i64,
) -> Diagnostic {
    const MAX_LISTED: usize = 8;
    let (time, needed) = packing::peak(intervals);
    let mut live_at_peak: Vec<_> =
        intervals.iter().filter(|interval| interval.live.contains(&time)).collect();
    live_at_peak.sort_by_key(|interval| std::cmp::Reverse(interval.bytes));
    let (arch, tiles) = (Arch::of(function), counted(live_at_peak.len(), "tile"));
    let gaps = if needed > capacity { "" } else { ", but the gaps between tiles take the rest" };
    let mut error = function.error(format_args!(
        "overflows {space}: {needed} bytes are live at once in {tiles}, and {arch} has {capacity}{gaps}"
    ));
    let threads = function.walk().find(|&op| ops::runs_as_threads(op));
    if let Some(threads) = threads.filter(|_| space == AddressSpace::Vec) {
        error = error.with_note(threads.loc(), "this runs as thread code, which takes the rest");
    }
    for interval in live_at_peak.iter().take(MAX_LISTED) {
        error =
            error.with_note(interval.op.loc(), format_args!("this takes {} bytes", interval.bytes));
    }
    match live_at_peak.get(MAX_LISTED) {
        Some(next) => {
            let (rest, bytes) = (live_at_peak.len() - MAX_LISTED, next.bytes);
            error.with_note(
                function.loc(),
                format_args!("{rest} more take at most {bytes} bytes each"),
            )
        }
        None => error,
    }
}

fn assign(ir: &mut Ir, function: OpId, addresses: &[(OpId, i64)]) {
    let Some(entry) = tilir_func::Func(ir.op(function)).body().entry() else { return };
    let (ctx, mut position) = (ir.ctx().clone(), Position::Start(entry.id()));

    let mut constants = HashMap::new();
    for &(id, address) in addresses {
        let (op, tile) = (ir.op(id), ir.op(id).only_result());
        if op.is(&ops::RESERVE_BUFFER) {
            ir.set(id, ReserveBuffer::ATTRS.base, address);
        } else if let Some((slots, stride)) =
            tile.ty().downcast::<MultiTileType>().zip(slot_stride(tile))
        {
            let starts: Vec<_> =
                (0..).map(|slot| address + slot * stride).take(slots.count).collect();
            ir.set_attr(id, MULTI_BUFFER_ADDRS, ctx.int_array_attr(TypeId::I64, &starts));
        } else {
            let loc = op.loc();
            let constant = *constants.entry(address).or_insert_with(|| {
                let mut builder = ir.builder(position, loc);
                let constant = integer(&mut builder, TypeId::I64, address);
                position = builder.position;
                constant
            });
            ir.set_operand_group(id, AllocTile::OPERANDS.addr.group(), &[constant]);
        }
    }
}
