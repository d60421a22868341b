//! How the window of a convolution or a pool slides along one axis.

use std::ops::Range;

use crate::element::Element;
use crate::error::Result;
use crate::tensor::checked_size;

/// One spatial axis. The shape rules have checked that the extents fit the other fields.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub input: usize,
    pub output: usize,
    pub kernel: usize,
    pub stride: usize,
    pub dilation: usize,
    /// The padding before the input, or before the output of a transposed convolution.
    pub pad: i64,
    pub transposed: bool,
}

/// An axis with its padding spelled out, so that the tap `k` of the output `o` reads
/// `start + o * stride + k * step`.
pub(super) struct Spread {
    /// The input position at each position, or `None` for padding.
    pub sources: Vec<Option<usize>>,
    pub start: usize,
    pub stride: isize,
    pub step: usize,
}

impl Slide {
    /// The input position under a tap of an output's window, which may lie outside the input.
    fn position(self, output: usize, tap: usize) -> i128 {
        output as i128 * self.stride as i128 + tap as i128 * self.dilation as i128
            - i128::from(self.pad)
    }

    fn inside(self, position: i128) -> Option<usize> {
        usize::try_from(position).ok().filter(|&position| position < self.input)
    }

    /// Whether some window reads padding.
    pub fn is_padded(self) -> bool {
        self.transposed
            || self.pad != 0
            || self.inside(self.position(self.output - 1, self.kernel - 1)).is_none()
    }

    /// The input positions in an output's window, which is neither dilated nor transposed.
    pub(super) fn covered(self, output: usize) -> Range<usize> {
        let clip = |tap| self.position(output, tap).clamp(0, self.input as i128) as usize;
        clip(0)..clip(self.kernel)
    }

    /// The shortest of the padded axis and of all windows laid end to end.
    pub(super) fn spread(self) -> Result<Spread> {
        if self.transposed {
            // Later taps read earlier inputs, so the axis is laid out backwards.
            let (last, stride) =
                (self.output as i128 - 1 - i128::from(self.pad), self.stride as i128);
            let source = |at: i128| if at % stride == 0 { self.inside(at / stride) } else { None };
            let sources = (0..self.output + self.kernel - 1)
                .map(|index| source(last - index as i128))
                .collect();
            return Ok(Spread { sources, start: self.output - 1, stride: -1, step: 1 });
        }
        let padded = self.position(self.output - 1, self.kernel - 1) + i128::from(self.pad) + 1;
        let end_to_end = self.output.saturating_mul(self.kernel);
        checked_size(Element::I64, padded.min(end_to_end as i128) as usize)?;
        Ok(if padded <= end_to_end as i128 {
            let sources =
                (0..padded).map(|index| self.inside(index - i128::from(self.pad))).collect();
            Spread { sources, start: 0, stride: self.stride as isize, step: self.dilation }
        } else {
            let source =
                |index| self.inside(self.position(index / self.kernel, index % self.kernel));
            let sources = (0..end_to_end).map(source).collect();
            Spread { sources, start: 0, stride: self.kernel as isize, step: 1 }
        })
    }
}
