//! The passes that know no dialect. They work through the traits and interfaces of ops.

mod canonicalize;
mod cse;
mod inline;
mod licm;
mod op_graph;
mod op_stats;
mod reconcile_casts;
mod references;
mod sccp;
mod strip_debug_info;
mod symbols;

pub use canonicalize::{Canonicalize, RegionSimplify};
pub use cse::Cse;
pub use inline::Inline;
pub use licm::LoopInvariantCodeMotion;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use reconcile_casts::ReconcileUnrealizedCasts;
pub use sccp::Sccp;
pub use strip_debug_info::StripDebugInfo;
pub use symbols::{SymbolDce, SymbolPrivatize};
use tilir_pass::PassDef;

/// Every pass of this crate.
pub const PASSES: &[PassDef] = &[
    PassDef::of::<Canonicalize>(),
    PassDef::of::<Cse>(),
    PassDef::of::<Inline>(),
    PassDef::of::<LoopInvariantCodeMotion>(),
    PassDef::of::<PrintOpStats>(),
    PassDef::of::<ReconcileUnrealizedCasts>(),
    PassDef::of::<Sccp>(),
    PassDef::of::<StripDebugInfo>(),
    PassDef::of::<SymbolDce>(),
    PassDef::of::<SymbolPrivatize>(),
    PassDef::of::<ViewOpGraph>(),
];
