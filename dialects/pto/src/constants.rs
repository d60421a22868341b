//! Whether an integer is a constant.

use smallvec::SmallVec;
use tilir_ir::rewrite::{FoldResult, fold};
use tilir_ir::{Attr, Value};

/// How many ops are folded to find one constant, so that the time for each question is bounded.
const MAX_FOLDED_OPS: usize = 128;

/// The value of an integer that is written as an `arith.constant`. Types that the text leaves out
/// are inferred from these alone; all else asks [`folded_int`].
pub fn int_constant(value: Value<'_>) -> Option<i64> {
    value.constant()?.as_i64()
}

/// The value of an integer that the ops' fold hooks compute from constants.
pub fn folded_int(value: Value<'_>) -> Option<i64> {
    folded_int_given(value, &|_| None)
}

/// Like [`folded_int`], where the integers that `given` knows count as constants too.
pub fn folded_int_given(
    value: Value<'_>,
    given: &impl Fn(Value<'_>) -> Option<i64>,
) -> Option<i64> {
    let mut budget = MAX_FOLDED_OPS;
    folded(value, given, &mut budget)?.as_i64()
}

fn folded<'a>(
    value: Value<'a>,
    given: &impl Fn(Value<'_>) -> Option<i64>,
    budget: &mut usize,
) -> Option<Attr<'a>> {
    if let Some(constant) = value.constant() {
        return Some(constant);
    }
    if let Some(number) = given(value) {
        let ctx = value.ir().ctx();
        return Some(ctx.attr(ctx.int_attr(value.type_id(), number)));
    }
    *budget = budget.checked_sub(1)?;
    let op = value.defining_op().filter(|op| op.num_regions() == 0)?;
    let operands = op.operands().map(|operand| folded(operand, given, budget).map(Some));
    let constants = operands.collect::<Option<SmallVec<[_; 3]>>>()?;
    let index = op.results().position(|result| result == value)?;
    match *fold(op, &constants)?.results().get(index)? {
        FoldResult::Constant(constant) => Some(op.ctx().attr(constant)),
        FoldResult::Value(same) => folded(op.ir().value(same), given, budget),
    }
}
