//! Tile ops that move data from one on-chip buffer to another.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::ops::*;
use tilir_pto::{AccToVecMode, AddressSpace, PadValue, ReluPreMode};

use crate::block::Block;
use crate::element::Element;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Shape;
use crate::tile::Tile;

super::evaluations! {
    TMOV => move_tile,
    TEXTRACT => extract,
    TINSERT => insert,
    TFILLPAD => fill_pad,
}

/// The operands and attributes that say what happens to an accumulator on its way out.
pub(super) struct Fixpipe {
    pub fp: OperandKey,
    pub scalar: OperandKey,
    pub relu: ReluPreMode,
}

impl Fixpipe {
    /// Applies the activation, and rounds to the nearest element of type `to`.
    pub fn convert(&self, x: &mut Execution<'_, '_>, block: Block, to: Element) -> Result<Block> {
        if x.optional(self.fp).or(x.optional(self.scalar)).is_some() {
            return Err(x.unsupported("with 'fp' or 'preQuantScalar'"));
        }
        let floor = match self.relu {
            ReluPreMode::NoRelu if block.element == to => return Ok(block),
            ReluPreMode::NoRelu => f64::NEG_INFINITY,
            ReluPreMode::NormalRelu => 0.0,
            other => return Err(x.unsupported(format_args!("with {other}"))),
        };
        let number = block.element.arithmetic(x.op)?;
        Ok(Matrix::<f64>::decode(block, number)
            .map(|value| if value < floor { floor } else { value })
            .encode(to.arithmetic(x.op)?))
    }

    /// Copies the rectangle of `shape` from a corner of one tile to a corner of another.
    fn copy(
        &self,
        x: &mut Execution<'_, '_>,
        (src, from): (&Tile, Shape),
        (dst, to): (&Tile, Shape),
        shape: Shape,
    ) -> Result<()> {
        let block = x.read(&src.window(x.op, from, shape)?)?;
        let converts =
            matches!(src.space(), AddressSpace::Acc) || dst.space() == AddressSpace::Bias;
        let block = self.convert(x, block, if converts { dst.element } else { src.element })?;
        x.write(&dst.window(x.op, to, shape)?, block)
    }
}

/// Refuses a move into the buffer of the second vector core.
fn check_one_core(x: &Execution<'_, '_>, mode: Option<AccToVecMode>) -> Result<()> {
    match mode {
        None | Some(AccToVecMode::SingleModeVec0) => Ok(()),
        Some(mode) => Err(x.unsupported(format_args!("in the mode {mode}"))),
    }
}

/// How much of `dst` a move from `corner` of `src` fills: the `valid` region, or for a factor all that is stored.
fn moved_shape(src: &Tile, corner: Shape, dst: &Tile, valid: Shape) -> Shape {
    if src.space() != AddressSpace::Mat {
        return valid;
    }
    [0, 1].map(|axis| {
        dst.stored_shape()[axis]
            .min(src.shape()[axis].saturating_sub(corner[axis]))
            .max(valid[axis])
    })
}

fn move_tile(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TMov(x.op), TMov::OPERANDS);
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    check_one_core(x, op.acc_to_vec_mode())?;
    let shape =
        moved_shape(&src, [0, 0], &dst, [0, 1].map(|axis| src.valid[axis].min(dst.valid[axis])));
    let fixpipe = Fixpipe { fp: keys.fp, scalar: keys.pre_quant_scalar, relu: op.relu_pre_mode() };
    fixpipe.copy(x, (&src, [0, 0]), (&dst, [0, 0]), shape)
}

fn extract(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TExtract(x.op), TExtract::OPERANDS);
    let (src, dst, corner) = (
        x.tile(keys.src)?,
        x.tile(keys.dst)?,
        [x.count(keys.index_row)?, x.count(keys.index_col)?],
    );
    check_one_core(x, op.acc_to_vec_mode())?;
    let fixpipe = Fixpipe { fp: keys.fp, scalar: keys.pre_quant_scalar, relu: op.relu_pre_mode() };
    fixpipe.copy(x, (&src, corner), (&dst, [0, 0]), moved_shape(&src, corner, &dst, dst.valid))
}

fn insert(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TInsert(x.op), TInsert::OPERANDS);
    let (src, dst, corner) = (
        x.tile(keys.src)?,
        x.tile(keys.dst)?,
        [x.count(keys.index_row)?, x.count(keys.index_col)?],
    );
    check_one_core(x, op.acc_to_vec_mode())?;
    let fixpipe = Fixpipe { fp: keys.fp, scalar: keys.pre_quant_scalar, relu: op.relu_pre_mode() };
    fixpipe.copy(x, (&src, [0, 0]), (&dst, corner), src.valid)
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
        x.write(&dst.window(x.op, corner, shape)?, dst.padding(pad, shape))?;
    }
    Ok(())
}
