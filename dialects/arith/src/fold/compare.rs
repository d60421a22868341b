//! Folders of comparisons and `select`.

use std::cmp::Ordering;

use tilir_ir::decl::OperandKey;
use tilir_ir::num::ApInt;
use tilir_ir::{AttrId, TypeId};
use tilir_ub as ub;

use super::{Folding, LHS, RHS, to};
use crate::matching::{lhs_and_rhs, other_operand};
use crate::semantics::Params;
use crate::{CMPI, CmpFOp, CmpIOp, CmpIPredicate, EXTSI, EXTUI, SelectOp};
use tilir_ir::rewrite::Folded;

pub fn compare_ints(folding: Folding<'_>) -> Option<Folded> {
    let ((lhs, rhs), predicate) = (lhs_and_rhs(folding.op), CmpIOp(folding.op).predicate());
    if lhs == rhs {
        return folding.splat_result(predicate.accepts(Ordering::Equal).into());
    }
    let tested = match predicate {
        CmpIPredicate::Ne if folding.is(RHS, ApInt::is_zero) => {
            let extension = lhs.defined_by(&EXTSI).or_else(|| lhs.defined_by(&EXTUI));
            Some(extension.map_or(lhs, |extension| extension.only_operand()))
        }
        CmpIPredicate::Eq if folding.is(RHS, ApInt::is_one) => Some(lhs),
        _ => None,
    };
    if let Some(bit) = tested.filter(|value| value.ty().element() == TypeId::I1) {
        return to(bit);
    }
    if let [Some(_), None] = folding.constants {
        let params = Params { predicate: predicate.swapped().bits(), ..Params::default() };
        return folding.updated(&[rhs, lhs], params);
    }
    folding.computed()
}

pub fn compare_floats(folding: Folding<'_>) -> Option<Folded> {
    let [lhs, rhs] = [LHS, RHS].map(|operand| folding.constants[operand]?.as_float());
    let order = match lhs.into_iter().chain(rhs).any(|value| value.is_nan()) {
        true => None,
        false => lhs?.compare(&rhs?),
    };
    to(AttrId::from_bool(CmpFOp(folding.op).predicate().accepts(order)))
}

pub fn select(folding: Folding<'_>) -> Option<Folded> {
    let (select, keys) = (SelectOp(folding.op), SelectOp::OPERANDS);
    let (condition, if_true, if_false) =
        (select.condition(), select.true_value(), select.false_value());
    let is_poison = |operand: OperandKey| folding.constants[operand].is_some_and(ub::is_poison);
    if if_true == if_false || folding.is(keys.condition, ApInt::is_one) {
        return to(if_true);
    }
    if folding.is(keys.condition, ApInt::is_zero) || is_poison(keys.true_value) {
        return to(if_false);
    }
    if is_poison(keys.false_value) {
        return to(if_true);
    }
    let choices = [keys.true_value, keys.false_value];
    if choices.map(|operand| folding.constants[operand]?.as_bool()) == [Some(true), Some(false)] {
        return to(condition);
    }
    // Where the two are equal, either will do.
    let comparison =
        condition.defined_by(&CMPI).filter(|&it| other_operand(it, if_true) == Some(if_false));
    match comparison.map(|comparison| CmpIOp(comparison).predicate()) {
        Some(CmpIPredicate::Eq) => to(if_false),
        Some(CmpIPredicate::Ne) => to(if_true),
        _ => to(folding.selected()?),
    }
}
