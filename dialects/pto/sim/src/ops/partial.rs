//! Tile ops that combine two sources where both are valid, and copy the one that is valid elsewhere.

use tilir_ir::interpret::Result;
use tilir_numeric::Lane;
use tilir_pto::ops::*;

use super::elementwise::keys;
use super::mask::{chosen, read_mask};
use crate::arithmetic::Arithmetic::{self, *};
use crate::arithmetic::{Compute, with_lane};
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Shape;
use crate::tile::Tile;
use crate::undefined::DEFINED;

super::evaluations! {
    TPARTADD => |x| combine(x, Add),
    TPARTMUL => |x| combine(x, Mul),
    TPARTMAX => |x| combine(x, Max),
    TPARTMIN => |x| combine(x, Min),
    TPARTSEL => select,
    TPARTARGMAX => |x| keep_extreme(x, |first, second| first >= second),
    TPARTARGMIN => |x| keep_extreme(x, |first, second| first <= second),
}

fn overlap(a: Shape, b: Shape) -> Shape {
    [0, 1].map(|axis| a[axis].min(b[axis]))
}

/// A matrix of `shape` in which each element is from the first of `layers` that reaches it.
fn layered<T: Lane>(shape: Shape, layers: [&Matrix<T>; 3]) -> Matrix<T> {
    let element = |row, col| {
        let top = layers.iter().find(|layer| row < layer.shape[0] && col < layer.shape[1])?;
        let index = row * top.shape[1] + col;
        Some((top.values[index], top.origins.get(index)))
    };
    let elements =
        (0..shape[0] * shape[1]).map(|index| element(index / shape[1], index % shape[1]));
    Matrix::from_elements(shape, elements.map(|found| found.unwrap_or((T::default(), DEFINED))))
}

/// Applies `both` where both sources are valid. `valid` has their valid regions.
fn merge<T: Lane>(
    x: &mut Execution<'_, '_>,
    sources: &[Tile; 2],
    valid: [Shape; 2],
    shape: Shape,
    both: impl FnOnce(Matrix<T>, Matrix<T>) -> Matrix<T>,
) -> Result<Matrix<T>> {
    let [first, second] = [0, 1].map(|side| x.load(&sources[side], overlap(valid[side], shape)));
    let (first, second) = (first?, second?);
    let common = overlap(first.shape, second.shape);
    let [lhs, rhs] = [&first, &second].map(|source| layered(common, [source; 3]));
    Ok(layered(shape, [&both(lhs, rhs), &first, &second]))
}

fn combine(x: &mut Execution<'_, '_>, function: Arithmetic) -> Result<()> {
    let [lhs, rhs, dst] = keys!(Binary: src0, src1, dst);
    let (sources, dst) = ([x.tile(lhs)?, x.tile(rhs)?], x.tile(dst)?);
    let valid = sources.map(|source| source.valid);
    with_lane!(dst.element, T => {
        let result = merge(x, &sources, valid, dst.valid, |lhs, rhs| T::combine(function, lhs, &rhs))?;
        x.store(&dst, result)
    })
}

fn select(x: &mut Execution<'_, '_>) -> Result<()> {
    let [mask, if_set, if_clear, dst] = keys!(TileSelect: mask, src0, src1, dst);
    let (sources, dst) = ([x.tile(if_set)?, x.tile(if_clear)?], x.tile(dst)?);
    let valid = sources.map(|source| source.valid);
    let mask = read_mask(x, mask, overlap(overlap(valid[0], valid[1]), dst.valid))?;
    let result =
        merge(x, &sources, valid, dst.valid, |first, second| chosen(&mask, [first, second]))?;
    x.store(&dst, result)
}

/// A tie goes to the first source, and a NaN to the second.
fn keep_extreme(x: &mut Execution<'_, '_>, first_wins: fn(f64, f64) -> bool) -> Result<()> {
    let keys = PartialArg::OPERANDS;
    let (sources, dst) = ([x.tile(keys.src0)?, x.tile(keys.src1)?], x.tile(keys.dst)?);
    let (indices, dst_indices) =
        ([x.tile(keys.src0_idx)?, x.tile(keys.src1_idx)?], x.tile(keys.dst_idx)?);
    let valid = sources.map(|source| source.valid);
    let (mut wins, mut origins) = Default::default();
    let values = merge(x, &sources, valid, dst.valid, |first: Matrix<f64>, second| {
        wins = Vec::from_iter(
            first.values.iter().zip(&second.values).map(|(&a, &b)| first_wins(a, b)),
        );
        let best = first.zip(&second, |a, b| if first_wins(a, b) { a } else { b });
        origins = best.origins.clone();
        best
    })?;
    let indices = merge(x, &indices, valid, dst.valid, |first: Matrix<i64>, second| {
        let chosen = wins.iter().enumerate().map(|(index, &wins)| {
            let from = if wins { &first } else { &second };
            (from.values[index], from.origins.get(index).max(origins.get(index)))
        });
        Matrix::from_elements(first.shape, chosen)
    })?;
    x.store(&dst, values)?;
    x.store(&dst_indices, indices)
}
