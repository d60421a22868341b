//! The lines of an image that one task reads, copied with their padding to where they stay in the cache.

use std::ops::Range;

use tilir_numeric::Vectors;

use crate::block::Block;

/// One spatial axis.
pub(super) struct PaddedAxis {
    /// The input position at each position, or `None` for padding.
    pub sources: Vec<Option<usize>>,
    /// The bytes between neighbours in the input.
    pub input_stride: isize,
    /// The bytes between neighbours in the copy.
    pub stride: usize,
}

/// Neighbouring pixels along the last spatial axis.
struct Span {
    /// The input position of the first, or `None` for padding.
    source: Option<usize>,
    /// From one's input position to the next one's.
    step: isize,
    pixels: usize,
}

/// How to copy an image. A line is all that has one position along the first spatial axis.
pub(super) struct Padding {
    /// At least two.
    pub axes: Vec<PaddedAxis>,
    spans: Vec<Span>,
    /// The bytes between the channels of the input.
    pub channel_stride: isize,
    /// The bytes of a channel.
    pub width: usize,
}

impl Padding {
    pub fn new(axes: Vec<PaddedAxis>, channel_stride: isize, width: usize) -> Self {
        let mut spans = Vec::<Span>::new();
        for &source in &axes.last().expect("an image has axes").sources {
            let distance = |span: &Span| Some(source? as isize - span.source? as isize);
            match spans.last_mut().map(|span| (distance(span), span)) {
                Some((None, span)) if span.source == source => span.pixels += 1,
                Some((Some(step), span)) if span.pixels == 1 => {
                    (span.step, span.pixels) = (step, 2)
                }
                Some((Some(distance), span)) if distance == span.step * span.pixels as isize => {
                    span.pixels += 1;
                }
                _ => spans.push(Span { source, step: 1, pixels: 1 }),
            }
        }
        Self { axes, spans, channel_stride, width }
    }

    /// Copies some channels of some lines of the image whose first such channel is at `start`.
    pub fn copy(
        &self,
        vectors: Vectors,
        (source, start): (&[u8], usize),
        lines: Range<usize>,
        channels: usize,
        out: &mut [u8],
    ) {
        self.copy_axis(0, lines, start, out, &|start, out| {
            let (axis, mut out) = (self.axes.last().expect("an image has axes"), out);
            for span in &self.spans {
                let (own, rest) = out.split_at_mut(span.pixels * axis.stride);
                out = rest;
                let Some(first) = span.source else {
                    own.fill(0);
                    continue;
                };
                let block = Block {
                    start: start.wrapping_add_signed(first as isize * axis.input_stride),
                    rows: span.pixels,
                    row_stride: span.step * axis.input_stride,
                    columns: channels,
                    column_stride: self.channel_stride,
                    width: self.width,
                };
                block.copy(vectors, source, own, axis.stride);
            }
        });
    }

    /// `copy_pixels` copies along the last axis.
    fn copy_axis(
        &self,
        index: usize,
        positions: Range<usize>,
        start: usize,
        out: &mut [u8],
        copy_pixels: &dyn Fn(usize, &mut [u8]),
    ) {
        let axis = &self.axes[index];
        for (source, out) in axis.sources[positions].iter().zip(out.chunks_mut(axis.stride)) {
            let start = source.map(|at| start.wrapping_add_signed(at as isize * axis.input_stride));
            match (start, &self.axes[index + 1..]) {
                (None, _) => out.fill(0),
                (Some(start), [inner, _, ..]) => {
                    self.copy_axis(index + 1, 0..inner.sources.len(), start, out, copy_pixels);
                }
                (Some(start), _) => copy_pixels(start, out),
            }
        }
    }
}
