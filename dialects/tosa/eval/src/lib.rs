//! What TOSA programs compute.
//!
//! A [`Model`] prepares a function once and runs it many times. [`evaluate`] gives the results of one op, for constant
//! folding, and [`EVALUATION`] lets the interpreter run them. All three run the same loops.
//!
//! Integer results are exact. Floats are within the specification's accuracy rules, and have the same bits on
//! any processor, with any number of threads, and whether ops are fused or not. A broken REQUIRE is an error, not a
//! value. A splat stays one stored element wherever its op allows.

mod aligned;
mod block;
mod compare;
mod constant;
mod element;
mod error;
mod fold;
mod interpret;
mod kernels;
mod lane;
mod layout;
mod model;
mod operator;
mod parallel;
mod plan;
mod random;
mod tensor;
mod view;

pub use compare::{Difference, Summary};
pub use element::{BLOCK_SIZE, BlockValue, Element};
pub use error::EvalError;
pub use fold::{constant_for, fold};
pub use interpret::{EVALUATION, call};
pub use lane::Lane;
pub use model::Model;
pub use operator::{Settings, Tensors, evaluate, is_computation};
pub use random::RandomTensors;
pub use tensor::{MAX_TENSOR_BYTES, Tensor};
pub use tilir_numeric::Vectors;
