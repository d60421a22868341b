//! Runs a function of an MLIR module.

use driver::{Run, Tool};

fn main() -> std::process::ExitCode {
    Run.main()
}
