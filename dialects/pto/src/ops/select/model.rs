//! What the library does for the ops that compare, choose and fill.

use tilir_ir::prelude::*;

use super::*;
use crate::ops::vector_defects::*;
use crate::ops::{BITCAST, TMAX, TMAXS, TMIN, TMINS};
use crate::{TileType, folded_int};

pub(super) static COMPARE: Device =
    VECTOR.except(defects![in_vec, row_major, compared_types, mask_fits, equal_strides]);
pub(super) static COMPARE_SCALAR: Device =
    VECTOR.except(defects![row_major, compared_types, mask_fits]);
pub(super) static SELECT: Device =
    IN_PLACE.and(select_model).except(defects![in_vec, selects_alike_tiles, selects_many_bytes]);
pub(super) static PARTIAL_SELECT: Device = VECTOR.and(select_model).except(partial_select);
pub(super) static SELECT_SCALAR: Device = PLAIN_IN_PLACE.and(select_scalar_model);
pub(super) static PARTIAL_ARG: Device =
    VECTOR.and(partial_arg_model).except(defects![in_vec, transposable, partial_arg_defects]);
pub(super) static FILL: Device =
    VECTOR.and(fill_model).except(defects![fills_static_columns, fill_defects]);
pub(super) static SEQUENCE: Device = SCALAR_UNIT.and(sequence_model).except(defects![
    in_vec,
    one_row_of_numbers,
    sequence_in_scratch
]);
pub(super) static SET_ELEMENT: Device =
    SCALAR_UNIT.and(|_, model| model.writes_part_of(TSetVal::OPERANDS.dst));
pub(super) static TRIANGLE: Device = VECTOR.and(triangle_model).except(overruns_window);

fn mode_of(op: Op<'_>) -> CmpMode {
    match op.cast::<TCmp<'_>>() {
        Some(tiles) => tiles.cmp_mode().unwrap_or(CmpMode::Eq),
        None => TCmpS(op).cmp_mode(),
    }
}

/// The first source of a comparison, and its mask.
fn source_and_mask(check: Check<'_>) -> [Tile<'_>; 2] {
    if check.op.is(&TCMP) {
        tiles!(check, TCmp { src0, dst })
    } else {
        tiles!(check, TCmpS { src, dst })
    }
}

/// Before a5 the device compares floats, and tests 32-bit integers for equality.
fn compared_types<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, _] = source_and_mask(check);
    let (element, orders) =
        (src.element(), !matches!(mode_of(check.op), CmpMode::Eq | CmpMode::Ne));
    if check.is_a5() || !element.is(E::INTEGER) {
        return;
    }
    if element.is(UNSIGNED) && orders {
        model.refuse(format_args!(
            "orders {}, but the device would not compare it as unsigned",
            element.ty
        ));
    } else if element.is(E::UI32) {
        model.rewrite("has no instruction for unsigned integers", view_as_signed);
    } else if element.is(E::INT32) && orders {
        model.rewrite(
            "would test 32-bit integers for equality, whatever its mode",
            order_by_extremum,
        );
    } else if element.is(E::INT16) {
        let scalar = TCmpS(check.op).scalar();
        let fits = |value| i16::try_from(value).is_ok();
        if element.is(E::UI16)
            || !E::I16.holds(scalar.ty()) && !folded_int(scalar).is_some_and(fits)
        {
            return model.refuse(
                "would compare the bits of 16-bit integers as f16; compare i16 with an i16",
            );
        }
        model.rewrite("would compare the bits of 16-bit integers as f16", |edit| {
            let [src] = tiles!(edit.check(), TCmpS { src }).map(Tile::operand);
            edit.convert_to_f32(src)
        });
    }
}

/// `a <= b` is `max(a, b) == b`, and `a >= b` is `min(a, b) == b`.
fn order_by_extremum(edit: &mut Edit<'_>) -> Result {
    let mode = mode_of(edit.op());
    let [src, _] = source_and_mask(edit.check()).map(Tile::operand);
    let extremum = edit.new_tile_sized_like(src.allocatable(), src.value)?;
    let takes_max = matches!(mode, CmpMode::Le | CmpMode::Gt);
    let equality =
        if matches!(mode, CmpMode::Le | CmpMode::Ge) { CmpMode::Eq } else { CmpMode::Ne };
    if let Some(tiles) = edit.op().cast::<TCmp<'_>>() {
        let other = tiles.src1().id();
        edit.create(if takes_max {
            TMAX::build(src.value, other, extremum)
        } else {
            TMIN::build(src.value, other, extremum)
        });
        edit.ir.set(edit.id, TCmp::ATTRS.cmp_mode, equality);
    } else {
        let other = TCmpS(edit.op()).scalar().id();
        edit.create(if takes_max {
            TMAXS::build(src.value, other, extremum)
        } else {
            TMINS::build(src.value, other, extremum)
        });
        edit.ir.set(edit.id, TCmpS::ATTRS.cmp_mode, equality);
    }
    edit.replace(src, extremum);
    Ok(())
}

/// Each row of a mask is written for whole repeats, which on a5 are 128 elements at least.
fn mask_fits<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, mask] = source_and_mask(check);
    let [_, cols] = src.most_valid();
    let bytes = round_up(cols, src.per_repeat().max(check.arch.choose(1, 128))) / 8;
    let is_inverted = !check.is_a5() && mode_of(check.op) == CmpMode::Ne;
    if mask.is_strided_window() && (is_inverted || bytes > mask.bytes_of(mask.ty.cols)) {
        writes_whole_rows(check, model);
    }
    model.require(mask.row_bytes().at_least(bytes), "each row of the mask would run into the next");
}

/// On a5 the sources need one shape, since a comparison of 32-bit elements mixes up their strides.
fn equal_strides<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1] = tiles!(check, TCmp { src0, src1 });
    if check.is_a5() && src0.as_compiled().ty.shape() != src1.as_compiled().ty.shape() {
        model.rewrite("would read each source with the other's stride", |edit| {
            stage_where(edit, |tile| !tile.is_result() && tile.is_strided_window())
        });
    }
}

/// Before a5, the address of each row of the mask passes through the scratch tile.
fn select_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [mask, dst] = tiles!(check, TileSelect { mask, dst });
    model.share(dst, mask, Sharing::Disjoint);
    let bytes = dst.element().per_block();
    model.scratch(Scratch::needed(bytes, vec_tile(1, 16, TypeId::I32)).or_placeholder_on_a5(check));
}

/// The library's call has one type for both sources and the result.
fn selects_alike_tiles<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn compiled_types(check: Check<'_>) -> [TileType; 3] {
        tiles!(check, TileSelect { src0, src1, dst }).map(|tile| *tile.as_compiled().ty)
    }
    let [src0, src1, dst] = compiled_types(check);
    if src0 == dst && src1 == dst {
        return;
    }
    model.rewrite("has tiles of different types, but the library takes one type for all", |edit| {
        let types = compiled_types(edit.check());
        let tiles @ [_, _, dst] =
            tiles!(edit.check(), TileSelect { src0, src1, dst }).map(Tile::operand);
        let storage = |ty: TileType| (ty.shape(), ty.config);
        if types.iter().all(|&ty| storage(ty) == storage(types[2])) {
            tiles.into_iter().for_each(|tile| edit.hide_valid_sizes(tile));
            return Ok(());
        }
        let (common, sizes) = (dst.allocatable(), edit.valid_sizes(dst.value)?);
        for (mut tile, _) in tiles.into_iter().zip(types).filter(|&(_, ty)| ty != common) {
            // A source may have more valid than the result, and only that much is copied.
            let shape = [0, 1].map(|axis| tile.ty.shape()[axis].min(dst.ty.shape()[axis]));
            tile.value = edit.window(tile.value, [0, 0], shape, sizes);
            edit.stage(tile, common)?;
        }
        Ok(())
    });
}

/// On a5 the mask of 8-bit elements moves on by too little after each register.
fn selects_many_bytes<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TileSelect { dst });
    if check.is_a5() && dst.element().bytes() == 1 && dst.most_valid()[1] > REPEAT_BYTES {
        model.rewrite("would use the wrong bits of its mask past column 256", |edit| {
            let [mask, src0, src1, dst] =
                tiles!(edit.check(), TileSelect { mask, src0, src1, dst }).map(Tile::operand);
            edit.split_columns(
                dst.most_valid[1],
                REPEAT_BYTES,
                &[(mask, 8), (src0, 1), (src1, 1), (dst, 1)],
            )
        });
    }
}

fn partial_select<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const MISSING: &str = "has no call in the library; with sources that are valid wherever 'dst' is, it becomes pto.tsel";
    let [src0, src1, dst] = tiles!(check, TileSelect { src0, src1, dst });
    if [src0, src1].iter().any(|source| source.has_valid_of(dst) != Some(true)) {
        return model.refuse(MISSING);
    }
    model.rewrite(MISSING, |edit| {
        let old = TileSelect(edit.op());
        let select =
            TSEL::build(old.mask(), old.src0(), old.src1(), old.tmp().map(Value::id), old.dst());
        edit.create(select);
        edit.erase()
    });
}

fn select_scalar_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [mask, src, dst] = tiles!(check, TSelS { mask, src, dst });
    model.share(dst, mask, Sharing::Disjoint);
    let row = one_row(check.op.ctx(), src.bytes_of(src.stride()), src.ty.element);
    model.scratch(Scratch::needed(BLOCK_BYTES, row).or_placeholder_on_a5(check));
    if !check.is_a5() && TSelS(check.op).tmp().is_some() {
        // The scalar reaches the vector pipe through the scratch tile.
        model.step(Pipe::S).writes(TSelS::OPERANDS.tmp);
        model.flag(Pipe::S, Pipe::V, 0);
        model.step(Pipe::V).uses_all_operands();
    }
}

fn partial_arg_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, src0_idx, src1_idx, dst, dst_idx] =
        tiles!(check, PartialArg { src0, src1, src0_idx, src1_idx, dst, dst_idx });
    // Before a5, the larger source is first copied to the results.
    if check.is_a5() || src0.has_valid_of(src1) == Some(true) {
        for (result, source) in [(dst, src0), (dst, src1), (dst_idx, src0_idx), (dst_idx, src1_idx)]
        {
            model.share(result, source, Sharing::InPlace);
        }
    }
}

fn partial_arg_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const LANES: i64 = 64;
    const HALF_COMPUTED: &str = "would compute only the first 64 of each 128 columns of f16";
    let [src0, src1, dst] = tiles!(check, PartialArg { src0, src1, dst });
    one_source_covers(model, [src0, src1], dst);
    if check.is_a5() {
        return;
    }
    model.require(dst.holds(E::FLOATS), "the library has no instruction for it");
    let are_alike = src0.has_valid_of(src1) == Some(true);
    if dst.element().is(E::F16) && dst.most_valid()[1] > LANES {
        if !are_alike {
            return model.refuse(HALF_COMPUTED);
        }
        model.rewrite(HALF_COMPUTED, |edit| {
            let tiles: Vec<_> =
                edit.tiles_where(|_| true).into_iter().map(|tile| (tile, 1)).collect();
            edit.split_columns(tiles[0].0.most_valid[1], LANES, &tiles)
        });
    } else if !are_alike {
        writes_whole_rows(check, model);
    }
}

fn fill_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TExpandS { dst });
    if dst.space() == AddressSpace::Mat {
        model.runs_on(Pipe::Mte2);
    }
}

fn fill_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TExpandS { dst });
    if dst.space() == AddressSpace::Vec {
        if dst.is_boxed() && dst.most_valid() != dst.as_compiled().ty.shape() {
            model.refuse("would fill the wrong elements of a boxed tile that is partly valid");
        }
    } else if dst.is_strided_window() {
        model.refuse("would fill as many bytes of mat as the window's parent has");
    } else if dst.element().is(E::I8.or(E::SI8))
        && folded_int(TExpandS(check.op).scalar()).is_none_or(|value| value < 0)
    {
        model.rewrite("would set every second byte to 0xff for a negative scalar", |edit| {
            let [dst] = tiles!(edit.check(), TExpandS { dst }).map(Tile::operand);
            let (element, scalar) =
                (unsigned_type(edit.check(), 8), TExpandS(edit.op()).scalar().id());
            let bits = edit.before().create_value(BITCAST::build(scalar).results(&[element]));
            edit.set_operand(TExpandS::OPERANDS.scalar, bits);
            edit.bitcast(dst, element);
            Ok(())
        });
    }
}

/// A scratch tile chooses the vector pipe, even on a5, which does not touch it. None is ever added.
fn sequence_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if TCi(check.op).tmp().is_some() {
        model.runs_on(Pipe::V);
    }
}

fn one_row_of_numbers<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TCi { dst });
    if dst.ty.rows == 1 {
        return;
    }
    let [rows, _] = dst.most_valid();
    if rows > 1 || !dst.is(Layouts::ND) {
        return model
            .refuse(format_args!("has {} rows, but the library fills only one", dst.ty.rows));
    }
    model.rewrite("has several rows, but the library takes one", |edit| {
        let [dst] = tiles!(edit.check(), TCi { dst }).map(Tile::operand);
        let sizes = edit.valid_sizes(dst.value)?;
        let row = edit.window(dst.value, [0, 0], [1, dst.ty.cols], sizes);
        edit.replace(dst, row);
        Ok(())
    });
}

/// Before a5 the vector form is right only for whole repeats that ascend, and needs more scratch
/// than ptoas asks for. Otherwise it leaves the vector mask changed for all later ops.
fn sequence_in_scratch<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TCi { dst });
    let Some(tmp) = check.tile("tmp", TCi(check.op).tmp()).filter(|_| !check.is_a5()) else {
        return;
    };
    let [_, cols] = dst.valid_now();
    let bytes = if dst.element().bytes() == 2 { 1792 } else { 2560 };
    let is_right = !TCi(check.op).descending()
        && cols.is_some_and(|cols| cols > 0 && cols % dst.per_repeat() == 0)
        && tmp.bytes().at_least(bytes).is_ok();
    if is_right {
        return;
    }
    model.rewrite("would overrun 'tmp', or leave the vector mask changed", |edit| {
        edit.set_operand_group(TCi::OPERANDS.tmp.group(), &[]);
        Ok(())
    });
}

/// On a5 each row is written up to the diagonal, even where that is past the last column.
fn triangle_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let ([dst], triangle) = (tiles!(check, TTri { dst }), TTri(check.op));
    if check.is_a5() {
        let [rows, cols] = dst.most_valid();
        let to_diagonal = folded_int(triangle.diagonal())
            .map_or(i64::MAX, |diagonal| diagonal.saturating_add(rows - triangle.upper_or_lower()));
        writes_rows_of(model, dst, [rows, to_diagonal.min(round_up(cols, dst.per_repeat()))]);
    }
}
