//! Tile ops that move data from one on-chip buffer to another.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_ir::match_op;
use tilir_pto::ops::*;
use tilir_pto::{AccToVecMode, AddressSpace, PadValue, space_of};

use super::elementwise::keys;
use super::fixpipe::Fixpipe;
use super::microscaling::rearrange_exponents;
use crate::cores::receivers_of;
use crate::execution::Execution;
use crate::region::Shape;
use crate::tile::Tile;

super::evaluations! {
    TMOV => move_tile,
    TEXTRACT => extract,
    TINSERT => insert,
    TFILLPAD => fill_pad,
}

/// A copy of a rectangle. Its corners and shapes count 4-bit floats one by one.
struct Move {
    src: Tile,
    dst: Tile,
    fixpipe: Fixpipe,
}

impl Move {
    fn of(x: &Execution<'_, '_>, [src, dst, fp, scalar]: [OperandKey; 4]) -> Result<Self> {
        let relu = match_op!(x.op, {
            it @ TExtract | TInsert => it.relu_pre_mode(),
            _ => TMov(x.op).relu_pre_mode(),
        });
        Ok(Self {
            src: x.tile(src)?,
            dst: x.tile(dst)?,
            fixpipe: Fixpipe::of(x, [fp, scalar], relu)?,
        })
    }

    /// How much a move from `corner` fills: the `valid` region, or for a factor all that is stored.
    fn filled(&self, corner: Shape, valid: Shape) -> Shape {
        let Self { src, dst, .. } = self;
        if src.space() != AddressSpace::Mat {
            return valid;
        }
        let (given, stored) = (src.singly(src.shape()), dst.singly(dst.stored_shape()));
        [0, 1]
            .map(|axis| stored[axis].min(given[axis].saturating_sub(corner[axis])).max(valid[axis]))
    }

    /// An accumulator may go to either vector core, or one half to each.
    fn copy(&self, x: &mut Execution<'_, '_>, from: Shape, to: Shape, shape: Shape) -> Result<()> {
        let (mut first, mut second, mut rest) = (shape, shape, from);
        match receivers_of(x.op) {
            AccToVecMode::SingleModeVec0 => return self.copy_to(x, &self.dst, [from, to, shape]),
            AccToVecMode::SingleModeVec1 => {}
            split => {
                let axis = usize::from(split == AccToVecMode::DualModeSplitN);
                (first[axis], second[axis]) = (shape[axis].div_ceil(2), shape[axis] / 2);
                rest[axis] = from[axis].saturating_add(first[axis]);
                self.copy_to(x, &self.dst, [from, to, first])?;
            }
        }
        match x.device.on_second_vector_core(x.step.core(), self.dst.buffer) {
            Some(buffer) => self.copy_to(x, &Tile { buffer, ..self.dst }, [rest, to, second]),
            None => Ok(()),
        }
    }

    fn copy_to(
        &self,
        x: &mut Execution<'_, '_>,
        dst: &Tile,
        [from, to, shape]: [Shape; 3],
    ) -> Result<()> {
        let mut block = x.read_singly(&self.src, from, shape)?;
        if self.src.space() == AddressSpace::Acc || dst.space() == AddressSpace::Bias {
            block = self.fixpipe.convert(x, block, from[1], dst.element)?;
        }
        x.write_singly(dst, to, block)
    }
}

/// The place in a tile that two operands name.
fn corner(x: &Execution<'_, '_>, tile: &Tile, [row, col]: [OperandKey; 2]) -> Result<Shape> {
    let corner = [x.count(row)?, x.count(col)?];
    Ok(if tile.space() == AddressSpace::Vec { tile.singly(corner) } else { corner })
}

fn move_tile(x: &mut Execution<'_, '_>) -> Result<()> {
    if TMov(x.op).fp().is_some_and(|third| space_of(third) != Some(AddressSpace::Scaling)) {
        return rearrange_exponents(x);
    }
    let copy = Move::of(x, keys!(TMov: src, dst, fp, pre_quant_scalar))?;
    let [given, wanted] = [copy.src, copy.dst].map(|tile| tile.singly(tile.valid));
    let is_split =
        matches!(receivers_of(x.op), AccToVecMode::DualModeSplitM | AccToVecMode::DualModeSplitN);
    let valid = if is_split { given } else { [0, 1].map(|axis| given[axis].min(wanted[axis])) };
    copy.copy(x, [0, 0], [0, 0], copy.filled([0, 0], valid))
}

fn extract(x: &mut Execution<'_, '_>) -> Result<()> {
    let copy = Move::of(x, keys!(TExtract: src, dst, fp, pre_quant_scalar))?;
    let from = corner(x, &copy.src, keys!(TExtract: index_row, index_col))?;
    copy.copy(x, from, [0, 0], copy.filled(from, copy.dst.singly(copy.dst.valid)))
}

fn insert(x: &mut Execution<'_, '_>) -> Result<()> {
    let copy = Move::of(x, keys!(TInsert: src, dst, fp, pre_quant_scalar))?;
    let to = corner(x, &copy.dst, keys!(TInsert: index_row, index_col))?;
    copy.copy(x, [0, 0], to, copy.src.singly(copy.src.valid))
}

/// In vec, the rows past the valid ones of `dst` stay as they are.
fn fill_pad(x: &mut Execution<'_, '_>) -> Result<()> {
    let (src, dst) = (x.tile(TFillPad::OPERANDS.src)?, x.tile(TFillPad::OPERANDS.dst)?);
    let pad: PadValue = TFillPad(x.op).pad_value().unwrap_or(dst.ty.config.pad);
    let block = x.read_tile(&src, src.valid)?;
    x.write_tile(&dst, block)?;
    let ([rows, cols], [height, width]) = (src.valid, dst.shape());
    let height = if dst.space() == AddressSpace::Vec { dst.valid[0] } else { height };
    for (corner, shape) in [
        ([0, cols], [rows, width.saturating_sub(cols)]),
        ([rows, 0], [height.saturating_sub(rows), width]),
    ] {
        x.write(&dst.window(x, corner, shape)?, dst.padding(pad, shape))?;
    }
    Ok(())
}
