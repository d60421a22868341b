//! Compiles PTO kernels to C++.

use driver::{Ptoas, Tool};

fn main() -> std::process::ExitCode {
    Ptoas.main()
}
