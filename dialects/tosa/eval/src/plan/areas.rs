//! How the result of a step is cut into tasks.

/// About how many cycles a task should take, so that handing it out costs little.
const TASK_WORK: usize = 8_000;

/// A rectangle in a result that is seen as rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub row: usize,
    pub rows: usize,
    pub column: usize,
    pub columns: usize,
}

impl Area {
    /// Whether it has no gaps, among rows of `row_length` elements.
    pub fn is_contiguous(self, row_length: usize) -> bool {
        self.rows == 1 || self.columns == row_length
    }

    pub fn contains(self, other: Self) -> bool {
        self.row <= other.row
            && other.row + other.rows <= self.row + self.rows
            && self.column <= other.column
            && other.column + other.columns <= self.column + self.columns
    }
}

/// A grid of areas that cover a result and do not overlap. None spans two batches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Areas {
    pub batches: usize,
    /// The rows of each batch.
    pub rows: usize,
    pub row_length: usize,
    /// The most rows and columns of an area.
    pub size: [usize; 2],
}

impl Areas {
    /// One area of one element, for a step that is not cut.
    pub const WHOLE: Self = Self { batches: 1, rows: 1, row_length: 1, size: [1, 1] };

    /// Areas of whole rows, or parts of one long row, if 16 elements take about `work` cycles.
    pub fn contiguous(rows: usize, row_length: usize, work: usize) -> Self {
        let elements = (16 * TASK_WORK / work.max(1)).max(1);
        let size = match row_length <= elements {
            true => [rows.div_ceil(even_parts(rows, elements / row_length)), row_length],
            false => [1, row_length.div_ceil(even_parts(row_length, elements))],
        };
        Self { batches: 1, rows, row_length, size }
    }

    fn bands(self) -> usize {
        self.rows.div_ceil(self.size[0])
    }

    fn per_band(self) -> usize {
        self.row_length.div_ceil(self.size[1])
    }

    pub fn count(self) -> usize {
        self.batches * self.bands() * self.per_band()
    }

    /// The number of elements in all areas.
    pub fn elements(self) -> usize {
        self.batches * self.rows * self.row_length
    }

    /// The areas are numbered in row-major order.
    pub fn area(self, index: usize) -> Area {
        let (band, column) = (index / self.per_band(), index % self.per_band() * self.size[1]);
        let (batch, row) = (band / self.bands(), band % self.bands() * self.size[0]);
        Area {
            row: batch * self.rows + row,
            rows: self.size[0].min(self.rows - row),
            column,
            columns: self.size[1].min(self.row_length - column),
        }
    }
}

/// Into how many parts of at most `most` to cut `count` items: one, or an even number, which threads share evenly.
pub(crate) fn even_parts(count: usize, most: usize) -> usize {
    match count.div_ceil(most) {
        ..=1 => 1,
        parts => parts.next_multiple_of(2),
    }
}
