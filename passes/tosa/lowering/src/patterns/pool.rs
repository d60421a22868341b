//! Pools. Padding counts neither towards a maximum nor in the divisor of an average.

use smallvec::smallvec;
use tilir_arith as arith;
use tilir_ir::affine::{AffineExpr, AffineOp};
use tilir_ir::prelude::*;
use tilir_linalg as linalg;
use tilir_tosa::Role;
use tilir_tosa::ops::{AvgPool2d, AvgPool2dAdaptive};

use super::window::Window;
use crate::element::Element;
use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Data, Lowering};

/// The operands of a pooling op of linalg: the padded image, a tensor with the shape of the window,
/// and the results so far.
fn operands(
    l: &mut Lowering<'_, '_>,
    window: &Window,
    image: ValueId,
    [padding, start]: [ValueId; 2],
) -> [ValueId; 3] {
    let (padded, channels) = (window.padded(l, image, padding), l.extent(image, 3));
    let extents = window.positions(l, padded, &[channels]);
    [padded, l.empty(&window.kernel, l.type_of(start)), l.filled(&extents, start)]
}

pub(super) fn max_pool(l: &mut Lowering<'_, '_>) -> Result {
    let (element, which) = (l.element(), l.extremum(true));
    l.require(!matches!(element, Element::Scaled(_)))?;
    let (window, input) = (Window::of_pool(l), l.convert_tensor(l.input(), element.computed()));
    let neutral = l.neutral(which, input.element);
    let [image, shape, start] = operands(l, &window, input.value, [neutral; 2]);
    let pooled = if which.ignores_nan && !element.is_integer() {
        // Every named op propagates NaN. The loops are those of the result, and then of the window.
        let (dim, steps) = (AffineExpr::dim, window.steps());
        let along = |axis: u32| {
            let step = AffineExpr::constant(steps[axis as usize - 1]);
            let corner = AffineExpr::binary(AffineOp::Mul, dim(axis), step);
            AffineExpr::binary(AffineOp::Add, corner, dim(axis + 3))
        };
        let pixels = l.affine_map(6, vec![dim(0), along(1), along(2), dim(3)]);
        let inputs = [(image, pixels), (shape, l.projection(6, 4..6))];
        let outputs = [(start, l.projection(6, 0..4))];
        l.generic(&inputs, &outputs, 6, 4..6, |l, x| {
            smallvec![l.pick(which, input.with(x[2]), x[0])]
        })[0]
    } else {
        let def: &OpDef = match element.is_unsigned() {
            true => &linalg::POOLING_NHWC_MAX_UNSIGNED,
            false => &linalg::POOLING_NHWC_MAX,
        };
        l.sliding(def, &[image, shape], start, [&window.steps(), &window.dilation])
    };
    let pooled = window.thinned(l, input.with(pooled));
    let result = l.convert_tensor(pooled, element);
    l.finish(&[result.value])
}

pub(super) fn avg_pool(l: &mut Lowering<'_, '_>) -> Result {
    let (input, element) = (l.input(), l.element());
    let declared = match_op!(l.op(), {
        op @ AvgPool2d | AvgPool2dAdaptive => Element::of(op.acc_type()),
        _ => None,
    });
    let roles = [Role::InputZeroPoint, Role::OutputZeroPoint];
    let mut all = roles.iter().map(|&role| l.operand(role)).chain([input]);
    let is_one_kind = all.all(|it| it.element.is_integer() == element.is_integer());
    l.require(is_one_kind && !matches!(element, Element::Scaled(_)))?;
    let summed =
        if element.is_integer() { Element::I32 } else { super::accumulator(declared, element) };

    let (window, image) = (Window::of_pool(l), super::summand(l, input, summed));
    let zeros = [l.number(image.element, 0), l.number(summed, 0)];
    let [padded, shape, start] = operands(l, &window, image.value, zeros);
    let def = &linalg::POOLING_NHWC_SUM;
    let sums = l.sliding(def, &[padded, shape], start, [&window.steps(), &window.dilation]);
    let sums = window.thinned(l, Data { value: sums, element: summed });

    let zero_points = element.is_integer().then(|| {
        roles.map(|role| {
            let zero_point = l.scalar(role);
            l.convert(zero_point, Element::I32)
        })
    });
    let sizes = [l.extent(input.value, 1), l.extent(input.value, 2)];
    let result = l.map(&[sums], element, |l, x| {
        let counts = [0, 1].map(|axis| {
            if window.pad[2 * axis..][..2] == [Static(0); 2] {
                return window.kernel[axis];
            }
            let position = Dynamic(l.loop_index(axis + 1));
            let corner = l.times(position, window.stride[axis]);
            let first = l.minus(corner, window.pad[2 * axis]);
            let end = l.plus(first, window.kernel[axis]);
            let (first, end) = (l.larger(first, Static(0)), l.smaller(end, sizes[axis]));
            l.minus(end, first)
        });
        let (count, precise) = (l.product(&counts), summed.precise());
        let count = match count {
            Static(count) => l.number(precise, count),
            Dynamic(count) => l.index_as(count, precise),
        };
        let sum = l.converted(x[0], precise);
        let Some([before, after]) = zero_points else {
            let mean = sum.with(l.binary(&arith::DIVF, sum.value, count));
            return l.convert(mean, element);
        };
        let excess = if l.known(before) == Some(0) { before } else { l.mul(count, before) };
        let centered = l.offset(&arith::SUBI, sum.value, excess);
        let mean = super::rescale::divide(l, centered, count);
        let moved = sum.with(l.offset(&arith::ADDI, mean, after));
        l.saturate(moved, element)
    });
    l.finish(&[result.value])
}
