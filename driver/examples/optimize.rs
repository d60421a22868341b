//! Reads a file, runs a pipeline on it and writes the result.
//!
//! `cargo run --example optimize INPUT PIPELINE OUTPUT`

use std::error::Error;
use std::fs::File;

use driver::{Registry, read_file, read_module};
use tilir_ir::{Diagnostic, PrintOptions, render_report};
use tilir_pass::PassManager;

fn main() -> Result<(), Box<dyn Error>> {
    let [input, pipeline, output] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: optimize INPUT PIPELINE OUTPUT".into());
    };
    let registry = Registry::standard();
    let ctx = registry.context();
    let explain = |errors: Vec<Diagnostic>| render_report(&ctx, &errors).to_string();

    let mut module = read_module(&ctx, &read_file(input.as_ref())?).map_err(explain)?;
    let outcome = PassManager::parse(registry.passes(), pipeline)?.run(&mut module.ir, module.root);
    if !outcome.succeeded() {
        return Err(explain(outcome.diagnostics).into());
    }
    // The pass manager has verified whatever it changed.
    let options = PrintOptions { assume_verified: true, ..PrintOptions::default() };
    Ok(module.op().write_to(&mut File::create(output)?, &options)?)
}
