//! Reads MLIR, runs passes on it and prints the result.

use driver::{Allocator, Opt, Tool};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    Opt::default().main()
}
