//! Rules about element types, zero points and the attributes that depend on them.

use std::cmp::Ordering;

use tilir_ir::prelude::*;

use crate::ops::{self, Opcode};
use crate::types::{BlockScaled, is_quantized};
use crate::{ResizeMode, compare_numbers, constant_elements, scalar_integer};

pub(super) fn verify(op: Op<'_>, opcode: Opcode) -> Result {
    use Opcode::*;
    let (operand, result) = (|index| op.operand(index), || op.result(0));
    match opcode {
        Erf | Sigmoid | Tanh | Abs | BitwiseNot | Ceil | Clz | Exp | Floor | Log | Reciprocal
        | Rsqrt | Cos | Sin | Add | Sub | Pow | BitwiseAnd | BitwiseOr | BitwiseXor
        | LogicalLeftShift | LogicalRightShift | ArithmeticRightShift | IntDiv | Maximum
        | Minimum | ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum
        | Concat | Reverse | Transpose => same_element(op, op.operands().chain(op.results())),
        MaxPool2d | MaxPool2dAdaptive | Reshape | Slice | Tile | Gather | RowGather => {
            same_element(op, [operand(0), result()])
        }
        Equal | Greater | GreaterEqual => same_element(op, op.operands()),
        Select => same_element(op, [operand(1), operand(2), result()]),
        Pad | Scatter => same_element(op, [operand(0), operand(2), result()]),
        ReshapeBlockScaled | RowGatherBlockScaled => {
            let mut pairs = op.operand_group(0).zip(op.results());
            pairs.try_for_each(|(input, output)| same_element(op, [input, output]))
        }
        Conv2dBlockScaled => {
            same_element(op, [operand(0), operand(2)])?;
            same_element(op, [operand(4), result()])
        }
        MatMulTBlockScaled => same_element(op, [operand(0), operand(2)]),
        Fft2d | Rfft2d => {
            same_element(op, op.operands().chain(op.results()))?;
            let element = operand(0).ty().element();
            ensure!(op, element.is_float(), "has elements of type '{element}', but needs floats");
            Ok(())
        }
        ArgMax | ArgMin => {
            let element = result().ty().element();
            ensure!(
                op,
                element.is_integer(),
                "has a result of '{element}', but indices are integers"
            );
            Ok(())
        }
        Negate | AvgPool2d | AvgPool2dAdaptive => {
            // Their zero points are operands, so quantized types may differ in theirs.
            let (input, output) = (operand(0).ty(), result().ty());
            if !(is_quantized(input)
                && is_quantized(output)
                && input.storage_element() == output.storage_element())
            {
                same_element(op, [operand(0), result()])?;
            }
            zero_point(op, 1, operand(0), false)?;
            zero_point(op, 2, result(), false)?;
            if opcode == Negate { Ok(()) } else { pool_accumulator(op) }
        }
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => convolution(op),
        MatMul | MatMulT => matmul(op),
        Mul => mul(op),
        Clamp => clamp(op),
        Cast => cast(op),
        Rescale => rescale(op),
        Resize => {
            let (is_scaled, mode) = (is_block_scaled(operand(0).ty()), ops::Resize(op).mode());
            ensure!(
                op,
                !is_scaled || mode == ResizeMode::NearestNeighbor,
                "is {mode}, but a block-scaled input needs {}",
                ResizeMode::NearestNeighbor
            );
            Ok(())
        }
        // Their declarations say all that there is to say.
        _ => Ok(()),
    }
}

fn is_block_scaled(ty: Type<'_>) -> bool {
    ty.element().downcast::<BlockScaled>().is_some()
}

fn same_element<'a>(op: Op<'a>, values: impl IntoIterator<Item = Value<'a>>) -> Result {
    let mut elements = values.into_iter().map(|value| value.ty().element());
    let Some(first) = elements.next() else { return Ok(()) };
    match elements.find(|&element| element != first) {
        Some(other) => Err(op.error(format_args!(
            "mixes the element types '{first}' and '{other}', but needs them to be the same"
        ))),
        None => Ok(()),
    }
}

/// Operand `index` is the zero point of `data`: it has its storage type, and only 8-bit integers
/// and, in a rescale, unsigned 16-bit ones may have one other than zero.
fn zero_point(op: Op<'_>, index: usize, data: Value<'_>, is_unsigned: bool) -> Result {
    let (point, name) = (op.operand(index), op.def().signature.operands[index].name);
    let found = point.ty().element();
    let expected = if is_block_scaled(data.ty()) {
        op.ctx().ty(TypeId::F32)
    } else {
        data.ty().storage_element()
    };
    let is_rescale = op.is(&ops::RESCALE);
    let fits =
        found == expected || is_rescale && found.is_integer() && found.width() == expected.width();
    ensure!(
        op,
        fits,
        "has '{name}' of type '{found}', but data of '{}' needs one of '{expected}'",
        data.ty().element()
    );

    let Some(elements) = constant_elements(point).filter(|elements| elements.is_splat()) else {
        return Ok(());
    };
    if let Some(value) = elements.float_at(0) {
        ensure!(
            op,
            value.is_zero(),
            "has '{name}' other than 0, but floats have no other zero point"
        );
        return Ok(());
    }
    match (found.width(), scalar_integer(point)) {
        (Some(8), _) | (_, Some(0) | None) => {}
        (Some(16), Some(value)) if is_unsigned => {
            ensure!(op, value.abs() == 32768, "has '{name}' {}, but unsigned 16-bit data takes only 0 or 32768", value & 0xffff);
        }
        (_, Some(value)) => return Err(op.error(format_args!("has '{name}' {value}, but '{found}' takes only 0; other zero points are for 8-bit integers"))),
    }
    Ok(())
}

fn pool_accumulator(op: Op<'_>) -> Result {
    let input = op.operand(0).ty().storage_element();
    let Some(found) =
        op.slots().last().copied().flatten().and_then(|attr| op.ctx().attr(attr).as_type())
    else {
        return Ok(());
    };
    let (fits, allowed) = match input.id() {
        _ if input.is_integer() => (found == TypeId::I32, "i32"),
        TypeId::F16 => (found == TypeId::F16 || found == TypeId::F32, "f16 or f32"),
        TypeId::BF16 | TypeId::F32 => (found == TypeId::F32, "f32"),
        _ => return Ok(()),
    };
    ensure!(op, fits, "accumulates in '{found}', but an input of '{input}' needs {allowed}");
    Ok(())
}

fn convolution(op: Op<'_>) -> Result {
    let (input, weight, bias, output) = (op.operand(0), op.operand(1), op.operand(2), op.result(0));
    let is_real =
        |value: Value<'_>| value.ty().storage_element().is_float() || is_block_scaled(value.ty());
    if bias.ty().element().is_float() && output.ty().element().is_float() {
        same_element(op, [bias, output])?;
    }
    let (input_element, weight_element) = (input.ty().element(), weight.ty().element());
    ensure!(
        op,
        is_real(input) == is_real(weight),
        "has an input of '{input_element}' and weights of '{weight_element}', but both or neither must be floats"
    );
    zero_point(op, 3, input, false)?;
    zero_point(op, 4, weight, false)
}

fn matmul(op: Op<'_>) -> Result {
    let (a, b) = (op.operand(0).ty().element(), op.operand(1).ty().element());
    if is_quantized(a) || is_quantized(b) {
        let are_alike = is_quantized(a)
            && is_quantized(b)
            && a.storage_element().width() == b.storage_element().width();
        ensure!(
            op,
            are_alike,
            "multiplies '{a}' by '{b}', but a quantized operand needs another of the same width"
        );
    }
    zero_point(op, 2, op.operand(0), false)?;
    zero_point(op, 3, op.operand(1), false)
}

fn mul(op: Op<'_>) -> Result {
    let (input, output) = (op.operand(0).ty().element(), op.result(0).ty().element());
    if !output.is_integer() {
        return same_element(op, [op.operand(0), op.operand(1), op.result(0)]);
    }
    same_element(op, [op.operand(0), op.operand(1)])?;
    let fits =
        input.storage_element().is_integer() && input.storage_element().width() <= output.width();
    ensure!(
        op,
        fits,
        "multiplies '{input}' into '{output}', but an integer result needs integer operands that are no wider"
    );
    Ok(())
}

fn clamp(op: Op<'_>) -> Result {
    let clamp = ops::Clamp(op);
    same_element(op, [clamp.input(), clamp.output()])?;
    let (stored, min, max) =
        (clamp.input().ty().storage_element(), clamp.min_val(), clamp.max_val());
    for (name, bound) in [("min_val", min), ("max_val", max)] {
        ensure!(
            op,
            bound.ty() == Some(stored),
            "has '{name}' {}, but bounds must have the input's storage type, '{stored}'",
            bound.brief()
        );
    }
    let order = compare_numbers(min, max);
    ensure!(op, order.is_some(), "has a bound that is NaN, but needs numbers");
    ensure!(
        op,
        order != Some(Ordering::Greater),
        "has 'min_val' {}, but it must not exceed 'max_val' {}",
        min.brief(),
        max.brief()
    );
    Ok(())
}

fn cast(op: Op<'_>) -> Result {
    let cast = ops::Cast(op);
    let (from, to) = (cast.input().ty().element(), cast.output().ty().element());
    let has_sign = from.storage_element().is_integer() && from != TypeId::I1;
    ensure!(
        op,
        has_sign || !cast.input_unsigned(),
        "has 'input_unsigned', but that is for integers, not for '{from}'"
    );
    if is_block_scaled(from) || is_block_scaled(to) {
        ensure!(
            op,
            from.is_float() || to.is_float(),
            "casts '{from}' to '{to}', but block-scaled data is cast only to and from floats"
        );
    }
    Ok(())
}

fn rescale(op: Op<'_>) -> Result {
    let rescale = ops::Rescale(op);
    for value in [rescale.input(), rescale.output()] {
        let element = value.ty().element();
        ensure!(
            op,
            element.storage_element().is_integer(),
            "has elements of type '{element}', but needs integers"
        );
    }
    zero_point(op, 3, rescale.input(), rescale.input_unsigned())?;
    zero_point(op, 4, rescale.output(), rescale.output_unsigned())?;
    let (found, scale32) = (rescale.multiplier().ty().element(), rescale.scale32());
    let expected = op.ctx().ty(if scale32 { TypeId::I32 } else { TypeId::I16 });
    ensure!(
        op,
        found == expected,
        "has a multiplier of '{found}', but 'scale32' is {scale32}, which needs '{expected}'"
    );
    Ok(())
}
