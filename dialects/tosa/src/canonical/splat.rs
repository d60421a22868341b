//! Constants whose elements are all the same.

use tilir_ir::attrs::Dense;
use tilir_ir::decl::OperandIndex;
use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;

use super::{Folding, is_plain};

/// The one value of a splat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Splat {
    Integer(i64),
    Float(ApFloat),
}

impl Splat {
    pub fn of(constant: Attr<'_>) -> Option<Self> {
        let dense = constant.as_dense().filter(|dense| dense.is_splat())?;
        dense
            .float_at(0)
            .map(Self::Float)
            .or_else(|| dense.stored_i64s()?.next().map(Self::Integer))
    }

    /// Whether it is 0, +0.0 or -0.0.
    pub fn is_zero(self) -> bool {
        match self {
            Self::Integer(value) => value == 0,
            Self::Float(value) => value.is_zero(),
        }
    }
}

impl Folding<'_, '_> {
    /// The value of an operand that is a splat of integers or floats.
    pub(super) fn splat(&self, operand: impl OperandIndex) -> Option<Splat> {
        let index = operand.position_in(self.op);
        self.constants[index].filter(|_| is_plain(self.op.operand(index).ty())).and_then(Splat::of)
    }

    /// The result as a splat of one element of a constant.
    pub(super) fn filled_from(&self, elements: Dense<'_>, index: usize) -> Option<AttrId> {
        self.op.ctx().dense_attr(self.constant_type()?.id(), &*elements.bytes_at(index))
    }

    /// The result as a splat of an integer.
    pub(super) fn filled_with(&self, value: i64) -> Option<AttrId> {
        self.op.ctx().dense_from_i64s(self.constant_type()?.id(), &[value])
    }
}
