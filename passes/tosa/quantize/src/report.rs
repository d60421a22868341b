//! The remarks of the pass: the encodings of the graph's ends, and the noise.

use hashbrown::HashSet;
use tilir_ir::Severity;
use tilir_ir::prelude::*;
use tilir_tosa_eval::Tensor;

use crate::encoding::Encoding;
use crate::graph::{self, is_constant, numbers};
use crate::layers::{Kind, Layer};
use crate::lower::Lowered;
use crate::progress::Progress;
use crate::samples::Samples;
use crate::statistics::Statistics;

/// Noise varies little between samples, and each takes a run of the integer graph.
pub(crate) const MEASURED_SAMPLES: usize = 4;
const WORST_LAYERS: usize = 3;

/// A remark for each argument and result that has an encoding.
pub(crate) fn ports(function: Op<'_>, lowered: &Lowered) -> Option<Diagnostic> {
    let ends = [("argument", &lowered.arguments), ("result", &lowered.results)];
    let notes = ends.into_iter().flat_map(|(noun, encodings)| {
        encodings.iter().enumerate().filter_map(move |(index, &encoding)| {
            let (bits, scale) = (encoding?.width as u32, encoding?.scale as f32);
            let zero_point = encoding?.zero_point as i64;
            Some(format!(
                "{noun} {index} is i{bits} with scale {scale} and zero point {zero_point}"
            ))
        })
    });
    let notes: Vec<_> = notes.collect();
    let message = "quantized; an integer q stands for (q - zero point) * scale";
    let remark = Diagnostic::new(Severity::Remark, function.loc(), message);
    (!notes.is_empty())
        .then(|| notes.iter().fold(remark, |it, note| it.with_note(Loc::UNKNOWN, note)))
}

/// The sums of squares of a float tensor, and of the integer one's error.
#[derive(Clone, Copy, Default)]
struct Power {
    signal: f64,
    noise: f64,
}

impl Power {
    fn decibels(self) -> f64 {
        if self.noise == 0.0 { f64::INFINITY } else { 10.0 * (self.signal / self.noise).log10() }
    }
}

/// The tensors between layers whose noise is reported. The inputs of the other kinds may be clipped on purpose.
pub(crate) fn measured_tensors<'a>(layers: &[Layer<'a>]) -> impl Iterator<Item = Value<'a>> {
    let needs_all = |layer: &&Layer<'_>| {
        matches!(layer.kind, Kind::Convolution | Kind::MatMul | Kind::Normalization(_))
    };
    layers.iter().filter(needs_all).flat_map(|layer| layer.inputs.iter().copied())
}

/// Runs the integer graph on the first samples. The remark gives the noise of the results and of the worst layers.
pub(crate) fn noise(
    block: Block<'_>,
    layers: &[Layer<'_>],
    lowered: &Lowered,
    samples: &Samples,
    statistics: &Statistics,
) -> Result<Option<Diagnostic>> {
    let count = samples.len().min(MEASURED_SAMPLES);
    if count == 0 {
        return Ok(None);
    }
    let inner = measured_tensors(layers);
    let mut seen = HashSet::new();
    let inner = inner
        .filter(|it| seen.insert(it.id()))
        .filter_map(|input| Some((input, *lowered.tensors.get(&input.id())?)));
    let integer = lowered.graph.view();
    let ends = graph::results(block).zip(graph::results(integer)).zip(&lowered.results);
    let ends = ends.filter_map(|((float, integer), &encoding)| {
        Some((float, crate::lower::Quantized { value: integer.id(), encoding: encoding? }))
    });
    let ends: Vec<_> = ends.filter(|&(float, _)| !is_constant(float)).collect();
    let pairs: Vec<_> = ends.iter().copied().chain(inner).collect();
    let integers: Vec<_> = pairs.iter().map(|(_, quantized)| quantized.value).collect();

    let model = graph::model(integer);
    let (mut powers, progress) =
        (vec![Power::default(); pairs.len()], Progress::new("measuring", count));
    for index in 0..count {
        progress.start(index);
        let sample = samples.get(index, block)?;
        let encode = |(tensor, encoding): (&Tensor, &Option<Encoding>)| {
            let Some(encoding) = encoding else { return tensor.clone() };
            let codes: Vec<_> = tensor.values().into_iter().map(|it| encoding.code(it)).collect();
            let codes = Tensor::from_values(encoding.width.element(), tensor.shape(), &codes);
            codes.expect("there is a code for each element")
        };
        let codes: Vec<_> = sample.iter().zip(&lowered.arguments).map(encode).collect();
        let tensors = model.run_with(&codes, &integers)?.into_iter().skip(lowered.results.len());
        for ((power, (float, quantized)), codes) in powers.iter_mut().zip(&pairs).zip(tensors) {
            let reals = &statistics[&float.id()].examples[index];
            let values = numbers(reals).into_iter().zip(numbers(&codes));
            for (real, code) in values.filter(|(real, _)| real.is_finite()) {
                power.signal += real * real;
                power.noise += (quantized.encoding.real(code) - real).powi(2);
            }
        }
    }

    let (at_ends, inside) = powers.split_at(ends.len());
    let overall = at_ends.iter().map(|power| format!("{:.1} dB", power.decibels()));
    let message = match ends.len() {
        0 => format!("measured the noise on {}", counted(count, "sample")),
        _ => format!(
            "the signal-to-noise ratio is {} on {}",
            tilir_ir::joined(overall, ", "),
            counted(count, "sample")
        ),
    };
    let mut worst: Vec<_> = pairs[ends.len()..].iter().map(|it| it.0).zip(inside).collect();
    worst.sort_by(|a, b| a.1.decibels().total_cmp(&b.1.decibels()));
    let loc = block.terminator().map_or(Loc::UNKNOWN, Op::loc);
    let remark = Diagnostic::new(Severity::Remark, loc, message);
    Ok(Some(worst.into_iter().take(WORST_LAYERS).fold(remark, |remark, (value, power)| {
        let note = format_args!("one of the noisiest layers, at {:.1} dB", power.decibels());
        remark.with_note(value.loc(), note)
    })))
}
