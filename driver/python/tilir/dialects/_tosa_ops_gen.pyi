# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from typing_extensions import Self as _Self

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._generate import EnumAttr as _EnumAttr
from ._ods_common import Operand as _In
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class NanMode(_enum.IntEnum):
    PROPAGATE = 1
    IGNORE = 2
class NanModeAttr(_EnumAttr): ...

class RoundingMode(_enum.IntEnum):
    SINGLE_ROUND = 1
    INEXACT_ROUND = 2
    DOUBLE_ROUND = 3
class RoundingModeAttr(_EnumAttr): ...

class ResizeMode(_enum.IntEnum):
    NEAREST_NEIGHBOR = 1
    BILINEAR = 2
class ResizeModeAttr(_EnumAttr): ...

class BlockSize(_enum.IntEnum):
    BLOCK_SIZE_1 = 1
    BLOCK_SIZE_32 = 32
class BlockSizeAttr(_EnumAttr): ...

class BlockShape(_enum.IntEnum):
    BLOCK_SHAPE_32 = 32
class BlockShapeAttr(_EnumAttr): ...

class Version(_enum.IntEnum):
    _1_0 = 0
    _1_1_draft = 1
class VersionAttr(_EnumAttr): ...

class Level(_enum.IntEnum):
    none = 0
    _8k = 1
class LevelAttr(_EnumAttr): ...

class Profile(_enum.IntEnum):
    pro_int = 1
    pro_fp = 2
class ProfileAttr(_EnumAttr): ...

class Extension(_enum.IntEnum):
    int16 = 1
    int4 = 2
    bf16 = 3
    fp8e4m3 = 4
    fp8e5m2 = 5
    fft = 6
    variable = 7
    controlflow = 8
    doubleround = 9
    inexactround = 10
    dynamic = 11
    mxfp = 12
    int64 = 13
    mxfp_conv = 14
    shape = 15
    mx_common = 16
    mx_fp4e2m1 = 17
    mx_fp6e2m3 = 18
    mx_fp6e3m2 = 19
    mx_fp8e4m3 = 20
    mx_fp8e5m2 = 21
    mx_int8 = 22
class ExtensionAttr(_EnumAttr): ...

class ShapeType(_ir.Type):
    """A list of extents that is known before the graph's data is, as in `!tosa.shape<4>`."""
    rank: int
    @classmethod
    def get(cls, rank: int, context: _ir.Context | None = None) -> _Self: ...

class MxInt8Type(_ir.Type):
    """An 8-bit integer that counts 64ths, for block-scaled data."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class BlockScaledType(_ir.Type):
    """Narrow values, of which each block along the last axis shares one scale. Only the type of a constant's attribute lists the scales."""
    block_shape: _Any
    scale_type: _ir.Type
    value_type: _ir.Type
    scales: list[float]
    @classmethod
    def get(cls, block_shape: _ir.Attribute | int | str, scale_type: _ir.Type, value_type: _ir.Type, scales: _Seq[float] | None = None, context: _ir.Context | None = None) -> _Self: ...

class TargetEnvAttr(_ir.Attribute):
    """The target of a module as it is written, with its lists in the author's order."""
    specification_version: _Any
    level: _Any
    profiles: list[_Any]
    extensions: list[_Any]
    @classmethod
    def get(cls, specification_version: _ir.Attribute | int | str, level: _ir.Attribute | int | str, profiles: _Seq[_ir.Attribute | int | str] | None = None, extensions: _Seq[_ir.Attribute | int | str] | None = None, context: _ir.Context | None = None) -> _Self: ...

class UnaryQuantAttr(_ir.Attribute):
    """The zero points of a unary op, before they became operands."""
    input_zp: int
    output_zp: int
    @classmethod
    def get(cls, input_zp: int, output_zp: int, context: _ir.Context | None = None) -> _Self: ...

class ConvQuantAttr(_ir.Attribute):
    """The zero points of a convolution, before they became operands."""
    input_zp: int
    weight_zp: int
    @classmethod
    def get(cls, input_zp: int, weight_zp: int, context: _ir.Context | None = None) -> _Self: ...

class MatmulQuantAttr(_ir.Attribute):
    """The zero points of a matrix product, before they became operands."""
    a_zp: int
    b_zp: int
    @classmethod
    def get(cls, a_zp: int, b_zp: int, context: _ir.Context | None = None) -> _Self: ...

class PadQuantAttr(_ir.Attribute):
    """The zero point of a padding, before it became an operand."""
    input_zp: int
    @classmethod
    def get(cls, input_zp: int, context: _ir.Context | None = None) -> _Self: ...

class ArgMaxOp(_Op):
    """The index of the first largest value along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def argmax(output: _ir.Type, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ArgMinOp(_Op):
    """The index of the first smallest value along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def argmin(output: _ir.Type, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AvgPool2dOp(_Op):
    """The mean of each window of an NHWC image. Padding is not counted."""
    output: _ir.OpResult
    input: _ir.Value
    input_zp: _ir.Value
    output_zp: _ir.Value
    kernel: _Any
    stride: _Any
    pad: _Any
    acc_type: _Any
    def __init__(self, output: _ir.Type, input: _In, input_zp: _In, output_zp: _In, kernel: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], pad: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def avg_pool2d(output: _ir.Type, input: _In, input_zp: _In, output_zp: _In, kernel: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], pad: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AvgPool2dAdaptiveOp(_Op):
    """An average pool whose window is given by shape operands."""
    output: _ir.OpResult
    input: _ir.Value
    input_zp: _ir.Value
    output_zp: _ir.Value
    kernel: _ir.Value
    stride: _ir.Value
    pad: _ir.Value
    acc_type: _Any
    def __init__(self, output: _ir.Type, input: _In, input_zp: _In, output_zp: _In, kernel: _In, stride: _In, pad: _In, acc_type: _ir.Attribute | _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def avg_pool2d_adaptive(output: _ir.Type, input: _In, input_zp: _In, output_zp: _In, kernel: _In, stride: _In, pad: _In, acc_type: _ir.Attribute | _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxPool2dOp(_Op):
    """The largest value of each window of an NHWC image. Padding never wins."""
    output: _ir.OpResult
    input: _ir.Value
    kernel: _Any
    stride: _Any
    pad: _Any
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input: _In, kernel: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], pad: _ir.Attribute | _Seq[int], *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def max_pool2d(output: _ir.Type, input: _In, kernel: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], pad: _ir.Attribute | _Seq[int], *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxPool2dAdaptiveOp(_Op):
    """A max pool whose window is given by shape operands."""
    output: _ir.OpResult
    input: _ir.Value
    kernel: _ir.Value
    stride: _ir.Value
    pad: _ir.Value
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input: _In, kernel: _In, stride: _In, pad: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def max_pool2d_adaptive(output: _ir.Type, input: _In, kernel: _In, stride: _In, pad: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Conv2DOp(_Op):
    """Convolves an NHWC image with weights of shape `[OC, KH, KW, IC]` and adds a bias."""
    output: _ir.OpResult
    input: _ir.Value
    weight: _ir.Value
    bias: _ir.Value
    input_zp: _ir.Value
    weight_zp: _ir.Value
    pad: _Any
    stride: _Any
    dilation: _Any
    acc_type: _Any
    local_bound: _Any
    def __init__(self, output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv2d(output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DepthwiseConv2DOp(_Op):
    """Convolves each channel of an NHWC image with weights of shape `[KH, KW, C, M]` and adds a bias."""
    output: _ir.OpResult
    input: _ir.Value
    weight: _ir.Value
    bias: _ir.Value
    input_zp: _ir.Value
    weight_zp: _ir.Value
    pad: _Any
    stride: _Any
    dilation: _Any
    acc_type: _Any
    local_bound: _Any
    def __init__(self, output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv2d(output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Conv2DBlockScaledOp(_Op):
    """A convolution whose input and weights have one scale for each block of input channels."""
    output: _ir.OpResult
    input_data: _ir.Value
    input_scale: _ir.Value
    weight_data: _ir.Value
    weight_scale: _ir.Value
    bias: _ir.Value
    pad: _ir.Value
    stride: _ir.Value
    dilation: _ir.Value
    block_size: _Any
    def __init__(self, output: _ir.Type, input_data: _In, input_scale: _In, weight_data: _In, weight_scale: _In, bias: _In, pad: _In, stride: _In, dilation: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv2d_block_scaled(output: _ir.Type, input_data: _In, input_scale: _In, weight_data: _In, weight_scale: _In, bias: _In, pad: _In, stride: _In, dilation: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Conv3DOp(_Op):
    """Convolves an NDHWC volume with weights of shape `[OC, KD, KH, KW, IC]` and adds a bias."""
    output: _ir.OpResult
    input: _ir.Value
    weight: _ir.Value
    bias: _ir.Value
    input_zp: _ir.Value
    weight_zp: _ir.Value
    pad: _Any
    stride: _Any
    dilation: _Any
    acc_type: _Any
    local_bound: _Any
    def __init__(self, output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv3d(output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], dilation: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TransposeConv2DOp(_Op):
    """Spreads each pixel of an NHWC image over a window, by weights of shape `[OC, KH, KW, IC]`, and adds a bias."""
    output: _ir.OpResult
    input: _ir.Value
    weight: _ir.Value
    bias: _ir.Value
    input_zp: _ir.Value
    weight_zp: _ir.Value
    out_pad: _Any
    stride: _Any
    acc_type: _Any
    local_bound: _Any
    def __init__(self, output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, out_pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def transpose_conv2d(output: _ir.Type, input: _In, weight: _In, bias: _In, input_zp: _In, weight_zp: _In, out_pad: _ir.Attribute | _Seq[int], stride: _ir.Attribute | _Seq[int], acc_type: _ir.Attribute | _ir.Type, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FFT2dOp(_Op):
    """The Fourier transform, or its unscaled inverse, of each complex matrix of a batch."""
    output_real: _ir.OpResult
    output_imag: _ir.OpResult
    input_real: _ir.Value
    input_imag: _ir.Value
    inverse: _Any
    local_bound: _Any
    def __init__(self, output_real: _ir.Type, output_imag: _ir.Type, input_real: _In, input_imag: _In, inverse: _ir.Attribute | float, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fft2d(output_real: _ir.Type, output_imag: _ir.Type, input_real: _In, input_imag: _In, inverse: _ir.Attribute | float, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class RFFT2dOp(_Op):
    """The Fourier transform of each real matrix of a batch, without the columns that symmetry implies."""
    output_real: _ir.OpResult
    output_imag: _ir.OpResult
    input_real: _ir.Value
    local_bound: _Any
    def __init__(self, output_real: _ir.Type, output_imag: _ir.Type, input_real: _In, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rfft2d(output_real: _ir.Type, output_imag: _ir.Type, input_real: _In, *, local_bound: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class MatMulOp(_Op):
    """Multiplies `[.., H, C]` by `[.., C, W]`."""
    output: _ir.OpResult
    a: _ir.Value
    b: _ir.Value
    a_zp: _ir.Value
    b_zp: _ir.Value
    def __init__(self, output: _ir.Type, a: _In, b: _In, a_zp: _In, b_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def matmul(output: _ir.Type, a: _In, b: _In, a_zp: _In, b_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MatMulTOp(_Op):
    """Multiplies `[.., H, C]` by the transpose of `[.., W, C]`."""
    output: _ir.OpResult
    a: _ir.Value
    b: _ir.Value
    a_zp: _ir.Value
    b_zp: _ir.Value
    def __init__(self, output: _ir.Type, a: _In, b: _In, a_zp: _In, b_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def matmul_t(output: _ir.Type, a: _In, b: _In, a_zp: _In, b_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MatmulTBlockScaledOp(_Op):
    """Multiplies `[N, H, C]` by the transpose of `[D, W, C]`, both with one scale for each block of `C`."""
    output_data: _ir.OpResult
    a_data: _ir.Value
    a_scale: _ir.Value
    b_data: _ir.Value
    b_scale: _ir.Value
    block_size: _Any
    def __init__(self, output_data: _ir.Type, a_data: _In, a_scale: _In, b_data: _In, b_scale: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def matmul_t_block_scaled(output_data: _ir.Type, a_data: _In, a_scale: _In, b_data: _In, b_scale: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ClampOp(_Op):
    """Limits each element to a range, whose bounds have the storage type of the elements."""
    output: _ir.OpResult
    input: _ir.Value
    min_val: _Any
    max_val: _Any
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input: _In, min_val: _Any, max_val: _Any, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def clamp(output: _ir.Type, input: _In, min_val: _Any, max_val: _Any, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ErfOp(_Op):
    """The Gauss error function of each element."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def erf(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SigmoidOp(_Op):
    """`1 / (1 + exp(-x))` of each element."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sigmoid(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TanhOp(_Op):
    """The hyperbolic tangent of each element."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tanh(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddOp(_Op):
    """The sum of each pair of elements."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def add(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubOp(_Op):
    """The difference of each pair of elements."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sub(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PowOp(_Op):
    """Each element of `input1` raised to the power in `input2`."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pow(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitwiseAndOp(_Op):
    """The bits that are set in both elements."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitwise_and(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitwiseOrOp(_Op):
    """The bits that are set in either element."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitwise_or(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitwiseXorOp(_Op):
    """The bits that are set in exactly one element."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitwise_xor(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalLeftShiftOp(_Op):
    """Shifts each element of `input1` left by the count in `input2`."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_left_shift(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalRightShiftOp(_Op):
    """Shifts each element of `input1` right by the count in `input2`, filling with zeros."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_right_shift(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ArithmeticRightShiftOp(_Op):
    """Shifts each element of `input1` right by the count in `input2`, keeping its sign and perhaps rounding."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    round: _Any
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, round: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def arithmetic_right_shift(output: _ir.Type, input1: _In, input2: _In, round: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IntDivOp(_Op):
    """The quotient of each pair of integers, rounded toward zero."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def intdiv(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalAndOp(_Op):
    """True where both elements are."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_and(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalOrOp(_Op):
    """True where either element is."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_or(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalXorOp(_Op):
    """True where exactly one element is."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_xor(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaximumOp(_Op):
    """The larger of each pair of elements."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maximum(output: _ir.Type, input1: _In, input2: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinimumOp(_Op):
    """The smaller of each pair of elements."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    nan_mode: _Any
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minimum(output: _ir.Type, input1: _In, input2: _In, *, nan_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulOp(_Op):
    """The product of each pair of elements. An `i32` product is shifted right, with rounding."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    shift: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, shift: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mul(output: _ir.Type, input1: _In, input2: _In, shift: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TableOp(_Op):
    """Looks each element up in a table, interpolating for `i16`."""
    output: _ir.OpResult
    input1: _ir.Value
    table: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, table: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def table(output: _ir.Type, input1: _In, table: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AbsOp(_Op):
    """The magnitude of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def abs(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitwiseNotOp(_Op):
    """Each element with its bits inverted."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitwise_not(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilOp(_Op):
    """Each element rounded up to an integer."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceil(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ClzOp(_Op):
    """The number of leading zero bits of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def clz(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExpOp(_Op):
    """`e` to the power of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorOp(_Op):
    """Each element rounded down to an integer."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floor(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogOp(_Op):
    """The natural logarithm of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReciprocalOp(_Op):
    """`1 / x` of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reciprocal(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RsqrtOp(_Op):
    """`1 / sqrt(x)` of each element."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rsqrt(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IdentityOp(_Op):
    """The input, unchanged."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def identity(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CosOp(_Op):
    """The cosine of each element, which is in radians."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cos(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SinOp(_Op):
    """The sine of each element, which is in radians."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sin(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogicalNotOp(_Op):
    """True where the input is false."""
    output: _ir.OpResult
    input1: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def logical_not(output: _ir.Type, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class NegateOp(_Op):
    """The negative of each element, around the zero points. Integers saturate."""
    output: _ir.OpResult
    input1: _ir.Value
    input1_zp: _ir.Value
    output_zp: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input1_zp: _In, output_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def negate(output: _ir.Type, input1: _In, input1_zp: _In, output_zp: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SelectOp(_Op):
    """The element of `input2` where `input1` is true, and of `input3` elsewhere."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    input3: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, input3: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def select(output: _ir.Type, input1: _In, input2: _In, input3: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class EqualOp(_Op):
    """True where the elements are equal."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, input1: _In, input2: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def equal(input1: _In, input2: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GreaterOp(_Op):
    """True where the element of `input1` is the greater."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def greater(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GreaterEqualOp(_Op):
    """True where the element of `input1` is greater or equal."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def greater_equal(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceAllOp(_Op):
    """Whether all elements along an axis are true."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_all(input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceAnyOp(_Op):
    """Whether any element along an axis is true."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_any(input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceProductOp(_Op):
    """The product along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_product(input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceSumOp(_Op):
    """The sum along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_sum(input: _In, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceMaxOp(_Op):
    """The largest element along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    nan_mode: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_max(input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReduceMinOp(_Op):
    """The smallest element along an axis."""
    output: _ir.OpResult
    input: _ir.Value
    axis: _Any
    nan_mode: _Any
    def __init__(self, input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_min(input: _In, axis: _ir.Attribute | float, *, nan_mode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ConcatOp(_Op):
    """Joins tensors along an axis."""
    output: _ir.OpResult
    input1: list[_ir.Value]
    axis: _Any
    def __init__(self, input1: _Ins, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def concat(input1: _Ins, axis: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PadOp(_Op):
    """Adds elements of one value before and after each axis."""
    output: _ir.OpResult
    input1: _ir.Value
    padding: _ir.Value
    pad_const: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, padding: _In, pad_const: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pad(output: _ir.Type, input1: _In, padding: _In, pad_const: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReshapeOp(_Op):
    """The same elements in the same order, in another shape. One extent may be -1, for whatever fits."""
    output: _ir.OpResult
    input1: _ir.Value
    shape: _ir.Value
    def __init__(self, input1: _In, shape: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reshape(input1: _In, shape: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReshapeBlockScaledOp(_Op):
    """Reshapes values, and their scales if they have any."""
    output: list[_ir.OpResult]
    input: list[_ir.Value]
    new_value_shape: _ir.Value
    block_size: _Any
    def __init__(self, input: _Ins, new_value_shape: _In, block_size: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reshape_block_scaled(input: _Ins, new_value_shape: _In, block_size: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ReverseOp(_Op):
    """Reverses the order of the elements along an axis."""
    output: _ir.OpResult
    input1: _ir.Value
    axis: _Any
    def __init__(self, output: _ir.Type, input1: _In, axis: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reverse(output: _ir.Type, input1: _In, axis: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SliceOp(_Op):
    """A box of elements. A size of -1 reaches to the end of its axis."""
    output: _ir.OpResult
    input1: _ir.Value
    start: _ir.Value
    size: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, start: _In, size: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def slice(output: _ir.Type, input1: _In, start: _In, size: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TileOp(_Op):
    """Repeats a tensor along each axis."""
    output: _ir.OpResult
    input1: _ir.Value
    multiples: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, multiples: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tile(output: _ir.Type, input1: _In, multiples: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TransposeOp(_Op):
    """Permutes the axes: axis `i` of the result is axis `perms[i]` of the input."""
    output: _ir.OpResult
    input1: _ir.Value
    perms: _Any
    def __init__(self, output: _ir.Type, input1: _In, perms: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def transpose(output: _ir.Type, input1: _In, perms: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GatherOp(_Op):
    """Picks rows of `[N, K, C]` by indices of shape `[N, W]`."""
    output: _ir.OpResult
    values: _ir.Value
    indices: _ir.Value
    def __init__(self, output: _ir.Type, values: _In, indices: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def gather(output: _ir.Type, values: _In, indices: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RowGatherOp(_Op):
    """Picks `row_count` consecutive rows of `[N, K, C]` for each index."""
    output: _ir.OpResult
    values: _ir.Value
    indices: _ir.Value
    row_count: _ir.Value
    def __init__(self, output: _ir.Type, values: _In, indices: _In, row_count: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def row_gather(output: _ir.Type, values: _In, indices: _In, row_count: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RowGatherBlockScaledOp(_Op):
    """Gathers rows of values, and of their scales if they have any."""
    output: list[_ir.OpResult]
    values: list[_ir.Value]
    indices: _ir.Value
    row_count: _ir.Value
    block_size: _Any
    def __init__(self, output: _Seq[_ir.Type], values: _Ins, indices: _In, row_count: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def row_gather_block_scaled(output: _Seq[_ir.Type], values: _Ins, indices: _In, row_count: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ScatterOp(_Op):
    """Replaces rows of `[N, K, C]`, at distinct indices, by those of `[N, W, C]`."""
    values_out: _ir.OpResult
    values_in: _ir.Value
    indices: _ir.Value
    input: _ir.Value
    def __init__(self, values_out: _ir.Type, values_in: _In, indices: _In, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scatter(values_out: _ir.Type, values_in: _In, indices: _In, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ResizeOp(_Op):
    """Resamples an NHWC image by the ratios in `scale`."""
    output: _ir.OpResult
    input: _ir.Value
    scale: _ir.Value
    offset: _ir.Value
    border: _ir.Value
    mode: _Any
    def __init__(self, output: _ir.Type, input: _In, scale: _In, offset: _In, border: _In, mode: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def resize(output: _ir.Type, input: _In, scale: _In, offset: _In, border: _In, mode: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastOp(_Op):
    """Converts each element to another type. Floats round to nearest and saturate to integers."""
    output: _ir.OpResult
    input: _ir.Value
    input_unsigned: _Any
    def __init__(self, output: _ir.Type, input: _In, *, input_unsigned: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast(output: _ir.Type, input: _In, *, input_unsigned: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastFromBlockScaledOp(_Op):
    """Multiplies each block of values along the last axis by its scale."""
    output_data: _ir.OpResult
    input_data: _ir.Value
    input_scale: _ir.Value
    block_size: _Any
    def __init__(self, output_data: _ir.Type, input_data: _In, input_scale: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast_from_block_scaled(output_data: _ir.Type, input_data: _In, input_scale: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastToBlockScaledOp(_Op):
    """Splits each block along the last axis into narrow values and one scale."""
    output_data: _ir.OpResult
    output_scale: _ir.OpResult
    input_data: _ir.Value
    block_size: _Any
    def __init__(self, output_data: _ir.Type, output_scale: _ir.Type, input_data: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast_to_block_scaled(output_data: _ir.Type, output_scale: _ir.Type, input_data: _In, block_size: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class RescaleOp(_Op):
    """Moves integers to another scale and zero point, by a multiplication and a rounding shift."""
    output: _ir.OpResult
    input: _ir.Value
    multiplier: _ir.Value
    shift: _ir.Value
    input_zp: _ir.Value
    output_zp: _ir.Value
    scale32: _Any
    rounding_mode: _Any
    per_channel: _Any
    input_unsigned: _Any
    output_unsigned: _Any
    def __init__(self, output: _ir.Type, input: _In, multiplier: _In, shift: _In, input_zp: _In, output_zp: _In, scale32: _ir.Attribute | float, rounding_mode: _ir.Attribute | int | str, per_channel: _ir.Attribute | float, input_unsigned: _ir.Attribute | float, output_unsigned: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rescale(output: _ir.Type, input: _In, multiplier: _In, shift: _In, input_zp: _In, output_zp: _In, scale32: _ir.Attribute | float, rounding_mode: _ir.Attribute | int | str, per_channel: _ir.Attribute | float, input_unsigned: _ir.Attribute | float, output_unsigned: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ApplyScaleOp(_Op):
    """The multiplication and rounding shift of a rescale, for lowerings. It is not in the specification."""
    output: _ir.OpResult
    value: _ir.Value
    multiplier: _ir.Value
    shift: _ir.Value
    rounding_mode: _Any
    def __init__(self, output: _ir.Type, value: _In, multiplier: _In, shift: _In, rounding_mode: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def apply_scale(output: _ir.Type, value: _In, multiplier: _In, shift: _In, rounding_mode: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ConstOp(_Op):
    """A constant tensor. The values of a quantized one have its storage type."""
    output: _ir.OpResult
    values: _Any
    def __init__(self, values: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def const(values: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CustomOp(_Op):
    """An operator that only a particular backend knows. It may have any effect."""
    output_list: list[_ir.OpResult]
    input_list: list[_ir.Value]
    operator_name: _Any
    domain_name: _Any
    implementation_attrs: _Any
    def __init__(self, output_list: _Seq[_ir.Type], operator_name: _ir.Attribute | str, domain_name: _ir.Attribute | str, implementation_attrs: _ir.Attribute | str, input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def custom(output_list: _Seq[_ir.Type], operator_name: _ir.Attribute | str, domain_name: _ir.Attribute | str, implementation_attrs: _ir.Attribute | str, input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class IfOp(_Op):
    """Runs one of two graphs on the inputs, as a condition of one element says."""
    output_list: list[_ir.OpResult]
    condition: _ir.Value
    input_list: list[_ir.Value]
    then_graph: _ir.Region
    else_graph: _ir.Region
    def __init__(self, output_list: _Seq[_ir.Type], condition: _In, input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cond_if(output_list: _Seq[_ir.Type], condition: _In, input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class WhileOp(_Op):
    """Replaces its values by what `body_graph` makes of them, as long as `cond_graph` holds for them."""
    output_list: list[_ir.OpResult]
    input_list: list[_ir.Value]
    cond_graph: _ir.Region
    body_graph: _ir.Region
    def __init__(self, output_list: _Seq[_ir.Type], input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def while_loop(output_list: _Seq[_ir.Type], input_list: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class YieldOp(_Op):
    """Ends a graph of `tosa.cond_if` or `tosa.while_loop` with its results."""
    inputs: list[_ir.Value]
    def __init__(self, inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def yield_(inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> YieldOp: ...

class VariableOp(_Op):
    """Declares a tensor that keeps its value from one run of the graph to the next."""
    sym_name: _Any
    sym_visibility: _Any
    var_shape: _Any
    type_: _Any
    initial_value: _Any
    def __init__(self, sym_name: _ir.Attribute | str, var_shape: _Any, type_: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, initial_value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def variable(sym_name: _ir.Attribute | str, var_shape: _Any, type_: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, initial_value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> VariableOp: ...

class VariableReadOp(_Op):
    """The value that a variable has now."""
    output1: _ir.OpResult
    name: _Any
    def __init__(self, output1: _ir.Type, name: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def variable_read(output1: _ir.Type, name: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class VariableWriteOp(_Op):
    """Gives a variable a new value."""
    input1: _ir.Value
    name: _Any
    def __init__(self, name: _ir.Attribute | str, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def variable_write(name: _ir.Attribute | str, input1: _In, *, loc: _Loc = None, ip: _Ip = None) -> VariableWriteOp: ...

class ConstShapeOp(_Op):
    """A constant shape."""
    output: _ir.OpResult
    values: _Any
    def __init__(self, output: _ir.Type, values: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def const_shape(output: _ir.Type, values: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DimOp(_Op):
    """The extent of a tensor along an axis, as a shape of one value."""
    output: _ir.OpResult
    input1: _ir.Value
    axis: _Any
    def __init__(self, output: _ir.Type, input1: _In, axis: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dim(output: _ir.Type, input1: _In, axis: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddShapeOp(_Op):
    """The sum of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def add_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubShapeOp(_Op):
    """The difference of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sub_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulShapeOp(_Op):
    """The product of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mul_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivCeilShapeOp(_Op):
    """The quotient of each pair of extents, rounded up."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def div_ceil_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivFloorShapeOp(_Op):
    """The quotient of each pair of extents, rounded down."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def div_floor_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ModShapeOp(_Op):
    """The remainder of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mod_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxShapeOp(_Op):
    """The larger of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def max_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinShapeOp(_Op):
    """The smaller of each pair of extents."""
    output: _ir.OpResult
    input1: _ir.Value
    input2: _ir.Value
    def __init__(self, output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def min_shape(output: _ir.Type, input1: _In, input2: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Exp2ShapeOp(_Op):
    """Two to the power of each extent."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp2_shape(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Log2CeilShapeOp(_Op):
    """The binary logarithm of each extent, rounded up."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log2_ceil_shape(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Log2FloorShapeOp(_Op):
    """The binary logarithm of each extent, rounded down."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log2_floor_shape(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ConcatShapeOp(_Op):
    """Joins shapes."""
    output: _ir.OpResult
    input: list[_ir.Value]
    def __init__(self, output: _ir.Type, input: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def concat_shape(output: _ir.Type, input: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SliceShapeOp(_Op):
    """Consecutive extents of a shape."""
    output: _ir.OpResult
    input: _ir.Value
    start: _ir.Value
    size: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, start: _In, size: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def slice_shape(output: _ir.Type, input: _In, start: _In, size: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AssertEqualShapeOp(_Op):
    """Makes the graph invalid unless two shapes are equal, or broadcast if that is allowed."""
    input1: _ir.Value
    input2: _ir.Value
    allow_broadcast: _Any
    def __init__(self, input1: _In, input2: _In, allow_broadcast: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def assert_equal_shape(input1: _In, input2: _In, allow_broadcast: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> AssertEqualShapeOp: ...

__all__ = ["NanModeAttr", "NanMode", "RoundingModeAttr", "RoundingMode", "ResizeModeAttr", "ResizeMode", "BlockSizeAttr", "BlockSize", "BlockShapeAttr", "BlockShape", "VersionAttr", "Version", "LevelAttr", "Level", "ProfileAttr", "Profile", "ExtensionAttr", "Extension", "ShapeType", "MxInt8Type", "BlockScaledType", "TargetEnvAttr", "UnaryQuantAttr", "ConvQuantAttr", "MatmulQuantAttr", "PadQuantAttr", "ArgMaxOp", "argmax", "ArgMinOp", "argmin", "AvgPool2dOp", "avg_pool2d", "AvgPool2dAdaptiveOp", "avg_pool2d_adaptive", "MaxPool2dOp", "max_pool2d", "MaxPool2dAdaptiveOp", "max_pool2d_adaptive", "Conv2DOp", "conv2d", "DepthwiseConv2DOp", "depthwise_conv2d", "Conv2DBlockScaledOp", "conv2d_block_scaled", "Conv3DOp", "conv3d", "TransposeConv2DOp", "transpose_conv2d", "FFT2dOp", "fft2d", "RFFT2dOp", "rfft2d", "MatMulOp", "matmul", "MatMulTOp", "matmul_t", "MatmulTBlockScaledOp", "matmul_t_block_scaled", "ClampOp", "clamp", "ErfOp", "erf", "SigmoidOp", "sigmoid", "TanhOp", "tanh", "AddOp", "add", "SubOp", "sub", "PowOp", "pow", "BitwiseAndOp", "bitwise_and", "BitwiseOrOp", "bitwise_or", "BitwiseXorOp", "bitwise_xor", "LogicalLeftShiftOp", "logical_left_shift", "LogicalRightShiftOp", "logical_right_shift", "ArithmeticRightShiftOp", "arithmetic_right_shift", "IntDivOp", "intdiv", "LogicalAndOp", "logical_and", "LogicalOrOp", "logical_or", "LogicalXorOp", "logical_xor", "MaximumOp", "maximum", "MinimumOp", "minimum", "MulOp", "mul", "TableOp", "table", "AbsOp", "abs", "BitwiseNotOp", "bitwise_not", "CeilOp", "ceil", "ClzOp", "clz", "ExpOp", "exp", "FloorOp", "floor", "LogOp", "log", "ReciprocalOp", "reciprocal", "RsqrtOp", "rsqrt", "IdentityOp", "identity", "CosOp", "cos", "SinOp", "sin", "LogicalNotOp", "logical_not", "NegateOp", "negate", "SelectOp", "select", "EqualOp", "equal", "GreaterOp", "greater", "GreaterEqualOp", "greater_equal", "ReduceAllOp", "reduce_all", "ReduceAnyOp", "reduce_any", "ReduceProductOp", "reduce_product", "ReduceSumOp", "reduce_sum", "ReduceMaxOp", "reduce_max", "ReduceMinOp", "reduce_min", "ConcatOp", "concat", "PadOp", "pad", "ReshapeOp", "reshape", "ReshapeBlockScaledOp", "reshape_block_scaled", "ReverseOp", "reverse", "SliceOp", "slice", "TileOp", "tile", "TransposeOp", "transpose", "GatherOp", "gather", "RowGatherOp", "row_gather", "RowGatherBlockScaledOp", "row_gather_block_scaled", "ScatterOp", "scatter", "ResizeOp", "resize", "CastOp", "cast", "CastFromBlockScaledOp", "cast_from_block_scaled", "CastToBlockScaledOp", "cast_to_block_scaled", "RescaleOp", "rescale", "ApplyScaleOp", "apply_scale", "ConstOp", "const", "CustomOp", "custom", "IfOp", "cond_if", "WhileOp", "while_loop", "YieldOp", "yield_", "VariableOp", "variable", "VariableReadOp", "variable_read", "VariableWriteOp", "variable_write", "ConstShapeOp", "const_shape", "DimOp", "dim", "AddShapeOp", "add_shape", "SubShapeOp", "sub_shape", "MulShapeOp", "mul_shape", "DivCeilShapeOp", "div_ceil_shape", "DivFloorShapeOp", "div_floor_shape", "ModShapeOp", "mod_shape", "MaxShapeOp", "max_shape", "MinShapeOp", "min_shape", "Exp2ShapeOp", "exp2_shape", "Log2CeilShapeOp", "log2_ceil_shape", "Log2FloorShapeOp", "log2_floor_shape", "ConcatShapeOp", "concat_shape", "SliceShapeOp", "slice_shape", "AssertEqualShapeOp", "assert_equal_shape"]
