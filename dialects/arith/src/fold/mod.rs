//! Folders: rewrites that make no new op but a constant.
//!
//! They give the same IR as upstream's, so some that would be sound are left out.

pub(crate) mod cast;
pub(crate) mod compare;
pub(crate) mod constants;
pub(crate) mod float;
pub(crate) mod int;

use tilir_ir::decl::OperandKey;
use tilir_ir::num::ApInt;
use tilir_ir::rewrite::{Constants, Folded, require};
use tilir_ir::{AttrId, Op, OpState, Value};

use crate::matching::{is_acyclic, is_int};
use crate::semantics::Params;
use crate::types::element_width;
use crate::{Number, WrappingOp};

/// The [`Fold`](tilir_ir::rewrite::Fold) interface for a function of this module.
macro_rules! folder {
    ($($path:ident)::+) => {
        &tilir_ir::rewrite::Fold(|op, constants| {
            $crate::fold::$($path)::+($crate::fold::Folding { op, constants })
        })
    };
}
pub(crate) use folder;

/// The op's one result is `known`.
fn to(known: impl Into<Folded>) -> Option<Folded> {
    Some(known.into())
}

/// The keys of `lhs` and `rhs`, which every family of binary ops declares alike.
const LHS: OperandKey = WrappingOp::OPERANDS.lhs;
const RHS: OperandKey = WrappingOp::OPERANDS.rhs;

/// A constant for an integer result, with `value` in every element. A dynamic shape has none.
fn filled(result: Value<'_>, value: i64) -> Option<AttrId> {
    Number::from(ApInt::from_i64(element_width(result.ty()), value)).into_attr(result.ty())
}

/// An op to fold, and the constants of its operands.
#[derive(Clone, Copy)]
pub(crate) struct Folding<'a> {
    pub op: Op<'a>,
    pub constants: &'a Constants<'a>,
}

impl<'a> Folding<'a> {
    #[inline]
    fn operand(self, operand: OperandKey) -> Value<'a> {
        self.op.operand(operand.position())
    }

    /// Whether every element of an operand is an integer that passes `test`.
    #[inline]
    fn is(self, operand: OperandKey, test: impl FnOnce(&ApInt) -> bool) -> bool {
        is_int(self.constants[operand], test)
    }

    /// The op's one result has the integer `value` in every element.
    fn splat_result(self, value: i64) -> Option<Folded> {
        to(filled(self.op.only_result(), value)?)
    }

    /// The op stays, with other operands and flags.
    fn updated(self, operands: &[Value<'_>], params: Params) -> Option<Folded> {
        require(is_acyclic(self.op))?;
        let operands = operands.iter().map(|operand| operand.id()).collect();
        Some(Folded::update(
            params.set_on(self.op.ctx(), OpState { operands, ..OpState::like(self.op) }),
        ))
    }
}
