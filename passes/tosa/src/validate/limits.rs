//! The limits that a level puts on an op's arguments: the specification's LEVEL_CHECK conditions.

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, Role, ops};

use super::{Check, Limit, ViolationKind};

/// An unknown or negative value is within every limit.
fn magnitude(value: i64) -> u64 {
    value.try_into().unwrap_or(0)
}

/// Some extents of a tensor; none if its rank is unknown.
fn extents(tensor: Value<'_>, axes: Range<usize>) -> &[i64] {
    tensor.ty().shape().and_then(|dims| dims.get(axes)).unwrap_or_default()
}

impl Check<'_> {
    /// Reports the largest of `values` if the level does not allow it.
    #[inline]
    pub(super) fn limit(&mut self, limit: Limit, values: impl IntoIterator<Item = u64>) {
        let found = values.into_iter().max().unwrap_or(0);
        if found > limit.at(self.target.level()) {
            self.report(ViolationKind::Limit { limit, found });
        }
    }

    #[inline]
    pub(super) fn argument_limits(&mut self, opcode: Opcode) {
        use Opcode::*;
        let op = self.op;
        let shape = |operand| self.shapes.values(operand).unwrap_or_default();
        match opcode {
            AvgPool2d | MaxPool2d | AvgPool2dAdaptive | MaxPool2dAdaptive => match_op!(op, {
                pool @ ops::AvgPool2d | ops::MaxPool2d => self.window(&pool.kernel(), &[], &pool.stride(), &pool.pad()),
                pool @ ops::AvgPool2dAdaptive | ops::MaxPool2dAdaptive => {
                    self.window(&shape(pool.kernel()), &[], &shape(pool.stride()), &shape(pool.pad()))
                },
                _ => {},
            }),
            Conv2d | DepthwiseConv2d => {
                let conv = ops::Conv2d(op);
                let kernel = extents(conv.weight(), if opcode == Conv2d { 1..3 } else { 0..2 });
                self.window(kernel, &conv.dilation(), &conv.stride(), &conv.pad());
            }
            Conv3d => {
                let conv = ops::Conv3d(op);
                self.window(
                    extents(conv.weight(), 1..4),
                    &conv.dilation(),
                    &conv.stride(),
                    &conv.pad(),
                );
            }
            TransposeConv2d => {
                let conv = ops::TransposeConv2d(op);
                self.window(extents(conv.weight(), 1..3), &[], &conv.stride(), &conv.out_pad());
            }
            Conv2dBlockScaled => {
                let conv = ops::Conv2dBlockScaled(op);
                let [dilation, stride, pad] =
                    [conv.dilation(), conv.stride(), conv.pad()].map(shape);
                self.window(extents(conv.weight_data(), 1..3), &dilation, &stride, &pad);
            }
            Fft2d | Rfft2d => self.window(extents(Role::Input.of(op), 1..3), &[], &[], &[]),
            Resize => {
                let scale = shape(ops::Resize(op).scale());
                self.limit(
                    Limit::Scale,
                    scale
                        .chunks(2)
                        .filter_map(|ratio| magnitude(ratio[0]).checked_div(magnitude(ratio[1]))),
                );
            }
            Concat | Custom => self.list_lengths(op.num_operands()),
            CondIf | WhileLoop => self.control_flow(),

            _ if opcode.makes_shape() || opcode == AssertEqualShape => {
                self.list_lengths(op.num_operands());
                let lengths =
                    op.operands().chain(op.results()).filter_map(|value| shape_length(value.ty()));
                self.limit(Limit::ShapeLength, lengths.map(|length| length as u64));
            }
            _ => {}
        }
    }

    /// Each list has an entry for each spatial axis, or is empty if it is not known or does not apply.
    fn window(&mut self, kernel: &[i64], dilation: &[i64], stride: &[i64], pad: &[i64]) {
        let dilated = |(axis, &size)| {
            magnitude(size).saturating_mul(dilation.get(axis).map_or(1, |&by: &i64| magnitude(by)))
        };
        self.limit(Limit::Kernel, kernel.iter().enumerate().map(dilated));
        self.limit(Limit::Stride, stride.iter().copied().map(magnitude));
        self.limit(Limit::Padding, pad.iter().copied().map(magnitude));
    }

    fn list_lengths(&mut self, inputs: usize) {
        self.limit(Limit::ListLength, [inputs as u64, self.op.num_results() as u64]);
    }

    fn control_flow(&mut self) {
        let op = self.op;
        let branch = op.cast::<ops::CondIf>();
        self.list_lengths(branch.map_or(op.num_operands(), |branch| branch.input_list().len()));
        self.limit(
            Limit::Rank,
            branch.and_then(|branch| Some(branch.condition().ty().rank()? as u64)),
        );
        let around = std::iter::successors(Some(op), |op| op.parent());
        self.limit(
            Limit::Nesting,
            [around.filter(|op| op.is(&ops::COND_IF) || op.is(&ops::WHILE_LOOP)).count() as u64],
        );
    }
}
