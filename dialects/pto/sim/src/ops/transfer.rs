//! Tile ops that move data between global memory and the on-chip buffers.

use tilir_ir::interpret::Result;
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, AtomicType, BLOCK_BYTES, PadValue};

use super::moves::Fixpipe;
use crate::arithmetic::{Arithmetic, Compute, with_lane};
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Region;
use crate::tile::Tile;

super::evaluations! {
    TLOAD => load,
    TSTORE => store,
    TPREFETCH => |x| {
        let dst = x.tile(TPrefetch::OPERANDS.dst)?;
        x.clobber(&dst.region(dst.valid))
    },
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
    x.write(&dst.window(x.op, corner, shape)?, dst.padding(pad, shape))
}

fn store(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TStore(x.op), TStore::OPERANDS);
    let src = x.tile(keys.src)?;
    let memory = covered(x.view(keys.dst)?.region(), &src);
    let mut block = x.read_tile(&src, memory.shape())?;
    if src.space() == AddressSpace::Acc {
        let fixpipe =
            Fixpipe { fp: keys.fp, scalar: keys.pre_quant_scalar, relu: op.relu_pre_mode() };
        block = fixpipe.convert(x, block, memory.element)?;
    }
    if op.atomic_type() == AtomicType::AtomicAdd {
        let (number, before) = (memory.element.arithmetic(x.op)?, x.read(&memory)?);
        block = with_lane!(memory.element, T => {
            T::combine(Arithmetic::Add, Matrix::decode(before, number), &Matrix::decode(block, number)).encode(number)
        });
    }
    x.write(&memory, block)
}
