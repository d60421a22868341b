//! Where the time of a launch went. All times are in cycles of the model.

use std::ops::Range;

use smallvec::SmallVec;
use tilir_ir::{OpId, ValueId};
use tilir_pto::{Access, AddressSpace, Pipe};

use crate::{Core, Iteration};

/// The estimated time of a launch.
#[derive(Debug)]
pub struct Profile {
    /// Its cores, which the other fields name by index. All start at once.
    pub cores: Vec<Core>,
    /// When the last pipe ends.
    pub cycles: u64,
    /// Each pipe that did work, by core.
    pub pipes: Vec<Busy>,
    /// The waits that held up work, in no order.
    pub waits: Vec<Wait>,
    /// All work and all those waits by their start, if a timeline was asked for.
    pub events: Vec<Event>,
}

/// How long a pipe worked.
#[derive(Clone, Copy, Debug)]
pub struct Busy {
    /// The core.
    pub core: usize,
    /// The pipe.
    pub pipe: Pipe,
    /// The time of all its work.
    pub cycles: u64,
}

/// All the times that a pipe stood at one op for the same reason.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    /// The op that waits.
    pub op: OpId,
    /// Its core.
    pub core: usize,
    /// Its pipe.
    pub pipe: Pipe,
    /// The core and the pipe that it waits for.
    pub from: (usize, Pipe),
    /// The last op that worked there.
    pub after: Option<OpId>,
    /// How long it stood in all.
    pub cycles: u64,
    /// How often it stood.
    pub count: u64,
}

/// A stretch of one pipe's time.
#[derive(Debug)]
pub struct Event {
    /// The op.
    pub op: OpId,
    /// The core.
    pub core: usize,
    /// The pipe.
    pub pipe: Pipe,
    /// From its start to its end.
    pub time: Range<u64>,
    /// What the pipe does.
    pub activity: Activity,
}

/// What a pipe does during an [`Event`].
#[derive(Debug)]
pub enum Activity {
    /// It works.
    Work(Box<Task>),
    /// It stands.
    Wait {
        /// The core and the pipe that it waits for.
        from: (usize, Pipe),
        /// The last op that worked there.
        after: Option<OpId>,
    },
}

/// One step of one run of an op.
#[derive(Debug)]
pub struct Task {
    /// Where the loops around the op are.
    pub iteration: Iteration,
    /// The tiles with an address that it works on.
    pub tiles: SmallVec<[TileUse; 3]>,
}

/// A tile that a [`Task`] works on.
#[derive(Clone, Debug)]
pub struct TileUse {
    /// The operand.
    pub value: ValueId,
    /// Its buffer.
    pub space: AddressSpace,
    /// From its first byte to past its last.
    pub bytes: Range<u64>,
    /// What is done with it. A write of a part counts as an update.
    pub access: Access,
}
