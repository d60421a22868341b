//! `tosa-fold-scales`.

use std::ops::RangeInclusive;

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, Role, build, constant_elements, ops};
use tilir_tosa_eval::{Element, Tensor};

use crate::edit::erase_unused_ops;
use crate::growth::{MAX_GROWTH, is_replaceable};

pass! {
    /// Folds constant scales and shifts, such as batch norm, into the convolution or matrix product before them.
    /// This changes rounding.
    ///
    /// It takes floats of 16 bits or more, and constants with one value for each output channel or one for all.
    /// A matrix product has no bias, so one addition stays after it. A layer is left alone if other ops share its
    /// weights, or if any one weight or bias would overflow, vanish or become subnormal.
    pub struct FoldScales: "tosa-fold-scales" {}
}

impl Pass for FoldScales {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let is_product = |op: &Op<'_>| {
            // Scales of blocks cannot take a further factor.
            Opcode::of(*op)
                .is_some_and(|it| it.has_role(Role::Weight) && !it.has_role(Role::Scales))
        };
        for product in cx.op().walk().filter(is_product).map(Op::id).collect::<Vec<_>>() {
            if let Some(fold) = Fold::plan(cx.ir.op(product)) {
                cx.count("folded ops", fold.steps.len());
                fold.apply(cx.ir, product);
            }
        }
        erase_unused_ops(cx.ir, cx.root);
        Ok(())
    }
}

/// The magnitudes at which a float format has its full precision. A backend may flush smaller ones to zero.
struct NormalRange(RangeInclusive<f64>);

impl NormalRange {
    const F64: Self = Self(f64::MIN_POSITIVE..=f64::MAX);

    fn of(format: FloatFormat) -> Self {
        Self(f64::from(format.min_exponent()).exp2()..=ApFloat::largest(format).to_f64())
    }

    fn holds(&self, value: f64) -> bool {
        value == 0.0 || self.0.contains(&value.abs())
    }

    /// The product, if the format holds it as precisely as it held `value`.
    #[inline]
    fn product(&self, value: f64, scale: f64) -> Option<f64> {
        let product = value * scale;
        let is_exact =
            || product.is_finite() && (value == 0.0 || scale == 0.0 || scale.abs() == 1.0);
        (self.0.contains(&product.abs()) || is_exact()).then_some(product)
    }
}

/// What the ops after a product do to each of its output channels: `x * scale + shift`.
struct Affine {
    scales: Vec<f64>,
    shifts: Vec<f64>,
    /// The ops, each with the position of its operand that is not constant.
    steps: Vec<(OpId, usize)>,
    /// The shape of a constant with one value for each channel of the last op's result.
    shift_shape: Dims,
}

impl Affine {
    /// Follows the one use of `value`, whose last axis holds the channels, also through transposes and reshapes.
    fn after(mut value: Value<'_>, channels: usize) -> Option<Self> {
        let (scales, shifts) = (vec![1.0; channels], vec![0.0; channels]);
        let mut affine = Self { scales, shifts, steps: Vec::new(), shift_shape: Dims::new() };
        let mut axis = value.ty().rank()? - 1;
        while let Some(operand) = value.uses().next().filter(|_| value.has_one_use()) {
            let user = operand.user();
            let next_axis = match Opcode::of(user) {
                Some(Opcode::Transpose) => {
                    ops::Transpose(user).perms().iter().position(|&from| from as usize == axis)
                }
                Some(Opcode::Reshape) => axis_after_reshape(ops::Reshape(user), axis),
                Some(Opcode::Add | Opcode::Sub | Opcode::Mul) => {
                    affine.absorb(user, operand.index(), axis).map(|()| axis)
                }
                _ => None,
            };
            let Some(next_axis) = next_axis else { break };
            (value, axis) = (user.only_result(), next_axis);
        }
        (!affine.steps.is_empty()).then_some(affine)
    }

    /// Takes in `op`, whose operand `index` has the channels along `axis`, if its other operand allows.
    fn absorb(&mut self, op: Op<'_>, index: usize, axis: usize) -> Option<()> {
        let opcode = Opcode::of(op)?;
        let positions = || opcode.positions(op, Role::Broadcast);
        require(positions().any(|position| position == index))?;
        let other = op.operand(positions().find(|&position| position != index)?);
        let (elements, shape) = (constant_elements(other)?, other.ty().static_shape()?);
        let is_per_channel = shape.get(axis) == Some(&(self.scales.len() as i64))
            && elements.len() == self.scales.len() as u64;
        // A dynamic extent may be 1 at run time, and then a larger constant broadcasts it.
        let input = op.operand(index).ty();
        let keeps_shape = input == op.only_result().ty()
            && shape.iter().zip(input.shape()?).all(|(&own, &extent)| own == 1 || own == extent);
        if !keeps_shape || !(elements.is_splat() || is_per_channel) {
            return None;
        }
        let values = Tensor::from_attr(other.constant()?).ok()?.values::<f64>();
        require(values.iter().all(|value| value.is_finite()))?;
        let is_left = index == opcode.position(op, Role::Broadcast);
        let step = |((&scale, &shift), &value): ((&f64, &f64), &f64)| {
            Some(match opcode {
                Opcode::Mul => (
                    NormalRange::F64.product(scale, value)?,
                    NormalRange::F64.product(shift, value)?,
                ),
                Opcode::Add => (scale, shift + value),
                _ if is_left => (scale, shift - value),
                _ => (-scale, value - shift),
            })
        };
        let channels = self.scales.iter().zip(&self.shifts).zip(values.iter().cycle());
        (self.scales, self.shifts) = channels.map(step).collect::<Option<_>>()?;
        self.steps.push((op.id(), index));
        self.shift_shape = (0..shape.len())
            .map(|each| if each == axis { self.scales.len() as i64 } else { 1 })
            .collect();
        Some(())
    }
}

/// Where a reshape puts an axis that it neither splits nor merges.
fn axis_after_reshape(reshape: ops::Reshape<'_>, axis: usize) -> Option<usize> {
    let (from, to) = (reshape.input1().ty().shape()?, reshape.output().ty().shape()?);
    let inner_count = |shape: &[i64]| tilir_ir::types::element_count(shape);
    let inner = inner_count(&from[axis + 1..]).filter(|_| from[axis] > 0)?;
    (0..to.len()).rfind(|&new| to[new] == from[axis] && inner_count(&to[new + 1..]) == Some(inner))
}

/// The new constants of one product, as a type and its elements, and the ops that they make needless.
struct Fold {
    weights: Option<(TypeId, AttrId)>,
    bias: Option<(TypeId, AttrId)>,
    /// What the last step adds instead, where the product has no bias.
    addend: Option<(TypeId, AttrId)>,
    steps: Vec<(OpId, usize)>,
}

impl Fold {
    fn plan(product: Op<'_>) -> Option<Self> {
        let (opcode, weights, result) =
            (Opcode::of(product)?, Role::Weight.of(product), product.only_result());
        let (ctx, element) = (product.ctx(), result.ty().element());
        let format = element.as_float().filter(|format| (16..=64).contains(&format.width()))?;
        let channel_shape = channel_shape(opcode, weights.ty().static_shape()?);
        let channels =
            channel_shape.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent))?;
        // Splat weights may have any size; a value for each of their channels would grow the file.
        let stored = constant_elements(weights)
            .filter(|_| weights.ty().element() == element.id())?
            .stored_len();
        let Affine { scales, shifts, steps, shift_shape } = Affine::after(
            result,
            Some(channels).filter(|&channels| channels <= stored.max(MAX_GROWTH as usize))?,
        )?;

        let normal = NormalRange::of(format);
        let constant = |shape: &[i64], values: &[f64]| {
            let (ty, extents) =
                (ctx.tensor_type(shape, element.id()), shape.iter().map(|&extent| extent as usize));
            let tensor =
                Tensor::from_values(Element::Float(format), &extents.collect::<Vec<_>>(), values)
                    .ok()?;
            Some((ty, tensor.into_attr(ctx.ty(ty))?))
        };
        let (is_scaled, is_shifted) =
            (scales.iter().any(|&scale| scale != 1.0), shifts.iter().any(|&shift| shift != 0.0));
        let mut fold = Self { weights: None, bias: None, addend: None, steps };
        if opcode.has_role(Role::Bias) {
            let biases =
                Tensor::from_attr(Role::Bias.of(product).constant()?).ok()?.values::<f64>();
            let terms = biases.iter().cycle().zip(&scales).zip(&shifts);
            let folded = |((&bias, &scale), &shift): ((&f64, &f64), &f64)| match shift {
                0.0 => Some(normal.product(bias, scale)? + shift),
                _ => Some(NormalRange::F64.product(bias, scale)? + shift)
                    .filter(|&sum| normal.holds(sum)),
            };
            let biases: Vec<f64> = terms.map(folded).collect::<Option<_>>()?;
            fold.bias = Some(constant(&[channels as i64], &biases)?);
        } else if is_shifted {
            // A lone addition would only be replaced by itself.
            require(fold.steps.len() > 1 && shifts.iter().all(|&shift| normal.holds(shift)))?;
            fold.addend = Some(constant(&shift_shape, &shifts)?);
        }
        if is_scaled {
            fold.weights =
                Some((weights.type_id(), scaled_weights(weights, &channel_shape, &scales)?));
        }
        Some(fold)
    }

    fn apply(mut self, ir: &mut Ir, product: OpId) {
        let constant_before = |ir: &mut Ir, op: OpId, (ty, values)| {
            let loc = ir.op(op).loc();
            build::constant(&mut ir.builder(Position::Before(op), loc), ty, values)
        };
        for (role, constant) in [(Role::Weight, self.weights), (Role::Bias, self.bias)] {
            if let Some(constant) = constant {
                let constant = constant_before(ir, product, constant);
                ir.set_operand(product, role, constant);
            }
        }
        if let Some(addend) = self.addend {
            let (last, index) = self.steps.pop().expect("a shift comes from a step");
            let addend = constant_before(ir, last, addend);
            let (input, ty, loc) = (
                ir.op(last).operand(index).id(),
                ir.op(last).only_result().type_id(),
                ir.op(last).loc(),
            );
            let sum = ir
                .builder(Position::Before(last), loc)
                .create_value(ops::ADD::build(input, addend).results(&[ty]));
            ir.replace_op(last, &[sum]);
        }
        for (step, index) in self.steps {
            ir.replace_op(step, &[ir.op(step).operand(index).id()]);
        }
    }
}

/// The shape of one factor for each output channel that broadcasts against the weights.
fn channel_shape(opcode: Opcode, weights: &[i64]) -> Vec<usize> {
    let last = weights.len() - 1;
    let axes = match opcode {
        Opcode::DepthwiseConv2d => 2..=3,
        Opcode::MatMul => last..=last,
        Opcode::MatMulT => last - 1..=last - 1,
        _ => 0..=0,
    };
    weights
        .iter()
        .enumerate()
        .map(|(axis, &extent)| if axes.contains(&axis) { extent as usize } else { 1 })
        .collect()
}

/// The weights times their scales, unless that grows the file or takes one out of the normal range of their type.
fn scaled_weights(weights: Value<'_>, channel_shape: &[usize], scales: &[f64]) -> Option<AttrId> {
    let tensor = Tensor::from_attr(weights.constant().filter(|_| is_replaceable(weights))?).ok()?;
    let scales = if scales.iter().all(|&scale| scale == scales[0]) { &scales[..1] } else { scales };
    let is_spelled_out = tensor.is_splat() && scales.len() > 1;
    if is_spelled_out && tensor.count().saturating_mul(tensor.element().width()) as u64 > MAX_GROWTH
    {
        return None;
    }
    let normal = NormalRange::of(weights.ty().element().as_float()?);
    require(all_stay_normal(&tensor, channel_shape, scales, &normal))?;
    tensor
        .times(&Tensor::from_values(Element::F64, channel_shape, scales).ok()?)
        .ok()?
        .into_attr(weights.ty())
}

/// Whether each weight keeps its precision under the scale of its channel.
fn all_stay_normal(
    weights: &Tensor,
    channel_shape: &[usize],
    scales: &[f64],
    normal: &NormalRange,
) -> bool {
    if weights.is_splat() {
        return scales.iter().all(|&scale| normal.product(weights.first(), scale).is_some());
    }
    // In memory the channels repeat in order, each with a run of consecutive weights.
    let inner_axes = weights.shape().iter().zip(channel_shape).rev();
    let run: usize =
        inner_axes.take_while(|&(_, &channels)| channels == 1).map(|(extent, _)| extent).product();
    let (mut channel, mut left_in_run, mut all_stay) = (0, run, true);
    weights.scan(&mut |values: &[f64]| {
        for &weight in values {
            all_stay &= normal.product(weight, scales[channel]).is_some();
            left_in_run -= 1;
            if left_in_run == 0 {
                channel = if channel + 1 == scales.len() { 0 } else { channel + 1 };
                left_in_run = run;
            }
        }
    });
    all_stay
}
