//! Loop-invariant code motion.

use std::collections::BinaryHeap;

use hashbrown::HashMap;
use tilir_ir::interfaces::Loop;
use tilir_ir::{Block, Ir, Op, OpId, Position, Trait};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Moves ops that give the same result in every iteration of a loop to before the loop.
    ///
    /// An op moves only if it touches no memory and is safe to run when the loop does not: a
    /// division stays unless its divisor is a constant that it is always defined for.
    pub struct LoopInvariantCodeMotion: "loop-invariant-code-motion" {}
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let mut hoister = Hoister::default();
        outermost_loops(cx.op()).into_iter().for_each(|nest| hoister.run(cx.ir, nest));
        cx.count("moves", hoister.moves);
        Ok(())
    }
}

fn is_loop(op: Op<'_>) -> bool {
    op.num_regions() > 0 && op.interface::<Loop>().is_some()
}

fn outermost_loops(root: Op<'_>) -> Vec<OpId> {
    let (mut walk, mut loops) = (root.walk(), Vec::new());
    while let Some(op) = walk.next() {
        if op != root && is_loop(op) {
            loops.push(op.id());
            walk.skip_regions();
        }
    }
    loops
}

/// Hoists each op of a loop nest directly to its final position.
///
/// The depth of an op or a value is the number of the nest's ops around it.
#[derive(Default)]
struct Hoister {
    /// The ops around the current one, outermost first.
    ancestors: Vec<Ancestor>,
    /// The depth inside each of them.
    depths: HashMap<OpId, usize>,
    /// How often an op has left a loop.
    moves: usize,
}

/// An op with regions, and what has been seen of the ops that stay inside it.
struct Ancestor {
    op: OpId,
    /// The least depth that an op directly inside can be hoisted to, since only loops are hoisted
    /// out of.
    min_depth: usize,
    is_pure: bool,
    /// The depths of the values that they use.
    used: BinaryHeap<usize>,
}

impl Hoister {
    fn run(&mut self, ir: &mut Ir, nest: OpId) {
        for id in ir.op(nest).walk().map(Op::id).collect::<Vec<_>>() {
            self.leave_until(ir, ir.op(id).parent().map(Op::id));
            let op = ir.op(id);
            if op.num_regions() == 0 {
                self.place(ir, id, true, BinaryHeap::new());
                continue;
            }
            let depth = self.ancestors.len() + 1;
            let min_depth = if is_loop(op) { self.min_depth() } else { depth };
            self.ancestors.push(Ancestor {
                op: id,
                min_depth,
                is_pure: true,
                used: BinaryHeap::new(),
            });
            self.depths.insert(id, depth);
        }
        self.leave_until(ir, None);
    }

    fn min_depth(&self) -> usize {
        self.ancestors.last().map_or(0, |ancestor| ancestor.min_depth)
    }

    /// Pops the ancestors that are nested in `parent`, whose ops have all been visited, and hoists
    /// each.
    fn leave_until(&mut self, ir: &mut Ir, parent: Option<OpId>) {
        while let Some(mut ancestor) = self.ancestors.pop_if(|ancestor| Some(ancestor.op) != parent)
        {
            self.depths.remove(&ancestor.op);
            // Values that are defined inside the op move with it, and so do not restrict it.
            while ancestor.used.peek() > Some(&self.ancestors.len()) {
                ancestor.used.pop();
            }
            self.place(ir, ancestor.op, ancestor.is_pure, ancestor.used);
        }
    }

    /// Moves an op as far out as it can go, given what is known of the ops inside it.
    fn place(&mut self, ir: &mut Ir, id: OpId, holds_pure_ops: bool, mut used: BinaryHeap<usize>) {
        let (op, depth) = (ir.op(id), self.ancestors.len());
        let owners = op.operands().filter_map(|value| value.block().and_then(Block::parent));
        used.extend(owners.filter_map(|owner| self.depths.get(&owner.id())));
        let is_pure = op.is_pure_itself() && (holds_pure_ops || !op.has(Trait::RecursiveEffects));
        let may_move = is_pure && !op.has(Trait::Terminator);
        let target =
            if may_move { self.min_depth().max(used.peek().copied().unwrap_or(0)) } else { depth };
        if target < depth {
            ir.insert(id, Position::Before(self.ancestors[target].op));
            self.moves += depth - target;
        }
        if let Some(ancestor) = self.ancestors[..target].last_mut() {
            ancestor.is_pure &= is_pure;
            ancestor.used.append(&mut used);
        }
    }
}
