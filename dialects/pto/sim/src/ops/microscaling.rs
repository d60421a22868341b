//! Tile ops that make and place the scales of a microscaling (MX) format, in which 32 elements share a power of two.

use tilir_ir::Op;
use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::FloatFormat;
use tilir_pto::ops::*;
use tilir_pto::{MxGroupAxis, PadValue, QuantScaleAlg, QuantType};

use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::memory::BufferName;
use crate::region::Shape;
use crate::tile::Tile;
use crate::view::{Pointer, boxed_scales};

pub(super) const GROUP: usize = MX_GROUP as usize;
/// The exponent of a group with a NaN.
const NAN_EXPONENT: u32 = 255;

super::evaluations! {
    TQUANT_MX => quantize,
    TGET_SCALE_ADDR => bind,
}

/// The biased exponent of a group's scale, from its `largest` magnitude and the `limit` of the format.
fn shared_exponent(largest: f32, limit: f32, algorithm: QuantScaleAlg) -> u32 {
    let exponent = |value: f32| value.to_bits() >> 23;
    match algorithm {
        _ if largest.is_nan() => NAN_EXPONENT,
        // It gives the largest the exponent of the limit, so some elements may saturate.
        QuantScaleAlg::Ocp => exponent(largest).saturating_sub(exponent(limit) - exponent(1.0)),
        // It is the least with which none does.
        QuantScaleAlg::Nv => match largest * limit.recip() {
            ratio if ratio <= f32::MIN_POSITIVE / 2.0 => 0,
            ratio => ratio.to_bits().div_ceil(1 << 23).min(NAN_EXPONENT - 1),
        },
    }
}

fn quantize(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TQuantMx(x.op), TQuantMx::OPERANDS);
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let (is_fp8, is_down_columns) =
        (op.quant_type() == QuantType::Mxfp8, op.grp_axis() == MxGroupAxis::Axis0);
    let turned = |block: Block| if is_down_columns { block.transposed() } else { block };
    let lines = Matrix::of(x.op, turned(x.read_tile(&src, src.valid)?))?;
    let shape @ [count, len] = lines.shape;
    let groups = Matrix { shape: [count * len / GROUP, GROUP], ..lines };

    let magnitudes = groups
        .values
        .chunks(GROUP)
        .map(|group| group.iter().map(|value| value.abs()).max_by(f64::total_cmp));
    let largest = Matrix {
        shape: [count, len / GROUP],
        values: magnitudes.flatten().collect(),
        origins: groups.row_origins(),
    };
    let limit = if is_fp8 { 448.0 } else { 6.0 };
    let exponents =
        largest.clone().map(|it| i64::from(shared_exponent(it as f32, limit, op.scale_alg())));
    let factors = exponents.clone().map(|exponent| match exponent as u32 {
        NAN_EXPONENT => f64::NAN,
        _ => libm::ldexp(1.0, 127 - exponent as i32),
    });
    let spread = Matrix { shape: [groups.shape[0], 1], ..factors.clone() }.repeated(groups.shape);
    // A 4-bit float has no NaN, and takes its largest value.
    let scale = |value: f64, factor: f64| {
        if factor.is_nan() && !is_fp8 { limit.into() } else { value * factor }
    };
    let scaled = Matrix { shape, ..groups.zip(&spread, scale) };
    let element =
        if is_fp8 { ElementType::Float(FloatFormat::F8E4M3FN).into() } else { dst.element };
    x.write_singly(&dst, [0, 0], turned(scaled.saturated(x.op, element)?))?;

    let number = src.element.arithmetic(x.op)?;
    let mut exponents = turned(exponents.encode(ElementType::Unsigned(8)));
    if let Some(boxed) = x.optional(keys.exp_zz) {
        write_boxed(x, &x.tile(boxed)?, 0, exponents.clone())?;
    }
    if op.interleave() {
        let [rows, cols] = exponents.shape;
        let source = |at: usize| (at / (2 * cols) * 2 + at % 2) * cols + at / 2 % cols;
        exponents =
            exponents.gathered([rows / 2, 2 * cols], &Vec::from_iter((0..rows * cols).map(source)));
    }
    let [largest, factors] = [largest, factors].map(|values| turned(values.encode(number)));
    for (operand, block) in [(keys.exp, exponents), (keys.max, largest), (keys.scaling, factors)] {
        // A tile of one row takes those of all rows.
        let (tile, block) = (x.tile(operand)?, block.ordered(false));
        let shape =
            if tile.valid[0] == 1 { [1, block.shape[0] * block.shape[1]] } else { block.shape };
        x.write_tile(&tile, Block { shape, ..block })?;
    }
    Ok(())
}

/// Stores exponents in boxes of 16 along `axis`, without gaps. Zeros fill the last boxes.
fn write_boxed(x: &mut Execution<'_, '_>, dst: &Tile, axis: usize, exponents: Block) -> Result<()> {
    let (start, shape) = (Pointer { buffer: dst.buffer, address: dst.address }, exponents.shape);
    let region = boxed_scales(start, dst.element, axis, shape[1 - axis], shape);
    let (mut corner, mut rest): (Shape, Shape) = ([0, 0], shape);
    (corner[axis], rest[axis]) =
        (shape[axis], shape[axis].next_multiple_of(BOX_ROWS as usize) - shape[axis]);
    x.write(&region, exponents)?;
    x.write(&region.window(corner, rest), dst.padding(PadValue::Zero, rest))
}

/// The form of `pto.tmov` that has a scratch tile. Along rows, the source may have all exponents in one.
pub(super) fn rearrange_exponents(x: &mut Execution<'_, '_>) -> Result<()> {
    let (src, dst) = (x.tile(TMov::OPERANDS.src)?, x.tile(TMov::OPERANDS.dst)?);
    let exponents = x.read_tile(&src, src.valid)?.ordered(false);
    if TMov(x.op).grp_axis() == Some(MxGroupAxis::Axis0) {
        return write_boxed(x, &dst, 1, exponents);
    }
    let scratch = x.tile(TMov::OPERANDS.fp)?;
    x.clobber(&scratch.region(scratch.valid))?;
    write_boxed(x, &dst, 0, Block { shape: dst.valid, ..exponents })
}

/// Moves a tile of scales to where the cube unit looks for them. Without an address, it keeps bytes of its own.
fn bind(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TGetScaleAddr::OPERANDS;
    let (factor, mut scales) = (x.tile(keys.src)?, x.descriptor::<Tile>(keys.dst)?);
    let before = *scales;
    if matches!(x.device.buffers[factor.buffer.0].name, BufferName::OnChip { .. }) {
        scales.buffer = x.device.scale_buffer(x.step.core(), factor.space());
        scales.address = factor.address / FACTOR_BYTES_PER_SCALE_BYTE;
    } else if x.device.buffers[scales.buffer.0].bytes.is_empty() {
        scales.buffer = x.own_buffer(scales.space(), scales.storage_len() * scales.element.size);
    }
    // Producers fill the scales first, and leave it to the lowering to swap the two ops.
    let fills =
        |user: Op<'_>| user.is(&TMOV) && user.block() == x.op.block() && user.is_before(x.op);
    let has_bytes = !x.device.buffers[before.buffer.0].bytes.is_empty();
    if !x.device.follows_pipes() && has_bytes && TGetScaleAddr(x.op).dst().users().any(fills) {
        let block = x.read_tile(&before, before.valid)?;
        x.write_tile(&scales, block)?;
    }
    Ok(())
}
