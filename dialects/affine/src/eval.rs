//! What the ops do in the interpreter. A parallel loop runs in row-major order.

use std::mem;

use tilir_arith::AtomicRMWKind as Reduction;
use tilir_arith::{Evaluator, Outcome};
use tilir_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOp};
use tilir_ir::interpret::{Array, Buffer, Datum, Evaluate, Flow, Result, Step, Trap, map_elements};
use tilir_ir::num::{ApInt, Number};
use tilir_ir::{DialectExtension, Op, Shape};
use tilir_memref::{DmaEnd, run_dma};
use tilir_shaped::Mixed;
use tilir_shaped::eval::{entry_value, indices};

use crate::*;

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&APPLY, &MIN, &MAX], &Evaluate::new(mapped)),
        (&[&FOR], &Evaluate::new(for_loop)),
        (&[&IF], &Evaluate::choice(conditional)),
        (&[&PARALLEL], &Evaluate::new(parallel)),
        (&[&LOAD], &Evaluate::new(load)),
        (&[&STORE], &Evaluate::new(store)),
        (&[&VECTOR_LOAD], &Evaluate::new(vector_load)),
        (&[&VECTOR_STORE], &Evaluate::new(vector_store)),
        (&[&DMA_START], &Evaluate::new(copy)),
        (&[&PREFETCH, &DMA_WAIT], &Evaluate::new(|step| step.finish([]))),
        (&[&DELINEARIZE_INDEX], &Evaluate::new(delinearize)),
        (&[&LINEARIZE_INDEX], &Evaluate::new(linearize)),
    ],
    ..DialectExtension::of("affine")
};

fn index_at(datum: &Datum, element: usize) -> Option<i64> {
    datum.element(element)?.as_int()?.to_i64()
}

/// The value of an expression of `op`; `None` is poison.
fn value(op: Op<'_>, expr: &AffineExpr, dims: u32, operands: &[Datum]) -> Result<Option<i64>> {
    let (operator, lhs, rhs) = match expr.kind() {
        AffineKind::Dim(position) => return Ok(index_at(&operands[position as usize], 0)),
        AffineKind::Symbol(position) => {
            return Ok(index_at(&operands[(dims + position) as usize], 0));
        }
        AffineKind::Constant(value) => return Ok(Some(value)),
        AffineKind::Binary(operator, lhs, rhs) => {
            (operator, value(op, lhs, dims, operands)?, value(op, rhs, dims, operands)?)
        }
    };
    if !matches!(operator, AffineOp::Add | AffineOp::Mul) && rhs.is_none_or(|divisor| divisor <= 0)
    {
        let divisor = rhs.map_or(Datum::Poison, Datum::index);
        return Err(Trap::undefined(op, format_args!("divides by {divisor}")));
    }
    Ok(lhs.zip(rhs).and_then(|(lhs, rhs)| operator.apply(lhs, rhs)))
}

fn values(op: Op<'_>, map: &AffineMap, operands: &[Datum]) -> Result<Option<Shape>> {
    // Poison in one result does not hide the undefined behaviour of a later one.
    map.results.iter().try_fold(Some(Shape::new()), |values, result| {
        let next = value(op, result, map.dims, operands)?;
        Ok(values.zip(next).map(|(mut values, next)| {
            values.push(next);
            values
        }))
    })
}

fn mapped(step: &mut Step<'_>) -> Result<Flow> {
    let results = values(step.op, Mapped(step.op).map(), &step.values)?.into_iter().flatten();
    let result = if step.op.is(&MAX) { results.max() } else { results.min() };
    step.finish([result.map_or(Datum::Poison, Datum::index)])
}

/// An op that passes may hoist cannot have undefined behaviour, so poison that decides what it does makes its results
/// poison.
fn decided_by_poison(step: &mut Step<'_>) -> Result<Flow> {
    if !step.op.is_pure() {
        return Err(Trap::undefined(step.op, "depends on poison"));
    }
    step.finish(vec![Datum::Poison; step.op.num_results()])
}

fn conditional(step: &mut Step<'_>) -> Result<Flow> {
    let (op, set) = (If(step.op), If(step.op).condition());
    let Some(values) = values(op.0, &op.constraints().map, &step.values)? else {
        return decided_by_poison(step);
    };
    let mut pairs = values.into_iter().zip(&set.constraints);
    let holds = pairs.all(|(value, constraint)| value == 0 || value > 0 && !constraint.is_equality);
    step.values.clear();
    Ok(Flow::Enter(if holds { op.then_region() } else { op.else_region() }.id()))
}

/// The values of one induction variable.
#[derive(Clone, Copy)]
struct Counter {
    first: i64,
    end: i64,
    step: i64,
}

impl Counter {
    fn new(lower: &[i64], upper: &[i64], step: i64) -> Option<Self> {
        Some(Self { first: *lower.iter().max()?, end: *upper.iter().min()?, step })
    }

    fn start(self) -> Option<i64> {
        (self.first < self.end).then_some(self.first)
    }

    fn after(self, value: i64) -> Option<i64> {
        value.checked_add(self.step).filter(|&next| next < self.end)
    }
}

fn for_loop(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (For(step.op), For::OPERANDS);
    let lower = values(op.0, op.lower_map(), step.group(keys.lower_operands))?;
    let upper = values(op.0, op.upper_map(), step.group(keys.upper_operands))?;
    let counter =
        lower.zip(upper).and_then(|(lower, upper)| Counter::new(&lower, &upper, op.step()));
    let Some(counter) = counter else { return decided_by_poison(step) };
    let (body, mut next) = (op.region().id(), counter.start());
    step.keep_group(keys.inits);
    step.iterate(move |step| {
        let Some(current) = next else { return Ok(Flow::Finish) };
        next = counter.after(current);
        step.values.insert(0, Datum::index(current));
        Ok(Flow::Enter(body))
    })
}

fn counters(op: Parallel<'_>, mut lower: &[i64], mut upper: &[i64]) -> Option<Vec<Counter>> {
    let groups = op.lower_groups().into_iter().zip(op.upper_groups()).zip(op.steps());
    let counter = |((lowers, uppers), step): ((i64, i64), i64)| {
        Counter::new(lower.split_off(..lowers as usize)?, upper.split_off(..uppers as usize)?, step)
    };
    groups.map(counter).collect()
}

/// The point that follows one in row-major order.
fn next_point(counters: &[Counter], mut point: Shape) -> Option<Shape> {
    for (value, counter) in point.iter_mut().zip(counters).rev() {
        let next = counter.after(*value);
        *value = next.unwrap_or(counter.first);
        if next.is_some() {
            return Some(point);
        }
    }
    None
}

fn reduce(op: Op<'_>, result: usize, kind: Reduction, total: &Datum, term: Datum) -> Datum {
    let Some(def) = kind.op() else { return term };
    let evaluator = Evaluator::without_flags(def, op.result(result).ty());
    match (evaluator, total.element(0), term.element(0)) {
        (Some(evaluator), Some(total), Some(term)) => match evaluator.apply(0, &[total, term]) {
            Outcome::Value(number) => number.into(),
            _ => Datum::Poison,
        },
        _ => Datum::Poison,
    }
}

fn parallel(step: &mut Step<'_>) -> Result<Flow> {
    let op = Parallel(step.op);
    let lower = values(op.0, op.lower_map(), &step.values)?;
    let upper = values(op.0, op.upper_map(), &step.values[op.lower_map().inputs()..])?;
    let counters = lower.zip(upper).and_then(|(lower, upper)| counters(op, &lower, &upper));
    let Some(counters) = counters else { return decided_by_poison(step) };
    let kinds = op.reductions();
    let starts =
        kinds.iter().zip(op.results().types()).map(|(&kind, ty)| reduction_start(kind, ty));
    let mut totals: Vec<_> = starts.map(Datum::from_element).collect();
    let mut next: Option<Shape> = counters.iter().map(|counter| counter.start()).collect();
    step.values.clear();
    step.iterate(move |step| {
        for (result, term) in mem::take(&mut step.values).into_iter().enumerate() {
            totals[result] = reduce(op.0, result, kinds[result], &totals[result], term);
        }
        let Some(point) = next.take() else { return step.finish(totals.drain(..)) };
        step.set_values(point.iter().map(|&value| Datum::index(value)));
        next = next_point(&counters, point);
        Ok(Flow::Enter(op.region().id()))
    })
}

/// The buffer and the indices of one of the op's accesses.
fn target<'s>(step: &'s Step<'_>, access: usize) -> Result<(&'s Buffer, Shape)> {
    let (op, access) = (step.op, accesses(step.op)[access]);
    let indices = values(op, access.map, &step.values[access.inputs()])?;
    let indices = indices.ok_or_else(|| Trap::undefined(op, "has an index that is poison"))?;
    Ok((step.values[access.position].require_buffer(op)?, indices))
}

fn load(step: &mut Step<'_>) -> Result<Flow> {
    let (buffer, indices) = target(step, 0)?;
    let element = buffer.load(step.op, &indices)?;
    step.finish([Datum::from_element(element)])
}

fn store(step: &mut Step<'_>) -> Result<Flow> {
    let (buffer, indices) = target(step, 0)?;
    buffer.store(step.op, &indices, step[Store::OPERANDS.value].element(0))?;
    step.finish([])
}

/// The indices of an element of a vector of some shape that starts at `start` and lies along the last dimensions.
fn lane(op: Op<'_>, start: &Shape, shape: &[i64], element: usize) -> Result<Shape> {
    let offsets = basis::split(element as i64, shape.get(1..).unwrap_or_default());
    if shape.len() > start.len().max(1) || start.is_empty() && element > 0 {
        return Err(Trap::undefined(op, "moves a vector with more dimensions than its memref"));
    }
    let mut indices = start.clone();
    for (index, offset) in indices.iter_mut().rev().zip(offsets.into_iter().rev()) {
        *index = index.saturating_add(offset);
    }
    Ok(indices)
}

fn vector_load(step: &mut Step<'_>) -> Result<Flow> {
    let (op, (buffer, start)) = (step.op, target(step, 0)?);
    let shape = Load(op).result().ty().shape().unwrap_or_default();
    let vector = Array::from_fn(op, buffer.element(), shape.into(), |element| {
        buffer.load(op, &lane(op, &start, shape, element)?)
    })?;
    step.finish([vector.into()])
}

fn vector_store(step: &mut Step<'_>) -> Result<Flow> {
    let (op, (buffer, start)) = (step.op, target(step, 0)?);
    let shape = Store(op).value().ty().shape().unwrap_or_default();
    for element in 0..Array::checked_len(op, buffer.element(), shape)? {
        let value = step[Store::OPERANDS.value].element(element);
        buffer.store(op, &lane(op, &start, shape, element)?, value)?;
    }
    step.finish([])
}

fn copy(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let end = |access: usize| {
        let ty = accesses(op)[access].memref().type_id();
        target(step, access).map(|(buffer, indices)| DmaEnd { ty, buffer: buffer.clone(), indices })
    };
    let numbers = indices(op, &step.values[op.num_operands() - counts(op).len()..])?;
    run_dma(op, &[end(0)?, end(1)?], numbers[0], &numbers[1..])?;
    step.finish([])
}

fn number(index: i64) -> Number {
    ApInt::from_i64(64, index).into()
}

fn delinearize(step: &mut Step<'_>) -> Result<Flow> {
    let op = Delinearize(step.op);
    let size = |size: Mixed| match entry_value(op.0, &step.values, size)? {
        size @ ..=0 => Err(Trap::undefined(op.0, format_args!("has the size {size}"))),
        size => Ok(size),
    };
    let sizes: Shape = op.basis().into_iter().flatten().map(size).collect::<Result<_>>()?;
    let (outer, inner) = sizes.split_at(sizes.len() + 1 - op.0.num_results());
    let linear = &step[Delinearize::OPERANDS.linear_index];
    let result = |result: usize| {
        map_elements(op.0, std::slice::from_ref(linear), op.linear_index().ty(), |element| {
            let indices = index_at(linear, element).map(|position| basis::split(position, inner));
            let is_inside =
                |indices: &Vec<i64>| outer.iter().all(|&size| (0..size).contains(&indices[0]));
            Ok(indices.filter(is_inside).map(|indices| number(indices[result])))
        })
    };
    let results: Vec<_> = (0..op.0.num_results()).map(result).collect::<Result<_>>()?;
    step.finish(results)
}

fn linearize(step: &mut Step<'_>) -> Result<Flow> {
    let op = Linearize(step.op);
    let size = |size: Mixed| entry_value(op.0, &step.values, size).ok();
    let sizes: Option<Shape> = op.basis().into_iter().flatten().map(size).collect();
    let operands = step.group(Linearize::OPERANDS.multi_index);
    let position = |element| {
        let sizes = sizes.as_deref()?;
        let indices: Shape =
            operands.iter().map(|it| index_at(it, element)).collect::<Option<_>>()?;
        let mut pairs = indices.iter().rev().zip(sizes.iter().rev());
        if op.disjoint() && !pairs.all(|(index, &size)| (0..size).contains(index)) {
            return None;
        }
        basis::join(&indices, &sizes[sizes.len() + 1 - indices.len()..])
    };
    let result =
        map_elements(op.0, operands, op.linear_index().ty(), |at| Ok(position(at).map(number)))?;
    step.finish([result])
}
