//! The values of integer ops on constants.
//!
//! Analyses use them to find constant addresses and offsets. The dialect makes no constants from
//! them, so canonicalization leaves the arithmetic as it is written.

use tilir_ir::num::ApInt;
use tilir_ir::rewrite::{Fold, Folded};
use tilir_ir::{Op, match_op};

use super::*;

pub(super) static VALUE: Fold = Fold(|op, _| Some(Constant(op).value().into()));

pub(super) static CAST: Fold = Fold(|op, constants| {
    let [Some(source)] = constants else { return None };
    let (source, ty) = (source.as_int()?, op.only_result().ty());
    let width = if ty.is_index() { 64 } else { ty.as_integer()?.0 };
    let resize = if is_unsigned(op) { ApInt::resize_unsigned } else { ApInt::resize_signed };
    Some(result(op, resize(source, width)))
});

pub(super) static NEGATION: Fold =
    Fold(|op, constants| Some(result(op, constants[NegI::OPERANDS.value]?.as_int()?.neg())));

pub(super) static CHOICE: Fold = Fold(|op, constants| {
    let is_false = constants[Select::OPERANDS.condition]?.as_int()?.is_zero();
    Some(if is_false { Select(op).false_value() } else { Select(op).true_value() }.into())
});

pub(super) static BINARY: Fold = Fold(|op, constants| {
    let [Some(lhs), Some(rhs)] = constants else { return None };
    Some(result(op, binary(op, lhs.as_int()?, rhs.as_int()?)?))
});

fn binary(op: Op<'_>, lhs: &ApInt, rhs: &ApInt) -> Option<ApInt> {
    type Compute = fn(&ApInt, &ApInt) -> ApInt;
    let plain: [(_, Compute); 6] = [
        (&ADDI, ApInt::add),
        (&SUBI, ApInt::sub),
        (&MULI, ApInt::mul),
        (&AND, ApInt::and),
        (&OR, ApInt::or),
        (&XOR, ApInt::xor),
    ];
    if let Some((_, compute)) = plain.iter().find(|(def, _)| op.is(def)) {
        return Some(compute(lhs, rhs));
    }
    let read = |value: &ApInt| {
        if is_unsigned(op) {
            value.to_u64().map(i128::from)
        } else {
            value.to_i64().map(i128::from)
        }
    };
    let (a, b) = (read(lhs)?, read(rhs)?);
    let count = || u32::try_from(b).ok().filter(|&count| count < lhs.width().min(64));
    let floor = |a: i128| Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)));
    let value = match op {
        _ if op.is(&SHL) => a << count()?,
        _ if op.is(&SHR) => a >> count()?,
        _ if op.is(&DIVI) => a.checked_div(b)?,
        _ if op.is(&REMI) => a.checked_rem(b)?,
        _ if op.is(&FLOORDIV) => floor(a)?,
        _ if op.is(&CEILDIV) => -floor(-a)?,
        _ if op.is(&MAXI) => a.max(b),
        _ if op.is(&MINI) => a.min(b),
        _ => return None,
    };
    Some(ApInt::from_i128(lhs.width(), value))
}

fn is_unsigned(op: Op<'_>) -> bool {
    match_op!(op, {
        it @ SignedArithmetic | ExtI | IndexCast => it.signedness() == IntSignedness::Unsigned,
        _ => false,
    })
}

fn result(op: Op<'_>, value: ApInt) -> Folded {
    op.ctx().apint_attr(op.only_result().type_id(), value).into()
}
