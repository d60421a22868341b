//! The inner loops of convolutions and matrix products: a tile of results that stays in registers.
//!
//! Each result is one chain of multiply-adds in the specification's order. Lanes, tiles and threads only ever hold
//! different results, so the bits depend on none of them.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{Bytes, dispatch};
use tilir_numeric::Vectors;

use crate::element::Element;

const _: () = assert!(cfg!(target_endian = "little"), "vectors are read from little-endian bytes");

/// The most rows of a tile. With four vectors in each they take 24 of 32 registers, and with two 12 of 16.
pub(super) const TILE_ROWS: usize = 6;

/// How products are summed. Operands and sums are words of one size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arithmetic {
    /// Fused, in `f32`.
    Single,
    /// Fused, in `f64`.
    Double,
    /// Two `i16` in each word, for `i32` sums that cannot overflow.
    Pairs,
    /// In `i32`, for sums that cannot overflow.
    Words,
    /// In `i64`, for sums that must stay within the given bounds.
    Checked(i64, i64),
}

impl Arithmetic {
    /// The type of the operands.
    pub fn operand(self) -> Element {
        if self == Self::Pairs { Element::Signed(16) } else { self.sum() }
    }

    pub fn sum(self) -> Element {
        match self {
            Self::Single => Element::F32,
            Self::Double => Element::F64,
            Self::Pairs | Self::Words => Element::I32,
            Self::Checked(..) => Element::I64,
        }
    }

    /// The bytes of a vector, and the most vectors in a row of a tile.
    pub fn tile_width(self, vectors: Vectors) -> (usize, usize) {
        fn width<S: Simd>(_: S, is_tuned: bool) -> (usize, usize) {
            (S::u8s::LEN, most_vectors::<S>(is_tuned))
        }
        let is_tuned = matches!(self, Self::Single | Self::Pairs | Self::Words);
        dispatch!(vectors.level(), simd => width(simd, is_tuned))
    }
}

#[inline(always)]
const fn most_vectors<S: Simd>(is_tuned: bool) -> usize {
    match (is_tuned, S::u8s::LEN == 64 || cfg!(target_arch = "aarch64")) {
        (true, true) => 4,
        (true, false) => 2,
        (false, _) => 1,
    }
}

/// The multiply-add of one [`Arithmetic`].
trait MultiplyAdd: Copy {
    /// Whether tiles of every shape are compiled. The rare types get by with one.
    const IS_TUNED: bool;

    fn step<S: Simd>(self, sum: S::u8s, left: S::u8s, right: S::u8s) -> S::u8s;
}

macro_rules! multiply_add {
    ($name:ident, $is_tuned:expr, |$sum:ident: $Sum:ident, $left:ident, $right:ident: $Operand:ident| $step:expr) => {
        #[derive(Clone, Copy)]
        struct $name;

        impl MultiplyAdd for $name {
            const IS_TUNED: bool = $is_tuned;

            #[inline(always)]
            fn step<S: Simd>(self, sum: S::u8s, left: S::u8s, right: S::u8s) -> S::u8s {
                let $sum = S::$Sum::from_bytes(sum);
                let ($left, $right) =
                    (S::$Operand::from_bytes(left), S::$Operand::from_bytes(right));
                $step.to_bytes()
            }
        }
    };
}

multiply_add!(Single, true, |sum: f32s, left, right: f32s| left.mul_add_precise(right, sum));
multiply_add!(Double, false, |sum: f64s, left, right: f64s| left.mul_add_precise(right, sum));
multiply_add!(Pairs, true, |sum: i32s, left, right: i16s| sum + left.pairwise_dot_product(right));
multiply_add!(Words, true, |sum: i32s, left, right: i32s| sum + left * right);

#[derive(Clone, Copy)]
struct Checked<'c> {
    least: i64,
    most: i64,
    has_overflowed: &'c Cell<bool>,
}

impl MultiplyAdd for Checked<'_> {
    const IS_TUNED: bool = false;

    #[inline(never)]
    fn step<S: Simd>(self, sum: S::u8s, left: S::u8s, right: S::u8s) -> S::u8s {
        let [mut sums, left, right] = [sum, left, right].map(S::i64s::from_bytes);
        let operands = left.as_slice().iter().zip(right.as_slice());
        for (sum, (&left, &right)) in sums.as_mut_slice().iter_mut().zip(operands) {
            let exact = i128::from(*sum) + i128::from(left) * i128::from(right);
            if !(self.least.into()..=self.most.into()).contains(&exact) {
                self.has_overflowed.set(true);
            }
            *sum = exact as i64;
        }
        sums.to_bytes()
    }
}

/// Terms whose left operands are neighbours in memory.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The bytes from the start of a row to the first term.
    pub offset: usize,
    pub words: usize,
}

/// Some terms of the sums of one panel of columns, for some rows.
pub(super) struct Panel<'p> {
    pub left: &'p [u8],
    /// Where each row starts in `left`.
    pub rows: &'p [usize],
    pub runs: &'p [Run],
    /// `vectors` vectors for each term.
    pub weights: &'p [u8],
    pub vectors: usize,
    /// The weights that are needed next, to be brought into the cache meanwhile.
    pub upcoming: &'p [u8],
    /// Whether each column has left operands of its own, as in a depthwise convolution. A run is then one term.
    pub is_depthwise: bool,
    /// Whether these are the first terms, so that the sums start from zero.
    pub is_first: bool,
}

/// Rows of sums that start `pitch` bytes apart, with room for a tile's rows after the last.
pub(super) struct Sums<'s> {
    pub bytes: &'s mut [u8],
    pub pitch: usize,
}

impl Panel<'_> {
    /// Adds the terms to the sums, and says whether those stayed within their bounds.
    pub fn add_to(&self, sums: Sums<'_>, arithmetic: Arithmetic, vectors: Vectors) -> bool {
        let has_overflowed = &Cell::new(false);
        match (arithmetic, self.is_depthwise) {
            (Arithmetic::Single, false) => self.dispatch::<_, 4, false>(vectors, Single, sums),
            (Arithmetic::Single, true) => self.dispatch::<_, 4, true>(vectors, Single, sums),
            (Arithmetic::Double, false) => self.dispatch::<_, 8, false>(vectors, Double, sums),
            (Arithmetic::Double, true) => self.dispatch::<_, 8, true>(vectors, Double, sums),
            (Arithmetic::Pairs, _) => self.dispatch::<_, 4, false>(vectors, Pairs, sums),
            (Arithmetic::Words, _) => self.dispatch::<_, 4, true>(vectors, Words, sums),
            (Arithmetic::Checked(least, most), is_depthwise) => {
                let checked = Checked { least, most, has_overflowed };
                match is_depthwise {
                    false => self.dispatch::<_, 8, false>(vectors, checked, sums),
                    true => self.dispatch::<_, 8, true>(vectors, checked, sums),
                }
            }
        }
        !has_overflowed.get()
    }

    fn dispatch<A: MultiplyAdd, const WORD: usize, const DEPTHWISE: bool>(
        &self,
        vectors: Vectors,
        arithmetic: A,
        sums: Sums<'_>,
    ) {
        dispatch!(vectors.level(), simd => self.by_width::<_, A, WORD, DEPTHWISE>(simd, arithmetic, sums));
    }

    #[inline(always)]
    fn by_width<S: Simd, A: MultiplyAdd, const WORD: usize, const DEPTHWISE: bool>(
        &self,
        simd: S,
        arithmetic: A,
        sums: Sums<'_>,
    ) {
        if const { most_vectors::<S>(A::IS_TUNED) >= 4 } && self.vectors == 4 {
            self.by_height::<S, A, WORD, DEPTHWISE, 4>(simd, arithmetic, sums);
        } else if const { most_vectors::<S>(A::IS_TUNED) >= 3 } && self.vectors == 3 {
            self.by_height::<S, A, WORD, DEPTHWISE, 3>(simd, arithmetic, sums);
        } else if const { most_vectors::<S>(A::IS_TUNED) >= 2 } && self.vectors == 2 {
            self.by_height::<S, A, WORD, DEPTHWISE, 2>(simd, arithmetic, sums);
        } else {
            self.by_height::<S, A, WORD, DEPTHWISE, 1>(simd, arithmetic, sums);
        }
    }

    /// Tiles of six rows and of five cover most numbers of rows without waste.
    #[inline(always)]
    fn by_height<
        S: Simd,
        A: MultiplyAdd,
        const WORD: usize,
        const DEPTHWISE: bool,
        const VECTORS: usize,
    >(
        &self,
        simd: S,
        arithmetic: A,
        mut sums: Sums<'_>,
    ) {
        let (rows, tiles) = (self.rows.len(), self.rows.len().div_ceil(TILE_ROWS));
        let terms = self.weights.len() / (VECTORS * S::u8s::LEN);
        let mut ahead = Prefetcher::new(self.upcoming, tiles * terms);
        macro_rules! tiles {
            ($height:expr, $rows:expr) => {
                // A function for each shape keeps the compiler's work small.
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for first in $rows.step_by($height) {
                            self.tile::<S, A, WORD, DEPTHWISE, VECTORS, $height>(
                                simd, arithmetic, first, &mut sums, &mut ahead,
                            );
                        }
                    },
                )
            };
        }
        if const { !A::IS_TUNED || DEPTHWISE } {
            tiles!(TILE_ROWS, 0..rows);
        } else if rows <= 2 {
            tiles!(1, 0..rows);
        } else {
            let in_tall_tiles = TILE_ROWS * rows.saturating_sub(5 * tiles);
            tiles!(TILE_ROWS, 0..in_tall_tiles);
            tiles!(5, in_tall_tiles..rows);
        }
    }

    /// The tile from the row `first` on. One that is short repeats the last row.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "loops with constant bounds are unrolled")]
    fn tile<
        S: Simd,
        A: MultiplyAdd,
        const WORD: usize,
        const DEPTHWISE: bool,
        const VECTORS: usize,
        const ROWS: usize,
    >(
        &self,
        simd: S,
        arithmetic: A,
        first: usize,
        sums: &mut Sums<'_>,
        ahead: &mut Prefetcher,
    ) {
        let (size, width) = (S::u8s::LEN, VECTORS * S::u8s::LEN);
        let mut tile = [[S::u8s::splat(simd, 0); VECTORS]; ROWS];
        let mut lefts = [self.left; ROWS];
        for row in 0..ROWS {
            lefts[row] = &self.left[self.rows[(first + row).min(self.rows.len() - 1)]..];
            if !self.is_first {
                tile[row] = load(simd, &sums.bytes[(first + row) * sums.pitch..]);
            }
        }
        // With slices of one length, one check of bounds serves all rows.
        let shortest = lefts.iter().fold(usize::MAX, |least, left| least.min(left.len()));
        for row in 0..ROWS {
            lefts[row] = &lefts[row][..shortest];
        }
        let (mut weights, mut prefetcher) = (self.weights, *ahead);
        for run in self.runs {
            if DEPTHWISE {
                let right: [_; VECTORS] = load(simd, weights);
                weights = &weights[width..];
                for row in 0..ROWS {
                    let left: [_; VECTORS] = load(simd, &lefts[row][run.offset..]);
                    for index in 0..VECTORS {
                        tile[row][index] =
                            arithmetic.step::<S>(tile[row][index], left[index], right[index]);
                    }
                }
                continue;
            }
            let mut words: [&[[u8; WORD]]; ROWS] = [&[]; ROWS];
            for row in 0..ROWS {
                words[row] = &lefts[row][run.offset..].as_chunks().0[..run.words];
            }
            let (own, rest) = weights.split_at(run.words * width);
            weights = rest;
            for (term, right) in (0..run.words).zip(own.chunks_exact(width)) {
                prefetcher.advance();
                let right: [_; VECTORS] = load(simd, right);
                for row in 0..ROWS {
                    let left = repeated(simd, &words[row][term]);
                    for index in 0..VECTORS {
                        tile[row][index] =
                            arithmetic.step::<S>(tile[row][index], left, right[index]);
                    }
                }
            }
        }
        *ahead = prefetcher;
        for row in 0..ROWS {
            let out = &mut sums.bytes[(first + row) * sums.pitch..][..width];
            for index in 0..VECTORS {
                tile[row][index].store_slice(&mut out[index * size..][..size]);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, bytes: &[u8]) -> [S::u8s; VECTORS] {
    let (size, mut vectors) = (S::u8s::LEN, [S::u8s::splat(simd, 0); VECTORS]);
    let bytes = &bytes[..VECTORS * size];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = S::u8s::from_slice(simd, &bytes[index * size..][..size]);
    }
    vectors
}

/// A word of 4 or 8 bytes in every lane.
#[inline(always)]
fn repeated<S: Simd>(simd: S, word: &[u8]) -> S::u8s {
    match word.first_chunk() {
        Some(&long) => S::u64s::splat(simd, u64::from_le_bytes(long)).to_bytes(),
        None => S::u32s::splat(simd, bytemuck::pod_read_unaligned(word)).to_bytes(),
    }
}

/// Asks for memory at an even pace. Without it, the first tile of each panel waits for weights that the others find
/// in the cache.
#[derive(Clone, Copy)]
struct Prefetcher {
    next: *const u8,
    stride: usize,
}

impl Prefetcher {
    #[inline(always)]
    fn new(bytes: &[u8], steps: usize) -> Self {
        Self { next: bytes.as_ptr(), stride: bytes.len().div_ceil(steps.max(1)).min(64) }
    }

    #[inline(always)]
    fn advance(&mut self) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 processor has the instruction, and it is a hint that takes any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(self.next.cast());
        }
        self.next = self.next.wrapping_add(self.stride);
    }
}
