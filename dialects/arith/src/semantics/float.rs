//! Float arithmetic.

use tilir_ir::num::{ApFloat, Rounded};

use super::{Kernel, Outcome};
use crate::CmpFPredicate;

pub const ADD: Kernel = Kernel::Float(|a, b, params| rounded(a.add(b, params.rounding_mode())));
pub const SUB: Kernel = Kernel::Float(|a, b, params| rounded(a.sub(b, params.rounding_mode())));
pub const MUL: Kernel = Kernel::Float(|a, b, params| rounded(a.mul(b, params.rounding_mode())));
pub const DIV: Kernel = Kernel::Float(|a, b, params| rounded(a.div(b, params.rounding_mode())));
pub const REM: Kernel = Kernel::Float(|a, b, _| rounded(a.rem(b)));
pub const MAXIMUM: Kernel = Kernel::Float(|a, b, _| Outcome::of(a.maximum(b)));
pub const MINIMUM: Kernel = Kernel::Float(|a, b, _| Outcome::of(a.minimum(b)));
pub const MAXIMUM_NUMBER: Kernel = Kernel::Float(|a, b, _| Outcome::of(a.maximum_number(b)));
pub const MINIMUM_NUMBER: Kernel = Kernel::Float(|a, b, _| Outcome::of(a.minimum_number(b)));
pub const COMPARE: Kernel = Kernel::Float(|a, b, params| {
    Outcome::of(
        CmpFPredicate::from_bits(params.predicate).is_some_and(|predicate| predicate.holds(a, b)),
    )
});

pub const NEGATE: Kernel = Kernel::FloatUnary(|value| {
    let is_representable = value.format().is_signed() || value.is_zero() || value.is_nan();
    if is_representable { Outcome::of(value.neg()) } else { Outcome::Poison }
});
pub const FLUSH_SUBNORMAL: Kernel = Kernel::FloatUnary(|value| {
    let zero = ApFloat::zero(value.format());
    Outcome::of(match value.is_subnormal() {
        true if value.is_negative() => zero.neg(),
        true => zero,
        false => *value,
    })
});

/// A result for which the format has no code is poison.
pub(super) fn rounded(result: Rounded) -> Outcome {
    result.representable().map_or(Outcome::Poison, Outcome::of)
}
