//! What the ops that order the pipes of one core do, whichever way they are spelled.

use tilir_ir::{Op, Value, match_op};

use crate::Pipe;
use crate::ops::{
    self, Barrier, BarrierSync, BufferLock, DynamicBufferLock, DynamicFlag, EventFlag, Fence, Flag,
};

/// How many flags each pair of pipes has.
pub const EVENT_IDS: u8 = 8;

/// The id of a flag or of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncId<'a> {
    /// An attribute.
    Constant(i64),
    /// The op's only operand.
    Computed(Value<'a>),
}

/// What an op that orders the pipes of one core does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipeSync<'a> {
    /// The first pipe sets a flag for the second, once it has finished its earlier ops.
    Set([Pipe; 2], SyncId<'a>),
    /// The second pipe waits for a flag of the first, and clears it.
    Wait([Pipe; 2], SyncId<'a>),
    /// A pipe waits until a buffer id is free, and takes it.
    Acquire(Pipe, SyncId<'a>),
    /// A pipe frees a buffer id, once it has finished its earlier ops.
    Release(Pipe, SyncId<'a>),
    /// A pipe, or all, finishes its earlier ops before it starts later ones.
    Barrier(Pipe),
    /// Earlier writes to memory finish.
    Fence,
}

impl<'a> PipeSync<'a> {
    /// What an op does, if it is a flag, a buffer lock, a barrier or a fence.
    pub fn of(op: Op<'a>) -> Option<Self> {
        use SyncId::{Computed, Constant};
        let flag =
            |set, pipes, id| if op.is(set) { Self::Set(pipes, id) } else { Self::Wait(pipes, id) };
        let lock = |get, pipe, id| {
            if op.is(get) { Self::Acquire(pipe, id) } else { Self::Release(pipe, id) }
        };
        Some(match_op!(op, {
            it @ Flag => {
                flag(&ops::SET_FLAG, [it.src_pipe(), it.dst_pipe()], Constant(it.event_id() as i64))
            },
            it @ DynamicFlag => {
                flag(&ops::SET_FLAG_DYN, [it.src_pipe(), it.dst_pipe()], Computed(it.event_id()))
            },
            it @ EventFlag => {
                let pipes = [it.src_op().pipe(), it.dst_op().pipe()];
                flag(&ops::RECORD_EVENT, pipes, Constant(it.event_id() as i64))
            },
            it @ BufferLock => lock(&ops::GET_BUF, it.op_type(), Constant(it.buf_id())),
            it @ DynamicBufferLock => lock(&ops::GET_BUF_DYN, it.op_type(), Computed(it.buf_id())),
            it @ Barrier => Self::Barrier(it.pipe()),
            it @ BarrierSync => Self::Barrier(it.op_type().pipe()),
            _fence @ Fence => Self::Fence,
            _ => return None,
        }))
    }

    /// The id of its flag or its buffer.
    pub fn id(self) -> Option<SyncId<'a>> {
        match self {
            Self::Set(_, id) | Self::Wait(_, id) | Self::Acquire(_, id) | Self::Release(_, id) => {
                Some(id)
            }
            Self::Barrier(_) | Self::Fence => None,
        }
    }
}
