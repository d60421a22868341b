//! Patterns of comparisons and `select`.

use std::cmp::Ordering;

use tilir_ir::num::{ApFloat, ApInt, RoundingMode};
use tilir_ir::{AttrId, Op, TypeId, Value};

use super::Term;
use super::cast::{IntToFloat, common_extension};
use crate::matching::{lhs_and_rhs, scalar_int};
use crate::semantics::Params;
use crate::{
    CMPI, CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, EXTUI, MAXSI, MAXUI, MINSI, MINUI, SELECT,
    SelectOp, XORI,
};

pub(super) fn comparison(
    predicate: CmpIPredicate,
    lhs: impl Into<Term>,
    rhs: impl Into<Term>,
) -> Term {
    Term::binary(&CMPI, lhs, rhs).with(Params { predicate: predicate.bits(), ..Params::default() })
}

/// Two extensions are equal if their operands are.
pub fn equality_before_extension(op: Op<'_>) -> Option<Term> {
    let ((lhs, rhs), predicate) = (common_extension(op)?, CmpIOp(op).predicate());
    matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne)
        .then(|| comparison(predicate, lhs.only_operand(), rhs.only_operand()))
}

/// Whether rounding in the cast cannot change how any integer compares with `bound`.
fn rounding_is_harmless(cast: &IntToFloat<'_>, bound: ApFloat) -> bool {
    let format = bound.format();
    if cast.is_exact || !format.has_infinity() {
        return cast.is_exact;
    }
    if bound.is_infinite() {
        return cast.lowest.is_finite() && cast.highest.is_finite();
    }
    let fits = |bits| bound.abs().to_int(bits, false, RoundingMode::TowardZero).is_some();
    fits(format.precision()) || !fits(cast.width + u32::from(!cast.signed))
}

/// Compares an integer, not the float that it was cast to, with a constant.
pub fn compare_before_conversion(op: Op<'_>) -> Option<Term> {
    use Ordering::{Greater, Less};
    let bound = CmpFOp(op).rhs().constant()?.as_float().filter(|bound| !bound.is_nan())?;
    let cast =
        IntToFloat::defining(CmpFOp(op).lhs()).filter(|cast| rounding_is_harmless(cast, bound))?;
    let predicate = CmpFOp(op).predicate();
    let always = |order| Some(Term::Constant(AttrId::from_bool(predicate.accepts(Some(order)))));
    if matches!(predicate, CmpFPredicate::AlwaysFalse | CmpFPredicate::AlwaysTrue) {
        return None;
    } else if cast.highest.compare(&bound) == Some(Less) {
        return always(Less);
    } else if cast.lowest.compare(&bound) == Some(Greater) {
        return always(Greater);
    }
    let whole = bound.to_int(cast.width, cast.signed, RoundingMode::TowardZero)?;
    // An integer that equals the whole part of the bound is on this side of the bound itself.
    let at_whole = ApFloat::from_int(bound.format(), &whole, cast.signed, RoundingMode::TowardZero)
        .value
        .compare(&bound)?;
    let integer = cast.op.only_operand();
    match CmpIPredicate::accepting(cast.signed, |order| {
        predicate.accepts(Some(order.then(at_whole)))
    }) {
        Some(predicate) => Some(comparison(predicate, integer, Term::int(integer.ty(), whole)?)),
        None => always(at_whole),
    }
}

fn select(condition: Value<'_>, if_true: Value<'_>, if_false: Value<'_>) -> Term {
    Term::op(&SELECT, vec![condition.into(), if_true.into(), if_false.into()])
}

/// A `select` inside another with the same condition always goes the same way.
pub fn nested_select(op: Op<'_>) -> Option<Term> {
    let outer = SelectOp(op);
    let (condition, if_true, if_false) =
        (outer.condition(), outer.true_value(), outer.false_value());
    let inner = |choice| {
        Value::defined_as::<SelectOp<'_>>(choice).filter(|inner| inner.condition() == condition)
    };
    Some(match inner(if_false) {
        Some(inner) => select(condition, if_true, inner.false_value()),
        None => select(condition, inner(if_true)?.true_value(), if_false),
    })
}

/// A `select` on a negated condition exchanges its choices instead.
pub fn select_on_negation(op: Op<'_>) -> Option<Term> {
    let choice = SelectOp(op);
    let (condition, mask) = lhs_and_rhs(choice.condition().defined_by(&XORI)?);
    let is_negation = mask.constant()? == AttrId::TRUE;
    is_negation.then(|| select(condition, choice.false_value(), choice.true_value()))
}

/// A choice between one and zero is the condition or its negation, extended.
pub fn select_of_bits(op: Op<'_>) -> Option<Term> {
    let choice = SelectOp(op);
    let (condition, result) = (choice.condition(), choice.result());
    let (if_true, if_false) = (scalar_int(choice.true_value())?, scalar_int(choice.false_value())?);
    let is_pair =
        |one: &ApInt, zero: &ApInt| one.is_one() && zero.is_zero() && result.ty().is_signless();
    let bit = match is_pair(if_true, if_false) {
        true => condition.into(),
        false => is_pair(if_false, if_true)
            .then(|| Term::binary(&XORI, condition, Term::Constant(AttrId::TRUE)))?,
    };
    Some(if result.ty() == TypeId::I1 { bit } else { Term::cast(&EXTUI, bit, result) })
}

/// A choice between two integers by their order is their minimum or maximum.
pub fn select_extreme(op: Op<'_>) -> Option<Term> {
    let choice = SelectOp(op);
    let test = choice.condition().defined_by(&CMPI)?;
    let choices = (choice.true_value(), choice.false_value());
    let ((lhs, rhs), predicate) = (lhs_and_rhs(test), CmpIOp(test).predicate());
    let is_less = predicate.accepts(Ordering::Less);
    if is_less == predicate.accepts(Ordering::Greater)
        || (choices != (lhs, rhs) && choices != (rhs, lhs))
    {
        return None;
    }
    let (minimum, maximum) =
        if predicate.is_signed() { (&MINSI, &MAXSI) } else { (&MINUI, &MAXUI) };
    Some(Term::binary(if is_less == (choices.0 == lhs) { minimum } else { maximum }, lhs, rhs))
}
