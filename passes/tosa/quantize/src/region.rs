//! Groups of ops that compute a value from just one other, and what they compute.

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;
use tilir_tosa_eval::{Element, Tensor};

use crate::graph::{self, Graph, count, is_constant, numbers, splat};
use crate::program;

/// No exporter spells one function in more ops, and the limit keeps the search linear.
pub(crate) const MAX_OPS: usize = 48;

/// Ops whose only inputs are `source` and constants.
#[derive(Clone)]
pub(crate) struct Region<'a> {
    pub source: Value<'a>,
    /// In order. The last gives the region's value.
    pub ops: Vec<Op<'a>>,
}

impl<'a> Region<'a> {
    pub fn result(&self) -> Value<'a> {
        self.ops.last().expect("a region has an op").only_result()
    }

    /// The elements of `wanted`, which are results of the ops, where the source has the elements `input`.
    pub fn run<const N: usize>(
        &self,
        input: &[f64],
        wanted: [ValueId; N],
    ) -> Option<[Vec<f64>; N]> {
        let input = (self.source.id(), graph::tensor_like(self.source, input)?);
        let tensors = program::run(self.ops.iter().copied(), input, wanted)?;
        Some(tensors.each_ref().map(numbers))
    }
}

/// Arbitrary elements for a value, which span `amplitude` and whose mean is not zero.
pub(crate) fn probe_values(value: Value<'_>, amplitude: f64) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(amplitude.to_bits());
    (0..count(value)).map(|_| (random.f64() - 0.3) * amplitude).collect()
}

/// The regions of ops that pass `is_allowed` and end in `root`, from the smallest to the largest.
pub(crate) fn regions<'a>(
    root: Op<'a>,
    is_allowed: impl Fn(Op<'a>) -> bool,
) -> impl Iterator<Item = Region<'a>> {
    let (mut inputs, mut ops) = (vec![root.only_result()], Vec::new());
    std::iter::from_fn(move || {
        while ops.len() < MAX_OPS {
            // The latest definition goes first, so that every use in the region is known when an op joins.
            let definitions = inputs.iter().filter_map(|input| input.defining_op());
            let op = definitions.reduce(|a, b| if a.is_before(b) { b } else { a })?;
            if !is_allowed(op) {
                return None;
            }
            ops.insert(0, op);
            inputs.retain(|input| input.id() != op.only_result().id());
            for operand in op.operands().filter(|&operand| !is_constant(operand)) {
                if inputs.iter().all(|input| input.id() != operand.id()) {
                    inputs.push(operand);
                }
            }
            if let [source] = inputs[..] {
                return Some(Region { source, ops: ops.clone() });
            }
        }
        None
    })
}

/// Whether an op applies the same function at every position: it is elementwise, and its constants are splats.
pub(crate) fn is_pointwise(op: Op<'_>) -> bool {
    use Opcode::*;
    let is_elementwise = Opcode::of(op).is_some_and(|opcode| {
        opcode.has_role(tilir_tosa::Role::Broadcast)
            || matches!(opcode, Abs | Ceil | Floor | Negate | Clamp | Cast | Identity | LogicalNot)
            || matches!(opcode, Erf | Exp | Log | Reciprocal | Rsqrt | Sigmoid | Tanh | Sin | Cos)
    });
    is_elementwise
        && op.operands().all(|operand| match is_constant(operand) {
            true => splat(operand).is_some(),
            false => count(operand) == count(op.only_result()),
        })
}

/// The function of one number that a region of [pointwise](is_pointwise) ops computes.
pub(crate) struct Formula {
    /// The ops again, on vectors of any length.
    graph: Graph,
    argument: ValueId,
    result: ValueId,
}

impl Formula {
    pub fn of(region: &Region<'_>) -> Self {
        let vector = |value: Value<'_>| value.ty().with_shape(&[DYNAMIC]);
        let mut graph = Graph::new(region.source.ir());
        let argument = graph.add_argument(vector(region.source), Loc::UNKNOWN);
        let (mut copies, mut result) =
            (HashMap::<_, _>::from([(region.source.id(), argument)]), argument);
        for &op in &region.ops {
            let (mut state, mut b) = (OpState::like(op), graph.builder());
            for (copy, operand) in state.operands.iter_mut().zip(op.operands()) {
                *copy = match splat(operand) {
                    Some(it) => graph::constant(&mut b, operand.ty().element().id(), &[1], &[it]),
                    None => copies[&operand.id()],
                };
            }
            state.result_types = [vector(op.only_result())].into_iter().collect();
            result = b.create_value(state);
            copies.insert(op.only_result().id(), result);
        }
        Self { graph, argument, result }
    }

    /// The function at each point, and NaN where it is not defined.
    pub fn at(&self, points: &[f64]) -> Vec<f64> {
        let run = || {
            let element = Element::of(self.graph.ir.value(self.argument).ty()).ok()?;
            let input = Tensor::from_values(element, &[points.len()], points).ok()?;
            program::run(self.graph.view().ops(), (self.argument, input), [self.result])
        };
        match run() {
            Some([result]) => numbers(&result),
            None if points.len() <= 1 => vec![f64::NAN; points.len()],
            None => points.chunks(points.len().div_ceil(2)).flat_map(|it| self.at(it)).collect(),
        }
    }
}
