//! Copying a block of rows and columns that lie anywhere in memory.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u16x8};
use tilir_numeric::Vectors;

use crate::aligned::AlignedBytes;

/// Rows of elements in a list of bytes. The start and the strides count bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub start: usize,
    pub rows: usize,
    pub row_stride: isize,
    pub columns: usize,
    pub column_stride: isize,
    /// The bytes of an element: 1, 2, 4 or 8.
    pub width: usize,
}

impl Block {
    /// Copies the block to rows of neighbouring elements, which start `pitch` bytes apart in `out`.
    pub fn copy(&self, vectors: Vectors, source: &[u8], out: &mut [u8], pitch: usize) {
        let length = self.columns * self.width;
        let is_dense = self.row_stride == length as isize && pitch == length;
        if self.column_stride != self.width as isize && self.columns > 1 {
            dispatch!(vectors.level(), simd => self.gather(simd, source, out, pitch));
        } else if is_dense {
            let all = self.rows * length;
            out[..all].copy_from_slice(&source[self.start..][..all]);
        } else {
            vectors.run(
                #[inline(always)]
                || match length {
                    2..4 => self.copy_in_pieces::<2, 2>(source, out, pitch),
                    4..16 => self.copy_in_pieces::<4, 4>(source, out, pitch),
                    16..64 => self.copy_in_pieces::<16, 4>(source, out, pitch),
                    64..=256 => self.copy_in_pieces::<64, 4>(source, out, pitch),
                    _ => {
                        for row in 0..self.rows {
                            out[row * pitch..][..length]
                                .copy_from_slice(&source[self.at(row, 0)..][..length]);
                        }
                    }
                },
            );
        }
    }

    /// Copies each row as `COUNT` pieces that may overlap. A pixel is too few bytes to pay for a call of `memcpy`.
    #[inline(always)]
    fn copy_in_pieces<const SIZE: usize, const COUNT: usize>(
        &self,
        source: &[u8],
        out: &mut [u8],
        pitch: usize,
    ) {
        let length = self.columns * self.width;
        for row in 0..self.rows {
            let (from, to) =
                (&source[self.at(row, 0)..][..length], &mut out[row * pitch..][..length]);
            for piece in 0..COUNT {
                let start = (piece * SIZE).min(length - SIZE);
                to[start..][..SIZE].copy_from_slice(&from[start..][..SIZE]);
            }
        }
    }

    /// The elements row after row: in `source` if they lie so, or else copied to `scratch`.
    pub fn rows_in<'b>(
        &self,
        vectors: Vectors,
        source: &'b [u8],
        scratch: &'b mut AlignedBytes,
    ) -> &'b [u8] {
        let length = self.columns * self.width;
        if self.column_stride == self.width as isize && self.row_stride == length as isize {
            return &source[self.start..][..self.rows * length];
        }
        let rows = scratch.sized(self.rows * length);
        self.copy(vectors, source, rows, length);
        rows
    }

    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> usize {
        let offset = row as isize * self.row_stride + column as isize * self.column_stride;
        self.start.wrapping_add_signed(offset)
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, source: &[u8], out: &mut [u8], pitch: usize) {
        match self.width {
            1 => self.gather_as::<S, u8x16<S>, 1>(simd, source, out, pitch),
            2 => self.gather_as::<S, u16x8<S>, 2>(simd, source, out, pitch),
            4 => self.gather_as::<S, S::u32s, 4>(simd, source, out, pitch),
            _ => self.gather_as::<S, S::u64s, 8>(simd, source, out, pitch),
        }
    }

    /// `V` has at most 16 lanes of `WIDTH` bytes.
    #[inline(always)]
    fn gather_as<S: Simd, V: SimdBase<S>, const WIDTH: usize>(
        &self,
        simd: S,
        source: &[u8],
        out: &mut [u8],
        pitch: usize,
    ) {
        if self.row_stride == WIDTH as isize && self.rows.min(self.columns) >= V::LEN {
            // The last square of each direction overlaps the one before it.
            for column in (0..self.columns).step_by(V::LEN) {
                for row in (0..self.rows).step_by(V::LEN) {
                    let (row, column) =
                        (row.min(self.rows - V::LEN), column.min(self.columns - V::LEN));
                    let out = &mut out[row * pitch + column * WIDTH..];
                    self.transpose::<S, V>(simd, source, [row, column], out, pitch);
                }
            }
            return;
        }
        if (self.row_stride, self.columns, pitch) == (WIDTH as isize, 3, 3 * WIDTH) {
            // The planes of a colour image become pixels, in a loop that is vectorized.
            let plane = |column| &source[self.at(0, column)..].as_chunks::<WIDTH>().0[..self.rows];
            let pixels = out.as_chunks_mut().0.as_chunks_mut().0;
            return interleave([plane(0), plane(1), plane(2)], &mut pixels[..self.rows]);
        }
        let word = |row, column| -> [u8; WIDTH] {
            *source[self.at(row, column)..].first_chunk().expect("the block lies in its source")
        };
        for row in 0..self.rows {
            let out = &mut out[row * pitch..].as_chunks_mut().0[..self.columns];
            if self.column_stride == 0 {
                out.fill(word(row, 0));
            } else {
                for (column, slot) in out.iter_mut().enumerate() {
                    *slot = word(row, column);
                }
            }
        }
    }

    /// Copies a square whose columns are contiguous in the source. A round of interleaving moves one bit of the
    /// row's number to the column's.
    #[inline(always)]
    fn transpose<S: Simd, V: SimdBase<S>>(
        &self,
        simd: S,
        source: &[u8],
        [row, column]: [usize; 2],
        out: &mut [u8],
        pitch: usize,
    ) {
        let (size, half) = (V::ByteVector::LEN, V::LEN / 2);
        let mut lines = [V::from_bytes(V::ByteVector::splat(simd, 0)); 16];
        for (index, line) in lines[..V::LEN].iter_mut().enumerate() {
            let bytes = &source[self.at(row, column + index)..][..size];
            *line = V::from_bytes(V::ByteVector::from_slice(simd, bytes));
        }
        for _ in 0..V::LEN.ilog2() {
            let before = lines;
            for index in 0..half {
                (lines[2 * index], lines[2 * index + 1]) =
                    before[index].interleave(before[index + half]);
            }
        }
        for (index, line) in lines[..V::LEN].iter().enumerate() {
            line.to_bytes().store_slice(&mut out[index * pitch..][..size]);
        }
    }
}

#[inline(always)]
fn interleave<T: Copy>([red, green, blue]: [&[T]; 3], pixels: &mut [[T; 3]]) {
    for (((pixel, &red), &green), &blue) in pixels.iter_mut().zip(red).zip(green).zip(blue) {
        *pixel = [red, green, blue];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_copies_the_same_elements() {
        let mut rng = fastrand::Rng::with_seed(1);
        let source: Vec<u8> = (0..1 << 15).map(|_| rng.u8(..)).collect();
        for round in 0..80 {
            let width = 1 << (round % 4);
            let (row_stride, column_stride) =
                [(1, 41), (41, 1), (3, 0), (-2, 5), (1, -40)][round % 5];
            let block = Block {
                start: 1 << 14,
                rows: rng.usize(1..40),
                row_stride: row_stride * width as isize,
                columns: if round < 20 { 3 } else { rng.usize(1..40) },
                column_stride: column_stride * width as isize,
                width,
            };
            let pitch = (block.columns + rng.usize(..3) * (round / 20)) * width;
            let mut expected = vec![0; block.rows * pitch];
            for (row, out) in expected.chunks_mut(pitch).enumerate() {
                for (column, slot) in out.chunks_mut(width).take(block.columns).enumerate() {
                    slot.copy_from_slice(&source[block.at(row, column)..][..width]);
                }
            }
            for vectors in Vectors::all() {
                let mut out = vec![0; expected.len()];
                block.copy(vectors, &source, &mut out, pitch);
                assert!(out == expected, "{block:?} with {vectors:?}");
            }
        }
    }
}
