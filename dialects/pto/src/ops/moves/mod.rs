//! Tile ops that move data from one on-chip buffer to another.

mod defects;
mod device;

pub use defects::box_operand;
pub(super) use device::sets_scale_registers;
use tilir_ir::prelude::*;

use crate::AddressSpace::{Acc, Bias, Left, Mat, Right, Scaling, Vec};
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::{EFFECTS, space_of};
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs;
use crate::{Access, ConvTileType};

/// What an accumulator can become on its way out, with and without scales.
const A3_CAST: [(E, E); 1] = [(E::F32, E::F16.or(E::BF16))];
const A5_CAST: [(E, E); 2] = [(E::F32, E::ALL_FLOATS), (E::INT32, E::INT32)];
pub(super) const A3_QUANTIZED: [(E, E); 2] =
    [(E::F32, E::INT8), (E::INT32, E::INT8.or(E::INT16).or(E::F16))];
pub(super) const A5_QUANTIZED: [(E, E); 2] = [
    (E::F32, E::INT8.or(E::ALL_FLOATS).or(E::FP8).or(E::HIF8)),
    (E::INT32, E::INT8.or(E::F16).or(E::BF16)),
];

const A3_PIECES: E = E::INT8.or(E::ALL_FLOATS);
const A5_PIECES: E = A3_PIECES.or(E::FP8).or(E::HIF8).or(E::FP4);

ops! {
    pub(crate) static MOVES in "pto";

    /// `pto.tmov`
    TMov {
        operands {
            src: TILE => INPUT, dst: TILE => OUTPUT, fp[?]: TILE => INPUT,
            pre_quant_scalar[?] as "preQuantScalar": I64,
        }
        results { result[?]: RANKED_TENSOR }
        attrs {
            acc_to_vec_mode[?] as "accToVecMode": AccToVecMode,
            relu_pre_mode as "reluPreMode": ReluPreMode = ReluPreMode::NoRelu,
            st_phase as "stPhase": StPhase = StPhase::Unspecified,
            grp_axis[?] as "grpAxis": MxGroupAxis,
        }
        all { .with(&EFFECTS).with(&device::MOVE).verify(move_tile) }

        /// Copies a tile to another buffer or layout. With `fp` in vec, it rearranges MX exponents
        /// into layout ZZ, and `fp` is its scratch.
        TMOV = "tmov".format(
            "`ins` `(` $src `:` type($src) `` custom<MoveExtras>($fp, type($fp), $preQuantScalar) `)`
            `outs` `(` $dst `:` type($dst) `)` attr-dict (`->` type($result)^)?"
        ).directives(crate::syntax::DIRECTIVES);
    }

    /// `pto.textract`
    TExtract {
        operands {
            src: ANY_TILE => INPUT, index_row as "indexRow": INDEX, index_col as "indexCol": INDEX, dst: TILE => OUTPUT,
            fp[?]: TILE => INPUT, pre_quant_scalar[?] as "preQuantScalar": I64,
        }
        attrs {
            acc_to_vec_mode[?] as "accToVecMode": AccToVecMode,
            relu_pre_mode as "reluPreMode": ReluPreMode = ReluPreMode::NoRelu,
        }
        all { .with(&EFFECTS).with(&device::EXTRACT).verify(extract) }

        /// Copies the window of `src` that starts at a row and a column into `dst`.
        TEXTRACT = "textract".format(
            "`ins` `(` $src `,` $indexRow `,` $indexCol (`,` $preQuantScalar^)?
            `:` type($src) `,` type($indexRow) `,` type($indexCol) (`,` type($preQuantScalar)^)?
            (`fp` $fp^ `:` type($fp))? `)` `outs` `(` $dst `:` type($dst) `)` attr-dict"
        );
    }

    /// `pto.tinsert`
    TInsert {
        operands {
            src: TILE => INPUT, index_row as "indexRow": INDEX, index_col as "indexCol": INDEX, dst: TILE => OUTPUT,
            fp[?]: TILE => INPUT, pre_quant_scalar[?] as "preQuantScalar": I64,
        }
        attrs {
            acc_to_vec_mode[?] as "accToVecMode": AccToVecMode,
            relu_pre_mode as "reluPreMode": ReluPreMode = ReluPreMode::NoRelu,
            tinsert_mode[?] as "tinsertMode": TInsertMode,
        }
        all { .with(&EFFECTS).with(&device::INSERT).verify(insert) }

        /// Copies `src` into the window of `dst` that starts at a row and a column.
        TINSERT = "tinsert".format(
            "`ins` `(` $src `,` $indexRow `,` $indexCol `:` type($src) `,` type($indexRow) `,` type($indexCol)
            (`fp` $fp^ `:` type($fp))? (`pre_quant` $preQuantScalar^ `:` type($preQuantScalar))? `)`
            `outs` `(` $dst `:` type($dst) `)` attr-dict"
        );
    }

    /// `pto.tfillpad`
    TFillPad {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { pad_value[?] as "padValue": PadValue }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::FILL_PAD).verify(fill_pad) }

        /// Copies the valid region of `src`, and fills the rest of `dst` with its pad value.
        TFILLPAD = "tfillpad";
    }
}

/// What the unit that empties the accumulator does to the data on the way.
#[derive(Clone, Copy)]
pub(super) struct Fixpipe {
    pub quantizes: bool,
}

impl Fixpipe {
    pub fn new<'a>(
        src: Tile<'a>,
        fp: Option<Value<'a>>,
        scalar: Option<Value<'a>>,
        relu: ReluPreMode,
    ) -> Result<Self> {
        let (check, is_from_acc) = (src.check, src.space() == Acc);
        check.given_only("preQuantScalar", scalar.is_some(), fp.is_none(), "without 'fp'")?;
        for (name, is_given) in [
            ("fp", fp.is_some()),
            ("preQuantScalar", scalar.is_some()),
            ("reluPreMode", relu != ReluPreMode::NoRelu),
        ] {
            check.given_only(name, is_given, is_from_acc, "with a source in acc")?;
        }
        if let Some(fp) = check.tile("fp", fp) {
            fp.in_space(Spaces::SCALING)?.holds(check.arch.choose(E::REGULAR, E::ANY))?;
        }
        Ok(Self { quantizes: fp.is_some() || scalar.is_some() })
    }

    /// The rules for a window of an accumulator.
    fn window<'a>(self, src: Tile<'a>, dst: Tile<'a>, vec_layouts: Layouts) -> Result {
        let arch = src.check.arch;
        src.laid_out(Layouts::NZ)?;
        dst.in_space(arch.choose(Spaces::MAT, Spaces::MAT.or(Spaces::VEC)))?;
        dst.laid_out(if dst.space() == Mat { Layouts::NZ } else { vec_layouts })?;
        if !arch.is_a5() {
            dst.fractal().equals(512)?;
        }
        let pairs: &[_] = if self.quantizes {
            arch.choose(&A3_QUANTIZED, &A5_QUANTIZED)
        } else {
            arch.choose(&A3_CAST[..], &A5_CAST)
        };
        dst.element().converted_from(src.element(), pairs).map(drop)
    }
}

fn to_vector_cores<'a>(src: Tile<'a>, dst: Tile<'a>, mode: Option<AccToVecMode>) -> Result {
    src.check.given_only(
        "accToVecMode",
        mode.is_some(),
        (src.space(), dst.space()) == (Acc, Vec),
        "from acc to vec",
    )
}

fn move_tile(op: Op<'_>) -> Result {
    let (check, mov) = (Check::new(op), TMov(op));
    let [src, dst] = tiles!(check, TMov { src, dst });
    let is_from_acc = src.space() == Acc;
    check.given_only(
        "stPhase",
        mov.st_phase() != StPhase::Unspecified,
        is_from_acc,
        "with a source in acc",
    )?;
    to_vector_cores(src, dst, mov.acc_to_vec_mode())?;
    if let Some(tmp) = check.tile("fp", mov.fp()).filter(|fp| fp.space() != Scaling) {
        Fixpipe::new(src, None, mov.pre_quant_scalar(), mov.relu_pre_mode())?;
        return rearrange_exponents([src, dst, tmp], mov.grp_axis());
    }
    check.given_only("grpAxis", mov.grp_axis().is_some(), false, "with a scratch tile in vec")?;
    let fixpipe = Fixpipe::new(src, mov.fp(), mov.pre_quant_scalar(), mov.relu_pre_mode())?;
    all_hold(&[src, dst], check.arch.choose(E::REGULAR, E::ANY))?;
    dst.in_space(match src.in_space(Spaces::VEC.or(Spaces::MAT).or(Spaces::ACC))?.space() {
        Mat => Spaces::LEFT.or(Spaces::RIGHT).or(Spaces::BIAS).or(Spaces::SCALING),
        Vec if !check.is_a5() => Spaces::VEC,
        _ => Spaces::VEC.or(Spaces::MAT),
    })?;
    if src.space() == Mat || !check.is_a5() {
        same_shape(&[src, dst])?;
    }
    let splits = matches!(
        mov.acc_to_vec_mode(),
        Some(AccToVecMode::DualModeSplitM | AccToVecMode::DualModeSplitN)
    );
    require!(
        check,
        !(splits && fixpipe.quantizes),
        "quantizes for both vector cores, but can do so only for one"
    );
    if mov.fp().is_some() {
        src.holds(E::F32.or(E::INT32))?;
    }
    if mov.fp().is_some() || mov.relu_pre_mode() != ReluPreMode::NoRelu {
        src.laid_out(Layouts::NZ)?;
    }
    if is_from_acc && dst.space() == Mat && !check.is_a5() {
        dst.laid_out(if mov.fp().is_some() { Layouts::NZ } else { Layouts::ANY })?
            .fractal()
            .equals(512)?;
    }
    Ok(())
}

fn rearrange_exponents(
    tiles @ [src, dst, tmp]: [Tile<'_>; 3],
    axis: Option<MxGroupAxis>,
) -> Result {
    let check = src.check.needs_a5("a move with a scratch tile")?;
    require!(
        check,
        check.op.num_results() == 0,
        "has a result, but must have none with a scratch tile"
    );
    all_placed(&tiles, VEC)?;
    distinct(&tiles)?;
    same_element(&tiles)?;
    src.holds(E::UI8.or(E::HIF8).or(E::E8M0))?.laid_out(Layouts::ND)?.known_valid()?;
    let (rows, cols) = dst.laid_out(Layouts::ZZ)?.known_valid()?;
    dst.valid_elements().equals(src.valid_elements())?;
    if axis == Some(MxGroupAxis::Axis0) {
        src.full_rows()?.valid_rows().at_least(2)?.multiple_of(2)?;
        return src.valid_cols().multiple_of(16).map(drop);
    }
    if !src.valid_rows().is(1) {
        src.full_rows()?;
    }
    dst.valid_cols().multiple_of(2)?;
    src.bytes().at_least(round_up(rows, 16) * cols)?;
    dst.bytes().at_least(round_up(rows, 16) * cols)?;
    tmp.bytes().at_least(64 + div_ceil(rows, 16) * cols).map(drop)
}

/// The row and the column at which the op's window starts, with their names.
fn offsets(op: Op<'_>) -> Option<[(&'static str, Value<'_>); 2]> {
    match_op!(op, {
        window @ TExtract | TInsert => {
            Some([("indexRow", window.index_row()), ("indexCol", window.index_col())])
        },
        _ => None,
    })
}

/// Requires that a window of `size` at the op's constant offsets lie inside `whole`.
fn window_inside<'a>(whole: Tile<'a>, size: [Extent<'a>; 2]) -> Result {
    for (axis, (name, offset)) in offsets(whole.check.op).into_iter().flatten().enumerate() {
        let start = whole.check.constant(name, offset).at_least(0)?;
        if let Some(start) = start.value {
            whole.shape()[axis].at_least(size[axis].map(|size| size.saturating_add(start)))?;
        }
    }
    Ok(())
}

fn extract(op: Op<'_>) -> Result {
    let (check, extract) = (Check::new(op), TExtract(op));
    let dst = check.as_tile("dst", extract.dst())?;
    if let Some(weights) = extract.src().ty().downcast() {
        return extract_weights(weights, dst);
    }
    let src = check.as_tile("src", extract.src())?;
    let fixpipe =
        Fixpipe::new(src, extract.fp(), extract.pre_quant_scalar(), extract.relu_pre_mode())?;
    to_vector_cores(src, dst, extract.acc_to_vec_mode())?;
    if (src.space(), dst.space()) == (Mat, Scaling) && check.is_a5() {
        return extract_scales(src, dst);
    }
    window_inside(src, dst.shape())?;
    let before_a5 = if extract.fp().is_some() { A3_PIECES.or(E::INT16) } else { A3_PIECES };
    let on_a5 = if fixpipe.quantizes { A5_PIECES.except(E::HIF8) } else { A5_PIECES };
    dst.holds(check.arch.choose(before_a5, on_a5))?;
    if src.in_space(Spaces::VEC.or(Spaces::MAT).or(Spaces::ACC))?.space() == Acc {
        return fixpipe.window(src, dst, Layouts::ND);
    }
    same_element(&[src, dst])?;
    if src.space() == Vec {
        dst.in_space(check.arch.choose(Spaces::VEC, Spaces::VEC.or(Spaces::MAT)))?;
        return if check.is_a5() && dst.space() == Vec {
            all_placed(&[src, dst], VEC_ND)
        } else {
            Ok(())
        };
    }
    let is_left = dst.in_space(Spaces::LEFT.or(Spaces::RIGHT))?.space() == Left;
    src.laid_out(Layouts::NZ.or(if is_left || !check.is_a5() {
        Layouts::ROW_MAJOR
    } else {
        Layouts::ZN
    }))?;
    dst.laid_out(if is_left { check.arch.choose(Layouts::ZZ, Layouts::NZ) } else { Layouts::ZN })
        .map(drop)
}

fn extract_scales<'a>(src: Tile<'a>, dst: Tile<'a>) -> Result {
    window_inside(src, dst.shape())?;
    all_hold(&[src, dst], E::E8M0)?;
    dst.laid_out(src.laid_out(Layouts::ZZ.or(Layouts::NN))?.layout())?;
    src.fractal().equals(32)?;
    dst.fractal().equals(32).map(drop)
}

fn extract_weights(weights: &ConvTileType, dst: Tile<'_>) -> Result {
    let (check, extract) = (dst.check, TExtract(dst.check.op));
    if !matches!(weights.layout, ConvLayout::FractalZ | ConvLayout::FractalZ3d) {
        return Err(check.wrong_type("src", extract.src(), "in layout fractal_z or fractal_z_3d"));
    }
    let is_plain = extract.fp().is_none()
        && extract.pre_quant_scalar().is_none()
        && extract.acc_to_vec_mode().is_none()
        && extract.relu_pre_mode() == ReluPreMode::NoRelu;
    require!(check, is_plain, "converts weights, but can only copy them");
    dst.placed(placed(Spaces::RIGHT, Layouts::ZN))?.holds(E::NUMBERS)?;
    dst.element().same_as(check.element("src", check.op.ctx().ty(weights.element)))?;
    check
        .constant("indexRow", extract.index_row())
        .at_least(0)?
        .multiple_of(dst.element().per_block())?;
    check.constant("indexCol", extract.index_col()).at_least(0)?.multiple_of(16).map(drop)
}

fn insert(op: Op<'_>) -> Result {
    let (check, insert) = (Check::new(op), TInsert(op));
    let [src, dst] = tiles!(check, TInsert { src, dst });
    let fixpipe =
        Fixpipe::new(src, insert.fp(), insert.pre_quant_scalar(), insert.relu_pre_mode())?;
    to_vector_cores(src, dst, insert.acc_to_vec_mode())?;
    let can_split = (src.space(), dst.space()) == (Vec, Mat) && src.is(Layouts::NZ);
    check.given_only(
        "tinsertMode",
        insert.tinsert_mode().is_some(),
        can_split,
        "from layout NZ in vec to mat",
    )?;
    window_inside(dst, src.valid())?;
    let layouts = Layouts::ND.or(Layouts::NZ);
    if src.in_space(Spaces::VEC.or(Spaces::ACC))?.space() == Acc {
        return fixpipe.window(src, dst, layouts);
    }
    same_element(&[src.holds(check.arch.choose(A3_PIECES, A5_PIECES.or(E::INT32)))?, dst])?;
    if !check.is_a5() {
        return dst.placed(VEC).map(drop);
    }
    src.laid_out(layouts)?;
    let is_to_mat = dst.in_space(Spaces::VEC.or(Spaces::MAT))?.space() == Mat;
    dst.laid_out(if is_to_mat { Layouts::NZ } else { src.layout() }).map(drop)
}

fn fill_pad(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, TFillPad { src, dst });
    check.given_only(
        "mode",
        op.attr("mode").is_some(),
        false,
        "in older releases; the tiles decide the mode",
    )?;
    dst.element().size().equals(src.element().size().one_of(&[1, 2, 4])?)?;
    dst.rows().at_least(src.rows())?;
    dst.cols().at_least(src.cols())?;
    if src.ty.shape() != dst.ty.shape() {
        all_placed(&[src, dst], VEC)?;
    }
    if (src.space(), dst.space()) == (Mat, Mat) && src.ty != dst.ty {
        return Err(check.wrong_type(
            "dst",
            dst.value,
            format_args!("'{}' like 'src', as both are in mat", src.value.ty()),
        ));
    }
    let pad = dst.ty.config.pad;
    require!(check, pad != PadValue::Null, "'dst' has no pad value, but must have pad=1, 2 or 3");
    if let Some(value) = TFillPad(op).pad_value() {
        dst.in_space(Spaces::MAT)?;
        require!(check, value == pad, "has 'padValue' {value}, but must have {pad} like 'dst'");
    }
    Ok(())
}
