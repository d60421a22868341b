//! Ops that a core has come to, but that wait behind another.
//!
//! On a5, a wait for another core holds only its own pipe. Mostly that makes no difference to the values, so the whole
//! core waits as long as any other can go on. Once none can, the op goes into the core's backlog, and so does each
//! later one that must keep its order with an op there. The others run.

use std::sync::Mutex;

use smallvec::{SmallVec, smallvec};
use tilir_ir::interpret::{Datum, Flow, Result};
use tilir_ir::{Diagnostic, Ir, OpId};
use tilir_pto::Pipe;
use tilir_pto::device::{self, Model, PipeSync, Place};
use tilir_pto::ops::{SYNCALL, TALLOC, TPOP, TPUSH, core_flag_of};

use crate::device::Device;
use crate::execution::{Evaluation, Execution, Results, descriptor};
use crate::ops::bind_ahead;
use crate::queue::Queue;
use crate::races::sync_id;
use crate::tile::Tile;
use crate::view::View;
use crate::{Iteration, OpStep};

/// The most ops of a backlog. The queues of the device's pipes are shorter.
const MAX_HELD: usize = 256;

/// What two ops may have in common, so that they keep their order.
#[derive(Clone, Copy, PartialEq)]
enum Resource {
    Pipe(Pipe),
    Flag([Pipe; 2], i64),
    BufferId(i64),
    /// One direction of a queue.
    Ring(Option<usize>),
}

type Resources = SmallVec<[Resource; 4]>;

/// What an op waits for.
pub(crate) struct Wait {
    pub op: OpId,
    /// As [`Device::when`].
    pub when: String,
    pub what: String,
}

struct HeldOp {
    op: OpId,
    evaluate: Evaluation,
    /// The operands as they were when the core came to it.
    values: Vec<Datum>,
    iteration: Iteration,
    resources: Resources,
}

#[derive(Default)]
pub(crate) struct Backlog {
    held: Vec<HeldOp>,
    /// The wait of the first of those, or else of the op at which the core stands.
    first_wait: Option<Wait>,
    /// The [progress](Device::progress) when an op of the core last had to wait.
    blocked_at: Option<u64>,
}

fn resources(step: &OpStep<'_, '_>, device: &Device) -> Result<Resources> {
    use Resource::Pipe as On;
    if let Some(sync) = PipeSync::of(step.op) {
        let flag = |pipes, id| sync_id(step, id).map(|id| Resource::Flag(pipes, id));
        return Ok(match sync {
            PipeSync::Set(pipes @ [from, _], id) => smallvec![On(from), flag(pipes, id)?],
            PipeSync::Wait(pipes @ [_, to], id) => smallvec![On(to), flag(pipes, id)?],
            PipeSync::Acquire(pipe, id) | PipeSync::Release(pipe, id) => {
                smallvec![On(pipe), Resource::BufferId(sync_id(step, id)?)]
            }
            PipeSync::Barrier(pipe) => smallvec![On(pipe)],
            PipeSync::Fence => smallvec![On(Pipe::All)],
        });
    }
    let (op, model) = (step.op, Model::on(step.op, device.arch));
    let mut resources = Resources::from_iter(core_flag_of(op).map(|(pipe, _)| On(pipe)));
    for &part in model.steps() {
        match part {
            device::Step::Work(pipe) | device::Step::Barrier(pipe) => resources.push(On(pipe)),
            device::Step::Flag { from, to, .. } => resources.extend([On(from), On(to)]),
            device::Step::NextCall => {}
        }
    }
    // A held op would find the register's later value.
    let sets_register = resources.contains(&On(Pipe::S))
        && model.accesses().iter().any(|it| matches!(it.place, Place::Register(_)));
    if sets_register || op.is(&SYNCALL) {
        resources.push(On(Pipe::All));
    }
    let queue = step.values.iter().find_map(|value| value.downcast::<Mutex<Queue>>()?.lock().ok());
    let sends = op.is(&TPUSH) || op.is(&TALLOC);
    resources.extend(
        queue.map(|queue| Resource::Ring(if sends { queue.sends } else { queue.receives })),
    );
    Ok(resources)
}

fn must_follow(held: &[HeldOp], resources: &[Resource]) -> bool {
    let follows_all = resources.contains(&Resource::Pipe(Pipe::All));
    held.iter().any(|it| follows_all || it.resources.iter().any(|own| resources.contains(own)))
}

/// An operand that later ops cannot change.
fn snapshot(value: &Datum) -> Datum {
    fn copy<T: Clone + Send + 'static>(value: &Datum) -> Option<Datum> {
        Some(descriptor(value.downcast::<Mutex<T>>()?.lock().ok()?.clone()))
    }
    copy::<Tile>(value).or_else(|| copy::<View>(value)).unwrap_or_else(|| value.clone())
}

impl Device {
    /// Runs an op, or puts it into the backlog. It gives no results if the core has to wait.
    pub fn issue(
        &mut self,
        step: &OpStep<'_, '_>,
        evaluate: Evaluation,
    ) -> Result<Option<Results>> {
        let core = step.core();
        let is_alone = self.work_off_backlog(step)?;
        if !is_alone && must_follow(&self.states[core].backlog.held, &resources(step, self)?) {
            return self.hold(step, evaluate);
        }
        let (results, wait) = match Execution::new(step, self).run(evaluate)? {
            Ok(results) => (Some(results), None),
            Err(wait) => (None, Some(wait)),
        };
        let backlog = &mut self.states[core].backlog;
        if is_alone {
            backlog.first_wait = wait;
        }
        let is_stuck =
            results.is_none() && backlog.blocked_at.replace(self.progress) == Some(self.progress);
        if is_stuck && self.arch.is_a5() && self.follows_pipes() {
            self.hold(step, evaluate)
        } else {
            Ok(results)
        }
    }

    /// Puts an op into the backlog, unless the scalar unit itself waits for it.
    fn hold(&mut self, step: &OpStep<'_, '_>, evaluate: Evaluation) -> Result<Option<Results>> {
        let (resources, held) = (resources(step, self)?, &self.states[step.core()].backlog.held);
        let holds_core = |it: &Resource| matches!(it, Resource::Pipe(Pipe::S | Pipe::All));
        if resources.iter().any(holds_core) || step.op.num_results() > 0 || held.len() == MAX_HELD {
            return Ok(None);
        }
        if let Some(ring) = resources.iter().find(|it| matches!(it, Resource::Ring(_))) {
            let earlier = held
                .iter()
                .filter(|it| it.resources.contains(ring))
                .map(|it| step.op.ir().op(it.op));
            let entries = earlier.filter(|op| op.is(&TPUSH) || op.is(&TPOP)).count();
            bind_ahead(&mut Execution::new(step, self), entries as i64)?;
        }
        let (values, iteration) = (step.values.iter().map(snapshot).collect(), Iteration::of(step));
        let held = HeldOp { op: step.op.id(), evaluate, values, iteration, resources };
        self.states[step.core()].backlog.held.push(held);
        Ok(Some(Results::new()))
    }

    /// Runs all that can run in the backlog of the core of `step`. Says whether that is then empty.
    pub fn work_off_backlog(&mut self, step: &OpStep<'_, '_>) -> Result<bool> {
        let core = step.core();
        if self.states[core].backlog.held.is_empty() {
            return Ok(true);
        }
        let Backlog { held, blocked_at, .. } = std::mem::take(&mut self.states[core].backlog);
        let mut rest = Backlog { blocked_at, ..Backlog::default() };
        for it in held {
            if !must_follow(&rest.held, &it.resources) {
                let earlier = step.earlier(step.op.ir().op(it.op), &it.values, &it.iteration);
                let Err(wait) = Execution::new(&earlier, self).run(it.evaluate)? else { continue };
                rest.first_wait.get_or_insert(wait);
            }
            rest.held.push(it);
        }
        self.states[core].backlog = rest;
        Ok(self.states[core].backlog.held.is_empty())
    }

    /// Tells the interpreter that a core waits. It sees a deadlock once no core's reason changes any more.
    pub fn blocked(&self) -> Flow {
        Flow::Blocked(format!("an op after the first {}", self.progress))
    }

    /// The error for that deadlock: at the op where the first core waits, with a note at that of each other.
    pub fn deadlock(&self, ir: &Ir) -> Option<Diagnostic> {
        let mut waits = self.states.iter().filter_map(|state| state.backlog.first_wait.as_ref());
        let Wait { op, when, what } = waits.next()?;
        let error = ir
            .op(*op)
            .error(format_args!("deadlocks{when}: it waits for {what}, and no core can go on"));
        Some(waits.fold(error, |error, Wait { op, when, what }| {
            let op = ir.op(*op);
            error.with_note(op.loc(), format_args!("'{}' op waits for {what}{when}", op.name()))
        }))
    }
}
