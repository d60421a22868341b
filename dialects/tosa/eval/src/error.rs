//! Why a kernel has no value to give.

/// A broken rule of the specification, an unsupported type or a size past the limit.
///
/// The text continues "'tosa.add' op ...": the interpreter adds the op and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EvalError(pub(crate) String);

pub(crate) type Result<T, E = EvalError> = std::result::Result<T, E>;

/// Makes an [`EvalError`] from a format string.
macro_rules! eval_error {
    ($($message:tt)+) => { $crate::error::EvalError(format!($($message)+)) };
}

/// The specification's REQUIRE: returns an [`EvalError`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::eval_error!($($message)+));
        }
    };
}

pub(crate) use {eval_error, require};
