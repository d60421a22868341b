//! A quantized convolution, and the ops that make a changed copy of it.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Conv2d, Rescale};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, Role, build, constant_elements};

use crate::edit::{folded, integer_constant};
use crate::integers::forms::{is_plain, narrowing, producer};

/// An NPU computes and stores this many channels at a time.
pub(super) const CHANNEL_BLOCK: i64 = 16;

/// With at most this many terms no partial sum of 8-bit products overflows, so their order does not matter.
pub(super) const MAX_TERMS: i64 = 1 << 15;

/// A convolution of static shapes with constant parameters, and the narrowing rescale that is its only user.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub conv: OpId,
    pub rescale: OpId,
    pub input: [i64; 4],
    pub weight: [i64; 4],
    pub output: [i64; 4],
}

impl Layer {
    pub fn ending_in(op: Op<'_>, opcode: Opcode) -> Option<Self> {
        let rescale = narrowing(op).filter(|it| it.input().has_one_use())?;
        let (conv, _) = producer(rescale.input()).filter(|&(_, found)| found == opcode)?;
        for op in [conv, op] {
            let is_known =
                |it: Value<'_>| it == Role::Input.of(op) || constant_elements(it).is_some();
            require(
                op.operands().all(is_known) && op.operands().chain(op.results()).all(is_plain),
            )?;
        }
        Some(Self {
            conv: conv.id(),
            rescale: op.id(),
            input: image_shape(Role::Input.of(conv))?,
            weight: image_shape(Role::Weight.of(conv))?,
            output: image_shape(rescale.input())
                .filter(|&it| Some(it) == image_shape(rescale.output()))?,
        })
    }

    /// Whether it is a `tosa.conv2d` that takes each pixel alone, as a fully connected layer is spelled.
    pub fn is_pointwise(self, ir: &Ir) -> bool {
        let conv = Conv2d(ir.op(self.conv));
        matches!(self.weight, [_, 1, 1, _]) && (conv.pad(), conv.stride()) == ([0; 4], [1, 1])
    }

    /// Makes the convolution `conv` with a result of shape `dims`, and a copy of the rescale after it.
    ///
    /// `select` gives the new form of each list that has a value for every output channel.
    pub fn build(
        self,
        b: &mut Builder<'_>,
        mut conv: OpState,
        dims: [i64; 4],
        select: impl Fn(&mut Builder<'_>, ValueId) -> ValueId,
    ) -> ValueId {
        let (old, keys) = (Rescale(b.ir.op(self.rescale)), Rescale::OPERANDS);
        let (mut rescale, per_channel) = (OpState::like(old.0), old.per_channel());
        conv.result_types = [old.input().ty().with_shape(&dims)][..].into();
        rescale.result_types = [old.output().ty().with_shape(&dims)][..].into();
        let bias = &mut conv.operands[Conv2d::OPERANDS.bias];
        let [.., channels] = self.output;
        if b.ir.value(*bias).ty().shape() == Some(&[channels]) {
            *bias = select(b, *bias);
        }
        for key in [keys.multiplier, keys.shift].into_iter().filter(|_| per_channel) {
            rescale.operands[key] = select(b, rescale.operands[key]);
        }
        rescale.operands[keys.input] = b.create_value(conv);
        b.create_value(rescale)
    }
}

/// The extents of a tensor of rank 4, if they are static and too small for a product of three to overflow.
pub(super) fn image_shape(value: Value<'_>) -> Option<[i64; 4]> {
    let dims: [i64; 4] = value.ty().static_shape()?.try_into().ok()?;
    let is_modest = value.ty().element_count().is_some_and(|count| count < 1 << 31);
    (is_modest && dims.iter().all(|extent| (1..1 << 20).contains(extent))).then_some(dims)
}

/// Makes a convolution without bias or padding from 8-bit `input` and `weight`, whose zero point is 0.
pub(super) fn plain_convolution(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    [input, input_zp, weight]: [ValueId; 3],
    dims @ [.., channels]: [i64; 4],
) -> ValueId {
    let bias = integer_constant(b, &[channels], TypeId::I32, &[0]);
    let weight_zp = integer_constant(b, &[1], TypeId::I8, &[0]);
    let (ctx, units) = (b.ctx(), [1, 1]);
    let sums = ctx.ty(TypeId::I32);
    let mut state = ops::CONV2D::build(
        ctx, input, weight, bias, input_zp, weight_zp, [0; 4], units, units, sums,
    );
    state.set_def(ctx, def);
    let ty = ctx.tensor_type(&dims, TypeId::I32);
    b.create_value(state.results(&[ty]))
}

// Each of these moves gives a constant if its input is one.

pub(super) fn reshape(b: &mut Builder<'_>, input: ValueId, dims: &[i64]) -> ValueId {
    let reshaped = build::reshape(b, input, dims);
    folded(b, reshaped)
}

pub(super) fn transpose(b: &mut Builder<'_>, input: ValueId, perms: &[i64]) -> ValueId {
    let transposed = b.create_value(ops::TRANSPOSE::build(b.ctx(), input, perms));
    folded(b, transposed)
}

/// The part of this size that starts at `first` on the first axis, and at 0 on the others.
pub(super) fn slice(b: &mut Builder<'_>, input: ValueId, first: i64, size: &[i64]) -> ValueId {
    let start: Dims = (0..size.len()).map(|axis| if axis == 0 { first } else { 0 }).collect();
    let (start, size) = (build::const_shape(b, &start), build::const_shape(b, size));
    let part = b.create_value(ops::SLICE::build(input, start, size));
    folded(b, part)
}

/// A list repeated `times` times.
pub(super) fn repeat(b: &mut Builder<'_>, list: ValueId, times: i64) -> ValueId {
    let multiples = build::const_shape(b, &[times]);
    let repeated = b.create_value(ops::TILE::build(list, multiples));
    folded(b, repeated)
}
