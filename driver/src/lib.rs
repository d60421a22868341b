//! All of Tilir's dialects and passes, and its tools as libraries. A crate with its own dialect or passes gets its own tool so:
//!
//! ```no_run
//! use driver::{Opt, Registry, Tool};
//! # static DIALECT: tilir_ir::Dialect = tilir_ir::Dialect::new("toy", "An example.");
//! # const PASSES: &[tilir_pass::PassDef] = &[];
//!
//! fn main() -> std::process::ExitCode {
//!     Opt::new("toy-opt", Registry::standard().with_dialect(&DIALECT).with_passes(PASSES)).main()
//! }
//! ```
//!
//! Another kind of tool implements [`Tool`]. It reads its command line with [`cli`], its module with [`read_module`],
//! and does all input, output and reporting through its [`Session`].
//!
//! What needs no standard [`Registry`] is re-exported from [`tilir_files`] and [`tilir_tools`], which compile sooner.

mod editor;
mod standard;
mod tools;

pub use editor::{Lsp, pto_roles};
pub use standard::Registry;
pub use tilir_bindings as bindings;
pub use tilir_files::{
    Format, Module, Output, Writing, read_file, read_file_with_threading, read_module,
};
pub use tilir_lsp::Hooks as EditorHooks;
pub use tilir_registry::SettingFlag;
pub use tilir_run_tool::{Layer, PortInfo, RunError, Runner, arrays_of};
pub use tilir_tools::{Captured, Printing, STANDARD_STREAM, Session, Stop, Tool, cli};
pub use tools::{Opt, Ptoas, Run};
