//! `tosa-make-broadcastable`.

use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns, require};
use tilir_ir::types::count_dynamic;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, Role, build};

use crate::greedy;

pass! {
    /// Equalizes the ranks of elementwise operands, by adding leading dimensions of size 1.
    ///
    /// The verifier refuses operands of different ranks, so this is for graphs that have not been
    /// verified yet.
    pub struct MakeBroadcastable: "tosa-make-broadcastable" {}
}

impl Pass for MakeBroadcastable {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let elementwise = Opcode::ALL.iter().filter(|opcode| opcode.has_role(Role::Broadcast));
        let patterns: Vec<_> =
            elementwise.map(|opcode| (opcode.def(), const { patterns![equalize_ranks] })).collect();
        greedy::apply(cx, &patterns)
    }
}

fn equalize_ranks(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let positions: SmallVec<[usize; 3]> = Opcode::of(op)?.positions(op, Role::Broadcast).collect();
    let shapes = || positions.iter().map(|&position| op.operand(position).ty().shape());
    let rank = shapes().try_fold(0, |rank, dims| Some(dims?.len().max(rank)))?;
    let lower = || shapes().flatten().filter(|dims| dims.len() < rank);
    lower().next()?;
    // A reshape can leave only one extent open.
    require(lower().all(|dims| count_dynamic(dims) < 2))?;
    require(op.only_result().ty().rank().is_none_or(|result| result == rank))?;
    for position in positions {
        let operand = rw.op(id).operand(position).id();
        let raised = build::with_rank(&mut rw.builder(), operand, rank);
        rw.set_operand(id, position, raised);
    }
    Some(())
}
