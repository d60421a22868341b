//! `tosa-convert-integer-type-to-signless`.

use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, ops};

use crate::element_types::{retyped, retyped_attrs};

pass! {
    /// Gives tensors of signed and unsigned integers the signless type of the same width, function signatures included.
    ///
    /// The bits of every value stay. A cast from an unsigned type gets `input_unsigned`; an op whose result depends
    /// on a sign that only its types tell, such as an unsigned maximum, is an error.
    pub struct ConvertIntegerTypeToSignless: "tosa-convert-integer-type-to-signless" {}
}

fn signless(element: Type<'_>) -> Option<TypeId> {
    let (width, _) = element.as_integer().filter(|_| !element.is_signless())?;
    Some(element.ctx().int_type(width))
}

impl Pass for ConvertIntegerTypeToSignless {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (mut attrs, mut types, mut unsigned_casts) = (Vec::new(), Vec::new(), Vec::new());
        for op in cx.op().walk() {
            check_sign_is_immaterial(op)?;
            if Opcode::of(op) == Some(Opcode::Cast) && extends_unsigned(op) {
                unsigned_casts.push(op.id());
            }
            let changes = retyped_attrs(op, signless, |attr, ty| same_bits(op, attr, ty))?;
            attrs.extend(changes.into_iter().map(|(slot, attr)| (op.id(), slot, attr)));
            let arguments =
                op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
            types.extend(
                op.results()
                    .chain(arguments)
                    .filter_map(|value| Some((value.id(), retyped(value.ty(), signless)?))),
            );
        }
        cx.count("converted values", types.len());
        attrs.into_iter().for_each(|(op, slot, attr)| cx.ir.set_slot(op, slot, Some(attr)));
        types.into_iter().for_each(|(value, ty)| cx.ir.set_type(value, ty));
        unsigned_casts
            .into_iter()
            .for_each(|cast| cx.ir.set_attr(cast, "input_unsigned", AttrId::TRUE));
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

/// Whether a cast makes a float or a wider integer of an unsigned one.
fn extends_unsigned(cast: Op<'_>) -> bool {
    let (from, to) = (cast.operand(0).ty().element(), cast.result(0).ty().storage_element());
    from.is_unsigned() && (!to.is_integer() || to.width() > from.width())
}

fn check_sign_is_immaterial(op: Op<'_>) -> Result {
    use Opcode::*;
    let Some(opcode) = Opcode::of(op) else { return Ok(()) };
    let mut types = op.operands().types().chain(op.results().types()).map(Type::element);
    let Some(unsigned) = types.find(|element| element.is_unsigned()) else { return Ok(()) };
    let (input, output) =
        (|| op.operand(0).ty().storage_element(), || op.result(0).ty().storage_element());
    let depends_on_sign = match opcode {
        Abs | Negate | IntDiv | Maximum | Minimum | Clamp | Greater | GreaterEqual | ReduceMax
        | ReduceMin | MaxPool2d | MaxPool2dAdaptive | AvgPool2d | AvgPool2dAdaptive | Conv2d
        | Conv3d | DepthwiseConv2d | TransposeConv2d | MatMul | MatMulT => true,
        ArgMax | ArgMin => input().is_unsigned(),
        Mul => input().width() != output().width(),
        Resize => ops::Resize(op).mode() == tilir_tosa::ResizeMode::Bilinear,
        // A float saturates at the ends of the unsigned range.
        Cast => !input().is_integer(),
        _ => false,
    };
    ensure!(
        op,
        !depends_on_sign,
        "computes on '{unsigned}', and would give other values on a signless type, which TOSA reads as signed"
    );
    Ok(())
}
