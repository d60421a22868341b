//! Reading the bodies and the bounds of verified ops.

use tilir_arith::{ADDI, IntegerOverflowFlags, WrappingOp};
pub(crate) use tilir_cf::bodies::{body, end};
use tilir_ir::num::ApInt;
use tilir_ir::prelude::*;
use tilir_shaped::mixed::{self, Mixed};

use crate::{Condition, For, Forall, If, IndexSwitch, Parallel, While};

/// The range of one induction variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimension {
    /// Its first value.
    pub lower: Mixed,
    /// The value that it stays below.
    pub upper: Mixed,
    /// What is added each time.
    pub step: Mixed,
    /// Whether the three are read as unsigned.
    pub is_unsigned: bool,
}

impl Dimension {
    fn of_values(lower: Value<'_>, upper: Value<'_>, step: Value<'_>, is_unsigned: bool) -> Self {
        let [lower, upper, step] = [lower, upper, step].map(|value| Mixed::Dynamic(value.id()));
        Self { lower, upper, step, is_unsigned }
    }

    /// How many values the variable takes, if that is known.
    pub fn trip_count(self, ir: &Ir) -> Option<u128> {
        let number = |entry: Mixed| match entry {
            Mixed::Static(number) => Some(number.into()),
            Mixed::Dynamic(value) => self.read(ir.value(value).constant()?.as_int()?),
        };
        let distance = match (number(self.lower), number(self.upper)) {
            _ if self.lower == self.upper => 0,
            (Some(lower), Some(upper)) => upper.checked_sub(lower)?,
            (Some(0), None) if self.upper == self.step => return Some(1),
            _ => self.added_to_lower(ir)?,
        };
        if distance <= 0 {
            return Some(0);
        }
        Some(
            distance
                .unsigned_abs()
                .div_ceil(number(self.step).filter(|&step| step > 0)?.unsigned_abs()),
        )
    }

    fn read(self, bits: &ApInt) -> Option<i128> {
        if self.is_unsigned { bits.to_u128()?.try_into().ok() } else { bits.to_i128() }
    }

    /// The constant `c`, if the upper bound is `lower + c` and the sum does not wrap.
    fn added_to_lower(self, ir: &Ir) -> Option<i128> {
        let (Mixed::Dynamic(lower), Mixed::Dynamic(upper)) = (self.lower, self.upper) else {
            return None;
        };
        let sum =
            ir.value(upper).defined_by(&ADDI).map(WrappingOp).filter(|sum| sum.lhs() == lower)?;
        let needed =
            if self.is_unsigned { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
        self.read(sum.rhs().constant()?.as_int()?).filter(|_| sum.overflow().contains(needed))
    }
}

tilir_cf::loop_accessors!(For);

impl For<'_> {
    /// How often the body runs, if that is known.
    pub fn trip_count(self) -> Option<u128> {
        let is_unsigned = self.unsigned_cmp().is_some();
        Dimension::of_values(self.lower_bound(), self.upper_bound(), self.step(), is_unsigned)
            .trip_count(self.0.ir())
    }
}

impl<'a> If<'a> {
    /// The values that the first region yields, each with that of the second.
    pub fn yielded(self) -> impl Iterator<Item = (Value<'a>, Value<'a>)> + Clone {
        let otherwise = self.else_region().entry().and_then(Block::last_op);
        end(self.then_region()).operands().zip(otherwise.into_iter().flat_map(Op::operands))
    }
}

impl<'a> While<'a> {
    /// The terminator of the first region.
    pub fn condition(self) -> Condition<'a> {
        Condition(end(self.before()))
    }
}

impl IndexSwitch<'_> {
    /// The index of the region that runs for a value; the default is region 0.
    pub fn region_for(self, value: i64) -> usize {
        self.cases().iter().position(|&case| case == value).map_or(0, |case| case + 1)
    }
}

impl<'a> Parallel<'a> {
    /// The block that runs for each point; its arguments are the induction variables.
    pub fn body(self) -> Block<'a> {
        body(self.region())
    }

    /// The range of each induction variable.
    pub fn dimensions(self) -> Vec<Dimension> {
        let bounds = self.lower_bound().zip(self.upper_bound()).zip(self.step());
        bounds
            .map(|((lower, upper), step)| {
                Dimension::of_values(lower, upper, step, self.unsigned_cmp().is_some())
            })
            .collect()
    }
}

impl<'a> Forall<'a> {
    /// The block that each thread runs.
    pub fn body(self) -> Block<'a> {
        body(self.region())
    }

    /// The arguments that tell a thread its point.
    pub fn induction_variables(self) -> Values<'a> {
        self.body().arguments().slice(0..self.static_step().len())
    }

    /// The arguments that stand for the shared tensors.
    pub fn shared(self) -> Values<'a> {
        self.body().arguments().slice(self.static_step().len()..usize::MAX)
    }

    /// The ops with which a thread fills the shared tensors.
    pub fn insertions(self) -> impl Iterator<Item = Op<'a>> + Clone {
        end(self.region()).children()
    }

    /// The lower bounds, the upper bounds and the steps.
    pub(crate) fn bounds(self) -> [mixed::MixedList; 3] {
        [
            mixed::join(self.static_lower_bound(), self.dynamic_lower_bound()),
            mixed::join(self.static_upper_bound(), self.dynamic_upper_bound()),
            mixed::join(self.static_step(), self.dynamic_step()),
        ]
    }

    /// The range of each induction variable.
    pub fn dimensions(self) -> Vec<Dimension> {
        let [lowers, uppers, steps] = self.bounds();
        let bounds = lowers.into_iter().zip(uppers).zip(steps);
        bounds
            .map(|((lower, upper), step)| Dimension { lower, upper, step, is_unsigned: false })
            .collect()
    }
}
