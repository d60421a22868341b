//! The scratch tile that the pto-isa library needs for each op.

use tilir_ir::{Context, DYNAMIC, Op, TypeId, Value, match_op};
use tilir_pto::ops::{
    self, ArgReduce, BinaryWithScratch, RowBinary, RowReduce, Subview, TCi, TColSum, TCvt, TGather,
    TMrgSort, TPow, TPowS, TQuant, TRem, TRemS, TRowExpandDiv, TSelS, TSort32, TTrans, TXorS,
    TileSelect,
};
use tilir_pto::{AddressSpace, Arch, BLOCK_BYTES, TileType, element_bytes};

use super::tile_type;

/// The bytes that the library broadcasts a column into.
const BROADCAST_BYTES: i64 = 8192;

/// The scratch tile for an op that was given none.
pub(super) enum Scratch {
    /// The op works in this tile.
    Required(TileType),
    /// Without this tile, the op works at a fixed address that the planner does not know of.
    Preferred(TileType),
    /// The library's call takes a tile, and does not touch it.
    Placeholder(TileType),
}

impl Scratch {
    pub fn needed_by(op: Op<'_>) -> Option<Self> {
        let is_a5 = Arch::of(op).is_a5();
        if let Some(tile) = ignored_on_a5(op) {
            return Some(if is_a5 {
                Self::Placeholder(one_row(op.ctx(), BLOCK_BYTES, tile.element))
            } else {
                Self::Required(tile)
            });
        }
        if let Some(tile) = on_every_arch(op) {
            return Some(Self::Required(tile));
        }
        if is_a5 { None } else { omitted_on_a5(op) }
    }
}

/// The scratch tile of an op whose call always takes one, though a5 does not use it.
fn ignored_on_a5(op: Op<'_>) -> Option<TileType> {
    Some(match_op!(op, {
        reduce @ RowReduce | ArgReduce => like(tile_type(reduce.src())?),
        xor @ TXorS => like(tile_type(xor.dst())?),
        binary @ BinaryWithScratch => {
            let dst = tile_type(binary.dst())?;
            if op.is(&ops::TPRELU) { sign_mask(dst) } else { like(dst) }
        },
        remainder @ TRem | TRemS => for_remainder(op, remainder.dst())?,
        _select @ TileSelect => vec_tile(1, 16, TypeId::I32),
        select @ TSelS => rows_like(1, tile_type(select.src())?),
        gather @ TGather => like(tile_type(gather.indices()?)?),
        transpose @ TTrans => {
            let src = tile_type(transpose.src())?;
            let one_block = || one_row(op.ctx(), BLOCK_BYTES, src.element);
            if transpose.is_staged() { like(src) } else { one_block() }
        },
        _ => return None,
    }))
}

/// The scratch tile of an op that needs one on every architecture.
fn on_every_arch(op: Op<'_>) -> Option<TileType> {
    match_op!(op, {
        sum @ TColSum => {
            let src = tile_type(sum.src())?;
            sum.is_binary().then(|| rows_like(div_ceil(max_valid(src)[0], 2).max(1), src))
        },
        merge @ TMrgSort => {
            let dst = merge.dsts().find_map(tile_type)?;
            let cols: i64 = merge.srcs().filter_map(tile_type).map(|run| run.cols).sum();
            merge.block_len().is_none().then(|| vec_tile(1, cols.max(dst.cols), dst.element))
        },
        sort @ TSort32 => {
            let src = tile_type(sort.src())?;
            (src.valid_cols == DYNAMIC || src.valid_cols % 32 != 0).then(|| like(src))
        },
        power @ TPow | TPowS => {
            let dst = tile_type(power.dst())?;
            op.ctx().ty(dst.element).is_float().then(|| like(dst))
        },
        _ => None,
    })
}

/// The scratch tile of an op whose call takes one only before a5.
fn omitted_on_a5(op: Op<'_>) -> Option<Scratch> {
    Some(match_op!(op, {
        sequence @ TCi => {
            let is_narrow = op.ctx().ty(tile_type(sequence.dst())?.element).width() == Some(16);
            Scratch::Required(vec_tile(1, if is_narrow { 448 } else { 192 }, TypeId::F32))
        },
        quantize @ TQuant => {
            Scratch::Required(TileType { element: TypeId::F32, ..like(tile_type(quantize.src())?) })
        },
        convert @ TCvt => {
            let bytes = convert.scratch_bytes(max_valid(tile_type(convert.dst())?))?;
            Scratch::Required(vec_tile(1, bytes.max(BLOCK_BYTES), TypeId::I8))
        },
        by_row @ RowBinary | TRowExpandDiv => {
            if op.is(&ops::TROWEXPANDEXPDIF) || !ops::spreads_column(op) {
                return None;
            }
            Scratch::Preferred(one_row(op.ctx(), BROADCAST_BYTES, tile_type(by_row.dst())?.element))
        },
        _ => return None,
    }))
}

fn for_remainder(op: Op<'_>, dst: Value<'_>) -> Option<TileType> {
    // The rows of a window are as far apart as those of its source.
    let windows = std::iter::successors(Some(dst), |tile| tile.defined_as().map(Subview::source));
    let whole = tile_type(windows.last()?)?;
    Some(vec_tile(1, ops::remainder_columns(op, whole.cols), whole.element))
}

/// A bit for each element of `dst`, and one more row.
fn sign_mask(dst: TileType) -> TileType {
    let [valid_rows, cols] = max_valid(dst);
    let valid_cols = div_ceil(cols, 8);
    let row_bytes = div_ceil(valid_cols, BLOCK_BYTES).max(1) * BLOCK_BYTES;
    TileType { valid_rows, valid_cols, ..vec_tile(valid_rows + 1, row_bytes, TypeId::I8) }
}

fn vec_tile(rows: i64, cols: i64, element: TypeId) -> TileType {
    TileType::new(AddressSpace::Vec, rows.max(1), cols.max(1), element)
}

fn one_row(ctx: &Context, bytes: i64, element: TypeId) -> TileType {
    vec_tile(1, bytes / element_bytes(ctx.ty(element)).unwrap_or(1), element)
}

/// A plain tile in vec that can hold whatever `tile` does.
fn like(tile: TileType) -> TileType {
    let [valid_rows, valid_cols] = max_valid(tile);
    TileType { valid_rows, valid_cols, ..vec_tile(tile.rows, tile.cols, tile.element) }
}

fn rows_like(rows: i64, tile: TileType) -> TileType {
    TileType { rows, valid_rows: rows, ..like(tile) }
}

/// The most valid rows and columns that a tile can have.
fn max_valid(tile: TileType) -> [i64; 2] {
    [0, 1].map(|axis| {
        Some(tile.valid()[axis]).filter(|&size| size != DYNAMIC).unwrap_or(tile.shape()[axis])
    })
}

fn div_ceil(total: i64, size: i64) -> i64 {
    (total + size - 1) / size
}
