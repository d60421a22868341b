//! Reductions along the axes that suit an NPU.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::shapes::Dims;
use tilir_tosa::{ops, scalar_integer};
use tilir_tosa_eval::Element;

use super::layer::{image_shape, plain_convolution, reshape, transpose};
use crate::edit::{builder_before, integer_constant, replace_and_prune};
use crate::integers::cases::{Cases, uniform_value};
use crate::integers::forms::{bits, is_narrow, is_plain, narrowing, widening};
use crate::integers::placement::elementwise_on;
use crate::integers::rescales::{Scale, factor, rescale_like};

/// With more pixels, or fewer channels than this or than two for a pixel, the sums are quicker on Ethos-U55.
const MAX_MEAN_PIXELS: i64 = 64;
const MIN_MEAN_CHANNELS: i64 = 64;

/// The fewest rows, and elements in a row, for which a maximum repays a transpose.
const MIN_EXTENT: i64 = 8;

/// The `tosa.reduce_sum` behind a value that has one use.
fn sum_behind(value: Value<'_>) -> Option<ops::Reduce<'_>> {
    value.defined_by(&ops::REDUCE_SUM).filter(|_| value.has_one_use()).map(ops::Reduce)
}

/// The sum of a small image over its height and width is a depthwise convolution with ones, which needs no transposes.
///
/// A product with a constant between the sum and the narrowing rescale `op` joins that rescale.
pub(super) fn mean_as_convolution(ir: &mut Ir, op: OpId) -> Option<()> {
    let outer = narrowing(ir.op(op))?;
    let (total, times) = match outer.input().defined_as::<ops::Mul>() {
        Some(product) => {
            require(product.output().has_one_use() && scalar_integer(product.shift())? == 0)?;
            require(product.input1().type_id() == product.output().type_id())?;
            (product.input1(), Some(uniform_value(product.input2())?))
        }
        None => (outer.input(), None),
    };
    let second = sum_behind(total)?;
    let first = sum_behind(second.input())?;
    require(matches!([first.axis(), second.axis()], [1, 2] | [2, 1]))?;
    let widened = widening(first.input()).filter(|&it| factor(it) == Some(1.0))?;
    let image = Some(widened.input()).filter(|&it| bits(it) == Some(8) && is_plain(it))?;
    let [1, height, width, channels] = image_shape(image)? else { return None };
    let (pixels, dims) = (height * width, [1, 1, 1, channels]);
    require(pixels <= MAX_MEAN_PIXELS && channels >= MIN_MEAN_CHANNELS.max(2 * pixels))?;
    require(image_shape(total) == Some(dims) && is_plain(total))?;

    let (second, total, zero) = (second.0.id(), total.id(), outer.input_zp().id());
    let (image, image_zp, point) =
        (image.id(), widened.input_zp().id(), scalar_integer(widened.input_zp())?);
    if let Some(times) = times {
        let range = (i64::from(i8::MIN) - point) * pixels..=(i64::from(i8::MAX) - point) * pixels;
        let mut cases = Cases::within(vec![(total, Element::I32, range)])?;
        Scale::around(factor(outer)? * times as f64).find_map(|scale| {
            cases.replace_if_equal(ir, op, |b| rescale_like(b, op, [total, zero], scale))
        })?;
    }
    let b = &mut builder_before(ir, second);
    let ones = integer_constant(b, &[height, width, channels, 1], TypeId::I8, &[1]);
    let sums = plain_convolution(b, &ops::DEPTHWISE_CONV2D, [image, image_zp, ones], dims);
    replace_and_prune(ir, second, sums);
    Some(())
}

/// A maximum along the last axis, as in softmax, takes one channel at a time. After a transpose it takes many.
pub(super) fn maximum_across_rows(ir: &mut Ir, op: OpId) -> Option<()> {
    let reduce = Some(ir.op(op)).filter(|op| op.is(&ops::REDUCE_MAX)).map(ops::ReduceExtreme)?;
    let input = Some(reduce.input()).filter(|&it| is_narrow(it) && is_plain(it))?;
    let (dims, result) = (input.ty().static_shape()?, reduce.output().ty().static_shape()?);
    let ([.., rows, columns], last) = (dims, reduce.axis()) else { return None };
    require(last as usize + 1 == dims.len() && *rows.min(columns) >= MIN_EXTENT)?;
    let perms: Dims = (0..last - 1).chain([last, last - 1]).collect();
    let (input, result) = (input.id(), Dims::from_slice(result));
    let b = &mut builder_before(ir, op);
    let columns = transpose(b, input, &perms);
    let maxima = b.create_value(ops::REDUCE_MAX::build(b.ctx(), columns, last - 1));
    let maxima = reshape(b, maxima, &result);
    replace_and_prune(ir, op, maxima);
    Some(())
}

/// A reshape of a value that has other users is a copy, so a sum along the last axis is taken first.
pub(super) fn sum_before_reshape(ir: &mut Ir, op: OpId) -> Option<()> {
    let sum = Some(ir.op(op)).filter(|op| op.is(&ops::REDUCE_SUM)).map(ops::Reduce)?;
    let widened = widening(sum.input()).filter(|&it| factor(it).is_some())?;
    let reshaped =
        widened.input().defined_as::<ops::Reshape>().filter(|it| it.output().has_one_use())?;
    let source = reshaped.input1();
    let (from, to) = (source.ty().static_shape()?, reshaped.output().ty().static_shape()?);
    require(sum.axis() as usize + 1 == to.len() && from.last() == to.last())?;
    require(
        !source.has_one_use()
            && sum.input().has_one_use()
            && is_plain(source)
            && is_plain(sum.output()),
    )?;
    let (last, result) =
        (from.len() as i64 - 1, Dims::from_slice(sum.output().ty().static_shape()?));
    let (widened, source) = (widened.0.id(), source.id());
    let b = &mut builder_before(ir, op);
    let wide = elementwise_on(b, widened, source);
    let sums = b.create_value(ops::REDUCE_SUM::build(b.ctx(), wide, last));
    let sums = reshape(b, sums, &result);
    replace_and_prune(ir, op, sums);
    Some(())
}
