//! Matrix products on the cube unit.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{ElementType, Result};
use tilir_numeric::Lane;
use tilir_pto::ops::*;

use super::elementwise::keys;
use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;
use crate::undefined::{DEFINED, Origins};

super::evaluations! {
    TMATMUL => |x| without_tf32(x, TMatmul(x.op).tf32_mode()).and_then(|()| product(x, keys!(TMatmul: lhs, rhs, dst), Start::Zero, Lhs::Matrix)),
    TMATMUL_ACC => |x| {
        without_tf32(x, TMatmulAcc(x.op).tf32_mode())?;
        product(x, keys!(TMatmulAcc: lhs, rhs, dst), Start::Accumulator(TMatmulAcc::OPERANDS.acc_in), Lhs::Matrix)
    },
    TMATMUL_BIAS => |x| {
        without_tf32(x, TMatmulBias(x.op).tf32_mode())?;
        product(x, keys!(TMatmulBias: a, b, dst), Start::Bias(TMatmulBias::OPERANDS.bias), Lhs::Matrix)
    },
    TGEMV => |x| product(x, keys!(TGemv: lhs, rhs, dst), Start::Zero, Lhs::Row),
    TGEMV_ACC => |x| product(x, keys!(TGemvAcc: lhs, rhs, dst), Start::Accumulator(TGemvAcc::OPERANDS.acc_in), Lhs::Row),
    TGEMV_BIAS => |x| product(x, keys!(TGemvBias: a, b, dst), Start::Bias(TGemvBias::OPERANDS.bias), Lhs::Row),
}

/// What a product is added to.
#[derive(Clone, Copy)]
enum Start {
    Zero,
    Accumulator(OperandKey),
    Bias(OperandKey),
}

/// What the left factor is.
#[derive(Clone, Copy)]
enum Lhs {
    Matrix,
    Row,
}

/// So many rows of the result are summed side by side.
const PANEL: usize = 16;
/// So many products of bytes have a sum that an `f32` holds exactly.
const EXACT_TERMS: usize = 256;

fn without_tf32(x: &Execution<'_, '_>, mode: Option<tilir_pto::Tf32Mode>) -> Result<()> {
    mode.map_or(Ok(()), |_| Err(x.unsupported("with a 'tf32_mode'")))
}

/// The factors give all three sizes; the valid region of `dst` has no say.
fn product(
    x: &mut Execution<'_, '_>,
    [lhs, rhs, dst]: [OperandKey; 3],
    start: Start,
    form: Lhs,
) -> Result<()> {
    let (lhs, rhs) = (x.tile(lhs)?, x.tile(rhs)?);
    let ([m, k], n) =
        (if let Lhs::Row = form { [1, rhs.valid[0]] } else { lhs.valid }, rhs.valid[1]);
    let dst = Tile { valid: [m, n], ..x.tile(dst)? };
    let mut sums = match start {
        Start::Zero => Matrix::filled([m, n], 0.0, DEFINED),
        Start::Accumulator(acc) => x.load(&Tile { valid: [m, n], ..x.tile(acc)? }, [m, n])?,
        Start::Bias(bias) => x.load::<f64>(&x.tile(bias)?, [1, n])?.repeated([m, n]),
    };
    if [m, k, n].contains(&0) {
        return Ok(());
    }
    let rows = Factor::new(x.read_tile(&lhs, [m, k])?, lhs.element.arithmetic(x.op)?);
    let columns =
        Factor::new(x.read_tile(&rhs, [k, n])?.transposed(), rhs.element.arithmetic(x.op)?);
    if !(rows.origins.are_defined() && columns.origins.are_defined()) {
        sums.origins.merge(
            &(0..m * n)
                .map(|at| rows.origins.get(at / n).max(columns.origins.get(at % n)))
                .collect(),
        );
    }
    // An `f64` holds any sum of an `i32` and these products exactly.
    let terms = if dst.element.is_float() { k } else { EXACT_TERMS };
    for (rows, sums) in rows.values.chunks(PANEL * k).zip(sums.values.chunks_mut(PANEL * n)) {
        let mut panel = vec![[0.0; PANEL]; k];
        for (lane, row) in rows.chunks_exact(k).enumerate() {
            panel.iter_mut().zip(row).for_each(|(lanes, &value)| lanes[lane] = value);
        }
        for (col, column) in columns.values.chunks_exact(k).enumerate() {
            for (panel, column) in panel.chunks(terms).zip(column.chunks(terms)) {
                sums[col..]
                    .iter_mut()
                    .step_by(n)
                    .zip(dot(panel, column))
                    .for_each(|(sum, part)| *sum += f64::from(part));
            }
        }
    }
    let ([height, width], stored) = (dst.in_whole_boxes([m, n]), dst.shape());
    let [below, beside] =
        [height.min(stored[0]).saturating_sub(m), width.min(stored[1]).saturating_sub(n)];
    x.leave_padding(&dst.window(x.op, [m, 0], [below, n + beside])?)?;
    x.leave_padding(&dst.window(x.op, [0, n], [m, beside])?)?;
    if dst.element.is_float() {
        x.store(&dst, sums)
    } else {
        x.store(&dst, sums.map(|sum| sum as i64))
    }
}

/// The product of each row of a panel with one column, summed in `f32` as on the device.
#[inline]
fn dot(panel: &[[f32; PANEL]], column: &[f32]) -> [f32; PANEL] {
    // Two sums, of the even and of the odd terms, keep the processor's adders busy.
    let (mut even, mut odd) = ([0.0; PANEL], [0.0; PANEL]);
    let add = |sums: &mut [f32; PANEL], lanes: &[f32; PANEL], factor: f32| {
        for lane in 0..PANEL {
            sums[lane] += lanes[lane] * factor;
        }
    };
    let ((lane_pairs, last_lanes), (factor_pairs, last_factor)) =
        (panel.as_chunks(), column.as_chunks());
    for ([first, second], &[a, b]) in lane_pairs.iter().zip(factor_pairs) {
        add(&mut even, first, a);
        add(&mut odd, second, b);
    }
    last_lanes.iter().zip(last_factor).for_each(|(lanes, &factor)| add(&mut even, lanes, factor));
    add(&mut even, &odd, 1.0);
    even
}

/// The rows of a left factor, or the columns of a right one.
struct Factor {
    values: Vec<f32>,
    /// One for each line.
    origins: Origins,
}

impl Factor {
    fn new(lines: Block, number: ElementType) -> Self {
        let Block { shape: [count, len], bytes, origins, element, .. } = lines.ordered(false);
        let mut values = Vec::with_capacity(count * len);
        let (mut floats, mut integers) = (vec![0.0; len], vec![0; len]);
        for line in bytes.chunks_exact(len * element.size) {
            if element.is_float() {
                f64::decode(number, line, &mut floats);
                values.extend(floats.iter().map(|&value| value as f32));
            } else {
                i64::decode(number, line, &mut integers);
                values.extend(integers.iter().map(|&value| value as i32 as f32));
            }
        }
        Self {
            values,
            origins: (0..count)
                .map(|line| origins.of_range(line * len..(line + 1) * len))
                .collect(),
        }
    }
}
