//! Tile ops that make and read masks. Each row of a mask has a bit for each element, the lowest first.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::CmpMode;
use tilir_pto::ops::*;

use super::elementwise::{keys, source};
use super::views::scalar_block;
use crate::arithmetic::with_lane;
use crate::block::Block;
use crate::element::Element;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::{Axis, Region, Shape};
use crate::tile::Tile;

super::evaluations! {
    TCMP => |x| compare(x, keys!(TCmp: src0, src1, dst), TCmp(x.op).cmp_mode().unwrap_or(CmpMode::Eq)),
    TCMPS => |x| compare(x, keys!(TCmpS: src, scalar, dst), TCmpS(x.op).cmp_mode()),
    TSEL => select,
    TSELS => select_scalar,
}

/// The bytes of a mask for a matrix of `shape`, whatever the mask's element type is.
fn mask_bytes(mask: &Tile, [rows, cols]: Shape) -> Region {
    let row_bytes = mask.strides[0] * mask.element.size as i64;
    Region {
        buffer: mask.buffer,
        element: Element::BYTE,
        base: mask.address,
        axes: [Axis::strided(rows, row_bytes), Axis::strided(cols.div_ceil(8), 1)],
    }
}

pub(super) fn holds<T: PartialOrd>(mode: CmpMode, a: T, b: T) -> bool {
    match mode {
        CmpMode::Eq => a == b,
        CmpMode::Ne => a != b,
        CmpMode::Lt => a < b,
        CmpMode::Le => a <= b,
        CmpMode::Gt => a > b,
        CmpMode::Ge => a >= b,
    }
}

fn compare(
    x: &mut Execution<'_, '_>,
    [lhs, rhs, dst]: [OperandKey; 3],
    mode: CmpMode,
) -> Result<()> {
    let (src, dst) = (x.tile(lhs)?, x.tile(dst)?);
    let (bits, origins) = with_lane!(src.element, T => {
        let (mut lhs, rhs) = (source::<T>(x, lhs, &src)?, source::<T>(x, rhs, &src)?);
        lhs.origins.merge(&rhs.origins);
        let pairs = lhs.values.iter().zip(&rhs.values);
        (pairs.map(|(a, b)| holds(mode, a, b)).collect::<Vec<_>>(), lhs.origins)
    });
    let ([rows, cols], region) = (src.valid, mask_bytes(&dst, src.valid));
    let groups = (0..rows).flat_map(|row| {
        (0..cols).step_by(8).map(move |col| row * cols + col..row * cols + cols.min(col + 8))
    });
    let pack = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let block = Block {
        shape: region.shape(),
        element: region.element,
        is_by_columns: false,
        bytes: groups.clone().map(|group| pack(&bits[group])).collect(),
        origins: groups.map(|group| origins.of_range(group)).collect(),
    };
    x.write(&region, block)
}

pub(super) fn read_mask(
    x: &mut Execution<'_, '_>,
    mask: OperandKey,
    shape: Shape,
) -> Result<Block> {
    Ok(x.read(&mask_bytes(&x.tile(mask)?, shape))?.ordered(false))
}

/// `if_set` where the mask's bit is set and `if_clear` elsewhere. Only what is chosen need be defined.
pub(super) fn chosen(mask: &Block, [if_set, if_clear]: [Matrix<i64>; 2]) -> Matrix<i64> {
    let shape @ [rows, cols] = if_set.shape;
    let chosen = (0..rows * cols).map(|index| {
        let (byte, bit) = (index / cols * mask.shape[1] + index % cols / 8, index % cols % 8);
        let from = if mask.bytes[byte] >> bit & 1 == 1 { &if_set } else { &if_clear };
        (from.values[index], from.origins.get(index).max(mask.origins.get(byte)))
    });
    Matrix::from_elements(shape, chosen)
}

fn choose(
    x: &mut Execution<'_, '_>,
    mask: OperandKey,
    sources: [Matrix<i64>; 2],
    dst: &Tile,
) -> Result<()> {
    let mask = read_mask(x, mask, dst.valid)?;
    x.store(dst, chosen(&mask, sources))
}

/// The elements are copied as integers, which keeps all their bits.
fn select(x: &mut Execution<'_, '_>) -> Result<()> {
    let [mask, if_set, if_clear, dst] = keys!(TileSelect: mask, src0, src1, dst);
    let dst = x.tile(dst)?;
    let sources = [source(x, if_set, &dst)?, source(x, if_clear, &dst)?];
    choose(x, mask, sources, &dst)
}

fn select_scalar(x: &mut Execution<'_, '_>) -> Result<()> {
    let [mask, src, scalar, dst] = keys!(TSelS: mask, src, scalar, dst);
    let dst = x.tile(dst)?;
    let number = dst.element.arithmetic(x.op)?;
    let scalar = Matrix::decode(scalar_block(x, scalar, dst.element)?, number).repeated(dst.valid);
    let sources = [source(x, src, &dst)?, scalar];
    choose(x, mask, sources, &dst)
}
