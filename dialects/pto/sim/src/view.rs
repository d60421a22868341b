//! Pointers and views as a running kernel holds them.

use smallvec::SmallVec;
use tilir_pto::Layout;

use crate::element::Element;
use crate::memory::BufferId;
use crate::region::{Axis, Region};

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
}

impl View {
    /// The view as a matrix. The layout says which dimensions make the rows and which the columns.
    pub fn region(&self) -> Region {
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
