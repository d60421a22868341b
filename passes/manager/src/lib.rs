//! The pass manager. It knows no dialect.
//!
//! A pass is a struct declared with [`pass!`] that implements [`Pass`]. A [`PassManager`] reads MLIR's pipeline text
//! against a [`PassRegistry`], checks each pass's [`Prerequisite`]s, runs the passes, and verifies what they changed.
//! Each run of a pass is a `tracing` span.

mod analysis;
mod context;
mod instrument;
mod manager;
mod options;
mod parallel;
mod pass;
mod prerequisites;
mod registry;
mod report;
mod run;
mod schedule;
mod syntax;

pub use analysis::{Analysis, Preserves};
pub use context::{PassContext, PassResult};
pub use instrument::{Effect, Instrumentation, IrPrinting, PassRun, Selection};
pub use manager::{Outcome, PassManager};
pub use options::{OptionValue, Parsed, choose};
pub use pass::{Declared, Field, FieldValue, OptionInfo, Pass, PassDef, Pipeline};
pub use prerequisites::Prerequisite;
pub use registry::PassRegistry;
pub use report::{Layout, Timing};
pub use run::RunExternal;
pub use schedule::PipelineError;
pub use syntax::MAX_PIPELINE_DEPTH;
