//! Folds of elementwise ops and reductions.

use tilir_ir::decl::OperandKey;
use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, require};

use super::splat::Splat;
use super::{Folding, with_result_type};
use crate::ops::{ABS, Binary, Comparison, IntDiv, Mul, Negate, Select};
use crate::{Role, constant_elements};

impl Folding<'_, '_> {
    /// An operand of an elementwise op, if it has the result's type and the others cannot broadcast it.
    fn forward(&self, operand: OperandKey) -> Option<Folded> {
        let kept = with_result_type(self.op, self.op.operand(operand.position()))?;
        let dims = kept.ty().shape()?;
        let never_broadcasts_it = |other: Value<'_>| {
            let is_unit = |axis| other.ty().shape().and_then(|other| other.get(axis)) == Some(&1);
            other == kept
                || dims.iter().enumerate().all(|(axis, &size)| size != DYNAMIC || is_unit(axis))
        };
        self.opcode.operands(self.op, Role::Broadcast).all(never_broadcasts_it).then(|| kept.into())
    }

    /// The operand `kept`, if `other` is a splat of the op's identity element.
    fn forward_if(
        &self,
        kept: OperandKey,
        other: OperandKey,
        is_identity: impl Fn(Splat) -> bool,
    ) -> Option<Folded> {
        require(is_identity(self.splat(other)?))?;
        self.forward(kept)
    }

    pub(super) fn add(&self) -> Option<Folded> {
        // Adding +0.0 turns -0.0 into +0.0.
        let is_identity = |splat: Splat| {
            splat.is_zero() && !matches!(splat, Splat::Float(zero) if !zero.is_negative())
        };
        let keys = Binary::OPERANDS;
        self.forward_if(keys.input1, keys.input2, is_identity)
            .or_else(|| self.forward_if(keys.input2, keys.input1, is_identity))
            .or_else(|| self.evaluate_splats())
    }

    pub(super) fn sub(&self) -> Option<Folded> {
        let is_identity = |splat: Splat| {
            splat.is_zero() && !matches!(splat, Splat::Float(zero) if zero.is_negative())
        };
        let keys = Binary::OPERANDS;
        self.forward_if(keys.input1, keys.input2, is_identity).or_else(|| self.evaluate_splats())
    }

    pub(super) fn mul(&self) -> Option<Folded> {
        let keys = Mul::OPERANDS;
        let shift = match self.splat(keys.shift) {
            Some(Splat::Integer(shift @ 0..=63)) => shift,
            // Only a product of i32 may be shifted.
            None if self.result_type().element() != TypeId::I32 => 0,
            _ => return None,
        };
        // A float times zero is not always zero.
        if [keys.input1, keys.input2]
            .iter()
            .any(|&factor| self.splat(factor) == Some(Splat::Integer(0)))
        {
            return self.filled_with(0).map(Folded::from);
        }
        let is_identity = |splat| match splat {
            Splat::Integer(factor) => i128::from(factor) == 1 << shift,
            Splat::Float(factor) => factor == ApFloat::from_f64(factor.format(), 1.0) && shift == 0,
        };
        self.forward_if(keys.input2, keys.input1, is_identity)
            .or_else(|| self.forward_if(keys.input1, keys.input2, is_identity))
            .or_else(|| self.evaluate_splats())
    }

    pub(super) fn intdiv(&self) -> Option<Folded> {
        let keys = IntDiv::OPERANDS;
        self.forward_if(keys.input1, keys.input2, |divisor| divisor == Splat::Integer(1))
            .or_else(|| self.evaluate_splats())
    }

    pub(super) fn equal(&self) -> Option<Folded> {
        let input = Comparison(self.op).input1();
        // A float may be NaN.
        if input == Comparison(self.op).input2() && input.ty().element().is_integer() {
            return self.filled_with(1).map(Folded::from);
        }
        self.evaluate_splats()
    }

    pub(super) fn select(&self) -> Option<Folded> {
        let (select, keys) = (Select(self.op), Select::OPERANDS);
        let takes_first = select.input2() == select.input3() || !self.splat(keys.input1)?.is_zero();
        self.forward(if takes_first { keys.input2 } else { keys.input3 })
    }

    pub(super) fn abs(&self) -> Option<Folded> {
        self.unchanged_if(self.input().defined_by(&ABS).is_some())
    }

    pub(super) fn negate(&self) -> Option<Folded> {
        let inner = self.input().defined_as::<Negate>()?;
        let input = with_result_type(inner.0, inner.input1())?;
        let element = self.result_type().element();
        // Narrower integers saturate; for these, negating the least value is undefined.
        require(element.is_float() || element == TypeId::I32 || element == TypeId::I64)?;
        // The verifier allows such types no constant zero point but zero.
        let mut zero_points =
            [inner, Negate(self.op)].into_iter().flat_map(|op| [op.input1_zp(), op.output_zp()]);
        zero_points.all(|point| constant_elements(point).is_some()).then(|| input.into())
    }

    pub(super) fn arg_extreme(&self) -> Option<Folded> {
        require(self.has_unit_axis())?;
        self.filled_with(0).map(Folded::from)
    }
}
