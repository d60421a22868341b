//! Starts functions on cores, and schedules the cores.

use std::any::Any;
use std::collections::VecDeque;
use std::mem;

use super::core::{Core, Pause};
use super::{Datum, Result, Step, Trap, TrapKind};
use crate::{Op, counted};

/// How many ops a core runs before the next has its turn, unless [told otherwise](Machine::with_time_slice).
const TIME_SLICE: u64 = 1024;

/// Runs the functions of one verified module: any op that is [`Callable`](crate::interfaces::Callable).
pub struct Machine<'a> {
    step: Step<'a>,
    step_limit: u64,
    time_slice: u64,
    observers: Observers<'a>,
}

/// What is called before each op starts, and when it has its results.
#[derive(Default)]
pub(super) struct Observers<'a> {
    pub start: Option<Box<dyn FnMut(Op<'a>) + 'a>>,
    pub finish: Option<Box<ResultObserver<'a>>>,
}

type ResultObserver<'a> = dyn FnMut(Op<'a>, &[Datum]) + 'a;

/// A core that waits for its turn.
struct Waiting<'a> {
    core: Core<'a>,
    values: Vec<Datum>,
    /// Its op and what that waits for, if it was blocked at the end of its last turn.
    blocked: Option<(Op<'a>, String)>,
}

impl<'a> Machine<'a> {
    /// A machine for the functions under `root`, with no limit on their steps.
    pub fn new(root: Op<'a>) -> Self {
        Self {
            step: Step::new(root),
            step_limit: u64::MAX,
            time_slice: TIME_SLICE,
            observers: Observers::default(),
        }
    }

    /// Makes it an error for a run to start more ops than this, on all cores together.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { step_limit, ..self }
    }

    /// Lets a core start this many ops, and at least one, in a turn.
    #[must_use]
    pub fn with_time_slice(self, steps: u64) -> Self {
        Self { time_slice: steps.max(1), ..self }
    }

    /// Calls `observer` before each op starts.
    #[must_use]
    pub fn with_observer(mut self, observer: impl FnMut(Op<'a>) + 'a) -> Self {
        self.observers.start = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with the results of each op that finishes. Constants and terminators never do.
    #[must_use]
    pub fn with_result_observer(mut self, observer: impl FnMut(Op<'a>, &[Datum]) + 'a) -> Self {
        self.observers.finish = Some(Box::new(observer));
        self
    }

    /// The [state](Step::state) of type `T`, to set before a run or to read after it.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        self.step.state()
    }

    /// Runs a function, and gives its results.
    pub fn call(&mut self, function: Op<'a>, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        Ok(self.run_cores([(function, arguments)])?.swap_remove(0))
    }

    /// Runs each function with its arguments on a core of its own, and gives the results of each.
    ///
    /// The cores take turns in order, on this thread. A turn ends with the time slice or at a
    /// [blocked](super::Flow::Blocked) op, so the same calls always interleave in the same way.
    pub fn run_cores(
        &mut self,
        calls: impl IntoIterator<Item = (Op<'a>, Vec<Datum>)>,
    ) -> Result<Vec<Vec<Datum>>> {
        let start = |(index, (function, arguments))| self.start(index, function, arguments);
        let cores = calls.into_iter().enumerate().map(start).collect::<Result<_>>()?;
        let results = self.schedule(cores);
        self.step.values.clear();
        results.inspect(|_| self.step.core = Core::default())
    }

    /// Where the last run stopped, if one of its ops failed. The step no longer has its values.
    pub fn failed_step(&self) -> &Step<'a> {
        &self.step
    }

    fn start(
        &mut self,
        index: usize,
        function: Op<'a>,
        mut values: Vec<Datum>,
    ) -> Result<Waiting<'a>> {
        let code = self.step.program.code(function)?;
        let parameters = function.callable_body().expect("it has code").arguments();
        if parameters.len() != values.len() {
            let (wanted, given) = (counted(parameters.len(), "argument"), values.len());
            return Err(function
                .error(format_args!("takes {wanted}, but was given {given}"))
                .into());
        }
        if let Some((index, ty)) =
            parameters.types().enumerate().find(|&(at, ty)| !values[at].is_of(ty))
        {
            let message = format_args!("was given an argument {index} that is not of type '{ty}'");
            return Err(function.error(message).into());
        }
        Ok(Waiting { core: Core::new(index, code, &mut values), values, blocked: None })
    }

    fn schedule(&mut self, mut queue: VecDeque<Waiting<'a>>) -> Result<Vec<Vec<Datum>>> {
        let mut results = vec![Vec::new(); queue.len()];
        let (mut steps_left, mut idle_turns) = (self.step_limit, 0);
        while let Some(turn) = queue.pop_front() {
            (self.step.core, self.step.values) = (turn.core, turn.values);
            let slice = if queue.is_empty() { steps_left } else { steps_left.min(self.time_slice) };
            let mut unused = slice;
            let pause = self.step.run_core(&mut unused, &mut self.observers)?;
            steps_left -= slice - unused;

            let (op, values) = (self.step.op, mem::take(&mut self.step.values));
            let blocked = match pause {
                Pause::Finished => {
                    (results[self.step.core.index], idle_turns) = (values, 0);
                    continue;
                }
                Pause::OutOfSteps if steps_left == 0 => {
                    let limit = counted(self.step_limit as usize, "step");
                    return Err(Trap::limit(op, format_args!("is past the limit of {limit}")));
                }
                Pause::OutOfSteps => None,
                Pause::Blocked(awaited) => Some((op, awaited)),
            };
            // A first attempt may unblock other cores, as by arriving at a barrier. A retry that ends the same may not.
            let is_idle = unused == slice && blocked.is_some() && blocked == turn.blocked;
            idle_turns = if is_idle { idle_turns + 1 } else { 0 };
            queue.push_back(Waiting { core: mem::take(&mut self.step.core), values, blocked });
            if idle_turns == queue.len() {
                return Err(deadlock(queue.make_contiguous()));
            }
        }
        Ok(results)
    }
}

/// An error at the op of the first blocked core, with a note at that of each other.
fn deadlock(cores: &mut [Waiting<'_>]) -> Trap {
    cores.sort_by_key(|waiting| waiting.core.index);
    let mut waits = cores.iter().filter_map(|waiting| {
        let (op, awaited) = waiting.blocked.as_ref()?;
        Some((op, format!("on core {} waits for {awaited}", waiting.core.index)))
    });
    let (op, wait) = waits.next().expect("a core is blocked");
    let error = op.error(format_args!("{wait}, and no core can go on: this is a deadlock"));
    let diagnostic = waits.fold(error, |error, (op, wait)| {
        error.with_note(op.loc(), format_args!("'{}' op {wait}", op.name()))
    });
    Trap { kind: TrapKind::Deadlock, diagnostic }
}
