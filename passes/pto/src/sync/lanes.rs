//! The pipes, and the ops that order them.

use std::fmt;

use tilir_ir::{Op, Value};
use tilir_pto::ops::{
    self, Barrier, BarrierSync, BufferLock, DynamicBufferLock, DynamicFlag, EventFlag,
};
use tilir_pto::{Access, Arch, Pipe, accesses, folded_int, pipe_of};

use crate::memory::is_memory;

/// The memory that an op touches: that of its declaration, what a call is given, and what a pop
/// returns.
pub(super) fn memory_touched(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Access)> {
    let arguments = op.callee().map(|_| op.operands()).into_iter().flatten();
    let popped = op.results().filter(move |_| pipe_of(op).is_some());
    let undeclared = arguments.chain(popped).filter(|&value| is_memory(value));
    accesses(op).chain(undeclared.map(|value| (value, Access::Update)))
}

/// A pipe that does work, as a dense index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lane(u8);

impl Lane {
    const PIPES: [Pipe; 8] =
        [Pipe::S, Pipe::V, Pipe::M, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix, Pipe::All];
    pub const COUNT: usize = Self::PIPES.len();
    pub const SCALAR: Self = Self(0);
    pub const VECTOR: Self = Self(1);
    pub const LOADS: Self = Self(4);
    pub const STORES: Self = Self(5);
    /// That of calls, and of ops that use several pipes. Only a full barrier orders it.
    pub const SEVERAL: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn of(pipe: Pipe) -> Option<Self> {
        Self::all().find(|lane| lane.pipe() == pipe)
    }

    /// The lane of an op that touches memory.
    pub fn of_op(op: Op<'_>) -> Option<Self> {
        let works = op.callee().is_some() || memory_touched(op).next().is_some();
        works.then(|| pipe_of(op).and_then(Self::of).unwrap_or(Self::SEVERAL))
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn pipe(self) -> Pipe {
        Self::PIPES[self.index()]
    }

    /// Whether the hardware orders the ops of this pipe that depend on each other.
    pub fn orders_itself(self, arch: Arch) -> bool {
        self == Self::SCALAR || arch.is_a5() && matches!(self.pipe(), Pipe::V | Pipe::M)
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SEVERAL { f.write_str("several pipes") } else { self.pipe().fmt(f) }
    }
}

/// One of the flags that a pipe sets for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Flag {
    pub from: Lane,
    pub to: Lane,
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
pub(super) enum Signal {
    Set(Flag),
    Wait(Flag),
    /// A pipe frees a buffer id, which is `None` if it is chosen as the kernel runs.
    Release(Lane, Option<i64>),
    /// A pipe takes a buffer id.
    Acquire(Lane, Option<i64>),
    /// A pipe finishes its ops; [`Lane::SEVERAL`] stands for all.
    Barrier(Lane),
}

impl Signal {
    pub const FULL_BARRIER: Self = Self::Barrier(Lane::SEVERAL);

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
            Lane::of(barrier.op_type().pipe()).map(Self::Barrier)
        } else {
            Lane::of(op.cast::<Barrier<'_>>()?.pipe()).map(Self::Barrier)
        }
    }

    fn flag(sets: bool, from: Pipe, to: Pipe, id: Option<i64>) -> Option<Self> {
        let id = id.and_then(|id| u8::try_from(id).ok()).filter(|&id| id < Flag::IDS);
        let flag = Flag { from: Lane::of(from)?, to: Lane::of(to)?, id };
        Some(if sets { Self::Set(flag) } else { Self::Wait(flag) })
    }

    fn lock(takes: bool, pipe: Pipe, id: Option<i64>) -> Option<Self> {
        Lane::of(pipe)
            .map(|lane| if takes { Self::Acquire(lane, id) } else { Self::Release(lane, id) })
    }
}

/// A set of flags.
#[derive(Clone, Copy, Default)]
pub(super) struct Flags([[u8; Lane::COUNT]; Lane::COUNT]);

impl Flags {
    pub const ALL: Self = Self([[u8::MAX; Lane::COUNT]; Lane::COUNT]);

    /// Adds a flag, or all that one without an id may be.
    pub fn insert(&mut self, flag: Flag) {
        self.0[flag.from.index()][flag.to.index()] |= Self::bits(flag);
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
