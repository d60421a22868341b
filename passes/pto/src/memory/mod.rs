//! Which bytes the tiles, views and pointers of a function stand for.

mod aliases;
mod claim;
mod spans;
mod windows;

pub(crate) use aliases::{Aliases, control_flows};
pub(crate) use claim::{Claim, address, aligned, bytes_of, is_allocation, slot_stride};
pub(crate) use spans::{Memory, Span};
use tilir_ir::{TypeKind, Value};

/// Whether a value refers to memory.
pub(crate) fn is_memory(value: Value<'_>) -> bool {
    tilir_pto::space_of(value).is_some() || matches!(value.ty().kind(), TypeKind::MemRef { .. })
}
