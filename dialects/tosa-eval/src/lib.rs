//! What TOSA programs compute.
//!
//! [`evaluate`] gives the results of one op, for constant folding, and a [`Runner`] those of a function.
//!
//! Integer results are exact. Floats are within the specification's accuracy rules, and have the same bits on
//! any processor and with any number of threads. A broken REQUIRE is an error, not a value. A splat stays
//! one stored element wherever its op allows.

mod compare;
mod constant;
mod element;
mod fault;
mod fold;
mod kernels;
mod lane;
mod operator;
mod parallel;
mod random;
mod runner;
mod tensor;
mod view;

pub use compare::{Difference, Summary};
pub use element::{BLOCK_SIZE, BlockValue, Element};
pub use fault::Fault;
pub use fold::{constant_for, fold};
pub use lane::Lane;
pub use operator::{Settings, Tensors, evaluate, is_computation};
pub use random::RandomTensors;
pub use runner::{DEFAULT_STEP_LIMIT, RunRegion, Runner};
pub use tensor::{MAX_TENSOR_BYTES, Tensor};
use tilir_ir::Dialect;
use tilir_ir::interfaces::Inlining;
use tilir_tosa::{ConstantEvaluator, MATERIALIZE};

/// The TOSA dialect, with folds that compute on constants. Register it instead of [`tilir_tosa::DIALECT`].
pub static DIALECT: Dialect = Dialect {
    interfaces: &[&ConstantEvaluator(fold), &MATERIALIZE, &Inlining::ALWAYS],
    ..tilir_tosa::DIALECT
};
