//! The happens-before order of a kernel, as the ops that each pipe does not know to be done.
//!
//! A pipe learns of ops through flags and barriers, and forgets one only when it runs again. So the
//! second round of a loop finds the worst that any later one can, and no fixed point is needed.

use tilir_ir::Op;
use tilir_ir::limits::with_stack;

use super::kernel::{Facts, Sequence, Step, StepKind};
use super::lanes::{Flag, Lane, Signal};
use super::work_set::{WorkId, WorkSet};

/// What holds at one place in a kernel, on any path to it.
#[derive(Clone, Default)]
pub(super) struct Order<'a> {
    /// The ops that may still run when each lane starts its next.
    pending: [WorkSet; Lane::COUNT],
    messages: Vec<Message<'a>>,
}

/// A flag that is set, or a buffer id that is free.
#[derive(Clone)]
struct Message<'a> {
    channel: Channel,
    sender: Op<'a>,
    /// The ops that may still run when it arrives.
    pending: WorkSet,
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
pub(super) enum Fault<'a> {
    /// `later` may start before `earlier` is done.
    Race { earlier: WorkId, later: WorkId },
    /// A wait for a flag that some path does not set, or none.
    NotSet { wait: Op<'a>, flag: Flag, is_certain: bool },
    /// A flag is set again before its wait.
    SetTwice { first: Op<'a>, second: Op<'a>, flag: Flag },
    /// A flag is set at the end.
    LeftSet { set: Op<'a>, flag: Flag, is_certain: bool },
}

impl<'a> Order<'a> {
    /// The ops that may still run once a lane has finished its own.
    pub fn pending_after(&self, lane: Lane) -> WorkSet {
        self.pending[lane.index()].without(lane)
    }

    /// Tells a lane that all ops but these are done.
    pub fn learn(&mut self, lane: Lane, pending: &WorkSet) {
        self.pending[lane.index()].intersect(pending);
    }

    /// The same flags, but the pipes know only what they do in `other`.
    pub fn with_pipes_of(self, other: Self) -> Self {
        Self { pending: other.pending, ..self }
    }

    fn sets(&mut self) -> impl Iterator<Item = &mut WorkSet> {
        self.pending.iter_mut().chain(self.messages.iter_mut().map(|message| &mut message.pending))
    }

    fn position(&self, channel: Channel) -> Option<usize> {
        self.messages.iter().position(|message| message.channel == channel)
    }

    /// Returns the sender of the message that the new one replaces.
    fn send(
        &mut self,
        lane: Lane,
        channel: Channel,
        sender: Op<'a>,
        trust: Trust,
    ) -> Option<Op<'a>> {
        let replaced = self.position(channel).map(|index| self.messages.remove(index).sender);
        let pending = if trust == Trust::Carried {
            self.pending[lane.index()].clone()
        } else {
            self.pending_after(lane)
        };
        self.messages.push(Message { channel, sender, pending, is_certain: true });
        replaced
    }

    /// Waits for a message that any number may wait for. Where there is none, nothing has used the
    /// channel, so nothing is learnt.
    fn listen(&mut self, lane: Lane, channel: Channel) {
        if let Some(index) = self.position(channel) {
            self.pending[lane.index()].intersect(&self.messages[index].pending);
        }
    }

    /// Adds the paths of `other`.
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

/// How closely a [`Run`] looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// It finds no faults.
    Skim,
    /// It finds those of each loop's first round.
    FirstRound,
    /// It finds all.
    AllRounds,
}

/// Which of the orders that hold a [`Run`] goes by.
///
/// From one round of a loop to the next, ptoas's coverage check sees only barriers that are right in
/// the loop's body, and flags that are set in the one round and awaited in the other. It looks at
/// no calls, and at no ops of inner loops. For the ops that it does look at, insertion relies on no
/// more, so that its output passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// All that hold on the device.
    All,
    /// For the round before: only those of barriers.
    Barriers,
    /// For the round after: its flags only pass on what their source knows of the round before, and
    /// its ops do not become pending.
    Carried,
}

/// What lies between an op and the sequence that a [`Run`] started in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nesting {
    Nothing,
    Branches,
    Loop,
}

/// Carries an [`Order`] through steps, and collects their faults.
pub(super) struct Run<'a, 'f> {
    facts: &'f Facts<'a>,
    depth: Depth,
    trust: Trust,
    nesting: Nesting,
    pub faults: Vec<Fault<'a>>,
}

impl<'a, 'f> Run<'a, 'f> {
    pub fn new(facts: &'f Facts<'a>, depth: Depth, trust: Trust) -> Self {
        Self { facts, depth, trust, nesting: Nesting::Nothing, faults: Vec::new() }
    }

    fn report(&mut self, fault: Fault<'a>) {
        if self.depth != Depth::Skim {
            self.faults.push(fault);
        }
    }

    pub fn sequence(&mut self, sequence: &Sequence<'a>, order: &mut Order<'a>) {
        for step in &sequence.steps {
            self.signals(&step.before, step.op, order);
            self.step(step, order);
            self.signals(&step.after, step.op, order);
        }
    }

    /// Runs a step without the signals around it.
    pub fn step(&mut self, step: &Step<'a>, order: &mut Order<'a>) {
        match &step.kind {
            StepKind::Work(_) if self.overlooks(Nesting::Loop) => {}
            StepKind::Call(_) if self.overlooks(Nesting::Nothing) => {}
            StepKind::Work(works) => {
                works.iter().for_each(|&work| self.find_races(work, order));
                for &work in works.iter().filter(|_| self.trust != Trust::Carried) {
                    order.sets().for_each(|pending| pending.insert(work));
                }
            }
            &StepKind::Call(work) => self.find_races(work, order),
            &StepKind::Signal(signal) => self.signal(signal, step.op, order),
            StepKind::Choice(arms) => self.nested(Nesting::Branches, |run| run.choice(arms, order)),
            StepKind::Repeat { parts, may_be_skipped } => {
                self.nested(Nesting::Loop, |run| run.repeat(parts, *may_be_skipped, order))
            }
        }
    }

    fn nested(&mut self, nesting: Nesting, run: impl FnOnce(&mut Self)) {
        let outer = self.nesting;
        self.nesting = nesting.max(outer);
        with_stack(|| run(self));
        self.nesting = outer;
    }

    /// Whether the run goes by ptoas's coverage check, and is nested at least this deep.
    fn overlooks(&self, nesting: Nesting) -> bool {
        self.trust != Trust::All && self.nesting >= nesting
    }

    pub fn find_races(&mut self, later: WorkId, order: &Order<'a>) {
        if self.depth == Depth::Skim {
            return;
        }
        let lane = later.lane();
        let is_ordered = lane.orders_itself(self.facts.arch);
        let runs = order.pending[lane.index()]
            .runs()
            .filter(|run| !is_ordered || run.start.lane() != lane);
        let rivals = runs.filter_map(|run| self.facts.conflicts.last_among(later, &run));
        self.faults.extend(rivals.map(|earlier| Fault::Race { earlier, later }));
    }

    fn choice(&mut self, arms: &[Sequence<'a>], order: &mut Order<'a>) {
        let Some((first, others)) = arms.split_first() else { return };
        let entry = order.clone();
        self.sequence(first, order);
        for arm in others {
            let mut other = entry.clone();
            self.sequence(arm, &mut other);
            order.join(other);
        }
    }

    fn repeat(&mut self, parts: &[Sequence<'a>], may_be_skipped: bool, order: &mut Order<'a>) {
        let Some((head, rest)) = parts.split_first() else { return };
        let skipped = may_be_skipped.then(|| order.clone());
        self.sequence(head, order);
        let mut again = (!rest.is_empty()).then(|| order.clone());
        if let Some(again) = &mut again {
            rest.iter().for_each(|part| self.sequence(part, again));
        }
        if self.depth == Depth::AllRounds {
            let (mut run, mut second) = (
                Self::new(self.facts, Depth::FirstRound, self.trust),
                again.as_ref().unwrap_or(order).clone(),
            );
            parts.iter().for_each(|part| run.sequence(part, &mut second));
            self.faults.append(&mut run.faults);
        }
        if let Some(mut again) = again {
            // Leaving the head's signals out is safe, and keeps nested heads from doubling the time.
            if head.steps.iter().all(|step| step.parts().is_empty()) {
                Self { depth: Depth::Skim, faults: Vec::new(), ..*self }.sequence(head, &mut again);
            }
            order.join(again);
        }
        if let Some(skipped) = skipped {
            order.join(skipped);
        }
    }

    pub fn signals(&mut self, signals: &[Signal], op: Op<'a>, order: &mut Order<'a>) {
        signals.iter().for_each(|&signal| self.signal(signal, op, order));
    }

    pub fn signal(&mut self, signal: Signal, op: Op<'a>, order: &mut Order<'a>) {
        let any_id = |flag| Channel::Flag(Flag { id: None, ..flag });
        match signal {
            Signal::Barrier(_) if self.overlooks(Nesting::Branches) => {}
            Signal::FULL_BARRIER => order.sets().for_each(|pending| *pending = WorkSet::default()),
            Signal::Barrier(lane) => order.pending[lane.index()] = order.pending_after(lane),
            _ if self.trust == Trust::Barriers => {}
            // Computed ids cannot be matched, so a wait is taken to be for the last set.
            Signal::Set(flag) if self.facts.computed_flags.contains(flag) => {
                order.send(flag.from, any_id(flag), op, self.trust);
            }
            Signal::Wait(flag) if self.facts.computed_flags.contains(flag) => {
                order.listen(flag.to, any_id(flag))
            }
            Signal::Set(flag) => {
                if let Some(first) = order.send(flag.from, Channel::Flag(flag), op, self.trust) {
                    self.report(Fault::SetTwice { first, second: op, flag });
                }
            }
            Signal::Wait(flag) => {
                order.listen(flag.to, Channel::Flag(flag));
                let message =
                    order.position(Channel::Flag(flag)).map(|index| order.messages.remove(index));
                if !message.as_ref().is_some_and(|message| message.is_certain) {
                    self.report(Fault::NotSet { wait: op, flag, is_certain: message.is_none() });
                }
            }
            Signal::Release(lane, id) => {
                order.send(lane, Channel::Buffer(id), op, self.trust);
            }
            Signal::Acquire(lane, id) => order.listen(lane, Channel::Buffer(id)),
        }
    }

    /// Ends the kernel.
    pub fn finish(&mut self, order: Order<'a>) {
        for Message { channel, sender: set, is_certain, .. } in order.messages {
            if let Channel::Flag(flag @ Flag { id: Some(_), .. }) = channel {
                self.report(Fault::LeftSet { set, flag, is_certain });
            }
        }
    }
}
