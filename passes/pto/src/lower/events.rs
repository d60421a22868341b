//! Turns synchronization between kinds of op into that between pipes.

use tilir_ir::{Op, OpState, match_op};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, Barrier, BarrierSync, EventFlag};
use tilir_pto::{Arch, Pipe};

use super::before;

pass! {
    /// Lowers events and barriers on op types, such as `TLOAD`, to flags and barriers on pipes.
    ///
    /// On a5 it erases barriers of `PIPE_V`, which keeps its order by itself.
    pub struct LowerEvents: "pto-lowering-sync-to-pipe" {}
}

impl Pass for LowerEvents {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let changes = cx.op().walk().filter_map(|op| match barrier_pipe(op) {
            Some(Pipe::V) if Arch::of(op).is_a5() => Some((op.id(), None)),
            _ => Some((op.id(), Some(lowered(op)?))),
        });
        for (op, replacement) in changes.collect::<Vec<_>>() {
            if let Some(state) = replacement {
                before(cx.ir, op).create(state);
            }
            cx.ir.erase(op);
        }
        Ok(())
    }
}

fn barrier_pipe(op: Op<'_>) -> Option<Pipe> {
    match_op!(op, {
        barrier @ Barrier => Some(barrier.pipe()),
        barrier @ BarrierSync => Some(barrier.op_type().pipe()),
        _ => None,
    })
}

fn lowered(op: Op<'_>) -> Option<OpState> {
    if op.is(&ops::BARRIER_SYNC) {
        return Some(ops::BARRIER::build(op.ctx(), barrier_pipe(op)?));
    }
    let event = op.cast::<EventFlag<'_>>()?;
    let build =
        if op.is(&ops::RECORD_EVENT) { ops::SET_FLAG::build } else { ops::WAIT_FLAG::build };
    Some(build(op.ctx(), event.src_op().pipe(), event.dst_op().pipe(), event.event_id()))
}
