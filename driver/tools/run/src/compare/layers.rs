//! The noise of each pair of layers, and the first that diverges.

use std::fmt::Write;

use tilir_ir::{clip, counted};
use tilir_tosa::Opcode;
use tilir_tosa_eval::Element;

use super::matching::{Matcher, Pair};
use super::trace::{Layer, is_narrow_integer};

/// The signal-to-noise ratio, in decibels, below which quantized values have diverged: a tenth of them is error.
const QUANTIZED_FLOOR: f64 = 20.0;
/// A change of this many decibels doubles the error.
const DOUBLING: f64 = 6.0;

/// The ratio that two tensors must keep. Rounding stays well above it, and integers are to be equal.
pub(super) fn floor(elements: [Element; 2]) -> f64 {
    let of_float = |element: Element| match element {
        Element::Float(format) if format.width() > 32 => 200.0,
        Element::Float(format) if format.width() > 16 => 80.0,
        Element::Float(tilir_ir::num::FloatFormat::F16) => 40.0,
        _ => QUANTIZED_FLOOR,
    };
    match elements.map(Element::is_integer) {
        [true, true] => f64::INFINITY,
        _ => of_float(elements[0]).min(of_float(elements[1])),
    }
}

/// One line of the table.
struct Row<'t, 'a> {
    pair: Pair,
    layers: [&'t Layer<'a>; 2],
    /// The signal-to-noise ratio. It is infinite for equal layers.
    level: f64,
    /// The lowest one of the nearest rows that lead to this one.
    upstream: f64,
    /// The lowest floor so far, since noise is passed on.
    floor: f64,
}

impl<'t, 'a> Row<'t, 'a> {
    fn new(pair: Pair, matcher: &'t Matcher<'_, 'a>) -> Self {
        let layers = [&matcher.first.layers[pair.first], &matcher.second.layers[pair.second]];
        let mut row = Self { pair, layers, level: 0.0, upstream: f64::INFINITY, floor: 0.0 };
        row.level = match pair.noise {
            noise if noise.is_equal => f64::INFINITY,
            noise if !noise.has_same_specials => f64::NEG_INFINITY,
            noise if row.is_fitted() => noise.fitted,
            noise => noise.plain,
        };
        row
    }

    /// Whether the layers have different scales.
    fn is_fitted(&self) -> bool {
        let noise = self.pair.noise;
        match self.layers.map(|layer| layer.element.is_integer()) {
            _ if noise.is_equal => false,
            [true, true] => {
                noise.fitted > noise.plain + DOUBLING
                    && noise.is_significant(self.layers[0].count())
            }
            [first, second] => first != second,
        }
    }

    /// Whether the two are one tensor in different units, and of a type that is only passed on: sums, or floats.
    fn is_rescaled(&self) -> bool {
        let noise = self.pair.noise;
        self.layers.iter().all(|layer| !is_narrow_integer(layer.element))
            && noise.has_same_specials
            && noise.fitted > noise.plain + DOUBLING
    }

    /// How good the layers before it must be, going by this one. A few numbers or a decision can agree by luck, and so
    /// can values that stay near their mean.
    fn evidence(&self) -> Option<f64> {
        let (layer, noise) = (self.layers[1], self.pair.noise);
        let is_index = matches!(Opcode::of(layer.op), Some(Opcode::ArgMax | Opcode::ArgMin));
        let is_telling = noise.is_significant(layer.count())
            && layer.count() > 2
            && layer.element != Element::Bool
            && !is_index;
        is_telling.then_some(if noise.is_equal {
            self.level
        } else {
            self.level.min(noise.correlation + DOUBLING / 2.0)
        })
    }

    /// Whether the two layers are merely alike, as is a sum before and after its bias. Noise does not go away, so that
    /// is so if every path from here leads to a layer that is `later` decibels good.
    fn is_mismatch(&self, later: f64) -> bool {
        let [first, second] = self.layers;
        if self.level < self.floor && self.is_rescaled() && later >= self.floor {
            return true;
        }
        let is_same_op = first.op.name() == second.op.name() && first.element == second.element;
        if is_same_op && first.shares_origin(second) || self.level + DOUBLING >= later {
            return false;
        }
        let expected = self.upstream.min(self.floor + 20.0) - DOUBLING;
        self.level < expected
            && (later >= expected || later >= self.floor && first.kind != second.kind)
    }
}

/// The rows in the second model's order. `floor` is that of the arguments.
fn rows<'t, 'a>(matcher: &'t Matcher<'_, 'a>, mut floor: f64) -> Vec<Row<'t, 'a>> {
    let layers = &matcher.second.layers;
    let mut rows: Vec<_> =
        matcher.pairs().into_iter().map(|pair| Some(Row::new(pair?, matcher))).collect();

    let mut later: Vec<Option<f64>> =
        layers.iter().map(|it| it.is_returned.then_some(f64::NEG_INFINITY)).collect();
    for (index, layer) in layers.iter().enumerate().rev() {
        let own = rows[index].as_ref().and_then(Row::evidence);
        let Some(best) = own.into_iter().chain(later[index]).reduce(f64::max) else { continue };
        for &source in &layer.sources {
            later[source] = Some(later[source].map_or(best, |other| other.min(best)));
        }
    }

    let mut levels: Vec<f64> = Vec::new();
    for ((layer, row), later) in layers.iter().zip(&mut rows).zip(later) {
        let upstream =
            layer.sources.iter().map(|&source| levels[source]).fold(f64::INFINITY, f64::min);
        if let Some(row) = row {
            floor = floor.min(self::floor(row.layers.map(|layer| layer.element)));
            let [first, second] = row.layers;
            if !first.element.is_integer() && first.is_quantized != second.is_quantized {
                floor = floor.min(QUANTIZED_FLOOR);
            }
            (row.upstream, row.floor) = (upstream, floor);
        }
        row.take_if(|row| later.is_some_and(|later| row.is_mismatch(later)));
        levels.push(row.as_ref().map_or(upstream, |row| row.level));
    }
    rows.into_iter().flatten().collect()
}

/// A table of the layers that match, unless all are equal, and then what it shows.
pub(super) fn report(matcher: &Matcher<'_, '_>, floor: f64) -> String {
    let (rows, total) = (rows(matcher, floor), matcher.second.layers.len());
    let matched =
        format!("{} of the second model's {} matched", rows.len(), counted(total, "layer"));
    if rows.iter().all(|row| row.pair.noise.is_equal) {
        return match (total, rows.len()) {
            (0, _) => String::new(),
            (_, 0) => matched + "\n",
            _ => matched + "; all are equal\n",
        };
    }
    let diverging = rows.iter().position(|row| row.level < row.floor);
    let mut report = format!("\n{}\n{matched}\n", table(&rows, diverging));
    let Some(row) = diverging.map(|index| &rows[index]) else {
        let noisiest =
            rows.iter().min_by(|a, b| a.level.total_cmp(&b.level)).expect("one is not equal");
        return report + &format!("no layer diverges; the noisiest is {}\n", describe(noisiest));
    };
    _ = writeln!(report, "first to diverge: {}", describe(row));
    for layer in row.layers {
        if let Some(place) = layer.op.loc().place(layer.op.ctx()).filter(|place| place.line > 0) {
            _ = writeln!(report, "  at {place}");
        }
    }
    report
}

fn describe(row: &Row<'_, '_>) -> String {
    let [first, second] = row.layers.map(|layer| format!("{} ({})", name(layer), layer.op.name()));
    let before = match row.upstream.is_finite() {
        true => format!(", after {}", level(row.upstream)),
        false => String::new(),
    };
    format!("{first} against {second}: {}{before}", level(row.level))
}

fn name(layer: &Layer<'_>) -> String {
    let name = clip(layer.name.escape_debug(), 48);
    if layer.run == 1 { name } else { format!("{name}, run {}", layer.run) }
}

fn level(decibels: f64) -> String {
    match decibels {
        f64::INFINITY => "equal".into(),
        f64::NEG_INFINITY => "NaN or infinity".into(),
        _ => format!("{decibels:.1} dB"),
    }
}

fn table(rows: &[Row<'_, '_>], diverging: Option<usize>) -> String {
    let cells = |(index, row): (usize, &Row<'_, '_>)| {
        let ([first, second], noise) = (row.layers, row.pair.noise);
        let has_scale = row.is_fitted() && noise.is_significant(first.count());
        let notes = [
            has_scale.then(|| {
                format!("scale {:.2e}, zero point {}", noise.scale, noise.zero_point.round() + 0.0)
            }),
            row.pair.is_transposed.then(|| "transposed".into()),
            (Some(index) == diverging).then(|| "DIVERGES".into()),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        [
            name(first),
            first.op.name().into(),
            name(second),
            second.op.name().into(),
            level(row.level),
            notes,
        ]
    };
    let header = ["first", "", "second", "", "signal/noise", ""].map(String::from);
    let lines: Vec<_> = [header].into_iter().chain(rows.iter().enumerate().map(cells)).collect();
    let [a, b, c, d, e] =
        std::array::from_fn(|at| lines.iter().map(|it| it[at].chars().count()).max().unwrap_or(0));
    let line = |[first, first_op, second, second_op, level, notes]: &[String; 6]| {
        let line =
            format!("{first:a$}  {first_op:b$}  {second:c$}  {second_op:d$}  {level:>e$}  {notes}");
        line.trim_end().to_owned() + "\n"
    };
    lines.iter().map(line).collect()
}
