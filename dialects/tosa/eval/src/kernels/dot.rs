//! The inner loops of convolutions and matrix products.
//!
//! Each result is one chain of fused multiply-adds in the specification's order. Vector lanes and threads
//! only ever hold different results, so the bits do not depend on either.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::element::Element;
use crate::error::Result;
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::{Tensor, allocate, count_of};
use crate::view::View;

/// The results that one tile keeps in registers: twelve of the sixteen that AVX2 has, for 32-bit types.
const TILE_ROWS: usize = 6;
const TILE_COLUMNS: usize = 16;
/// How many rows share one packed panel of columns at most; more rows make more tasks.
const MOST_TASK_ROWS: usize = 256 * TILE_ROWS;

/// A way to accumulate products.
pub(super) trait Arithmetic: Copy + Sync {
    type Value: Copy + Default;
    /// A stored value.
    type Word: Copy;

    fn words(bytes: &[u8]) -> &[Self::Word];
    fn load(word: Self::Word) -> Self::Value;
    fn store(values: &[Self::Value], out: &mut [u8]);
    /// `sum + left * right`.
    fn step(self, sum: Self::Value, left: Self::Value, right: Self::Value) -> Self::Value;
}

/// Fused `f32` arithmetic.
#[derive(Clone, Copy)]
pub(super) struct Single;

/// Fused `f64` arithmetic.
#[derive(Clone, Copy)]
pub(super) struct Double;

/// `i32` arithmetic for sums that cannot overflow.
#[derive(Clone, Copy)]
pub(super) struct Unchecked;

/// `i64` arithmetic that records whether any sum has left its bounds.
#[derive(Clone, Copy)]
pub(super) struct Checked<'a> {
    pub least: i64,
    pub most: i64,
    pub has_overflowed: &'a AtomicBool,
}

impl Checked<'_> {
    fn add_product(self, sum: i64, left: i64, right: i64) -> i64 {
        let exact = i128::from(sum) + i128::from(left) * i128::from(right);
        let next = i64::try_from(exact).ok().filter(|next| (self.least..=self.most).contains(next));
        next.unwrap_or_else(|| {
            self.has_overflowed.store(true, Ordering::Relaxed);
            0
        })
    }
}

macro_rules! arithmetic {
    ($name:ty, $value:ty, $step:expr) => {
        impl Arithmetic for $name {
            type Value = $value;
            type Word = [u8; size_of::<$value>()];

            #[inline(always)]
            fn words(bytes: &[u8]) -> &[Self::Word] {
                bytes.as_chunks().0
            }

            #[inline(always)]
            fn load(word: Self::Word) -> $value {
                <$value>::from_le_bytes(word)
            }

            #[inline(always)]
            fn store(values: &[$value], out: &mut [u8]) {
                for (slot, value) in out.as_chunks_mut().0.iter_mut().zip(values) {
                    *slot = value.to_le_bytes();
                }
            }

            #[inline(always)]
            fn step(self, sum: $value, left: $value, right: $value) -> $value {
                $step(self, sum, left, right)
            }
        }
    };
}

arithmetic!(Single, f32, |_, sum, left, right| f32::mul_add(left, right, sum));
arithmetic!(Double, f64, |_, sum, left, right| f64::mul_add(left, right, sum));
arithmetic!(Unchecked, i32, |_, sum, left, right| i32::wrapping_mul(left, right).wrapping_add(sum));
arithmetic!(Checked<'_>, i64, Checked::add_product);

/// Where the terms of each dot product lie in the left operand: `run` neighbours from `row + tap` on, for each tap.
pub(super) struct Terms {
    pub rows: Vec<usize>,
    pub taps: Vec<usize>,
    pub run: usize,
}

/// How the right operand meets the rows of [`Terms`]. Offsets and strides count elements.
pub(super) enum Weights {
    /// Every row of a batch meets every column of that batch's matrix. One of the strides is 1.
    Matrices { starts: Vec<usize>, columns: usize, column_stride: usize, term_stride: usize },
    /// Each element of a run has its own sum, and one weight for each tap.
    Depthwise,
}

/// All the dot products of one operator. Both operands are dense and have the type that the sums have.
pub(super) struct Products<'p> {
    pub left: &'p Tensor,
    pub right: &'p Tensor,
    pub terms: &'p Terms,
    pub weights: &'p Weights,
    /// Whether to use the vector instructions that the processor has beyond its architecture's baseline.
    pub wide_vectors: bool,
}

/// The part of the results that one task fills.
enum Part<'p> {
    /// One panel of columns, whose first weight is at `start`, for some rows.
    Panel {
        rows: &'p [usize],
        start: usize,
        columns: usize,
        column_stride: usize,
        term_stride: usize,
    },
    Depthwise {
        rows: &'p [usize],
    },
}

impl Products<'_> {
    /// The sums, with a row for each row of the terms.
    pub fn sum<A: Arithmetic>(&self, arithmetic: A) -> Result<Tensor> {
        let (element, Terms { rows, taps, run }) = (self.left.element(), self.terms);
        let depth = taps.len() * run;
        let &Weights::Matrices { ref starts, columns, column_stride, term_stride } = self.weights
        else {
            let (mut bytes, per_part) =
                (allocate(element, rows.len().saturating_mul(*run))?, items_per_part(depth));
            for_each_part(
                &mut bytes,
                per_part * run * element.width(),
                count_of(&[rows.len(), depth]),
                &|part, out| {
                    self.dispatch(
                        arithmetic,
                        &Part::Depthwise { rows: &rows[part * per_part..] },
                        out,
                    );
                    Ok(())
                },
            )?;
            return Ok(Tensor::new(element, &[rows.len(), *run], bytes));
        };
        let (batch_rows, panels) = (rows.len() / starts.len(), columns.div_ceil(TILE_COLUMNS));
        let bands = batch_rows.div_ceil(MOST_TASK_ROWS);
        let band_rows = batch_rows.div_ceil(bands).next_multiple_of(TILE_ROWS);
        let tiled = [starts.len(), panels, bands * band_rows, TILE_COLUMNS];
        let mut bytes = allocate(element, count_of(&tiled))?;
        let work = count_of(&[rows.len(), columns, depth]) / TILE_COLUMNS + self.right.count();
        for_each_part(
            &mut bytes,
            band_rows * TILE_COLUMNS * element.width(),
            work,
            &|task, out| {
                let (batch, column, band) =
                    (task / bands / panels, task / bands % panels * TILE_COLUMNS, task % bands);
                let rows =
                    &rows[batch * batch_rows..][(band * band_rows).min(batch_rows)..batch_rows];
                let (start, columns) =
                    (starts[batch] + column * column_stride, TILE_COLUMNS.min(columns - column));
                self.dispatch(
                    arithmetic,
                    &Part::Panel { rows, start, columns, column_stride, term_stride },
                    out,
                );
                Ok(())
            },
        )?;
        untile(&Tensor::new(element, &tiled, bytes), batch_rows, columns)
    }

    /// Runs [`Self::fill`] as compiled for the best instructions that the processor has.
    fn dispatch<A: Arithmetic>(&self, arithmetic: A, part: &Part<'_>, out: &mut [u8]) {
        #[cfg(target_arch = "x86_64")]
        if self.wide_vectors && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
        {
            #[target_feature(enable = "avx2,fma")]
            fn fill_wide<A: Arithmetic>(
                products: &Products<'_>,
                arithmetic: A,
                part: &Part<'_>,
                out: &mut [u8],
            ) {
                products.fill(arithmetic, part, out);
            }
            #[allow(unsafe_code)]
            // SAFETY: the processor was just seen to have both features that `fill_wide` is compiled for.
            return unsafe { fill_wide(self, arithmetic, part, out) };
        }
        self.fill(arithmetic, part, out);
    }

    #[inline(always)]
    fn fill<A: Arithmetic>(&self, arithmetic: A, part: &Part<'_>, out: &mut [u8]) {
        let (left, right) = (A::words(self.left.bytes()), A::words(self.right.bytes()));
        let (Terms { taps, run, .. }, width) = (self.terms, size_of::<A::Word>());
        match *part {
            Part::Depthwise { rows } => {
                let mut sums = vec![A::Value::default(); *run];
                for (row, out) in rows.iter().zip(out.chunks_mut(run * width)) {
                    sums.fill(A::Value::default());
                    for (tap, weights) in taps.iter().zip(right.chunks(*run)) {
                        for ((sum, &value), &weight) in
                            sums.iter_mut().zip(&left[row + tap..]).zip(weights)
                        {
                            *sum = arithmetic.step(*sum, A::load(value), A::load(weight));
                        }
                    }
                    A::store(&sums, out);
                }
            }
            Part::Panel { rows, start, columns, column_stride, term_stride } => {
                let panel = pack::<A>(
                    &right[start..],
                    taps.len() * run,
                    columns,
                    column_stride,
                    term_stride,
                );
                for (rows, out) in
                    rows.chunks(TILE_ROWS).zip(out.chunks_mut(TILE_ROWS * TILE_COLUMNS * width))
                {
                    // A short tile repeats its last row.
                    let rows = std::array::from_fn(|row| rows[row.min(rows.len() - 1)]);
                    A::store(tile(arithmetic, left, rows, self.terms, &panel).as_flattened(), out);
                }
            }
        }
    }
}

/// The weights of some columns, term after term, with zeros for the columns that a last panel lacks.
#[inline(always)]
fn pack<A: Arithmetic>(
    weights: &[A::Word],
    depth: usize,
    columns: usize,
    column_stride: usize,
    term_stride: usize,
) -> Vec<[A::Value; TILE_COLUMNS]> {
    const TERMS_IN_CACHE: usize = 128;
    let mut panel = vec![[A::Value::default(); TILE_COLUMNS]; depth];
    if term_stride != 1 {
        for (slots, weights) in panel.iter_mut().zip(weights.chunks(term_stride)) {
            slots
                .iter_mut()
                .zip(&weights[..columns])
                .for_each(|(slot, &weight)| *slot = A::load(weight));
        }
        return panel;
    }
    for (block, terms) in panel.chunks_mut(TERMS_IN_CACHE).enumerate() {
        for column in 0..columns.min(TILE_COLUMNS) {
            let weights = &weights[column * column_stride + block * TERMS_IN_CACHE..];
            terms
                .iter_mut()
                .zip(weights)
                .for_each(|(slots, &weight)| slots[column] = A::load(weight));
        }
    }
    panel
}

#[inline(always)]
fn tile<A: Arithmetic>(
    arithmetic: A,
    left: &[A::Word],
    rows: [usize; TILE_ROWS],
    terms: &Terms,
    panel: &[[A::Value; TILE_COLUMNS]],
) -> [[A::Value; TILE_COLUMNS]; TILE_ROWS] {
    let mut sums = [[A::Value::default(); TILE_COLUMNS]; TILE_ROWS];
    for (tap, weights) in terms.taps.iter().zip(panel.chunks_exact(terms.run)) {
        let mut runs = [left; TILE_ROWS];
        for row in 0..TILE_ROWS {
            runs[row] = &left[rows[row] + tap..][..weights.len()];
        }
        for (term, weights) in weights.iter().enumerate() {
            for row in 0..TILE_ROWS {
                let value = A::load(runs[row][term]);
                for column in 0..TILE_COLUMNS {
                    sums[row][column] = arithmetic.step(sums[row][column], value, weights[column]);
                }
            }
        }
    }
    sums
}

/// Turns batches of panels into rows, without the rows and columns that only filled a tile.
fn untile(tiled: &Tensor, rows: usize, columns: usize) -> Result<Tensor> {
    let (&[batches, panels, ..], strides) = (tiled.shape(), tiled.strides()) else {
        return Ok(tiled.clone());
    };
    let view = View::new(
        0,
        &[(batches, strides[0]), (rows, strides[2]), (panels, strides[1]), (TILE_COLUMNS, 1)],
    );
    let wide = tiled.viewed(&view, &[batches * rows, panels * TILE_COLUMNS])?;
    super::layout::slice(&wide, &[0, 0], &[batches * rows, columns])
}

/// The type in which [`Single`] or [`Double`] sums products of the given types.
pub(super) fn float_accumulator(operands: [Element; 3]) -> Element {
    // The product of a value and a block's scale may lie outside the range of `f32`.
    let is_wide = |element: &Element| matches!(*element, Element::F64 | Element::Scaled(_));
    if operands.iter().any(is_wide) { Element::F64 } else { Element::F32 }
}
