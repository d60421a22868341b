//! Choosing the range of a tensor by least error.
//!
//! A wide range rounds coarsely and a narrow one clips. Both errors are estimated from histograms, after the function
//! that reads the tensor if there is one, so that no codes are spent where a sigmoid is flat.

use crate::encoding::{Encoding, Interval, Width};
use crate::region::Formula;
use crate::statistics::Distribution;

/// Whether a logit is so low that it only serves to mask a position of a softmax.
pub(crate) fn is_masked(logit: f64) -> bool {
    logit < -5000.0
}

/// How far a mask must stay below the logits that it is added to.
pub(crate) const MASK_DEPTH: f64 = 256.0;

/// How the errors of a tensor affect a layer that reads it.
#[derive(Clone, Copy)]
pub(crate) enum Sensitivity<'a> {
    /// As they are.
    Plain,
    /// As they are, and the extremes matter most, as the top classes do.
    Unclipped,
    Through(&'a Formula),
    /// By their absolute size. Masked values need only stay this far below the others.
    Logits {
        depth: f64,
    },
}

/// Equal values of a tensor.
struct Bin {
    value: f64,
    /// The share of the values, over the power of the signal.
    weight: f64,
    /// What the reader makes of the value.
    response: f64,
}

/// The noise that encodings of a tensor cause for one reader, as a share of its signal.
pub(crate) struct NoiseModel {
    /// In ascending order.
    bins: Vec<Bin>,
    /// For each bin, the noise of a step of 1 in all bins before it.
    rounding: Vec<f64>,
    /// What must not be clipped.
    required: Interval,
    /// Where values were seen, and a margin that other inputs are very unlikely to pass.
    generous: Interval,
}

impl NoiseModel {
    /// The reader sees the tensor times `factor`, as `seen`, and never beyond `limits`.
    pub fn new(
        seen: &Distribution,
        sensitivity: Sensitivity<'_>,
        factor: f64,
        limits: Interval,
    ) -> Self {
        let mut shares: Vec<_> = seen.bins().collect();
        let (mut range, mut spread) = (seen.range, seen.extremes.map(|it| it.deviation()));
        let mut required = Interval::new(0.0, 0.0);
        if let Sensitivity::Logits { depth } = sensitivity
            && is_masked(range.low)
        {
            shares.retain(|&(value, _)| !is_masked(value));
            range = Interval::around(shares.iter().map(|&(value, _)| value));
            required.low = range.low - depth;
            spread = spread.map(|it| if it < depth { it } else { 0.0 });
        }
        // Negative infinity, as from the logarithm of 0, saturates. The numbers above it still need their codes.
        if range.low.is_infinite() {
            range = Interval::around(shares.iter().map(|&(value, _)| value));
        }
        // Other inputs go further than the samples. About once in as many inputs as there are samples, one passes
        // their extreme by the deviation of their extremes.
        let beyond = |deviations: f64| {
            let ends = [range.low - deviations * spread[0], range.high + deviations * spread[1]];
            Interval::around(ends).within(limits)
        };
        shares.retain(|(value, _)| value.is_finite());
        let rarest = shares.iter().fold(1.0, |least, &(_, share)| share.min(least));
        shares.extend([(beyond(1.0).low, rarest), (beyond(1.0).high, rarest)]);
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        if matches!(sensitivity, Sensitivity::Unclipped) {
            required = Interval::around([range.low, range.high]);
        }

        let respond = |offset: f64| {
            let points: Vec<_> = shares.iter().map(|(value, _)| value + offset).collect();
            match sensitivity {
                Sensitivity::Through(formula) => formula.at(&points),
                _ => points,
            }
        };
        // The slope is taken across about one step of 8 bits.
        let step = (beyond(0.0).magnitude() / 256.0).max(f64::MIN_POSITIVE);
        let (responses, shifted) = (respond(0.0), respond(step));
        let defined = (0..shares.len()).filter(|&bin| responses[bin].is_finite());
        let power = match sensitivity {
            Sensitivity::Logits { .. } => 1.0,
            _ => defined.clone().map(|bin| shares[bin].1 * responses[bin].powi(2)).sum(),
        };
        let (mut bins, mut rounding) = (Vec::new(), vec![0.0]);
        for bin in defined.filter(|_| power > 0.0) {
            let ((value, share), response) = (shares[bin], responses[bin]);
            let slope = (shifted[bin] - response) / step * factor;
            let is_exact = value == 0.0 || !slope.is_finite();
            let noise = if is_exact { 0.0 } else { share / power * slope * slope / 12.0 };
            rounding.push(rounding[bins.len()] + noise);
            bins.push(Bin { value: value / factor, weight: share / power, response });
        }
        let generous = beyond(4.0).times(1.1).within(limits).hull(required);
        let [required, generous] = [required, generous].map(|it| it.times(1.0 / factor));
        Self { bins, rounding, required, generous }
    }

    fn response(&self, value: f64) -> f64 {
        let next = self.bins.partition_point(|bin| bin.value < value).min(self.bins.len() - 1);
        let (before, after) = (&self.bins[next.saturating_sub(1)], &self.bins[next]);
        let share = (value - before.value) / (after.value - before.value);
        let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
        before.response + share * (after.response - before.response)
    }

    pub fn noise(&self, encoding: Encoding) -> f64 {
        let range = encoding.range();
        if !range.covers(self.required, encoding.scale) {
            return f64::INFINITY;
        }
        let start = self.bins.partition_point(|bin| bin.value < range.low);
        let end = self.bins.partition_point(|bin| bin.value <= range.high);
        let clipping = |bins: &[Bin], bound: f64| -> f64 {
            let clipped = if bins.is_empty() { 0.0 } else { self.response(bound) };
            bins.iter().map(|bin| bin.weight * (bin.response - clipped).powi(2)).sum()
        };
        (self.rounding[end] - self.rounding[start]) * encoding.scale.powi(2)
            + clipping(&self.bins[..start], range.low)
            + clipping(&self.bins[end..], range.high)
    }
}

pub(crate) fn total_noise(models: &[&NoiseModel], encoding: Encoding) -> f64 {
    models.iter().map(|model| model.noise(encoding)).sum()
}

/// The encoding of least noise for all readers, for a tensor that cannot leave `bounds`.
pub(crate) fn least_error(models: &[&NoiseModel], width: Width, bounds: Interval) -> Encoding {
    let ends = models.iter().flat_map(|model| [model.generous.low, model.generous.high]);
    let widest = Interval::around(ends).within(bounds);
    // With 16 bits, clipping is the only error that matters.
    if width != Width::I8 {
        return Encoding::covering(widest, width);
    }
    let noise = |range| total_noise(models, Encoding::covering(range, width));
    let mut best = (widest, noise(widest));
    // Each end in turn, twice: first in coarse steps down to a thousandth, and then in fine ones around the best.
    for (ratio, steps) in [(0.9f64, 0..66), (0.99, -16..16)] {
        for moves_high in [true, false] {
            let (start, _) = best;
            for step in steps.clone() {
                let scaled = start.times(ratio.powi(step)).within(widest);
                let range = match moves_high {
                    true => Interval { high: scaled.high, ..start },
                    false => Interval { low: scaled.low, ..start },
                };
                best = Some((range, noise(range))).filter(|it| it.1 < best.1).unwrap_or(best);
            }
        }
    }
    Encoding::covering(best.0, width)
}
