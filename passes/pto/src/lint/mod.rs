//! Warnings about kernels that are valid, but unlikely to do what their author meant.

mod placement;
mod scalars;
mod unwritten;

use std::fmt::Display;

use tilir_ir::{Diagnostic, Op, Severity};
use tilir_pass::{Pass, PassContext, PassResult, Preserves, pass};
use tilir_pto::device::Model;

pass! {
    /// Warns of likely mistakes in a valid PTO kernel.
    ///
    /// It finds a tile that is read before anything can have written it, a constant that the
    /// elements of its tile cannot hold, memory that ends past its on-chip buffer, and an op that
    /// the device would compute wrongly. Where it cannot tell, it says nothing. It changes nothing,
    /// and never fails.
    pub struct Lint: "pto-lint" {}
}

impl Pass for Lint {
    const ANCHOR: Option<&str> = Some("func.func");
    const PRESERVES: Preserves = Preserves::All;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for warning in warnings(cx.op()) {
            cx.emit(warning);
        }
        Ok(())
    }
}

fn warnings(function: Op<'_>) -> Vec<Diagnostic> {
    let mut writes = unwritten::FirstWrites::of(function);
    let mut warnings = Vec::new();
    for op in function.walk() {
        warnings.extend(placement::exceeds_buffer(op));
        warnings.extend(wrong_on_device(op));
        warnings.extend(scalars::out_of_range(op));
        warnings.extend(writes.uninitialized_reads(op));
    }
    warnings
}

/// What compiling the op would refuse.
fn wrong_on_device(op: Op<'_>) -> Option<Diagnostic> {
    let model = Model::of(op);
    let error = model.defect().filter(|defect| defect.rewrite.is_none())?.error(op);
    Some(Diagnostic::new(Severity::Warning, op.loc(), error.message()))
}

fn warning(op: Op<'_>, message: impl Display) -> Diagnostic {
    Diagnostic::new(Severity::Warning, op.loc(), format_args!("'{}' op {message}", op.name()))
}
