//! What each pipe knows to have finished, at one point of a kernel.
//!
//! Each pipe has a pending set: the instructions that it does not know to have finished. Running an
//! instruction adds it to every set. A flag carries its source's set, which the pipe that waits
//! intersects with its own. Where paths join, the sets are united.

use tilir_ir::Op;

use super::kernel::Step;
use super::pending_set::{InstrId, PendingSet};
use super::pipes::PipeId;
use super::sync_ops::{Flag, Link};

/// The most links that are followed at once. One that is forgotten orders nothing.
const MAX_LINKS: usize = 64;

#[derive(Clone, Default, PartialEq)]
pub(super) struct SyncState<'a> {
    /// The instructions that may still be running when each pipe starts its next.
    pending: [PendingSet; PipeId::COUNT],
    messages: Vec<Message<'a>>,
}

/// A flag that is set, or a buffer id that is released, and not yet waited for.
#[derive(Clone, PartialEq)]
struct Message<'a> {
    channel: Channel,
    sender: Op<'a>,
    /// The instructions that may still be running when it is received.
    pending: PendingSet,
    /// Whether it is there on every path.
    is_certain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Flag(Flag),
    Buffer(Option<i64>),
    /// One turn of a link. A carried one without a message has been set before its loop, at a point
    /// that is not chosen yet, and so tells of nothing.
    Link {
        number: u32,
        turn: u8,
        is_carried: bool,
    },
}

impl Channel {
    pub fn of(link: Link, variant: u8) -> Self {
        Self::Link {
            number: link.number,
            turn: link.rotation.turn(variant),
            is_carried: link.is_carried,
        }
    }

    fn is_link(self) -> bool {
        matches!(self, Self::Link { .. })
    }
}

impl<'a> SyncState<'a> {
    pub fn pending(&self, pipe: PipeId) -> &PendingSet {
        &self.pending[pipe.index()]
    }

    pub fn pending_mut(&mut self, pipe: PipeId) -> &mut PendingSet {
        &mut self.pending[pipe.index()]
    }

    /// The pending set of a pipe once it has finished its own instructions.
    pub fn pending_after(&self, pipe: PipeId) -> PendingSet {
        self.pending(pipe).without(pipe)
    }

    fn pending_sets(&mut self) -> impl Iterator<Item = &mut PendingSet> {
        self.pending.iter_mut().chain(self.messages.iter_mut().map(|message| &mut message.pending))
    }

    pub fn start(&mut self, instr: InstrId) {
        self.pending_sets().for_each(|pending| pending.insert(instr));
    }

    /// Marks the pending instructions of a loop as being of an earlier iteration.
    pub fn end_iteration(&mut self, step: &Step<'_>, level: u32) {
        let Some(last) = step.regions().last() else { return };
        self.pending_sets().for_each(|pending| pending.carry(&step.start, &last.end, level));
    }

    pub fn barrier(&mut self, pipe: PipeId) {
        if pipe == PipeId::SEVERAL {
            self.pending_sets().for_each(|pending| *pending = PendingSet::default());
        } else {
            self.pending[pipe.index()] = self.pending_after(pipe);
        }
    }

    /// Applies a flag that is awaited as soon as it is set.
    pub fn wait_for_pipe(&mut self, from: PipeId, to: PipeId) {
        let pending = self.pending_after(from);
        self.pending_mut(to).intersect(&pending);
    }

    /// Follows a wait of `pipe`. The scalar unit hands out all ops, so none starts while it waits.
    pub fn hold_all_behind(&mut self, pipe: PipeId) {
        if pipe == PipeId::SCALAR {
            let unfinished = self.pending(pipe).clone();
            self.pending.iter_mut().for_each(|pending| pending.intersect(&unfinished));
        }
    }

    fn position(&self, channel: Channel) -> Option<usize> {
        self.messages.iter().position(|message| message.channel == channel)
    }

    pub fn sender(&self, channel: Channel) -> Option<Op<'a>> {
        self.position(channel).map(|index| self.messages[index].sender)
    }

    /// The kernel's own flags that are set, each with its op and whether it is on every path.
    pub fn set_flags(&self) -> impl Iterator<Item = (Flag, Op<'a>, bool)> {
        self.messages.iter().filter_map(|message| match message.channel {
            Channel::Flag(flag @ Flag { id: Some(_), .. }) => {
                Some((flag, message.sender, message.is_certain))
            }
            _ => None,
        })
    }

    /// The message replaces any that the channel has.
    pub fn send(&mut self, pipe: PipeId, channel: Channel, sender: Op<'a>) {
        let is_full = channel.is_link() && self.messages.len() >= MAX_LINKS;
        if let Some(index) = self.position(channel).or(is_full.then_some(0)) {
            self.messages.remove(index);
        }
        let pending = self.pending_after(pipe);
        self.messages.push(Message { channel, sender, pending, is_certain: true });
    }

    /// Waits for the message on a channel, without consuming it. Without a message the wait orders
    /// nothing.
    pub fn receive(&mut self, pipe: PipeId, channel: Channel) {
        if let Some(index) = self.position(channel) {
            self.pending[pipe.index()].intersect(&self.messages[index].pending);
        }
    }

    /// Waits for a message and consumes it. Returns whether it was there on every path.
    pub fn take(&mut self, pipe: PipeId, channel: Channel) -> Option<bool> {
        let message = self.messages.remove(self.position(channel)?);
        self.pending_mut(pipe).intersect(&message.pending);
        Some(message.is_certain)
    }

    pub fn forget_carried_links(&mut self) {
        self.messages.retain(|it| !matches!(it.channel, Channel::Link { is_carried: true, .. }));
    }

    /// Joins the state of another path into this one.
    pub fn join(&mut self, other: Self) {
        // No link leads to this pipe, so its set has all that any pipe may have pending.
        let everything = PipeId::SEVERAL.index();
        for message in self.messages.iter_mut().filter(|it| other.position(it.channel).is_none()) {
            message.is_certain = false;
            if message.channel.is_link() {
                message.pending.extend(&other.pending[everything]);
            }
        }
        for mut added in other.messages {
            if let Some(index) = self.position(added.channel) {
                self.messages[index].pending.extend(&added.pending);
                self.messages[index].is_certain &= added.is_certain;
                continue;
            }
            if added.channel.is_link() {
                if self.messages.len() >= MAX_LINKS {
                    continue;
                }
                added.pending.extend(&self.pending[everything]);
            }
            self.messages.push(Message { is_certain: false, ..added });
        }
        self.pending.iter_mut().zip(&other.pending).for_each(|(own, added)| own.extend(added));
    }

    pub fn joined(states: impl Iterator<Item = Self>) -> Option<Self> {
        states.reduce(|mut all, state| {
            all.join(state);
            all
        })
    }
}
