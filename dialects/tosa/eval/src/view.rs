//! Strided reading, which is all that transposing, slicing, reversing, tiling and broadcasting are.

use smallvec::SmallVec;

use crate::error::Result;
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::Tensor;

/// The side of the squares in which a transposition reads and writes, so that both stay in the cache.
const TILE: usize = 16;

/// One loop over stored elements.
#[derive(Clone, Copy)]
struct Axis {
    extent: usize,
    stride: isize,
}

/// An order in which to read a tensor's stored elements.
pub(crate) struct View {
    start: usize,
    /// Innermost first, merged where one continues another, and at least two.
    axes: SmallVec<[Axis; 6]>,
}

impl View {
    /// Reads from the element `start` along the given extents and strides, outermost first.
    pub fn new(start: usize, loops: &[(usize, isize)]) -> Self {
        let mut axes = SmallVec::<[Axis; 6]>::new();
        for &(extent, stride) in loops.iter().rev().filter(|(extent, _)| *extent != 1) {
            match axes.last_mut() {
                Some(inner) if inner.stride.checked_mul(inner.extent as isize) == Some(stride) => {
                    inner.extent = inner.extent.saturating_mul(extent);
                }
                _ => axes.push(Axis { extent, stride }),
            }
        }
        axes.resize(axes.len().max(2), Axis { extent: 1, stride: 1 });
        Self { start, axes }
    }

    /// Reads `tensor` as if it had the given shape, repeating its axes of extent 1 and the leading ones it lacks.
    pub fn broadcast(tensor: &Tensor, shape: &[usize]) -> Self {
        let mut loops: SmallVec<[_; 6]> = shape.iter().map(|&extent| (extent, 0)).collect();
        let own = tensor.shape().iter().zip(tensor.strides());
        for ((_, slot), (&extent, stride)) in loops.iter_mut().rev().zip(own.rev()) {
            *slot = if extent == 1 { 0 } else { stride };
        }
        Self::new(0, &loops)
    }

    /// Whether the view reads the stored elements from the first on, in their order.
    pub fn is_contiguous(&self) -> bool {
        self.start == 0 && self.axes[0].stride == 1 && self.axes[1].extent == 1
    }

    /// Copies all that the view reads.
    pub fn copy_all(&self, source: &Tensor, out: &mut [u8]) -> Result<()> {
        let (width, columns) = (source.element().width(), self.axes[0]);
        let part = match columns.stride {
            -1..=1 => items_per_part(1),
            _ => columns.extent * items_per_part(columns.extent).next_multiple_of(TILE),
        };
        for_each_part(out, part * width, out.len() / width, &|index, out| {
            self.copy(source, index * part, out);
            Ok(())
        })
    }

    /// Fills `out` with what the view reads from its element `first` on.
    pub fn copy(&self, source: &Tensor, first: usize, out: &mut [u8]) {
        match source.element().width() {
            1 => self.copy_words::<1>(source.bytes(), first, out),
            2 => self.copy_words::<2>(source.bytes(), first, out),
            4 => self.copy_words::<4>(source.bytes(), first, out),
            _ => self.copy_words::<8>(source.bytes(), first, out),
        }
    }

    fn copy_words<const WIDTH: usize>(&self, source: &[u8], mut position: usize, out: &mut [u8]) {
        let (source, mut out) = (source.as_chunks::<WIDTH>().0, out.as_chunks_mut::<WIDTH>().0);
        let (columns, rows) = (self.axes[0], self.axes[1]);
        while !out.is_empty() {
            let (column, row) =
                (position % columns.extent, position / columns.extent % rows.extent);
            let length = (columns.extent - column).min(out.len());
            let whole_rows = if length == columns.extent {
                (out.len() / length).min(rows.extent - row)
            } else {
                1
            };
            let (block, rest) = out.split_at_mut(whole_rows * length);
            copy_block(source, self.offset(position), (rows.stride, columns.stride), length, block);
            position += block.len();
            out = rest;
        }
    }

    /// The stored element that the view reads at `position`.
    fn offset(&self, mut position: usize) -> usize {
        self.axes.iter().fold(self.start, |offset, axis| {
            let index = position % axis.extent;
            position /= axis.extent;
            offset.wrapping_add_signed(index as isize * axis.stride)
        })
    }
}

/// Fills rows of `length` words from `start` on, with the given strides between rows and between columns.
fn copy_block<W: Copy>(
    source: &[W],
    start: usize,
    strides: (isize, isize),
    length: usize,
    out: &mut [W],
) {
    let at = |row: usize, column: usize| {
        start.wrapping_add_signed(row as isize * strides.0 + column as isize * strides.1)
    };
    match strides.1 {
        0 => out.chunks_mut(length).enumerate().for_each(|(row, out)| out.fill(source[at(row, 0)])),
        1 => out
            .chunks_mut(length)
            .enumerate()
            .for_each(|(row, out)| out.copy_from_slice(&source[at(row, 0)..][..length])),
        _ => {
            for (band, out) in out.chunks_mut(TILE * length).enumerate() {
                for left in (0..length).step_by(TILE) {
                    for (row, out) in out.chunks_mut(length).enumerate() {
                        for (column, slot) in
                            out[left..length.min(left + TILE)].iter_mut().enumerate()
                        {
                            *slot = source[at(band * TILE + row, left + column)];
                        }
                    }
                }
            }
        }
    }
}
