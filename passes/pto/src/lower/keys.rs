//! Gives a gather that compares with one scalar the tile of keys that the library takes.

use tilir_ir::{Ir, Op, OpId, Position, TypeId};
use tilir_pto::ops::{self, TGather};
use tilir_pto::{AddressSpace, BLOCK_BYTES, TileType, element_bytes};

use super::{before, integer, operand_group, tile_type};

/// Whether `op` compares each row with the same scalar.
pub(super) fn has_scalar_key(op: Op<'_>) -> bool {
    op.cast::<TGather<'_>>().and_then(TGather::k_value).is_some_and(|key| tile_type(key).is_none())
}

/// Replaces the scalar by a new tile that holds it once for each row.
pub(super) fn spread_key(ir: &mut Ir, op: OpId) -> Option<()> {
    let gather = TGather(ir.op(op));
    let (src, key, loc) = (tile_type(gather.src())?, gather.k_value()?.id(), gather.0.loc());
    let group = operand_group(gather.0, "kValue")?;
    let block = BLOCK_BYTES / element_bytes(ir.ctx().ty(src.element))?;
    let keys =
        TileType::new(AddressSpace::Vec, 1, (src.rows + block - 1) / block * block, src.element);
    let ty = keys.check().ok().map(|()| ir.ctx().dialect_type(keys))?;

    let region = ir.create_region();
    let body = ir.add_block(region, &[TypeId::INDEX], loc);
    let row = ir.block(body).argument(0).id();
    let mut builder = before(ir, op);
    let keys = builder
        .value(&ops::ALLOC_TILE, |state| state.operand_groups(&[&[], &[], &[]]).results(&[ty]));
    let bounds = [0, src.rows, 1].map(|bound| integer(&mut builder, TypeId::INDEX, bound));
    builder.op(&tilir_scf::FOR, |state| state.operands(&bounds).region(region));
    builder.position = Position::End(body);
    builder.op(&ops::TSETVAL, |state| state.operands(&[keys, row, key]));
    builder.op(&tilir_scf::YIELD, |state| state);
    ir.set_operand_group(op, group, &[keys]);
    Some(())
}
