//! The layers of a float graph: the groups of ops that are quantized as a whole.

use hashbrown::HashSet;
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, ResizeMode, Role, ops};

use crate::Errors;
use crate::encoding::{Encoding, Interval};
use crate::exported::marked_encoding;
use crate::graph::{
    self, WithConstant, count, dims, is_constant, is_float, moves_elements, splat, with_role,
};
use crate::region::{Formula, Region, is_pointwise, probe_values, regions};
use crate::rows::Rows;

pub(crate) struct Layer<'a> {
    /// The last op, which gives the layer's result.
    pub op: Op<'a>,
    pub kind: Kind,
    /// The float tensors that it computes on. Some may be constants.
    pub inputs: Vec<Value<'a>>,
}

impl<'a> Layer<'a> {
    /// The first input, which most kinds have alone.
    pub fn input(&self) -> Value<'a> {
        self.inputs[0]
    }

    pub fn result(&self) -> Value<'a> {
        self.op.only_result()
    }
}

pub(crate) enum Kind {
    /// An op without floats.
    Integer,
    /// A positive factor, which only changes the scale.
    Scale(f64),
    Clamp(Interval),
    /// The encoding that the export gave a tensor.
    Mark(Encoding),
    /// Picks elements of one tensor.
    Move,
    /// Picks elements of several tensors, which need one encoding.
    Join,
    /// Any function of one value.
    Table(Box<Formula>),
    Convolution,
    MatMul,
    /// A sum, a difference, an extreme or a comparison of two tensors, which need one scale.
    Aligned,
    Mul,
    Sum,
    /// A weighted mean: a pool or a bilinear resize.
    Average,
    Softmax(Rows),
    /// Division by the root of the mean square, as in layer, group, instance and RMS norm.
    Normalization(Normalization),
    ArgMax,
    FromInteger,
    ToInteger,
}

impl Kind {
    /// Whether the layer's result is in the encoding of its inputs, so that its readers decide theirs.
    pub fn is_transparent(&self) -> bool {
        matches!(self, Self::Scale(_) | Self::Clamp(_) | Self::Move)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Normalization {
    pub rows: Rows,
    /// Whether the mean is subtracted first.
    pub is_centered: bool,
    pub epsilon: f64,
    /// What each row is multiplied by in the float graph.
    pub factor: ValueId,
}

/// The layers that the results of a block need, in order.
pub(crate) fn find(block: Block<'_>) -> Result<Vec<Layer<'_>>, Errors> {
    let mut needed: HashSet<_> = graph::results(block).map(Value::id).collect();
    let (mut layers, mut errors) = (Vec::new(), Vec::new());
    for op in block.ops().rev().filter(|op| !op.has(Trait::Constant)) {
        if !op.results().any(|result| needed.contains(&result.id())) {
            continue;
        }
        let (kind, inputs) = match several_ops(op) {
            Some((kind, source)) => (Ok(kind), vec![source]),
            None => {
                needed.extend(op.operands().map(Value::id));
                (one_op(op), float_inputs(op))
            }
        };
        needed.extend(inputs.iter().map(|input| input.id()));
        match kind {
            Ok(kind) => layers.push(Layer { op, kind, inputs }),
            Err(reason) => {
                errors.insert(0, op.error(format_args!("cannot be quantized: {reason}")))
            }
        }
    }
    layers.reverse();
    if errors.is_empty() { Ok(layers) } else { Err(Errors(errors)) }
}

/// The float operands of an op, without its zero points and the weights and bias of a convolution.
fn float_inputs(op: Op<'_>) -> Vec<Value<'_>> {
    let roles = [Role::Broadcast, Role::SameElement, Role::Input];
    let mut inputs = match op.cast::<ops::MatMul>() {
        Some(product) => vec![product.a(), product.b()],
        None => roles
            .map(|it| with_role(op, it))
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default(),
    };
    inputs.retain(|&input| is_float(input));
    inputs
}

fn one_op(op: Op<'_>) -> Result<Kind, &'static str> {
    use Opcode::*;
    let opcode = Opcode::of(op).filter(|_| op.operands().chain(op.results()).any(is_float));
    let Some(opcode) = opcode else { return Ok(Kind::Integer) };
    Ok(match opcode {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => {
            if !is_constant(Role::Weight.of(op)) || !is_constant(Role::Bias.of(op)) {
                return Err("its weights and its bias must be constants");
            }
            Kind::Convolution
        }
        MatMul => Kind::MatMul,
        Add | Sub | Maximum | Minimum | Equal | Greater | GreaterEqual => Kind::Aligned,
        Mul => Kind::Mul,
        ReduceSum => Kind::Sum,
        AvgPool2d => Kind::Average,
        Resize if ops::Resize(op).mode() == ResizeMode::Bilinear => Kind::Average,
        // Zero is in every encoding.
        Pad if splat(ops::Pad(op).pad_const()) == Some(0.0) => Kind::Move,
        Pad | Concat | Select | Scatter => Kind::Join,
        Resize => Kind::Move,
        _ if moves_elements(op) => Kind::Move,
        ArgMax => Kind::ArgMax,
        Cast if is_float(op.only_result()) => Kind::FromInteger,
        Cast => Kind::ToInteger,
        Pow => return Err("its base or its exponent must be one constant"),
        _ => return Err("TOSA has no integer ops that compute it"),
    })
}

/// The layer that ends in `op` and has one input, if it is recognized by what its ops compute together.
fn several_ops(op: Op<'_>) -> Option<(Kind, Value<'_>)> {
    if op.num_results() != 1 || !is_float(op.only_result()) {
        return None;
    }
    if let Some(encoding) = marked_encoding(op) {
        return Some((Kind::Mark(encoding), Role::Input.of(op)));
    }
    row_function(op).or_else(|| pointwise_function(op))
}

/// A scale or a clamp, and its input. Neither needs a table.
fn free_function(op: Op<'_>) -> Option<(Kind, Value<'_>)> {
    match Opcode::of(op)? {
        Opcode::Identity => return Some((Kind::Scale(1.0), Role::Input.of(op))),
        Opcode::Clamp => {
            return Some((Kind::Clamp(graph::clamp_bounds(ops::Clamp(op))), Role::Input.of(op)));
        }
        _ => {}
    }
    let WithConstant { input, constant, .. } = WithConstant::of(op)?;
    let (number, all) = (splat(constant)?, Interval::ALL);
    let kind = match Opcode::of(op)? {
        Opcode::Mul if number > 0.0 && number.is_finite() => Kind::Scale(number),
        Opcode::Maximum => Kind::Clamp(Interval { low: number, ..all }),
        Opcode::Minimum => Kind::Clamp(Interval { high: number, ..all }),
        _ => return None,
    };
    Some((kind, input))
}

fn pointwise_function(op: Op<'_>) -> Option<(Kind, Value<'_>)> {
    let mut largest: Option<Region<'_>> = None;
    for region in regions(op, is_pointwise).filter(|region| is_float(region.source)) {
        let is_outside = |user: Op<'_>| region.ops.iter().all(|op| op.id() != user.id());
        // Such a tensor is quantized anyway.
        let is_last = region.source.users().any(is_outside)
            || region.source.defining_op().and_then(marked_encoding).is_some();
        largest = Some(region);
        if is_last {
            break;
        }
    }
    let region = largest?;
    if region.ops.iter().all(|&op| free_function(op).is_some()) {
        return free_function(op);
    }
    Some((Kind::Table(Box::new(Formula::of(&region))), region.source))
}

/// Whether an op may be part of a softmax or a normalization. A clamp is not, since a probe may never reach its bounds.
pub(crate) fn is_in_row_function(op: Op<'_>) -> bool {
    use Opcode::*;
    matches!(Opcode::of(op), Some(Add | Sub | Mul | Negate | Pow | Exp | Reciprocal | Rsqrt))
        || matches!(Opcode::of(op), Some(ReduceSum | ReduceMax | Reshape))
}

/// A softmax or a normalization. Each ends by multiplying every row by a factor of its own.
fn row_function(op: Op<'_>) -> Option<(Kind, Value<'_>)> {
    let product = op.cast::<ops::Mul>()?;
    let factor = [product.input1(), product.input2()].into_iter().min_by_key(|&it| count(it))?;
    let rows =
        Rows::between(dims(product.output()), dims(factor)).filter(|_| !is_constant(factor))?;
    let whole =
        regions(op, is_in_row_function).filter(|it| count(it.source) == count(product.output()));
    let kinds = whole.map(|region| Some((probe(&region, rows, factor.id())?, region.source)));
    // The largest region that fits takes in the subtraction of the maximum or the mean.
    kinds.skip_while(Option::is_none).map_while(|kind| kind).last()
}

/// Runs a region on random rows, and says which function of a row gives the same results.
fn probe(region: &Region<'_>, rows: Rows, factor: ValueId) -> Option<Kind> {
    // For each row: the inputs, the results and the factor.
    let run = |amplitude: f64| {
        let inputs = probe_values(region.source, amplitude);
        let [results, factors] = region.run(&inputs, [region.result().id(), factor])?;
        Some(Vec::from_iter(rows.split(&inputs).zip(rows.split(&results)).zip(factors)))
    };
    let close = |found: f64, expected: f64| (found - expected).abs() <= 1e-3 * expected.abs();
    let large = run(4.0)?;
    let is_softmax = large.iter().all(|((inputs, results), _)| {
        let sum: f64 = inputs.iter().map(|&x| libm::exp(x)).sum();
        inputs.iter().zip(results).all(|(&x, &y)| close(y, libm::exp(x) / sum))
    });
    if is_softmax && rows.depth == 1 {
        return Some(Kind::Softmax(rows));
    }
    // Epsilon shows on small inputs.
    let small = run(1e-3)?;
    [true, false].into_iter().find_map(|is_centered| {
        let moments = |row: &[f64]| {
            let mean = if is_centered { row.iter().sum::<f64>() / row.len() as f64 } else { 0.0 };
            (mean, row.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / row.len() as f64)
        };
        let ((inputs, _), first_factor) = small.first()?;
        let epsilon = (first_factor.powi(-2) - moments(inputs).1).max(0.0);
        let fits = large.iter().chain(&small).all(|((inputs, results), factor)| {
            let (mean, variance) = moments(inputs);
            close(*factor, (variance + epsilon).sqrt().recip())
                && inputs.iter().zip(results).all(|(x, y)| ((x - mean) * factor - y).abs() < 1e-3)
        });
        fits.then_some(Kind::Normalization(Normalization { rows, is_centered, epsilon, factor }))
    })
}
