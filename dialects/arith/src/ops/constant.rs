//! Constants.

use tilir_ir::prelude::*;

ops! {
    /// The op for constants.
    pub(crate) static CONSTANT_OPS in "arith";

    /// A constant.
    ConstantOp {
        results { result: ANY = same(value) }
        attrs { value: TypedAttr }
        all { .format("attr-dict $value").traits(PURE).traits(&[Trait::Constant]) }

        /// An integer, a float, or a vector or tensor of elements.
        CONSTANT = "constant".verify(verify_constant).name_results(name_constant);
    }
}

/// Describes the `arith.constant` of a value, unless that op cannot hold it.
pub fn constant(value: Attr<'_>, loc: Loc) -> Option<OpState> {
    let ty = value.ty().filter(|&ty| broken_rule(value, ty).is_none())?;
    Some(CONSTANT::build(value.ctx(), value).results(&[ty.id()]).or_at(loc))
}

/// Makes an `arith.constant` of an integer type or `index`.
pub fn int_constant(b: &mut Builder<'_>, ty: TypeId, value: i64) -> ValueId {
    let ctx = b.ctx();
    b.create_value(CONSTANT::build(ctx, ctx.attr(ctx.int_attr(ty, value))))
}

/// The rule that a constant breaks. Like LLVM 22, and unlike 24, this allows signed and unsigned
/// elements, which producers of that generation write.
fn broken_rule(value: Attr<'_>, ty: Type<'_>) -> Option<&'static str> {
    let is_splat = || value.as_dense().is_some_and(|dense| dense.is_splat());
    match (value.kind(), ty.kind()) {
        (AttrKind::Integer { .. }, _) if ty.is_integer() && !ty.is_signless() => {
            Some("an integer must be signless")
        }
        (AttrKind::Integer { .. } | AttrKind::Float { .. }, _) => None,
        _ if !value.is_elements() => {
            Some("it must be an integer, a float, or a dense, sparse or resource constant")
        }
        (_, TypeKind::Vector { scalable, .. }) if scalable.contains(&true) && !is_splat() => {
            Some("all elements of a scalable vector must be equal")
        }
        _ => None,
    }
}

fn verify_constant(op: Op<'_>) -> Result {
    let ty = ConstantOp(op).result().ty();
    match broken_rule(ConstantOp(op).value(), ty) {
        Some(rule) => Err(op.error(format_args!("cannot have this value of type '{ty}': {rule}"))),
        None => Ok(()),
    }
}

fn name_constant(op: Op<'_>, names: &mut ResultNames<'_>) {
    let result = ConstantOp(op).result();
    match (ConstantOp(op).value().as_int(), result.type_id()) {
        (Some(bit), TypeId::I1) => names.set(result, bit.is_one()),
        (Some(value), TypeId::INDEX) => names.set(result, format_args!("c{value}")),
        (Some(value), _) => names.set(result, format_args!("c{value}_i{}", value.width())),
        (None, _) => names.set(result, "cst"),
    }
}
