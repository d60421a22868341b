//! Ops on `f32` that cannot fail, one after another, on a tile that stays in the processor's registers.
//!
//! Exporters spell a batch norm or a hard swish as four or five such ops. Each would take longer to store its result
//! than to compute it.

use fearless_simd::prelude::*;
use fearless_simd::{Bytes, dispatch};
use tilir_numeric::{Vectors, quiet_single};

use super::run::RowsMut;

/// The rows of a tile, and the fewest that a block may have.
pub(super) const LEAST_ROWS: usize = 4;
/// The lanes of the widest vector, and the fewest columns that a block may have.
pub(super) const LEAST_COLUMNS: usize = 16;
const WIDTH: usize = size_of::<f32>();

/// What is done to the tile, with an operand of type `O`.
#[derive(Clone, Copy)]
pub(crate) enum Link<O> {
    /// Replaces the tile.
    Load(O),
    Add(O),
    Sub(O),
    /// Subtracts the tile from the operand.
    SubFrom(O),
    Mul(O),
    Clamp(Clamp),
    /// Replaces each element of a list, whose quarters are whole vectors.
    Apply(fn(Vectors, &mut [f32])),
    /// Copies the tile to a register of the program.
    Keep(O),
}

impl<O: Copy> Link<O> {
    /// The operand that it reads.
    pub(super) fn operand(self) -> Option<O> {
        match self {
            Self::Load(it) | Self::Add(it) | Self::Sub(it) | Self::SubFrom(it) | Self::Mul(it) => {
                Some(it)
            }
            Self::Clamp(_) | Self::Apply(_) | Self::Keep(_) => None,
        }
    }

    #[inline]
    pub(super) fn map<P>(self, function: impl FnOnce(O) -> P) -> Link<P> {
        match self {
            Self::Load(it) => Link::Load(function(it)),
            Self::Add(it) => Link::Add(function(it)),
            Self::Sub(it) => Link::Sub(function(it)),
            Self::SubFrom(it) => Link::SubFrom(function(it)),
            Self::Mul(it) => Link::Mul(function(it)),
            Self::Clamp(clamp) => Link::Clamp(clamp),
            Self::Apply(function) => Link::Apply(function),
            Self::Keep(it) => Link::Keep(function(it)),
        }
    }

    /// The link that gives the same result if the tile holds the operand, and `first` is read.
    pub(super) fn swapped(self, first: O) -> Self {
        match self {
            Self::Sub(_) => Self::SubFrom(first),
            Self::SubFrom(_) => Self::Sub(first),
            _ => self.map(|_| first),
        }
    }
}

/// Bounds, and the thresholds past which values take them.
#[derive(Clone, Copy)]
pub(crate) struct Clamp {
    bounds: [f32; 2],
    thresholds: [f32; 2],
    ignore_nan: bool,
}

impl Clamp {
    /// The bounds are numbers. -0 counts as less than +0.
    pub fn new(bounds @ [least, most]: [f32; 2], ignore_nan: bool) -> Self {
        let below = if least.to_bits() == 0 { least.next_up() } else { least };
        let above = if (-most).to_bits() == 0 { most.next_down() } else { most };
        Self { bounds, thresholds: [below, above], ignore_nan }
    }
}

/// An area of a tensor that is read where it is.
#[derive(Clone, Copy)]
pub(super) struct Rows<'r> {
    /// From the first element on.
    pub bytes: &'r [u8],
    /// The bytes from one row to the next.
    pub pitch: usize,
    /// Whether a row is one element, repeated.
    pub is_splat: bool,
}

/// A value of a program.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub id: usize,
    /// The first byte of its register.
    pub start: usize,
}

/// Links that start with a load, for one block.
pub(super) struct Chain<'c> {
    pub vectors: Vectors,
    pub links: &'c [Link<Operand>],
    /// The block's first row and column in its area, and how many it has.
    pub corner: [usize; 2],
    pub size: [usize; 2],
    /// For each value, its area; or nothing if its block is in its register.
    pub in_place: &'c [Option<Rows<'c>>],
    pub registers: &'c mut [u8],
    /// Room for a tile.
    pub spare: &'c mut [f32],
    /// Where the last result goes, and whether its NaNs keep their bits.
    pub out: Option<(RowsMut<'c>, bool)>,
}

impl Chain<'_> {
    pub fn run(&mut self) {
        dispatch!(self.vectors.level(), simd => self.tiles(simd));
    }

    /// A tile takes up to half of the processor's registers. The last in each direction may overlap the one before
    /// it, since no link overwrites what a chain reads.
    #[inline(always)]
    fn tiles<S: Simd>(&mut self, simd: S) {
        let ([rows, columns], lanes) = (self.size, S::f32s::LEN);
        let has_32_registers = const { S::f32s::LEN == 16 || cfg!(target_arch = "aarch64") };
        let mut left = 0;
        while left < columns {
            left += match (columns - left).div_ceil(lanes).min(columns / lanes) {
                4.. if has_32_registers => self.strip::<S, LEAST_ROWS, 4>(simd, left),
                3.. => self.strip::<S, LEAST_ROWS, 3>(simd, left),
                2 if has_32_registers && rows >= 8 => self.strip::<S, 8, 2>(simd, left),
                1 if rows >= 12 => self.strip::<S, 12, 1>(simd, left),
                _ => self.strip::<S, LEAST_ROWS, 1>(simd, left),
            };
        }
    }

    /// Computes the tiles of some columns, and returns how many those are.
    #[inline(always)]
    fn strip<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        left: usize,
    ) -> usize {
        let ([rows, columns], lanes) = (self.size, VECTORS * S::f32s::LEN);
        for top in (0..rows).step_by(ROWS) {
            self.tile::<S, ROWS, VECTORS>(
                simd,
                top.min(rows - ROWS),
                WIDTH * left.min(columns - lanes),
            );
        }
        lanes
    }

    /// `left` counts bytes.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        top: usize,
        left: usize,
    ) {
        let (size, pitch) = (S::u8s::LEN, WIDTH * self.size[1]);
        let splat = |value: f32| S::f32s::splat(simd, value);
        let mut tile = [[splat(0.0); VECTORS]; ROWS];
        macro_rules! update {
            (|$value:ident| $result:expr) => {
                for row in 0..ROWS {
                    for index in 0..VECTORS {
                        let $value = tile[row][index];
                        tile[row][index] = $result;
                    }
                }
            };
            ($operand:ident, |$value:pat_param, $other:ident| $result:expr) => {{
                let (bytes, first, pitch, is_splat) = match self.in_place[$operand.id] {
                    Some(Rows { bytes, pitch, is_splat }) => {
                        let column = if is_splat { 0 } else { WIDTH * self.corner[1] + left };
                        (bytes, (self.corner[0] + top) * pitch + column, pitch, is_splat)
                    }
                    None => (&*self.registers, $operand.start + top * pitch + left, pitch, false),
                };
                macro_rules! with {
                    (|$row:pat_param, $index:pat_param| $vector:expr) => {
                        for row in 0..ROWS {
                            for index in 0..VECTORS {
                                let ($row, $index) = (row, index);
                                let ($value, $other) = (tile[row][index], $vector);
                                tile[row][index] = $result;
                            }
                        }
                    };
                }
                let line = |row| &bytes[first + row * pitch..];
                match (is_splat, pitch) {
                    (true, _) => {
                        with!(|row, _| splat(bytemuck::pod_read_unaligned(&line(row)[..WIDTH])))
                    }
                    (false, 0) => with!(|_, index| vector::<S, VECTORS>(simd, line(0), index)),
                    (false, _) => with!(|row, index| vector::<S, VECTORS>(simd, line(row), index)),
                }
            }};
        }
        macro_rules! store {
            (|$row:ident| $line:expr) => {
                for $row in 0..ROWS {
                    let line = &mut $line[left..][..VECTORS * size];
                    for index in 0..VECTORS {
                        tile[$row][index].to_bytes().store_slice(&mut line[index * size..][..size]);
                    }
                }
            };
        }
        for link in self.links {
            match link {
                Link::Load(operand) => update!(operand, |_, other| other),
                Link::Add(operand) => update!(operand, |value, other| value + other),
                Link::Sub(operand) => update!(operand, |value, other| value - other),
                Link::SubFrom(operand) => update!(operand, |value, other| other - value),
                Link::Mul(operand) => update!(operand, |value, other| value * other),
                Link::Clamp(Clamp { bounds, thresholds, ignore_nan }) => {
                    let (least, below) = (splat(bounds[0]), splat(thresholds[0]));
                    match ignore_nan {
                        true => update!(|value| value.simd_ge(below).select(value, least)),
                        false => update!(|value| value.simd_lt(below).select(least, value)),
                    }
                    let (most, above) = (splat(bounds[1]), splat(thresholds[1]));
                    update!(|value| value.simd_gt(above).select(most, value));
                }
                Link::Apply(function) => {
                    let (tile, lanes) = (tile.as_flattened_mut(), S::f32s::LEN);
                    let values = &mut self.spare[..ROWS * VECTORS * lanes];
                    for index in 0..ROWS * VECTORS {
                        tile[index].store_slice(&mut values[index * lanes..][..lanes]);
                    }
                    function(self.vectors, values);
                    for index in 0..ROWS * VECTORS {
                        tile[index] = S::f32s::from_slice(simd, &values[index * lanes..][..lanes]);
                    }
                }
                Link::Keep(Operand { start, .. }) => {
                    store!(|row| self.registers[start + (top + row) * pitch..]);
                }
            }
        }
        if let Some((out, keeps_nans)) = &mut self.out {
            if !*keeps_nans {
                let nan = splat(quiet_single(f32::NAN));
                update!(|value| value.simd_eq(value).select(value, nan));
            }
            store!(|row| out.row(top + row));
        }
    }
}

/// One of the first `VECTORS` vectors of a line, which then share a check of bounds.
#[inline(always)]
fn vector<S: Simd, const VECTORS: usize>(simd: S, line: &[u8], index: usize) -> S::f32s {
    let size = S::u8s::LEN;
    S::f32s::from_bytes(S::u8s::from_slice(simd, &line[..VECTORS * size][index * size..][..size]))
}
