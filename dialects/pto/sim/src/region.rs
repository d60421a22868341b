//! Where the elements of a matrix lie in a buffer.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::element::Element;
use crate::memory::BufferId;

/// Rows and columns, or a row and a column.
pub(crate) type Shape = [usize; 2];

/// Some bytes of a buffer.
pub(crate) type Ranges = SmallVec<[Range<usize>; 1]>;

/// Some positions along the rows or the columns, and their offsets in bytes.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// The size and stride of each dimension that a position is split into, the innermost first. Rows in boxes have
    /// two: the row within a box, and the box. The outermost has no end.
    dimensions: SmallVec<[(usize, i64); 2]>,
    positions: Range<usize>,
}

impl Axis {
    /// The first `len` positions along `dimensions`.
    #[inline]
    pub fn new(dimensions: impl IntoIterator<Item = (usize, i64)>, len: usize) -> Self {
        let mut merged: SmallVec<[(usize, i64); 2]> = SmallVec::new();
        for (size, stride) in dimensions {
            match merged.last_mut() {
                Some(inner) if inner.0 <= 1 => *inner = (size, stride),
                Some(_) if size <= 1 => {}
                Some(inner) if inner.1.checked_mul(inner.0 as i64) == Some(stride) => {
                    inner.0 = inner.0.saturating_mul(size)
                }
                _ => merged.push((size, stride)),
            }
        }
        if merged.is_empty() {
            merged.push((1, 0));
        }
        Self { dimensions: merged, positions: 0..len }
    }

    /// `len` positions that are `stride` bytes apart.
    pub fn strided(len: usize, stride: i64) -> Self {
        Self { dimensions: smallvec![(len, stride)], positions: 0..len }
    }

    /// The offset of a position. One that overflows saturates, and so is out of bounds.
    pub fn offset(&self, mut position: usize) -> i64 {
        let (&(_, outer_stride), inner) = self.dimensions.split_last().expect("there is one");
        let mut offset = 0i64;
        for &(size, stride) in inner {
            offset = offset.saturating_add(stride.saturating_mul((position % size) as i64));
            position /= size;
        }
        offset.saturating_add(outer_stride.saturating_mul(position as i64))
    }

    /// How many neighbours at most are adjacent in memory.
    fn run_len(&self, element_size: usize) -> usize {
        match self.dimensions[..] {
            [(_, stride), ..] if stride != element_size as i64 => 1,
            [(size, _), _, ..] => size,
            _ => usize::MAX,
        }
    }
}

/// The bytes that hold a matrix: a rectangle of a tile, or of a view.
#[derive(Clone, Debug)]
pub struct Region {
    /// The buffer.
    pub buffer: BufferId,
    /// The type of the elements.
    pub element: Element,
    pub(crate) base: i64,
    pub(crate) axes: [Axis; 2],
}

/// A [`Region`] as lines, which are its rows or its columns, each of the same runs of adjacent bytes.
pub(crate) struct Runs {
    /// Whether the lines are columns.
    pub is_by_columns: bool,
    /// The address of each line.
    lines: SmallVec<[i64; 2]>,
    /// The offset in a line and the bytes of each run.
    runs: SmallVec<[(i64, usize); 2]>,
}

impl Region {
    /// A row of adjacent elements.
    pub(crate) fn row(buffer: BufferId, base: i64, element: Element, len: usize) -> Self {
        Self {
            buffer,
            element,
            base,
            axes: [Axis::strided(1, 0), Axis::strided(len, element.size as i64)],
        }
    }

    /// The rows and columns.
    pub fn shape(&self) -> [usize; 2] {
        self.axes.each_ref().map(|axis| axis.positions.len())
    }

    /// Whether it has at most so many elements, and no more rows or columns either.
    pub(crate) fn has_at_most(&self, elements: usize) -> bool {
        let [rows, cols] = self.shape();
        rows.max(1).saturating_mul(cols.max(1)) <= elements
    }

    /// The rectangle of `shape` that starts at `corner`.
    pub(crate) fn window(mut self, corner: Shape, shape: Shape) -> Self {
        for ((axis, start), len) in self.axes.iter_mut().zip(corner).zip(shape) {
            let start = axis.positions.start + start;
            axis.positions = start..start + len;
        }
        self
    }

    /// Its bytes, with neighbours joined. They ascend unless the strides of a view do not.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        self.runs().ranges().into_vec()
    }

    pub(crate) fn runs(&self) -> Runs {
        let size = self.element.size;
        let [down, across] =
            self.axes.each_ref().map(|axis| axis.run_len(size).min(axis.positions.len()));
        let is_by_columns = down > across;
        let (along, between) =
            (&self.axes[usize::from(!is_by_columns)], &self.axes[usize::from(is_by_columns)]);
        let mut lines = SmallVec::with_capacity(between.positions.len());
        for line in between.positions.clone() {
            lines.push(self.base.saturating_add(between.offset(line)));
        }
        let (mut runs, mut position, run_len) =
            (SmallVec::new(), along.positions.start, along.run_len(size));
        while position < along.positions.end {
            let len = (run_len - position % run_len).min(along.positions.end - position);
            runs.push((along.offset(position), len * size));
            position += len;
        }
        Runs { is_by_columns, lines, runs }
    }
}

impl Runs {
    /// As [`Region::ranges`].
    pub fn ranges(&self) -> Ranges {
        let Self { lines, runs, .. } = self;
        let mut ranges = Ranges::new();
        let mut add = |line: i64, (offset, len): (i64, usize)| {
            let start = line.saturating_add(offset) as usize;
            match ranges.last_mut() {
                Some(last) if last.end == start => last.end += len,
                _ => ranges.push(start..start + len),
            }
        };
        // In a boxed tile, the runs of one line are further apart than the lines.
        match (&lines[..], &runs[..]) {
            ([first, second, ..], [(near, _), (far, _), ..]) if second - first < far - near => {
                let band =
                    lines.windows(2).take_while(|pair| pair[1] - pair[0] == second - first).count()
                        + 1;
                for lines in lines.chunks(band) {
                    runs.iter().for_each(|&run| lines.iter().for_each(|&line| add(line, run)));
                }
            }
            _ => lines.iter().for_each(|&line| runs.iter().for_each(|&run| add(line, run))),
        }
        ranges
    }

    /// From the first byte to past the last, unless there is none.
    pub fn span(&self) -> Option<Range<i64>> {
        let start = self.runs.iter().map(|&(offset, _)| offset).min()?;
        let end = self.runs.iter().map(|&(offset, len)| offset.saturating_add(len as i64)).max()?;
        Some(
            self.lines.iter().min()?.saturating_add(start)
                ..self.lines.iter().max()?.saturating_add(end),
        )
    }

    /// Calls `visit` with the bytes of each run, line by line. The span must be in bounds.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Range<usize>)) {
        for &line in &self.lines {
            for &(offset, len) in &self.runs {
                let start = (line + offset) as usize;
                visit(start..start + len);
            }
        }
    }
}
