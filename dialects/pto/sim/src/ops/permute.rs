//! Tile ops that reorder elements within the vector buffer.

use tilir_ir::interpret::{ElementType, Result};
use tilir_pto::ops::*;
use tilir_pto::{CmpMode, MaskPattern};

use super::indexed::defined_indices;
use super::mask::holds;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;
use crate::undefined::DEFINED;

super::evaluations! {
    TTRANS => |x| {
        let (src, dst) = (x.tile(TTrans::OPERANDS.src)?, x.tile(TTrans::OPERANDS.dst)?);
        let block = x.read_tile(&src, src.valid)?;
        x.write_tile(&dst, block.transposed())
    },
    TCONCAT => concatenate,
    TCONCATIDX => concatenate_by_counts,
    TINTERLEAVE => interleave,
    TDEINTERLEAVE => deinterleave,
    TGATHER => gather,
}

fn concatenate(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TConcat::OPERANDS;
    let (left, right, dst) = (x.tile(keys.src0)?, x.tile(keys.src1)?, x.tile(keys.dst)?);
    let first = x.read_tile(&left, [dst.valid[0], left.valid[1]])?;
    let second = x.read_tile(&right, [dst.valid[0], right.valid[1]])?;
    x.write_tile(&dst, first)?;
    x.write(&dst.window(x, [0, left.valid[1]], second.shape)?, second)
}

/// Each row takes as many elements of each source as a count says. The counts are in bytes of their own type.
fn concatenate_by_counts(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TConcatIdx::OPERANDS;
    let dst = x.tile(keys.dst)?;
    let [rows, cols] = dst.valid;
    let (mut filled, mut pieces) = (vec![0; rows], Vec::new());
    for (src, counts) in [(keys.src0, keys.src0_idx), (keys.src1, keys.src1_idx)] {
        let (src, counts) = (x.tile(src)?, x.tile(counts)?);
        let block = x.read_tile(&counts, [rows, 1])?;
        for (row, count) in defined_indices(x, block)?.into_iter().enumerate() {
            let len = (count / counts.element.size).min(cols - filled[row]);
            pieces.push(([row, filled[row]], x.read(&src.window(x, [row, 0], [1, len])?)?));
            filled[row] += len;
        }
    }
    pieces
        .into_iter()
        .try_for_each(|(corner, piece)| x.write(&dst.window(x, corner, piece.shape)?, piece))
}

/// Fills the valid regions of the destinations from the rows of the sources, both taken side by side. `position` gives
/// the source column for a destination column, and is told how many columns a source and a destination have.
fn shuffle(
    x: &mut Execution<'_, '_>,
    sources: &[Tile],
    destinations: &[Tile],
    position: fn(usize, usize, usize) -> usize,
) -> Result<()> {
    let rows = destinations[0].valid[0];
    let width = sources[0].valid[1];
    let sources: Vec<Matrix<i64>> =
        sources.iter().map(|src| x.load(src, [rows, width])).collect::<Result<_>>()?;
    let cols = width * sources.len() / destinations.len();
    destinations.iter().enumerate().try_for_each(|(side, dst)| {
        let element = |index: usize| {
            let from = position(side * cols + index % cols, width, cols);
            let (src, at) = (&sources[from / width], index / cols * width + from % width);
            (src.values[at], src.origins.get(at))
        };
        x.store(dst, Matrix::from_elements([rows, cols], (0..rows * cols).map(element)))
    })
}

fn interleave(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TInterleave::OPERANDS;
    let (sources, destinations) =
        ([x.tile(keys.src0)?, x.tile(keys.src1)?], [x.tile(keys.dst0)?, x.tile(keys.dst1)?]);
    shuffle(x, &sources, &destinations, |col, width, _| col % 2 * width + col / 2)
}

fn deinterleave(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TDeinterleave::OPERANDS;
    let [sources, destinations] = [keys.srcs, keys.dsts].map(|tiles| {
        x.op.operand_range(tiles.group()).map(|at| x.tile(at)).collect::<Result<Vec<_>>>()
    });
    shuffle(x, &sources?, &destinations?, |col, _, cols| col % cols * 2 + col / cols)
}

fn gather(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TGather(x.op), TGather::OPERANDS);
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    match (x.optional(keys.indices), op.mask_pattern()) {
        (Some(indices), _) => gather_by_index(x, &src, &x.tile(indices)?, &dst),
        (_, Some(pattern)) => gather_by_pattern(x, &src, pattern, op.axis() != Some(b"col"), &dst),
        _ => gather_matches(x, &src, &dst),
    }
}

/// An index counts the elements of the storage of `src`. One that is undefined gives an undefined element.
fn gather_by_index(
    x: &mut Execution<'_, '_>,
    src: &Tile,
    indices: &Tile,
    dst: &Tile,
) -> Result<()> {
    let (indices, len) = (x.load::<i64>(indices, dst.valid)?, src.storage_len());
    let checked = |(at, &index): (usize, &i64)| match usize::try_from(index) {
        _ if indices.origins.get(at) != DEFINED => Ok(0),
        Ok(index) if index < len => Ok(index),
        _ => Err(x.out_of_bounds(format_args!("needs element {index} of a tile of {len}"))),
    };
    let positions: Vec<usize> =
        indices.values.iter().enumerate().map(checked).collect::<Result<_>>()?;
    let reach = positions.iter().max().map_or(0, |last| last + 1);
    let mut block = x.read(&src.storage(reach))?.gathered(dst.valid, &positions);
    block.origins.merge(&indices.origins);
    x.write_tile(dst, block)
}

/// Each row of `dst` starts with the positions of those elements that compare true with the row's key.
fn gather_matches(x: &mut Execution<'_, '_>, src: &Tile, dst: &Tile) -> Result<()> {
    let (op, operands, [rows, cols]) = (TGather(x.op), TGather::OPERANDS, src.valid);
    let (number, mode) = (src.element.arithmetic(x.op)?, op.cmp_mode().unwrap_or(CmpMode::Eq));
    let keys: Matrix<f64> = match x.tile(operands.k_value) {
        Ok(keys) => {
            let signed = ElementType::Signed(8 * keys.element.size as u32);
            let is_converted = src.element.is_float() && !keys.element.is_float();
            Matrix::decode(x.read(&keys.storage(rows))?, if is_converted { signed } else { number })
        }
        Err(_) => x.scalar(operands.k_value, number, [1, rows]),
    };
    let values = x.load::<f64>(src, src.valid)?;
    let mut origins = values.row_origins();
    origins.merge(&keys.origins);
    // a5 numbers whole registers of the valid columns, and counts the bytes that it has stored.
    let (row_step, unit) =
        x.arch().choose((src.strides[0], 1), (cols.next_multiple_of(64) as i64, dst.element.size));
    let (index, mut counts) = (dst.element.arithmetic(x.op)?, Vec::new());
    for row in 0..rows {
        let matches =
            (0..cols).filter(|col| holds(mode, values.values[row * cols + col], keys.values[row]));
        let found = Vec::from_iter(
            matches.map(|col| op.offset().unwrap_or(0) + row as i64 * row_step + col as i64),
        );
        counts.push((found.len() * unit) as i64);
        let found = match origins.get(row) {
            DEFINED => Matrix::new([1, found.len()], found),
            origin => Matrix::filled([1, dst.valid[1]], 0, origin),
        };
        x.write(&dst.window(x, [row, 0], found.shape)?, found.encode(index))?;
    }
    let counts = Matrix { shape: [1, rows], values: counts, origins }.encode(index);
    x.write(&x.tile(operands.cdst)?.storage(rows), counts)
}

/// The first position that a pattern picks.
pub(super) fn pattern_start(pattern: MaskPattern) -> usize {
    match pattern {
        MaskPattern::P0101 | MaskPattern::P0001 | MaskPattern::P1111 => 0,
        MaskPattern::P1010 | MaskPattern::P0010 => 1,
        MaskPattern::P0100 => 2,
        MaskPattern::P1000 => 3,
    }
}

fn gather_by_pattern(
    x: &mut Execution<'_, '_>,
    src: &Tile,
    pattern: MaskPattern,
    is_along_rows: bool,
    dst: &Tile,
) -> Result<()> {
    let first = pattern_start(pattern);
    let (axis, step, mut shape) = (usize::from(is_along_rows), pattern.step() as usize, src.valid);
    shape[axis] = shape[axis].saturating_sub(first).div_ceil(step);
    let position = |index: usize| {
        let mut at = [index / shape[1], index % shape[1]];
        at[axis] = first + at[axis] * step;
        at[0] * src.valid[1] + at[1]
    };
    let positions: Vec<_> = (0..shape[0] * shape[1]).map(position).collect();
    let block = x.read_tile(src, src.valid)?.gathered(shape, &positions);
    x.write_tile(dst, block)
}
