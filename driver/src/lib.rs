//! What Tilir's command line tools are made of. A crate with its own dialect or passes gets its own tool so:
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

pub mod bindings;
pub mod cli;
mod formats;
mod input;
mod logging;
mod module;
mod opt;
mod output;
mod ptoas;
mod registry;
mod report;
mod run;
mod session;
mod watching;

pub use formats::Format;
pub use input::read_file;
pub use module::{Module, Printing, read_module};
pub use opt::Opt;
pub use output::Output;
pub use ptoas::Ptoas;
pub use registry::Registry;
pub use run::Run;
pub use session::{Captured, STANDARD_STREAM, Session, Stop, Tool};
