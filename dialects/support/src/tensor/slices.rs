//! The ops that read and replace a window of a tensor.

use smallvec::SmallVec;
use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;

use super::{
    Cast, ExtractSlice, INSERT_SLICE, InsertSlice, ParallelInsertSlice, cast_to, precise_source,
    refines,
};
use crate::memref::{ReinterpretCast, SubView};
use crate::mixed::{self, Mixed, MixedList};

/// For each list of a window: what an entry is, its operands, and its attribute.
pub(crate) const LISTS: [(&str, &str, &str); 3] = [
    ("offset", "offsets", "static_offsets"),
    ("size", "sizes", "static_sizes"),
    ("stride", "strides", "static_strides"),
];

/// The format of an op that takes a window of a tensor or a memref.
pub(crate) const EXTRACT_FORMAT: &str = "$source `` custom<Window>($offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    attr-dict `:` type($source) `to` type($result)";

pub(super) const INSERT_FORMAT: &str = "$source `into` $dest ``
    custom<Window>($offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    attr-dict `:` type($source) `into` type($dest)";

pub(super) const INSERT_PATTERNS: Patterns = patterns![insert_constant_window, insert_of_casts];

pub(crate) const WINDOW: Directive = Directive {
    name: "Window",
    parse: |p, draft| (0..LISTS.len()).try_for_each(|list| parse_list(p, draft, list)),
    print: |p, op| {
        for (list, open) in Window::of(op).lists().into_iter().zip(["[", " [", " ["]) {
            mixed::print(p, open, "]", op.ir(), list);
        }
    },
};

/// Reads one of the [`LISTS`].
pub(crate) fn parse_list(p: &mut Parser<'_>, draft: &mut Draft, list: usize) -> Result {
    let ((_, group, attr), (numbers, operands)) = (LISTS[list], mixed::parse(p, "[", "]")?);
    draft.set_operands(group, &operands);
    draft.state.set_inherent(attr, p.ctx().int_array_attr(TypeId::I64, &numbers));
    Ok(())
}

/// The part of a tensor that a slice op works on, with one entry of each list for each dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Where it starts.
    pub offsets: MixedList,
    /// How many elements it has.
    pub sizes: MixedList,
    /// How far apart they are.
    pub strides: MixedList,
}

/// The numbers and the operands of each of the [`LISTS`].
pub(crate) fn stored_lists(op: Op<'_>) -> [(&[i64], Values<'_>); 3] {
    match_op!(op, {
        it @ ExtractSlice | InsertSlice | ParallelInsertSlice | SubView | ReinterpretCast => [
            (it.static_offsets(), it.offsets()),
            (it.static_sizes(), it.sizes()),
            (it.static_strides(), it.strides()),
        ],
        _ => panic!("'{}' has no window", op.name()),
    })
}

/// The source and the destination of an `insert_slice` or a `parallel_insert_slice`.
fn source_and_dest(insert: Op<'_>) -> [Value<'_>; 2] {
    match_op!(insert, {
        it @ InsertSlice | ParallelInsertSlice => [it.source(), it.dest()],
        _ => panic!("'{}' inserts no slice", insert.name()),
    })
}

impl Window {
    /// The window of an `extract_slice`, an `insert_slice`, a `parallel_insert_slice` or a view of a memref.
    pub fn of(op: Op<'_>) -> Self {
        let [offsets, sizes, strides] =
            stored_lists(op).map(|(numbers, values)| mixed::join(numbers, values));
        Self { offsets, sizes, strides }
    }

    pub(crate) fn lists(&self) -> [&MixedList; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// Describes an op of the same kind as `op` on this window of other tensors.
    fn state(&self, op: Op<'_>, tensors: &[ValueId]) -> OpState {
        let mut state = OpState::new(op.def(), op.loc());
        tensors.iter().for_each(|&tensor| state.push_operand_group(&[tensor]));
        for (list, (_, _, name)) in self.lists().into_iter().zip(LISTS) {
            mixed::add_to(&mut state, op.ctx(), name, list);
        }
        state
    }

    /// The window with numbers for its constant operands, if it has any that are valid.
    fn with_constants(mut self, whole: Value<'_>) -> Option<Self> {
        let changed = mixed::absorb_constants(whole.ir(), &mut self.offsets, |offset| offset >= 0)
            | mixed::absorb_constants(whole.ir(), &mut self.sizes, |size| size >= 0)
            | mixed::absorb_constants(whole.ir(), &mut self.strides, |stride| stride != 0);
        (changed && self.overrun(whole.ty()).is_none()).then_some(self)
    }

    /// The first dimension in which the window is known to leave a tensor.
    pub fn overrun(&self, whole: Type<'_>) -> Option<usize> {
        whole.shape()?.iter().enumerate().position(|(index, &extent)| {
            let [offset, size, stride] = self.lists().map(|list| list[index].stored());
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            match size {
                _ if extent == DYNAMIC || offset == DYNAMIC => false,
                0 => offset > extent,
                _ if size == DYNAMIC || stride == DYNAMIC => offset >= extent,
                _ => offset >= extent || !(0..extent.into()).contains(&last),
            }
        })
    }

    /// Whether the window is known to stay inside a tensor.
    pub(super) fn is_inside(&self, whole: Type<'_>) -> bool {
        let mut entries = self.lists().into_iter().flatten();
        whole.static_shape().is_some()
            && entries.all(|entry| matches!(entry, Mixed::Static(_)))
            && self.overrun(whole).is_none()
    }

    /// Which dimensions a slice of a shape has, if leaving out sizes of 1 can give that shape.
    pub(crate) fn kept_dimensions(&self, slice: &[i64]) -> Option<SmallVec<[usize; 4]>> {
        let mut kept = SmallVec::new();
        for (index, size) in self.sizes.iter().map(|size| size.stored()).enumerate() {
            if slice.get(kept.len()) == Some(&size) {
                kept.push(index)
            } else {
                require(size == 1)?
            }
        }
        (kept.len() == slice.len()).then_some(kept)
    }

    /// The type that a slice gets when its window becomes `new`.
    fn slice_type_under(&self, new: &Self, slice: Type<'_>) -> Option<TypeId> {
        let kept = self.kept_dimensions(slice.shape()?)?;
        Some(slice.with_shape(
            &kept.into_iter().map(|index| new.sizes[index].stored()).collect::<Shape>(),
        ))
    }

    /// The window with the sizes that a more precise type of its slice tells.
    fn refined(&self, slice: Type<'_>, precise: Type<'_>) -> Option<Self> {
        let mut refined = self.clone();
        for (index, &size) in
            self.kept_dimensions(slice.shape()?)?.into_iter().zip(precise.shape()?)
        {
            if size != DYNAMIC {
                refined.sizes[index] = Mixed::Static(size);
            }
        }
        Some(refined)
    }

    fn is_all_of(&self, whole: Value<'_>) -> bool {
        let all = |list: &[Mixed], number| {
            list.iter().all(|entry| entry.constant(whole.ir()) == Some(number))
        };
        let sizes = self.sizes.iter().map(|size| size.constant(whole.ir()));
        all(&self.offsets, 0)
            && all(&self.strides, 1)
            && whole.ty().shape().is_some_and(|shape| sizes.eq(shape.iter().copied().map(Some)))
    }
}

pub(crate) fn verify(op: Op<'_>, whole: Value<'_>, slice: Value<'_>) -> Result {
    let (whole, slice) = (whole.ty(), slice.ty());
    for ((noun, _, _), (numbers, values)) in LISTS.into_iter().zip(stored_lists(op)) {
        mixed::check(op, noun, numbers, values, whole.rank().unwrap_or(0))?;
        if let Some(negative) =
            numbers.iter().find(|&&number| number < 0 && number != DYNAMIC && noun != "stride")
        {
            return Err(op.error(format_args!("has the {noun} {negative}, but needs 0 or more")));
        }
    }
    let window = Window::of(op);
    ensure!(
        op,
        slice.element() == whole.element()
            && window.kept_dimensions(slice.shape().unwrap_or_default()).is_some(),
        "has a slice of type '{slice}', but its sizes call for '{}', perhaps without dimensions of size 1",
        op.ctx().ty(whole.with_shape(&mixed::numbers(&window.sizes)))
    );
    window.overrun(whole).map_or(Ok(()), |index| {
        Err(op.error(format_args!("reaches outside '{whole}' in dimension {index}")))
    })
}

pub(super) fn verify_insert(op: Op<'_>) -> Result {
    let [source, dest] = source_and_dest(op);
    verify(op, dest, source)
}

pub(super) fn fold_extract<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (slice, window) = (ExtractSlice(op), Window::of(op));
    let (source, ty) = (slice.source(), slice.result().type_id());
    let splat = constants[ExtractSlice::OPERANDS.source]
        .and_then(Attr::as_dense)
        .filter(|dense| dense.is_splat());
    if let Some(splat) =
        splat.and_then(|splat| op.ctx().dense_attr(ty, splat.bytes_at(0).into_owned()))
    {
        return Some(splat.into());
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
