//! Fourier transforms, as sums along the rows and then along the columns.

use std::f64::consts::TAU;

use smallvec::smallvec;
use tilir_arith::{self as arith, CmpIPredicate};
use tilir_ir::prelude::*;
use tilir_math as math;
use tilir_tosa::ops;

use crate::element::Element;
use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Data, Extent, Lowering};

pub(super) fn fft(l: &mut Lowering<'_, '_>) -> Result {
    let element = l.element();
    l.require(matches!(element, Element::Float(_)))?;
    let is_inverse = l.op().cast::<ops::Fft2d>().is_some_and(|op| op.inverse());
    let parts: Vec<Data> = (0..l.op().num_operands()).map(|position| l.operand(position)).collect();
    let (height, mut width) = (l.extent(parts[0].value, 1), l.extent(parts[0].value, 2));
    if parts.len() == 1 {
        let half = l.over(width, Static(2));
        width = l.plus(half, Static(1));
    }
    let rows = transform(l, &parts, 2, width, is_inverse);
    let both = transform(l, &rows, 1, height, is_inverse);
    let results = both.map(|part| l.convert_tensor(part, element).value);
    l.finish(&results)
}

/// The first `count` frequencies along an axis, from a real part and perhaps an imaginary one.
fn transform(
    l: &mut Lowering<'_, '_>,
    parts: &[Data],
    axis: usize,
    count: Extent,
    is_inverse: bool,
) -> [Data; 2] {
    let element = parts[0].element.precise();
    let mut extents = l.extents(parts[0].value);
    let (length, zero) = (std::mem::replace(&mut extents[axis], count), l.number(element, 0));
    // The last loop runs along the axis in the input.
    let read = l.projection(4, (0..3).map(|other| if other == axis { 3 } else { other }));
    let inputs: Vec<_> = parts.iter().map(|part| (part.value, read)).collect();
    let outputs = [(); 2].map(|()| (l.filled(&extents, zero), l.projection(4, 0..3)));
    let sums = l.generic(&inputs, &outputs, 4, 3..4, |l, x| {
        let [frequency, time] = [axis, 3].map(|axis| Dynamic(l.loop_index(axis)));
        let turns = l.times(frequency, time);
        let [cos, sin] = root_of_unity(l, [turns, length], is_inverse, element);
        let real = l.convert(parts[0].with(x[0]), element);
        let mut term = [l.mul(real, cos), l.mul(real, sin)];
        if let Some(part) = parts.get(1) {
            let imaginary = l.convert(part.with(x[1]), element);
            let turned = [l.mul(imaginary, sin), l.mul(imaginary, cos)];
            term = [l.sub(term[0], turned[0]), l.add(term[1], turned[1])];
        }
        smallvec![l.add(x[parts.len()], term[0]), l.add(x[parts.len() + 1], term[1])]
    });
    [0, 1].map(|part| Data { value: sums[part], element })
}

/// The cosine and sine of `steps / length` turns. Half a turn has a sine of exactly zero, so that
/// the frequencies which must be real are.
fn root_of_unity(
    l: &mut Lowering<'_, '_>,
    [steps, length]: [Extent; 2],
    is_inverse: bool,
    element: Element,
) -> [ValueId; 2] {
    let steps = l.remainder(steps, length);
    let [part, whole] = [steps, length].map(|extent| {
        let index = l.index(extent);
        l.index_as(index, element)
    });
    let turn = l.float(element.stored(l.ctx), if is_inverse { TAU } else { -TAU });
    let fraction = l.binary(&arith::DIVF, part, whole);
    let angle = l.mul(fraction, turn);
    let (cos, sin) = (l.unary(&math::COS, angle), l.unary(&math::SIN, angle));
    let (twice, zero) = (l.plus(steps, steps), l.number(element, 0));
    let is_half = l.holds(twice, CmpIPredicate::Eq, length);
    [cos, l.select(is_half, zero, sin)]
}
