//! Tile ops that repeat one row down the columns, or one column along the rows.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::BLOCK_BYTES;
use tilir_pto::ops::*;

use super::elementwise::{exp, keys};
use crate::arithmetic::Arithmetic::{self, *};
use crate::arithmetic::{Compute, with_lane};
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Shape;
use crate::tile::Tile;

super::evaluations! {
    TCOLEXPAND => |x| expand(x, |[_, cols]| [1, cols]),
    TROWEXPAND => |x| expand(x, |[rows, _]| [rows, 1]),
    TCOLEXPANDADD => |x| combine(x, BY_COLUMN, Add),
    TCOLEXPANDSUB => |x| combine(x, BY_COLUMN, Sub),
    TCOLEXPANDMUL => |x| combine(x, BY_COLUMN, Mul),
    TCOLEXPANDMAX => |x| combine(x, BY_COLUMN, Max),
    TCOLEXPANDMIN => |x| combine(x, BY_COLUMN, Min),
    TCOLEXPANDDIV => |x| combine(x, Broadcast { keys: keys!(TColExpandDiv: src0, src1, dst), ..BY_COLUMN }, Div),
    TCOLEXPANDEXPDIF => |x| exp_of_difference(x, BY_COLUMN),
    TROWEXPANDADD => |x| combine(x, BY_ROW, Add),
    TROWEXPANDSUB => |x| combine(x, BY_ROW, Sub),
    TROWEXPANDMUL => |x| combine(x, BY_ROW, Mul),
    TROWEXPANDMAX => |x| combine(x, BY_ROW, Max),
    TROWEXPANDMIN => |x| combine(x, BY_ROW, Min),
    TROWEXPANDDIV => |x| combine(x, Broadcast { keys: keys!(TRowExpandDiv: src0, src1, dst), ..BY_ROW }, Div),
    TROWEXPANDEXPDIF => |x| exp_of_difference(x, BY_ROW),
}

/// A family of ops on a full tile and one that is repeated.
#[derive(Clone, Copy)]
struct Broadcast {
    /// The sources and the destination.
    keys: [OperandKey; 3],
    /// How much of a tile is repeated to fill a shape.
    repeated_part: fn(&Tile, Shape) -> Shape,
}

const BY_COLUMN: Broadcast = Broadcast {
    keys: keys!(ColumnBinary: src0, src1, dst),
    repeated_part: |_, [_, cols]| [1, cols],
};

/// Of a row-major tile, the whole first block of each row is repeated.
const BY_ROW: Broadcast = Broadcast {
    keys: keys!(RowBinary: src0, src1, dst),
    repeated_part: |tile, [rows, _]| {
        let block = BLOCK_BYTES as usize / tile.element.size;
        [rows, if tile.contiguous_axis() == 1 && tile.valid[1] >= block { block } else { 1 }]
    },
};

impl Broadcast {
    /// Both sources, in the valid region of `dst`. The full one is the first that has that valid region.
    fn sources<T: Compute>(self, x: &mut Execution<'_, '_>, dst: &Tile) -> Result<[Matrix<T>; 2]> {
        let [lhs, rhs, _] = self.keys;
        let (lhs, rhs) = (x.tile(lhs)?, x.tile(rhs)?);
        let is_swapped = lhs.valid != dst.valid && rhs.valid == dst.valid;
        let (full, repeated) = if is_swapped { (rhs, lhs) } else { (lhs, rhs) };
        let full = x.load(&full, dst.valid)?;
        let repeated =
            x.load(&repeated, (self.repeated_part)(&repeated, dst.valid))?.repeated(dst.valid);
        Ok(if is_swapped { [repeated, full] } else { [full, repeated] })
    }

    fn destination(self, x: &Execution<'_, '_>) -> Result<Tile> {
        let [_, _, dst] = self.keys;
        x.tile(dst)
    }
}

fn combine(x: &mut Execution<'_, '_>, family: Broadcast, function: Arithmetic) -> Result<()> {
    let dst = family.destination(x)?;
    with_lane!(dst.element, T => {
        let [lhs, rhs] = family.sources(x, &dst)?;
        x.store(&dst, T::combine(function, lhs, &rhs))
    })
}

fn exp_of_difference(x: &mut Execution<'_, '_>, family: Broadcast) -> Result<()> {
    let dst = family.destination(x)?;
    let [lhs, rhs] = family.sources(x, &dst)?;
    x.store(&dst, f64::combine(Sub, lhs, &rhs).rounded(dst.element.arithmetic(x.op)?).map(exp))
}

/// The elements are copied as integers, which keeps all their bits.
fn expand(x: &mut Execution<'_, '_>, repeated_part: fn(Shape) -> Shape) -> Result<()> {
    let (src, dst) = (x.tile(Expand::OPERANDS.src)?, x.tile(Expand::OPERANDS.dst)?);
    let bits = x.load::<i64>(&src, repeated_part(dst.valid))?;
    x.store(&dst, bits.repeated(dst.valid))
}
