//! What the library does for conversion and quantization.

use tilir_ir::prelude::*;

use super::*;
use crate::ops::TMOV;
use crate::ops::vector_defects::*;
use crate::{Access, TileType};

pub(super) static CONVERSION: Device =
    IN_PLACE.and(convert_model).except(defects![in_vec, converts_rows, missing_conversion]);
pub(super) static QUANTIZATION: Device =
    VECTOR.and(quantize_model).except(defects![in_vec, quantize_defects]);
pub(super) static DEQUANTIZATION: Device =
    VECTOR.and(dequantize_model).except(defects![in_vec, dequantize_defects]);
pub(super) static MICROSCALING: Device =
    VECTOR.and(microscaling_model).except(microscaling_defects);

const S8: E = E::I8.or(E::SI8);
const S16: E = E::I16.or(E::SI16);
const S32: E = E::I32.or(E::SI32);
const S64: E = E::I64.or(E::SI64);
const SIGNED: E = S8.or(S16).or(S32).or(S64);
const BYTE_FLOATS: E = E::FP8.or(E::HIF8);

/// The conversions that a2 and a3 have. For any other the library compiles, and does nothing.
const A3_CONVERSIONS: &[(E, E)] = &[
    (E::F32, E::ALL_FLOATS.or(S16).or(S32).or(S64)),
    (E::F16, E::F32.or(E::INT8).or(S16).or(S32)),
    (E::BF16, E::F32.or(S32)),
    (E::INT8, E::F16),
    (S16, E::FLOATS),
    (S32, E::FLOATS.or(S16).or(S64)),
    (S64, E::F32.or(S32)),
];
const A5_CONVERSIONS: &[(E, E)] = &[
    (E::F32, E::ALL_FLOATS.or(S16).or(S32).or(S64).or(BYTE_FLOATS)),
    (E::F16, E::F32.or(E::INT8).or(S16).or(S32).or(E::HIF8)),
    (E::BF16, E::FLOATS.or(S32).or(E::FP4)),
    (S8, E::F16.or(S16).or(S32)),
    (E::UI8, E::F16.or(E::UI16)),
    (S16, E::FLOATS.or(E::UI8).or(E::INT32)),
    (S32, E::F32.or(E::UI8).or(E::INT16).or(S64)),
    (E::UI32, E::UI8.or(E::INT16)),
    (S64, E::F32.or(S32)),
    (BYTE_FLOATS, E::F32),
    (E::FP4, E::BF16),
];

fn convert_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TCvt { dst });
    let convert = TCvt(check.op);
    if check.is_a5() || !convert.wraps_in_scratch() {
        return model.scratch(Scratch::IGNORED);
    }
    // Only the last, partial repeat of each row needs a row of scratch for each row. So where the
    // columns are not known, one fewer than all can need more.
    let ([rows, cols], [_, known]) = (dst.sizes_for_scratch(), dst.valid_now());
    let bytes_for = |cols| convert.scratch_bytes([rows, cols]).unwrap_or(0);
    let bytes = known.map_or_else(|| bytes_for(cols).max(bytes_for(cols - 1)), bytes_for);
    model.scratch(Scratch::needed(bytes, one_row(check.op.ctx(), bytes, TypeId::I8)));
}

fn converts_rows<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TCvt { dst });
    check.arch.choose::<Describe>(transposable, flat_or_transposable)(check, model);
    if dst.element().is(E::FP4) {
        writes_whole_rows(check, model);
    }
}

fn has_conversion(check: Check<'_>, from: E, to: E) -> bool {
    let pairs = check.arch.choose(A3_CONVERSIONS, A5_CONVERSIONS);
    pairs.iter().any(|pair| pair.0.contains(from) && pair.1.contains(to))
}

/// A type through which the op's conversion from `from` gives what a direct one would.
fn intermediate_type(check: Check<'_>, from: E) -> Option<TypeId> {
    let [dst] = tiles!(check, TCvt { dst });
    let (to, saturates) =
        (E::of(dst.element().ty), TCvt(check.op).sat_mode() == SaturationMode::On);
    let makes_bytes = saturates && E::INT8.contains(to);
    let next = if E::INT8.contains(from) {
        TypeId::F16
    } else if makes_bytes && (S16.contains(from) || S32.contains(from) && !check.is_a5()) {
        // An f16 holds each integer that does not saturate.
        TypeId::F16
    } else if makes_bytes && E::F32.or(S32).contains(from) {
        TypeId::I16
    } else if saturates && S64.contains(from) && E::INT8.or(E::INT16).contains(to) {
        TypeId::I32
    } else if E::F16.or(E::BF16).or(S16).or(BYTE_FLOATS).contains(from) {
        TypeId::F32
    } else if S32.contains(from) && to == E::F16 {
        // An f32 holds each integer that does not overflow an f16.
        TypeId::F32
    } else {
        return None;
    };
    // A float does not wrap as an integer does.
    let [src] = tiles!(check, TCvt { src });
    let may_wrap = src.element().is(E::INTEGER)
        && E::INTEGER.contains(to)
        && !(SIGNED.contains(to) && dst.element().bytes() > src.element().bytes());
    let step = E::of(check.op.ctx().ty(next));
    let leads_on = || has_conversion(check, step, to) || intermediate_type(check, step).is_some();
    ((saturates || !may_wrap) && has_conversion(check, from, step) && leads_on()).then_some(next)
}

fn missing_conversion<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const MISSING: &str = "has no instruction for its conversion";
    let [from, to] = tiles!(check, TCvt { src, dst }).map(|tile| tile.element().ty);
    if has_conversion(check, E::of(from), E::of(to)) {
        return;
    }
    if from == to {
        model.rewrite(MISSING, |edit| {
            let [src, dst] = tiles!(edit.check(), TCvt { src, dst }).map(|tile| tile.value.id());
            edit.create(TMOV::build(src, dst, None, None));
            edit.erase()
        });
    } else if intermediate_type(check, E::of(from)).is_some() {
        model.rewrite(MISSING, convert_in_two_steps);
    } else {
        let outcome =
            check.arch.choose("the device would write nothing", "the library has no such call");
        model.refuse(format_args!(
            "converts {from} to {to}, which no other types do exactly either; {outcome}"
        ));
    }
}

fn convert_in_two_steps(edit: &mut Edit<'_>) -> Result {
    let (check, convert) = (edit.check(), TCvt(edit.op()));
    let [src] = tiles!(check, TCvt { src });
    let Some(element) = intermediate_type(check, E::of(src.element().ty)) else { return Ok(()) };
    let (src, rounding, saturation) = (src.operand(), convert.rmode(), convert.sat_mode());
    let between = edit.new_tile_sized_like(TileType { element, ..src.allocatable() }, src.value)?;
    let ctx = edit.ir.ctx();
    let first = TCVT::build(src.value, None, between).with(ctx, TCvt::ATTRS.rmode, rounding).with(
        ctx,
        TCvt::ATTRS.sat_mode,
        saturation,
    );
    edit.create(first);
    edit.replace(src, between);
    edit.set_operand_group(TCvt::OPERANDS.tmp.group(), &[]);
    Ok(())
}

/// Before a5 the source is scaled and converted where it is. The scratch tile holds the spread
/// scales, and then the rounded source.
fn quantize_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, TQuant { src });
    if check.is_a5() {
        return model.scratch(Scratch::IGNORED);
    }
    let [rows, cols] = src.sizes_for_scratch();
    let rounded = src.bytes_of((rows - 1).max(0) * src.stride() + cols);
    let bytes = rounded.max(BLOCK_BYTES * round_up(rows.clamp(1, MAX_REPEATS), 8));
    let room = like(src.as_compiled());
    let [valid_rows, valid_cols] = src.max_valid();
    let rows = src.ty.rows.max(div_ceil(bytes, src.bytes_of(room.cols)));
    model.scratch(Scratch::needed(bytes, TileType { rows, valid_rows, valid_cols, ..room }));
    model.destroys(src);
}

fn quantize_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let ([src, fp, dst], quantize) = (tiles!(check, TQuant { src, fp, dst }), TQuant(check.op));
    let elements = if quantize.quant_type() == QuantType::Int8Sym { S8 } else { E::UI8 };
    model.require(dst.holds(elements), "the library has no instruction for it");
    model.require(all_placed(&[src, dst], VEC_ND), "its bytes would be taken for rows");
    let [rows, _] = dst.most_valid();
    for values in [fp].into_iter().chain(check.tile("offset", quantize.offset())) {
        if rows > 1 && values.ty.rows > 1 {
            model.require(
                values.laid_out(Layouts::DN),
                "its first row would be taken for its first column",
            );
        }
    }
}

fn dequantize_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, scale, offset, dst] = tiles!(check, TDequant { src, scale, offset, dst });
    if !check.is_a5() {
        model.step(Pipe::V).reads(src).writes(dst);
        model.scalar_step_within_vector().reads(scale).reads(offset);
        model.step(Pipe::V).writes(dst);
    } else if ends_in_partial_register(dst) {
        let [rows, cols] = dst.most_valid();
        writes_rows_of(model, dst, [rows, round_up(cols, dst.per_repeat())]);
    }
}

/// On a5 the mask of the first register serves for all, so a last, partial one is written whole.
fn ends_in_partial_register(dst: Tile<'_>) -> bool {
    let [_, cols] = dst.valid_now();
    dst.most_valid()[1] > dst.per_repeat() && cols.is_none_or(|cols| cols % dst.per_repeat() != 0)
}

fn dequantize_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, scale, offset, dst] = tiles!(check, TDequant { src, scale, offset, dst });
    one_cpp_type(model, scale, offset);
    model.require(all_placed(&[src, dst], VEC_ND), "its bytes would be taken for rows");
    let [_, cols] = dst.valid_now();
    if check.is_a5() && ends_in_partial_register(dst) && cols.is_some() {
        model.rewrite("would write each row to a multiple of 64 columns", |edit| {
            let [src, dst] = tiles!(edit.check(), TDequant { src, dst }).map(Tile::operand);
            let [_, cols] = dst.most_valid;
            edit.split_columns(cols, cols / 64 * 64, &[(src, 1), (dst, 1)])
        });
    }
    overruns_window(check, model);
}

fn microscaling_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, TQuantMx { src });
    if zeroes_padding(src.as_compiled()) {
        model.set_access(src, Access::Update);
    }
}

fn microscaling_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn pads_into_parent(tile: Tile<'_>) -> bool {
        !tile.is_result() && tile.is_strided_window() && zeroes_padding(tile.as_compiled())
    }
    if TQuantMx(check.op).exp_zz().is_some() {
        model.refuse(
            "has 'exp_zz', for which the library has no call; rearrange 'exp' with pto.tmov",
        );
    } else if check.data_tiles().any(pads_into_parent) {
        model.rewrite("would zero the columns beside its window", |edit| {
            stage_where(edit, pads_into_parent)
        });
    }
}
