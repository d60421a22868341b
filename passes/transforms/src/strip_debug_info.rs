//! `strip-debuginfo`.

use tilir_ir::{AttrId, Op, Value};
use tilir_pass::{Pass, PassContext, PassResult, Preserves, pass};

pass! {
    /// Makes the location of every op and block argument unknown.
    ///
    /// Diagnostics still point into the text that was read.
    pub struct StripDebugInfo: "strip-debuginfo" {}
}

impl Pass for StripDebugInfo {
    const PRESERVES: Preserves = Preserves::All;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let ops: Vec<_> = cx.op().walk().map(Op::id).collect();
        let mut arguments = Vec::new();
        for op in ops {
            let blocks = cx.ir.op(op).regions().flat_map(|region| region.blocks());
            arguments.extend(blocks.flat_map(|block| block.arguments()).map(Value::id));
            cx.ir.set_loc(op, cx.ir.op(op).loc().with_attr(AttrId::UNKNOWN_LOC));
        }
        for argument in arguments {
            cx.ir.set_argument_loc(
                argument,
                cx.ir.value(argument).loc().with_attr(AttrId::UNKNOWN_LOC),
            );
        }
        Ok(())
    }
}
