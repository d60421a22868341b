//! The arithmetic that several families of tile ops share.

use tilir_ir::interpret::ElementType;
use tilir_ir::num::Number;
use tilir_numeric::Lane;

use crate::matrix::Matrix;

/// A function of two elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    /// Integers round toward zero. A division by zero gives all ones, as no pipe traps.
    Div,
    /// A NaN wins, and +0 is larger than -0.
    Max,
    Min,
}

/// `i64` or `f64`, with the arithmetic of the device.
pub(crate) trait Compute: Lane {
    /// Applies `function` to each pair of elements. The results are not yet rounded or wrapped.
    fn combine(function: Arithmetic, lhs: Matrix<Self>, rhs: &Matrix<Self>) -> Matrix<Self>;

    /// Converts a scalar as C++ does.
    fn from_number(number: &Number, is_unsigned: bool) -> Self;

    /// The value as `number` holds it.
    fn rounded(self, number: ElementType) -> Self {
        let (mut bytes, mut value) = ([0; 8], [self]);
        Self::encode(number, &value, &mut bytes[..number.size()]);
        Self::decode(number, &bytes[..number.size()], &mut value);
        value[0]
    }
}

impl Compute for f64 {
    fn combine(function: Arithmetic, lhs: Matrix<Self>, rhs: &Matrix<Self>) -> Matrix<Self> {
        match function {
            Arithmetic::Add => lhs.zip(rhs, |a, b| a + b),
            Arithmetic::Sub => lhs.zip(rhs, |a, b| a - b),
            Arithmetic::Mul => lhs.zip(rhs, |a, b| a * b),
            Arithmetic::Div => lhs.zip(rhs, |a, b| a / b),
            Arithmetic::Max => lhs.zip(rhs, |a, b| if b.precedes(a) | a.is_nan() { a } else { b }),
            Arithmetic::Min => lhs.zip(rhs, |a, b| if a.precedes(b) | a.is_nan() { a } else { b }),
        }
    }

    fn from_number(number: &Number, is_unsigned: bool) -> Self {
        match number {
            Number::Float(float) => float.to_f64(),
            Number::Int(_) => i64::from_number(number, is_unsigned) as Self,
        }
    }
}

impl Compute for i64 {
    fn combine(function: Arithmetic, lhs: Matrix<Self>, rhs: &Matrix<Self>) -> Matrix<Self> {
        match function {
            Arithmetic::Add => lhs.zip(rhs, Self::wrapping_add),
            Arithmetic::Sub => lhs.zip(rhs, Self::wrapping_sub),
            Arithmetic::Mul => lhs.zip(rhs, Self::wrapping_mul),
            Arithmetic::Div => lhs.zip(rhs, |a, b| if b == 0 { -1 } else { a.wrapping_div(b) }),
            Arithmetic::Max => lhs.zip(rhs, Ord::max),
            Arithmetic::Min => lhs.zip(rhs, Ord::min),
        }
    }

    fn from_number(number: &Number, is_unsigned: bool) -> Self {
        match number {
            Number::Float(float) => float.to_f64() as Self,
            Number::Int(int) if is_unsigned || int.width() == 1 => {
                int.resize_unsigned(64).to_i64().unwrap_or_default()
            }
            Number::Int(int) => int.resize_signed(64).to_i64().unwrap_or_default(),
        }
    }
}

/// Evaluates `$body` with `$lane` as the type that `$element` is computed in.
macro_rules! with_lane {
    ($element:expr, $lane:ident => $body:expr) => {
        if $element.is_float() {
            type $lane = f64;
            $body
        } else {
            type $lane = i64;
            $body
        }
    };
}
pub(crate) use with_lane;
