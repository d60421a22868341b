//! Ops on the result of a `linalg.fill`.

use std::iter::successors;

use tilir_affine::build::compute;
use tilir_ir::affine::AffineExpr;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{Shape, ValueIds};
use tilir_shaped::rewrite::LOOKAHEAD;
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
    let (mut window, low) = (Window::of(insert.0), pad.padding().low);
    let ends_search = |below: &Value<'_>| {
        below.defined_by(&INSERT_SLICE).is_none_or(|it| !are_disjoint(&window, &Window::of(it)))
    };
    let below = successors(Some(insert.dest()), dest_of).take(LOOKAHEAD).find(ends_search)?;
    require(pads_with(pad.0, filled(below)?.0))?;
    // The product of two values need not be affine.
    let is_known = |entry: &Mixed| entry.constant(rw).is_some();
    require(low.iter().zip(&window.strides).all(|(low, step)| is_known(low) || is_known(step)))?;
    let (source, dest) = (pad.source().id(), insert.dest().id());
    let mut b = rw.builder();
    for ((offset, &stride), low) in window.offsets.iter_mut().zip(&window.strides).zip(low) {
        let shifted = AffineExpr::symbol(0) * AffineExpr::symbol(1) + AffineExpr::symbol(2);
        *offset = compute(&mut b, &shifted, &[], &[low, stride, *offset]);
    }
    window.sizes =
        (0..window.sizes.len()).map(|dimension| size_of(&mut b, source, dimension)).collect();
    // An empty source may start outside the tensor, which is valid only for an offset that is a value.
    let is_negative = |offset: &Mixed| matches!(offset, Mixed::Static(..0));
    if window.offsets.iter().any(is_negative) || window.overrun(b.ir.value(dest).ty()).is_some() {
        window.offsets.iter_mut().for_each(|it| *it = Mixed::Dynamic(index_value(&mut b, *it)));
    }
    let state = window.state(rw.op(op), &[source, dest]);
    rw.replace_with(op, state);
    Some(())
}

fn dest_of<'a>(inserted: &Value<'a>) -> Option<Value<'a>> {
    Some(inserted.defined_as::<InsertSlice<'_>>()?.dest())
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
