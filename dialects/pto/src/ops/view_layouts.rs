//! The layout of a view of global memory, and what is known of its sizes and strides.

use smallvec::SmallVec;
use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use super::{MakeTensorView, PartitionView};
use crate::{Layout, ViewType, folded_int};

pub(super) fn own_layout(view: Value<'_>) -> Option<Layout> {
    let ty = view.ty();
    Layout::decode(ty.ctx().attr(ty.downcast::<ViewType>()?.layout?))
}

/// The op that makes the view that `view` is, or is a part of, and any layout named on the way.
pub(super) fn origin(view: Value<'_>) -> (Option<MakeTensorView<'_>>, Option<Layout>) {
    let mut chain = crate::view_chain(view, |part| part.defined_as().map(PartitionView::source));
    let make =
        chain.clone().last().and_then(Value::defining_op).and_then(Op::cast::<MakeTensorView<'_>>);
    (make, chain.find_map(own_layout).or_else(|| make?.layout()))
}

/// The layout of a view: the one that it or its source names, else the one that its strides imply.
pub fn view_layout(view: Value<'_>) -> Option<Layout> {
    let (make, named) = origin(view);
    named.or_else(|| Some(ViewGeometry::of(make?.result())?.implied_layout(false)))
}

/// The sizes and strides of a view, where they are constants. It has at least two dimensions, of
/// which the last two are the rows (axis 0) and the columns (axis 1).
#[derive(Clone, Debug)]
pub struct ViewGeometry {
    /// The size of each dimension.
    pub sizes: SmallVec<[Option<i64>; 5]>,
    /// The elements from one position of each dimension to the next.
    pub strides: SmallVec<[Option<i64>; 5]>,
}

impl ViewGeometry {
    /// The geometry of a value, if it is a view.
    pub fn of(view: Value<'_>) -> Option<Self> {
        let shape = &view.ty().downcast::<ViewType>()?.shape;
        let given = view.defining_op().and_then(|definer| {
            match_op!(definer, {
                make @ MakeTensorView => Some(make.shape()),
                part @ PartitionView => Some(part.sizes()),
                _ => None,
            })
        });
        let mut sizes: SmallVec<[_; 5]> =
            shape.iter().map(|&size| (size != DYNAMIC).then_some(size)).collect();
        match given {
            // The type of a partition may leave out dimensions.
            Some(given) if given.len() != sizes.len() => sizes = given.map(folded_int).collect(),
            Some(given) => (sizes.iter_mut().zip(given))
                .for_each(|(size, given)| *size = size.or_else(|| folded_int(given))),
            None => {}
        }
        let strides = origin(view).0.map(MakeTensorView::strides);
        let mut strides: SmallVec<[_; 5]> = match strides.filter(|all| all.len() == sizes.len()) {
            Some(strides) => strides.map(folded_int).collect(),
            None => sizes.iter().map(|_| None).collect(),
        };
        while sizes.len() < 2 {
            sizes.insert(0, Some(1));
            strides.insert(0, None);
        }
        Some(Self { sizes, strides })
    }

    pub(crate) fn size(&self, axis: usize) -> Option<i64> {
        self.sizes[self.sizes.len() - 2 + axis]
    }

    pub(super) fn stride(&self, axis: usize) -> Option<i64> {
        self.strides[self.strides.len() - 2 + axis]
    }

    /// The product of the sizes before the last two.
    pub(super) fn matrices(&self) -> Option<i64> {
        let mut outer = self.sizes.iter().rev().skip(2);
        outer.try_fold(1i64, |count, &size| Some(count.saturating_mul(size?)))
    }

    /// Whether the elements along an axis are adjacent, if that is known.
    pub(super) fn is_contiguous(&self, axis: usize) -> Option<bool> {
        if self.size(axis) == Some(1) {
            Some(true)
        } else {
            self.stride(axis).map(|step| step == 1)
        }
    }

    /// The number of elements, if they are known to be adjacent with the last dimension innermost.
    pub(super) fn dense_elements(&self) -> Option<i64> {
        let mut dims = self.sizes.iter().zip(&self.strides).rev();
        dims.try_fold(1i64, |count, (&size, &stride)| {
            (size == Some(1) || stride == Some(count)).then_some(count.saturating_mul(size?))
        })
    }

    /// `nd` if the elements of a row are adjacent, and `dn` if those of a column are. Where that
    /// leaves both or neither, `prefers_columns` decides.
    pub fn implied_layout(&self, prefers_columns: bool) -> Layout {
        let is_by_columns = match (self.is_contiguous(0), self.is_contiguous(1)) {
            (Some(false), _) => false,
            (_, Some(false)) => true,
            (Some(true), None) if self.size(0) != Some(1) => true,
            (None, Some(true)) if self.size(1) != Some(1) => false,
            _ => prefers_columns,
        };
        if is_by_columns { Layout::Dn } else { Layout::Nd }
    }
}
