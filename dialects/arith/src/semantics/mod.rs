//! What each op computes on one element. The folders and the interpreter both use it.

pub(crate) mod cast;
pub(crate) mod float;
pub(crate) mod int;

use tilir_ir::attrs::AttrKind;
use tilir_ir::decl::AttrForm;
pub use tilir_ir::num::Number;
use tilir_ir::num::{ApFloat, ApInt, FloatFormat, RoundingMode};
use tilir_ir::{AttrClass, AttrId, Context, Op, OpDef, OpState, Type, TypeId};

use crate::{FastMathFlags, IntegerOverflowFlags, Rounding};

/// What an op gives for one element, from operands that are not poison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The result.
    Value(Number),
    /// The result of a conversion between float formats that lost something. Targets differ on
    /// such conversions, so they are not folded.
    Lossy(Number),
    /// Poison, because a flag such as `nsw` made a promise that the operands break. The number is
    /// the result without that flag, which may stand in for the poison.
    Violates(Number),
    /// Poison.
    Poison,
    /// Undefined behaviour: a division by zero, or one that overflows.
    Undefined,
}

impl Outcome {
    #[inline]
    fn of(number: impl Into<Number>) -> Self {
        Self::Value(number.into())
    }

    /// The same result, which is poison if `is_violated`.
    #[inline]
    fn violating(self, is_violated: bool) -> Self {
        match self {
            Self::Value(number) if is_violated => Self::Violates(number),
            Self::Lossy(_) if is_violated => Self::Poison,
            other => other,
        }
    }
}

/// Everything but its operands that an op's result depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Params {
    pub overflow: IntegerOverflowFlags,
    pub fastmath: FastMathFlags,
    pub rounding: Option<Rounding>,
    /// `exact` or `nneg`; no op has both.
    pub promise: bool,
    pub predicate: u64,
}

impl Params {
    /// Tells the attributes apart by their kinds, which spares a search by name for each op.
    #[inline]
    pub fn of(op: Op<'_>) -> Self {
        let mut params = Self::default();
        for attr in op.slots().iter().flatten().map(|&id| op.ctx().attr(id)) {
            match attr.kind() {
                AttrKind::Unit => params.promise = true,
                AttrKind::Integer { ty: TypeId::I64, value } => {
                    params.predicate = value.to_u64().unwrap_or_default()
                }
                AttrKind::Integer { .. } => params.rounding = Rounding::decode(attr),
                _ => {
                    params.overflow = IntegerOverflowFlags::decode(attr).unwrap_or(params.overflow);
                    params.fastmath = FastMathFlags::decode(attr).unwrap_or(params.fastmath);
                }
            }
        }
        params
    }

    /// Gives an op those of the flags that it has attributes for.
    pub fn set_on(&self, ctx: &Context, mut state: OpState) -> OpState {
        for (slot, attr) in state.slots.iter_mut().zip(state.def.signature.attrs) {
            let (def, bits) = match attr.form {
                AttrForm::Enum(def) if def == IntegerOverflowFlags::def() => {
                    (def, Some(self.overflow.bits()))
                }
                AttrForm::Enum(def) if def == FastMathFlags::def() => {
                    (def, Some(self.fastmath.bits()))
                }
                AttrForm::Enum(def) if def == Rounding::def() => {
                    (def, self.rounding.map(Rounding::bits))
                }
                AttrForm::Enum(def) => (def, Some(self.predicate)),
                _ => {
                    *slot = self.promise.then_some(AttrId::UNIT);
                    continue;
                }
            };
            let is_empty_set = |&bits: &u64| bits == 0 && def.separator.is_some();
            *slot = bits.filter(|bits| !is_empty_set(bits)).map(|bits| def.encode(ctx, bits));
        }
        state
    }

    pub fn rounding_mode(&self) -> RoundingMode {
        self.rounding.map(RoundingMode::from).unwrap_or_default()
    }
}

/// The interface that gives an op its arithmetic.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Int(fn(&ApInt, &ApInt, &Params) -> Outcome),
    /// A division, whose divisor must not be zero or poison.
    Division(int::Division),
    /// One function for each of two results.
    IntPair([fn(&ApInt, &ApInt) -> ApInt; 2]),
    Float(fn(&ApFloat, &ApFloat, &Params) -> Outcome),
    FloatUnary(fn(&ApFloat) -> Outcome),
    IntToInt(fn(&ApInt, u32, &Params) -> Outcome),
    IntToFloat {
        signed: bool,
    },
    FloatToInt {
        signed: bool,
    },
    FloatToFloat,
    Scaled(fn(&ApFloat, &ApFloat, FloatFormat, &Params) -> Outcome),
    Bitcast,
}

/// Computes the elements of one op's results.
#[derive(Clone, Copy, Debug)]
pub struct Evaluator<'a> {
    kernel: &'static Kernel,
    params: Params,
    element: Type<'a>,
}

impl<'a> Evaluator<'a> {
    /// The evaluator of a verified op. Every op of the dialect has one but `constant` and `select`.
    #[inline]
    pub fn of(op: Op<'a>) -> Option<Self> {
        Some(Self {
            kernel: op.interface()?,
            params: Params::of(op),
            element: op.result(0).ty().element(),
        })
    }

    /// The evaluator of a kind of op without flags, whose result has elements of the type `element`.
    pub fn without_flags(def: &OpDef, element: Type<'a>) -> Option<Self> {
        Some(Self { kernel: def.interface()?, params: Params::default(), element })
    }

    /// Whether a second operand that is poison or zero is undefined behaviour, whatever the first.
    /// In all other cases, poison in an operand makes the result poison.
    pub fn is_division(&self) -> bool {
        matches!(self.kernel, Kernel::Division(_))
    }

    /// An element of the result at index `result`, from that element of each operand.
    ///
    /// # Panics
    /// If the operands do not have the op's element types.
    pub fn apply(&self, result: usize, operands: &[Number]) -> Outcome {
        self.apply_to(result, &operands[0], operands.get(1))
    }

    /// As [`apply`](Self::apply), for operands that need not lie side by side.
    #[inline]
    pub(crate) fn apply_to(
        &self,
        result: usize,
        first: &Number,
        second: Option<&Number>,
    ) -> Outcome {
        use Number::{Float, Int};
        let (params, element) = (&self.params, self.element);
        let width = || element.width().expect("the op is verified");
        let format = || element.as_float().expect("the op is verified");
        let outcome = match (self.kernel, first, second) {
            (Kernel::Int(compute), Int(lhs), Some(Int(rhs))) => return compute(lhs, rhs, params),
            (Kernel::Division(division), Int(lhs), Some(Int(rhs))) => {
                return division.apply(lhs, rhs, params);
            }
            (Kernel::IntPair(results), Int(lhs), Some(Int(rhs))) => {
                return Outcome::of(results[result](lhs, rhs));
            }
            (Kernel::IntToInt(compute), Int(value), None) => {
                return compute(value, width(), params);
            }
            (Kernel::Float(compute), Float(lhs), Some(Float(rhs))) => compute(lhs, rhs, params),
            (Kernel::FloatUnary(compute), Float(value), None) => compute(value),
            (&Kernel::IntToFloat { signed }, Int(value), None) => {
                cast::int_to_float(value, signed, format(), params)
            }
            (&Kernel::FloatToInt { signed }, Float(value), None) => {
                cast::float_to_int(value, signed, width())
            }
            (Kernel::FloatToFloat, Float(value), None) => {
                cast::float_to_float(value, format(), params)
            }
            (Kernel::Scaled(compute), Float(value), Some(Float(scale))) => {
                compute(value, scale, format(), params)
            }
            (Kernel::Bitcast, value, None) => cast::bitcast(value, element),
            _ => panic!("{first:?} and {second:?} are not the operands of this op"),
        };
        self.check_fastmath([Some(first), second], outcome)
    }

    fn check_fastmath(&self, operands: [Option<&Number>; 2], outcome: Outcome) -> Outcome {
        let (Outcome::Value(result) | Outcome::Lossy(result)) = &outcome else { return outcome };
        let is_violated = operands
            .into_iter()
            .flatten()
            .chain([result])
            .any(|it| self.params.fastmath.rules_out(it));
        outcome.violating(is_violated)
    }
}
