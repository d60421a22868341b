//! What TOSA programs compute.
//!
//! [`evaluate`] gives the results of one op, for constant folding, and [`EVALUATION`] lets the interpreter run them.
//!
//! Integer results are exact. Floats are within the specification's accuracy rules, and have the same bits on
//! any processor and with any number of threads. A broken REQUIRE is an error, not a value. A splat stays
//! one stored element wherever its op allows.

mod compare;
mod constant;
mod element;
mod error;
mod fold;
mod interpret;
mod kernels;
mod lane;
mod operator;
mod parallel;
mod random;
mod tensor;
mod view;

pub use compare::{Difference, Summary};
pub use element::{BLOCK_SIZE, BlockValue, Element};
pub use error::EvalError;
pub use fold::{constant_for, fold};
pub use interpret::{EVALUATION, call};
pub use lane::Lane;
pub use operator::{Settings, Tensors, evaluate, is_computation};
pub use random::RandomTensors;
pub use tensor::{MAX_TENSOR_BYTES, Tensor};
