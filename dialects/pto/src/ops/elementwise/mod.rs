//! Tile ops in which each element of the result comes from the same place in the sources.

mod model;

use tilir_ir::prelude::*;

use self::model::*;
use super::vector_defects::PLAIN_IN_PLACE;
use crate::Arch;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

const BYTES_AND_SHORTS: E = E::INT8.or(E::INT16);
const WORDS: E = E::INT32.or(E::F32);

ops! {
    pub(crate) static ELEMENTWISE in "pto";

    /// A function of one tile.
    Unary {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// The absolute value of each element.
        TABS = "tabs".with(&UNARY).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS.or(E::I8).or(E::I16).or(E::I32)));
        /// Each element negated.
        TNEG = "tneg".with(&SCALAR_WRAPPING).with(&takes(VEC, E::ARITHMETIC, E::NUMBERS)).verify(negate);
        /// Each element with its bits flipped.
        TNOT = "tnot".with(&INVERSION).with(&takes(VEC_ROW_MAJOR, E::INT16, E::INTS));
        /// The larger of each element and zero.
        TRELU = "trelu".with(&UNARY).with(&takes(VEC_ROW_MAJOR, E::FLOATS.or(E::INT32), E::FLOATS.or(E::INT32)));
    }

    /// `pto.texp`
    TExp {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": ExpPrecision = ExpPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// e to the power of each element.
        TEXP = "texp".with(&UNARY).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS));
    }

    /// `pto.tlog`
    TLog {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": LogPrecision = LogPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// The natural logarithm of each element.
        TLOG = "tlog".with(&UNARY).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS));
    }

    /// `pto.tsqrt`
    TSqrt {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": SqrtPrecision = SqrtPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// The square root of each element.
        TSQRT = "tsqrt".with(&UNARY).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS));
    }

    /// `pto.trecip`
    TRecip {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": RecipPrecision = RecipPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(reciprocal) }

        /// One divided by each element.
        TRECIP = "trecip".with(&RECIPROCAL).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS));
    }

    /// `pto.trsqrt`
    TRsqrt {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT, tmp[?]: TILE => SCRATCH }
        attrs { precision as "precisionType": RsqrtPrecision = RsqrtPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// One divided by the square root of each element. High precision needs `tmp`.
        TRSQRT = "trsqrt".with(&RECIPROCAL_ROOT).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS)).verify(reciprocal_root);
    }

    /// A function of two tiles.
    Binary {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// `src0 + src1`
        TADD = "tadd".with(&WRAPPING).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::NUMBERS));
        /// `src0 - src1`
        TSUB = "tsub".with(&WRAPPING).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::NUMBERS));
        /// `src0 * src1`
        TMUL = "tmul".with(&WRAPPING).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::ARITHMETIC.or(E::BF16)));
        /// The larger of each pair of elements.
        TMAX = "tmax".with(&SIGNED).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::NUMBERS));
        /// The smaller of each pair of elements.
        TMIN = "tmin".with(&SIGNED).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::NUMBERS));
        /// The larger of `src0 + src1` and zero.
        TADDRELU = "taddrelu".with(&ADD_RELU).with(&takes(ROW_MAJOR, E::FLOATS.or(E::INT16), E::NONE));
        /// `src0 & src1`
        TAND = "tand".with(&PLAIN_IN_PLACE).with(&takes(ROW_MAJOR, E::INTS, E::INTS));
        /// `src0 | src1`
        TOR = "tor".with(&PLAIN_IN_PLACE).with(&takes(ROW_MAJOR, E::INTS, E::INTS));
        /// `src0 << src1`
        TSHL = "tshl".with(&SHIFT).with(&takes(ROW_MAJOR, E::INTS, E::INTS)).verify(like_destination);
        /// `src0 >> src1`
        TSHR = "tshr".with(&SHIFT).with(&takes(ROW_MAJOR, E::INTS, E::INTS)).verify(like_destination);
        /// The sum where both sources are valid, and the valid source elsewhere.
        TPARTADD = "tpartadd".with(&PARTIAL_WRAPPING).with(&takes(ANYWHERE, E::ARITHMETIC, E::NUMBERS)).verify(partial);
        /// The product where both sources are valid, and the valid source elsewhere.
        TPARTMUL = "tpartmul".with(&PARTIAL_WRAPPING).with(&takes(ANYWHERE, E::ARITHMETIC, E::ARITHMETIC.or(E::BF16))).verify(partial);
        /// The maximum where both sources are valid, and the valid source elsewhere.
        TPARTMAX = "tpartmax".with(&PARTIAL_SIGNED).with(&takes(ANYWHERE, E::ARITHMETIC, E::NUMBERS)).verify(partial_extremum);
        /// The minimum where both sources are valid, and the valid source elsewhere.
        TPARTMIN = "tpartmin".with(&PARTIAL_SIGNED).with(&takes(ANYWHERE, E::ARITHMETIC, E::NUMBERS)).verify(partial_extremum);
    }

    /// A function of two tiles that may be given a scratch tile.
    BinaryWithScratch {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS) }

        /// `src0 ^ src1`
        TXOR = "txor".with(&EXCLUSIVE_OR).with(&takes(ROW_MAJOR, E::INTS, E::INTS)).verify(exclusive_or);
        /// `src0` where it is positive, and `src0 * src1` elsewhere.
        TPRELU = "tprelu".with(&PARAMETRIC_RELU).with(&takes(ROW_MAJOR, E::FLOATS, E::FLOATS)).verify(parametric_relu);
    }

    /// `pto.tdiv`
    TDiv {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": DivPrecision = DivPrecision::Intrinsic }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// `src0 / src1`
        TDIV = "tdiv".with(&PLAIN_IN_PLACE).with(&takes(ROW_MAJOR, E::FLOATS, E::ARITHMETIC));
    }

    /// `pto.tfmod`
    TFmod {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": FmodPrecision = FmodPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// The remainder of `src0 / src1`, with the sign of `src0`.
        TFMOD = "tfmod".with(&MODULO).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::ARITHMETIC));
    }

    /// `pto.trem`
    TRem {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": RemPrecision = RemPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// The remainder of `src0 / src1`, with the sign of `src1`.
        TREM = "trem".with(&REMAINDER).with(&takes(ROW_MAJOR, WORDS, E::ARITHMETIC)).verify(remainder);
    }

    /// `pto.tpow`
    TPow {
        operands { base: TILE => INPUT, exp: TILE => INPUT, dst: TILE => OUTPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5 }
        attrs { precision as "precisionType": PowPrecision = PowPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// `base` to the power of `exp`.
        TPOW = "tpow".with(&POWER).with(&POWERS).verify(|op| power(op, TPow(op).precision()));
    }

    /// A function of three tiles.
    Ternary {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, src2: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS) }

        /// `src0 + src1 + src2`
        TADDC = "taddc".with(&TWO_CALLS).verify(|op| same_shape(&Check::new(op).required_tiles()));
        /// `src0 - src1 + src2`
        TSUBC = "tsubc".with(&TWO_CALLS);
    }

    /// A function of a tile and a scalar.
    TileScalar {
        operands { src: TILE => INPUT, scalar: SCALAR => ElementValue, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// `src + scalar`
        TADDS = "tadds".with(&SCALAR_WRAPPING).with(&SCALAR_ARITHMETIC);
        /// `src - scalar`
        TSUBS = "tsubs".with(&SCALAR_DIFFERENCE).with(&SCALAR_ARITHMETIC);
        /// The larger of each element and `scalar`.
        TMAXS = "tmaxs".with(&SCALAR_SIGNED).with(&SCALAR_ARITHMETIC);
        /// The smaller of each element and `scalar`.
        TMINS = "tmins".with(&SCALAR_SIGNED).with(&SCALAR_ARITHMETIC);
        /// The remainder of `src / scalar`, with the sign of `src`.
        TFMODS = "tfmods".with(&MODULO).with(&takes(ROW_MAJOR, E::ARITHMETIC, E::ARITHMETIC.or(E::BF16)))
            .verify(|op| typed_scalar(op, TileScalar(op).scalar()));
    }

    /// `pto.tmuls`: a [`TileScalar`] whose source ptoas's bindings name differently.
    TMulS {
        operands { src as "src0": TILE => INPUT, scalar: SCALAR => ElementValue, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// `src0 * scalar`
        TMULS = "tmuls".with(&SCALAR_WRAPPING).with(&SCALAR_ARITHMETIC);
    }

    /// `pto.tdivs`
    TDivS {
        operands {
            src: TILE_OR_NUMBER => INPUT | ElementValue, scalar: TILE_OR_NUMBER => INPUT | ElementValue,
            dst: TILE => OUTPUT,
        }
        attrs { precision as "precisionType": DivPrecision = DivPrecision::Intrinsic }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// The first operand divided by the second. Either is the tile, and the other the scalar.
        TDIVS = "tdivs".with(&SCALAR_QUOTIENT).with(&takes(VEC, E::ARITHMETIC, E::ARITHMETIC.or(E::INT8))).verify(divide_scalar);
    }

    /// A function of a tile's bits and an integer.
    TileInteger {
        operands { src: TILE => INPUT, scalar: BITS => ElementValue, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(out_of_place) }

        /// `src & scalar`
        TANDS = "tands".with(&SCALAR_BITWISE).with(&SCALAR_BITS);
        /// `src | scalar`
        TORS = "tors".with(&SCALAR_BITWISE).with(&SCALAR_BITS);
        /// `src << scalar`
        TSHLS = "tshls".with(&SCALAR_SHIFT).with(&takes(ANYWHERE, E::INTEGER, E::INTEGER)).verify(shift_left_scalar);
        /// `src >> scalar`
        TSHRS = "tshrs".with(&SCALAR_SHIFT).with(&takes(VEC_ROW_MAJOR, E::WIDE_INTS, E::INTS)).verify(|op| shift_count(op).and_then(|()| elementwise(op)));
    }

    /// `pto.txors`
    TXorS {
        operands { src: TILE => INPUT, scalar: BITS => ElementValue, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(exclusive_or_scalar) }

        /// `src ^ scalar`
        TXORS = "txors".with(&SCALAR_EXCLUSIVE_OR).with(&SCALAR_BITS);
    }

    /// `pto.trems`
    TRemS {
        operands {
            src: TILE => INPUT, scalar: SCALAR => ElementValue, tmp[?]: TILE => SCRATCH_BEFORE_A5,
            dst: TILE => OUTPUT,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(remainder_scalar) }

        /// The remainder of `src / scalar`, with the sign of `scalar`.
        TREMS = "trems".with(&SCALAR_REMAINDER).with(&takes(ROW_MAJOR, WORDS, E::ARITHMETIC));
    }

    /// `pto.tpows`
    TPowS {
        operands {
            src: TILE => INPUT, scalar: SCALAR => ElementValue, dst: TILE => OUTPUT,
            tmp[?]: TILE => SCRATCH_BEFORE_A5,
        }
        attrs { precision as "precisionType": PowPrecision = PowPrecision::Default }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// `src` to the power of `scalar`.
        TPOWS = "tpows".with(&SCALAR_POWER).with(&POWERS).verify(|op| typed_scalar(op, TPowS(op).scalar()).and_then(|()| power(op, TPowS(op).precision())));
    }

    /// `pto.tlrelu`
    TLRelu {
        operands { src: TILE => INPUT, slope: F32 => ElementValue, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(elementwise) }

        /// `src` where it is positive, and `src * slope` elsewhere.
        TLRELU = "tlrelu".with(&SCALAR_SIGNED).with(&takes(VEC, E::FLOATS, E::FLOATS));
    }

    /// `pto.taxpy`
    TAxpy {
        operands { src: TILE => INPUT, scalar: SCALAR => ElementValue, dst: TILE => IN_OUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(scaled_add) }

        /// Adds `src * scalar` to `dst`, which may hold f32 where `src` holds f16.
        TAXPY = "taxpy".with(&SCALED_ADD).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::ALL_FLOATS));
    }

    /// A function of a tile, a scalar and another tile.
    TileScalarTile {
        operands { src0: TILE => INPUT, scalar: SCALAR => ElementValue, src1: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS) }

        /// `src0 + scalar + src1`
        TADDSC = "taddsc".with(&TWO_CALLS).verify(|op| same_shape(&Check::new(op).required_tiles()));
        /// `src0 - scalar + src1`
        TSUBSC = "tsubsc".with(&TWO_CALLS);
    }
}

static SCALAR_ARITHMETIC: Takes = takes(VEC, E::ARITHMETIC, E::NUMBERS);
static SCALAR_BITS: Takes = takes(ROW_MAJOR, BYTES_AND_SHORTS, E::INTS);
static POWERS: Takes = takes(ROW_MAJOR, E::INTS.or(E::F32), E::NUMBERS);

/// The rule of the whole family: all tiles are as the op's row says, with one valid region.
/// Gives the destination.
fn alike(check: Check<'_>) -> Result<Tile<'_>> {
    let tiles = check.required_tiles();
    check.table(&tiles)?;
    same_valid(&tiles)?;
    Ok(tiles[tiles.len() - 1])
}

fn elementwise(op: Op<'_>) -> Result {
    alike(Check::new(op)).map(drop)
}

/// For ops whose scalar has exactly the element type.
fn typed_scalar<'a>(op: Op<'a>, scalar: Value<'a>) -> Result {
    let check = Check::new(op);
    check.element("scalar", scalar.ty()).same_as(alike(check)?.element()).map(drop)
}

fn out_of_place(op: Op<'_>) -> Result {
    elementwise(op)?;
    distinct(&Check::new(op).required_tiles())
}

fn negate(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles = check.required_tiles();
    check.table(&tiles)?;
    if check.is_a5() { agree(&tiles, Tile::valid_cols) } else { same_valid(&tiles) }
}

fn reciprocal(op: Op<'_>) -> Result {
    if Check::new(op).arch == Arch::A3 { out_of_place(op) } else { elementwise(op) }
}

fn reciprocal_root(op: Op<'_>) -> Result {
    let check = Check::new(op);
    alike(check)?;
    match check.scratch()? {
        Some(tmp) => drop(tmp.placed(VEC_ROW_MAJOR)?.bytes().at_least(BLOCK_BYTES)?),
        None => require!(
            check,
            TRsqrt(op).precision() == RsqrtPrecision::Default,
            "lacks 'tmp', which high precision needs"
        ),
    }
    Ok(())
}

/// As [`elementwise`], but it is `dst` that the others must match, which matters where a valid size is dynamic.
fn like_destination(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = tiles!(check, Binary | BinaryWithScratch { src0, src1, dst });
    check.table(&[src0, src1, dst])?;
    same_valid(&[dst, src0, src1])
}

fn shift_count(op: Op<'_>) -> Result {
    let count = TileInteger(op).scalar();
    if count.ty().is_signless() {
        return Ok(());
    }
    Err(Check::new(op).wrong_type("scalar", count, "a signless integer"))
}

fn shift_left_scalar(op: Op<'_>) -> Result {
    let check = Check::new(op);
    shift_count(op)?;
    check.table(&check.required_tiles())?;
    check.constant("scalar", TileInteger(op).scalar()).at_least(0).map(drop)
}

fn divide_scalar(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let sources = check.required_tiles().len() - 1;
    require!(
        check,
        sources == 1,
        "divides with {sources} tiles, but takes one tile and one scalar"
    );
    elementwise(op)
}

/// Requires sources whose valid regions lie within that of `dst`; with `must_cover`, one fills it.
pub(super) fn partly_valid(sources: [Tile<'_>; 2], dst: Tile<'_>, must_cover: bool) -> Result {
    for source in sources {
        source.valid_rows().at_most(dst.valid_rows())?;
        source.valid_cols().at_most(dst.valid_cols())?;
    }
    let is_covered = !must_cover || sources.iter().any(|source| source.may_have_valid_of(dst));
    require!(
        dst.check,
        is_covered,
        "has two sources with less valid than 'dst', but one must have its valid region"
    );
    Ok(())
}

fn partial(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = tiles!(check, Binary { src0, src1, dst });
    check.table(&[src0, src1, dst])?;
    partly_valid([src0, src1], dst, !check.is_a5())
}

fn partial_extremum(op: Op<'_>) -> Result {
    partial(op)?;
    same_shape(&Check::new(op).required_tiles())
}

/// Requires a scratch tile that can hold a copy of `dst`.
fn holds_copy_of<'a>(tmp: Tile<'a>, dst: Tile<'a>) -> Result {
    same_element(&[dst, tmp.placed(ROW_MAJOR)?])?;
    // A window that has been given an address has the size of its parent.
    tmp.bytes().at_least(dst.bytes().value.filter(|_| !dst.is_placed_window())).map(drop)
}

fn exclusive_or(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let dst = alike(check)?;
    let Some(tmp) = check.scratch_in_use()? else { return Ok(()) };
    same_valid(&[dst, tmp])?;
    holds_copy_of(tmp, dst)
}

fn exclusive_or_scalar(op: Op<'_>) -> Result {
    let check = Check::new(op);
    out_of_place(op)?;
    let [dst] = tiles!(check, TXorS { dst });
    check.scratch_in_use()?.map_or(Ok(()), |tmp| holds_copy_of(tmp, dst))
}

fn parametric_relu(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = tiles!(check, BinaryWithScratch { src0, src1, dst });
    like_destination(op)?;
    same_shape(&[src0, src1, dst])?;
    let Some(tmp) = check.scratch()? else { return Ok(()) };
    tmp.placed(VEC_ROW_MAJOR)?;
    if check.is_a5() {
        return Ok(());
    }
    // It holds a bit for each element, and one more row.
    tmp.holds(E::INT8)?.rows().at_least(dst.valid_rows().map(|rows| rows + 1))?;
    tmp.valid_cols().at_least(dst.valid_cols().groups_of(8))?;
    if check.arch == Arch::A3 { distinct(&[src0, src1, tmp, dst]) } else { Ok(()) }
}

/// Before a5, a remainder is worked out in one row of scratch: a row of whole repeats, a mask with
/// a bit for each element, a block of constants, and a float copy of each integer source.
/// These are its columns, for a `pto.trem` or `pto.trems` whose rows are `cols` elements apart.
fn remainder_columns(op: Op<'_>, cols: i64) -> i64 {
    const REPEAT: i64 = 64;
    let extras = |cols| round_up(div_ceil(cols, 32), 8) + 8;
    let [dst] = tiles!(Check::new(op), TRem | TRemS { dst });
    let of_tiles = op.cast::<TRem<'_>>();
    if dst.element().is(E::INT32) {
        let sources = if of_tiles.is_some() { 2 } else { 1 };
        round_up(cols, REPEAT) + sources * cols + extras(cols)
    } else if of_tiles.is_some_and(|rem| rem.precision() == RemPrecision::HighPrecision) {
        let whole = cols / REPEAT * REPEAT;
        (3 * whole + 10 * whole.min(512) + extras(whole)).max(912)
    } else {
        round_up(cols, REPEAT) + extras(cols)
    }
}

fn scratch_for_remainder(dst: Tile<'_>) -> Result {
    let Some(tmp) = dst.check.scratch()? else { return Ok(()) };
    if tmp.placed(VEC_ROW_MAJOR)?.check.is_a5() {
        return Ok(());
    }
    let needed = dst.cols().map(|cols| remainder_columns(dst.check.op, cols));
    same_element(&[dst, tmp])?;
    tmp.valid_rows().at_least(1)?;
    tmp.cols().at_least(needed)?;
    tmp.valid_cols().at_least(needed).map(drop)
}

fn remainder(op: Op<'_>) -> Result {
    scratch_for_remainder(alike(Check::new(op))?)
}

fn remainder_scalar(op: Op<'_>) -> Result {
    typed_scalar(op, TRemS(op).scalar())?;
    let [dst] = tiles!(Check::new(op), TRemS { dst });
    scratch_for_remainder(dst)
}

fn power(op: Op<'_>, precision: PowPrecision) -> Result {
    let check = Check::new(op);
    let dst = alike(check)?;
    if precision == PowPrecision::HighPrecision {
        check.needs_a5("high precision")?;
        dst.holds(E::ALL_FLOATS)?;
    } else {
        dst.holds(E::INTS.or(E::FLOATS))?;
    }
    let Some(tmp) = check.scratch()? else { return Ok(()) };
    check.given_only("tmp", true, dst.element().is(E::ALL_FLOATS), "with floats")?;
    same_valid(&[dst, tmp])?;
    if check.is_a5() {
        same_element(&[dst, tmp.placed(ROW_MAJOR)?])
    } else {
        holds_copy_of(tmp, dst)
    }
}

fn scaled_add(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, TAxpy { src, dst });
    let widens = src.element().is(E::F16) && dst.element().is(E::F32);
    if widens {
        all_placed(&[src, dst], VEC_ROW_MAJOR)?;
    } else {
        check.table(&[src, dst])?;
    }
    check.element("scalar", TAxpy(op).scalar().ty()).same_as(src.element())?;
    same_shape(&[src, dst])?;
    same_valid(&[src, dst])
}
