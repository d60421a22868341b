//! The types of the elements in memory.

use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::FloatFormat;
use tilir_ir::{Op, Type};
use tilir_pto::{PackedFloat, element_bytes};

use crate::narrow::Narrow;

/// The type of the elements of a tile or a view, or behind a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    /// Its bytes: 1, 2, 4 or 8.
    pub size: usize,
    /// The number that it holds, if builtin has such numbers.
    pub number: Option<ElementType>,
    /// Or else its format, if it is one that conversions and products take.
    pub(crate) narrow: Option<Narrow>,
}

impl Element {
    /// A byte that is only moved.
    pub(crate) const BYTE: Self = Self { size: 1, number: None, narrow: None };

    /// How values of a type are kept in memory, if they can be.
    pub fn of(ty: Type<'_>) -> Option<Self> {
        let number = match ty.downcast::<PackedFloat>() {
            Some(PackedFloat::F8E8M0) => Some(ElementType::Float(FloatFormat::F8E8M0FNU)),
            Some(_) => None,
            None if ty.is_shaped() => return None,
            None => ElementType::of(ty),
        };
        let size = number.map(ElementType::size).or_else(|| Some(element_bytes(ty)? as usize))?;
        let narrow = match ty.downcast::<PackedFloat>() {
            Some(PackedFloat::HiF8) => Some(Narrow::HiF8),
            Some(PackedFloat::F4E2M1x2) => Some(Narrow::E2M1),
            Some(PackedFloat::F4E1M2x2) => Some(Narrow::E1M2),
            _ => None,
        };
        (size <= 8).then_some(Self { size, number, narrow })
    }

    /// As [`of`](Self::of), for a type that `op` needs.
    pub(crate) fn required(op: Op<'_>, ty: Type<'_>) -> Result<Self> {
        Self::of(ty).ok_or_else(|| {
            op.error(format_args!("is not simulated on elements of type '{ty}'")).into()
        })
    }

    /// The number that `op` computes with.
    pub(crate) fn arithmetic(self, op: Op<'_>) -> Result<ElementType> {
        self.number.ok_or_else(|| op.error("is not simulated on packed floats").into())
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self.number, Some(ElementType::Float(_)))
    }

    /// Whether it is two 4-bit floats.
    pub(crate) fn is_pair(self) -> bool {
        matches!(self.narrow, Some(Narrow::E2M1 | Narrow::E1M2))
    }
}

impl From<ElementType> for Element {
    fn from(number: ElementType) -> Self {
        Self { size: number.size(), number: Some(number), narrow: None }
    }
}
