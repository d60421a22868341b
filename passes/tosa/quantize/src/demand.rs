//! What the readers of each tensor need of its encoding.
//!
//! A layer that computes new values rounds them once, into an encoding that suits the layers that compute on them.
//! Clamps, scales and moves in between pass that need back, and then cost no rounding.

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_tosa::{Role, ops};

use crate::encoding::{Encoding, Interval, Width};
use crate::graph::{self, channels, count, is_constant, is_float};
use crate::layers::{Kind, Layer};
use crate::ranges::{MASK_DEPTH, NoiseModel, Sensitivity, least_error, total_noise};
use crate::statistics::Statistics;

/// The widths that may be used.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// Whether the target has the extension.
    pub has_int16: bool,
    /// Whether all activations have 16 bits.
    pub is_wide: bool,
    /// The decibels under which a tensor gets 16 bits.
    pub widen_below: f64,
}

impl Precision {
    /// The width of activations unless there is a reason for more.
    pub fn usual(self) -> Width {
        if self.is_wide { Width::I16 } else { Width::I8 }
    }

    pub fn widest(self) -> Width {
        if self.has_int16 { Width::I16 } else { Width::I8 }
    }
}

/// Which width a reader does best with.
#[derive(Clone, Copy, PartialEq)]
enum Preference {
    /// It takes the usual width only.
    UsualOnly,
    /// It takes 16 bits, but more slowly.
    Narrow,
    /// It computes in 16 bits anyway.
    Wide,
    /// That of its other operand.
    Like(ValueId),
    Any,
}

/// One layer's use of a tensor, seen from that tensor or one before it.
#[derive(Clone, Copy)]
struct Reader<'a> {
    /// The tensor that it reads.
    value: ValueId,
    /// What the scales on the way multiply by.
    factor: f64,
    /// What the clamps on the way leave of `value`.
    limits: Interval,
    sensitivity: Sensitivity<'a>,
    preference: Preference,
    /// The encoding in which it must have `value`, or else converts.
    fixed: Option<Encoding>,
}

impl<'a> Reader<'a> {
    fn new(value: Value<'_>, sensitivity: Sensitivity<'a>, preference: Preference) -> Self {
        let (value, limits) = (value.id(), Interval::ALL);
        Self { value, factor: 1.0, limits, sensitivity, preference, fixed: None }
    }

    fn wanted(&self) -> Option<Encoding> {
        Some(self.fixed?.times(1.0 / self.factor))
    }
}

/// The softmax's table gives zero this far below the largest logit.
pub(crate) const LOGIT_DEPTH: f64 = 12.0;
/// An encoding that spares one reader a conversion may cause the others this many times their least noise.
const SHARING_TOLERANCE: f64 = 8.0;
/// The most readers that a join passes to its inputs. Each join of one tensor's parts doubles them.
const MAX_JOINED_READERS: usize = 256;

pub(crate) struct Demands<'a> {
    readers: HashMap<ValueId, Vec<Reader<'a>>>,
    pub statistics: &'a Statistics,
    pub precision: Precision,
}

impl<'a> Demands<'a> {
    pub fn new(
        block: Block<'_>,
        layers: &'a [Layer<'_>],
        statistics: &'a Statistics,
        precision: Precision,
    ) -> Self {
        let mut demands = Self { readers: HashMap::new(), statistics, precision };
        for result in graph::results(block).filter(|&result| is_float(result)) {
            let reader = Reader::new(result, Sensitivity::Unclipped, Preference::UsualOnly);
            demands.readers.entry(result.id()).or_default().push(reader);
        }
        for (index, layer) in layers.iter().enumerate().rev() {
            for &input in layer.inputs.iter().filter(|&&input| !is_constant(input)) {
                let mut readers = demands.through(layer, &layers[..index], input);
                if !precision.has_int16 && needs_extension_for_16_bits(layer) {
                    readers.iter_mut().for_each(|it| it.preference = Preference::UsualOnly);
                }
                demands.readers.entry(input.id()).or_default().extend(readers);
            }
        }
        demands
    }

    fn readers(&self, value: ValueId) -> &[Reader<'a>] {
        self.readers.get(&value).map_or(&[], Vec::as_slice)
    }

    /// The readers that `input` has because of `layer`, which comes after the layers `before`.
    fn through(
        &self,
        layer: &'a Layer<'_>,
        before: &[Layer<'_>],
        input: Value<'_>,
    ) -> Vec<Reader<'a>> {
        use {Preference::*, Sensitivity::*};
        let result = layer.result();
        let later = self.readers(result.id()).iter().copied();
        let own = |sensitivity, preference| vec![Reader::new(input, sensitivity, preference)];
        let fixed = |fixed| vec![Reader { fixed, ..Reader::new(input, Plain, Any) }];
        let other = layer.inputs.iter().find(|other| other.id() != input.id());
        let like_other = other.map_or(Any, |other| Like(other.id()));
        match &layer.kind {
            Kind::Move => later.collect(),
            Kind::Scale(factor) => {
                later.map(|it| Reader { factor: it.factor * factor, ..it }).collect()
            }
            Kind::Clamp(bounds) => later
                .map(|it| Reader { limits: bounds.times(it.factor).within(it.limits), ..it })
                .collect(),
            // Of two quantizations in a row, only the second needs to round.
            Kind::Mark(_)
                if matches!(self.readers(result.id()), [Reader { fixed: Some(_), .. }]) =>
            {
                later.collect()
            }
            Kind::Mark(encoding) => {
                let is_wide = later.clone().all(|it| it.preference == Wide);
                let preference = if is_wide { Wide } else { Any };
                vec![Reader { fixed: Some(*encoding), ..Reader::new(input, Plain, preference) }]
            }
            Kind::Join => match self.encoding(result.id(), None, &|_| None) {
                None if later.len() <= MAX_JOINED_READERS => later.collect(),
                None => own(Plain, UsualOnly),
                encoding => fixed(encoding),
            },
            Kind::Table(formula) => {
                let is_wide = self.width(result.id(), &|_| None) == Width::I16;
                own(Through(formula), if is_wide { Wide } else { Narrow })
            }
            Kind::Aligned if self.feeds_softmax(result.id()) => {
                own(Logits { depth: MASK_DEPTH }, Wide)
            }
            // An NPU stores channels in blocks, so a few of them cost the same in 16 bits.
            Kind::Aligned if is_narrow_sum(layer) => own(Plain, Wide),
            Kind::Aligned | Kind::Mul => own(Plain, like_other),
            // It is the scale and shift of a norm, whose result is then rounded to 8 bits only once.
            Kind::Convolution if is_after_norm(layer, before) => own(Plain, Wide),
            Kind::Convolution | Kind::Sum | Kind::Average => own(Plain, Narrow),
            // Ethos-U55 multiplies matrices in 8 bits only.
            Kind::MatMul => own(Plain, UsualOnly),
            Kind::Softmax(_) => own(Logits { depth: LOGIT_DEPTH }, Wide),
            Kind::Normalization(_) => own(Plain, Wide),
            Kind::ArgMax => own(Unclipped, Wide),
            Kind::ToInteger => match Width::of(result.ty()) {
                Some(width @ (Width::I8 | Width::I16)) if width <= self.precision.widest() => {
                    fixed(Some(Encoding::symmetric(width, 1.0)))
                }
                _ => own(Unclipped, Wide),
            },
            Kind::Integer | Kind::FromInteger => Vec::new(),
        }
    }

    /// Whether a tensor serves only as logits, so that its masked values may be raised.
    pub fn feeds_softmax(&self, value: ValueId) -> bool {
        let readers = self.readers(value);
        !readers.is_empty()
            && readers.iter().all(|it| matches!(it.sensitivity, Sensitivity::Logits { .. }))
    }

    fn model(&self, reader: &Reader<'_>) -> Option<NoiseModel> {
        let seen = self.statistics.get(&reader.value)?;
        Some(NoiseModel::new(seen, reader.sensitivity, reader.factor, reader.limits))
    }

    /// Whether 8 bits leave too much noise for a reader that can take 16.
    fn is_too_noisy(&self, readers: &[Reader<'_>]) -> bool {
        let models: Option<Vec<_>> = readers.iter().map(|reader| self.model(reader)).collect();
        let Some(models) = models else { return false };
        let encoding = least_error(&Vec::from_iter(&models), Width::I8, Interval::ALL);
        readers.iter().zip(&models).any(|(reader, model)| {
            reader.preference != Preference::UsualOnly
                && reader.fixed.is_none()
                && -10.0 * model.noise(encoding).log10() < self.precision.widen_below
        })
    }

    /// The width of a tensor. `known` gives that of the tensors which have one already.
    fn width(&self, value: ValueId, known: &dyn Fn(ValueId) -> Option<Width>) -> Width {
        let Precision { has_int16, is_wide, .. } = self.precision;
        let readers = self.readers(value);
        let is_free =
            |it: &Reader<'_>| !matches!(it.preference, Preference::Narrow | Preference::UsualOnly);
        let gains = |reader: &Reader<'_>| match reader.preference {
            Preference::Like(other) => known(other) == Some(Width::I16),
            preference => preference == Preference::Wide,
        };
        let is_better = || {
            (readers.iter().all(is_free) && readers.iter().any(gains)) || self.is_too_noisy(readers)
        };
        let is_possible = has_int16 || readers.iter().all(is_free);
        if is_wide || (is_possible && is_better()) { Width::I16 } else { Width::I8 }
    }

    /// The encoding for a tensor that cannot leave `bounds`; `None` if nothing tells its range. `known` gives the width
    /// of the tensors that have one already.
    pub fn encoding(
        &self,
        value: ValueId,
        bounds: Option<Interval>,
        known: &dyn Fn(ValueId) -> Option<Width>,
    ) -> Option<Encoding> {
        let expected = |other| known(other).or_else(|| Some(self.expected_width(other)));
        let encoding = self.encoding_in(value, bounds, self.width(value, &expected))?;
        // Readers that compute in 16 bits get the export's range in finer steps, which spares them a conversion.
        let is_wide = |it: &Reader<'_>| it.fixed.is_some() && it.preference == Preference::Wide;
        Some(match self.precision.has_int16 && self.readers(value).iter().all(is_wide) {
            true => Encoding::covering(encoding.range(), Width::I16),
            false => encoding,
        })
    }

    fn expected_width(&self, value: ValueId) -> Width {
        let fixed = self.readers(value).iter().find_map(Reader::wanted);
        fixed.map_or_else(|| self.width(value, &|_| None), |encoding| encoding.width)
    }

    /// As [`encoding`](Self::encoding), in `width` unless a reader has fixed another.
    pub fn encoding_in(
        &self,
        value: ValueId,
        bounds: Option<Interval>,
        width: Width,
    ) -> Option<Encoding> {
        let readers = self.readers(value);
        let wanted = || readers.iter().filter_map(Reader::wanted);
        let hull = wanted().map(Encoding::range).reduce(Interval::hull);
        let shared = wanted().find(|it| hull.is_some_and(|hull| it.range().covers(hull, it.scale)));
        if readers.iter().all(|reader| reader.fixed.is_some()) {
            return shared.or(Some(Encoding::covering(hull.unwrap_or(Interval::UNIT), width)));
        }
        let models: Option<Vec<_>> = readers.iter().map(|reader| self.model(reader)).collect();
        let Some(models) = models else {
            let limits = readers.iter().map(|it| it.limits.times(1.0 / it.factor));
            let range = bounds.unwrap_or(Interval::ALL).within(limits.reduce(Interval::hull)?);
            return (range.magnitude() < f64::from(f32::MAX) / 2.0)
                .then(|| Encoding::covering(range, width));
        };
        let models = Vec::from_iter(&models);
        let best = least_error(&models, width, bounds.unwrap_or(Interval::ALL));
        let most_noise = SHARING_TOLERANCE * total_noise(&models, best);
        Some(shared.filter(|&it| total_noise(&models, it) <= most_noise).unwrap_or(best))
    }
}

/// Whether a layer takes 16 bits only with the extension. Sums, products and most moves take them on any target.
fn needs_extension_for_16_bits(layer: &Layer<'_>) -> bool {
    use Kind::*;
    matches!(layer.kind, Table(_) | Clamp(_) | Convolution | MatMul | Sum | Average | ArgMax)
        || [&ops::MAX_POOL2D, &ops::RESIZE].iter().any(|def| layer.op.is(def))
}

/// Whether a layer adds tensors of few channels that serve nothing else.
fn is_narrow_sum(layer: &Layer<'_>) -> bool {
    let is_private =
        |input: &Value<'_>| input.has_one_use() && count(*input) == count(layer.result());
    layer.op.is(&ops::ADD) && channels(layer.result()) <= 8 && layer.inputs.iter().all(is_private)
}

/// Whether a convolution only scales and shifts what a normalization just before it gives.
fn is_after_norm(layer: &Layer<'_>, before: &[Layer<'_>]) -> bool {
    let source = graph::before_reshapes(layer.input()).id();
    let gives_source =
        |it: &Layer<'_>| matches!(it.kind, Kind::Normalization(_)) && it.result().id() == source;
    layer.op.is(&ops::DEPTHWISE_CONV2D)
        && count(Role::Weight.of(layer.op)) == channels(layer.input())
        && before.iter().rev().any(gives_source)
}
