//! Tile ops that reduce each row or each column to one element.
//!
//! Each step is rounded to the element type, in the order in which the library takes the steps.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{ElementType, Result};
use tilir_pto::ops::*;

use super::elementwise::keys;
use crate::arithmetic::Arithmetic::{self, *};
use crate::arithmetic::{Compute, with_lane};
use crate::block::transpose;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::undefined::Origins;

/// The bytes that one repeat of a vector instruction covers.
const REPEAT_BYTES: usize = 256;

super::evaluations! {
    TROWSUM => |x| reduce_rows(x, Add),
    TROWPROD => |x| reduce_rows(x, Mul),
    TROWMAX => |x| reduce_rows(x, Max),
    TROWMIN => |x| reduce_rows(x, Min),
    TCOLMAX => |x| reduce_columns(x, keys!(ColumnReduce: src, dst), Max, false),
    TCOLMIN => |x| reduce_columns(x, keys!(ColumnReduce: src, dst), Min, false),
    TCOLPROD => |x| reduce_columns(x, keys!(ColumnReduce: src, dst), Mul, false),
    TCOLSUM => |x| reduce_columns(x, keys!(TColSum: src, dst), Add, TColSum(x.op).is_binary()),
}

/// Combines lines, all of one length, element by element.
#[derive(Clone, Copy)]
struct Reduction {
    function: Arithmetic,
    number: ElementType,
    line: usize,
}

impl Reduction {
    fn combine<T: Compute>(self, lhs: Vec<T>, rhs: Vec<T>) -> Vec<T> {
        let [lhs, rhs] = [lhs, rhs].map(|values| Matrix::new([1, values.len()], values));
        let result = T::combine(self.function, lhs, &rhs);
        if matches!(self.function, Max | Min) {
            result.values
        } else {
            result.rounded(self.number).values
        }
    }

    /// Combines the lines in adjacent pairs, `levels` times over. An odd one is left for the next level.
    fn in_pairs<T: Compute>(self, mut lines: Vec<T>, levels: u32) -> Vec<T> {
        for _ in 0..levels {
            if lines.len() <= self.line {
                break;
            }
            let (mut even, mut odd) =
                (Vec::with_capacity(lines.len()), Vec::with_capacity(lines.len()));
            let pairs = lines.chunks_exact(2 * self.line);
            let rest = pairs.remainder();
            for pair in pairs {
                even.extend(&pair[..self.line]);
                odd.extend(&pair[self.line..]);
            }
            lines = [&self.combine(even, odd), rest].concat();
        }
        lines
    }

    /// Combines the lines, of which there is at least one, from the first to the last.
    fn in_order<T: Compute>(self, lines: &[T]) -> Vec<T> {
        lines
            .chunks(self.line)
            .map(<[T]>::to_vec)
            .reduce(|sum, line| self.combine(sum, line))
            .unwrap_or_default()
    }
}

/// The lanes of each repeat are combined as a tree, and then the repeats in order.
fn reduce_rows(x: &mut Execution<'_, '_>, function: Arithmetic) -> Result<()> {
    let (src, dst) = (x.tile(RowReduce::OPERANDS.src)?, x.tile(RowReduce::OPERANDS.dst)?);
    if src.valid.contains(&0) {
        return Ok(());
    }
    let [rows, cols] = src.valid;
    let reduction = Reduction { function, number: src.element.arithmetic(x.op)?, line: rows };
    with_lane!(src.element, T => {
        let matrix = x.load::<T>(&src, src.valid)?;
        let repeats = reduction.in_pairs(transpose(&matrix.values, cols), (REPEAT_BYTES / src.element.size).ilog2());
        x.store(&dst, Matrix { shape: [rows, 1], values: reduction.in_order(&repeats), origins: matrix.row_origins() })
    })
}

fn reduce_columns(
    x: &mut Execution<'_, '_>,
    [src, dst]: [OperandKey; 2],
    function: Arithmetic,
    is_binary: bool,
) -> Result<()> {
    let (src, dst) = (x.tile(src)?, x.tile(dst)?);
    if src.valid.contains(&0) {
        return Ok(());
    }
    let [rows, cols] = src.valid;
    let reduction = Reduction { function, number: src.element.arithmetic(x.op)?, line: cols };
    with_lane!(src.element, T => {
        let Matrix { values, origins, .. } = x.load::<T>(&src, src.valid)?;
        let by_column = Origins(transpose(&origins.0, cols));
        let origins = (0..cols).map(|col| by_column.of_range(col * rows..(col + 1) * rows)).collect();
        let values = reduction.in_order(&reduction.in_pairs(values, if is_binary { u32::MAX } else { 0 }));
        x.store(&dst, Matrix { shape: [1, cols], values, origins })
    })
}
