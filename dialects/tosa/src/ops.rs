//! The declarations of the ops. Operands and attributes have the specification's names, and
//! attributes are declared in the order of their clauses in the keyword syntax. After an operand's
//! `=>` come its [roles](crate::Role).

use tilir_ir::patterns;
use tilir_ir::prelude::*;

use crate::attrs::{
    AccumulatorAttr, BlockSize, IndicesAttr, IntsAttr, NanMode, NumberAttr, ResizeMode,
    RoundingMode,
};
use crate::canonical::{elementwise, layout, window};
use crate::constraints::*;
use crate::opcode::tosa_ops;
use crate::roles::Role::*;
use crate::syntax::{self, control_flow, variable};
use crate::verify;

/// For ops whose behaviour is undefined on some values, so that they must not be run early.
const PARTIAL: &[Trait] = &[Trait::NoMemoryEffect];
const COMMUTATIVE: &[Trait] = &[Trait::Commutative];
/// The specification lets a graph use only its inputs and what it defines.
const BRANCHING: &[Trait] = &[Trait::RecursiveEffects, Trait::SingleBlock, Trait::SelfContained];

tosa_ops! {
    /// A search for the position of an extreme value along an axis.
    ArgExtreme {
        operands { input: RANK_1_UP => Input }
        results { output: NUMBERS }
        attrs { axis: I32Attr, nan_mode: NanMode = NanMode::Propagate }
        all { .traits(PURE) }
        /// The index of the first largest value along an axis.
        ARGMAX ArgMax = "argmax";
        /// The index of the first smallest value along an axis.
        ARGMIN ArgMin = "argmin".since(Syntax::Llvm24);
    }
    /// A `tosa.avg_pool2d`.
    AvgPool2d {
        operands {
            input: RANK_4 => Input, input_zp: ZERO_POINT => InputZeroPoint | Constant,
            output_zp: ZERO_POINT => OutputZeroPoint | Constant,
        }
        results { output: RANK_4 }
        attrs { kernel: IntsAttr<2>, stride: IntsAttr<2>, pad: IntsAttr<4>, acc_type: AccumulatorAttr }
        /// The mean of each window of an NHWC image. Padding is not counted.
        AVG_POOL2D AvgPool2d = "avg_pool2d".traits(PURE)
            .with(&patterns![window::avg_pool_of_one]);
    }
    /// A `tosa.avg_pool2d_adaptive`.
    AvgPool2dAdaptive {
        operands {
            input: RANK_4 => Input, input_zp: ZERO_POINT => InputZeroPoint | Constant,
            output_zp: ZERO_POINT => OutputZeroPoint | Constant, kernel: SHAPE_2, stride: SHAPE_2, pad: SHAPE_4,
        }
        results { output: RANK_4 }
        attrs { acc_type: AccumulatorAttr }
        /// An average pool whose window is given by shape operands.
        AVG_POOL2D_ADAPTIVE AvgPool2dAdaptive = "avg_pool2d_adaptive".traits(PURE).since(Syntax::Llvm23)
            .with(&patterns![window::constant_window]);
    }
    /// A `tosa.max_pool2d`.
    MaxPool2d {
        operands { input: RANK_4 => Input | SameElement }
        results { output: RANK_4 }
        attrs { kernel: IntsAttr<2>, stride: IntsAttr<2>, pad: IntsAttr<4>, nan_mode: NanMode = NanMode::Propagate }
        /// The largest value of each window of an NHWC image. Padding never wins.
        MAX_POOL2D MaxPool2d = "max_pool2d".traits(PURE)
            .with(&patterns![window::max_pool_of_one, window::max_pool_of_pad]);
    }
    /// A `tosa.max_pool2d_adaptive`.
    MaxPool2dAdaptive {
        operands { input: RANK_4 => Input | SameElement, kernel: SHAPE_2, stride: SHAPE_2, pad: SHAPE_4 }
        results { output: RANK_4 }
        attrs { nan_mode: NanMode = NanMode::Propagate }
        /// A max pool whose window is given by shape operands.
        MAX_POOL2D_ADAPTIVE MaxPool2dAdaptive = "max_pool2d_adaptive".traits(PURE).since(Syntax::Llvm23)
            .with(&patterns![window::constant_window]);
    }
    /// A convolution of an NHWC image.
    Conv2d {
        operands {
            input: RANK_4 => Input, weight: RANK_4 => Weight, bias: RANK_1 => Bias,
            input_zp: ZERO_POINT => InputZeroPoint | Constant, weight_zp: ZERO_POINT => WeightZeroPoint | Constant,
        }
        results { output: RANK_4 }
        attrs {
            pad: IntsAttr<4>, stride: IntsAttr<2>, dilation: IntsAttr<2>, acc_type: AccumulatorAttr,
            local_bound[?]: BoolAttr = false
        }
        all { .traits(PURE).min_version(syntax::convolution_min_version) }
        /// Convolves an NHWC image with weights of shape `[OC, KH, KW, IC]` and adds a bias.
        CONV2D Conv2d = "conv2d"
            .with(&patterns![window::convolution_of_pad]);
        /// Convolves each channel of an NHWC image with weights of shape `[KH, KW, C, M]` and adds a bias.
        DEPTHWISE_CONV2D DepthwiseConv2d = "depthwise_conv2d"
            .with(&patterns![window::convolution_of_pad]);
    }
    /// A `tosa.conv2d_block_scaled`.
    Conv2dBlockScaled {
        operands {
            input_data: MX_VALUES_4 => Input, input_scale: MX_SCALES_4 => Scales, weight_data: MX_VALUES_4 => Weight,
            weight_scale: MX_SCALES_4 => Scales, bias: RANK_1 => Bias, pad: SHAPE_4, stride: SHAPE_2,
            dilation: SHAPE_2,
        }
        results { output: RANK_4 }
        attrs { block_size: BlockSize }
        /// A convolution whose input and weights have one scale for each block of input channels.
        CONV2D_BLOCK_SCALED Conv2dBlockScaled = "conv2d_block_scaled".traits(PURE).since(Syntax::Llvm23);
    }
    /// A `tosa.conv3d`.
    Conv3d {
        operands {
            input: RANK_5 => Input, weight: RANK_5 => Weight, bias: RANK_1 => Bias,
            input_zp: ZERO_POINT => InputZeroPoint | Constant, weight_zp: ZERO_POINT => WeightZeroPoint | Constant,
        }
        results { output: RANK_5 }
        attrs {
            pad: IntsAttr<6>, stride: IntsAttr<3>, dilation: IntsAttr<3>, acc_type: AccumulatorAttr,
            local_bound[?]: BoolAttr = false
        }
        /// Convolves an NDHWC volume with weights of shape `[OC, KD, KH, KW, IC]` and adds a bias.
        CONV3D Conv3d = "conv3d".traits(PURE).min_version(syntax::convolution_min_version);
    }
    /// A `tosa.transpose_conv2d`.
    TransposeConv2d {
        operands {
            input: RANK_4 => Input, weight: RANK_4 => Weight, bias: RANK_1 => Bias,
            input_zp: ZERO_POINT => InputZeroPoint | Constant, weight_zp: ZERO_POINT => WeightZeroPoint | Constant,
        }
        results { output: RANK_4 }
        attrs { out_pad: IntsAttr<4>, stride: IntsAttr<2>, acc_type: AccumulatorAttr, local_bound[?]: BoolAttr = false }
        /// Spreads each pixel of an NHWC image over a window, by weights of shape `[OC, KH, KW, IC]`, and adds a bias.
        TRANSPOSE_CONV2D TransposeConv2d = "transpose_conv2d".traits(PURE).min_version(syntax::convolution_min_version);
    }
    /// A `tosa.fft2d`.
    Fft2d {
        operands { input_real: RANK_3 => Input | SameElement, input_imag: RANK_3 => SameElement }
        results { output_real: RANK_3, output_imag: RANK_3 }
        attrs { inverse: BoolAttr, local_bound[?]: BoolAttr = false }
        /// The Fourier transform, or its unscaled inverse, of each complex matrix of a batch.
        FFT2D Fft2d = "fft2d".traits(PURE).name_results(syntax::declared_result_names);
    }
    /// A `tosa.rfft2d`.
    Rfft2d {
        operands { input_real: RANK_3 => Input | SameElement }
        results { output_real: RANK_3, output_imag: RANK_3 }
        attrs { local_bound[?]: BoolAttr = false }
        /// The Fourier transform of each real matrix of a batch, without the columns that symmetry implies.
        RFFT2D Rfft2d = "rfft2d".traits(PURE).name_results(syntax::declared_result_names);
    }
    /// A product of batches of matrices.
    MatMul {
        operands {
            a: RANK_2_UP => Input, b: RANK_2_UP => Weight, a_zp: ZERO_POINT => InputZeroPoint | Constant,
            b_zp: ZERO_POINT => WeightZeroPoint | Constant,
        }
        results { output: RANK_2_UP }
        all { .traits(PURE).min_version(syntax::matmul_min_version) }
        /// Multiplies `[.., H, C]` by `[.., C, W]`.
        MATMUL MatMul = "matmul";
        /// Multiplies `[.., H, C]` by the transpose of `[.., W, C]`.
        MATMUL_T MatMulT = "matmul_t".since(Syntax::Llvm23);
    }
    /// A `tosa.matmul_t_block_scaled`.
    MatMulTBlockScaled {
        operands {
            a_data: MX_VALUES_3 => Input, a_scale: MX_SCALES_3 => Scales, b_data: MX_VALUES_3 => Weight,
            b_scale: MX_SCALES_3 => Scales,
        }
        results { output_data: RANK_3 }
        attrs { block_size: BlockSize }
        /// Multiplies `[N, H, C]` by the transpose of `[D, W, C]`, both with one scale for each block of `C`.
        MATMUL_T_BLOCK_SCALED MatMulTBlockScaled = "matmul_t_block_scaled".traits(PURE);
    }

    /// A `tosa.clamp`.
    Clamp {
        operands { input: NUMBERS => Input | SameElement }
        results { output: NUMBERS }
        attrs { min_val: NumberAttr, max_val: NumberAttr, nan_mode: NanMode = NanMode::Propagate }
        /// Limits each element to a range, whose bounds have the storage type of the elements.
        CLAMP Clamp = "clamp".traits(PURE)
            .with(&patterns![elementwise::unbounded_clamp, elementwise::clamp_of_clamp]);
    }
    /// An activation function.
    Activation {
        operands { input: NUMBERS => Input | SameElement }
        results { output: NUMBERS }
        all { .traits(PURE) }
        /// The Gauss error function of each element.
        ERF Erf = "erf";
        /// `1 / (1 + exp(-x))` of each element.
        SIGMOID Sigmoid = "sigmoid";
        /// The hyperbolic tangent of each element.
        TANH Tanh = "tanh";
    }

    /// An elementwise op on two tensors that broadcast.
    Binary {
        operands { input1: NUMBERS => Broadcast | SameElement, input2: NUMBERS => Broadcast | SameElement }
        results { output: NUMBERS }
        /// The sum of each pair of elements.
        ADD Add = "add".traits(PURE).traits(COMMUTATIVE);
        /// The difference of each pair of elements.
        SUB Sub = "sub".traits(PURE);
        /// Each element of `input1` raised to the power in `input2`.
        POW Pow = "pow".traits(PURE);
        /// The bits that are set in both elements.
        BITWISE_AND BitwiseAnd = "bitwise_and".traits(PURE).traits(COMMUTATIVE);
        /// The bits that are set in either element.
        BITWISE_OR BitwiseOr = "bitwise_or".traits(PURE).traits(COMMUTATIVE);
        /// The bits that are set in exactly one element.
        BITWISE_XOR BitwiseXor = "bitwise_xor".traits(PURE).traits(COMMUTATIVE);
        /// Shifts each element of `input1` left by the count in `input2`.
        LOGICAL_LEFT_SHIFT LogicalLeftShift = "logical_left_shift".traits(PARTIAL);
        /// Shifts each element of `input1` right by the count in `input2`, filling with zeros.
        LOGICAL_RIGHT_SHIFT LogicalRightShift = "logical_right_shift".traits(PARTIAL);
    }
    /// A `tosa.arithmetic_right_shift`.
    ArithmeticRightShift {
        operands { input1: NUMBERS => Broadcast | SameElement, input2: NUMBERS => Broadcast | SameElement }
        results { output: NUMBERS }
        attrs { round: BoolAttr }
        /// Shifts each element of `input1` right by the count in `input2`, keeping its sign and perhaps rounding.
        ARITHMETIC_RIGHT_SHIFT ArithmeticRightShift = "arithmetic_right_shift".traits(PARTIAL);
    }
    /// A `tosa.intdiv`.
    IntDiv {
        operands { input1: WIDE_INTEGERS => Broadcast | SameElement, input2: WIDE_INTEGERS => Broadcast | SameElement }
        results { output: WIDE_INTEGERS }
        /// The quotient of each pair of integers, rounded toward zero.
        INTDIV IntDiv = "intdiv".traits(PARTIAL);
    }
    /// An elementwise op on two boolean tensors that broadcast.
    Logical {
        operands { input1: BOOLS => Broadcast | SameElement, input2: BOOLS => Broadcast | SameElement }
        results { output: BOOLS }
        all { .traits(PURE).traits(COMMUTATIVE) }
        /// True where both elements are.
        LOGICAL_AND LogicalAnd = "logical_and";
        /// True where either element is.
        LOGICAL_OR LogicalOr = "logical_or";
        /// True where exactly one element is.
        LOGICAL_XOR LogicalXor = "logical_xor";
    }
    /// The elementwise choice of the larger or the smaller value.
    Extreme {
        operands { input1: NUMBERS => Broadcast | SameElement, input2: NUMBERS => Broadcast | SameElement }
        results { output: NUMBERS }
        attrs { nan_mode: NanMode = NanMode::Propagate }
        all { .traits(PURE).traits(COMMUTATIVE) }
        /// The larger of each pair of elements.
        MAXIMUM Maximum = "maximum";
        /// The smaller of each pair of elements.
        MINIMUM Minimum = "minimum";
    }
    /// A `tosa.mul`.
    Mul {
        operands { input1: NUMBERS => Broadcast, input2: NUMBERS => Broadcast, shift: SCALAR_I8 => Constant }
        results { output: NUMBERS }
        /// The product of each pair of elements. An `i32` product is shifted right, with rounding.
        MUL Mul = "mul".traits(PURE);
    }
    /// A `tosa.table`.
    Table {
        operands { input1: NUMBERS => Input, table: RANK_1 => Constant }
        results { output: NUMBERS }
        /// Looks each element up in a table, interpolating for `i16`.
        TABLE Table = "table".traits(PURE);
    }

    /// An elementwise op on one tensor.
    Unary {
        operands { input1: NUMBERS => Input | SameElement }
        results { output: NUMBERS }
        all { .traits(PURE) }
        /// The magnitude of each element.
        ABS Abs = "abs";
        /// Each element with its bits inverted.
        BITWISE_NOT BitwiseNot = "bitwise_not";
        /// Each element rounded up to an integer.
        CEIL Ceil = "ceil";
        /// The number of leading zero bits of each element.
        CLZ Clz = "clz";
        /// `e` to the power of each element.
        EXP Exp = "exp";
        /// Each element rounded down to an integer.
        FLOOR Floor = "floor";
        /// The natural logarithm of each element.
        LOG Log = "log";
        /// `1 / x` of each element.
        RECIPROCAL Reciprocal = "reciprocal";
        /// `1 / sqrt(x)` of each element.
        RSQRT Rsqrt = "rsqrt";
        /// The input, unchanged.
        IDENTITY Identity = "identity";
    }
    /// A trigonometric function.
    Trigonometric {
        operands { input1: FLOATS => Input | SameElement }
        results { output: FLOATS }
        all { .traits(PURE) }
        /// The cosine of each element, which is in radians.
        COS Cos = "cos";
        /// The sine of each element, which is in radians.
        SIN Sin = "sin";
    }
    /// A `tosa.logical_not`.
    LogicalNot {
        operands { input1: BOOLS => Input | SameElement }
        results { output: BOOLS }
        /// True where the input is false.
        LOGICAL_NOT LogicalNot = "logical_not".traits(PURE);
    }
    /// A `tosa.negate`.
    Negate {
        operands {
            input1: NUMBERS => Input, input1_zp: ZERO_POINT => InputZeroPoint | Constant,
            output_zp: ZERO_POINT => OutputZeroPoint | Constant,
        }
        results { output: NUMBERS }
        /// The negative of each element, around the zero points. Integers saturate.
        NEGATE Negate = "negate".traits(PURE);
    }
    /// A `tosa.select`.
    Select {
        operands {
            input1: BOOLS => Broadcast, input2: NUMBERS => Broadcast | SameElement,
            input3: NUMBERS => Broadcast | SameElement,
        }
        results { output: NUMBERS }
        /// The element of `input2` where `input1` is true, and of `input3` elsewhere.
        SELECT Select = "select".traits(PURE)
            .with(&patterns![elementwise::select_on_negation]);
    }
    /// An elementwise comparison of two tensors that broadcast.
    Comparison {
        operands { input1: NUMBERS => Broadcast, input2: NUMBERS => Broadcast }
        results { output: BOOLS }
        all { .traits(PURE) }
        /// True where the elements are equal.
        EQUAL Equal = "equal".traits(COMMUTATIVE);
        /// True where the element of `input1` is the greater.
        GREATER Greater = "greater";
        /// True where the element of `input1` is greater or equal.
        GREATER_EQUAL GreaterEqual = "greater_equal";
    }

    /// A reduction of one axis to the extent 1.
    Reduce {
        operands { input: RANK_1_UP => Input | SameElement }
        results { output: RANK_1_UP }
        attrs { axis: I32Attr }
        all { .traits(PURE) }
        /// Whether all elements along an axis are true.
        REDUCE_ALL ReduceAll = "reduce_all";
        /// Whether any element along an axis is true.
        REDUCE_ANY ReduceAny = "reduce_any";
        /// The product along an axis.
        REDUCE_PRODUCT ReduceProduct = "reduce_product";
        /// The sum along an axis.
        REDUCE_SUM ReduceSum = "reduce_sum";
    }
    /// A reduction of one axis to its extreme value.
    ReduceExtreme {
        operands { input: RANK_1_UP => Input | SameElement }
        results { output: RANK_1_UP }
        attrs { axis: I32Attr, nan_mode: NanMode = NanMode::Propagate }
        all { .traits(PURE) }
        /// The largest element along an axis.
        REDUCE_MAX ReduceMax = "reduce_max";
        /// The smallest element along an axis.
        REDUCE_MIN ReduceMin = "reduce_min";
    }

    /// A `tosa.concat`.
    Concat {
        operands { input1[*]: RANK_1_UP => SameElement }
        results { output: RANK_1_UP }
        attrs { axis: I32Attr }
        /// Joins tensors along an axis.
        CONCAT Concat = "concat".traits(PURE)
            .with(&patterns![layout::concat_of_one]);
    }
    /// A `tosa.pad`.
    Pad {
        operands {
            input1: RANK_1_UP => Input | SameElement, padding: PADDING, pad_const: SCALAR => SameElement | Constant,
        }
        results { output: RANK_1_UP }
        /// Adds elements of one value before and after each axis.
        PAD Pad = "pad".traits(PURE);
    }
    /// A `tosa.reshape`.
    Reshape {
        operands { input1: NUMBERS => Input | SameElement, shape: SHAPE => ImpliedExtent }
        results { output: NUMBERS }
        /// The same elements in the same order, in another shape. One extent may be -1, for whatever fits.
        RESHAPE Reshape = "reshape".traits(PURE);
    }
    /// A `tosa.reshape_block_scaled`.
    ReshapeBlockScaled {
        operands { input[*]: NUMBERS => Input, new_value_shape: SHAPE => ImpliedExtent }
        results { output[*]: NUMBERS }
        attrs { block_size: BlockSize }
        /// Reshapes values, and their scales if they have any.
        RESHAPE_BLOCK_SCALED ReshapeBlockScaled = "reshape_block_scaled".traits(PURE).since(Syntax::Llvm23);
    }
    /// A `tosa.reverse`.
    Reverse {
        operands { input1: RANK_1_UP => Input | SameElement }
        results { output: RANK_1_UP }
        attrs { axis: I32Attr }
        /// Reverses the order of the elements along an axis.
        REVERSE Reverse = "reverse".traits(PURE);
    }
    /// A `tosa.slice`.
    Slice {
        operands {
            input1: RANK_1_UP => Input | SameElement, start: SHAPE => ImpliedExtent, size: SHAPE => ImpliedExtent,
        }
        results { output: RANK_1_UP }
        /// A box of elements. A size of -1 reaches to the end of its axis.
        SLICE Slice = "slice".traits(PURE)
            .with(&patterns![layout::slice_of_concat, layout::slice_of_pad, layout::slice_with_implied_size]);
    }
    /// A `tosa.tile`.
    Tile {
        operands { input1: RANK_1_UP => Input | SameElement, multiples: SHAPE }
        results { output: RANK_1_UP }
        /// Repeats a tensor along each axis.
        TILE Tile = "tile".traits(PURE)
            .with(&patterns![layout::tile_before_broadcast]);
    }
    /// A `tosa.transpose`.
    Transpose {
        operands { input1: RANK_1_UP => Input | SameElement }
        results { output: RANK_1_UP }
        attrs { perms: I32ArrayAttr }
        /// Permutes the axes: axis `i` of the result is axis `perms[i]` of the input.
        TRANSPOSE Transpose = "transpose".traits(PURE)
            .with(&patterns![layout::transpose_of_transpose, layout::transpose_as_reshape]);
    }

    /// A `tosa.gather`.
    Gather {
        operands { values: RANK_3 => Input | SameElement, indices: INDICES => Indices }
        results { output: RANK_3 }
        /// Picks rows of `[N, K, C]` by indices of shape `[N, W]`.
        GATHER Gather = "gather".traits(PARTIAL);
    }
    /// A `tosa.row_gather`.
    RowGather {
        operands {
            values: RANK_3 => Input | SameElement, indices: INDICES => Indices, row_count: SCALAR_I32 => Constant,
        }
        results { output: RANK_3 }
        /// Picks `row_count` consecutive rows of `[N, K, C]` for each index.
        ROW_GATHER RowGather = "row_gather".traits(PARTIAL).since(Syntax::Llvm23)
            .with(&patterns![layout::single_row_gather]);
    }
    /// A `tosa.row_gather_block_scaled`.
    RowGatherBlockScaled {
        operands { values[*]: RANK_3 => Input, indices: INDICES => Indices, row_count: SCALAR_I32 => Constant }
        results { output[*]: RANK_3 }
        attrs { block_size: BlockSize }
        /// Gathers rows of values, and of their scales if they have any.
        ROW_GATHER_BLOCK_SCALED RowGatherBlockScaled = "row_gather_block_scaled".traits(PARTIAL).since(Syntax::Llvm23);
    }
    /// A `tosa.scatter`.
    Scatter {
        operands { values_in: RANK_3 => Input | SameElement, indices: INDICES => Indices, input: RANK_3 => SameElement }
        results { values_out: RANK_3 }
        /// Replaces rows of `[N, K, C]`, at distinct indices, by those of `[N, W, C]`.
        SCATTER Scatter = "scatter".traits(PARTIAL);
    }
    /// A `tosa.resize`.
    Resize {
        operands { input: RANK_4 => Input, scale: SHAPE_4, offset: SHAPE_2, border: SHAPE_2 }
        results { output: RANK_4 }
        attrs { mode: ResizeMode }
        /// Resamples an NHWC image by the ratios in `scale`.
        RESIZE Resize = "resize".traits(PURE);
    }

    /// A `tosa.cast`.
    Cast {
        operands { input: NUMBERS => Input }
        results { output: NUMBERS }
        attrs { input_unsigned[?]: BoolAttr = false => Llvm24 }
        /// Converts each element to another type. Floats round to nearest and saturate to integers.
        CAST Cast = "cast".traits(PURE)
            .with(&patterns![elementwise::cast_of_widening_cast]);
    }
    /// A `tosa.cast_from_block_scaled`.
    CastFromBlockScaled {
        operands { input_data: MX_VALUES => Input, input_scale: MX_SCALES => Scales }
        results { output_data: RANK_1_UP }
        attrs { block_size: BlockSize }
        /// Multiplies each block of values along the last axis by its scale.
        CAST_FROM_BLOCK_SCALED CastFromBlockScaled = "cast_from_block_scaled".traits(PURE);
    }
    /// A `tosa.cast_to_block_scaled`.
    CastToBlockScaled {
        operands { input_data: RANK_1_UP => Input }
        results { output_data: MX_VALUES, output_scale: MX_SCALES }
        attrs { block_size: BlockSize }
        /// Splits each block along the last axis into narrow values and one scale.
        CAST_TO_BLOCK_SCALED CastToBlockScaled = "cast_to_block_scaled"
            .traits(PURE).name_results(syntax::declared_result_names);
    }
    /// A `tosa.rescale`.
    Rescale {
        operands {
            input: NUMBERS => Input, multiplier: MULTIPLIERS => Constant, shift: SHIFTS => Constant,
            input_zp: ZERO_POINT => InputZeroPoint | Constant, output_zp: ZERO_POINT => OutputZeroPoint | Constant,
        }
        results { output: NUMBERS }
        attrs {
            scale32: BoolAttr, rounding_mode: RoundingMode, per_channel: BoolAttr, input_unsigned: BoolAttr,
            output_unsigned: BoolAttr
        }
        /// Moves integers to another scale and zero point, by a multiplication and a rounding shift.
        RESCALE Rescale = "rescale".traits(PARTIAL);
    }
    /// A `tosa.apply_scale`.
    ApplyScale {
        operands { value: SIGNLESS_LIKE => Input, multiplier: SIGNLESS_LIKE, shift: I8_LIKE }
        results { output: SIGNLESS_LIKE }
        attrs { rounding_mode: RoundingMode }
        /// The multiplication and rounding shift of a rescale, for lowerings. It is not in the specification.
        APPLY_SCALE ApplyScale = "apply_scale".traits(PARTIAL);
    }

    /// A `tosa.const`.
    Const {
        results { output: NUMBERS }
        attrs { values: ElementsAttr }
        /// A constant tensor. The values of a quantized one have its storage type.
        CONST Const = "const".traits(PURE).traits(&[Trait::Constant]).generic_until(Syntax::Llvm23);
    }
    /// A `tosa.custom`.
    Custom {
        operands { input_list[*]: NUMBERS }
        results { output_list[*]: NUMBERS }
        attrs { operator_name: StringAttr, domain_name: StringAttr, implementation_attrs: StringAttr }
        /// An operator that only a particular backend knows. It may have any effect.
        CUSTOM Custom = "custom";
    }

    /// A `tosa.cond_if`.
    CondIf {
        operands { condition: BOOLS, input_list[*]: NUMBERS }
        results { output_list[*]: NUMBERS }
        regions { then_graph, else_graph }
        /// Runs one of two graphs on the inputs, as a condition of one element says.
        COND_IF CondIf = "cond_if".traits(BRANCHING).syntax(control_flow::parse_if, control_flow::print_if);
    }
    /// A `tosa.while_loop`.
    WhileLoop {
        operands { input_list[*]: NUMBERS }
        results { output_list[*]: NUMBERS }
        regions { cond_graph, body_graph }
        /// Replaces its values by what `body_graph` makes of them, as long as `cond_graph` holds for them.
        WHILE_LOOP WhileLoop = "while_loop"
            .traits(BRANCHING).syntax(tilir_cf::assignments::parse_while, control_flow::print_while)
            .generic_if(control_flow::while_needs_generic_form);
    }
    /// A `tosa.yield`.
    Yield {
        operands { inputs[*]: NUMBERS }
        /// Ends a graph of `tosa.cond_if` or `tosa.while_loop` with its results.
        YIELD Yield = "yield"
            .traits(PURE).traits(&[Trait::Terminator]).syntax(control_flow::parse_yield, control_flow::print_yield)
            // MLIR cannot read the custom form without values.
            .generic_if(|op, _| op.num_operands() == 0);
    }

    /// A `tosa.variable`.
    Variable {
        attrs {
            sym_name: SymbolNameAttr, sym_visibility[?]: StringAttr => Llvm24, var_shape: IndicesAttr,
            element_type as "type": TypeAttr, initial_value[?]: ElementsAttr
        }
        /// Declares a tensor that keeps its value from one run of the graph to the next.
        VARIABLE Variable = "variable"
            .traits(&[Trait::Symbol]).syntax(variable::parse, variable::print).generic_if(variable::needs_generic_form);
    }
    /// A `tosa.variable_read`.
    VariableRead {
        results { output1: NUMBERS }
        attrs { name: SymbolNameAttr }
        /// The value that a variable has now.
        VARIABLE_READ VariableRead = "variable_read"
            .format("$name attr-dict `:` type($output1)").verify_symbols(verify::variable_access);
    }
    /// A `tosa.variable_write`.
    VariableWrite {
        operands { input1: NUMBERS }
        attrs { name: SymbolNameAttr }
        /// Gives a variable a new value.
        VARIABLE_WRITE VariableWrite = "variable_write"
            .format("$name attr-dict `,` $input1 `:` type($input1)").verify_symbols(verify::variable_access);
    }

    /// A `tosa.const_shape`.
    ConstShape {
        results { output: SHAPE }
        attrs { values: IndicesAttr }
        /// A constant shape.
        CONST_SHAPE ConstShape = "const_shape".traits(PURE).traits(&[Trait::Constant]);
    }
    /// A `tosa.dim`.
    Dim {
        operands { input1: RANK_1_UP => Input }
        results { output: SHAPE }
        attrs { axis: I32Attr }
        /// The extent of a tensor along an axis, as a shape of one value.
        DIM Dim = "dim".traits(PURE);
    }
    /// An elementwise op on two shapes of one length.
    BinaryShape {
        operands { input1: SHAPE, input2: SHAPE }
        results { output: SHAPE }
        /// The sum of each pair of extents.
        ADD_SHAPE AddShape = "add_shape".traits(PURE);
        /// The difference of each pair of extents.
        SUB_SHAPE SubShape = "sub_shape".traits(PURE);
        /// The product of each pair of extents.
        MUL_SHAPE MulShape = "mul_shape".traits(PURE);
        /// The quotient of each pair of extents, rounded up.
        DIV_CEIL_SHAPE DivCeilShape = "div_ceil_shape".traits(PARTIAL);
        /// The quotient of each pair of extents, rounded down.
        DIV_FLOOR_SHAPE DivFloorShape = "div_floor_shape".traits(PARTIAL);
        /// The remainder of each pair of extents.
        MOD_SHAPE ModShape = "mod_shape".traits(PARTIAL);
        /// The larger of each pair of extents.
        MAX_SHAPE MaxShape = "max_shape".traits(PURE);
        /// The smaller of each pair of extents.
        MIN_SHAPE MinShape = "min_shape".traits(PURE);
    }
    /// An elementwise op on one shape.
    UnaryShape {
        operands { input: SHAPE }
        results { output: SHAPE }
        all { .traits(PARTIAL) }
        /// Two to the power of each extent.
        EXP2_SHAPE Exp2Shape = "exp2_shape";
        /// The binary logarithm of each extent, rounded up.
        LOG2_CEIL_SHAPE Log2CeilShape = "log2_ceil_shape";
        /// The binary logarithm of each extent, rounded down.
        LOG2_FLOOR_SHAPE Log2FloorShape = "log2_floor_shape";
    }
    /// A `tosa.concat_shape`.
    ConcatShape {
        operands { input[*]: SHAPE }
        results { output: SHAPE }
        /// Joins shapes.
        CONCAT_SHAPE ConcatShape = "concat_shape".traits(PURE);
    }
    /// A `tosa.slice_shape`.
    SliceShape {
        operands { input: SHAPE, start: SCALAR_I32 => Constant, size: SCALAR_I32 => Constant }
        results { output: SHAPE }
        /// Consecutive extents of a shape.
        SLICE_SHAPE SliceShape = "slice_shape".traits(PURE);
    }
    /// A `tosa.assert_equal_shape`.
    AssertEqualShape {
        operands { input1: SHAPE, input2: SHAPE }
        attrs { allow_broadcast: BoolAttr }
        /// Makes the graph invalid unless two shapes are equal, or broadcast if that is allowed.
        ASSERT_EQUAL_SHAPE AssertEqualShape = "assert_equal_shape".since(Syntax::Llvm23);
    }
}
