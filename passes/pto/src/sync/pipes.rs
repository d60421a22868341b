//! The pipes that run instructions, and the memory that those access.

use std::fmt;

use tilir_ir::{Op, Value};
use tilir_pto::{Access, Arch, Pipe, accesses, pipe_of};

use crate::memory::is_memory;

/// The memory that an op accesses: what it declares, the arguments of a call, and the result of a
/// pop.
pub(super) fn accessed_memory(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Access)> {
    let arguments = op.callee().map(|_| op.operands()).into_iter().flatten();
    let popped = op.results().filter(move |_| pipe_of(op).is_some());
    let undeclared = arguments.chain(popped).filter(|&value| is_memory(value));
    accesses(op).chain(undeclared.map(|value| (value, Access::Update)))
}

/// A pipe that runs instructions, as a dense index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PipeId(u8);

impl PipeId {
    const PIPES: [Pipe; 8] =
        [Pipe::S, Pipe::V, Pipe::M, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix, Pipe::All];
    pub const COUNT: usize = Self::PIPES.len();
    pub const SCALAR: Self = Self(0);
    pub const VECTOR: Self = Self(1);
    pub const LOADS: Self = Self(4);
    pub const STORES: Self = Self(5);
    /// The pseudo-pipe of calls, and of ops that use several pipes. Only a full barrier orders it.
    pub const SEVERAL: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn of(pipe: Pipe) -> Option<Self> {
        Self::all().find(|id| id.as_pipe() == pipe)
    }

    /// The pipe of an op that accesses memory.
    pub fn of_op(op: Op<'_>) -> Option<Self> {
        let is_instruction = op.callee().is_some() || accessed_memory(op).next().is_some();
        is_instruction.then(|| pipe_of(op).and_then(Self::of).unwrap_or(Self::SEVERAL))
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
        self == Self::SCALAR || arch.is_a5() && matches!(self.as_pipe(), Pipe::V | Pipe::M)
    }
}

impl fmt::Display for PipeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SEVERAL { f.write_str("several pipes") } else { self.as_pipe().fmt(f) }
    }
}
