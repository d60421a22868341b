//! The steps from a kernel as producers write it to one that maps onto C++, op by op.
//!
//! Unless a pass needs a module, it runs on any op and changes all that is inside.

mod buffers;
mod capacity;
mod events;
mod helpers;
mod layouts;
mod moves;
mod peers;
mod pipeline;
mod queue_slots;
mod queues;
mod sections;
mod target;

pub use buffers::ResolveBufferSelect;
pub use events::LowerEvents;
pub use helpers::InlineHelpers;
pub use layouts::InferLayout;
pub use moves::{NormalizeMoves, RemoveIdentityMoves};
pub use peers::{InferQueueSplits, ResolveReservedBuffers};
pub use pipeline::{Level, LowerKernels, Synchronization};
pub use queues::{AssignQueueIds, LowerQueues, RepeatQuantVectors};
pub use sections::InferSections;
pub(crate) use sections::create_section;
pub use target::ApplyTarget;
use tilir_ir::conversion::{Conversion, Target, TypeConverter};
use tilir_ir::{Builder, Ir, Op, OpId, Position, Result, TypeId, Value, ValueId, builtin};
use tilir_pto::TileType;

/// The ops at or under `root` that pass `test`, in order.
pub(crate) fn ops_where<'a>(root: Op<'a>, mut test: impl FnMut(Op<'a>) -> bool) -> Vec<OpId> {
    root.walk().filter(|&op| test(op)).map(Op::id).collect()
}

/// The modules at or under `root`, outermost first. Those inside other ops are left out.
fn modules(root: Op<'_>) -> Vec<OpId> {
    let (mut modules, mut walk) = (Vec::new(), root.walk());
    while let Some(op) = walk.next() {
        if op.is(&builtin::MODULE) {
            modules.push(op.id());
        } else {
            walk.skip_regions();
        }
    }
    modules
}

/// A builder whose ops go before `op`, with its location.
pub(crate) fn before(ir: &mut Ir, op: OpId) -> Builder<'_> {
    let loc = ir.op(op).loc();
    ir.builder(Position::Before(op), loc)
}

pub(crate) fn integer(builder: &mut Builder<'_>, ty: TypeId, value: i64) -> ValueId {
    let ctx = builder.ctx();
    builder.create_value(tilir_arith::CONSTANT::build(ctx, ctx.attr(ctx.int_attr(ty, value))))
}

fn tile_type(value: Value<'_>) -> Option<TileType> {
    value.ty().downcast().copied()
}

pub(crate) fn function_of(op: Op<'_>) -> Op<'_> {
    op.ancestors().find(|around| around.is(&tilir_func::FUNC)).unwrap_or(op)
}

/// Converts the types of the values and functions under `root`. Every op stays, with its new types.
fn convert_types(ir: &mut Ir, root: OpId, types: TypeConverter<'_>) -> Result {
    // Few values change, if any. Finding them where they are defined is much quicker than having
    // the conversion ask about every operand of every op.
    let mut is_affected = vec![false; ir.op_count()];
    for op in ir.op(root).walk() {
        let mut check = |value: Value<'_>| {
            if types.convert_value(value) != value.type_id() {
                value.users().chain([op]).for_each(|op| is_affected[op.id().index()] = true);
            }
        };
        op.results().for_each(&mut check);
        if op.num_regions() > 0 {
            let blocks = op.regions().flat_map(|region| region.blocks());
            blocks.flat_map(|block| block.arguments()).for_each(check);
            // A function's signature may change though none of its arguments does.
            is_affected[op.id().index()] |= op.is(&tilir_func::FUNC) && !types.is_legal(op);
        }
    }
    if !is_affected.contains(&true) {
        return Ok(());
    }
    let target = Target::default().legal_with_converted_types(|op| is_affected[op.id().index()]);
    Conversion::new(types, target).apply(ir, root).map(drop)
}
