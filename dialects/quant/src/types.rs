//! What quantized types hold, and the checks that text, bytecode and bindings share.

use std::ops::RangeInclusive;

use tilir_ir::Signedness;
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;

use crate::{Calibrated, Quantile};

/// The types that can be storage, to follow "is".
pub(crate) const STORAGE_TYPES: &str =
    "an integer of 1 to 32 bits, f8E5M2, f8E4M3FN, f4E2M1FN or a quantile";
/// The bit of MLIR's flags that makes signless storage signed.
const SIGNED_FLAG: u32 = 1;

/// `!quant.any<...>` or `!quant.uniform<...>`: a stored number that stands for a real one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Quantized {
    /// How it is stored.
    pub storage: Storage,
    /// The float type that it stands for. Only `!quant.any` may lack one.
    pub expressed: Option<TypeId>,
    /// How the one maps to the other.
    pub scheme: Scheme,
}

/// How a quantized number is stored.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    /// The type as it is written: an integer, a narrow float or a [`Quantile`]. `None` for the
    /// shorthand `u8`.
    pub written: Option<TypeId>,
    /// The builtin type of the stored numbers. An integer is unsigned or signless.
    pub element: TypeId,
    /// The values that are used.
    pub range: RangeInclusive<i64>,
    /// The first generation that has such storage: LLVM 22 has only integers.
    pub since: Syntax,
}

/// How stored numbers map to real ones.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// It is not said.
    Any,
    /// By the same parameters everywhere.
    PerTensor(Parameters),
    /// By parameters for each index along an axis.
    PerAxis {
        /// The axis.
        axis: u32,
        /// The parameters of each index.
        parameters: Box<[Parameters]>,
    },
    /// By parameters for each block of a tensor.
    PerBlock {
        /// Each axis that is divided, with the size of a block along it.
        blocks: Box<[(u32, i64)]>,
        /// The number of blocks along each axis.
        shape: Box<[i64]>,
        /// The parameters of each block, in row-major order.
        parameters: Box<[Parameters]>,
    },
}

/// A stored `x` stands for `(x - zero_point) * scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    /// An `f64`, except in [`Scheme::PerBlock`], where it has the expressed type.
    pub scale: ApFloat,
    /// The stored number that stands for zero.
    pub zero_point: i64,
}

/// The values that a type can store, if it is a storage type.
pub(crate) fn full_range(ty: Type<'_>) -> Option<RangeInclusive<i64>> {
    if let Some(quantile) = ty.downcast::<Quantile>() {
        return quantile
            .range
            .map(|[min, max]| min..=max)
            .or_else(|| full_range(ty.ctx().ty(quantile.storage)));
    }
    if let Some(format) = ty.as_float() {
        let largest = ApFloat::largest(format).to_f64() as i64;
        return [FloatFormat::F8E5M2, FloatFormat::F8E4M3FN, FloatFormat::F4E2M1FN]
            .contains(&format)
            .then(|| -largest..=largest);
    }
    let count = 1i64 << ty.as_integer().filter(|(width, _)| (1..=32).contains(width))?.0;
    Some(if ty.is_unsigned() { 0..=count - 1 } else { -count / 2..=count / 2 - 1 })
}

/// The float type that a quantized or calibrated element type stands for.
pub(crate) fn expressed_type(element: Type<'_>) -> Option<TypeId> {
    match element.downcast::<Quantized>() {
        Some(quantized) => quantized.expressed,
        None => Some(element.downcast::<Calibrated>()?.expressed),
    }
}

/// The format of a type that can be expressed.
pub(crate) fn expressed_format(ty: Type<'_>) -> Result<FloatFormat, String> {
    ty.as_float().ok_or_else(|| format!("a quantized type expresses a float, not '{ty}'"))
}

pub(crate) fn check_range<T: PartialOrd + std::fmt::Display>(min: T, max: T) -> Result<(), String> {
    ensure_valid!(min < max, "the range starts at {min}, but that must be less than its end, {max}")
}

pub(crate) fn checked_axis(axis: i64) -> Result<u32, String> {
    ensure_valid!(axis >= 0, "the quantized axis is {axis}, but axes count from 0")?;
    ensure_valid!(axis <= i32::MAX.into(), "the quantized axis is {axis}, but must fit an i32")?;
    Ok(axis as u32)
}

pub(crate) fn checked_block_size(size: i64) -> Result<i64, String> {
    ensure_valid!(size > 0, "a block has size {size}, but needs at least 1").map(|()| size)
}

impl Storage {
    /// Storage as `ty`, which uses all its values unless a range is given.
    pub(crate) fn new(
        ty: Type<'_>,
        is_shorthand: bool,
        range: Option<[i64; 2]>,
    ) -> Result<Self, String> {
        let ctx = ty.ctx();
        let full =
            full_range(ty).ok_or_else(|| format!("storage is {STORAGE_TYPES}, not '{ty}'"))?;
        let range = range.map_or(full.clone(), |[min, max]| min..=max);
        ensure_valid!(
            full.contains(range.start()) && full.contains(range.end()),
            "the range {range:?} is not within that of '{ty}', {full:?}"
        )?;
        let stored = ty.downcast::<Quantile>().map_or(ty, |quantile| ctx.ty(quantile.storage));
        let element = match stored.as_integer() {
            Some((width, Signedness::Signed)) => ctx.int_type(width),
            _ => stored.id(),
        };
        let since = if ty.is_integer() { Syntax::OLDEST } else { Syntax::Llvm23 };
        Ok(Self { written: (!is_shorthand).then(|| ty.id()), element, range, since })
    }

    /// From MLIR's parameters, in which `u8` is an `i8` without the flag for a sign.
    pub(crate) fn from_flags(
        flags: u32,
        ty: Type<'_>,
        [min, max]: [i64; 2],
    ) -> Result<Self, String> {
        check_range(min, max)?;
        let shorthand = ty.width().filter(|_| ty.is_signless() && flags & SIGNED_FLAG == 0);
        let unsigned = shorthand.map(|width| ty.ctx().integer_type(width, Signedness::Unsigned));
        Self::new(unsigned.map_or(ty, |id| ty.ctx().ty(id)), shorthand.is_some(), Some([min, max]))
    }

    pub(crate) fn flags(&self, ctx: &Context) -> u32 {
        if ctx.ty(self.element).is_unsigned() { 0 } else { SIGNED_FLAG }
    }

    /// The type that goes with the [`flags`](Self::flags).
    pub(crate) fn flagged_type(&self, ctx: &Context) -> TypeId {
        self.written.unwrap_or_else(|| ctx.int_type(self.width(ctx)))
    }

    pub(crate) fn width(&self, ctx: &Context) -> u32 {
        ctx.ty(self.element).width().unwrap_or(32)
    }
}

impl Parameters {
    pub(crate) fn new(scale: f64, zero_point: i64, expressed: FloatFormat) -> Result<Self, String> {
        let least = ApFloat::from_bits(expressed, 1).to_f64();
        let (most, name) = (ApFloat::largest(expressed).to_f64(), expressed.name());
        ensure_valid!(
            scale > 0.0 && (least..=most).contains(&scale),
            "the scale is {scale:e}, but a positive {name} is from {least:e} to {most:e}"
        )?;
        Ok(Self { scale: ApFloat::from_f64(FloatFormat::F64, scale), zero_point })
    }

    /// Those of a block are held as values of the expressed and the storage type.
    pub(crate) fn for_block(self, expressed: FloatFormat, storage_width: u32) -> Self {
        let spare_bits = 64u32.saturating_sub(storage_width).min(63);
        Self {
            scale: ApFloat::from_f64(expressed, self.scale.to_f64()),
            zero_point: self.zero_point << spare_bits >> spare_bits,
        }
    }
}
