//! The scale of an integer argument that stands against a float one and does not say it, as in a FlatBuffer.

use tilir_ir::prelude::*;
use tilir_npy::Quantization;
use tilir_tosa::{Opcode, Role, scalar_integer};
use tilir_tosa_eval::{Element, Summary, Tensor};

/// How many ops of an integer and of a float model are run to judge a scale: about their first twenty layers.
pub(super) const INTEGER_STEPS: u64 = 64;
pub(super) const FLOAT_STEPS: u64 = 512;

/// The zero point that the first ops give an argument, or else 0.
pub(super) fn zero_point(argument: Value<'_>, element: Element) -> i64 {
    let mut values = vec![argument];
    while let Some(value) = values.pop() {
        for op in value.users() {
            let Some(opcode) = Opcode::of(op) else { continue };
            if opcode.operands(op, Role::Input).next() != Some(value) {
                continue;
            }
            let point = |role| opcode.operands(op, role).find_map(scalar_integer);
            // A transpose for an NPU is a convolution and a rescale that move the integers as they are.
            if point(Role::InputZeroPoint) == Some(0)
                && point(Role::OutputZeroPoint).unwrap_or(0) == 0
                && (opcode.has_role(Role::Weight) || opcode == Opcode::Rescale)
            {
                values.extend(op.results());
                continue;
            }
            if let Some(found) = point(Role::InputZeroPoint) {
                // The constant is signless.
                let is_negative = found < *element.range().start();
                return if is_negative { found & *element.range().end() } else { found };
            }
            if opcode.operands(op, Role::SameElement).any(|same| same == value) {
                values.extend(op.results());
            }
        }
    }
    0
}

/// The scale at which `given` floats just fit, or at which given integers lie in [-1, 1].
pub(super) fn first_guess(
    given: &Tensor,
    zero_point: i64,
    element: Element,
) -> Result<Quantization, String> {
    let (least, most) = element.range().into_inner();
    let steps = (most as f64 - zero_point as f64).max(zero_point as f64 - least as f64);
    let magnitude = Some(Summary::of(given).magnitude())
        .filter(|&it| it > 0.0 && !given.element().is_integer());
    Quantization::new(magnitude.unwrap_or(1.0) / steps, zero_point, element)
}

/// The factor on a first guess that gives the highest `likeness`. Biases are not scaled with the input, so the layers
/// agree best at the true scale. The samples that a model was calibrated on may be far larger than this input.
pub(super) fn best_factor(mut likeness: impl FnMut(f64) -> f64) -> f64 {
    let mut best = (likeness(1.0), 0.0);
    let mut attempt = |best: &mut (f64, f64), exponent: f64| {
        let found = likeness(exponent.exp2());
        if found > best.0 {
            *best = (found, exponent);
        }
    };
    (-2..=8)
        .filter(|&exponent| exponent != 0)
        .for_each(|exponent| attempt(&mut best, exponent.into()));
    for halvings in 1..=7 {
        let (middle, step) = (best.1, 0.5f64.powi(halvings));
        attempt(&mut best, middle - step);
        attempt(&mut best, middle + step);
    }
    best.1.exp2()
}
