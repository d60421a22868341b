//! Merging blocks that differ only in the values that they use.

use hashbrown::{HashMap, HashSet};

use super::regions::erase_arguments;
use super::{Structure, require};
use crate::interfaces::Branch;
use crate::{Block, BlockId, Ir, Op, RegionId, UseId, Value, ValueId, ValueIds};

/// The most arguments that a merge adds. Those of a block are passed on by the blocks before it, so
/// along two long chains they would pile up.
const MOST_ARGUMENTS: usize = 64;

/// A block, and its uses of values from outside.
type Member = (BlockId, Vec<UseId>);

/// For each merged block: its representative, and the extra operands that branches to it must pass.
type Redirections = HashMap<BlockId, (BlockId, ValueIds)>;

/// Merges such blocks, and then drops the arguments that get one value from every branch.
/// Returns whether anything changed.
pub(super) fn merge_blocks(ir: &mut Ir, region: RegionId) -> bool {
    let mut changed = false;
    let mut candidates: Vec<_> = ir.region(region).blocks().map(Block::id).collect();
    while !candidates.is_empty() {
        // Wide branches are compared and given operands only once, since each wave could touch them.
        let may_change = |branch: Op<'_>| {
            branch.interface::<Branch>().is_some()
                && branch.num_results() == 0
                && !(changed && branch.is_wide())
        };
        let (mut merged, mut redirections) = (Vec::new(), Redirections::new());
        for group in alike(ir, &candidates) {
            let mut branches = group.iter().flat_map(|&(block, _)| ir.block(block).branches());
            let most_arguments = if branches.all(may_change) { MOST_ARGUMENTS } else { 0 };
            drop(branches);
            if let Some(passed) = generalize(ir, &group, most_arguments) {
                let blocks = group.iter().map(|&(block, _)| block);
                merged.extend(blocks.clone());
                redirections.extend(
                    blocks.zip(passed).map(|(block, passed)| (block, (group[0].0, passed))),
                );
            }
        }
        changed |= !merged.is_empty();
        redirect(ir, &merged, &redirections);
        // A merge can make only the predecessors of the merged block newly equivalent.
        candidates = (merged.iter().flat_map(|&block| ir.block(block).branches()))
            .filter(|branch| !branch.is_wide())
            .filter_map(|branch| Some(branch.block()?.id()))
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

/// Makes the first block of a group its representative, with a new argument wherever the members
/// differ. Returns the values that each member has for those arguments.
fn generalize(ir: &mut Ir, group: &[Member], most_arguments: usize) -> Option<Vec<ValueIds>> {
    let (leader, leader_uses) = &group[0];
    // Uses that differ in the same way share an argument.
    let (mut columns, mut numbers, mut differing) = (Vec::new(), HashMap::new(), Vec::new());
    for (position, &operand) in leader_uses.iter().enumerate() {
        let column: ValueIds =
            group.iter().map(|(_, uses)| ir.operand(uses[position]).value().id()).collect();
        if column.iter().any(|&value| value != column[0]) {
            let number = numbers.entry(column).or_insert_with_key(|column| {
                columns.push(column.clone());
                columns.len() - 1
            });
            differing.push((operand, *number));
        }
    }
    require(columns.len() <= most_arguments)?;
    let add_argument = |column: &ValueIds| {
        let first = ir.value(column[0]);
        ir.add_argument(*leader, first.type_id(), first.loc())
    };
    let arguments: ValueIds = columns.iter().map(add_argument).collect();
    differing.into_iter().for_each(|(operand, number)| ir.set_use(operand, arguments[number]));
    Some(
        (0..group.len())
            .map(|member| columns.iter().map(|column| column[member]).collect())
            .collect(),
    )
}

/// Redirects the branches into the `merged` blocks to their representatives, and erases the
/// duplicates. This runs after all groups have been generalized, since new operands renumber a
/// branch's uses.
fn redirect(ir: &mut Ir, merged: &[BlockId], redirections: &Redirections) {
    let mut extended = HashSet::new();
    let needs_operands = merged.iter().filter(|&block| !redirections[block].1.is_empty());
    let branches = needs_operands.flat_map(|&block| ir.block(block).branches()).map(Op::id);
    for id in branches.filter(|&id| extended.insert(id)).collect::<Vec<_>>() {
        let op = ir.op(id);
        let branch = op.interface::<Branch>().expect("only such ops are given operands");
        let passed =
            (branch.operands)(op).into_iter().zip(op.successors()).map(|(passed, dest)| {
                let added = redirections.get(&dest.id()).into_iter().flat_map(|(_, added)| added);
                passed.map(Value::id).chain(added.copied()).collect()
            });
        let passed: Vec<ValueIds> = passed.collect();
        (branch.set_operands)(ir, id, &passed);
    }
    for &block in merged.iter().filter(|&block| redirections[block].0 != *block) {
        let edges = ir.block(block).incoming_edges().map(|(branch, index)| (branch.id(), index));
        for (branch, index) in edges.collect::<Vec<_>>() {
            ir.set_successor(branch, index, redirections[&block].0);
        }
        ir.erase_block(block);
    }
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
