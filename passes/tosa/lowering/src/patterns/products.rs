//! Convolutions and matrix products, as the named ops of linalg that back ends look for.

use tilir_ir::prelude::*;
use tilir_ir::{Shape, ValueIds};
use tilir_linalg as linalg;
use tilir_tosa::Role;
use tilir_tosa::ops::{Conv2d, Conv3d, Opcode, TransposeConv2d};

use super::window::Window;
use super::{accumulator, blocks, layout, summand};
use crate::element::Element;
use crate::emit::Extent::Static;
use crate::emit::{Data, Extent, Extents, Lowering};

/// The two sides of a product, in types that a named op extends to `summed`.
struct Factors {
    left: Data,
    right: Data,
    /// Those of both sides as `i32`, unless both are known to be zero.
    zero_points: Option<[ValueId; 2]>,
    summed: Element,
}

impl Factors {
    fn of(l: &mut Lowering<'_, '_>) -> Result<Self> {
        let (element, scales) = (l.element(), l.operands(Role::Scales));
        let is_one_kind = |position: usize| {
            let is_shape = !l.op().operand(position).ty().is_tensor();
            is_shape || l.operand(position).element.is_integer() == element.is_integer()
        };
        let is_plain = !matches!(element, Element::Scaled(_));
        l.require(is_plain && (0..l.op().num_operands()).all(is_one_kind))?;
        let declared = match_op!(l.op(), {
            op @ Conv2d | Conv3d | TransposeConv2d => Element::of(op.acc_type()),
            _ => None,
        });
        let summed = accumulator(declared, element);
        let mut sides = [l.input(), l.operand(Role::Weight)];
        for (side, scales) in sides.iter_mut().zip(scales) {
            *side = blocks::with_scales(l, *side, scales, summed);
        }
        let [left, right] = sides.map(|side| summand(l, side, summed));
        let zero_points = element.is_integer().then(|| {
            [Role::InputZeroPoint, Role::WeightZeroPoint].map(|role| {
                let zero_point = l.scalar(role);
                l.convert(zero_point, Element::I32)
            })
        });
        let zero_points = zero_points.filter(|both| both.iter().any(|&it| l.known(it) != Some(0)));
        Ok(Self { left, right, zero_points, summed })
    }

    /// The element of the left side that adds nothing to a sum.
    fn padding(&self, l: &mut Lowering<'_, '_>) -> ValueId {
        match self.zero_points {
            Some([value, _]) => l.convert(Data { value, element: Element::I32 }, self.left.element),
            None => l.number(self.left.element, 0),
        }
    }

    /// The op without or with zero points, and its inputs.
    fn choose(&self, [plain, quantized]: [&'static OpDef; 2]) -> (&'static OpDef, ValueIds) {
        let inputs = [self.left.value, self.right.value].into_iter();
        let def = if self.zero_points.is_some() { quantized } else { plain };
        (def, inputs.chain(self.zero_points.into_iter().flatten()).collect())
    }

    fn zeros(&self, l: &mut Lowering<'_, '_>, extents: &[Extent]) -> ValueId {
        let zero = l.number(self.summed, 0);
        l.filled(extents, zero)
    }

    /// Replaces the op by sums, which are rounded to its result's type.
    fn finish(&self, l: &mut Lowering<'_, '_>, value: ValueId) -> Result {
        let result = l.convert_tensor(Data { value, element: self.summed }, l.element());
        l.finish(&[result.value])
    }
}

pub(super) fn convolution(l: &mut Lowering<'_, '_>) -> Result {
    let mut factors = Factors::of(l)?;
    let (window, padding) = (Window::of_convolution(l, factors.right.value)?, factors.padding(l));
    factors.left.value = window.padded(l, factors.left.value, padding);
    convolve(l, factors, &window)
}

/// Convolves an image that has its padding. The sums start from the bias.
fn convolve(l: &mut Lowering<'_, '_>, mut factors: Factors, window: &Window) -> Result {
    let (weight, summed) = (factors.right.value, factors.summed);
    let channels = l.extent(weight, 0);
    let defs: [&OpDef; 2] = if window.kernel.len() == 3 {
        factors.right.value = l.transpose(weight, &[1, 2, 3, 4, 0]);
        [&linalg::CONV_3D_NDHWC_DHWCF, &linalg::CONV_3D_NDHWC_DHWCF_Q]
    } else if l.shared.options.prefer_hwcf {
        factors.right.value = l.transpose(weight, &[1, 2, 3, 0]);
        [&linalg::CONV_2D_NHWC_HWCF, &linalg::CONV_2D_NHWC_HWCF_Q]
    } else {
        [&linalg::CONV_2D_NHWC_FHWC, &linalg::CONV_2D_NHWC_FHWC_Q]
    };
    let extents = window.positions(l, factors.left.value, &[channels]);
    let bias = l.operand(Role::Bias);
    let start = l.map_over(&[bias], &extents, summed, |l, x| l.convert(x[0], summed));
    let (def, inputs) = factors.choose(defs);
    let sums = l.sliding(def, &inputs, start.value, [&window.steps(), &window.dilation]);
    let sums = window.thinned(l, start.with(sums));
    factors.finish(l, sums.value)
}

pub(super) fn depthwise_convolution(l: &mut Lowering<'_, '_>) -> Result {
    let mut factors = Factors::of(l)?;
    let (weight, summed, element) = (factors.right.value, factors.summed, l.element());
    let (window, padding) = (Window::of_convolution(l, weight)?, factors.padding(l));
    factors.left.value = window.padded(l, factors.left.value, padding);
    let channels = [l.extent(weight, 2), l.extent(weight, 3)];
    let extents = window.positions(l, factors.left.value, &channels);
    let start = factors.zeros(l, &extents);
    let (def, inputs) = factors
        .choose([&linalg::DEPTHWISE_CONV_2D_NHWC_HWCM, &linalg::DEPTHWISE_CONV_2D_NHWC_HWCM_Q]);
    let sums = l.sliding(def, &inputs, start, [&window.steps(), &window.dilation]);
    let sums = Data { value: l.collapse(sums, &[1, 1, 1, 2]), element: summed };
    let extents = l.extents(sums.value);
    let result = l.map_over(&[sums, l.operand(Role::Bias)], &extents, element, |l, x| {
        let bias = l.convert(x[1], summed);
        let total = sums.with(l.add(x[0].value, bias));
        l.convert(total, element)
    });
    l.finish(&[result.value])
}

/// Spreads the pixels out by the stride, and convolves them with the mirrored kernel.
pub(super) fn transposed_convolution(l: &mut Lowering<'_, '_>) -> Result {
    let mut factors = Factors::of(l)?;
    let (stride, out_pad) = (TransposeConv2d(l.op()).stride(), TransposeConv2d(l.op()).out_pad());
    let (image, weight) = (factors.left.value, factors.right.value);
    let kernel: Extents = [1, 2].into_iter().map(|axis| l.extent(weight, axis)).collect();
    let sizes = l.extents(image);
    let (mut extents, mut offsets, mut strides) = (sizes.clone(), [Static(0); 4], [Static(1); 4]);
    for axis in 0..2 {
        let overlap = l.minus(kernel[axis], Static(1));
        let [before, after] = [0, 1].map(|side| l.plus(overlap, Static(out_pad[2 * axis + side])));
        let gaps = l.minus(sizes[axis + 1], Static(1));
        let reach = l.times(gaps, Static(stride[axis]));
        extents[axis + 1] =
            [before, after, Static(1)].into_iter().fold(reach, |sum, more| l.plus(sum, more));
        (offsets[axis + 1], strides[axis + 1]) = (before, Static(stride[axis]));
    }
    let padding = factors.padding(l);
    let background = l.filled(&extents, padding);
    factors.left.value = l.insert_slice(image, background, [&offsets, &sizes, &strides]);
    factors.right.value = layout::reversed(l, factors.right, 1..3);
    let (stride, pad) = (Extents::from_elem(Static(1), 2), Extents::from_elem(Static(0), 4));
    convolve(l, factors, &Window { kernel, stride, dilation: Shape::from_elem(1, 2), pad })
}

/// The batch axes of both sides are broadcast, and merged into the one that linalg has.
pub(super) fn matmul(l: &mut Lowering<'_, '_>) -> Result {
    let mut factors = Factors::of(l)?;
    let mut sides = [factors.left, factors.right];
    let rank = sides.iter().map(|side| l.dims(side.value).len()).max().unwrap_or(2);
    let batch_rank = rank.max(3) - 2;
    if l.opcode() != Opcode::MatMul {
        let own = l.dims(sides[1].value).len();
        let mut axes: Shape = (0..own as i64).collect();
        axes.swap(own - 2, own - 1);
        sides[1].value = l.transpose(sides[1].value, &axes);
    }
    for side in &mut sides {
        while l.dims(side.value).len() < batch_rank + 2 {
            side.value = l.insert_unit_axis(side.value, 0);
        }
    }
    let (rows, columns) =
        (l.extent(sides[0].value, batch_rank), l.extent(sides[1].value, batch_rank + 1));
    let mut extents = l.broadcast_extents(&sides, batch_rank);
    [factors.left.value, factors.right.value] = sides.map(|side| {
        let mut whole = l.extents(side.value);
        whole[..batch_rank].copy_from_slice(&extents);
        let repeated = l.broadcast(side, &whole);
        l.collapse(repeated, &[batch_rank, 1, 1])
    });
    let batch = l.product(&extents);
    let start = factors.zeros(l, &[batch, rows, columns]);
    let (def, inputs) = factors.choose([&linalg::BATCH_MATMUL, &linalg::QUANTIZED_BATCH_MATMUL]);
    let sums = l.written(start, |b| linalg::build::named(b, def, &inputs, start));
    extents.extend([rows, columns]);
    let sums = match rank {
        2 => l.collapse(sums, &[2, 1]),
        _ => l.expand(sums, &[batch_rank, 1, 1], &extents),
    };
    factors.finish(l, sums)
}
