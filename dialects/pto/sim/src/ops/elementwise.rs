//! Tile ops in which each element of the result comes from the same place in the sources.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Datum, Result};
use tilir_pto::ops::*;

use crate::arithmetic::Arithmetic::{self, *};
use crate::arithmetic::{Compute, with_lane};
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;

/// The keys of the named operands of a family.
macro_rules! keys {
    ($family:ident: $($name:ident),+) => { [$($family::OPERANDS.$name),+] };
}
pub(super) use keys;

super::evaluations! {
    TABS => |x| unary(x, f64::abs, i64::wrapping_abs),
    TNEG => |x| unary(x, |a| -a, i64::wrapping_neg),
    TRELU => |x| unary(x, |a| if a <= 0.0 { 0.0 } else { a }, |a| a.max(0)),
    TNOT => |x| map(x, keys!(Unary: src, dst), |a: i64| !a),
    TEXP => |x| map(x, keys!(TExp: src, dst), exp),
    TLOG => |x| map(x, keys!(TLog: src, dst), libm::log),
    TSQRT => |x| map(x, keys!(TSqrt: src, dst), f64::sqrt),
    TRECIP => |x| map(x, keys!(TRecip: src, dst), f64::recip),
    TRSQRT => reciprocal_root,
    TADD => |x| binary(x, keys!(Binary: src0, src1, dst), Add),
    TSUB => |x| binary(x, keys!(Binary: src0, src1, dst), Sub),
    TMUL => |x| binary(x, keys!(Binary: src0, src1, dst), Mul),
    TMAX => |x| binary(x, keys!(Binary: src0, src1, dst), Max),
    TMIN => |x| binary(x, keys!(Binary: src0, src1, dst), Min),
    TDIV => |x| binary(x, keys!(TDiv: src0, src1, dst), Div),
    TADDS => |x| binary(x, keys!(TileScalar: src, scalar, dst), Add),
    TSUBS => |x| binary(x, keys!(TileScalar: src, scalar, dst), Sub),
    TMAXS => |x| binary(x, keys!(TileScalar: src, scalar, dst), Max),
    TMINS => |x| binary(x, keys!(TileScalar: src, scalar, dst), Min),
    TMULS => |x| binary(x, keys!(TMulS: src, scalar, dst), Mul),
    TDIVS => |x| binary(x, keys!(TDivS: src, scalar, dst), Div),
}

/// No tile holds more than an `f32`.
pub(super) fn exp(value: f64) -> f64 {
    libm::expf(value as f32).into()
}

/// A tile or a scalar, over the valid region of `dst`. A scalar is first converted to the type of `dst`.
pub(super) fn source<T: Compute>(
    x: &mut Execution<'_, '_>,
    operand: OperandKey,
    dst: &Tile,
) -> Result<Matrix<T>> {
    match x.datum(operand) {
        Datum::Opaque(_) => x.load(&x.tile(operand)?, dst.valid),
        _ => Ok(x.scalar(operand, dst.element.arithmetic(x.op)?, dst.valid)),
    }
}

fn map<T: Compute>(
    x: &mut Execution<'_, '_>,
    [src, dst]: [OperandKey; 2],
    function: impl Fn(T) -> T,
) -> Result<()> {
    let dst = x.tile(dst)?;
    let result = source(x, src, &dst)?.map(function);
    x.store(&dst, result)
}

/// Stores a function of two operands, of which the second may be a scalar.
pub(super) fn zip<T: Compute>(
    x: &mut Execution<'_, '_>,
    [lhs, rhs, dst]: [OperandKey; 3],
    function: impl Fn(T, T) -> T,
) -> Result<()> {
    let dst = x.tile(dst)?;
    let result = source(x, lhs, &dst)?.zip(&source(x, rhs, &dst)?, function);
    x.store(&dst, result)
}

fn unary(
    x: &mut Execution<'_, '_>,
    of_float: impl Fn(f64) -> f64,
    of_integer: impl Fn(i64) -> i64,
) -> Result<()> {
    let keys @ [_, dst] = keys!(Unary: src, dst);
    if x.tile(dst)?.element.is_float() { map(x, keys, of_float) } else { map(x, keys, of_integer) }
}

fn binary(
    x: &mut Execution<'_, '_>,
    [lhs, rhs, dst]: [OperandKey; 3],
    function: Arithmetic,
) -> Result<()> {
    let dst = x.tile(dst)?;
    with_lane!(dst.element, T => {
        let result = T::combine(function, source(x, lhs, &dst)?, &source(x, rhs, &dst)?);
        x.store(&dst, result)
    })
}

/// The root is rounded before the division.
fn reciprocal_root(x: &mut Execution<'_, '_>) -> Result<()> {
    let dst = x.tile(TRsqrt::OPERANDS.dst)?;
    let roots = source(x, TRsqrt::OPERANDS.src, &dst)?
        .map(f64::sqrt)
        .rounded(dst.element.arithmetic(x.op)?);
    x.store(&dst, roots.map(f64::recip))
}
