//! Merging blocks that differ only in the values that they use.

use hashbrown::HashMap;

use super::Structure;
use super::regions::erase_block_arguments;
use crate::interfaces::Branch;
use crate::{Block, BlockId, Ir, Op, RegionId, UseId, Value, ValueId, ValueIds};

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
    for block in ir.region(region).blocks().skip(1).map(Block::id).collect::<Vec<_>>() {
        changed |= drop_uniform_arguments(ir, block);
    }
    changed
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
    for (member, &(block, _)) in group.iter().enumerate() {
        for (op, index) in
            ir.block(block).incoming_edges().map(|(op, index)| (op.id(), index)).collect::<Vec<_>>()
        {
            if let Some((branch, passed)) =
                ir.op(op).interface::<Branch>().zip(ir.op(op).successor_operands(index))
            {
                let passed: ValueIds = passed
                    .map(Value::id)
                    .chain(added.iter().map(|values| values[member]))
                    .collect();
                (branch.set_operands)(ir, op, index, &passed);
            }
            ir.set_successor(op, index, *leader);
        }
    }
    group[1..].iter().for_each(|&(block, _)| ir.erase_block(block));
    Some(*leader)
}

fn drop_uniform_arguments(ir: &mut Ir, block: BlockId) -> bool {
    let arguments = ir.block(block).arguments().ids();
    let mut dropped = Vec::<ValueId>::new();
    for (position, argument) in arguments.into_iter().enumerate() {
        if let Some(common) = ir.block(block).uniform_argument(position).map(Value::id) {
            ir.replace_all_uses(argument, common);
            dropped.push(argument);
        }
    }
    erase_block_arguments(ir, block, |argument| dropped.binary_search(&argument.id()).is_ok())
}
