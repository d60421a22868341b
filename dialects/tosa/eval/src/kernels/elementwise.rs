//! Elementwise arithmetic, logic, comparisons and activations.
//!
//! Functions such as `exp` come from `libm`, whose results are the same on every platform.

use super::map::{binary, map, try_binary, try_unary, unary};
use super::scalar::{Bounds, Extremum, Scale};
use crate::element::Element;
use crate::error::{Result, require};
use crate::lane::Lane;
use crate::tensor::Tensor;

/// Applies a function of real numbers.
pub(crate) fn real(input: &Tensor, element: Element, function: fn(f64) -> f64) -> Result<Tensor> {
    unary(input, element, function)
}

pub(crate) fn sigmoid(value: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-value))
}

pub(crate) fn abs(input: &Tensor, element: Element) -> Result<Tensor> {
    let bounds = Bounds::of(element);
    match element.is_integer() {
        true => try_unary(input, element, |value: i64| bounds.check(i128::from(value).abs())),
        false => unary(input, element, f64::abs),
    }
}

pub(crate) fn negate(input: &Tensor, zero_points: [i64; 2], element: Element) -> Result<Tensor> {
    if !element.is_integer() {
        return unary(input, element, |value: f64| -value);
    }
    let (bounds, accumulator) =
        (Bounds::of(element), Bounds::of(Element::Signed(element.bits().max(32))));
    try_unary(input, element, |value| {
        let negated = accumulator.sub(0, accumulator.sub(value, zero_points[0])?)?;
        Ok(bounds.saturate(accumulator.add(negated, zero_points[1])?))
    })
}

/// Flips every bit, and so also negates a boolean.
pub(crate) fn not(input: &Tensor, element: Element) -> Result<Tensor> {
    unary(input, element, |value: i64| !value)
}

pub(crate) fn clz(input: &Tensor, element: Element) -> Result<Tensor> {
    let bits = input.element().bits();
    unary(input, element, |value: i64| i64::from((value << (64 - bits)).leading_zeros().min(bits)))
}

pub(crate) fn clamp<T: Lane>(
    input: &Tensor,
    [least, most]: [T; 2],
    ignore_nan: bool,
) -> Result<Tensor> {
    let (larger, smaller) =
        (Extremum { largest: true, ignore_nan }, Extremum { largest: false, ignore_nan });
    unary(input, input.element(), move |value| smaller.pick(larger.pick(value, least), most))
}

pub(crate) fn add(operands: [&Tensor; 2], element: Element) -> Result<Tensor> {
    let bounds = Bounds::of(element);
    match element.is_integer() {
        true => try_binary(operands, element, |left, right| bounds.add(left, right)),
        false => binary(operands, element, |left: f64, right| left + right),
    }
}

pub(crate) fn sub(operands: [&Tensor; 2], element: Element) -> Result<Tensor> {
    let bounds = Bounds::of(element);
    match element.is_integer() {
        true => try_binary(operands, element, |left, right| bounds.sub(left, right)),
        false => binary(operands, element, |left: f64, right| left - right),
    }
}

/// Without a shift, an integer product keeps its low bits.
pub(crate) fn mul(
    operands @ [left, _]: [&Tensor; 2],
    shift: i64,
    element: Element,
) -> Result<Tensor> {
    if shift == 0 {
        return match element.is_integer() {
            true => binary(operands, element, i64::wrapping_mul),
            false => binary(operands, element, |left: f64, right| left * right),
        };
    }
    let input = left.element();
    require!(input == Element::I32, "has the shift {shift}, which must be 0 for {input}");
    require!((0..=63).contains(&shift), "has the shift {shift}, which must be 0 to 63");
    try_binary(operands, element, |value, multiplier| {
        Scale { multiplier, shift }.apply(value, 1 << (shift - 1))
    })
}

pub(crate) fn intdiv(operands: [&Tensor; 2], element: Element) -> Result<Tensor> {
    let bounds = Bounds::of(element);
    try_binary(operands, element, |left: i64, right| {
        require!(right != 0, "divides {left} by zero");
        bounds.check(left.checked_div(right).map_or(-i128::from(left), i128::from))
    })
}

/// The specification also rules out a negative base with a whole exponent, but exporters write `x * x * x` so.
pub(crate) fn pow(operands: [&Tensor; 2], element: Element) -> Result<Tensor> {
    try_binary(operands, element, |base: f64, exponent: f64| {
        let defined = base > 0.0
            || (base == 0.0 && exponent > 0.0)
            || (base < 0.0 && exponent.fract() == 0.0);
        require!(
            defined && base.is_finite() && exponent.is_finite(),
            "raises {base} to the power {exponent}; both must be finite, a base of zero needs a positive exponent, \
             and a negative base a whole one"
        );
        Ok(libm::pow(base, exponent))
    })
}

pub(crate) fn extremum(
    operands: [&Tensor; 2],
    which: Extremum,
    element: Element,
) -> Result<Tensor> {
    match element.is_integer() {
        true => binary(operands, element, move |left: i64, right| which.pick(left, right)),
        false => binary(operands, element, move |left: f64, right| which.pick(left, right)),
    }
}

/// Combines integers or booleans bit by bit.
pub(crate) fn bitwise(
    operands: [&Tensor; 2],
    element: Element,
    function: fn(i64, i64) -> i64,
) -> Result<Tensor> {
    binary(operands, element, function)
}

/// The ways to shift an integer.
#[derive(Clone, Copy)]
pub(crate) enum Shift {
    Left,
    LogicalRight,
    ArithmeticRight { round: bool },
}

pub(crate) fn shift(operands: [&Tensor; 2], kind: Shift, element: Element) -> Result<Tensor> {
    let bits = i64::from(element.bits());
    let unused = 64 - bits;
    try_binary(operands, element, |value: i64, by| {
        require!((0..bits).contains(&by), "shifts by {by}; {element} allows 0 to {}", bits - 1);
        let signed = value << unused >> unused;
        Ok(match kind {
            Shift::Left => value << by,
            Shift::LogicalRight => ((value << unused) as u64 >> (unused + by)) as i64,
            Shift::ArithmeticRight { round: true } if by > 0 => {
                (signed >> by) + (signed >> (by - 1) & 1)
            }
            Shift::ArithmeticRight { .. } => signed >> by,
        })
    })
}

/// The outcomes for which a comparison is true. With a NaN it never is.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub greater: bool,
    pub equal: bool,
}

impl Comparison {
    fn holds<T: Lane>(self, left: T, right: T) -> i64 {
        i64::from((self.greater & (left > right)) | (self.equal & (left == right)))
    }
}

pub(crate) fn compare(
    operands @ [left, _]: [&Tensor; 2],
    comparison: Comparison,
) -> Result<Tensor> {
    match left.element().is_integer() {
        true => {
            binary(operands, Element::Bool, move |left, right| comparison.holds::<i64>(left, right))
        }
        false => {
            binary(operands, Element::Bool, move |left, right| comparison.holds::<f64>(left, right))
        }
    }
}

/// Moves bit patterns, so that it serves every type.
pub(crate) fn select(operands: [&Tensor; 3], element: Element) -> Result<Tensor> {
    map::<i64, i64, 3>(operands, element, &|[conditions, if_true, if_false], out| {
        for (((slot, &condition), &on_true), &on_false) in
            out.iter_mut().zip(conditions).zip(if_true).zip(if_false)
        {
            *slot = if condition != 0 { on_true } else { on_false };
        }
        Ok(())
    })
}

/// Looks bytes up, and interpolates 16-bit values between two of 513 entries.
pub(crate) fn table(input: &Tensor, table: &Tensor, element: Element) -> Result<Tensor> {
    let (input, bits) =
        (&super::wrap(input, input.element().with_sign(false))?, input.element().bits());
    require!(bits == 8 || bits == 16, "looks up {}; a table takes i8 or i16", input.element());
    let size = if bits == 8 { 256 } else { 513 };
    require!(
        table.count() == size,
        "has a table of {} entries; {} needs {size}",
        table.count(),
        input.element()
    );
    let entries = table.dense()?.values::<i64>();
    if bits == 8 {
        return unary(input, element, |value: i64| entries[(value + 128) as usize]);
    }
    try_unary(input, element, |value: i64| {
        let index = ((value + 32768) >> 7) as usize;
        let slope = Bounds::of(Element::Signed(16)).sub(entries[index + 1], entries[index])?;
        Ok((entries[index] << 7).wrapping_add(slope * (value & 0x7F)))
    })
}
