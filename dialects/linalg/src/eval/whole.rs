//! The ops without a body.

use tilir_ir::interpret::{Array, Datum, Flow, Result, Step, Trap};
use tilir_ir::num::{ApFloat, Number};
use tilir_ir::types::flat_index;
use tilir_ir::{Op, Shape};
use tilir_shaped::eval::{list_values, row_major};

use super::{advance, shape};
use crate::{Pack, Packing, Softmax};

/// The contents of the first operand, and the shape of the second.
pub(super) fn source_and_shape(step: &mut Step<'_>) -> Result<(Array, Shape)> {
    let op = step.op;
    shape(op, op.operand(0), &mut step.values[0])?;
    let source = match &step.values[0] {
        Datum::Buffer(buffer) => buffer.read(op)?,
        other => other.as_array().ok_or_else(|| Trap::unsupported(op))?.clone(),
    };
    Ok((source, shape(op, op.operand(1), &mut step.values[1])?))
}

/// Ends an op whose second operand is its output.
fn finish(step: &mut Step<'_>, result: Array) -> Result<Flow> {
    let Datum::Buffer(buffer) = &step.values[1] else { return step.finish([result.into()]) };
    buffer.write(step.op, &result)?;
    step.finish([])
}

fn checked_tiles(
    step: &Step<'_>,
    packing: &Packing<'_>,
    plain: &[i64],
    packed: &[i64],
) -> Result<Shape> {
    let tiles = list_values(step.op, &step.values, &packing.tiles())?;
    if tiles.iter().any(|&tile| tile <= 0) || packing.packed_shape(plain, &tiles)[..] != *packed {
        let what = format_args!("has the shapes {plain:?} and {packed:?} for the tiles {tiles:?}");
        return Err(Trap::undefined(step.op, what));
    }
    Ok(tiles)
}

/// The array like `source` that has a shape, and at each point the element that a function gives.
pub(super) fn tabulate(
    op: Op<'_>,
    source: &Array,
    shape: &Shape,
    mut element_at: impl FnMut(&[i64]) -> Result<Option<Number>>,
) -> Result<Array> {
    let mut point: Shape = smallvec::smallvec![0; shape.len()];
    Array::from_fn(op, source.element(), shape.clone(), |_| {
        let element = element_at(&point);
        advance(&mut point, shape);
        element
    })
}

pub(super) fn pack(step: &mut Step<'_>) -> Result<Flow> {
    let (op, packing) = (step.op, Packing::of(step.op));
    let (source, packed) = source_and_shape(step)?;
    let tiles = checked_tiles(step, &packing, source.shape(), &packed)?;
    let padding = step.group(Pack::OPERANDS.padding_value).first();
    let mut plain = Shape::from(source.shape());
    let result = tabulate(op, &source, &packed, |point| {
        let (outer, inner) = point.split_at(plain.len());
        outer.iter().enumerate().for_each(|(at, &index)| plain[packing.outer_source(at)] = index);
        for ((&dimension, tile), offset) in packing.inner.iter().zip(&tiles).zip(inner) {
            plain[dimension as usize] = plain[dimension as usize] * tile + offset;
        }
        match (flat_index(source.shape(), &plain), padding) {
            (Some(position), _) => Ok(source.get(position)),
            (None, Some(padding)) => Ok(padding.element(0)),
            (None, None) => Err(Trap::undefined(op, "has a partial tile and no padding value")),
        }
    })?;
    finish(step, result)
}

pub(super) fn unpack(step: &mut Step<'_>) -> Result<Flow> {
    let (op, packing) = (step.op, Packing::of(step.op));
    let (source, plain) = source_and_shape(step)?;
    let tiles = checked_tiles(step, &packing, &plain, source.shape())?;
    let result = tabulate(op, &source, &plain, |point| {
        let (mut counts, tiled) = (Shape::from(point), packing.inner.iter().zip(&tiles));
        tiled.clone().for_each(|(&dimension, tile)| counts[dimension as usize] /= tile);
        let outer = (0..point.len()).map(|at| counts[packing.outer_source(at)]);
        let packed: Shape =
            outer.chain(tiled.map(|(&dimension, tile)| point[dimension as usize] % tile)).collect();
        Ok(source.get(row_major(op, source.shape(), &packed)?))
    })?;
    finish(step, result)
}

/// Each element is computed in `f64` and rounded once.
pub(super) fn softmax(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let (source, shape) = source_and_shape(step)?;
    let ty = Softmax(op).output().ty().element();
    let format = ty.as_float().filter(|_| ty == Softmax(op).input().ty().element());
    let format = format.ok_or_else(|| Trap::unsupported(op))?;
    if source.shape() != &shape[..] {
        return Err(Trap::undefined(
            op,
            format_args!("has the shapes {:?} and {shape:?}", source.shape()),
        ));
    }
    let count = Array::checked_len(op, source.element(), &shape)?;
    let mut results = vec![None; count];
    if count > 0 {
        let dimension = Softmax(op).dimension() as usize;
        let (length, stride) =
            (shape[dimension] as usize, shape[dimension + 1..].iter().product::<i64>() as usize);
        for start in (0..count).step_by(length * stride).flat_map(|block| block..block + stride) {
            let line = (start..).step_by(stride).take(length);
            let values = line.clone().map(|at| Some(source.get(at)?.as_float()?.to_f64()));
            let Some(mut values) = values.collect::<Option<Vec<_>>>() else { continue };
            let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            values.iter_mut().for_each(|value| *value = libm::exp(*value - most));
            let sum: f64 = values.iter().sum();
            line.zip(values).for_each(|(at, value)| results[at] = Some(value / sum));
        }
    }
    let element_at =
        |at: usize| Ok(results[at].map(|value| ApFloat::from_f64(format, value).into()));
    let result = Array::from_fn(op, source.element(), shape, element_at)?;
    finish(step, result)
}
