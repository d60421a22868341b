//! Merging chains of rescales.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Rescale};
use tilir_tosa::{Opcode, Role, scalar_integer};

use super::cases::{Cases, elementwise_operands, uniform_value};
use super::forms::{MAX_DEPTH, bits, is_narrow, is_wide, narrowing, producer};
use crate::edit::{integer_constant, replace_and_prune};

/// The factor by which Ethos-U55 widens the operand of an 8-bit sum that has the larger scale. TFLite does the same.
const SUM_SCALE: f64 = (1 << 19) as f64;
/// It takes other factors only if both are whole and at most this.
const WHOLE_SUM_SCALE: f64 = i16::MAX as f64;

/// Steps from the nearest multiplier. One rounding in place of two changes a few results, and a neighbour may not.
const NUDGES: [i64; 9] = [0, 1, -1, 8, -8, 32, -32, 128, -128];

/// A multiplication by `multiplier / 2^shift`.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    multiplier: i64,
    shift: i64,
}

impl Scale {
    /// The nearest scale with a multiplier of 31 bits, if TOSA allows its shift.
    pub fn nearest(factor: f64) -> Option<Self> {
        let shift = (2..=62).rev().find(|&shift| factor * power(shift) < power(31) - 0.5)?;
        Some(Self { multiplier: (factor * power(shift)).round() as i64, shift })
    }

    /// The nearest scale, and then its neighbours.
    pub fn around(factor: f64) -> impl Iterator<Item = Self> {
        let nudged = |scale: Self| {
            NUDGES.map(|nudge| Self { multiplier: scale.multiplier + nudge, ..scale })
        };
        let is_valid = |scale: &Self| (0..1 << 31).contains(&scale.multiplier);
        Self::nearest(factor).into_iter().flat_map(nudged).filter(is_valid)
    }
}

fn power(exponent: i64) -> f64 {
    (1u64 << exponent) as f64
}

/// The factor of a rescale that is the same for all elements.
pub(crate) fn factor(rescale: Rescale<'_>) -> Option<f64> {
    let _ = elementwise_operands(rescale.0)?;
    let shift = scalar_integer(rescale.shift()).filter(|shift| (2..=62).contains(shift))?;
    Some(scalar_integer(rescale.multiplier())? as f64 / power(shift))
}

/// Makes a rescale with the attributes and the result of `last`, from `input` with this zero point.
pub(crate) fn rescale_like(
    b: &mut Builder<'_>,
    last: OpId,
    [input, input_zp]: [ValueId; 2],
    scale: Scale,
) -> ValueId {
    let (mut state, keys) = (OpState::like(b.ir.op(last)), Rescale::OPERANDS);
    state.operands[keys.input] = input;
    state.operands[keys.input_zp] = input_zp;
    state.operands[keys.multiplier] = integer_constant(b, &[1], TypeId::I32, &[scale.multiplier]);
    state.operands[keys.shift] = integer_constant(b, &[1], TypeId::I8, &[scale.shift]);
    b.create_value(state.with(b.ctx(), Rescale::ATTRS.scale32, true))
}

/// Rescales in a row that start from a narrow value.
#[derive(Clone, Copy)]
struct Chain {
    /// That value and its zero point.
    source: [ValueId; 2],
    last: OpId,
    length: usize,
    factor: f64,
}

impl Chain {
    /// The shortest one of at least `least` rescales that ends in `value`.
    fn ending_in(mut value: Value<'_>, least: usize) -> Option<Self> {
        let (last, mut product) = (value.defining_op()?.id(), 1.0);
        for length in 1..=MAX_DEPTH {
            let rescale = value.defined_as::<Rescale>()?;
            (value, product) = (rescale.input(), product * factor(rescale)?);
            if length >= least && is_narrow(value) {
                let source = [value.id(), rescale.input_zp().id()];
                return Some(Self { source, last, length, factor: product });
            }
            require(value.has_one_use())?;
        }
        None
    }

    fn input(self, ir: &Ir) -> Value<'_> {
        let [input, _] = self.source;
        ir.value(input)
    }

    fn merged(self, b: &mut Builder<'_>, scale: Scale) -> ValueId {
        rescale_like(b, self.last, self.source, scale)
    }
}

/// Rescales in a row become one, where that rounds alike.
pub(super) fn merge_chain(ir: &mut Ir, op: OpId) -> Option<()> {
    let chain = Chain::ending_in(ir.op(op).cast::<Rescale>()?.output(), 2)?;
    let mut cases = Cases::all(&[chain.input(ir)])?;
    Scale::around(chain.factor)
        .find_map(|scale| cases.replace_if_equal(ir, op, |b| chain.merged(b, scale)))
}

/// A rescale of 32-bit elements by 1 does nothing.
pub(super) fn drop_unit_rescale(ir: &mut Ir, op: OpId) -> Option<()> {
    let rescale = ir.op(op).cast::<Rescale>()?;
    let input = rescale.input();
    require(is_wide(input) && input.type_id() == rescale.output().type_id())?;
    // Their zero points are 0, and a shift under 32 is never rounded twice.
    require(factor(rescale)? == 1.0)?;
    replace_and_prune(ir, op, input.id());
    Some(())
}

/// Adding a widened 0 does nothing. It stays in a sum that is fused, which is the cheapest way to rescale.
pub(super) fn drop_zero_term(ir: &mut Ir, op: OpId) -> Option<()> {
    let sum = Some(ir.op(op)).filter(|sum| sum.is(&ops::ADD)).map(ops::Binary)?;
    let result = sum.output();
    require(is_wide(result) && result.users().any(|user| narrowing(user).is_none()))?;
    let is_kept = |&(kept, zero): &(Value<'_>, Value<'_>)| {
        kept.type_id() == result.type_id()
            && result.ty().static_shape().is_some()
            && uniform_value(zero) == Some(0)
    };
    let orders = [(sum.input1(), sum.input2()), (sum.input2(), sum.input1())];
    let (kept, _) = orders.into_iter().find(is_kept)?;
    replace_and_prune(ir, op, kept.id());
    Some(())
}

/// Gives a sum or difference of 8-bit values one widening rescale for each, by factors that an NPU fuses.
///
/// The wide values may change, so the proof is at the narrowing rescale `op`, over all pairs of inputs.
pub(super) fn normalize_sum(ir: &mut Ir, op: OpId) -> Option<()> {
    let outer = narrowing(ir.op(op))?;
    let (sum, opcode @ (Opcode::Add | Opcode::Sub)) = producer(outer.input())? else { return None };
    require(outer.input().has_one_use())?;
    let term = |term: Value<'_>| {
        Chain::ending_in(term, 1).filter(|it| is_wide(term) && bits(it.input(ir)) == Some(8))
    };
    let terms = [term(ops::Binary(sum).input1())?, term(ops::Binary(sum).input2())?];
    let [left, right] = terms.map(|term| term.factor);
    let largest = left.max(right);
    let is_whole = |factor: f64| factor.fract() == 0.0 && factor <= WHOLE_SUM_SCALE;
    let is_fused = is_whole(left) && is_whole(right) || left != right && largest == SUM_SCALE;
    require(largest > 0.0 && (!is_fused || terms.iter().any(|term| term.length > 1)))?;

    // A large factor keeps the last shift large, on which double rounding depends.
    let gain = if left == right { power(14) } else { SUM_SCALE };
    let larger = Scale::nearest(gain)?;
    let last = Scale::nearest(factor(outer)? * (largest / gain))?;
    let (state, zero) = (OpState::like(sum), outer.input_zp().id());
    let positions: Vec<_> = opcode.positions(sum, Role::Broadcast).collect();
    let mut cases = Cases::all(&terms.map(|term| term.input(ir)))?;
    let tries = if left == right { 1 } else { NUDGES.len() };
    Scale::around(left.min(right) / largest * gain).take(tries).find_map(|smaller| {
        cases.replace_if_equal(ir, op, |b| {
            let mut state = state.clone();
            for (term, &position) in terms.iter().zip(&positions) {
                let scale = if term.factor == largest { larger } else { smaller };
                state.operands[position] = term.merged(b, scale);
            }
            let sum = b.create_value(state);
            rescale_like(b, op, [sum, zero], last)
        })
    })
}
