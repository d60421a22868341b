//! Rounding the weights of one output channel.

use crate::encoding::Interval;

/// The largest magnitude of a weight. -128 is used only where an export has it.
const LARGEST_WEIGHT: f64 = 127.0;
/// Under this correlation, cancelling errors is not worth its time.
const LEAST_CORRELATION: f64 = 0.1;

/// The step between the weights of one channel. Weights that an export has quantized keep their values.
pub(crate) fn weight_step(weights: &[f64]) -> f64 {
    let range = Interval::around(weights.iter().copied());
    let is_exact = |step: &f64| {
        range.high / step < LARGEST_WEIGHT + 0.5
            && weights.iter().all(|weight| (weight / step - (weight / step).round()).abs() < 1e-3)
    };
    // Any step that fits has a fraction among these that fits too.
    let mut steps =
        (64..=127).rev().chain([128]).map(|levels| range.magnitude() / f64::from(levels));
    steps.find(is_exact).unwrap_or(range.magnitude() / LARGEST_WEIGHT)
}

/// Whole numbers for `steps`, which has a weight for each of `channels` at each position of a kernel.
///
/// Neighbouring pixels are alike, so the errors of one channel's weights add up. Where that pays, given the `correlation` of
/// the pixels under a kernel, the weights nearest to a tie are rounded the other way and the errors cancel.
pub(crate) fn round(steps: &[f64], channels: usize, correlation: f64) -> Vec<f64> {
    let mut codes: Vec<_> = steps.iter().map(|it| it.round()).collect();
    for channel in
        (0..channels).filter(|_| correlation >= LEAST_CORRELATION && steps.len() > channels)
    {
        let taps = || (channel..steps.len()).step_by(channels);
        let mut total: f64 = taps().map(|tap| codes[tap] - steps[tap]).sum();
        while total.abs() > 0.5 {
            let sign = total.signum();
            let errors = taps().map(|tap| (tap, sign * (codes[tap] - steps[tap])));
            let Some((tap, error)) = errors.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            // The noise is `(1 - correlation) * sum(errors^2) + correlation * total^2`.
            if (1.0 - correlation) * (0.5 - error) >= correlation * (total.abs() - 0.5) {
                break;
            }
            codes[tap] -= sign;
            total -= sign;
        }
    }
    codes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_cancel_within_a_channel_if_pixels_are_alike() {
        let steps = [0.4, 5.0, 1.3, 6.1, 2.3, 7.0];
        assert_eq!(round(&steps, 2, 0.0), [0.0, 5.0, 1.0, 6.0, 2.0, 7.0]);
        assert_eq!(round(&steps, 2, 0.1), [0.0, 5.0, 1.0, 6.0, 2.0, 7.0]);
        assert_eq!(round(&steps, 2, 0.5), [1.0, 5.0, 1.0, 6.0, 2.0, 7.0]);
    }

    #[test]
    fn weights_that_are_already_whole_steps_keep_them() {
        for codes in [[127.0, -3.0, 50.0], [-128.0, 127.0, 1.0], [7.0, -8.0, 1.0], [71.0, 3.0, 0.0]]
        {
            let weights = codes.map(|code| code * 0.013);
            let step = weight_step(&weights);
            let found = round(&weights.map(|it| it / step), 1, 0.9);
            assert!(found.iter().all(|code| (-128.0..=127.0).contains(code)), "{found:?}");
            assert!(found.iter().zip(weights).all(|(code, it)| (code * step - it).abs() < 1e-9));
        }
    }
}
