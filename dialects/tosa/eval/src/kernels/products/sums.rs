//! The dot products of one op, cut into pieces that fit the caches.
//!
//! The columns are cut into panels as wide as a tile, and the terms into slabs. The weights of one slab of one panel
//! are packed in the order in which a tile reads them, and then serve all rows of a task. A plan's first run packs them
//! as it goes, in the cache; constant weights are packed for good only if it runs again.

use std::ops::Range;
use std::sync::OnceLock;

use tilir_numeric::Vectors;

use super::padding::Padding;
use super::tile::{Arithmetic, Panel, Run, Sums, TILE_ROWS};
use crate::aligned::AlignedBytes;
use crate::block::Block;
use crate::element::Element;
use crate::error::{Result, require};
use crate::parallel::team_for;
use crate::plan::{Areas, Place, Producer, Scratch, Task};
use crate::tensor::count_of;
use crate::view::View;

/// The most terms of a slab.
const SLAB_TERMS: usize = 384;
/// Up to this size, all weights stay in a core's own cache while tasks walk down the rows.
const RESIDENT_WEIGHTS: usize = 256 << 10;
/// Up to this size, reading them once in each thread costs little.
const CACHED_WEIGHTS: usize = 1 << 20;
/// The most rows that share a slab of weights, and about how many bytes of sums a task makes.
const MOST_ROWS: usize = 200;
const TASK_BYTES: usize = 40 << 10;

/// Where the left operands of the terms are. Offsets and strides count bytes.
pub(super) struct Left {
    pub place: Place,
    /// The start of each batch.
    pub batches: View,
    /// From there, or from the start of the padded image, to the start of each row.
    pub rows: View,
    /// From there to each of the runs that make a sum.
    pub taps: Vec<usize>,
    /// The words of a run.
    pub run: usize,
    pub padding: Option<Padding>,
    /// The channels of a pixel that is padded.
    pub channels: usize,
}

/// The matrices of weights. Offsets and strides count bytes.
pub(super) struct Right {
    pub place: Place,
    /// The start of each batch's matrix.
    pub batches: View,
    pub term_stride: isize,
    pub column_stride: isize,
}

/// How the columns are cut into panels.
#[derive(Clone, Copy)]
pub(super) struct Panels {
    columns: usize,
    /// The bytes of a word and of a vector.
    word: usize,
    vector: usize,
    /// The columns of every panel but the last.
    pub width: usize,
}

impl Panels {
    pub fn new(columns: usize, arithmetic: Arithmetic, vectors: Vectors) -> Self {
        let (word, (vector, most)) = (arithmetic.sum().width(), arithmetic.tile_width(vectors));
        let all = columns.div_ceil(vector / word);
        Self { columns, word, vector, width: all.div_ceil(all.div_ceil(most)) * (vector / word) }
    }

    /// The bytes of the whole vectors that hold some columns.
    fn bytes(self, columns: usize) -> usize {
        (columns * self.word).next_multiple_of(self.vector)
    }

    /// The first column and the number of columns of each panel in a range.
    fn within(self, columns: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        columns.step_by(self.width).map(move |first| (first, self.width.min(self.columns - first)))
    }
}

struct Slab {
    terms: Range<usize>,
    runs: Vec<Run>,
}

pub(super) struct Products {
    left: Left,
    right: Right,
    arithmetic: Arithmetic,
    /// The type whose range a sum may not leave.
    accumulator: Element,
    is_depthwise: bool,
    panels: Panels,
    slabs: Vec<Slab>,
    /// The rows of a batch.
    rows: usize,
    /// The panels one after another, each with all its terms.
    packed: OnceLock<AlignedBytes>,
}

impl Products {
    pub fn new(
        left: Left,
        right: Right,
        (arithmetic, accumulator): (Arithmetic, Element),
        panels: Panels,
        rows: usize,
        is_depthwise: bool,
    ) -> Self {
        let terms = left.taps.len() * left.run;
        let most = terms.div_ceil(terms.div_ceil(SLAB_TERMS));
        let slab = |first: usize| {
            let (terms, mut runs, mut term) = (first..terms.min(first + most), Vec::new(), first);
            while term < terms.end {
                let (tap, skipped) = (term / left.run, term % left.run);
                let words = (left.run - skipped).min(terms.end - term);
                runs.push(Run { offset: left.taps[tap] + skipped * panels.word, words });
                term += words;
            }
            Slab { terms, runs }
        };
        let (slabs, packed) = ((0..terms).step_by(most).map(slab).collect(), OnceLock::new());
        Self { left, right, arithmetic, accumulator, is_depthwise, panels, slabs, rows, packed }
    }

    fn terms(&self) -> usize {
        self.left.taps.len() * self.left.run
    }

    /// The tasks, and about how many cycles they take. `line` is the number of rows in a line of an image.
    pub fn areas(&self, batches: usize, line: usize) -> (Areas, usize) {
        let (Panels { columns, word, width, .. }, rows) = (self.panels, self.rows);
        let panel_bytes = self.terms().saturating_mul(width * word);
        let weight_bytes = panel_bytes.saturating_mul(columns.div_ceil(width));
        let work = count_of(&[batches, rows + TILE_ROWS, weight_bytes]) / 128;
        let task_columns = match weight_bytes {
            _ if self.is_depthwise => width,
            ..=RESIDENT_WEIGHTS if rows * batches > MOST_ROWS / 2 => columns,
            _ => (TASK_BYTES / panel_bytes).clamp(1, 4) * width,
        }
        .min(columns);
        let most_rows = match TASK_BYTES / (task_columns * word) {
            // Each task of a depthwise convolution copies the lines above and below its own too.
            rows if self.is_depthwise => (3 * rows).max(4 * line),
            _ if task_columns < columns => MOST_ROWS,
            rows => rows.max(4 * TILE_ROWS),
        };
        // Threads that keep to their own rows find them in their own caches, which is worth reading weights again.
        let threads = team_for(work.max(batches * rows * columns).saturating_mul(64))
            .map_or(1, |(_, threads)| threads);
        let least_rows = TILE_ROWS * if weight_bytes <= CACHED_WEIGHTS { 4 } else { 8 };
        let others = match batches * rows / threads >= least_rows {
            true => batches,
            false => batches * columns.div_ceil(task_columns),
        };
        let unit = if self.left.padding.is_some() && line <= most_rows { line } else { 1 };
        let (units, most) = (rows / unit, most_rows / unit);
        let sharers = threads.div_ceil(others).min(rows.div_ceil(2 * TILE_ROWS));
        let bands = units.div_ceil(most).next_multiple_of(sharers);
        let size = [units.div_ceil(bands) * unit, task_columns];
        (Areas { batches, rows, row_length: columns, size }, work)
    }

    /// Packs some terms of the panel with the given columns, with zeros for those that it lacks.
    fn pack(
        &self,
        vectors: Vectors,
        (weights, start): (&[u8], usize),
        terms: Range<usize>,
        (column, columns): (usize, usize),
        out: &mut [u8],
    ) {
        let Right { term_stride, column_stride, .. } = self.right;
        let (width, pitch) = (self.panels.word, self.panels.bytes(columns));
        if pitch > columns * width {
            out.fill(0);
        }
        let first = terms.start as isize * term_stride + column as isize * column_stride;
        let (start, rows) = (start.wrapping_add_signed(first), terms.len());
        let block = Block { start, rows, row_stride: term_stride, columns, column_stride, width };
        block.copy(vectors, weights, out, pitch);
    }

    /// The bytes that hold the task's left operands, with [`Scratch::offsets`] as the starts of its rows in them.
    fn left_operands<'l>(
        &'l self,
        task: &'l Task<'_>,
        offsets: &mut Vec<usize>,
        (padded, key): (&'l mut AlignedBytes, &mut Option<[usize; 4]>),
    ) -> &'l [u8] {
        let (area, source) = (task.area(), task.read(&self.left.place));
        let (batch, row) = (area.row / self.rows, area.row % self.rows);
        let start = self.left.batches.offset(batch);
        offsets.clear();
        self.left.rows.offsets(row..row + area.rows, offsets);
        let Some(padding) = &self.left.padding else {
            offsets.iter_mut().for_each(|offset| *offset = offset.wrapping_add(start));
            return source;
        };
        let (line, last_tap) = (padding.axes[0].stride, self.left.taps[self.left.taps.len() - 1]);
        let ends = [offsets[0] / line, offsets[area.rows - 1] / line];
        let lines = ends[0].min(ends[1])..ends[0].max(ends[1]) + last_tap / line + 1;
        offsets.iter_mut().for_each(|offset| *offset -= lines.start * line);
        let (channel, channels) =
            if self.is_depthwise { (area.column, area.columns) } else { (0, self.left.channels) };
        let (padded, wanted) =
            (padded.sized(lines.len() * line), [batch, lines.start, lines.end, channel]);
        if key.replace(wanted) != Some(wanted) {
            let start = start.wrapping_add_signed(channel as isize * padding.channel_stride);
            padding.copy(task.vectors(), (source, start), lines, channels, padded);
        }
        padded
    }
}

impl Producer for Products {
    fn produce(&self, task: &Task<'_>, scratch: &mut Scratch) -> Result<usize> {
        let (area, vectors, panels) = (task.area(), task.vectors(), self.panels);
        let Scratch { produced, panel, padded, padded_key, offsets, .. } = scratch;
        let left = self.left_operands(task, offsets, (padded, padded_key));
        let right = (task.read(&self.right.place), self.right.batches.offset(area.row / self.rows));
        let pitch = panels.bytes(area.columns);
        let sums = produced.sized((area.rows + TILE_ROWS) * pitch);
        for (column, columns) in panels.within(area.column..area.column + area.columns) {
            let term_bytes = panels.bytes(columns);
            for Slab { terms, runs } in &self.slabs {
                let size = terms.len() * term_bytes;
                let (weights, later) = match self.packed.get() {
                    Some(packed) => {
                        let first = column * panels.word * self.terms() + terms.start * term_bytes;
                        packed[first..].split_at(size)
                    }
                    None => {
                        self.pack(
                            vectors,
                            right,
                            terms.clone(),
                            (column, columns),
                            panel.sized(size),
                        );
                        panel[..size].split_at(size)
                    }
                };
                let slab = Panel {
                    left,
                    rows: offsets,
                    runs,
                    weights,
                    vectors: term_bytes / panels.vector,
                    upcoming: &later[..later.len().min(size)],
                    is_depthwise: self.is_depthwise,
                    is_first: terms.start == 0,
                };
                let bytes = &mut sums[(column - area.column) * panels.word..];
                let (accumulator, range) = (self.accumulator, self.accumulator.range());
                require!(
                    slab.add_to(Sums { bytes, pitch }, self.arithmetic, vectors),
                    "overflows: a sum leaves {accumulator}, which holds {} to {}",
                    range.start(),
                    range.end()
                );
            }
        }
        Ok(pitch)
    }

    fn prepare(&self, vectors: Vectors) {
        let (Place::Constant(weights), 1) = (&self.right.place, self.right.batches.period()) else {
            return;
        };
        let (panels, terms) = (self.panels, self.terms());
        // A splat, or a matrix of one column, would grow too much.
        let size = panels.bytes(panels.columns).saturating_mul(terms);
        if size > (4 * weights.len()).max(RESIDENT_WEIGHTS) {
            return;
        }
        let (mut packed, right) =
            (AlignedBytes::new(size), (&weights[..], self.right.batches.offset(0)));
        for (column, columns) in panels.within(0..panels.columns) {
            let (out, term_bytes) =
                (&mut packed[column * panels.word * terms..], panels.bytes(columns));
            for Slab { terms, .. } in &self.slabs {
                let out = &mut out[terms.start * term_bytes..terms.end * term_bytes];
                self.pack(vectors, right, terms.clone(), (column, columns), out);
            }
        }
        _ = self.packed.set(packed);
    }
}
