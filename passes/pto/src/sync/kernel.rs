//! What one core runs of a function, reduced to the ops that use or order its pipes.

use smallvec::{SmallVec, smallvec};
use tilir_ir::interfaces::{Loop, RegionBranch};
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, Region, Result, Value};
use tilir_pto::ops::{Section, kernel_kind};
use tilir_pto::{Arch, KernelKind};

use super::conflicts::{Conflicts, Touch};
use super::lanes::{Flags, Lane, Signal, memory_touched};
use super::phases::{Phase, inner_flags, phases};
use super::work_set::{Counts, WorkId};
use crate::memory::Aliases;

/// How deep loops and branches may nest around an op that uses a pipe. Each of them looks at it again.
const MOST_NESTING: usize = 256;

pub(super) struct Kernel<'a> {
    pub body: Sequence<'a>,
    pub facts: Facts<'a>,
    /// The core, if the function has sections.
    pub core: Option<KernelKind>,
}

/// What holds of a kernel wherever one is in it.
pub(super) struct Facts<'a> {
    pub arch: Arch,
    pub conflicts: Conflicts,
    /// The ops of each lane.
    works: [Vec<Op<'a>>; Lane::COUNT],
    /// The flags that the input uses, also within its tile instructions.
    pub own_flags: Flags,
    /// The flags that an op with a computed id may name.
    pub computed_flags: Flags,
}

impl<'a> Facts<'a> {
    pub fn op(&self, work: WorkId) -> Op<'a> {
        self.works[work.lane().index()][work.ordinal() as usize]
    }
}

/// Steps that run one after another.
pub(super) struct Sequence<'a> {
    pub steps: Vec<Step<'a>>,
    /// The work before its end.
    pub end: Counts,
}

pub(super) struct Step<'a> {
    pub op: Op<'a>,
    pub kind: StepKind<'a>,
    /// The work before it.
    pub start: Counts,
    /// The signals to insert before it.
    pub before: SmallVec<[Signal; 2]>,
    /// The signals to insert after it.
    pub after: SmallVec<[Signal; 2]>,
}

pub(super) enum StepKind<'a> {
    /// An op, with its work in each lane that it uses.
    Work(SmallVec<[WorkId; 2]>),
    /// Work that is done when it returns, since the callee ends with a barrier.
    Call(WorkId),
    Signal(Signal),
    /// One of the arms runs.
    Choice(Vec<Sequence<'a>>),
    /// A loop. Its parts run in turn, and it ends after the first.
    Repeat {
        parts: Vec<Sequence<'a>>,
        may_be_skipped: bool,
    },
}

impl<'a> Step<'a> {
    /// The sequences that it holds.
    pub fn parts(&self) -> &[Sequence<'a>] {
        match &self.kind {
            StepKind::Choice(parts) | StepKind::Repeat { parts, .. } => parts,
            _ => &[],
        }
    }
}

impl Sequence<'_> {
    /// The work before a step, or before the end.
    pub fn counts_before(&self, index: usize) -> &Counts {
        self.steps.get(index).map_or(&self.end, |step| &step.start)
    }

    /// The lanes that work in a step.
    pub fn lanes_at(&self, index: usize) -> impl Iterator<Item = Lane> {
        let [start, end] = [index, index + 1].map(|index| self.counts_before(index));
        Lane::all().filter(|lane| start[lane.index()] < end[lane.index()])
    }

    /// The step that holds an op.
    pub fn step_of(&self, work: WorkId) -> Option<usize> {
        let lane = work.lane().index();
        let next = self.steps.partition_point(|step| step.start[lane] <= work.ordinal());
        next.checked_sub(1).filter(|_| work.ordinal() < self.end[lane])
    }
}

impl<'a> Kernel<'a> {
    /// The kernel of each kind of core if the function has sections, or else its only one.
    pub fn of_each_core(function: Op<'a>) -> Result<Vec<Self>> {
        let aliases = Aliases::within_limit(function)?;
        let cores: &[_] = if function.walk().any(|op| op.cast::<Section<'_>>().is_some()) {
            &[Some(KernelKind::Cube), Some(KernelKind::Vector)]
        } else {
            &[None]
        };
        cores.iter().map(|&core| Self::new(function, &aliases, core)).collect()
    }

    fn new(function: Op<'a>, aliases: &Aliases<'a>, core: Option<KernelKind>) -> Result<Self> {
        let facts = Facts {
            arch: Arch::of(function),
            conflicts: Conflicts::default(),
            works: Default::default(),
            own_flags: Flags::default(),
            computed_flags: Flags::default(),
        };
        let mut reader = Reader { aliases, core, facts, touches: Vec::new(), nesting: 0 };
        let body = reader.sequence(function.region(0))?;
        let facts = Facts { conflicts: Conflicts::among(reader.touches), ..reader.facts };
        Ok(Self { body, facts, core })
    }

    pub fn has_own_flags(&self) -> bool {
        !self.facts.own_flags.is_empty()
    }
}

struct Reader<'a, 'r> {
    aliases: &'r Aliases<'a>,
    core: Option<KernelKind>,
    facts: Facts<'a>,
    touches: Vec<Touch>,
    nesting: usize,
}

impl<'a> Reader<'a, '_> {
    fn counts(&self) -> Counts {
        self.facts.works.each_ref().map(|works| works.len() as u32)
    }

    fn sequence(&mut self, region: Region<'a>) -> Result<Sequence<'a>> {
        let mut steps = Vec::new();
        with_stack(|| self.append(region, &mut steps))?;
        Ok(Sequence { steps, end: self.counts() })
    }

    fn append(&mut self, region: Region<'a>, steps: &mut Vec<Step<'a>>) -> Result {
        for op in region.ops() {
            if op.successors().len() > 0 {
                return Err(
                    op.error("branches between blocks, but pipes can only be ordered in scf ops")
                );
            }
            let start = self.counts();
            if op.cast::<Section<'_>>().is_some() {
                if kernel_kind(op) == self.core {
                    with_stack(|| self.append(op.region(0), steps))?;
                }
            } else if let Some(kind) = self.step(op)? {
                steps.push(Step {
                    op,
                    kind,
                    start,
                    before: SmallVec::new(),
                    after: SmallVec::new(),
                });
            }
        }
        Ok(())
    }

    fn step(&mut self, op: Op<'a>) -> Result<Option<StepKind<'a>>> {
        if op.num_regions() > 0 {
            return self.compound(op);
        }
        if let Some(lane) = Lane::of_op(op) {
            return Ok(Some(self.work(op, lane)));
        }
        let signal = Signal::of(op);
        if let Some(Signal::Set(flag) | Signal::Wait(flag)) = signal {
            self.facts.own_flags.insert(flag);
            if flag.id.is_none() {
                self.facts.computed_flags.insert(flag);
            }
        }
        Ok(signal.map(StepKind::Signal))
    }

    fn work(&mut self, op: Op<'a>, lane: Lane) -> StepKind<'a> {
        if op.callee().is_some() {
            return StepKind::Call(self.add_work(op, lane, |_| true));
        }
        inner_flags(op).for_each(|flag| self.facts.own_flags.insert(flag));
        let Some(phases) = phases(op) else {
            return StepKind::Work(smallvec![self.add_work(op, lane, |_| true)]);
        };
        let works = phases.iter().map(|Phase { lane, operands }| {
            self.add_work(op, *lane, |value| operands.contains(&value))
        });
        StepKind::Work(works.collect())
    }

    /// Numbers what an op does in a lane, where it touches some of its memory.
    fn add_work(&mut self, op: Op<'a>, lane: Lane, touches: impl Fn(Value<'a>) -> bool) -> WorkId {
        let works = &mut self.facts.works[lane.index()];
        let work = WorkId::new(lane, works.len() as u32);
        works.push(op);
        for (value, access) in memory_touched(op).filter(|&(value, _)| touches(value)) {
            let writes = access.writes();
            self.aliases.spans(value, |span| self.touches.push(Touch { work, span, writes }));
        }
        work
    }

    fn compound(&mut self, op: Op<'a>) -> Result<Option<StepKind<'a>>> {
        self.nesting += 1;
        let mut parts =
            op.regions().map(|region| self.sequence(region)).collect::<Result<Vec<_>>>()?;
        self.nesting -= 1;
        if parts.iter().all(|part| part.steps.is_empty()) {
            return Ok(None);
        }
        if self.nesting >= MOST_NESTING {
            return Err(op.error(format_args!(
                "is inside {} loops and branches, but pipes can only be ordered {MOST_NESTING} deep",
                self.nesting
            )));
        }
        if op.interface::<Loop>().is_some() {
            let trips = op.cast::<tilir_scf::For<'_>>().and_then(tilir_scf::For::trip_count);
            let may_be_skipped = parts.len() == 1 && trips.is_none_or(|trips| trips == 0);
            return Ok(Some(StepKind::Repeat { parts, may_be_skipped }));
        }
        if op.interface::<RegionBranch>().is_none() {
            // Nothing says that its regions run.
            parts.push(Sequence { steps: Vec::new(), end: self.counts() });
        }
        Ok(Some(StepKind::Choice(parts)))
    }
}
