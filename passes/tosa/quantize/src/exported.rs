//! From an export, which may be quantized in part, to a graph of `f32` with marks.
//!
//! A mark is a `tosa.identity` that says which encoding the export gave a tensor. The rounding itself goes, its clamp
//! stays, and integer convolutions and products between two quantizations become float ones.

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, ops};

use crate::encoding::{Encoding, Interval, Width};
use crate::graph::{self, Graph, WithConstant, dims, is_float, moves_elements, splat, with_role};
use crate::rounding::Rounding;

/// The attribute of a mark: the bits, the scale and the zero point.
const MARK: &str = "tosa.encoding";

/// The encoding that an op marks its operand with.
pub(crate) fn marked_encoding(op: Op<'_>) -> Option<Encoding> {
    let numbers = op.attr(MARK)?.as_array()?.iter().map(|&it| op.ctx().attr(it).as_float());
    let numbers: Vec<_> = numbers.map(|it| Some(it?.to_f64())).collect::<Option<_>>()?;
    let [bits, scale, zero_point] = numbers[..] else { return None };
    Some(Encoding { width: if bits == 8.0 { Width::I8 } else { Width::I16 }, scale, zero_point })
}

/// A copy of `block` in which every float is an `f32`, and quantizations are marks.
pub(crate) fn dequantize(block: Block<'_>) -> Result<Graph> {
    let mut copier = Copier {
        graph: Graph::new(block.ir()),
        copies: HashMap::new(),
        forms: HashMap::new(),
        bounds: HashMap::new(),
        computes_in_integers: block.ops().any(|op| op.is(&ops::RESCALE)),
    };
    for argument in block.arguments() {
        let copy = copier.graph.add_argument(narrowed(argument), argument.loc());
        copier.copies.insert(argument.id(), copy);
    }
    for op in block.ops() {
        copier.graph.loc = op.loc();
        match copier.form_of_result(op) {
            Some(form) => drop(copier.forms.insert(op.only_result().id(), form)),
            None => copier.copy(op)?,
        }
    }
    Ok(copier.graph)
}

/// The type of a value, with `f32` for any float.
fn narrowed(value: Value<'_>) -> TypeId {
    if is_float(value) { value.ty().with_element(TypeId::F32) } else { value.type_id() }
}

/// A value of the export as `base * factor + offset`. The ops of a dequantization cancel in this form.
#[derive(Clone, Copy)]
struct Affine {
    /// An `f32` of the new graph.
    base: ValueId,
    factor: f64,
    offset: f64,
}

struct Copier {
    graph: Graph,
    copies: HashMap<ValueId, ValueId>,
    /// The values of the export that come from a quantization. They are copied only if an op needs them as they are.
    forms: HashMap<ValueId, Affine>,
    /// The range of each new value that holds only elements of marked ones.
    bounds: HashMap<ValueId, Interval>,
    /// Whether the export rescales its own sums. Its integer ops then stay as they are.
    computes_in_integers: bool,
}

impl Copier {
    fn form_of_result(&mut self, op: Op<'_>) -> Option<Affine> {
        if let Some((source, rounding)) = Rounding::ending_in(op) {
            let source = self.value(source);
            let base = self.mark(source, rounding);
            return Some(Affine {
                base,
                factor: 1.0 / rounding.scale,
                offset: rounding.zero_point,
            });
        }
        if self.computes_in_integers && !op.results().all(is_float) {
            return None;
        }
        if let Some(operands) = WithConstant::of(op) {
            let form = self.forms.get(&operands.input.id())?;
            let (factor, offset) = operands.affine(op, splat(operands.constant)?)?;
            let offset = form.offset * factor + offset;
            // A zero point that is subtracted after scaling leaves the rounding of an `f32`.
            let offset =
                if offset.abs() < 1e-6 * (form.offset * factor).abs() { 0.0 } else { offset };
            return Some(Affine { base: form.base, factor: form.factor * factor, offset });
        }
        let opcode = Opcode::of(op).filter(|_| op.num_results() == 1)?;
        let mut inputs =
            with_role(op, Role::Input).into_iter().chain(with_role(op, Role::SameElement));
        let (input, result) = (inputs.next()?, op.only_result());
        let form = *self.forms.get(&input.id())?;
        let width = |value: Value<'_>| value.ty().element().width();
        match opcode {
            Opcode::Cast if ops::Cast(op).input_unsigned() => None,
            Opcode::Cast if is_float(result) => Some(form),
            _ if is_float(input) => None,
            Opcode::Cast => (width(result) > width(input)).then_some(form),
            _ if opcode.has_role(Role::WeightZeroPoint) => self.product(op),
            _ if moves_elements(op) && form.factor > 0.0 => self.movement(op, form),
            _ => None,
        }
    }

    fn mark(&mut self, mut value: ValueId, rounding: Rounding) -> ValueId {
        let (range, encoding) = (rounding.range(), rounding.encoding());
        let mut b = self.graph.builder();
        // The clamp matters: exporters drop a ReLU that the range implies.
        if !self.bounds.get(&value).is_some_and(|&known| range.covers(known, rounding.scale)) {
            value = graph::clamp(&mut b, value, range);
        }
        let numbers = [f64::from(encoding.width as u32), encoding.scale, encoding.zero_point];
        let (ctx, mut state) = (b.ctx(), ops::IDENTITY::build(value));
        state.set_attr(
            ctx,
            MARK,
            ctx.array_attr(&numbers.map(|it| ctx.float_attr(TypeId::F64, it))),
        );
        let marked = b.create_value(state);
        self.bounds.insert(marked, range);
        marked
    }

    /// Moves the bases in place of the integers. `form` is that of the first operand.
    fn movement(&mut self, op: Op<'_>, form: Affine) -> Option<Affine> {
        let mut operands = Vec::new();
        for operand in op.operand_uses() {
            let (value, position) = (operand.value(), operand.index());
            let is_data = Opcode::of(op)?.positions(op, Role::SameElement).any(|it| it == position);
            if !is_data {
                operands.push(self.value(value));
                continue;
            }
            let (own, mut b) = (self.form(value), self.graph.builder());
            let (factor, offset) =
                (own.factor / form.factor, (own.offset - form.offset) / form.factor);
            operands.push(graph::affine(&mut b, own.base, factor, offset));
        }
        Some(Affine { base: self.as_float_op(op, &operands), ..form })
    }

    /// An integer convolution or matrix product, on the bases.
    fn product(&mut self, op: Op<'_>) -> Option<Affine> {
        let (mut operands, mut factor) = (op.operands().ids(), 1.0);
        let opcode = Opcode::of(op)?;
        let zero = graph::constant(&mut self.graph.builder(), TypeId::F32, &[1], &[0.0]);
        for (role, zero_point) in
            [(Role::Input, Role::InputZeroPoint), (Role::Weight, Role::WeightZeroPoint)]
        {
            let form = self.form(role.of(op));
            let offset = (form.offset - splat(zero_point.of(op))?) / form.factor;
            operands[opcode.position(op, role)] =
                graph::affine(&mut self.graph.builder(), form.base, 1.0, offset);
            operands[opcode.position(op, zero_point)] = zero;
            factor *= form.factor;
        }
        for position in opcode.positions(op, Role::Bias) {
            let bias = self.form(Role::Bias.of(op));
            let b = &mut self.graph.builder();
            operands[position] =
                graph::affine(b, bias.base, bias.factor / factor, bias.offset / factor);
        }
        Some(Affine { base: self.as_float_op(op, &operands), factor, offset: 0.0 })
    }

    /// The form of any tensor of numbers.
    fn form(&mut self, value: Value<'_>) -> Affine {
        self.forms.get(&value.id()).copied().unwrap_or_else(|| {
            let (copy, mut b) = (self.copies[&value.id()], self.graph.builder());
            let base = match graph::constant_numbers(value) {
                Some(numbers) => graph::constant(&mut b, TypeId::F32, dims(value), &numbers),
                None => graph::cast(&mut b, copy, TypeId::F32),
            };
            Affine { base, factor: 1.0, offset: 0.0 }
        })
    }

    /// The copy of a value of the export.
    fn value(&mut self, value: Value<'_>) -> ValueId {
        *self.copies.entry(value.id()).or_insert_with(|| {
            let Affine { base, factor, offset } = self.forms[&value.id()];
            let mut b = Builder { loc: value.loc(), ..self.graph.builder() };
            let real = graph::affine(&mut b, base, factor, offset);
            if is_float(value) {
                real
            } else {
                graph::cast(&mut b, real, value.ty().element().id())
            }
        })
    }

    /// An op like `op` on other operands, which gives `f32`.
    fn as_float_op(&mut self, op: Op<'_>, operands: &[ValueId]) -> ValueId {
        let mut state = OpState::like(op);
        state.operands = operands.into();
        state.result_types =
            [op.only_result().ty().with_element(TypeId::F32)].into_iter().collect();
        graph::set_accumulator(op.ctx(), &mut state, TypeId::F32);
        let result = self.graph.builder().create_value(state);
        let moved = self.graph.ir.value(result).defining_op().filter(|&op| moves_elements(op));
        let parts = moved.into_iter().flat_map(|op| with_role(op, Role::SameElement));
        let bounds = parts.map(|part| self.bounds.get(&part.id()).copied());
        if let Some(Some(bounds)) = bounds.reduce(|a, b| Some(a?.hull(b?))) {
            self.bounds.insert(result, bounds);
        }
        result
    }

    fn copy(&mut self, op: Op<'_>) -> Result {
        let operands: Vec<_> = op.operands().map(|operand| self.value(operand)).collect();
        let gives_float = op.num_results() == 1 && is_float(op.only_result());
        let mut b = self.graph.builder();
        let copy = match Opcode::of(op) {
            Some(Opcode::Const) if gives_float => {
                let result = op.only_result();
                let tensor = graph::constant_tensor(result);
                let tensor =
                    tensor.ok_or_else(|| op.error("has no data in the file to quantize"))?;
                // Weights of dead channels would vanish under a scale, and so keep batch norm from being folded.
                let flush = |number: f64| if number.abs() < 1e-20 { 0.0 } else { number };
                let numbers: Vec<_> = tensor.values().into_iter().map(flush).collect();
                graph::constant(&mut b, TypeId::F32, dims(result), &numbers)
            }
            Some(Opcode::Clamp) if gives_float => {
                let input = operands[Opcode::Clamp.position(op, Role::Input)];
                graph::clamp(&mut b, input, graph::clamp_bounds(ops::Clamp(op)))
            }
            // No integer stands for infinity. Attention tests for it to find rows that are wholly masked.
            Some(Opcode::Equal) if op.operands().filter_map(splat).any(f64::is_infinite) => {
                graph::constant(&mut b, TypeId::I1, dims(op.only_result()), &[0.0])
            }
            _ if gives_float => self.as_float_op(op, &operands),
            _ => {
                let mut state = OpState::like(op);
                state.operands = operands.into();
                state.result_types = op.results().map(narrowed).collect();
                let copy = b.create(state);
                let copies = self.graph.ir.op(copy).results().ids();
                self.copies.extend(op.results().map(Value::id).zip(copies));
                return Ok(());
            }
        };
        self.copies.insert(op.only_result().id(), copy);
        Ok(())
    }
}
