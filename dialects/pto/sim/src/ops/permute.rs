//! Tile ops that reorder elements within the vector buffer.

use tilir_ir::interpret::Result;
use tilir_pto::MaskPattern;
use tilir_pto::ops::*;

use crate::execution::Execution;
use crate::tile::Tile;
use crate::undefined::DEFINED;

super::evaluations! {
    TTRANS => |x| {
        let (src, dst) = (x.tile(TTrans::OPERANDS.src)?, x.tile(TTrans::OPERANDS.dst)?);
        let block = x.read_tile(&src, src.valid)?;
        x.write_tile(&dst, block.transposed())
    },
    TCONCAT => concatenate,
    TGATHER => gather,
}

fn concatenate(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TConcat::OPERANDS;
    let (left, right, dst) = (x.tile(keys.src0)?, x.tile(keys.src1)?, x.tile(keys.dst)?);
    let first = x.read_tile(&left, [dst.valid[0], left.valid[1]])?;
    let second = x.read_tile(&right, [dst.valid[0], right.valid[1]])?;
    x.write_tile(&dst, first)?;
    x.write(&dst.window(x.op, [0, left.valid[1]], second.shape)?, second)
}

fn gather(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TGather(x.op), TGather::OPERANDS);
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    match (x.optional(keys.indices), op.mask_pattern()) {
        (Some(indices), _) => gather_by_index(x, &src, &x.tile(indices)?, &dst),
        (_, Some(pattern)) => gather_by_pattern(x, &src, pattern, op.axis() != Some(b"col"), &dst),
        _ => Err(x.unsupported("with a 'kValue'")),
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
        _ => Err(
            x.error(format_args!("is out of bounds: it needs element {index} of a tile of {len}"))
        ),
    };
    let positions: Vec<usize> =
        indices.values.iter().enumerate().map(checked).collect::<Result<_>>()?;
    let reach = positions.iter().max().map_or(0, |last| last + 1);
    let mut block = x.read(&src.storage(reach))?.gathered(dst.valid, &positions);
    block.origins.merge(&indices.origins);
    x.write_tile(dst, block)
}

fn gather_by_pattern(
    x: &mut Execution<'_, '_>,
    src: &Tile,
    pattern: MaskPattern,
    is_along_rows: bool,
    dst: &Tile,
) -> Result<()> {
    let first = match pattern {
        MaskPattern::P0101 | MaskPattern::P0001 | MaskPattern::P1111 => 0,
        MaskPattern::P1010 | MaskPattern::P0010 => 1,
        MaskPattern::P0100 => 2,
        MaskPattern::P1000 => 3,
    };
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
