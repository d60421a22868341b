//! What one core runs of a function, reduced to the ops that use or order its pipes.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interfaces::{Loop, RegionBranch};
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, Region, Result, ValueId};
use tilir_pto::device::{Model, Place};
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange, bytes_of, is_memory};
use tilir_pto::ops::{Section, TPop};
use tilir_pto::{Arch, KernelKind};

use super::conflicts::{Conflicts, MemoryAccess};
use super::pending_set::{Counts, InstrId};
use super::pipes::PipeId;
use super::sync_ops::{FlagSet, SyncOp};

/// How deep loops and branches may nest around an op that uses a pipe. The analysis visits the op
/// once for each level.
const MAX_NESTING: usize = 256;

pub(super) struct Kernel<'a> {
    pub body: Sequence<'a>,
    pub info: KernelInfo<'a>,
    /// The core, if the function has sections.
    pub core: Option<KernelKind>,
}

/// What is known of a kernel as a whole, independent of the program point.
pub(super) struct KernelInfo<'a> {
    pub arch: Arch,
    pub conflicts: Conflicts,
    /// The op of each instruction, by pipe.
    instrs: [Vec<Op<'a>>; PipeId::COUNT],
    /// The flags that the input uses.
    pub own_flags: FlagSet,
    /// The flags that the library uses within ops.
    pub library_flags: FlagSet,
    /// The flags that an op with a computed id may name.
    pub computed_flags: FlagSet,
}

impl<'a> KernelInfo<'a> {
    pub fn op(&self, instr: InstrId) -> Op<'a> {
        self.instrs[instr.pipe().index()][instr.ordinal() as usize]
    }
}

/// Steps that run one after another.
pub(super) struct Sequence<'a> {
    pub steps: Vec<Step<'a>>,
    /// How many instructions of each pipe precede its end in the text.
    pub end: Counts,
}

pub(super) struct Step<'a> {
    pub op: Op<'a>,
    pub kind: StepKind<'a>,
    /// Whether the library issues flags or barriers within the op.
    pub orders_itself: bool,
    /// How many instructions of each pipe precede it in the text.
    pub start: Counts,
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
    Sync(SyncOp),
    /// One of the arms runs.
    Branch(Vec<Sequence<'a>>),
    /// Its regions run in turn, and it exits after the first, as an `scf.while` does.
    Loop {
        regions: Vec<Sequence<'a>>,
        may_be_skipped: bool,
    },
}

impl<'a> Step<'a> {
    /// The sequences of its regions.
    pub fn regions(&self) -> &[Sequence<'a>] {
        match &self.kind {
            StepKind::Branch(regions) | StepKind::Loop { regions, .. } => regions,
            _ => &[],
        }
    }
}

impl Sequence<'_> {
    /// How many instructions of each pipe precede a step, or the end.
    pub fn counts_before(&self, index: usize) -> &Counts {
        self.steps.get(index).map_or(&self.end, |step| &step.start)
    }

    /// The pipes that have an instruction in a step.
    pub fn pipes_at(&self, index: usize) -> impl Iterator<Item = PipeId> {
        let [start, end] = [index, index + 1].map(|index| self.counts_before(index));
        PipeId::all().filter(|pipe| start[pipe.index()] < end[pipe.index()])
    }

    /// The step that holds an instruction.
    pub fn step_of(&self, instr: InstrId) -> Option<usize> {
        let pipe = instr.pipe().index();
        let next = self.steps.partition_point(|step| step.start[pipe] <= instr.ordinal());
        next.checked_sub(1).filter(|_| instr.ordinal() < self.end[pipe])
    }
}

impl<'a> Kernel<'a> {
    /// The kernel of each kind of core if the function has sections, or else its only one.
    pub fn of_each_core(function: Op<'a>) -> Result<Vec<Self>> {
        let aliases = AliasAnalysis::within_limit(function)?;
        let cores: &[_] = if function.walk().any(|op| op.cast::<Section<'_>>().is_some()) {
            &[Some(KernelKind::Cube), Some(KernelKind::Vector)]
        } else {
            &[None]
        };
        cores.iter().map(|&core| Self::new(function, &aliases, core)).collect()
    }

    fn new(
        function: Op<'a>,
        aliases: &AliasAnalysis<'a>,
        core: Option<KernelKind>,
    ) -> Result<Self> {
        let info = KernelInfo {
            arch: Arch::of(function),
            conflicts: Conflicts::default(),
            instrs: Default::default(),
            own_flags: FlagSet::default(),
            library_flags: FlagSet::default(),
            computed_flags: FlagSet::default(),
        };
        let mut queues = HashMap::<_, SmallVec<_>>::new();
        for pop in function.walk().filter_map(Op::cast::<TPop<'_>>) {
            let known = queues.entry(pop.tile().id()).or_default();
            if !known.contains(&pop.pipe_handle().id()) {
                known.push(pop.pipe_handle().id());
            }
        }
        let mut builder = KernelBuilder {
            aliases,
            core,
            info,
            accesses: Vec::new(),
            queues,
            has_library_sync: false,
            nesting: 0,
        };
        let body = builder.sequence(tilir_func::Func(function).body())?;
        let info = KernelInfo { conflicts: Conflicts::among(builder.accesses), ..builder.info };
        Ok(Self { body, info, core })
    }

    pub fn has_own_flags(&self) -> bool {
        !self.info.own_flags.is_empty()
    }
}

struct KernelBuilder<'a, 'r> {
    aliases: &'r AliasAnalysis<'a>,
    core: Option<KernelKind>,
    info: KernelInfo<'a>,
    accesses: Vec<MemoryAccess>,
    /// The queues that each tile or view is popped from.
    queues: HashMap<ValueId, SmallVec<[ValueId; 1]>>,
    /// Whether the library issues flags or barriers within the op that was visited last.
    has_library_sync: bool,
    nesting: usize,
}

impl<'a> KernelBuilder<'a, '_> {
    fn counts(&self) -> Counts {
        self.info.instrs.each_ref().map(|instrs| instrs.len() as u32)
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
            if let Some(section) = op.cast::<Section<'_>>() {
                if Some(section.kind()) == self.core {
                    with_stack(|| self.append(section.body(), steps))?;
                }
            } else if let Some(kind) = self.step(op)? {
                steps.push(Step {
                    op,
                    kind,
                    orders_itself: std::mem::take(&mut self.has_library_sync),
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
            return self.region_step(op);
        }
        if op.callee().is_some() {
            let call = self.add_instruction(op, PipeId::SEVERAL);
            for argument in op.operands().filter(|&argument| is_memory(argument)) {
                self.add_access(call, Place::Value(argument), true, 0);
            }
            return Ok(Some(StepKind::Call(call)));
        }
        let model = Model::on(op, self.info.arch);
        self.info.library_flags.insert_those_of(&model);
        if model.accesses().iter().any(|access| !matches!(access.place, Place::Register(_))) {
            return Ok(Some(self.instruction_step(&model)));
        }
        let sync_op = SyncOp::of(op);
        if let Some(SyncOp::Set(flag) | SyncOp::Wait(flag)) = sync_op {
            self.info.own_flags.insert(flag);
            if flag.id.is_none() {
                self.info.computed_flags.insert(flag);
            }
        }
        Ok(sync_op.map(StepKind::Sync))
    }

    fn instruction_step(&mut self, model: &Model<'a>) -> StepKind<'a> {
        let id_of = |pipe| PipeId::of(pipe).unwrap_or(PipeId::SEVERAL);
        self.has_library_sync =
            model.steps().iter().any(|&step| SyncOp::of_library(step).is_some());
        let instrs = model.phases().into_iter().map(|phase| {
            let instr = self.add_instruction(model.op(), id_of(phase.pipe));
            for (touched, access) in model.accesses_in(phase) {
                self.add_access(instr, touched.place, access.writes(), touched.reach);
            }
            instr
        });
        StepKind::Instructions(instrs.collect())
    }

    fn add_instruction(&mut self, op: Op<'a>, pipe: PipeId) -> InstrId {
        let instrs = &mut self.info.instrs[pipe.index()];
        instrs.push(op);
        InstrId::new(pipe, instrs.len() as u32 - 1)
    }

    /// Records an access, which for a tile may `reach` past its end.
    fn add_access(&mut self, instr: InstrId, place: Place<'a>, writes: bool, reach: i64) {
        let op = self.info.op(instr);
        let mut add = |range, writes| self.accesses.push(MemoryAccess { instr, range, writes });
        // A queue stands for the memory that its entries take turns in. Each use of an entry reads it.
        let slots_of = |queue| MemoryRange { memory: Memory::Object(queue), bytes: 0..i64::MAX };
        match place {
            Place::Value(value) => {
                let beyond =
                    if reach > 0 { (reach - bytes_of(value).unwrap_or(0)).max(0) } else { 0 };
                self.aliases.ranges(op, value, |MemoryRange { memory, bytes }| {
                    add(
                        MemoryRange {
                            memory,
                            bytes: bytes.start..bytes.end.saturating_add(beyond),
                        },
                        writes,
                    );
                });
                if !self.queues.is_empty() {
                    let origins = self.aliases.origins(op, value);
                    let queues =
                        origins.filter_map(|(origin, _)| self.queues.get(&origin.id())).flatten();
                    queues.for_each(|&queue| add(slots_of(queue), false));
                }
            }
            Place::Fixed { space, start, bytes } => {
                add(
                    MemoryRange { memory: Memory::Buffer(space), bytes: start..start + bytes },
                    writes,
                );
            }
            Place::PoppedEntries(queue) => add(slots_of(queue.id()), writes),
            Place::Register(_) => {}
        }
    }

    fn region_step(&mut self, op: Op<'a>) -> Result<Option<StepKind<'a>>> {
        self.nesting += 1;
        let mut regions =
            op.regions().map(|region| self.sequence(region)).collect::<Result<Vec<_>>>()?;
        self.nesting -= 1;
        if regions.iter().all(|region| region.steps.is_empty()) {
            return Ok(None);
        }
        if self.nesting >= MAX_NESTING {
            return Err(op.error(format_args!(
                "is inside {} loops and branches, but pipes can only be ordered {MAX_NESTING} deep",
                self.nesting
            )));
        }
        if op.interface::<Loop>().is_some() {
            let trips = op.cast::<tilir_scf::For<'_>>().and_then(tilir_scf::For::trip_count);
            let may_be_skipped = regions.len() == 1 && trips.is_none_or(|trips| trips == 0);
            return Ok(Some(StepKind::Loop { regions, may_be_skipped }));
        }
        if op.interface::<RegionBranch>().is_none() {
            // The op may skip its regions, which an empty arm stands for.
            regions.push(Sequence { steps: Vec::new(), end: self.counts() });
        }
        Ok(Some(StepKind::Branch(regions)))
    }
}
