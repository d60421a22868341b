//! The integer ops that layers are made of.

use tilir_ir::prelude::*;
use tilir_tosa::{RoundingMode, build, ops};

use super::{Lowering, Quantized};
use crate::encoding::{Encoding, Interval, Width};
use crate::graph;

/// The bits after the point in what a table of 16 bits gives.
const TABLE_FRACTION: f64 = 128.0;

/// The multiplier of `bits` bits and the right shift that come nearest to a factor.
fn fixed_point(factor: f64, bits: i32) -> (f64, f64) {
    let shift = (bits - libm::frexp(factor).1).clamp(2, 62);
    (libm::ldexp(factor, shift).round().min(libm::ldexp(1.0, bits) - 1.0), shift.into())
}

impl Lowering<'_> {
    pub(super) fn dims(&self, value: ValueId) -> Vec<i64> {
        graph::dims(self.graph.ir.value(value)).to_vec()
    }

    /// Makes an op whose result type can be inferred.
    pub(super) fn create(&mut self, describe: impl FnOnce(&Context) -> OpState) -> ValueId {
        let state = describe(self.graph.ir.ctx());
        self.graph.builder().create_value(state)
    }

    /// An op with the attributes and the result's shape of a float op, on integers.
    pub(super) fn like(&mut self, op: Op<'_>, operands: &[ValueId], result: Width) -> ValueId {
        let (mut state, ctx) = (OpState::like(op), op.ctx());
        state.operands = operands.into();
        state.result_types =
            [op.only_result().ty().with_element(result.ty(ctx))].into_iter().collect();
        graph::set_accumulator(ctx, &mut state, result.max(Width::I32).ty(ctx));
        self.graph.builder().create_value(state)
    }

    pub(super) fn constant(&mut self, width: Width, dims: &[i64], codes: &[f64]) -> ValueId {
        let element = width.ty(self.graph.ir.ctx());
        graph::constant(&mut self.graph.builder(), element, dims, codes)
    }

    pub(super) fn zero_point(&mut self, encoding: Encoding) -> ValueId {
        self.constant(encoding.width, &[1], &[encoding.zero_point])
    }

    /// A constant that broadcasts against `like`.
    pub(super) fn scalar(&mut self, like: ValueId, number: f64) -> ValueId {
        graph::scalar_like(&mut self.graph.builder(), like, number)
    }

    pub(super) fn reshape(&mut self, value: ValueId, dims: &[i64]) -> ValueId {
        if self.dims(value) == dims {
            return value;
        }
        let reshape = || build::reshape(&mut self.graph.builder(), value, dims);
        *self.reshapes.entry((value, dims.to_vec())).or_insert_with(reshape)
    }

    pub(super) fn shaped(&mut self, tensor: Quantized, dims: &[i64]) -> Quantized {
        tensor.with_value(self.reshape(tensor.value, dims))
    }

    /// A rescale from `input` to `to`. With several `factors`, each channel's scale is that of `input` times one.
    pub(super) fn rescale(&mut self, input: Quantized, factors: &[f64], to: Encoding) -> Quantized {
        let scale32 = input.width() != Width::I48;
        let width = if scale32 { Width::I32 } else { Width::I16 };
        // A larger factor would saturate the same values, and could break the rule that the product fits.
        let most = if to.width < Width::I32 { Width::I16.largest() } else { f64::INFINITY };
        let ratio = |factor| f64::min(factor * input.encoding.scale / to.scale, most);
        let (multipliers, shifts): (Vec<_>, Vec<_>) =
            factors.iter().map(|&factor| fixed_point(ratio(factor), width as i32 - 1)).unzip();
        let length = [factors.len() as i64];
        let multipliers = self.constant(width, &length, &multipliers);
        let shifts = self.constant(Width::I8, &length, &shifts);
        let (input_zero, output_zero) = (self.zero_point(input.encoding), self.zero_point(to));
        let ty = self.graph.ir.value(input.value).ty();
        let (ty, per_channel) = (ty.with_element(to.width.ty(ty.ctx())), factors.len() > 1);
        let value = self.create(|ctx| {
            let (input, rounding) = (input.value, RoundingMode::Single);
            ops::RESCALE::build(
                ctx,
                input,
                multipliers,
                shifts,
                input_zero,
                output_zero,
                scale32,
                rounding,
                per_channel,
                false,
                false,
            )
            .results(&[ty])
        });
        Quantized { value, encoding: to }
    }

    /// The tensor in another encoding.
    pub(super) fn requantize(&mut self, input: Quantized, to: Encoding) -> Quantized {
        if input.encoding.matches(to) { input } else { self.rescale(input, &[1.0], to) }
    }

    /// The same values in at least `width`.
    pub(super) fn widen(&mut self, input: Quantized, width: Width) -> Quantized {
        self.requantize(input, input.encoding.widened(width))
    }

    /// The same range in at most `width`.
    pub(super) fn narrow(&mut self, input: Quantized, width: Width) -> Quantized {
        if input.width() <= width {
            return input;
        }
        self.requantize(input, Encoding::covering(input.encoding.range(), width))
    }

    /// The tensor in `i32` without a zero point, with each step split into `parts`.
    pub(super) fn in_i32(&mut self, input: Quantized, parts: f64) -> Quantized {
        self.requantize(input, Encoding::symmetric(Width::I32, input.encoding.scale / parts))
    }

    /// The exact product, in `i32`, of two tensors of one width.
    pub(super) fn multiply(&mut self, x: Quantized, y: Quantized) -> Quantized {
        let encoding = Encoding::symmetric(Width::I32, x.encoding.scale * y.encoding.scale);
        let [x, y] =
            [x, y].map(|it| if it.width() == Width::I8 { self.in_i32(it, 1.0) } else { it });
        Quantized {
            value: graph::multiply(&mut self.graph.builder(), x.value, y.value, 0.0),
            encoding,
        }
    }

    /// The sum along an axis, in an `i32` that has room for `terms` elements.
    pub(super) fn reduce_sum(&mut self, input: Quantized, axis: usize, terms: f64) -> Quantized {
        let most = input.encoding.range().magnitude() / input.encoding.scale;
        let excess = most * terms / Width::I32.largest();
        let terms = self.in_i32(input, (-excess.log2().ceil().max(0.0)).exp2());
        terms.with_value(self.create(|ctx| ops::REDUCE_SUM::build(ctx, terms.value, axis as i64)))
    }

    /// The real numbers for which a table on `input` has entries.
    pub(super) fn table_points(input: Encoding) -> Vec<f64> {
        let (count, stride) =
            if input.width == Width::I8 { (256, 1.0) } else { (513, TABLE_FRACTION) };
        (0..count).map(|i| input.real(input.width.least() + f64::from(i) * stride)).collect()
    }

    /// Looks up `values`, which are a function at the [`table_points`](Self::table_points). `to` has the input's width.
    pub(super) fn table(&mut self, input: Quantized, values: &[f64], to: Encoding) -> Quantized {
        let mut codes: Vec<_> = values.iter().map(|&value| to.code(value)).collect();
        // The difference of neighbours must fit 16 bits.
        for i in 1..codes.len() {
            let (before, most) = (codes[i - 1], Width::I16.largest());
            codes[i] = Interval::new(before - most, before + most).clamp(codes[i]);
        }
        let table = self.constant(to.width, &[codes.len() as i64], &codes);
        let value = self.create(|_| ops::TABLE::build(input.value, table));
        if to.width == Width::I8 {
            return Quantized { value, encoding: to };
        }
        let encoding = Encoding::symmetric(Width::I32, to.scale / TABLE_FRACTION);
        self.requantize(Quantized { value, encoding }, to)
    }

    /// A table of `function`, whose values are in `range`.
    pub(super) fn tabulate(
        &mut self,
        input: Quantized,
        range: Interval,
        function: impl Fn(f64) -> f64,
    ) -> Quantized {
        // A clamp before the table becomes part of it, or else it would keep the table from being fused.
        let clamp = self.graph.ir.value(input.value).defined_as::<ops::Clamp>();
        let codes = clamp.map_or(Interval::ALL, graph::clamp_bounds);
        let bounds = Interval::new(input.encoding.real(codes.low), input.encoding.real(codes.high));
        let input = input.with_value(clamp.map_or(input.value, |it| it.input().id()));
        let points = Self::table_points(input.encoding).into_iter();
        let values: Vec<_> = points.map(|point| function(bounds.clamp(point))).collect();
        self.table(input, &values, Encoding::covering(range, input.width()))
    }
}
