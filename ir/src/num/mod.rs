//! Numbers as the IR holds them: integers of any width, and floats of every MLIR format.
//!
//! Everything that is known about a float format is one row of the table behind [`FloatFormat`].

mod decimal;
mod float;
mod float_math;
mod format;
mod int;
mod int_math;
mod number;
#[cfg(test)]
mod tests;

pub use float::{ApFloat, Rounded, RoundingMode};
pub use format::FloatFormat;
pub use int::ApInt;
pub use int_math::{Overflow, Quotient};
pub use number::Number;
