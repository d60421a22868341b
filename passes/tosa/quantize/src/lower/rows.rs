//! Softmax and normalization, which divide each row by a sum over it.

use tilir_ir::ValueId;
use tilir_tosa::{Opcode, Role, build, ops};

use super::{Lowering, Quantized};
use crate::demand::LOGIT_DEPTH;
use crate::encoding::{Encoding, Interval, Width};
use crate::graph;
use crate::layers::{Layer, Normalization};
use crate::rows::Rows;

/// A table of 8 bits gives zero this far below the largest logit.
const NARROW_LOGIT_DEPTH: f64 = 6.3;
/// Up to this ratio between its ends, a range is narrow enough for one table of a reciprocal.
const ONE_TABLE_RATIO: f64 = 32.0;

/// By what factor the sum of a softmax's row may pass those of the samples.
const SUM_MARGIN: f64 = 2.0;

/// The largest power of two in 16 bits.
const TOP_BIT: f64 = 16384.0;

/// The root that [`Lowering::inverse_root`] takes.
#[derive(Clone, Copy, PartialEq)]
enum Root {
    First = 1,
    Square = 2,
}

impl Lowering<'_> {
    /// The input of a layer in a shape that has the rows along one axis, and that axis.
    fn in_rows(&mut self, layer: &Layer<'_>, rows: Rows) -> (Quantized, usize) {
        let input = self.input(layer);
        let shape = self.dims(input.value);
        match rows.inner * rows.depth {
            1 if shape.last() == Some(&rows.length) => (input, shape.len() - 1),
            1 => (self.shaped(input, &[1, 1, rows.outer, rows.length]), 3),
            channels => (self.shaped(input, &[1, rows.outer, rows.length, channels]), 2),
        }
    }

    /// Adds up the sums of the channels of each group, and gives each channel the total.
    fn across_groups(&mut self, sums: ValueId, rows: Rows) -> ValueId {
        if rows.depth == 1 {
            return sums;
        }
        let (shape, groups) =
            (self.dims(sums), self.reshape(sums, &[1, rows.outer, rows.inner, rows.depth]));
        let totals = self.create(|ctx| ops::REDUCE_SUM::build(ctx, groups, 3));
        let copies = build::const_shape(&mut self.graph.builder(), &[1, 1, 1, rows.depth]);
        let totals = self.create(|_| ops::TILE::build(totals, copies));
        self.reshape(totals, &shape)
    }

    /// `x - y`, which have one encoding, in another.
    fn difference(&mut self, x: Quantized, y: Quantized, to: Encoding) -> Quantized {
        let [x, y] = [x, y].map(|operand| self.in_i32(operand, 1.0));
        let exact = x.with_value(self.create(|_| ops::SUB::build(x.value, y.value)));
        self.requantize(exact, to)
    }

    fn comes_from_product(&self, tensor: Quantized) -> bool {
        let mut value = self.graph.ir.value(tensor.value);
        while let Some(op) =
            graph::defined_by(value, &[Opcode::Reshape, Opcode::Clamp, Opcode::Rescale])
        {
            value = Role::Input.of(op);
        }
        value.defined_by(&ops::MATMUL).is_some()
    }

    pub(super) fn softmax(&mut self, layer: &Layer<'_>, rows: Rows) -> Quantized {
        let ((logits, axis), length) = (self.in_rows(layer, rows), rows.size());
        let to = self.choose(layer.result(), Some(Interval::UNIT));
        let (width, range) = (self.demands.precision.widest(), logits.encoding.range());
        // The sums of the rows, where the top of the range is subtracted from the logits.
        let possible = Interval::new(libm::exp(range.low - range.high), 1.0).times(length);
        let seen =
            self.demands.statistics.get(&layer.input().id()).and_then(|it| it.softmax_sums(rows));
        let likely = seen.map_or(possible, |sums| {
            let sums = sums.times(libm::exp(-range.high));
            Interval::new(sums.low / SUM_MARGIN, sums.high * SUM_MARGIN).within(possible)
        });
        // Subtracting that will do, if even the lowest row is then as precise as the result.
        let is_precise = width == Width::I16
            && likely.low * width.largest() * to.scale >= 1.0
            && range.magnitude() <= 2.0 * LOGIT_DEPTH;
        let (exponents, top, sums) = if is_precise && self.comes_from_product(logits) {
            // A table is slow unless it is fused into the op before it, which a matrix product does not allow.
            let logits = self.widen(logits, width);
            let top =
                logits.with_value(self.scalar(logits.value, logits.encoding.code(range.high)));
            (self.difference(logits, top, logits.encoding.times(2.0)), 0.0, likely)
        } else if is_precise {
            (self.widen(logits, width), range.high, likely)
        } else {
            let maxima = self.create(|ctx| ops::REDUCE_MAX::build(ctx, logits.value, axis as i64));
            let maxima = logits.with_value(maxima);
            let depth = if width == Width::I8 { NARROW_LOGIT_DEPTH } else { LOGIT_DEPTH };
            let below = Encoding::covering(Interval::new(-depth, 0.0), width);
            // The reciprocal of the sum is the row's largest result, which need not go far beyond their range.
            let sums = Interval::new(f64::max(1.0, 0.25 / to.range().high).min(length), length);
            (self.difference(logits, maxima, below), 0.0, sums)
        };
        let powers = self.tabulate(exponents, Interval::UNIT, |x| libm::exp(x - top));
        let exact_sums = self.reduce_sum(powers, axis, length);
        let factors = if width == Width::I16 && sums.high <= ONE_TABLE_RATIO * sums.low {
            // What the table has room for beyond the expected sums goes to both sides.
            let room = (ONE_TABLE_RATIO * sums.low / sums.high).sqrt();
            let most = length.min(sums.high * room);
            let least = (most / ONE_TABLE_RATIO).max(if is_precise { possible.low } else { 1.0 });
            let sums =
                self.requantize(exact_sums, Encoding::covering(Interval::new(0.0, most), width));
            self.tabulate(sums, Interval::new(0.0, 1.0 / least), |sum| 1.0 / sum.max(least))
        } else {
            self.inverse_root(exact_sums, Root::First, sums.low)
        };
        let powers = self.widen(powers, Width::I16);
        let exact = self.multiply(powers, factors);
        self.requantize(exact, to)
    }

    pub(super) fn normalization(&mut self, layer: &Layer<'_>, norm: Normalization) -> Quantized {
        let ((input, axis), length) = (self.in_rows(layer, norm.rows), norm.rows.size());
        let mut values = self.widen(input, Width::I16);
        // The mean square is at most the square of the largest input, with or without centering.
        let largest = values.encoding.range().magnitude();
        if norm.is_centered {
            let sums = self.reduce_sum(values, axis, norm.rows.size());
            let sums = sums.with_value(self.across_groups(sums.value, norm.rows));
            let means = self.requantize(sums.times(1.0 / length), values.encoding);
            values = self.difference(values, means, values.encoding.times(2.0));
        }
        // The squares lose just enough bits for their sum, with epsilon, to fit.
        let squares = self.multiply(values, values);
        let most = length * (largest * largest + norm.epsilon) / squares.encoding.scale;
        let dropped_bits = (1.01 * most / Width::I32.largest()).log2().ceil().max(0.0);
        let squares = self.in_i32(squares, (-dropped_bits).exp2());
        let sums = self.create(|ctx| ops::REDUCE_SUM::build(ctx, squares.value, axis as i64));
        let sums = self.across_groups(sums, norm.rows);
        let mut variances = squares.with_value(sums).times(1.0 / length);
        let epsilon = variances.encoding.code(norm.epsilon);
        if epsilon > 0.0 {
            let epsilon = self.scalar(sums, epsilon);
            variances.value = self.create(|_| ops::ADD::build(sums, epsilon));
        }
        // The factors have 16 bits. They keep 9 for the smallest that was seen, or else room above the largest.
        let seen = self.demands.statistics.get(&norm.factor).map(|it| it.range);
        let largest_factor =
            seen.map_or(128.0 / largest, |it| f64::max(4.0 * it.high, 32.0 * it.low));
        let least_variance = largest_factor.powi(-2).max(norm.epsilon);
        let factors = self.inverse_root(variances, Root::Square, least_variance);
        let exact = self.multiply(values, factors);
        let to = self.choose(layer.result(), Some(Interval::new(-1.0, 1.0).times(length.sqrt())));
        self.requantize(exact, to)
    }

    /// One over a root of each `i32`, in 16 bits. Inputs under `least` count as that.
    ///
    /// Each input is split into a mantissa, which a table takes, and an exponent, which becomes a shift.
    fn inverse_root(&mut self, input: Quantized, root: Root, least: f64) -> Quantized {
        let degree = root as u32;
        let least = input.encoding.code(least).max(1.0);
        let most_shifts = f64::from(((least as u32).leading_zeros() - 1) / degree);
        let [least, one, most] = [least, 1.0, most_shifts].map(|it| self.scalar(input.value, it));
        let value = self.create(|_| ops::MAXIMUM::build(input.value, least));
        let zeros = self.create(|_| ops::CLZ::build(value));
        let mut spare_bits = self.create(|_| ops::SUB::build(zeros, one));
        let mut shifts = spare_bits;
        if root == Root::Square {
            shifts =
                self.create(|ctx| ops::ARITHMETIC_RIGHT_SHIFT::build(ctx, spare_bits, one, false));
            spare_bits = self.create(|_| ops::LOGICAL_LEFT_SHIFT::build(shifts, one));
        }
        let mantissas = Quantized {
            value: self.create(|_| ops::LOGICAL_LEFT_SHIFT::build(value, spare_bits)),
            encoding: Encoding::covering(Interval::UNIT, Width::I32),
        };
        let width = self.demands.precision.widest();
        let mantissas = self.requantize(mantissas, Encoding::covering(Interval::UNIT, width));
        let least_mantissa = 0.5f64.powi(degree as i32);
        let inverse = |x: f64| if root == Root::Square { x.sqrt().recip() } else { x.recip() };
        let roots =
            self.tabulate(mantissas, Interval::UNIT, |x| inverse((x / least_mantissa).max(1.0)));

        // A product with a power of two does the shift back. An NPU fuses the table only if 16 bits come next.
        let (roots, top_bit) = (self.widen(roots, Width::I16), self.scalar(value, TOP_BIT));
        let back = self.create(|_| ops::SUB::build(most, shifts));
        let powers = Quantized {
            value: self.create(|ctx| ops::ARITHMETIC_RIGHT_SHIFT::build(ctx, top_bit, back, false)),
            encoding: Encoding::symmetric(Width::I32, 1.0 / TOP_BIT),
        };
        let powers = self.requantize(powers, Encoding { width: Width::I16, ..powers.encoding });
        let exact = self.multiply(roots, powers);
        let unit = inverse(least_mantissa * Width::I32.largest() * input.encoding.scale);
        self.requantize(exact, Encoding::covering(Interval::UNIT, Width::I16))
            .times(unit * most_shifts.exp2())
    }
}
