//! `arith.constant` of a tensor, as `tosa.const`.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{is_tosa_tensor, ops};

use crate::greedy;

pass! {
    /// Replaces each `arith.constant` of a tensor that TOSA can hold by a `tosa.const`.
    pub struct ArithConstToTosaConst: "tosa-arith-const-to-tosa-const" {}
}

impl Pass for ArithConstToTosaConst {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        greedy::apply(cx, &[(&tilir_arith::CONSTANT, patterns![as_tosa_const])])
    }
}

/// Replaces an `arith.constant` that TOSA can hold, and says whether it did.
pub(crate) fn convert(ir: &mut Ir, id: OpId) -> bool {
    ir.op(id).is(&tilir_arith::CONSTANT) && as_tosa_const(&mut Rewriter::new(ir, id), id).is_some()
}

fn as_tosa_const(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let result = rw.op(id).only_result();
    let values =
        result.constant().filter(|values| values.is_elements() && is_tosa_tensor(result.ty()))?;
    rw.replace_with(id, ops::CONST::build(rw.ctx(), values));
    Some(())
}
