//! What calibration keeps of each tensor. Its size does not depend on the number of samples.

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_tosa_eval::Tensor;

use crate::demand::LOGIT_DEPTH;
use crate::encoding::Interval;
use crate::graph::{self, channels, is_constant, is_float};
use crate::layers::{Kind, Layer};
use crate::progress::Progress;
use crate::report::{MEASURED_SAMPLES, measured_tensors};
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
    /// It has channels only for the input of a convolution.
    pub pixels: Pixels,
    /// The sums of the exponentials of its rows, for the input of a softmax whose logits are all small.
    softmax_sums: Option<Interval>,
    softmax_rows: Option<Rows>,
    /// Its value on the first samples, for a tensor whose noise is reported.
    pub examples: Vec<Tensor>,
    total: u64,
    has_nan: bool,
}

/// The sums that give the mean of each channel of an image, and how alike neighbouring pixels are.
#[derive(Default)]
pub(crate) struct Pixels {
    count: f64,
    sums: Vec<f64>,
    squares: Vec<f64>,
    /// Of the difference from the pixel before.
    squared_steps: Vec<f64>,
}

impl Pixels {
    fn new(channels: usize) -> Self {
        let zeros = || vec![0.0; channels];
        Self { count: 0.0, sums: zeros(), squares: zeros(), squared_steps: zeros() }
    }

    fn add(&mut self, elements: &[[u8; 4]]) {
        if self.sums.is_empty() {
            return;
        }
        let number = |bytes: &[u8; 4]| f64::from(f32::from_le_bytes(*bytes));
        let pixels = elements.chunks(self.sums.len());
        for (pixel, before) in pixels.clone().zip(pixels.clone().take(1).chain(pixels)) {
            let totals = self.sums.iter_mut().zip(&mut self.squares).zip(&mut self.squared_steps);
            for (((sum, square), step), (own, before)) in totals.zip(pixel.iter().zip(before)) {
                let (own, before) = (number(own), number(before));
                *sum += own;
                *square += own * own;
                *step += (own - before) * (own - before);
            }
            self.count += 1.0;
        }
    }

    pub fn means(&self) -> Vec<f64> {
        self.sums.iter().map(|sum| sum / self.count).collect()
    }

    /// From 0 for noise to 1 for a smooth image.
    pub fn correlation(&self) -> f64 {
        let spreads =
            self.sums.iter().zip(&self.squares).map(|(sum, it)| it - sum * sum / self.count);
        let ratio = self.squared_steps.iter().sum::<f64>() / (2.0 * spreads.sum::<f64>());
        Interval::UNIT.clamp(1.0 - ratio)
    }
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
            pixels: Pixels::default(),
            softmax_sums: None,
            softmax_rows: None,
            examples: Vec::new(),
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
        self.pixels.add(elements);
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
                let pixels = Pixels::new(channels(layer.input()) as usize);
                statistics.entry(layer.input().id()).or_default().pixels = pixels;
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

    let measured = graph::results(block).chain(measured_tensors(layers));
    let measured: HashSet<_> = measured.map(Value::id).collect();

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
            if index < MEASURED_SAMPLES && measured.contains(&value) {
                distribution.examples.push(tensor.clone());
            }
            // Masks of attention are negative infinity.
            if distribution.has_nan || distribution.range.high == f64::INFINITY {
                let message = "this tensor holds NaN or infinity, which no integer stands for";
                return Err(note(Diagnostic::error(block.ir().value(value).loc(), message)));
            }
        }
    }
    Ok(statistics)
}
