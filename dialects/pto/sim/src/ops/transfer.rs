//! Tile ops that move data between global memory and the on-chip buffers.

use tilir_ir::interpret::Result;
use tilir_ir::num::ApInt;
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, AtomicType, BLOCK_BYTES, ConvTileType, Layout, PadValue};

use super::fixpipe::Fixpipe;
use super::images::load_image;
use crate::arithmetic::{Arithmetic, Compute, with_lane};
use crate::execution::{Execution, descriptor};
use crate::matrix::Matrix;
use crate::region::Region;
use crate::tile::Tile;

super::evaluations! {
    TLOAD => load,
    TSTORE => store,
    TPREFETCH => prefetch,
    // There is no cache, so a prefetch ends at once. All other sessions are between devices, and cannot be opened.
    MAKE_PREFETCH_ASYNC_CONTEXT | GET_PREFETCH_ASYNC_SESSION | TPREFETCH_ASYNC => |x| x.give(descriptor(())),
    COMM_WAIT_ASYNC_EVENT | COMM_TEST_ASYNC_EVENT => |x| x.give(ApInt::from_bool(true).into()),
}

/// The part of `memory` that a transfer from or to `tile` covers.
fn covered(mut memory: Region, tile: &Tile) -> Region {
    // A row and a column of the same length stand for each other.
    if tile.valid.contains(&1) && memory.shape() == [tile.valid[1], tile.valid[0]] {
        memory.axes.reverse();
    }
    let shape = memory.shape();
    memory.window([0, 0], [0, 1].map(|axis| shape[axis].min(tile.valid[axis])))
}

fn load(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TLoad::OPERANDS;
    let (mut view, dst) = (x.view(keys.src)?, x.tile(keys.dst)?);
    if let Some(offset) = x.optional(keys.offset) {
        view.start = view.start.advanced(x.int(offset)?, 1);
    }
    if let Some(image) = x.type_of(keys.dst).downcast::<ConvTileType>() {
        return load_image(x, view, image, &dst);
    }
    if !view.layout.is_mx() && dst.holds_boxed_scales() {
        // The lowering gives a view of scales the layout of their tile.
        view.layout = [Layout::MxBNn, Layout::MxAZz][dst.contiguous_axis()];
    }
    if dst.kernel_units() != [1, 1] {
        let mut sizes = view.shape.iter_mut().rev();
        sizes
            .nth(usize::from(view.layout == Layout::Dn))
            .into_iter()
            .for_each(|size| *size -= *size / 2);
    }
    let block = x.read(&covered(view.region(), &dst))?;
    let mut shape = block.shape;
    x.write_tile(&dst, block)?;

    // Each line is written in whole blocks. The rest of the last gets the pad value, or zeros in a boxed tile.
    let (axis, mut corner) = (dst.contiguous_axis(), [0, 0]);
    let end = shape[axis]
        .next_multiple_of(BLOCK_BYTES as usize / dst.element.size)
        .min(dst.shape()[axis]);
    (corner[axis], shape[axis]) = (shape[axis], end - shape[axis]);
    let pad = if dst.is_boxed() { PadValue::Zero } else { dst.ty.config.pad };
    if pad == PadValue::Null || shape.contains(&0) {
        return Ok(());
    }
    x.write(&dst.window(x, corner, shape)?, dst.padding(pad, shape))
}

/// The library packs the rows into the tile in as many turns as they need, so only whole rows that fit arrive as by a load.
fn prefetch(x: &mut Execution<'_, '_>) -> Result<()> {
    let (view, dst) = (x.view(TPrefetch::OPERANDS.src)?, x.tile(TPrefetch::OPERANDS.dst)?);
    let block = x.read(&view.region())?;
    let is_one_slice = view.shape.iter().rev().skip(2).all(|&size| size == 1);
    let has_plain_rows = !dst.is_boxed() && dst.contiguous_axis() == 1 && !block.is_by_columns;
    if is_one_slice && has_plain_rows && block.shape == [dst.valid[0], dst.shape()[1]] {
        x.write_tile(&dst, block)
    } else {
        x.clobber(&dst.region(dst.valid))
    }
}

fn store(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TStore(x.op), TStore::OPERANDS);
    let src = x.tile(keys.src)?;
    let memory = covered(x.view(keys.dst)?.region(), &src);
    let mut block = x.read_tile(&src, memory.shape())?;
    if src.space() == AddressSpace::Acc {
        let fixpipe = Fixpipe::of(x, [keys.fp, keys.pre_quant_scalar], op.relu_pre_mode())?;
        block = fixpipe.convert(x, block, 0, memory.element)?;
    }
    if op.atomic_type() == AtomicType::AtomicAdd {
        let (number, before) = (memory.element.arithmetic(x.op)?, x.read(&memory)?);
        block = with_lane!(memory.element, T => {
            T::combine(Arithmetic::Add, Matrix::decode(before, number), &Matrix::decode(block, number)).encode(number)
        });
    }
    x.write(&memory, block)
}
