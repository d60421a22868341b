//! Which bytes the tiles, views and pointers of a function refer to.

mod aliases;
mod footprint;
mod ranges;
mod views;

pub(crate) use aliases::{AliasAnalysis, control_flows};
pub(crate) use footprint::{Footprint, aligned, bytes_of, is_allocation, slot_stride};
pub(crate) use ranges::{Memory, MemoryRange};
use tilir_ir::{TypeKind, Value};

/// Whether a value refers to memory.
pub(crate) fn is_memory(value: Value<'_>) -> bool {
    tilir_pto::space_of(value).is_some() || matches!(value.ty().kind(), TypeKind::MemRef { .. })
}
