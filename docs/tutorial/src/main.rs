//! `toy-opt`: all that `tilir-opt` does, and the toy dialect too.

use driver::{Opt, Registry, Tool};

fn main() -> std::process::ExitCode {
    let registry = Registry::standard().with_dialect(&toy::DIALECT).with_passes(toy::PASSES);
    Opt::new("toy-opt", registry).main()
}
