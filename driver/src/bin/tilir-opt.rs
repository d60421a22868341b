//! Reads MLIR, runs passes on it and prints the result.

use driver::{Opt, Tool};

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: tilir_tools::HugePages = tilir_tools::HugePages;

fn main() -> std::process::ExitCode {
    Opt::default().main()
}
