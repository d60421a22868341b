//! Elementwise ops on one narrow value become a table, a clamp or nothing.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Rescale};
use tilir_tosa::{Opcode, Role};
use tilir_tosa_eval::{Element, Tensor};

use super::cases::{
    Cases, constant_tensor, elementwise_operands, evaluate_in_any_shape, is_signed_and_exact,
    is_uniform, uniform_value,
};
use super::forms::{
    allows, bits, is_narrow, is_plain, narrowing, producer, takes_activation, widening,
};
use crate::edit::{builder_before, integer_constant, replace_and_prune};

/// The most ops in a region. A longer chain is taken in parts.
const MAX_OPS: usize = 32;

/// Arithmetic on fewer elements than this takes less time than loading a table.
const MIN_ELEMENTS: u64 = 1024;

/// Elementwise ops that compute the result of `last` from `input` and splats alone.
struct Region<'a> {
    input: Value<'a>,
    last: Op<'a>,
    ops: Vec<Op<'a>>,
}

impl<'a> Region<'a> {
    /// The regions that end in `last` and start from a narrow value, shortest first.
    fn ending_in(last: Op<'a>) -> Vec<Self> {
        let result = last.only_result();
        let (mut regions, mut ops, mut inputs) = (Vec::new(), Vec::new(), vec![result]);
        while ops.len() < MAX_OPS
            && let Some(op) = take_latest(&mut inputs, result)
        {
            ops.push(op);
            if let [input] = inputs[..]
                && is_narrow(input)
            {
                regions.push(Self { input, last, ops: ops.clone() });
            }
        }
        regions
    }

    fn has(&self, opcode: Opcode) -> bool {
        self.ops.iter().any(|&op| Opcode::of(op) == Some(opcode))
    }

    fn holds_all_users(&self, value: Value<'_>) -> bool {
        value.users().all(|user| self.ops.contains(&user))
    }

    /// Whether all of its ops would go if the result came from elsewhere.
    fn is_closed(&self) -> bool {
        self.ops.iter().all(|&op| op == self.last || self.holds_all_users(op.only_result()))
    }

    /// Whether one clamp or table is no dearer.
    ///
    /// It is free after an op that takes it. Otherwise it is dearer than a sum or a product, which then stays
    /// and takes the rest.
    fn suits_activation(&self) -> bool {
        let is_alone = |op: &Op<'_>| {
            matches!(Opcode::of(*op), Some(Opcode::Table | Opcode::Clamp | Opcode::Rescale))
                && is_narrow(op.only_result())
                && Role::Input.of(*op) == self.input
        };
        self.is_closed()
            && (self.holds_all_users(self.input) && takes_activation(self.input)
                || self.ops.iter().any(is_alone)
                || self.only_rescales())
    }

    fn is_activation(&self) -> bool {
        matches!(self.ops[..], [only] if only.is(&ops::CLAMP) || only.is(&ops::TABLE))
    }

    fn only_rescales(&self) -> bool {
        self.ops.iter().all(|op| op.is(&ops::RESCALE) || op.is(&ops::CLAMP))
    }

    /// Whether a table saves more than it takes to load.
    fn repays_table(&self) -> bool {
        let passes =
            self.ops.iter().filter(|op| is_narrow(op.only_result()) && !op.is(&ops::CLAMP));
        let elements = self.input.ty().element_count().unwrap_or(MIN_ELEMENTS);
        match self.ops[..] {
            [only] if !only.is(&ops::RESCALE) => false,
            [_] => self.input.has_one_use() && takes_activation(self.input),
            _ if self.has(Opcode::Table) || self.only_rescales() => true,
            _ => elements.saturating_mul(passes.count() as u64) >= MIN_ELEMENTS,
        }
    }

    /// The result for each value of the input, from the least.
    fn outputs(&self) -> Option<Vec<i64>> {
        let result = self.last.only_result();
        require(result.type_id() == self.input.type_id())?;
        // An interpolating table is not worth 65,536 cases.
        require(bits(result) == Some(8) || !self.has(Opcode::Table))?;
        Some(Cases::all(&[self.input])?.of(result)?.dense().ok()?.values())
    }
}

/// Replaces the latest of `inputs` with the operands of its op, which must be elementwise in the shape of `result`.
fn take_latest<'a>(inputs: &mut Vec<Value<'a>>, result: Value<'a>) -> Option<Op<'a>> {
    let (block, shape) = (result.block(), result.ty().shape()?);
    let ops =
        inputs.iter().filter_map(|input| input.defining_op()).filter(|op| op.block() == block);
    let op = ops.reduce(|latest, op| if latest.is_before(op) { op } else { latest })?;
    let operands = elementwise_operands(op)?.map(|position| op.operand(position));
    inputs.retain(|&input| input != op.only_result());
    for operand in operands {
        let dims = operand.ty().shape().filter(|dims| dims.len() == shape.len())?;
        if is_uniform(operand) {
            let fits = |(&own, &extent): (&i64, &i64)| own == 1 || own == extent && own != DYNAMIC;
            require(dims.iter().zip(shape).all(fits))?;
        } else if !inputs.contains(&operand) {
            let is_earlier = |it: Op<'_>| it.block() != block || it.is_before(op);
            require(dims == shape && operand.defining_op().is_none_or(is_earlier))?;
            inputs.push(operand);
        }
    }
    Some(op)
}

/// What a region does to its input.
enum Function {
    Identity,
    Clamp([i64; 2]),
    Table(Vec<i64>),
}

impl Function {
    fn of(region: &Region<'_>) -> Option<Self> {
        let (outputs, inputs) = (region.outputs()?, Element::of(region.input.ty()).ok()?.range());
        let [least, most] = [*outputs.first()?, *outputs.last()?];
        let clamped = inputs.clone().map(|input| input.max(least).min(most));
        Some(match least <= most && clamped.eq(outputs.iter().copied()) {
            true if inputs == (least..=most) => Self::Identity,
            true => Self::Clamp([least, most]),
            false => Self::Table(outputs),
        })
    }

    /// The function of a region, if its plainest spelling is valid and a gain.
    fn replacing(region: &Region<'_>) -> Option<Self> {
        let input = region.input;
        Self::of(region).filter(|function| match function {
            Self::Identity => true,
            _ if !is_plain(input) || !region.suits_activation() => false,
            Self::Clamp(_) => !region.is_activation() && allows(region.last, Opcode::Clamp, input),
            Self::Table(_) => bits(input) == Some(8) && region.repays_table(),
        })
    }

    fn build(&self, b: &mut Builder<'_>, input: ValueId) -> ValueId {
        let (ty, element) = (b.ir.value(input).type_id(), b.ir.value(input).ty().element().id());
        let state = match self {
            Self::Identity => return input,
            Self::Clamp(bounds) => {
                let [least, most] = bounds.map(|it| b.ctx().attr(b.ctx().int_attr(element, it)));
                ops::CLAMP::build(b.ctx(), input, least, most)
            }
            Self::Table(outputs) => {
                ops::TABLE::build(input, integer_constant(b, &[256], element, outputs))
            }
        };
        b.create_value(state.results(&[ty]))
    }
}

/// Replaces the longest region that ends in `op` and suits an activation, or else the shortest.
pub(super) fn collapse_region(ir: &mut Ir, op: OpId) -> Option<()> {
    let _ = elementwise_operands(ir.op(op))?;
    require(is_narrow(ir.op(op).only_result()))?;
    let regions = Region::ending_in(ir.op(op));
    let (shortest, longer) = regions.split_first()?;
    let longest = longer.iter().rfind(|region| region.suits_activation());
    let replacing = |it: &Region<'_>| Some((it.input.id(), Function::replacing(it)?));
    let (input, function) = longest.and_then(replacing).or_else(|| replacing(shortest))?;
    let value = function.build(&mut builder_before(ir, op), input);
    replace_and_prune(ir, op, value);
    Some(())
}

/// A bound on sums becomes a clamp after their narrowing rescale, which never reverses an order.
pub(super) fn clamp_after_rescale(ir: &mut Ir, op: OpId) -> Option<()> {
    let rescale = narrowing(ir.op(op)).filter(|&it| is_signed_and_exact(it))?;
    let (bounded, result) = (rescale.input(), rescale.output());
    let (extreme, opcode @ (Opcode::Maximum | Opcode::Minimum)) = producer(bounded)? else {
        return None;
    };
    let [left, right] = [ops::Extreme(extreme).input1(), ops::Extreme(extreme).input2()];
    let (sums, bound) = if is_uniform(left) { (right, left) } else { (left, right) };
    require(
        bounded.has_one_use() && sums.type_id() == bounded.type_id() && widening(sums).is_none(),
    )?;
    // A dynamic extent may be 1, which the bound would broadcast.
    sums.ty().static_shape()?;
    require(
        bits(sums) == Some(32) && is_plain(result) && allows(rescale.0, Opcode::Clamp, result),
    )?;

    // With these shifts the rescale takes any sum, also one that the bound kept from it.
    require(constant_tensor(rescale.shift())?.values::<i64>().iter().all(|&shift| shift >= 32))?;
    let channels = if rescale.per_channel() { *sums.ty().static_shape()?.last()? } else { 1 };
    let bound = Tensor::from_values(Element::I32, &[channels as usize], &[uniform_value(bound)?]);
    let operand = |it| if it == bounded { bound.clone().ok() } else { constant_tensor(it) };
    let operands: Vec<_> = rescale.0.operands().map(operand).collect::<Option<_>>()?;
    let bounds = evaluate_in_any_shape(rescale.0, &operands)?.values::<i64>();
    let bound = *bounds.first().filter(|&first| bounds.iter().all(|each| each == first))?;

    let (least, most) = Element::of(result.ty()).ok()?.range().into_inner();
    let bounds = if opcode == Opcode::Maximum { [bound, most] } else { [least, bound] };
    let mut state = OpState::like(rescale.0);
    state.operands[Rescale::OPERANDS.input] = sums.id();
    let b = &mut builder_before(ir, op);
    let narrowed = b.create_value(state);
    let clamped = Function::Clamp(bounds).build(b, narrowed);
    replace_and_prune(ir, op, clamped);
    Some(())
}
