//! Predicates and flags.

use std::cmp::Ordering;

use tilir_ir::num::{ApFloat, ApInt, Number, RoundingMode};
use tilir_ir::{TypeId, enum_attr, flags_attr};

enum_attr! {
    /// What `arith.cmpi` tests.
    CmpIPredicate: Integer(TypeId::I64) {
        Eq = 0 "eq",
        Ne = 1 "ne",
        Slt = 2 "slt",
        Sle = 3 "sle",
        Sgt = 4 "sgt",
        Sge = 5 "sge",
        Ult = 6 "ult",
        Ule = 7 "ule",
        Ugt = 8 "ugt",
        Uge = 9 "uge",
    }

    /// What `arith.cmpf` tests. With a NaN, those that start with `o` fail and those with `u` hold.
    CmpFPredicate: Integer(TypeId::I64) {
        AlwaysFalse = 0 "false",
        Oeq = 1 "oeq",
        Ogt = 2 "ogt",
        Oge = 3 "oge",
        Olt = 4 "olt",
        Ole = 5 "ole",
        One = 6 "one",
        Ord = 7 "ord",
        Ueq = 8 "ueq",
        Ugt = 9 "ugt",
        Uge = 10 "uge",
        Ult = 11 "ult",
        Ule = 12 "ule",
        Une = 13 "une",
        Uno = 14 "uno",
        AlwaysTrue = 15 "true",
    }

    /// How an op rounds. Without one, it rounds to the nearest value, ties to even.
    Rounding: Integer(TypeId::I32) {
        ToNearestEven = 0 "to_nearest_even",
        Downward = 1 "downward",
        Upward = 2 "upward",
        TowardZero = 3 "toward_zero",
        ToNearestAway = 4 "to_nearest_away",
    }
}

flags_attr! {
    /// The readings of an op's bits, signed and unsigned, under which wrapping gives poison.
    IntegerOverflowFlags: Angled("arith.overflow"), separated by ", " {
        NONE = 0 "none",
        NSW = 1 "nsw",
        NUW = 2 "nuw",
    }

    /// What a float op may assume, and how a rewrite may change its result.
    FastMathFlags: Angled("arith.fastmath"), separated by "," {
        NONE = 0 "none",
        REASSOC = 1 "reassoc",
        NNAN = 2 "nnan",
        NINF = 4 "ninf",
        NSZ = 8 "nsz",
        ARCP = 16 "arcp",
        CONTRACT = 32 "contract",
        AFN = 64 "afn",
        FAST = 127 "fast",
    }
}

impl CmpIPredicate {
    /// Whether it reads its operands as signed.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// Whether it holds of operands in this order.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// Whether it holds of two integers.
    pub fn holds(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        self.accepts(if self.is_signed() { lhs.cmp_signed(rhs) } else { lhs.cmp_unsigned(rhs) })
    }

    /// The predicate that accepts the orders that `accepts` does, unless that is all or none.
    pub fn accepting(signed: bool, accepts: impl Fn(Ordering) -> bool) -> Option<Self> {
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let candidates = Self::ALL
            .iter()
            .filter(|it| matches!(it, Self::Eq | Self::Ne) || it.is_signed() == signed);
        candidates
            .copied()
            .find(|it| orders.iter().all(|&order| it.accepts(order) == accepts(order)))
    }

    /// The predicate that holds exactly where this one does not.
    pub fn inverse(self) -> Self {
        Self::accepting(self.is_signed(), |order| !self.accepts(order))
            .expect("every predicate has an inverse")
    }

    /// The predicate that gives the same result with the operands exchanged.
    pub fn swapped(self) -> Self {
        Self::accepting(self.is_signed(), |order| self.accepts(order.reverse()))
            .expect("every predicate has a mirror")
    }
}

impl CmpFPredicate {
    /// Whether it holds of operands in this order; `None` stands for a NaN among them.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self >= Self::Ueq };
        match self {
            Self::AlwaysFalse | Self::Uno => false,
            Self::AlwaysTrue | Self::Ord => true,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::One | Self::Une => order.is_ne(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
        }
    }

    /// Whether it holds of two floats.
    pub fn holds(self, lhs: &ApFloat, rhs: &ApFloat) -> bool {
        self.accepts(lhs.compare(rhs))
    }
}

impl FastMathFlags {
    /// Whether the flags promise that no operand or result is such a number, so that it gives poison.
    #[inline]
    pub fn rules_out(self, number: &Number) -> bool {
        number.as_float().is_some_and(|value| {
            self.contains(Self::NNAN) && value.is_nan()
                || self.contains(Self::NINF) && value.is_infinite()
        })
    }
}

impl From<Rounding> for RoundingMode {
    fn from(rounding: Rounding) -> Self {
        match rounding {
            Rounding::ToNearestEven => Self::NearestEven,
            Rounding::Downward => Self::Downward,
            Rounding::Upward => Self::Upward,
            Rounding::TowardZero => Self::TowardZero,
            Rounding::ToNearestAway => Self::NearestAway,
        }
    }
}
