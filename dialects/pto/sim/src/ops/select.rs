//! Tile ops that fill a tile from scalars, and that reach single elements.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::AddressSpace;
use tilir_pto::ops::*;

use super::views::{read_scalar, scalar_block, write_scalar};
use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Region;
use crate::undefined::Origins;

super::evaluations! {
    TEXPANDS => splat,
    TCI => sequence,
    TGETVAL => |x| read_scalar(x, &element(x, TGetVal::OPERANDS.src, TGetVal::OPERANDS.offset)?),
    TSETVAL => |x| {
        let keys = TSetVal::OPERANDS;
        write_scalar(x, &element(x, keys.dst, keys.offset)?, keys.val)
    },
}

/// A tile in mat is filled whole, whatever is valid.
fn splat(x: &mut Execution<'_, '_>) -> Result<()> {
    let dst = x.tile(TExpandS::OPERANDS.dst)?;
    let shape = if dst.space() == AddressSpace::Mat { dst.shape() } else { dst.valid };
    let one = scalar_block(x, TExpandS::OPERANDS.scalar, dst.element)?;
    let origins = Origins(one.origins.0.repeat(shape[0] * shape[1]));
    x.write_tile(&dst, Block { origins, ..Block::filled(shape, dst.element, &one.bytes) })
}

fn sequence(x: &mut Execution<'_, '_>) -> Result<()> {
    let dst = x.tile(TCi::OPERANDS.dst)?;
    let (shape, step) = ([1, dst.valid[1]], if TCi(x.op).descending() { -1 } else { 1 });
    let steps = Matrix::new(shape, (0..dst.valid[1] as i64).map(|index| index * step).collect());
    let values = x
        .scalar(TCi::OPERANDS.start, dst.element.arithmetic(x.op)?, shape)
        .zip(&steps, i64::wrapping_add);
    x.store(&dst, values)
}

/// The element at an offset into the storage of a tile.
fn element(x: &Execution<'_, '_>, tile: OperandKey, offset: OperandKey) -> Result<Region> {
    let (tile, offset) = (x.tile(tile)?, x.count(offset)?);
    let len = tile.storage_len();
    if offset >= len {
        return Err(x.error(format_args!(
            "is out of bounds: it needs element {offset} of a tile of {len}"
        )));
    }
    Ok(tile.storage(len).window([0, offset], [1, 1]))
}
