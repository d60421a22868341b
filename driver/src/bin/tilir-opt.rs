//! Reads MLIR, runs passes on it and prints the result.

use driver::{Opt, Tool};

fn main() -> std::process::ExitCode {
    Opt::default().main()
}
