//! What calibration keeps of each tensor. Its size does not depend on the number of samples.

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_tosa_eval::Tensor;

use crate::demand::LOGIT_DEPTH;
use crate::encoding::Interval;
use crate::graph::{self, channels, is_constant, is_float};
use crate::layers::{Kind, Layer};
use crate::progress::Progress;
use crate::rows::Rows;
use crate::samples::Samples;

/// A bin holds the `f32` values that agree in all but this many low bits, so it is at most 3% wide, at any magnitude.
const IGNORED_BITS: u32 = 18;

/// The values that one tensor took.
pub(crate) struct Distribution {
    counts: Vec<u64>,
    pub range: Interval,
    /// The least and the largest value of each sample.
    pub extremes: [Moments; 2],
    /// The sum of each channel, for the input of a convolution.
    channel_sums: Vec<f64>,
    /// The sums of the exponentials of its rows, for the input of a softmax whose logits are all small.
    softmax_sums: Option<Interval>,
    softmax_rows: Option<Rows>,
    total: u64,
    has_nan: bool,
}

/// The sums that give a standard deviation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn deviation(self) -> f64 {
        (self.squares / self.count - (self.sum / self.count).powi(2)).max(0.0).sqrt()
    }
}

impl Default for Distribution {
    fn default() -> Self {
        Self {
            counts: vec![0; 1 << (32 - IGNORED_BITS)],
            range: Interval::new(f64::INFINITY, f64::NEG_INFINITY),
            extremes: Default::default(),
            channel_sums: Vec::new(),
            softmax_sums: None,
            softmax_rows: None,
            total: 0,
            has_nan: false,
        }
    }
}

impl Distribution {
    /// Takes in one sample, of `f32`.
    fn add(&mut self, tensor: &Tensor) {
        let Ok(tensor) = tensor.dense() else { return };
        let elements = tensor.bytes().as_chunks().0;
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for value in elements.iter().map(|&bytes| f32::from_le_bytes(bytes)) {
            self.counts[(value.to_bits() >> IGNORED_BITS) as usize] += 1;
            low = if value < low { value } else { low };
            high = if value > high { value } else { high };
            self.has_nan |= value.is_nan();
        }
        if !self.channel_sums.is_empty() {
            for row in elements.chunks(self.channel_sums.len()) {
                for (sum, &bytes) in self.channel_sums.iter_mut().zip(row) {
                    *sum += f64::from(f32::from_le_bytes(bytes));
                }
            }
        }
        self.total += elements.len() as u64;
        self.range = self.range.hull(Interval::new(low.into(), high.into()));
        self.extremes.iter_mut().zip([low, high]).for_each(|(sums, it)| sums.add(it.into()));
        if self.range.magnitude() > 2.0 * LOGIT_DEPTH {
            (self.softmax_sums, self.softmax_rows) = (None, None);
        }
        for row in self.softmax_rows.iter().flat_map(|rows| rows.split(elements)) {
            let sum = row.into_iter().map(|it| f64::from(libm::expf(f32::from_le_bytes(it)))).sum();
            let own = Interval::new(sum, sum);
            self.softmax_sums = Some(self.softmax_sums.map_or(own, |sums| sums.hull(own)));
        }
    }

    /// The middle of each bin that is not empty, in ascending order, and its share of the values.
    pub fn bins(&self) -> impl Iterator<Item = (f64, f64)> {
        let half = self.counts.len() / 2;
        let ascending = (half..2 * half).rev().chain(0..half);
        ascending.filter(|&bin| self.counts[bin] > 0).map(move |bin| {
            let start = f32::from_bits((bin as u32) << IGNORED_BITS);
            let middle = f32::from_bits(start.to_bits() | 1 << (IGNORED_BITS - 1));
            let value = if start.is_normal() { middle } else { start };
            (self.range.clamp(value.into()), self.counts[bin] as f64 / self.total as f64)
        })
    }

    pub fn softmax_sums(&self, rows: Rows) -> Option<Interval> {
        self.softmax_sums.filter(|_| self.softmax_rows == Some(rows))
    }

    pub fn channel_means(&self) -> Vec<f64> {
        let rows = self.total as f64 / self.channel_sums.len() as f64;
        self.channel_sums.iter().map(|sum| sum / rows).collect()
    }
}

/// The distribution of each tensor that a layer computes on or the graph returns. It is empty without samples.
pub(crate) type Statistics = HashMap<ValueId, Distribution>;

pub(crate) fn collect(
    block: Block<'_>,
    layers: &[Layer<'_>],
    samples: &Samples,
) -> Result<Statistics> {
    let mut statistics = Statistics::new();
    if samples.is_empty() {
        return Ok(statistics);
    }
    let mut watched = Vec::new();
    for layer in layers.iter().filter(|layer| !layer.kind.is_transparent()) {
        watched.extend(&layer.inputs);
        match layer.kind {
            Kind::Normalization(it) => watched.push(block.ir().value(it.factor)),
            _ if layer.inputs.first().is_none_or(|&input| is_constant(input)) => {}
            Kind::Convolution => {
                let sums = vec![0.0; channels(layer.input()) as usize];
                statistics.entry(layer.input().id()).or_default().channel_sums = sums;
            }
            Kind::Softmax(rows) => {
                statistics.entry(layer.input().id()).or_default().softmax_rows = Some(rows);
            }
            _ => {}
        }
    }
    watched.extend(graph::results(block));
    watched.retain(|&value| is_float(value) && !is_constant(value));
    let mut seen = HashSet::new();
    let watched: Vec<_> =
        watched.into_iter().map(Value::id).filter(|&it| seen.insert(it)).collect();

    let (model, progress) = (graph::model(block), Progress::new("calibrating", samples.len()));
    for index in 0..samples.len() {
        progress.start(index);
        let note = |error: Diagnostic| {
            error
                .with_note(Loc::UNKNOWN, format_args!("on the calibration sample of index {index}"))
        };
        let tensors = model.run_with(&samples.get(index, block)?, &watched).map_err(note)?;
        for (&value, tensor) in watched.iter().zip(&tensors[graph::results(block).len()..]) {
            let distribution = statistics.entry(value).or_default();
            distribution.add(tensor);
            // Masks of attention are negative infinity.
            if distribution.has_nan || distribution.range.high == f64::INFINITY {
                let message = "this tensor holds NaN or infinity, which no integer stands for";
                return Err(note(Diagnostic::error(block.ir().value(value).loc(), message)));
            }
        }
    }
    Ok(statistics)
}
