//! Compiles PTO kernels to C++.

use driver::{Allocator, Ptoas, Tool};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    Ptoas.main()
}
