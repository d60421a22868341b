//! The PTO dialect: kernels for Ascend processors, as ops on tiles in on-chip buffers.
//!
//! It reads and prints the text of ptoas 0.80, and verifies each op for an [`Arch`]. Passes need no
//! lists of ops: the [`device`] model and the [`roles`] answer from the declarations in
//! [`ops`].
//!
//! ```
//! use tilir_ir::{Context, Ir, Source};
//! use tilir_pto::{Access, Pipe};
//!
//! let ctx = Context::new(&[&tilir_pto::DIALECT]);
//! let mut ir = Ir::new(&ctx);
//! let text = "
//!     %t = pto.alloc_tile : !pto.tile_buf<vec, 4x16xf16>
//!     pto.tabs ins(%t : !pto.tile_buf<vec, 4x16xf16>) outs(%t : !pto.tile_buf<vec, 4x16xf16>)";
//! let module = ir.parse(&Source::new("demo.pto", text))?.module;
//! assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
//!
//! let abs = ir.op(module).children().last().unwrap();
//! assert_eq!(tilir_pto::pipe_of(abs), Some(Pipe::V));
//! assert!(tilir_pto::accesses(abs).map(|(_, access)| access).eq([Access::Read, Access::Write]));
//! # Ok::<(), tilir_ir::Diagnostic>(())
//! ```

mod arch;
mod attrs;
mod check;
mod constants;
mod constraints;
pub mod device;
mod effects;
mod enums;
mod later;
pub mod location;
pub mod marks;
pub mod ops;
pub mod roles;
mod syntax;
mod types;

use tilir_ir::interfaces::{Inlining, NormalizeSyntax};
use tilir_ir::{Dialect, Op};

pub use arch::{Arch, TARGET_ARCH, UnknownArch};
pub use attrs::{OpKindAttr, PipeLikeAttr, PushEpilogue, UI32Attr};
pub use check::{BLOCK_BYTES, Elements, Layouts, Placement, Spaces, Takes};
pub use constants::{folded_int, folded_int_given, int_constant};
pub use device::{accesses, pipe_of};
pub use effects::{Access, space_of, view_chain, viewed_tile};
pub use enums::*;
pub use later::undeclared_ops;
pub use syntax::ins_outs::implied_sizes;
pub use types::*;

/// The dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: ops::TABLES,
    former_ops: ops::FORMER,
    enums: enums::ENUMS,
    type_tables: types::TYPE_TABLES,
    attr_tables: types::ATTR_TABLES,
    newest_syntax: tilir_ir::Syntax::Llvm19,
    parse_type: Some(later::parse_type),
    parse_attr: Some(attrs::parse),
    passes_through: |name| later::family_of(name).is_some(),
    explain_unknown: later::explain,
    interfaces: &[&Inlining::ALWAYS, &NormalizeSyntax(syntax::gather::add_printed_axis)],
    ..Dialect::new("pto", "Kernels for Ascend processors, as ops on tiles in on-chip buffers.")
};

/// Whether an op is a function that the host launches.
pub fn is_entry(function: Op<'_>) -> bool {
    ["pto.entry", "pto.kernel", "pto.aicore", "hacc.entry"]
        .iter()
        .any(|mark| function.attr(mark).is_some())
}
