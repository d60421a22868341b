//! Writes PTO kernels as C++ for the pto-isa library.
//!
//! Kernel names, signatures and the guards of the two cores are those of ptoas, so host code needs
//! no change, and so are the forms that its board-test generator and PyPTO look for in the text.
//! The IR must be verified and lowered: tiles have addresses, subviews and queues are
//! resolved, and temporaries are explicit. An op that has no C++ is an error at its location.
//!
//! ```
//! use tilir_ir::{Context, Ir, Source};
//!
//! let ctx = Context::new(&[&tilir_func::DIALECT, &tilir_pto::DIALECT]);
//! let mut ir = Ir::new(&ctx);
//! let text = "
//!     !tile = !pto.tile_buf<vec, 4x16xf16>
//!     func.func @magnitude(%x: !tile, %y: !tile) {
//!       pto.tabs ins(%x : !tile) outs(%y : !tile)
//!       return
//!     }";
//! let module = ir.parse(&Source::new("demo.pto", text))?.module;
//! assert!(tilir_pto_cpp::emit(ir.op(module))?.contains("\n  TABS(y, x);\n"));
//! # Ok::<(), tilir_ir::Diagnostic>(())
//! ```

mod communication;
mod control;
mod enums;
mod extent;
mod functions;
mod instructions;
mod literals;
mod locals;
mod names;
mod pointers;
mod queues;
mod scalars;
mod sync;
mod template;
mod tiles;
mod types;
mod view_types;
mod views;
mod writer;

use tilir_ir::{Op, OpDef, Result};

/// The C++ source of all the functions under `module`.
pub fn emit(module: Op<'_>) -> Result<String> {
    functions::write_module(module)
}

/// Whether [`emit`] takes ops of this kind inside a function.
pub fn has_cpp(def: &OpDef) -> bool {
    writer::rule_for(def).is_some()
}
