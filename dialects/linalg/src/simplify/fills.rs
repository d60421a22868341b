//! Ops on the result of a `linalg.fill`.

use tilir_affine::build::compute;
use tilir_ir::affine::AffineExpr;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{Shape, ValueIds};
use tilir_shaped::{Mixed, Window};
use tilir_tensor::{EMPTY, INSERT_SLICE, InsertSlice, PAD, Pad};

use super::{on_tensors, replace_by};
use crate::build::{index_value, size_of};
use crate::structured::element_type;
use crate::{FILL, Pack, build};

/// The scalar and the output of the fill that defines a tensor.
fn filled(tensor: Value<'_>) -> Option<(Value<'_>, Value<'_>)> {
    let fill = on_tensors(tensor.defined_by(&FILL)?)?;
    Some((fill.operand(0), fill.operand(1))).filter(|(scalar, _)| !scalar.ty().is_tensor())
}

fn are_equal(a: Value<'_>, b: Value<'_>) -> bool {
    a == b || a.constant().is_some() && a.constant() == b.constant()
}

/// For a copy, a transpose or a pack.
pub fn moved_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mover = on_tensors(rw.op(op))?;
    let ((scalar, _), init) = (filled(mover.operand(0))?, mover.operand(1));
    require(scalar.ty() == element_type(init))?;
    if let Some(pack) = mover.cast::<Pack<'_>>() {
        require(init.has_one_use() && pack.padding_value().is_none_or(|it| are_equal(it, scalar)))?;
    }
    let (scalar, init) = (scalar.id(), init.id());
    replace_by(rw, op, |b| build::fill(b, scalar, init))
}

pub fn copy_over_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let init = filled(on_tensors(rw.op(op))?.operand(1))?.1.id();
    rw.set_operand(op, 1, init);
    Some(())
}

pub fn extract_of_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let scalar = filled(rw.op(op).operand(0))?.0.id();
    rw.replace(op, &[scalar]);
    Some(())
}

/// Does what `op` does to the outputs of fills, and fills the result.
fn fill_afterwards(
    rw: &mut Rewriter<'_>,
    op: OpId,
    scalar: ValueId,
    inits: &[ValueId],
) -> Option<()> {
    let mut state = OpState::like(rw.op(op));
    state.operands[..inits.len()].copy_from_slice(inits);
    replace_by(rw, op, |b| {
        let init = b.create_value(state);
        build::fill(b, scalar, init)
    })
}

pub fn reshape_of_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (scalar, init) = filled(rw.op(op).operand(0))?;
    fill_afterwards(rw, op, scalar.id(), &[init.id()])
}

pub fn concat_of_fills(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (scalar, _) = filled(rw.op(op).operands().next()?)?;
    let init =
        |input| filled(input).filter(|&(it, _)| are_equal(it, scalar)).map(|(_, init)| init.id());
    let inits: ValueIds = rw.op(op).operands().map(init).collect::<Option<_>>()?;
    fill_afterwards(rw, op, scalar.id(), &inits)
}

fn pads_with(pad: Op<'_>, scalar: Value<'_>) -> bool {
    let body = pad.region(0).entry();
    pad.is_effect_free()
        && body.and_then(Block::last_op).is_some_and(|end| are_equal(end.only_operand(), scalar))
}

pub fn pad_of_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pad = Pad(rw.op(op));
    let ((scalar, _), ty) = (filled(pad.source())?, pad.result().ty());
    require(pad.nofold().is_none() && pads_with(pad.0, scalar))?;
    let (scalar, source, padding) = (scalar.id(), pad.source().id(), pad.padding());
    let (shape, ty) = (Shape::from(ty.shape()?), ty.id());
    replace_by(rw, op, |b| {
        let mut sizes = ValueIds::new();
        for at in (0..shape.len()).filter(|&at| shape[at] == DYNAMIC) {
            let terms = [size_of(b, source, at), padding.low[at], padding.high[at]];
            let sum = AffineExpr::symbol(0) + AffineExpr::symbol(1) + AffineExpr::symbol(2);
            let size = compute(b, &sum, &[], &terms);
            sizes.push(index_value(b, size));
        }
        let empty = b.create_value(EMPTY::build(&sizes).results(&[ty]));
        build::fill(b, scalar, empty)
    })
}

/// Padding need not be inserted where a fill has put the same value.
pub fn insert_pad_into_fill(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = InsertSlice(rw.op(op));
    let pad = Pad(insert.source().defined_by(&PAD)?);
    require(insert.source().ty().rank() == insert.dest().ty().rank())?;
    let (mut window, mut below) = (Window::of(insert.0), insert.dest());
    while let Some(earlier) = below.defined_by(&INSERT_SLICE) {
        require(are_disjoint(&window, &Window::of(earlier)))?;
        below = InsertSlice(earlier).dest();
    }
    require(pads_with(pad.0, filled(below)?.0))?;
    let (source, dest, low) = (pad.source().id(), insert.dest().id(), pad.padding().low);
    let mut b = rw.builder();
    for ((offset, &stride), low) in window.offsets.iter_mut().zip(&window.strides).zip(low) {
        let shifted = AffineExpr::symbol(0) * AffineExpr::symbol(1) + AffineExpr::symbol(2);
        *offset = compute(&mut b, &shifted, &[], &[low, stride, *offset]);
    }
    window.sizes =
        (0..window.sizes.len()).map(|dimension| size_of(&mut b, source, dimension)).collect();
    let state = window.state(rw.op(op), &[source, dest]);
    rw.replace_with(op, state);
    Some(())
}

fn are_disjoint(a: &Window, b: &Window) -> bool {
    let span = |window: &Window, at: usize| match window.lists().map(|list| list[at]) {
        [Mixed::Static(first), Mixed::Static(size), Mixed::Static(stride @ 1..)] => {
            Some((first, first.checked_add((size - 1).checked_mul(stride)?)?))
        }
        _ => None,
    };
    (0..a.sizes.len())
        .filter_map(|at| span(a, at).zip(span(b, at)))
        .any(|(a, b)| a.1 < b.0 || b.1 < a.0)
}
