//! The declarations of the ops.

mod cast;
mod constant;
mod float;
mod int;
mod select;

pub use cast::*;
pub use constant::*;
pub use float::*;
pub use int::*;
pub use select::*;
