//! `--memory-map`: a chart for each buffer of the first block, with time across and addresses down.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::{Op, Value, ValueId};
use tilir_pto::{AddressSpace, Arch, TileType};
use tilir_pto_sim::timing::{Activity, Profile, TileUse};

use super::{NOTE, line_of};

// Sizes in pixels.
const MARGIN: f64 = 70.0;
const CHART_WIDTH: f64 = 1000.0;
const CHART_HEIGHT: f64 = 220.0;
const LINE_HEIGHT: f64 = 14.0;
const CHARACTER_WIDTH: f64 = 6.7;
/// The room for a chart's title above it, and for the time axis below.
const CHART_PITCH: f64 = CHART_HEIGHT + 5.0 * LINE_HEIGHT;

const COLORS: [&str; 8] =
    ["#8ec1e8", "#f5b971", "#9ed69a", "#eea0a0", "#c3abe0", "#d9c38f", "#8fd6cf", "#efb0d6"];

/// A time for which some bytes hold something of use: from the write of a tile to the last use of what it wrote.
struct Lifetime {
    tile: ValueId,
    bytes: Range<u64>,
    time: Range<u64>,
}

struct Chart {
    core: usize,
    space: AddressSpace,
    lifetimes: Vec<Lifetime>,
    /// The lifetimes whose contents are still there, the oldest first.
    live: Vec<usize>,
}

impl Chart {
    /// Uses are matched by their bytes, since producers often read what one tile wrote through another.
    /// Lifetimes that start within a `pixel` of cycles are drawn as one.
    fn add(&mut self, tile: &TileUse, time: &Range<u64>, pixel: u64) {
        let Self { lifetimes, live, .. } = self;
        let bytes = &tile.bytes;
        let holds = |it: &Lifetime| it.bytes.start <= bytes.start && bytes.end <= it.bytes.end;
        let meets = |it: &Lifetime| it.bytes.start < bytes.end && bytes.start < it.bytes.end;
        let holder = live.iter().copied().rfind(|&index| holds(&lifetimes[index]));
        let continued: Vec<usize> = if tile.access.reads() {
            // What was written after the holder lies over it.
            let recent = live.iter().copied().filter(|&index| Some(index) >= holder);
            recent.filter(|&index| meets(&lifetimes[index])).collect()
        } else {
            let is_same = |it: &Lifetime| {
                it.bytes == *bytes && time.start < it.time.end.max(it.time.start + pixel)
            };
            Vec::from_iter(holder.filter(|&index| is_same(&lifetimes[index])))
        };
        for &index in &continued {
            lifetimes[index].time.end = lifetimes[index].time.end.max(time.end);
        }
        if continued.is_empty() {
            let is_left = |it: &Lifetime| !meets(it) || (holds(it) && it.bytes != *bytes);
            live.retain(|&index| is_left(&lifetimes[index]));
            live.push(lifetimes.len());
            lifetimes.push(Lifetime { tile: tile.value, bytes: bytes.clone(), time: time.clone() });
        }
    }
}

fn charts(profile: &Profile) -> Vec<Chart> {
    let mut charts = BTreeMap::new();
    for event in profile.events.iter().filter(|event| profile.cores[event.core].block == 0) {
        let (Activity::Work(task), core) = (&event.activity, event.core) else { continue };
        for tile in &task.tiles {
            let fresh = || Chart { core, space: tile.space, lifetimes: vec![], live: vec![] };
            let chart = charts.entry((core, tile.space as u8)).or_insert_with(fresh);
            chart.add(tile, &event.time, profile.cycles / CHART_WIDTH as u64);
        }
    }
    charts.into_values().collect()
}

pub(super) fn write(kernel: Op<'_>, profile: &Profile, output: &mut dyn Write) -> io::Result<()> {
    let charts = charts(profile);
    let top = 3.0 * LINE_HEIGHT;
    let (width, height) = (CHART_WIDTH + 2.0 * MARGIN, top + charts.len() as f64 * CHART_PITCH);
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="11">"#
    )?;
    writeln!(output, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    let heading = format!("Bytes down, cycles across: {} in all. {NOTE}", profile.cycles);
    text(output, [MARGIN, 1.5 * LINE_HEIGHT], "start", &heading)?;
    for (index, chart) in charts.iter().enumerate() {
        let y = top + index as f64 * CHART_PITCH + 2.0 * LINE_HEIGHT;
        writeln!(output, r#"<g transform="translate({MARGIN} {y})">"#)?;
        draw(kernel, profile, chart, output)?;
        writeln!(output, "</g>")?;
    }
    writeln!(output, "</svg>")
}

fn draw(
    kernel: Op<'_>,
    profile: &Profile,
    chart: &Chart,
    output: &mut dyn Write,
) -> io::Result<()> {
    let used = chart.lifetimes.iter().map(|it| it.bytes.end).max().unwrap_or(0).max(1);
    let (core, space) = (profile.cores[chart.core], chart.space);
    let capacity = Arch::of(kernel).capacity(space).unwrap_or(0);
    let title = format!("{space} of {core}: the first {used} of {capacity} bytes");
    text(output, [0.0, -LINE_HEIGHT / 2.0], "start", &title)?;
    writeln!(
        output,
        r##"<rect width="{CHART_WIDTH}" height="{CHART_HEIGHT}" fill="#f7f7f7" stroke="#888"/>"##
    )?;
    let x = |cycle: u64| cycle as f64 / profile.cycles.max(1) as f64 * CHART_WIDTH;
    let y = |address: u64| address as f64 / used as f64 * CHART_HEIGHT;
    for quarter in 0..=4 {
        let (cycle, address) = (profile.cycles * quarter / 4, used * quarter / 4);
        text(output, [x(cycle), CHART_HEIGHT + LINE_HEIGHT], "middle", &cycle.to_string())?;
        text(output, [-6.0, y(address) + 4.0], "end", &address.to_string())?;
    }

    let mut looks = HashMap::new();
    for Lifetime { tile, bytes, time } in &chart.lifetimes {
        let color = COLORS[looks.len() % COLORS.len()];
        let (color, (name, shape)) =
            &*looks.entry(*tile).or_insert_with(|| (color, describe(kernel.ir().value(*tile))));
        let (left, top) = (x(time.start), y(bytes.start));
        let (width, height) = ((x(time.end) - left).max(1.0), (y(bytes.end) - top).max(1.0));
        writeln!(
            output,
            r##"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{color}" fill-opacity="0.8" stroke="#555" stroke-width="0.4"><title>{}: {}, bytes {bytes:?}, cycles {time:?}</title></rect>"##,
            escaped(name),
            escaped(shape)
        )?;
        for (row, label) in [(1.0, name), (2.0, shape)] {
            let label_width = label.chars().count() as f64 * CHARACTER_WIDTH + 4.0;
            if label_width <= width && row * LINE_HEIGHT <= height {
                text(output, [left + 2.0, top + row * LINE_HEIGHT - 3.0], "start", label)?;
            }
        }
    }
    Ok(())
}

/// The name of a tile, or else its line; and its shape.
fn describe(tile: Value<'_>) -> (String, String) {
    let ctx = tile.ty().ctx();
    let name = tile.loc().producer_name(ctx).map(String::from);
    let name = name.or_else(|| Some(format!("line {}", line_of(ctx, tile.loc())?)));
    let shape = tile.ty().downcast::<TileType>().map(|ty| {
        let [rows, cols] = ty.shape();
        format!("{rows}x{cols}x{}", ctx.ty(ty.element))
    });
    (name.unwrap_or_else(|| "tile".into()), shape.unwrap_or_default())
}

fn text(output: &mut dyn Write, [x, y]: [f64; 2], anchor: &str, text: &str) -> io::Result<()> {
    let text = escaped(text);
    writeln!(output, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

/// Text as the content of an XML element, which cannot hold control characters even as references.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                f.write_char(char::REPLACEMENT_CHARACTER)
            }
            _ => f.write_char(c),
        })
    })
}
