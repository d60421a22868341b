//! Elementwise ops as a program on registers, each of which holds a block of a tensor in the first cache.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use tilir_ir::num::FloatFormat;
use tilir_numeric::Vectors;

use super::{Link, Place};
use crate::element::Element;
use crate::error::{EvalError, Result};
use crate::lane::Lane;
use crate::view::View;

/// The type in which a register holds its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lanes {
    Integer,
    Single,
    Double,
}

/// The Rust type of some [`Lanes`].
pub(crate) trait Word: Lane + Pod {
    const LANES: Lanes;
    const ELEMENT: Element = Self::LANES.element();
}

impl Word for i64 {
    const LANES: Lanes = Lanes::Integer;
}

impl Word for f32 {
    const LANES: Lanes = Lanes::Single;
}

impl Word for f64 {
    const LANES: Lanes = Lanes::Double;
}

impl Lanes {
    /// The narrowest lanes that hold every value of a type.
    pub fn of(element: Element) -> Self {
        match element {
            Element::Float(FloatFormat::F32 | FloatFormat::F16 | FloatFormat::BF16) => Self::Single,
            _ if element.is_integer() => Self::Integer,
            _ => Self::Double,
        }
    }

    /// The type that is stored just as the lanes are.
    pub const fn element(self) -> Element {
        match self {
            Self::Integer => Element::I64,
            Self::Single => Element::F32,
            Self::Double => Element::F64,
        }
    }

    pub fn width(self) -> usize {
        if self == Self::Single { 4 } else { 8 }
    }

    pub fn decode(self, element: Element, bytes: &[u8], lanes: &mut [u8]) {
        match self {
            Self::Integer => i64::decode(element, bytes, cast_slice_mut(lanes)),
            Self::Single => f32::decode(element, bytes, cast_slice_mut(lanes)),
            Self::Double => f64::decode(element, bytes, cast_slice_mut(lanes)),
        }
    }

    pub fn encode(self, element: Element, lanes: &[u8], bytes: &mut [u8]) {
        match self {
            Self::Integer => i64::encode(element, cast_slice(lanes), bytes),
            Self::Single => f32::encode(element, cast_slice(lanes), bytes),
            Self::Double => f64::encode(element, cast_slice(lanes), bytes),
        }
    }
}

/// A value of a program. Its lanes are those [of](Lanes::of) its type, and hold only values that the type has.
#[derive(Clone, Copy)]
pub(crate) struct Register {
    pub(super) id: usize,
    pub element: Element,
}

/// Computes a block of lanes from those of three operands.
pub(super) type Loop = Box<dyn Fn(Vectors, [&[u8]; 3], &mut [u8]) -> Result<()> + Send + Sync>;

pub(super) enum Operation {
    /// What the step's producer has computed.
    Produced,
    Load(Place, View),
    /// Stores the operand as the given type, and reads that back.
    Convert(Register, Element),
    Apply([Register; 3], Loop),
    /// Arithmetic in `f32`, with its first operand.
    Link(Register, Link<Register>),
}

pub(super) struct Instruction {
    pub operation: Operation,
    pub element: Element,
    /// Whether a NaN in the result is one that was read. Any other gets fixed bits when it is stored.
    pub keeps_nans: bool,
}

/// Instructions in the order in which they run. Each has one result, whose id is its index.
#[derive(Default)]
pub(crate) struct Program {
    pub(super) instructions: Vec<Instruction>,
}

impl Program {
    pub(super) fn push(&mut self, operation: Operation, element: Element) -> Register {
        let keeps_nans = matches!(operation, Operation::Load(..));
        self.instructions.push(Instruction { operation, element, keeps_nans });
        Register { id: self.instructions.len() - 1, element }
    }

    /// Rounds floats, wraps integers, or makes integers of floats, as storing them as `element` does.
    pub fn convert(&mut self, value: Register, element: Element) -> Register {
        match (value.element, element) {
            (from, to) if from == to => value,
            (Element::Signed(from), Element::Signed(to)) if from < to => {
                self.retyped(value, element)
            }
            (from, Element::F64) if Lanes::of(from) == Lanes::Single => {
                self.unary(value, element, |value: f32| f64::from(value))
            }
            _ => self.push(Operation::Convert(value, element), element),
        }
    }

    /// The same lanes as a type that holds all their values.
    pub fn retyped(&mut self, value: Register, element: Element) -> Register {
        debug_assert_eq!(Lanes::of(value.element), Lanes::of(element));
        Register { element, ..value }
    }

    /// The value with the bits that it would be stored as, which only matters to ops that move bits.
    pub fn as_stored(&mut self, value: Register) -> Register {
        match self.instructions[value.id].keeps_nans || value.element.is_integer() {
            true => value,
            false => self.push(Operation::Convert(value, value.element), value.element),
        }
    }

    /// Says that a result only moves the bits of operands that are [as stored](Self::as_stored).
    pub fn keep_nans(&mut self, value: Register) {
        self.instructions[value.id].keeps_nans = true;
    }

    /// Computes in `f32` lanes. Neighbouring links share one pass.
    pub fn link(&mut self, first: Register, link: Link<Register>) -> Register {
        self.push(Operation::Link(first, link), Element::F32)
    }

    /// Applies `usual` to each element in a vectorized loop, and then `rare` wherever that gave nothing.
    /// Both give values that `element` has. `usual` must be inlined, and must not branch.
    #[inline]
    pub fn apply<A: Word, B: Word, C: Word, R: Word>(
        &mut self,
        operands: [Register; 3],
        element: Element,
        usual: impl Fn(A, B, C) -> Option<R> + Copy + Send + Sync + 'static,
        rare: impl Fn(A, B, C) -> Result<R> + Send + Sync + 'static,
    ) -> Register {
        debug_assert_eq!(operands.map(|it| Lanes::of(it.element)), [A::LANES, B::LANES, C::LANES]);
        debug_assert_eq!(Lanes::of(element), R::LANES);
        let run = move |vectors: Vectors, [first, second, third]: [&[u8]; 3], out: &mut [u8]| {
            let out: &mut [R] = cast_slice_mut(out);
            let operands: (&[A], &[B], &[C]) =
                (cast_slice(first), cast_slice(second), cast_slice(third));
            let is_done = vectors.run(
                #[inline(always)]
                || apply_usual(operands.0, operands.1, operands.2, out, usual),
            );
            if !is_done {
                for (index, slot) in out.iter_mut().enumerate() {
                    let (a, b, c) = (operands.0[index], operands.1[index], operands.2[index]);
                    if usual(a, b, c).is_none() {
                        *slot = rare(a, b, c)?;
                    }
                }
            }
            Ok(())
        };
        self.push(Operation::Apply(operands, Box::new(run)), element)
    }

    /// Applies a function that may break a REQUIRE.
    #[inline]
    pub fn try_ternary<A: Word, B: Word, C: Word, R: Word, E: Into<EvalError>>(
        &mut self,
        operands: [Register; 3],
        element: Element,
        function: impl Fn(A, B, C) -> Result<R, E> + Copy + Send + Sync + 'static,
    ) -> Register {
        self.apply(
            operands,
            element,
            #[inline(always)]
            move |a, b, c| function(a, b, c).ok(),
            move |a, b, c| function(a, b, c).map_err(E::into),
        )
    }

    #[inline]
    pub fn try_binary<T: Word, R: Word, E: Into<EvalError>>(
        &mut self,
        [left, right]: [Register; 2],
        element: Element,
        function: impl Fn(T, T) -> Result<R, E> + Copy + Send + Sync + 'static,
    ) -> Register {
        self.try_ternary(
            [left, right, right],
            element,
            #[inline(always)]
            move |left, right, _: T| function(left, right),
        )
    }

    #[inline]
    pub fn try_unary<T: Word, R: Word, E: Into<EvalError>>(
        &mut self,
        value: Register,
        element: Element,
        function: impl Fn(T) -> Result<R, E> + Copy + Send + Sync + 'static,
    ) -> Register {
        self.try_binary(
            [value; 2],
            element,
            #[inline(always)]
            move |value, _| function(value),
        )
    }

    #[inline]
    pub fn ternary<A: Word, B: Word, C: Word, R: Word>(
        &mut self,
        operands: [Register; 3],
        element: Element,
        function: impl Fn(A, B, C) -> R + Copy + Send + Sync + 'static,
    ) -> Register {
        self.apply(
            operands,
            element,
            #[inline(always)]
            move |a, b, c| Some(function(a, b, c)),
            |_, _, _| unreachable!("every element has a value"),
        )
    }

    #[inline]
    pub fn binary<T: Word, R: Word>(
        &mut self,
        [left, right]: [Register; 2],
        element: Element,
        function: impl Fn(T, T) -> R + Copy + Send + Sync + 'static,
    ) -> Register {
        self.ternary(
            [left, right, right],
            element,
            #[inline(always)]
            move |left, right, _: T| function(left, right),
        )
    }

    #[inline]
    pub fn unary<T: Word, R: Word>(
        &mut self,
        value: Register,
        element: Element,
        function: impl Fn(T) -> R + Copy + Send + Sync + 'static,
    ) -> Register {
        self.binary(
            [value; 2],
            element,
            #[inline(always)]
            move |value, _| function(value),
        )
    }
}

/// Says whether every element got a value. As parameters, the slices and what `usual` holds are known not to overlap
/// `out`, without which the loop is not vectorized.
#[inline(always)]
fn apply_usual<A: Copy, B: Copy, C: Copy, R: Default>(
    first: &[A],
    second: &[B],
    third: &[C],
    out: &mut [R],
    usual: impl Fn(A, B, C) -> Option<R>,
) -> bool {
    // A flag would get mixed up with the conditions in `usual`, and the loop would not be vectorized.
    let mut missing = 0u64;
    for (((slot, &a), &b), &c) in out.iter_mut().zip(first).zip(second).zip(third) {
        let result = usual(a, b, c);
        missing = missing.wrapping_add(result.is_none().into());
        *slot = result.unwrap_or_default();
    }
    missing == 0
}
