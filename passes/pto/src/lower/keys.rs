//! Gives a gather that compares with one scalar the tile of keys that the library takes.

use tilir_ir::{Ir, Op, OpId, TypeId};
use tilir_pto::ops::{self, TGather};
use tilir_pto::{AddressSpace, BLOCK_BYTES, TileType, element_bytes};

use super::{before, integer, tile_type};

/// Whether `op` compares each row with the same scalar.
pub(super) fn has_scalar_key(op: Op<'_>) -> bool {
    op.cast::<TGather<'_>>().and_then(TGather::k_value).is_some_and(|key| tile_type(key).is_none())
}

/// Replaces the scalar by a new tile that holds it once for each row.
pub(super) fn spread_key(ir: &mut Ir, op: OpId) -> Option<()> {
    let gather = TGather(ir.op(op));
    let (src, key) = (tile_type(gather.src())?, gather.k_value()?.id());
    let block = BLOCK_BYTES / element_bytes(ir.ctx().ty(src.element))?;
    let keys =
        TileType::new(AddressSpace::Vec, 1, (src.rows + block - 1) / block * block, src.element);
    let ty = keys.check().ok().map(|()| ir.ctx().dialect_type(keys))?;

    let mut builder = before(ir, op);
    let keys = builder.create_value(ops::ALLOC_TILE::build(None, None, None).results(&[ty]));
    let [start, end, step] =
        [0, src.rows, 1].map(|bound| integer(&mut builder, TypeId::INDEX, bound));
    tilir_scf::build::for_loop(&mut builder, start..end, step, &[], |body, row, _| {
        body.create(ops::TSETVAL::build(keys, row, key));
        []
    });
    ir.set_operand(op, TGather::OPERANDS.k_value, keys);
    Some(())
}
