//! The happens-before order of a kernel, as a forward dataflow analysis that takes every path.
//!
//! An instruction becomes pending again only by running again. So the second iteration of a loop
//! finds every race that a later one can, and no fixed point is needed.

use std::ops::Range;

use tilir_ir::Op;
use tilir_ir::limits::with_stack;
use tilir_pto::Pipe;
use tilir_pto::device::Model;

use super::conflicts::MemoryAccess;
use super::dependence::Overlap;
use super::kernel::{KernelInfo, LoopControl, Sequence, Step, StepKind};
use super::pending_set::InstrId;
use super::state::{Channel, SyncState};
use super::sync_ops::{Flag, SyncOp};

/// How many pending instructions in a row may turn out to have no byte in common with one. The next
/// is not tested, so that the time stays linear.
const MAX_NEAR_MISSES: usize = 128;

/// Something wrong with a kernel's synchronization.
#[derive(Clone, Copy)]
pub(super) enum SyncError<'a> {
    /// `later` may start before `earlier` is done, in a later iteration of the loop at the level
    /// `carrier`. It is certain if they are known to share a byte.
    Race { earlier: InstrId, later: InstrId, carrier: Option<u32>, is_certain: bool },
    /// A wait for a flag that some path does not set, or none.
    NotSet { wait: Op<'a>, flag: Flag, is_certain: bool },
    /// A flag is set again before its wait.
    SetTwice { first: Op<'a>, second: Op<'a>, flag: Flag },
    /// A flag may be set while an op runs that uses it itself.
    HeldAcross { set: Op<'a>, op: Op<'a>, flag: Flag },
    /// A flag is still set when the kernel ends.
    LeftSet { set: Op<'a>, flag: Flag, is_certain: bool },
}

/// What an [`Analysis`] is for.
///
/// The check counts the kernel's own flags, those within the library's calls, and that a wait of the
/// scalar unit holds every pipe. Insertion, which uses the last two purposes, counts only barriers,
/// [paired](Step::is_paired) flags and those that it has added. Its errors other than races mean
/// nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To find all errors, also those between iterations.
    Check,
    /// To find the errors in the first iteration of each loop.
    CheckFirstIterations,
    /// To update the state.
    Advance,
    /// To find the races with what is pending already, which is from an earlier iteration of the
    /// loop at the level `carrier`, if there is one. No instruction becomes pending.
    Probe { carrier: Option<u32> },
}

/// Applies steps to a [`SyncState`], and collects their errors.
pub(super) struct Analysis<'a, 'f> {
    info: &'f KernelInfo<'a>,
    purpose: Purpose,
    pub errors: Vec<SyncError<'a>>,
}

impl<'a, 'f> Analysis<'a, 'f> {
    pub fn new(info: &'f KernelInfo<'a>, purpose: Purpose) -> Self {
        Self { info, purpose, errors: Vec::new() }
    }

    fn is_checking(&self) -> bool {
        matches!(self.purpose, Purpose::Check | Purpose::CheckFirstIterations)
    }

    /// Applies a sequence in each variant that it may have within that of the sequence around it.
    pub fn region(&mut self, region: &Sequence<'a>, outer: u8, state: &mut SyncState<'a>) {
        self.one_of(std::slice::from_ref(region), outer, state);
    }

    fn one_of(&mut self, regions: &[Sequence<'a>], outer: u8, state: &mut SyncState<'a>) {
        let mut cases = regions
            .iter()
            .flat_map(|it| it.variants_within(outer).map(move |variant| (it, variant)));
        let Some((first, variant)) = cases.next() else { return };
        let others = SyncState::joined(cases.map(|(region, variant)| {
            let mut other = state.clone();
            self.sequence(region, variant, &mut other);
            other
        }));
        self.sequence(first, variant, state);
        if let Some(others) = others {
            state.join(others);
        }
    }

    fn sequence(&mut self, sequence: &Sequence<'a>, variant: u8, state: &mut SyncState<'a>) {
        for step in &sequence.steps {
            self.sync_ops(&step.before, step.op, variant, state);
            self.step(step, variant, state);
            self.sync_ops(&step.after, step.op, variant, state);
        }
    }

    /// Applies a step, without the sync ops inserted around it.
    pub fn step(&mut self, step: &Step<'a>, variant: u8, state: &mut SyncState<'a>) {
        match &step.kind {
            StepKind::Instructions(instrs) if step.orders_itself && self.is_checking() => {
                self.library_steps(step.op, instrs, variant, state);
            }
            StepKind::Instructions(instrs) => {
                let instrs = instrs.iter().map(|instr| instr.in_variant(variant));
                instrs.clone().for_each(|instr| self.find_races(instr, state));
                if !matches!(self.purpose, Purpose::Probe { .. }) {
                    instrs.for_each(|instr| state.start(instr));
                }
            }
            StepKind::Call(instr) => self.find_races(instr.in_variant(variant), state),
            StepKind::Sync(sync_op, _)
                if !(self.is_checking()
                    || step.is_paired
                    || matches!(sync_op, SyncOp::Barrier(_))) => {}
            StepKind::Sync(sync_op, computed) => {
                let in_variant =
                    computed.as_ref().map(|it| sync_op.with_id(it.values[usize::from(variant)]));
                self.sync_op(in_variant.unwrap_or(*sync_op), step.op, variant, state);
            }
            StepKind::Branch(arms) => with_stack(|| self.one_of(arms, variant, state)),
            StepKind::Loop { regions, control } => {
                with_stack(|| self.iterate(step, regions, control, variant, state));
            }
        }
    }

    /// Applies an op with the flags and barriers that the library issues in it. `instrs` has an entry
    /// for each phase.
    fn library_steps(
        &mut self,
        op: Op<'a>,
        instrs: &[InstrId],
        variant: u8,
        state: &mut SyncState<'a>,
    ) {
        let model = Model::on(op, self.info.arch);
        let phases = model.phases();
        // The phases of one op do not race with each other, so they are checked in a walk of
        // their own, in which none becomes pending.
        for (is_checking, state) in [(true, &mut state.clone()), (false, state)] {
            for (index, &step) in model.steps().iter().enumerate() {
                for (phase, instr) in phases.iter().zip(instrs) {
                    if is_checking && phase.first_step() == index {
                        self.find_races(instr.in_variant(variant), state);
                    } else if !is_checking && phase.last_step() == index {
                        state.start(instr.in_variant(variant));
                    }
                }
                match SyncOp::of_library(step) {
                    Some(SyncOp::Set(flag)) => {
                        if let Some(set) = state.sender(Channel::Flag(flag)).filter(|_| is_checking)
                        {
                            self.errors.push(SyncError::HeldAcross { set, op, flag });
                        }
                        state.wait_for_pipe(flag.from, flag.to);
                        state.hold_all_behind(flag.to);
                    }
                    Some(barrier) => self.sync_op(barrier, op, variant, state),
                    None => {}
                }
            }
        }
    }

    /// Reports the last conflict in each range of pending instructions.
    fn find_races(&mut self, later: InstrId, state: &SyncState<'a>) {
        if self.purpose == Purpose::Advance {
            return;
        }
        let pipe = later.pipe();
        let is_ordered = pipe.orders_itself(self.info.arch);
        for range in
            state.pending(pipe).ranges().filter(|it| !is_ordered || it.start.pipe() != pipe)
        {
            let carrier = match self.purpose {
                Purpose::Probe { carrier } => carrier,
                _ => range.start.carrier(),
            };
            let range = range.start.carried_by(None)..range.end.carried_by(None);
            self.errors.extend(self.last_race(range, later, carrier));
        }
    }

    fn last_race(
        &self,
        mut range: Range<InstrId>,
        later: InstrId,
        carrier: Option<u32>,
    ) -> Option<SyncError<'a>> {
        let race = |earlier, is_certain| SyncError::Race { earlier, later, carrier, is_certain };
        for _ in 0..MAX_NEAR_MISSES {
            let earlier = self.info.conflicts.last_among(later, &range)?;
            if let Some((overlap, accesses)) = self.info.conflict(earlier, later, carrier) {
                return (!self.is_one_sum(accesses))
                    .then(|| race(earlier, overlap == Overlap::Yes));
            }
            range.end = earlier;
        }
        Some(race(self.info.conflicts.last_among(later, &range)?, false))
    }

    /// Whether the cube unit orders two products by itself. Insertion does not rely on that.
    fn is_one_sum(&self, [earlier, later]: [&MemoryAccess; 2]) -> bool {
        let model = |access: &MemoryAccess| Model::on(self.info.op(access.instr), self.info.arch);
        self.is_checking()
            && [earlier, later].iter().all(|it| it.instr.pipe().as_pipe() == Pipe::M)
            && earlier.range.bytes == later.range.bytes
            && model(earlier).is_large_product()
            && model(later).adds_to_large_product()
    }

    fn iterate(
        &mut self,
        step: &Step<'a>,
        regions: &[Sequence<'a>],
        control: &LoopControl,
        variant: u8,
        state: &mut SyncState<'a>,
    ) {
        let Some((head, rest)) = regions.split_first() else { return };
        let skipped = control.may_be_skipped.then(|| state.clone());
        self.region(head, variant, state);
        let mut again = (!rest.is_empty()).then(|| state.clone());
        if let Some(again) = &mut again {
            rest.iter().for_each(|region| self.region(region, variant, again));
        }
        if self.purpose == Purpose::Check {
            let mut analysis = Self::new(self.info, Purpose::CheckFirstIterations);
            let mut second = again.as_ref().unwrap_or(state).clone();
            second.end_iteration(step, control.level);
            regions.iter().for_each(|region| analysis.region(region, variant, &mut second));
            self.errors.append(&mut analysis.errors);
        }
        if let Some(mut again) = again {
            // The first region runs again before the exit. Skipping that is conservative, and is
            // done if it has regions itself, since each level of nesting would double the time.
            if head.steps.iter().all(|step| step.regions().is_empty()) {
                Self::new(self.info, self.purpose).region(head, variant, &mut again);
            }
            state.join(again);
        }
        if let Some(skipped) = skipped {
            state.join(skipped);
        }
        if control.level == 0 {
            state.forget_carried_links();
        }
    }

    pub fn sync_ops(
        &mut self,
        sync_ops: &[SyncOp],
        op: Op<'a>,
        variant: u8,
        state: &mut SyncState<'a>,
    ) {
        sync_ops.iter().for_each(|&sync_op| self.sync_op(sync_op, op, variant, state));
    }

    fn sync_op(&mut self, sync_op: SyncOp, op: Op<'a>, variant: u8, state: &mut SyncState<'a>) {
        let any_id = |flag| Channel::Flag(Flag { id: None, ..flag });
        match sync_op {
            SyncOp::Barrier(pipe) => state.barrier(pipe),
            SyncOp::SetLink(link) => state.send(link.from, Channel::of(link, variant), op),
            SyncOp::WaitLink(link) => _ = state.take(link.to, Channel::of(link, variant)),
            // Ids that are not known cannot be matched, so a wait is taken to be for the last set.
            SyncOp::Set(flag) if self.info.computed_flags.contains(flag) => {
                state.send(flag.from, any_id(flag), op);
            }
            SyncOp::Wait(flag) if self.info.computed_flags.contains(flag) => {
                state.receive(flag.to, any_id(flag));
            }
            SyncOp::Set(flag) => {
                if let Some(first) = state.sender(Channel::Flag(flag)) {
                    self.errors.push(SyncError::SetTwice { first, second: op, flag });
                }
                state.send(flag.from, Channel::Flag(flag), op);
            }
            SyncOp::Wait(flag) => {
                let was_certain = state.take(flag.to, Channel::Flag(flag));
                if was_certain != Some(true) {
                    self.errors.push(SyncError::NotSet {
                        wait: op,
                        flag,
                        is_certain: was_certain.is_none(),
                    });
                }
            }
            SyncOp::Release(pipe, id) => state.send(pipe, Channel::Buffer(id), op),
            SyncOp::Acquire(pipe, id) => state.receive(pipe, Channel::Buffer(id)),
        }
        if let SyncOp::Wait(Flag { to: pipe, .. })
        | SyncOp::Acquire(pipe, _)
        | SyncOp::Barrier(pipe) = sync_op
            && self.is_checking()
        {
            state.hold_all_behind(pipe);
        }
    }

    /// Reports the flags that are still set at the end of the kernel.
    pub fn finish(&mut self, state: &SyncState<'a>) {
        let left = state.set_flags().map(|(flag, set, is_certain)| SyncError::LeftSet {
            set,
            flag,
            is_certain,
        });
        self.errors.extend(left);
    }
}
