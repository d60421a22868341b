//! Erasing the blocks, arguments and ops that no single visit can tell are dead.

use hashbrown::HashSet;

use crate::interfaces::Branch;
use crate::storage::ValueIds;
use crate::{Block, BlockId, Definition, Ir, OpId, RegionId, Value, ValueId};

/// Returns whether there were any.
pub(super) fn erase_unreachable_blocks(ir: &mut Ir, regions: &[RegionId]) -> bool {
    let mut changed = false;
    for &region in regions {
        let mut pending: Vec<_> =
            ir.region(region).entry().filter(|entry| !entry.is_erased()).into_iter().collect();
        if pending.is_empty() {
            continue;
        }
        let mut reached: HashSet<BlockId> = pending.iter().map(|block| block.id()).collect();
        while let Some(block) = pending.pop() {
            pending.extend(block.successors().filter(|successor| reached.insert(successor.id())));
        }
        let unreached: Vec<_> =
            ir.region(region).blocks().map(Block::id).filter(|id| !reached.contains(id)).collect();
        changed |= !unreached.is_empty();
        unreached.into_iter().rev().for_each(|block| ir.erase_block(block));
    }
    changed
}

/// Erases those of `ops`, and the arguments of the later blocks of `branching`, that no op with an
/// effect depends on. Returns whether there were any.
pub(super) fn erase_dead_code(ir: &mut Ir, ops: &[OpId], branching: &[RegionId]) -> bool {
    let mut liveness = Liveness::default();
    for &op in ops.iter().rev() {
        if !ir.op(op).is_erased() && !ir.op(op).is_marked() && !ir.op(op).is_removable() {
            liveness.keep(ir, op);
        }
    }
    let mut changed = false;
    for &region in branching {
        for block in ir.region(region).blocks().skip(1).map(Block::id).collect::<Vec<_>>() {
            changed |= erase_block_arguments(ir, block, |argument| {
                !liveness.arguments.contains(&argument.id())
            });
        }
    }
    for &op in ops.iter().rev() {
        if !ir.set_mark(op, false) && !ir.op(op).is_erased() {
            ir.erase(op);
            changed = true;
        }
    }
    liveness.definitions.iter().for_each(|&op| _ = ir.set_mark(op, false));
    changed
}

/// Live ops are marked.
#[derive(Default)]
struct Liveness {
    arguments: HashSet<ValueId>,
    pending: Vec<ValueId>,
    /// Those that were reached through a use, some of which may lie outside the region.
    definitions: Vec<OpId>,
}

impl Liveness {
    fn keep(&mut self, ir: &mut Ir, op: OpId) {
        self.keep_op(ir, op);
        while let Some(value) = self.pending.pop() {
            match ir.value(value).defining_op() {
                Some(op) if op.is_marked() => {}
                Some(op) => {
                    self.definitions.push(op.id());
                    self.keep_op(ir, op.id());
                }
                None => self.keep_argument(ir.value(value)),
            }
        }
    }

    #[inline]
    fn keep_op(&mut self, ir: &mut Ir, id: OpId) {
        ir.set_mark(id, true);
        let op = ir.op(id);
        if op.successors().len() == 0 {
            return self.pending.extend(op.operands().map(Value::id));
        }
        let mut is_passed_on = vec![false; op.num_operands()];
        for (index, successor) in op.successors().enumerate() {
            match op.interface::<Branch>() {
                Some(branch) => is_passed_on[(branch.operands)(op, index)].fill(true),
                None => self.pending.extend(successor.arguments().map(Value::id)),
            }
        }
        self.pending.extend(
            op.operands()
                .zip(is_passed_on)
                .filter(|&(_, passed)| !passed)
                .map(|(value, _)| value.id()),
        );
    }

    #[inline]
    fn keep_argument(&mut self, argument: Value<'_>) {
        if argument.block().is_none_or(Block::is_entry) || !self.arguments.insert(argument.id()) {
            return;
        }
        let Some(Definition::Argument(block, position)) = argument.definition() else { return };
        let passed = block
            .incoming_edges()
            .filter_map(|(branch, index)| branch.successor_operands(index)?.get(position));
        self.pending.extend(passed.map(Value::id));
    }
}

/// Removes the arguments that pass a test, with the operands that each [`Branch`] has for them.
/// Returns whether there were any.
pub(super) fn erase_block_arguments(
    ir: &mut Ir,
    block: BlockId,
    test: impl FnMut(Value<'_>) -> bool,
) -> bool {
    let is_erased: Vec<bool> = ir.block(block).arguments().map(test).collect();
    if !is_erased.contains(&true) {
        return false;
    }
    for (op, index) in
        ir.block(block).incoming_edges().map(|(op, index)| (op.id(), index)).collect::<Vec<_>>()
    {
        if let Some((branch, passed)) =
            ir.op(op).interface::<Branch>().zip(ir.op(op).successor_operands(index))
        {
            let kept: ValueIds = passed
                .zip(&is_erased)
                .filter(|&(_, erased)| !erased)
                .map(|(value, _)| value.id())
                .collect();
            (branch.set_operands)(ir, op, index, &kept);
        }
    }
    ir.erase_arguments(block, |position| is_erased[position]);
    true
}
