//! The strided part of a tensor or a buffer that a slice or a view works on.

use smallvec::SmallVec;
use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;

use crate::mixed::{self, Mixed, MixedList};

/// For each list of a window: what an entry is, its operands, and its attribute.
pub const LISTS: [(&str, &str, &str); 3] = [
    ("offset", "offsets", "static_offsets"),
    ("size", "sizes", "static_sizes"),
    ("stride", "strides", "static_strides"),
];

/// The format of an op that takes a window of a tensor or a memref.
pub const EXTRACT_FORMAT: &str = "$source `` custom<Window>($offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
    attr-dict `:` type($source) `to` type($result)";

/// `[%i, 0] [4, 4] [1, 1]`
pub const WINDOW: Directive = Directive {
    name: "Window",
    parse: |p, draft| (0..LISTS.len()).try_for_each(|list| parse_list(p, draft, list)),
    print: |p, op| {
        for (list, open) in Window::of(op).lists().into_iter().zip(["[", " [", " ["]) {
            mixed::print(p, open, "]", op.ir(), list);
        }
    },
};

/// Reads one of the [`LISTS`].
pub fn parse_list(p: &mut Parser<'_>, draft: &mut Draft, list: usize) -> Result {
    let (_, group, attr) = LISTS[list];
    mixed::parse_into(p, draft, group, attr)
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

/// The interface of an op that has a [`Window`]: the numbers and the operands of each of the [`LISTS`].
pub struct HasWindow(pub for<'a> fn(Op<'a>) -> StoredLists<'a>);

/// The numbers and the operands of the offsets, the sizes and the strides.
pub type StoredLists<'a> = [(&'a [i64], Values<'a>); 3];

/// The [`HasWindow`] of a family of ops whose parts are named as in [`LISTS`].
#[macro_export]
macro_rules! has_window {
    ($view:ident) => {
        $crate::window::HasWindow(|op| {
            [
                ($view(op).static_offsets(), $view(op).offsets()),
                ($view(op).static_sizes(), $view(op).sizes()),
                ($view(op).static_strides(), $view(op).strides()),
            ]
        })
    };
}

/// The numbers and the operands of each of the [`LISTS`].
pub fn stored_lists(op: Op<'_>) -> StoredLists<'_> {
    op.interface::<HasWindow>().expect("the op has a window").0(op)
}

impl Window {
    /// The window of an `extract_slice`, an `insert_slice`, a `parallel_insert_slice` or a view of a memref.
    pub fn of(op: Op<'_>) -> Self {
        let [offsets, sizes, strides] =
            stored_lists(op).map(|(numbers, values)| mixed::join(numbers, values));
        Self { offsets, sizes, strides }
    }

    /// The offsets, the sizes and the strides.
    pub fn lists(&self) -> [&MixedList; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// Describes an op of the same kind as `op` on this window of other tensors.
    pub fn state(&self, op: Op<'_>, tensors: &[ValueId]) -> OpState {
        let mut state = OpState::new(op.def(), op.loc());
        tensors.iter().for_each(|&tensor| state.push_operand_group(&[tensor]));
        for (list, (_, _, name)) in self.lists().into_iter().zip(LISTS) {
            mixed::add_to(&mut state, op.ctx(), name, list);
        }
        state
    }

    /// The window with numbers for its constant operands, if it has any that are valid.
    pub fn with_constants(mut self, whole: Value<'_>) -> Option<Self> {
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
    pub fn is_inside(&self, whole: Type<'_>) -> bool {
        let mut entries = self.lists().into_iter().flatten();
        whole.static_shape().is_some()
            && entries.all(|entry| matches!(entry, Mixed::Static(_)))
            && self.overrun(whole).is_none()
    }

    /// Which dimensions a slice of a shape has, if leaving out sizes of 1 can give that shape.
    pub fn kept_dimensions(&self, slice: &[i64]) -> Option<SmallVec<[usize; 4]>> {
        self.kept_dimensions_where(slice, |_, _| true)
    }

    /// As [`kept_dimensions`](Self::kept_dimensions), where a dimension of the window can only be one of the slice if
    /// the two pass a test.
    pub fn kept_dimensions_where(
        &self,
        slice: &[i64],
        test: impl Fn(usize, usize) -> bool,
    ) -> Option<SmallVec<[usize; 4]>> {
        let mut kept = SmallVec::new();
        for (index, size) in self.sizes.iter().map(|size| size.stored()).enumerate() {
            if slice.get(kept.len()) == Some(&size) && test(index, kept.len()) {
                kept.push(index)
            } else {
                require(size == 1)?
            }
        }
        (kept.len() == slice.len()).then_some(kept)
    }

    /// The type that a slice gets when its window becomes `new`.
    pub fn slice_type_under(&self, new: &Self, slice: Type<'_>) -> Option<TypeId> {
        let kept = self.kept_dimensions(slice.shape()?)?;
        Some(slice.with_shape(
            &kept.into_iter().map(|index| new.sizes[index].stored()).collect::<Shape>(),
        ))
    }

    /// The window with the sizes that a more precise type of its slice tells.
    pub fn refined(&self, slice: Type<'_>, precise: Type<'_>) -> Option<Self> {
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

    /// Whether the window is known to be all of a value, in order.
    pub fn is_all_of(&self, whole: Value<'_>) -> bool {
        let sizes = self.sizes.iter().map(|size| size.constant(whole.ir()));
        mixed::are_all(whole.ir(), &self.offsets, 0)
            && mixed::are_all(whole.ir(), &self.strides, 1)
            && whole.ty().shape().is_some_and(|shape| sizes.eq(shape.iter().copied().map(Some)))
    }
}

/// Checks that the window of an op lies in `whole`, and has the shape of `slice`.
pub fn verify(op: Op<'_>, whole: Value<'_>, slice: Value<'_>) -> Result {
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
