//! Finds races, deadlocks and unbalanced flags as a kernel runs.
//!
//! Values are computed in program order, but on the device the pipes run side by side. So each pipe has a vector
//! [`clock`] of the work that it has waited for, and each buffer a [`shadow`] with the last accesses to its bytes. An
//! access races with a conflicting one that its pipe has not waited for, whatever the timing of a real run would be.

mod clock;
mod flags;
mod report;
mod shadow;
mod signals;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Mutex;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interpret::{Datum, Result};
use tilir_ir::{Diagnostic, Op, OpId, Severity};
use tilir_pto::device::{self, Model, Place};
use tilir_pto::ops::{MScatter, TStore, core_flag_of};
use tilir_pto::{Access, AddressSpace, Arch, AtomicType, Pipe, ScatterAtomicOp};

pub(crate) use self::flags::sync_id;
use self::flags::{CoreOrder, Flag};
use self::report::{Reports, Site};
use self::shadow::{Event, Kind, Shadow};
use self::signals::InFlight;
use crate::region::{Ranges, Runs};
use crate::tile::Tile;
use crate::view::{Pointer, View};
use crate::{BufferId, BufferName, Core, OpStep, Signal};

/// The positions of some operands, and what is done with each.
type OperandAccesses = SmallVec<[(usize, Access); 4]>;

/// Bytes outside its operands that the library overwrites for an op.
#[derive(Clone, Copy)]
pub(crate) enum HiddenWrite {
    /// It writes so many bytes from the start of the tile at a position among the operands.
    Overrun {
        position: usize,
        bytes: i64,
    },
    Fixed {
        space: AddressSpace,
        start: i64,
        bytes: i64,
    },
}

/// What the library does for an op, kept from its [`Model`].
pub(crate) struct Plan {
    /// Each step, with what it accesses.
    steps: Vec<(device::Step, OperandAccesses)>,
    /// How it combines what it stores with global memory.
    atomic: ScatterAtomicOp,
    /// The pipe that signals other cores, or waits for them.
    signal_pipe: Pipe,
    pub hidden_writes: Vec<HiddenWrite>,
    is_large_product: bool,
    adds_to_large_product: bool,
}

impl Plan {
    fn of(op: Op<'_>, arch: Arch) -> Self {
        let model = Model::on(op, arch);
        let operands = |step| {
            let accesses = model.accesses_of(step).filter_map(|(touched, access)| {
                Some((op.operands().position(|it| Some(it) == touched.value())?, access))
            });
            accesses.collect()
        };
        let steps = model.steps().iter().enumerate().map(|(index, &step)| (step, operands(index)));
        let atomic = match op.cast::<TStore<'_>>() {
            Some(store) if store.atomic_type() == AtomicType::AtomicAdd => ScatterAtomicOp::Add,
            _ => op.cast::<MScatter<'_>>().map_or(ScatterAtomicOp::None, MScatter::atomic_op),
        };
        let hidden_writes = model.accesses().iter().filter_map(|it| match it.place {
            Place::Fixed { space, start, bytes } => {
                Some(HiddenWrite::Fixed { space, start, bytes })
            }
            Place::Value(tile) if it.reach > 0 => {
                let position = op.operands().position(|operand| operand == tile)?;
                Some(HiddenWrite::Overrun { position, bytes: it.reach })
            }
            _ => None,
        });
        Self {
            signal_pipe: signal_pipe(op),
            steps: steps.collect(),
            atomic,
            hidden_writes: hidden_writes.collect(),
            is_large_product: model.is_large_product(),
            adds_to_large_product: model.adds_to_large_product(),
        }
    }
}

/// An access of the op that is running.
struct Touch {
    writes: bool,
    buffer: BufferId,
    name: BufferName,
    ranges: Ranges,
}

impl Touch {
    /// Whether it may be one of these accesses to the operands of `step`.
    fn is_among(&self, operands: &[(usize, Access)], step: &OpStep<'_, '_>) -> bool {
        operands.iter().any(|&(position, access)| {
            (if self.writes { access.writes() } else { access.reads() })
                && self.is_within(&step.values[position]).unwrap_or(false)
        })
    }

    fn is_within(&self, operand: &Datum) -> Option<bool> {
        if let Some(tile) = operand.downcast::<Mutex<Tile>>() {
            let tile = tile.lock().ok()?;
            let offset = (self.ranges.first()?.start as i64 - tile.address).try_into().ok()?;
            let bytes = 0..tile.storage_len() * tile.element.size;
            return Some(tile.buffer == self.buffer && bytes.contains(&offset));
        }
        let start = match operand.downcast::<Mutex<View>>() {
            Some(view) => view.lock().ok()?.start,
            None => *operand.downcast::<Mutex<Pointer>>()?.lock().ok()?,
        };
        Some(start.buffer == self.buffer)
    }
}

/// Checks the synchronization of a launch.
pub(crate) struct RaceChecker {
    arch: Arch,
    cores: Vec<CoreOrder>,
    shadows: HashMap<BufferId, Shadow>,
    plans: HashMap<OpId, Rc<Plan>>,
    touches: Vec<Touch>,
    /// The signal that the running op sends after its accesses, and how many cores receive it.
    unsent: Option<(Signal, usize)>,
    in_flight: InFlight,
    /// How many ops have done work.
    runs: u64,
    reports: Reports,
}

impl RaceChecker {
    /// A checker that gives races and unbalanced flags this severity. A deadlock is always an error.
    pub fn new(arch: Arch, cores: &[Core], severity: Severity) -> Self {
        Self {
            arch,
            cores: cores.iter().enumerate().map(|(at, &core)| CoreOrder::new(at, core)).collect(),
            shadows: HashMap::new(),
            plans: HashMap::new(),
            touches: Vec::new(),
            unsent: None,
            in_flight: InFlight::default(),
            runs: 0,
            reports: Reports::new(severity, cores),
        }
    }

    /// The running op accesses bytes that are in bounds.
    pub fn access(&mut self, access: Access, buffer: BufferId, runs: &Runs, name: BufferName) {
        self.touches.push(Touch { writes: access.writes(), buffer, name, ranges: runs.ranges() });
    }

    /// The op of `step` signals so many cores, after the accesses that it has made.
    pub fn send(&mut self, step: &OpStep<'_, '_>, signal: Signal, receivers: usize) {
        if !self.touches.is_empty() {
            self.unsent = Some((signal, receivers));
            return;
        }
        let pipe = self.plan(step.op).signal_pipe;
        let clock = self.cores[step.core()].pipes.signal(pipe);
        let flag_set = core_flag_of(step.op).map(|_| Site::of(step));
        self.in_flight.send(signal, clock, receivers, flag_set);
    }

    /// The op of `step` has waited for signals, before its accesses.
    pub fn receive(&mut self, step: &OpStep<'_, '_>, signals: &[Signal]) {
        // Before a5, only the scalar pipe can wait for another core.
        let pipe = self.arch.choose(Pipe::S, self.plan(step.op).signal_pipe);
        self.cores[step.core()].pipes.receive(pipe, &self.in_flight.receive(signals));
    }

    pub fn plan(&mut self, op: Op<'_>) -> Rc<Plan> {
        self.plans.entry(op.id()).or_insert_with(|| Rc::new(Plan::of(op, self.arch))).clone()
    }

    /// The op of `step` has made all its accesses.
    pub fn finish(&mut self, step: &OpStep<'_, '_>, plan: &Plan) -> Result<()> {
        if plan.steps.is_empty() {
            self.touches.clear();
            return self.cores[step.core()].apply(step, &mut self.reports);
        }
        self.runs += 1;
        let (site, mut touches) = (Site::of(step), std::mem::take(&mut self.touches));
        let works = || plan.steps.iter().filter(|it| matches!(it.0, device::Step::Work(_)));
        let has_one_step = works().count() == 1;
        for (library_step, operands) in &plan.steps {
            let core = &mut self.cores[site.core];
            match *library_step {
                device::Step::Work(pipe) => {
                    // An access that no operand explains belongs to every step.
                    let is_own = |touch: &&Touch| {
                        has_one_step
                            || touch.is_among(operands, step)
                            || !works().any(|(_, operands)| touch.is_among(operands, step))
                    };
                    self.work(&site, pipe, plan, touches.iter().filter(is_own))?;
                }
                device::Step::Flag { from, to, id } => {
                    core.library_flag(Flag { from, to, id: id.into() }, &site, &mut self.reports)?;
                }
                device::Step::Barrier(pipe) => core.pipes.barrier(pipe),
                device::Step::NextCall => {}
            }
        }
        touches.clear();
        self.touches = touches;
        if let Some((signal, receivers)) = self.unsent.take() {
            self.send(step, signal, receivers);
        }
        Ok(())
    }

    /// Checks and records one step of work.
    fn work<'t>(
        &mut self,
        site: &Site,
        pipe: Pipe,
        plan: &Plan,
        touches: impl Iterator<Item = &'t Touch>,
    ) -> Result<()> {
        let (pipes, run) = (&mut self.cores[site.core].pipes, self.runs);
        let time = pipes.start_work(pipe);
        let Plan { atomic, is_large_product, .. } = *plan;
        let orders_itself = self.arch.orders_itself(pipe);
        let is_ordered = |earlier: &Event| {
            let is_in_order =
                orders_itself || plan.adds_to_large_product && earlier.is_large_product;
            earlier.run == run
                || is_in_order && (earlier.time.core, earlier.time.pipe) == (time.core, pipe)
                || pipes.has_finished(earlier.time, pipe)
        };
        for touch in touches {
            let kind = match touch.name {
                BufferName::Argument(_) if atomic != ScatterAtomicOp::None => Kind::Atomic(atomic),
                _ if touch.writes => Kind::Write,
                _ => Kind::Read,
            };
            let event = Rc::new(Event { site: site.clone(), run, time, kind, is_large_product });
            let shadow = self.shadows.entry(touch.buffer).or_default();
            // The last access that it races with, and the span of their common bytes. A wait for that one mostly
            // covers the others.
            let mut race: Option<(Rc<Event>, Range<usize>)> = None;
            for bytes in &touch.ranges {
                shadow.access(bytes.clone(), &event, |earlier, common| match &mut race {
                    Some((last, span)) if Rc::ptr_eq(last, earlier) => {
                        *span = span.start.min(common.start)..span.end.max(common.end);
                    }
                    Some((last, _)) if last.run >= earlier.run => {}
                    _ if !is_ordered(earlier) => race = Some((earlier.clone(), common)),
                    _ => {}
                });
            }
            if let Some((earlier, bytes)) = race {
                report_race(&mut self.reports, &earlier, &event, bytes, touch.name)?;
            }
        }
        Ok(())
    }

    /// Checks what the kernel has left behind, and gives all warnings.
    pub fn end(mut self) -> Result<Vec<Diagnostic>> {
        self.cores.iter().try_for_each(|core| core.check_balanced(&mut self.reports))?;
        self.in_flight.check_balanced(&mut self.reports)?;
        Ok(self.reports.warnings)
    }
}

/// The pipe on which an op signals other cores, or waits for them.
pub(crate) fn signal_pipe(op: Op<'_>) -> Pipe {
    core_flag_of(op).map(|(pipe, _)| pipe).or_else(|| device::pipe_of(op)).unwrap_or(Pipe::All)
}

fn report_race(
    reports: &mut Reports,
    earlier: &Event,
    later: &Event,
    bytes: Range<usize>,
    buffer: BufferName,
) -> Result<()> {
    let (from, to) = (earlier.time.pipe, later.time.pipe);
    let remedy = if earlier.time.core != later.time.core {
        "nothing orders the two cores".to_owned()
    } else if from == Pipe::All || to == Pipe::All {
        "no barrier for PIPE_ALL is between them".to_owned()
    } else if from == to {
        format!("no barrier for {to} is between them")
    } else {
        format!("no flag from {from} to {to} is between them")
    };
    reports.add(
        &later.site,
        format_args!("races with '{}'", earlier.site.name),
        format_args!(": it {} bytes {bytes:?} of {buffer}, and {remedy}", later.kind.verb()),
        Some((&earlier.site, &format_args!("{} them", earlier.kind.verb()))),
    )
}
