//! The passes that know no dialect. They work through the traits and interfaces of ops.

mod inline;
mod op_graph;
mod op_stats;
mod references;
mod strip_debug_info;
mod symbols;

pub use inline::Inline;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use strip_debug_info::StripDebugInfo;
pub use symbols::{SymbolDce, SymbolPrivatize};
use tilir_pass::PassDef;

/// Every pass of this crate.
pub const PASSES: &[PassDef] = &[
    PassDef::of::<Inline>(),
    PassDef::of::<PrintOpStats>(),
    PassDef::of::<StripDebugInfo>(),
    PassDef::of::<SymbolDce>(),
    PassDef::of::<SymbolPrivatize>(),
    PassDef::of::<ViewOpGraph>(),
];
