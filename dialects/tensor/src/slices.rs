//! The ops that read and replace a window of a tensor.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;

use tilir_shaped::Window;
use tilir_shaped::window::verify;

use super::{
    Cast, ExtractSlice, INSERT_SLICE, InsertSlice, ParallelInsertSlice, cast_to, precise_source,
    refines,
};

pub(super) const INSERT_FORMAT: &str = "$source `into` $dest ``
    custom<Window>($offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    attr-dict `:` type($source) `into` type($dest)";

pub(super) const INSERT_PATTERNS: Patterns = patterns![insert_constant_window, insert_of_casts];

/// The source and the destination of an `insert_slice` or a `parallel_insert_slice`.
fn source_and_dest(insert: Op<'_>) -> [Value<'_>; 2] {
    match_op!(insert, {
        it @ InsertSlice | ParallelInsertSlice => [it.source(), it.dest()],
        _ => panic!("'{}' inserts no slice", insert.name()),
    })
}

pub(super) fn verify_insert(op: Op<'_>) -> Result {
    let [source, dest] = source_and_dest(op);
    verify(op, dest, source)
}

pub(super) fn fold_extract<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (slice, window) = (ExtractSlice(op), Window::of(op));
    let (source, ty) = (slice.source(), slice.result().type_id());
    if let Some(splat) =
        crate::simplify::resized_splat(op, constants[ExtractSlice::OPERANDS.source])
    {
        return Some(splat);
    }
    if source.type_id() == ty && window.is_all_of(source) {
        return Some(source.into());
    }
    let insert = source.defined_as::<InsertSlice<'_>>()?;
    (Window::of(insert.0) == window).then(|| insert.source().into())
}

pub(super) fn fold_insert<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let ([source, dest], window) = (source_and_dest(op), Window::of(op));
    let has_same_window = |other: Op<'_>| other != op && Window::of(other) == window;
    if source.ty() == dest.ty() && window.is_all_of(dest) {
        return Some(source.into());
    }
    if let Some(overwritten) =
        dest.defined_as::<InsertSlice<'_>>().filter(|it| has_same_window(it.0))
    {
        return Some(Folded::with_operand(op, InsertSlice::OPERANDS.dest, overwritten.dest()));
    }
    let extract = source.defined_as::<ExtractSlice<'_>>();
    let puts_back = extract.is_some_and(|it| it.source() == dest && has_same_window(it.0));
    (puts_back || window.sizes.iter().any(|size| size.constant(op.ir()) == Some(0)))
        .then(|| dest.into())
}

/// Replaces an op with one whose result, if it has one, may have a more precise type.
fn replace_and_cast(rw: &mut Rewriter<'_>, id: OpId, state: OpState) {
    let (loc, types) = (state.loc, rw.op(id).results().type_ids());
    let new = rw.build_at(Position::Before(id), state);
    let mut results = rw.op(new).results().ids();
    for (result, ty) in results.iter_mut().zip(types) {
        *result = cast_to(rw, Position::Before(id), *result, ty, loc);
    }
    rw.replace(id, &results);
}

pub(super) fn extract_constant_window(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, old) = (rw.op(id), Window::of(rw.op(id)));
    let new = old.clone().with_constants(ExtractSlice(op).source())?;
    let state = new
        .state(op, &[ExtractSlice(op).source().id()])
        .results(&[old.slice_type_under(&new, ExtractSlice(op).result().ty())?]);
    replace_and_cast(rw, id, state);
    Some(())
}

pub(super) fn extract_from_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let source = precise_source(ExtractSlice(op).source())?;
    require(source != ExtractSlice(op).source() && Window::of(op).overrun(source.ty()).is_none())?;
    rw.set_operand(id, ExtractSlice::OPERANDS.source, source.id());
    Some(())
}

/// A cast that adds sizes to a slice adds them to its window.
pub(super) fn cast_of_slice(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let cast = Cast(rw.op(id));
    let (slice, from, to) =
        (cast.source().defined_as::<ExtractSlice<'_>>()?, cast.source().ty(), cast.dest().ty());
    require(refines(to, from))?;
    let window = Window::of(slice.0)
        .refined(from, to)
        .filter(|window| window.overrun(slice.source().ty()).is_none())?;
    rw.replace_with(id, window.state(slice.0, &[slice.source().id()]).results(&[to.id()]));
    Some(())
}

fn insert_constant_window(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, old) = (rw.op(id), Window::of(rw.op(id)));
    let [source, dest] = source_and_dest(op);
    let new = old.clone().with_constants(dest)?;
    let ty = old.slice_type_under(&new, source.ty())?;
    let (source, dest) = (source.id(), dest.id());
    // Nothing but insertions may stand in an `scf.forall.in_parallel`.
    let place = Position::Before(if op.is(&INSERT_SLICE) { id } else { op.parent()?.id() });
    let source = cast_to(rw, place, source, ty, op.loc());
    let state = new.state(rw.op(id), &[source, dest]);
    replace_and_cast(rw, id, state);
    Some(())
}

fn insert_of_casts(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let old @ [old_source, _] = source_and_dest(op);
    let [source, dest] = old.map(|value| precise_source(value).unwrap_or(value));
    require([source, dest] != old)?;
    let window = Window::of(op)
        .refined(old_source.ty(), source.ty())
        .filter(|window| window.overrun(dest.ty()).is_none())?;
    let state = window.state(op, &[source.id(), dest.id()]);
    replace_and_cast(rw, id, state);
    Some(())
}
