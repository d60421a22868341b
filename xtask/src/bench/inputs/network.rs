//! Convolutional networks in TOSA, in which no two layers are alike.

use std::ops::RangeInclusive;

use super::tensors::{Tensor, graph, tensor};
use super::{Draft, list};

/// The argument of each network, which is of `f32` or `i8`.
const IMAGE: [usize; 4] = [1, 16, 16, 8];
pub const FLOAT_IMAGE: &str = "1x16x16x8xf32";
pub const INTEGER_IMAGE: &str = "1x16x16x8xi8";
/// Some of the former, to calibrate on.
pub const SAMPLES: &str = "8x16x16x8xf32";

/// How the filters are written.
enum Filters {
    Splats,
    Inline,
    /// With the size of each so far.
    Resources(Vec<usize>),
}

/// The ranges from which a network's shapes are drawn.
struct Network {
    extents: RangeInclusive<usize>,
    channels: RangeInclusive<usize>,
    filters: Filters,
}

impl Network {
    /// One that is small enough to run.
    fn small(filters: Filters) -> Self {
        Self { extents: 4..=20, channels: 3..=24, filters }
    }

    fn heavy(filters: Filters) -> Self {
        Self { extents: 8..=200, channels: 64..=256, filters }
    }

    fn write(&mut self, d: &mut Draft<'_>, size: usize) {
        graph(d, tensor(&IMAGE, "f32"), size, |d, x| self.layer(d, &x));
    }

    /// A filter, each of whose sums has `terms` terms.
    fn filter(&mut self, d: &mut Draft<'_>, dims: &[usize], terms: usize) -> Tensor {
        let ty = tensor(dims, "f32");
        match &mut self.filters {
            Filters::Splats => d.splat(2.0 / terms as f32, ty),
            Filters::Inline => d.weights(ty),
            Filters::Resources(sizes) => {
                sizes.push(ty.count());
                d.constant_by(ty, |d| write!(d, "dense_resource<filter{}>", sizes.len() - 1))
            }
        }
    }

    fn convolve(&mut self, d: &mut Draft<'_>, x: &Tensor, channels: Option<usize>) -> Tensor {
        let ([.., depth], side) = (x.nhwc(), d.pick(&[1, 3, 3]));
        let (name, filter) = match channels {
            Some(it) => ("conv2d", self.filter(d, &[it, side, side, depth], side * side * depth)),
            None => ("depthwise_conv2d", self.filter(d, &[3, side, depth, 1], 3 * side)),
        };
        let (bias, zero) =
            (d.splat(1.0, tensor(&[channels.unwrap_or(depth)], "f32")), d.zero("f32"));
        d.convolution(name, [x, &filter, &bias, &zero, &zero], 1)
    }

    fn resize(&self, d: &mut Draft<'_>, x: &Tensor) -> Tensor {
        let (axis, extent) = (d.number(1..=2), d.number(self.extents.clone()));
        d.resized(x, axis, extent)
    }

    /// About ten ops.
    fn layer(&mut self, d: &mut Draft<'_>, x: &Tensor) -> Tensor {
        let x = &if d.one_in(2) { self.resize(d, x) } else { x.clone() };
        let ([_, height, width, depth], channels) = (x.nhwc(), d.number(self.channels.clone()));
        let y = match d.number(0..=7) {
            0 => {
                let rows = d.reshape(x, &[1, height * width, depth]);
                let (filter, zero) = (self.filter(d, &[1, depth, channels], depth), d.zero("f32"));
                let ty = rows.ty.with_extent(2, channels);
                let product = d.tosa("matmul", &[&rows, &filter, &zero, &zero], "", ty);
                d.reshape(&product, &[1, height, width, channels])
            }
            1 => {
                let branch = self.convolve(d, x, None);
                let name = d.pick(&["add", "sub", "maximum"]);
                d.tosa(name, &[x, &branch], "", x.ty.clone())
            }
            2 => {
                let branch = self.convolve(d, x, Some(channels));
                let both = x.ty.with_extent(3, depth + channels);
                let both = d.tosa("concat", &[x, &branch], "axis = 3 : i32", both);
                self.convolve(d, &both, Some(channels))
            }
            3 => {
                let attrs = "kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>";
                let pooled = d.tosa("max_pool2d", &[x], attrs, x.ty.clone());
                self.convolve(d, &pooled, Some(channels))
            }
            4 => {
                let y = self.convolve(d, x, Some(channels));
                let [scale, shift] =
                    [(); 2].map(|()| d.splat(2.0, tensor(&[1, 1, 1, channels], "f32")));
                let scaled = d.product(&y, &scale);
                d.tosa("add", &[&scaled, &shift], "", y.ty)
            }
            5 => {
                let first = d.transpose(x, &[0, 3, 1, 2]);
                let first = d.activation(&first);
                let last = d.transpose(&first, &[0, 2, 3, 1]);
                self.convolve(d, &last, Some(channels))
            }
            _ => self.convolve(d, x, Some(channels)),
        };
        d.activation(&y)
    }
}

/// A network of a real one's shapes, with a splat in place of each filter.
pub fn skeleton(d: &mut Draft<'_>, size: usize) {
    Network { extents: 8..=300, channels: 3..=512, filters: Filters::Splats }.write(d, size);
}

pub fn small(d: &mut Draft<'_>, size: usize) {
    Network::small(Filters::Inline).write(d, size);
}

/// A layer has over a megabyte of weights.
pub fn inline_weights(d: &mut Draft<'_>, size: usize) {
    Network::heavy(Filters::Inline).write(d, size);
}

pub fn resource_weights(d: &mut Draft<'_>, size: usize) {
    let mut network = Network::heavy(Filters::Resources(Vec::new()));
    network.write(d, size);
    let Filters::Resources(sizes) = network.filters else { unreachable!("it keeps its kind") };
    write!(d, "{{-#\n  dialect_resources: {{\n    builtin: {{");
    for (index, size) in sizes.into_iter().enumerate() {
        write!(d, "{}\n      filter{index}: \"0x04000000", if index == 0 { "" } else { "," });
        d.hex_floats(size);
        write!(d, "\"");
    }
    writeln!(d, "\n    }}\n  }}\n#-}}");
}

/// A small network in 8 bits, as the TFLite converter spells it.
pub fn quantized(d: &mut Draft<'_>, size: usize) {
    let network = Network::small(Filters::Inline);
    graph(d, tensor(&IMAGE, "i8"), size, |d, x| {
        let (x, channels) = (network.resize(d, &x), d.number(network.channels.clone()));
        let ([_, height, width, depth], side) = (x.nhwc(), d.pick(&[1, 3]));
        let y = match d.number(0..=5) {
            0 | 1 => {
                let branch = quantized_convolution(d, "depthwise_conv2d", &x, [3, 3, depth, 1], 1);
                let [left, right] =
                    [(&x, 11), (&branch, 10)].map(|(it, shift)| rescale(d, it, shift, "i32"));
                let right = rescale(d, &right, 32, "i32");
                let sum = d.tosa("add", &[&left, &right], "", left.ty.clone());
                rescale(d, &sum, 50, "i8")
            }
            2 if height.max(width) <= 16 => {
                quantized_convolution(d, "transpose_conv2d", &x, [channels, 2, 2, depth], 2)
            }
            _ => quantized_convolution(d, "conv2d", &x, [channels, side, side, depth], 1),
        };
        if d.one_in(3) {
            let entries = list((0..256).map(|_| d.rng.i8(..)));
            let table = d.constant(format_args!("[{entries}]"), tensor(&[256], "i8"));
            return d.tosa("table", &[&y, &table], "", y.ty.clone());
        }
        let attrs =
            format!("max_val = {} : i8, min_val = {} : i8", d.rng.i8(60..), d.rng.i8(..-20));
        d.tosa("clamp", &[&y], &attrs, y.ty.clone())
    });
}

fn quantized_convolution(
    d: &mut Draft<'_>,
    name: &str,
    x: &Tensor,
    dims: [usize; 4],
    stride: usize,
) -> Tensor {
    let (ty, channels) =
        (tensor(&dims, "i8"), dims[if name == "depthwise_conv2d" { 2 } else { 0 }]);
    let digits: String = (0..ty.count()).map(|_| format!("{:02X}", d.rng.i8(-127..))).collect();
    let filter = d.constant(format_args!("\"0x{digits}\""), ty);
    let biases = list((0..channels).map(|_| d.rng.i32(-5000..5000)));
    let bias = d.constant(format_args!("[{biases}]"), tensor(&[channels], "i32"));
    let (input_zero, filter_zero) = (zero_point(d, "i8"), d.zero("i8"));
    let sums = d.convolution(name, [x, &filter, &bias, &input_zero, &filter_zero], stride);
    rescale(d, &sums, 39, "i8")
}

fn zero_point(d: &mut Draft<'_>, element: &'static str) -> Tensor {
    let value = if element == "i8" { d.rng.i8(-30..30) } else { 0 };
    d.single(value, element)
}

fn rescale(d: &mut Draft<'_>, x: &Tensor, shift: u8, element: &'static str) -> Tensor {
    let multiplier = if x.ty.element == "i8" { 1 << 30 } else { d.rng.i32(1 << 30..) };
    let (multiplier, shift) = (d.single(multiplier, "i32"), d.single(shift, "i8"));
    let [from, to] = [x.ty.element, element].map(|it| zero_point(d, it));
    let attrs = "input_unsigned = false, output_unsigned = false, per_channel = false, \
                 rounding_mode = DOUBLE_ROUND, scale32 = true";
    d.tosa("rescale", &[x, &multiplier, &shift, &from, &to], attrs, x.ty.with_element(element))
}
