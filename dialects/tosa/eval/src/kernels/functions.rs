//! The transcendental functions of `f32`, without branches, so that loops over them are vectorized.
//!
//! They use only IEEE operations, and so have the same bits everywhere. Each polynomial is a minimax fit on the stated
//! interval, lowest coefficient first. The errors are in units of the last place; the tests check them.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use tilir_numeric::nearest_integer;

/// What [`LN_2`] lacks.
const LN_2_REST: f32 = (std::f64::consts::LN_2 - LN_2 as f64) as f32;
/// What [`FRAC_PI_2`] lacks.
const FRAC_PI_2_REST: f64 = 6.123233995736766e-17;

/// Arguments that go through each step together. One vector alone would spend most of its time waiting for the
/// step before.
pub(crate) type Four<T = f32> = [T; 4];

/// Evaluates an expression four times, with each of the named arrays standing for one of its elements.
macro_rules! each {
    (|$($name:ident),+| $value:expr) => {{
        macro_rules! lane {
            ($lane:expr) => {{
                $(let $name = $name[$lane];)+
                $value
            }};
        }
        [lane!(0), lane!(1), lane!(2), lane!(3)]
    }};
}

/// Applies a function to the four quarters of a list, side by side.
#[inline(always)]
pub(crate) fn apply(values: &mut [f32], function: impl Fn(Four) -> Four) {
    let quarter = values.len() / 4;
    let (first, values) = values.split_at_mut(quarter);
    let (second, values) = values.split_at_mut(quarter);
    let (third, fourth) = values.split_at_mut(quarter);
    for (((a, b), c), d) in first.iter_mut().zip(second).zip(third).zip(fourth) {
        [*a, *b, *c, *d] = function([*a, *b, *c, *d]);
    }
}

#[inline(always)]
fn polynomial<const N: usize>(x: Four, coefficients: [f32; N]) -> Four {
    let mut sum = [coefficients[N - 1]; 4];
    for index in (0..N - 1).rev() {
        sum = each!(|sum, x| sum.mul_add(x, coefficients[index]));
    }
    sum
}

/// `e^x` as a factor near 1 and a power of two, for `x` from -104 to 104.
#[inline(always)]
fn exp_parts(x: Four) -> (Four, Four<i32>) {
    /// The floats around this one are 1 apart.
    const INTEGERS: f32 = (3 << 22) as f32;
    let shifted = each!(|x| x.mul_add(LOG2_E, INTEGERS));
    let power = each!(|shifted| shifted - INTEGERS);
    let rest = each!(|power, x| power.mul_add(-LN_2_REST, power.mul_add(-LN_2, x)));
    // For |rest| up to ln(2) / 2.
    let coefficients = [1.0, 1.0, 0.49999994, 0.16666521, 0.041668277, 0.008368687, 0.0013819824];
    let power = each!(|shifted| shifted.to_bits().wrapping_sub(INTEGERS.to_bits()) as i32);
    (polynomial(rest, coefficients), power)
}

/// For `power` from -126 to 127.
#[inline(always)]
fn two_to(power: i32) -> f32 {
    f32::from_bits((power.wrapping_add(127) as u32) << 23)
}

/// Keeps a NaN, unlike `f32::min`.
#[inline(always)]
fn at_most(x: f32, limit: f32) -> f32 {
    if x > limit { limit } else { x }
}

#[inline(always)]
fn at_least(x: f32, limit: f32) -> f32 {
    if x < limit { limit } else { x }
}

/// Within 1.
#[inline(always)]
pub(crate) fn exp(x: Four) -> Four {
    let (factor, power) = exp_parts(each!(|x| at_least(at_most(x, 89.0), -104.0)));
    each!(|factor, power| factor * two_to(power >> 1) * two_to(power.wrapping_sub(power >> 1)))
}

/// Within 2.5.
#[inline(always)]
pub(crate) fn sigmoid(x: Four) -> Four {
    let (factor, power) = exp_parts(each!(|x| at_least(-x.abs(), -104.0)));
    // The last product rounds to a subnormal where it must.
    let small = each!(|factor, power| factor * two_to(power.wrapping_add(64)) * two_to(-64));
    each!(|x, small| (if x < 0.0 { small } else { 1.0 }) / (1.0 + small))
}

/// Within 1.5.
#[inline(always)]
pub(crate) fn tanh(x: Four) -> Four {
    let (size, square) = (each!(|x| x.abs()), each!(|x| x * x));
    // For |x| up to 0.625.
    let coefficients = [-0.33333284, 0.13331486, -0.053743172, 0.020649709, -0.005716203];
    let near = polynomial(square, coefficients);
    let near = each!(|near, square, size| (near * square).mul_add(size, size));
    let (factor, power) = exp_parts(each!(|size| 2.0 * at_most(size, 10.0)));
    let far = each!(|factor, power| 1.0 - 2.0 / factor.mul_add(two_to(power), 1.0));
    each!(|x, size, near, far| if size < 0.625 { near } else { far }.copysign(x))
}

/// Within 1.5.
#[inline(always)]
pub(crate) fn erf(x: Four) -> Four {
    let size = each!(|x| x.abs());
    // `erf(x) / x - 1`, for |x| up to 1.
    let coefficients =
        [0.12837917, -0.37612626, 0.11283579, -0.026853347, 0.005187162, -7.997853e-4, 7.806903e-5];
    let near = polynomial(each!(|x| x * x), coefficients);
    let near = each!(|near, size| near.mul_add(size, size));
    // `ln(1 - erf(x))`, for x from 1 to 4.
    let coefficients = [
        -1.8496056,
        -2.638963,
        -0.8431687,
        -0.041279294,
        0.0094845295,
        -0.0015061275,
        9.6969874e-5,
    ];
    let (factor, power) =
        exp_parts(polynomial(each!(|size| at_most(size, 4.0) - 1.0), coefficients));
    let far = each!(|factor, power| (-factor).mul_add(two_to(power), 1.0));
    each!(|x, size, near, far| if size < 1.0 { near } else { far }.copysign(x))
}

/// Within 1.5.
#[inline(always)]
pub(crate) fn log(x: Four) -> Four {
    let excess = each!(|x| if x < f32::MIN_POSITIVE { 23 } else { 0 });
    let bits = each!(|x, excess| (x * two_to(excess)).to_bits());
    let power = each!(|bits| bits.wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23);
    let rest = each!(|bits, power| f32::from_bits(bits.wrapping_sub((power as u32) << 23)) - 1.0);
    // For 1 + rest within a factor of the root of 2 from 1.
    let coefficients = [
        -0.4999999,
        0.33333948,
        -0.25001785,
        0.19962157,
        -0.1657003,
        0.14916763,
        -0.14309868,
        0.087405376,
    ];
    let (power, sum) =
        (each!(|power, excess| (power - excess) as f32), polynomial(rest, coefficients));
    let small = each!(|sum, rest, power| (sum * rest).mul_add(rest, power * LN_2_REST) + rest);
    each!(|x, power, small| match x {
        _ if x > 0.0 && x < f32::INFINITY => power.mul_add(LN_2, small),
        0.0 => f32::NEG_INFINITY,
        f32::INFINITY => x,
        _ => f32::NAN,
    })
}

/// The sine of `x` plus some quarter turns, within 0.51; or nothing for an `x` that is too large to reduce so.
#[inline(always)]
pub(crate) fn turned_sine(x: f32, quarters: i64) -> Option<f32> {
    let x = f64::from(x);
    let turns = (x * FRAC_2_PI).round_ties_even();
    let rest = turns.mul_add(-FRAC_PI_2_REST, turns.mul_add(-FRAC_PI_2, x));
    let quadrant = nearest_integer(turns).wrapping_add(quarters);
    // Taylor's series of the cosine, or of the sine divided by its argument, from the last term on.
    let (is_cosine, square, mut sum) = (quadrant & 1 == 1, rest * rest, 1.0f64);
    for term in (1..=6).rev() {
        let degree = f64::from(2 * term);
        let [cosine, sine] = [-1.0 / (degree * (degree - 1.0)), -1.0 / (degree * (degree + 1.0))];
        sum = sum.mul_add(square * if is_cosine { cosine } else { sine }, 1.0);
    }
    let value = if is_cosine { sum } else { sum * if turns == 0.0 { x } else { rest } };
    (x.abs() < 1e6).then_some(if quadrant & 2 == 0 { value } else { -value } as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `TILIR_EVERY_FLOAT=1 cargo test --release` tries all 2^32 arguments.
    #[test]
    fn errors_are_as_stated() {
        type Case = (&'static str, fn(f32) -> Option<f32>, fn(f64) -> f64, f64);
        let cases: [Case; 7] = [
            ("exp", |x| Some(exp([x; 4])[0]), libm::exp, 1.0),
            ("sigmoid", |x| Some(sigmoid([x; 4])[0]), |x| 1.0 / (1.0 + libm::exp(-x)), 2.5),
            ("tanh", |x| Some(tanh([x; 4])[0]), libm::tanh, 1.5),
            ("erf", |x| Some(erf([x; 4])[0]), libm::erf, 1.5),
            ("log", |x| Some(log([x; 4])[0]), libm::log, 1.5),
            ("sin", |x| turned_sine(x, 0), libm::sin, 0.51),
            ("cos", |x| turned_sine(x, 1), libm::cos, 0.51),
        ];
        let step = std::env::var("TILIR_EVERY_FLOAT").map_or(40_507, |step| step.parse().unwrap());
        let special = [0.0, 1.0, 88.72283, 88.72284, 103.9, f32::MAX, f32::INFINITY, f32::NAN];
        for (name, function, exact, bound) in cases {
            let all = (0..=u32::MAX).step_by(step).map(f32::from_bits);
            for x in all.chain(special).chain(special.map(|x| -x)) {
                let (Some(found), wanted) = (function(x), exact(x.into())) else { continue };
                let rounded = wanted as f32;
                if wanted == 0.0 || !rounded.is_finite() {
                    let is_same = found.to_bits() == rounded.to_bits();
                    assert!(
                        is_same || (found.is_nan() && wanted.is_nan()),
                        "{name}({x:e}) = {found}"
                    );
                    continue;
                }
                let unit = libm::ldexp(1.0, (libm::ilogb(wanted) - 23).max(-149));
                let error = (f64::from(found) - wanted).abs() / unit;
                assert!(error <= bound, "{name}({x:e}) = {found:e} is off by {error}");
            }
        }
    }
}
