//! Folds of elementwise ops and reductions.

use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, require};

use super::splat::Splat;
use super::{Folding, keeps_type};
use crate::constant_elements;
use crate::ops::{ABS, NEGATE, Opcode};

impl Folding<'_, '_> {
    /// An operand of an elementwise op, if it has the result's type and the others cannot broadcast it.
    fn as_it_is(&self, index: usize) -> Option<Folded> {
        let kept = self.op.operand(index);
        require(kept.type_id() == self.result_type().id())?;
        let dims = kept.ty().shape()?;
        let never_stretches = |other: Value<'_>| {
            let is_unit = |axis| other.ty().shape().and_then(|other| other.get(axis)) == Some(&1);
            other == kept
                || dims.iter().enumerate().all(|(axis, &size)| size != DYNAMIC || is_unit(axis))
        };
        let count = Opcode::of(self.op)?.broadcast_operands();
        self.op.operands().take(count).all(never_stretches).then(|| kept.into())
    }

    /// The other of two operands, if the one at `index` is a splat that leaves it as it is.
    fn without_neutral(&self, index: usize, is_neutral: impl Fn(Splat) -> bool) -> Option<Folded> {
        require(is_neutral(self.splat(index)?))?;
        self.as_it_is(1 - index)
    }

    pub(super) fn add(&self) -> Option<Folded> {
        // Adding +0.0 turns -0.0 into +0.0.
        let is_neutral = |splat: Splat| {
            splat.is_zero() && !matches!(splat, Splat::Float(zero) if !zero.is_negative())
        };
        self.without_neutral(1, is_neutral)
            .or_else(|| self.without_neutral(0, is_neutral))
            .or_else(|| self.of_splats())
    }

    pub(super) fn sub(&self) -> Option<Folded> {
        let is_neutral = |splat: Splat| {
            splat.is_zero() && !matches!(splat, Splat::Float(zero) if zero.is_negative())
        };
        self.without_neutral(1, is_neutral).or_else(|| self.of_splats())
    }

    pub(super) fn mul(&self) -> Option<Folded> {
        let shift = match self.splat(2) {
            Some(Splat::Integer(shift @ 0..=63)) => shift,
            // Only a product of i32 may be shifted.
            None if self.result_type().element() != TypeId::I32 => 0,
            _ => return None,
        };
        // A float times zero is not always zero.
        if (0..2).any(|index| self.splat(index) == Some(Splat::Integer(0))) {
            return self.filled_with(0).map(Folded::from);
        }
        let is_neutral = |splat| match splat {
            Splat::Integer(factor) => i128::from(factor) == 1 << shift,
            Splat::Float(factor) => factor == ApFloat::from_f64(factor.format(), 1.0) && shift == 0,
        };
        self.without_neutral(0, is_neutral)
            .or_else(|| self.without_neutral(1, is_neutral))
            .or_else(|| self.of_splats())
    }

    pub(super) fn intdiv(&self) -> Option<Folded> {
        self.without_neutral(1, |divisor| divisor == Splat::Integer(1)).or_else(|| self.of_splats())
    }

    pub(super) fn equal(&self) -> Option<Folded> {
        let input = self.op.operand(0);
        // A float may be NaN.
        if input == self.op.operand(1) && input.ty().element().is_integer() {
            return self.filled_with(1).map(Folded::from);
        }
        self.of_splats()
    }

    pub(super) fn select(&self) -> Option<Folded> {
        if self.op.operand(1) == self.op.operand(2) {
            return self.as_it_is(1);
        }
        self.as_it_is(if self.splat(0)?.is_zero() { 2 } else { 1 })
    }

    pub(super) fn abs(&self) -> Option<Folded> {
        self.unchanged_if(self.op.operand(0).defined_by(&ABS).is_some())
    }

    pub(super) fn negate(&self) -> Option<Folded> {
        let inner = self.op.operand(0).defined_by(&NEGATE).filter(|&inner| keeps_type(inner))?;
        let element = self.result_type().element();
        // Narrower integers saturate; for these, negating the least value is undefined.
        require(element.is_float() || element == TypeId::I32 || element == TypeId::I64)?;
        // The verifier allows such types no constant zero point but zero.
        let mut zero_points = inner.operands().skip(1).chain(self.op.operands().skip(1));
        zero_points.all(|point| constant_elements(point).is_some()).then(|| inner.operand(0).into())
    }

    pub(super) fn arg_extreme(&self) -> Option<Folded> {
        require(self.has_unit_axis())?;
        self.filled_with(0).map(Folded::from)
    }
}
