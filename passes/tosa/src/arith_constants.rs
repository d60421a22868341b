//! `arith.constant` of a tensor, as `tosa.const`.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{is_tosa_tensor, ops};

use crate::greedy;

const ARITH_CONSTANT: &str = "arith.constant";

pass! {
    /// Replaces each `arith.constant` of a tensor that TOSA can hold by a `tosa.const`.
    pub struct ArithConstToTosaConst: "tosa-arith-const-to-tosa-const" {}
}

impl Pass for ArithConstToTosaConst {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let patterns =
            cx.ir.ctx().op_def(ARITH_CONSTANT).map(|def| (def, const { patterns![as_tosa_const] }));
        greedy::apply(cx, patterns.as_slice())
    }
}

/// Replaces an `arith.constant` that TOSA can hold, and says whether it did.
pub(crate) fn convert(ir: &mut Ir, id: OpId) -> bool {
    let op = ir.op(id);
    op.has(Trait::Constant)
        && op.name() == ARITH_CONSTANT
        && as_tosa_const(&mut Rewriter::new(ir, id), id).is_some()
}

fn as_tosa_const(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let result = rw.op(id).result(0);
    let values =
        result.constant().filter(|values| values.is_elements() && is_tosa_tensor(result.ty()))?;
    rw.replace_with(id, rw.state(&ops::CONST).attr("values", values.id()));
    Some(())
}
