//! Layers that sum: convolutions, matrix products, reductions and means.

use tilir_ir::prelude::*;
use tilir_tosa::{Role, ops, shape_values};

use super::{Lowering, Quantized};
use crate::encoding::{Encoding, Interval, Width};
use crate::graph::{self, channels, dims};
use crate::layers::Layer;
use crate::rows::Rows;
use crate::weights::{self, weight_step};

/// Logits up to this size have steps of 1/32 in 16 bits.
const LARGEST_LOGIT: f64 = 1024.0;
/// The longest kernel and stride that NPUs take in one piece.
const LONGEST_KERNEL: i64 = 64;
pub(crate) const LONGEST_STRIDE: i64 = 3;

impl Lowering<'_> {
    pub(super) fn convolution(&mut self, layer: &Layer<'_>) -> Result<Quantized> {
        let (op, input) = (layer.op, self.input(layer));
        let input = self.shaped(input, dims(layer.input()));
        let to = self.choose(layer.result(), None);
        let parameters = graph::constant_numbers(Role::Weight.of(op)).zip(graph::bias(op));
        let (mut weights, mut bias) = parameters.expect("the layer has constant parameters");
        ensure!(
            op,
            weights.iter().chain(&bias).all(|number| number.is_finite()),
            "cannot be quantized: its weights or its bias hold NaN or infinity"
        );
        let (inputs, outputs) = (channels(layer.input()) as usize, bias.len());
        let (taps, is_depthwise) = (weights.len() / outputs, op.is(&ops::DEPTHWISE_CONV2D));
        let pixels = self.demands.statistics.get(&layer.input().id()).map(|it| &it.pixels);
        let means = pixels.map_or_else(|| vec![0.0; inputs], |it| it.means());
        // Each output of a transposed convolution meets only some of the weights.
        let phases = op.cast::<ops::TransposeConv2d>().map_or(1, |it| it.stride().iter().product());
        // The pixels under a kernel are about two apart on average.
        let correlation = pixels.filter(|_| phases == 1).map_or(0.0, |it| it.correlation().powi(2));
        // The rest of the accumulator is for the products. Ethos-U has 40 bits for a bias.
        let largest_bias = if input.width() == Width::I8 { 2f64.powi(29) } else { 2f64.powi(38) };

        let mut steps = Vec::new();
        for (channel, bias) in bias.iter_mut().enumerate() {
            let position =
                |tap| if is_depthwise { tap * outputs + channel } else { channel * taps + tap };
            // The means of the input channels that the weights go through in turn.
            let means =
                if is_depthwise { &means[channel / (outputs / inputs)..][..1] } else { &means };
            let own: Vec<_> = (0..taps).map(|tap| weights[position(tap)]).collect();
            let least_unit = f64::max(bias.abs() / largest_bias, to.scale / 2f64.powi(30));
            let step = weight_step(&own).max(least_unit / input.encoding.scale);
            let exact: Vec<_> = own.iter().map(|weight| weight / step).collect();
            let codes = weights::round(&exact, means.len(), correlation);
            // The bias takes back what rounding the weights adds on average.
            let errors = codes.iter().zip(&exact).map(|(code, exact)| code - exact);
            let excess: f64 =
                errors.zip(means.iter().cycle()).map(|(error, mean)| error * mean).sum();
            *bias -= excess * step / phases as f64;
            codes.into_iter().enumerate().for_each(|(tap, code)| weights[position(tap)] = code);
            *bias = (*bias / (step * input.encoding.scale)).round();
            steps.push(step);
        }

        let weights = self.constant(Width::I8, dims(Role::Weight.of(op)), &weights);
        let operands = self.convolution_operands(input, weights, &bias);
        let width = input.width().accumulator();
        let sums = Quantized {
            value: self.like(op, &operands, width),
            encoding: Encoding::symmetric(width, input.encoding.scale),
        };
        Ok(self.rescale(sums, &steps, to))
    }

    fn convolution_operands(
        &mut self,
        input: Quantized,
        weights: ValueId,
        bias: &[f64],
    ) -> [ValueId; 5] {
        let bias = self.constant(input.width().accumulator(), &[bias.len() as i64], bias);
        let zero = self.constant(Width::I8, &[1], &[0.0]);
        [input.value, weights, bias, self.zero_point(input.encoding), zero]
    }

    /// The exact sums of a convolution with whole weights, and without a bias or padding.
    fn convolve(
        &mut self,
        def: &'static OpDef,
        input: Quantized,
        weights: ValueId,
        outputs: i64,
        stride: [i64; 2],
    ) -> Quantized {
        let operands = self.convolution_operands(input, weights, &vec![0.0; outputs as usize]);
        let width = input.width().accumulator();
        let value = self
            .create(|ctx| graph::unpadded_convolution(ctx, def, operands, stride, width.ty(ctx)));
        Quantized { value, encoding: Encoding::symmetric(width, input.encoding.scale) }
    }

    pub(super) fn matrix_product(&mut self, layer: &Layer<'_>) -> Quantized {
        let width = self.demands.precision.usual();
        let [a, b] = [layer.inputs[0], layer.inputs[1]].map(|value| {
            let operand = self.operand(layer, value, width);
            let operand = self.widen(operand, width);
            let operand = self.narrow(operand, width);
            self.shaped(operand, dims(value))
        });
        let operands = [a.value, b.value, self.zero_point(a.encoding), self.zero_point(b.encoding)];
        let value = self.like(layer.op, &operands, width.accumulator());
        let encoding =
            Encoding::symmetric(width.accumulator(), a.encoding.scale * b.encoding.scale);
        // Exports give logits no range. Their 16 bits are enough for all that the operands can give, if that is not too much.
        let [x, y] = [a, b].map(|it| it.encoding.range().magnitude());
        let most = x * y * channels(layer.inputs[0]) as f64;
        let is_bounded = most <= LARGEST_LOGIT && self.demands.feeds_softmax(layer.result().id());
        let to = self.choose(layer.result(), is_bounded.then_some(Interval::new(-most, most)));
        self.requantize(Quantized { value, encoding }, to)
    }

    pub(super) fn sum(&mut self, layer: &Layer<'_>) -> Quantized {
        let (input, shape) = (self.input(layer), dims(layer.input()));
        let axis = ops::Reduce(layer.op).axis() as usize;
        let Rows { outer, length, inner, .. } = Rows::along(shape, axis..=axis);
        let bounds = input.encoding.range().times(length as f64);
        let exact = if inner > 1 && length <= LONGEST_KERNEL {
            // NPUs sum along the last axis only, but convolve along the others.
            let (image, kernel) = match *shape {
                [_, _, _, channels] if axis == 1 => (shape.to_vec(), [length, 1, channels, 1]),
                _ => (vec![1, outer, length, inner], [1, length, inner, 1]),
            };
            let (input, ones) =
                (self.shaped(input, &image), self.constant(Width::I8, &kernel, &[1.0]));
            self.convolve(&ops::DEPTHWISE_CONV2D, input, ones, image[3], [1, 1])
        } else {
            let input = self.shaped(input, shape);
            self.reduce_sum(input, axis, length as f64)
        };
        let to = self.choose(layer.result(), Some(bounds));
        self.requantize(exact, to)
    }

    /// A convolution with ones rounds into an encoding that suits the means. The pool itself keeps that of its input, and
    /// its many ties all go one way.
    fn pool(&mut self, layer: &Layer<'_>, input: Quantized) -> Quantized {
        let (pool, channels) = (ops::AvgPool2d(layer.op), channels(layer.input()));
        let ([height, width], stride) = (pool.kernel(), pool.stride());
        if pool.pad() != [0; 4]
            || height * width > LONGEST_KERNEL
            || stride[0].max(stride[1]) > LONGEST_STRIDE
        {
            let zero_point = self.zero_point(input.encoding);
            let operands = [input.value, zero_point, zero_point];
            return input.with_value(self.like(layer.op, &operands, input.width()));
        }
        let ones = self.constant(Width::I8, &[height, width, channels, 1], &[1.0]);
        let sums = self.convolve(&ops::DEPTHWISE_CONV2D, input, ones, channels, stride);
        let to = self.choose(layer.result(), Some(input.encoding.range()));
        self.requantize(sums.times(1.0 / (height * width) as f64), to)
    }

    pub(super) fn average(&mut self, layer: &Layer<'_>) -> Quantized {
        let input = self.input(layer);
        let input = self.shaped(input, dims(layer.input()));
        let Some(resize) = layer.op.cast::<ops::Resize>() else { return self.pool(layer, input) };
        // The result is the mean of the codes, zero point included, times the numerators of both ratios.
        let ratios = shape_values(resize.scale()).expect("a legal resize has constant ratios");
        let (numerators, width) = ((ratios[0] * ratios[2]) as f64, input.width().accumulator());
        let [scale, offset, border] =
            [resize.scale(), resize.offset(), resize.border()].map(|it| self.copy(it));
        let value = self.like(layer.op, &[input.value, scale, offset, border], width);
        let sums = Quantized { value, encoding: Encoding::symmetric(width, 1.0 / numerators) };
        input.with_value(self.requantize(sums, Encoding::symmetric(input.width(), 1.0)).value)
    }
}
