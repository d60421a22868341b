//! Ops that a core has come to, but that wait behind another.
//!
//! On a5, a wait for another core holds only its own pipe. Mostly that makes no difference to the values, so the whole
//! core waits as long as any other can go on. Once none can, the op goes into the core's backlog, and so does each
//! later one that must keep its order with an op there. The others run.
//!
//! A kernel that runs in order may lack its flags, so there ops also keep their order if they share [bytes](Footprint).

use std::sync::Mutex;

use smallvec::{SmallVec, smallvec};
use tilir_ir::interpret::{Datum, Flow, Result};
use tilir_ir::{Diagnostic, Ir, OpId};
use tilir_pto::Pipe;
use tilir_pto::device::{self, Model, PipeSync, Place};
use tilir_pto::ops::{SYNCALL, core_flag_of};

use crate::device::Device;
use crate::execution::{Evaluation, Execution, descriptor};
use crate::footprint::Footprint;
use crate::ops::{bind_ahead, ring_of};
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
    Ring(usize),
}

type Resources = SmallVec<[Resource; 4]>;

/// All that orders an op with others.
struct Needs {
    resources: Resources,
    footprints: Vec<Footprint>,
}

impl Needs {
    fn must_follow(&self, held: &[HeldOp]) -> bool {
        let follows_all = self.resources.contains(&Resource::Pipe(Pipe::All));
        held.iter().any(|HeldOp { needs: Self { resources, footprints }, .. }| {
            follows_all
                || resources.iter().any(|it| self.resources.contains(it))
                || footprints.iter().any(|it| self.footprints.iter().any(|own| own.conflicts(it)))
        })
    }
}

/// What an op waits for.
pub(crate) struct Wait {
    pub op: OpId,
    /// As [`Execution::when`].
    pub when: String,
    pub what: String,
}

struct HeldOp {
    op: OpId,
    evaluate: Evaluation,
    /// The operands as they were when the core came to it.
    values: Vec<Datum>,
    iteration: Iteration,
    needs: Needs,
}

#[derive(Default)]
pub(crate) struct Backlog {
    held: Vec<HeldOp>,
    /// The wait of the first of those, or else of the op at which the core stands.
    first_wait: Option<Box<Wait>>,
    /// The [progress](Device::progress) when an op of the core last had to wait.
    blocked_at: Option<u64>,
}

fn resources(step: &OpStep<'_, '_>, model: &Model<'_>) -> Result<Resources> {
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
    let op = step.op;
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
    Ok(resources)
}

/// An operand that later ops cannot change.
fn snapshot(value: &Datum) -> Datum {
    fn copy<T: Clone + Send + 'static>(value: &Datum) -> Option<Datum> {
        Some(descriptor(value.downcast::<Mutex<T>>()?.lock().ok()?.clone()))
    }
    copy::<Tile>(value).or_else(|| copy::<View>(value)).unwrap_or_else(|| value.clone())
}

impl Device {
    /// Runs an op, or puts it into the backlog, and leaves its [results](Self::results). It says no if the core has to wait.
    pub fn issue(&mut self, step: &OpStep<'_, '_>, evaluate: Evaluation) -> Result<bool> {
        let core = step.core();
        let is_alone = self.states[core].backlog.held.is_empty() || self.work_off_backlog(step)?;
        if !is_alone {
            let needs = self.look_ahead(step)?;
            if needs.must_follow(&self.states[core].backlog.held) {
                return Ok(self.hold(step, evaluate, needs));
            }
        }
        let wait = Execution::new(step, self).run(evaluate)?;
        let (has_run, backlog) = (wait.is_none(), &mut self.states[core].backlog);
        if is_alone {
            backlog.first_wait = wait;
        }
        let is_stuck = !has_run && backlog.blocked_at.replace(self.progress) == Some(self.progress);
        if is_stuck && self.arch.is_a5() {
            let needs = self.look_ahead(step)?;
            return Ok(self.hold(step, evaluate, needs));
        }
        Ok(has_run)
    }

    /// Does the scalar unit's part of an op that may have to wait, and says what the rest needs.
    fn look_ahead(&mut self, step: &OpStep<'_, '_>) -> Result<Needs> {
        let model = Model::on(step.op, self.arch);
        let (mut resources, mut x) = (resources(step, &model)?, Execution::new(step, self));
        let mut freed = None;
        if let Some(ring) = ring_of(&x) {
            resources.push(Resource::Ring(ring));
            let held = x.device.states[step.core()].backlog.held.iter();
            let earlier = held.filter(|it| it.needs.resources.contains(&Resource::Ring(ring)));
            let earlier = Vec::from_iter(earlier.map(|it| step.op.ir().op(it.op)));
            freed = bind_ahead(&mut x, ring, &earlier)?;
        }
        let mut footprints = Vec::new();
        if !x.device.follows_pipes() {
            footprints.extend(Footprint::of_op(&x, &model));
            footprints.extend(freed.map(|slot| Footprint::of_region(&slot, true)));
        }
        Ok(Needs { resources, footprints })
    }

    /// Puts an op into the backlog, unless the scalar unit itself waits for it.
    fn hold(&mut self, step: &OpStep<'_, '_>, evaluate: Evaluation, needs: Needs) -> bool {
        let held = &mut self.states[step.core()].backlog.held;
        let holds_core = |it: &Resource| matches!(it, Resource::Pipe(Pipe::S | Pipe::All));
        let lacks_results = self.results.len() < step.op.num_results();
        if needs.resources.iter().any(holds_core) || lacks_results || held.len() == MAX_HELD {
            return false;
        }
        let (values, iteration) = (step.values.iter().map(snapshot).collect(), Iteration::of(step));
        held.push(HeldOp { op: step.op.id(), evaluate, values, iteration, needs });
        true
    }

    /// Runs all that can run in the backlog of the core of `step`. Says whether that is then empty.
    pub fn work_off_backlog(&mut self, step: &OpStep<'_, '_>) -> Result<bool> {
        let core = step.core();
        let Backlog { held, blocked_at, .. } = std::mem::take(&mut self.states[core].backlog);
        let mut rest = Backlog { blocked_at, ..Backlog::default() };
        for it in held {
            if !it.needs.must_follow(&rest.held) {
                let earlier = step.earlier(step.op.ir().op(it.op), &it.values, &it.iteration);
                let Some(wait) = Execution::new(&earlier, self).run(it.evaluate)? else { continue };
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
        let mut waits = self.states.iter().filter_map(|state| state.backlog.first_wait.as_deref());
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
