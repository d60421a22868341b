//! Matrix products on the cube unit, and the convolution ops that feed them.

mod device;

pub use device::FACTOR_BYTES_PER_SCALE_BYTE;
use tilir_ir::prelude::*;

use super::AllocTile;
use crate::ConvTileType;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs;

/// The most rows or columns of a factor.
const MAX_FACTOR_SIZE: i64 = 4095;
/// The elements that share one scale in a microscaling (MX) format.
pub const MX_GROUP: i64 = 32;

ops! {
    pub(crate) static MATMUL in "pto";

    /// `pto.tmatmul`
    TMatmul {
        operands { lhs: TILE => INPUT, rhs: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified, tf32_mode[?]: Tf32Mode }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `lhs x rhs`
        TMATMUL = "tmatmul".verify(|op| Product::new(op).plain(Lhs::Matrix)?.rounded(TMatmul(op).tf32_mode()));
    }

    /// `pto.tmatmul.acc`
    TMatmulAcc {
        operands { acc_in: TILE => INPUT, lhs: TILE => INPUT, rhs: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified, tf32_mode[?]: Tf32Mode }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `acc_in + lhs x rhs`
        TMATMUL_ACC = "tmatmul.acc".verify(|op| accumulate(op, Lhs::Matrix)?.rounded(TMatmulAcc(op).tf32_mode()));
    }

    /// `pto.tmatmul.bias`
    TMatmulBias {
        operands { a: TILE => INPUT, b: TILE => INPUT, bias: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified, tf32_mode[?]: Tf32Mode }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `a x b`, plus one row of `bias`.
        TMATMUL_BIAS = "tmatmul.bias".verify(|op| add_bias(op, Lhs::Matrix)?.rounded(TMatmulBias(op).tf32_mode()));
    }

    /// `pto.tgemv`
    TGemv {
        operands { lhs: TILE => INPUT, rhs: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `lhs x rhs`, where `lhs` is one row.
        TGEMV = "tgemv".verify(|op| Product::new(op).plain(Lhs::Row).map(drop));
    }

    /// `pto.tgemv.acc`
    TGemvAcc {
        operands { acc_in: TILE => INPUT, lhs: TILE => INPUT, rhs: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `acc_in + lhs x rhs`, where `lhs` is one row.
        TGEMV_ACC = "tgemv.acc".verify(|op| accumulate(op, Lhs::Row).map(drop));
    }

    /// `pto.tgemv.bias`
    TGemvBias {
        operands { a: TILE => INPUT, b: TILE => INPUT, bias: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `a x b + bias`, where `a` is one row.
        TGEMV_BIAS = "tgemv.bias".verify(|op| add_bias(op, Lhs::Row).map(drop));
    }

    /// A product of factors in a microscaling format.
    MxProduct {
        operands { a: TILE => INPUT, a_scale: TILE => INPUT, b: TILE => INPUT, b_scale: TILE => INPUT, dst: TILE => OUTPUT }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `a x b`, each with a scale for every 32 elements.
        TMATMUL_MX = "tmatmul.mx".verify(|op| scaled(op,  Lhs::Matrix));
        /// Like `pto.tmatmul.mx`, where `a` is one row.
        TGEMV_MX = "tgemv.mx".verify(|op| scaled(op,  Lhs::Row));
    }

    /// An [`MxProduct`] that adds to an accumulator.
    MxProductAcc {
        operands {
            c_in: TILE => INPUT, a: TILE => INPUT, a_scale: TILE => INPUT, b: TILE => INPUT,
            b_scale: TILE => INPUT, dst: TILE => OUTPUT,
        }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `c_in + a x b`, each factor with a scale for every 32 elements.
        TMATMUL_MX_ACC = "tmatmul.mx.acc".verify(|op| scaled_accumulate(op, Lhs::Matrix));
        /// Like `pto.tmatmul.mx.acc`, where `a` is one row.
        TGEMV_MX_ACC = "tgemv.mx.acc".verify(|op| scaled_accumulate(op, Lhs::Row));
    }

    /// An [`MxProduct`] that adds a bias.
    MxProductBias {
        operands {
            a: TILE => INPUT, a_scale: TILE => INPUT, b: TILE => INPUT, b_scale: TILE => INPUT,
            bias: TILE => INPUT, dst: TILE => OUTPUT,
        }
        results { result[?]: RANKED_TENSOR }
        attrs { acc_phase as "accPhase": AccPhase = AccPhase::Unspecified }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PRODUCT) }

        /// `a x b` plus one row of `bias`, each factor with a scale for every 32 elements.
        TMATMUL_MX_BIAS = "tmatmul.mx.bias".verify(|op| scaled_bias(op, Lhs::Matrix));
        /// Like `pto.tmatmul.mx.bias`, where `a` is one row.
        TGEMV_MX_BIAS = "tgemv.mx.bias".verify(|op| scaled_bias(op, Lhs::Row));
    }

    /// `pto.tget_scale_addr`
    TGetScaleAddr {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT | Reassigned }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&device::BINDING).verify(scale_address) }

        /// Binds `dst` to the place where the cube unit looks for the scales of `src`.
        TGET_SCALE_ADDR = "tget_scale_addr";
    }

    /// An op that sets registers for `pto.timg2col` from a convolution tile's configuration.
    SetImageRegisters {
        operands { src: CONV_TILE }
        attrs { fmatrix_mode as "fmatrixMode": FmatrixMode = FmatrixMode::AManual }
        all { .format("$src attr-dict `:` type($src)").with(&device::SET_REGISTER).verify(image_registers) }

        /// Sets the size of the image and of its border.
        SET_FMATRIX = "set_fmatrix";
        /// Sets how `pto.timg2col` repeats.
        SET_IMG2COL_RPT = "set_img2col_rpt";
        /// Sets the value of the border.
        SET_IMG2COL_PADDING = "set_img2col_padding";
    }

    /// `pto.timg2col`
    TImg2col {
        operands { dst: TILE => OUTPUT, src: ANY_TILE => INPUT, pos_m[?] as "posM": INDEX, pos_k[?] as "posK": INDEX }
        attrs { fmatrix_mode as "fmatrixMode": FmatrixMode = FmatrixMode::AManual }
        all {
            .format("$dst `,` $src `` custom<Positions>($posM, $posK) attr-dict `:` type($dst) `,` type($src)")
            .directives(crate::syntax::DIRECTIVES).with(&device::UNFOLD).verify(image_to_columns)
        }

        /// Unfolds windows of an image into the rows of a left factor.
        TIMG2COL = "timg2col".with(&takes(placed(Spaces::LEFT, Layouts::ZZ.or(Layouts::NZ)), E::ALL_FLOATS.or(E::INT8), E::NUMBERS));
    }
}

/// What the left factor of a product is.
#[derive(Clone, Copy, PartialEq)]
enum Lhs {
    Matrix,
    Row,
}

#[derive(Clone, Copy)]
struct Product<'a> {
    check: Check<'a>,
    lhs: Tile<'a>,
    rhs: Tile<'a>,
    dst: Tile<'a>,
}

/// The valid size where it is static, else the whole.
fn used<'a>(valid: Extent<'a>, whole: Extent<'a>) -> Extent<'a> {
    if valid.value.is_some() { valid } else { whole }
}

impl<'a> Product<'a> {
    /// The product of an op whose factors have no scales.
    fn new(op: Op<'a>) -> Self {
        let check = Check::new(op);
        let [lhs, rhs, dst] = if op.is(&TMATMUL_BIAS) || op.is(&TGEMV_BIAS) {
            tiles!(check, TMatmulBias | TGemvBias { a, b, dst })
        } else {
            tiles!(check, TMatmul | TMatmulAcc | TGemv | TGemvAcc { lhs, rhs, dst })
        };
        Self { check, lhs, rhs, dst }
    }

    fn placed(self) -> Result<Self> {
        let on_a5 = |layouts| self.check.arch.choose(Layouts::ANY, layouts);
        self.lhs.placed(placed(Spaces::LEFT, on_a5(Layouts::NZ)))?;
        self.rhs.placed(placed(Spaces::RIGHT, on_a5(Layouts::ZN)))?;
        self.dst.placed(placed(Spaces::ACC, on_a5(Layouts::NZ)))?.holds(E::REGULAR)?;
        Ok(self)
    }

    /// Requires `[M, K] x [K, N] -> [M, N]`, with each size at least `least`.
    fn shaped(self, form: Lhs, least: i64) -> Result<Self> {
        let Self { lhs, rhs, dst, .. } = self;
        if form == Lhs::Row {
            lhs.valid_rows().equals(1)?;
            dst.valid_rows().equals(1)?;
            rhs.valid_rows().equals(lhs.valid_cols())?;
            dst.valid_cols().equals(rhs.valid_cols())?;
            if !self.check.is_a5() {
                return Ok(self);
            }
        }
        let rows = |tile: Tile<'a>| used(tile.valid_rows(), tile.rows());
        let cols = |tile: Tile<'a>| used(tile.valid_cols(), tile.cols());
        rows(dst).equals(rows(lhs))?;
        rows(rhs).equals(cols(lhs))?;
        cols(dst).equals(cols(rhs))?;
        for size in [lhs.valid_rows(), lhs.valid_cols(), rhs.valid_cols()] {
            size.between(least, MAX_FACTOR_SIZE)?;
        }
        Ok(self)
    }

    fn typed(self) -> Result<Self> {
        let (lhs, rhs) = (self.lhs.element(), self.rhs.element());
        let has_fp8 = self.check.is_a5();
        lhs.among(E::INT8.or(E::ALL_FLOATS).or(if has_fp8 {
            E::FP8.or(E::HIF8)
        } else {
            E::NONE
        }))?;
        // Integers may differ in sign, and 8-bit floats in format.
        match [E::INT8, E::FP8].into_iter().find(|&kind| lhs.is(kind)) {
            Some(kind) => rhs.among(kind)?,
            None => rhs.same_as(lhs)?,
        };
        self.dst.holds(if lhs.is(E::INT8) { E::INT32 } else { E::F32 }).map(|_| self)
    }

    fn plain(self, form: Lhs) -> Result<Self> {
        self.placed()?.shaped(form, 0)?.typed()
    }

    fn rounded(self, tf32_mode: Option<Tf32Mode>) -> Result {
        if tf32_mode.is_none() {
            return Ok(());
        }
        self.check.needs_a5("'tf32_mode'")?;
        all_hold(&[self.lhs, self.rhs, self.dst], E::F32)
    }
}

fn accumulate(op: Op<'_>, form: Lhs) -> Result<Product<'_>> {
    let product = Product::new(op).placed()?.shaped(form, 0)?;
    let [acc_in] = tiles!(product.check, TMatmulAcc | TGemvAcc { acc_in });
    acc_in.in_space(Spaces::ACC)?.holds(E::REGULAR)?;
    if product.check.is_a5() {
        return product.typed();
    }
    all_hold(&[product.lhs, product.rhs], E::REGULAR).map(|()| product)
}

fn bias_of<'a>(bias: Tile<'a>, dst: Tile<'a>) -> Result {
    bias.placed(placed(Spaces::BIAS, bias.check.arch.choose(Layouts::ANY, Layouts::ROW_MAJOR)))?
        .rows()
        .equals(1)?;
    same_element(&[dst, bias])
}

fn add_bias(op: Op<'_>, form: Lhs) -> Result<Product<'_>> {
    let product = Product::new(op).plain(form)?;
    let [bias, dst] = tiles!(product.check, TMatmulBias | TGemvBias { bias, dst });
    bias_of(bias, dst).map(|()| product)
}

fn scaled(op: Op<'_>, form: Lhs) -> Result {
    let check = Check::new(op).needs_a5("this op")?;
    let [lhs, lhs_scale, rhs, rhs_scale, dst] =
        tiles!(check, MxProduct | MxProductAcc | MxProductBias { a, a_scale, b, b_scale, dst });
    Product { check, lhs, rhs, dst }.placed()?.shaped(form, 1)?;
    let fp8 = E::E4M3FN.or(E::E5M2);
    rhs.element().converted_from(lhs.element(), &[(fp8, fp8), (E::FP4, E::FP4)])?;
    dst.holds(E::F32)?;

    let groups = lhs.valid_cols().groups_of(MX_GROUP);
    lhs_scale.in_space(Spaces::SCALING)?.valid_rows().equals(lhs.valid_rows())?;
    lhs_scale.valid_cols().equals(groups)?;
    rhs_scale.in_space(Spaces::SCALING)?.valid_rows().equals(groups)?;
    agree(&[rhs, rhs_scale], Tile::valid_cols)?;
    agree(&[rhs, rhs_scale], Tile::cols)?;
    let (rows, groups) = match form {
        Lhs::Row => (lhs.valid_rows(), groups),
        Lhs::Matrix => {
            lhs.cols().multiple_of(2 * MX_GROUP)?;
            rhs.rows().multiple_of(2 * MX_GROUP)?;
            lhs_scale.laid_out(Layouts::ZZ)?.fractal().equals(32)?;
            rhs_scale.laid_out(Layouts::NN)?.fractal().equals(32)?;
            (lhs.rows(), lhs.cols().groups_of(MX_GROUP))
        }
    };
    lhs_scale.rows().equals(rows)?;
    lhs_scale.cols().equals(groups)?;
    rhs_scale.rows().equals(groups).map(drop)
}

fn scaled_accumulate(op: Op<'_>, form: Lhs) -> Result {
    scaled(op, form)?;
    let [acc_in, dst] = tiles!(Check::new(op), MxProductAcc { c_in, dst });
    let sums = [dst, acc_in.in_space(Spaces::ACC)?];
    same_element(&sums)?;
    same_valid(&sums)
}

fn scaled_bias(op: Op<'_>, form: Lhs) -> Result {
    scaled(op, form)?;
    let [bias, dst] = tiles!(Check::new(op), MxProductBias { bias, dst });
    bias_of(bias, dst)?;
    if form == Lhs::Row {
        agree(&[dst, bias], Tile::cols)?;
        same_valid(&[dst, bias])?;
    }
    Ok(())
}

fn scale_address(op: Op<'_>) -> Result {
    let [src, dst] = tiles!(Check::new(op).needs_a5("this op")?, TGetScaleAddr { src, dst });
    src.in_space(Spaces::LEFT.or(Spaces::RIGHT))?;
    dst.in_space(Spaces::SCALING)?;
    let (outer, inner) = if src.space() == AddressSpace::Left { (0, 1) } else { (1, 0) };
    let groups = src.valid()[inner].groups_of(MX_GROUP);
    dst.shape()[outer].equals(src.shape()[outer])?;
    dst.valid()[outer].equals(src.valid()[outer])?;
    dst.shape()[inner].equals(groups)?;
    dst.valid()[inner].equals(groups).map(drop)
}

fn image_registers(op: Op<'_>) -> Result {
    let mode = SetImageRegisters(op).fmatrix_mode();
    require!(
        Check::new(op),
        mode.is_manual(),
        "has mode {mode}, but must have a_manual or b_manual"
    );
    Ok(())
}

fn image_to_columns(op: Op<'_>) -> Result {
    let (check, unfold) = (Check::new(op), TImg2col(op));
    let [dst] = tiles!(check, TImg2col { dst });
    let image = unfold.src().ty().downcast::<ConvTileType>();
    let image =
        image.filter(|image| matches!(image.layout, ConvLayout::Nc1hwc0 | ConvLayout::Ndc1hwc0));
    let image = image.ok_or_else(|| {
        check.wrong_type("src", unfold.src(), "a conv_tile_buf in nc1hwc0 or ndc1hwc0")
    })?;
    check.table(&[dst.aligned()?])?;
    dst.element().same_as(check.element("src", op.ctx().ty(image.element)))?;
    check.constant("posM", unfold.pos_m()).between(0, u16::MAX.into())?;
    let start = check.constant("posK", unfold.pos_k()).between(0, u16::MAX.into())?;

    // On a5, a window that ends past the last channel faults.
    let config =
        unfold.src().defining_op().and_then(Op::cast::<AllocTile<'_>>).and_then(AllocTile::config);
    if let (Some(config), Some(start @ 1..), true) = (config, start.value, check.is_a5()) {
        let factors = [image.shape[1], image.shape[4], config.filter_h, config.filter_w];
        dst.valid_cols().at_most(factors.into_iter().fold(1, i64::saturating_mul) - start)?;
    }
    Ok(())
}
