//! Recognizing the ops that quantize a tensor, however they spell it, by the function that they compute.

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, ops};

use crate::encoding::{Encoding, Interval, Width, is_one};
use crate::graph::{clamp_bounds, is_float, splat};
use crate::region::{Formula, is_pointwise, regions};

/// The function `clamp(round(x / scale) + zero_point)`. Ties may go either way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    pub scale: f64,
    pub zero_point: f64,
    /// The integers that it gives.
    pub codes: Interval,
}

/// How many steps a quantization has, from 4 bits to 16. A clamp with fewer is an activation function.
const STEPS: std::ops::RangeInclusive<f64> = 14.0..=65535.0;

impl Rounding {
    /// The quantization that ends in `op`, and the float tensor that it applies to.
    pub fn ending_in(op: Op<'_>) -> Option<(Value<'_>, Self)> {
        let mut found = None;
        if !may_end_rounding(op) {
            return None;
        }
        for region in regions(op, is_pointwise).filter(|region| is_float(region.source)) {
            let Some(rounding) = Self::fit(&Formula::of(&region)) else { continue };
            // The search finds the scale only to a rounding or two, but the export has it or its reciprocal.
            let constants = region.ops.iter().flat_map(|op| op.operands()).filter_map(splat);
            let mut scales = constants.flat_map(|it| [1.0 / it, it]);
            let scale = scales.find(|it| is_one(it / rounding.scale)).unwrap_or(rounding.scale);
            found = Some((region.source, Self { scale, ..rounding }));
            // The last ops alone round with a scale of 1. The ops before the one that scales are the model's own.
            if !is_one(rounding.scale) {
                break;
            }
        }
        found
    }

    /// The real numbers that the codes stand for.
    pub fn range(self) -> Interval {
        let Interval { low, high } = self.codes;
        Interval::new(low - self.zero_point, high - self.zero_point).times(self.scale)
    }

    /// The same steps as TOSA has them: signed, and with a zero point only in 8 bits.
    pub fn encoding(self) -> Encoding {
        let Self { scale, zero_point, codes } = self;
        if codes.high - codes.low > 255.0 {
            let needed = self.range().magnitude() / -Width::I16.least();
            return Encoding::symmetric(Width::I16, scale.max(needed));
        }
        let excess = (codes.high - 127.0).max(0.0) + (codes.low + 128.0).min(0.0);
        Encoding { width: Width::I8, scale, zero_point: zero_point - excess }
    }

    fn fit(formula: &Formula) -> Option<Self> {
        const FAR: f64 = 1e12;
        let [low, zero_point, high] = formula.at(&[-FAR, 0.0, FAR])[..] else { return None };
        if !(STEPS.contains(&(high - low)) && (low..=high).contains(&zero_point)) {
            return None;
        }
        // The last step toward the farther end gives the scale most precisely.
        let end = if high - zero_point >= zero_point - low { high } else { low };
        let (mut before, mut after) = (0.0, FAR.copysign(end - zero_point));
        while (after - before).abs() > 1e-9 * after.abs() && after.abs() > 1.0 / FAR {
            let points: Vec<_> =
                (0..=64).map(|step| before + (after - before) * f64::from(step) / 64.0).collect();
            let first = formula.at(&points).iter().position(|&code| code == end)?;
            (before, after) = (points[first.checked_sub(1)?], points[first]);
        }
        let scale = after / (end - zero_point - 0.5f64.copysign(after));

        let stride = ((high - low) / 256.0).ceil() as usize;
        let codes = (low as i64..=high as i64).step_by(stride).map(|code| code as f64);
        let near = |code| [-0.4, 0.0, 0.4].map(|off| ((code - zero_point + off) * scale, code));
        let (points, expected): (Vec<_>, Vec<_>) = codes.flat_map(near).unzip();
        (formula.at(&points) == expected).then_some(Self {
            scale,
            zero_point,
            codes: Interval::new(low, high),
        })
    }
}

/// A quantization ends in a cast to a narrow integer or, if it stays in floats, in a clamp to whole numbers.
fn may_end_rounding(op: Op<'_>) -> bool {
    let narrows = |op: Op<'_>| {
        op.cast::<ops::Cast>().is_some_and(|cast| {
            let width = cast.output().ty().element().as_integer().map(|(width, _)| width);
            is_float(cast.input()) && matches!(width, Some(4..=16))
        })
    };
    let clamps = match Opcode::of(op) {
        Some(Opcode::Clamp) => {
            let Interval { low, high } = clamp_bounds(ops::Clamp(op));
            STEPS.contains(&(high - low)) && low.fract() == 0.0 && high.fract() == 0.0
        }
        _ => false,
    };
    narrows(op) || (clamps && !op.only_result().users().any(narrows))
}
