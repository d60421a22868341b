//! The layers of real networks, as exporters spell them, with random weights. Each takes and gives a float image with its
//! channels last.

use fastrand::Rng;
use tilir_tosa_eval::Element::{self, Bool};

use super::graph::{Graph, I8, Node, Step};
use super::steps::permute;

const F32: Element = Element::F32;
const F64: Element = Element::F64;
const I32: Element = Element::I32;

pub const LAYERS: &[(&str, Step)] = &[
    ("convolution", convolution),
    ("grouped convolution", grouped_convolution),
    ("transposed convolution", transposed_convolution),
    ("dense layer", dense),
    ("batch norm", batch_norm),
    ("GELU", gelu),
    ("PReLU", prelu),
    ("residual", residual),
    ("squeeze and excitation", excitation),
    ("pools and concat", pools),
    ("average pool", average_pool),
    ("bilinear resize", resize),
    ("nearest by a gather", nearest_by_gather),
    ("bilinear by gathers", bilinear_by_gathers),
    ("reflection", reflection),
    ("softmax", softmax),
    ("layer norm", layer_norm),
    ("RMS norm", rms_norm),
    ("group norm", group_norm),
    ("attention", attention),
    ("causal attention", causal_attention),
];

/// Numbers around zero with a deviation of 1.
pub fn noise(rng: &mut Rng, count: usize) -> Vec<f64> {
    (0..count).map(|_| 2.0 * (rng.f64() + rng.f64() + rng.f64() - 1.5)).collect()
}

fn weights(g: &mut Graph, shape: &[usize], mean: f64, deviation: f64) -> Node {
    let values = noise(&mut g.rng, shape.iter().product());
    g.floats(shape, &Vec::from_iter(values.into_iter().map(|it| mean + it * deviation)))
}

fn extents(x: &Node) -> [usize; 4] {
    x.shape.clone().try_into().unwrap()
}

fn unary(g: &mut Graph, name: &str, x: &Node) -> Option<Node> {
    g.op(name, &[x], "", &x.shape, x.element)
}

fn cast(g: &mut Graph, x: &Node, element: Element) -> Option<Node> {
    g.op("cast", &[x], "", &x.shape, element)
}

fn binary(g: &mut Graph, name: &str, x: &Node, y: &Node) -> Option<Node> {
    let shape: Vec<_> = x.shape.iter().zip(&y.shape).map(|(&a, &b)| a.max(b)).collect();
    let shift = (name == "mul").then(|| g.splat(&[1], I8, 0.0));
    let element = if name == "greater" { Bool } else { x.element };
    g.op(name, &Vec::from_iter([x, y].into_iter().chain(&shift)), "", &shape, element)
}

fn with_number(g: &mut Graph, name: &str, x: &Node, number: f64) -> Option<Node> {
    let constant = g.splat(&vec![1; x.shape.len()], x.element, number);
    binary(g, name, x, &constant)
}

fn reduce(g: &mut Graph, name: &str, x: &Node, axis: usize) -> Option<Node> {
    let mut shape = x.shape.clone();
    shape[axis] = 1;
    g.op(name, &[x], &format!("axis = {axis} : i32"), &shape, x.element)
}

fn mean(g: &mut Graph, x: &Node, axes: &[usize]) -> Option<Node> {
    let sum = axes.iter().try_fold(x.clone(), |x, &axis| reduce(g, "reduce_sum", &x, axis))?;
    let count: usize = axes.iter().map(|&axis| x.shape[axis]).product();
    with_number(g, "mul", &sum, 1.0 / count as f64)
}

fn reshape(g: &mut Graph, x: &Node, shape: &[usize]) -> Option<Node> {
    let list = g.list(shape);
    g.op("reshape", &[x, &list], "", shape, x.element)
}

fn clamp(g: &mut Graph, x: &Node, low: f64, high: f64) -> Option<Node> {
    let bounds = format!("min_val = {low:?} : f32, max_val = {high:?} : f32");
    g.op("clamp", &[x], &bounds, &x.shape, F32)
}

fn concat(g: &mut Graph, x: &Node, y: &Node) -> Option<Node> {
    let [batch, height, width, channels] = extents(x);
    g.op("concat", &[x, y], "axis = 3 : i32", &[batch, height, width, channels + y.shape[3]], F32)
}

fn matmul(g: &mut Graph, x: &Node, y: &Node) -> Option<Node> {
    let zero = g.splat(&[1], F32, 0.0);
    g.op("matmul", &[x, y, &zero, &zero], "", &[x.shape[0], x.shape[1], y.shape[2]], F32)
}

fn convolve(g: &mut Graph, name: &str, x: &Node, attrs: &str, shape: [usize; 4]) -> Option<Node> {
    let (inputs, outputs) = (x.shape[3], shape[3]);
    let filter = weights(g, &[outputs, 3, 3, inputs], 0.0, (9.0 * inputs as f64).powf(-0.5));
    let (bias, zero) = (weights(g, &[outputs], 0.0, 0.2), g.splat(&[1], F32, 0.0));
    g.op(name, &[x, &filter, &bias, &zero, &zero], &format!("acc_type = f32, {attrs}"), &shape, F32)
}

pub fn convolution(g: &mut Graph, x: &Node) -> Option<Node> {
    let attrs =
        "pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>";
    convolve(g, "conv2d", x, attrs, extents(x))
}

fn grouped_convolution(g: &mut Graph, x: &Node) -> Option<Node> {
    let [batch, height, width, channels] = extents(x);
    let half = [batch, height, width, channels / 2];
    let [first, second] = [0, half[3]].map(|start| {
        let (start, size) = (g.list(&[0, 0, 0, start]), g.list(&half));
        let part = g.op("slice", &[x, &start, &size], "", &half, F32)?;
        convolution(g, &part)
    });
    let whole = concat(g, &first?, &second?)?;
    batch_norm(g, &whole)
}

fn transposed_convolution(g: &mut Graph, x: &Node) -> Option<Node> {
    let [batch, height, width, channels] = extents(x);
    let attrs = "out_pad = array<i64: -1, 0, -1, -1>, stride = array<i64: 2, 1>";
    convolve(g, "transpose_conv2d", x, attrs, [batch, 2 * height, width, channels])
}

pub fn dense(g: &mut Graph, x: &Node) -> Option<Node> {
    let [_, height, width, channels] = extents(x);
    let rows = reshape(g, x, &[1, height * width, channels])?;
    let matrix = weights(g, &[1, channels, channels], 0.0, (channels as f64).powf(-0.5));
    let (product, bias) = (matmul(g, &rows, &matrix)?, weights(g, &[1, 1, channels], 0.0, 0.2));
    let sum = binary(g, "add", &product, &bias)?;
    reshape(g, &sum, &x.shape)
}

fn batch_norm(g: &mut Graph, x: &Node) -> Option<Node> {
    let shape = [1, 1, 1, x.shape[3]];
    let (gain, offset) = (weights(g, &shape, 1.0, 0.2), weights(g, &shape, 0.0, 0.2));
    let scaled = binary(g, "mul", x, &gain)?;
    binary(g, "add", &scaled, &offset)
}

pub fn gelu(g: &mut Graph, x: &Node) -> Option<Node> {
    let y = with_number(g, "mul", x, 0.5f64.sqrt())?;
    let y = unary(g, "erf", &y)?;
    let y = with_number(g, "add", &y, 1.0)?;
    let y = with_number(g, "mul", &y, 0.5)?;
    binary(g, "mul", x, &y)
}

fn prelu(g: &mut Graph, x: &Node) -> Option<Node> {
    let slopes = weights(g, &[1, 1, 1, x.shape[3]], 0.25, 0.1);
    let (is_positive, leak) = (with_number(g, "greater", x, 0.0)?, binary(g, "mul", x, &slopes)?);
    g.op("select", &[&is_positive, x, &leak], "", &x.shape, F32)
}

pub fn residual(g: &mut Graph, x: &Node) -> Option<Node> {
    let y = convolution(g, x)?;
    let sum = binary(g, "add", x, &y)?;
    clamp(g, &sum, 0.0, 6.0)
}

fn excitation(g: &mut Graph, x: &Node) -> Option<Node> {
    let means = mean(g, x, &[1, 2])?;
    let gates = dense(g, &means)?;
    let gates = unary(g, "sigmoid", &gates)?;
    binary(g, "mul", x, &gates)
}

fn pools(g: &mut Graph, x: &Node) -> Option<Node> {
    let window =
        "kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>";
    let (zero, attrs) = (g.splat(&[1], F32, 0.0), format!("acc_type = f32, {window}"));
    let means = g.op("avg_pool2d", &[x, &zero, &zero], &attrs, &x.shape, F32)?;
    let maxima = g.op("max_pool2d", &[x], window, &x.shape, F32)?;
    concat(g, &means, &maxima)
}

fn average_pool(g: &mut Graph, x: &Node) -> Option<Node> {
    let ([batch, height, width, channels], zero) = (extents(x), g.splat(&[1], F32, 0.0));
    let attrs = "acc_type = f32, kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>";
    g.op("avg_pool2d", &[x, &zero, &zero], attrs, &[batch, height, width - 1, channels], F32)
}

fn resize(g: &mut Graph, x: &Node) -> Option<Node> {
    let [batch, height, width, channels] = extents(x);
    let (scale, offset, border) = (g.list(&[4, 2, 1, 1]), g.list(&[-1, 0]), g.list(&[1, 0]));
    let (mode, shape) =
        ("mode = #tosa.resize_mode<BILINEAR>", [batch, 2 * height, width, channels]);
    g.op("resize", &[x, &scale, &offset, &border], mode, &shape, F32)
}

/// Takes these rows of an image that has its channels first by a gather of single elements, as torch-mlir does.
fn take_rows(g: &mut Graph, x: &Node, rows: &[usize]) -> Option<Node> {
    let [_, planes, height, width] = extents(x);
    let starts = (0..planes).flat_map(|it| rows.iter().map(move |row| (it * height + row) * width));
    let indices: Vec<_> = starts.flat_map(|it| it as i64..(it + width) as i64).collect();
    let (count, flat) = (indices.len(), reshape(g, x, &[1, planes * height * width, 1])?);
    let indices = g.integers(&[1, count], I32, &indices);
    let taken = g.op("gather", &[&flat, &indices], "", &[1, count, 1], F32)?;
    reshape(g, &taken, &[1, planes, rows.len(), width])
}

fn on_planes(g: &mut Graph, x: &Node, step: Step) -> Option<Node> {
    let planes = permute(g, x, &[0, 3, 1, 2])?;
    let result = step(g, &planes)?;
    permute(g, &result, &[0, 2, 3, 1])
}

fn reflection(g: &mut Graph, x: &Node) -> Option<Node> {
    on_planes(g, x, |g, x| {
        let height = x.shape[2];
        take_rows(g, x, &Vec::from_iter([1].into_iter().chain(0..height).chain([height - 2])))
    })
}

fn nearest_by_gather(g: &mut Graph, x: &Node) -> Option<Node> {
    on_planes(g, x, |g, x| take_rows(g, x, &Vec::from_iter((0..2 * x.shape[2]).map(|it| it / 2))))
}

fn bilinear_by_gathers(g: &mut Graph, x: &Node) -> Option<Node> {
    on_planes(g, x, |g, x| {
        let height = x.shape[2];
        let positions = || (0..2 * height).map(|row| (row as f64 / 2.0 - 0.25).max(0.0));
        let [above, below] = [0, 1].map(|offset| {
            let rows = positions().map(|it| (it as usize + offset).min(height - 1));
            take_rows(g, x, &Vec::from_iter(rows))
        });
        let shares = g.floats(&[1, 1, 2 * height, 1], &Vec::from_iter(positions().map(f64::fract)));
        let difference = binary(g, "sub", &below?, above.as_ref()?)?;
        let part = binary(g, "mul", &difference, &shares)?;
        binary(g, "add", &above?, &part)
    })
}

fn softmax(g: &mut Graph, x: &Node) -> Option<Node> {
    let axis = x.shape.len() - 1;
    let maxima = reduce(g, "reduce_max", x, axis)?;
    let below = binary(g, "sub", x, &maxima)?;
    let powers = unary(g, "exp", &below)?;
    let sums = reduce(g, "reduce_sum", &powers, axis)?;
    let factors = unary(g, "reciprocal", &sums)?;
    binary(g, "mul", &powers, &factors)
}

fn centered(g: &mut Graph, x: &Node, axes: &[usize]) -> Option<Node> {
    let means = mean(g, x, axes)?;
    binary(g, "sub", x, &means)
}

fn inverse_root_mean_square(g: &mut Graph, x: &Node, axes: &[usize]) -> Option<Node> {
    let squares = binary(g, "mul", x, x)?;
    let means = mean(g, &squares, axes)?;
    let means = cast(g, &means, F32)?;
    let means = with_number(g, "add", &means, 1e-5)?;
    unary(g, "rsqrt", &means)
}

/// The variance is taken in `f64`.
pub fn layer_norm(g: &mut Graph, x: &Node) -> Option<Node> {
    let wide = cast(g, x, F64)?;
    let wide = centered(g, &wide, &[3])?;
    let (factors, deviations) = (inverse_root_mean_square(g, &wide, &[3])?, centered(g, x, &[3])?);
    let normal = binary(g, "mul", &deviations, &factors)?;
    batch_norm(g, &normal)
}

fn rms_norm(g: &mut Graph, x: &Node) -> Option<Node> {
    let factors = inverse_root_mean_square(g, x, &[3])?;
    let normal = binary(g, "mul", x, &factors)?;
    dense(g, &normal)
}

/// With its channels first, and as one product and one sum on the image.
fn group_norm(g: &mut Graph, x: &Node) -> Option<Node> {
    let [_, height, width, channels] = extents(x);
    let planes = permute(g, x, &[0, 3, 1, 2])?;
    let groups = reshape(g, &planes, &[1, 2, channels / 2, height * width])?;
    let means = mean(g, &groups, &[2, 3])?;
    let deviations = binary(g, "sub", &groups, &means)?;
    let factors = inverse_root_mean_square(g, &deviations, &[2, 3])?;
    let shape = [1, 2, channels / 2, 1];
    let (gain, offset) = (weights(g, &shape, 1.0, 0.2), weights(g, &shape, 0.0, 0.2));
    let factors = binary(g, "mul", &factors, &gain)?;
    let excess = binary(g, "mul", &means, &factors)?;
    let offsets = binary(g, "sub", &offset, &excess)?;
    let [factors, offsets] = [factors, offsets].map(|it| reshape(g, &it, &[1, channels, 1, 1]));
    let scaled = binary(g, "mul", &planes, &factors?)?;
    let shifted = binary(g, "add", &scaled, &offsets?)?;
    permute(g, &shifted, &[0, 2, 3, 1])
}

/// Each row of the image is a sequence.
fn masked_attention(g: &mut Graph, x: &Node, mask: Step) -> Option<Node> {
    let [queries, keys, values] = [(); 3].map(|()| {
        let projected = dense(g, x)?;
        reshape(g, &projected, &x.shape[1..])
    });
    let keys = permute(g, &keys?, &[0, 2, 1])?;
    let logits = matmul(g, &queries?, &keys)?;
    let logits = with_number(g, "mul", &logits, (x.shape[3] as f64).powf(-0.5))?;
    let logits = mask(g, &logits)?;
    let shares = softmax(g, &logits)?;
    let mixed = matmul(g, &shares, &values?)?;
    reshape(g, &mixed, &x.shape)
}

pub fn attention(g: &mut Graph, x: &Node) -> Option<Node> {
    masked_attention(g, x, |_, logits| Some(logits.clone()))
}

fn causal_attention(g: &mut Graph, x: &Node) -> Option<Node> {
    masked_attention(g, x, |g, logits| {
        let (length, is_added) = (logits.shape[1], g.rng.bool());
        let is_seen = (0..length * length).map(|it| it % length <= it / length);
        let is_seen =
            g.integers(&[1, length, length], Bool, &Vec::from_iter(is_seen.map(i64::from)));
        let lowest = g.pick(&[f64::NEG_INFINITY, f32::MIN.into(), -1e4]);
        let [zero, lowest] = [0.0, lowest].map(|it| g.splat(&[1, 1, 1], F32, it));
        if !is_added {
            return g.op("select", &[&is_seen, logits, &lowest], "", &logits.shape, F32);
        }
        let mask = g.op("select", &[&is_seen, &zero, &lowest], "", &is_seen.shape, F32)?;
        binary(g, "add", logits, &mask)
    })
}

/// Rounds to 8 bits and goes back to floats, in one of the ways that exporters write it.
pub fn fake_quantize(g: &mut Graph, x: &Node, scale: f64, zero_point: f64) -> Option<Node> {
    let steps = with_number(g, "mul", x, 1.0 / scale)?;
    let whole = match g.rng.u8(..3) {
        0 => steps,
        1 => {
            let raised = with_number(g, "add", &steps, 0.5)?;
            unary(g, "floor", &raised)?
        }
        _ => {
            let (down, up) = (unary(g, "floor", &steps)?, unary(g, "ceil", &steps)?);
            let rest = binary(g, "sub", &steps, &down)?;
            let goes_up = with_number(g, "greater", &rest, 0.5)?;
            g.op("select", &[&goes_up, &up, &down], "", &x.shape, F32)?
        }
    };
    let codes = with_number(g, "add", &whole, zero_point)?;
    let codes = clamp(g, &codes, -128.0, 127.0)?;
    let codes = cast(g, &codes, I8)?;
    let codes = cast(g, &codes, I32)?;
    let steps = with_number(g, "sub", &codes, zero_point)?;
    let steps = cast(g, &steps, F32)?;
    with_number(g, "mul", &steps, scale)
}
