//! Turns synchronization between kinds of op into that between pipes.

use tilir_ir::{AttrClass, Op, OpState, Position};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, Barrier, BarrierSync, EventFlag};
use tilir_pto::{Arch, Event, Pipe};

pass! {
    /// Turns events and barriers that name kinds of op into flags and barriers that name pipes.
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
                cx.ir.build(Position::Before(op), state);
            }
            cx.ir.erase(op);
        }
        Ok(())
    }
}

fn barrier_pipe(op: Op<'_>) -> Option<Pipe> {
    let of_kind = || Some(op.cast::<BarrierSync<'_>>()?.op_type().pipe());
    op.cast::<Barrier<'_>>().map(Barrier::pipe).or_else(of_kind)
}

fn lowered(op: Op<'_>) -> Option<OpState> {
    let pipe = |pipe| Pipe::encode(op.ctx(), pipe);
    if op.is(&ops::BARRIER_SYNC) {
        return Some(OpState::new(&ops::BARRIER, op.loc()).attr("pipe", pipe(barrier_pipe(op)?)));
    }
    let event = op.cast::<EventFlag<'_>>()?;
    let flag = if op.is(&ops::RECORD_EVENT) { &ops::SET_FLAG } else { &ops::WAIT_FLAG };
    Some(
        OpState::new(flag, op.loc())
            .attr("src_pipe", pipe(event.src_op().pipe()))
            .attr("dst_pipe", pipe(event.dst_op().pipe()))
            .attr("event_id", Event::encode(op.ctx(), event.event_id())),
    )
}
