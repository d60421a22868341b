//! The ops that random functions are made of.

use tilir_tosa_eval::Element;

use super::graph::{F16, Graph, I8, I16, Node, Step, join};

pub const ALL: &[Step] = &[
    unary,
    binary,
    binary,
    mul,
    select,
    compare,
    cast,
    clamp,
    negate,
    reduce,
    argmax,
    transpose,
    transpose,
    reshape,
    slice,
    pad,
    concat,
    tile,
    reverse,
    pool,
    convolution,
    transposed_convolution,
    matmul,
    rescale,
    resize,
];
/// Ops between transposes.
pub const LAYOUT: &[Step] = &[between_transposes, between_transposes, transpose, binary, reshape];
const LAYOUT_FREE: &[Step] = &[
    unary, binary, mul, select, cast, clamp, reduce, reshape, slice, pad, concat, tile, reverse,
    rescale,
];
/// Ops that only move elements.
pub const MOVES: &[Step] = &[transpose, reshape, slice, pad, concat, tile, reverse];
/// Ops that give the same bits on signed and unsigned operands, or can be told the sign.
pub const SIGN_BLIND: &[Step] = &[transpose, slice, pad, concat, select, cast];
/// The ops that take any integers, some of which depend on the sign.
pub const INTEGER: &[Step] =
    &[unary, binary, binary, mul, compare, cast, reduce, argmax, transpose, select];
/// Convolutions, and ops that make their inputs.
pub const CONVOLUTIONS: &[Step] = &[convolution, transposed_convolution, pad, rescale];
/// Products, and what batch norm is made of.
pub const AFFINE: &[Step] = &[
    convolution,
    transposed_convolution,
    matmul,
    per_channel,
    per_channel,
    per_channel,
    transpose,
    reshape,
];

fn is_float(node: &Node) -> bool {
    !node.element.is_integer()
}

fn number(node: &Node) -> Option<Element> {
    Some(node.element).filter(|&element| element != Element::Bool)
}

fn nan_mode(graph: &mut Graph) -> String {
    format!("nan_mode = #tosa.nan_mode<{}>", graph.pick(&["PROPAGATE", "IGNORE"]))
}

fn with_extent(node: &Node, axis: usize, extent: usize) -> Vec<usize> {
    let mut shape = node.shape.clone();
    shape[axis] = extent;
    shape
}

fn zero_point(graph: &mut Graph, element: Element) -> Node {
    let value = if element == I8 { graph.pick(&[0.0, 0.0, -128.0, 3.0]) } else { 0.0 };
    graph.splat(&[1], element, value)
}

fn unary(graph: &mut Graph, node: &Node) -> Option<Node> {
    let name = match node.element {
        Element::Bool => "logical_not",
        _ if is_float(node) => graph.pick(&[
            "abs",
            "ceil",
            "floor",
            "exp",
            "log",
            "reciprocal",
            "rsqrt",
            "tanh",
            "sigmoid",
            "identity",
        ]),
        _ => graph.pick(&["abs", "bitwise_not", "identity"]),
    };
    graph.op(name, &[node], "", &node.shape, node.element)
}

fn binary(graph: &mut Graph, node: &Node) -> Option<Node> {
    let name = match node.element {
        Element::Bool => graph.pick(&["logical_and", "logical_or", "logical_xor"]),
        _ if is_float(node) => graph.pick(&["add", "sub", "maximum", "minimum"]),
        Element::I32 => graph.pick(&["add", "sub", "maximum", "minimum", "intdiv", "bitwise_xor"]),
        _ => graph.pick(&["bitwise_and", "bitwise_or", "maximum", "minimum"]),
    };
    let attrs = if name.ends_with("imum") { nan_mode(graph) } else { String::new() };
    let other = graph.partner(node, node.element);
    let operands = if graph.rng.bool() { [node, &other] } else { [&other, node] };
    graph.op(name, &operands, &attrs, &node.shape, node.element)
}

fn mul(graph: &mut Graph, node: &Node) -> Option<Node> {
    let element =
        if is_float(node) || number(node)?.bits() > 32 { node.element } else { Element::I32 };
    let shift =
        if node.element == Element::I32 { graph.pick(&[0.0, 0.0, 1.0, 2.0, 31.0]) } else { 0.0 };
    let (other, shift) = (graph.partner(node, node.element), graph.splat(&[1], I8, shift));
    graph.op("mul", &[node, &other, &shift], "", &node.shape, element)
}

fn per_channel(graph: &mut Graph, node: &Node) -> Option<Node> {
    let axis = if graph.rng.u8(..4) == 0 {
        graph.rng.usize(..node.shape.len())
    } else {
        node.shape.len() - 1
    };
    let shape: Vec<usize> =
        (0..node.shape.len()).map(|each| if each == axis { node.shape[axis] } else { 1 }).collect();
    let (name, constant) =
        (graph.pick(&["add", "sub", "mul"]), graph.constant(&shape, node.element));
    let shift = (name == "mul").then(|| graph.splat(&[1], I8, 0.0));
    let pair = if graph.rng.bool() { [node, &constant] } else { [&constant, node] };
    graph.op(
        name,
        &pair.into_iter().chain(&shift).collect::<Vec<_>>(),
        "",
        &node.shape,
        node.element,
    )
}

fn compare(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (other, name) =
        (graph.partner(node, number(node)?), graph.pick(&["equal", "greater", "greater_equal"]));
    graph.op(name, &[node, &other], "", &node.shape, Element::Bool)
}

fn select(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (condition, other) =
        (graph.partner(node, Element::Bool), graph.partner(node, node.element));
    let condition = if graph.rng.bool() { unary(graph, &condition)? } else { condition };
    graph.op("select", &[&condition, node, &other], "", &node.shape, node.element)
}

fn cast(graph: &mut Graph, node: &Node) -> Option<Node> {
    let element = graph.pick(&[Element::Bool, I8, I16, Element::I32, F16, Element::F32]);
    graph.op("cast", &[node], "", &node.shape, element)
}

fn clamp(graph: &mut Graph, node: &Node) -> Option<Node> {
    let element = number(node)?;
    let bounds: Vec<String> = match element {
        Element::F32 => {
            ["0xFF800000", "0xFF7FFFFF", "-1.0", "-0.0", "0.0", "1.5", "0x7F7FFFFF", "0x7F800000"]
                .map(String::from)
                .into()
        }
        _ if is_float(node) => {
            ["-65504.0", "-1.0", "0.0", "1.5", "65504.0"].map(String::from).into()
        }
        _ => [*element.range().start(), 0, 1, 3, *element.range().end()]
            .map(|bound| bound.to_string())
            .into(),
    };
    let least = graph.rng.usize(..bounds.len());
    let (least, most, mode) =
        (&bounds[least], &bounds[graph.rng.usize(least..bounds.len())], nan_mode(graph));
    graph.op(
        "clamp",
        &[node],
        &format!("min_val = {least} : {element}, max_val = {most} : {element}, {mode}"),
        &node.shape,
        element,
    )
}

fn negate(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (input, output) = (zero_point(graph, number(node)?), zero_point(graph, node.element));
    graph.op("negate", &[node, &input, &output], "", &node.shape, node.element)
}

fn reduce(graph: &mut Graph, node: &Node) -> Option<Node> {
    let name = match node.element {
        Element::Bool => graph.pick(&["reduce_all", "reduce_any"]),
        _ => graph.pick(&["reduce_sum", "reduce_product", "reduce_max", "reduce_min"]),
    };
    let axis = graph.rng.usize(..node.shape.len());
    let mode =
        if name.starts_with("reduce_m") { format!(", {}", nan_mode(graph)) } else { String::new() };
    graph.op(
        name,
        &[node],
        &format!("axis = {axis} : i32{mode}"),
        &with_extent(node, axis, 1),
        node.element,
    )
}

fn argmax(graph: &mut Graph, node: &Node) -> Option<Node> {
    number(node).filter(|_| node.shape.len() > 1)?;
    let (axis, mut shape, mode) =
        (graph.rng.usize(..node.shape.len()), node.shape.clone(), nan_mode(graph));
    shape.remove(axis);
    graph.op("argmax", &[node], &format!("axis = {axis} : i32, {mode}"), &shape, Element::I32)
}

pub fn permute(graph: &mut Graph, node: &Node, perms: &[usize]) -> Option<Node> {
    let shape: Vec<usize> = perms.iter().map(|&axis| node.shape[axis]).collect();
    graph.op(
        "transpose",
        &[node],
        &format!("perms = array<i32: {}>", join(perms)),
        &shape,
        node.element,
    )
}

fn shuffled_axes(graph: &mut Graph, node: &Node) -> Vec<usize> {
    let mut perms: Vec<usize> = (0..node.shape.len()).collect();
    graph.rng.shuffle(&mut perms);
    perms
}

fn transpose(graph: &mut Graph, node: &Node) -> Option<Node> {
    let perms = shuffled_axes(graph, node);
    permute(graph, node, &perms)
}

fn between_transposes(graph: &mut Graph, node: &Node) -> Option<Node> {
    let perms = shuffled_axes(graph, node);
    let mut inner = permute(graph, node, &perms)?;
    for _ in 0..graph.rng.u8(1..4) {
        inner = graph.pick(LAYOUT_FREE)(graph, &inner).unwrap_or(inner);
    }
    let inverse: Option<Vec<usize>> =
        (0..inner.shape.len()).map(|axis| perms.iter().position(|&each| each == axis)).collect();
    match inverse.filter(|inverse| inverse.len() == perms.len()) {
        Some(inverse) => permute(graph, &inner, &inverse),
        None => transpose(graph, &inner),
    }
}

/// Merges two axes, or splits one.
fn reshape(graph: &mut Graph, node: &Node) -> Option<Node> {
    let (axis, mut shape) = (graph.rng.usize(..node.shape.len()), node.shape.clone());
    if axis > 0 && (shape.len() > 4 || graph.rng.bool()) {
        shape[axis - 1] *= shape.remove(axis);
    } else {
        let factor = Some(graph.rng.usize(1..4))
            .filter(|&factor| shape[axis].is_multiple_of(factor) && shape.len() < 5)?;
        shape[axis] /= factor;
        shape.insert(axis, factor);
    }
    let list = graph.list(&shape);
    graph.op("reshape", &[node, &list], "", &shape, node.element)
}

fn slice(graph: &mut Graph, node: &Node) -> Option<Node> {
    let sizes: Vec<usize> =
        node.shape.iter().map(|&extent| graph.rng.usize(1..=2 * extent).min(extent)).collect();
    let starts: Vec<usize> = node
        .shape
        .iter()
        .zip(&sizes)
        .map(|(extent, size)| graph.rng.usize(..=extent - size))
        .collect();
    let (start, size) = (graph.list(&starts), graph.list(&sizes));
    graph.op("slice", &[node, &start, &size], "", &sizes, node.element)
}

fn pad(graph: &mut Graph, node: &Node) -> Option<Node> {
    let is_spatial = node.shape.len() == 4 && graph.rng.bool();
    let is_padded = |side: usize| !is_spatial || (2..6).contains(&side);
    let amounts: Vec<usize> = (0..2 * node.shape.len())
        .map(|side| usize::from(is_padded(side) && graph.rng.u8(..3) == 0))
        .collect();
    let shape: Vec<usize> = node
        .shape
        .iter()
        .zip(amounts.chunks(2))
        .map(|(extent, sides)| extent + sides[0] + sides[1])
        .collect();
    let (padding, value) = (graph.list(&amounts), graph.constant(&[1], node.element));
    graph.op("pad", &[node, &padding, &value], "", &shape, node.element)
}

fn concat(graph: &mut Graph, node: &Node) -> Option<Node> {
    let axis = graph.rng.usize(..node.shape.len());
    let extent = graph.pick(&[1, node.shape[axis]]);
    let other = graph.operand(&with_extent(node, axis, extent), node.element);
    let shape = with_extent(node, axis, node.shape[axis] + extent);
    graph.op("concat", &[node, &other], &format!("axis = {axis} : i32"), &shape, node.element)
}

fn tile(graph: &mut Graph, node: &Node) -> Option<Node> {
    let multiples: Vec<usize> = node.shape.iter().map(|_| graph.pick(&[1, 1, 1, 2])).collect();
    let shape: Vec<usize> =
        node.shape.iter().zip(&multiples).map(|(extent, multiple)| extent * multiple).collect();
    let list = graph.list(&multiples);
    graph.op("tile", &[node, &list], "", &shape, node.element)
}

fn reverse(graph: &mut Graph, node: &Node) -> Option<Node> {
    let axis = graph.rng.usize(..node.shape.len());
    graph.op("reverse", &[node], &format!("axis = {axis} : i32"), &node.shape, node.element)
}

/// The extents of an image of floats or of i8, and the type that sums its elements.
fn image(node: &Node) -> Option<([usize; 4], Element)> {
    let sum =
        if is_float(node) { node.element } else { (node.element == I8).then_some(Element::I32)? };
    Some((node.shape.clone().try_into().ok()?, sum)).filter(|_| sum != Element::F64)
}

/// A kernel, the attributes of a window that fits the image, and the extents of the result.
fn window(graph: &mut Graph, extents: [usize; 2]) -> ([usize; 2], String, [usize; 2]) {
    let kernel = extents.map(|extent| graph.rng.usize(1..=extent.min(2)));
    let pad = [0, 0, 1, 1].map(|axis| graph.rng.usize(..kernel[axis]));
    let steps = [0, 1].map(|axis| extents[axis] + pad[2 * axis] + pad[2 * axis + 1] - kernel[axis]);
    let stride =
        steps.map(|steps| if steps.is_multiple_of(2) { graph.rng.usize(1..=2) } else { 1 });
    let attrs = format!("pad = array<i64: {}>, stride = array<i64: {}>", join(pad), join(stride));
    (kernel, attrs, [0, 1].map(|axis| steps[axis] / stride[axis] + 1))
}

fn pool(graph: &mut Graph, node: &Node) -> Option<Node> {
    let ([batch, height, width, channels], sum) = image(node)?;
    let (kernel, attrs, [height, width]) = window(graph, [height, width]);
    let (attrs, shape) = (
        format!("{attrs}, kernel = array<i64: {}>", join(kernel)),
        [batch, height, width, channels],
    );
    if graph.rng.bool() {
        let mode = nan_mode(graph);
        return graph.op("max_pool2d", &[node], &format!("{attrs}, {mode}"), &shape, node.element);
    }
    let (input, output) = (zero_point(graph, node.element), zero_point(graph, node.element));
    graph.op(
        "avg_pool2d",
        &[node, &input, &output],
        &format!("{attrs}, acc_type = {sum}"),
        &shape,
        node.element,
    )
}

fn convolve(
    graph: &mut Graph,
    name: &str,
    node: &Node,
    weights: &[usize],
    attrs: &str,
    shape: [usize; 4],
) -> Option<Node> {
    let (_, sum) = image(node)?;
    let biases = graph.pick(&[1, shape[3], shape[3]]);
    let (weights, bias) = (graph.constant(weights, node.element), graph.constant(&[biases], sum));
    let (input, weight) = (zero_point(graph, node.element), zero_point(graph, node.element));
    graph.op(
        name,
        &[node, &weights, &bias, &input, &weight],
        &format!("{attrs}, acc_type = {sum}"),
        &shape,
        sum,
    )
}

fn convolution(graph: &mut Graph, node: &Node) -> Option<Node> {
    let ([batch, height, width, channels], _) = image(node)?;
    let ([rows, columns], attrs, [height, width]) = window(graph, [height, width]);
    let (attrs, outputs) =
        (format!("{attrs}, dilation = array<i64: 1, 1>"), graph.rng.usize(1..=2));
    match graph.rng.bool() {
        true => convolve(
            graph,
            "conv2d",
            node,
            &[outputs, rows, columns, channels],
            &attrs,
            [batch, height, width, outputs],
        ),
        false => {
            let shape = [batch, height, width, channels * outputs];
            convolve(
                graph,
                "depthwise_conv2d",
                node,
                &[rows, columns, channels, outputs],
                &attrs,
                shape,
            )
        }
    }
}

fn transposed_convolution(graph: &mut Graph, node: &Node) -> Option<Node> {
    let ([batch, height, width, channels], _) = image(node)?;
    let [kernel, stride] = [3, 2].map(|most| [(); 2].map(|()| graph.rng.usize(1..=most)));
    let pad = [(); 4].map(|()| graph.pick(&[0, 0, 1]));
    let [height, width] = [(0, height), (1, width)].map(|(axis, extent)| {
        (extent - 1) * stride[axis] + kernel[axis] + pad[2 * axis] + pad[2 * axis + 1]
    });
    let attrs =
        format!("out_pad = array<i64: {}>, stride = array<i64: {}>", join(pad), join(stride));
    convolve(
        graph,
        "transpose_conv2d",
        node,
        &[2, kernel[0], kernel[1], channels],
        &attrs,
        [batch, height, width, 2],
    )
}

fn matmul(graph: &mut Graph, node: &Node) -> Option<Node> {
    let [batch, rows, depth] = node.shape.clone().try_into().ok()?;
    let sum =
        if is_float(node) { node.element } else { (node.element == I8).then_some(Element::I32)? };
    let right = graph.operand(&[batch, depth, 3], node.element);
    let (left_zero, right_zero) =
        (zero_point(graph, node.element), zero_point(graph, node.element));
    graph.op("matmul", &[node, &right, &left_zero, &right_zero], "", &[batch, rows, 3], sum)
}

fn rescale(graph: &mut Graph, node: &Node) -> Option<Node> {
    [I8, I16, Element::I32].contains(&node.element).then_some(())?;
    let is_per_channel = graph.rng.bool();
    let channels = [if is_per_channel { *node.shape.last()? } else { 1 }];
    let (multiplier, shift) =
        (graph.splat(&channels, Element::I32, 1.5e9), graph.splat(&channels, I8, 32.0));
    let (input, output) = (zero_point(graph, node.element), zero_point(graph, I8));
    let attrs = format!(
        "scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = {is_per_channel}, \
         input_unsigned = false, output_unsigned = false"
    );
    graph.op("rescale", &[node, &multiplier, &shift, &input, &output], &attrs, &node.shape, I8)
}

fn resize(graph: &mut Graph, node: &Node) -> Option<Node> {
    let ([batch, height, width, channels], sum) = image(node)?;
    let (factor, (mode, element)) = (
        graph.rng.usize(1..=2),
        graph.pick(&[("NEAREST_NEIGHBOR", node.element), ("BILINEAR", sum)]),
    );
    let (scale, zeros) = (graph.list(&[factor, 1, factor, 1]), graph.list(&[0, 0]));
    let shape = [batch, (height - 1) * factor + 1, (width - 1) * factor + 1, channels];
    graph.op(
        "resize",
        &[node, &scale, &zeros, &zeros],
        &format!("mode = #tosa.resize_mode<{mode}>"),
        &shape,
        element,
    )
}
