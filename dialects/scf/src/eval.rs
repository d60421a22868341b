//! What the ops do in the interpreter. Parallel loops run in row-major order.

use std::mem;

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::num::ApInt;
use tilir_ir::{DialectExtension, Op};
use tilir_shaped::eval::entry_value;
use tilir_tensor::ParallelInsertSlice;
use tilir_tensor::insert_slice;

use crate::views::end;
use crate::*;

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&IF], &Evaluate::choice(conditional)),
        (&[&INDEX_SWITCH], &Evaluate::choice(index_switch)),
        (
            &[&EXECUTE_REGION],
            &Evaluate::choice(|step| Ok(Flow::Enter(ExecuteRegion(step.op).region().id()))),
        ),
        (&[&FOR], &Evaluate::new(for_loop)),
        (&[&WHILE], &Evaluate::new(while_loop)),
        (&[&PARALLEL], &Evaluate::new(parallel)),
        (&[&FORALL], &Evaluate::new(forall)),
        (&[&IN_PARALLEL], &Evaluate::new(in_parallel)),
    ],
    ..DialectExtension::of("scf")
};

/// An op that passes may hoist cannot have undefined behaviour, so poison in one of the operands that `decide` what it
/// does makes its results poison.
fn gives_poison(step: &mut Step<'_>, decide: &[OperandKey]) -> bool {
    let gives_poison = decide.iter().any(|&operand| step[operand].is_poison()) && step.op.is_pure();
    if gives_poison {
        step.values = vec![Datum::Poison; step.op.num_results()];
    }
    gives_poison
}

fn conditional(step: &mut Step<'_>) -> Result<Flow> {
    let (op, condition) = (If(step.op), If::OPERANDS.condition);
    if gives_poison(step, &[condition]) {
        return Ok(Flow::Finish);
    }
    let region = if step.int(condition)?.is_zero() { op.else_region() } else { op.then_region() };
    step.values.clear();
    Ok(Flow::Enter(region.id()))
}

fn index_switch(step: &mut Step<'_>) -> Result<Flow> {
    let index =
        IndexSwitch(step.op).region_for(step[IndexSwitch::OPERANDS.arg].require_index(step.op)?);
    step.values.clear();
    Ok(Flow::Enter(step.op.region(index).id()))
}

fn for_loop(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (For(step.op), For::OPERANDS);
    let bounds = [keys.lower_bound, keys.upper_bound, keys.step];
    if gives_poison(step, &bounds) {
        return Ok(Flow::Finish);
    }
    let mut counter =
        Counter::new(op.0, bounds.map(|bound| &step[bound]), op.unsigned_cmp().is_some())?;
    let body = op.region().id();
    step.keep_group(keys.init_args);
    step.iterate(move |step| {
        let Some(induction_variable) = counter.next() else { return Ok(Flow::Finish) };
        step.values.insert(0, induction_variable);
        Ok(Flow::Enter(body))
    })
}

fn while_loop(step: &mut Step<'_>) -> Result<Flow> {
    let op = While(step.op);
    let (before, after, condition) = (op.before().id(), op.after().id(), op.condition().0);
    let mut in_before = true;
    step.resume_with(move |step| {
        in_before = !in_before;
        if in_before {
            return Ok(Flow::Enter(before));
        }
        let holds = step.values.remove(Condition::OPERANDS.condition.position());
        Ok(if holds.require_int(condition)?.is_zero() { Flow::Finish } else { Flow::Enter(after) })
    });
    Ok(Flow::Enter(before))
}

fn parallel(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (Parallel(step.op), Parallel::OPERANDS);
    let bounds = [keys.lower_bound, keys.upper_bound, keys.step].map(|bounds| step.group(bounds));
    let counter = |dimension: usize| {
        Counter::new(op.0, bounds.map(|bounds| &bounds[dimension]), op.unsigned_cmp().is_some())
    };
    let mut points = Points::new((0..op.step().len()).map(counter).collect::<Result<_>>()?);
    step.keep_group(keys.init_vals);
    let mut totals = mem::take(&mut step.values);

    // After each iteration, its terms are added to the totals one by one.
    let (mut terms, mut reducing) = (Vec::new().into_iter().enumerate(), None);
    step.iterate(move |step| {
        match reducing.take() {
            Some(index) => totals[index] = step.values.pop().unwrap_or_default(),
            None => terms = mem::take(&mut step.values).into_iter().enumerate(),
        }
        if let Some((index, term)) = terms.next() {
            reducing = Some(index);
            step.set_values([mem::take(&mut totals[index]), term]);
            return Ok(Flow::Enter(end(op.region()).region(index).id()));
        }
        let Some(point) = points.next() else { return step.finish(totals.drain(..)) };
        step.set_values(point);
        Ok(Flow::Enter(op.region().id()))
    })
}

/// Every iteration reads the shared outputs as they were at the start.
fn forall(step: &mut Step<'_>) -> Result<Flow> {
    let op = Forall(step.op);
    let counter = |Dimension { lower, upper, step: stride, is_unsigned }| {
        let bound = |entry| entry_value(op.0, &step.values, entry).map(Datum::index);
        Counter::new(op.0, [&bound(lower)?, &bound(upper)?, &bound(stride)?], is_unsigned)
    };
    let mut points = Points::new(op.dimensions().into_iter().map(counter).collect::<Result<_>>()?);
    step.keep_group(Forall::OPERANDS.outputs);
    let inits = mem::take(&mut step.values);
    let mut outputs = inits.clone();
    step.iterate(move |step| {
        let mut yielded = &step.values[..];
        for insertion in op.insertions() {
            let Some((operands, rest)) = yielded.split_at_checked(insertion.num_operands()) else {
                break;
            };
            let is_target = |shared| {
                insertion.cast::<ParallelInsertSlice<'_>>().is_some_and(|it| it.dest() == shared)
            };
            let output =
                op.shared().position(is_target).ok_or_else(|| Trap::unsupported(insertion))?;
            let source = &operands[ParallelInsertSlice::OPERANDS.source];
            insert_slice(
                insertion,
                operands,
                source,
                &mut outputs[output],
                ParallelInsertSlice(insertion).dest().ty(),
            )?;
            yielded = rest;
        }
        let Some(point) = points.next() else { return step.finish(outputs.drain(..)) };
        step.set_values(point.into_iter().chain(inits.iter().cloned()));
        Ok(Flow::Enter(op.region().id()))
    })
}

/// Yields the operands of all insertions, which the loop then carries out.
fn in_parallel(step: &mut Step<'_>) -> Result<Flow> {
    let operands = step.op.children().flat_map(Op::operands);
    step.values = operands.map(|operand| step.captured(operand)).collect::<Result<_>>()?;
    Ok(Flow::Exit)
}

/// The values of one induction variable. Their count is exact: the last step may not wrap around.
#[derive(Clone)]
struct Counter {
    next: Option<ApInt>,
    upper: ApInt,
    step: ApInt,
    unsigned: bool,
}

impl Counter {
    fn new(op: Op<'_>, [lower, upper, step]: [&Datum; 3], unsigned: bool) -> Result<Self> {
        let step = step.require_int(op)?.clone();
        if step.is_zero() || (step.is_negative() && !unsigned) {
            return Err(Trap::undefined(op, format_args!("has the step {step}")));
        }
        let (lower, upper) = (lower.require_int(op)?.clone(), upper.require_int(op)?.clone());
        Ok(Self { next: Some(lower), upper, step, unsigned })
    }
}

impl Iterator for Counter {
    type Item = Datum;

    #[inline]
    fn next(&mut self) -> Option<Datum> {
        let is_less = |a: &ApInt, b: &ApInt| {
            if self.unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) }.is_lt()
        };
        let current = self.next.take().filter(|current| is_less(current, &self.upper))?;
        let next = current.add(&self.step);
        self.next = is_less(&current, &next).then_some(next);
        Some(current.into())
    }
}

/// Every combination of the values of some counters, in row-major order.
struct Points {
    initial: Vec<Counter>,
    running: Vec<Counter>,
    next: Option<Vec<Datum>>,
}

impl Points {
    fn new(initial: Vec<Counter>) -> Self {
        let mut running = initial.clone();
        Self { next: running.iter_mut().map(Counter::next).collect(), initial, running }
    }
}

impl Iterator for Points {
    type Item = Vec<Datum>;

    fn next(&mut self) -> Option<Vec<Datum>> {
        let current = self.next.take()?;
        let mut next = current.clone();
        for (dimension, counter) in self.running.iter_mut().enumerate().rev() {
            if let Some(value) = counter.next() {
                next[dimension] = value;
                self.next = Some(next);
                break;
            }
            *counter = self.initial[dimension].clone();
            next[dimension] = counter.next().expect("it gave a value before");
        }
        Some(current)
    }
}
