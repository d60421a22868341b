//! The passes of the PTO dialect.

mod contents;
mod extent;
mod legalize;
mod lint;
mod lower;
mod pipelining;
mod plan;
mod regions;
mod sync;
mod work;

pub use legalize::{LegalizeForDevice, MaterializeTemporaries};
pub use lint::Lint;
pub use lower::*;
pub use pipelining::PipelineKernels;
pub use plan::PlanMemory;
pub use sync::{AvoidLibraryFlags, CheckSync, InjectBarriers, InsertSync};
use tilir_pass::PassDef;

/// Every pass of this crate.
#[rustfmt::skip]
pub const PASSES: &[PassDef] = &[
    PassDef::of::<Lint>(),
    PassDef::of::<PlanMemory>(),
    PassDef::of::<CheckSync>(),
    PassDef::of::<InsertSync>(),
    PassDef::of::<InjectBarriers>(),
    PassDef::of::<ApplyTarget>(),
    PassDef::of::<InlineHelpers>(),
    PassDef::of::<InferSections>(),
    PassDef::of::<AssignQueueIds>(),
    PassDef::of::<LowerQueues>(),
    PassDef::of::<InferQueueSplits>(),
    PassDef::of::<LowerEvents>(),
    PassDef::of::<InferLayout>(),
    PassDef::of::<NormalizeMoves>(),
    PassDef::of::<LegalizeForDevice>(),
    PassDef::pipeline::<MaterializeTemporaries>(),
    PassDef::of::<AvoidLibraryFlags>(),
    PassDef::of::<RepeatQuantVectors>(),
    PassDef::of::<ResolveReservedBuffers>(),
    PassDef::of::<RemoveIdentityMoves>(),
    PassDef::of::<PipelineKernels>(),
    PassDef::of::<ResolveBufferSelect>(),
    PassDef::pipeline::<LowerKernels>(),
];
