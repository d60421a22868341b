//! What pipelining may change: which functions, and which of their buffers.

use tilir_ir::interfaces::{Callee, Loop};
use tilir_ir::{Op, OpId, SymbolTables, Value, match_op};
use tilir_pto::device::{Model, PipeSync};
use tilir_pto::location::is_allocation;
use tilir_pto::ops::*;
use tilir_pto::{AccPhase, AddressSpace, PointerType, StPhase, space_of};
use tilir_scf::{For, If};

/// The most ops on pipes in a kernel, since the time to place its tiles grows with the square of their number.
const MAX_INSTRUCTIONS: usize = 2048;
/// How deep loops and branches may nest. The analyses recurse.
const MAX_NESTING: usize = 16;

/// Each function under `module` that has tiles, with the statistic that says why it must stay as it is, if it must.
pub(super) fn kernels(module: Op<'_>) -> Vec<(OpId, Option<&'static str>)> {
    let sharing = sharing_callees(module);
    let functions =
        module.walk().filter(|op| op.is(&tilir_func::FUNC) && op.walk().any(is_allocation));
    let obstacle = |function: Op<'_>| {
        if sharing.contains(&function.id()) {
            Some("kernels left: calls")
        } else if super::instructions_in(function).0 > MAX_INSTRUCTIONS {
            Some("kernels left: too large")
        } else {
            function.walk().find_map(|op| obstacle(op, function))
        }
    };
    functions.map(|function| (function.id(), obstacle(function))).collect()
}

fn obstacle(op: Op<'_>, function: Op<'_>) -> Option<&'static str> {
    let is_structured =
        op == function || match_op!(op, { _known @ For | If | Section => true, _ => false });
    let mut arguments = op.regions().filter(|_| op == function).flat_map(|body| body.arguments());
    if op.callee().is_some() {
        Some("kernels left: calls")
    } else if synchronizes(op) {
        Some("kernels left: flags of their own")
    } else if op.is(&TASSIGN)
        || op.is(&TGET_SCALE_ADDR)
        || op.is(&TILE_BUF_ADDR)
        || op
            .results()
            .any(|result| is_on_chip(result) && result.ty().downcast::<PointerType>().is_some())
        || arguments.any(is_on_chip)
        || op.is(&tilir_func::RETURN) && op.operands().any(is_on_chip)
    {
        Some("kernels left: tiles that are reached by address")
    } else if op.num_regions() == 0 {
        None
    } else if op.regions().any(|region| region.blocks().nth(1).is_some())
        || op.ancestors().nth(MAX_NESTING).is_some()
        || !is_structured && op.walk().any(|inner| inner.dialect_name() == tilir_pto::DIALECT.name)
    {
        Some("kernels left: control flow")
    } else {
        None
    }
}

fn is_on_chip(value: Value<'_>) -> bool {
    space_of(value).is_some_and(|space| space != AddressSpace::Gm)
}

/// Whether an op is part of the kernel's own plan for its buffers. A phase lets a store follow a product through the
/// accumulator without a flag.
fn synchronizes(op: Op<'_>) -> bool {
    match_op!(op, {
        product @ TMatmul | TMatmulAcc | TMatmulBias | TGemv | TGemvAcc | TGemvBias => product.acc_phase() != AccPhase::Unspecified,
        transfer @ TStore | TMov => transfer.st_phase() != StPhase::Unspecified,
        _ => !matches!(PipeSync::of(op), None | Some(PipeSync::Barrier(_) | PipeSync::Fence)),
    })
}

/// The functions that may hand data to another call in the buffers of their core. That leaves those which a kernel calls
/// once, as its only function for a kind of core.
fn sharing_callees(module: Op<'_>) -> hashbrown::HashSet<OpId> {
    let symbols = SymbolTables::under(module);
    let callee_of = |call: Op<'_>| match call.callee()? {
        Callee::Symbol(name) => symbols.resolve(call, name).map(Op::id),
        Callee::Value(_) => None,
    };
    let called: hashbrown::HashSet<_> = module.walk().filter_map(callee_of).collect();
    let mut sharing = hashbrown::HashSet::new();
    for caller in module.walk().filter(|op| op.is(&tilir_func::FUNC)) {
        let calls: Vec<_> =
            caller.walk().filter_map(|call| Some((call, callee_of(call)?))).collect();
        let kinds: Vec<_> =
            calls.iter().map(|&(_, callee)| kernel_kind(module.ir().op(callee))).collect();
        let has_own_cores = match kinds[..] {
            [_] => true,
            [Some(first), Some(second)] => first != second,
            _ => false,
        };
        let runs_once = |call: Op<'_>| call.ancestors().all(|op| op.interface::<Loop>().is_none());
        if !has_own_cores
            || called.contains(&caller.id())
            || caller.walk().any(is_allocation)
            || !calls.iter().all(|&(call, _)| runs_once(call))
        {
            sharing.extend(calls.iter().map(|&(_, callee)| callee));
        }
    }
    sharing
}

/// The buffers whose tiles may move. Where one core writes into a buffer of another, both rely on its addresses.
pub(super) fn private_buffers(module: Op<'_>) -> Vec<AddressSpace> {
    let mut buffers = {
        use AddressSpace::{Acc, Left, Mat, Right, Vec};
        vec![Vec, Mat, Left, Right, Acc]
    };
    for op in module.walk() {
        let model = Model::of(op);
        let tiles = || {
            model.accesses().iter().filter_map(|it| {
                Some((space_of(it.value().filter(|&it| is_on_chip(it))?)?, it.access))
            })
        };
        if tiles().any(|(space, _)| space == AddressSpace::Vec)
            && tiles().any(|(space, _)| space != AddressSpace::Vec)
        {
            buffers.retain(|&buffer| {
                !tiles().any(|(space, access)| space == buffer && access.writes())
            });
        }
    }
    buffers
}
