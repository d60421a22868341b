//! The pipes that run instructions, and the memory that those access.

use std::fmt;

use tilir_pto::{Arch, Pipe};

/// A pipe that runs instructions, as a dense index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PipeId(u8);

impl PipeId {
    const PIPES: [Pipe; 8] =
        [Pipe::S, Pipe::V, Pipe::M, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix, Pipe::All];
    pub const COUNT: usize = Self::PIPES.len();
    pub const SCALAR: Self = Self(0);
    /// The pseudo-pipe of calls, and of ops that use several pipes. Only a full barrier orders it.
    pub const SEVERAL: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn of(pipe: Pipe) -> Option<Self> {
        Self::all().find(|id| id.as_pipe() == pipe)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn as_pipe(self) -> Pipe {
        Self::PIPES[self.index()]
    }

    /// Whether the hardware orders the ops of this pipe that depend on each other.
    pub fn orders_itself(self, arch: Arch) -> bool {
        arch.orders_itself(self.as_pipe())
    }
}

impl fmt::Display for PipeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SEVERAL { f.write_str("several pipes") } else { self.as_pipe().fmt(f) }
    }
}
