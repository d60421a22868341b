//! Rules about one number: a tile's rows, a constant operand, an attribute.

use std::fmt;

use tilir_ir::Result;

use super::Check;

/// A number that an op mentions, which may be known only when the kernel runs. A rule about an
/// unknown number holds.
#[derive(Clone, Copy)]
pub(crate) struct Extent<'a> {
    pub check: Check<'a>,
    pub owner: &'static str,
    /// What it counts; empty if it is the owner's own value.
    pub unit: &'static str,
    pub value: Option<i64>,
}

/// What an [`Extent`] is compared with, and where that comes from.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    value: Option<i64>,
    origin: Option<(&'static str, &'static str)>,
}

impl From<i64> for Bound {
    fn from(value: i64) -> Self {
        Some(value).into()
    }
}

impl From<Option<i64>> for Bound {
    fn from(value: Option<i64>) -> Self {
        Self { value, origin: None }
    }
}

impl From<Extent<'_>> for Bound {
    fn from(extent: Extent<'_>) -> Self {
        Self { value: extent.value, origin: Some((extent.owner, extent.unit)) }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value.unwrap_or_default())?;
        match self.origin {
            None => Ok(()),
            Some((owner, "")) => write!(f, " (given '{owner}')"),
            Some((owner, unit)) => write!(f, " (given the {unit} of '{owner}')"),
        }
    }
}

impl Extent<'_> {
    /// A number that follows from this one.
    pub fn map(self, derive: impl FnOnce(i64) -> i64) -> Self {
        Self { value: self.value.map(derive), ..self }
    }

    /// How many groups of `size` it takes to hold this many.
    pub fn groups_of(self, size: i64) -> Self {
        self.map(|count| div_ceil(count, size))
    }

    /// Whether the number is known to be `value`.
    pub fn is(self, value: i64) -> bool {
        self.value == Some(value)
    }

    /// Whether the two can be equal when the kernel runs.
    pub fn may_equal(self, other: impl Into<Bound>) -> bool {
        self.value.zip(other.into().value).is_none_or(|(own, other)| own == other)
    }

    pub fn equals(self, bound: impl Into<Bound>) -> Result<Self> {
        self.compare(bound.into(), "", |own, bound| own == bound)
    }

    pub fn at_least(self, bound: impl Into<Bound>) -> Result<Self> {
        self.compare(bound.into(), "at least ", |own, bound| own >= bound)
    }

    pub fn at_most(self, bound: impl Into<Bound>) -> Result<Self> {
        self.compare(bound.into(), "at most ", |own, bound| own <= bound)
    }

    pub fn between(self, least: i64, most: i64) -> Result<Self> {
        self.at_least(least)?.at_most(most)
    }

    pub fn multiple_of(self, step: i64) -> Result<Self> {
        self.compare(step.into(), "a multiple of ", |own, step| {
            own.checked_rem(step).is_none_or(|rest| rest == 0)
        })
    }

    pub fn one_of(self, allowed: &[i64]) -> Result<Self> {
        match self.value {
            Some(value) if !allowed.contains(&value) => {
                Err(self.refuse(value, format_args!("one of {allowed:?}")))
            }
            _ => Ok(self),
        }
    }

    /// The number, which must be static.
    pub fn known(self) -> Result<i64> {
        let Self { owner, unit, .. } = self;
        self.value.ok_or_else(|| match unit {
            "" => self.check.error(format_args!("'{owner}' is not a constant, but must be one")),
            _ => self.check.error(format_args!(
                "'{owner}' has a dynamic number of {unit}, but must have a static one"
            )),
        })
    }

    #[inline]
    fn compare(self, bound: Bound, relation: &str, holds: fn(i64, i64) -> bool) -> Result<Self> {
        match self.value.zip(bound.value) {
            Some((own, other)) if !holds(own, other) => {
                Err(self.refuse(own, format_args!("{relation}{bound}")))
            }
            _ => Ok(self),
        }
    }

    #[cold]
    fn refuse(self, value: i64, allowed: fmt::Arguments<'_>) -> tilir_ir::Diagnostic {
        let Self { owner, unit, .. } = self;
        match unit {
            "" => self.check.error(format_args!("'{owner}' is {value}, but must be {allowed}")),
            _ => self
                .check
                .error(format_args!("'{owner}' has {value} {unit}, but must have {allowed}")),
        }
    }
}

/// `count / size`, rounded up. Neither is negative.
pub(crate) fn div_ceil(count: i64, size: i64) -> i64 {
    count / size + i64::from(count % size != 0)
}

/// `count`, rounded up to a multiple of `step`.
pub(crate) fn round_up(count: i64, step: i64) -> i64 {
    div_ceil(count, step).saturating_mul(step)
}
