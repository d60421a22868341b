//! The three steps of a convolution by Winograd's method. Each multiplies its tiles by a matrix from both sides.
//!
//! Each element is computed in `f64` and rounded once.

use tilir_ir::interpret::{Array, Flow, Result, Step, Trap};
use tilir_ir::num::ApFloat;
use tilir_ir::types::flat_index;

use super::whole::{source_and_shape, tabulate};
use crate::WinogradConv2DFmr::{F2x3, F2x5, F4x3};
use crate::winograd::{method, output_shape};
use crate::{WINOGRAD_FILTER_TRANSFORM, WINOGRAD_INPUT_TRANSFORM};

/// Numerators, and their common denominator.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], i8);

/// For a direction in which the filter has size 1.
const ONE: Matrix = Matrix(&[&[1]], 1);

/// The matrices of the filter, the input and the output. Their scales are a choice, and these are the ones that MLIR
/// decomposes the ops with.
#[rustfmt::skip]
fn matrices(method: crate::WinogradConv2DFmr) -> [Matrix; 3] {
    match method {
        F2x3 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1),
        ],
        F4x3 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12),
            Matrix(&[
                &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
            ], 16),
            Matrix(&[
                &[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16],
            ], 1),
        ],
        F2x5 => [
            Matrix(&[
                &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
            ], 60),
            Matrix(&[
                &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
            ], 16),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1),
        ],
    }
}

/// One element of `left * tile * transpose(right)`, unless one of the tile is poison.
fn transformed(
    [left, right]: [Matrix; 2],
    [row, column]: [i64; 2],
    tile: impl Fn(i64, i64) -> Option<f64>,
) -> Option<f64> {
    let mut sum = 0.0;
    for (y, &first) in (0..).zip(left.0[row as usize]) {
        for (x, &second) in (0..).zip(right.0[column as usize]) {
            sum += f64::from(first) * f64::from(second) * tile(y, x)?;
        }
    }
    Some(sum / (f64::from(left.1) * f64::from(right.1)))
}

fn element(array: &Array, indices: &[i64]) -> Option<f64> {
    Some(array.get(flat_index(array.shape(), indices)?)?.as_float()?.to_f64())
}

pub(super) fn transform(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let (source, shape) = source_and_shape(step)?;
    let format = op.only_result().ty().element().as_float().ok_or_else(|| Trap::unsupported(op))?;
    if !output_shape(op, source.shape(), &shape).is_ok_and(|wanted| wanted == shape) {
        let what = format_args!("has the shapes {:?} and {shape:?}", source.shape());
        return Err(Trap::undefined(op, what));
    }
    let [of_filter, of_input, of_output] = matrices(method(op));
    let tile = if shape.len() < source.shape().len() { source.shape() } else { &shape };
    let sides = |matrix| [0, 1].map(|side| if tile[side] == 1 { ONE } else { matrix });
    let [down, across] = sides(of_output).map(|matrix| matrix.0.len() as i64);
    let output = step.values[1].as_array().ok_or_else(|| Trap::unsupported(op))?;
    let value = |at: &[i64]| {
        if op.is(&WINOGRAD_FILTER_TRANSFORM) {
            let filter = |y, x| element(&source, &[at[3], y, x, at[2]]);
            return transformed(sides(of_filter), [at[0], at[1]], filter);
        }
        if op.is(&WINOGRAD_INPUT_TRANSFORM) {
            let pixel =
                |y, x| element(&source, &[at[4], at[2] * down + y, at[3] * across + x, at[5]]);
            return transformed(sides(of_input), [at[0], at[1]], pixel);
        }
        let product = |y, x| element(&source, &[y, x, at[1] / down, at[2] / across, at[0], at[3]]);
        let sum = transformed(sides(of_output), [at[1] % down, at[2] % across], product)?;
        Some(element(output, at)? + sum)
    };
    let rounded = |at: &[i64]| Ok(value(at).map(|it| ApFloat::from_f64(format, it).into()));
    let result = tabulate(op, &source, &shape, rounded)?;
    step.finish([result.into()])
}
