//! `tosa-convert-integer-type-to-signless`.

use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, ResizeMode, Role, ops};

use crate::element_types::{converted_attrs, tensor_converter};

pass! {
    /// Gives tensors of signed and unsigned integers the signless type of the same width, function signatures included.
    ///
    /// The bits of every value stay. A cast from an unsigned type gets `input_unsigned`; an op whose result or range may
    /// depend on a sign that only its types tell, such as an unsigned maximum or sum, is an error.
    pub struct ConvertIntegerTypeToSignless: "tosa-convert-integer-type-to-signless" {}
}

fn signless(element: Type<'_>) -> Option<TypeId> {
    let (width, _) = element.as_integer().filter(|_| !element.is_signless())?;
    Some(element.ctx().int_type(width))
}

impl Pass for ConvertIntegerTypeToSignless {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let types = tensor_converter(signless);
        let (mut attrs, mut converted) = (Vec::new(), Vec::new());
        for op in cx.op().walk() {
            if let Some(element) = changed_element(op) {
                check_sign_is_irrelevant(op, element)?;
                converted.push(op.id());
            } else if Opcode::of(op).is_none() && !types.is_legal(op) {
                // It has a function on such tensors.
                converted.push(op.id());
            }
            attrs
                .extend(converted_attrs(op, &types, signless, |attr, ty| same_bits(op, attr, ty))?);
        }
        converted.iter().for_each(|&op| flag_unsigned_input(cx.ir, op));
        attrs.into_iter().for_each(|(op, slot, attr)| cx.ir.set_slot(op, slot, Some(attr)));
        let values = types.convert_in_place(cx.ir, &converted, |_| true);
        cx.count("converted values", values);
        Ok(())
    }
}

fn same_bits(op: Op<'_>, attr: Attr<'_>, ty: TypeId) -> Result<AttrId> {
    let ctx = op.ctx();
    let converted = match attr.kind() {
        AttrKind::Integer { value, .. } => Some(ctx.apint_attr(ty, value.clone())),
        AttrKind::Dense { data, .. } => ctx.dense_attr(ty, data.read(0..data.len()).into_owned()),
        AttrKind::DenseResource { resource, .. } => Some(ctx.resource_attr(ty, *resource)),
        _ => None,
    };
    converted.ok_or_else(|| {
        op.error(
            "has a constant that is neither dense nor a resource, so its type cannot be changed",
        )
    })
}

/// Makes a cast from an unsigned type say so, where it makes a float or a wider integer.
fn flag_unsigned_input(ir: &mut Ir, op: OpId) {
    let Some(cast) = ir.op(op).cast::<ops::Cast>() else { return };
    let (from, to) = (cast.input().ty().element(), cast.output().ty().storage_element());
    if from.is_unsigned() && from.width() == Some(1) {
        // `i1` is always unsigned, and may not have the flag.
        ir.set_slot(op, ops::Cast::ATTRS.input_unsigned.slot, None);
    } else if from.is_unsigned() && (!to.is_integer() || to.width() > from.width()) {
        ir.set(op, ops::Cast::ATTRS.input_unsigned, true);
    }
}

/// The first signed or unsigned element type among the tensors that an op uses or defines.
fn changed_element(op: Op<'_>) -> Option<Type<'_>> {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
    let mut values = op.operands().chain(op.results()).chain(arguments);
    let is_changed =
        |ty: &Type<'_>| ty.is_tensor() && ty.element().is_integer() && !ty.element().is_signless();
    values.find_map(|value| Some(value.ty()).filter(is_changed)).map(Type::element)
}

fn check_sign_is_irrelevant(op: Op<'_>, element: Type<'_>) -> Result {
    match Opcode::of(op) {
        Some(opcode) => ensure!(
            op,
            ignores_sign(op, opcode),
            "computes on '{element}', and could give other values or overflow on a signless type, which TOSA reads as signed"
        ),
        None => ensure!(
            op,
            only_passes_tensors_on(op),
            "has a tensor of '{element}', and may depend on that element type"
        ),
    }
    Ok(())
}

/// Whether a TOSA op that has unsigned tensors gives the same bits on signless ones, and breaks no more REQUIREs.
fn ignores_sign(op: Op<'_>, opcode: Opcode) -> bool {
    use Opcode::*;
    let input = || Role::Input.of(op).ty().element();
    let output = || op.only_result().ty().storage_element();
    let is_extended = |from: Type<'_>| from.is_unsigned() && from.width() != output().width();
    match opcode {
        Const | Identity | Concat | Pad | Reshape | ReshapeBlockScaled | Reverse | Slice | Tile
        | Transpose | Gather | RowGather | RowGatherBlockScaled | Scatter | Select | Dim
        | CondIf | WhileLoop | Yield | Variable | VariableRead | VariableWrite => true,
        BitwiseAnd | BitwiseOr | BitwiseXor | BitwiseNot | Clz | LogicalLeftShift
        | LogicalRightShift | ArithmeticRightShift | Equal => true,
        // Its flags decide, whatever the types.
        Rescale => true,
        // A product keeps its low bits, whereas a sum must fit the signed range.
        ReduceProduct => true,
        Mul => !is_extended(ops::Mul(op).input1().ty().element()),
        // A float saturates at the ends of the unsigned range.
        Cast => input().storage_element().is_integer(),
        // 16-bit inputs interpolate between entries.
        Table => {
            let table = ops::Table(op).table().ty().element();
            let is_lookup = input().storage_element().width() == Some(8);
            !table.is_unsigned() || is_lookup && !is_extended(table)
        }
        Resize => {
            ops::Resize(op).mode() == ResizeMode::NearestNeighbor
                && input().is_integer()
                && input().width() == output().width()
                && output().is_integer()
        }
        ArgMax | ArgMin => !input().is_unsigned() && indices_fit_signed(op),
        _ => false,
    }
}

/// Whether every index that an `argmax` or `argmin` can give leaves the sign bit of its result clear.
fn indices_fit_signed(op: Op<'_>) -> bool {
    let axis = tilir_tosa::axis(op).unwrap_or_default() as usize;
    let extent = Role::Input.of(op).ty().shape().and_then(|shape| u64::try_from(shape[axis]).ok());
    let bits = op.only_result().ty().element().width().unwrap_or_default();
    bits >= 64 || extent.is_some_and(|extent| extent <= 1 << bits.saturating_sub(1))
}

/// Whether an op of another dialect is known to treat tensors alike whatever their elements are.
fn only_passes_tensors_on(op: Op<'_>) -> bool {
    // A scalar keeps its type, and so would no longer match the elements.
    let is_element = |value: Value<'_>| signless(value.ty()).is_some();
    match op.def().dialect_name() {
        _ if !op.is_registered() => false,
        "builtin" | "func" | "scf" | "cf" | "arith" | "ub" => true,
        "tensor" => op.num_regions() == 0 && !op.operands().chain(op.results()).any(is_element),
        _ => false,
    }
}
