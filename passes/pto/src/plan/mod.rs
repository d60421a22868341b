//! Gives tiles their addresses.

mod in_place;
mod liveness;
mod packing;

use hashbrown::HashMap;
use tilir_ir::{Diagnostic, Ir, Op, OpId, Position, TypeId, counted};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS};
use tilir_pto::{AddressSpace, Arch, MultiTileType};

use self::liveness::Tenant;
use crate::lower::integer;
use crate::memory::slot_stride;

pass! {
    /// Gives an address to each tile and reserved buffer that has none.
    ///
    /// Tiles share bytes only if their buffer is too small for all of them, since sharing costs
    /// synchronization, and only if they are never live together. If that is not enough, elementwise
    /// ops write over a source that is read no more. Addresses that the input gives are kept. If a
    /// buffer is still too small, the error lists what is live at its fullest.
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
    let mut tenants = liveness::tenants(function)?;
    tenants.sort_by_key(|tenant| (tenant.space as u32, tenant.life.start));
    let mut addresses = Vec::new();
    for tenants in tenants.chunk_by(|a, b| a.space == b.space) {
        if tenants.iter().all(|tenant| tenant.address.is_some()) {
            continue;
        }
        let (space, arch) = (tenants[0].space, Arch::of(function));
        let capacity = arch.capacity(space).ok_or_else(|| {
            tenants[0].op.error(format_args!("is in {space}, which is not on chip"))
        })?;
        let starts = match packing::pack(tenants, capacity) {
            Some(starts) => starts,
            None => {
                let (joined, holders) = in_place::joined(tenants);
                let starts = packing::pack(&joined, capacity)
                    .ok_or_else(|| overflow(function, &joined, space, capacity))?;
                holders.iter().map(|&holder| starts[holder]).collect()
            }
        };
        let planned = tenants.iter().zip(starts).filter(|(tenant, _)| tenant.address.is_none());
        addresses.extend(planned.map(|(tenant, start)| (tenant.op.id(), start)));
    }
    Ok(addresses)
}

fn overflow(
    function: Op<'_>,
    tenants: &[Tenant<'_>],
    space: AddressSpace,
    capacity: i64,
) -> Diagnostic {
    const MOST_LISTED: usize = 8;
    let (time, needed) = packing::peak(tenants);
    let mut live: Vec<_> = tenants.iter().filter(|tenant| tenant.life.contains(&time)).collect();
    live.sort_by_key(|tenant| std::cmp::Reverse(tenant.bytes));
    let (arch, tiles) = (Arch::of(function), counted(live.len(), "tile"));
    let gaps = if needed > capacity { "" } else { ", but the gaps between tiles take the rest" };
    let mut error = function.error(format_args!(
        "overflows {space}: {needed} bytes are live at once in {tiles}, and {arch} has {capacity}{gaps}"
    ));
    for tenant in live.iter().take(MOST_LISTED) {
        error = error.with_note(tenant.op.loc(), format_args!("this takes {} bytes", tenant.bytes));
    }
    match live.get(MOST_LISTED) {
        Some(next) => {
            let (rest, bytes) = (live.len() - MOST_LISTED, next.bytes);
            error.with_note(
                function.loc(),
                format_args!("{rest} more take at most {bytes} bytes each"),
            )
        }
        None => error,
    }
}

fn assign(ir: &mut Ir, function: OpId, addresses: &[(OpId, i64)]) {
    let Some(entry) = ir.op(function).region(0).entry() else { return };
    let (ctx, mut position) = (ir.ctx().clone(), Position::Start(entry.id()));

    let mut constants = HashMap::new();
    for &(id, address) in addresses {
        let (op, tile) = (ir.op(id), ir.op(id).result(0));
        if op.is(&ops::RESERVE_BUFFER) {
            ir.set_attr(id, "base", ctx.int_attr(TypeId::I32, address));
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
            ir.set_operand_group(id, 0, &[constant]);
        }
    }
}
