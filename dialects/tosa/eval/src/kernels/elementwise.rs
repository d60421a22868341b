//! Elementwise arithmetic, logic, comparisons and activations, as instructions of a program.
//!
//! `f32`, `f16` and `bf16` are computed in `f32`, and other floats in `f64`, with the functions of `libm`. Each
//! result is rounded to its type, so it does not matter whether it is then stored.

use super::functions;
use super::scalar::{Bounds, Checked, Extremum, Violation};
use crate::element::Element;
use crate::error::{Result, require};
use crate::lane::Lane;
use crate::plan::{Clamp, Lanes, Link, Program, Register, Word};
use crate::tensor::Tensor;

/// Emits `$emit` for the operands in `f32` lanes or in `f64` lanes, which it sees as `$T`, and rounds to `$element`.
macro_rules! in_floats {
    ($program:ident, $operands:ident, $element:expr, |$T:ident| $emit:expr) => {{
        let (lanes, $operands) = $program.in_common_lanes($operands, $element);
        let result = if lanes == Lanes::Single {
            type $T = f32;
            $emit
        } else {
            type $T = f64;
            $emit
        };
        $program.convert(result, $element)
    }};
}

/// The functions of one real number.
#[derive(Clone, Copy)]
pub(crate) enum Function {
    Ceil,
    Floor,
    Exp,
    Log,
    Sin,
    Cos,
    Erf,
    Tanh,
    Sigmoid,
    Reciprocal,
    Rsqrt,
}

/// The ways to shift an integer.
#[derive(Clone, Copy)]
pub(crate) enum Shift {
    Left,
    LogicalRight,
    ArithmeticRight { round: bool },
}

/// The outcomes for which a comparison is true. With a NaN it never is.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub greater: bool,
    pub equal: bool,
}

impl Program {
    /// Floats in the lanes that an op with a result of `element` computes in.
    fn in_common_lanes<const N: usize>(
        &mut self,
        operands: [Register; N],
        element: Element,
    ) -> (Lanes, [Register; N]) {
        if Lanes::of(element) == Lanes::Single && operands.iter().all(|it| it.element == element) {
            return (Lanes::Single, operands);
        }
        (Lanes::Double, operands.map(|operand| self.convert(operand, Element::F64)))
    }

    /// Float arithmetic, which is `link` in `f32` lanes and `function` in `f64` lanes.
    fn arithmetic(
        &mut self,
        operands: [Register; 2],
        element: Element,
        link: fn(Register) -> Link<Register>,
        function: impl Fn(f64, f64) -> f64 + Copy + Send + Sync + 'static,
    ) -> Register {
        let result = match self.in_common_lanes(operands, element) {
            (Lanes::Single, [left, right]) => self.link(left, link(right)),
            (_, operands) => self.binary(operands, Element::F64, function),
        };
        self.convert(result, element)
    }

    pub fn function(&mut self, input: Register, function: Function, element: Element) -> Register {
        let (lanes, [x]) = self.in_common_lanes([input], element);
        let result = match lanes {
            Lanes::Single => self.single_function(x, function),
            _ => self.unary(x, Element::F64, move |x: f64| double_function(x, function)),
        };
        self.convert(result, element)
    }

    fn single_function(&mut self, x: Register, function: Function) -> Register {
        macro_rules! each {
            ($function:expr) => {
                self.unary(
                    x,
                    Element::F32,
                    #[inline(always)]
                    |x: f32| $function(x),
                )
            };
        }
        macro_rules! in_fours {
            ($function:path) => {
                self.link(
                    x,
                    Link::Apply(|vectors, values| {
                        vectors.run(
                            #[inline(always)]
                            || {
                                functions::apply(
                                    values,
                                    #[inline(always)]
                                    |x| $function(x),
                                )
                            },
                        );
                    }),
                )
            };
        }
        match function {
            Function::Ceil => each!(f32::ceil),
            Function::Floor => each!(f32::floor),
            Function::Exp => in_fours!(functions::exp),
            Function::Log => in_fours!(functions::log),
            Function::Erf => in_fours!(functions::erf),
            Function::Tanh => in_fours!(functions::tanh),
            Function::Sigmoid => in_fours!(functions::sigmoid),
            Function::Reciprocal => each!(f32::recip),
            Function::Rsqrt => each!(|x| double_function(f64::from(x), Function::Rsqrt) as f32),
            Function::Sin | Function::Cos => {
                let quarters = i64::from(matches!(function, Function::Cos));
                self.apply(
                    [x; 3],
                    Element::F32,
                    #[inline(always)]
                    move |x: f32, _: f32, _: f32| functions::turned_sine(x, quarters),
                    move |x, _, _| Ok(double_function(x.into(), function) as f32),
                )
            }
        }
    }

    pub fn abs(&mut self, input: Register, element: Element) -> Register {
        if !element.is_integer() {
            let input = [input];
            return in_floats!(self, input, element, |T| self.unary(input[0], T::ELEMENT, T::abs));
        }
        let bounds = Bounds::of(element);
        self.try_unary(input, element, move |value: i64| {
            if value < 0 { bounds.sub(0, value) } else { bounds.add(0, value) }
        })
    }

    pub fn negate(&mut self, input: Register, zero_points: [i64; 2], element: Element) -> Register {
        if !element.is_integer() {
            let input = [input];
            return in_floats!(self, input, element, |T| self.unary(
                input[0],
                T::ELEMENT,
                |x: T| -x
            ));
        }
        let (bounds, accumulator) =
            (Bounds::of(element), Bounds::of(Element::Signed(element.bits().max(32))));
        self.try_unary(input, element, move |value| -> Checked {
            let negated = accumulator.sub(0, accumulator.sub(value, zero_points[0])?)?;
            Ok(bounds.saturate(accumulator.add(negated, zero_points[1])?))
        })
    }

    /// Flips every bit, and so also negates a boolean.
    pub fn not(&mut self, input: Register, element: Element) -> Register {
        let flipped = self.unary(input, Element::I64, |value: i64| !value);
        self.convert(flipped, element)
    }

    pub fn clz(&mut self, input: Register, element: Element) -> Register {
        let bits = input.element.bits();
        let zeros = self.unary(input, Element::I64, move |value: i64| {
            i64::from((value << (64 - bits)).leading_zeros().min(bits))
        });
        self.convert(zeros, element)
    }

    /// `bounds` are the least and the largest value.
    pub fn clamp(&mut self, input: Register, bounds: &[Tensor; 2], ignore_nan: bool) -> Register {
        fn clamp<T: Word>(
            program: &mut Program,
            input: Register,
            bounds: &[Tensor; 2],
            ignore_nan: bool,
        ) -> Register {
            let [least, most] = bounds.each_ref().map(Tensor::first::<T>);
            program.unary(input, T::ELEMENT, move |value: T| {
                let raised = Extremum { largest: true, ignore_nan }.pick(value, least);
                Extremum { largest: false, ignore_nan }.pick(raised, most)
            })
        }
        let (element, input) = (input.element, [input]);
        if !element.is_integer() {
            let clamped = match self.in_common_lanes(input, element) {
                (Lanes::Single, [input]) => {
                    let bounds = bounds.each_ref().map(Tensor::first);
                    self.link(input, Link::Clamp(Clamp::new(bounds, ignore_nan)))
                }
                (_, [input]) => clamp::<f64>(self, input, bounds, ignore_nan),
            };
            return self.convert(clamped, element);
        }
        if element.bits() < 64 && element.range() == (bounds[0].first()..=bounds[1].first()) {
            return input[0];
        }
        let clamped = clamp::<i64>(self, input[0], bounds, false);
        match bounds.iter().all(|bound| element.range().contains(&bound.first())) {
            true => self.retyped(clamped, element),
            false => self.convert(clamped, element),
        }
    }

    pub fn add(&mut self, operands: [Register; 2], element: Element) -> Register {
        let bounds = Bounds::of(element);
        match element.is_integer() {
            true if operands.iter().all(|it| it.element.bits() <= 32) && element.bits() <= 32 => {
                self.try_binary(operands, element, move |left, right| {
                    bounds.add_to_small(left, right)
                })
            }
            true => self.try_binary(operands, element, move |left, right| bounds.add(left, right)),
            false => self.arithmetic(operands, element, Link::Add, |left, right| left + right),
        }
    }

    pub fn sub(&mut self, operands: [Register; 2], element: Element) -> Register {
        let bounds = Bounds::of(element);
        match element.is_integer() {
            true => self.try_binary(operands, element, move |left, right| bounds.sub(left, right)),
            false => self.arithmetic(operands, element, Link::Sub, |left, right| left - right),
        }
    }

    /// Without a shift, an integer product keeps its low bits.
    pub fn mul(
        &mut self,
        operands: [Register; 2],
        shift: i64,
        element: Element,
    ) -> Result<Register> {
        if shift == 0 && !element.is_integer() {
            return Ok(self.arithmetic(operands, element, Link::Mul, |left, right| left * right));
        } else if shift == 0 {
            let product = self.binary(operands, Element::I64, i64::wrapping_mul);
            return Ok(self.convert(product, element));
        }
        for Register { element: input, .. } in operands {
            require!(input == Element::I32, "has the shift {shift}, which must be 0 for {input}");
        }
        require!((0..=63).contains(&shift), "has the shift {shift}, which must be 0 to 63");
        // The rounding is added after all but one bit of the shift, since 2^62 and the largest product overflow.
        let bounds = Bounds::of(Element::I32);
        let product = self.try_binary(operands, Element::I32, move |left: i64, right| {
            bounds.add(0, (((left * right) >> (shift - 1)) + 1) >> 1)
        });
        Ok(self.convert(product, element))
    }

    pub fn intdiv(&mut self, operands: [Register; 2], element: Element) -> Register {
        let bounds = Bounds::of(element);
        self.try_binary(operands, element, move |left: i64, right| match right {
            0 => Err(Violation::DivisionByZero(left)),
            _ => bounds.check(left.checked_div(right).map_or(-i128::from(left), i128::from)),
        })
    }

    pub fn pow(&mut self, operands: [Register; 2], element: Element) -> Register {
        let is_narrow = Lanes::of(element) == Lanes::Single;
        let [base, exponent] = operands.map(|operand| self.convert(operand, Element::F64));
        let power = self.apply(
            [base, exponent, exponent],
            Element::F64,
            #[inline(always)]
            move |base, exponent, _: f64| common_power(base, exponent).filter(|_| is_narrow),
            |base, exponent, _| power(base, exponent),
        );
        self.convert(power, element)
    }

    pub fn extremum(
        &mut self,
        operands: [Register; 2],
        which: Extremum,
        element: Element,
    ) -> Register {
        if !element.is_integer() {
            return in_floats!(self, operands, element, |T| {
                self.binary(operands, T::ELEMENT, move |left: T, right| which.pick(left, right))
            });
        }
        let picked =
            self.binary(operands, Element::I64, move |left: i64, right| which.pick(left, right));
        self.convert(picked, element)
    }

    /// Combines integers or booleans bit by bit.
    pub fn bitwise(
        &mut self,
        operands: [Register; 2],
        element: Element,
        function: impl Fn(i64, i64) -> i64 + Copy + Send + Sync + 'static,
    ) -> Register {
        let bits = self.binary(operands, Element::I64, function);
        self.convert(bits, element)
    }

    pub fn shift(&mut self, operands: [Register; 2], kind: Shift, element: Element) -> Register {
        let bits = i64::from(element.bits());
        let unused = 64 - bits;
        let shifted = self.try_binary(operands, Element::I64, move |value: i64, by| {
            if !(0..bits).contains(&by) {
                return Err(Violation::Shift(by, element));
            }
            let signed = value << unused >> unused;
            Ok(match kind {
                Shift::Left => value << by,
                Shift::LogicalRight => ((value << unused) as u64 >> (unused + by)) as i64,
                Shift::ArithmeticRight { round: true } if by > 0 => {
                    (signed >> by) + (signed >> (by - 1) & 1)
                }
                Shift::ArithmeticRight { .. } => signed >> by,
            })
        });
        self.convert(shifted, element)
    }

    pub fn compare(&mut self, operands: [Register; 2], comparison: Comparison) -> Register {
        fn compare<T: Word>(
            program: &mut Program,
            operands: [Register; 2],
            Comparison { greater, equal }: Comparison,
        ) -> Register {
            program.binary(operands, Element::Bool, move |left: T, right| {
                i64::from((greater & (left > right)) | (equal & (left == right)))
            })
        }
        if operands[0].element.is_integer() {
            return compare::<i64>(self, operands, comparison);
        }
        match self.in_common_lanes(operands, operands[0].element) {
            (Lanes::Single, operands) => compare::<f32>(self, operands, comparison),
            (_, operands) => compare::<f64>(self, operands, comparison),
        }
    }

    /// Moves the bits of elements whose lanes have them all.
    pub fn select(&mut self, [condition, if_true, if_false]: [Register; 3]) -> Register {
        fn pick<T: Lane>(condition: i64, if_true: T, if_false: T) -> T {
            if condition != 0 { if_true } else { if_false }
        }
        let operands = [condition, self.as_stored(if_true), self.as_stored(if_false)];
        let picked = match Lanes::of(if_true.element) {
            Lanes::Integer => self.ternary(operands, if_true.element, pick::<i64>),
            Lanes::Single => self.ternary(operands, if_true.element, pick::<f32>),
            Lanes::Double => self.ternary(operands, if_true.element, pick::<f64>),
        };
        self.keep_nans(picked);
        picked
    }

    /// Looks bytes up, and interpolates 16-bit values between two of 513 entries.
    pub fn table(&mut self, input: Register, table: &Tensor, element: Element) -> Result<Register> {
        let input = self.convert(input, input.element.with_sign(false));
        let bits = input.element.bits();
        require!(bits == 8 || bits == 16, "looks up {}; a table takes i8 or i16", input.element);
        let size = if bits == 8 { 256 } else { 513 };
        require!(
            table.count() == size,
            "has a table of {} entries; {} needs {size}",
            table.count(),
            input.element
        );
        let entries = table.dense()?.values::<i64>();
        let found = if bits == 8 {
            let entries: [i64; 256] = entries.try_into().expect("the size was checked");
            self.lookup(input, table.element(), entries, |entries, value| {
                Ok(entries[usize::from(value as u8 ^ 0x80)])
            })
        } else {
            let entries: [i64; 513] = entries.try_into().expect("the size was checked");
            self.lookup(input, Element::I64, entries, |entries, value| {
                let index = usize::from((value as u16 ^ 0x8000) >> 7);
                let slope =
                    Bounds::of(Element::Signed(16)).sub(entries[index + 1], entries[index])?;
                Ok((entries[index] << 7).wrapping_add(slope * (value & 0x7F)))
            })
        };
        Ok(self.convert(found, element))
    }

    fn lookup<const SIZE: usize>(
        &mut self,
        input: Register,
        element: Element,
        entries: [i64; SIZE],
        find: impl Fn(&[i64; SIZE], i64) -> Checked + Copy + Send + Sync + 'static,
    ) -> Register {
        self.try_unary(input, element, move |value| find(&entries, value))
    }
}

#[inline(always)]
fn double_function(x: f64, function: Function) -> f64 {
    match function {
        Function::Ceil => x.ceil(),
        Function::Floor => x.floor(),
        Function::Exp => libm::exp(x),
        Function::Log => libm::log(x),
        Function::Sin => libm::sin(x),
        Function::Cos => libm::cos(x),
        Function::Erf => libm::erf(x),
        Function::Tanh => libm::tanh(x),
        Function::Sigmoid => 1.0 / (1.0 + libm::exp(-x)),
        Function::Reciprocal => x.recip(),
        Function::Rsqrt => x.sqrt().recip(),
    }
}

/// The squares, cubes and roots that exporters write as powers. They are exact enough to be rounded to `f32`.
#[inline(always)]
fn common_power(base: f64, exponent: f64) -> Option<f64> {
    let (is_root, square) = ((exponent == 0.5) & (base > 0.0), base * base);
    let power = match exponent {
        2.0 => square,
        3.0 => square * base,
        _ => base.sqrt(),
    };
    (base.is_finite() & ((exponent == 2.0) | (exponent == 3.0) | is_root)).then_some(power)
}

/// The specification also rules out a negative base with a whole exponent, but exporters write `x * x * x` so.
fn power(base: f64, exponent: f64) -> Result<f64> {
    let defined =
        base > 0.0 || (base == 0.0 && exponent > 0.0) || (base < 0.0 && exponent.fract() == 0.0);
    require!(
        defined && base.is_finite() && exponent.is_finite(),
        "raises {base} to the power {exponent}; both must be finite, a base of zero needs a positive exponent, \
         and a negative base a whole one"
    );
    Ok(libm::pow(base, exponent))
}
