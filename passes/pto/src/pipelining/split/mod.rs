//! Splits the ops on a large tile, so that one pipe can start on a part of it while another still works on the rest.

mod factors;
mod rows;

use tilir_arith::ADDI;
use tilir_ir::{Builder, DYNAMIC, Ir, Mapping, Op, OpId, TypeId, Value, ValueId};
use tilir_pto::ops::{self, PartitionView};
use tilir_pto::{AddressSpace, TileType, ViewType, folded_int};

use crate::lower::integer;
use crate::regions::{Size, valid_region};

/// The least bytes of a group. The cycle model has no latency of global memory, which smaller transfers would feel.
const MIN_GROUP_BYTES: i64 = 4096;
/// The most ops that splitting adds for one buffer.
const MAX_ADDED: usize = 384;

/// Splits the ops in these buffers into so many groups, and returns how many ops it has split.
pub(super) fn split_ops(
    ir: &mut Ir,
    function: OpId,
    groups: i64,
    buffers: &[AddressSpace],
) -> usize {
    let mut count = 0;
    if buffers.contains(&AddressSpace::Vec) {
        count += rows::split_ops(ir, function, groups);
    }
    if buffers.contains(&AddressSpace::Mat) {
        count += factors::split_loads(ir, function, groups);
    }
    count
}

fn build_tile(b: &mut Builder<'_>, ty: TileType, address: i64, valid: [i64; 2]) -> ValueId {
    let address = integer(b, TypeId::I64, address);
    let [valid_row, valid_col] = [0, 1]
        .map(|axis| (ty.valid()[axis] == DYNAMIC).then(|| integer(b, TypeId::INDEX, valid[axis])));
    let ty = b.ctx().dialect_type(ty);
    b.create_value(ops::ALLOC_TILE::build(Some(address), valid_row, valid_col).results(&[ty]))
}

/// Whether the last two dimensions of a view are the valid rows and columns of a tile, and it has no other elements.
fn is_split_like<'a>(view: Value<'a>, tile: Value<'a>, op: Op<'a>) -> bool {
    let check = || {
        let sizes: Vec<_> =
            view.defined_as::<PartitionView<'_>>()?.sizes().map(folded_int).collect();
        let (outer, inner) = sizes.split_last_chunk::<2>()?;
        let has_same_rank = view.ty().downcast::<ViewType>()?.shape.len() == sizes.len();
        Some(
            has_same_rank
                && outer.iter().all(|&size| size == Some(1))
                && *inner == valid_region(tile, op)?.map(Size::constant),
        )
    };
    check() == Some(true)
}

/// Builds the view of some rows (axis 0) or columns of a partition that [`is_split_like`] a tile.
fn part_of_view(ir: &mut Ir, view: ValueId, axis: usize, first: i64, count: i64) -> ValueId {
    let partition = ir.value(view).defined_as::<PartitionView<'_>>().expect("it is a partition");
    let (op, mut offsets, mut sizes) =
        (partition.0.id(), partition.offsets().ids(), partition.sizes().ids());
    let mut ty = partition.result().ty().downcast::<ViewType>().expect("it is a view").clone();
    let axis = sizes.len() - 2 + axis;
    if ty.shape[axis] != DYNAMIC {
        ty.shape[axis] = count;
    }
    let b = &mut ir.builder_after(view);
    let first = integer(b, TypeId::INDEX, first);
    offsets[axis] = b.create_value(ADDI::build(offsets[axis], first));
    sizes[axis] = integer(b, TypeId::INDEX, count);
    let (position, ty) = (b.position, b.ctx().dialect_type(ty));

    let copy = ir.clone_op(op, &mut Mapping::default());
    ir.insert(copy, position);
    ir.set_operand_group(copy, PartitionView::OPERANDS.offsets.group(), &offsets);
    ir.set_operand_group(copy, PartitionView::OPERANDS.sizes.group(), &sizes);
    let result = ir.op(copy).only_result().id();
    ir.set_type(result, ty);
    result
}
