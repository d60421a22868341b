//! The bytes of a tile's valid region, for tests of overlap that must not err.

use tilir_ir::{DYNAMIC, Value};
use tilir_pto::device::compiled_type;
use tilir_pto::location::bytes_of;
use tilir_pto::ops::AllocTile;
use tilir_pto::{BLayout, SLayout, TileType, element_bytes, folded_int, marks};

/// The bytes that one repeat of a vector instruction covers.
const REPEAT_BYTES: i64 = 256;

/// Runs of bytes that are equally long and equally far apart: the rows of a tile, or its columns.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub start: i64,
    lines: i64,
    line_bytes: i64,
    stride: i64,
    element: i64,
}

impl Extent {
    pub fn dense(start: i64, bytes: i64) -> Self {
        Self { start, lines: 1, line_bytes: bytes, stride: bytes.max(1), element: 1 }
    }

    /// That of a tile which starts at `start`.
    pub fn of(tile: Value<'_>, start: i64) -> Option<Self> {
        let Some((own, compiled)) = tile.ty().downcast::<TileType>().zip(compiled_type(tile))
        else {
            return Some(Self::dense(start, bytes_of(tile)?));
        };
        let ctx = tile.ty().ctx();
        let element = element_bytes(ctx.ty(own.element))?;
        let allocation = tile.defined_as::<AllocTile<'_>>();
        // A window that has been given an address no longer tells its own shape.
        let is_placed_window =
            allocation.is_some_and(|it| it.0.attr(marks::VIEW_SEMANTICS).is_some());
        if own.config.slayout != SLayout::NoneBox {
            let is_whole = !is_placed_window && own == compiled;
            return Some(Self {
                element,
                ..Self::dense(start, if is_whole { own.bytes(ctx)? } else { element })
            });
        }
        let given = allocation.map_or([None; 2], |it| [it.valid_row(), it.valid_col()]);
        let [rows, cols] = [0, 1].map(|axis| match own.valid()[axis] {
            DYNAMIC => {
                let unknown = if is_placed_window { 1 } else { own.shape()[axis] };
                given[axis].and_then(folded_int).unwrap_or(unknown).clamp(0, own.shape()[axis])
            }
            size => size,
        });
        let [row_stride, col_stride] = compiled.strides(ctx);
        let (lines, length, stride) = match own.config.blayout {
            BLayout::RowMajor => (rows, cols, row_stride),
            BLayout::ColMajor => (cols, rows, col_stride),
        };
        Some(Self { start, lines, line_bytes: length * element, stride: stride * element, element })
    }

    /// How many bytes it has.
    pub fn size(self) -> i64 {
        self.lines.saturating_mul(self.line_bytes)
    }

    pub fn end(self) -> i64 {
        let earlier_lines = (self.lines - 1).saturating_mul(self.stride);
        self.start.saturating_add(earlier_lines).saturating_add(self.line_bytes)
    }

    pub fn overlaps(self, other: Self) -> bool {
        // No buffer holds more lines than this.
        const MAX_LINES: i64 = 1 << 14;
        let is_empty = |it: Self| it.lines == 0 || it.line_bytes == 0;
        if is_empty(self)
            || is_empty(other)
            || self.end() <= other.start
            || other.end() <= self.start
        {
            return false;
        }
        (0..self.lines.min(MAX_LINES)).any(|line| {
            let start = self.start.saturating_add(line * self.stride).saturating_sub(other.start);
            // The first line of `other` that ends after `start`.
            let next = (start.saturating_sub(other.line_bytes).div_euclid(other.stride) + 1).max(0);
            next < other.lines && next * other.stride < start.saturating_add(self.line_bytes)
        })
    }

    /// Whether this, as a result, lies in place of a source: each element is on the same element of
    /// the source or on elements that have been read.
    pub fn is_in_place_of(self, source: Self) -> bool {
        let has_one_line = self.lines.min(source.lines) == 1;
        let keeps_pace =
            self.element == source.element && (has_one_line || self.stride == source.stride);
        let falls_behind =
            self.element < source.element && (has_one_line || self.stride <= source.stride);
        // Lines of at most one repeat are computed in order, so a window can be packed downwards.
        let is_packed = self.element == source.element
            && self.stride < source.stride
            && self.line_bytes <= REPEAT_BYTES;
        self.start == source.start && (keeps_pace || falls_behind)
            || self.start <= source.start && is_packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extents_overlap_if_they_have_a_byte_in_common() {
        let mut extents = Vec::new();
        for (start, lines) in (0..6).flat_map(|start| (0..4).map(move |lines| (start, lines))) {
            for (stride, line_bytes) in
                (1..5).flat_map(|stride| (0..=stride).map(move |it| (stride, it)))
            {
                extents.push(Extent { start, lines, line_bytes, stride, element: 1 });
            }
        }
        let bits = |it: &Extent| {
            let line = (1_u64 << it.line_bytes) - 1;
            (0..it.lines).fold(0, |all, index| all | line << (it.start + index * it.stride))
        };
        for a in &extents {
            for b in &extents {
                assert_eq!(a.overlaps(*b), bits(a) & bits(b) != 0);
            }
        }
    }
}
