//! Splits the load of a large tile in `mat` from which the factors of products are extracted.
//!
//! The first products can then run while the rest of the tile is loaded. Each group is a tile of its own with another
//! layout, so the load must be the only write of its web, and each read must extract from one group.

use hashbrown::HashMap;
use tilir_ir::{Ir, Mapping, Op, OpId, Position, TypeId, Value, ValueId};
use tilir_pto::device::compiled_type;
use tilir_pto::location::{AliasAnalysis, bytes_of};
use tilir_pto::ops::{TExtract, TLoad, view_layout};
use tilir_pto::{
    AddressSpace, BLayout, CompactMode, Layout, SLayout, TileType, element_bytes, folded_int,
};

use super::{MAX_ADDED, MIN_GROUP_BYTES, build_tile, is_split_like, part_of_view};
use crate::lower::integer;
use crate::pipelining::webs::{AccessKind, TileAccess, Webs, overlap};
use crate::regions::valid_region;

/// The least bytes of a group that are adjacent in global memory. The cycle model knows no strides, but a device reads
/// shorter lines more slowly.
const MIN_LINE_BYTES: i64 = 512;
/// A group has a multiple of so many rows or columns, which are whole boxes for any type.
const BOX_MULTIPLE: i64 = 32;

/// Splits each load that allows it into at most so many, and returns how many it has split.
pub(super) fn split_loads(ir: &mut Ir, function: OpId, groups: i64) -> usize {
    let splits = find_splits(ir.op(function), groups);
    if splits.iter().map(|split| split.groups as usize - 1).sum::<usize>() > MAX_ADDED {
        return 0;
    }
    for split in &splits {
        split.apply(ir);
    }
    splits.len()
}

fn find_splits(function: Op<'_>, groups: i64) -> Vec<Split> {
    let aliases = AliasAnalysis::of(function);
    let webs = Webs::of(function, &aliases);
    let (mut members, mut indices) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (index, access) in
        webs.accesses.iter().enumerate().filter(|(_, it)| it.space == AddressSpace::Mat)
    {
        let web = *indices.entry(webs.sets.find(index)).or_insert(members.len());
        members.resize_with(members.len().max(web + 1), Vec::new);
        members[web].push(access);
    }
    let split_of = |web: &Vec<&TileAccess<'_>>| {
        let (load, reads) = web.split_first()?;
        let is_reserved = webs
            .reserved
            .iter()
            .any(|(space, bytes)| *space == load.space && overlap(bytes, &load.bytes));
        let counts = (2..=groups).rev().filter(|_| !is_reserved && !reads.is_empty());
        counts
            .flat_map(|groups| [(groups, 0), (groups, 1)])
            .find_map(|(groups, axis)| Split::of(load, reads, groups, axis))
    };
    members.iter().filter_map(split_of).collect()
}

struct Split {
    load: OpId,
    view: ValueId,
    tile: Group,
    groups: i64,
    address: i64,
    group_bytes: i64,
    /// Each `pto.textract` with its source, and where it starts along the axis of that.
    extracts: Vec<(OpId, Group, i64)>,
}

/// What stands for a tile in each group.
struct Group {
    tile: ValueId,
    axis: usize,
    ty: TileType,
    valid: [i64; 2],
}

impl Group {
    /// Fails unless the tile is all valid along the axis.
    fn of<'a>(tile: Value<'a>, op: Op<'a>, groups: i64, axis: usize) -> Option<Self> {
        let ty =
            tile.ty().downcast::<TileType>().filter(|&own| Some(own) == compiled_type(tile))?;
        let [rows, cols] = valid_region(tile, op)?;
        let (mut shape, mut valid) = (ty.shape(), [rows.constant()?, cols.constant()?]);
        if valid[axis] != shape[axis]
            || shape[axis] % (groups * BOX_MULTIPLE) != 0
            || ty.config.compact != CompactMode::Null
        {
            return None;
        }
        shape[axis] /= groups;
        valid[axis] = shape[axis];
        Some(Self { tile: tile.id(), axis, ty: ty.window(shape, ty.valid()), valid })
    }

    fn len(&self) -> i64 {
        self.ty.shape()[self.axis]
    }
}

/// The axis along which the elements of a box are adjacent, if the boxes are ordered along the other.
fn adjacent_axis(tile: Value<'_>) -> Option<usize> {
    let config = tile.ty().downcast::<TileType>()?.config;
    match (config.blayout, config.slayout) {
        (BLayout::ColMajor, SLayout::RowMajor) => Some(1),
        (BLayout::RowMajor, SLayout::ColMajor) => Some(0),
        _ => None,
    }
}

impl Split {
    fn of(
        write: &TileAccess<'_>,
        reads: &[&TileAccess<'_>],
        groups: i64,
        axis: usize,
    ) -> Option<Self> {
        let load = write
            .op
            .cast::<TLoad<'_>>()
            .filter(|load| is_split_like(load.src(), load.dst(), load.0))?;
        let (tile, adjacent) =
            (Group::of(load.dst(), load.0, groups, axis)?, adjacent_axis(load.dst())?);
        let element_bytes = element_bytes(load.0.ctx().ty(tile.ty.element))?;
        let bytes =
            bytes_of(load.dst()).filter(|&bytes| bytes == write.bytes.end - write.bytes.start)?;
        if view_layout(load.src()) != Some([Layout::Dn, Layout::Nd][adjacent])
            || tile.valid[0] * tile.valid[1] * element_bytes < MIN_GROUP_BYTES
            || axis == adjacent && tile.len() * element_bytes < MIN_LINE_BYTES
            || load.0.num_results() > 0
        {
            return None;
        }
        let extract_of = |read: &&TileAccess<'_>| {
            let extract = read
                .op
                .cast::<TExtract<'_>>()
                .filter(|_| read.kind == AccessKind::Read && read.bytes == write.bytes)?;
            // The same bytes are often read as the transposed tile.
            let is_transposed = adjacent_axis(extract.src())? != adjacent;
            let source =
                Group::of(extract.src(), extract.0, groups, axis ^ usize::from(is_transposed))?;
            let is_alike = source.len() == tile.len()
                && (source.ty.element, source.ty.config.fractal)
                    == (tile.ty.element, tile.ty.config.fractal);
            let first = folded_int([extract.index_row(), extract.index_col()][source.axis])?;
            let count = extract.dst().ty().downcast::<TileType>()?.shape()[source.axis];
            let is_in_one_group = (0..groups * source.len()).contains(&first)
                && first % source.len() + count <= source.len();
            (is_alike && is_in_one_group).then(|| (extract.0.id(), source, first))
        };
        let extracts = reads.iter().map(extract_of).collect::<Option<_>>()?;
        Some(Self {
            load: load.0.id(),
            view: load.src().id(),
            tile,
            groups,
            address: write.bytes.start,
            group_bytes: bytes / groups,
            extracts,
        })
    }

    fn apply(&self, ir: &mut Ir) {
        let build = |ir: &mut Ir, user: OpId, group: &Group, index: i64| {
            let b = &mut ir.builder(Position::Before(user), ir.value(group.tile).loc());
            build_tile(b, group.ty, self.address + index * self.group_bytes, group.valid)
        };
        let len = self.tile.len();
        for index in 0..self.groups {
            let mut mapping = Mapping::default();
            mapping.values.insert(self.tile.tile, build(ir, self.load, &self.tile, index));
            mapping
                .values
                .insert(self.view, part_of_view(ir, self.view, self.tile.axis, index * len, len));
            let copy = ir.clone_op(self.load, &mut mapping);
            ir.insert(copy, Position::Before(self.load));
        }
        ir.erase(self.load);
        for &(extract, ref source, first) in &self.extracts {
            let (tile, keys) = (build(ir, extract, source, first / len), TExtract::OPERANDS);
            let first = integer(&mut ir.builder_after(tile), TypeId::INDEX, first % len);
            ir.set_operand(extract, keys.src, tile);
            ir.set_operand(extract, [keys.index_row, keys.index_col][source.axis], first);
        }
    }
}
