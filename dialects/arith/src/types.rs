//! The types that the ops take, and the rules between an op's types.

use std::cmp::Ordering;

use tilir_ir::decl::TypeConstraint;
use tilir_ir::types::TypeKind;
use tilir_ir::{Op, Result, Type, TypeId, Value, ensure, match_op};

use crate::matching::both_results;
use crate::{ScalingExtFOp, ScalingTruncFOp, SelectOp};

fn is_fixed_integer(ty: Type<'_>) -> bool {
    ty.is_signless() && ty.width() != Some(0)
}

fn is_integer_or_index(ty: Type<'_>) -> bool {
    ty.is_index() || is_fixed_integer(ty)
}

/// Whether a type is a scalar that passes `test`, or a vector or tensor of such.
#[inline]
fn is_like(ty: Type<'_>, test: impl Fn(Type<'_>) -> bool) -> bool {
    test(ty) || !ty.is_memref() && test(ty.element())
}

/// An integer or `index`, or a vector or tensor of them.
pub const INTEGER_LIKE: TypeConstraint = TypeConstraint::new(
    "a signless integer of at least one bit or an index, or a vector or tensor of them",
    |ty| is_like(ty, is_integer_or_index),
);
/// An integer, or a vector or tensor of them.
pub const FIXED_INTEGER_LIKE: TypeConstraint = TypeConstraint::new(
    "a signless integer of at least one bit, or a vector or tensor of them",
    |ty| is_like(ty, is_fixed_integer),
);
/// A float, or a vector or tensor of them.
pub const FLOAT_LIKE: TypeConstraint =
    TypeConstraint::new("a float, or a vector or tensor of floats", |ty| {
        is_like(ty, |ty| ty.is_float())
    });
/// `i1`, or a vector or tensor of it.
pub const BOOL_LIKE: TypeConstraint =
    TypeConstraint::new("i1, or a vector or tensor of i1", |ty| is_like(ty, |ty| ty == TypeId::I1));
/// What an index cast takes and gives.
pub const INDEX_CASTABLE: TypeConstraint = TypeConstraint::new(
    "a signless integer of at least one bit or an index, or a vector, tensor or memref of them",
    |ty| is_integer_or_index(ty.element()),
);
/// What a bitcast takes and gives.
pub const BITCASTABLE: TypeConstraint = TypeConstraint::new(
    "a signless integer of at least one bit or a float, or a vector, tensor or memref of them",
    |ty| is_fixed_integer(ty.element()) || ty.element().is_float(),
);

/// The bits of an element of a verified operand or result.
pub(crate) fn element_width(ty: Type<'_>) -> u32 {
    ty.element().width().unwrap_or_default()
}

/// Whether two types are scalars, or containers of one kind whose shapes may agree at run time.
fn have_compatible_shapes(a: Type<'_>, b: Type<'_>) -> bool {
    match (a.kind(), b.kind()) {
        (TypeKind::Vector { .. }, TypeKind::Vector { .. }) => {
            a.with_element(b.element().id()) == b.id()
        }
        (TypeKind::Tensor { .. }, TypeKind::Tensor { .. })
        | (TypeKind::MemRef { .. }, TypeKind::MemRef { .. }) => a.has_compatible_shape(b),
        _ => !a.is_shaped() && !b.is_shaped(),
    }
}

/// The input of a cast, and its scale if it has one.
fn input_and_scale(cast: Op<'_>) -> (Value<'_>, Option<Value<'_>>) {
    match_op!(cast, {
        scaling @ ScalingExtFOp | ScalingTruncFOp => (scaling.input(), Some(scaling.scale())),
        _ => (cast.only_operand(), None),
    })
}

/// The types that a cast takes and gives.
fn cast_types(cast: Op<'_>) -> (Type<'_>, Type<'_>) {
    (input_and_scale(cast).0.ty(), cast.only_result().ty())
}

/// A cast changes only the element type, though that of a memref may change what is known of it.
pub(crate) fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = cast_types(op);
    for ty in [from, to] {
        ensure!(
            op,
            !ty.is_shaped() || ty.rank().is_some(),
            "cannot cast '{ty}', which has no rank"
        );
    }
    let keeps_shape = match from.is_memref() {
        true => have_compatible_shapes(from, to),
        false => from.with_element(to.element().id()) == to.id(),
    };
    ensure!(op, keeps_shape, "casts '{from}' to '{to}', but may change only the element type");
    Ok(())
}

fn verify_width(op: Op<'_>, wanted: Ordering, adjective: &str) -> Result {
    verify_cast(op)?;
    let (from, to) = cast_types(op);
    let (from, to) = (from.element(), to.element());
    let is_right = element_width(to).cmp(&element_width(from)) == wanted;
    ensure!(
        op,
        is_right,
        "casts '{from}' to '{to}', but the result must be {adjective} the operand"
    );
    Ok(())
}

pub(crate) fn verify_extension(op: Op<'_>) -> Result {
    verify_width(op, Ordering::Greater, "wider than")
}

pub(crate) fn verify_truncation(op: Op<'_>) -> Result {
    verify_width(op, Ordering::Less, "narrower than")
}

pub(crate) fn verify_bitcast(op: Op<'_>) -> Result {
    verify_width(op, Ordering::Equal, "as wide as")
}

pub(crate) fn verify_conversion(op: Op<'_>) -> Result {
    verify_bitcast(op)?;
    let (from, to) = cast_types(op);
    ensure!(op, from != to, "casts '{to}' to itself, but the formats must differ");
    Ok(())
}

pub(crate) fn verify_index_cast(op: Op<'_>) -> Result {
    verify_cast(op)?;
    let (from, to) = cast_types(op);
    let (from, to) = (from.element(), to.element());
    ensure!(
        op,
        from.is_index() != to.is_index(),
        "casts '{from}' to '{to}', but exactly one must be 'index'"
    );
    Ok(())
}

/// One scale may serve every element.
pub(crate) fn verify_scale(op: Op<'_>) -> Result {
    let (input, Some(scale)) = input_and_scale(op) else { return Ok(()) };
    let (input, scale) = (input.ty(), scale.ty());
    let fits = !scale.is_shaped() || have_compatible_shapes(input, scale);
    ensure!(
        op,
        fits,
        "has a scale of type '{scale}', but it must be a scalar or have the shape of '{input}'"
    );
    Ok(())
}

pub(crate) fn verify_carry(op: Op<'_>) -> Result {
    let (value, carry) = both_results(op);
    let (value, carry) = (value.ty(), carry.ty());
    let fits = have_compatible_shapes(value, carry);
    ensure!(
        op,
        fits,
        "has a second result of type '{carry}', but it must have the shape of '{value}'"
    );
    Ok(())
}

pub(crate) fn verify_condition(op: Op<'_>) -> Result {
    let (condition, result) = (SelectOp(op).condition().ty(), SelectOp(op).result().ty());
    let fits = condition == TypeId::I1 || condition == result.with_element(TypeId::I1);
    ensure!(
        op,
        fits,
        "has a condition of type '{condition}', but it must be 'i1' or have the shape of '{result}'"
    );
    Ok(())
}
