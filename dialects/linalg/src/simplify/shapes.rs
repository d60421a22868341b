//! Making the types of operands as precise as is known.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{Definition, Shape, TypeIds, ValueIds};
use tilir_shaped::rewrite::always_reaches;
use tilir_tensor::{Cast, cast_to, precise_source, refines};

use crate::indexing::projected_loops;
use crate::structured::{shape_of, tensor_types};
use crate::verify::check_extents;
use crate::{BROADCAST, MAP, REDUCE, Structured, TRANSPOSE, loop_sources};

/// Gives the operands the sizes that other operands have for the same loops.
pub fn infer_sizes(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let structured = rw.op(op).cast::<Structured<'_>>()?;
    require(
        structured.0.operands().any(|it| it.ty().is_tensor() && shape_of(it).contains(&DYNAMIC)),
    )?;
    let (operands, given) = (structured.0.operands().ids(), structured.0.operands().type_ids());
    let types = inferred_types(structured, &given)?;
    require(types != given && agree(structured, &types))?;
    rebuild(rw, op, operands, &types);
    Some(())
}

/// Takes the operands from before casts that only forget sizes.
pub fn absorb_casts(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let structured = rw.op(op).cast::<Structured<'_>>()?;
    let before_cast = |operand: Value<'_>| {
        let source = operand.defined_by(&tilir_memref::CAST).map(Op::only_operand);
        let source =
            source.filter(|it| it.ty().shape().is_some() && !needs_equal_sizes(structured));
        source.or_else(|| precise_source(operand)).map(Value::id)
    };
    require(structured.0.operands().any(|it| before_cast(it).is_some()))?;
    let operands: ValueIds =
        structured.0.operands().map(|it| before_cast(it).unwrap_or(it.id())).collect();
    let types =
        valid_types(structured, operands.iter().map(|&it| rw.value(it).type_id()).collect())?;
    rebuild(rw, op, operands, &types);
    Some(())
}

/// Moves a cast that adds sizes to a result in front of the op, to its output.
pub fn cast_of_structured(rw: &mut Rewriter<'_>, cast: OpId) -> Option<()> {
    let (source, precise) = (Cast(rw.op(cast)).source(), Cast(rw.op(cast)).dest().ty());
    let Definition::Result(op, index) = source.definition()? else { return None };
    let structured = op.cast::<Structured<'_>>()?;
    require(
        precise != source.ty() && refines(precise, source.ty()) && always_reaches(op, rw.op(cast)),
    )?;
    let mut types = op.operands().type_ids();
    types[structured.inputs().len() + index] = precise.id();
    let types = valid_types(structured, types)?;
    let (op, operands) = (op.id(), op.operands().ids());
    let new = rebuild(rw, op, operands, &types);
    let result = rw.op(new).result(index).id();
    let (ty, loc) = (rw.op(cast).only_result().type_id(), rw.op(cast).loc());
    let result = cast_to(rw, Position::Before(cast), result, ty, loc);
    rw.replace(cast, &[result]);
    Some(())
}

/// Whether a size that is static in one operand must be so in all.
fn needs_equal_sizes(op: Structured<'_>) -> bool {
    [&MAP, &REDUCE, &TRANSPOSE, &BROADCAST].iter().any(|def| op.0.is(def))
}

/// The types that `op` needs in order to be valid with operands of nearly these types, if there are any.
fn valid_types(op: Structured<'_>, types: TypeIds) -> Option<TypeIds> {
    let types = if needs_equal_sizes(op) { inferred_types(op, &types)? } else { types };
    agree(op, &types).then_some(types)
}

fn shapes<'a>(op: Structured<'a>, types: &[TypeId]) -> Vec<&'a [i64]> {
    let shape = |&ty| Some(op.0.ctx().ty(ty)).filter(|ty| !ty.is_vector())?.shape();
    types.iter().map(|ty| shape(ty).unwrap_or_default()).collect()
}

/// Whether the verifier would accept the shapes. Where it would not, the op has undefined behaviour, and stays as it is.
fn agree(op: Structured<'_>, types: &[TypeId]) -> bool {
    let (maps, shapes) = (op.maps(), shapes(op, types));
    let sources = loop_sources(&maps).into_iter().flatten();
    let sizes: Shape = sources.map(|(operand, dimension)| shapes[operand][dimension]).collect();
    !op.0.is(&crate::SCALED_CONTRACT)
        && (sizes.contains(&DYNAMIC) || check_extents(&maps, shapes.into_iter(), &sizes).is_ok())
}

/// The types with each size that one of them has for the same loop, unless they contradict each other.
fn inferred_types(op: Structured<'_>, types: &[TypeId]) -> Option<TypeIds> {
    let (maps, shapes) = (op.maps(), shapes(op, types));
    let loops = maps.iter().map(|map| projected_loops(map)).collect::<Option<Vec<_>>>()?;
    let mut sizes: Shape = smallvec::smallvec![DYNAMIC; maps.first()?.dims as usize];
    for (&at, &size) in loops.iter().flatten().zip(shapes.into_iter().flatten()) {
        let known = &mut sizes[at as usize];
        require(size == DYNAMIC || *known == DYNAMIC || *known == size)?;
        *known = size.max(*known);
    }
    let refined = |(&ty, loops): (&TypeId, &Shape)| {
        let shape: Shape = loops.iter().map(|&at| sizes[at as usize]).collect();
        if shape.is_empty() { ty } else { op.0.ctx().ty(ty).with_shape(&shape) }
    };
    Some(types.iter().zip(&loops).map(refined).collect())
}

/// Replaces a structured op with one on `operands` cast to `types`, and casts its results back.
fn rebuild(rw: &mut Rewriter<'_>, op: OpId, mut operands: ValueIds, types: &[TypeId]) -> OpId {
    let (position, loc) = (Position::Before(op), rw.op(op).loc());
    for (operand, &ty) in operands.iter_mut().zip(types) {
        *operand = cast_to(rw, position, *operand, ty, loc);
    }
    let outputs = operands[Structured(rw.op(op)).inputs().len()..].iter();
    let result_types = tensor_types(outputs.map(|&output| rw.value(output)));
    let (state, body) =
        (OpState { operands, result_types, ..OpState::like(rw.op(op)) }, rw.op(op).region(0).id());
    let state = state.region(rw.take_blocks(body));
    replace_with_casts(rw, op, state)
}

/// Replaces `op` with one whose results may have other sizes in their types.
pub(super) fn replace_with_casts(rw: &mut Rewriter<'_>, op: OpId, state: OpState) -> OpId {
    let (position, loc) = (Position::Before(op), rw.op(op).loc());
    let new = rw.build_at(position, state);
    let mut results = rw.op(new).results().ids();
    for (result, ty) in results.iter_mut().zip(rw.op(op).results().type_ids()) {
        *result = cast_to(rw, position, *result, ty, loc);
    }
    rw.replace(op, &results);
    new
}
