//! The fast way to run a structured op on tensors: each op of the body computes [`LANES`] elements of the output at
//! once. Each element still sees its reduction in order, so the results are those of [`points`](super::points).
//!
//! Anything unusual gives `None`, and the op is then run point by point: a map that is not linear, a body with other
//! ops than arithmetic and `tensor.extract`, poison in a tensor, or undefined behaviour.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_arith::{self as arith, Outcome};
use tilir_ir::affine::{AffineExpr, AffineKind, AffineOp};
use tilir_ir::interpret::{Array, Datum, ElementType, MAX_ELEMENTS, Step};
use tilir_ir::num::{ApFloat, ApInt, Number};
use tilir_ir::rewrite::require;
use tilir_ir::{Op, Shape, Value, ValueId};

use super::kernels::{self, Bits, Kernel, LANES, Widths, mask, signed};
use super::{Nest, advance};
use crate::indexing::projected_loops;
use crate::{INDEX, IndexOp, YIELD};

#[derive(Clone, Copy)]
struct Register {
    bits: Bits,
    /// One bit for each lane.
    poison: u64,
    element: ElementType,
}

/// A number that is linear in the loops: the position of an operand's element, or a `linalg.index`.
#[derive(Clone)]
struct Linear {
    start: i64,
    steps: Shape,
}

/// The elements of a tensor that has no poison.
struct Source {
    bytes: Arc<Vec<u8>>,
    shape: Shape,
    /// Those of a splat are 0.
    strides: Shape,
}

enum Action<'a> {
    /// Takes the value of a stream.
    Index(usize),
    /// Takes the element at the position in a stream.
    Load(Source, usize),
    Extract(Source),
    Select,
    Arith(arith::Evaluator<'a>, usize, Option<Kernel>),
    Math(tilir_math::Function, usize),
}

struct Instruction<'a> {
    action: Action<'a>,
    /// They come before the result.
    operands: SmallVec<[usize; 3]>,
    result: usize,
}

/// The values of each [`Linear`] in the lanes, and what the reductions add to them all.
#[derive(Default)]
struct Streams {
    lanes: Vec<[i64; LANES]>,
    shifts: Vec<i64>,
}

#[derive(Default)]
struct Program<'a> {
    registers: Vec<Register>,
    /// Whether each register is the same at every point.
    is_fixed: Vec<bool>,
    of_value: HashMap<ValueId, usize>,
    linears: Vec<Linear>,
    /// What loads the outputs before their reductions start.
    prologue: Vec<Instruction<'a>>,
    body: Vec<Instruction<'a>>,
}

struct Output {
    argument: usize,
    yielded: usize,
    stream: usize,
    shape: Shape,
    bytes: Vec<u8>,
}

pub(super) fn run<'a>(nest: &Nest<'a>, step: &mut Step<'a>) -> Option<Vec<Array>> {
    let (op, sizes) = (nest.op, &nest.sizes);
    require(!op.is_on_memrefs() && !sizes.contains(&0))?;
    let parallel = projected_loops(nest.maps.get(op.inputs().len())?)?;
    let reduced: Shape = (0..sizes.len() as i64).filter(|at| !parallel.contains(at)).collect();
    let (mut program, mut outputs) = Program::of(nest, step, &parallel)?;

    let (mut elements, mut terms) = (
        Walk::new(&program.linears, sizes, &parallel),
        Walk::new(&program.linears, sizes, &reduced),
    );
    let mut streams = Streams {
        lanes: vec![[0; LANES]; program.linears.len()],
        shifts: vec![0; program.linears.len()],
    };
    let mut positions: Vec<_> = program.linears.iter().map(|linear| linear.start).collect();
    let (mut has_more, mut yielded) = (true, Vec::new());
    while has_more {
        // Lanes past the end repeat the last element.
        for lane in 0..LANES {
            streams.lanes.iter_mut().zip(&positions).for_each(|(stream, &at)| stream[lane] = at);
            has_more = has_more && elements.advance(&mut positions);
        }
        streams.shifts.fill(0);
        execute(&program.prologue, &mut program.registers, &streams)?;
        loop {
            execute(&program.body, &mut program.registers, &streams)?;
            if !terms.advance(&mut streams.shifts) {
                break;
            }
            if let [output] = &outputs[..] {
                program.registers[output.argument] = program.registers[output.yielded];
            } else {
                yielded.extend(outputs.iter().map(|output| program.registers[output.yielded]));
                outputs
                    .iter()
                    .zip(yielded.drain(..))
                    .for_each(|(it, new)| program.registers[it.argument] = new);
            }
        }
        for output in &mut outputs {
            program.registers[output.yielded]
                .store(&mut output.bytes, &streams.lanes[output.stream])?;
        }
    }
    let array = |it: Output| {
        Array::from_bytes(program.registers[it.yielded].element, it.shape, Arc::new(it.bytes))
    };
    Some(outputs.into_iter().map(array).collect())
}

/// Steps through some of the loops, and keeps the values of the [`Linear`]s up to date.
struct Walk {
    sizes: Shape,
    point: Shape,
    /// For each loop, what each value gains when the loop steps and those inside it start again.
    gains: Vec<Vec<i64>>,
}

impl Walk {
    fn new(linears: &[Linear], sizes: &[i64], loops: &[i64]) -> Self {
        let gain = |linear: &Linear, depth: usize| {
            let span = |&inner: &i64| linear.steps[inner as usize] * (sizes[inner as usize] - 1);
            linear.steps[loops[depth] as usize] - loops[depth + 1..].iter().map(span).sum::<i64>()
        };
        Self {
            sizes: loops.iter().map(|&at| sizes[at as usize]).collect(),
            point: smallvec::smallvec![0; loops.len()],
            gains: (0..loops.len())
                .map(|depth| linears.iter().map(|it| gain(it, depth)).collect())
                .collect(),
        }
    }

    /// Returns whether there was a next point. If not, the values stay, and the walk can start again.
    #[inline]
    fn advance(&mut self, values: &mut [i64]) -> bool {
        let Some(depth) = advance(&mut self.point, &self.sizes) else { return false };
        values.iter_mut().zip(&self.gains[depth]).for_each(|(value, gain)| *value += gain);
        true
    }
}

impl Linear {
    /// A subscript that stays below `extent`.
    fn of_subscript(subscript: &AffineExpr, sizes: &[i64], extent: i64) -> Option<Self> {
        let mut is_linear = true;
        subscript.walk(&mut |part| {
            is_linear &= match part.kind() {
                AffineKind::Binary(AffineOp::Mul, _, factor) => factor.as_constant().is_some(),
                AffineKind::Binary(op, ..) => op == AffineOp::Add,
                _ => true,
            }
        });
        require(is_linear)?;
        let mut point: Shape = smallvec::smallvec![0; sizes.len()];
        let start = subscript.evaluate(&point, &[])?;
        let (mut steps, mut ends) = (Shape::new(), [start; 2]);
        for (at, &size) in sizes.iter().enumerate() {
            point[at] = i64::from(size > 1);
            let step = subscript.evaluate(&point, &[])?.checked_sub(start)?;
            let end = &mut ends[usize::from(step > 0)];
            *end = end.checked_add(step.checked_mul(size - 1)?)?;
            point[at] = 0;
            steps.push(step);
        }
        (ends[0] >= 0 && ends[1] < extent).then_some(Self { start, steps })
    }

    fn of_position(
        nest: &Nest<'_>,
        operand: usize,
        shape: &[i64],
        strides: &[i64],
    ) -> Option<Self> {
        let mut sum = Self { start: 0, steps: smallvec::smallvec![0; nest.sizes.len()] };
        for ((subscript, &extent), stride) in
            nest.maps[operand].results.iter().zip(shape).zip(strides)
        {
            let term = Self::of_subscript(subscript, &nest.sizes, extent)?;
            sum.start += term.start * stride;
            sum.steps.iter_mut().zip(term.steps).for_each(|(sum, step)| *sum += step * stride);
        }
        Some(sum)
    }
}

fn row_major_strides(shape: &[i64]) -> Shape {
    (0..shape.len()).map(|at| shape[at + 1..].iter().product()).collect()
}

impl Source {
    fn of(array: &Array) -> Option<Self> {
        let shape = Shape::from(array.shape());
        require(!array.is_empty())?;
        let strides = if array.is_splat() {
            smallvec::smallvec![0; shape.len()]
        } else {
            row_major_strides(&shape)
        };
        Some(Self { bytes: array.bytes()?.clone(), shape, strides })
    }
}

impl<'a> Program<'a> {
    fn of(nest: &Nest<'a>, step: &mut Step<'a>, parallel: &[i64]) -> Option<(Self, Vec<Output>)> {
        let (op, inputs) = (nest.op, nest.op.inputs().len());
        let mut program = Self::default();
        for (index, argument) in op.body().arguments().enumerate() {
            match &step.values[index] {
                // The step limit does not see these loops, so a splat may not make them longer than memory would.
                Datum::Array(array) if array.is_splat() && array.len() > MAX_ELEMENTS => {
                    return None;
                }
                _ if argument.is_unused() && index < inputs => {}
                Datum::Array(array) => {
                    let result = program.define(argument, false)?;
                    if !argument.is_unused() {
                        let source = Source::of(array)?;
                        let stream = program.stream(Linear::of_position(
                            nest,
                            index,
                            &source.shape,
                            &source.strides,
                        )?);
                        let stage =
                            if index < inputs { &mut program.body } else { &mut program.prologue };
                        stage.push(Instruction {
                            action: Action::Load(source, stream),
                            operands: SmallVec::new(),
                            result,
                        });
                    }
                }
                scalar => _ = program.constant(argument, scalar)?,
            }
        }
        for inner in op.body().ops().filter(|inner| !inner.is(&YIELD)) {
            program.add(inner, nest, step)?;
        }

        let mut outputs = Vec::new();
        for (index, yielded) in (inputs..).zip(op.yielded()) {
            let loops = projected_loops(&nest.maps[index])?;
            require(loops.len() == parallel.len() && loops.iter().all(|at| parallel.contains(at)))?;
            let array = step.values[index].as_array()?;
            let (shape, element) = (Shape::from(array.shape()), array.element());
            let bytes = vec![0; Array::checked_len(op.0, element, &shape).ok()? * element.size()];
            let stream = program.stream(Linear::of_position(
                nest,
                index,
                &shape,
                &row_major_strides(&shape),
            )?);
            let argument = program.of_value[&op.body().argument(index).id()];
            outputs.push(Output {
                argument,
                yielded: program.register(yielded, step)?,
                stream,
                shape,
                bytes,
            });
        }
        Some((program, outputs))
    }

    fn stream(&mut self, linear: Linear) -> usize {
        self.linears.push(linear);
        self.linears.len() - 1
    }

    fn define(&mut self, value: Value<'_>, is_fixed: bool) -> Option<usize> {
        let element = ElementType::of(value.ty()).filter(|it| (1..=64).contains(&it.bits()))?;
        require(!value.ty().is_shaped())?;
        self.registers.push(Register { bits: [0; LANES], poison: 0, element });
        self.is_fixed.push(is_fixed);
        self.of_value.insert(value.id(), self.registers.len() - 1);
        Some(self.registers.len() - 1)
    }

    fn constant(&mut self, value: Value<'_>, datum: &Datum) -> Option<usize> {
        let index = self.define(value, true)?;
        let number = datum.element(0);
        (0..LANES).for_each(|lane| self.registers[index].set(lane, number.as_ref()));
        Some(index)
    }

    /// The register of a value of the body, or of one from outside.
    fn register(&mut self, value: Value<'a>, step: &mut Step<'a>) -> Option<usize> {
        match self.of_value.get(&value.id()) {
            Some(&index) => Some(index),
            None => self.constant(value, &step.captured(value).ok()?),
        }
    }

    fn add(&mut self, op: Op<'a>, nest: &Nest<'a>, step: &mut Step<'a>) -> Option<()> {
        if op.is(&arith::CONSTANT) {
            let number = Number::from_attr(arith::ConstantOp(op).value())?;
            return self.constant(op.only_result(), &number.into()).map(drop);
        }
        let is_extract = op.is(&tilir_tensor::EXTRACT);
        let scalars = op.operands().skip(usize::from(is_extract));
        let operands: SmallVec<_> =
            scalars.map(|it| self.register(it, step)).collect::<Option<_>>()?;
        require(op.num_results() > 0)?;
        for (number, result) in op.results().enumerate() {
            let action = if op.is(&INDEX) {
                let steps = (0..nest.sizes.len() as i64)
                    .map(|at| (at == IndexOp(op).dim()).into())
                    .collect();
                Action::Index(self.stream(Linear { start: 0, steps }))
            } else if is_extract {
                Action::Extract(Source::of(step.captured(op.operand(0)).ok()?.as_array()?)?)
            } else if op.is(&arith::SELECT) {
                Action::Select
            } else if let Some(evaluator) = arith::Evaluator::of(op) {
                Action::Arith(evaluator, number, kernels::of(op))
            } else {
                Action::Math(tilir_math::Function::of(op)?, number)
            };
            let is_fixed =
                !op.is(&INDEX) && operands.iter().all(|&operand: &usize| self.is_fixed[operand]);
            let instruction = Instruction {
                action,
                operands: operands.clone(),
                result: self.define(result, is_fixed)?,
            };
            if is_fixed {
                execute(&[instruction], &mut self.registers, &Streams::default())?;
            } else {
                self.body.push(instruction);
            }
        }
        Some(())
    }
}

fn execute(
    instructions: &[Instruction<'_>],
    registers: &mut [Register],
    streams: &Streams,
) -> Option<()> {
    for Instruction { action, operands, result } in instructions {
        let (earlier, rest) = registers.split_at_mut(*result);
        let (out, operand) = (&mut rest[0], |index: usize| &earlier[operands[index]]);
        out.poison = operands.iter().fold(0, |poison, &at| poison | earlier[at].poison);
        match action {
            &Action::Index(stream) => {
                out.bits = streams.lanes[stream].map(|at| (at + streams.shifts[stream]) as u64)
            }
            Action::Load(source, stream) => {
                out.load(&source.bytes, &streams.lanes[*stream], streams.shifts[*stream])
            }
            Action::Extract(source) => {
                require(out.poison == 0)?;
                let mut positions = [0; LANES];
                for (dimension, (&size, stride)) in
                    source.shape.iter().zip(&source.strides).enumerate()
                {
                    let indices = &operand(dimension).bits;
                    require(indices.iter().all(|&index| index < size as u64))?;
                    positions
                        .iter_mut()
                        .zip(indices)
                        .for_each(|(at, &index)| *at += index as i64 * stride);
                }
                out.load(&source.bytes, &positions, 0);
            }
            Action::Select => {
                let (condition, first, second) = (operand(0), operand(1), operand(2));
                let mut holds = 0;
                for lane in 0..LANES {
                    holds |= condition.bits[lane] << lane;
                    out.bits[lane] = if condition.bits[lane] != 0 {
                        first.bits[lane]
                    } else {
                        second.bits[lane]
                    };
                }
                out.poison = condition.poison | holds & first.poison | !holds & second.poison;
            }
            Action::Arith(evaluator, number, kernel) => {
                let (first, last) = (operand(0), operand(operands.len() - 1));
                let widths = Widths { operand: first.element.bits(), result: out.element.bits() };
                if kernel
                    .is_some_and(|kernel| kernel(&mut out.bits, &first.bits, &last.bits, widths))
                {
                    continue;
                }
                require(out.poison == 0 || !evaluator.is_division())?;
                out.compute(
                    earlier,
                    operands,
                    &|numbers| match evaluator.apply(*number, numbers) {
                        Outcome::Value(number) | Outcome::Lossy(number) => Some(Some(number)),
                        Outcome::Violates(_) | Outcome::Poison => Some(None),
                        Outcome::Undefined => None,
                    },
                )?;
            }
            Action::Math(function, number) => {
                out.compute(earlier, operands, &|numbers| Some(function.apply(*number, numbers)))?;
            }
        }
    }
    Some(())
}

/// Gives an element or poison, unless the behaviour is undefined.
type Scalar<'f> = dyn Fn(&[Number]) -> Option<Option<Number>> + 'f;

impl Register {
    fn get(&self, lane: usize) -> Number {
        match self.element {
            ElementType::Float(format) => ApFloat::from_bits(format, self.bits[lane].into()).into(),
            integer => ApInt::from_u64(integer.bits(), self.bits[lane]).into(),
        }
    }

    fn set(&mut self, lane: usize, number: Option<&Number>) {
        self.poison |= u64::from(number.is_none()) << lane;
        self.bits[lane] = match number {
            Some(Number::Float(float)) => float.bits() as u64,
            Some(Number::Int(integer)) => integer.to_u64().unwrap_or_default(),
            None => 0,
        };
    }

    /// Computes the lanes that are not poison yet, one by one.
    fn compute(
        &mut self,
        registers: &[Self],
        operands: &[usize],
        scalar: &Scalar<'_>,
    ) -> Option<()> {
        let mut numbers = SmallVec::<[Number; 3]>::new();
        for lane in 0..LANES {
            if self.poison >> lane & 1 == 0 {
                numbers.clear();
                numbers.extend(operands.iter().map(|&operand| registers[operand].get(lane)));
                self.set(lane, scalar(&numbers)?.as_ref());
            }
        }
        Some(())
    }

    fn load(&mut self, bytes: &[u8], positions: &[i64; LANES], shift: i64) {
        match self.element.size() {
            1 => self.load_sized::<1>(bytes, positions, shift),
            2 => self.load_sized::<2>(bytes, positions, shift),
            4 => self.load_sized::<4>(bytes, positions, shift),
            _ => self.load_sized::<8>(bytes, positions, shift),
        }
    }

    fn load_sized<const SIZE: usize>(
        &mut self,
        bytes: &[u8],
        positions: &[i64; LANES],
        shift: i64,
    ) {
        let (elements, mask) = (bytes.as_chunks::<SIZE>().0, mask(self.element.bits()));
        for (bits, position) in self.bits.iter_mut().zip(positions) {
            let mut word = [0; 8];
            word[..SIZE].copy_from_slice(&elements[(position + shift) as usize]);
            *bits = u64::from_le_bytes(word) & mask;
        }
    }

    fn store(&self, bytes: &mut [u8], positions: &[i64; LANES]) -> Option<()> {
        require(self.poison == 0)?;
        let size = self.element.size();
        for (&bits, &position) in self.bits.iter().zip(positions) {
            let word = if let ElementType::Signed(width) = self.element {
                signed(bits, width) as u64
            } else {
                bits
            };
            bytes[position as usize * size..][..size].copy_from_slice(&word.to_le_bytes()[..size]);
        }
        Some(())
    }
}
