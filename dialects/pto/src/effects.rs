//! Which pipe runs an op, and what it reads and writes.

use tilir_ir::interfaces::{self, Effect, Effects};
use tilir_ir::{DYNAMIC, Op, Value};

use crate::roles::{MemoryRole, view_source};
use crate::{
    AddressSpace, Arch, ConvTileType, MultiTileType, Pipe, PointerType, TileType, ViewType, ops,
};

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

/// The interface of an op whose accesses depend on its types or attributes. It is given the index
/// of a group of operands and the access that was declared for it.
pub(crate) struct Accesses(pub fn(Op<'_>, usize, Access) -> Option<Access>);

/// Each operand whose memory a verified op touches, and how.
///
/// Ops that only make, move or describe a tile have none, and neither has a scratch tile that the
/// architecture ignores.
pub fn accesses(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Access)> {
    let declared = op.def().signature.operands.iter().enumerate();
    let groups = declared.filter_map(move |(index, operand)| {
        let (role, values) = (operand.role::<MemoryRole>()?, op.operand_group(index));
        if values.is_empty() || !role.is_used_on_a5 && Arch::of(op).is_a5() {
            return None;
        }
        let access = op
            .interface::<Accesses>()
            .map_or(Some(role.access), |own| own.0(op, index, role.access))?;
        Some(values.map(move |value| (value, access)))
    });
    groups.flatten().filter(|(value, _)| value.ty().width().is_none())
}

/// Each scratch tile that an op is given, but that its architecture has no use for.
pub fn ignored_scratch(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    op.operands_with_role::<MemoryRole>()
        .filter(move |(_, role)| !role.is_used_on_a5 && Arch::of(op).is_a5())
        .map(|(operand, _)| operand.value())
}

/// The interface of an op for which pto-isa reads each element of a source before it writes that
/// element of the destination. Others, such as `pto.trecip`, fill the destination first.
pub(crate) enum InPlace {
    Always,
    /// Only for the sources that pass a test.
    If(fn(Op<'_>, Value<'_>) -> bool),
}

pub(crate) static IN_PLACE: InPlace = InPlace::Always;

/// Whether an op would still be right if its destination had the bytes of `source`, given that the
/// two have one layout.
pub fn reads_before_writing(op: Op<'_>, source: Value<'_>) -> bool {
    match op.interface::<InPlace>() {
        Some(InPlace::Always) => true,
        Some(InPlace::If(test)) => test(op, source),
        None => false,
    }
}

/// The effects of an op that touches nothing but what [`accesses`] lists.
pub(crate) static EFFECTS: Effects = Effects::Computed(|op, visit| {
    for (value, access) in accesses(op) {
        // Even a write reads the tile's valid region, which `pto.set_validshape` may change; that
        // op has unknown effects, so nothing moves across it.
        if access.reads() {
            visit(Effect { access: interfaces::Access::Read, value: Some(value) });
        }
        if access.writes() {
            visit(Effect { access: interfaces::Access::Write, value: Some(value) });
        }
    }
});

/// A view whose valid region can be set has state of its own, so two of them are never merged.
pub(crate) static VIEW_EFFECTS: Effects = Effects::Computed(|op, visit| {
    let view = op.only_result();
    if view.ty().downcast::<TileType>().is_some_and(|tile| tile.valid().contains(&DYNAMIC)) {
        visit(Effect { access: interfaces::Access::Allocate, value: Some(view) });
    } else if let Some(source) = viewed_tile(view).filter(|&source| is_movable(source)) {
        visit(Effect { access: interfaces::Access::Read, value: Some(source) });
    }
});

/// Whether a tile's address may change, so that a view of it depends on when it is taken.
fn is_movable(tile: Value<'_>) -> bool {
    tile.defining_op()
        .is_none_or(|definer| definer.is(&ops::DECLARE_TILE) || definer.is(&ops::TASSIGN))
}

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

/// The interface that says which pipe runs an op.
pub(crate) enum Runs {
    On(Pipe),
    By(fn(Op<'_>) -> Option<Pipe>),
}

pub(crate) static VECTOR: Runs = Runs::On(Pipe::V);
pub(crate) static CUBE: Runs = Runs::On(Pipe::M);
pub(crate) static LOADS: Runs = Runs::On(Pipe::Mte2);
pub(crate) static SCALAR_UNIT: Runs = Runs::On(Pipe::S);

/// The pipe that runs a verified op. There is none for ops that only describe or order, and for
/// those between devices, which use several pipes and order them themselves.
pub fn pipe_of(op: Op<'_>) -> Option<Pipe> {
    match op.interface::<Runs>()? {
        Runs::On(pipe) => Some(*pipe),
        Runs::By(choose) => choose(op),
    }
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
