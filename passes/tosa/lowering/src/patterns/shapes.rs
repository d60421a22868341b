//! Ops on `!tosa.shape`, which becomes a tensor of `index`.

use tilir_arith::{self as arith, CmpIPredicate};
use tilir_cf as cf;
use tilir_ir::prelude::*;
use tilir_math as math;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, ops};

use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Extent, Extents, Lowering};

pub(super) fn expression(l: &mut Lowering<'_, '_>) -> Result {
    let values: Extents = match l.opcode() {
        Opcode::ConstShape => {
            let values = tilir_tosa::shape_values(l.op().only_result()).unwrap_or_default();
            values.into_iter().map(Static).collect()
        }
        Opcode::Dim => Extents::from_elem(l.extent(l.input().value, l.axis()), 1),
        Opcode::ConcatShape => (0..l.op().num_operands()).flat_map(|at| l.shape(at)).collect(),
        Opcode::SliceShape => {
            let keys = ops::SliceShape::OPERANDS;
            let (all, start) = (l.shape(keys.input), l.scalar(keys.start));
            let (start, list) = (l.as_extent(start.value), l.rw.converted_operands()[0]);
            let length = shape_length(l.op().only_result().ty()).unwrap_or_default() as i64;
            let value = |offset| {
                let at = l.plus(start, Static(offset));
                let known = usize::try_from(at.stored()).ok().and_then(|at| all.get(at).copied());
                known.unwrap_or_else(|| Dynamic(l.element_at(list, &[at])))
            };
            (0..length).map(value).collect()
        }
        opcode => {
            let left = l.shape(0);
            let right = if l.op().num_operands() == 2 { l.shape(1) } else { left.clone() };
            left.into_iter().zip(right).map(|(a, b)| compute(l, opcode, a, b)).collect()
        }
    };
    let result = l.list(&values);
    l.finish(&[result])
}

/// One value of an elementwise op on shapes. A unary op ignores `b`.
fn compute(l: &mut Lowering<'_, '_>, opcode: Opcode, a: Extent, b: Extent) -> Extent {
    match opcode {
        Opcode::AddShape => l.plus(a, b),
        Opcode::SubShape => l.minus(a, b),
        Opcode::MulShape => l.times(a, b),
        Opcode::DivFloorShape => l.over(a, b),
        Opcode::DivCeilShape => {
            let almost = l.minus(b, Static(1));
            let raised = l.plus(a, almost);
            l.over(raised, b)
        }
        Opcode::ModShape => l.remainder(a, b),
        Opcode::MaxShape => l.larger(a, b),
        Opcode::MinShape => l.smaller(a, b),
        Opcode::Exp2Shape => {
            l.combine(&arith::SHLI, |_, by| 2i64.checked_pow(by.try_into().ok()?), [Static(1), a])
        }
        Opcode::Log2CeilShape => {
            let less = l.minus(a, Static(1));
            significant_bits(l, less)
        }
        Opcode::Log2FloorShape => {
            let bits = significant_bits(l, a);
            l.minus(bits, Static(1))
        }
        _ => unreachable!("{opcode:?} has another pattern"),
    }
}

fn significant_bits(l: &mut Lowering<'_, '_>, number: Extent) -> Extent {
    let zeros = match number {
        Static(number) => Static(number.leading_zeros().into()),
        Dynamic(number) => {
            let number = l.index_cast(number, TypeId::I64);
            let zeros = l.unary(&math::CTLZ, number);
            l.as_extent(zeros)
        }
    };
    l.minus(Static(64), zeros)
}

pub(super) fn assert_equal(l: &mut Lowering<'_, '_>) -> Result {
    let broadcasts = ops::AssertEqualShape(l.op()).allow_broadcast();
    let is_one = |extent| broadcasts && extent == Static(1);
    let pairs = l.shape(0).into_iter().zip(l.shape(1));
    for (a, b) in pairs.filter(|&(a, b)| a != b && !is_one(a) && !is_one(b)) {
        let mut agree = l.holds(a, CmpIPredicate::Eq, b);
        for extent in [a, b].into_iter().filter(|it| broadcasts && matches!(it, Dynamic(_))) {
            let is_one = l.holds(extent, CmpIPredicate::Eq, Static(1));
            agree = l.binary(&arith::ORI, agree, is_one);
        }
        l.create(cf::ASSERT::build(l.ctx, agree, "two shapes do not agree".as_bytes()));
    }
    l.finish(&[])
}
