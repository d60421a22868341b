//! What ops do to memory, as generic passes see it.

use tilir_ir::Value;
use tilir_ir::interfaces::{self, Effect, Effects};

use crate::device::Model;
use crate::roles::view_source;
use crate::{AddressSpace, ConvTileType, MultiTileType, PointerType, TileType, ViewType};

/// What an op does with the memory behind an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It reads it.
    Read,
    /// It writes all or part of it.
    Write,
    /// It reads what was there, and writes.
    Update,
    /// It works in it: what was there does not matter, and nothing of use is left.
    Scratch,
}

impl Access {
    /// Whether the op depends on what the memory held.
    pub const fn reads(self) -> bool {
        matches!(self, Self::Read | Self::Update)
    }

    /// Whether the op changes the memory.
    pub const fn writes(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// The effects of an op that touches nothing but what its [`Model`] lists.
pub(crate) static EFFECTS: Effects = Effects::Computed(|op, visit| {
    for touched in Model::of(op).accesses() {
        let (value, access) = (touched.value(), touched.access);
        // Even a write reads the tile's valid region, which `pto.set_validshape` may change; that
        // op has unknown effects, so nothing moves across it.
        if access.reads() {
            visit(Effect { access: interfaces::Access::Read, value });
        }
        if access.writes() {
            visit(Effect { access: interfaces::Access::Write, value });
        }
    }
});

/// The tile whose memory `view` shares, if an op makes it from one.
pub fn viewed_tile(view: Value<'_>) -> Option<Value<'_>> {
    view_source(view.defining_op()?).map(|(source, _)| source)
}

/// `view`, then what `source_of` says it is a view of, and so on.
///
/// The chain is cut at a length far above real use, so that the time for each op is bounded.
pub fn view_chain<'a>(
    view: Value<'a>,
    source_of: impl Fn(Value<'a>) -> Option<Value<'a>> + Clone,
) -> impl Iterator<Item = Value<'a>> + Clone {
    const MAX_DEPTH: usize = 32;
    std::iter::successors(Some(view), move |&view| source_of(view)).take(MAX_DEPTH)
}

/// The memory behind a tile, a view or a pointer.
pub fn space_of(value: Value<'_>) -> Option<AddressSpace> {
    let ty = value.ty();
    let of_slot = || Some(ty.downcast::<MultiTileType>()?.slot_type(ty.ctx()).space);
    (ty.downcast::<TileType>().map(|tile| tile.space))
        .or_else(|| ty.downcast::<ViewType>().map(|_| AddressSpace::Gm))
        .or_else(|| ty.downcast::<PointerType>().map(|pointer| pointer.space))
        .or_else(|| ty.downcast::<ConvTileType>().map(|_| AddressSpace::Mat))
        .or_else(of_slot)
}
