//! Where the elements of a tensor lie in its buffer. An op that only changes this moves no data.

use smallvec::SmallVec;

use crate::tensor::{Shape, count_of};
use crate::view::View;

/// A shape, and the offset of each of its elements among the stored ones.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub start: usize,
    pub shape: Shape,
    /// Zero along an axis of extent 1.
    pub strides: SmallVec<[isize; 6]>,
}

impl Layout {
    fn new(start: usize, loops: impl Iterator<Item = (usize, isize)>) -> Self {
        let mut layout = Self { start, shape: Shape::new(), strides: SmallVec::new() };
        for (extent, stride) in loops {
            layout.shape.push(extent);
            layout.strides.push(if extent == 1 { 0 } else { stride });
        }
        layout
    }

    /// One stored element that stands for all.
    pub fn splat(shape: &[usize]) -> Self {
        Self::new(0, shape.iter().map(|&extent| (extent, 0)))
    }

    /// Every element once, with the axes nested in the given order, outermost first.
    pub fn dense(shape: &[usize], order: impl DoubleEndedIterator<Item = usize>) -> Self {
        let (mut layout, mut stride) = (Self::splat(shape), 1isize);
        for axis in order.rev().filter(|&axis| shape[axis] != 1) {
            layout.strides[axis] = stride;
            stride = stride.saturating_mul(shape[axis] as isize);
        }
        layout
    }

    pub fn row_major(shape: &[usize]) -> Self {
        Self::dense(shape, 0..shape.len())
    }

    pub fn count(&self) -> usize {
        count_of(&self.shape)
    }

    pub fn is_splat(&self) -> bool {
        self.strides.iter().all(|&stride| stride == 0) && !self.shape.contains(&0)
    }

    /// The extent and the stride of each axis.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = (usize, isize)> + ExactSizeIterator {
        self.shape.iter().copied().zip(self.strides.iter().copied())
    }

    /// The elements in row-major order.
    pub fn view(&self) -> View {
        View::new(self.start, self.loops())
    }

    /// The elements with the axes nested in the given order.
    pub fn view_in(&self, order: &[usize]) -> View {
        View::new(self.start, order.iter().map(|&axis| (self.shape[axis], self.strides[axis])))
    }

    /// The axes as they are nested in memory, outermost first. Those that repeat elements come before all others.
    pub fn order(&self) -> Shape {
        let mut order: Shape = (0..self.shape.len()).collect();
        order.sort_by_key(|&axis| !self.strides[axis].unsigned_abs().wrapping_sub(1));
        order
    }

    pub fn transposed(&self, perms: &[usize]) -> Self {
        Self::new(self.start, perms.iter().map(|&axis| (self.shape[axis], self.strides[axis])))
    }

    pub fn sliced(&self, corner: &[usize], shape: &[usize]) -> Self {
        let offsets = corner.iter().zip(&self.strides).map(|(&at, &stride)| at as isize * stride);
        let start = self.start.wrapping_add_signed(offsets.sum());
        Self::new(start, shape.iter().copied().zip(self.strides.iter().copied()))
    }

    pub fn reversed(&self, axis: usize) -> Self {
        let mut layout = self.clone();
        let last = (self.shape[axis] - 1) as isize * self.strides[axis];
        (layout.start, layout.strides[axis]) =
            (self.start.wrapping_add_signed(last), -self.strides[axis]);
        layout
    }

    /// Repeats the axes of extent 1, and the leading ones that are lacking.
    pub fn broadcast(&self, shape: &[usize]) -> Self {
        let lacking = std::iter::repeat_n(0, shape.len() - self.shape.len());
        Self::new(
            self.start,
            shape.iter().copied().zip(lacking.chain(self.strides.iter().copied())),
        )
    }

    /// Puts an axis that repeats it before each axis, so that the elements are those of a tiling to `shape`.
    pub fn tiled(&self, shape: &[usize]) -> Self {
        let pair = |((extent, stride), total)| [(total / extent, 0), (extent, stride)];
        Self::new(self.start, self.loops().zip(shape.iter().copied()).flat_map(pair))
    }

    /// The same elements in another shape, unless one of its axes would need several strides.
    pub fn reshaped(&self, shape: &[usize]) -> Option<Self> {
        let mut layout = Self { start: self.start, ..Self::splat(shape) };
        if self.is_splat() || shape.contains(&0) {
            return Some(layout);
        }
        let view = self.view();
        let mut axes = view.axes().iter().copied();
        let mut rest = axes.next()?;
        for (axis, &extent) in shape.iter().enumerate().rev().filter(|(_, extent)| **extent != 1) {
            if rest.extent == 1 {
                rest = axes.next()?;
            }
            if !rest.extent.is_multiple_of(extent) {
                return None;
            }
            layout.strides[axis] = rest.stride;
            (rest.extent, rest.stride) = (rest.extent / extent, rest.stride * extent as isize);
        }
        Some(layout)
    }
}
