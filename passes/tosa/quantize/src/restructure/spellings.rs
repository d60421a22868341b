//! Layers that exporters spell in ways that lose precision in integers, or that an NPU lacks.

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, build, ops};

use crate::graph::{self, WithConstant, constant_numbers, count, defined_by, dims, splat};
use crate::layers::is_in_row_function;
use crate::region::{Region, probe_values, regions};

/// The mean of a whole image becomes two sums. An average pool would keep the coarse scale of its input.
pub(super) fn global_average(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let pool = b.ir.op(op).cast::<ops::AvgPool2d>()?;
    let (mut value, [height, width]) = (pool.input().id(), pool.kernel());
    if dims(pool.input())[1..3] != [height, width] || pool.pad() != [0; 4] {
        return None;
    }
    for axis in [1, 2] {
        value = b.create_value(ops::REDUCE_SUM::build(b.ctx(), value, axis));
    }
    Some(graph::affine(b, value, 1.0 / (height * width) as f64, 0.0))
}

/// `x > 0 ? x : x * slopes` is the larger of the two if no slope is above 1.
pub(super) fn parametric_relu(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let select = b.ir.op(op).cast::<ops::Select>()?;
    let (x, leak) = (select.input2(), select.input3());
    let test = defined_by(select.input1(), &[Opcode::Greater, Opcode::GreaterEqual])?;
    let [tested, bound] = graph::with_role(test, Role::Broadcast)[..] else { return None };
    let product = WithConstant::of(defined_by(leak, &[Opcode::Mul])?)?;
    let is_relu = [tested, product.input].iter().all(|it| it.id() == x.id())
        && splat(bound) == Some(0.0)
        && dims(x) == dims(select.output())
        && constant_numbers(product.constant)?.iter().all(|&slope| slope <= 1.0);
    let (x, leak) = (x.id(), leak.id());
    is_relu.then(|| b.create_value(ops::MAXIMUM::build(x, leak)))
}

/// Group norm as `x * a + b`, where both come from the mean, the deviation and the weights, becomes the usual
/// `(x - mean) / deviation * gain + offset`.
pub(super) fn norm_as_product_and_sum(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let root =
        Some(b.ir.op(op)).filter(|it| it.is(&ops::ADD) && WithConstant::of(*it).is_none())?;
    let (result, shape) = (root.only_result(), dims(root.only_result()).to_vec());
    let is_allowed = |op: Op<'_>| is_in_row_function(op) || op.is(&ops::GATHER);
    let region = regions(root, is_allowed).find(|it| count(it.source) == count(result))?;
    let last = |def, is_full: bool| {
        let results = region.ops.iter().filter(|op| op.is(def)).map(|op| op.only_result());
        results.rev().find(|&it| (count(it) == count(result)) == is_full)
    };
    let (centered, factor) = (last(&ops::SUB, true)?, last(&ops::RSQRT, false)?);
    let (gains, offsets) = weights_of_norm(&region, centered, factor)?;

    let by_channel =
        Vec::from_iter((0..shape.len()).map(|axis| if axis == 1 { shape[1] } else { 1 }));
    let (centered, factor) = (centered.id(), factor.id());
    let normal = graph::multiply(b, centered, factor, 0.0);
    let normal = build::reshape(b, normal, &shape);
    let [gains, offsets] =
        [gains, offsets].map(|it| graph::constant(b, TypeId::F32, &by_channel, &it));
    let scaled = graph::multiply(b, normal, gains, 0.0);
    Some(b.create_value(ops::ADD::build(scaled, offsets)))
}

/// The gain and the offset along axis 1 that make `centered * factor` the result of a region, if there are any.
fn weights_of_norm(
    region: &Region<'_>,
    centered: Value<'_>,
    factor: Value<'_>,
) -> Option<(Vec<f64>, Vec<f64>)> {
    let result = region.result();
    let [_, channels, ref pixels @ ..] = graph::extents(dims(result))[..] else { return None };
    let (pixels, row) = (pixels.iter().product(), (count(result) / count(factor)) as usize);
    let shapes = || dims(centered).iter().zip(dims(factor));
    if !shapes().skip_while(|(full, own)| full == own).all(|(_, &own)| own == 1) {
        return None;
    }
    let run = |amplitude| {
        let input = probe_values(region.source, amplitude);
        let [centered, factors, results] =
            region.run(&input, [centered.id(), factor.id(), result.id()])?;
        let normal = centered.iter().enumerate().map(|(index, it)| it * factors[index / row]);
        Some(Vec::from_iter(normal.zip(results)))
    };
    let offsets: Vec<_> = run(0.0)?.iter().step_by(pixels).take(channels).map(|it| it.1).collect();
    let (first, second) = (run(4.0)?, run(0.3)?);
    let gain = |(plane, offset): (&[(f64, f64)], &f64)| {
        let (normal, result) = plane.iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
        Some((result - offset) / normal)
    };
    let gains: Vec<_> = first.chunks(pixels).zip(&offsets).map(gain).collect::<Option<_>>()?;
    let fits = first.iter().chain(&second).enumerate().all(|(index, (normal, result))| {
        let channel = index / pixels % channels;
        (normal * gains[channel] + offsets[channel] - result).abs() <= 1e-3 * (1.0 + result.abs())
    });
    fits.then_some((gains, offsets))
}
