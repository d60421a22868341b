//! The patterns of `scf.if`.

use smallvec::SmallVec;
use tilir_arith::{ANDI, LatticeOp, SELECT, XORI};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{TypeIds, ValueIds};

use super::forwarding::unused_inputs;
use super::{constant, does_nothing, is_local_to, result_position};
use crate::views::{body, end};
use crate::{IF, If, YIELD};

/// An `scf.if` with more results, ops or mergeable neighbours than this is postponed until they are
/// all adjacent.
const MANY: usize = 32;

/// The `c` of a value that is `not c`.
fn negated(value: Value<'_>) -> Option<Value<'_>> {
    let xor = LatticeOp(value.defined_by(&XORI)?);
    xor.rhs().constant()?.as_bool()?.then(|| xor.lhs()).filter(|&inner| inner != value)
}

/// Which region of `op` holds a nested op.
fn side_of(op: Op<'_>, nested: Op<'_>) -> Option<usize> {
    nested.ancestors().find(|outer| outer.parent() == Some(op))?.parent_region()?.index()
}

pub(crate) fn negated_condition(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = If(rw.op(id));
    let condition = negated(view.condition())?.id();
    let (first, second) = (view.then_region().id(), view.else_region().id());
    let (then, otherwise) = (body(view.then_region()).id(), view.else_region().entry()?.id());
    rw.modify(id, |ir| {
        ir.set_operand(id, If::OPERANDS.condition, condition);
        ir.insert_block(then, second, None);
        ir.insert_block(otherwise, first, None);
    });
    Some(())
}

/// Whether `other` is an `scf.if` on the opposite of a condition, if it is on that or the same.
fn is_opposite(condition: Value<'_>, other: Op<'_>) -> Option<bool> {
    let own = other.cast::<If<'_>>()?.condition();
    let is_opposite = negated(own) == Some(condition) || negated(condition) == Some(own);
    (is_opposite || own == condition).then_some(is_opposite)
}

/// Merges adjacent `scf.if`s on the same or the negated condition. A whole sequence merges at once,
/// since merging pairwise would copy the growing list of results each time.
pub(crate) fn adjacent_ifs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let continues = |op: &Op<'_>| {
        op.prev()
            .and_then(Op::cast::<If<'_>>)
            .is_some_and(|prev| is_opposite(prev.condition(), *op).is_some())
    };
    require(continues(&op))?;
    let mut earlier =
        std::iter::successors(op.prev(), |op| op.prev().filter(|_| continues(op))).enumerate();
    let is_large = earlier.any(|(distance, op)| {
        distance > MANY || op.num_results() > MANY || op.children().nth(MANY).is_some()
    });
    require(!(is_large && rw.postpone(id)))?;
    let first = std::iter::successors(Some(rw.op(id)), |op| op.prev()).find(|op| !continues(op))?;
    let run = std::iter::successors(Some(first), |op| op.next());
    let run: Vec<_> =
        run.map_while(|op| Some((op.id(), is_opposite(If(first).condition(), op)?))).collect();
    let condition = If(first).condition().id();

    // The ops of the first stay where they are, and those of the others join them.
    let (last, mut yielded) = (run[run.len() - 1].0, [ValueIds::new(), ValueIds::new()]);
    let types: TypeIds =
        run.iter().flat_map(|&(op, _)| rw.op(op).results().map(Value::type_id)).collect();
    let regions @ [then, otherwise] = [(); 2].map(|()| rw.untracked().create_region());
    let merged = IF::build(condition, then, otherwise).results(&types).or_at(rw.op(last).loc());
    let merged = rw.build_at(Position::Before(last), merged);
    for &(op, is_opposite) in &run {
        for side in 0..2 {
            let Some(block) = rw.op(op).region(side ^ usize::from(is_opposite)).entry() else {
                continue;
            };
            let (end, block) = (block.last_op()?.id(), block.id());
            match rw.region(regions[side]).entry().map(Block::id) {
                Some(target) => rw.inline_block(block, Position::End(target), &[]),
                None => rw.untracked().insert_block(block, regions[side], None),
            }
            yielded[side].extend(rw.op(end).operands().map(Value::id));
            rw.untracked().erase(end);
        }
    }
    for side in 0..2 {
        if let Some(block) = rw.region(regions[side]).entry().map(Block::id) {
            rw.build_at(
                Position::End(block),
                YIELD::build(&yielded[side]).or_at(rw.op(merged).loc()),
            );
        }
    }
    let results: Vec<_> =
        run.iter().flat_map(|&(op, _)| rw.op(op).results().map(Value::id)).collect();
    for (index, result) in results.into_iter().enumerate() {
        for (side, &region) in regions.iter().enumerate() {
            let inner = end(rw.region(region)).operand(index).id();
            rw.replace_uses_if(result, inner, |operand| {
                side_of(operand.user().ir().op(merged), operand.user()) == Some(side)
            });
        }
        rw.replace_all_uses(result, rw.op(merged).result(index).id());
    }
    run.into_iter().for_each(|(op, _)| rw.erase(op));
    Some(())
}

/// Merges an `scf.if` that contains only another into one on the conjunction of their conditions.
pub(crate) fn nested_ifs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = If(rw.op(id));
    let inner = body(outer.then_region()).first_op()?.cast::<If<'_>>()?;
    require(inner.0.next() == Some(end(outer.then_region())))?;
    require(does_nothing(outer.else_region()) && does_nothing(inner.else_region()))?;
    // The inner condition will now be evaluated even if the outer one is false.
    require(
        inner.condition() == outer.condition() || !tilir_arith::may_be_poison(inner.condition()),
    )?;
    let (mut yielded, mut selected) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
    for (index, (mut then, otherwise)) in outer.yielded().enumerate() {
        match result_position(then, inner.0) {
            Some(position) => {
                require(end(inner.else_region()).operand(position) == otherwise)?;
                then = end(inner.then_region()).operand(position);
            }
            None => selected.push(index),
        }
        yielded.push((then.id(), otherwise.id()));
    }
    let (outer_condition, inner_condition) = (outer.condition().id(), inner.condition().id());
    let (types, inner_region, inner_end) =
        (outer.0.results().type_ids(), inner.then_region().id(), end(inner.then_region()).id());
    let (then_values, else_values): (ValueIds, ValueIds) = yielded.iter().copied().unzip();

    let both = rw.build_value(ANDI::build(outer_condition, inner_condition));
    let (then, otherwise) = (rw.take_blocks(inner_region), rw.untracked().create_region());
    let merged = rw.build(IF::build(both, then, otherwise).results(&types));
    let mut results = rw.op(merged).results().ids();
    for index in selected {
        results[index] =
            rw.build_value(SELECT::build(outer_condition, then_values[index], else_values[index]));
    }
    rw.untracked().insert(merged, Position::Before(id));
    for op in rw.region(then).ops().map(Op::id).collect::<Vec<_>>() {
        rw.revisit(op);
    }
    rw.modify(inner_end, |ir| ir.set_operands(inner_end, &then_values));
    if !else_values.is_empty() {
        let block = rw.untracked().add_block(otherwise, &[], Loc::UNKNOWN);
        rw.build_at(Position::End(block), YIELD::build(&else_values));
    }
    rw.replace(id, &results);
    Some(())
}

/// Inside either region, the condition is known.
pub(crate) fn condition_in_regions(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, condition) = (rw.op(id), If(rw.op(id)).condition());
    require(!condition.has_one_use() && condition.constant().is_none())?;
    // Every user is inside the region of the condition, so no search need leave that.
    let home = condition.block().and_then(Block::parent);
    let is_inside = |user: Op<'_>| {
        user.ancestors().skip(1).take_while(|&outer| Some(outer) != home).any(|outer| outer == op)
    };
    let uses = condition.uses_among(op.walk().skip(1), is_inside);
    require(!uses.is_empty())?;
    let mut constants = [None; 2];
    for operand in uses {
        let side = side_of(rw.op(id), rw.operand(operand).user())?;
        let known =
            *constants[side].get_or_insert_with(|| constant(rw, AttrId::from_bool(side == 0)));
        rw.set_use(operand, known);
    }
    Some(())
}

/// A result whose two yielded values are defined outside the op becomes an `arith.select`.
pub(crate) fn yield_to_select(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = If(rw.op(id));
    let is_outside = |&(_, (then, otherwise)): &(Value<'_>, (Value<'_>, Value<'_>))| {
        !is_local_to(then, view.then_region()) && !is_local_to(otherwise, view.else_region())
    };
    let hoisted = view.0.results().zip(view.yielded()).filter(is_outside);
    let hoisted: Vec<_> = hoisted
        .map(|(result, (then, otherwise))| (result.id(), (then.id(), otherwise.id())))
        .collect();
    require(!hoisted.is_empty())?;
    let condition = view.condition().id();
    for (result, (then, otherwise)) in hoisted {
        let chosen = if then == otherwise {
            then
        } else {
            rw.build_value(SELECT::build(condition, then, otherwise))
        };
        rw.replace_all_uses(result, chosen);
    }
    unused_inputs(rw, id)
}

pub(crate) fn empty_else(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = If(rw.op(id));
    require(view.0.num_results() == 0 && does_nothing(view.else_region()))?;
    rw.erase_block(view.else_region().entry()?.id());
    rw.revisit(id);
    Some(())
}

/// A result that is true in one region and false in the other is the condition, or its opposite.
pub(crate) fn yielded_condition(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = If(rw.op(id));
    let as_bool = |value: Value<'_>| value.constant()?.as_bool();
    let decided = view.0.results().zip(view.yielded()).filter_map(|(result, (then, otherwise))| {
        (as_bool(then)? != as_bool(otherwise)? && !result.is_unused())
            .then_some((result.id(), as_bool(then)?))
    });
    let (decided, condition) = (decided.collect::<Vec<_>>(), view.condition().id());
    require(!decided.is_empty())?;
    for (result, is_same) in decided {
        let mut value = condition;
        if !is_same {
            let one = constant(rw, AttrId::TRUE);
            value = rw.build_value(XORI::build(value, one));
        }
        rw.replace_all_uses(result, value);
    }
    rw.revisit(id);
    Some(())
}
