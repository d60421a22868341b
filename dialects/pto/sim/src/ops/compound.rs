//! Elementwise tile ops that the device computes in several steps, each of which is rounded.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::ops::*;

use super::elementwise::{keys, source, zip};
use crate::arithmetic::Arithmetic::{self, *};
use crate::arithmetic::{Compute, with_lane};
use crate::execution::Execution;

super::evaluations! {
    TADDC => |x| then_add(x, keys!(Ternary: src0, src1, src2, dst), Add),
    TSUBC => |x| then_add(x, keys!(Ternary: src0, src1, src2, dst), Sub),
    TADDSC => |x| then_add(x, keys!(TileScalarTile: src0, scalar, src1, dst), Add),
    TSUBSC => |x| then_add(x, keys!(TileScalarTile: src0, scalar, src1, dst), Sub),
    TAXPY => scale_and_add,
    TADDRELU => add_and_rectify,
    TPRELU => |x| zip(x, keys!(BinaryWithScratch: src0, src1, dst), leaky),
    TLRELU => |x| zip(x, keys!(TLRelu: src, slope, dst), leaky),
    TFMOD => |x| by_type(x, keys!(TFmod: src0, src1, dst), float_modulo, integer_modulo),
    TFMODS => |x| by_type(x, keys!(TileScalar: src, scalar, dst), float_modulo, integer_modulo),
    TREM => |x| by_type(x, keys!(TRem: src0, src1, dst), float_remainder, integer_remainder),
    TREMS => |x| by_type(x, keys!(TRemS: src, scalar, dst), float_remainder, integer_remainder),
    TPOW => |x| by_type(x, keys!(TPow: base, exp, dst), libm::pow, integer_power),
    TPOWS => |x| by_type(x, keys!(TPowS: src, scalar, dst), libm::pow, integer_power),
}

/// `first(a, b) + c`
fn then_add(
    x: &mut Execution<'_, '_>,
    [a, b, c, dst]: [OperandKey; 4],
    first: Arithmetic,
) -> Result<()> {
    let dst = x.tile(dst)?;
    with_lane!(dst.element, T => {
        let partial = T::combine(first, source(x, a, &dst)?, &source(x, b, &dst)?);
        let sum = T::combine(Add, partial.rounded(dst.element.arithmetic(x.op)?), &source(x, c, &dst)?);
        x.store(&dst, sum)
    })
}

/// The scalar has the type of `src`, which may be narrower than that of `dst`.
fn scale_and_add(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TAxpy::OPERANDS;
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    with_lane!(dst.element, T => {
        let scalar = x.scalar(keys.scalar, src.element.arithmetic(x.op)?, dst.valid);
        let product = T::combine(Mul, x.load(&src, dst.valid)?, &scalar);
        let sum = T::combine(Add, product, &x.load(&dst, dst.valid)?);
        x.store(&dst, sum)
    })
}

fn add_and_rectify(x: &mut Execution<'_, '_>) -> Result<()> {
    let [lhs, rhs, dst] = keys!(Binary: src0, src1, dst);
    let dst = x.tile(dst)?;
    with_lane!(dst.element, T => {
        let sum = T::combine(Add, source(x, lhs, &dst)?, &source(x, rhs, &dst)?);
        let zero = T::default();
        x.store(&dst, sum.rounded(dst.element.arithmetic(x.op)?).map(|a| if a <= zero { zero } else { a }))
    })
}

fn leaky(value: f64, slope: f64) -> f64 {
    if value > 0.0 { value } else { value * slope }
}

fn by_type(
    x: &mut Execution<'_, '_>,
    keys @ [_, _, dst]: [OperandKey; 3],
    of_floats: fn(f64, f64) -> f64,
    of_integers: fn(i64, i64) -> i64,
) -> Result<()> {
    if x.tile(dst)?.element.is_float() {
        zip(x, keys, of_floats)
    } else {
        zip(x, keys, of_integers)
    }
}

/// The library rounds the quotient and the product to `f32`, so this is not C's exact `fmod`.
fn float_modulo(a: f64, b: f64) -> f64 {
    let (a, b) = (a as f32, b as f32);
    (a - (a / b).trunc() * b).into()
}

fn float_remainder(a: f64, b: f64) -> f64 {
    let (a, b) = (a as f32, b as f32);
    let rest = a - (a / b).floor() * b;
    if rest * b < 0.0 { rest + b } else { rest }.into()
}

/// No pipe traps, so a divisor of zero leaves the dividend.
fn integer_modulo(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { a.wrapping_rem(b) }
}

fn integer_remainder(a: i64, b: i64) -> i64 {
    let rest = integer_modulo(a, b);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}

/// A negative exponent gives 0 unless the base is 1 or -1.
fn integer_power(base: i64, exponent: i64) -> i64 {
    if exponent < 0 && base.abs() != 1 {
        0
    } else {
        base.wrapping_pow(exponent.unsigned_abs() as u32)
    }
}
