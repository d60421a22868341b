//! The families below the level of tiles, which are not declared: vector micro-instructions (vpto),
//! their virtual form (vmi), SIMT, and what ptoas uses within its own passes.
//!
//! Their ops pass through in generic form, and their types and attributes as text.

use tilir_ir::prelude::*;
use tilir_ir::{DialectAttr, DialectType};

/// The ops of each family, without `pto.`. All those of vmi start with `vmi.`.
const FAMILIES: [(&str, &str); 3] = [
    (
        "vpto",
        "chistv2 copy_cbuf_to_bt copy_cbuf_to_fbuf copy_cbuf_to_ubuf copy_gm_to_cbuf \
        copy_gm_to_cbuf_multi_dn2nz copy_gm_to_cbuf_multi_nd2nz copy_gm_to_ubuf copy_matrix_cc_to_cbuf \
        copy_matrix_cc_to_gm copy_matrix_cc_to_ub copy_ubuf_to_cbuf copy_ubuf_to_gm copy_ubuf_to_ubuf \
        create_cbuf_matrix ctrl_state_guard dcci dhistv2 dsb get_ctrl get_vms4_sr init_align ld_dev \
        load_cbuf_to_ca load_cbuf_to_ca_mx load_cbuf_to_ca_s4 load_cbuf_to_cb load_cbuf_to_cb_mx \
        load_cbuf_to_cb_s4 load_l1_to_l0a_3d mad mad_acc mad_bias mad_bias_raw mad_mx mad_mx_acc mad_mx_bias \
        mad_mx_bias_raw mad_mx_raw mad_raw mem_bar mte_gm_l1 mte_gm_l1_frac mte_gm_ub mte_l0c_gm mte_l0c_l1 \
        mte_l0c_ub mte_l1_bt mte_l1_fb mte_l1_l0a mte_l1_l0a_3d mte_l1_l0a_mx mte_l1_l0b mte_l1_l0b_mx \
        mte_l1_ub mte_ub_gm mte_ub_l1 mte_ub_ub pand pbitcast pdintlv_b16 pdintlv_b32 pdintlv_b8 pge_b16 \
        pge_b32 pge_b8 pintlv_b16 pintlv_b32 pintlv_b8 pldi plds plt_b16 plt_b32 plt_b8 pltm_b16 pltm_b32 \
        pltm_b8 pnot por ppack psel pset_b16 pset_b32 pset_b8 psti psts pstu punpack pxor raw_fill_l1 \
        sbitset0 sbitset1 set_atomic_add set_atomic_bf16 set_atomic_f16 set_atomic_f32 set_atomic_max \
        set_atomic_min set_atomic_none set_atomic_s16 set_atomic_s32 set_atomic_s8 set_channel_para set_ctrl \
        set_fix_clip_relu set_fpc set_l3d_fmatrix set_l3d_rpt set_loop1_stride_outtol1 \
        set_loop1_stride_outtoub set_loop1_stride_ubtoout set_loop2_stride_outtol1 set_loop2_stride_outtoub \
        set_loop2_stride_ubtoout set_loop3_para set_loop_size_outtol1 set_loop_size_outtoub \
        set_loop_size_ubtoout set_mov_pad_val set_mte2_nz_para set_pad_val_outtol1 set_padding set_quant_pre \
        set_relu_alpha set_store_atomic_cfg sprclr sprsti sprsts st_dev strict_vecscope ub.set_mask \
        ub.set_mask_count ub.set_mask_norm ub.vabs ub.vadd ub.vaddrelu ub.vadds ub.vand ub.vdiv ub.vdup \
        ub.vexp ub.vgather ub.vgatherb ub.vln ub.vmax ub.vmaxs ub.vmin ub.vmins ub.vmul ub.vmuls ub.vnot \
        ub.vor ub.vrelu ub.vrsqrt ub.vshl ub.vshr ub.vsqrt ub.vsub uvld vabs vadd vaddc vaddcs vaddreluconv \
        vadds vand vaxpy vbitcast vbitsort vbr vcadd vcbmax vcbmin vcgadd vcgmax vcgmin vci vcmax vcmin vcmp \
        vcmps vcpadd vcvt vdintlv vdintlvv2 vdiv vdup vecscope vexp vexpdif vgather2 vgather2_bc vgatherb \
        vintlv vintlvv2 vldas vlds vldsx2 vldus vln vlrelu vmadd vmax vmaxs vmin vmins vmrgsort4 vmul vmula \
        vmulconv vmull vmuls vmulscvt vneg vnot vor vpack vprelu vrelu vscatter vsel vselr vselrv2 vshl \
        vshls vshr vshrs vsldb vsqrt vsqz vsstb vstar vstas vsts vstsx2 vstur vstus vsub vsubc vsubcs \
        vsunpack vtrc vusqz vxor vzunpack",
    ),
    (
        "simt",
        "atomic_add atomic_and atomic_cas atomic_exch atomic_max atomic_min atomic_or atomic_sub atomic_xor \
        get_block_dim_x get_block_dim_y get_block_dim_z get_block_idx_x get_block_idx_y get_block_idx_z \
        get_clock32 get_clock64 get_grid_dim_x get_grid_dim_y get_grid_dim_z get_laneid get_lanemask_eq \
        get_lanemask_ge get_lanemask_gt get_lanemask_le get_lanemask_lt get_tid_x get_tid_y get_tid_z \
        get_veccoreid keep ldg mul_i32toi64 mulhi prmt redux_addf redux_addi redux_maxf redux_maxi \
        redux_minf redux_mini resume section.simt shuffle_bfly shuffle_down shuffle_idx shuffle_up \
        simt_launch stg store_vfsimt_info syncthreads threadfence threadfence_block vote_all vote_any \
        vote_ballot vote_uni",
    ),
    (
        "internal",
        "bridge.call bridge.instance bridge.object.create fusion_region unspecified_value yield",
    ),
];
const TYPES: &str = "vreg mask align";
const ATTRS: &str = "acc_store_atomic_op acc_store_atomic_type acc_store_mode acc_store_sat_mode acc_store_ub_dst_mode \
    cube_load_frac_mode dcci_cache_line dcci_dst dsb_mem l1cache ld_l2cache mad_sat_mode mad_unit_flag_mode membar \
    quant_pre_mode rounding st_l2cache unit_flag_ctrl vector_function";

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// The ops of ptoas that are not declared, without `pto.`. Those that start with `vmi.` are not
/// listed.
pub fn undeclared_ops() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().flat_map(|(_, names)| names.split(' '))
}

/// The family of the op with a given full name, if it is one that is not declared.
pub(crate) fn family_of(op: &str) -> Option<&'static str> {
    let name = op.strip_prefix("pto.")?;
    let listed =
        || FAMILIES.iter().find(|(_, names)| lists(names, name)).map(|(family, _)| *family);
    name.starts_with("vmi.").then_some("vmi").or_else(listed)
}

pub(crate) fn explain(op: &str) -> Option<String> {
    let family = family_of(op)?;
    Some(format!(
        "'{op}' is of the {family} family, whose ops are read only in generic form, as \"{op}\"(...)"
    ))
}

/// A type or attribute as it was written, after `pto.`.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Verbatim(String);

impl Verbatim {
    fn parse(p: &mut Parser<'_>, mnemonic: &str, known: &str) -> Result<Option<Self>> {
        if !mnemonic.starts_with("vmi.") && !lists(known, mnemonic) {
            return Ok(None);
        }
        let body = match p.peek() {
            b'<' => String::from_utf8_lossy(p.balanced_text()?).into_owned(),
            // As in `#pto<mad_sat_mode sat>`.
            _ if known == ATTRS && !p.peek_word().is_empty() && mnemonic != "vector_function" => {
                format!(" {}", p.keyword("a case")?)
            }
            _ => String::new(),
        };
        Ok(Some(Self(format!("{mnemonic}{body}"))))
    }
}

impl DialectType for Verbatim {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(&self.0);
    }
}

impl DialectAttr for Verbatim {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(&self.0);
    }
}

pub(crate) fn parse_type(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<TypeId>> {
    Ok(Verbatim::parse(p, mnemonic, TYPES)?.map(|ty| p.ctx().dialect_type(ty)))
}

pub(crate) fn parse_attr(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<AttrId>> {
    Ok(Verbatim::parse(p, mnemonic, ATTRS)?.map(|attr| p.ctx().dialect_attr(attr)))
}
