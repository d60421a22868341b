//! Layers that compute each element from those at the same position.

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role};

use super::{Lowering, Quantized};
use crate::encoding::{Encoding, Interval, Width};
use crate::graph::{self, count, dims};
use crate::layers::{Kind, Layer};
use crate::region::Formula;

/// Into how many parts a sum splits the coarser step of its operands. An NPU scales both operands for free by whole
/// factors of 16 bits.
const PARTS: f64 = 16384.0;

impl Lowering<'_> {
    pub(super) fn clamp(&mut self, layer: &Layer<'_>, bounds: Interval) -> Quantized {
        let input = self.input(layer);
        let codes =
            Interval::new(input.encoding.code(bounds.low), input.encoding.code(bounds.high));
        if codes != Interval::new(input.width().least(), input.width().largest()) {
            return input.with_value(graph::clamp(&mut self.graph.builder(), input.value, codes));
        }
        // The op that saturates to these bounds stands for the clamp.
        let producer = self.graph.ir.value(input.value).defining_op().map(Op::id);
        if let Some(producer) = producer.filter(|_| layer.input().has_one_use()) {
            self.graph.ir.set_loc(producer, layer.op.loc());
        }
        input
    }

    pub(super) fn function(&mut self, layer: &Layer<'_>, formula: &Formula) -> Quantized {
        let input = self.input(layer);
        let bounds = Interval::around(formula.at(&Self::table_points(input.encoding)));
        let to = self.choose(layer.result(), Some(bounds));
        let input = self.widen(input, to.width.min(self.demands.precision.widest()));
        let values = formula.at(&Self::table_points(input.encoding));
        let entries = match to.width > input.width() {
            true => Encoding::covering(bounds.within(to.range()), input.width()),
            false => to.widened(input.width()),
        };
        let result = self.table(input, &values, entries);
        self.requantize(result, to)
    }

    /// Both inputs of a layer in one width, and in shapes that broadcast.
    fn operands(&mut self, layer: &Layer<'_>) -> [Quantized; 2] {
        let values = [layer.inputs[0], layer.inputs[1]];
        let known = || values.iter().filter_map(|value| self.tensors.get(&value.id()));
        let width = known().map(|it| it.width()).max().unwrap_or(Width::I8);
        // The op takes the shape of the operand that is computed last, so that the two can be fused.
        let is_full = values.iter().all(|&value| count(value) == count(layer.result()));
        let shape = known().map(|it| it.value).max().filter(|_| is_full).map(|it| self.dims(it));
        values.map(|value| {
            let operand = self.operand(layer, value, width);
            let operand = self.widen(operand, width);
            self.shaped(operand, shape.as_deref().unwrap_or(dims(value)))
        })
    }

    /// The layer's op on its inputs in one scale, and that scale.
    fn at_one_scale(&mut self, layer: &Layer<'_>) -> Quantized {
        let operands = self.operands(layer);
        let scale = operands[0].encoding.scale.max(operands[1].encoding.scale) / PARTS;
        let mut state = OpState::like(layer.op);
        state.result_types.clear();
        state.operands = (operands.into_iter())
            .map(|operand| {
                let parts = operand.encoding.scale / scale;
                let is_precise = parts >= 256.0 && graph::is_float(layer.result());
                self.in_i32(operand, if is_precise { parts.round() } else { parts }).value
            })
            .collect();
        Quantized {
            value: self.create(|_| state),
            encoding: Encoding::symmetric(Width::I32, scale),
        }
    }

    pub(super) fn aligned(&mut self, layer: &Layer<'_>) -> Quantized {
        let exact = self.at_one_scale(layer);
        let is_extreme = matches!(Opcode::of(layer.op), Some(Opcode::Maximum | Opcode::Minimum));
        let ranges = layer.inputs.iter().map(|&input| self.range(layer, input));
        let bounds = ranges.reduce(Interval::hull).filter(|_| is_extreme);
        let to = self.choose(layer.result(), bounds);
        // A finer scale has nothing to show, and the product in the rescale could overflow.
        self.requantize(exact, Encoding { scale: to.scale.max(4.0 * exact.encoding.scale), ..to })
    }

    pub(super) fn product(&mut self, layer: &Layer<'_>) -> Quantized {
        let [x, y] = self.operands(layer);
        let (exact, to) = (self.multiply(x, y), self.choose(layer.result(), None));
        self.requantize(exact, to)
    }

    /// A comparison, an argmax or a cast of floats.
    pub(super) fn integer_result(&mut self, layer: &Layer<'_>) -> ValueId {
        if matches!(layer.kind, Kind::Aligned) {
            return self.at_one_scale(layer).value;
        }
        let (input, ty) = (self.input(layer), layer.result().ty());
        if matches!(layer.kind, Kind::ArgMax) {
            let input = self.reshape(input.value, dims(layer.input()));
            return self.like(layer.op, &[input], Width::I32);
        }
        let width = Width::of(ty).unwrap_or(Width::I32);
        let whole = self.requantize(input, Encoding::symmetric(width, 1.0));
        graph::cast(&mut self.graph.builder(), whole.value, ty.element().id())
    }

    /// A cast of integers to floats.
    pub(super) fn convert_integers(&mut self, layer: &Layer<'_>) -> Quantized {
        let input = Role::Input.of(layer.op);
        let (value, width) = (self.copy(input), Width::of(input.ty()).unwrap_or(Width::I8));
        let element = width.ty(layer.op.ctx());
        let value = graph::cast(&mut self.graph.builder(), value, element);
        let exact = Quantized { value, encoding: Encoding::symmetric(width, 1.0) };
        if width == Width::I8 {
            return exact;
        }
        let bounds = (width == Width::I16).then(|| exact.encoding.range());
        let to = self.choose(layer.result(), bounds);
        self.requantize(exact, to)
    }
}
