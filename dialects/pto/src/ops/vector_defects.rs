//! The defects that many vector ops share. Each op lists those that apply to it.

use tilir_ir::prelude::*;

use super::Subview;
use crate::check::{Elements as E, *};
use crate::device::*;
use crate::{Access, AddressSpace};

/// The bytes that one repeat of a vector instruction covers.
pub(super) const REPEAT_BYTES: i64 = 256;
/// The most repeats of one instruction on a2 and a3, and the most blocks from one to the next.
pub(super) const MAX_REPEATS: i64 = 255;

pub(super) const UNSIGNED: E = E::UI8.or(E::UI16).or(E::UI32);

/// Joins functions that look for defects. The first defect that is found counts.
macro_rules! defects {
    ($($find:expr),+ $(,)?) => {
        |check, model| [$($find as Describe),+].iter().for_each(|find| find(check, model))
    };
}
pub(super) use defects;

/// An op on the vector pipe that has no defects but that of [`in_vec`].
pub(super) static PLAIN: Device = VECTOR.except(in_vec);
pub(super) static PLAIN_IN_PLACE: Device = IN_PLACE.except(in_vec);

impl Tile<'_> {
    /// The elements in one repeat.
    pub(super) fn per_repeat(self) -> i64 {
        self.element().per_block() * (REPEAT_BYTES / BLOCK_BYTES)
    }

    /// The bytes of so many of its elements.
    pub(super) fn bytes_of(self, count: i64) -> i64 {
        count.saturating_mul(self.element().bytes())
    }

    /// The columns from one row to the next, as the library will see it.
    pub(super) fn stride(self) -> i64 {
        self.as_compiled().ty.cols
    }

    /// Whether its rows are further apart than the stride of a repeat can say.
    pub(super) fn has_wide_rows(self) -> bool {
        self.stride() / self.element().per_block() > MAX_REPEATS
    }

    /// Whether its C++ type says that every column is valid.
    pub(super) fn has_static_full_rows(self) -> bool {
        self.ty.valid_cols == self.stride()
    }

    /// Whether the two have one valid region when the op runs, if that is known.
    pub(super) fn has_valid_of(self, other: Self) -> Option<bool> {
        let (own, others) = (self.valid_now(), other.valid_now());
        let [rows, cols] = [0, 1].map(|axis| own[axis].zip(others[axis]).map(|(a, b)| a == b));
        if rows == Some(false) { rows } else { cols.filter(|&equal| !equal || rows.is_some()) }
    }

    pub(super) fn is_result(self) -> bool {
        matches!(self.access(), Access::Write | Access::Update)
    }
}

/// The vector unit takes any address for one in vec.
pub(super) fn in_vec<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if let Some(tile) = check.data_tiles().find(|tile| tile.space() != AddressSpace::Vec) {
        model.require(tile.in_space(Spaces::VEC), "the vector unit cannot reach it");
    }
}

/// For ops that step through all their tiles by rows.
pub(super) fn row_major<'a>(check: Check<'a>, model: &mut Model<'a>) {
    for tile in check.data_tiles() {
        model.require(tile.laid_out(Layouts::ND), "its bytes would be taken for rows");
    }
}

/// For ops that step by rows, and give the transposed result for transposed sources.
pub(super) fn transposable<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if check.data_tiles().all(|tile| tile.is(Layouts::DN)) {
        model.rewrite("would take columns for rows", |edit| {
            let tiles = edit.tiles_where(|tile| tile.access() != Access::Scratch);
            for tile in tiles {
                let transpose = edit.transposed(tile.value)?;
                edit.replace(tile, transpose);
            }
            Ok(())
        });
    }
    row_major(check, model);
}

/// For elementwise ops that run over the bytes of their tiles if all are valid, and else by rows.
pub(super) fn flat_or_transposable<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let mut tiles = check.data_tiles().map(Tile::as_compiled);
    let Some(first) = tiles.clone().next() else { return };
    let arrangement =
        |tile: Tile<'_>| (tile.layout(), tile.ty.shape(), tile.ty.box_shape(check.op.ctx()));
    if !tiles
        .all(|tile| tile.ty.valid() == tile.ty.shape() && arrangement(tile) == arrangement(first))
    {
        transposable(check, model);
    }
}

/// Before a5 the library has no arithmetic on unsigned integers.
pub(super) fn signed<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if let Some(tile) = unsigned_before_a5(check) {
        let element = tile.element().ty;
        model.refuse(format_args!(
            "computes in {element}, for which the library has no instruction"
        ));
    }
}

/// The same for sums, differences and products, whose bits do not depend on the sign.
pub(super) fn wrapping<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if unsigned_before_a5(check).is_some() {
        model.rewrite("has no instruction for unsigned integers", view_as_signed);
    }
}

fn unsigned_before_a5(check: Check<'_>) -> Option<Tile<'_>> {
    check.data_tiles().next().filter(|tile| !check.is_a5() && tile.element().is(UNSIGNED))
}

/// Lets the op see its unsigned sources, and any tile of the same type, as signed.
pub(super) fn view_as_signed(edit: &mut Edit<'_>) -> Result {
    let tiles = edit.tiles_where(|tile| {
        unsigned_before_a5(tile.check).is_some_and(|first| first.ty.element == tile.ty.element)
    });
    for tile in tiles {
        let signless = match BLOCK_BYTES / tile.per_block {
            1 => TypeId::I8,
            2 => TypeId::I16,
            _ => TypeId::I32,
        };
        edit.bitcast(tile, signless);
    }
    Ok(())
}

/// Lets the op use a new tile for each that passes a test.
pub(super) fn stage_where(edit: &mut Edit<'_>, test: fn(Tile<'_>) -> bool) -> Result {
    edit.tiles_where(test).into_iter().try_for_each(|tile| edit.stage(tile, tile.allocatable()))
}

const OUTSIDE_WINDOW: &str = "would write outside its window, into the rest of the tile";

/// For ops that write whole rows, which for a window are those of its parent.
pub(super) fn writes_whole_rows<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn spills(tile: Tile<'_>) -> bool {
        tile.is_result() && tile.is_strided_window()
    }
    if check.data_tiles().any(spills) {
        model.rewrite(OUTSIDE_WINDOW, |edit| stage_where(edit, spills));
    }
}

/// For ops that write each row to the end of a block.
pub(super) fn writes_whole_blocks<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn spills(tile: Tile<'_>) -> bool {
        tile.is_result() && is_window(tile) && tile.ty.cols % tile.element().per_block() != 0
    }
    if check.data_tiles().any(spills) {
        model.rewrite(OUTSIDE_WINDOW, |edit| stage_where(edit, spills));
    }
}

/// For ops whose model says that they overrun a result. The bytes after a window are its parent's,
/// so the planner cannot keep them free.
pub(super) fn overruns_window<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn is_written_window(tile: Tile<'_>) -> bool {
        tile.is_result() && is_window(tile)
    }
    let overruns = model.accesses().iter().any(|access| access.reach > 0);
    if overruns && check.data_tiles().any(is_written_window) {
        model.rewrite(OUTSIDE_WINDOW, |edit| stage_where(edit, is_written_window));
    }
}

fn is_window(tile: Tile<'_>) -> bool {
    tile.value.defined_as::<Subview<'_>>().is_some()
}

/// Says that the library writes `cols` elements of each of a result's first `rows` rows, if that
/// can take it past the end of the result's rows.
pub(super) fn writes_rows_of<'a>(model: &mut Model<'a>, dst: Tile<'a>, [rows, cols]: [i64; 2]) {
    if rows > 0 && cols > dst.ty.cols {
        model.overruns(dst, dst.bytes_of((rows - 1) * dst.stride() + cols));
    }
}

/// Before a5, a fill of a tile whose type leaves some columns invalid ignores the end of each row.
/// For ops that begin with a fill of what they write.
pub(super) fn fills_static_columns<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn is_misfilled(tile: Tile<'_>) -> bool {
        let [rows, _] = tile.most_valid();
        tile.access().writes()
            && tile.space() == AddressSpace::Vec
            && (1..tile.stride()).contains(&tile.ty.valid_cols)
            && rows > 1
    }
    if !check.is_a5() && check.all_tiles().any(is_misfilled) {
        model.rewrite("would fill one run of elements instead of the valid columns", |edit| {
            edit.tiles_where(is_misfilled).into_iter().for_each(|tile| edit.hide_valid_sizes(tile));
            Ok(())
        });
    }
}

/// For a result whose static valid columns make the library choose a wrong loop.
pub(super) fn hide_valid_sizes_of_result(edit: &mut Edit<'_>) -> Result {
    edit.tiles_where(|tile| tile.is_result())
        .into_iter()
        .for_each(|tile| edit.hide_valid_sizes(tile));
    Ok(())
}

/// Refuses two tiles of different types, where the library's call has one parameter for both.
pub(super) fn one_cpp_type<'a>(model: &mut Model<'a>, first: Tile<'a>, second: Tile<'a>) {
    if first.as_compiled().ty != second.as_compiled().ty {
        model.refuse(format_args!(
            "has '{}' and '{}' of different types or strides, but the library takes one type for both",
            first.name, second.name
        ));
    }
}

/// Refuses an op of `pto.tpartadd`'s kind in which neither source covers `dst`.
pub(super) fn one_source_covers<'a>(model: &mut Model<'a>, sources: [Tile<'a>; 2], dst: Tile<'a>) {
    if sources.iter().all(|source| source.has_valid_of(dst) == Some(false)) {
        model.refuse(format_args!(
            "has no source with the valid region of 'dst', and would {}",
            dst.check.arch.choose("do nothing", "read beyond the valid region of one")
        ));
    }
}

/// The unsigned integer type of a width.
pub(super) fn unsigned_type(check: Check<'_>, width: u32) -> TypeId {
    check.op.ctx().integer_type(width, tilir_ir::types::Signedness::Unsigned)
}
