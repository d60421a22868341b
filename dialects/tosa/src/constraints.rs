//! The types that operands and results are declared with.
//!
//! An unranked tensor passes every constraint on rank, since shape inference may still give it one.

use std::ops::RangeInclusive;

use tilir_ir::decl::TypeConstraint;
use tilir_ir::types::TypeKind;
use tilir_ir::{Type, TypeId};

use crate::types::{BlockScaled, is_mx_scale, is_mx_value, is_quantized, shape_length};

const ANY_RANK: RangeInclusive<usize> = 0..=usize::MAX;

fn is_plain_number(element: Type<'_>) -> bool {
    element.is_float() || element.is_signless() || element.is_unsigned()
}

#[inline]
fn is_number(element: Type<'_>) -> bool {
    is_plain_number(element) || is_scaled_number(element)
}

fn is_scaled_number(element: Type<'_>) -> bool {
    is_quantized(element) && matches!(element.storage_element().width(), Some(4 | 8 | 16 | 32))
        || is_mx_value(element)
        || element.downcast::<BlockScaled>().is_some_and(|scaled| scaled.scales.is_empty())
}

fn is_wide_integer(element: Type<'_>) -> bool {
    element == TypeId::I32 || element == TypeId::I64
}

#[inline(always)]
fn is_tensor(
    ty: Type<'_>,
    ranks: RangeInclusive<usize>,
    is_element: impl Fn(Type<'_>) -> bool,
) -> bool {
    let TypeKind::Tensor { shape, element, .. } = ty.kind() else { return false };
    let element = ty.ctx().ty(*element);
    is_element(element)
        && shape.as_ref().is_none_or(|shape| {
            let holds_blocks =
                element.downcast::<BlockScaled>().is_none_or(|scaled| scaled.divides(shape));
            ranks.contains(&shape.len()) && shape.iter().all(|&size| size != 0) && holds_blocks
        })
}

/// Whether a type is a tensor that TOSA ops may have.
pub fn is_tosa_tensor(ty: Type<'_>) -> bool {
    is_tensor(ty, ANY_RANK, is_number)
}

macro_rules! tensors {
    ($($name:ident: $ranks:expr, $is_element:expr, $summary:literal;)*) => {$(
        pub(crate) const $name: TypeConstraint =
            TypeConstraint::new(concat!($summary, ", not empty"), |ty| is_tensor(ty, $ranks, $is_element));
    )*};
}

tensors! {
    NUMBERS: ANY_RANK, is_number, "a tensor of numbers (in whole blocks if block-scaled)";
    RANK_1_UP: 1..=usize::MAX, is_number, "a tensor of numbers of rank 1 or more";
    RANK_2_UP: 2..=usize::MAX, is_number, "a tensor of numbers of rank 2 or more";
    RANK_1: 1..=1, is_number, "a tensor of numbers of rank 1";
    RANK_3: 3..=3, is_number, "a tensor of numbers of rank 3";
    RANK_4: 4..=4, is_number, "a tensor of numbers of rank 4";
    RANK_5: 5..=5, is_number, "a tensor of numbers of rank 5";
    BOOLS: ANY_RANK, |element| element == TypeId::I1, "a tensor of i1";
    FLOATS: ANY_RANK, |element| element.is_float(), "a tensor of floats";
    WIDE_INTEGERS: ANY_RANK, is_wide_integer, "a tensor of i32 or i64";
    INDICES: 2..=2, is_wide_integer, "a tensor of i32 or i64 of rank 2";
    MULTIPLIERS: 1..=1, |element| element == TypeId::I16 || element == TypeId::I32, "a tensor of i16 or i32 of rank 1";
    SHIFTS: 1..=1, |element| element == TypeId::I8, "a tensor of i8 of rank 1";
    MX_VALUES: 1..=usize::MAX, is_mx_value, "a tensor of microscaling values of rank 1 or more";
    MX_VALUES_3: 3..=3, is_mx_value, "a tensor of microscaling values of rank 3";
    MX_VALUES_4: 4..=4, is_mx_value, "a tensor of microscaling values of rank 4";
    MX_SCALES: 1..=usize::MAX, is_mx_scale, "a tensor of f8E8M0FNU of rank 1 or more";
    MX_SCALES_3: 3..=3, is_mx_scale, "a tensor of f8E8M0FNU of rank 3";
    MX_SCALES_4: 4..=4, is_mx_scale, "a tensor of f8E8M0FNU of rank 4";
}

#[inline]
fn is_scalar(ty: Type<'_>, is_element: impl Fn(Type<'_>) -> bool) -> bool {
    is_tensor(ty, 1..=1, is_element) && ty.shape().is_none_or(|shape| shape == [1])
}

pub(crate) const SCALAR: TypeConstraint =
    TypeConstraint::new("a tensor of one number, of shape [1]", |ty| is_scalar(ty, is_number));
pub(crate) const ZERO_POINT: TypeConstraint =
    TypeConstraint::new("a tensor of one integer or float, of shape [1]", |ty| {
        is_scalar(ty, is_plain_number)
    });
pub(crate) const SCALAR_I8: TypeConstraint =
    TypeConstraint::new("tensor<1xi8>", |ty| is_scalar(ty, |element| element == TypeId::I8));
pub(crate) const SCALAR_I32: TypeConstraint =
    TypeConstraint::new("tensor<1xi32>", |ty| is_scalar(ty, |element| element == TypeId::I32));

pub(crate) const SHAPE: TypeConstraint =
    TypeConstraint::new("a !tosa.shape", |ty| shape_length(ty).is_some());
pub(crate) const SHAPE_2: TypeConstraint =
    TypeConstraint::new("!tosa.shape<2>", |ty| shape_length(ty) == Some(2));
pub(crate) const SHAPE_4: TypeConstraint =
    TypeConstraint::new("!tosa.shape<4>", |ty| shape_length(ty) == Some(4));
pub(crate) const PADDING: TypeConstraint = TypeConstraint {
    summary: "a !tosa.shape; a file that pads by a tensor predates TOSA 1.0",
    ..SHAPE
};

pub(crate) const SIGNLESS_LIKE: TypeConstraint =
    TypeConstraint::new("a signless integer, or a vector or tensor of them", |ty| {
        !ty.is_memref() && ty.element().is_signless()
    });
pub(crate) const I8_LIKE: TypeConstraint =
    TypeConstraint::new("i8, or a vector or tensor of i8", |ty| {
        !ty.is_memref() && ty.element() == TypeId::I8
    });
