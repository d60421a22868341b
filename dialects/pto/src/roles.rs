//! The roles that operands and results are declared with: `src: TILE => INPUT`.
//!
//! A role says what an op does with a value, so that passes keep no lists of ops or positions. An
//! operand may have one role of each type.

use std::fmt;

use tilir_ir::{Op, OpDef, Value, interfaces};

use crate::{Access, space_of};

/// The role of an operand whose memory the op uses. [`accesses`](crate::accesses) applies it to an
/// op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryRole {
    /// What the op does with the memory.
    pub access: Access,
    /// Whether `outs(...)` lists the operand, rather than `ins(...)`.
    pub is_output: bool,
    /// False for a scratch tile that a5 ignores.
    pub is_used_on_a5: bool,
}

pub(crate) const INPUT: MemoryRole =
    MemoryRole { access: Access::Read, is_output: false, is_used_on_a5: true };
pub(crate) const OUTPUT: MemoryRole =
    MemoryRole { access: Access::Write, is_output: true, ..INPUT };
pub(crate) const IN_OUT: MemoryRole = MemoryRole { access: Access::Update, ..OUTPUT };
pub(crate) const SCRATCH: MemoryRole = MemoryRole { access: Access::Scratch, ..INPUT };
pub(crate) const SCRATCH_BEFORE_A5: MemoryRole = MemoryRole { is_used_on_a5: false, ..SCRATCH };
pub(crate) const SCRATCH_AMONG_OUTPUTS: MemoryRole =
    MemoryRole { is_output: true, ..SCRATCH_BEFORE_A5 };

/// A result that the op allocates, for [`Effects::OfRoles`](interfaces::Effects::OfRoles).
pub(crate) const ALLOCATED: interfaces::Access = interfaces::Access::Allocate;
/// A tile whose address or valid region the op reads, but not its elements; for the same.
pub(crate) const DESCRIPTOR_READ: interfaces::Access = interfaces::Access::Read;

/// The role of the tile whose memory the op's result shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewSource {
    /// The result starts at the same address.
    Whole,
    /// The result is a window or a slot, at an offset that other operands give.
    Part,
}

/// The role of a tile or a view that the op gives a new address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reassigned;

/// The role of a scalar that the op converts to the element type of its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElementValue;

impl fmt::Display for MemoryRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.access {
            Access::Read => "read",
            Access::Write => "written",
            Access::Update => "read and written",
            Access::Scratch if self.is_used_on_a5 => "scratch",
            Access::Scratch => "scratch before a5",
        })
    }
}

/// The tile that the result of `op` is a view of, if it is one.
pub fn view_source(op: Op<'_>) -> Option<(Value<'_>, ViewSource)> {
    let (operand, &role) = op.operands_with_role().next()?;
    // `pto.bitcast` also takes numbers.
    space_of(operand.value()).map(|_| (operand.value(), role))
}

/// The index of the first group of operands that is declared as scratch.
pub fn scratch_group(def: &OpDef) -> Option<usize> {
    def.signature.operands.iter().position(|operand| {
        operand.role::<MemoryRole>().is_some_and(|role| role.access == Access::Scratch)
    })
}
