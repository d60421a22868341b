//! Reads a module, walks it, and collects the diagnostics of a faulty one.
//!
//! `cargo run --example inspect [FILE]`

use std::collections::BTreeMap;
use std::error::Error;

use driver::{Registry, read_file, read_module};
use tilir_ir::{Source, render_report};

const SAMPLE: &str = "
func.func @scale(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32
  %z = arith.mulf %y, %two : f32
  return %z : f32
}";

fn main() -> Result<(), Box<dyn Error>> {
    let source = match std::env::args_os().nth(1) {
        Some(path) => read_file(path.as_ref())?,
        None => Source::new("sample.mlir", SAMPLE),
    };
    let ctx = Registry::standard().context();
    let module =
        read_module(&ctx, &source).map_err(|errors| render_report(&ctx, &errors).to_string())?;

    let mut counts = BTreeMap::new();
    for op in module.op().walk() {
        *counts.entry(op.name()).or_insert(0) += 1;
        // An op's `Debug` is its text, as is a type's and an attribute's.
        if let Some(value) = op.results().find(|value| value.uses().count() > 1) {
            println!("a value of type {:?} has several uses: {op:?}", value.ty());
        }
    }
    println!("{counts:#?}");

    // Faults are values: each has a severity, a location, a message and notes.
    let faulty = Source::new("faulty.mlir", SAMPLE.replace("-> f32", "-> i32"));
    let errors = read_module(&ctx, &faulty).expect_err("the function returns the wrong type");
    for error in &errors {
        let place = error.loc().place(&ctx).expect("it points into the text");
        println!("line {}: {}: {}", place.line, error.severity(), error.message());
    }
    Ok(())
}
