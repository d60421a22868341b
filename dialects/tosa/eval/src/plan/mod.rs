//! Plans: what is to be computed, as steps on buffers.
//!
//! One op is a short plan and a whole model is a long one, so both run the same loops and give the same bits.
//! A [`Builder`] keeps ops that only move elements as layouts, and appends an elementwise op to the [`Program`]
//! of the step that makes its operand. Each step is cut into [`Areas`] of its result, which threads take in turn.

mod areas;
mod builder;
mod chain;
mod finish;
mod fused;
mod program;
mod run;
mod schedule;
mod scratch;
mod value;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use tilir_ir::OpId;
use tilir_numeric::Vectors;

pub(crate) use areas::{Area, Areas, even_parts};
pub(crate) use builder::Builder;
pub(crate) use chain::{Clamp, Link};
pub(crate) use fused::Producer;
pub(crate) use program::{Lanes, Program, Register, Word};
pub(crate) use run::Task;
pub(crate) use scratch::Scratch;
pub(crate) use value::{BufferId, Place, Value};

use crate::aligned::AlignedBytes;
use crate::error::Result;
use crate::operator::Tensors;
use crate::tensor::Tensor;

/// Evaluates an op that a plan has no step of its own for.
pub(crate) type Evaluator<'e> = &'e (dyn Fn(OpId, &[Tensor]) -> Result<Tensors> + Sync);

/// The code of a step.
pub(crate) trait Kernel: Send + Sync {
    /// Fills the task's area of each of the step's buffers.
    fn run(&self, task: &mut Task<'_>, scratch: &mut Scratch) -> Result<()>;

    /// Does once what only pays if the plan runs often.
    fn prepare(&self, _vectors: Vectors) {}
}

struct Step {
    kernel: Box<dyn Kernel>,
    areas: Areas,
}

/// Where a buffer's bytes are during a run.
#[derive(Clone, Copy)]
enum Home {
    /// Nowhere: its values never leave their step's registers.
    Registers,
    Argument(usize),
    /// At this offset in the arena, which buffers with other lifetimes share.
    Arena(usize),
    /// In the allocation of this number, which becomes a result.
    Result(usize),
}

#[derive(Clone, Copy)]
struct Buffer {
    home: Home,
    size: usize,
    /// The step that writes it.
    writer: Option<usize>,
}

/// Steps that compute results from arguments of fixed shapes. It can run any number of times, also at once.
pub(crate) struct Plan {
    steps: Vec<Step>,
    buffers: Vec<Buffer>,
    /// Each is a splat, or all of its buffer in row-major order.
    results: Vec<Value>,
    arena_size: usize,
    /// The arenas of earlier runs, whose pages are already mapped.
    spare_arenas: Mutex<Vec<AlignedBytes>>,
    /// About how many cycles a run takes.
    work: usize,
    vectors: Vectors,
    has_run: AtomicBool,
    prepared: std::sync::Once,
}
