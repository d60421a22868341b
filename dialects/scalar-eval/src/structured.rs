//! Runs scf ops. Parallel loops run in row-major order.

use tilir_ir::num::ApInt;
use tilir_ir::{Op, Region};
use tilir_scf::{EXECUTE_REGION, FOR, FORALL, IF, INDEX_SWITCH, PARALLEL, WHILE};
use tilir_support::tensor::PARALLEL_INSERT_SLICE;

use crate::Interpreter;
use crate::containers::{insert_slice, mixed_list};
use crate::datum::Datum;
use crate::machine::unsupported;
use crate::stop::{Result, Stop};

/// The values of one induction variable. Their count is exact: the last step may not wrap around.
#[derive(Clone)]
struct Counter {
    next: Option<ApInt>,
    upper: ApInt,
    step: ApInt,
    unsigned: bool,
}

impl Counter {
    fn new(op: Op<'_>, [lower, upper, step]: [&Datum; 3]) -> Result<Self> {
        let (step, unsigned) = (step.decisive_int(op)?.clone(), op.attr("unsignedCmp").is_some());
        if step.is_zero() || (step.is_negative() && !unsigned) {
            return Err(Stop::undefined(op, format_args!("has the step {step}")));
        }
        Ok(Self {
            next: Some(lower.decisive_int(op)?.clone()),
            upper: upper.decisive_int(op)?.clone(),
            step,
            unsigned,
        })
    }

    /// One counter for each dimension.
    fn all(op: Op<'_>, [lower, upper, step]: [&[Datum]; 3]) -> Result<Vec<Self>> {
        (0..lower.len())
            .map(|dimension| Self::new(op, [lower, upper, step].map(|list| &list[dimension])))
            .collect()
    }
}

impl Iterator for Counter {
    type Item = Datum;

    fn next(&mut self) -> Option<Datum> {
        let compare = if self.unsigned { ApInt::cmp_unsigned } else { ApInt::cmp_signed };
        let current = self.next.take().filter(|current| compare(current, &self.upper).is_lt())?;
        self.next = Some(current.add(&self.step)).filter(|next| compare(next, &current).is_gt());
        Some(current.into())
    }
}

/// Calls `visit` with every combination of the counters' values.
fn for_each_point(
    counters: &[Counter],
    mut visit: impl FnMut(Vec<Datum>) -> Result<()>,
) -> Result<()> {
    let mut running = counters.to_vec();
    let Some(mut point) = running.iter_mut().map(Counter::next).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    'points: loop {
        visit(point.clone())?;
        for dimension in (0..counters.len()).rev() {
            if let Some(value) = running[dimension].next() {
                point[dimension] = value;
                continue 'points;
            }
            running[dimension] = counters[dimension].clone();
            point[dimension] = running[dimension].next().expect("it gave a value before");
        }
        return Ok(());
    }
}

fn terminator(body: Region<'_>) -> Op<'_> {
    body.entry().and_then(|block| block.last_op()).expect("the loop is verified")
}

impl Interpreter<'_> {
    pub(crate) fn run_structured(
        &mut self,
        op: Op<'_>,
        mut operands: Vec<Datum>,
    ) -> Result<Vec<Datum>> {
        // An op that may run speculatively cannot have undefined behaviour.
        let mut deciding = operands.iter().take(if op.is(&FOR) { 3 } else { 1 });
        if deciding.any(|operand| *operand == Datum::Poison) && op.is_pure() {
            return Ok(vec![Datum::Poison; op.num_results()]);
        }
        if op.is(&IF) {
            self.run_region(op.region(operands[0].decisive_int(op)?.is_zero().into()), Vec::new())
        } else if op.is(&EXECUTE_REGION) {
            self.run_region(op.region(0), Vec::new())
        } else if op.is(&INDEX_SWITCH) {
            let (value, cases) =
                (operands[0].decisive_index(op)?, op.attr("cases").and_then(|it| it.as_ints()));
            let case = cases.unwrap_or_default().iter().position(|&case| case == value);
            self.run_region(op.region(case.map_or(0, |case| case + 1)), Vec::new())
        } else if op.is(&FOR) {
            let inits = operands.split_off(3);
            Counter::new(op, [&operands[0], &operands[1], &operands[2]])?.try_fold(
                inits,
                |mut carried, value| {
                    carried.insert(0, value);
                    self.run_region(op.region(0), carried)
                },
            )
        } else if op.is(&WHILE) {
            self.run_while(op, operands)
        } else if op.is(&PARALLEL) {
            self.run_parallel(op, &operands)
        } else if op.is(&FORALL) {
            self.run_forall(op, &operands)
        } else {
            Err(unsupported(op))
        }
    }

    fn run_while(&mut self, op: Op<'_>, mut carried: Vec<Datum>) -> Result<Vec<Datum>> {
        loop {
            let mut forwarded = self.run_region(op.region(0), carried)?;
            if forwarded.remove(0).decisive_int(terminator(op.region(0)))?.is_zero() {
                return Ok(forwarded);
            }
            carried = self.run_region(op.region(1), forwarded)?;
        }
    }

    fn run_parallel(&mut self, op: Op<'_>, operands: &[Datum]) -> Result<Vec<Datum>> {
        let group = |index| &operands[op.operand_range(index)];
        let (body, mut totals) = (op.region(0), group(3).to_vec());
        for_each_point(&Counter::all(op, [0, 1, 2].map(group))?, |point| {
            let terms = self.run_region(body, point)?;
            for ((total, term), reduction) in
                totals.iter_mut().zip(terms).zip(terminator(body).regions())
            {
                *total = self.run_region(reduction, vec![total.clone(), term])?.remove(0);
            }
            Ok(())
        })?;
        Ok(totals)
    }

    /// Every iteration reads the shared outputs as they were at the start.
    fn run_forall(&mut self, op: Op<'_>, operands: &[Datum]) -> Result<Vec<Datum>> {
        let list = |group, name| {
            Ok::<Vec<_>, Stop>(
                mixed_list(op, operands, group, name)?.into_iter().map(Datum::index).collect(),
            )
        };
        let (lower, upper, step) =
            (list(0, "staticLowerBound")?, list(1, "staticUpperBound")?, list(2, "staticStep")?);
        let (body, inits) =
            (op.region(0), self.with_arrays(op, operands[op.operand_range(3)].to_vec())?);
        let mut outputs = inits.clone();
        for_each_point(&Counter::all(op, [&lower, &upper, &step])?, |point| {
            self.run_region(body, [&point[..], &inits].concat())?;
            for insertion in terminator(body).children() {
                let is_target = |argument| {
                    insertion.is(&PARALLEL_INSERT_SLICE) && argument == insertion.operand(1)
                };
                let output = body
                    .arguments()
                    .skip(point.len())
                    .position(is_target)
                    .ok_or_else(|| unsupported(insertion))?;
                let operands =
                    self.with_arrays(insertion, self.get_all(insertion, insertion.operands())?)?;
                insert_slice(insertion, &operands, &mut outputs[output])?;
            }
            Ok(())
        })?;
        Ok(outputs)
    }
}
