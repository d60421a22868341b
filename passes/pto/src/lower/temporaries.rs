//! Gives scratch tiles to the ops that need one and name none.

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::{Context, DYNAMIC, Op, OpDef, TypeId, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, RowBinary, TColSum, TCvt, TMrgSort};
use tilir_pto::{AddressSpace, Arch, BLOCK_BYTES, TileType, element_bytes, implied_sizes};

use super::{
    Level, before, function_of, integer, keys, operand, operand_group, ops_where, tile_type,
};
use crate::memory::{Claim, address};

pass! {
    /// Gives a scratch tile to each op that needs one and has no `tmp`.
    ///
    /// At level3 there is no room for one, so such an op is an error, unless the architecture
    /// ignores the tile or the library has a place of its own. A `pto.tgather` that compares with a
    /// scalar gets a tile of keys, which at level3 takes bytes that no other tile has.
    pub struct MaterializeTemporaries: "pto-materialize-implicit-tmp" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
    }
}

impl Pass for MaterializeTemporaries {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let is_planned = self.level != Level::Three;
        let mut needs = Vec::new();
        for op in cx.op().walk() {
            let Some(group) = operand_group(op, "tmp") else { continue };
            let is_missing = op.operand_group(group).is_empty();
            let (tile, address) = match is_missing.then(|| Site::of(op)?.need()).flatten() {
                Some(Need::Token(tile)) => (tile, (!is_planned).then_some(0)),
                Some(Need::Room(tile) | Need::OwnRoom(tile)) if is_planned => (tile, None),
                Some(Need::Room(_)) => {
                    return Err(
                        op.error("needs a 'tmp' tile, which at level3 the kernel must give")
                    );
                }
                Some(Need::OwnRoom(_)) | None => continue,
            };
            ensure!(op, tile.check().is_ok(), "needs a 'tmp' tile that is too large");
            needs.push((op.id(), group, op.ctx().dialect_type(tile), address));
        }
        cx.count("scratch tiles", needs.len());
        for (op, group, ty, address) in needs {
            let mut builder = before(cx.ir, op);
            let address = address.map(|address| integer(&mut builder, TypeId::I64, address));
            let groups = [address.as_slice(), &[], &[]];
            let tile = builder
                .value(&ops::ALLOC_TILE, |state| state.operand_groups(&groups).results(&[ty]));
            cx.ir.set_operand_group(op, group, &[tile]);
            let filled = cx.ir.op(op);
            if let Some(sizes) = filled.attr(SEGMENT_SIZES).and(implied_sizes(filled)) {
                cx.ir.set_attr(op, SEGMENT_SIZES, sizes);
            }
        }
        self.spread_keys(cx)
    }
}

impl MaterializeTemporaries {
    fn spread_keys(&self, cx: &mut PassContext<'_>) -> PassResult {
        let gathers = ops_where(cx.op(), keys::has_scalar_key);
        let mut functions: Vec<_> =
            gathers.iter().map(|&op| function_of(cx.ir.op(op)).id()).collect();
        for op in gathers {
            keys::spread_key(cx.ir, op)
                .ok_or_else(|| cx.ir.op(op).error("has too many rows for a tile of keys"))?;
        }
        if self.level == Level::Three && !functions.is_empty() {
            // No later step would find room for the keys.
            let planner = cx.pipeline("func.func(pto-plan-memory)")?;
            functions.dedup();
            let mut claims = functions.iter().flat_map(|&function| cx.ir.op(function).walk());
            if let Some(op) = claims.find(|&op| has_computed_address(op)) {
                return Err(op.error("has a computed address, so no bytes are sure to be free for the keys of pto.tgather; pass them in a tile"));
            }
            _ = functions.into_iter().all(|function| cx.run_pipeline(&planner, function));
        }
        Ok(())
    }
}

fn has_computed_address(op: Op<'_>) -> bool {
    Claim::of(op).is_some_and(|claim| claim.start.is_none()) && address(op).is_some()
}

/// The bytes that the library broadcasts a column into.
const BROADCAST_BYTES: i64 = 8192;

enum Need {
    /// The op works in this tile.
    Room(TileType),
    /// Without this tile, the op works at a fixed address that the planner does not know of.
    OwnRoom(TileType),
    /// The call takes a tile and does not touch it.
    Token(TileType),
}

fn scratch(rows: i64, cols: i64, element: TypeId) -> TileType {
    TileType::new(AddressSpace::Vec, rows.max(1), cols.max(1), element)
}

fn parts(total: i64, size: i64) -> i64 {
    (total + size - 1) / size
}

/// The valid rows and columns of a tile at most.
fn extent(tile: TileType) -> [i64; 2] {
    [0, 1].map(|axis| {
        Some(tile.valid()[axis]).filter(|&size| size != DYNAMIC).unwrap_or(tile.shape()[axis])
    })
}

/// A plain tile in vec that can hold whatever `tile` does.
fn like(tile: TileType) -> TileType {
    let [valid_rows, valid_cols] = extent(tile);
    TileType { valid_rows, valid_cols, ..scratch(tile.rows, tile.cols, tile.element) }
}

/// An op without a scratch tile, with its first and its result tile.
struct Site<'a> {
    op: Op<'a>,
    ctx: &'a Context,
    is_a5: bool,
    src: TileType,
    dst: TileType,
}

impl<'a> Site<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let src =
            operand(op, "src").and_then(tile_type).or_else(|| op.operands().find_map(tile_type))?;
        let dst = op.operands().rev().find_map(tile_type)?;
        Some(Self { op, ctx: op.ctx(), is_a5: Arch::of(op).is_a5(), src, dst })
    }

    fn is_any(&self, defs: &[&OpDef]) -> bool {
        defs.iter().any(|def| self.op.is(def))
    }

    /// How many elements fill `bytes`.
    fn elements(&self, bytes: i64, element: TypeId) -> i64 {
        (bytes / element_bytes(self.ctx.ty(element)).unwrap_or(1)).max(1)
    }

    fn token(&self, element: TypeId) -> TileType {
        scratch(1, self.elements(BLOCK_BYTES, element), element)
    }

    fn need(&self) -> Option<Need> {
        if let Some(tile) = self.room_before_a5() {
            return Some(if self.is_a5 {
                Need::Token(self.token(tile.element))
            } else {
                Need::Room(tile)
            });
        }
        if let Some(tile) = self.room_anywhere() {
            return Some(Need::Room(tile));
        }
        let (op, dst) = (self.op, self.dst);
        if self.is_a5 {
            None
        } else if op.is(&ops::TCI) {
            let is_narrow = self.ctx.ty(dst.element).width() == Some(16);
            Some(Need::Room(scratch(1, if is_narrow { 448 } else { 192 }, TypeId::F32)))
        } else if op.is(&ops::TQUANT) {
            Some(Need::Room(TileType { element: TypeId::F32, ..like(self.src) }))
        } else if let Some(convert) = op.cast::<TCvt<'_>>() {
            let bytes = convert.scratch_bytes(extent(dst))?.max(BLOCK_BYTES);
            Some(Need::Room(scratch(1, bytes, TypeId::I8)))
        } else {
            let by_row = op.cast::<RowBinary<'_>>().is_some() || op.is(&ops::TROWEXPANDDIV);
            let spreads = by_row && !op.is(&ops::TROWEXPANDEXPDIF) && ops::spreads_column(op);
            let tile = scratch(1, self.elements(BROADCAST_BYTES, dst.element), dst.element);
            spreads.then_some(Need::OwnRoom(tile))
        }
    }

    /// The scratch tile of an op whose call always takes one, but which a5 does without.
    fn room_before_a5(&self) -> Option<TileType> {
        let (op, src, dst) = (self.op, self.src, self.dst);
        let rows_of = |rows, tile: TileType| TileType { rows, valid_rows: rows, ..like(tile) };
        Some(
            if op.cast::<ops::RowReduce<'_>>().is_some()
                || op.cast::<ops::ArgReduce<'_>>().is_some()
            {
                like(src)
            } else if self.is_any(&[&ops::TXOR, &ops::TXORS]) {
                like(dst)
            } else if self.is_any(&[&ops::TREM, &ops::TREMS]) {
                // The rows of a window are as far apart as those of its source.
                let windows = std::iter::successors(op.operands().next_back(), |tile| {
                    Some(tile.defined_by(&ops::SUBVIEW)?.operand(0))
                });
                scratch(
                    1,
                    ops::remainder_columns(op, tile_type(windows.last()?)?.cols),
                    dst.element,
                )
            } else if self.is_any(&[&ops::TSEL, &ops::TPARTSEL]) {
                scratch(1, 16, TypeId::I32)
            } else if op.is(&ops::TSELS) {
                rows_of(1, src)
            } else if op.is(&ops::TGATHER) {
                like(tile_type(ops::TGather(op).indices()?)?)
            } else if op.is(&ops::TPRELU) {
                // A bit for each element, and a row more.
                let [valid_rows, cols] = extent(dst);
                let valid_cols = parts(cols, 8);
                let room = scratch(
                    valid_rows + 1,
                    parts(valid_cols, BLOCK_BYTES).max(1) * BLOCK_BYTES,
                    TypeId::I8,
                );
                TileType { valid_rows, valid_cols, ..room }
            } else if op.is(&ops::TTRANS) {
                let is_staged = ops::TTrans(op).is_staged();
                if is_staged { like(src) } else { self.token(src.element) }
            } else {
                return None;
            },
        )
    }

    /// The scratch tile of an op that needs one on every architecture.
    fn room_anywhere(&self) -> Option<TileType> {
        let (op, src, dst) = (self.op, self.src, self.dst);
        if let Some(sum) = op.cast::<TColSum<'_>>() {
            let rows = parts(extent(src)[0], 2).max(1);
            sum.is_binary().then(|| TileType { rows, valid_rows: rows, ..like(src) })
        } else if let Some(merge) = op.cast::<TMrgSort<'_>>() {
            let cols: i64 = merge.srcs().filter_map(tile_type).map(|run| run.cols).sum();
            merge.block_len().is_none().then(|| scratch(1, cols.max(dst.cols), src.element))
        } else if op.is(&ops::TSORT32) {
            (src.valid_cols == DYNAMIC || src.valid_cols % 32 != 0).then(|| like(src))
        } else {
            let is_power = self.is_any(&[&ops::TPOW, &ops::TPOWS]);
            (is_power && self.ctx.ty(dst.element).is_float()).then(|| like(dst))
        }
    }
}
