//! The interpreter. It knows only builtin: each op says what it computes through [`Evaluate`].
//!
//! It follows LLVM's rules: poison flows through arithmetic element by element, while branching on it, dividing by it
//! or using it as an index is undefined behaviour, which ends the run with a [`Trap`]. `index` has 64 bits.
//!
//! ```
//! use tilir_ir::interpret::Evaluate;
//! use tilir_ir::prelude::*;
//!
//! ops! {
//!     static OPS in "demo";
//!
//!     /// An op on two integers.
//!     Binary {
//!         operands { lhs: INTEGER, rhs: INTEGER = same(lhs) }
//!         results { result: INTEGER = same(lhs) }
//!
//!         /// Adds.
//!         ADD = "add".with(&Evaluate::new(|step| {
//!             step.map_numbers(|[lhs, rhs]| Some(lhs.as_int()?.add(rhs.as_int()?).into()))
//!         }));
//!     }
//! }
//! ```
//!
//! A [`Machine`] then runs any function that has such ops.

mod array;
mod buffer;
mod code;
mod core;
mod datum;
mod liveness;
mod machine;
mod step;
mod trap;

pub use self::core::{MAX_CALL_DEPTH, MAX_STACK_VALUES};
pub use array::{Array, ElementType, MAX_ELEMENTS, map_elements};
pub use buffer::Buffer;
pub use datum::Datum;
pub use machine::Machine;
pub use step::{Evaluate, Evaluator, Flow, Step};
pub use trap::{Result, Trap, TrapKind};
