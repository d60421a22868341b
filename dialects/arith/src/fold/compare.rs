//! Folders of comparisons and `select`.

use std::cmp::Ordering;

use tilir_ir::num::ApInt;
use tilir_ir::{AttrId, TypeId};
use tilir_support::ub;

use super::{Site, to};
use crate::matching::{other_operand, pair};
use crate::semantics::Params;
use crate::{CMPI, CmpFOp, CmpIOp, CmpIPredicate, EXTSI, EXTUI};
use tilir_ir::rewrite::Folded;

pub fn compare_ints(site: Site<'_>) -> Option<Folded> {
    let ((lhs, rhs), predicate) = (pair(site.op), CmpIOp(site.op).predicate());
    if lhs == rhs {
        return to(site.filled(0, predicate.accepts(Ordering::Equal).into())?);
    }
    let tested = match predicate {
        CmpIPredicate::Ne if site.is(1, ApInt::is_zero) => {
            let extension = lhs.defined_by(&EXTSI).or_else(|| lhs.defined_by(&EXTUI));
            Some(extension.map_or(lhs, |extension| extension.operand(0)))
        }
        CmpIPredicate::Eq if site.is(1, ApInt::is_one) => Some(lhs),
        _ => None,
    };
    if let Some(bit) = tested.filter(|value| value.ty().element() == TypeId::I1) {
        return to(bit);
    }
    if let [Some(_), None] = site.constants {
        let params = Params { predicate: predicate.swapped().bits(), ..Params::default() };
        return site.updated(&[rhs, lhs], params);
    }
    site.computed()
}

pub fn compare_floats(site: Site<'_>) -> Option<Folded> {
    let [lhs, rhs] = [0, 1].map(|operand| site.constants[operand]?.as_float());
    let order = match lhs.into_iter().chain(rhs).any(|value| value.is_nan()) {
        true => None,
        false => lhs?.compare(&rhs?),
    };
    to(AttrId::from_bool(CmpFOp(site.op).predicate().accepts(order)))
}

pub fn select(site: Site<'_>) -> Option<Folded> {
    let [condition, if_true, if_false] = [0, 1, 2].map(|index| site.op.operand(index));
    if if_true == if_false || site.is(0, ApInt::is_one) {
        return to(if_true);
    }
    if site.is(0, ApInt::is_zero) || site.constants[1].is_some_and(ub::is_poison) {
        return to(if_false);
    }
    if site.constants[2].is_some_and(ub::is_poison) {
        return to(if_true);
    }
    if [1, 2].map(|operand| site.constants[operand]?.as_bool()) == [Some(true), Some(false)] {
        return to(condition);
    }
    // Where the two are equal, either will do.
    let comparison =
        condition.defined_by(&CMPI).filter(|&it| other_operand(it, if_true) == Some(if_false));
    match comparison.map(|comparison| CmpIOp(comparison).predicate()) {
        Some(CmpIPredicate::Eq) => to(if_false),
        Some(CmpIPredicate::Ne) => to(if_true),
        _ => to(site.selected()?),
    }
}
