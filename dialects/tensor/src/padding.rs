//! The fold and the patterns of `tensor.pad`.

use tilir_ir::Shape;
use tilir_ir::affine::{AffineExpr, AffineMap, AffineOp};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_shaped::rewrite::{always_reaches, replace_as, replace_with_cast};
use tilir_shaped::{Mixed, MixedList, mixed};

use crate::{Cast, ExtractSlice, Pad, Padding, Window, precise_source, refines, yielded};

pub(crate) fn fold<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let source = Pad(op).source();
    (Pad(op).nofold().is_none() && source.ty().static_shape().is_some()).then(|| source.into())
}

pub(crate) fn of_nothing(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (pad, Padding { low, high }) = (Pad(rw.op(id)), Pad(rw.op(id)).padding());
    require(pad.nofold().is_none() && mixed::are_all(rw, &low, 0) && mixed::are_all(rw, &high, 0))?;
    replace_with_cast(rw, id, pad.source().id())
}

/// The op's type with the sizes that padding `source` gives, unless they contradict it.
fn precise_type(pad: Pad<'_>, padding: &Padding, source: Value<'_>) -> Option<TypeId> {
    let (ty, inferred) = (pad.result().ty(), pad.0.ctx().ty(padding.result_type(source.ty())));
    require(ty.has_compatible_shape(inferred))?;
    Some(
        ty.with_shape(
            &ty.shape()?
                .iter()
                .zip(inferred.shape()?)
                .map(|(&own, &size)| own.max(size))
                .collect::<Shape>(),
        ),
    )
}

/// Describes an op with the attributes of `pad`, and another source and padding.
fn rebuilt(pad: Pad<'_>, padding: &Padding, source: ValueId) -> OpState {
    let (mut state, nofold) = (padding.state(pad.0.ctx(), source), Pad::ATTRS.nofold.slot);
    (state.slots[nofold], state.discardable) =
        (pad.0.slots()[nofold], pad.0.discardable().to_vec());
    state
}

pub(crate) fn of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (pad, padding) = (Pad(rw.op(id)), Pad(rw.op(id)).padding());
    let source = precise_source(pad.source()).filter(|&source| source != pad.source())?;
    replace_as(rw, id, rebuilt(pad, &padding, source.id()), precise_type(pad, &padding, source)?)
}

/// Takes the sizes that the only user, a cast, adds. The cast must run whenever the op does.
pub(crate) fn before_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, result) = (rw.op(id), Pad(rw.op(id)).result());
    let cast: Cast<'_> = result.users().next().filter(|_| result.has_one_use())?.cast()?;
    require(always_reaches(op, cast.0))?;
    let (cast, ty) = (cast.0.id(), cast.dest().ty());
    require(ty != result.ty() && refines(ty, result.ty()))?;
    let (result, ty) = (result.id(), ty.id());
    rw.modify(id, |ir| ir.set_type(result, ty));
    rw.replace(cast, &[result]);
    Some(())
}

/// Makes numbers of constant amounts, if that adds to the type.
pub(crate) fn constant_amounts(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (pad, mut padding) = (Pad(rw.op(id)), Pad(rw.op(id)).padding());
    for amounts in [&mut padding.low, &mut padding.high] {
        mixed::absorb_constants(rw, amounts, |amount| amount >= 0);
    }
    let ty =
        precise_type(pad, &padding, pad.source()).filter(|&ty| ty != pad.result().type_id())?;
    replace_as(rw, id, rebuilt(pad, &padding, pad.source().id()), ty)
}

/// The one value that an op pads with.
fn only_value(pad: Pad<'_>) -> Option<Value<'_>> {
    require(pad.0.is_effect_free())?;
    yielded(pad.0).filter(|value| value.block() != pad.region().entry())
}

/// Merges two ops that pad with the same value. A sum of amounts that are not constants needs the affine dialect.
pub(crate) fn of_padding(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Pad(rw.op(id));
    let inner = outer.source().defined_as::<Pad<'_>>().filter(|inner| inner.0 != outer.0)?;
    require(
        outer.nofold().is_none()
            && inner.nofold().is_none()
            && only_value(outer)? == only_value(inner)?,
    )?;
    let (first, second) = (inner.padding(), outer.padding());
    let pairs: Vec<_> = second
        .low
        .iter()
        .zip(&first.low)
        .chain(second.high.iter().zip(&first.high))
        .map(|(&a, &b)| [a, b])
        .collect();
    let sum = |[a, b]: [Mixed; 2]| match (a.constant(rw), b.constant(rw)) {
        (Some(a), Some(b)) => a.checked_add(b).filter(|&sum| sum >= 0).map(Mixed::Static),
        (Some(0), _) => Some(b),
        (_, Some(0)) => Some(a),
        _ => None,
    };
    let sums: Vec<_> = pairs.iter().copied().map(sum).collect();
    require(!sums.contains(&None) || rw.ctx().dialect("affine").is_some())?;
    // Any value stands for a sum that is yet to be built, since only numbers count for the type.
    let unbuilt = Mixed::Dynamic(inner.source().id());
    let padding = |sums: &[Option<Mixed>]| {
        let (low, high) = sums.split_at(sums.len() / 2);
        let [low, high] = [low, high]
            .map(|sums| sums.iter().map(|sum| sum.unwrap_or(unbuilt)).collect::<MixedList>());
        Padding { low, high }
    };
    let (source, ty) = (inner.source().id(), precise_type(outer, &padding(&sums), inner.source())?);
    let sums: Vec<_> = sums
        .into_iter()
        .zip(pairs)
        .map(|(sum, pair)| sum.or_else(|| Some(build_sum(rw, pair))))
        .collect();
    replace_as(rw, id, rebuilt(Pad(rw.op(id)), &padding(&sums), source), ty)
}

fn build_sum(rw: &mut Rewriter<'_>, terms: [Mixed; 2]) -> Mixed {
    let mut operands = Vec::new();
    let [lhs, rhs] = terms.map(|term| match term {
        Mixed::Static(number) => AffineExpr::constant(number),
        Mixed::Dynamic(value) => {
            operands.push(value);
            AffineExpr::dim(operands.len() as u32 - 1)
        }
    });
    let map = AffineMap {
        dims: operands.len() as u32,
        symbols: 0,
        results: vec![AffineExpr::binary(AffineOp::Add, lhs, rhs)],
    };
    let state = OpState::named(rw.ctx(), "affine.apply", Loc::UNKNOWN)
        .attr("map", rw.ctx().intern_attr(AttrKind::AffineMap(map)));
    Mixed::Dynamic(rw.build_value(state.operands(&operands).results(&[TypeId::INDEX])))
}

/// The slice that an op pads at the high ends only, if it has unit strides and all dimensions.
fn padded_slice(pad: Pad<'_>) -> Option<(ExtractSlice<'_>, Window)> {
    let slice = pad.source().defined_as::<ExtractSlice<'_>>()?;
    let (window, ir) = (Window::of(slice.0), pad.0.ir());
    let is_plain =
        mixed::are_all(ir, &window.strides, 1) && mixed::are_all(ir, &pad.padding().low, 0);
    (is_plain && slice.source().ty().rank() == slice.result().ty().rank())
        .then_some((slice, window))
}

/// Tiling pads a slice in one dimension, and then a slice of that in another. One slice and one padding do the same.
pub(crate) fn of_slice_of_padding(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Pad(rw.op(id));
    let (second, mut window) = padded_slice(outer)?;
    let inner = second
        .source()
        .defined_as::<Pad<'_>>()
        .filter(|inner| inner.0 != outer.0 && inner.nofold().is_none())?;
    let (first, first_window) = padded_slice(inner)?;
    require(only_value(outer)? == only_value(inner)?)?;
    let (mut padding, is_zero) = (outer.padding(), |entry: Mixed| entry.constant(rw) == Some(0));
    for (at, &added) in inner.padding().high.iter().enumerate() {
        if !is_zero(added) {
            let whole = Some(inner.result().ty().shape()?[at]);
            require(is_zero(padding.high[at]) && window.sizes[at].constant(rw) == whole)?;
            (padding.high[at], window.sizes[at]) = (added, first_window.sizes[at]);
        }
        if is_zero(window.offsets[at]) {
            window.offsets[at] = first_window.offsets[at];
        } else {
            require(is_zero(first_window.offsets[at]))?;
        }
    }
    let (whole, ty) = (first.source(), outer.result().ty());
    let part = rw.ctx().ty(whole.ty().with_shape(&mixed::numbers(&window.sizes)));
    require(
        window.overrun(whole.ty()).is_none()
            && rw.ctx().ty(padding.result_type(part)).admits_shape(ty.shape()?),
    )?;
    let (state, ty) = (window.state(first.0, &[whole.id()]).results(&[part.id()]), ty.id());
    let slice = rw.build_value(state);
    replace_as(rw, id, rebuilt(Pad(rw.op(id)), &padding, slice), ty)
}
