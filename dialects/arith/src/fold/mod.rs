//! Folders: rewrites that make no new op but a constant.
//!
//! They give the same IR as upstream's, so some that would be sound are left out.

pub(crate) mod cast;
pub(crate) mod compare;
mod constants;
pub(crate) mod float;
pub(crate) mod int;

use tilir_ir::num::ApInt;
use tilir_ir::rewrite::{Constants, Folded, require};
use tilir_ir::{AttrId, Op, OpState, Value};

use crate::Number;
use crate::matching::{is_int, is_well_founded};
use crate::semantics::Params;
use crate::types::element_width;

/// The [`Fold`](tilir_ir::rewrite::Fold) interface for a function of this module.
macro_rules! folder {
    ($($path:ident)::+) => {
        &tilir_ir::rewrite::Fold(|op, constants| {
            $crate::fold::$($path)::+($crate::fold::Site { op, constants })
        })
    };
}
pub(crate) use folder;

/// The op's one result is `known`.
fn to(known: impl Into<Folded>) -> Option<Folded> {
    Some(known.into())
}

/// An op to fold, and the constants of its operands.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub op: Op<'a>,
    pub constants: &'a Constants<'a>,
}

impl Site<'_> {
    /// Whether every element of an operand is an integer that passes `test`.
    #[inline]
    fn is(self, operand: usize, test: impl FnOnce(&ApInt) -> bool) -> bool {
        is_int(self.constants[operand], test)
    }

    /// A constant for an integer result, with `value` in every element. A dynamic shape has none.
    fn filled(self, result: usize, value: i64) -> Option<AttrId> {
        let ty = self.op.result(result).ty();
        Number::from(ApInt::from_i64(element_width(ty), value)).into_attr(ty)
    }

    /// The op stays, with other operands and flags.
    fn updated(self, operands: &[Value<'_>], params: Params) -> Option<Folded> {
        require(is_well_founded(self.op))?;
        let operands = operands.iter().map(|operand| operand.id()).collect();
        Some(Folded::update(
            params.set_on(self.op.ctx(), OpState { operands, ..OpState::like(self.op) }),
        ))
    }
}
