//! The limits that a level puts on an op's arguments: the specification's LEVEL_CHECK conditions.

use tilir_tosa::shapes::Window;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, Role, ops};

use super::known_shapes::KnownOperands;
use super::{Check, Limit, ViolationKind};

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
            self.report(ViolationKind::Limit { limit, found });
        }
    }

    #[inline]
    pub(super) fn argument_limits(&mut self, opcode: Opcode) {
        use Opcode::*;
        let op = self.op;
        match opcode {
            AvgPool2d | MaxPool2d | AvgPool2dAdaptive | MaxPool2dAdaptive | Conv2d
            | DepthwiseConv2d | Conv3d | TransposeConv2d | Conv2dBlockScaled => self.window(),
            Fft2d | Rfft2d => {
                let dims = Role::Input.of(op).ty().shape().unwrap_or_default();
                self.limit(Limit::Kernel, dims.iter().skip(1).copied().map(magnitude));
            }
            Resize => {
                let scale = self.shapes.values(ops::Resize(op).scale()).unwrap_or_default();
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

    fn window(&mut self) {
        let Window { kernel, stride, dilation, pad } =
            Window::of(self.op, &KnownOperands(self.op, self.shapes));
        let dilated = |(size, by): (Option<i64>, Option<i64>)| {
            size.map_or(0, magnitude).saturating_mul(by.map_or(1, magnitude))
        };
        self.limit(Limit::Kernel, kernel.into_iter().zip(dilation).map(dilated));
        self.limit(Limit::Stride, stride.into_iter().flatten().map(magnitude));
        self.limit(Limit::Padding, pad.into_iter().flatten().map(magnitude));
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
