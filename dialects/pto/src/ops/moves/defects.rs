//! The moves that the device gets wrong, and the rewrites that avoid them.

use tilir_ir::decl::OperandKey;

use super::*;
use crate::ops::{BOX_ROWS, TTRANS, valid_at};
use crate::{TileConfig, TileType, folded_int};

const NO_SUCH_CALL: &str = "the library has no such call";

fn valid(tile: Tile<'_>) -> [Option<i64>; 2] {
    valid_at(tile.value, tile.check.op)
}

fn is_all_valid(tile: Tile<'_>) -> bool {
    valid(tile) == tile.as_compiled().ty.shape().map(Some)
}

/// Whether the columns of boxes of a tile in layout NZ would be misplaced if they were as far apart
/// as its valid rows need, rather than its rows. `None` if that is known only as the kernel runs.
fn is_misplaced_when_packed(tile: Tile<'_>) -> Option<bool> {
    let ([rows, cols], ty) = (valid(tile), tile.as_compiled().ty);
    let has_one_column = cols.unwrap_or(tile.ty.cols) <= ty.box_shape(tile.check.op.ctx())[1];
    if has_one_column || ty.rows <= BOX_ROWS {
        return Some(false);
    }
    rows.map(|rows| rows > 0 && round_up(rows, BOX_ROWS) != ty.rows)
}

fn is_compact(tile: Tile<'_>) -> bool {
    tile.ty.config.compact != CompactMode::Null
}

fn refuse_layouts<'a>(model: &mut Model<'a>, src: Tile<'a>, dst: Tile<'a>, device_would: &str) {
    model.refuse(format_args!(
        "goes from {} in {} to {} in {}, but the device would {device_would}",
        src.layout(),
        src.space(),
        dst.layout(),
        dst.space()
    ));
}

pub(super) fn move_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (mov, [src, dst]) = (TMov(check.op), tiles!(check, TMov { src, dst }));
    if mov.fp().is_some_and(|fp| space_of(fp) != Some(Scaling)) {
        return;
    }
    match (src.space(), dst.space()) {
        (Vec, Vec) if src.value != dst.value => within_vec(model, src, dst),
        (Vec, Mat) => vec_to_mat(model, src, dst, [Some(0); 2]),
        (Mat, Left | Right) => to_factor(model, src, dst),
        (Mat, Bias | Scaling) if !dst.element().is(E::E8M0) => {
            model.require(dst.row_bytes().multiple_of(dst.space().alignment()), NO_SUCH_CALL);
        }
        (Acc, _) => {
            from_acc(model, src, dst, mov.fp(), mov.pre_quant_scalar());
            if !check.is_a5() {
                model.require(dst.in_space(Spaces::MAT), NO_SUCH_CALL);
                model.require(dst.holds(E::ANY.except(E::F32)), NO_SUCH_CALL);
            } else if dst.space() == Mat && mov.st_phase() != StPhase::Unspecified {
                model.refuse("has 'stPhase', which the device would ignore on the way to mat");
            }
            let is_read_packed = check.is_a5() && src.ty.valid_rows == DYNAMIC;
            if is_compact(src) && !is_read_packed && is_misplaced_when_packed(src) == Some(true) {
                model.refuse("has a compact 'src', which the device would read as if it were not");
            }
        }
        _ => {}
    }
}

fn within_vec<'a>(model: &mut Model<'a>, src: Tile<'a>, dst: Tile<'a>) {
    let is_a5 = src.check.is_a5();
    let is_whole = || src.ty.shape() == dst.ty.shape() && is_all_valid(src) && is_all_valid(dst);
    match (src.layout(), dst.layout()) {
        (Layouts::ND, Layouts::ND) if is_a5 => {}
        (Layouts::ND, Layouts::ND) => {
            let ([_, own], [rows, cols]) = (valid(src), valid(dst));
            model.writes_whole_blocks(dst, [rows, own.zip(cols).map(|(a, b)| a.min(b))]);
        }
        (Layouts::DN, Layouts::DN) if !is_a5 && (src.ty.cols == 1 || is_whole()) => {}
        (Layouts::DN, Layouts::DN) => {
            model.rewrite("would copy columns as if they were rows", |edit| {
                edit.transpose_operand(TMov::OPERANDS.src)?;
                edit.transpose_operand(TMov::OPERANDS.dst)
            });
        }
        (Layouts::ND, Layouts::DN) | (Layouts::DN, Layouts::ND)
            if src.ty.shape() == dst.ty.shape()
                && src.ty.element == dst.ty.element
                && src.element().is(E::NUMBERS)
                && (is_all_valid(dst) || src.ty.valid() == dst.ty.valid()) =>
        {
            model.rewrite("would copy the bytes without reordering them", transpose_instead);
        }
        (Layouts::ND, Layouts::NZ) if is_a5 => {
            if is_compact(dst) || is_misplaced_when_packed(dst) == Some(false) {
                return;
            }
            let is_own = |tile: Tile<'_>| tile.as_compiled().ty == tile.ty;
            if src.ty.rows >= dst.ty.rows && is_own(src) && is_own(dst) {
                return model.rewrite("would space its boxes by the valid rows", convert_all_rows);
            }
            model.refuse(
                "has too few valid rows in 'dst', by which the device would space its boxes",
            );
        }
        (Layouts::ND, Layouts::ZN) if is_a5 => {
            let ([rows, cols], [box_rows, box_cols]) =
                (valid(dst), dst.ty.box_shape(src.check.op.ctx()));
            let is_partial = |size: Option<i64>, step| size.is_some_and(|size| size % step != 0);
            if cols.is_some_and(|cols| cols != src.as_compiled().ty.cols)
                || is_partial(rows, box_rows)
                || is_partial(cols, box_cols)
            {
                refuse_layouts(model, src, dst, "misplace all but whole rows in whole boxes");
            }
        }
        (from, to) if from == to && is_whole() && (!is_a5 || src.is(Layouts::ROW_MAJOR)) => {}
        _ => refuse_layouts(model, src, dst, "copy it as plain rows"),
    }
}

/// A move between rows and columns is a transpose between the two tiles' bytes.
fn transpose_instead(edit: &mut Edit<'_>) -> Result {
    let is_from_rows =
        edit.tile_type(TMov(edit.op()).src().id())?.config.blayout == BLayout::RowMajor;
    edit.transpose_operand(if is_from_rows { TMov::OPERANDS.dst } else { TMov::OPERANDS.src })?;
    let (src, dst) = (TMov(edit.op()).src().id(), TMov(edit.op()).dst().id());
    edit.create(TTRANS::build(src, None, dst));
    edit.erase()
}

/// The rows past the valid ones hold nothing of use, so they can be converted too.
fn convert_all_rows(edit: &mut Edit<'_>) -> Result {
    let rows = edit.tile_type(TMov(edit.op()).dst().id())?.rows;
    edit.resize_operand(TMov::OPERANDS.src, [Some(rows), None])?;
    edit.resize_operand(TMov::OPERANDS.dst, [Some(rows), None])
}

/// The rules of `pto.tmov` and `pto.textract`, whose copy from vec to mat never converts.
fn vec_to_mat<'a>(model: &mut Model<'a>, src: Tile<'a>, dst: Tile<'a>, start: [Option<i64>; 2]) {
    match (src.layout(), dst.layout()) {
        (Layouts::ND, Layouts::NZ) => model.rewrite(UNCONVERTED, |edit| {
            let is_move = edit.op().is(&TMOV);
            box_operand(edit, if is_move { TMov::OPERANDS.src } else { TExtract::OPERANDS.src })
        }),
        (Layouts::ND, Layouts::ND) => {
            let ([rows, cols], width) = (valid(dst), src.as_compiled().ty.cols);
            let differs = |size: Option<i64>| size.is_some_and(|size| size != width);
            let has_gaps = differs(cols) || differs(Some(dst.as_compiled().ty.cols));
            if rows != Some(1) && has_gaps || start[0] != Some(0) && differs(valid(src)[1]) {
                model.refuse("takes parts of rows, but the device would copy one run of elements");
            }
        }
        (Layouts::NZ, Layouts::NZ) if is_misplaced_when_packed(dst) == Some(true) => {
            model.refuse(
                "has too few valid rows in 'dst', by which the device would space its boxes",
            );
        }
        (Layouts::NZ, Layouts::NZ) => {}
        _ => refuse_layouts(model, src, dst, "not convert it"),
    }
}

const UNCONVERTED: &str = "would copy rows into boxes without converting them";

/// Replaces a row-major operand in vec by a copy in layout NZ, which only a move within vec makes.
pub fn box_operand(edit: &mut Edit<'_>, key: OperandKey) -> Result {
    let tile = edit.operand(key);
    let ty = edit.tile_type(tile)?;
    let config =
        TileConfig { blayout: BLayout::ColMajor, slayout: SLayout::RowMajor, ..Default::default() };
    let boxed = TileType { rows: round_up(ty.rows, BOX_ROWS), config, ..ty };
    let copy = edit.new_tile_sized_like(boxed, tile)?;
    edit.create(TMOV::build(tile, copy, None, None));
    edit.set_operand(key, copy);
    Ok(())
}

fn to_factor<'a>(model: &mut Model<'a>, src: Tile<'a>, dst: Tile<'a>) {
    if dst.as_compiled().ty != dst.ty {
        model.refuse("has a window with gaps as 'dst', which the device would fill without them");
    }
    if !src.is_boxed() && src.ty.rows > 1 {
        model.refuse("has a 'src' without boxes, which the device would read as transposed boxes");
    }
}

fn from_acc<'a>(
    model: &mut Model<'a>,
    src: Tile<'a>,
    dst: Tile<'a>,
    scales: Option<Value<'a>>,
    scalar: Option<Value<'a>>,
) {
    if !src.check.is_a5() || scales.or(scalar).is_none() {
        return;
    }
    if dst.element().is(E::F32) {
        model.refuse("scales f32 to f32, but on chip the device would ignore the scale");
    } else if scalar.is_some() && dst.element().is(E::E4M3) {
        model.refuse("has one scale for f8E4M3, but the device would use one for each column");
    }
}

/// The constant offsets of a window, which must be multiples of `steps`.
fn aligned_window<'a>(check: Check<'a>, model: &mut Model<'a>, steps: [i64; 2]) {
    for ((name, offset), step) in offsets(check.op).into_iter().flatten().zip(steps) {
        let offset = check.number(name, folded_int(offset));
        model.require(offset.multiple_of(step), "the device would start at another element");
        model.require(offset.at_most(u16::MAX as i64), "the device would cut it to 16 bits");
    }
}

fn constant_offsets(op: Op<'_>) -> [Option<i64>; 2] {
    offsets(op).map_or([None; 2], |offsets| offsets.map(|(_, offset)| folded_int(offset)))
}

/// The rules for a `window` of `whole`, both in vec.
fn window_in_vec<'a>(model: &mut Model<'a>, whole: Tile<'a>, window: Tile<'a>) {
    let (check, block) = (whole.check, whole.element().per_block());
    match (whole.layout(), window.layout()) {
        (Layouts::DN, Layouts::DN) => model.rewrite("would do nothing for columns", by_rows),
        (Layouts::ND, Layouts::ND) | (Layouts::NZ, Layouts::NZ) => {
            let is_scalar = window.ty.valid() == [1, 1];
            let needs_blocks = !is_scalar && (!check.is_a5() || whole.is_boxed());
            aligned_window(check, model, [1, if needs_blocks { block } else { 1 }]);
            let is_odd = valid(window)[1].is_some_and(|cols| cols % 2 == 1);
            if !check.is_a5() && block == BLOCK_BYTES && window.ty.valid_cols == DYNAMIC && is_odd {
                model.refuse("has an odd dynamic number of bytes in a row, of which the device would drop the last");
            }
        }
        _ => model.refuse(format_args!(
            "has a window with {} of a tile with {}, which the device cannot copy",
            window.layout(),
            whole.layout()
        )),
    }
}

/// A window of columns is a window of the rows of the transposes.
fn by_rows(edit: &mut Edit<'_>) -> Result {
    let (extract, insert) = (TExtract::OPERANDS, TInsert::OPERANDS);
    let [src, dst, row, col] = if edit.op().is(&TEXTRACT) {
        [extract.src, extract.dst, extract.index_row, extract.index_col]
    } else {
        [insert.src, insert.dst, insert.index_row, insert.index_col]
    };
    let (first_row, first_col) = (edit.operand(row), edit.operand(col));
    edit.set_operand(row, first_col);
    edit.set_operand(col, first_row);
    edit.transpose_operand(src)?;
    edit.transpose_operand(dst)
}

pub(super) fn extract_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (extract, [dst]) = (TExtract(check.op), tiles!(check, TExtract { dst }));
    let Some(src) = check.tile("src", extract.src()) else { return };
    match (src.space(), dst.space()) {
        (Vec, Vec) => window_in_vec(model, src, dst),
        (Vec, _) => {
            vec_to_mat(model, src, dst, constant_offsets(check.op));
            aligned_window(check, model, [1, src.element().per_block()]);
        }
        (Mat, Left | Right) => {
            to_factor(model, src, dst);
            let [own, other] = [src, dst].map(|tile| tile.ty.box_shape(check.op.ctx()));
            let row_step = if src.ty.rows == 1 { 1 } else { own[0].max(other[0]) };
            aligned_window(check, model, [row_step, own[1].max(other[1])]);
        }
        (Acc, _) => {
            from_acc(model, src, dst, extract.fp(), extract.pre_quant_scalar());
            // The scales are read from the window's first column on, in units of 128 bytes.
            aligned_window(check, model, [1, if extract.fp().is_some() { 16 } else { 1 }]);
            if dst.space() == Mat && dst.element().is(E::F32) && dst.ty.config.fractal == 512 {
                model.refuse(
                    "has f32 in boxes of 512 bytes, but the device would write boxes of 1024",
                );
            }
            model.writes_whole_blocks(dst, valid(dst));
            let has_relu = extract.relu_pre_mode() != ReluPreMode::NoRelu;
            if dst.space() == Vec && has_relu && extract.acc_to_vec_mode().is_none() {
                model.rewrite("would leave out its relu without a mode", |edit| {
                    let mode = TExtract::ATTRS.acc_to_vec_mode;
                    edit.ir.set(edit.id, mode, AccToVecMode::SingleModeVec0);
                    Ok(())
                });
            }
        }
        _ => {}
    }
}

pub(super) fn insert_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (insert, [src, dst]) = (TInsert(check.op), tiles!(check, TInsert { src, dst }));
    if (src.space(), dst.space()) == (Vec, Vec) {
        return window_in_vec(model, dst, src);
    }
    if dst.is_boxed() {
        aligned_window(check, model, [1, dst.ty.box_shape(check.op.ctx())[1]]);
    }
    if src.space() == Vec && src.is(Layouts::ND) {
        return model.rewrite(UNCONVERTED, |edit| box_operand(edit, TInsert::OPERANDS.src));
    }
    if src.space() == Acc {
        from_acc(model, src, dst, insert.fp(), insert.pre_quant_scalar());
    }
    let written_rows = match (src.space(), valid(src)[0]) {
        (Acc, _) if dst.is_boxed() => src.as_compiled().ty.rows,
        (Vec, Some(rows)) if insert.tinsert_mode().is_some() => round_up(rows, BOX_ROWS),
        _ => 0,
    };
    let first_row = constant_offsets(check.op)[0].unwrap_or(0);
    if first_row.saturating_add(written_rows) > dst.ty.rows {
        model.refuse(format_args!(
            "would write {written_rows} rows from row {first_row}, valid or not, but 'dst' has {}",
            dst.ty.rows
        ));
    }
    let is_to_rows = src.space() == Acc && !dst.is_boxed();
    if is_to_rows && !is_compact(src) && is_misplaced_when_packed(src) == Some(true) {
        model.refuse("has too few valid rows in 'src', by which the device would find its boxes");
    }
}

pub(super) fn fill_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, dst] = tiles!(check, TFillPad { src, dst });
    if dst.as_compiled().ty != dst.ty {
        return model
            .refuse("has a window as 'dst', but the device would pad its parent's whole rows");
    }
    model.require(src.in_space(Spaces::of(dst.space())), NO_SUCH_CALL);
    if dst.space() == Mat {
        model.require(dst.laid_out(Layouts::NZ), NO_SUCH_CALL);
        if dst.ty.config.pad != PadValue::Zero {
            model.refuse("pads a tile in mat, which the device can do only with zero");
        }
        return;
    }
    if src.is(Layouts::DN) && dst.is(Layouts::DN) && is_all_valid(dst) {
        return model.rewrite("would pad columns as if they were rows", |edit| {
            edit.transpose_operand(TFillPad::OPERANDS.src)?;
            edit.transpose_operand(TFillPad::OPERANDS.dst)
        });
    }
    model.require(all_placed(&[src, dst], VEC_ND), "the device would pad it as plain rows");
    let [rows, cols] = valid(src);
    if rows.zip(valid(dst)[0]).is_some_and(|(own, padded)| padded < own) {
        model.refuse(
            "has fewer valid rows in 'dst' than in 'src', so the device would pad without end",
        );
    }
    let ends_with_block = cols.is_some_and(|cols| cols % src.element().per_block() == 0);
    if !check.is_a5() && src.ty.config.pad == dst.ty.config.pad && !ends_with_block {
        // The library counts on a load having padded the last block of each row.
        model.rewrite("would not pad the rest of a block", |edit| {
            let src = edit.operand(TFillPad::OPERANDS.src);
            let ty = edit.tile_type(src)?;
            let config = TileConfig { pad: PadValue::Null, ..ty.config };
            let unpadded =
                edit.retyped(src, TileType { config, ..ty }, [0, 1].map(ValidSize::Axis))?;
            edit.set_operand(TFillPad::OPERANDS.src, unpadded);
            Ok(())
        });
    }
}
