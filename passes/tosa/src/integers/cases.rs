//! Proofs by evaluating elementwise ops on every value of their inputs.

use std::ops::RangeInclusive;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_tosa::ops::Rescale;
use tilir_tosa::{Opcode, Role, RoundingMode, constant_elements};
use tilir_tosa_eval::{Element, Settings, Tensor, evaluate};

use super::forms::{MAX_DEPTH, producer};
use crate::edit::{builder_before, erase_if_dead, replace_and_prune};

/// The most combinations of inputs that a proof tries.
const MAX_CASES: usize = 1 << 16;

/// The positions of the operands from which an integer op computes each element, in the same way everywhere.
///
/// There are none for a rescale that is per channel, that the specification lets be inexact, or that is unsigned:
/// such a one tells a back end the type of an argument or a result.
pub(super) fn elementwise_operands(op: Op<'_>) -> Option<impl Iterator<Item = usize> + Clone> {
    use Opcode::*;
    let opcode = Opcode::of(op)?;
    let role = match opcode {
        Rescale if is_per_tensor(op.cast()?) => Role::Input,
        Abs | BitwiseNot | Clz | LogicalNot | Negate | Clamp | Table | Cast | Identity => {
            Role::Input
        }
        _ if opcode.has_role(Role::Broadcast) => Role::Broadcast,
        _ => return None,
    };
    let positions = opcode.positions(op, role);
    let is_integer = |value: Value<'_>| Element::of(value.ty()).is_ok_and(Element::is_integer);
    let is_known = |(position, operand)| match positions.clone().any(|each| each == position) {
        true => is_integer(operand),
        false => constant_elements(operand).is_some(),
    };
    let (result, is_cast) = (op.only_result(), opcode == Cast);
    // Some producers mean a cast of a quantized type to apply its scale.
    let is_plain = |value: Value<'_>| !is_cast || value.ty().element().is_integer();
    (is_integer(result)
        && op.operands().enumerate().all(is_known)
        && op.operands().chain([result]).all(is_plain))
    .then_some(positions)
}

fn is_per_tensor(rescale: Rescale<'_>) -> bool {
    !rescale.per_channel() && is_signed_and_exact(rescale)
}

pub(crate) fn is_signed_and_exact(rescale: Rescale<'_>) -> bool {
    !rescale.input_unsigned()
        && !rescale.output_unsigned()
        && rescale.rounding_mode() != RoundingMode::Inexact
}

/// Whether all elements are one constant: the value is a splat, perhaps rescaled.
pub(super) fn is_uniform(mut value: Value<'_>) -> bool {
    for _ in 0..MAX_DEPTH {
        match value.defined_as::<Rescale>().filter(|it| elementwise_operands(it.0).is_some()) {
            Some(rescale) => value = rescale.input(),
            None => break,
        }
    }
    constant_elements(value).is_some_and(|elements| elements.is_splat())
}

/// The constant that all elements of a value are, if it is [uniform](is_uniform).
pub(crate) fn uniform_value(value: Value<'_>) -> Option<i64> {
    Some(is_uniform(value).then(|| Cases::default().of(value))??.first())
}

pub(crate) fn constant_tensor(value: Value<'_>) -> Option<Tensor> {
    Tensor::from_constant(value.constant()?, value.ty()).ok()
}

/// What an elementwise op gives for operands whose shapes are not those of its own.
pub(super) fn evaluate_in_any_shape(op: Op<'_>, operands: &[Tensor]) -> Option<Tensor> {
    // The evaluator checks shapes against an op's types, so it gets a copy on tensors without a rank.
    let (mut scratch, mut state) = (Ir::new(op.ir().ctx()), OpState::like(op));
    let unranked = |ty: Type<'_>| op.ctx().unranked_tensor_type(ty.element().id());
    let block = scratch.create_block();
    let argument = |ty| scratch.add_argument(block, unranked(ty), op.loc());
    state.operands = op.operands().types().map(argument).collect();
    state.result_types = op.results().types().map(unranked).collect();
    let copy = scratch.build(Position::Start(block), state);
    evaluate(scratch.op(copy), operands, Settings::default()).ok()?.pop()
}

/// The elements of values for each combination of some inputs. Each of the one or two inputs has an axis of its own.
#[derive(Default)]
pub(crate) struct Cases(HashMap<ValueId, Tensor>);

impl Cases {
    /// All values of the inputs' types, unless they make too many cases.
    pub fn all(inputs: &[Value<'_>]) -> Option<Self> {
        let range = |&input: &Value<'_>| Some((input.id(), Element::of(input.ty()).ok()?));
        let ranges = inputs.iter().map(range).map(|it| it.map(|(id, ty)| (id, ty, ty.range())));
        Self::within(ranges.collect::<Option<Vec<_>>>()?)
    }

    /// All values in a range for each input, unless they make too many cases.
    pub fn within(inputs: Vec<(ValueId, Element, RangeInclusive<i64>)>) -> Option<Self> {
        let (mut cases, mut count) = (Self::default(), 1);
        for (axis, (input, element, range)) in inputs.into_iter().enumerate() {
            let values: Vec<i64> = range.take(MAX_CASES / count + 1).collect();
            count = Some(count * values.len()).filter(|&count| count <= MAX_CASES)?;
            let mut shape = [1, 1];
            shape[axis] = values.len();
            cases.0.insert(input, Tensor::from_values(element, &shape, &values).ok()?);
        }
        Some(cases)
    }

    /// The elements of `value` in each case; `None` if a case breaks a REQUIRE.
    ///
    /// The caller has checked that few ops lie between it and the inputs or splats.
    pub fn of(&mut self, value: Value<'_>) -> Option<Tensor> {
        if let Some(known) = self.0.get(&value.id()) {
            return Some(known.clone());
        }
        if let Some(splat) = constant_tensor(value) {
            return Tensor::from_bytes(splat.element(), &[1, 1], splat.into_bytes()).ok();
        }
        let (op, _) = producer(value)?;
        let positions = elementwise_operands(op)?;
        let operands = op.operands().enumerate().map(|(position, operand)| {
            match positions.clone().any(|each| each == position) {
                true => self.of(operand),
                false => constant_tensor(operand),
            }
        });
        let operands: SmallVec<[Tensor; 5]> = operands.collect::<Option<_>>()?;
        let result = evaluate_in_any_shape(op, &operands)?;
        self.0.insert(value.id(), result.clone());
        Some(result)
    }

    /// Replaces `op` with what `build` makes before it, if the two agree in every case.
    pub fn replace_if_equal(
        &mut self,
        ir: &mut Ir,
        op: OpId,
        build: impl FnOnce(&mut Builder<'_>) -> ValueId,
    ) -> Option<()> {
        let expected = self.of(ir.op(op).only_result())?;
        let candidate = build(&mut builder_before(ir, op));
        if self.of(ir.value(candidate)) == Some(expected) {
            replace_and_prune(ir, op, candidate);
            return Some(());
        }
        erase_if_dead(ir, candidate);
        None
    }
}
