//! Runs a function of an MLIR module.

use driver::{Allocator, Run, Tool};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    Run.main()
}
