//! The folds and patterns that serve both tensors and buffers, and what they are made of.

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::{Shape, ValueIds};

/// How many ops a pattern looks at or copies, so that a pass takes linear time.
pub const LOOKAHEAD: usize = 64;

/// The interface of the tensor and the memref dialect that tells shared rewrites its ops and its rules for types.
pub struct ShapedOps {
    /// Its `cast`.
    pub cast: &'static OpDef,
    /// Its `collapse_shape`.
    pub collapse: &'static OpDef,
    /// Its `expand_shape`.
    pub expand: &'static OpDef,
    /// Whether a cast may turn the first type into the second.
    pub can_cast: fn(Type<'_>, Type<'_>) -> bool,
    /// The source of the cast that defines a value, if the cast only forgets what is known.
    pub precise_source: fn(Value<'_>) -> Option<Value<'_>>,
    /// The type that collapsing these groups of a type gives.
    pub collapsed_type: fn(Type<'_>, &[Range<usize>]) -> Option<TypeId>,
    /// The type that expanding a type into these groups of these sizes gives.
    pub expanded_type: ExpandedType,
}

type ExpandedType = fn(Type<'_>, &[Range<usize>], &[i64]) -> Option<TypeId>;

impl ShapedOps {
    /// Those for a tensor or a memref type, if the context has its dialect.
    pub fn of(ty: Type<'_>) -> Option<&'static Self> {
        ty.ctx().dialect_interface(if ty.is_memref() { "memref" } else { "tensor" })
    }
}

/// Replaces an op with a new one whose result has the type `ty`, and a cast of that if the old type is another.
/// The new op takes over the regions. Nothing happens if no cast joins the types.
pub fn replace_as(rw: &mut Rewriter<'_>, id: OpId, mut state: OpState, ty: TypeId) -> Option<()> {
    let old = rw.op(id).only_result().ty();
    let (ops, old_id) = (ShapedOps::of(old)?, old.id());
    require((ops.can_cast)(rw.ctx().ty(ty), old))?;
    let regions: Vec<_> = rw.op(id).regions().map(Region::id).collect();
    state.regions = regions.into_iter().map(|region| rw.take_blocks(region)).collect();
    state.result_types = [ty][..].into();
    let mut value = rw.build_value(state);
    if ty != old_id {
        value = rw.build_value(rw.state(ops.cast).operands(&[value]).results(&[old_id]));
    }
    rw.replace(id, &[value]);
    Some(())
}

/// Replaces an op with a value, and a cast of it if its type is another. Nothing happens if no cast joins the types.
pub fn replace_with_cast(rw: &mut Rewriter<'_>, id: OpId, mut value: ValueId) -> Option<()> {
    let (old, new) = (rw.op(id).only_result(), rw.value(value));
    let (ops, ty) = (ShapedOps::of(old.ty())?, old.type_id());
    require(old != new && (ops.can_cast)(new.ty(), old.ty()))?;
    if new.type_id() != ty {
        value = rw.build_value(rw.state(ops.cast).operands(&[value]).results(&[ty]));
    }
    rw.replace(id, &[value]);
    Some(())
}

/// Moves the [`DynamicSize`](crate::DynamicSize)s that are constants into the type.
pub fn constant_sizes(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (group, ty) = (crate::dynamic_size_group(op)?, op.only_result().ty());
    let (sizes, known) = (op.operand_group(group), |size: Value<'_>| {
        size.constant()?.as_i64().filter(|&size| size >= 0)
    });
    require(sizes.clone().any(|size| known(size).is_some()))?;
    let mut shape = Shape::from(ty.shape()?);
    for (extent, size) in shape.iter_mut().filter(|extent| **extent == DYNAMIC).zip(sizes.clone()) {
        *extent = known(size).unwrap_or(DYNAMIC);
    }
    let mut groups: Vec<ValueIds> =
        (0..op.def().signature.operands.len()).map(|index| op.operand_group(index).ids()).collect();
    groups[group] = sizes.filter(|&size| known(size).is_none()).map(Value::id).collect();
    let OpState { operands, segments, .. } =
        OpState::grouped(op.def(), &groups.iter().map(|group| &group[..]).collect::<Vec<_>>());
    let (state, ty) = (OpState { operands, segments, ..OpState::like(op) }, ty.with_shape(&shape));
    replace_as(rw, id, state, ty)
}

/// Folds an op to its first operand, which happens only if that has the result's type.
pub const TO_SOURCE: Fold = Fold(|op, _| Some(op.operand(0).into()));

/// Folds a `rank`.
pub const RANK: Fold = Fold(|op, _| {
    Some(op.ctx().int_attr(TypeId::INDEX, op.only_operand().ty().rank()? as i64).into())
});

/// Replaces a `dim` with an element of the list of sizes that its source was reshaped with.
pub fn replace_with_size(
    rw: &mut Rewriter<'_>,
    dim: OpId,
    position: Position,
    read: OpState,
) -> Option<()> {
    rw.ctx().dialect("arith")?;
    let read = rw.build_at(position, read);
    let size = rw.op(read).only_result();
    if size.ty().is_index() {
        rw.replace(dim, &[size.id()]);
    } else {
        let state = tilir_arith::INDEX_CAST::build(size).results(&[TypeId::INDEX]);
        let cast = rw.build_at(Position::After(read), state);
        rw.replace(dim, &[rw.op(cast).only_result().id()]);
    }
    Some(())
}

/// The ops that follow one in its block, as far as a pattern may look.
pub fn following(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    std::iter::successors(op.next(), |op| op.next()).take(LOOKAHEAD)
}

/// Whether `later` is known to run whenever `op` does, so that what it assumes holds at `op` too. An assertion or a call
/// between them might stop the program first.
pub fn always_reaches(op: Op<'_>, later: Op<'_>) -> bool {
    let may_stop = |between: Op<'_>| !between.effects_all(|effect| effect.value.is_some());
    op.block() == later.block()
        && following(op).find(|&next| next == later || may_stop(next)) == Some(later)
}
