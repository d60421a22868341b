//! Splits an op on large tiles in `vec` into ops on groups of their rows.
//!
//! One group can then be stored while the next is computed and a third is loaded, even if the tiles are too large for a
//! second buffer or are used only once. The groups keep the bytes that their rows had, so each op is split on its own.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::{Ir, Mapping, Op, OpId, Position, Value, ValueId, match_op};
use tilir_pto::device::{Model, compiled_type};
use tilir_pto::location::{AliasAnalysis, bytes_of};
use tilir_pto::ops::{self, TLoad, TStore};
use tilir_pto::{Access, AddressSpace, BLOCK_BYTES, BLayout, CompactMode, SLayout, TileType};

use super::{MAX_ADDED, MIN_GROUP_BYTES, build_tile, is_split_like, part_of_view};
use crate::regions::{Dependence, Regions, Size, dependence, valid_region};

/// Splits each op that allows it into so many, and returns how many it has split.
pub(super) fn split_ops(ir: &mut Ir, function: OpId, groups: i64) -> usize {
    let splits: Vec<_> = {
        let aliases = AliasAnalysis::of(ir.op(function));
        ir.op(function).walk().filter_map(|op| Split::of(op, groups, &aliases)).collect()
    };
    if splits.len() * (groups as usize - 1) > MAX_ADDED {
        return 0;
    }
    let mut made = HashMap::new();
    for split in &splits {
        for group in 0..groups {
            let mut mapping = Mapping::default();
            for tile in &split.tiles {
                let part = *made
                    .entry((tile.value, tile.valid_cols, group))
                    .or_insert_with(|| tile.build_group(ir, group));
                mapping.values.insert(tile.value, part);
            }
            if let Some(view) = split.view {
                mapping
                    .values
                    .insert(view, part_of_view(ir, view, 0, group * split.rows, split.rows));
            }
            let copy = ir.clone_op(split.op, &mut mapping);
            ir.insert(copy, Position::Before(split.op));
        }
        ir.erase(split.op);
    }
    splits.len()
}

struct Split {
    op: OpId,
    /// The rows of a group.
    rows: i64,
    tiles: SmallVec<[SplitTile; 3]>,
    /// What a transfer reads or writes in global memory.
    view: Option<ValueId>,
}

struct SplitTile {
    value: ValueId,
    address: i64,
    group_type: TileType,
    group_bytes: i64,
    valid_cols: i64,
}

impl Split {
    fn of<'a>(op: Op<'a>, groups: i64, aliases: &AliasAnalysis<'a>) -> Option<Self> {
        let model = Model::of(op);
        let (main, view) = match_op!(op, {
            load @ TLoad => (load.dst(), Some(load.src())),
            store @ TStore => (store.src(), Some(store.dst())),
            _ => {
                // The library chooses its order of summing by the shape of the tile, and that changes the rounding.
                let is_exact = !op.is(&ops::TROWSUM) && !op.is(&ops::TROWPROD);
                dependence(op).filter(|&it| it != Dependence::ReducesColumns && is_exact)?;
                (Regions::of(&model).written?.0, None)
            },
        });
        let all_rows = main.ty().downcast::<TileType>()?.rows;
        if all_rows % groups != 0
            || op.num_results() > 0
            || view.is_some_and(|view| !is_split_like(view, main, op))
        {
            return None;
        }
        let mut tiles = SmallVec::<[SplitTile; 3]>::new();
        for access in model.accesses() {
            let tile = access.value().filter(|_| access.reach == 0 && !access.is_destroyed)?;
            let is_shared = access.access == Access::Scratch
                || dependence(op) == Some(Dependence::ExpandsColumns)
                    && valid_region(tile, op)?[0] == Size::Constant(1);
            if is_shared {
                // Each group uses all of it, so no group may change it.
                let mut others =
                    model.accesses().iter().filter(|other| other.group != access.group);
                if others.any(|other| {
                    other.value().is_some_and(|other| aliases.may_overlap(op, tile, other))
                }) {
                    return None;
                }
            } else if Some(tile) != view {
                tiles.push(SplitTile::of(tile, op, [all_rows, groups], aliases)?);
            }
        }
        // In place, a group must overwrite only rows that have been read.
        let result = tiles.iter().find(|tile| tile.value == main.id())?;
        let is_safe = |source: &SplitTile| {
            let is_apart =
                |a: &SplitTile, b: &SplitTile| a.address + groups * a.group_bytes <= b.address;
            is_apart(source, result)
                || is_apart(result, source)
                || source.address == result.address && source.group_bytes % result.group_bytes == 0
        };
        let is_large = tiles.iter().any(|tile| tile.group_bytes >= MIN_GROUP_BYTES);
        (is_large && tiles.iter().all(is_safe)).then(|| Self {
            op: op.id(),
            rows: all_rows / groups,
            tiles,
            view: view.map(Value::id),
        })
    }
}

impl SplitTile {
    /// Fails unless the tile has so many rows, all valid, and each group of them is a tile in its own right.
    fn of<'a>(
        tile: Value<'a>,
        op: Op<'a>,
        [rows, groups]: [i64; 2],
        aliases: &AliasAnalysis<'a>,
    ) -> Option<Self> {
        let ty =
            *tile.ty().downcast::<TileType>().filter(|&own| Some(own) == compiled_type(tile))?;
        let [valid_rows, valid_cols] = valid_region(tile, op)?.map(Size::constant);
        let group_bytes = bytes_of(tile)? / groups;
        let is_plain =
            ty.config.slayout == SLayout::NoneBox && ty.config.compact == CompactMode::Null;
        let has_whole_rows = ty.config.blayout == BLayout::RowMajor || ty.cols == 1;
        let fits = ty.space == AddressSpace::Vec
            && is_plain
            && has_whole_rows
            && group_bytes % BLOCK_BYTES == 0;
        (fits && ty.rows == rows && valid_rows == Some(rows)).then_some(Self {
            value: tile.id(),
            address: aliases.address(op, tile)?.constant()?,
            group_type: ty.window([rows / groups, ty.cols], ty.valid()),
            group_bytes,
            valid_cols: valid_cols?,
        })
    }

    fn build_group(&self, ir: &mut Ir, group: i64) -> ValueId {
        let (address, valid) =
            (self.address + group * self.group_bytes, [self.group_type.rows, self.valid_cols]);
        build_tile(&mut ir.builder_after(self.value), self.group_type, address, valid)
    }
}
