//! Telling whether a value could be poison.

use tilir_ir::Definition;
use tilir_ir::interfaces::{Callable, RegionBranch};
use tilir_ir::prelude::*;

use crate::matching::lhs_and_rhs;
use crate::semantics::Params;
use crate::{FastMathFlags, FloatToIntOp, IntegerOverflowFlags, SHLI, SHRSI, SHRUI};

/// How many values are looked at before the answer is that it could.
const MOST_VALUES: usize = 64;

/// The interface of an op of another dialect that can give poison for operands that are not.
#[derive(Clone, Copy, Debug)]
pub struct MakesPoisonIf(pub fn(Op<'_>) -> bool);

/// Whether a value could be poison although none comes from outside the function: from its
/// arguments, a call, memory or an unknown op.
pub fn may_be_poison(value: Value<'_>) -> bool {
    let mut values = vec![value];
    for index in 0..MOST_VALUES {
        let Some(&value) = values.get(index) else { return false };
        let sources = match value.definition() {
            Some(Definition::Result(op, _)) if makes_poison(op) => return true,
            Some(Definition::Result(op, _)) if op.interface::<RegionBranch>().is_some() => {
                passed_within(op)
            }
            Some(Definition::Result(op, _)) if op.num_regions() > 0 && op.is_registered() => {
                return true;
            }
            Some(Definition::Result(op, _)) if op.has(Trait::NoMemoryEffect) => {
                op.operands().take(MOST_VALUES).collect()
            }
            Some(Definition::Argument(block, _)) if !block.is_entry() => return true,
            Some(Definition::Argument(block, position)) => match block.parent() {
                Some(owner) if owner.interface::<Callable>().is_none() => {
                    passed_to(owner, block, position)
                }
                _ => continue,
            },
            _ => continue,
        };
        for source in sources {
            if !values.contains(&source) {
                values.push(source);
            }
        }
    }
    values.len() > MOST_VALUES
}

/// The operands of an op and of its terminators, up to the search limit.
fn passed_within(op: Op<'_>) -> Vec<Value<'_>> {
    op.operands().chain(op.region_exits().flat_map(Op::operands)).take(MOST_VALUES + 1).collect()
}

/// The same for an argument of a region. One that nothing is passed to, such as an induction
/// variable, is never poison.
fn passed_to<'a>(owner: Op<'a>, block: Block<'a>, position: usize) -> Vec<Value<'a>> {
    let edges = owner
        .interface::<RegionBranch>()
        .map(|edges| edges.0(owner, owner, &[]))
        .unwrap_or_default();
    let region = block.region().and_then(Region::index);
    if edges.iter().any(|edge| edge.region == region && position < edge.first_input) {
        Vec::new()
    } else {
        passed_within(owner)
    }
}

/// Whether the op can give poison for operands that are not.
fn makes_poison(op: Op<'_>) -> bool {
    if op.has(Trait::Constant) {
        return op.only_result().constant().is_some_and(tilir_ub::is_poison);
    }
    if op.dialect_name() != crate::DIALECT.name {
        return op.interface::<MakesPoisonIf>().is_some_and(|test| test.0(op));
    }
    let flags = Params::of(op);
    let shifts_too_far = || {
        let (value, count) = lhs_and_rhs(op);
        let (count, width) = (count.constant().and_then(Attr::as_i64), value.ty().width());
        count.zip(width).is_none_or(|(count, width)| !(0..width.into()).contains(&count))
    };
    flags.promise
        || flags.overflow != IntegerOverflowFlags::NONE
        || flags.fastmath.contains(FastMathFlags::NNAN)
        || flags.fastmath.contains(FastMathFlags::NINF)
        || op.cast::<FloatToIntOp<'_>>().is_some()
        || [&SHLI, &SHRSI, &SHRUI].contains(&op.def()) && shifts_too_far()
}
