//! Folds and patterns of pools, convolutions and resize.

use tilir_ir::decl::AttrKey;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, Rewriter, require};

use super::splat::Splat;
use super::{Folding, bypass};
use crate::attrs::IntsAttr;
use crate::ops::{AvgPool2d, Conv2d, MaxPool2d, Pad, Resize};
use crate::shapes;
use crate::target::{Level, Limit};
use crate::{NanMode, ResizeMode, Role, build, constant_elements, shape_values};

impl Folding<'_, '_> {
    pub(super) fn resize(&self) -> Option<Folded> {
        let keys = Resize::OPERANDS;
        let (scale, offset, border) = (
            self.shape_values(keys.scale)?,
            self.shape_values(keys.offset)?,
            self.shape_values(keys.border)?,
        );
        // Interpolation adds each neighbour times zero, which is NaN for an infinite one.
        let copies = Resize(self.op).mode() == ResizeMode::NearestNeighbor
            || !self.result_type().element().is_float();
        let is_aligned = offset.iter().chain(&border).all(|&value| value == 0);
        self.unchanged_if(copies && is_aligned && scale[0] == scale[1] && scale[2] == scale[3])
    }
}

/// Adds a `tosa.pad` of an op's input to `own`, the padding in its attribute `key`, if only the height
/// and the width are padded and `allows` accepts the padding value and the sum.
fn absorb_pad(
    rw: &mut Rewriter<'_>,
    id: OpId,
    key: AttrKey<IntsAttr<4>>,
    own: [i64; 4],
    allows: impl Fn(Splat, [i64; 4]) -> bool,
) -> Option<()> {
    let pad = Role::Input.of(rw.op(id)).defined_as::<Pad>()?;
    let [0, 0, top, bottom, left, right, 0, 0] = shape_values(pad.padding())?[..] else {
        return None;
    };
    let mut sum = own;
    for (sum, side) in sum.iter_mut().zip([top, bottom, left, right]) {
        *sum = sum
            .checked_add(side)
            .filter(|sum| sum.unsigned_abs() <= Limit::Padding.at(Level::EightK))?;
    }
    require(
        shapes::check_exact(pad.0).is_ok() && allows(Splat::of(pad.pad_const().constant()?)?, sum),
    )?;
    rw.set_operand(id, Role::Input, pad.input1().id());
    rw.set(id, key, sum);
    Some(())
}

/// A convolution pads with its input's zero point.
pub(crate) fn convolution_of_pad(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let conv = Conv2d(rw.op(id));
    conv.input().defined_as::<Pad>()?;
    let zero_point = Splat::of(conv.input_zp().constant()?)?;
    // Under a local bound, its own padding is skipped instead of being multiplied by a weight that may be infinite.
    require(matches!(zero_point, Splat::Integer(_)) || !conv.local_bound())?;
    let (local_bound, is_zero) = (conv.local_bound(), zero_point.is_zero());
    absorb_pad(rw, id, Conv2d::ATTRS.pad, conv.pad(), |value, _| {
        value == zero_point || is_zero && value.is_zero()
    })?;
    // MLIR makes a new op here, which spells out the default.
    rw.set(id, Conv2d::ATTRS.local_bound, local_bound);
    Some(())
}

/// A max pool pads with a value that never wins.
pub(crate) fn max_pool_of_pad(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pool = MaxPool2d(rw.op(id));
    let (kernel, nan_mode, element) =
        (pool.kernel(), pool.nan_mode(), pool.input().ty().storage_element());
    let least = match element.as_integer() {
        Some((width @ 2..=64, _)) if !element.is_unsigned() => i64::MIN >> (64 - width),
        _ => 0,
    };
    absorb_pad(rw, id, MaxPool2d::ATTRS.pad, pool.pad(), |value, pad| {
        let never_wins = match value {
            Splat::Integer(value) => value == least,
            // Where NaN is ignored, even minus infinity wins over it.
            Splat::Float(value) => {
                value.is_infinite() && value.is_negative() && nan_mode == NanMode::Propagate
            }
        };
        never_wins && (0..4).all(|side| pad[side] < kernel[side / 2])
    })
}

fn is_unit_window(kernel: [i64; 2], stride: [i64; 2], pad: [i64; 4]) -> bool {
    (kernel, stride, pad) == ([1, 1], [1, 1], [0; 4])
}

/// The largest of one element is that element.
pub(crate) fn max_pool_of_one(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pool = MaxPool2d(rw.op(id));
    let is_one_pixel = matches!(pool.input().ty().static_shape(), Some([_, 1, 1, _]));
    require(
        is_one_pixel
            || is_unit_window(pool.kernel(), pool.stride(), pool.pad())
                && pool.nan_mode() == NanMode::Propagate,
    )?;
    bypass(rw, id)
}

/// The mean of one float is that float.
pub(crate) fn avg_pool_of_one(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pool = AvgPool2d(rw.op(id));
    let is_exact = pool.acc_type().as_float()?.contains(pool.input().ty().element().as_float()?);
    let has_zero_points = [pool.input_zp(), pool.output_zp()]
        .into_iter()
        .all(|point| constant_elements(point).is_some());
    require(
        is_exact && has_zero_points && is_unit_window(pool.kernel(), pool.stride(), pool.pad()),
    )?;
    bypass(rw, id)
}

/// An adaptive pool whose window is constant is a plain one.
pub(crate) fn constant_window(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    rw.replace_with(id, build::plain_pool(rw.op(id))?);
    Some(())
}
