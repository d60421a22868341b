//! Strided reading, which is all that transposing, slicing, reversing, tiling and broadcasting are.

use smallvec::SmallVec;
use tilir_numeric::Vectors;

use crate::block::Block;

/// One loop over stored elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub extent: usize,
    pub stride: isize,
}

/// An order in which to read stored elements. A position counts the elements read, and an offset those stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    start: usize,
    /// Innermost first, merged where one continues another, and at least two.
    axes: SmallVec<[Axis; 4]>,
}

impl View {
    /// Reads from the offset `start` along the given extents and strides, outermost first.
    pub fn new(start: usize, loops: impl DoubleEndedIterator<Item = (usize, isize)>) -> Self {
        let mut axes = SmallVec::<[Axis; 4]>::new();
        for (extent, stride) in loops.rev().filter(|(extent, _)| *extent != 1) {
            match axes.last_mut() {
                Some(inner) if inner.stride.checked_mul(inner.extent as isize) == Some(stride) => {
                    inner.extent = inner.extent.saturating_mul(extent);
                }
                _ => axes.push(Axis { extent, stride }),
            }
        }
        while axes.len() < 2 {
            axes.push(Axis { extent: 1, stride: 1 });
        }
        Self { start, axes }
    }

    /// The loops, innermost first. There are at least two.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// Whether the view reads the stored elements from the first on, in their order.
    pub fn is_contiguous(&self) -> bool {
        self.start == 0 && self.axes[0].stride == 1 && self.axes[1].extent == 1
    }

    /// After how many positions the view reads the same elements again.
    pub fn period(&self) -> usize {
        let repeats = |axis: &&Axis| axis.stride == 0 || axis.extent == 1;
        self.axes.iter().rev().skip_while(repeats).map(|axis| axis.extent).product()
    }

    /// The offset that the view reads at `position`.
    pub fn offset(&self, mut position: usize) -> usize {
        let mut offset = self.start;
        for axis in &self.axes {
            let (outer, index) = match position < axis.extent {
                true => (0, position),
                false => (position / axis.extent, position % axis.extent),
            };
            (offset, position) = (offset.wrapping_add_signed(index as isize * axis.stride), outer);
        }
        offset
    }

    /// Of the rows that start at `position` and every `row_length` positions after it, how many are evenly spaced, and
    /// their stride. Nothing if the `columns` elements of the first are not.
    pub fn even_rows(
        &self,
        position: usize,
        columns: usize,
        row_length: usize,
    ) -> Option<(usize, isize)> {
        let (inner, outer) = (self.axes[0], self.axes[1]);
        let spare = (inner.extent - position % inner.extent).checked_sub(columns)?;
        Some(match inner.extent == row_length {
            true => (outer.extent - position / row_length % outer.extent, outer.stride),
            false => (spare / row_length + 1, row_length as isize * inner.stride),
        })
    }

    /// Appends the offsets of some positions to `out`.
    pub fn offsets(&self, positions: std::ops::Range<usize>, out: &mut Vec<usize>) {
        let (Axis { extent, stride }, mut position) = (self.axes[0], positions.start);
        while position < positions.end {
            let (first, count) =
                (self.offset(position), (extent - position % extent).min(positions.end - position));
            out.extend((0..count).map(|index| first.wrapping_add_signed(index as isize * stride)));
            position += count;
        }
    }
}

/// The elements that a view selects from stored bytes.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'r> {
    pub view: &'r View,
    pub source: &'r [u8],
    /// The bytes of an element.
    pub width: usize,
}

impl Reader<'_> {
    /// Fills `out` with the elements from `position` on.
    pub fn copy(self, mut position: usize, mut out: &mut [u8]) {
        let (inner, outer) = (self.view.axes[0], self.view.axes[1]);
        let mut left = out.len() / self.width;
        while left > 0 {
            let columns = (inner.extent - position % inner.extent).min(left);
            let rows = match columns == inner.extent {
                true => (left / columns).min(outer.extent - position / columns % outer.extent),
                false => 1,
            };
            let (block, rest) = out.split_at_mut(rows * columns * self.width);
            self.copy_block(position, [rows, columns], outer.stride, block, columns * self.width);
            (position, left, out) = (position + rows * columns, left - rows * columns, rest);
        }
    }

    /// Copies rows of elements that start `row_length` positions apart, to rows that start `pitch` bytes apart.
    pub fn copy_rows(
        self,
        mut position: usize,
        [mut rows, columns]: [usize; 2],
        row_length: usize,
        mut out: &mut [u8],
        pitch: usize,
    ) {
        let length = columns * self.width;
        if rows == 1 || (columns == row_length && pitch == length) {
            return self.copy(position, &mut out[..rows * length]);
        }
        loop {
            let count = match self.view.even_rows(position, columns, row_length) {
                Some((most, stride)) => {
                    self.copy_block(position, [most.min(rows), columns], stride, out, pitch);
                    most.min(rows)
                }
                None => {
                    self.copy(position, &mut out[..length]);
                    1
                }
            };
            if count == rows {
                return;
            }
            (position, rows, out) =
                (position + count * row_length, rows - count, &mut out[count * pitch..]);
        }
    }

    /// Copies rows along the innermost axis, which lie `row_stride` elements apart.
    fn copy_block(
        self,
        position: usize,
        [rows, columns]: [usize; 2],
        row_stride: isize,
        out: &mut [u8],
        pitch: usize,
    ) {
        let Self { view, source, width } = self;
        let block = Block {
            start: view.offset(position) * width,
            rows,
            row_stride: row_stride * width as isize,
            columns,
            column_stride: view.axes[0].stride * width as isize,
            width,
        };
        block.copy(Vectors::widest(), source, out, pitch);
    }
}
