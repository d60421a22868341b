//! The folds and patterns that merge a `collapse_shape` or an `expand_shape` with the op before it.

use std::ops::Range;

use tilir_arith::{IntegerOverflowFlags, MULI, WrappingOp};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::types::{count_dynamic, dynamic_product};

use crate::reshape::{Groups, build_collapse, build_expand, collapsed_shape, groups, output_shape};
use crate::rewrite::{ShapedOps, replace_as, replace_with_cast};
use crate::{Mixed, MixedList, has_identity_layout, mixed};

fn shape(value: Value<'_>) -> &[i64] {
    value.ty().shape().unwrap_or_default()
}

/// The op before a reshape, if it is of a kind.
fn producer<'a>(op: Op<'a>, kind: &OpDef) -> Option<Op<'a>> {
    op.operand(0).defined_by(kind).filter(|&inner| inner != op)
}

/// Whether the sizes follow from their product.
fn is_determined(sizes: &[i64]) -> bool {
    count_dynamic(sizes) == 0 || count_dynamic(sizes) == 1 && !sizes.contains(&0)
}

/// Folds a reshape of a constant, one that changes nothing, and one that undoes the op before it.
pub fn fold<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (source, result) = (op.operand(0), op.only_result());
    if source.ty() == result.ty() {
        return Some(source.into());
    }
    if let Some(dense) = constants[0].and_then(Attr::as_dense) {
        require(dense.ty().element_count() == result.ty().element_count())?;
        return Some(op.ctx().dense_attr(result.type_id(), dense.data().clone())?.into());
    }
    let ops = ShapedOps::of(result.ty())?;
    let inner = producer(op, if op.is(ops.expand) { ops.collapse } else { ops.expand })?;
    let (own, sizes) = (groups(op), shape(result));
    let has_same_sizes = is_determined(sizes)
        || own == groups(inner)
            && (op.is(ops.collapse) || own.into_iter().all(|group| is_determined(&sizes[group])));
    has_same_sizes.then(|| inner.operand(0).into())
}

/// Replaces an op with a `collapse_shape` of `source`, if that has the op's type.
fn replace_with_collapse(
    rw: &mut Rewriter<'_>,
    id: OpId,
    source: ValueId,
    groups: Groups,
) -> Option<()> {
    let (from, to) = (rw.value(source).ty(), rw.op(id).only_result().ty());
    let ops = ShapedOps::of(to)?;
    require((ops.collapsed_type)(from, &groups)? == to.id())?;
    require(!groups.is_empty() || from.shape()?.iter().all(|&size| size == 1 || size == DYNAMIC))?;
    rw.replace_with(id, build_collapse(rw.ctx(), ops.collapse, source, groups).results(&[to.id()]));
    Some(())
}

/// Whether an `expand_shape` with these groups can turn one type into another.
fn can_expand(from: Type<'_>, groups: &[Range<usize>], to: Type<'_>) -> Option<()> {
    let sizes = to.shape()?;
    require(from.shape()? == &collapsed_shape(sizes, groups)[..])?;
    require(!groups.is_empty() || sizes.iter().all(|&size| size == 1 || size == DYNAMIC))?;
    require((ShapedOps::of(to)?.expanded_type)(from, groups, sizes)? == to.id())
}

/// Replaces an `expand_shape` with one of `source`, if that can have the op's type.
fn expand_from(rw: &mut Rewriter<'_>, id: OpId, source: ValueId, groups: Groups) -> Option<()> {
    let op = rw.op(id);
    can_expand(rw.value(source).ty(), &groups, op.only_result().ty())?;
    rw.replace_with(id, build_expand(rw.ctx(), op.def(), source, groups, &output_shape(op)));
    Some(())
}

fn have_identity_layouts(outer: Op<'_>, inner: Op<'_>) -> bool {
    [inner.operand(0), outer.operand(0), outer.only_result()]
        .iter()
        .all(|value| has_identity_layout(value.ty()))
}

/// Merges two ops that both collapse or both expand.
pub fn two_of_a_kind(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let inner = producer(op, op.def()).filter(|&inner| have_identity_layouts(op, inner))?;
    let is_collapse = op.is(ShapedOps::of(op.only_result().ty())?.collapse);
    let (coarse, fine) =
        if is_collapse { (groups(op), groups(inner)) } else { (groups(inner), groups(op)) };
    let merged =
        coarse.into_iter().map(|group| fine[group.start].start..fine[group.end - 1].end).collect();
    let source = inner.operand(0).id();
    if is_collapse {
        replace_with_collapse(rw, id, source, merged)
    } else {
        expand_from(rw, id, source, merged)
    }
}

/// For each of the `coarse` groups, the `fine` ones that it is made of, unless one of those crosses its end.
fn groups_of_groups(coarse: &[Range<usize>], fine: &[Range<usize>]) -> Option<Groups> {
    let mut start = 0;
    let next = |group: &Range<usize>| {
        let end = start + 1 + fine[start..].iter().position(|part| part.end == group.end)?;
        Some(std::mem::replace(&mut start, end)..end)
    };
    coarse.iter().map(next).collect()
}

/// Builds the product of some sizes.
fn product(rw: &mut Rewriter<'_>, sizes: &[Mixed]) -> Option<Mixed> {
    let (mut number, mut values) = (1, Vec::new());
    for &size in sizes {
        match size {
            Mixed::Static(factor) => number = dynamic_product(number, factor),
            Mixed::Dynamic(value) => values.push(value),
        }
    }
    if !values.is_empty() && number != 1 {
        values.push(rw.constant(rw.ctx().int_attr(TypeId::INDEX, number), TypeId::INDEX)?);
    }
    let multiply = |lhs, rhs| {
        rw.build_value(MULI::build(lhs, rhs).with(
            rw.ctx(),
            WrappingOp::ATTRS.overflow,
            IntegerOverflowFlags::NSW,
        ))
    };
    Some(values.into_iter().reduce(multiply).map_or(Mixed::Static(number), Mixed::Dynamic))
}

/// Merges a `collapse_shape` with the `expand_shape` before it.
pub fn collapse_of_expand(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (ty, ops) = (op.only_result().ty(), ShapedOps::of(op.only_result().ty())?);
    let inner = producer(op, ops.expand).filter(|&inner| have_identity_layouts(op, inner))?;
    let (source, merging, splitting) = (inner.operand(0), groups(op), groups(inner));
    if splitting.len() > merging.len() {
        return replace_with_collapse(rw, id, source.id(), groups_of_groups(&merging, &splitting)?);
    }
    let composed = groups_of_groups(&splitting, &merging)?;
    if splitting.len() == merging.len() {
        return replace_with_cast(rw, id, source.id());
    }
    can_expand(source.ty(), &composed, ty)?;
    let (source, given) = (source.id(), output_shape(inner));
    // The sizes must be dynamic where the type's are, and their static parts must not overflow.
    let fixed = |size: &Mixed| if let Mixed::Static(number) = *size { number } else { 1 };
    require(collapsed_shape(&mixed::numbers(&given), &merging)[..] == *ty.shape()?)?;
    require(
        merging.iter().all(|group| {
            given[group.clone()].iter().map(fixed).fold(1, dynamic_product) != DYNAMIC
        }),
    )?;
    rw.ctx().dialect("arith")?;
    let sizes: MixedList =
        merging.into_iter().map(|group| product(rw, &given[group])).collect::<Option<_>>()?;
    rw.replace_with(id, build_expand(rw.ctx(), ops.expand, source, composed, &sizes));
    Some(())
}

/// The groups that collapse the shape `from` into `to`, if the products of both being equal makes that right.
/// A size of 1 joins the group after it, or else the last.
fn find_groups(from: &[i64], to: &[i64]) -> Option<Groups> {
    require(is_determined(to) && from.len() >= to.len())?;
    if from == to {
        return Some((0..to.len()).map(|dimension| dimension..dimension + 1).collect());
    }
    /// How many of the sizes, and at least one, have a static product.
    fn length<'s>(sizes: impl Iterator<Item = &'s i64>, wanted: i64) -> Option<usize> {
        let mut products = sizes.take_while(|&&size| size != DYNAMIC).scan(1, |product, &size| {
            *product = dynamic_product(*product, size);
            Some(*product)
        });
        Some(products.position(|product| product == wanted)? + 1)
    }
    let dynamic = to.iter().position(|&size| size == DYNAMIC);
    let (mut groups, mut rest) = (Groups::from_elem(0..0, to.len()), 0..from.len());
    for index in 0..dynamic.unwrap_or(to.len()) {
        groups[index] = rest.start..rest.start + length(from[rest.clone()].iter(), to[index])?;
        rest.start = groups[index].end;
    }
    for index in (dynamic.map_or(to.len(), |index| index + 1)..to.len()).rev() {
        groups[index] = rest.end - length(from[rest.clone()].iter().rev(), to[index])?..rest.end;
        rest.end = groups[index].start;
    }
    match dynamic {
        Some(index) => groups[index] = rest,
        None => groups.last_mut().into_iter().for_each(|last| last.end = from.len()),
    }
    (collapsed_shape(from, &groups)[..] == *to).then_some(groups)
}

/// Merges an `expand_shape` with the `collapse_shape` before it.
pub fn expand_of_collapse(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let inner = producer(op, ShapedOps::of(op.only_result().ty())?.collapse)?;
    let source = inner.operand(0);
    if !have_identity_layouts(op, inner) {
        require(source.ty().static_shape()? == shape(op.only_result()))?;
        return replace_with_cast(rw, id, source.id());
    }
    let mut sides = [(shape(source), groups(inner)), (shape(op.only_result()), groups(op))];
    require(sides[0].0.len() != sides[1].0.len())?;
    let is_collapse = sides[0].0.len() > sides[1].0.len();
    sides.sort_by_key(|(sizes, _)| sizes.len());
    let [(short, short_groups), (long, long_groups)] = sides;
    let mut composed =
        if short_groups.is_empty() { find_groups(long, short)? } else { Groups::new() };
    for (wide, narrow) in long_groups.into_iter().zip(short_groups) {
        let found = find_groups(&long[wide.clone()], &short[narrow])?;
        composed.extend(
            found.into_iter().map(|group| wide.start + group.start..wide.start + group.end),
        );
    }
    let source = source.id();
    if is_collapse {
        replace_with_collapse(rw, id, source, composed)
    } else {
        expand_from(rw, id, source, composed)
    }
}

/// Collapses the source of a cast that only forgets what is known.
pub fn collapse_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (ops, own) = (ShapedOps::of(op.only_result().ty())?, groups(op));
    let source = (ops.precise_source)(op.operand(0))?;
    require(
        source != op.operand(0)
            && (!own.is_empty() || shape(source).iter().all(|&size| size == 1 || size == DYNAMIC)),
    )?;
    let ty = (ops.collapsed_type)(source.ty(), &own)?;
    let mut state = OpState::like(op);
    state.operands[0] = source.id();
    replace_as(rw, id, state, ty)
}
