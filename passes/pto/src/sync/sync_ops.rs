//! The ops that order pipes: flags, buffer locks and barriers.

use std::fmt;

use tilir_ir::Op;
use tilir_pto::device::{Model, Step};
use tilir_pto::ops::{
    self, Barrier, BarrierSync, BufferLock, DynamicBufferLock, DynamicFlag, EventFlag,
};
use tilir_pto::{Pipe, folded_int};

use super::pipes::PipeId;

/// One of the flags that a pipe sets for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flag {
    pub from: PipeId,
    pub to: PipeId,
    /// `None` if it is chosen as the kernel runs.
    pub id: Option<u8>,
}

impl Flag {
    /// How many ids each pair of pipes has.
    pub const IDS: u8 = 8;
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id {
            Some(id) => write!(f, "EVENT_ID{id} from {} to {}", self.from, self.to),
            None => write!(f, "a flag from {} to {}", self.from, self.to),
        }
    }
}

/// What an op that orders pipes does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SyncOp {
    Set(Flag),
    Wait(Flag),
    /// A pipe frees a buffer id, which is `None` if it is chosen as the kernel runs.
    Release(PipeId, Option<i64>),
    /// A pipe takes a buffer id.
    Acquire(PipeId, Option<i64>),
    /// A pipe finishes its ops; [`PipeId::SEVERAL`] stands for all.
    Barrier(PipeId),
}

impl SyncOp {
    pub const FULL_BARRIER: Self = Self::Barrier(PipeId::SEVERAL);

    pub fn of(op: Op<'_>) -> Option<Self> {
        if let Some(flag) = op.cast::<ops::Flag<'_>>() {
            let id = Some(flag.event_id() as i64);
            Self::flag(op.is(&ops::SET_FLAG), flag.src_pipe(), flag.dst_pipe(), id)
        } else if let Some(flag) = op.cast::<DynamicFlag<'_>>() {
            let id = folded_int(flag.event_id());
            Self::flag(op.is(&ops::SET_FLAG_DYN), flag.src_pipe(), flag.dst_pipe(), id)
        } else if let Some(event) = op.cast::<EventFlag<'_>>() {
            let id = Some(event.event_id() as i64);
            Self::flag(op.is(&ops::RECORD_EVENT), event.src_op().pipe(), event.dst_op().pipe(), id)
        } else if let Some(lock) = op.cast::<BufferLock<'_>>() {
            Self::lock(op.is(&ops::GET_BUF), lock.op_type(), Some(lock.buf_id()))
        } else if let Some(lock) = op.cast::<DynamicBufferLock<'_>>() {
            Self::lock(op.is(&ops::GET_BUF_DYN), lock.op_type(), folded_int(lock.buf_id()))
        } else if let Some(barrier) = op.cast::<BarrierSync<'_>>() {
            PipeId::of(barrier.op_type().pipe()).map(Self::Barrier)
        } else {
            PipeId::of(op.cast::<Barrier<'_>>()?.pipe()).map(Self::Barrier)
        }
    }

    /// The barrier that a step of the library is, or the set of its flag.
    pub fn of_library(step: Step) -> Option<Self> {
        match step {
            Step::Flag { from, to, id } => Self::flag(true, from, to, Some(id.into())),
            Step::Barrier(pipe) => PipeId::of(pipe).map(Self::Barrier),
            Step::Work(_) | Step::NextCall => None,
        }
    }

    fn flag(sets: bool, from: Pipe, to: Pipe, id: Option<i64>) -> Option<Self> {
        let id = id.and_then(|id| u8::try_from(id).ok()).filter(|&id| id < Flag::IDS);
        let flag = Flag { from: PipeId::of(from)?, to: PipeId::of(to)?, id };
        Some(if sets { Self::Set(flag) } else { Self::Wait(flag) })
    }

    fn lock(takes: bool, pipe: Pipe, id: Option<i64>) -> Option<Self> {
        PipeId::of(pipe)
            .map(|pipe| if takes { Self::Acquire(pipe, id) } else { Self::Release(pipe, id) })
    }
}

/// A set of flags.
#[derive(Clone, Copy, Default)]
pub(super) struct FlagSet([[u8; PipeId::COUNT]; PipeId::COUNT]);

impl FlagSet {
    pub const ALL: Self = Self([[u8::MAX; PipeId::COUNT]; PipeId::COUNT]);

    /// Adds a flag, or all that one without an id may be.
    pub fn insert(&mut self, flag: Flag) {
        self.0[flag.from.index()][flag.to.index()] |= Self::bits(flag);
    }

    /// Adds the flags that the library uses within an op.
    pub fn insert_those_of(&mut self, model: &Model<'_>) {
        let flags = model.steps().iter().filter_map(|&step| match SyncOp::of_library(step)? {
            SyncOp::Set(flag) => Some(flag),
            _ => None,
        });
        flags.for_each(|flag| self.insert(flag));
    }

    pub fn contains(&self, flag: Flag) -> bool {
        self.0[flag.from.index()][flag.to.index()] & Self::bits(flag) != 0
    }

    pub fn extend(&mut self, other: &Self) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(own, added)| *own |= added);
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().all(|&ids| ids == 0)
    }

    fn bits(flag: Flag) -> u8 {
        flag.id.map_or(u8::MAX, |id| 1 << id)
    }
}
