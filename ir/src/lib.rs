//! The core of Tilir: an MLIR-compatible intermediate representation.
//!
//! A [`Context`] knows dialects and owns types and attributes; an [`Ir`] owns ops. Everything has
//! a small id, such as [`OpId`], and a view that borrows its owner, such as [`Op`]. Reads go
//! through views, and edits take ids.
//!
//! ```
//! use tilir_ir::{Context, Ir, Source};
//!
//! let ctx = Context::new(&[]);
//! ctx.set_allows_unregistered_dialects(true);
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse(&Source::new("demo.mlir", r#"%0 = "demo.one"() : () -> i32"#))?.module;
//! assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
//!
//! let one = ir.op(module).children().next().unwrap().id();
//! ir.set_attr(one, "note", ctx.string_attr("seen"));
//! assert_eq!(ir.op(one).to_string(), r#"%0 = "demo.one"() {note = "seen"} : () -> i32"#);
//! # Ok::<(), tilir_ir::Diagnostic>(())
//! ```
//!
//! This crate knows only the builtin dialect, and does no file I/O. Dialects are declared with
//! [`ops!`], [`types!`] and [`attrs!`].

pub mod affine;
pub mod attrs;
pub mod builtin;
pub mod bytecode;
mod context;
pub mod conversion;
#[cfg(debug_assertions)]
mod debug;
pub mod decl;
mod diagnostic;
mod dominance;
mod fix;
mod id;
pub mod interfaces;
mod intern;
pub mod interpret;
pub mod limits;
mod location;
mod min_version;
pub mod num;
pub mod parallel;
pub mod parametric;
pub mod parse;
mod parts;
pub mod print;
mod report;
pub mod rewrite;
mod side_table;
mod source;
mod storage;
pub mod suggest;
pub mod symbols;
mod syntax;
pub mod types;
mod verify;
mod written_names;

pub use attrs::{Attr, AttrKind, DialectAttr, NamedAttr};
pub use context::Context;
pub use decl::{AttrClass, Dialect, DialectExtension, OpDef, OpView, RegistrationError, Trait};
pub use diagnostic::{Diagnostic, Result, Severity, clip, counted, joined};
pub use dominance::Dominance;
pub use fix::{Edit, Fix};
pub use id::{AttrId, BlockId, OpId, RegionId, ResourceId, TypeId, UseId, ValueId};
pub use intern::DynKey;
pub use location::{Loc, Location, NamedPart, Place};
pub use parse::Parser;
pub use parts::Part;
pub use print::{PrintOptions, Printer, ValueNames};
pub use report::{Cause, render_report};
pub use side_table::SideTable;
pub use source::Source;
pub use storage::{
    Block, Builder, Definition, Excerpt, Ir, Mapping, Op, OpState, Ops, Position, Region, Use,
    Uses, Value, ValueIds, Values, Walk,
};
pub use symbols::{SymbolTables, Visibility};
pub use syntax::{Syntax, UnknownSyntax};
pub use types::{DYNAMIC, DialectType, Shape, Signedness, Type, TypeIds, TypeKind};
pub use verify::{verify, verify_symbol_uses};

/// What a dialect's declarations and hooks commonly need.
pub mod prelude {
    pub use crate::decl::attr_classes::*;
    pub use crate::decl::constraints::*;
    pub use crate::decl::{Directive, PURE};
    pub use crate::parse::Draft;
    pub use crate::print::{RegionStyle, ResultNames};
    pub use crate::{
        Attr, AttrId, AttrKind, Block, BlockId, Builder, Context, DYNAMIC, Diagnostic, Dialect, Ir,
        Loc, Op, OpDef, OpId, OpState, Parser, Position, Printer, Region, RegionId, Result,
        SymbolTables, Syntax, Trait, Type, TypeId, TypeKind, Value, ValueId, Values, attrs,
        counted, ensure, ensure_valid, enum_attr, flags_attr, match_op, ops, types,
    };
}
