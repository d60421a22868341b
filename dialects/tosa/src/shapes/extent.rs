//! Arithmetic on extents that may be unknown.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use tilir_ir::DYNAMIC;

/// An extent in a formula. Unknown operands give an unknown result, and a result that no `i64`
/// holds stays out of range instead of wrapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent(pub Option<i128>);

impl Extent {
    pub const UNKNOWN: Self = Self(None);

    /// An extent of a tensor, which may be [`DYNAMIC`]. Any other number is converted with `from`.
    pub fn of(size: i64) -> Self {
        Self((size != DYNAMIC).then_some(size.into()))
    }

    /// The number of elements of a shape.
    pub fn product(sizes: impl IntoIterator<Item = i64>) -> Self {
        sizes.into_iter().map(Self::of).fold(Self::of(1), Mul::mul)
    }

    /// The size for a shape; `None` if it is out of range.
    pub fn size(self) -> Option<i64> {
        self.0
            .map_or(Some(DYNAMIC), |size| i64::try_from(size).ok().filter(|&size| size != DYNAMIC))
    }

    /// Whether the extent is known and passes a test.
    pub fn is(self, test: impl FnOnce(i128) -> bool) -> bool {
        self.0.is_some_and(test)
    }

    /// The quotient, rounded down, and whether that may be exact. It is unknown unless the divisor is positive.
    pub fn divide(self, divisor: impl Into<Self>) -> (Self, bool) {
        match (self.0, divisor.into().0) {
            (Some(value), Some(divisor @ 1..)) => {
                (Self(Some(value.div_euclid(divisor))), value % divisor == 0)
            }
            _ => (Self::UNKNOWN, true),
        }
    }
}

impl From<i64> for Extent {
    fn from(number: i64) -> Self {
        Self(Some(number.into()))
    }
}

impl From<Option<i64>> for Extent {
    fn from(number: Option<i64>) -> Self {
        Self(number.map(i128::from))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $saturating:ident;)*) => {$(
        impl<T: Into<Extent>> $operator<T> for Extent {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self(self.0.zip(other.into().0).map(|(a, b)| a.$saturating(b)))
            }
        }
    )*};
}

operators! {
    Add add saturating_add;
    Sub sub saturating_sub;
    Mul mul saturating_mul;
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(size) => size.fmt(f),
            None => f.write_str("?"),
        }
    }
}

/// Shows extents as `[2, ?]`.
pub(crate) fn shown(dims: &[i64]) -> String {
    shown_values(&dims.iter().map(|&size| Extent::of(size)).collect::<Vec<_>>())
}

/// Shows numbers, of which some may be unknown, as `[-1, ?]`.
pub(crate) fn shown_values(values: &[impl Into<Extent> + Copy]) -> String {
    let values = tilir_ir::joined(values.iter().map(|&value| value.into()), ", ");
    tilir_ir::clip(format_args!("[{values}]"), 100)
}

/// The one size that two descriptions of an extent agree on; `None` if they differ.
pub(super) fn unify(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (DYNAMIC, size) | (size, DYNAMIC) => Some(size),
        _ => (a == b).then_some(a),
    }
}

/// The size that two extents broadcast to. An unknown one may be 1, or equal to the other.
pub(super) fn broadcast(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (1, size) | (size, 1) => Some(size),
        _ => unify(a, b),
    }
}

/// Whether two lists of extents can be the same.
pub(super) fn compatible(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| unify(a, b).is_some())
}

/// The extents that both a type's shape, if it has one, and `derived` allow; `None` if they conflict.
pub fn refine(declared: Option<&[i64]>, derived: &[i64]) -> Option<super::Dims> {
    let declared = declared.unwrap_or(derived);
    (declared.len() == derived.len())
        .then(|| declared.iter().zip(derived).map(|(&a, &b)| unify(a, b)).collect())?
}
