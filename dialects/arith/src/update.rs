//! The ways to combine a stored number with a new one, for atomic updates and reductions.

use tilir_ir::{OpDef, Type, TypeId, enum_attr};

use crate::ops::*;

enum_attr! {
    /// How a stored number and a new one are combined: by the op of that name, or by taking the new one.
    AtomicRMWKind: Integer(TypeId::I64) {
        Addf = 0 "addf",
        Addi = 1 "addi",
        Andi = 2 "andi",
        Assign = 3 "assign",
        Maximumf = 4 "maximumf",
        Maxnumf = 5 "maxnumf",
        Maxs = 6 "maxs",
        Maxu = 7 "maxu",
        Minimumf = 8 "minimumf",
        Minnumf = 9 "minnumf",
        Mins = 10 "mins",
        Minu = 11 "minu",
        Mulf = 12 "mulf",
        Muli = 13 "muli",
        Ori = 14 "ori",
        Xori = 15 "xori",
    }
}

impl AtomicRMWKind {
    /// The op that combines the numbers; `None` for `assign`.
    pub fn op(self) -> Option<&'static OpDef> {
        Some(match self {
            Self::Assign => return None,
            Self::Addf => &ADDF,
            Self::Addi => &ADDI,
            Self::Andi => &ANDI,
            Self::Maximumf => &MAXIMUMF,
            Self::Maxnumf => &MAXNUMF,
            Self::Maxs => &MAXSI,
            Self::Maxu => &MAXUI,
            Self::Minimumf => &MINIMUMF,
            Self::Minnumf => &MINNUMF,
            Self::Mins => &MINSI,
            Self::Minu => &MINUI,
            Self::Mulf => &MULF,
            Self::Muli => &MULI,
            Self::Ori => &ORI,
            Self::Xori => &XORI,
        })
    }

    /// Whether it can combine numbers of a type.
    pub fn accepts(self, ty: Type<'_>) -> bool {
        self.op().map_or(ty.is_signless() || ty.is_float(), |op| {
            (op.signature.operands[0].constraint.accepts)(ty)
        })
    }
}
