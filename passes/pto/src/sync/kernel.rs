//! What one core runs of a function, reduced to the ops that use or order its pipes.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::{Block, Op};
use tilir_pto::{Arch, KernelKind};

use super::conflicts::{Conflicts, MemoryAccess};
use super::dependence::{DependenceTest, LoopInfo, Overlap};
use super::integers::{Integers, Linear};
use super::pending_set::{Counts, InstrId};
use super::pipes::PipeId;
use super::sync_ops::{FlagSet, SyncOp};
use super::variants::Selector;

/// The first and the last tick of some steps. Ticks number the points right before and right after
/// each step, and rise through the text.
pub(super) type Ticks = [u32; 2];

pub(super) struct Kernel<'a> {
    pub body: Sequence<'a>,
    pub info: KernelInfo<'a>,
    /// The core, if the function has sections.
    pub core: Option<KernelKind>,
}

/// What is known of a kernel as a whole, independent of the program point.
#[derive(Default)]
pub(super) struct KernelInfo<'a> {
    pub arch: Arch,
    pub conflicts: Conflicts,
    pub integers: Integers<'a>,
    pub loops: Vec<LoopInfo>,
    pub selectors: Vec<Selector>,
    /// The op of each instruction, by pipe.
    pub instrs: [Vec<Op<'a>>; PipeId::COUNT],
    /// Whether the input has flags or buffer locks, or barriers in a branch.
    pub has_own_sync: bool,
    /// The flags that the input uses.
    pub own_flags: FlagSet,
    /// The flags that the library uses within ops.
    pub library_flags: FlagSet,
    /// The flags that an op may name whose id is not known in every variant.
    pub computed_flags: FlagSet,
    /// The first such op.
    pub computed_flag_op: Option<Op<'a>>,
    /// For two pipes, a branch around one of their flags whose condition cannot be followed.
    pub unclear_branches: HashMap<[PipeId; 2], Op<'a>>,
    /// The tick before each step that may use any flag: a call, or an op between devices.
    pub opaque_steps: Vec<u32>,
}

impl<'a> KernelInfo<'a> {
    pub fn op(&self, instr: InstrId) -> Op<'a> {
        self.instrs[instr.pipe().index()][instr.ordinal() as usize]
    }

    /// The ids that insertion may use from one pipe to another.
    pub fn free_ids(&self, from: PipeId, to: PipeId) -> impl Iterator<Item = u8> + use<> {
        let mut taken = self.own_flags;
        taken.extend(&self.library_flags);
        taken.free_ids(from, to)
    }

    /// The accesses of two instructions that are likeliest to have a byte in common which one
    /// writes, unless none can; see [`DependenceTest::overlap`].
    pub fn conflict(
        &self,
        earlier: InstrId,
        later: InstrId,
        carrier: Option<u32>,
    ) -> Option<(Overlap, [&MemoryAccess; 2])> {
        let (test, mut possible) =
            (DependenceTest { integers: &self.integers, loops: &self.loops }, None);
        for (first, second) in self.conflicts.between(earlier, later) {
            match test.overlap(first, second, carrier) {
                Overlap::No => {}
                Overlap::Unknown => possible = Some((Overlap::Unknown, [first, second])),
                Overlap::Yes => return Some((Overlap::Yes, [first, second])),
            }
        }
        possible
    }
}

/// Steps that run one after another.
pub(super) struct Sequence<'a> {
    pub steps: Vec<Step<'a>>,
    pub block: Option<Block<'a>>,
    /// A condition that holds whenever it runs. For an arm, it is the condition to run.
    pub guard: Option<Linear>,
    /// How many instructions of each pipe precede its end in the text.
    pub end: Counts,
    /// Its own among the kernel's selectors.
    pub selectors: Range<usize>,
    /// How many variants the sequence around it has. Each of its own is one of those, modulo this.
    pub outer_variants: u8,
    pub variants: u8,
    /// A bit for each variant in which it may run.
    pub possible: u32,
}

pub(super) struct Step<'a> {
    pub op: Op<'a>,
    pub kind: StepKind<'a>,
    /// Whether the library issues flags or barriers within the op.
    pub orders_itself: bool,
    /// Whether it is a set or a wait of the kernel's own whose other half is sure to be in the same
    /// run of its sequence.
    pub is_paired: bool,
    /// How many instructions of each pipe precede it in the text.
    pub start: Counts,
    pub ticks: Ticks,
    /// The sync ops to insert before it.
    pub before: SmallVec<[SyncOp; 2]>,
    /// The sync ops to insert after it.
    pub after: SmallVec<[SyncOp; 2]>,
}

pub(super) enum StepKind<'a> {
    /// An op, as one instruction for each pipe that it uses.
    Instructions(SmallVec<[InstrId; 2]>),
    /// A call. It leaves nothing pending, since the callee ends with a barrier.
    Call(InstrId),
    Sync(SyncOp, Option<Box<ComputedId>>),
    /// One of the arms runs.
    Branch(Vec<Sequence<'a>>),
    /// Its regions run in turn, and it exits after the first, as an `scf.while` does.
    Loop {
        regions: Vec<Sequence<'a>>,
        control: Box<LoopControl>,
    },
}

/// The id of a flag or a buffer that the kernel computes.
pub(super) struct ComputedId {
    pub expression: Linear,
    /// Its value in each variant, where that decides it.
    pub values: Vec<Option<i64>>,
}

/// When a loop runs.
#[derive(Default)]
pub(super) struct LoopControl {
    /// How many loops are around it.
    pub level: u32,
    pub may_be_skipped: bool,
    /// Whether there are sync ops in it.
    pub has_sync: bool,
    /// The condition for a first iteration.
    pub enters: Option<Linear>,
    /// The condition for going on, after the first region.
    pub repeats: Option<Linear>,
    /// The condition that its step is positive, which must hold.
    pub advances: Option<Linear>,
}

impl<'a> Step<'a> {
    /// The sequences of its regions.
    pub fn regions(&self) -> &[Sequence<'a>] {
        match &self.kind {
            StepKind::Branch(regions) | StepKind::Loop { regions, .. } => regions,
            _ => &[],
        }
    }

    pub fn regions_mut(&mut self) -> &mut [Sequence<'a>] {
        match &mut self.kind {
            StepKind::Branch(regions) | StepKind::Loop { regions, .. } => regions,
            _ => &mut [],
        }
    }
}

impl Sequence<'_> {
    /// How many instructions of each pipe precede a step, or the end.
    pub fn counts_before(&self, index: usize) -> &Counts {
        self.steps.get(index).map_or(&self.end, |step| &step.start)
    }

    /// Whether a pipe has an instruction in some steps.
    pub fn uses(&self, pipe: PipeId, steps: Range<usize>) -> bool {
        self.counts_before(steps.start)[pipe.index()] < self.counts_before(steps.end)[pipe.index()]
    }

    /// The step that holds an instruction.
    pub fn step_of(&self, instr: InstrId) -> Option<usize> {
        let pipe = instr.pipe().index();
        let next = self.steps.partition_point(|step| step.start[pipe] <= instr.ordinal());
        next.checked_sub(1).filter(|_| instr.ordinal() < self.end[pipe])
    }

    pub fn ticks(&self) -> Option<Ticks> {
        Some([self.steps.first()?.ticks[0], self.steps.last()?.ticks[1]])
    }

    pub fn possible_variants(&self) -> impl Iterator<Item = u8> + use<> {
        let possible = self.possible;
        (0..self.variants).filter(move |variant| possible >> variant & 1 == 1)
    }

    /// Its possible variants within one of the sequence around it.
    pub fn variants_within(&self, outer: u8) -> impl Iterator<Item = u8> + use<> {
        let count = self.outer_variants;
        self.possible_variants().filter(move |variant| variant % count == outer)
    }
}
