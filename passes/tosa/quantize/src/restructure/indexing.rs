//! Gathers by constant indices, in which torch-mlir writes resizing, reflection and indexing. An NPU takes one element
//! at a time, or has no gather at all.

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, ResizeMode, Role, build, ops};

use crate::graph::{self, Graph, constant_numbers, count, dims, is_constant};
use crate::program;
use crate::region::{probe_values, regions};

/// The most slices that replace a gather along one axis.
const MAX_SLICES: usize = 16;
/// TOSA's limits for the ratio of a resize: its numerator, and how much it may enlarge at level 8k.
const MAX_NUMERATOR: i64 = 2048;
const MAX_ENLARGEMENT: i64 = 256;

/// Which points of the input and the output of a resize coincide.
#[derive(Clone, Copy)]
enum Alignment {
    /// The outer edges of the images.
    Edges,
    /// The centers of the corner pixels.
    Corners,
}

impl Alignment {
    /// The numerator, the denominator, the offset and the border that take an axis from one extent to another.
    fn parameters(self, from: i64, to: i64) -> Option<[i64; 4]> {
        let reduced = |a: i64, b: i64| {
            let common = (1..=a.min(b)).rfind(|it| a % it == 0 && b % it == 0)?;
            Some((a / common, b / common))
        };
        let (numerator, denominator, offset) = match self {
            Self::Edges => reduced(to, from).map(|(to, from)| (2 * to, 2 * from, from - to))?,
            Self::Corners => reduced(to - 1, from - 1).map(|(to, from)| (to, from, 0))?,
        };
        let border = denominator * (to - 1) - numerator * (from - 1) + offset;
        (numerator <= MAX_NUMERATOR && (from..=MAX_ENLARGEMENT * from).contains(&to)).then_some([
            numerator,
            denominator,
            offset,
            border,
        ])
    }
}

/// Resizes an image that has its channels first.
fn resize(b: &mut Builder<'_>, image: ValueId, mode: ResizeMode, axes: [[i64; 4]; 2]) -> ValueId {
    let [y, x] = axes;
    let lists = [&[y[0], y[1], x[0], x[1]][..], &[y[2], x[2]], &[y[3], x[3]]];
    let [scale, offset, border] = lists.map(|list| build::const_shape(b, list));
    let image = b.create_value(ops::TRANSPOSE::build(b.ctx(), image, &[0, 2, 3, 1]));
    let image = b.create_value(ops::RESIZE::build(b.ctx(), image, scale, offset, border, mode));
    b.create_value(ops::TRANSPOSE::build(b.ctx(), image, &[0, 3, 1, 2]))
}

/// Gathers and sums that enlarge an image become the resize that gives the same values.
pub(super) fn gathers_as_resize(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    use Opcode::*;
    let root = b.ir.op(op);
    let [batch, planes, height, width] = *dims(root.only_result()) else { return None };
    let is_allowed = |op| matches!(Opcode::of(op), Some(Gather | Reshape | Add | Sub | Mul));
    let region = regions(root, is_allowed).find(|it| {
        matches!(*dims(it.source), [n, c, _, _] if [n, c] == [batch, planes])
            && count(it.source) < count(it.result())
            && it.ops.iter().any(|op| op.is(&ops::GATHER))
    })?;
    let (source, input) = (region.source, probe_values(region.source, 1.0));
    let [expected] = region.run(&input, [region.result().id()])?;
    let candidates = [
        (ResizeMode::NearestNeighbor, Alignment::Edges),
        (ResizeMode::Bilinear, Alignment::Edges),
        (ResizeMode::Bilinear, Alignment::Corners),
    ];
    let (mode, axes) = candidates.into_iter().find_map(|(mode, alignment)| {
        let along = |axis: usize, extent| alignment.parameters(dims(source)[axis], extent);
        let (axes, mut trial) = ([along(2, height)?, along(3, width)?], Graph::new(source.ir()));
        let image = trial.add_argument(source.type_id(), Loc::UNKNOWN);
        let resized = resize(&mut trial.builder(), image, mode, axes);
        let [found] = program::run(
            trial.view().ops(),
            (image, graph::tensor_like(source, &input)?),
            [resized],
        )?;
        let is_same =
            graph::numbers(&found).iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3);
        is_same.then_some((mode, axes))
    })?;
    let source = source.id();
    Some(resize(b, source, mode, axes))
}

/// The tensor behind the reshapes and the gathers by constants that give `value`, and the position in it of each element.
/// There is no list if no element has moved.
fn origin(mut value: Value<'_>) -> (Value<'_>, Option<Vec<usize>>) {
    let mut positions: Option<Vec<usize>> = None;
    while let Some(op) = graph::defined_by(value, &[Opcode::Reshape, Opcode::Gather]) {
        let Some(gather) = op.cast::<ops::Gather>() else {
            value = Role::Input.of(op);
            continue;
        };
        let [1, rows, length] = graph::extents(dims(gather.values()))[..] else { break };
        let is_valid =
            |indices: &Vec<f64>| indices.iter().all(|it| (0.0..rows as f64).contains(it));
        let Some(indices) = constant_numbers(gather.indices()).filter(is_valid) else { break };
        let later = positions.unwrap_or_else(|| (0..count(value) as usize).collect());
        let earlier =
            later.into_iter().map(|it| indices[it / length] as usize * length + it % length);
        (value, positions) = (gather.values(), Some(earlier.collect()));
    }
    (value, positions)
}

/// What is taken along each axis of a tensor of the extents `from`, if `positions` has the extents `to` and is a product of
/// such choices.
fn by_axis(positions: &[usize], from: &[usize], to: &[usize]) -> Option<Vec<Vec<usize>>> {
    if from.len() != to.len() || to.iter().product::<usize>() != positions.len() {
        return None;
    }
    let (mut choices, mut expected) = (Vec::new(), vec![0]);
    for axis in 0..from.len() {
        let [from_stride, to_stride] =
            [from, to].map(|it| it[axis + 1..].iter().product::<usize>());
        let taken =
            (0..to[axis]).map(|index| positions[index * to_stride] / from_stride % from[axis]);
        let taken: Vec<_> = taken.collect();
        let extend =
            |start: &usize| Vec::from_iter(taken.iter().map(|it| start + it * from_stride));
        expected = expected.iter().flat_map(extend).collect();
        choices.push(taken);
    }
    (expected == positions).then_some(choices)
}

/// The ranges that make up a list of indices.
fn runs(indices: &[usize]) -> Vec<Range<usize>> {
    indices.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}

fn slice(b: &mut Builder<'_>, value: ValueId, axis: usize, range: Range<usize>) -> ValueId {
    let mut size = dims(b.ir.value(value)).to_vec();
    let mut start = vec![0; size.len()];
    (start[axis], size[axis]) = (range.start as i64, range.len() as i64);
    let [start, size] = [start, size].map(|list| build::const_shape(b, &list));
    b.create_value(ops::SLICE::build(value, start, size))
}

/// A gather that takes a few ranges along each axis becomes slices and concatenations.
pub(super) fn gather_as_slices(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let result = b.ir.op(op).cast::<ops::Gather>()?.output();
    let (source, Some(positions)) = origin(result) else { return None };
    let from = graph::extents(dims(source));
    let reshaped = result.users().filter(|user| user.is(&ops::RESHAPE));
    let reshaped = reshaped.map(|user| graph::extents(dims(user.only_result())));
    let along_one_axis = (0..from.len()).map(|axis| {
        let mut to = from.clone();
        to[axis] = positions.len() * from[axis] / count(source) as usize;
        to
    });
    let choices = reshaped.chain(along_one_axis).find_map(|to| by_axis(&positions, &from, &to))?;
    let choices: Vec<_> = choices.iter().map(|indices| runs(indices)).collect();
    if is_constant(source) || choices.iter().any(|ranges| ranges.len() > MAX_SLICES) {
        return None;
    }
    // Canonicalization removes the slices and concatenations that change nothing.
    let mut value = source.id();
    for (axis, ranges) in choices.into_iter().enumerate() {
        let parts: Vec<_> = ranges.into_iter().map(|range| slice(b, value, axis, range)).collect();
        value = b.create_value(ops::CONCAT::build(b.ctx(), &parts, axis as i64));
    }
    Some(value)
}
