//! Inlines the functions that stand for one operation on tiles.

use tilir_ir::Op;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::marks;
use tilir_transforms::Inline;

pass! {
    /// Inlines the functions that are marked `pto.tileop.helper`, and no others.
    pub struct InlineHelpers: "pto-inline-backend-helpers" {}
}

impl Pass for InlineHelpers {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        if !cx.op().walk().any(is_helper) {
            return Ok(());
        }
        Inline { default_pipeline: String::new(), ..Inline::default() }.run_on_chosen(cx, is_helper)
    }
}

fn is_helper(op: Op<'_>) -> bool {
    op.is(&tilir_func::FUNC) && op.attr(marks::HELPER).is_some()
}
