//! Loop-invariant code motion.

use std::collections::BinaryHeap;

use hashbrown::HashMap;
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

/// Moves each op of a nest once, straight to its last place.
///
/// The depth of an op or a value is the number of the nest's ops around it.
#[derive(Default)]
struct Hoister {
    /// The ops around the current one, outermost first.
    holders: Vec<Holder>,
    /// The depth inside each of them.
    depths: HashMap<OpId, usize>,
    /// How often an op has left a loop.
    moves: usize,
}

/// An op with regions, and what has been seen of the ops that stay inside it.
struct Holder {
    op: OpId,
    /// The least depth that an op directly inside can reach, since it leaves nothing but loops.
    floor: usize,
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
            let depth = self.holders.len() + 1;
            let floor = if is_loop(op) { self.floor() } else { depth };
            self.holders.push(Holder { op: id, floor, is_pure: true, used: BinaryHeap::new() });
            self.depths.insert(id, depth);
        }
        self.leave_until(ir, None);
    }

    fn floor(&self) -> usize {
        self.holders.last().map_or(0, |holder| holder.floor)
    }

    /// Places the holders inside `parent`, all of whose ops have been seen.
    fn leave_until(&mut self, ir: &mut Ir, parent: Option<OpId>) {
        while let Some(mut holder) = self.holders.pop_if(|holder| Some(holder.op) != parent) {
            self.depths.remove(&holder.op);
            // Its own values move with it.
            while holder.used.peek() > Some(&self.holders.len()) {
                holder.used.pop();
            }
            self.place(ir, holder.op, holder.is_pure, holder.used);
        }
    }

    /// Moves an op as far out as it can go, given what is known of the ops inside it.
    fn place(&mut self, ir: &mut Ir, id: OpId, holds_pure_ops: bool, mut used: BinaryHeap<usize>) {
        let (op, depth) = (ir.op(id), self.holders.len());
        let owners = op.operands().filter_map(|value| value.block().and_then(Block::parent));
        used.extend(owners.filter_map(|owner| self.depths.get(&owner.id())));
        let is_pure = op.is_pure_itself() && (holds_pure_ops || !op.has(Trait::RecursiveEffects));
        let may_move = is_pure && !op.has(Trait::Terminator);
        let target =
            if may_move { self.floor().max(used.peek().copied().unwrap_or(0)) } else { depth };
        if target < depth {
            ir.insert(id, Position::Before(self.holders[target].op));
            self.moves += depth - target;
        }
        if let Some(holder) = self.holders[..target].last_mut() {
            holder.is_pure &= is_pure;
            holder.used.append(&mut used);
        }
    }
}
