//! An interpreter for func, scf, cf, ub and arith, and for the tensor and memref ops they lean on.
//!
//! It computes with the same code as arith's folders, and follows LLVM's rules: poison flows
//! through arithmetic element by element, while branching on it, dividing by it or using it as an
//! index is undefined behaviour, which stops the run. `index` has 64 bits. A [`Host`] adds other
//! ops.
//!
//! An scf op without effects, which passes may hoist, gives poison if its condition or a bound is.
//!
//! ```
//! use tilir_ir::{Context, Ir, Source, num::ApInt};
//! use tilir_scalar_eval::{Datum, Interpreter};
//!
//! let text = "func.func @double(%x: i8) -> i8 {
//!   %r = arith.addi %x, %x overflow<nsw> : i8
//!   return %r : i8
//! }";
//! let mut ir = Ir::new(&Context::new(&[&tilir_func::DIALECT, &tilir_arith::DIALECT]));
//! let module = ir.parse(&Source::new("double.mlir", text)).unwrap().module;
//! let (module, int) = (ir.op(module), |value| Datum::from(ApInt::from_i64(8, value)));
//! let double = module.children().next().unwrap();
//!
//! let mut interpreter = Interpreter::new(module);
//! assert_eq!(interpreter.call(double, &[int(21)]).unwrap(), [int(42)]);
//! assert_eq!(interpreter.call(double, &[int(100)]).unwrap(), [Datum::Poison]);
//! ```

mod arith;
mod containers;
mod datum;
mod machine;
mod stop;
mod structured;

pub use datum::{Array, Buffer, Datum, MAX_ELEMENTS};
pub use machine::{Host, Interpreter, MAX_CALL_DEPTH};
pub use stop::{Stop, StopKind};
