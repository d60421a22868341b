//! What each op computes on one element.

use tilir_ir::num::{ApFloat, ApInt, FloatFormat, Number, RoundingMode};

/// The interface that gives an op its arithmetic. A function's `None` is poison.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// Computed in `f64`, and then rounded to the op's format.
    Real(fn(f64) -> f64),
    RealBinary(fn(f64, f64) -> f64),
    /// One function for each of two results.
    RealPair([fn(f64) -> f64; 2]),
    /// A function with the rounding of a [`Real`](Self::Real) at each of its steps.
    RealSteps(fn(ApFloat) -> Option<ApFloat>),
    IntegerPower,
    MultiplyAdd,
    Round(RoundingMode),
    Exact(fn(&[ApFloat]) -> Option<ApFloat>),
    Test(fn(ApFloat) -> bool),
    Count(fn(&ApInt) -> u32),
    Integer(fn(&ApInt) -> ApInt),
    IntegerBinary(fn(&ApInt, &ApInt) -> Option<ApInt>),
}

pub(crate) const ABSOLUTE: Kernel = Kernel::Exact(|it| Some(it[0].abs()));
pub(crate) const COPY_SIGN: Kernel = Kernel::Exact(|it| Some(with_sign_of(it[0], it[1])));
pub(crate) const CLAMP: Kernel = Kernel::Exact(|it| {
    let &[value, min, max] = it else { return None };
    let is_ordered = min.compare(&max).is_none_or(|order| order.is_le());
    is_ordered.then(|| value.minimum(&max).maximum(&min))
});
pub(crate) const IS_NORMAL: Kernel =
    Kernel::Test(|value| value.is_finite() && !value.is_zero() && !value.is_subnormal());
/// The root is rounded before the division, as in the code that LLVM makes.
pub(crate) const RECIPROCAL_ROOT: Kernel = Kernel::RealSteps(|value| {
    let root = narrowed(libm::sqrt(value.to_f64()), value.format())?;
    narrowed(1.0 / root.to_f64(), value.format())
});
pub(crate) const MAGNITUDE: Kernel =
    Kernel::Integer(|value| if value.is_negative() { value.neg() } else { value.clone() });
pub(crate) const POWER: Kernel = Kernel::IntegerBinary(power);

impl Kernel {
    /// Whether its results are approximations, in which libraries differ.
    pub fn is_approximate(&self) -> bool {
        matches!(
            self,
            Self::Real(_)
                | Self::RealBinary(_)
                | Self::RealPair(_)
                | Self::RealSteps(_)
                | Self::IntegerPower
        )
    }

    /// Whether it can compute in a format. Those wider than `f64` have only the exact functions.
    pub fn supports(&self, format: FloatFormat) -> bool {
        !(self.is_approximate() || matches!(self, Self::MultiplyAdd))
            || FloatFormat::F64.contains(format)
    }

    /// An element of the result at index `result`, from that element of each operand.
    pub fn apply(&self, result: usize, operands: &[Number], mode: RoundingMode) -> Option<Number> {
        use Number::{Float, Int};
        let real = |value: f64, like: &ApFloat| narrowed(value, like.format()).map(Float);
        match (*self, operands) {
            (Self::Real(compute), [Float(x)]) => real(compute(x.to_f64()), x),
            (Self::RealBinary(compute), [Float(x), Float(y)]) => {
                real(compute(x.to_f64(), y.to_f64()), x)
            }
            (Self::RealPair(results), [Float(x)]) => real(results[result](x.to_f64()), x),
            (Self::RealSteps(compute), [Float(x)]) => compute(*x).map(Float),
            (Self::IntegerPower, [Float(x), Int(n)]) => real(integer_power(x.to_f64(), n), x),
            (Self::MultiplyAdd, [Float(a), Float(b), Float(c)]) => {
                multiply_add([a, b, c], mode).map(Float)
            }
            (Self::Round(mode), [Float(x)]) => round(*x, mode).map(Float),
            (Self::Exact(compute), [Float(first), ..]) => {
                let mut floats = [*first; 3];
                for (float, operand) in floats.iter_mut().zip(operands) {
                    *float = operand.as_float()?;
                }
                compute(&floats[..operands.len()]).map(Float)
            }
            (Self::Test(test), [Float(x)]) => Some(test(*x).into()),
            (Self::Count(count), [Int(n)]) => {
                Some(Int(ApInt::from_u64(n.width(), count(n).into())))
            }
            (Self::Integer(compute), [Int(n)]) => Some(Int(compute(n))),
            (Self::IntegerBinary(compute), [Int(m), Int(n)]) => compute(m, n).map(Int),
            _ => panic!("{operands:?} are not the operands of this op"),
        }
    }
}

/// Every NaN becomes the positive quiet one, since processors differ in the ones they make.
fn narrowed(value: f64, format: FloatFormat) -> Option<ApFloat> {
    if value.is_nan() {
        return ApFloat::nan(format).representable();
    }
    let value = ApFloat::from_bits(FloatFormat::F64, value.to_bits().into());
    value.convert(format, RoundingMode::NearestEven).representable()
}

fn with_sign_of(value: ApFloat, sign: ApFloat) -> ApFloat {
    if value.is_negative() == sign.is_negative() { value } else { value.neg() }
}

fn round(value: ApFloat, mode: RoundingMode) -> Option<ApFloat> {
    // A finite number that this width cannot hold has no fraction.
    let Some(integer) = value.to_int(value.format().precision() + 2, true, mode) else {
        return Some(value);
    };
    let rounded = ApFloat::from_int(value.format(), &integer, true, mode).representable()?;
    Some(with_sign_of(rounded, value))
}

/// The product is exact in `f128`. The sum is rounded to odd there, so that the second rounding is as good as one.
fn multiply_add(operands: [&ApFloat; 3], mode: RoundingMode) -> Option<ApFloat> {
    let [a, b, c] = operands.map(|it| it.convert(FloatFormat::F128, mode).value);
    let product = a.mul(&b, mode).value;
    let sum = match product.add(&c, mode) {
        sum if sum.is_exact || !sum.value.is_finite() => sum.value,
        _ => {
            let truncated = product.add(&c, RoundingMode::TowardZero).value;
            ApFloat::from_bits(FloatFormat::F128, truncated.bits() | 1)
        }
    };
    sum.convert(operands[0].format(), mode).representable()
}

/// The sign comes from the exponent's last bit, which its nearest `f64` may have lost.
fn integer_power(base: f64, exponent: &ApInt) -> f64 {
    let nearest = ApFloat::from_int(FloatFormat::F64, exponent, true, RoundingMode::NearestEven);
    let magnitude = libm::pow(base.abs(), nearest.value.to_f64());
    if is_odd(exponent) { magnitude.copysign(base) } else { magnitude }
}

fn is_odd(value: &ApInt) -> bool {
    !value.is_zero() && value.trailing_zeros() == 0
}

fn power(base: &ApInt, exponent: &ApInt) -> Option<ApInt> {
    let one = ApInt::one(base.width());
    if exponent.is_negative() {
        return match base {
            _ if base.is_zero() => None,
            _ if base.is_all_ones() && is_odd(exponent) => Some(base.clone()),
            _ if base.is_all_ones() || base.is_one() => Some(one),
            _ => Some(ApInt::zero(base.width())),
        };
    }
    let (mut product, mut square, mut rest) = (one, base.clone(), exponent.clone());
    while !rest.is_zero() {
        if is_odd(&rest) {
            product = product.mul(&square);
        }
        (square, rest) = (square.mul(&square), rest.lshr(1));
    }
    Some(product)
}

pub(crate) fn count_ones(value: &ApInt) -> u32 {
    let mut bytes = Vec::new();
    value.write_le_bytes(&mut bytes);
    bytes.iter().map(|byte| byte.count_ones()).sum()
}
