//! A few kilobytes about a tensor, from which its distance to another can be told.
//!
//! Each element is added to one of [`BUCKETS`] sums with a sign, both chosen by a hash of its position: a count sketch.
//! It is linear, and keeps sums of squares to about 0.2 dB, even if only one element differs. So no tensor has to
//! outlive its last use.

use tilir_tosa_eval::{Lane, Tensor};

use super::layout::Layout;

/// A tensor with no more elements than this is kept whole.
const BUCKETS: usize = 1024;
/// How many elements are looked at to choose a layout.
pub(super) const SAMPLES: usize = 128;

/// The finalizer of SplitMix64.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

fn hash(position: usize) -> u64 {
    mix((position as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

#[derive(Default)]
pub(super) struct Sketch {
    count: usize,
    mean: f64,
    /// The sum of the squared distances from the mean.
    spread: f64,
    /// The sums of the distances from the mean. NaN and the infinities count as 0.
    sums: Vec<f64>,
    /// A hash of all elements with their positions, and one of those that are not finite.
    all: u64,
    special: u64,
}

impl Sketch {
    /// That of a tensor which stores all its elements, after `layout` has given each its position.
    pub fn of(tensor: &Tensor, layout: &Layout) -> Self {
        Self::with_buckets(tensor, layout, BUCKETS)
    }

    /// One that is exact, and as large as the tensor.
    pub fn whole(tensor: &Tensor) -> Self {
        Self::with_buckets(tensor, &Layout::identity(tensor.shape()), usize::MAX)
    }

    fn with_buckets(tensor: &Tensor, layout: &Layout, buckets: usize) -> Self {
        let (count, mut sum) = (tensor.count(), 0.0);
        tensor.scan(&mut |values: &[f64]| sum += values.iter().copied().map(finite).sum::<f64>());
        let sums = vec![0.0; count.min(buckets)];
        let mut sketch = Self { count, mean: sum / count as f64, sums, ..Self::default() };
        let mut positions = layout.positions();
        tensor.scan(&mut |values: &[f64]| {
            values.iter().zip(&mut positions).for_each(|(&value, at)| sketch.add(at, value));
        });
        sketch
    }

    /// That of the elements at a few positions, which depend only on the count. `layout` says where to find each.
    pub fn of_samples(tensor: &Tensor, layout: &Layout) -> Self {
        let (count, width) = (tensor.count(), tensor.element().width());
        let sample = |index: usize| {
            let at = if count <= SAMPLES { index } else { (hash(index) % count as u64) as usize };
            let mut value = [0.0];
            f64::decode(
                tensor.element(),
                &tensor.bytes()[layout.position(at) * width..][..width],
                &mut value,
            );
            finite(value[0])
        };
        let values: Vec<f64> = (0..count.min(SAMPLES)).map(sample).collect();
        let (count, sum) = (values.len(), values.iter().sum::<f64>());
        let mut sketch =
            Self { count, mean: sum / count as f64, sums: vec![0.0; count], ..Self::default() };
        values.into_iter().enumerate().for_each(|(at, value)| sketch.add(at, value));
        sketch
    }

    #[inline]
    fn add(&mut self, position: usize, value: f64) {
        let (hash, distance) = (hash(position), finite(value) - self.mean);
        self.spread += distance * distance;
        if self.sums.len() == self.count {
            self.sums[position] = distance;
        } else {
            self.sums[hash as usize % BUCKETS] +=
                f64::from_bits(distance.to_bits() ^ (hash & 1 << 63));
        }
        // Two NaNs are equal, and so are the two zeros.
        let element = mix(hash ^ if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() });
        self.all = self.all.wrapping_add(element);
        if !value.is_finite() {
            self.special = self.special.wrapping_add(element);
        }
    }

    /// How `other` differs from this one. The mean of integers is no part of their signal, since it has their zero point.
    pub fn noise_of(&self, other: &Self, is_integer: bool) -> Noise {
        let pairs = || self.sums.iter().zip(&other.sums);
        let distance =
            |factor: f64| pairs().map(|(own, other)| (own - factor * other).powi(2)).sum::<f64>();
        let (product, square) = pairs().fold((0.0, 0.0), |(product, square), (own, other)| {
            (product + own * other, square + other * other)
        });
        let scale = if product > 0.0 { product / square } else { 0.0 };
        let (count, left) = (self.count as f64, distance(scale));
        let signal = self.spread + if is_integer { 0.0 } else { count * self.mean * self.mean };
        Noise {
            is_equal: self.all == other.all,
            has_same_specials: self.special == other.special,
            plain: decibels(signal, distance(1.0) + count * (self.mean - other.mean).powi(2)),
            fitted: decibels(signal, left),
            correlation: if self.count > 2 { decibels(distance(0.0), left).max(0.0) } else { 0.0 },
            scale,
            zero_point: other.mean - self.mean / scale,
        }
    }
}

/// The ratio of two powers. It stays finite, since only a hash can tell that there is no noise at all.
fn decibels(signal: f64, noise: f64) -> f64 {
    let ratio = 10.0 * (signal / noise).log10();
    if ratio.is_nan() { 0.0 } else { ratio.clamp(-300.0, 300.0) }
}

/// How a tensor differs from a reference.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub is_equal: bool,
    /// Whether they have NaN and the infinities in the same places.
    pub has_same_specials: bool,
    /// The signal-to-noise ratio in decibels.
    pub plain: f64,
    /// The same for `(tensor - zero_point) * scale`.
    pub fitted: f64,
    /// The same without the means, so that it is 0 for unrelated tensors.
    pub correlation: f64,
    /// The best fit by least squares. The scale is 0 if no positive one helps.
    pub scale: f64,
    pub zero_point: f64,
}

impl Noise {
    /// Whether tensors of `count` elements are more alike than chance makes them.
    pub fn is_significant(&self, count: usize) -> bool {
        // This is the logarithm of a likelihood ratio. Two elements go into the fit.
        self.is_equal || self.correlation * count.min(SAMPLES).saturating_sub(2) as f64 > 200.0
    }
}
