//! Estimates the time of a launch, by scheduling the steps of the [device model](Model) on the pipes.

mod estimate;
mod profile;
mod schedule;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use tilir_ir::interpret::Result;
use tilir_ir::{OpId, Value};
use tilir_pto::device::{self, Model, PipeSync, SyncId};
use tilir_pto::{Access, Arch, Pipe};

pub use self::estimate::{Assumptions, Estimate, Estimator, TRIP_COUNT, max_trips};
pub use self::profile::{Activity, Busy, Event, Profile, Task, TileUse, Wait};
use self::schedule::{Mark, Schedule};
use crate::races::{signal_pipe, sync_id};
use crate::tile::Tile;
use crate::{BufferName, Core, Iteration, Observer, OpStep, Region, Signal};

/// The most events of a timeline. Viewers cannot show many more.
const MAX_EVENTS: usize = 1_000_000;

/// An op, and the index of the core that runs it.
type Site = (OpId, usize);

/// An observer that makes the [`Profile`] of a lowered kernel.
///
/// It leaves deadlocks to the [check for races](crate::Launch::races): a wait for a flag that is not set takes no time.
#[derive(Default)]
pub struct Timing {
    cores: Vec<Core>,
    schedule: Schedule,
    /// The flags that are set, by their core, pipes and id.
    flags: HashMap<(usize, [Pipe; 2], i64), VecDeque<Mark>>,
    /// The last release of each buffer id of each core.
    releases: HashMap<(usize, i64), Mark>,
    /// The signals between cores, by their number.
    signals: Vec<Mark>,
    /// How many signals the running op sends once it has done its work.
    unsent: usize,
    /// Whether it has any work to do first.
    has_accessed: bool,
}

impl Timing {
    /// One that also keeps the [events](Profile::events).
    pub fn with_timeline() -> Self {
        let mut timing = Self::default();
        timing.schedule.events = Some(Vec::new());
        timing
    }

    /// The profile of the launch that it has watched.
    pub fn into_profile(self) -> Profile {
        self.schedule.into_profile(self.cores)
    }

    fn flag(&mut self, (op, core): Site, is_set: bool, [from, to]: [Pipe; 2], id: i64) {
        let sets = self.flags.entry((core, [from, to], id)).or_default();
        if is_set {
            sets.push_back(self.schedule.mark((core, from)));
        } else if let Some(set) = sets.pop_front() {
            self.schedule.wait(op, (core, to), set);
        }
    }

    fn lock(&mut self, (op, core): Site, is_get: bool, pipe: Pipe, id: i64) {
        if !is_get {
            self.releases.insert((core, id), self.schedule.mark((core, pipe)));
        } else if let Some(&release) = self.releases.get(&(core, id)) {
            self.schedule.wait(op, (core, pipe), release);
        }
    }

    /// A pipe keeps its own order anyway, so only a full barrier can take time.
    fn barrier(&mut self, (op, core): Site, pipe: Pipe) {
        if pipe == Pipe::All {
            let end = self.schedule.mark((core, pipe));
            self.schedule.wait(op, (core, pipe), end);
        }
    }

    fn send_signals(&mut self, step: &OpStep<'_, '_>) {
        for _ in 0..std::mem::take(&mut self.unsent) {
            self.signals.push(self.schedule.mark((step.core(), signal_pipe(step.op))));
        }
    }

    /// Fails if `id_of` does.
    fn sync_op<'a, E>(
        &mut self,
        site: Site,
        sync: PipeSync<'a>,
        id_of: impl Fn(SyncId<'a>) -> std::result::Result<i64, E>,
    ) -> std::result::Result<(), E> {
        match sync {
            PipeSync::Set(pipes, id) => self.flag(site, true, pipes, id_of(id)?),
            PipeSync::Wait(pipes, id) => self.flag(site, false, pipes, id_of(id)?),
            PipeSync::Acquire(pipe, id) => self.lock(site, true, pipe, id_of(id)?),
            PipeSync::Release(pipe, id) => self.lock(site, false, pipe, id_of(id)?),
            PipeSync::Barrier(pipe) => self.barrier(site, pipe),
            PipeSync::Fence => {}
        }
        Ok(())
    }

    fn library_call(&mut self, step: &OpStep<'_, '_>) {
        let model = Model::of(step.op);
        for (index, &part) in model.steps().iter().enumerate() {
            let cycles = model.cycles(index, |value| Some(tile_of(step, value)?.valid));
            let has_task = self.schedule.events.is_some() && matches!(part, device::Step::Work(_));
            let task = has_task.then(|| task(step, &model, index));
            self.library_step((step.op.id(), step.core()), part, cycles, task);
        }
    }

    fn library_step(
        &mut self,
        site: Site,
        step: device::Step,
        cycles: u64,
        task: Option<Box<Task>>,
    ) {
        match step {
            device::Step::Work(pipe) => {
                // Work on several pipes counts for the scalar unit, which drives them.
                self.barrier(site, pipe);
                let ((op, core), pipe) = (site, if pipe == Pipe::All { Pipe::S } else { pipe });
                self.schedule.work(op, (core, pipe), cycles, task);
            }
            device::Step::Flag { from, to, id } => {
                self.flag(site, true, [from, to], id.into());
                self.flag(site, false, [from, to], id.into());
            }
            device::Step::Barrier(pipe) => self.barrier(site, pipe),
            device::Step::NextCall => {}
        }
    }
}

impl Observer for Timing {
    fn start(&mut self, cores: &[Core]) {
        self.cores = cores.to_vec();
    }

    fn access(&mut self, _: &OpStep<'_, '_>, _: Access, _: &Region, _: BufferName) -> Result<()> {
        self.has_accessed = true;
        Ok(())
    }

    fn send(&mut self, step: &OpStep<'_, '_>, _: Signal) -> Result<()> {
        self.unsent += 1;
        if !self.has_accessed {
            self.send_signals(step);
        }
        Ok(())
    }

    fn receive(&mut self, step: &OpStep<'_, '_>, signal: Signal) -> Result<()> {
        // Before a5, a wait for another core stalls the scalar unit.
        let pipe = Arch::of(step.op).choose(Pipe::S, signal_pipe(step.op));
        self.schedule.wait(step.op.id(), (step.core(), pipe), self.signals[signal.0]);
        Ok(())
    }

    fn finish(&mut self, step: &OpStep<'_, '_>) -> Result<()> {
        let op = step.op;
        match PipeSync::of(op) {
            Some(PipeSync::Fence) | None => self.library_call(step),
            Some(sync) => self.sync_op((op.id(), step.core()), sync, |id| sync_id(step, id))?,
        }
        self.send_signals(step);
        self.has_accessed = false;
        if self.schedule.events.as_ref().is_some_and(|events| events.len() > MAX_EVENTS) {
            let what = format_args!("takes the timeline past its limit of {MAX_EVENTS} events");
            return Err(op.error(what).into());
        }
        Ok(())
    }
}

/// The tile that an operand is now.
fn tile_of(step: &OpStep<'_, '_>, value: Value<'_>) -> Option<Tile> {
    let position = step.op.operands().position(|operand| operand.id() == value.id())?;
    let tile = step.values.get(position)?.downcast::<Mutex<Tile>>()?;
    Some(*tile.lock().unwrap_or_else(PoisonError::into_inner))
}

fn task(step: &OpStep<'_, '_>, model: &Model<'_>, index: usize) -> Box<Task> {
    let tiles = model.accesses_of(index).filter_map(|(place, access)| {
        let value = place.value()?;
        let tile = tile_of(step, value)?;
        let start = u64::try_from(tile.address).ok()?;
        let bytes = start..start + (tile.storage_len() * tile.element.size) as u64;
        let access = if place.is_partial { Access::Update } else { access };
        Some(TileUse { value: value.id(), space: tile.space(), bytes, access })
    });
    Box::new(Task { iteration: Iteration::of(step), tiles: tiles.collect() })
}
