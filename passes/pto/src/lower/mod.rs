//! The steps from a kernel as producers write it to one that maps onto C++, op by op.
//!
//! Unless a pass needs a module, it runs on any op and changes all that is inside.

mod buffers;
mod events;
mod helpers;
mod keys;
mod layouts;
mod moves;
mod peers;
mod pipeline;
mod queues;
mod sections;
mod target;
mod temporaries;

pub use buffers::ResolveBufferSelect;
pub use events::LowerEvents;
use hashbrown::HashSet;
pub use helpers::InlineHelpers;
pub use layouts::InferLayout;
pub use moves::{NormalizeMoves, RemoveIdentityMoves};
pub use peers::{InferQueueSplits, ResolveReservedBuffers};
pub use pipeline::{Level, LowerKernels, Synchronization};
pub use queues::{AssignQueueIds, LowerQueues, RepeatQuantVectors};
pub use sections::InferSections;
pub use target::ApplyTarget;
pub use temporaries::MaterializeTemporaries;
use tilir_ir::{Builder, Ir, Op, OpId, Position, TypeId, Value, ValueId};
use tilir_pto::{TileType, ops};

/// The ops at or under `root` that pass `test`, in order.
fn ops_where<'a>(root: Op<'a>, mut test: impl FnMut(Op<'a>) -> bool) -> Vec<OpId> {
    root.walk().filter(|&op| test(op)).map(Op::id).collect()
}

/// A builder whose ops go before `op`, with its location.
fn before(ir: &mut Ir, op: OpId) -> Builder<'_> {
    let loc = ir.op(op).loc();
    ir.builder(Position::Before(op), loc)
}

pub(crate) fn integer(builder: &mut Builder<'_>, ty: TypeId, value: i64) -> ValueId {
    let value = builder.ir.ctx().int_attr(ty, value);
    builder.value(&tilir_arith::CONSTANT, |state| state.attr("value", value).results(&[ty]))
}

fn tile_type(value: Value<'_>) -> Option<TileType> {
    value.ty().downcast().copied()
}

/// The index of the group of operands that `op` declares as `name`.
fn operand_group(op: Op<'_>, name: &str) -> Option<usize> {
    op.def().signature.operands.iter().position(|operand| operand.name == name)
}

/// The operand that `op` declares as `name`, if it has one.
fn operand<'a>(op: Op<'a>, name: &str) -> Option<Value<'a>> {
    op.operand_group(operand_group(op, name)?).next()
}

fn function_of(op: Op<'_>) -> Op<'_> {
    op.ancestors().find(|around| around.is(&tilir_func::FUNC)).unwrap_or(op)
}

/// The tiles that an op under `root` gives another address.
fn moved_tiles(root: Op<'_>) -> HashSet<ValueId> {
    let moved = root.walk().filter_map(|op| {
        let index = usize::from(op.is(&ops::TGET_SCALE_ADDR));
        (index == 1 || op.is(&ops::TASSIGN) || op.is(&ops::TPOP)).then(|| op.operand(index).id())
    });
    moved.collect()
}

/// Changes the type of each value under `root` for which `new_type` has another, and the
/// signatures of functions to match.
fn retype(ir: &mut Ir, root: OpId, new_type: impl Fn(Value<'_>) -> Option<TypeId>) {
    let values = ir.op(root).walk().flat_map(|op| {
        let blocks = op.regions().flat_map(|region| region.blocks());
        blocks.flat_map(|block| block.arguments()).chain(op.results())
    });
    let changes: Vec<_> = values.filter_map(|value| Some((value.id(), new_type(value)?))).collect();
    if changes.is_empty() {
        return;
    }
    changes.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));
    for function in ops_where(ir.op(root), |op| op.is(&tilir_func::FUNC)) {
        let view = tilir_func::Func(ir.op(function));
        let Some(entry) = view.body().entry() else { continue };
        let exit = view.0.region_exits().find(|exit| exit.is(&tilir_func::RETURN));
        let results = exit.map_or(view.result_types().into(), |exit| exit.operands().type_ids());
        let signature = ir.ctx().function_type(&entry.arguments().type_ids(), &results);
        ir.set_attr(function, "function_type", ir.ctx().type_attr(signature));
    }
}
