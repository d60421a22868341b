//! Matrix products on the cube unit.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::FloatFormat;
use tilir_ir::{Op, match_op};
use tilir_numeric::Lane;
use tilir_pto::Tf32Mode;
use tilir_pto::ops::*;

use super::elementwise::keys;
use super::microscaling::GROUP;
use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;
use crate::undefined::{DEFINED, Origins};

super::evaluations! {
    TMATMUL => |x| product(x, keys!(TMatmul: lhs, rhs, dst), Start::Zero, None),
    TMATMUL_ACC => |x| product(x, keys!(TMatmulAcc: lhs, rhs, dst), Start::Accumulator(TMatmulAcc::OPERANDS.acc_in), None),
    TMATMUL_BIAS => |x| product(x, keys!(TMatmulBias: a, b, dst), Start::Bias(TMatmulBias::OPERANDS.bias), None),
    TGEMV => |x| product(x, keys!(TGemv: lhs, rhs, dst), Start::Zero, None),
    TGEMV_ACC => |x| product(x, keys!(TGemvAcc: lhs, rhs, dst), Start::Accumulator(TGemvAcc::OPERANDS.acc_in), None),
    TGEMV_BIAS => |x| product(x, keys!(TGemvBias: a, b, dst), Start::Bias(TGemvBias::OPERANDS.bias), None),
    TMATMUL_MX | TGEMV_MX => |x| product(x, keys!(MxProduct: a, b, dst), Start::Zero, Some(keys!(MxProduct: a_scale, b_scale))),
    TMATMUL_MX_ACC | TGEMV_MX_ACC => |x| {
        let start = Start::Accumulator(MxProductAcc::OPERANDS.c_in);
        product(x, keys!(MxProductAcc: a, b, dst), start, Some(keys!(MxProductAcc: a_scale, b_scale)))
    },
    TMATMUL_MX_BIAS | TGEMV_MX_BIAS => |x| {
        let start = Start::Bias(MxProductBias::OPERANDS.bias);
        product(x, keys!(MxProductBias: a, b, dst), start, Some(keys!(MxProductBias: a_scale, b_scale)))
    },
}

/// What a product is added to.
#[derive(Clone, Copy)]
enum Start {
    Zero,
    Accumulator(OperandKey),
    Bias(OperandKey),
}

/// So many rows of the result are summed side by side.
const PANEL: usize = 16;
/// So many products of bytes have a sum that an `f32` holds exactly.
const EXACT_TERMS: usize = 256;

/// The factors give all three sizes; the valid region of `dst` has no say.
fn product(
    x: &mut Execution<'_, '_>,
    [lhs, rhs, dst]: [OperandKey; 3],
    start: Start,
    scales: Option<[OperandKey; 2]>,
) -> Result<()> {
    let (lhs, rhs) = (x.tile(lhs)?, x.tile(rhs)?);
    let is_gemv = [&TGEMV, &TGEMV_ACC, &TGEMV_BIAS, &TGEMV_MX, &TGEMV_MX_ACC, &TGEMV_MX_BIAS]
        .iter()
        .any(|def| x.op.is(def));
    let [depth, n] = rhs.singly(rhs.valid);
    let [m, k] = if is_gemv { [1, depth] } else { lhs.singly(lhs.valid) };
    let dst = Tile { valid: [m, n], ..x.tile(dst)? };
    let mut sums = match start {
        Start::Zero => Matrix::filled([m, n], 0.0, DEFINED),
        Start::Accumulator(acc) => x.load(&Tile { valid: [m, n], ..x.tile(acc)? }, [m, n])?,
        Start::Bias(bias) => x.load::<f64>(&x.tile(bias)?, [1, n])?.repeated([m, n]),
    };
    if [m, k, n].contains(&0) {
        return Ok(());
    }
    let mut rows = Factor::new(x.op, x.read_singly(&lhs, [0, 0], [m, k])?)?;
    let mut columns = Factor::new(x.op, x.read_singly(&rhs, [0, 0], [k, n])?.transposed())?;
    let groups = k.div_ceil(GROUP);
    if let Some([of_rows, of_columns]) = scales {
        rows.scale_by(x.read_tile(&x.tile(of_rows)?, [m, groups])?);
        columns.scale_by(x.read_tile(&x.tile(of_columns)?, [groups, n])?.transposed());
    }
    if !(rows.origins.are_defined() && columns.origins.are_defined()) {
        sums.origins.merge(
            &(0..m * n)
                .map(|at| rows.origins.get(at / n).max(columns.origins.get(at % n)))
                .collect(),
        );
    }
    // An `f64` holds any sum of an `i32` and these products exactly.
    let terms = if scales.is_some() {
        GROUP
    } else if dst.element.is_float() {
        k
    } else {
        EXACT_TERMS
    };
    for (first, sums) in (0..m).step_by(PANEL).zip(sums.values.chunks_mut(PANEL * n)) {
        let mut panel = vec![[0.0; PANEL]; k];
        for (lane, row) in rows.values[first * k..].chunks_exact(k).take(PANEL).enumerate() {
            panel.iter_mut().zip(row).for_each(|(lanes, &value)| lanes[lane] = value);
        }
        for (col, column) in columns.values.chunks_exact(k).enumerate() {
            for (group, (panel, column)) in
                panel.chunks(terms).zip(column.chunks(terms)).enumerate()
            {
                let parts = sums[col..].iter_mut().step_by(n).zip(dot(panel, column));
                match columns.scales.get(col * groups + group) {
                    None => parts.for_each(|(sum, part)| *sum += f64::from(part)),
                    Some(scale) => (first..).zip(parts).for_each(|(row, (sum, part))| {
                        *sum += f64::from(part) * rows.scales[row * groups + group] * scale;
                    }),
                }
            }
        }
    }
    let ([height, width], stored) = (dst.in_whole_boxes([m, n]), dst.shape());
    let [below, beside] =
        [height.min(stored[0]).saturating_sub(m), width.min(stored[1]).saturating_sub(n)];
    x.leave_padding(&dst.window(x, [m, 0], [below, n + beside])?)?;
    x.leave_padding(&dst.window(x, [0, n], [m, beside])?)?;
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
    /// One for each group of each line, if the factor has scales.
    scales: Vec<f64>,
    /// One for each line.
    origins: Origins,
}

impl Factor {
    fn new(op: Op<'_>, lines: Block) -> Result<Self> {
        let Block { shape: [count, len], bytes, origins, element, .. } = lines.ordered(false);
        let mut values = Vec::with_capacity(count * len);
        if let Some(format) = element.narrow {
            values.extend(bytes.iter().map(|&code| format.decode(code) as f32));
        } else {
            let number = element.arithmetic(op)?;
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
        }
        let tf32_mode = match_op!(op, {
            it @ TMatmul | TMatmulAcc | TMatmulBias => it.tf32_mode(),
            _ => None,
        });
        if let Some(mode) = tf32_mode {
            values.iter_mut().for_each(|value| *value = to_tf32(*value, mode));
        }
        let origins =
            (0..count).map(|line| origins.of_range(line * len..(line + 1) * len)).collect();
        Ok(Self { values, scales: Vec::new(), origins })
    }

    /// The cube unit takes bytes for exponents, whatever their type is.
    fn scale_by(&mut self, lines: Block) {
        let exponents = ElementType::Float(FloatFormat::F8E8M0FNU);
        let number = lines.element.number.filter(|number| number.size() > 1).unwrap_or(exponents);
        let scales = Matrix::<f64>::decode(lines, number);
        self.origins.merge(&scales.row_origins());
        self.scales = scales.values;
    }
}

/// Rounds to the 10 bits of fraction that a `tf32` has.
fn to_tf32(value: f32, mode: Tf32Mode) -> f32 {
    const UNIT: u32 = 1 << 13;
    let bits = value.to_bits();
    let tie_goes_down = mode == Tf32Mode::RoundEven && bits & UNIT == 0;
    if value.is_nan() {
        value
    } else {
        f32::from_bits((bits + UNIT / 2 - u32::from(tie_goes_down)) & !(UNIT - 1))
    }
}
