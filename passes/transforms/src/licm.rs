//! Loop-invariant code motion.

use tilir_ir::interfaces::Loop;
use tilir_ir::{Block, Ir, Op, OpId, Position, Trait};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Moves ops that give the same result in every run of a loop to before the loop.
    ///
    /// An op moves only if it touches no memory and is safe to run when the loop does not: a
    /// division stays unless its divisor is a constant that it is always defined for.
    pub struct LoopInvariantCodeMotion: "loop-invariant-code-motion" {}
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let hoisted = hoist_invariants(cx.ir, cx.root);
        cx.count("moves", hoisted);
        Ok(())
    }
}

/// Does what [`LoopInvariantCodeMotion`] does, inside `root`. Returns how often an op left a loop.
pub fn hoist_invariants(ir: &mut Ir, root: OpId) -> usize {
    let is_loop =
        |op: &Op<'_>| op.num_regions() > 0 && *op != root && op.interface::<Loop>().is_some();
    let loops: Vec<_> = ir.op(root).walk_post_order().filter(is_loop).map(Op::id).collect();
    let mut moves = 0;
    for repeating in loops {
        for op in ir.op(repeating).children().map(Op::id).collect::<Vec<_>>() {
            if is_invariant(ir.op(op), repeating) {
                ir.insert(op, Position::Before(repeating));
                moves += 1;
            }
        }
    }
    moves
}

/// A value that `op` can see, and that is not its own, is in the loop only if it is directly in it.
fn is_invariant(op: Op<'_>, repeating: OpId) -> bool {
    let mut used = op.walk().flat_map(Op::operands);
    !op.has(Trait::Terminator)
        && op.is_pure()
        && used.all(|value| {
            value.block().and_then(Block::parent).is_none_or(|owner| owner != repeating)
        })
}
