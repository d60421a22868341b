//! `tosa.resize`.

use tilir_arith::{self as arith, CmpIPredicate};
use tilir_ir::prelude::*;
use tilir_tosa::{ResizeMode, ops};

use crate::element::Element;
use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Data, Extent, Lowering};

/// Where an output lies along one axis of the input.
#[derive(Clone, Copy)]
struct Sample {
    /// The pixels on both sides.
    neighbours: [Extent; 2],
    /// How far it lies past the first, in parts of which `unit` make a pixel.
    past: Extent,
    unit: Extent,
}

pub(super) fn resize(l: &mut Lowering<'_, '_>) -> Result {
    let (input, element, keys) = (l.input(), l.element(), ops::Resize::OPERANDS);
    let is_nearest = ops::Resize(l.op()).mode() == ResizeMode::NearestNeighbor;
    let keeps_blocks = is_nearest && input.element == element;
    let is_plain = keeps_blocks || !matches!(element, Element::Scaled(_));
    l.require(is_plain && (is_nearest || input.element.is_integer() == element.is_integer()))?;
    let [scale, offset, border] = [keys.scale, keys.offset, keys.border].map(|key| l.shape(key));
    let mut extents = l.extents(input.value);
    let lasts = [1, 2].map(|axis| l.minus(extents[axis], Static(1)));
    for axis in 0..2 {
        let (span, margin) =
            (l.times(lasts[axis], scale[2 * axis]), l.minus(border[axis], offset[axis]));
        let reach = l.plus(span, margin);
        let steps = l.over(reach, scale[2 * axis + 1]);
        extents[axis + 1] = l.plus(steps, Static(1));
    }
    let extents = l.refined(extents);
    let result = l.generate(&extents, element, |l, at| {
        let [y, x] = [0, 1].map(|axis| {
            let (unit, scaled) = (scale[2 * axis], l.times(at[axis + 1], scale[2 * axis + 1]));
            let position = l.plus(scaled, offset[axis]);
            let first = l.combine(&arith::FLOORDIVSI, |_, _| None, [position, unit]);
            let (start, second) = (l.times(first, unit), l.plus(first, Static(1)));
            let neighbours = [first, second].map(|pixel| {
                let raised = l.larger(pixel, Static(0));
                l.smaller(raised, lasts[axis])
            });
            Sample { neighbours, past: l.minus(position, start), unit }
        });
        let pixel = |l: &mut Lowering<'_, '_>, y, x, element| {
            let found = input.with(l.element_at(input.value, &[at[0], y, x, at[3]]));
            l.converted(found, element)
        };
        if is_nearest {
            let (y, x) = (nearest(l, y), nearest(l, x));
            return pixel(l, y, x, element).value;
        }
        let precise = element.precise();
        let (down, across) = (weights(l, y, precise), weights(l, x, precise));
        let rows = y.neighbours.map(|row| {
            let pixels = x.neighbours.map(|column| pixel(l, row, column, precise).value);
            weighted_sum(l, pixels, across)
        });
        let value = weighted_sum(l, rows, down);
        l.convert(Data { value, element: precise }, element)
    });
    l.finish(&[result])
}

/// The nearer neighbour, or the second if both are as near.
fn nearest(l: &mut Lowering<'_, '_>, sample: Sample) -> Extent {
    let twice = l.plus(sample.past, sample.past);
    let is_second = l.holds(twice, CmpIPredicate::Sge, sample.unit);
    let [first, second] = sample.neighbours.map(|pixel| l.index(pixel));
    Dynamic(l.select(is_second, second, first))
}

/// The weights of both neighbours. For floats they add up to 1, and for integers to the unit.
fn weights(l: &mut Lowering<'_, '_>, sample: Sample, element: Element) -> [ValueId; 2] {
    let rest = l.minus(sample.unit, sample.past);
    let [first, second, unit] = [rest, sample.past, sample.unit].map(|part| {
        let part = l.index(part);
        l.index_as(part, element)
    });
    [first, second]
        .map(|it| if element.is_integer() { it } else { l.binary(&arith::DIVF, it, unit) })
}

fn weighted_sum(l: &mut Lowering<'_, '_>, values: [ValueId; 2], weights: [ValueId; 2]) -> ValueId {
    let [first, second] = [0, 1].map(|side| l.mul(values[side], weights[side]));
    l.add(first, second)
}
