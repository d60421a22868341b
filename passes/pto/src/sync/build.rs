//! Makes the [`Kernel`]s of a function.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use tilir_ir::interfaces::{Loop, RegionBranch};
use tilir_ir::limits::with_stack;
use tilir_ir::{Block, Op, Region, Result, Value, ValueId};
use tilir_pto::device::{Model, PipeSync, Place, SyncId};
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange, bytes_of, is_memory};
use tilir_pto::ops::{Section, TPop};
use tilir_pto::{Access, Arch, KernelKind};
use tilir_scf::{For, While};

use super::conflicts::{Conflicts, MemoryAccess};
use super::dependence::{LoopInfo, Site, Window};
use super::integers::{AtomId, Counter, Facts, IntRange, Linear};
use super::kernel::{ComputedId, Kernel, KernelInfo, LoopControl, Sequence, Step, StepKind};
use super::pending_set::{Counts, InstrId};
use super::pipes::PipeId;
use super::sync_ops::SyncOp;
use super::variants::{Candidates, Choice};
use super::windows::{Locator, Placement};

/// How deep loops and branches may nest around an op that uses a pipe. The analysis visits the op
/// once for each level.
const MAX_NESTING: usize = 256;

impl<'a> Kernel<'a> {
    /// The kernel of each kind of core if the function has sections, or else its only one.
    pub fn of_each_core(function: Op<'a>) -> Result<Vec<Self>> {
        let aliases = AliasAnalysis::within_limit(function)?;
        let (mut queues, mut cores) = (HashMap::<_, SmallVec<_>>::new(), &[None][..]);
        for op in function.walk() {
            if let Some(pop) = op.cast::<TPop<'_>>() {
                let known = queues.entry(pop.tile().id()).or_default();
                if !known.contains(&pop.pipe_handle().id()) {
                    known.push(pop.pipe_handle().id());
                }
            } else if op.cast::<Section<'_>>().is_some() {
                cores = &[Some(KernelKind::Cube), Some(KernelKind::Vector)];
            }
        }
        let build = |&core| {
            let builder = KernelBuilder {
                aliases: &aliases,
                queues: &queues,
                core,
                info: KernelInfo { arch: Arch::of(function), ..KernelInfo::default() },
                accesses: Vec::new(),
                choosers: Vec::new(),
                counters: Vec::new(),
                site: Site::default(),
                unclear_branch: None,
                sync_ops: 0,
                has_library_sync: false,
                nesting: 0,
            };
            builder.kernel(tilir_func::Func(function).body())
        };
        cores.iter().map(build).collect()
    }
}

/// An access, before the variants are known.
struct RawAccess<'a> {
    access: MemoryAccess,
    placement: Option<Rc<Placement>>,
    /// The view of global memory that it goes through.
    view: Option<Value<'a>>,
}

struct KernelBuilder<'a, 'r> {
    aliases: &'r AliasAnalysis<'a>,
    /// The queues that each tile or view is popped from.
    queues: &'r HashMap<ValueId, SmallVec<[ValueId; 1]>>,
    core: Option<KernelKind>,
    info: KernelInfo<'a>,
    accesses: Vec<RawAccess<'a>>,
    choosers: Vec<(Linear, Choice)>,
    /// Those of the loops around the op that is visited.
    counters: Vec<Option<Counter<'a>>>,
    /// That of the op that is visited.
    site: Site,
    /// A branch around that op whose condition cannot be followed.
    unclear_branch: Option<Op<'a>>,
    /// How many have been visited.
    sync_ops: usize,
    /// Whether the library issues flags or barriers within the op that was visited last.
    has_library_sync: bool,
    nesting: usize,
}

impl<'a> KernelBuilder<'a, '_> {
    fn kernel(mut self, body: Region<'a>) -> Result<Kernel<'a>> {
        let mut body = self.sequence(body)?;
        self.find_view_windows();
        let mut candidates = Candidates::default();
        self.choosers.sort_by_key(|&(_, choice)| choice);
        for (expression, choice) in &self.choosers {
            candidates.add(&mut self.info.integers, expression, *choice);
        }
        let mut expansion = Expansion {
            info: &mut self.info,
            candidates,
            accesses: Vec::with_capacity(self.accesses.len()),
            raw: self.accesses.into_iter().peekable(),
        };
        expansion.sequence(&mut body, &[Some(Facts::default())]);
        self.info.conflicts = Conflicts::among(expansion.accesses);
        Ok(Kernel { body, info: self.info, core: self.core })
    }

    /// Only memory that is written has conflicts, so the rest needs no windows.
    fn find_view_windows(&mut self) {
        let is_written = |it: &&RawAccess<'_>| it.access.writes && it.view.is_some();
        let written: HashSet<_> =
            self.accesses.iter().filter(is_written).map(|it| it.access.range.memory).collect();
        for RawAccess { access, view, .. } in &mut self.accesses {
            if let Some(view) = view.filter(|_| written.contains(&access.range.memory)) {
                let op = self.info.op(access.instr);
                let window = Locator::new(self.aliases, &mut self.info.integers).view(op, view);
                access.window = window.map(Rc::new);
            }
        }
    }

    fn counts(&self) -> Counts {
        self.info.instrs.each_ref().map(|instrs| instrs.len() as u32)
    }

    fn sequence(&mut self, region: Region<'a>) -> Result<Sequence<'a>> {
        let mut steps = Vec::new();
        with_stack(|| self.append(region, &mut steps))?;
        mark_pairs(&mut steps);
        Ok(self.sequence_of(steps, region.entry()))
    }

    fn sequence_of(&self, steps: Vec<Step<'a>>, block: Option<Block<'a>>) -> Sequence<'a> {
        let end = self.counts();
        Sequence {
            steps,
            block,
            guard: None,
            end,
            selectors: 0..0,
            outer_variants: 1,
            variants: 1,
            possible: 1,
        }
    }

    fn append(&mut self, region: Region<'a>, steps: &mut Vec<Step<'a>>) -> Result {
        for op in region.ops() {
            if op.successors().len() > 0 {
                return Err(
                    op.error("branches between blocks, but pipes can only be ordered in scf ops")
                );
            }
            if let Some(section) = op.cast::<Section<'_>>() {
                if Some(section.kind()) == self.core {
                    with_stack(|| self.append(section.body(), steps))?;
                }
                continue;
            }
            let (start, tick) = (self.counts(), self.site.tick);
            self.site.tick += 1;
            let Some(kind) = self.step(op)? else {
                self.site.tick = tick;
                continue;
            };
            steps.push(Step {
                op,
                kind,
                orders_itself: std::mem::take(&mut self.has_library_sync),
                is_paired: false,
                start,
                ticks: [tick, self.site.tick],
                before: SmallVec::new(),
                after: SmallVec::new(),
            });
            self.site.tick += 1;
        }
        Ok(())
    }

    fn step(&mut self, op: Op<'a>) -> Result<Option<StepKind<'a>>> {
        if op.num_regions() > 0 {
            return self.region_step(op);
        }
        let model = Model::on(op, self.info.arch);
        if op.callee().is_some() {
            let call = self.add_instruction(op, PipeId::SEVERAL);
            for argument in op.operands().filter(|&argument| is_memory(argument)) {
                self.add_access(&model, call, Place::Value(argument), Access::Scratch, 0);
            }
            return Ok(Some(StepKind::Call(call)));
        }
        self.info.library_flags.insert_those_of(&model);
        if model.accesses().iter().any(|access| !matches!(access.place, Place::Register(_))) {
            return Ok(Some(self.instruction_step(&model)));
        }
        Ok(SyncOp::of(op).map(|sync_op| self.sync_step(op, sync_op)))
    }

    fn sync_step(&mut self, op: Op<'a>, sync_op: SyncOp) -> StepKind<'a> {
        self.sync_ops += 1;
        let is_in_branch = self.nesting > self.counters.len();
        self.info.has_own_sync |= is_in_branch || !matches!(sync_op, SyncOp::Barrier(_));
        if let Some((flag, branch)) = sync_op.own_flag().zip(self.unclear_branch) {
            self.info.unclear_branches.entry([flag.from, flag.to]).or_insert(branch);
        }
        let Some(SyncId::Computed(id)) = PipeSync::of(op).and_then(PipeSync::id) else {
            return StepKind::Sync(sync_op, None);
        };
        let expression = self.info.integers.of(id);
        self.choosers.push((expression.clone(), Choice::Id));
        StepKind::Sync(sync_op, Some(Box::new(ComputedId { expression, values: Vec::new() })))
    }

    fn instruction_step(&mut self, model: &Model<'a>) -> StepKind<'a> {
        let id_of = |pipe| PipeId::of(pipe).unwrap_or(PipeId::SEVERAL);
        self.has_library_sync =
            model.steps().iter().any(|&step| SyncOp::of_library(step).is_some());
        let instrs = model.phases().into_iter().map(|phase| {
            let instr = self.add_instruction(model.op(), id_of(phase.pipe));
            for (touched, access) in model.accesses_in(phase) {
                self.add_access(model, instr, touched.place, access, touched.reach);
            }
            instr
        });
        StepKind::Instructions(instrs.collect())
    }

    fn add_instruction(&mut self, op: Op<'a>, pipe: PipeId) -> InstrId {
        if pipe == PipeId::SEVERAL {
            self.info.opaque_steps.push(self.site.tick - 1);
        }
        let instrs = &mut self.info.instrs[pipe.index()];
        instrs.push(op);
        InstrId::new(pipe, instrs.len() as u32 - 1)
    }

    /// Records an access, which for a tile may `reach` past its end.
    fn add_access(
        &mut self,
        model: &Model<'a>,
        instr: InstrId,
        place: Place<'a>,
        kind: Access,
        reach: i64,
    ) {
        let (op, site, writes) = (model.op(), self.site, kind.writes());
        let plain = |range, writes| RawAccess {
            access: MemoryAccess { instr, range, writes, site, window: None },
            placement: None,
            view: None,
        };
        // A queue stands for the memory that its entries take turns in. Each use of an entry reads it.
        let slots_of = |queue| MemoryRange { memory: Memory::Object(queue), bytes: 0..i64::MAX };
        let value = match place {
            Place::Value(value) => value,
            Place::Fixed { space, start, bytes } => {
                let range =
                    MemoryRange { memory: Memory::Buffer(space), bytes: start..start + bytes };
                return self.accesses.push(plain(range, writes));
            }
            Place::PoppedEntries(queue) => {
                return self.accesses.push(plain(slots_of(queue.id()), writes));
            }
            Place::Register(_) => return,
        };
        let beyond = if reach > 0 { (reach - bytes_of(value).unwrap_or(0)).max(0) } else { 0 };
        let located = Locator::new(self.aliases, &mut self.info.integers).tile(model, value, kind);
        let located = located.map(|(mut placement, window)| {
            placement.bytes = placement.bytes.saturating_add(beyond).max(reach);
            self.choosers.push((window.axes[0].start.clone(), Choice::Address));
            // An op may use all bytes of its scratch, whatever the strides.
            let keeps_to_window = reach == 0 && kind != Access::Scratch;
            (Rc::new(placement), keeps_to_window.then(|| Rc::new(window)))
        });
        let view = Some(value).filter(|it| it.ty().downcast::<tilir_pto::ViewType>().is_some());
        self.aliases.ranges(op, value, |MemoryRange { memory, bytes }| {
            let bytes = bytes.start..bytes.end.saturating_add(beyond);
            let mut raw = RawAccess { view, ..plain(MemoryRange { memory, bytes }, writes) };
            if let Some((placement, window)) = located.as_ref().filter(|it| it.0.memory == memory) {
                (raw.placement, raw.access.window) = (Some(placement.clone()), window.clone());
            }
            self.accesses.push(raw);
        });
        if !self.queues.is_empty() {
            let origins = self.aliases.origins(op, value);
            let queues = origins.filter_map(|(origin, _)| self.queues.get(&origin.id())).flatten();
            self.accesses.extend(queues.map(|&queue| plain(slots_of(queue), false)));
        }
    }

    fn region_step(&mut self, op: Op<'a>) -> Result<Option<StepKind<'a>>> {
        let (site, tick) = (self.site, self.site.tick);
        self.nesting += 1;
        let is_loop = op.interface::<Loop>().is_some();
        let kind = if is_loop { self.loop_step(op) } else { self.branch_step(op) }?;
        self.nesting -= 1;
        self.site = Site { tick: self.site.tick, ..site };
        if self.site.tick == tick {
            return Ok(None);
        }
        if self.nesting >= MAX_NESTING {
            return Err(op.error(format_args!(
                "is inside {} loops and branches, but pipes can only be ordered {MAX_NESTING} deep",
                self.nesting
            )));
        }
        Ok(Some(kind))
    }

    fn loop_step(&mut self, op: Op<'a>) -> Result<StepKind<'a>> {
        let (level, sync_ops) = (self.counters.len() as u32, self.sync_ops);
        let counter = op.cast().and_then(|it| self.info.integers.counter(it));
        let counters = counter.iter().flat_map(|it| [Some(it.iteration), it.progress]).flatten();
        let parent = self.site.inner_loop.replace(self.info.loops.len() as u32);
        self.info.loops.push(LoopInfo { parent, level, counters: counters.collect() });
        self.counters.push(counter);
        let mut regions: Vec<_> =
            op.regions().map(|it| self.sequence(it)).collect::<Result<_>>()?;
        let counter = self.counters.pop().flatten();

        let trips = op.cast().and_then(For::trip_count);
        let may_be_skipped = regions.len() == 1 && trips.is_none_or(|trips| trips == 0);
        let has_sync = self.sync_ops > sync_ops;
        let mut control = LoopControl { level, may_be_skipped, has_sync, ..LoopControl::default() };
        let integers = &mut self.info.integers;
        if let Some(it) = counter.filter(|_| has_sync) {
            let mut is_within = |value| integers.less(value?, it.upper_bound.clone(), true);
            control.enters = is_within(Some(it.lower_bound.clone()));
            control.repeats = is_within(it.induction_variable.plus(1, &it.step));
            regions[0].guard = is_within(Some(it.induction_variable.clone()));
            control.advances = integers.less(0.into(), it.step, true);
        } else if let Some(it) = op.cast::<While<'_>>().filter(|_| has_sync) {
            control.repeats = Some(integers.of(it.condition().condition()));
        }
        Ok(StepKind::Loop { regions, control: Box::new(control) })
    }

    fn branch_step(&mut self, op: Op<'a>) -> Result<StepKind<'a>> {
        let conditions = self.info.integers.guards(op).unwrap_or_default();
        let (mut arms, outer, outer_branch) = (Vec::new(), self.site, self.unclear_branch);
        if conditions.last().is_none_or(|condition| self.info.integers.is_unclear(condition)) {
            self.unclear_branch = Some(op);
        }
        for (index, region) in op.regions().enumerate() {
            let guard = conditions.get(index).cloned();
            self.site = Site { tick: self.site.tick, ..outer };
            if let Some(condition) = guard.as_ref().filter(|_| region.ops().nth(1).is_some()) {
                self.note_first_or_last(condition);
            }
            let arm = Sequence { guard, ..self.sequence(region)? };
            if let Some(condition) = arm.guard.clone().filter(|_| !arm.steps.is_empty()) {
                self.choosers.push((condition, Choice::Arm));
            }
            arms.push(arm);
        }
        self.unclear_branch = outer_branch;
        if op.interface::<RegionBranch>().is_none() {
            // The op may skip its regions, which an empty arm stands for.
            arms.push(self.sequence_of(Vec::new(), None));
        }
        Ok(StepKind::Branch(arms))
    }

    /// Notes if a condition holds only in the first iteration of a loop, or only in its last.
    fn note_first_or_last(&mut self, condition: &Linear) -> Option<()> {
        let integers = &self.info.integers;
        let level = integers.scope(std::slice::from_ref(condition))?.loops.checked_sub(1)?;
        let (counter, bit) =
            (self.counters.get(level as usize)?.as_ref()?, 1_u32.checked_shl(level)?);
        let fails_given = |positive: &Linear| {
            let facts = Facts::default().assuming(integers, positive, IntRange::at_least(1));
            facts.is_none_or(|facts| facts.range(integers, condition).value() == Some(0))
        };
        if fails_given(&counter.progress.unwrap_or(counter.iteration).into()) {
            self.site.only_first |= bit;
        }
        if fails_given(
            &counter.upper_bound.minus(&counter.induction_variable)?.minus(&counter.step)?,
        ) {
            self.site.only_last |= bit;
        }
        Some(())
    }
}

fn mark_pairs(steps: &mut [Step<'_>]) {
    let mut sets = HashMap::new();
    for index in 0..steps.len() {
        match steps[index].kind {
            StepKind::Sync(SyncOp::Set(flag), None) if flag.to != PipeId::SEVERAL => {
                _ = sets.insert(flag, index)
            }
            StepKind::Sync(SyncOp::Wait(flag), None) => {
                if let Some(set) = sets.remove(&flag) {
                    (steps[set].is_paired, steps[index].is_paired) = (true, true);
                }
            }
            StepKind::Instructions(_) | StepKind::Sync(_, None) => {}
            // This may use any flag.
            _ => sets.clear(),
        }
    }
}

/// Gives each sequence its variants, and finds each step's addresses, ids and arms in them.
struct Expansion<'a, 'e> {
    info: &'e mut KernelInfo<'a>,
    candidates: Candidates,
    /// In the order of the text.
    raw: std::iter::Peekable<std::vec::IntoIter<RawAccess<'a>>>,
    accesses: Vec<MemoryAccess>,
}

impl<'a> Expansion<'a, '_> {
    /// `outer` has the facts of each variant of the sequence around it, or none for one that cannot be.
    fn sequence(&mut self, sequence: &mut Sequence<'a>, outer: &[Option<Facts>]) {
        let (integers, first) = (&self.info.integers, self.info.selectors.len());
        let mut variants = std::borrow::Cow::from(outer);
        if let Some(guard) = sequence.guard.as_ref().filter(|_| outer.len() > 1) {
            for facts in variants.to_mut() {
                facts.take_if(|facts| facts.range(integers, guard).value() == Some(0));
            }
        }
        if let Some(block) = sequence.block.filter(|_| !self.candidates.is_empty()) {
            for selector in self.candidates.take(integers, block, outer.len() as u8) {
                let cases = (0..selector.count)
                    .flat_map(|value| variants.iter().map(move |it| (it, value)));
                let cases =
                    cases.map(|(facts, value)| selector.assume(integers, facts.as_ref()?, value));
                variants = cases.collect::<Vec<_>>().into();
                self.info.selectors.push(selector);
            }
        }
        sequence.selectors = first..self.info.selectors.len();
        (sequence.outer_variants, sequence.variants) = (outer.len() as u8, variants.len() as u8);
        sequence.possible =
            variants.iter().rfold(0, |bits, facts| bits << 1 | u32::from(facts.is_some()));
        for step in &mut sequence.steps {
            self.find_ids(step, &variants);
            for region in step.regions_mut() {
                with_stack(|| self.sequence(region, &variants));
            }
            while let Some(raw) = self.raw.next_if(|it| it.access.site.tick <= step.ticks[1]) {
                self.access(raw, &variants);
            }
        }
    }

    fn find_ids(&mut self, step: &mut Step<'a>, variants: &[Option<Facts>]) {
        let StepKind::Sync(sync_op, computed) = &mut step.kind else { return };
        let mut ops: SmallVec<[_; 2]> = SmallVec::from_elem(*sync_op, 1);
        if let Some(ComputedId { expression, values }) = computed.as_deref_mut() {
            let value_in = |facts: &Option<Facts>| {
                facts.as_ref()?.range(&self.info.integers, expression).value()
            };
            values.extend(variants.iter().map(value_in));
            let possible = values.iter().zip(variants).filter(|(_, facts)| facts.is_some());
            ops = possible.map(|(&id, _)| sync_op.with_id(id)).collect();
        }
        for flag in ops.into_iter().filter_map(SyncOp::own_flag) {
            self.info.own_flags.insert(flag);
            if flag.id.is_none() {
                self.info.computed_flags.insert(flag);
                self.info.computed_flag_op.get_or_insert(step.op);
            }
        }
    }

    fn access(&mut self, raw: RawAccess<'a>, variants: &[Option<Facts>]) {
        if variants.len() == 1 && raw.placement.is_none() {
            return self.accesses.push(raw.access);
        }
        let integers = &self.info.integers;
        for (variant, facts) in (0..).zip(variants) {
            let Some(facts) = facts else { continue };
            let mut access =
                MemoryAccess { instr: raw.access.instr.in_variant(variant), ..raw.access.clone() };
            if let Some(placement) = &raw.placement {
                let (starts, bytes) =
                    (facts.range(integers, &placement.start), &mut access.range.bytes);
                let end =
                    starts.max().map_or(i64::MAX, |last| last.saturating_add(placement.bytes));
                *bytes = bytes.start.max(starts.min().unwrap_or(0))..bytes.end.min(end);
            }
            if let Some(window) = access.window.as_mut().filter(|_| variants.len() > 1) {
                let known = |atom: AtomId| Linear::of(facts.range(integers, &atom.into()).value()?);
                for axis in &mut Rc::<Window>::make_mut(window).axes {
                    axis.start = axis.start.replacing(known).unwrap_or_else(|| axis.start.clone());
                }
            }
            self.accesses.push(access);
        }
    }
}
