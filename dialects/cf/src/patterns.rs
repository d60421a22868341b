//! The patterns of branches.

use smallvec::{SmallVec, smallvec};
use tilir_ir::interfaces::Branch;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Materialize, Rewriter, require};
use tilir_ir::{Definition, ValueIds};

use super::{Assert, BR, Br, CondBr, SWITCH, Switch, switch};
use tilir_ub::UNREACHABLE;

/// How far one visit of a branch looks, so that a region's branches together cost linear time.
const LOOKAHEAD: usize = 64;

/// One way on from a branch.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Jump {
    pub dest: BlockId,
    pub operands: ValueIds,
}

pub(super) fn jumps(op: Op<'_>) -> Vec<Jump> {
    let jump = |(dest, operands): (Block<'_>, Values<'_>)| Jump {
        dest: dest.id(),
        operands: operands.ids(),
    };
    op.successors().zip(op.passed_operands().unwrap_or_default()).map(jump).collect()
}

/// The value that decides where a `cf.cond_br` or a `cf.switch` goes.
fn tested_value(branch: Op<'_>) -> Option<Value<'_>> {
    match_op!(branch, {
        it @ CondBr => Some(it.condition()),
        it @ Switch => Some(it.flag()),
        _ => None,
    })
}

/// The op and the index of the one edge into a branch's block, if that op is a branch of the same
/// kind on the same value.
pub(super) fn earlier_test(op: Op<'_>) -> Option<(Op<'_>, usize)> {
    let mut edges = op.block().map(Block::incoming_edges).filter(|edges| edges.len() == 1)?;
    edges.find(|(earlier, _)| earlier.is(op.def()) && tested_value(*earlier) == tested_value(op))
}

/// Replaces a branch with one that always takes the successor at `index`.
pub(super) fn take_only(rw: &mut Rewriter<'_>, id: OpId, index: usize) -> Option<()> {
    let op = rw.op(id);
    rw.replace_with(id, BR::build(&op.successor_operands(index)?.ids(), op.successor(index)));
    Some(())
}

pub(super) fn assert_true(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    require(Assert(rw.op(id)).arg().constant()?.as_bool()?)?;
    rw.erase(id);
    Some(())
}

pub(super) fn merge_with_only_successor(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (block, dest) = (op.block()?, Br(op).dest());
    require(dest != block && dest.branches().len() == 1)?;
    // An operand can be defined in the destination only in an unreachable cycle.
    require(op.operands().all(|operand| operand.block() != Some(dest)))?;
    let is_long = dest.ops().nth(LOOKAHEAD).is_some();
    let (block, dest, operands) = (block.id(), dest.id(), op.operands().ids());
    // Merging a chain from its end would move the same ops again and again.
    require(!(is_long && rw.postpone(id)))?;
    rw.erase(id);
    rw.inline_block(dest, Position::End(block), &operands);
    Some(())
}

/// Where a jump ends up, if its block does nothing but branch.
fn jump_past(ir: &Ir, jump: &Jump) -> Option<Jump> {
    let block = ir.block(jump.dest);
    let onward = block.first_op().filter(|op| op.is(&BR))?;
    require(
        block.arguments().flat_map(Value::users).all(|user| user == onward)
            && !may_reach_cycle(block),
    )?;
    let passed = onward.operands().map(|operand| match operand.definition() {
        Some(Definition::Argument(owner, index)) if owner == block => jump.operands[index],
        _ => operand.id(),
    });
    Some(Jump { dest: Br(onward).dest().id(), operands: passed.collect() })
}

/// Whether unconditional branches might lead from a block into a cycle, around which a jump could
/// be moved for ever.
fn may_reach_cycle(start: Block<'_>) -> bool {
    let mut path: SmallVec<[_; 8]> = smallvec![start];
    while let Some(onward) = path[path.len() - 1].last_op().filter(|op| op.is(&BR)) {
        if path.contains(&Br(onward).dest()) {
            return true;
        }
        if path.len() == LOOKAHEAD {
            return path.iter().all(|block| block.first_op() == block.last_op());
        }
        path.push(Br(onward).dest());
    }
    false
}

pub(super) fn skip_empty_blocks(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    require(op.successors().any(|dest| dest.first_op().is_some_and(|first| first.is(&BR))))?;
    let (mut jumps, mut changed) = (jumps(op), false);
    for jump in &mut jumps {
        if let Some(further) = jump_past(rw, jump) {
            (*jump, changed) = (further, true);
        }
    }
    require(changed)?;
    if op.is(&SWITCH) {
        rw.modify(id, |ir| switch::set_jumps(ir, id, &jumps));
        return Some(());
    }
    let mut state = rw.state(op.def());
    state.slots = op.slots().into();
    if let Some(branch) = op.cast::<CondBr<'_>>() {
        state.push_operand_group(&[branch.condition().id()]);
    }
    for jump in &jumps {
        state.push_operand_group(&jump.operands);
        state.successors.push(jump.dest);
    }
    rw.replace_with(id, state);
    Some(())
}

/// An argument that gets the same value from every branch is that value.
pub(super) fn uniform_arguments(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut seen = hashbrown::HashSet::new();
    let is_ours_to_check = |dest: &Block<'_>| match dest.branches().len() {
        0 | 1 => false,
        2..=LOOKAHEAD => true,
        _ => dest.branches().next().is_some_and(|newest| newest == id),
    };
    let dests = rw.op(id).successors().filter(|dest| !dest.arguments().is_empty());
    let dests: Vec<_> =
        dests.filter(is_ours_to_check).map(Block::id).filter(|&dest| seen.insert(dest)).collect();
    // A block with many predecessors is checked only from its newest branch. While branches are
    // being replaced, each is the newest in turn, so wait until that has stopped.
    let is_busy = dests.iter().any(|&dest| rw.block(dest).branches().len() > LOOKAHEAD);
    require(!(is_busy && rw.postpone(id)))?;
    let dests = (dests.into_iter().map(|dest| rw.block(dest)))
        .filter(|dest| dest.branches().all(|branch| branch.successors().len() <= LOOKAHEAD));
    let used = dests.flat_map(|dest| {
        dest.arguments().enumerate().map(move |(position, argument)| (dest, position, argument))
    });
    let uniform: Vec<_> = used
        .filter(|(_, _, argument)| !argument.is_unused())
        .filter_map(|(dest, position, argument)| {
            Some((argument.id(), dest.uniform_argument(position)?.id()))
        })
        .collect();
    require(!uniform.is_empty())?;
    uniform.into_iter().for_each(|(argument, common)| rw.replace_all_uses(argument, common));
    Some(())
}

pub(super) fn constant_condition(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let taken = (op.interface::<Branch>()?.taken)(op, &[Some(tested_value(op)?.constant()?)])?;
    take_only(rw, id, taken)
}

/// Both ways lead to one block, so the condition only selects its arguments.
pub(super) fn equal_successors(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let branch = CondBr(rw.op(id));
    let dest = branch.true_dest();
    require(dest == branch.false_dest())?;
    let (mut passed, others) = (branch.true_operands().ids(), branch.false_operands().ids());
    if passed == others {
        return take_only(rw, id, 0);
    }
    require(dest.branches().len() == 2)?;
    let (select, condition) = (rw.ctx().op_def("arith.select")?, branch.condition().id());
    let dest = dest.id();
    for (value, other) in passed.iter_mut().zip(others).filter(|(value, other)| *value != other) {
        let ty = rw.value(other).type_id();
        *value =
            rw.build_value(rw.state(select).operands(&[condition, *value, other]).results(&[ty]));
    }
    rw.replace_with(id, BR::build(&passed, dest));
    Some(())
}

/// The only way into the block is from a branch on the same condition.
pub(super) fn condition_just_tested(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (_, index) = earlier_test(rw.op(id))?;
    take_only(rw, id, index)
}

/// In a block that only one way leads to, the condition is known.
pub(super) fn condition_in_successors(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut changed = false;
    for (index, value) in [AttrId::TRUE, AttrId::FALSE].into_iter().enumerate() {
        let op = rw.op(id);
        let dest = op.successor(index);
        if dest.branches().len() != 1
            || op.block() == Some(dest)
            || CondBr(op).condition().block() == Some(dest)
        {
            continue;
        }
        let uses = CondBr(op).condition().uses_among(dest.ops(), |user| user.block() == Some(dest));
        if !uses.is_empty() {
            let arith = op.ctx().dialect_interface::<Materialize>("arith")?;
            let constant = rw.build_value(arith.0(op.ctx(), value, TypeId::I1, op.loc())?);
            uses.into_iter().for_each(|operand| rw.set_use(operand, constant));
            changed = true;
        }
    }
    require(changed)
}

pub(super) fn unreachable_successor(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let is_unreachable =
        |dest: Block<'_>| dest.first_op().is_some_and(|first| first.is(&UNREACHABLE));
    let never = rw.op(id).successors().position(is_unreachable)?;
    take_only(rw, id, 1 - never)
}
