//! The scratch tile of an op.

use tilir_ir::{Context, DYNAMIC, Op, Result, TypeId, Value};

use super::Model;
use crate::check::{Check, Tile};
use crate::ops::{self, AllocTile, Subview};
use crate::roles::scratch_group;
use crate::{AddressSpace, BLOCK_BYTES, TARGET_ARCH, TileType, element_bytes, marks, view_chain};

/// What an op wants of its scratch operand.
#[derive(Clone, Copy, Debug)]
pub struct Scratch {
    /// Whether it wants one.
    pub need: ScratchNeed,
    /// The least size of a tile that the op works in.
    pub bytes: i64,
    /// The least size of its rows, if the library steps through them.
    pub row_bytes: i64,
    /// The tile to add if the op has none. A valid size that is dynamic is given the tile's own.
    pub tile: Option<TileType>,
}

/// Whether an op wants a scratch tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScratchNeed {
    /// It cannot work without one.
    Needed,
    /// Without one it works in a fixed region, so it is given one where there is room.
    Preferred,
    /// It works in one if it has one.
    Optional,
    /// The library's call takes one, and does not touch it.
    Placeholder,
    /// The library does not touch one, and has a call without.
    Ignored,
    /// The library goes wrong with one, so it is dropped.
    Harmful,
}

impl Scratch {
    pub(crate) const IGNORED: Self =
        Self { need: ScratchNeed::Ignored, bytes: 0, row_bytes: 0, tile: None };
    pub(crate) const HARMFUL: Self = Self { need: ScratchNeed::Harmful, ..Self::IGNORED };

    pub(crate) fn needed(bytes: i64, tile: TileType) -> Self {
        Self { need: ScratchNeed::Needed, bytes, row_bytes: 0, tile: Some(tile) }
    }

    /// The library uses `row_bytes` in each of `rows`, which are as far apart as the tile's own.
    pub(crate) fn needed_in_rows(
        check: Check<'_>,
        rows: i64,
        row_bytes: i64,
        tile: TileType,
    ) -> Self {
        let given = scratch_group(check.op.def()).and_then(|group| check.tile_in(group));
        let stride = given.and_then(|tmp| tmp.as_compiled().row_bytes().value).unwrap_or(row_bytes);
        let bytes = stride.saturating_mul((rows - 1).max(0)).saturating_add(row_bytes);
        Self::needed(bytes, tile).with_row_bytes(row_bytes)
    }

    pub(crate) fn preferred(bytes: i64, tile: TileType) -> Self {
        Self { need: ScratchNeed::Preferred, ..Self::needed(bytes, tile) }
    }

    pub(crate) fn optional(bytes: i64) -> Self {
        Self { need: ScratchNeed::Optional, bytes, ..Self::IGNORED }
    }

    /// One block of `element` stands in if the op has none.
    pub(crate) fn placeholder(ctx: &Context, element: TypeId) -> Self {
        let tile = Some(one_row(ctx, BLOCK_BYTES, element));
        Self { need: ScratchNeed::Placeholder, tile, ..Self::IGNORED }
    }

    pub(crate) fn with_row_bytes(self, row_bytes: i64) -> Self {
        Self { row_bytes, ..self }
    }

    /// The same before a5, and on a5 a placeholder with the same elements.
    pub(crate) fn or_placeholder_on_a5(self, check: Check<'_>) -> Self {
        let tile = self.tile.filter(|_| check.is_a5());
        tile.map_or(self, |tile| Self::placeholder(check.op.ctx(), tile.element))
    }
}

impl Model<'_> {
    /// Says what the op wants of its first operand that has a scratch role.
    pub(crate) fn scratch(&mut self, scratch: Scratch) {
        if matches!(scratch.need, ScratchNeed::Placeholder | ScratchNeed::Ignored) {
            let group = scratch_group(self.op.def());
            self.accesses.retain(|access| access.group.is_none() || access.group != group);
        }
        self.scratch = Some(scratch);
    }
}

impl Model<'_> {
    /// Requires that the op's scratch tile, if it has one, is as large as the library needs.
    pub fn check_scratch(&self) -> Result {
        let check = Check::new(self.op);
        let tile = scratch_group(self.op.def()).and_then(|group| check.tile_in(group));
        let Some((tile, scratch)) = tile.zip(self.scratch) else { return Ok(()) };
        // Such a window no longer tells how much of it can be valid. It was checked before.
        if check.data_tiles().any(|it| it.is_placed_window() && it.valid_now().contains(&None)) {
            return Ok(());
        }
        // The rows of a window are as far apart as those of its parent.
        let tile = if scratch.row_bytes > 0 { tile.as_compiled() } else { tile };
        tile.row_bytes().at_least(scratch.row_bytes)?;
        tile.bytes().at_least(scratch.bytes).map(drop)
    }
}

/// The verifier's rule that a given scratch tile is as large as the op's model asks.
pub(crate) fn scratch_fits(op: Op<'_>) -> Result {
    let tile = scratch_group(op.def()).and_then(|group| op.operand_group(group).next());
    match tile {
        Some(tile) if !was_added_by_lowering(op, tile) => Model::of(op).check_scratch(),
        _ => Ok(()),
    }
}

/// Whether a scratch tile is as the lowering leaves one: placed right before its only user, in a
/// module that names its target. Earlier releases made some too small, and their files must still
/// open; compiling one is an error all the same.
fn was_added_by_lowering(op: Op<'_>, tile: Value<'_>) -> bool {
    let is_ordering =
        |it: &Op<'_>| it.is(&ops::SET_FLAG) || it.is(&ops::WAIT_FLAG) || it.is(&ops::BARRIER);
    let previous = || std::iter::successors(op.prev(), |it| it.prev()).find(|it| !is_ordering(it));
    tile.users().nth(1).is_none()
        && previous()
            .and_then(Op::cast::<AllocTile<'_>>)
            .is_some_and(|it| it.result() == tile && it.addr().is_some())
        && op.ancestors().any(|it| it.attr(TARGET_ARCH).is_some())
}

/// The type that the library will see for a tile. It differs from the tile's own for a window whose
/// lines are as far apart as its parent's, which takes its parent's shape.
pub fn compiled_type(tile: Value<'_>) -> Option<&TileType> {
    let (own, ctx) = (tile.ty().downcast::<TileType>()?, tile.ty().ctx());
    let parents = view_chain(tile, |tile| tile.defined_as().map(Subview::source)).skip(1);
    let parent = parents.last().and_then(|parent| parent.ty().downcast::<TileType>());
    match parent.filter(|parent| !own.has_strides_of(parent, ctx)) {
        Some(&TileType { rows, cols, .. }) => {
            ctx.ty(ctx.dialect_type(TileType { rows, cols, ..*own })).downcast()
        }
        None => Some(own),
    }
}

impl Check<'_> {
    pub(crate) fn has_scratch(self) -> bool {
        scratch_group(self.op.def()).is_some_and(|group| !self.op.operand_group(group).is_empty())
    }
}

impl Tile<'_> {
    /// The tile with its [`compiled_type`].
    pub(crate) fn as_compiled(self) -> Self {
        Self { ty: compiled_type(self.value).unwrap_or(self.ty), ..self }
    }

    /// Whether the tile is a window that has been given an address, and with it its parent's shape.
    pub(crate) fn is_placed_window(self) -> bool {
        let alloc = self.value.defined_by(&ops::ALLOC_TILE);
        alloc.and_then(|alloc| alloc.attr(marks::VIEW_SEMANTICS)?.as_str()) == Some(marks::SUBVIEW)
    }

    /// The valid sizes for which the op needs scratch. A given tile is held to what constants say;
    /// one that is added is sized by the type, so that it fits whatever later passes can see.
    pub(crate) fn sizes_for_scratch(self) -> [i64; 2] {
        let is_dynamic = self.ty.valid().contains(&DYNAMIC);
        if is_dynamic && self.check.has_scratch() { self.most_valid() } else { self.max_valid() }
    }

    /// The most valid rows and columns that the tile can have.
    pub(crate) fn max_valid(self) -> [i64; 2] {
        let (valid, shape) = (self.ty.valid(), self.ty.shape());
        [0, 1].map(|axis| if valid[axis] == DYNAMIC { shape[axis] } else { valid[axis] })
    }
}

/// A row-major tile in vec that is all valid.
pub(crate) fn vec_tile(rows: i64, cols: i64, element: TypeId) -> TileType {
    TileType::new(AddressSpace::Vec, rows.max(1), cols.max(1), element)
}

/// One row in vec, of at least `bytes` in whole blocks.
pub(crate) fn one_row(ctx: &Context, bytes: i64, element: TypeId) -> TileType {
    let bytes = crate::check::round_up(bytes.max(1), BLOCK_BYTES);
    vec_tile(1, bytes / element_bytes(ctx.ty(element)).unwrap_or(1), element)
}

/// A plain tile in vec that can hold whatever `tile` does.
pub(crate) fn like(tile: Tile<'_>) -> TileType {
    let [valid_rows, valid_cols] = tile.max_valid();
    let cols = crate::check::round_up(tile.ty.cols, tile.element().per_block());
    TileType { valid_rows, valid_cols, ..vec_tile(tile.ty.rows, cols, tile.ty.element) }
}

/// The same with another number of rows.
pub(crate) fn rows_like(rows: i64, tile: Tile<'_>) -> TileType {
    TileType { rows, valid_rows: rows, ..like(tile) }
}
