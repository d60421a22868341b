//! `tosa-optimize` keeps every bit of random quantized graphs, and each of its integer rewrites fires on them.

use driver::{Registry, read_module};
use tilir_ir::Source;
use tilir_tosa_eval::{Element, Tensor};

use super::graph::{Graph, I8, I16, Node, Step, Values, join};
use super::{run, run_passes};

const I32: Element = Element::I32;
const VALIDATE: &str =
    "tosa-attach-target{profiles=pro_int extensions=int16,doubleround},tosa-validate";

/// Random integers from the whole range of a narrow type, or small ones.
fn uniform(graph: &mut Graph, element: Element, count: usize) -> Vec<i64> {
    let range = if element == I32 { -2000..=2000 } else { element.range() };
    (0..count).map(|_| graph.rng.i64(range.clone())).collect()
}

fn constant(graph: &mut Graph, shape: &[usize], element: Element) -> Node {
    let values = uniform(graph, element, shape.iter().product());
    graph.integers(shape, element, &values)
}

/// Only 8-bit values may have one that is not 0.
fn zero_point(graph: &mut Graph, element: Element) -> i64 {
    if element == I8 { graph.pick(&[0, -128, 3, -20]) } else { 0 }
}

/// A rescale by each factor, per channel if there are several.
fn rescale_with(
    graph: &mut Graph,
    node: &Node,
    factors: &[f64],
    [input_zp, output_zp]: [i64; 2],
    element: Element,
) -> Option<Node> {
    let shifts: Vec<i64> = factors.iter().map(|it| 30 - it.log2().floor() as i64).collect();
    let multiplier = |(factor, &shift): (&f64, &i64)| (factor * (shift as f64).exp2()) as i64;
    let multipliers: Vec<i64> = factors.iter().zip(&shifts).map(multiplier).collect();
    let operands = [
        graph.integers(&[factors.len()], I32, &multipliers),
        graph.integers(&[factors.len()], I8, &shifts),
        graph.integers(&[1], node.element, &[input_zp]),
        graph.integers(&[1], element, &[output_zp]),
    ];
    let is_unsigned = (node.element, element, input_zp) == (I8, I8, 3) && graph.rng.bool();
    let attrs = format!(
        "scale32 = true, rounding_mode = #tosa.rounding_mode<{}_ROUND>, per_channel = {}, \
         input_unsigned = {is_unsigned}, output_unsigned = false",
        graph.pick(&["SINGLE", "DOUBLE"]),
        factors.len() > 1,
    );
    let operands: Vec<&Node> = [node].into_iter().chain(&operands).collect();
    graph.op("rescale", &operands, &attrs, &node.shape, element)
}

fn rescale(graph: &mut Graph, node: &Node, factor: f64, element: Element) -> Option<Node> {
    let points = [node.element, element].map(|element| zero_point(graph, element));
    rescale_with(graph, node, &[factor], points, element)
}

/// A factor from a half up to 1. A power of two makes ties, which the rounding modes break differently.
fn fraction(graph: &mut Graph) -> f64 {
    if graph.rng.u8(..4) == 0 { 0.5 } else { 0.5 + graph.rng.f64() / 2.0 }
}

/// A constant, a splat or another value, that broadcasts to the shape of `node`.
fn partner(graph: &mut Graph, node: &Node) -> Node {
    let mut shape = vec![1; node.shape.len()];
    match graph.rng.u8(..4) {
        0 => constant(graph, &shape, node.element),
        1 => {
            *shape.last_mut().unwrap() = *node.shape.last().unwrap();
            constant(graph, &shape, node.element)
        }
        _ => graph.operand(&node.shape, node.element),
    }
}

fn binary(graph: &mut Graph, name: &str, left: &Node, right: &Node) -> Option<Node> {
    let shift = (name == "mul").then(|| graph.integers(&[1], I8, &[0]));
    let operands: Vec<&Node> = [left, right].into_iter().chain(&shift).collect();
    graph.op(name, &operands, "", &left.shape, I32)
}

fn reshape(graph: &mut Graph, node: &Node, shape: &[usize]) -> Option<Node> {
    let list = graph.list(shape);
    graph.op("reshape", &[node, &list], "", shape, node.element)
}

fn permute(graph: &mut Graph, node: &Node, perms: &[usize]) -> Option<Node> {
    let shape: Vec<usize> = perms.iter().map(|&axis| node.shape[axis]).collect();
    let attrs = format!("perms = array<i32: {}>", join(perms));
    graph.op("transpose", &[node], &attrs, &shape, node.element)
}

fn slice(graph: &mut Graph, node: &Node, axis: usize, first: usize, size: usize) -> Option<Node> {
    let (mut start, mut shape) = (vec![0; node.shape.len()], node.shape.clone());
    (start[axis], shape[axis]) = (first, size);
    let lists = [graph.list(&start), graph.list(&shape)];
    graph.op("slice", &[node, &lists[0], &lists[1]], "", &shape, node.element)
}

fn reduce(graph: &mut Graph, name: &str, node: &Node, axis: usize) -> Option<Node> {
    let mut shape = node.shape.clone();
    shape[axis] = 1;
    graph.op(name, &[node], &format!("axis = {axis} : i32"), &shape, node.element)
}

/// The sums of a convolution with random weights, and zero points.
fn convolve(
    graph: &mut Graph,
    name: &str,
    node: &Node,
    kernel: [usize; 2],
    attrs: &str,
    shape: &[usize],
) -> Option<Node> {
    (node.element == I8).then_some(())?;
    let weight = constant(graph, &[shape[3], kernel[0], kernel[1], node.shape[3]], I8);
    let biases = graph.pick(&[1, shape[3], shape[3]]);
    let bias = constant(graph, &[biases], I32);
    let points =
        [zero_point(graph, I8), graph.pick(&[0, 5])].map(|it| graph.integers(&[1], I8, &[it]));
    let attrs = format!("acc_type = i32, {attrs}");
    graph.op(name, &[node, &weight, &bias, &points[0], &points[1]], &attrs, shape, I32)
}

fn pointwise_sums(graph: &mut Graph, node: &Node, channels: usize) -> Option<Node> {
    let attrs =
        "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>";
    convolve(graph, "conv2d", node, [1, 1], attrs, &[&node.shape[..3], &[channels]].concat())
}

fn narrow_sums(graph: &mut Graph, sums: &Node) -> Option<Node> {
    let count = graph.pick(&[1, *sums.shape.last()?]);
    let factors: Vec<f64> = (0..count).map(|_| fraction(graph) / 512.0).collect();
    let points = [0, zero_point(graph, I8)];
    rescale_with(graph, sums, &factors, points, I8)
}

fn pointwise(graph: &mut Graph, node: &Node, channels: usize) -> Option<Node> {
    let sums = pointwise_sums(graph, node, channels)?;
    narrow_sums(graph, &sums)
}

// The steps. Each takes a narrow tensor of rank 4.

fn layer(graph: &mut Graph, node: &Node) -> Option<Node> {
    pointwise(graph, node, 16)
}

fn table(graph: &mut Graph, node: &Node) -> Option<Node> {
    (node.element == I8).then_some(())?;
    let table = constant(graph, &[256], I8);
    graph.op("table", &[node, &table], "", &node.shape, I8)
}

fn clamp(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (least, most, element) = (graph.rng.i8(..0), graph.rng.i8(0..), node.element);
    let attrs = format!("min_val = {least} : {element}, max_val = {most} : {element}");
    graph.op("clamp", &[node], &attrs, &node.shape, element)
}

fn requantize(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (gain, factor) = (graph.pick(&[1.0, 256.0, 300.0]), fraction(graph));
    let element = graph.pick(&[I32, I32, I16]);
    let wide = rescale(graph, node, gain, element)?;
    rescale(graph, &wide, factor / gain, node.element)
}

fn rescale_once(graph: &mut Graph, node: &Node) -> Option<Node> {
    let factor = fraction(graph);
    rescale(graph, node, factor, node.element)
}

/// A sum as TFLite spells it, with two rescales of the operand that has the smaller scale.
fn sum(graph: &mut Graph, node: &Node) -> Option<Node> {
    let gain = if node.element == I8 { 2f64.powi(19) } else { 2f64.powi(13) };
    let [ratio, factor] = [fraction(graph) / 2.0, fraction(graph)];
    let other = partner(graph, node);
    let left = rescale(graph, node, gain, I32)?;
    let right = rescale(graph, &other, 2.0 * gain, I32)?;
    let right = rescale(graph, &right, ratio, I32)?;
    let name = graph.pick(&["add", "sub"]);
    let sum = binary(graph, name, &left, &right)?;
    rescale(graph, &sum, factor / gain, node.element)
}

fn product_with(graph: &mut Graph, node: &Node, other: &Node) -> Option<Node> {
    let [left, right] = [rescale(graph, node, 1.0, I32)?, rescale(graph, other, 1.0, I32)?];
    let (name, factor) = (graph.pick(&["mul", "mul", "maximum", "sub"]), fraction(graph));
    let product = binary(graph, name, &left, &right)?;
    rescale(graph, &product, if name == "mul" { factor / 128.0 } else { factor }, node.element)
}

fn product(graph: &mut Graph, node: &Node) -> Option<Node> {
    let other = partner(graph, node);
    product_with(graph, node, &other)
}

fn swish(graph: &mut Graph, node: &Node) -> Option<Node> {
    let gate = table(graph, node)?;
    product_with(graph, node, &gate)
}

fn shuffled(graph: &mut Graph, node: &Node) -> Option<Node> {
    let mut perms = [0, 1, 2, 3];
    graph.rng.shuffle(&mut perms);
    match graph.rng.u8(..3) {
        0 => reshape(graph, node, &perms.map(|axis| node.shape[axis])),
        1 => slice(graph, node, perms[0], 0, node.shape[perms[0]].div_ceil(2)),
        _ => permute(graph, node, &perms),
    }
}

fn shuffled_while_wide(graph: &mut Graph, node: &Node) -> Option<Node> {
    let wide = match graph.rng.bool() {
        true => rescale(graph, node, 256.0, I32)?,
        false => pointwise_sums(graph, node, 4)?,
    };
    let moved = shuffled(graph, &wide)?;
    narrow_sums(graph, &moved)
}

fn joined(graph: &mut Graph, node: &Node) -> Option<Node> {
    let parts = [layer(graph, node)?, layer(graph, node)?];
    let shape = [&node.shape[..3], &[32]].concat();
    graph.op("concat", &[&parts[0], &parts[1]], "axis = 3 : i32", &shape, I8)
}

/// Each concat has the operands of the one before, and one more.
fn dense_block(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (mut parts, mut all) = (vec![node.clone()], node.clone());
    for _ in 0..3 {
        let (new, at) = (pointwise(graph, &all, 5)?, graph.pick(&[0, parts.len()]));
        parts.insert(at, new);
        let shape = [&node.shape[..3], &[all.shape[3] + 5]].concat();
        all = graph.op("concat", &Vec::from_iter(&parts), "axis = 3 : i32", &shape, I8)?;
    }
    Some(all)
}

/// A sum or a product of the rows of a layer and those of its input.
fn residual(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (branch, rows) = (pointwise(graph, node, node.shape[3])?, node.shape[..3].iter().product());
    let [left, right] = [node, &branch].map(|it| reshape(graph, it, &[1, rows, node.shape[3], 1]));
    product_with(graph, &left?, &right?)
}

fn bounded_sums(graph: &mut Graph, node: &Node) -> Option<Node> {
    let sums = pointwise_sums(graph, node, 8)?;
    let (name, bound) = (graph.pick(&["maximum", "minimum"]), graph.pick(&[0, 0, 3000]));
    let bound = graph.integers(&[1; 4], I32, &[bound]);
    let bounded = binary(graph, name, &sums, &bound)?;
    narrow_sums(graph, &bounded)
}

fn less_maximum(graph: &mut Graph, node: &Node) -> Option<Node> {
    let wide = rescale(graph, node, 4096.0, I32)?;
    let name = graph.pick(&["reduce_max", "reduce_max", "reduce_min"]);
    let most = reduce(graph, name, &wide, 3)?;
    let (difference, factor) = (binary(graph, "sub", &wide, &most)?, fraction(graph));
    rescale(graph, &difference, factor / 4096.0, node.element)
}

fn upsampled(graph: &mut Graph, node: &Node) -> Option<Node> {
    let stride = [(); 2].map(|()| graph.rng.usize(1..=3));
    let kernel = stride.map(|stride| stride + graph.rng.usize(..3));
    let pad = [0, 0, 1, 1].map(|axis| graph.rng.i64(1 - kernel[axis] as i64..=2));
    let [height, width] = [0, 1].map(|axis| {
        let whole = (node.shape[1 + axis] - 1) * stride[axis] + kernel[axis];
        usize::try_from(whole as i64 + pad[2 * axis] + pad[2 * axis + 1]).ok().filter(|&it| it > 0)
    });
    let attrs =
        format!("out_pad = array<i64: {}>, stride = array<i64: {}>", join(pad), join(stride));
    let sums = convolve(
        graph,
        "transpose_conv2d",
        node,
        kernel,
        &attrs,
        &[node.shape[0], height?, width?, 2],
    )?;
    narrow_sums(graph, &sums)
}

fn classifier(graph: &mut Graph, node: &Node) -> Option<Node> {
    let perms = graph.pick(&[[0, 3, 1, 2], [0, 2, 3, 1], [0, 3, 2, 1], [1, 0, 3, 2]]);
    let moved = permute(graph, node, &perms)?;
    let activations: [Step; 3] = [clamp, table, |_, it| Some(it.clone())];
    let moved = graph.pick(&activations)(graph, &moved)?;
    let flat = reshape(graph, &moved, &[moved.shape[0], 1, 1, moved.shape[1..].iter().product()])?;
    pointwise(graph, &flat, 3)
}

/// Queries, keys and values from one layer.
fn heads(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (all, rows) = (pointwise(graph, node, 48)?, node.shape[..3].iter().product());
    let thirds = reshape(graph, &all, &[rows, 3, 1, 16])?;
    for third in 0..2 {
        let part = slice(graph, &thirds, 1, third, 1)?;
        graph.keep(part);
    }
    let heads = reshape(graph, &thirds, &[1, rows, 6, 8])?;
    let heads = permute(graph, &heads, &[0, 2, 1, 3])?;
    slice(graph, &heads, 1, 4, 2)
}

fn mean(graph: &mut Graph, node: &Node) -> Option<Node> {
    let deep = pointwise(graph, node, 64)?;
    let wide = rescale(graph, &deep, 1.0, I32)?;
    let rows = reduce(graph, "reduce_sum", &wide, 1)?;
    let mut total = reduce(graph, "reduce_sum", &rows, 2)?;
    let mut factor = fraction(graph) / (node.shape[1] * node.shape[2]) as f64;
    if graph.rng.bool() {
        let times = graph.integers(&[1; 4], I32, &[255]);
        (total, factor) = (binary(graph, "mul", &total, &times)?, factor / 255.0);
    }
    rescale(graph, &total, factor, I8)
}

/// The sums of the rows of a reshape, while the node has another use.
fn row_sums(graph: &mut Graph, node: &Node) -> Option<Node> {
    let other = clamp(graph, node)?;
    graph.keep(other);
    let rows = reshape(graph, node, &[1, 1, node.shape[..3].iter().product(), node.shape[3]])?;
    let wide = rescale(graph, &rows, 1.0, I32)?;
    let sums = reduce(graph, "reduce_sum", &wide, 3)?;
    rescale(graph, &sums, 1.0 / node.shape[3] as f64, node.element)
}

fn channels_last(graph: &mut Graph, node: &Node) -> Option<Node> {
    let image = permute(graph, node, &[0, 2, 3, 1])?;
    pointwise(graph, &image, 1)
}

const ALL: &[Step] = &[
    layer,
    table,
    table,
    clamp,
    clamp,
    requantize,
    rescale_once,
    sum,
    product,
    product,
    swish,
    shuffled,
    shuffled,
    shuffled_while_wide,
    joined,
    dense_block,
    residual,
    bounded_sums,
    less_maximum,
    upsampled,
    classifier,
    heads,
    mean,
    row_sums,
];

/// Optimizes a graph, checks its values and its validity, and returns its text before and after.
fn check(seed: u64, graph: &mut Graph) -> [String; 2] {
    let ctx = Registry::standard().context();
    let mut module = read_module(&ctx, &Source::new("graph.mlir", graph.text()))
        .unwrap_or_else(|errors| panic!("seed {seed}: {}", errors[0].render(&ctx)));
    assert!(run_passes(&mut module, VALIDATE), "seed {seed} is not valid:\n{}", graph.text());
    let nodes = graph.arguments.clone();
    let random = |node: &Node| {
        let values = uniform(graph, node.element, node.shape.iter().product());
        Tensor::from_values(node.element, &node.shape, &values).unwrap()
    };
    let arguments: Vec<Tensor> = nodes.iter().map(random).collect();
    let (before, expected) = (module.op().to_string(), run(&module, &arguments));

    let succeeded = run_passes(&mut module, "tosa-optimize,tosa-validate");
    let after = module.op().to_string();
    let context = format!("seed {seed}:\n{before}\nbecame\n{after}");
    assert!(succeeded, "the result is not valid; {context}");
    // A product of 16-bit values may break a REQUIRE.
    if let Ok(expected) = expected {
        assert!(run(&module, &arguments).ok() == Some(expected), "the values changed; {context}");
    } else {
        assert!(graph.arguments[0].element == I16, "the graph does not run; {context}");
    }
    [before, after]
}

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("GRAPHS").map_or(default, |count| count.parse().unwrap())
}

#[test]
fn random_graphs_keep_their_values() {
    for seed in seeds(100) {
        let mut graph = Graph::new(seed, Values::Tame);
        let shape = [&[1, 1, 2][..], &[1, 4, 8], &[1, 3, 8], &[1, 2, 16]].map(|it| graph.pick(it));
        let element = graph.pick(&[I8, I8, I8, I8, I16]);
        let mut nodes = vec![graph.argument(&shape, element)];
        for _ in 0..2 + seed % 5 {
            let back = if graph.rng.u8(..6) == 0 { graph.rng.usize(..nodes.len()) } else { 0 };
            let node = nodes[nodes.len() - 1 - back].clone();
            let is_small = node.shape.iter().product::<usize>() <= 2048;
            if is_small && let Some(result) = graph.pick(ALL)(&mut graph, &node) {
                graph.keep(result.clone());
                nodes.push(result);
            }
        }
        check(seed, &mut graph);
    }
}

#[test]
fn each_rewrite_fires() {
    const IMAGE: [usize; 4] = [1, 8, 8, 2];
    // The shape of the argument, the steps, and the text that the rewrite removes some of.
    let rewrites: &[([usize; 4], &[Step], &str)] = &[
        (IMAGE, &[sum], "tosa.rescale"),
        (IMAGE, &[requantize], "tosa.rescale"),
        (IMAGE, &[layer, swish], "tosa.rescale"),
        (IMAGE, &[layer, clamp, table], "tosa.clamp"),
        (IMAGE, &[layer, table, shuffled, table], "tosa.table"),
        (IMAGE, &[bounded_sums], "imum"),
        (IMAGE, &[residual], "tosa.reshape"),
        (IMAGE, &[dense_block], "tensor<1x8x8x2xi8>"),
        (IMAGE, &[layer, less_maximum], "(tensor<1x8x8x16xi32>) ->"),
        (IMAGE, &[upsampled], "tosa.transpose_conv2d"),
        ([1, 2, 3, 16], &[classifier], "tosa.transpose"),
        ([6, 1, 1, 4], &[heads], "tosa.slice"),
        ([6, 1, 1, 4], &[layer], "6x1x1x16xi32"),
        ([1, 3, 5, 2], &[mean], "tosa.reduce_sum"),
        (IMAGE, &[row_sums], "1x1x64x2x"),
        ([1, 3, 64, 64], &[channels_last], "tosa.transpose"),
    ];
    for (index, &(shape, steps, text)) in rewrites.iter().enumerate() {
        let has_fired = |&seed: &u64| {
            let mut graph = Graph::new(seed, Values::Tame);
            let argument = graph.argument(&shape, I8);
            let result = steps.iter().try_fold(argument, |node, step| step(&mut graph, &node));
            graph.keep(result.expect("the steps suit the shape"));
            let [before, after] = check(seed, &mut graph).map(|it| it.matches(text).count());
            after < before
        };
        let (seeds, fired) = (seeds(6).count(), seeds(6).filter(has_fired).count());
        assert!(
            2 * fired >= seeds,
            "rewrite {index} removed '{text}' in {fired} of {seeds} graphs"
        );
    }
}
