//! Region simplification: erasing unreachable blocks, dead arguments and cycles of dead ops.

use hashbrown::{HashMap, HashSet};

use crate::interfaces::{Branch, Removability};
use crate::storage::ValueIds;
use crate::{Block, BlockId, Ir, OpId, RegionId, Value, ValueId};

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
    let (mut liveness, mut removability) = (Liveness::default(), Removability::default());
    for &op in ops.iter().rev() {
        if !ir.op(op).is_erased() && !ir.op(op).is_marked() && !removability.allows(ir.op(op)) {
            liveness.keep(ir, op);
        }
    }
    let mut changed = false;
    for &region in branching {
        changed |= erase_arguments(ir, region, |argument| !liveness.arguments.contains(&argument));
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
    /// What is passed to each argument that is not yet known to be live.
    incoming: HashMap<ValueId, ValueIds>,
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
        let Some(passed) = op.passed_operands() else {
            let arguments = op.successors().flat_map(Block::arguments);
            return self.pending.extend(op.operands().chain(arguments).map(Value::id));
        };
        // An operand is live if the op uses it more often than it forwards it to successors.
        let mut spare = HashMap::<ValueId, usize>::new();
        for (operand, argument) in passed
            .into_iter()
            .zip(op.successors())
            .flat_map(|(passed, dest)| passed.zip(dest.arguments()))
        {
            *spare.entry(operand.id()).or_default() += 1;
            if self.arguments.contains(&argument.id()) {
                self.pending.push(operand.id());
            } else {
                self.incoming.entry(argument.id()).or_default().push(operand.id());
            }
        }
        for operand in op.operands().map(Value::id) {
            match spare.get_mut(&operand) {
                Some(count @ 1..) => *count -= 1,
                _ => self.pending.push(operand),
            }
        }
    }

    #[inline]
    fn keep_argument(&mut self, argument: Value<'_>) {
        if !argument.block().is_none_or(Block::is_entry) && self.arguments.insert(argument.id()) {
            self.pending.extend(self.incoming.remove(&argument.id()).unwrap_or_default());
        }
    }
}

/// Removes the arguments of the later blocks of a region that pass a test, with the operands that
/// each [`Branch`] has for them. Returns whether there were any.
pub(super) fn erase_arguments(
    ir: &mut Ir,
    region: RegionId,
    test: impl Fn(ValueId) -> bool,
) -> bool {
    let loses_some = |block: Block<'_>| block.arguments().any(|argument| test(argument.id()));
    let losing: HashSet<_> = ir
        .region(region)
        .blocks()
        .skip(1)
        .filter(|&block| loses_some(block))
        .map(Block::id)
        .collect();
    let ends = ir
        .region(region)
        .blocks()
        .filter(|block| block.successors().any(|dest| losing.contains(&dest.id())));
    for id in ends.filter_map(Block::last_op).map(OpId::from).collect::<Vec<_>>() {
        let op = ir.op(id);
        let Some(branch) = op.interface::<Branch>() else { continue };
        let kept = (branch.operands)(op).into_iter().zip(op.successors()).map(|(passed, dest)| {
            passed
                .zip(dest.arguments())
                .filter(|(_, argument)| !test(argument.id()))
                .map(|(operand, _)| operand.id())
                .collect()
        });
        let kept: Vec<ValueIds> = kept.collect();
        (branch.set_operands)(ir, id, &kept);
    }
    for &block in &losing {
        let arguments = ir.block(block).arguments().ids();
        ir.erase_arguments(block, |position| test(arguments[position]));
    }
    !losing.is_empty()
}
