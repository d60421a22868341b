//! Why a kernel has no value to give.

use std::fmt;

/// A broken rule of the specification, an unsupported type or a size past the limit.
///
/// The text continues "'tosa.add' op ...": the interpreter adds the op and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(pub(crate) String);

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

/// Makes a [`Fault`] from a format string.
macro_rules! fault {
    ($($message:tt)+) => { $crate::fault::Fault(format!($($message)+)) };
}

/// The specification's REQUIRE: returns a [`Fault`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::fault::fault!($($message)+));
        }
    };
}

pub(crate) use {fault, require};
