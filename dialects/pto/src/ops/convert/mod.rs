//! Tile ops that change the element type: conversion and quantization.

mod model;

use tilir_ir::prelude::*;

use self::model::*;
use super::matmul::MX_GROUP;
use super::vector_defects::MAX_REPEATS;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

/// The conversions to and from low precision that a5 has.
const NARROW_CONVERSIONS: [(E, E); 6] = [
    (E::F32, E::FP8.or(E::HIF8)),
    (E::F16, E::HIF8),
    (E::BF16, E::FP4),
    (E::FP4, E::BF16),
    (E::FP4_E2M1, E::E4M3FN),
    (E::FP8.or(E::HIF8), E::F32),
];

ops! {
    pub(crate) static CONVERT in "pto";

    /// `pto.tcvt`
    TCvt {
        operands { src: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        attrs { rmode: RoundMode = RoundMode::CastRint, sat_mode: SaturationMode = SaturationMode::On }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::OfConversion).with(&EFFECTS) }

        /// Converts each element to another type. The custom form writes `sat_mode` as `satmode`.
        TCVT = "tcvt".with(&CONVERSION).verify(convert);
    }

    /// `pto.tquant`
    TQuant {
        operands {
            src: TILE => INPUT, fp: TILE => INPUT, offset[?]: TILE => INPUT,
            tmp[?]: TILE => SCRATCH_AMONG_OUTPUTS, dst: TILE => OUTPUT,
        }
        attrs { quant_type: QuantType }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::InherentLast).with(&EFFECTS) }

        /// Quantizes f32 to 8-bit integers, with a scale and perhaps an offset for each row.
        TQUANT = "tquant".with(&QUANTIZATION).verify(quantize);
    }

    /// `pto.tdequant`
    TDequant {
        operands { src: TILE => INPUT, scale: TILE => INPUT, offset: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(dequantize) }

        /// `(src - offset) * scale`, with a scale and an offset for each row.
        TDEQUANT = "tdequant".with(&DEQUANTIZATION);
    }

    /// `pto.tquant.mx`
    TQuantMx {
        operands {
            src: TILE => INPUT, dst: TILE => OUTPUT, exp: TILE => OUTPUT, max: TILE => OUTPUT,
            scaling: TILE => OUTPUT, exp_zz[?]: TILE => OUTPUT,
        }
        attrs {
            quant_type: QuantType,
            scale_alg as "quantScaleAlg": QuantScaleAlg = QuantScaleAlg::Ocp,
            store_mode[?] as "storeMode": VecStoreMode,
            grp_axis as "grpAxis": MxGroupAxis = MxGroupAxis::Axis1,
            interleave: BoolAttr = false,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// Quantizes to a microscaling format, giving each group of 32 elements its exponent,
        /// its largest magnitude and its scale.
        TQUANT_MX = "tquant.mx".with(&MICROSCALING).verify(quantize_mx);
    }
}

/// A 16-bit source with columns outside its valid region has them zeroed first.
fn zeroes_padding(src: Tile<'_>) -> bool {
    src.element().bytes() == 2 && src.ty.valid_cols < src.ty.cols
}

/// Sizes in elements, where a 4-bit pair counts as two along the contiguous axis.
fn unpacked<'a>(tile: Tile<'a>, [rows, cols]: [Extent<'a>; 2]) -> [Extent<'a>; 2] {
    let twice = |size: Extent<'a>, unit| Extent { unit, ..size.map(|size| 2 * size) };
    match (tile.element().is(E::FP4), tile.is(Layouts::ROW_MAJOR)) {
        (false, _) => [rows, cols],
        (true, true) => [rows, twice(cols, "4-bit columns")],
        (true, false) => [twice(rows, "4-bit rows"), cols],
    }
}

fn same_unpacked<'a>(
    src: Tile<'a>,
    dst: Tile<'a>,
    sizes: fn(Tile<'a>) -> [Extent<'a>; 2],
) -> Result {
    let pairs = unpacked(dst, sizes(dst)).into_iter().zip(unpacked(src, sizes(src)));
    pairs.into_iter().try_for_each(|(own, other)| own.equals(other).map(drop))
}

fn convert(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, TCvt { src, dst });
    ensure!(
        op,
        op.attr("satmode").is_none(),
        "has 'satmode', but outside the custom form that is 'sat_mode'"
    );
    same_unpacked(src, dst, Tile::shape).or_else(|error| {
        if src.is_placed_window() || dst.is_placed_window() { Ok(()) } else { Err(error) }
    })?;
    same_unpacked(src, dst, Tile::valid)?;
    let (from, to) = (src.element(), dst.element());
    if !check.is_a5() {
        all_hold(&[src, dst], E::REGULAR)?;
    } else if from.is(E::LOW_PRECISION) || to.is(E::LOW_PRECISION) {
        to.converted_from(from, &NARROW_CONVERSIONS)?;
        if from.is(E::FP4) && to.is(E::FP8) {
            src.laid_out(Layouts::ND)?.cols().multiple_of(BLOCK_BYTES)?;
            src.valid_cols().known()?;
            if dst.laid_out(Layouts::ND.or(Layouts::NZ))?.is_boxed() {
                dst.fractal().equals(512)?;
                dst.rows().multiple_of(16)?;
            }
        }
    }
    check.scratch()?.map_or(Ok(()), |tmp| tmp.placed(VEC_ROW_MAJOR).map(drop))
}

impl TCvt<'_> {
    /// Without saturation, some narrowings go through 32-bit integers on a2 and a3.
    fn wraps_in_scratch(self) -> bool {
        let [from, to] = tiles!(Check::new(self.0), TCvt { src, dst }).map(Tile::element);
        self.sat_mode() == SaturationMode::Off
            && (from.is(E::FLOATS) && to.is(E::INT16) || from.is(E::F16) && to.is(E::INT8))
    }

    /// The bytes of `tmp` that a2 and a3 work in for a valid region of `dst`, if they use `tmp`.
    pub fn scratch_bytes(self, [rows, cols]: [i64; 2]) -> Option<i64> {
        let [src, dst] = tiles!(Check::new(self.0), TCvt { src, dst });
        let blocks = match (src.element().bytes(), dst.element().bytes()) {
            _ if !self.wraps_in_scratch() => return None,
            (2, 1) if cols > 0 => 4 + div_ceil(cols.min(64), 16),
            (2, _) => div_ceil(cols.min(64), 8),
            _ if rows == 0 => 0,
            _ => {
                let earlier_rows = (rows.min(MAX_REPEATS) - 1) * (src.stride() / 8);
                let rest = if cols % 64 == 0 { 0 } else { earlier_rows + div_ceil(cols % 64, 8) };
                rest.max(8 * (cols / 64).min(MAX_REPEATS))
            }
        };
        Some(blocks * BLOCK_BYTES)
    }
}

fn quantize(op: Op<'_>) -> Result {
    let (check, quant) = (Check::new(op), TQuant(op));
    let [src, scale, dst] = tiles!(check, TQuant { src, fp, dst });
    let kind = quant.quant_type();
    let is_integer = matches!(kind, QuantType::Int8Sym | QuantType::Int8Asym);
    require!(check, is_integer, "quantizes to {kind}, but takes INT8_SYM or INT8_ASYM");
    check.given_exactly(
        "offset",
        quant.offset().is_some(),
        kind == QuantType::Int8Asym,
        "with INT8_ASYM",
    )?;
    let (offset, tmp) = (check.tile("offset", quant.offset()), check.scratch()?);
    [src].into_iter().chain(offset).chain(tmp).try_for_each(|tile| tile.holds(E::F32).map(drop))?;
    scale.holds(E::REGULAR)?;
    same_valid(&[src, dst.holds(E::INT8)?])?;
    if check.is_a5() {
        return Ok(());
    }
    all_placed(&[src, dst], ROW_MAJOR)?;
    if let Some(tmp) = tmp {
        same_valid(&[src, tmp.placed(ROW_MAJOR)?])?;
    }
    [scale].into_iter().chain(offset).try_for_each(|column| {
        column.laid_out(Layouts::COL_MAJOR)?.valid_cols().equals(1)?;
        agree(&[dst, column], Tile::valid_rows)
    })
}

fn dequantize(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, scale, offset, dst] = tiles!(check, TDequant { src, scale, offset, dst });
    all_hold(&[scale, offset, dst], E::F32)?;
    all_placed(&[src.holds(E::INT8.or(E::INT16))?, dst], check.arch.choose(ROW_MAJOR, ANYWHERE))
}

fn has_valid(tile: Tile<'_>, rows: i64, cols: i64) -> Result {
    tile.valid_rows().equals(rows)?;
    tile.valid_cols().equals(cols).map(drop)
}

fn quantize_mx(op: Op<'_>) -> Result {
    let (check, quant) = (Check::new(op).needs_a5("this op")?, TQuantMx(op));
    let tiles @ [src, dst, exp, max, scaling] =
        tiles!(check, TQuantMx { src, dst, exp, max, scaling });
    let exp_zz = check.tile("exp_zz", quant.exp_zz());
    tiles
        .into_iter()
        .chain(exp_zz)
        .try_for_each(|tile| tile.placed(VEC_ND)?.known_valid().map(drop))?;
    same_element(&[src, max, scaling])?;
    exp.holds(E::INT8)?;
    match quant.quant_type() {
        QuantType::Mxfp8 => {
            dst.element().converted_from(src.element(), &[(E::ALL_FLOATS, E::INT8)])?
        }
        QuantType::Mxfp4E2m1 => {
            dst.element().converted_from(src.element(), &[(E::F16.or(E::BF16), E::FP4_E2M1)])?
        }
        other => {
            return Err(
                check.error(format_args!("quantizes to {other}, but takes MXFP8 or MXFP4_E2M1"))
            );
        }
    };
    same_unpacked(src.not_empty()?, dst, Tile::valid)?;

    let is_down_columns = quant.grp_axis() == MxGroupAxis::Axis0;
    check.given_only("interleave", quant.interleave(), is_down_columns, "with axis0")?;
    check.given_exactly(
        "storeMode",
        quant.store_mode().is_some(),
        exp_zz.is_some(),
        "with 'exp_zz'",
    )?;
    if let Some(exp_zz) = exp_zz {
        let is_possible = !is_down_columns && quant.scale_alg() == QuantScaleAlg::Ocp;
        check.given_only("exp_zz", true, is_possible, "with axis1 and ocp")?;
        exp_zz.holds(E::INT8)?.valid_elements().equals(src.valid_elements().groups_of(MX_GROUP))?;
    }
    if dst.element().is(E::FP4) || !is_down_columns {
        unpacked(dst, dst.shape())[1].equals(src.cols())?;
    }
    // Padding is zeroed 128 elements at a time, so rows that share such a run must fill it.
    if zeroes_padding(src) && 128 % src.ty.cols == 0 {
        src.valid_rows().multiple_of(128 / src.ty.cols)?;
    }
    if is_down_columns {
        groups_down_columns(tiles, quant.interleave())
    } else {
        groups_along_rows(tiles, quant.scale_alg())
    }
}

fn groups_down_columns([src, dst, exp, max, scaling]: [Tile<'_>; 5], interleaves: bool) -> Result {
    let (rows, cols) = src.known_valid()?;
    src.valid_rows().multiple_of(MX_GROUP)?;
    if src.element().is(E::F16) && dst.element().is(E::FP4) {
        dst.cols().multiple_of(BLOCK_BYTES)?;
    }
    for tile in [max, scaling].into_iter().chain((!interleaves).then_some(exp)) {
        has_valid(tile, rows / MX_GROUP, cols)?;
        agree(&[src, tile], Tile::cols)?;
    }
    if interleaves {
        src.holds(E::F16.or(E::BF16))?.valid_rows().multiple_of(2 * MX_GROUP)?;
        has_valid(exp, rows / (2 * MX_GROUP), 2 * cols)?;
        exp.rows().equals(src.rows().multiple_of(2 * MX_GROUP)?.groups_of(2 * MX_GROUP))?;
        exp.cols().equals(src.cols().map(|cols| round_up(2 * cols, BLOCK_BYTES)))?;
    }
    Ok(())
}

fn groups_along_rows(
    [src, _, exp, max, scaling]: [Tile<'_>; 5],
    algorithm: QuantScaleAlg,
) -> Result {
    let (rows, cols) = src.known_valid()?;
    src.valid_cols().multiple_of(MX_GROUP)?;
    let (in_row, groups) = (cols / MX_GROUP, rows * (cols / MX_GROUP));
    for tile in [max, scaling] {
        if tile.valid_rows().is(1) {
            has_valid(tile, 1, groups)?
        } else {
            has_valid(tile.full_rows()?, rows, in_row)?
        }
    }
    let is_f32 = src.element().is(E::F32);
    if exp.ty.rows > 1 {
        src.holds(E::F32)?;
        exp.valid_rows().at_least(2)?;
        return has_valid(exp, rows, in_row);
    }
    // With all exponents in one row, the scales are written a whole vector at a time.
    has_valid(exp, 1, groups)?;
    src.full_rows()?;
    require!(
        src.check,
        is_f32 || algorithm == QuantScaleAlg::Ocp,
        "scales 16-bit floats by nv, but can only by ocp"
    );
    let whole = src.ty.rows * src.ty.cols;
    let is_unrolled = is_f32 && whole > 1024 && whole % 256 == 0 && rows * cols % 256 == 0;
    scaling
        .elements()
        .at_least(round_up(
            if is_unrolled { 2 * groups } else { groups },
            if is_f32 { 64 } else { 128 },
        ))
        .map(drop)
}
