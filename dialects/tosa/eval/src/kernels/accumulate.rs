//! Combining rows of elements one after another, which reductions and pools both do.
//!
//! Each lane of a row has a result of its own, so vectors do not change the order. Floats are summed and multiplied
//! in `f64`.

use bytemuck::{cast_slice, cast_slice_mut};
use tilir_numeric::Vectors;

use super::scalar::{Checked, Extremum};
use crate::aligned::AlignedBytes;
use crate::element::Element;
use crate::error::Result;
use crate::plan::{Lanes, Word};

/// Gives results their values from before the first row.
type Start = Box<dyn Fn(&mut [u8]) + Send + Sync>;
/// Updates a row of results with each of some rows of lanes.
type Update = Box<dyn Fn(Vectors, &mut [u8], &[u8]) -> Result<()> + Send + Sync>;

pub(super) struct Accumulator {
    pub input: Element,
    /// What holds the elements, and what the results.
    input_lanes: Lanes,
    pub lanes: Lanes,
    start: Start,
    update: Update,
}

impl Accumulator {
    /// `step` takes a result and an element.
    pub fn new<T: Word, I: Word>(
        input: Element,
        start: T,
        step: impl Fn(T, I) -> T + Copy + Send + Sync + 'static,
    ) -> Self {
        let update = move |vectors: Vectors, results: &mut [u8], rows: &[u8]| {
            vectors.run(
                #[inline(always)]
                || update_rows(cast_slice_mut(results), cast_slice(rows), step),
            );
            Ok(())
        };
        Self::with_update((input, I::LANES), start, Box::new(update))
    }

    /// Sums of integers, each of which may break a REQUIRE.
    pub fn checked(
        input: Element,
        step: impl Fn(i64, i64) -> Checked + Send + Sync + 'static,
    ) -> Self {
        let update = move |_, results: &mut [u8], rows: &[u8]| {
            let results: &mut [i64] = cast_slice_mut(results);
            for row in cast_slice(rows).chunks_exact(results.len()) {
                for (result, &value) in results.iter_mut().zip(row) {
                    *result = step(*result, value)?;
                }
            }
            Ok(())
        };
        Self::with_update((input, Lanes::Integer), 0i64, Box::new(update))
    }

    fn with_update<T: Word>(
        (input, input_lanes): (Element, Lanes),
        start: T,
        update: Update,
    ) -> Self {
        let start = Box::new(move |results: &mut [u8]| cast_slice_mut(results).fill(start));
        Self { input, input_lanes, lanes: T::LANES, start, update }
    }

    pub fn float_sum(input: Element) -> Self {
        match Lanes::of(input) {
            Lanes::Single => Self::new(input, -0.0, |sum: f64, value: f32| sum + f64::from(value)),
            _ => Self::new(input, -0.0, |sum: f64, value: f64| sum + value),
        }
    }

    pub fn extremum(input: Element, which: Extremum) -> Self {
        let start = match which {
            Extremum { ignore_nan: true, .. } if !input.is_integer() => f64::NAN,
            Extremum { largest: true, .. } => f64::NEG_INFINITY,
            _ => f64::INFINITY,
        };
        match Lanes::of(input) {
            Lanes::Integer => Self::new(input, start as i64, move |best, it| which.pick(best, it)),
            Lanes::Single => Self::new(input, start as f32, move |best, it| which.pick(best, it)),
            Lanes::Double => Self::new(input, start, move |best, it| which.pick(best, it)),
        }
    }

    pub fn start(&self, results: &mut [u8]) {
        (self.start)(results);
    }

    /// Takes in whole rows of stored elements. `decoded` is scratch.
    pub fn add(
        &self,
        vectors: Vectors,
        results: &mut [u8],
        rows: &[u8],
        decoded: &mut AlignedBytes,
    ) -> Result<()> {
        let width = self.input_lanes.width();
        if self.input == self.input_lanes.element() && rows.as_ptr().addr().is_multiple_of(width) {
            return (self.update)(vectors, results, rows);
        }
        let lanes = decoded.sized(rows.len() / self.input.width() * width);
        self.input_lanes.decode(self.input, rows, lanes);
        (self.update)(vectors, results, lanes)
    }
}

/// Keeps the results of a few columns in registers while it walks down the rows.
#[inline(always)]
fn update_rows<T: Word, I: Word>(results: &mut [T], rows: &[I], step: impl Fn(T, I) -> T + Copy) {
    let done = update_columns::<T, I, 64>(results, rows, 0, step);
    let done = update_columns::<T, I, 16>(results, rows, done, step);
    let done = update_columns::<T, I, 8>(results, rows, done, step);
    update_columns::<T, I, 1>(results, rows, done, step);
}

/// Updates groups of `N` columns from the column `first` on, and returns the first one that is left.
#[inline(always)]
fn update_columns<T: Word, I: Word, const N: usize>(
    results: &mut [T],
    rows: &[I],
    mut first: usize,
    step: impl Fn(T, I) -> T,
) -> usize {
    let columns = results.len();
    for group in results[first..].as_chunks_mut::<N>().0 {
        let (mut values, mut at) = (*group, first);
        while let Some(row) = rows.get(at..).and_then(<[I]>::first_chunk::<N>) {
            for lane in 0..N {
                values[lane] = step(values[lane], row[lane]);
            }
            at += columns;
        }
        (*group, first) = (values, first + N);
    }
    first
}
