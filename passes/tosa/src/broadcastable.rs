//! `tosa-make-broadcastable`.

use tilir_ir::Builder;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns, require};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, build};

use crate::greedy;

pass! {
    /// Gives the operands of each elementwise op one rank, by reshapes that put axes of extent 1 first.
    ///
    /// The verifier refuses operands of different ranks, so this is for graphs that have not been
    /// verified yet.
    pub struct MakeBroadcastable: "tosa-make-broadcastable" {}
}

impl Pass for MakeBroadcastable {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let elementwise = Opcode::ALL.iter().filter(|opcode| opcode.broadcast_operands() > 0);
        let patterns: Vec<_> =
            elementwise.map(|opcode| (opcode.def(), const { patterns![equalize_ranks] })).collect();
        greedy::apply(cx, &patterns)
    }
}

/// A ranked tensor with leading axes of extent 1 added, up to `rank`.
pub(crate) fn with_rank(b: &mut Builder<'_>, tensor: ValueId, rank: usize) -> ValueId {
    let dims = b.ir.value(tensor).ty().shape().unwrap_or_default();
    if dims.len() >= rank {
        return tensor;
    }
    let raised: Dims =
        std::iter::repeat_n(1, rank - dims.len()).chain(dims.iter().copied()).collect();
    build::reshape(b, tensor, &raised)
}

fn equalize_ranks(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let operands = op.operands().slice(0..Opcode::of(op)?.broadcast_operands());
    let shapes = || operands.clone().types().map(Type::shape);
    let rank = shapes().try_fold(0, |rank, dims| Some(dims?.len().max(rank)))?;
    let lower = || shapes().flatten().filter(|dims| dims.len() < rank);
    lower().next()?;
    // A reshape can leave only one extent open.
    require(lower().all(|dims| dims.iter().filter(|&&size| size == DYNAMIC).count() < 2))?;
    require(op.result(0).ty().rank().is_none_or(|result| result == rank))?;
    for (index, operand) in operands.ids().into_iter().enumerate() {
        let raised = with_rank(&mut rw.builder(), operand, rank);
        rw.set_operand(id, index, raised);
    }
    Some(())
}
