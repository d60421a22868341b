//! The happens-before order of a kernel, as a forward dataflow analysis.
//!
//! Each pipe has a pending set: the instructions that it does not know to have finished. Running an
//! instruction adds it to every set. A flag carries its source's set, which the pipe that waits
//! intersects with its own. Where paths join, the sets are united.
//!
//! An instruction becomes pending again only by running again. So the second iteration of a loop
//! finds every race that a later one can, and no fixed point is needed.

use tilir_ir::Op;
use tilir_ir::limits::with_stack;
use tilir_pto::device::Model;

use super::kernel::{KernelInfo, Sequence, Step, StepKind};
use super::pending_set::{InstrId, PendingSet};
use super::pipes::PipeId;
use super::sync_ops::{Flag, SyncOp};

/// The state of the analysis at one program point, joined over all paths to it.
#[derive(Clone, Default)]
pub(super) struct SyncState<'a> {
    /// The instructions that may still be running when each pipe starts its next.
    pending: [PendingSet; PipeId::COUNT],
    messages: Vec<Message<'a>>,
}

/// A flag that is set, or a buffer id that is released, and not yet waited for.
#[derive(Clone)]
struct Message<'a> {
    channel: Channel,
    sender: Op<'a>,
    /// The instructions that may still be running when it is received.
    pending: PendingSet,
    /// Whether it is there on every path.
    is_certain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Channel {
    Flag(Flag),
    Buffer(Option<i64>),
}

/// Something wrong with a kernel's synchronization.
#[derive(Clone, Copy)]
pub(super) enum SyncError<'a> {
    /// `later` may start before `earlier` is done.
    Race { earlier: InstrId, later: InstrId },
    /// A wait for a flag that some path does not set, or none.
    NotSet { wait: Op<'a>, flag: Flag, is_certain: bool },
    /// A flag is set again before its wait.
    SetTwice { first: Op<'a>, second: Op<'a>, flag: Flag },
    /// A flag may be set while an op runs that uses it itself.
    HeldAcross { set: Op<'a>, op: Op<'a>, flag: Flag },
    /// A flag is still set when the kernel ends.
    LeftSet { set: Op<'a>, flag: Flag, is_certain: bool },
}

impl<'a> SyncState<'a> {
    /// The pending set of a pipe once it has finished its own instructions.
    pub fn pending_after(&self, pipe: PipeId) -> PendingSet {
        self.pending[pipe.index()].without(pipe)
    }

    /// Records that a pipe has waited for all instructions but those in `pending`.
    pub fn wait_for_all_but(&mut self, pipe: PipeId, pending: &PendingSet) {
        self.pending[pipe.index()].intersect(pending);
    }

    /// The same flags in flight, with the pending sets of `other`.
    pub fn with_pending_of(self, other: Self) -> Self {
        Self { pending: other.pending, ..self }
    }

    fn pending_sets(&mut self) -> impl Iterator<Item = &mut PendingSet> {
        self.pending.iter_mut().chain(self.messages.iter_mut().map(|message| &mut message.pending))
    }

    fn position(&self, channel: Channel) -> Option<usize> {
        self.messages.iter().position(|message| message.channel == channel)
    }

    /// Returns the sender of the message that the new one replaces.
    fn send(
        &mut self,
        pipe: PipeId,
        channel: Channel,
        sender: Op<'a>,
        model: OrderingModel,
    ) -> Option<Op<'a>> {
        let replaced = self.position(channel).map(|index| self.messages.remove(index).sender);
        let pending = if model == OrderingModel::PtoasLater {
            self.pending[pipe.index()].clone()
        } else {
            self.pending_after(pipe)
        };
        self.messages.push(Message { channel, sender, pending, is_certain: true });
        replaced
    }

    /// Waits for the message on a channel, without consuming it. Without a message nothing has used
    /// the channel, and the wait orders nothing.
    fn receive(&mut self, pipe: PipeId, channel: Channel) {
        if let Some(index) = self.position(channel) {
            self.pending[pipe.index()].intersect(&self.messages[index].pending);
        }
    }

    /// Joins the state of another path into this one.
    fn join(&mut self, other: Self) {
        self.pending.iter_mut().zip(&other.pending).for_each(|(own, added)| own.extend(added));
        for message in &mut self.messages {
            message.is_certain &= other.position(message.channel).is_some();
        }
        for added in other.messages {
            match self.position(added.channel) {
                Some(index) => {
                    self.messages[index].pending.extend(&added.pending);
                    self.messages[index].is_certain &= added.is_certain;
                }
                None => self.messages.push(Message { is_certain: false, ..added }),
            }
        }
    }
}

/// Which errors an [`Analysis`] looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checks {
    /// None: it only updates the state.
    None,
    /// Those in the first iteration of each loop.
    FirstIteration,
    /// All, also those between iterations.
    AllIterations,
}

/// Which orderings an [`Analysis`] relies on.
///
/// Between two iterations of a loop, ptoas's coverage check sees only the barriers that are right
/// in the loop's body, and the flags that one iteration sets and the next waits for. It skips calls
/// and inner loops. For the ops that it does check, insertion relies on no more than it sees, so
/// that our output passes the check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OrderingModel {
    /// All that the device guarantees, with the flags and barriers within the library's calls.
    Library,
    /// The same without those, of which ptoas knows nothing.
    Device,
    /// ptoas's view of the earlier iteration: only barriers order anything.
    PtoasEarlier,
    /// ptoas's view of the later iteration: a flag carries only what its source knows of the
    /// earlier iteration, and instructions do not become pending.
    PtoasLater,
}

/// What lies between an op and the sequence that an [`Analysis`] started in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nesting {
    Nothing,
    Branches,
    Loop,
}

/// Applies steps to a [`SyncState`], and collects their errors.
pub(super) struct Analysis<'a, 'f> {
    info: &'f KernelInfo<'a>,
    checks: Checks,
    model: OrderingModel,
    nesting: Nesting,
    pub errors: Vec<SyncError<'a>>,
}

impl<'a, 'f> Analysis<'a, 'f> {
    pub fn new(info: &'f KernelInfo<'a>, checks: Checks, model: OrderingModel) -> Self {
        Self { info, checks, model, nesting: Nesting::Nothing, errors: Vec::new() }
    }

    fn report(&mut self, error: SyncError<'a>) {
        if self.checks != Checks::None {
            self.errors.push(error);
        }
    }

    pub fn sequence(&mut self, sequence: &Sequence<'a>, state: &mut SyncState<'a>) {
        for step in &sequence.steps {
            self.sync_ops(&step.before, step.op, state);
            self.step(step, state);
            self.sync_ops(&step.after, step.op, state);
        }
    }

    /// Applies a step, without the sync ops inserted around it.
    pub fn step(&mut self, step: &Step<'a>, state: &mut SyncState<'a>) {
        match &step.kind {
            StepKind::Instructions(_) if self.is_skipped_by_ptoas(Nesting::Loop) => {}
            StepKind::Call(_) if self.is_skipped_by_ptoas(Nesting::Nothing) => {}
            StepKind::Instructions(instrs)
                if step.orders_itself && self.model == OrderingModel::Library =>
            {
                self.library_steps(step.op, instrs, state);
            }
            StepKind::Instructions(instrs) => {
                instrs.iter().for_each(|&instr| self.find_races(instr, state));
                for &instr in instrs.iter().filter(|_| self.model != OrderingModel::PtoasLater) {
                    state.pending_sets().for_each(|pending| pending.insert(instr));
                }
            }
            &StepKind::Call(instr) => self.find_races(instr, state),
            &StepKind::Sync(sync_op) => self.sync_op(sync_op, step.op, state),
            StepKind::Branch(arms) => {
                self.nested(Nesting::Branches, |analysis| analysis.branch(arms, state))
            }
            StepKind::Loop { regions, may_be_skipped } => self.nested(Nesting::Loop, |analysis| {
                analysis.iterate(regions, *may_be_skipped, state)
            }),
        }
    }

    /// Applies an op with the flags and barriers that the library issues in it. `instrs` has an entry
    /// for each phase.
    fn library_steps(&mut self, op: Op<'a>, instrs: &[InstrId], state: &mut SyncState<'a>) {
        let model = Model::on(op, self.info.arch);
        let phases = model.phases();
        // The phases of one op do not race with each other, so they are checked in a walk of
        // their own, in which none becomes pending.
        for (is_checking, state) in [(true, &mut state.clone()), (false, state)] {
            for (index, &step) in model.steps().iter().enumerate() {
                for (phase, &instr) in phases.iter().zip(instrs) {
                    if is_checking && phase.first_step() == index {
                        self.find_races(instr, state);
                    } else if !is_checking && phase.last_step() == index {
                        state.pending_sets().for_each(|pending| pending.insert(instr));
                    }
                }
                match SyncOp::of_library(step) {
                    Some(SyncOp::Set(flag)) => {
                        if let Some(held) =
                            state.position(Channel::Flag(flag)).filter(|_| is_checking)
                        {
                            self.report(SyncError::HeldAcross {
                                set: state.messages[held].sender,
                                op,
                                flag,
                            });
                        }
                        let pending = state.pending_after(flag.from);
                        state.wait_for_all_but(flag.to, &pending);
                    }
                    Some(barrier) => self.sync_op(barrier, op, state),
                    None => {}
                }
            }
        }
    }

    fn nested(&mut self, nesting: Nesting, visit: impl FnOnce(&mut Self)) {
        let outer = self.nesting;
        self.nesting = nesting.max(outer);
        with_stack(|| visit(self));
        self.nesting = outer;
    }

    /// Whether the analysis follows ptoas's coverage check, which skips an op from this nesting on.
    fn is_skipped_by_ptoas(&self, nesting: Nesting) -> bool {
        !matches!(self.model, OrderingModel::Library | OrderingModel::Device)
            && self.nesting >= nesting
    }

    pub fn find_races(&mut self, later: InstrId, state: &SyncState<'a>) {
        if self.checks == Checks::None {
            return;
        }
        let pipe = later.pipe();
        let is_ordered = pipe.orders_itself(self.info.arch);
        let ranges = state.pending[pipe.index()]
            .ranges()
            .filter(|range| !is_ordered || range.start.pipe() != pipe);
        let conflicting = ranges.filter_map(|range| self.info.conflicts.last_among(later, &range));
        self.errors.extend(conflicting.map(|earlier| SyncError::Race { earlier, later }));
    }

    fn branch(&mut self, arms: &[Sequence<'a>], state: &mut SyncState<'a>) {
        let Some((first, others)) = arms.split_first() else { return };
        let entry = state.clone();
        self.sequence(first, state);
        for arm in others {
            let mut other = entry.clone();
            self.sequence(arm, &mut other);
            state.join(other);
        }
    }

    fn iterate(
        &mut self,
        regions: &[Sequence<'a>],
        may_be_skipped: bool,
        state: &mut SyncState<'a>,
    ) {
        let Some((head, rest)) = regions.split_first() else { return };
        let skipped = may_be_skipped.then(|| state.clone());
        self.sequence(head, state);
        let mut again = (!rest.is_empty()).then(|| state.clone());
        if let Some(again) = &mut again {
            rest.iter().for_each(|region| self.sequence(region, again));
        }
        if self.checks == Checks::AllIterations {
            let (mut analysis, mut second) = (
                Self::new(self.info, Checks::FirstIteration, self.model),
                again.as_ref().unwrap_or(state).clone(),
            );
            regions.iter().for_each(|region| analysis.sequence(region, &mut second));
            self.errors.append(&mut analysis.errors);
        }
        if let Some(mut again) = again {
            // The first region runs again before the exit. Skipping that is conservative, and is
            // done if it has regions itself, since each level of nesting would double the time.
            if head.steps.iter().all(|step| step.regions().is_empty()) {
                Self { checks: Checks::None, errors: Vec::new(), ..*self }
                    .sequence(head, &mut again);
            }
            state.join(again);
        }
        if let Some(skipped) = skipped {
            state.join(skipped);
        }
    }

    pub fn sync_ops(&mut self, sync_ops: &[SyncOp], op: Op<'a>, state: &mut SyncState<'a>) {
        sync_ops.iter().for_each(|&sync_op| self.sync_op(sync_op, op, state));
    }

    pub fn sync_op(&mut self, sync_op: SyncOp, op: Op<'a>, state: &mut SyncState<'a>) {
        let any_id = |flag| Channel::Flag(Flag { id: None, ..flag });
        match sync_op {
            SyncOp::Barrier(_) if self.is_skipped_by_ptoas(Nesting::Branches) => {}
            SyncOp::FULL_BARRIER => {
                state.pending_sets().for_each(|pending| *pending = PendingSet::default())
            }
            SyncOp::Barrier(pipe) => state.pending[pipe.index()] = state.pending_after(pipe),
            _ if self.model == OrderingModel::PtoasEarlier => {}
            // Computed ids cannot be matched, so a wait is taken to be for the last set.
            SyncOp::Set(flag) if self.info.computed_flags.contains(flag) => {
                state.send(flag.from, any_id(flag), op, self.model);
            }
            SyncOp::Wait(flag) if self.info.computed_flags.contains(flag) => {
                state.receive(flag.to, any_id(flag))
            }
            SyncOp::Set(flag) => {
                if let Some(first) = state.send(flag.from, Channel::Flag(flag), op, self.model) {
                    self.report(SyncError::SetTwice { first, second: op, flag });
                }
            }
            SyncOp::Wait(flag) => {
                state.receive(flag.to, Channel::Flag(flag));
                let message =
                    state.position(Channel::Flag(flag)).map(|index| state.messages.remove(index));
                if !message.as_ref().is_some_and(|message| message.is_certain) {
                    self.report(SyncError::NotSet {
                        wait: op,
                        flag,
                        is_certain: message.is_none(),
                    });
                }
            }
            SyncOp::Release(pipe, id) => {
                state.send(pipe, Channel::Buffer(id), op, self.model);
            }
            SyncOp::Acquire(pipe, id) => state.receive(pipe, Channel::Buffer(id)),
        }
    }

    /// Reports the flags that are still set at the end of the kernel.
    pub fn finish(&mut self, state: SyncState<'a>) {
        for Message { channel, sender: set, is_certain, .. } in state.messages {
            if let Channel::Flag(flag @ Flag { id: Some(_), .. }) = channel {
                self.report(SyncError::LeftSet { set, flag, is_certain });
            }
        }
    }
}
