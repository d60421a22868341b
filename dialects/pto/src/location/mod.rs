//! Where a tile is: which bytes the tiles, views and pointers of a function refer to.
//!
//! A tile value is a descriptor, which holds an address. An op with a
//! [`Reassigned`](crate::roles::Reassigned) operand, such as `pto.tassign` or `pto.tpop`, changes
//! that address, so the answer depends on the op that asks. The result of `pto.tassign` is the same
//! descriptor as its operand. A view, a call's parameter and a value that control flow passes on
//! are new descriptors, which keep the address that their source had when they were made.
//!
//! [`AliasAnalysis`] answers what an operand *may* reach ([`ranges`](AliasAnalysis::ranges),
//! [`origins`](AliasAnalysis::origins), [`may_overlap`](AliasAnalysis::may_overlap)) and where it
//! *must* start ([`address`](AliasAnalysis::address), [`same_start`](AliasAnalysis::same_start)).

mod aliases;
mod descriptors;
mod footprint;
mod ranges;
mod reassignments;
mod trace;
mod views;

pub use aliases::{Address, AddressBase, AliasAnalysis};
pub(crate) use descriptors::VIEW_EFFECTS;
pub use footprint::{Footprint, aligned, bytes_of, is_allocation, slot_stride};
pub use ranges::{Memory, MemoryRange};
use tilir_ir::{Op, TypeKind, Value};
pub use trace::{ControlFlow, control_flows};

/// Whether a value refers to memory.
pub fn is_memory(value: Value<'_>) -> bool {
    crate::space_of(value).is_some() || matches!(value.ty().kind(), TypeKind::MemRef { .. })
}

/// Whether an op is a function that only other functions call, and so shares their buffers.
pub fn is_helper(function: Op<'_>) -> bool {
    let visibility = function.cast().and_then(tilir_func::Func::sym_visibility);
    visibility.is_some() && !crate::is_entry(function)
}
