//! The patterns of `scf.for` and `scf.while`.

use hashbrown::HashMap;
use tilir_arith::{CMPI, CmpIOp};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{Definition, ValueIds};
use tilir_tensor as tensor;

use super::{
    argument_position, constant, does_nothing, is_local_to, rebuild, result_position, retype,
};
use crate::views::{body, end};
use crate::{For, If, While};

/// How many ops are looked through to tell that a loop keeps the shape of a tensor.
const LOOKBACK: usize = 256;

/// Whether a tensor is certain to have the shape of `origin`.
fn has_shape_of<'a>(mut value: Value<'a>, origin: Value<'a>, budget: &mut usize) -> Option<()> {
    while value != origin {
        *budget = budget.checked_sub(1)?;
        let Definition::Result(op, index) = value.definition()? else { return None };
        value = match op.cast::<For<'_>>() {
            Some(inner) => {
                has_shape_of(inner.yielded().at(index), inner.iter_args().at(index), budget)?;
                inner.init_args().at(index)
            }
            None => tensor::shape_origin(value)?,
        };
    }
    Some(())
}

/// If a loop preserves a tensor's shape, a cast that erases its static sizes can move after the
/// loop.
pub(crate) fn carry_precise_tensor(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = For(rw.op(id));
    let sources = view.init_args().enumerate().filter_map(|(index, initial)| {
        let source =
            tensor::precise_source(initial).filter(|source| source.ty() != initial.ty())?;
        require(view.0.result(index).has_one_use())?;
        has_shape_of(view.yielded().at(index), view.iter_args().at(index), &mut { LOOKBACK })?;
        Some((index, source.id(), source.type_id()))
    });
    let sources: Vec<_> = sources.collect();
    require(!sources.is_empty())?;
    let (loc, block, end) = (view.0.loc(), view.body().id(), end(view.region()).id());
    for (index, source, ty) in sources {
        rw.set_operand(id, For::OPERANDS.init_args.position() + index, source);
        retype(
            rw,
            For(rw.op(id)).iter_args().at(index).id(),
            ty,
            Position::Start(block),
            loc,
            |_| false,
        );
        let yielded =
            tensor::cast_to(rw, Position::Before(end), rw.op(end).operand(index).id(), ty, loc);
        rw.set_operand(end, index, yielded);
        retype(rw, rw.op(id).result(index).id(), ty, Position::After(id), loc, |_| false);
    }
    Some(())
}

/// In the body, a forwarded condition is true.
pub(crate) fn forwarded_condition(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (view, test) = (While(rw.op(id)), While(rw.op(id)).condition());
    let known = test
        .args()
        .zip(view.after().arguments())
        .filter(|&(passed, argument)| passed == test.condition() && !argument.is_unused());
    let known: ValueIds = known.map(|(_, argument)| argument.id()).collect();
    require(!known.is_empty())?;
    let truth = constant(rw, AttrId::TRUE);
    known.into_iter().for_each(|argument| rw.replace_all_uses(argument, truth));
    Some(())
}

/// In the body, the comparison that the condition made is known, and so is its opposite.
pub(crate) fn repeated_comparison(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (view, test) = (While(rw.op(id)), While(rw.op(id)).condition());
    let made = test.condition().defined_by(&CMPI)?;
    let (predicate, mut known) = (CmpIOp(made).predicate(), Vec::new());
    for (passed, argument) in test.args().zip(view.after().arguments()) {
        for side in (0..2).filter(|&side| made.operand(side) == passed) {
            let again = argument.users().filter(|user| {
                user.is(&CMPI)
                    && user.operand(side) == argument
                    && user.operand(1 - side) == made.operand(1 - side)
            });
            let decided = again.filter(|&again| {
                [predicate, predicate.inverse()].contains(&CmpIOp(again).predicate())
            });
            known.extend(decided.map(|again| (again.id(), CmpIOp(again).predicate() == predicate)));
        }
    }
    require(!known.is_empty())?;
    for (again, holds) in known {
        let value = constant(rw, AttrId::from_bool(holds));
        rw.replace(again, &[value]);
    }
    Some(())
}

/// If `scf.condition` forwards a permutation of its block's arguments, puts them in order.
pub(crate) fn align_forwarded(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (view, test) = (While(rw.op(id)), While(rw.op(id)).condition());
    let before = body(view.before());
    require(test.args().len() == before.arguments().len() && !test.args().eq(before.arguments()))?;
    let order: Vec<_> =
        test.args().map(|passed| argument_position(passed, before)).collect::<Option<_>>()?;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    require(sorted.into_iter().eq(0..order.len()))?;

    let operands: ValueIds =
        [test.condition()].into_iter().chain(before.arguments()).map(Value::id).collect();
    let (types, test, after, loc) =
        (before.arguments().type_ids(), test.0.id(), body(view.after()).id(), view.0.loc());
    rw.modify(test, |ir| ir.set_operands(test, &operands));
    let arguments: ValueIds =
        types.iter().map(|&ty| rw.untracked().add_argument(after, ty, loc)).collect();
    for (old, &new) in order.iter().enumerate() {
        rw.replace_all_uses(rw.block(after).argument(old).id(), arguments[new]);
    }
    rw.untracked().erase_arguments(after, |position| position < order.len());
    let aligned = rebuild(rw, id, OpState { result_types: types, ..OpState::like(rw.op(id)) });
    let results: ValueIds = order.into_iter().map(|new| rw.op(aligned).result(new).id()).collect();
    rw.replace(id, &results);
    Some(())
}

/// Sinks code at the end of the first region into the body, if it is guarded by the loop's
/// condition.
pub(crate) fn sink_guarded_code(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (view, test) = (While(rw.op(id)), While(rw.op(id)).condition());
    let guard = test.0.prev()?.cast::<If<'_>>()?;
    require(guard.condition() == test.condition() && does_nothing(guard.else_region()))?;
    let (guarded, after, loc) = (guard.then_region(), body(view.after()).id(), view.0.loc());
    let from_guard: Vec<_> = test.args().map(|passed| result_position(passed, guard.0)).collect();
    let otherwise: ValueIds = guard.yielded().map(|(_, otherwise)| otherwise.id()).collect();
    let uses = guarded
        .walk()
        .flat_map(Op::operand_uses)
        .filter(|operand| is_local_to(operand.value(), view.before()));
    let uses: Vec<_> = uses.map(|operand| (operand.id(), operand.value().id())).collect();
    let (guard, guarded, test) = (guard.0.id(), body(guarded).id(), test.0.id());

    // The values of the first region that the moved ops use are forwarded too.
    let (mut extra, mut arguments) = (ValueIds::new(), HashMap::new());
    for (operand, value) in uses {
        let argument = *arguments.entry(value).or_insert_with(|| {
            extra.push(value);
            let ty = rw.value(value).type_id();
            rw.untracked().add_argument(after, ty, loc)
        });
        rw.set_use(operand, argument);
    }
    let yielded = rw.inline_body(guarded, Position::Start(after), &[]);
    for (index, position) in from_guard.into_iter().enumerate() {
        if let Some(position) = position {
            rw.replace_all_uses(rw.block(after).argument(index).id(), yielded[position]);
        }
    }
    rw.replace(guard, &otherwise);
    let operands: ValueIds = rw.op(test).operands().map(Value::id).chain(extra).collect();
    rw.modify(test, |ir| ir.set_operands(test, &operands));
    let result_types = rw.block(after).arguments().type_ids();
    let widened = rebuild(rw, id, OpState { result_types, ..OpState::like(rw.op(id)) });
    let results = rw.op(widened).results().slice(0..rw.op(id).num_results()).ids();
    rw.replace(id, &results);
    Some(())
}
