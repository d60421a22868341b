//! The table of named ops. Each row gives an op's [`Indexing`] and its [`Body`].

use tilir_ir::patterns;
use tilir_ir::prelude::*;
use tilir_tensor::Destination;

use crate::ElementwiseKind::*;
use crate::attrs::{AffineMapArrayAttr, DenseI64ListAttr, ElementwiseKind, TypeFn};
use crate::body::{Body, has_own_body};
use crate::indexing::Indexing::{self, Nest};
use crate::simplify::{copies, fills};
use crate::structured::{self, OUTPUT};
use crate::{syntax, verify};

/// Declares families of ops with `ins`, `outs` and a body that their text leaves out.
macro_rules! named_ops {
    ($($(#[$doc:meta])* $family:ident { attrs $attrs:tt all { $($shared:tt)* } $($rows:tt)* })*) => {
        ops! {
            pub(crate) static NAMED_OPS in "linalg";
            $($(#[$doc])* $family {
                operands { inputs[*]: ANY, outputs[*]: OUTPUT => Destination }
                results { result_tensors[*]: RANKED_TENSOR }
                attrs $attrs
                regions { region }
                all {
                    .syntax(syntax::named::parse, syntax::named::print)
                    .generic_if(|op, _| has_own_body(op))
                    .upgrade(syntax::drop_memoized_maps)
                    .traits(structured::TRAITS)
                    .with(&structured::EFFECTS)
                    .with(&structured::SPECULATABLE)
                    .with(&structured::INFER_TYPE)
                    .verify(verify::named)
                    $($shared)*
                }
                $($rows)*
            })*
        }
    };
}

named_ops! {
    /// A named op without attributes.
    Named {
        attrs {}
        all { .derived_attr(syntax::memoized_maps) }

        /// Adds the inner product of two vectors to an output of rank 0.
        DOT = "dot".with(&Nest("k", "k,k,")).with(&Body::Product);
        /// Adds the product of a matrix and a vector to the output.
        MATVEC = "matvec".with(&Nest("mk", "mk,k,m")).with(&Body::Product);
        /// Adds the product of a vector and a matrix to the output.
        VECMAT = "vecmat".with(&Nest("nk", "k,kn,n")).with(&Body::Product);
        /// A `linalg.matvec` for each item of a batch.
        BATCH_MATVEC = "batch_matvec".with(&Nest("bmk", "bmk,bk,bm")).with(&Body::Product);
        /// A `linalg.vecmat` for each item of a batch.
        BATCH_VECMAT = "batch_vecmat".with(&Nest("bnk", "bk,bkn,bn")).with(&Body::Product);
        /// Adds the product of two tiled matrices, of which the second is transposed, to a tiled output.
        MMT4D = "mmt4d".with(&Nest("mnkxyz", "mkxz,nkyz,mnxy")).with(&Body::Product);
        /// A `linalg.mmt4d` for each item of a batch.
        BATCH_MMT4D = "batch_mmt4d".with(&Nest("bmnkxyz", "bmkxz,bnkyz,bmnxy")).with(&Body::Product);
        /// As `linalg.matmul`, with the zero points of both matrices.
        QUANTIZED_MATMUL = "quantized_matmul".with(&Nest("mnk", "mk,kn,,,mn")).with(&Body::QuantizedProduct);
        /// As `linalg.batch_matmul`, with the zero points of both matrices.
        QUANTIZED_BATCH_MATMUL = "quantized_batch_matmul".with(&Nest("bmnk", "bmk,bkn,,,bmn")).with(&Body::QuantizedProduct);
        /// Adds a convolution in one dimension, with no channels, to the output.
        CONV_1D = "conv_1d".with(&Nest("wW", "w,W,w")).with(&Body::Product);
        /// Adds a convolution in two dimensions, with no channels, to the output.
        CONV_2D = "conv_2d".with(&Nest("hwHW", "hw,HW,hw")).with(&Body::Product);
        /// Adds a convolution in three dimensions, with no channels, to the output.
        CONV_3D = "conv_3d".with(&Nest("dhwDHW", "dhw,DHW,dhw")).with(&Body::Product);
        /// Fills a matrix with pseudo-random numbers, from a minimum, a maximum and a seed.
        FILL_RNG_2D = "fill_rng_2d".with(&Nest("mn", ",,,mn")).with(&Body::Random);
        /// Sets every element of the output to a scalar.
        FILL = "fill".with(&Indexing::Fill).with(&Body::Forward);
    }

    /// A convolution or a pooling, whose window moves by strides and is spread by dilations. Both are 1 unless given.
    Windowed {
        attrs { strides[?]: DenseI64ListAttr, dilations[?]: DenseI64ListAttr }
        all { .derived_attr(syntax::memoized_maps) }

        /// Adds a convolution of an input NCW and a filter FCW to an output NFW.
        CONV_1D_NCW_FCW = "conv_1d_ncw_fcw".with(&Nest("nfwcW", "ncw,fcW,nfw")).with(&Body::Product);
        /// Adds a convolution of an input NWC and a filter WCF to an output NWF.
        CONV_1D_NWC_WCF = "conv_1d_nwc_wcf".with(&Nest("nwfWc", "nwc,Wcf,nwf")).with(&Body::Product);
        /// Adds a convolution of an input NCHW and a filter FCHW to an output NFHW.
        CONV_2D_NCHW_FCHW = "conv_2d_nchw_fchw".with(&Nest("nfhwcHW", "nchw,fcHW,nfhw")).with(&Body::Product);
        /// As `linalg.conv_2d_nchw_fchw`, with the zero points of the input and the filter.
        CONV_2D_NCHW_FCHW_Q = "conv_2d_nchw_fchw_q".with(&Nest("nfhwcHW", "nchw,fcHW,,,nfhw")).with(&Body::QuantizedProduct);
        /// Adds a grouped convolution of an input NGCHW and a filter FGCHW to an output NGFHW.
        CONV_2D_NGCHW_FGCHW = "conv_2d_ngchw_fgchw".with(&Nest("ngfhwcHW", "ngchw,fgcHW,ngfhw")).with(&Body::Product);
        /// Adds a grouped convolution of an input NGCHW and a filter GFCHW to an output NGFHW.
        CONV_2D_NGCHW_GFCHW = "conv_2d_ngchw_gfchw".with(&Nest("ngfhwcHW", "ngchw,gfcHW,ngfhw")).with(&Body::Product);
        /// As `linalg.conv_2d_ngchw_gfchw`, with the zero points of the input and the filter.
        CONV_2D_NGCHW_GFCHW_Q = "conv_2d_ngchw_gfchw_q".with(&Nest("ngfhwcHW", "ngchw,gfcHW,,,ngfhw")).with(&Body::QuantizedProduct);
        /// Adds a convolution of an input NHWC and a filter FHWC to an output NHWF.
        CONV_2D_NHWC_FHWC = "conv_2d_nhwc_fhwc".with(&Nest("nhwfHWc", "nhwc,fHWc,nhwf")).with(&Body::Product);
        /// As `linalg.conv_2d_nhwc_fhwc`, with the zero points of the input and the filter.
        CONV_2D_NHWC_FHWC_Q = "conv_2d_nhwc_fhwc_q".with(&Nest("nhwfHWc", "nhwc,fHWc,,,nhwf")).with(&Body::QuantizedProduct);
        /// Adds a convolution of an input NHWC and a filter HWCF to an output NHWF.
        CONV_2D_NHWC_HWCF = "conv_2d_nhwc_hwcf".with(&Nest("nhwfHWc", "nhwc,HWcf,nhwf")).with(&Body::Product);
        /// As `linalg.conv_2d_nhwc_hwcf`, with the zero points of the input and the filter.
        CONV_2D_NHWC_HWCF_Q = "conv_2d_nhwc_hwcf_q".with(&Nest("nhwfHWc", "nhwc,HWcf,,,nhwf")).with(&Body::QuantizedProduct);
        /// Adds a grouped convolution of an input NHWGC and a filter GFHWC to an output NHWGF.
        CONV_2D_NHWGC_GFHWC = "conv_2d_nhwgc_gfhwc".with(&Nest("nhwgfHWc", "nhwgc,gfHWc,nhwgf")).with(&Body::Product);
        /// As `linalg.conv_2d_nhwgc_gfhwc`, with the zero points of the input and the filter.
        CONV_2D_NHWGC_GFHWC_Q = "conv_2d_nhwgc_gfhwc_q".with(&Nest("nhwgfHWc", "nhwgc,gfHWc,,,nhwgf")).with(&Body::QuantizedProduct);
        /// Adds a convolution of an input NCDHW and a filter FCDHW to an output NFDHW.
        CONV_3D_NCDHW_FCDHW = "conv_3d_ncdhw_fcdhw".with(&Nest("nfdhwcDHW", "ncdhw,fcDHW,nfdhw")).with(&Body::Product);
        /// Adds a convolution of an input NDHWC and a filter DHWCF to an output NDHWF.
        CONV_3D_NDHWC_DHWCF = "conv_3d_ndhwc_dhwcf".with(&Nest("ndhwfDHWc", "ndhwc,DHWcf,ndhwf")).with(&Body::Product);
        /// As `linalg.conv_3d_ndhwc_dhwcf`, with the zero points of the input and the filter.
        CONV_3D_NDHWC_DHWCF_Q = "conv_3d_ndhwc_dhwcf_q".with(&Nest("ndhwfDHWc", "ndhwc,DHWcf,,,ndhwf")).with(&Body::QuantizedProduct);
        /// Adds a depthwise convolution of an input NCW and a filter CW to an output NCW.
        DEPTHWISE_CONV_1D_NCW_CW = "depthwise_conv_1d_ncw_cw".with(&Nest("nwcW", "ncw,cW,ncw")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NWC and a filter WC to an output NWC.
        DEPTHWISE_CONV_1D_NWC_WC = "depthwise_conv_1d_nwc_wc".with(&Nest("nwcW", "nwc,Wc,nwc")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NWC and a filter WCM to an output NWCM.
        DEPTHWISE_CONV_1D_NWC_WCM = "depthwise_conv_1d_nwc_wcm".with(&Nest("nwcmW", "nwc,Wcm,nwcm")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NCHW and a filter CHW to an output NCHW.
        DEPTHWISE_CONV_2D_NCHW_CHW = "depthwise_conv_2d_nchw_chw".with(&Nest("nhwcHW", "nchw,cHW,nchw")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NHWC and a filter HWC to an output NHWC.
        DEPTHWISE_CONV_2D_NHWC_HWC = "depthwise_conv_2d_nhwc_hwc".with(&Nest("nhwcHW", "nhwc,HWc,nhwc")).with(&Body::Product);
        /// As `linalg.depthwise_conv_2d_nhwc_hwc`, with the zero points of the input and the filter.
        DEPTHWISE_CONV_2D_NHWC_HWC_Q = "depthwise_conv_2d_nhwc_hwc_q".with(&Nest("nhwcHW", "nhwc,HWc,,,nhwc")).with(&Body::QuantizedProduct);
        /// Adds a depthwise convolution of an input NHWC and a filter HWCM to an output NHWCM.
        DEPTHWISE_CONV_2D_NHWC_HWCM = "depthwise_conv_2d_nhwc_hwcm".with(&Nest("nhwcmHW", "nhwc,HWcm,nhwcm")).with(&Body::Product);
        /// As `linalg.depthwise_conv_2d_nhwc_hwcm`, with the zero points of the input and the filter.
        DEPTHWISE_CONV_2D_NHWC_HWCM_Q = "depthwise_conv_2d_nhwc_hwcm_q".with(&Nest("nhwcmHW", "nhwc,HWcm,,,nhwcm")).with(&Body::QuantizedProduct);
        /// Adds a depthwise convolution of an input NCDHW and a filter CDHW to an output NCDHW.
        DEPTHWISE_CONV_3D_NCDHW_CDHW = "depthwise_conv_3d_ncdhw_cdhw".with(&Nest("ndhwDHWc", "ncdhw,cDHW,ncdhw")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NDHWC and a filter DHWC to an output NDHWC.
        DEPTHWISE_CONV_3D_NDHWC_DHWC = "depthwise_conv_3d_ndhwc_dhwc".with(&Nest("ndhwDHWc", "ndhwc,DHWc,ndhwc")).with(&Body::Product);
        /// Adds a depthwise convolution of an input NDHWC and a filter DHWCM to an output NDHWCM.
        DEPTHWISE_CONV_3D_NDHWC_DHWCM = "depthwise_conv_3d_ndhwc_dhwcm".with(&Nest("ndhwmDHWc", "ndhwc,DHWcm,ndhwcm")).with(&Body::Product);
        /// The maximum of each window of an input NCHW and the output. The second input gives the window's shape.
        POOLING_NCHW_MAX = "pooling_nchw_max".with(&Nest("nchwHW", "nchw,HW,nchw")).with(&Body::Pool(MaxSigned));
        /// The sum of each window of an input NCHW and the output. The second input gives the window's shape.
        POOLING_NCHW_SUM = "pooling_nchw_sum".with(&Nest("nchwHW", "nchw,HW,nchw")).with(&Body::Pool(Add));
        /// The maximum of each window of an input NCW and the output. The second input gives the window's shape.
        POOLING_NCW_MAX = "pooling_ncw_max".with(&Nest("ncwW", "ncw,W,ncw")).with(&Body::Pool(MaxSigned));
        /// The sum of each window of an input NCW and the output. The second input gives the window's shape.
        POOLING_NCW_SUM = "pooling_ncw_sum".with(&Nest("ncwW", "ncw,W,ncw")).with(&Body::Pool(Add));
        /// The maximum of each window of an input NDHWC and the output. The second input gives the window's shape.
        POOLING_NDHWC_MAX = "pooling_ndhwc_max".with(&Nest("ndhwcDHW", "ndhwc,DHW,ndhwc")).with(&Body::Pool(MaxSigned));
        /// The minimum of each window of an input NDHWC and the output. The second input gives the window's shape.
        POOLING_NDHWC_MIN = "pooling_ndhwc_min".with(&Nest("ndhwcDHW", "ndhwc,DHW,ndhwc")).with(&Body::Pool(MinSigned));
        /// The sum of each window of an input NDHWC and the output. The second input gives the window's shape.
        POOLING_NDHWC_SUM = "pooling_ndhwc_sum".with(&Nest("ndhwcDHW", "ndhwc,DHW,ndhwc")).with(&Body::Pool(Add));
        /// The maximum of each window of an input NHWC and the output. The second input gives the window's shape.
        POOLING_NHWC_MAX = "pooling_nhwc_max".with(&Nest("nhwcHW", "nhwc,HW,nhwc")).with(&Body::Pool(MaxSigned));
        /// The unsigned maximum of each window of an input NHWC and the output. The second input gives the window's shape.
        POOLING_NHWC_MAX_UNSIGNED = "pooling_nhwc_max_unsigned".with(&Nest("nhwcHW", "nhwc,HW,nhwc")).with(&Body::Pool(MaxUnsigned));
        /// The minimum of each window of an input NHWC and the output. The second input gives the window's shape.
        POOLING_NHWC_MIN = "pooling_nhwc_min".with(&Nest("nhwcHW", "nhwc,HW,nhwc")).with(&Body::Pool(MinSigned));
        /// The unsigned minimum of each window of an input NHWC and the output. The second input gives the window's shape.
        POOLING_NHWC_MIN_UNSIGNED = "pooling_nhwc_min_unsigned".with(&Nest("nhwcHW", "nhwc,HW,nhwc")).with(&Body::Pool(MinUnsigned));
        /// The sum of each window of an input NHWC and the output. The second input gives the window's shape.
        POOLING_NHWC_SUM = "pooling_nhwc_sum".with(&Nest("nhwcHW", "nhwc,HW,nhwc")).with(&Body::Pool(Add));
        /// The maximum of each window of an input NWC and the output. The second input gives the window's shape.
        POOLING_NWC_MAX = "pooling_nwc_max".with(&Nest("nwcW", "nwc,W,nwc")).with(&Body::Pool(MaxSigned));
        /// The unsigned maximum of each window of an input NWC and the output. The second input gives the window's shape.
        POOLING_NWC_MAX_UNSIGNED = "pooling_nwc_max_unsigned".with(&Nest("nwcW", "nwc,W,nwc")).with(&Body::Pool(MaxUnsigned));
        /// The minimum of each window of an input NWC and the output. The second input gives the window's shape.
        POOLING_NWC_MIN = "pooling_nwc_min".with(&Nest("nwcW", "nwc,W,nwc")).with(&Body::Pool(MinSigned));
        /// The unsigned minimum of each window of an input NWC and the output. The second input gives the window's shape.
        POOLING_NWC_MIN_UNSIGNED = "pooling_nwc_min_unsigned".with(&Nest("nwcW", "nwc,W,nwc")).with(&Body::Pool(MinUnsigned));
        /// The sum of each window of an input NWC and the output. The second input gives the window's shape.
        POOLING_NWC_SUM = "pooling_nwc_sum".with(&Nest("nwcW", "nwc,W,nwc")).with(&Body::Pool(Add));
    }

    /// A product of matrices, whose inputs `indexing_maps` may transpose or broadcast.
    Matmul {
        attrs { indexing_maps[?]: AffineMapArrayAttr, cast[?]: TypeFn }
        all { .with(&Body::Product).verify_also(verify::matmul) }

        /// Adds the product of two matrices to the output.
        MATMUL = "matmul".with(&Nest("mnk", "mk,kn,mn"));
        /// A `linalg.matmul` for each item of a batch.
        BATCH_MATMUL = "batch_matmul".with(&Nest("bmnk", "bmk,bkn,bmn"));
        /// Adds the products of a batch of pairs of matrices to one output.
        BATCH_REDUCE_MATMUL = "batch_reduce_matmul".with(&Nest("bmnk", "bmk,bkn,mn"));
    }

    /// A sum of products over the loops that the output's map leaves out.
    Contract {
        attrs { indexing_maps: AffineMapArrayAttr, cast[?]: TypeFn }
        all { .with(&Indexing::Given) }

        /// Adds to the output the products of two inputs, over the loops that its map leaves out.
        CONTRACT = "contract".with(&Body::Product).verify_also(verify::contract);
        /// As `linalg.contract`, where each input is followed by its scales.
        SCALED_CONTRACT = "scaled_contract"
            .since(Syntax::Llvm24)
            .with(&Body::ScaledProduct)
            .verify_also(verify::scaled_contract);
    }

    /// A `linalg.copy`.
    CopyOp {
        attrs { cast[?]: TypeFn }
        all { .with(&Indexing::Pointwise) }

        /// Copies each element, and converts it to the type of the output.
        COPY = "copy"
            .with(&Body::Convert)
            .with(&patterns![copies::copy_to_itself, fills::moved_fill, fills::copy_over_fill]);
    }

    /// A `linalg.elementwise`.
    Elementwise {
        attrs { kind: ElementwiseKind, indexing_maps[?]: AffineMapArrayAttr }
        all { .with(&Indexing::Pointwise) }

        /// Applies a function to each element. `indexing_maps` may transpose or broadcast the inputs.
        ELEMENTWISE = "elementwise".with(&Body::OfKind);
    }

    /// An op that LLVM 24 has replaced by `linalg.elementwise`.
    Pointwise {
        attrs {}
        all { .with(&Indexing::Pointwise).dropped_in(Syntax::Llvm24, syntax::named::make_elementwise) }

        /// The exponential of each element.
        EXP = "exp".with(&Body::Apply(Exp));
        /// The natural logarithm of each element.
        LOG = "log".with(&Body::Apply(Log));
        /// The magnitude of each float.
        ABS = "abs".with(&Body::Apply(Abs));
        /// Rounds each element up.
        CEIL = "ceil".with(&Body::Apply(Ceil));
        /// Rounds each element down.
        FLOOR = "floor".with(&Body::Apply(Floor));
        /// Negates each float.
        NEGF = "negf".with(&Body::Apply(Negf));
        /// One divided by each element.
        RECIPROCAL = "reciprocal".with(&Body::Apply(Reciprocal));
        /// Rounds each element, and halves away from zero.
        ROUND = "round".with(&Body::Apply(Round));
        /// The square root of each element.
        SQRT = "sqrt".with(&Body::Apply(Sqrt));
        /// One divided by the square root of each element.
        RSQRT = "rsqrt".with(&Body::Apply(Rsqrt));
        /// The square of each element.
        SQUARE = "square".with(&Body::Apply(Square));
        /// The hyperbolic tangent of each element.
        TANH = "tanh".with(&Body::Apply(Tanh));
        /// The error function of each element.
        ERF = "erf".with(&Body::Apply(Erf));
        /// Adds elements.
        ADD = "add".with(&Body::Apply(Add));
        /// Subtracts elements.
        SUB = "sub".with(&Body::Apply(Sub));
        /// Multiplies elements.
        MUL = "mul".with(&Body::Apply(Mul));
        /// Divides floats or signed integers.
        DIV = "div".with(&Body::Apply(Div));
        /// Divides unsigned integers.
        DIV_UNSIGNED = "div_unsigned".with(&Body::Apply(DivUnsigned));
        /// The greater of two floats or signed integers.
        MAX = "max".with(&Body::Apply(MaxSigned));
        /// The lesser of two floats or signed integers.
        MIN = "min".with(&Body::Apply(MinSigned));
        /// Raises floats to a power.
        POWF = "powf".with(&Body::Apply(Powf));
        /// Chooses each element from the second input where the first holds, and else from the third.
        SELECT = "select".with(&Body::Apply(Select));
    }
}
