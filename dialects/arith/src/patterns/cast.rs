//! Patterns of casts.

use tilir_ir::num::{ApFloat, ApInt, RoundingMode};
use tilir_ir::{Op, OpDef, Value};

use super::Term;
use crate::matching::{is_int, lhs_and_rhs};
use crate::semantics::Params;
use crate::types::element_width;
use crate::{
    BITCAST, EXTSI, EXTUI, INDEX_CAST, IntegerOverflowFlags, SHRSI, SHRUI, SITOFP, TRUNCI, UITOFP,
};

/// One cast in place of `op` and of the cast `inner` before it, with the flags of the latter.
fn merged(def: &'static OpDef, inner: Op<'_>, op: Op<'_>) -> Term {
    Term::cast(def, inner.only_operand(), op.only_result()).with(Params::of(inner))
}

/// The sign or zero extension that defines a value.
fn extension(value: Value<'_>) -> Option<Op<'_>> {
    value.defining_op().filter(|inner| inner.is(&EXTSI) || inner.is(&EXTUI))
}

/// The ops that define both operands, if they extend the same type in the same way.
pub(super) fn common_extension(op: Op<'_>) -> Option<(Op<'_>, Op<'_>)> {
    let (lhs, rhs) = lhs_and_rhs(op);
    let (lhs, rhs) = (extension(lhs)?, extension(rhs)?);
    (lhs.is(rhs.def()) && lhs.only_operand().type_id() == rhs.only_operand().type_id())
        .then_some((lhs, rhs))
}

/// `extsi(extui(x))` is `extui(x)`, since a zero extension is never negative.
pub fn sign_extend_zero_extension(op: Op<'_>) -> Option<Term> {
    Some(merged(&EXTUI, op.only_operand().defined_by(&EXTUI)?, op))
}

/// `trunci(ext(x))` is a shorter extension of `x` if the result is still wider than `x`.
pub fn shorten_extension(op: Op<'_>) -> Option<Term> {
    let inner = extension(op.only_operand())?;
    (element_width(inner.only_operand().ty()) < element_width(op.only_result().ty()))
        .then(|| merged(inner.def(), inner, op))
}

/// `trunci(shrsi(x, c))` is `trunci(shrui(x, c))` if the truncation drops exactly the `c` bits that
/// were shifted in.
pub fn truncate_signed_shift(op: Op<'_>) -> Option<Term> {
    let shift = op.only_operand().defined_by(&SHRSI)?;
    let (value, count) = lhs_and_rhs(shift);
    let dropped = element_width(value.ty()) - element_width(op.only_result().ty());
    if !is_int(count.constant(), |count| count.to_u64() == Some(dropped.into())) {
        return None;
    }
    // The bits become zeros, which for a negative value no longer repeat its sign.
    let flags = Some(Params::of(op))
        .filter(|flags| flags.overflow != IntegerOverflowFlags::NSW)
        .unwrap_or_default();
    Some(
        Term::cast(
            &TRUNCI,
            Term::binary(&SHRUI, value, count).with(Params::of(shift)),
            op.only_result(),
        )
        .with(flags),
    )
}

/// A cast to or from `index` and back is the identity if the first drops no bits.
pub fn index_round_trip(op: Op<'_>) -> Option<Term> {
    let (middle, source) =
        (op.only_operand(), op.only_operand().defined_by(op.def())?.only_operand());
    let is_identity = source.ty() == op.only_result().ty()
        && element_width(middle.ty()) >= element_width(source.ty());
    is_identity.then(|| source.into())
}

/// A cast to `index` already extends its input, so an extension before it is redundant.
pub fn index_of_extension(op: Op<'_>) -> Option<Term> {
    let extension = if op.is(&INDEX_CAST) { &EXTSI } else { &EXTUI };
    Some(merged(op.def(), op.only_operand().defined_by(extension)?, op))
}

/// An integer extension before a cast to a float is redundant.
pub fn float_of_extension(op: Op<'_>) -> Option<Term> {
    let inner = extension(op.only_operand())?;
    if inner.is(&EXTUI) {
        Some(merged(&UITOFP, inner, op))
    } else {
        op.is(&SITOFP).then(|| merged(&SITOFP, inner, op))
    }
}

/// A cast from an integer to a float, and what it makes of the smallest and the largest integer.
pub(super) struct IntToFloat<'a> {
    pub op: Op<'a>,
    pub signed: bool,
    pub width: u32,
    pub lowest: ApFloat,
    pub highest: ApFloat,
    /// Whether the format holds every integer of the type.
    pub is_exact: bool,
}

impl<'a> IntToFloat<'a> {
    /// The cast that defines a value.
    pub fn defining(value: Value<'a>) -> Option<Self> {
        let op = value.defining_op().filter(|op| op.is(&SITOFP) || op.is(&UITOFP))?;
        let (signed, width) = (op.is(&SITOFP), element_width(op.only_operand().ty()));
        let format = op.only_result().ty().element().as_float()?;
        let bounds = match signed {
            true => [ApInt::signed_min(width), ApInt::signed_max(width)],
            false => [ApInt::zero(width), ApInt::all_ones(width)],
        };
        let [lowest, highest] = bounds
            .map(|bound| ApFloat::from_int(format, &bound, signed, RoundingMode::NearestEven));
        let is_exact = lowest.is_exact && highest.is_exact && format.has_zero();
        Some(Self { op, signed, width, lowest: lowest.value, highest: highest.value, is_exact })
    }
}

/// An integer that became a float without rounding may go straight to the narrower format.
pub fn truncate_converted_integer(op: Op<'_>) -> Option<Term> {
    let cast = IntToFloat::defining(op.only_operand()).filter(|cast| cast.is_exact)?;
    Params::of(op).rounding.is_none().then(|| merged(cast.op.def(), cast.op, op))
}

/// Two bitcasts are one.
pub fn merge_bitcasts(op: Op<'_>) -> Option<Term> {
    let inner = op.only_operand().defined_by(&BITCAST)?;
    // A memref of dynamic size can lie between two whose sizes contradict each other.
    inner
        .only_operand()
        .ty()
        .has_compatible_shape(op.only_result().ty())
        .then(|| merged(&BITCAST, inner, op))
}
