//! Elementwise tile ops on the bits of integers.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::ops::*;

use super::elementwise::{keys, zip};
use crate::execution::Execution;

const TILES: [OperandKey; 3] = keys!(Binary: src0, src1, dst);
const WITH_SCALAR: [OperandKey; 3] = keys!(TileInteger: src, scalar, dst);

super::evaluations! {
    TAND => |x| zip(x, TILES, |a: i64, b| a & b),
    TANDS => |x| zip(x, WITH_SCALAR, |a: i64, b| a & b),
    TOR => |x| zip(x, TILES, |a: i64, b| a | b),
    TORS => |x| zip(x, WITH_SCALAR, |a: i64, b| a | b),
    TXOR => |x| zip(x, keys!(BinaryWithScratch: src0, src1, dst), |a: i64, b| a ^ b),
    TXORS => |x| zip(x, keys!(TXorS: src, scalar, dst), |a: i64, b| a ^ b),
    TSHL => |x| shift(x, TILES, 1),
    TSHLS => |x| shift(x, WITH_SCALAR, 1),
    TSHR => |x| shift(x, TILES, -1),
    TSHRS => |x| shift(x, WITH_SCALAR, -1),
}

/// Shifts left by `direction` times the count. A shift right keeps the sign of a signed type.
fn shift(x: &mut Execution<'_, '_>, keys: [OperandKey; 3], direction: i64) -> Result<()> {
    zip(x, keys, |bits: i64, count| match count.saturating_mul(direction) {
        64.. => 0,
        left @ 0.. => bits << left,
        right => bits >> right.unsigned_abs().min(63),
    })
}
