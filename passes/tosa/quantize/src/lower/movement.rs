//! Layers that pick elements without changing them.

use tilir_tosa::ops;

use super::{Lowering, Quantized};
use crate::encoding::{Encoding, Interval};
use crate::graph::{self, dims, is_constant, is_float};
use crate::layers::Layer;

impl Lowering<'_> {
    pub(super) fn movement(&mut self, layer: &Layer<'_>) -> Quantized {
        // A table of embeddings gets the encoding that suits the rows that are taken from it.
        let input = match is_constant(layer.input()) {
            true => return self.join(layer),
            false => self.input(layer),
        };
        if layer.op.is(&ops::RESHAPE) { input } else { self.pick(layer, input.encoding) }
    }

    pub(super) fn join(&mut self, layer: &Layer<'_>) -> Quantized {
        let ranges = layer.inputs.iter().map(|&input| self.range(layer, input));
        let bounds = ranges.reduce(Interval::hull);
        // The inputs were told the encoding that is chosen from the readers alone.
        let agreed = self.demands.encoding(layer.result().id(), None, &|_| None);
        let encoding = match agreed {
            Some(encoding) if layer.inputs.len() > 1 => encoding,
            _ => self.choose(layer.result(), bounds),
        };
        self.fill(layer, encoding).unwrap_or_else(|| self.pick(layer, encoding))
    }

    /// Fills the positions of a constant mask with one number by clamping them to it, since Ethos-U55 has no select.
    fn fill(&mut self, layer: &Layer<'_>, encoding: Encoding) -> Option<Quantized> {
        let select = layer.op.cast::<ops::Select>()?;
        let (mask, fills_true) = (select.input1(), is_constant(select.input2()));
        let (filler, input) = match fills_true {
            true => (select.input2(), select.input3()),
            false => (select.input3(), select.input2()),
        };
        let (flags, filler) = (graph::constant_numbers(mask)?, graph::splat(filler)?);
        if dims(input) != dims(layer.result()) {
            return None;
        }
        let (width, code) = (encoding.width, encoding.code(filler));
        let (encoded, shape) = (self.encoded(input, encoding), dims(input));
        let mut value = self.shaped(encoded, shape);
        for (is_upper, open) in [(true, width.largest()), (false, width.least())] {
            // Every code is already within such a bound.
            if code == open {
                continue;
            }
            let bounds =
                flags.iter().map(|&it| if (it != 0.0) == fills_true { code } else { open });
            let bounds =
                value.with_value(self.constant(width, dims(mask), &Vec::from_iter(bounds)));
            let [x, y] = [value, bounds].map(|it| self.in_i32(it, 1.0));
            let extreme = self.create(|_| match is_upper {
                true => ops::MINIMUM::build(x.value, y.value),
                false => ops::MAXIMUM::build(x.value, y.value),
            });
            value = self.requantize(x.with_value(extreme), encoding);
        }
        Some(value)
    }

    /// The layer's op on its inputs in one encoding.
    fn pick(&mut self, layer: &Layer<'_>, encoding: Encoding) -> Quantized {
        let operands = layer.op.operands().map(|operand| match is_float(operand) {
            true => {
                let tensor = self.encoded(operand, encoding);
                self.reshape(tensor.value, dims(operand))
            }
            false => self.copy(operand),
        });
        let operands: Vec<_> = operands.collect();
        Quantized { value: self.like(layer.op, &operands, encoding.width), encoding }
    }
}
