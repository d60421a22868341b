//! Rewrites a module with a pattern of its own, and then with a pipeline of Tilir's passes.
//!
//! `cargo run --example rewrite`

use std::error::Error;

use driver::{Registry, read_module};
use tilir_arith::{ADDI, MULI, WrappingOp};
use tilir_ir::rewrite::{Greedy, Patterns, Rewriter, apply_patterns, patterns, require};
use tilir_ir::{OpId, Source, render_report};
use tilir_pass::PassManager;

const INPUT: &str = "
func.func @quadruple(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %a = arith.muli %x, %two : i32
  %b = arith.muli %x, %two : i32
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}";

/// `x * 2` becomes `x + x`. A pattern matches on views, keeps ids, and only then edits.
fn double_by_adding(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = WrappingOp(rw.op(id));
    require(op.rhs().constant()?.as_i64()? == 2)?;
    let x = op.lhs().id();
    rw.replace_with(id, ADDI::build(x, x));
    Some(())
}

const ON_MULI: Patterns = patterns![double_by_adding];

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::standard();
    let ctx = registry.context();
    let mut module = read_module(&ctx, &Source::new("input.mlir", INPUT))
        .map_err(|errors| render_report(&ctx, &errors).to_string())?;

    let rewritten =
        apply_patterns(&mut module.ir, module.root, &[(&MULI, ON_MULI)], &Greedy::default());
    assert!(rewritten.changed);

    let pipeline = PassManager::parse(registry.passes(), "builtin.module(func.func(cse))")?;
    let outcome = pipeline.run(&mut module.ir, module.root);
    if !outcome.succeeded() {
        return Err(render_report(&ctx, &outcome.diagnostics).to_string().into());
    }
    assert_eq!(module.op().walk().filter(|op| op.is(&ADDI)).count(), 2);
    println!("{}", module.op());
    Ok(())
}
