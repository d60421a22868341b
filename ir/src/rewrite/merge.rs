//! Merging blocks that differ only in the values that they use.

use hashbrown::{HashMap, HashSet};

use super::Structure;
use super::regions::erase_arguments;
use crate::interfaces::Branch;
use crate::{Block, BlockId, Ir, Op, OpId, RegionId, UseId, Value, ValueId, ValueIds, Values};

/// A block, and its uses of values from outside.
type Member = (BlockId, Vec<UseId>);

/// Merges such blocks, and then drops the arguments that get one value from every branch.
/// Returns whether anything changed.
pub(super) fn merge_blocks(ir: &mut Ir, region: RegionId) -> bool {
    let mut changed = false;
    // A merge can make only the blocks that lead to the merged one alike.
    let mut candidates: Vec<_> = ir.region(region).blocks().map(Block::id).collect();
    while !candidates.is_empty() {
        let mut merged = Vec::new();
        for group in alike(ir, &candidates) {
            merged.extend(merge(ir, &group));
        }
        changed |= !merged.is_empty();
        candidates = merged
            .into_iter()
            .flat_map(|block| ir.block(block).predecessors())
            .map(Block::id)
            .collect();
        candidates.sort_unstable();
        candidates.dedup();
    }
    changed | drop_uniform_arguments(ir, region)
}

/// The groups of two or more blocks of one structure, whose values no other block uses.
fn alike(ir: &Ir, candidates: &[BlockId]) -> Vec<Vec<Member>> {
    let (mut groups, mut positions) = (Vec::<Vec<Member>>::new(), HashMap::new());
    for block in candidates.iter().map(|&block| ir.block(block)).filter(|block| !block.is_entry()) {
        let mut defined = block.arguments().chain(block.ops().flat_map(Op::results));
        let is_closed = block.ops().all(|op| op.regions().all(|region| region.is_empty()))
            && defined.all(|value| value.users().all(|user| user.block() == Some(block)));
        if let Some((structure, uses)) =
            is_closed.then(|| Structure::of_open_block(block)).flatten()
        {
            let position = *positions.entry(structure).or_insert(groups.len());
            groups.resize_with(groups.len().max(position + 1), Vec::new);
            groups[position].push((block.id(), uses));
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Makes the first block of a group stand for all, with an argument wherever they differ.
fn merge(ir: &mut Ir, group: &[Member]) -> Option<BlockId> {
    let (leader, leader_uses) = &group[0];
    let column = |ir: &Ir, position: usize| {
        group.iter().map(|(_, uses)| ir.operand(uses[position]).value().id()).collect::<Vec<_>>()
    };
    let columns: Vec<_> =
        (0..leader_uses.len()).map(|position| (position, column(ir, position))).collect();
    let differing: Vec<_> = columns
        .into_iter()
        .filter(|(_, values)| values.iter().any(|&value| value != values[0]))
        .collect();
    let can_pass_more = |&(block, _): &Member| {
        ir.block(block)
            .branches()
            .all(|op| op.interface::<Branch>().is_some() && op.num_results() == 0)
    };
    if !differing.is_empty() && !group.iter().all(can_pass_more) {
        return None;
    }
    let (mut arguments, mut added) = (HashMap::new(), Vec::new());
    for (position, values) in &differing {
        let argument = *arguments.entry(values).or_insert_with(|| {
            added.push(values);
            let first = ir.value(values[0]);
            ir.add_argument(*leader, first.type_id(), first.loc())
        });
        ir.set_use(leader_uses[*position], argument);
    }
    let members: HashMap<_, _> =
        group.iter().enumerate().map(|(member, &(block, _))| (block, member)).collect();
    for id in branches_into(ir, group.iter().map(|&(block, _)| block)) {
        let op = ir.op(id);
        let targets: Vec<_> =
            op.successors().map(|dest| (dest.id(), members.get(&dest.id()))).collect();
        if let Some(branch) = op.interface::<Branch>().filter(|_| !added.is_empty()) {
            let mut passed: Vec<ValueIds> =
                (branch.operands)(op).into_iter().map(Values::ids).collect();
            for (passed, &(_, member)) in passed.iter_mut().zip(&targets) {
                passed.extend(added.iter().filter_map(|values| Some(values[*member?])));
            }
            (branch.set_operands)(ir, id, &passed);
        }
        let successors: Vec<_> =
            targets.into_iter().map(|(dest, member)| member.map_or(dest, |_| *leader)).collect();
        ir.set_successors(id, &successors);
    }
    group[1..].iter().for_each(|&(block, _)| ir.erase_block(block));
    Some(*leader)
}

/// The ops that branch to any of the blocks, each once.
fn branches_into(ir: &Ir, blocks: impl Iterator<Item = BlockId>) -> Vec<OpId> {
    let mut seen = HashSet::new();
    blocks
        .flat_map(|block| ir.block(block).branches())
        .map(Op::id)
        .filter(|&op| seen.insert(op))
        .collect()
}

fn drop_uniform_arguments(ir: &mut Ir, region: RegionId) -> bool {
    // For each argument, the one value that it gets, if it gets only one.
    let (mut common, mut order) = (HashMap::<ValueId, Option<ValueId>>::new(), Vec::new());
    for branch in ir.region(region).blocks().filter_map(Block::last_op) {
        let mut passed = branch.passed_operands().unwrap_or_default().into_iter();
        for dest in branch.successors() {
            let mut operands = passed.next();
            for argument in dest.arguments() {
                let operand = operands
                    .as_mut()
                    .and_then(Iterator::next)
                    .filter(|operand| operand.block() != Some(dest))
                    .map(Value::id);
                common
                    .entry(argument.id())
                    .and_modify(|known| *known = known.filter(|_| *known == operand))
                    .or_insert_with(|| {
                        order.push(argument.id());
                        operand
                    });
            }
        }
    }
    // The value may be such an argument too, of a block that dominates; follow those to their end.
    for &argument in &order {
        let mut chain = vec![argument];
        while let Some(&Some(next)) = common.get(&chain[chain.len() - 1]) {
            chain.push(next);
        }
        let source = chain[chain.len() - 1];
        for &link in &chain[..chain.len() - 1] {
            common.insert(link, Some(source));
            ir.replace_all_uses(link, source);
        }
    }
    erase_arguments(ir, region, |argument| common.get(&argument).is_some_and(Option::is_some))
}
