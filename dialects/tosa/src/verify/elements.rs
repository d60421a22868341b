//! Rules about element types, zero points and the attributes that depend on them.

use std::cmp::Ordering;

use tilir_ir::prelude::*;

use crate::ops::{self, Opcode};
use crate::types::{BlockScaled, is_quantized};
use crate::{ResizeMode, Role, compare_numbers, constant_elements, scalar_integer};

pub(super) fn verify(op: Op<'_>, opcode: Opcode) -> Result {
    use Opcode::*;
    let (operand, result) = (|role| op.operand(opcode.position(op, role)), || op.only_result());
    let check_same_element =
        || same_element(op, opcode.operands(op, Role::SameElement).chain(op.results()));
    match opcode {
        Equal | Greater | GreaterEqual => same_element(op, op.operands()),
        ReshapeBlockScaled | RowGatherBlockScaled => {
            let mut pairs = opcode.operands(op, Role::Input).zip(op.results());
            pairs.try_for_each(|(input, output)| same_element(op, [input, output]))
        }
        Conv2dBlockScaled => {
            same_element(op, [operand(Role::Input), operand(Role::Weight)])?;
            same_element(op, [operand(Role::Bias), result()])
        }
        MatMulTBlockScaled => same_element(op, [operand(Role::Input), operand(Role::Weight)]),
        Fft2d | Rfft2d => {
            check_same_element()?;
            let element = operand(Role::Input).ty().element();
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
            let (input, output) = (operand(Role::Input).ty(), result().ty());
            if !(is_quantized(input)
                && is_quantized(output)
                && input.storage_element() == output.storage_element())
            {
                same_element(op, [operand(Role::Input), result()])?;
            }
            zero_point(op, opcode, Role::InputZeroPoint, operand(Role::Input), false)?;
            zero_point(op, opcode, Role::OutputZeroPoint, result(), false)?;
            match_op!(op, {
                pool @ ops::AvgPool2d | ops::AvgPool2dAdaptive => pool_accumulator(op, input, pool.acc_type()),
                _ => Ok(()),
            })
        }
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => convolution(op, opcode),
        MatMul | MatMulT => matmul(op, opcode),
        Mul => mul(op),
        Clamp => clamp(op),
        Cast => cast(op),
        Rescale => rescale(op),
        Resize => {
            let (is_scaled, mode) =
                (is_block_scaled(operand(Role::Input).ty()), ops::Resize(op).mode());
            ensure!(
                op,
                !is_scaled || mode == ResizeMode::NearestNeighbor,
                "is {mode}, but a block-scaled input needs {}",
                ResizeMode::NearestNeighbor
            );
            Ok(())
        }
        // MLIR's verifier lets it change the type.
        Identity => Ok(()),
        _ if opcode.has_role(Role::SameElement) => check_same_element(),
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

/// The operand with `role` is the zero point of `data`: it has its storage type, and only 8-bit integers
/// and, in a rescale, unsigned 16-bit ones may have one other than zero.
fn zero_point(
    op: Op<'_>,
    opcode: Opcode,
    role: Role,
    data: Value<'_>,
    is_unsigned: bool,
) -> Result {
    let index = opcode.position(op, role);
    let (point, name) = (op.operand(index), op.def().signature.operands[index].name);
    let found = point.ty().element();
    let expected = if is_block_scaled(data.ty()) {
        op.ctx().ty(TypeId::F32)
    } else {
        data.ty().storage_element()
    };
    let is_rescale = opcode == Opcode::Rescale;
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

fn pool_accumulator(op: Op<'_>, input: Type<'_>, found: Type<'_>) -> Result {
    let input = input.storage_element();
    let (fits, allowed) = match input.id() {
        _ if input.is_integer() => (found == TypeId::I32, "i32"),
        TypeId::F16 => (found == TypeId::F16 || found == TypeId::F32, "f16 or f32"),
        TypeId::BF16 | TypeId::F32 => (found == TypeId::F32, "f32"),
        _ => return Ok(()),
    };
    ensure!(op, fits, "accumulates in '{found}', but an input of '{input}' needs {allowed}");
    Ok(())
}

fn convolution(op: Op<'_>, opcode: Opcode) -> Result {
    let operand = |role| op.operand(opcode.position(op, role));
    let (input, weight) = (operand(Role::Input), operand(Role::Weight));
    let (bias, output) = (operand(Role::Bias), op.only_result());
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
    zero_point(op, opcode, Role::InputZeroPoint, input, false)?;
    zero_point(op, opcode, Role::WeightZeroPoint, weight, false)
}

fn matmul(op: Op<'_>, opcode: Opcode) -> Result {
    let matmul = ops::MatMul(op);
    let (a, b) = (matmul.a().ty().element(), matmul.b().ty().element());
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
    zero_point(op, opcode, Role::InputZeroPoint, matmul.a(), false)?;
    zero_point(op, opcode, Role::WeightZeroPoint, matmul.b(), false)
}

fn mul(op: Op<'_>) -> Result {
    let mul = ops::Mul(op);
    let (input, output) = (mul.input1().ty().element(), mul.output().ty().element());
    if !output.is_integer() {
        return same_element(op, [mul.input1(), mul.input2(), mul.output()]);
    }
    same_element(op, [mul.input1(), mul.input2()])?;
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
    zero_point(
        op,
        Opcode::Rescale,
        Role::InputZeroPoint,
        rescale.input(),
        rescale.input_unsigned(),
    )?;
    zero_point(
        op,
        Opcode::Rescale,
        Role::OutputZeroPoint,
        rescale.output(),
        rescale.output_unsigned(),
    )?;
    let (found, scale32) = (rescale.multiplier().ty().element(), rescale.scale32());
    let expected = op.ctx().ty(if scale32 { TypeId::I32 } else { TypeId::I16 });
    ensure!(
        op,
        found == expected,
        "has a multiplier of '{found}', but 'scale32' is {scale32}, which needs '{expected}'"
    );
    Ok(())
}
