//! Short forms for the arith ops that the passes emit.

use tilir_arith::{CMPI, CONSTANT, CmpIPredicate, IntegerOverflowFlags, SELECT, WrappingOp};
use tilir_ir::num::{ApInt, Number};
use tilir_ir::prelude::*;

/// Builds arith ops.
pub(crate) trait Arithmetic {
    /// A constant of a type with a static shape, with `value` in each element.
    fn splat(&mut self, ty: TypeId, value: i64) -> ValueId;
    /// A [`splat`](Self::splat) of the type of a value.
    fn like(&mut self, other: ValueId, value: i64) -> ValueId;
    fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId;
    fn flagged(
        &mut self,
        def: &'static OpDef,
        lhs: ValueId,
        rhs: ValueId,
        flags: IntegerOverflowFlags,
    ) -> ValueId;
    fn compare(&mut self, predicate: CmpIPredicate, lhs: ValueId, rhs: ValueId) -> ValueId;
    fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId;
    /// A cast that changes the type of the elements.
    fn cast(&mut self, def: &'static OpDef, input: ValueId, element: TypeId) -> ValueId;
}

impl Arithmetic for Builder<'_> {
    fn splat(&mut self, ty: TypeId, value: i64) -> ValueId {
        let (ctx, ty) = (self.ctx(), self.ctx().ty(ty));
        let bits = ApInt::from_i64(ty.element().width().unwrap_or_default(), value);
        let value = Number::from(bits).into_attr(ty).expect("the shape is static");
        self.create_value(CONSTANT::build(ctx, ctx.attr(value)))
    }

    fn like(&mut self, other: ValueId, value: i64) -> ValueId {
        self.splat(self.ir.value(other).type_id(), value)
    }

    fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.value(def, |state| state.operands(&[lhs, rhs]))
    }

    fn flagged(
        &mut self,
        def: &'static OpDef,
        lhs: ValueId,
        rhs: ValueId,
        flags: IntegerOverflowFlags,
    ) -> ValueId {
        let state = OpState::grouped(def, &[&[lhs], &[rhs]]);
        self.create_value(state.with(self.ctx(), WrappingOp::ATTRS.overflow, flags))
    }

    fn compare(&mut self, predicate: CmpIPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.create_value(CMPI::build(self.ctx(), lhs, rhs, predicate))
    }

    fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        self.create_value(SELECT::build(condition, if_true, if_false))
    }

    fn cast(&mut self, def: &'static OpDef, input: ValueId, element: TypeId) -> ValueId {
        let ty = self.ir.value(input).ty().with_element(element);
        self.value(def, |state| state.operands(&[input]).results(&[ty]))
    }
}
