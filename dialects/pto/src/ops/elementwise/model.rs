//! What the library does for the elementwise ops.

use tilir_ir::prelude::*;

use super::*;
use crate::ops::vector_defects::*;
use crate::{Pipe, TileType, folded_int};

pub(super) static UNARY: Device = IN_PLACE.except(defects![signed, wide_rows_of_unary]);
pub(super) static INVERSION: Device = IN_PLACE.except(defects![wide_rows_of_unary]);
pub(super) static WRAPPING: Device = IN_PLACE.except(defects![in_vec, wrapping]);
pub(super) static SIGNED: Device = IN_PLACE.except(defects![in_vec, signed]);
pub(super) static SHIFT: Device = PLAIN_IN_PLACE.and(shift_model);

pub(super) static SCALAR_WRAPPING: Device =
    IN_PLACE.except(defects![wrapping, flat_or_transposable, wide_rows]);
pub(super) static SCALAR_SIGNED: Device =
    IN_PLACE.except(defects![signed, flat_or_transposable, wide_rows]);
pub(super) static SCALAR_SHIFT: Device =
    IN_PLACE.except(defects![in_vec, shifts_wide_integers, flat_or_transposable, wide_rows]);
pub(super) static SCALAR_DIFFERENCE: Device =
    IN_PLACE.except(defects![wrapping, rounds_subtrahend, flat_or_transposable, wide_rows]);
pub(super) static SCALAR_QUOTIENT: Device =
    VECTOR.and(divide_scalar_model).except(defects![signed, flat_or_transposable, wide_float_rows]);
pub(super) static RECIPROCAL: Device = VECTOR.and(in_place_on_a5).except(wide_rows);
pub(super) static RECIPROCAL_ROOT: Device =
    IN_PLACE.and(reciprocal_root_model).except(|check, model| {
        if TRsqrt(check.op).tmp().is_none() {
            wide_rows_of_unary(check, model);
        }
    });
pub(super) static SCALED_ADD: Device = VECTOR.and(scaled_add_model).except(wide_rows);

pub(super) static SCALAR_BITWISE: Device =
    VECTOR.and(in_place_on_a5).except(defects![in_vec, fills_static_columns]);
pub(super) static EXCLUSIVE_OR: Device = PLAIN.and(exclusive_or_model);
pub(super) static SCALAR_EXCLUSIVE_OR: Device =
    VECTOR.and(exclusive_or_model).except(defects![in_vec, exclusive_or_fills]);
pub(super) static PARAMETRIC_RELU: Device =
    VECTOR.and(parametric_relu_model).except(defects![in_vec, signed_mask]);
pub(super) static MODULO: Device =
    VECTOR.and(in_place_on_a5).except(defects![in_vec, modulo_of_f32]);
pub(super) static REMAINDER: Device = VECTOR.and(remainder_model).except(defects![in_vec, signed]);
pub(super) static SCALAR_REMAINDER: Device =
    REMAINDER.except(defects![in_vec, signed, corrects_one_repeat]);
pub(super) static POWER: Device = PLAIN.and(power_model);
pub(super) static SCALAR_POWER: Device = POWER.except(defects![in_vec, wide_float_rows]);

pub(super) static PARTIAL_WRAPPING: Device =
    VECTOR.and(partial_model).except(defects![in_vec, wrapping, partial_defects]);
pub(super) static PARTIAL_SIGNED: Device =
    VECTOR.and(partial_model).except(defects![in_vec, signed, partial_defects]);

pub(super) static ADD_RELU: Device =
    IN_PLACE.and(add_relu_model).except(defects![in_vec, signed, relu_of_shorts]);
pub(super) static TWO_CALLS: Device =
    IN_PLACE.and(two_calls_model).except(defects![in_vec, wrapping, two_calls_defects]);

/// Before a5 these ops work in `dst` while they still need their sources.
fn in_place_on_a5<'a>(check: Check<'a>, model: &mut Model<'a>) {
    model.share_by_default(check.arch.choose(Sharing::Disjoint, Sharing::InPlace));
}

fn shift_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if !check.is_a5() {
        model.scalar_step_within_vector();
    }
}

fn divide_scalar_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TDivS { dst });
    model.share_by_default(Sharing::InPlace);
    match (dst.element().is(E::INTEGER), check.is_a5()) {
        (true, true) => {
            // No flag follows the loop, so the op ends on the scalar pipe.
            model.flag(Pipe::V, Pipe::S, 0);
            model.step(Pipe::S);
        }
        (true, false) => drop(model.scalar_step_within_vector()),
        (false, true) => {}
        // The scalar is spread over `dst`. In place, a tile is instead multiplied by the scalar's
        // reciprocal, which rounds differently: real kernels choose that, but the planner must not.
        (false, false) => {
            let divides_tile = check.tile("src", TDivS(check.op).src()).is_some();
            model.share_by_default(if divides_tile { Sharing::Allowed } else { Sharing::Disjoint });
        }
    }
}

fn reciprocal_root_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    model.scratch(check.arch.choose(Scratch::optional(BLOCK_BYTES), Scratch::IGNORED));
}

fn scaled_add_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, dst] = tiles!(check, TAxpy { src, dst });
    if src.ty.element == dst.ty.element {
        model.share(dst, src, Sharing::InPlace);
    }
}

/// A scratch tile that holds a value for each element of `dst`.
fn copy_of(dst: Tile<'_>) -> Scratch {
    let [rows, cols] = dst.sizes_for_scratch();
    Scratch::needed_in_rows(dst.check, rows, dst.bytes_of(cols), like(dst))
}

fn exclusive_or_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, BinaryWithScratch | TXorS { dst });
    in_place_on_a5(check, model);
    model.scratch(copy_of(dst).or_placeholder_on_a5(check));
}

/// `pto.txors` fills its scratch tile too, over that tile's own valid region.
fn exclusive_or_fills<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if !check.is_a5() && TXorS(check.op).tmp().is_none() {
        model.rewrite("needs a 'tmp' tile with the valid region of 'dst'", |edit| {
            let [dst] = tiles!(edit.check(), TXorS { dst }).map(Tile::operand);
            let tmp = edit.new_tile_sized_like(dst.allocatable(), dst.value)?;
            edit.set_operand(TXorS::OPERANDS.tmp, tmp);
            Ok(())
        });
    }
    fills_static_columns(check, model);
}

/// The scratch tile holds a bit for each element of `dst`, and then an address.
fn parametric_relu_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src1, dst] = tiles!(check, BinaryWithScratch { src1, dst });
    in_place_on_a5(check, model);
    model.share(dst, src1, Sharing::InPlace);
    let [rows, cols] = dst.sizes_for_scratch();
    let row_bytes = round_up(cols.max(1), dst.per_repeat()) / 8;
    let shape = vec_tile(rows + 1, round_up(row_bytes, BLOCK_BYTES), unsigned_type(check, 8));
    let mask = TileType { valid_cols: div_ceil(cols, 8), ..shape };
    model.scratch(
        Scratch::needed_in_rows(check, rows + 1, row_bytes, mask).or_placeholder_on_a5(check),
    );
}

fn signed_mask<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn is_signed_mask(tile: Tile<'_>) -> bool {
        tile.access() == crate::Access::Scratch && !tile.element().is(E::UI8)
    }
    if !check.is_a5() && check.all_tiles().any(is_signed_mask) {
        model.rewrite("has a signed 'tmp', but the library takes ui8", |edit| {
            let element = unsigned_type(edit.check(), 8);
            edit.tiles_where(is_signed_mask).into_iter().for_each(|tmp| edit.bitcast(tmp, element));
            Ok(())
        });
    }
}

fn modulo_of_f32<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TFmod | TileScalar { dst });
    if !check.is_a5() {
        model.require(dst.holds(E::F32), "the library has no instruction for it");
    }
}

fn remainder_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TRem | TRemS { dst });
    let (of_tiles, holds_integers) = (check.op.is(&TREM), dst.element().is(E::INTEGER));
    in_place_on_a5(check, model);
    // A row of quotients. For two tiles, a mask follows at the stride of `dst`, and its address is
    // first spread over a repeat or, for integers, over a row.
    let [_, cols] = dst.sizes_for_scratch();
    let after_row = if holds_integers { cols } else { dst.per_repeat().max(div_ceil(cols, 32)) };
    let bytes = dst.bytes_of(if of_tiles { dst.stride() + after_row } else { cols });
    let room = bytes.max(dst.bytes_of(remainder_columns(check.op, dst.stride())));
    let row = one_row(check.op.ctx(), room, dst.ty.element);
    model.scratch(Scratch::needed(bytes, row).or_placeholder_on_a5(check));
    if holds_integers && !check.is_a5() {
        // They are converted to f32 where they are.
        check.data_tiles().filter(|tile| !tile.is_result()).for_each(|src| model.destroys(src));
    }
}

/// Before a5, `pto.trems` corrects the signs of a whole row by the mask of its first repeat.
fn corrects_one_repeat<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TRemS { dst });
    let [_, cols] = dst.valid_now();
    if !check.is_a5() && cols.is_some_and(|cols| cols > dst.per_repeat()) {
        model.rewrite("would give wrong signs past column 64", |edit| {
            let [src, dst] = tiles!(edit.check(), TRemS { src, dst }).map(Tile::operand);
            edit.split_columns(dst.most_valid[1], 64, &[(src, 1), (dst, 1)])
        });
    }
}

fn power_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TPow | TPowS { dst });
    if check.is_a5() || dst.element().is(E::INTEGER) {
        model.share_by_default(Sharing::InPlace);
        model.scratch(Scratch::IGNORED);
    } else {
        model.scratch(copy_of(dst));
        model.step(Pipe::V);
    }
    if !check.is_a5() {
        // Integers are raised by a loop; for floats one mends the special cases.
        model.scalar_step_within_vector();
    }
}

/// Before a5, the larger source is copied to `dst` first if the other has fewer columns.
fn partial_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, dst] = tiles!(check, Binary { src0, src1, dst });
    model.share_by_default(Sharing::InPlace);
    for source in [src0, src1].into_iter().filter(|_| !check.is_a5()) {
        let ([_, own], [_, all]) = (source.valid_now(), dst.valid_now());
        match own.zip(all) {
            Some((own, all)) if own == all => {}
            Some(_) => model.share(dst, source, Sharing::Disjoint),
            None => model.share(dst, source, Sharing::Allowed),
        }
    }
}

fn partial_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, dst] = tiles!(check, Binary { src0, src1, dst });
    one_source_covers(model, [src0, src1], dst);
    check.arch.choose::<Describe>(transposable, flat_or_transposable)(check, model);
    if !check.is_a5() && src0.has_valid_of(src1) != Some(true) {
        writes_whole_rows(check, model);
    }
}

fn add_relu_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, dst] = tiles!(check, Binary { src0, src1, dst });
    model.step(Pipe::V).reads(src0).reads(src1).writes(dst);
    model.next_call();
    model.step(Pipe::V).writes(dst);
}

fn relu_of_shorts<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, Binary { dst });
    if dst.element().is(E::INT16) {
        model.rewrite("has no instruction for the relu of 16-bit integers", |edit| {
            let add = Binary(edit.op());
            let [src0, src1, dst] = [add.src0(), add.src1(), add.dst()].map(Value::id);
            edit.create(TADD::build(src0, src1, dst));
            let zero = edit.integer(TypeId::I16, 0);
            edit.create(TMAXS::build(dst, zero, dst));
            edit.erase()
        });
    }
}

/// The source that the second call adds, and the result.
fn last_source_and_result(check: Check<'_>) -> [Tile<'_>; 2] {
    if check.op.cast::<Ternary<'_>>().is_some() {
        tiles!(check, Ternary { src2, dst })
    } else {
        tiles!(check, TileScalarTile { src1, dst })
    }
}

/// The device has no instruction with three sources, so the last is added by a second call.
fn two_calls_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [last, dst] = last_source_and_result(check);
    let first_sources =
        check.data_tiles().filter(|tile| !tile.is_result() && tile.name != last.name);
    first_sources.fold(model.step(Pipe::V), Work::reads).writes(dst);
    model.next_call();
    model.step(Pipe::V).reads(last).writes(dst);
    model.share(dst, last, Sharing::Disjoint);
}

fn two_calls_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let ([_, dst], tiles) = (last_source_and_result(check), check.required_tiles());
    let elements = dst.holds(check.arch.choose(E::ARITHMETIC, E::NUMBERS));
    model.require(
        elements.and_then(|_| same_element(&tiles)),
        "the library has no instruction for it",
    );
    transposable(check, model);
    if check.op.cast::<TileScalarTile<'_>>().is_some() {
        if check.op.is(&TSUBSC) {
            rounds_subtrahend(check, model);
        }
        wide_rows(check, model);
    }
}

/// Before a5 the scalar of a subtraction is negated as an f32.
fn rounds_subtrahend<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const EXACT_IN_F32: i64 = 1 << 24;
    let [dst] = tiles!(check, TileScalar | TileScalarTile { dst });
    let scalar = subtrahend(check.op);
    let is_exact = scalar.ty().is_float() && !E::F64.holds(scalar.ty())
        || scalar.ty().width().is_some_and(|width| width <= 24)
        || folded_int(scalar).is_some_and(|value| (-EXACT_IN_F32..=EXACT_IN_F32).contains(&value));
    if !check.is_a5() && dst.element().is(E::INT32) && !is_exact {
        model.rewrite("would round its scalar to an f32", add_negation);
    }
}

fn subtrahend(op: Op<'_>) -> Value<'_> {
    op.cast().map_or_else(|| TileScalarTile(op).scalar(), TileScalar::scalar)
}

fn add_negation(edit: &mut Edit<'_>) -> Result {
    let scalar = subtrahend(edit.op());
    let (ty, is_float, width) = (scalar.type_id(), scalar.ty().is_float(), scalar.ty().width());
    let mut scalar = scalar.id();
    let negation = if is_float {
        tilir_arith::NEGF::build(scalar)
    } else {
        let signless = if width == Some(64) { TypeId::I64 } else { TypeId::I32 };
        if ty != signless {
            scalar =
                edit.before().create_value(crate::ops::BITCAST::build(scalar).results(&[signless]));
        }
        tilir_arith::SUBI::build(edit.integer(signless, 0), scalar)
    };
    let negation = edit.before().create_value(negation);
    let sum = match_op!(edit.op(), {
        sub @ TileScalarTile => TADDSC::build(sub.src0(), negation, sub.src1(), sub.dst()),
        _ => TADDS::build(TileScalar(edit.op()).src(), negation, TileScalar(edit.op()).dst()),
    });
    edit.create(sum);
    edit.erase()
}

fn shifts_wide_integers<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TileInteger { dst });
    if !check.is_a5() {
        model.require(dst.holds(E::WIDE_INTS), "the library has no instruction for it");
    }
}

/// The first source and the result of an op on a tile, or on a tile and a scalar.
fn source_and_result(check: Check<'_>) -> Option<[Tile<'_>; 2]> {
    let mut tiles = check.data_tiles();
    Some([tiles.next()?, tiles.find(|tile| tile.is_result())?])
}

/// Before a5, the library covers a few narrow rows by one repeat for each row. If a stride or a
/// count is too large for that, it falls back on a loop that forgets all but one repeat of columns.
fn drops_columns([src, dst]: [Tile<'_>; 2], is_unary: bool) -> bool {
    let [src_rows, dst_rows] = [src, dst].map(|tile| tile.as_compiled().ty.rows);
    let is_flat =
        src.has_static_full_rows() && dst.has_static_full_rows() || src_rows == 1 && dst_rows == 1;
    let tallest = if is_unary { dst_rows } else { dst_rows.max(src_rows) };
    let repeats_over_rows =
        tallest > dst.stride() / dst.per_repeat() && dst_rows <= dst.per_repeat();
    let is_too_large =
        src.has_wide_rows() || dst.has_wide_rows() || is_unary && src_rows > MAX_REPEATS;
    is_too_large && repeats_over_rows && !is_flat && dst.most_valid()[1] >= dst.per_repeat()
}

fn wide_rows<'a>(check: Check<'a>, model: &mut Model<'a>) {
    stage_wide_rows(check, model, false);
}

fn wide_rows_of_unary<'a>(check: Check<'a>, model: &mut Model<'a>) {
    stage_wide_rows(check, model, true);
}

/// For ops that handle integers by a loop on the scalar pipe.
fn wide_float_rows<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if check.data_tiles().all(|tile| tile.element().ty.is_float()) {
        wide_rows(check, model);
    }
}

fn stage_wide_rows<'a>(check: Check<'a>, model: &mut Model<'a>, is_unary: bool) {
    const CONSEQUENCE: &str = "would compute only part of each row, since its tiles are so large";
    /// The tile to copy into a smaller one: a window if there is one, since its shape can stay.
    fn oversized(check: Check<'_>) -> Option<Tile<'_>> {
        let tiles = source_and_result(check)?.into_iter();
        let can_shrink = |tile: &Tile<'_>| tile.operand().compact().shape() != tile.ty.shape();
        tiles
            .clone()
            .find(|tile| tile.is_strided_window())
            .or_else(|| tiles.clone().find(can_shrink))
    }
    if check.is_a5()
        || !source_and_result(check).is_some_and(|tiles| drops_columns(tiles, is_unary))
    {
        return;
    }
    if oversized(check).is_none() {
        return model.refuse(CONSEQUENCE);
    }
    model.rewrite(CONSEQUENCE, |edit| {
        let Some(tile) = oversized(edit.check()) else { return Ok(()) };
        let (is_window, tile) = (tile.is_strided_window(), tile.operand());
        edit.stage(tile, if is_window { tile.allocatable() } else { tile.compact() })
    });
}
