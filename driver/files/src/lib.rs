//! Reads and writes modules in every format: MLIR's text and bytecode, and TOSA's FlatBuffers.
//!
//! ```
//! use tilir_files::{Format, Writing, read_module};
//! use tilir_ir::{Context, Source};
//!
//! let module = read_module(&Context::new(&[]), &Source::new("input", "module {}".to_owned())).unwrap();
//! let mut file = Vec::new();
//! Writing::new(Format::Bytecode).encode(module.op()).unwrap().write_to(&mut file).unwrap();
//! assert_eq!(Format::of(&file), Format::Bytecode);
//! ```

mod formats;
mod input;
mod module;
mod output;
mod writing;

pub use formats::Format;
pub use input::{read_file, read_file_with_threading, read_stream};
pub use module::{Module, Reading, read_module};
pub use output::{Output, replaced_file};
pub use writing::{Encoded, Writing, check_syntax, write_text};

/// The path that stands for standard input or standard output.
pub const STANDARD_STREAM: &str = "-";
