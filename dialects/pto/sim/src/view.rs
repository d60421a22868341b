//! Pointers and views as a running kernel holds them.

use smallvec::SmallVec;
use tilir_pto::Layout;
use tilir_pto::ops::BOX_ROWS;

use crate::element::Element;
use crate::memory::BufferId;
use crate::region::{Axis, Region, Shape};

/// A byte of a buffer, which is checked only when it is accessed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub buffer: BufferId,
    pub address: i64,
}

impl Pointer {
    /// The pointer that is `count` times `size` bytes further on.
    pub fn advanced(self, count: i64, size: usize) -> Self {
        Self { address: self.address.saturating_add(count.saturating_mul(size as i64)), ..self }
    }
}

pub(crate) type Extents = SmallVec<[i64; 5]>;

/// The elements from one position to the next of each dimension of a dense array.
pub(crate) fn dense_strides(shape: &[i64]) -> Extents {
    (1..=shape.len())
        .map(|next| shape[next..].iter().fold(1, |a: i64, &b| a.saturating_mul(b)))
        .collect()
}

/// Global memory seen as a tensor.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub start: Pointer,
    pub element: Element,
    /// No size is negative.
    pub shape: Extents,
    /// In elements.
    pub strides: Extents,
    pub layout: Layout,
    /// The first two sizes of the view that it is a partition of.
    pub whole: Shape,
    /// Where it starts in those two dimensions.
    pub corner: [i64; 2],
}

/// MX scales of `shape` in boxes of [`BOX_ROWS`] along `axis` by 2 along the other, where there is room for `depth`.
pub(crate) fn boxed_scales(
    start: Pointer,
    element: Element,
    axis: usize,
    depth: usize,
    shape: Shape,
) -> Region {
    let line = BOX_ROWS.saturating_mul(depth as i64);
    let axes = [0, 1].map(|own| {
        let boxes = if own == axis {
            [(BOX_ROWS as usize, 2), (usize::MAX, line)]
        } else {
            [(2, 1), (usize::MAX, 2 * BOX_ROWS)]
        };
        Axis::new(boxes, shape[own])
    });
    Region { buffer: start.buffer, element, base: start.address, axes }
}

impl View {
    /// All of a new view.
    pub fn new(
        start: Pointer,
        element: Element,
        shape: Extents,
        strides: Extents,
        layout: Layout,
    ) -> Self {
        let whole = [0, 1].map(|axis| shape.get(axis).map_or(1, |&size| size as usize));
        Self { start, element, shape, strides, layout, whole, corner: [0; 2] }
    }

    /// A view of MX scales whose strides do not say where they lie: each is beside the next along the shared
    /// dimension of the product.
    fn scales(&self) -> Option<Region> {
        let (&[rows, cols], &[down, across]) = (&self.shape[..], &self.strides[..]) else {
            return None;
        };
        let (shape, Pointer { buffer, address }) = ([rows as usize, cols as usize], self.start);
        if let Some(axis) = self.layout.blocked_axis() {
            let depth = self.whole[1 - axis];
            let start =
                self.start.advanced(self.corner[0].saturating_mul(down).saturating_neg(), 1);
            let start = start.advanced(self.corner[1].saturating_mul(across).saturating_neg(), 1);
            let start = start
                .advanced(self.corner[axis], depth)
                .advanced(self.corner[1 - axis], BOX_ROWS as usize);
            return Some(boxed_scales(start, self.element, axis, depth, shape));
        }
        let paired = [Layout::MxBNd, Layout::MxADn].iter().position(|&it| it == self.layout)?;
        let axes = [0, 1].map(|axis| match axis == paired {
            true => {
                Axis::new([(2, 1), (usize::MAX, self.strides[axis].saturating_mul(2))], shape[axis])
            }
            false => Axis::strided(shape[axis], 2),
        });
        Some(Region { buffer, element: self.element, base: address, axes })
    }

    /// The view as a matrix. The layout says which dimensions make the rows and which the columns.
    pub fn region(&self) -> Region {
        if let Some(scales) = self.scales() {
            return scales;
        }
        let rank = self.shape.len();
        // Dimensions are counted from the innermost.
        let is_column = |dimension: usize| match self.layout {
            Layout::Nz if rank >= 4 => !matches!(dimension, 1 | 2),
            Layout::Dn => dimension != 1,
            _ => dimension == 0,
        };
        let axes = [false, true].map(|columns| {
            let all = self.shape.iter().zip(&self.strides).rev().enumerate();
            let own = all.filter(|&(dimension, _)| is_column(dimension) == columns);
            let own = own.map(|(_, (&size, &stride))| {
                (size as usize, stride.saturating_mul(self.element.size as i64))
            });
            Axis::new(own.clone(), own.fold(1, |len: usize, (size, _)| len.saturating_mul(size)))
        });
        Region { buffer: self.start.buffer, element: self.element, base: self.start.address, axes }
    }
}
