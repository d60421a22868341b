//! The canonicalization patterns, and the edits that they share.

pub(crate) mod conditionals;
pub(crate) mod forall;
pub(crate) mod forwarding;
pub(crate) mod inlining;
pub(crate) mod parallel;
pub(crate) mod sequential;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::Rewriter;
use tilir_ir::{Definition, ValueIds};
use tilir_tensor as tensor;

/// Makes an `arith.constant` before the matched op.
fn constant(rw: &mut Rewriter<'_>, value: AttrId) -> ValueId {
    rw.build_value(tilir_arith::CONSTANT::build(rw.ctx(), rw.ctx().attr(value)))
}

/// Whether a value is an argument or a result of one of the blocks of a region.
fn is_local_to(value: Value<'_>, region: Region<'_>) -> bool {
    value.block().and_then(Block::region) == Some(region)
}

/// Whether a region has no block, or only a terminator.
fn does_nothing(region: Region<'_>) -> bool {
    region.entry().is_none_or(|block| block.first_op() == block.last_op())
}

/// The position of a value among the arguments of a block, if it is one.
fn argument_position(value: Value<'_>, block: Block<'_>) -> Option<usize> {
    let Definition::Argument(owner, position) = value.definition()? else { return None };
    (owner == block).then_some(position)
}

/// The position of a value among the results of an op, if it is one.
fn result_position(value: Value<'_>, op: Op<'_>) -> Option<usize> {
    let Definition::Result(owner, position) = value.definition()? else { return None };
    (owner == op).then_some(position)
}

/// The values whose flag in `is_dropped` is not set.
fn kept<'a>(values: Values<'a>, is_dropped: &[bool]) -> impl Iterator<Item = Value<'a>> {
    values.zip(is_dropped).filter(|&(_, dropped)| !dropped).map(|(value, _)| value)
}

/// Makes an op before `old` that takes over its regions. The caller replaces `old`.
fn rebuild(rw: &mut Rewriter<'_>, old: OpId, mut state: OpState) -> OpId {
    for index in 0..rw.op(old).num_regions() {
        state.regions.push(rw.take_blocks(rw.op(old).region(index).id()));
    }
    rw.build_at(Position::Before(old), state)
}

/// Replaces an op with one like it that lacks some results, which must be unused.
fn drop_results(rw: &mut Rewriter<'_>, old: OpId, is_dropped: &[bool]) -> OpId {
    let results: ValueIds = kept(rw.op(old).results(), is_dropped).map(Value::id).collect();
    let result_types = results.iter().map(|&result| rw.value(result).type_id()).collect();
    let new = rebuild(rw, old, OpState { result_types, ..OpState::like(rw.op(old)) });
    for (index, result) in results.into_iter().enumerate() {
        rw.replace_all_uses(result, rw.op(new).result(index).id());
    }
    rw.erase(old);
    new
}

/// Gives a tensor another type. Its users get a cast back, at `position`, unless they are `exempt`.
fn retype(
    rw: &mut Rewriter<'_>,
    value: ValueId,
    ty: TypeId,
    position: Position,
    loc: Loc,
    exempt: impl Fn(tilir_ir::Use<'_>) -> bool,
) {
    let old = rw.value(value).type_id();
    rw.untracked().set_type(value, ty);
    let cast = tensor::cast_to(rw, position, value, old, loc);
    let cast_op = rw.value(cast).defining_op().map(Op::id);
    rw.replace_uses_if(value, cast, |operand| {
        Some(operand.user().id()) != cast_op && !exempt(operand)
    });
}
