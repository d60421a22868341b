//! How the window of a pool or a convolution moves over an image.

use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_tosa::ops::*;

use crate::emit::Extent::Static;
use crate::emit::{Data, Extent, Extents, Lowering};

/// Each list has an entry for each spatial axis, and `pad` has two.
pub(super) struct Window {
    pub kernel: Extents,
    pub stride: Extents,
    pub dilation: Shape,
    pub pad: Extents,
}

fn known(numbers: &[i64]) -> Extents {
    numbers.iter().copied().map(Static).collect()
}

impl Window {
    pub fn of_pool(l: &mut Lowering<'_, '_>) -> Self {
        let [kernel, stride, pad] = match_op!(l.op(), {
            op @ AvgPool2d | MaxPool2d => [known(&op.kernel()), known(&op.stride()), known(&op.pad())],
            _ => {
                let keys = match l.opcode() {
                    Opcode::AvgPool2dAdaptive => {
                        let keys = AvgPool2dAdaptive::OPERANDS;
                        [keys.kernel, keys.stride, keys.pad]
                    }
                    _ => {
                        let keys = MaxPool2dAdaptive::OPERANDS;
                        [keys.kernel, keys.stride, keys.pad]
                    }
                };
                keys.map(|key| l.shape(key))
            },
        });
        Self { kernel, stride, dilation: Shape::from_elem(1, 2), pad }
    }

    /// The window of any convolution but a transposed one.
    pub fn of_convolution(l: &mut Lowering<'_, '_>, weight: ValueId) -> Result<Self> {
        let (stride, dilation, pad) = match_op!(l.op(), {
            op @ Conv2d | Conv3d => (known(&op.stride()), Shape::from_slice(&op.dilation()), known(&op.pad())),
            _ => {
                let keys = Conv2dBlockScaled::OPERANDS;
                let dilation: Shape = l.shape(keys.dilation).iter().map(|it| it.stored()).collect();
                ensure!(l.op(), dilation.iter().all(|&it| it > 0), "needs a constant, positive dilation");
                (l.shape(keys.stride), dilation, l.shape(keys.pad))
            },
        });
        // Only the weights of a depthwise convolution start with the kernel.
        let first = usize::from(l.opcode() != Opcode::DepthwiseConv2d);
        let kernel = (0..stride.len()).map(|axis| l.extent(weight, first + axis)).collect();
        Ok(Self { kernel, stride, dilation, pad })
    }

    /// Adds the padding to an image.
    pub fn padded(&self, l: &mut Lowering<'_, '_>, image: ValueId, with: ValueId) -> ValueId {
        let sides = [Static(0); 2].into_iter();
        let padding: Extents = sides.clone().chain(self.pad.iter().copied()).chain(sides).collect();
        l.pad(image, &padding, with)
    }

    /// The strides that a named op of linalg gets. It takes only constants, so along an axis with
    /// another stride it computes every position, and [`thinned`](Self::thinned) picks from them.
    pub fn steps(&self) -> Shape {
        self.stride.iter().map(|stride| stride.stored().max(1)).collect()
    }

    /// The batch of a padded image, the positions of the window in it, and then `channels`.
    pub fn positions(
        &self,
        l: &mut Lowering<'_, '_>,
        padded: ValueId,
        channels: &[Extent],
    ) -> Extents {
        let mut extents = Extents::from_elem(l.extent(padded, 0), 1);
        for (axis, step) in self.steps().into_iter().enumerate() {
            let gaps = l.minus(self.kernel[axis], Static(1));
            let reach = l.times(gaps, Static(self.dilation[axis]));
            let (whole, span) = (l.extent(padded, axis + 1), l.plus(reach, Static(1)));
            let room = l.minus(whole, span);
            let steps = l.over(room, Static(step));
            extents.push(l.plus(steps, Static(1)));
        }
        extents.extend_from_slice(channels);
        extents
    }

    /// Applies the strides that are not among the [`steps`](Self::steps).
    pub fn thinned(&self, l: &mut Lowering<'_, '_>, result: Data) -> Data {
        if self.stride == known(&self.steps()) {
            return result;
        }
        let mut extents = l.extents(result.value);
        let left_out = (1..).zip(&self.stride).filter(|(_, stride)| stride.stored() < 1);
        for (axis, &stride) in left_out.clone() {
            let room = l.minus(extents[axis], Static(1));
            let steps = l.over(room, stride);
            extents[axis] = l.plus(steps, Static(1));
        }
        result.with(l.generate(&extents, result.element, |l, mut at| {
            left_out.for_each(|(axis, &stride)| at[axis] = l.times(at[axis], stride));
            l.element_at(result.value, &at)
        }))
    }
}
