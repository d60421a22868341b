//! Simplifying the map of an `affine.apply` or of a memory access.

use tilir_ir::affine::{AffineExpr, AffineKind, AffineOp};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, Rewriter, require};

use super::{index_attr, set_map};
use crate::{Applied, Load, Mapped, accesses};

/// The value of an expression, if the constants of the operands give it one.
pub(super) fn constant_value(
    expr: &AffineExpr,
    applied: &Applied,
    constants: &Constants<'_>,
) -> Option<i64> {
    match expr.kind() {
        AffineKind::Constant(value) => Some(value),
        AffineKind::Binary(op, lhs, rhs) => op.apply(
            constant_value(lhs, applied, constants)?,
            constant_value(rhs, applied, constants)?,
        ),
        _ => constants[applied.position_of(expr)?]?.as_i64(),
    }
}

fn divides_by_zero(expr: &AffineExpr, applied: &Applied, constants: &Constants<'_>) -> bool {
    let mut found = false;
    expr.walk(&mut |part| {
        if let AffineKind::Binary(
            AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv,
            lhs,
            rhs,
        ) = part.kind()
        {
            let [lhs, rhs] = [lhs, rhs].map(|side| constant_value(side, applied, constants));
            found |= lhs.is_some() && rhs == Some(0);
        }
    });
    found
}

pub(crate) fn fold_apply(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let applied = Mapped(op).applied();
    let result = &applied.map.results[0];
    if let Some(operand) = applied.operand_for(result) {
        return Some(operand.into());
    }
    if let Some(value) = constant_value(result, &applied, constants) {
        return Some(index_attr(op, value).into());
    }
    require(divides_by_zero(result, &applied, constants))?;
    Some(op.ctx().dialect_attr(tilir_ub::PoisonValue).into())
}

/// Takes the `affine.apply` ops that define the operands into the map, and simplifies it.
pub(crate) fn compose_map(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (slot, inputs, old) = match op.cast::<Mapped<'_>>() {
        Some(view) => (Mapped::ATTRS.map.slot, 0..op.num_operands(), view.applied()),
        None => {
            accesses(op).first().map(|access| (access.slot, access.inputs(), access.indices()))?
        }
    };
    let new = old.composed(op).canonical(op).narrowed(op.ir());
    require(new != old)?;
    let mut state = OpState::like(op);
    set_map(&mut state, op.ctx(), slot, inputs, &new);
    rw.update(id, &state);
    Some(())
}

/// An access does not need the cast of a ranked memref.
pub(crate) fn skip_casts(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    accesses(op).iter().find_map(|access| {
        let source = access.memref().defined_by(&tilir_memref::CAST)?.only_operand();
        require(source.ty().rank().is_some() && !op.parent_region()?.is_graph())?;
        Some(Folded::with_operand(op, access.position, source))
    })
}

pub(crate) fn fold_load(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let indices = || {
        let access = accesses(op)[0].indices();
        let constants = &constants[Load::OPERANDS.indices.position()..];
        access.map.results.iter().map(|it| constant_value(it, &access, constants)).collect()
    };
    skip_casts(op, constants).or_else(|| tilir_memref::constant_element(Load(op).memref(), indices))
}
