//! Canonicalization.

pub mod copies;
pub mod fills;
pub mod packs;
pub mod shapes;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Patterns, Rewriter, require};
use tilir_ir::{DialectExtension, patterns};
use tilir_tensor as tensor;

use crate::Structured;
use crate::body::has_own_body;

/// The canonicalization patterns that start from a tensor op and look at linalg ops before it.
pub static TENSOR_PATTERNS: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&tensor::CAST], &patterns![shapes::cast_of_structured]),
        (&[&tensor::EXTRACT], &patterns![fills::extract_of_fill]),
        (&[&tensor::COLLAPSE_SHAPE, &tensor::EXPAND_SHAPE], &patterns![fills::reshape_of_fill]),
        (&[&tensor::CONCAT], &patterns![fills::concat_of_fills]),
        (&[&tensor::PAD], &patterns![fills::pad_of_fill]),
        (&[&tensor::INSERT_SLICE], &patterns![fills::insert_pad_into_fill]),
    ],
    ..DialectExtension::of("tensor")
};

/// Those of all the dialect's ops.
pub const PATTERNS: Patterns = patterns![empty_memref, shapes::infer_sizes, shapes::absorb_casts];

/// An op on a memref without elements runs no iteration.
fn empty_memref(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let is_empty = |ty: Type<'_>| ty.is_memref() && ty.shape().is_some_and(|it| it.contains(&0));
    require(rw.op(op).cast::<Structured<'_>>()?.0.operands().types().any(is_empty))?;
    rw.erase(op);
    Some(())
}

/// The op, if it computes a tensor and does what its name says.
fn on_tensors(op: Op<'_>) -> Option<Op<'_>> {
    (op.num_results() == 1 && !has_own_body(op)).then_some(op)
}

/// Replaces `op` with what `build` makes before it.
fn replace_by(
    rw: &mut Rewriter<'_>,
    op: OpId,
    build: impl FnOnce(&mut Builder<'_>) -> ValueId,
) -> Option<()> {
    let value = build(&mut rw.builder());
    rw.replace(op, &[value]);
    Some(())
}

/// The splat constant that an op gives which only moves the elements of a splat.
fn moved_splat(op: Op<'_>, source: Option<Attr<'_>>) -> Option<AttrId> {
    let dense = source?.as_dense().filter(|dense| dense.is_splat())?;
    let ty = on_tensors(op)?.only_result().ty();
    ty.static_shape()?;
    op.ctx().splat_attr(ty.id(), dense.attr_at(0)?)
}
