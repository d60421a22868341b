//! A tool like `mlir-opt` for any dialects, and what all of Tilir's command line tools are made of.
//!
//! ```no_run
//! use tilir_tools::{Opt, Registry, Tool};
//! # static DIALECT: tilir_ir::Dialect = tilir_ir::Dialect::new("toy", "An example.");
//!
//! fn main() -> std::process::ExitCode {
//!     Opt::new("toy-opt", Registry::default().with_dialect(&DIALECT)).main()
//! }
//! ```
//!
//! Another kind of tool implements [`Tool`]. It reads its command line with [`cli`], its module with
//! [`tilir_files::read_module`], and does all input, output and reporting through its [`Session`].

#[cfg(target_os = "linux")]
mod allocator;
pub mod cli;
mod logging;
mod opt;
mod printing;
pub mod reference;
mod report;
pub mod sections;
mod session;
pub mod watching;

#[cfg(target_os = "linux")]
pub use allocator::HugePages;
pub use opt::Opt;
pub use printing::Printing;
pub use session::{Captured, Session, Stop, Tool};
pub use tilir_files::STANDARD_STREAM;
pub use tilir_registry::{Registry, SettingFlag};
