//! Compiles PTO kernels to C++.

use driver::{Ptoas, Registry, Tool};

fn main() -> std::process::ExitCode {
    let program = std::env::args_os().next().unwrap_or_default();
    Ptoas::started_as(program.as_ref(), Registry::standard()).main()
}
