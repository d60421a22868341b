//! The folds and patterns. A fold to a value of another type does not happen.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::types::{Layout, flat_index};
use tilir_ir::{Shape, Use};
use tilir_shaped::mixed::are_all;
use tilir_shaped::rewrite::{always_reaches, replace_as, replace_with_cast, replace_with_size};
use tilir_shaped::{self as shaped, Mixed, Window, mixed, reshape};

use crate::*;

/// The source of the `memref.cast` that defines a value, unless it is unranked.
fn ranked_source(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_as::<Cast<'_>>()?.source())
        .filter(|&source| source.ty().rank().is_some() && source != value)
}

/// The source of the `memref.cast` that defines a value, if the cast only forgets sizes, strides or the offset.
pub fn precise_source(value: Value<'_>) -> Option<Value<'_>> {
    let source = ranked_source(value)?;
    let (from, to) = (source.ty().layout()?, value.ty().layout()?);
    let is_known = |(&old, &new): (&i64, &i64)| old != DYNAMIC || new == DYNAMIC;
    numbers(&from).zip(numbers(&to)).all(is_known).then_some(source)
}

fn numbers(layout: &Layout) -> impl Iterator<Item = &i64> {
    std::iter::once(&layout.offset).chain(&layout.sizes).chain(&layout.strides)
}

/// The fold of an op that works on buffers whatever their types tell: it uses them as they were before a `memref.cast`.
pub const WITHOUT_CASTS: Fold = Fold(without_casts);

fn without_casts<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let mut buffers = op.operand_uses().filter(|&operand| !is_stored(operand));
    buffers.find_map(|operand| {
        Some(Folded::with_operand(op, operand.index(), ranked_source(operand.value())?))
    })
}

/// Whether a use stores the buffer somewhere, rather than working on it.
fn is_stored(operand: Use<'_>) -> bool {
    operand.user().is(&STORE) && operand.index() == Store::OPERANDS.value.position()
}

pub(crate) fn fold_load<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let indices = &constants[Load::OPERANDS.indices.position()..];
    without_casts(op, constants).or_else(|| {
        constant_element(Load(op).memref(), || indices.iter().map(|&it| it?.as_i64()).collect())
    })
}

/// What a load from `memref` folds to if that is a constant global. `indices` gives them if they are known.
pub fn constant_element(
    memref: Value<'_>,
    indices: impl FnOnce() -> Option<Shape>,
) -> Option<Folded> {
    let getter: GetGlobal<'_> = memref.defined_as()?;
    let global: Global<'_> = getter.0.nearby_symbol(getter.name())?.cast()?;
    let elements = global.constant().and(global.initial_value())?.as_dense()?;
    require(!elements.is_empty())?;
    let position =
        if elements.is_splat() { 0 } else { flat_index(elements.ty().shape()?, &indices()?)? };
    elements.attr_at(position).map(Folded::from)
}

pub(crate) fn never_read(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let buffer = rw.op(id).only_result();
    require(buffer.uses().all(|operand| {
        operand.user().is(&DEALLOC) || operand.user().is(&STORE) && !is_stored(operand)
    }))?;
    for user in buffer.users().map(Op::id).collect::<Vec<_>>() {
        rw.erase(user);
    }
    rw.erase(id);
    Some(())
}

/// Inlines a scope that frees nothing, or whose end is that of the one around it.
pub(crate) fn inline_scope(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let is_own =
        |inner: &Op<'_>| inner.ancestors().skip(1).find(|&outer| ends_allocas(outer)) == Some(op);
    let may_allocate = |inner: &Op<'_>| inner.is(&ALLOCA) || !inner.is_registered();
    let is_last = op.next()?.has(Trait::Terminator)
        && op.parent_region()?.single_block().is_some()
        && ends_allocas(op.parent()?);
    require(is_last || !op.walk().filter(may_allocate).any(|inner| is_own(&inner)))?;
    let results = rw.inline_body(op.region(0).entry()?.id(), Position::Before(id), &[]);
    rw.replace(id, &results);
    Some(())
}

pub(crate) fn fold_dim<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let source = Dim(op).source();
    let dimension = shaped::asked_dimension(source, constants[Dim::OPERANDS.index])?;
    let of_subview = || {
        let view = source.defined_as::<SubView<'_>>()?;
        let Mixed::Dynamic(size) = Window::of(view.0).sizes[view.kept_dimensions()?[dimension]]
        else {
            return None;
        };
        Some(size.into())
    };
    shaped::size_of(source, dimension).or_else(of_subview).or_else(|| without_casts(op, constants))
}

/// Reads the size right after the reshape, since the list may change later.
pub(crate) fn dim_of_reshape(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let dim = Dim(rw.op(id));
    let (reshape, index) = (dim.source().defined_as::<Reshape<'_>>()?, dim.index());
    // Where the dimension is not asked for, the index need not be valid.
    let is_safe = shaped::dim_is_in_range(dim.source(), index) || always_reaches(reshape.0, dim.0);
    let follows_index = |outer: Op<'_>| {
        outer.block() == index.block() && index.defining_op().is_none_or(|it| it.is_before(outer))
    };
    require(is_safe && reshape.0.ancestors().any(follows_index))?;
    replace_with_size(
        rw,
        id,
        Position::After(reshape.0.id()),
        LOAD::build(reshape.shape(), &[index.id()]),
    )
}

pub(crate) fn fold_copy<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    op.operand_uses().find_map(|operand| {
        let (source, other) = (precise_source(operand.value())?, op.operand(1 - operand.index()));
        source
            .ty()
            .has_compatible_shape(other.ty())
            .then(|| Folded::with_operand(op, operand.index(), source))
    })
}

pub(crate) fn copy_of_nothing(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (source, target) = (CopyOp(rw.op(id)).source(), CopyOp(rw.op(id)).target());
    require(
        source == target
            || [source, target]
                .iter()
                .any(|it| it.ty().shape().is_some_and(|shape| shape.contains(&0))),
    )?;
    rw.erase(id);
    Some(())
}

pub(crate) fn fold_assume_alignment<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let inner = AssumeAlignment(op).memref().defined_as::<AssumeAlignment<'_>>()?;
    (inner.alignment() == AssumeAlignment(op).alignment()).then(|| inner.result().into())
}

/// Replaces the results that the type tells with constants, and then looks through a cast.
pub(crate) fn known_metadata(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (layout, uncast) = (op.only_operand().ty().layout()?, ranked_source(op.only_operand()));
    let uncast = uncast.filter(|source| source.ty().layout().is_some()).map(Value::id);
    let known = op
        .results()
        .skip(1)
        .zip(numbers(&layout))
        .filter(|&(result, &number)| number != DYNAMIC && !result.is_unused());
    let known: Vec<_> = known.map(|(result, &number)| (result.id(), number)).collect();
    require(!known.is_empty() || uncast.is_some())?;
    for (result, number) in known {
        let constant = rw.constant(rw.ctx().int_attr(TypeId::INDEX, number), TypeId::INDEX)?;
        rw.replace_all_uses(result, constant);
    }
    uncast
        .into_iter()
        .for_each(|source| rw.set_operand(id, ExtractStridedMetadata::OPERANDS.source, source));
    Some(())
}

pub(crate) fn fold_cast<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let (source, ty) = (Cast(op).source(), Cast(op).dest().ty());
    match ranked_source(source).filter(|first| source.ty() != ty && can_cast(first.ty(), ty)) {
        Some(first) => Some(Folded::with_operand(op, Cast::OPERANDS.source, first)),
        None => Some(source.into()),
    }
}

pub(crate) fn fold_memory_space_cast<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let source = MemorySpaceCast(op).source();
    match source.defined_as().map(MemorySpaceCast::source).filter(|&first| first != source) {
        Some(first) => Some(Folded::with_operand(op, MemorySpaceCast::OPERANDS.source, first)),
        None => Some(source.into()),
    }
}

pub(crate) fn fold_view<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let source = View(op).source();
    if let Some(allocated) =
        ranked_source(source).filter(|it| it.defined_by(&ALLOC).is_some() && is_plain(it.ty()))
    {
        return Some(Folded::with_operand(op, View::OPERANDS.source, allocated));
    }
    require(
        constants[View::OPERANDS.byte_shift]?.as_i64()? == 0
            && source.ty().static_shape().is_some(),
    )?;
    Some(source.into())
}

pub(crate) fn fold_transpose<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let (source, order) = (Transpose(op).source(), Transpose(op).permutation());
    if order.is_sorted() && source.ty() == op.only_result().ty() {
        return Some(source.into());
    }
    let inner = source.defined_as::<Transpose<'_>>().filter(|inner| inner.0 != op)?;
    let first = inner.permutation();
    let mut state = OpState::like(op).with(
        op.ctx(),
        Transpose::ATTRS.permutation,
        order.iter().map(|&at| first[at]).collect(),
    );
    state.operands[Transpose::OPERANDS.source] = inner.source().id();
    Some(Folded::update(state))
}

/// Expands the source of a cast that only forgets what is known, if the constants among the sizes allow its type.
pub(crate) fn expand_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (source, groups, mut sizes) =
        (precise_source(ExpandShape(op).src())?, reshape::groups(op), reshape::output_shape(op));
    mixed::absorb_constants(rw, &mut sizes, |size| size >= 0);
    let shape = mixed::numbers(&sizes);
    require(
        source.ty().shape()? == &reshape::collapsed_shape(&shape, &groups)[..]
            && op.only_result().ty().admits_shape(&shape),
    )?;
    let ty = expanded_type(source.ty(), &groups, &shape)?;
    replace_as(
        rw,
        id,
        reshape::build_expand(rw.ctx(), &EXPAND_SHAPE, source.id(), groups, &sizes),
        ty,
    )
}

/// Whether the source has the op's type, and that tells all of its layout.
fn keeps_static_layout(op: Op<'_>) -> bool {
    let ty = op.only_result().ty();
    op.operand(0).ty() == ty
        && ty.layout().is_some_and(|layout| numbers(&layout).all(|&number| number != DYNAMIC))
}

pub(crate) fn fold_subview<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let (source, window) = (SubView(op).source(), Window::of(op));
    let repeats = |inner| {
        are_all(op.ir(), &window.offsets, 0)
            && are_all(op.ir(), &window.strides, 1)
            && Window::of(inner).sizes == window.sizes
    };
    (keeps_static_layout(op) || source.defined_by(&SUBVIEW).is_some_and(repeats))
        .then(|| source.into())
}

/// Replaces a subview with one of this window of `source`, which leaves out the same dimensions.
fn replace_subview(
    rw: &mut Rewriter<'_>,
    id: OpId,
    source: ValueId,
    window: &Window,
) -> Option<()> {
    let (op, whole) = (rw.op(id), rw.value(source).ty());
    require(window.overrun(whole).is_none())?;
    let ty =
        whole.with_layout(&window_layout(whole, window)?.select(&SubView(op).kept_dimensions()?));
    replace_as(rw, id, window.state(op, &[source]), ty)
}

pub(crate) fn subview_of_constants(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = SubView(rw.op(id)).source();
    replace_subview(rw, id, source.id(), &Window::of(rw.op(id)).with_constants(source)?)
}

pub(crate) fn subview_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    replace_subview(rw, id, precise_source(SubView(op).source())?.id(), &Window::of(op))
}

pub(crate) fn subview_of_all(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = SubView(rw.op(id)).source();
    require(Window::of(rw.op(id)).is_all_of(source))?;
    replace_with_cast(rw, id, source.id())
}

/// Only the memory under the source counts, so the op looks through other views of it.
pub(crate) fn fold_reinterpret_cast<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let source = ReinterpretCast(op).source();
    let is_view = |inner: &Op<'_>| {
        inner.is(&REINTERPRET_CAST)
            || inner.is(&CAST)
            || inner.is(&SUBVIEW) && are_all(op.ir(), &Window::of(*inner).offsets, 0)
    };
    match source
        .defining_op()
        .filter(is_view)
        .map(|inner| inner.operand(0))
        .filter(|&first| first != source)
    {
        Some(first) => Some(Folded::with_operand(op, ReinterpretCast::OPERANDS.source, first)),
        None => keeps_static_layout(op).then(|| source.into()),
    }
}

/// A buffer that is put together again from its own metadata is that buffer.
pub(crate) fn reinterpret_own_metadata(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, window) = (rw.op(id), Window::of(rw.op(id)));
    let metadata = ReinterpretCast(op).source().defined_as::<ExtractStridedMetadata<'_>>()?;
    let layout = metadata
        .source()
        .ty()
        .layout()
        .filter(|layout| layout.sizes.len() == window.sizes.len())?;
    let mut pairs = window
        .lists()
        .into_iter()
        .flatten()
        .zip(metadata.0.results().skip(1).zip(numbers(&layout)));
    require(pairs.all(|(&given, (result, &number))| {
        given == Mixed::Dynamic(result.id()) || given.constant(rw) == Some(number)
    }))?;
    replace_with_cast(rw, id, metadata.source().id())
}

/// A buffer has the same memory under it as its base.
pub(crate) fn reinterpret_base_buffer(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let base = ReinterpretCast(rw.op(id)).source();
    let source = base.defined_as().map(ExtractStridedMetadata::source).filter(|&it| it != base)?;
    rw.set_operand(id, ReinterpretCast::OPERANDS.source, source.id());
    Some(())
}

pub(crate) fn reinterpret_constants(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, mut window) = (rw.op(id), Window::of(rw.op(id)));
    require(
        mixed::absorb_constants(rw, &mut window.offsets, |offset| offset >= 0)
            | mixed::absorb_constants(rw, &mut window.sizes, |size| size >= 0)
            | mixed::absorb_constants(rw, &mut window.strides, |_| true),
    )?;
    let [offsets, sizes, strides] = window.lists().map(|list| mixed::numbers(list));
    require(sizes.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    let ty = op.only_result().ty().with_layout(&Layout { offset: offsets[0], sizes, strides });
    replace_as(rw, id, window.state(op, &[ReinterpretCast(op).source().id()]), ty)
}
