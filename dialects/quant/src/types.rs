//! What the dialect's types hold.

use std::ops::RangeInclusive;

use tilir_ir::Part;
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_ir::types::DialectType;

use crate::print;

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

/// `!quant.calibrated<f32<-1.0:1.0>>`: a real number whose range has been measured.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Calibrated {
    /// The float type.
    pub expressed: TypeId,
    /// The least value, as an `f64`.
    pub min: ApFloat,
    /// The greatest value, as an `f64`.
    pub max: ApFloat,
}

/// `!quant.quantile<ui4:f16, {...}>`: a storage type whose numbers index a table.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Quantile {
    /// The type of the indices.
    pub storage: TypeId,
    /// The type of the table's values.
    pub expressed: TypeId,
    /// The table, as `f64`s.
    pub values: Box<[ApFloat]>,
    /// The indices that are used, if it is not all.
    pub range: Option<RangeInclusive<i64>>,
}

/// The values that a type can store, if it is a storage type.
pub(crate) fn full_range(ty: Type<'_>) -> Option<RangeInclusive<i64>> {
    if let Some(quantile) = ty.downcast::<Quantile>() {
        return quantile.range.clone().or_else(|| full_range(ty.ctx().ty(quantile.storage)));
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

impl DialectType for Quantized {
    fn dialect(&self) -> &'static str {
        "quant"
    }

    fn print(&self, p: &mut Printer<'_>) {
        print::quantized(p, self);
    }

    fn storage_type(&self) -> Option<TypeId> {
        Some(self.storage.element)
    }

    fn since(&self) -> Syntax {
        self.storage.since
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        self.storage.written.iter().chain(&self.expressed).for_each(|&ty| visit(Part::Type(ty)));
    }
}

impl DialectType for Calibrated {
    fn dialect(&self) -> &'static str {
        "quant"
    }

    fn print(&self, p: &mut Printer<'_>) {
        print::calibrated(p, self);
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.expressed));
    }
}

impl DialectType for Quantile {
    fn dialect(&self) -> &'static str {
        "quant"
    }

    fn print(&self, p: &mut Printer<'_>) {
        print::quantile(p, self);
    }

    fn since(&self) -> Syntax {
        Syntax::Llvm23
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.storage));
        visit(Part::Type(self.expressed));
    }
}
