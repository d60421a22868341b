//! The limits that a level puts on an op's arguments: the specification's LEVEL_CHECK conditions.

use tilir_ir::prelude::*;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, ops};

use super::{Check, Fault, Limit};

/// An unknown or negative value is within every limit.
fn magnitude(value: i64) -> u64 {
    value.try_into().unwrap_or(0)
}

impl Check<'_> {
    /// Reports the largest of `values` if the level does not allow it.
    #[inline]
    pub(super) fn limit(&mut self, limit: Limit, values: impl IntoIterator<Item = u64>) {
        let found = values.into_iter().max().unwrap_or(0);
        if found > limit.at(self.target.level()) {
            self.report(Fault::Limit { limit, found });
        }
    }

    #[inline]
    pub(super) fn argument_limits(&mut self, opcode: Opcode) {
        use Opcode::*;
        let op = self.op;
        let list = |slot| op.slot(slot).and_then(Attr::as_ints).unwrap_or_default();
        let shape = |operand| self.shapes.values(op.operand(operand)).unwrap_or_default();
        let dims = |operand: usize, axes| {
            op.operand(operand).ty().shape().and_then(|dims| dims.get(axes)).unwrap_or_default()
        };
        match opcode {
            AvgPool2d | MaxPool2d => self.window(list(0), &[], list(1), list(2)),
            AvgPool2dAdaptive => self.window(&shape(3), &[], &shape(4), &shape(5)),
            MaxPool2dAdaptive => self.window(&shape(1), &[], &shape(2), &shape(3)),
            Conv2d => self.window(dims(1, 1..3), list(2), list(1), list(0)),
            Conv3d => self.window(dims(1, 1..4), list(2), list(1), list(0)),
            DepthwiseConv2d => self.window(dims(1, 0..2), list(2), list(1), list(0)),
            TransposeConv2d => self.window(dims(1, 1..3), &[], list(1), list(0)),
            Conv2dBlockScaled => self.window(dims(2, 1..3), &shape(7), &shape(6), &shape(5)),
            Fft2d | Rfft2d => self.window(dims(0, 1..3), &[], &[], &[]),
            Resize => {
                let scale = shape(1);
                self.limit(
                    Limit::Scale,
                    scale
                        .chunks(2)
                        .filter_map(|ratio| magnitude(ratio[0]).checked_div(magnitude(ratio[1]))),
                );
            }
            Concat | Custom => self.list_lengths(op.num_operands()),
            CondIf | WhileLoop => self.control_flow(opcode),
            ConstShape => {}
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

    fn control_flow(&mut self, opcode: Opcode) {
        let op = self.op;
        let conditions = usize::from(opcode == Opcode::CondIf);
        self.list_lengths(op.num_operands() - conditions);
        self.limit(
            Limit::Rank,
            op.operands().take(conditions).filter_map(|value| Some(value.ty().rank()? as u64)),
        );
        let around = std::iter::successors(Some(op), |op| op.parent());
        self.limit(
            Limit::Nesting,
            [around.filter(|op| op.is(&ops::COND_IF) || op.is(&ops::WHILE_LOOP)).count() as u64],
        );
    }
}
