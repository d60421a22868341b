//! The ops that order pipes: flags, buffer locks and barriers.

use std::fmt;

use tilir_ir::Op;
use tilir_pto::device::{EVENT_IDS, Model, PipeSync, Step, SyncId};
use tilir_pto::{Pipe, folded_int};

use super::pipes::PipeId;
use super::variants::Rotation;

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
    pub const IDS: u8 = EVENT_IDS;

    pub fn with_id(self, id: Option<i64>) -> Self {
        Self { id: id.and_then(|id| u8::try_from(id).ok()).filter(|&id| id < Self::IDS), ..self }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id {
            Some(id) => write!(f, "EVENT_ID{id} from {} to {}", self.from, self.to),
            None => write!(f, "a flag from {} to {}", self.from, self.to),
        }
    }
}

/// A flag that insertion has added. It gets its ids last, when all are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    /// Its index among the kernel's [pairs](super::ids::Pair).
    pub number: u32,
    pub from: PipeId,
    pub to: PipeId,
    /// Whether one iteration of a loop sets it for a later one.
    pub is_carried: bool,
    pub rotation: Rotation,
}

/// What an op that orders pipes does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SyncOp {
    Set(Flag),
    Wait(Flag),
    SetLink(Link),
    WaitLink(Link),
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
        let value_of = |id| match id {
            SyncId::Constant(id) => Some(id),
            SyncId::Computed(id) => folded_int(id),
        };
        match PipeSync::of(op)? {
            PipeSync::Set([from, to], id) => Self::flag(true, from, to, value_of(id)),
            PipeSync::Wait([from, to], id) => Self::flag(false, from, to, value_of(id)),
            PipeSync::Acquire(pipe, id) => Self::lock(true, pipe, value_of(id)),
            PipeSync::Release(pipe, id) => Self::lock(false, pipe, value_of(id)),
            PipeSync::Barrier(pipe) => PipeId::of(pipe).map(Self::Barrier),
            PipeSync::Fence => None,
        }
    }

    /// The same, with the id that it has on some paths.
    pub fn with_id(self, id: Option<i64>) -> Self {
        match self {
            Self::Set(flag) => Self::Set(flag.with_id(id)),
            Self::Wait(flag) => Self::Wait(flag.with_id(id)),
            Self::Release(pipe, _) => Self::Release(pipe, id),
            Self::Acquire(pipe, _) => Self::Acquire(pipe, id),
            other => other,
        }
    }

    /// The flag of the kernel's own that it sets or waits for.
    pub fn own_flag(self) -> Option<Flag> {
        match self {
            Self::Set(flag) | Self::Wait(flag) => Some(flag),
            _ => None,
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
        let flag = Flag { from: PipeId::of(from)?, to: PipeId::of(to)?, id: None }.with_id(id);
        Some(if sets { Self::Set(flag) } else { Self::Wait(flag) })
    }

    fn lock(takes: bool, pipe: Pipe, id: Option<i64>) -> Option<Self> {
        PipeId::of(pipe)
            .map(|pipe| if takes { Self::Acquire(pipe, id) } else { Self::Release(pipe, id) })
    }
}

/// A set of flags.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct FlagSet([[u8; PipeId::COUNT]; PipeId::COUNT]);

impl FlagSet {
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

    /// The ids from one pipe to another that are not in it, and that a kernel may use.
    pub fn free_ids(&self, from: PipeId, to: PipeId) -> impl Iterator<Item = u8> + use<> {
        // Tile instructions use the first and the last flag of the scalar pipe themselves.
        let reserved = u8::from(from == PipeId::SCALAR || to == PipeId::SCALAR);
        let taken = self.0[from.index()][to.index()];
        (reserved..Flag::IDS - reserved).filter(move |id| taken >> id & 1 == 0)
    }

    pub fn extend(&mut self, other: &Self) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(own, added)| *own |= added);
    }

    fn bits(flag: Flag) -> u8 {
        flag.id.map_or(u8::MAX, |id| 1 << id)
    }
}
