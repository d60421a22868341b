//! Patterns of integer arithmetic.

use tilir_ir::num::{ApInt, Overflow};
use tilir_ir::rewrite::require;
use tilir_ir::{AttrId, Op, OpDef, Value};

use super::Term;
use super::cast::common_extension;
use super::compare::comparison;
use crate::matching::{both_orders, both_results, is_int, lhs_and_rhs, scalar_int};
use crate::semantics::Params;
use crate::semantics::int::flags_that_hold;
use crate::types::element_width;
use crate::{
    ADDI, ADDUI_EXTENDED, ANDI, CmpIOp, CmpIPredicate, EXTSI, Evaluator, LatticeOp, MULI, Outcome,
    SUBI, SUBUI_EXTENDED, WrappingOp,
};

/// An op with one scalar constant among its two operands.
struct WithConstant<'a> {
    op: Op<'a>,
    variable: Value<'a>,
    constant: &'a ApInt,
    is_constant_first: bool,
}

impl<'a> WithConstant<'a> {
    #[inline]
    fn of(op: Op<'a>) -> Option<Self> {
        let (lhs, rhs) = lhs_and_rhs(op);
        match scalar_int(rhs) {
            Some(constant) => Some(Self { op, variable: lhs, constant, is_constant_first: false }),
            None if op.is(&SUBI) => Some(Self {
                op,
                variable: rhs,
                constant: scalar_int(lhs)?,
                is_constant_first: true,
            }),
            None => None,
        }
    }

    /// The same for the op that defines the variable, if that is one of `defs`.
    fn inner(&self, defs: &[&OpDef]) -> Option<Self> {
        Self::of(self.variable.defining_op().filter(|&inner| defs.contains(&inner.def()))?)
    }

    fn form(&self) -> Form {
        match (self.op.is(&ADDI), self.is_constant_first) {
            (true, _) => Form::Plus,
            (false, false) => Form::Minus,
            (false, true) => Form::From,
        }
    }
}

/// `x + c`, `x - c` or `c - x`.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plus,
    Minus,
    From,
}

/// The overflow flags of two merged ops: those that both had, less those that the overflow of the
/// merged constant (`wrapped`) invalidates.
fn merged_flags(outer: Op<'_>, inner: Op<'_>, wrapped: Overflow) -> Params {
    let overflow =
        Params::of(outer).overflow & Params::of(inner).overflow & flags_that_hold(wrapped);
    Params { overflow, ..Params::default() }
}

/// Merges two additions or subtractions of constants.
pub fn merge_offsets(op: Op<'_>) -> Option<Term> {
    use Form::{From, Minus, Plus};
    let outer = WithConstant::of(op)?;
    let inner = outer.inner(&[&ADDI, &SUBI])?;
    let (a, b) = (inner.constant, outer.constant);
    let sum = || (a.add(b), a.add_overflow(b));
    let difference = |a: &ApInt, b| (a.sub(b), a.sub_overflow(b));
    // The last column says whether unsigned overflow of the merged constant implies that one of the
    // two ops overflows for every `x`. With `nuw` the result is then poison anyway, so the flag may
    // stay.
    let (form, (constant, wrapped), wrapping_is_poison) = match (inner.form(), outer.form()) {
        (Plus, Plus) => (Plus, sum(), true),
        (Minus, Plus) => (Plus, difference(b, a), false),
        (From, Plus) => (From, sum(), false),
        (Plus, Minus) => (Plus, difference(a, b), false),
        (Minus, Minus) => (Minus, sum(), true),
        (From, Minus) => (From, difference(a, b), true),
        (Plus, From) => (From, difference(b, a), true),
        (Minus, From) => (From, sum(), false),
        (From, From) => (Plus, difference(b, a), false),
    };
    let flags = merged_flags(
        op,
        inner.op,
        Overflow { unsigned: wrapped.unsigned && !wrapping_is_poison, ..wrapped },
    );
    let (x, constant) = (inner.variable, Term::int(op.only_result().ty(), constant)?);
    let merged = match form {
        Plus => Term::binary(&ADDI, x, constant),
        Minus => Term::binary(&SUBI, x, constant),
        From => Term::binary(&SUBI, constant, x),
    };
    Some(merged.with(flags))
}

/// `(x op a) op b` is `x op (a op b)`, for a multiplication or a bitwise op.
pub fn merge_constants(op: Op<'_>) -> Option<Term> {
    let outer = WithConstant::of(op)?;
    let inner = outer.inner(&[op.def()])?;
    let (a, b) = (inner.constant, outer.constant);
    let (Outcome::Value(merged) | Outcome::Violates(merged)) =
        Evaluator::of(op)?.apply(0, &[a, b].map(|it| it.clone().into()))
    else {
        return None;
    };
    // If the factors wrap as unsigned, so does one of the two products for every `x` but zero.
    let flags = merged_flags(
        op,
        inner.op,
        Overflow { signed: op.is(&MULI) && a.mul_overflow(b).signed, unsigned: false },
    );
    Some(
        Term::binary(
            op.def(),
            inner.variable,
            Term::Constant(merged.into_attr(op.only_result().ty())?),
        )
        .with(flags),
    )
}

/// `x + y * -1` is `x - y`.
pub fn add_negation(op: Op<'_>) -> Option<Term> {
    both_orders(op).into_iter().find_map(|(x, product)| {
        let (y, factor) = lhs_and_rhs(product.defined_by(&MULI)?);
        is_int(factor.constant(), ApInt::is_all_ones).then(|| Term::binary(&SUBI, x, y))
    })
}

/// `(x - y) - x` is `0 - y`.
pub fn subtract_minuend(op: Op<'_>) -> Option<Term> {
    let outer = WrappingOp(op);
    let inner = WrappingOp(outer.lhs().defined_by(&SUBI)?);
    require(inner.lhs() == outer.rhs())?;
    let ty = outer.result().ty();
    let zero = Term::int(ty, ApInt::zero(element_width(ty)))?;
    let flags = merged_flags(op, inner.0, Overflow::default());
    Some(Term::binary(&SUBI, zero, inner.rhs()).with(flags))
}

/// A bitwise op on two extensions works on their operands.
pub fn bitwise_before_extension(op: Op<'_>) -> Option<Term> {
    let (lhs, rhs) = common_extension(op)?;
    let [left, right] = [lhs, rhs].map(|extension| Params::of(extension).promise);
    let promise = if op.is(&ANDI) { left || right } else { left && right };
    let narrow = Term::binary(op.def(), lhs.only_operand(), rhs.only_operand());
    Some(
        Term::cast(lhs.def(), narrow, op.only_result())
            .with(Params { promise, ..Params::default() }),
    )
}

/// The negation of a comparison is the inverse comparison.
pub fn invert_comparison(op: Op<'_>) -> Option<Term> {
    let xor = LatticeOp(op);
    let inner = xor.lhs().defined_as::<CmpIOp<'_>>()?;
    (xor.rhs().constant()? == AttrId::TRUE)
        .then(|| comparison(inner.predicate().inverse(), inner.lhs(), inner.rhs()))
}

/// An extended op whose second result is unused is the plain op.
pub fn drop_second_result(op: Op<'_>) -> Option<Term> {
    let plain = [(&ADDUI_EXTENDED, &ADDI), (&SUBUI_EXTENDED, &SUBI)]
        .into_iter()
        .find(|(extended, _)| op.is(extended));
    let ((lhs, rhs), (_, second)) = (lhs_and_rhs(op), both_results(op));
    second.is_unused().then(|| Term::binary(plain.map_or(&MULI, |(_, plain)| plain), lhs, rhs))
}

/// The high half of the signed product `x * 1` is the sign of `x`.
pub fn signed_product_with_one(op: Op<'_>) -> Option<Term> {
    let (x, factor) = lhs_and_rhs(op);
    // As one bit, the constant is -1; and `index` cannot be the result of an extension.
    let width = x.ty().element().as_integer()?.0;
    if width == 1 || !is_int(factor.constant(), ApInt::is_one) {
        return None;
    }
    let is_negative = comparison(CmpIPredicate::Slt, x, Term::int(x.ty(), ApInt::zero(width))?);
    Some(Term::Both(Box::new([x.into(), Term::cast(&EXTSI, is_negative, x)])))
}
