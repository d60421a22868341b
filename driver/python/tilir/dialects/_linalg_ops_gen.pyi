# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._generate import EnumAttr as _EnumAttr
from ._ods_common import Operand as _In
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class IteratorType(_enum.IntEnum):
    parallel = 0
    reduction = 1
class IteratorTypeAttr(_EnumAttr): ...

class TypeFn(_enum.IntEnum):
    cast_signed = 0
    cast_unsigned = 1
class TypeFnAttr(_EnumAttr): ...

class ElementwiseKind(_enum.IntEnum):
    exp = 0
    log = 1
    abs = 2
    ceil = 3
    floor = 4
    negf = 5
    reciprocal = 6
    round = 7
    sqrt = 8
    rsqrt = 9
    square = 10
    tanh = 11
    erf = 12
    sin = 13
    cos = 14
    tan = 15
    acos = 16
    acosh = 17
    asin = 18
    asinh = 19
    atan = 20
    atanh = 21
    log10 = 22
    log1p = 23
    log2 = 24
    add = 25
    sub = 26
    mul = 27
    div = 28
    div_unsigned = 29
    max_signed = 30
    min_signed = 31
    max_unsigned = 32
    min_unsigned = 33
    powf = 34
    select = 35
class ElementwiseKindAttr(_EnumAttr): ...

class WinogradConv2DFmr(_enum.IntEnum):
    F_2_3 = 0
    F_4_3 = 1
    F_2_5 = 2

class GenericOp(_Op):
    """Runs its body at each point of a loop nest, on the elements that one map for each operand selects."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    iterator_types: _Any
    doc: _Any
    library_call: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, indexing_maps: _Any, iterator_types: _Any, *, doc: _ir.Attribute | str | None = None, library_call: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def generic(*ins: _In, outs: _Ins, indexing_maps: _Any, iterator_types: _Any, doc: _ir.Attribute | str | None = None, library_call: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MapOp(_Op):
    """Computes each element from those at the same place in inputs of one shape."""
    result: list[_ir.OpResult]
    inputs: list[_ir.Value]
    init: _ir.Value
    mapper: _ir.Region
    def __init__(self, result: _Seq[_ir.Type], inputs: _Ins, init: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def map(result: _Seq[_ir.Type], inputs: _Ins, init: _In, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ReduceOp(_Op):
    """Combines the elements along some dimensions, starting from those of `inits`."""
    results_: list[_ir.OpResult]
    inputs: list[_ir.Value]
    inits: list[_ir.Value]
    dimensions: _Any
    combiner: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], inputs: _Ins, inits: _Ins, dimensions: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce(results_: _Seq[_ir.Type], inputs: _Ins, inits: _Ins, dimensions: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TransposeOp(_Op):
    """Reorders dimensions: dimension `i` of the result is dimension `permutation[i]` of the input."""
    result: list[_ir.OpResult]
    input: _ir.Value
    init: _ir.Value
    permutation: _Any
    region: _ir.Region
    def __init__(self, result: _Seq[_ir.Type], input: _In, init: _In, permutation: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def transpose(*ins: _In, outs: _Ins, permutation: _ir.Attribute | _Seq[int], loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BroadcastOp(_Op):
    """Repeats its input along added dimensions."""
    result: list[_ir.OpResult]
    input: _ir.Value
    init: _ir.Value
    dimensions: _Any
    region: _ir.Region
    def __init__(self, result: _Seq[_ir.Type], input: _In, init: _In, dimensions: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def broadcast(*ins: _In, outs: _Ins, dimensions: _ir.Attribute | _Seq[int], loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class IndexOp(_Op):
    """The position in one loop of the structured op that holds it."""
    result: _ir.OpResult
    dim: _Any
    def __init__(self, result: _ir.Type, dim: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def index(result: _ir.Type, dim: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class YieldOp(_Op):
    """Ends the body of a structured op with the new element of each output."""
    values: list[_ir.Value]
    def __init__(self, values: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def yield_(values: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> YieldOp: ...

class SoftmaxOp(_Op):
    """The exponential of each element, divided by their sum along one dimension."""
    result: list[_ir.OpResult]
    input: _ir.Value
    output: _ir.Value
    dimension: _Any
    def __init__(self, result: _Seq[_ir.Type], input: _In, output: _In, dimension: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def softmax(result: _Seq[_ir.Type], input: _In, output: _In, dimension: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DotOp(_Op):
    """Adds the inner product of two vectors to an output of rank 0."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dot(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MatvecOp(_Op):
    """Adds the product of a matrix and a vector to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def matvec(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class VecmatOp(_Op):
    """Adds the product of a vector and a matrix to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def vecmat(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BatchMatvecOp(_Op):
    """A `linalg.matvec` for each item of a batch."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def batch_matvec(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BatchVecmatOp(_Op):
    """A `linalg.vecmat` for each item of a batch."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def batch_vecmat(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Mmt4DOp(_Op):
    """Adds the product of two tiled matrices, of which the second is transposed, to a tiled output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mmt4d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BatchMmt4DOp(_Op):
    """A `linalg.mmt4d` for each item of a batch."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def batch_mmt4d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class QuantizedMatmulOp(_Op):
    """As `linalg.matmul`, with the zero points of both matrices."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def quantized_matmul(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class QuantizedBatchMatmulOp(_Op):
    """As `linalg.batch_matmul`, with the zero points of both matrices."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def quantized_batch_matmul(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv1DOp(_Op):
    """Adds a convolution in one dimension, with no channels, to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_1d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DOp(_Op):
    """Adds a convolution in two dimensions, with no channels, to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv3DOp(_Op):
    """Adds a convolution in three dimensions, with no channels, to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_3d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class FillRng2DOp(_Op):
    """Fills a matrix with pseudo-random numbers, from a minimum, a maximum and a seed."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fill_rng_2d(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class FillOp(_Op):
    """Sets every element of the output to a scalar."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fill(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv1DNcwFcwOp(_Op):
    """Adds a convolution of an input NCW and a filter FCW to an output NFW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_1d_ncw_fcw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv1DNwcWcfOp(_Op):
    """Adds a convolution of an input NWC and a filter WCF to an output NWF."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_1d_nwc_wcf(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNchwFchwOp(_Op):
    """Adds a convolution of an input NCHW and a filter FCHW to an output NFHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nchw_fchw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNchwFchwQOp(_Op):
    """As `linalg.conv_2d_nchw_fchw`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nchw_fchw_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNgchwFgchwOp(_Op):
    """Adds a grouped convolution of an input NGCHW and a filter FGCHW to an output NGFHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_ngchw_fgchw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNgchwGfchwOp(_Op):
    """Adds a grouped convolution of an input NGCHW and a filter GFCHW to an output NGFHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_ngchw_gfchw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNgchwGfchwQOp(_Op):
    """As `linalg.conv_2d_ngchw_gfchw`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_ngchw_gfchw_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwcFhwcOp(_Op):
    """Adds a convolution of an input NHWC and a filter FHWC to an output NHWF."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwc_fhwc(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwcFhwcQOp(_Op):
    """As `linalg.conv_2d_nhwc_fhwc`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwc_fhwc_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwcHwcfOp(_Op):
    """Adds a convolution of an input NHWC and a filter HWCF to an output NHWF."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwc_hwcf(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwcHwcfQOp(_Op):
    """As `linalg.conv_2d_nhwc_hwcf`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwc_hwcf_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwgcGfhwcOp(_Op):
    """Adds a grouped convolution of an input NHWGC and a filter GFHWC to an output NHWGF."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwgc_gfhwc(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv2DNhwgcGfhwcQOp(_Op):
    """As `linalg.conv_2d_nhwgc_gfhwc`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_2d_nhwgc_gfhwc_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv3DNcdhwFcdhwOp(_Op):
    """Adds a convolution of an input NCDHW and a filter FCDHW to an output NFDHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_3d_ncdhw_fcdhw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv3DNdhwcDhwcfOp(_Op):
    """Adds a convolution of an input NDHWC and a filter DHWCF to an output NDHWF."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_3d_ndhwc_dhwcf(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class Conv3DNdhwcDhwcfQOp(_Op):
    """As `linalg.conv_3d_ndhwc_dhwcf`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def conv_3d_ndhwc_dhwcf_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv1DNcwCwOp(_Op):
    """Adds a depthwise convolution of an input NCW and a filter CW to an output NCW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_1d_ncw_cw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv1DNwcWcOp(_Op):
    """Adds a depthwise convolution of an input NWC and a filter WC to an output NWC."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_1d_nwc_wc(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv1DNwcWcmOp(_Op):
    """Adds a depthwise convolution of an input NWC and a filter WCM to an output NWCM."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_1d_nwc_wcm(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv2DNchwChwOp(_Op):
    """Adds a depthwise convolution of an input NCHW and a filter CHW to an output NCHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_2d_nchw_chw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv2DNhwcHwcOp(_Op):
    """Adds a depthwise convolution of an input NHWC and a filter HWC to an output NHWC."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_2d_nhwc_hwc(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv2DNhwcHwcQOp(_Op):
    """As `linalg.depthwise_conv_2d_nhwc_hwc`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_2d_nhwc_hwc_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv2DNhwcHwcmOp(_Op):
    """Adds a depthwise convolution of an input NHWC and a filter HWCM to an output NHWCM."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_2d_nhwc_hwcm(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv2DNhwcHwcmQOp(_Op):
    """As `linalg.depthwise_conv_2d_nhwc_hwcm`, with the zero points of the input and the filter."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_2d_nhwc_hwcm_q(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv3DNcdhwCdhwOp(_Op):
    """Adds a depthwise convolution of an input NCDHW and a filter CDHW to an output NCDHW."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_3d_ncdhw_cdhw(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv3DNdhwcDhwcOp(_Op):
    """Adds a depthwise convolution of an input NDHWC and a filter DHWC to an output NDHWC."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_3d_ndhwc_dhwc(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DepthwiseConv3DNdhwcDhwcmOp(_Op):
    """Adds a depthwise convolution of an input NDHWC and a filter DHWCM to an output NDHWCM."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def depthwise_conv_3d_ndhwc_dhwcm(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNchwMaxOp(_Op):
    """The maximum of each window of an input NCHW and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nchw_max(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNchwSumOp(_Op):
    """The sum of each window of an input NCHW and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nchw_sum(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNcwMaxOp(_Op):
    """The maximum of each window of an input NCW and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_ncw_max(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNcwSumOp(_Op):
    """The sum of each window of an input NCW and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_ncw_sum(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNdhwcMaxOp(_Op):
    """The maximum of each window of an input NDHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_ndhwc_max(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNdhwcMinOp(_Op):
    """The minimum of each window of an input NDHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_ndhwc_min(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNdhwcSumOp(_Op):
    """The sum of each window of an input NDHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_ndhwc_sum(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNhwcMaxOp(_Op):
    """The maximum of each window of an input NHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nhwc_max(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNhwcMaxUnsignedOp(_Op):
    """The unsigned maximum of each window of an input NHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nhwc_max_unsigned(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNhwcMinOp(_Op):
    """The minimum of each window of an input NHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nhwc_min(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNhwcMinUnsignedOp(_Op):
    """The unsigned minimum of each window of an input NHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nhwc_min_unsigned(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNhwcSumOp(_Op):
    """The sum of each window of an input NHWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nhwc_sum(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNwcMaxOp(_Op):
    """The maximum of each window of an input NWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nwc_max(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNwcMaxUnsignedOp(_Op):
    """The unsigned maximum of each window of an input NWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nwc_max_unsigned(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNwcMinOp(_Op):
    """The minimum of each window of an input NWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nwc_min(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNwcMinUnsignedOp(_Op):
    """The unsigned minimum of each window of an input NWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nwc_min_unsigned(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PoolingNwcSumOp(_Op):
    """The sum of each window of an input NWC and the output. The second input gives the window's shape."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    strides: _Any
    dilations: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pooling_nwc_sum(*ins: _In, outs: _Ins, strides: _Any | None = None, dilations: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MatmulOp(_Op):
    """Adds the product of two matrices to the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def matmul(*ins: _In, outs: _Ins, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BatchMatmulOp(_Op):
    """A `linalg.matmul` for each item of a batch."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def batch_matmul(*ins: _In, outs: _Ins, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class BatchReduceMatmulOp(_Op):
    """Adds the products of a batch of pairs of matrices to one output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def batch_reduce_matmul(*ins: _In, outs: _Ins, indexing_maps: _Any | None = None, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ContractOp(_Op):
    """Adds to the output the products of two inputs, over the loops that its map leaves out."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, indexing_maps: _Any, *, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def contract(*ins: _In, outs: _Ins, indexing_maps: _Any, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ScaledContractOp(_Op):
    """As `linalg.contract`, where each input is followed by its scales."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    indexing_maps: _Any
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, indexing_maps: _Any, *, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scaled_contract(*ins: _In, outs: _Ins, indexing_maps: _Any, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class CopyOp(_Op):
    """Copies each element, and converts it to the type of the output."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    cast: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def copy(*ins: _In, outs: _Ins, cast: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ElementwiseOp(_Op):
    """Applies a function to each element. `indexing_maps` may transpose or broadcast the inputs."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    kind: _Any
    indexing_maps: _Any
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, kind: _ir.Attribute | int | str, *, indexing_maps: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def elementwise(*ins: _In, outs: _Ins, kind: _ir.Attribute | int | str, indexing_maps: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ExpOp(_Op):
    """The exponential of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class LogOp(_Op):
    """The natural logarithm of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AbsOp(_Op):
    """The magnitude of each float."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def abs(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class CeilOp(_Op):
    """Rounds each element up."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceil(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class FloorOp(_Op):
    """Rounds each element down."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floor(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class NegFOp(_Op):
    """Negates each float."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def negf(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ReciprocalOp(_Op):
    """One divided by each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reciprocal(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class RoundOp(_Op):
    """Rounds each element, and halves away from zero."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def round(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class SqrtOp(_Op):
    """The square root of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sqrt(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class RsqrtOp(_Op):
    """One divided by the square root of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rsqrt(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class SquareOp(_Op):
    """The square of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def square(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TanhOp(_Op):
    """The hyperbolic tangent of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tanh(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ErfOp(_Op):
    """The error function of each element."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def erf(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AddOp(_Op):
    """Adds elements."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def add(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class SubOp(_Op):
    """Subtracts elements."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sub(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MulOp(_Op):
    """Multiplies elements."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mul(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DivOp(_Op):
    """Divides floats or signed integers."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def div(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class DivUnsignedOp(_Op):
    """Divides unsigned integers."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def div_unsigned(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MaxOp(_Op):
    """The greater of two floats or signed integers."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def max(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MinOp(_Op):
    """The lesser of two floats or signed integers."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def min(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PowFOp(_Op):
    """Raises floats to a power."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def powf(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class SelectOp(_Op):
    """Chooses each element from the second input where the first holds, and else from the third."""
    result_tensors: list[_ir.OpResult]
    inputs: list[_ir.Value]
    outputs: list[_ir.Value]
    region: _ir.Region
    def __init__(self, result_tensors: _Seq[_ir.Type], inputs: _Ins, outputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def select(*ins: _In, outs: _Ins, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class PackOp(_Op):
    """Cuts the dimensions `inner_dims_pos` into tiles, which become the innermost dimensions."""
    result: _ir.OpResult | None
    source: _ir.Value
    dest: _ir.Value
    padding_value: _ir.Value | None
    inner_tiles: list[_ir.Value]
    outer_dims_perm: _Any
    inner_dims_pos: _Any
    static_inner_tiles: _Any
    def __init__(self, result: _ir.Type | None, source: _In, dest: _In, inner_dims_pos: _ir.Attribute | _Seq[int], inner_tiles: _Ins, static_inner_tiles: _ir.Attribute | _Seq[int], *, padding_value: _In | None = None, outer_dims_perm: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pack(result: _ir.Type | None, source: _In, dest: _In, inner_dims_pos: _ir.Attribute | _Seq[int], inner_tiles: _Ins, static_inner_tiles: _ir.Attribute | _Seq[int], *, padding_value: _In | None = None, outer_dims_perm: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class UnPackOp(_Op):
    """Undoes a `linalg.pack`, and drops its padding."""
    result: _ir.OpResult | None
    source: _ir.Value
    dest: _ir.Value
    inner_tiles: list[_ir.Value]
    outer_dims_perm: _Any
    inner_dims_pos: _Any
    static_inner_tiles: _Any
    def __init__(self, result: _ir.Type | None, source: _In, dest: _In, inner_dims_pos: _ir.Attribute | _Seq[int], inner_tiles: _Ins, static_inner_tiles: _ir.Attribute | _Seq[int], *, outer_dims_perm: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def unpack(result: _ir.Type | None, source: _In, dest: _In, inner_dims_pos: _ir.Attribute | _Seq[int], inner_tiles: _Ins, static_inner_tiles: _ir.Attribute | _Seq[int], *, outer_dims_perm: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class WinogradFilterTransformOp(_Op):
    """Takes a filter FHWC into Winograd's domain."""
    result: _ir.OpResult
    filter: _ir.Value
    output: _ir.Value
    fmr: _Any
    def __init__(self, filter: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def winograd_filter_transform(filter: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class WinogradInputTransformOp(_Op):
    """Cuts an input NHWC into overlapping tiles, and takes each into Winograd's domain."""
    result: _ir.OpResult
    input: _ir.Value
    output: _ir.Value
    fmr: _Any
    def __init__(self, input: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def winograd_input_transform(input: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class WinogradOutputTransformOp(_Op):
    """Takes the products of tiles out of Winograd's domain, and adds them to an output NHWF."""
    result: _ir.OpResult
    value: _ir.Value
    output: _ir.Value
    fmr: _Any
    def __init__(self, value: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def winograd_output_transform(value: _In, output: _In, fmr: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["IteratorTypeAttr", "IteratorType", "TypeFnAttr", "TypeFn", "ElementwiseKindAttr", "ElementwiseKind", "WinogradConv2DFmr", "GenericOp", "MapOp", "ReduceOp", "TransposeOp", "transpose", "BroadcastOp", "broadcast", "IndexOp", "index", "YieldOp", "yield_", "SoftmaxOp", "softmax", "DotOp", "dot", "MatvecOp", "matvec", "VecmatOp", "vecmat", "BatchMatvecOp", "batch_matvec", "BatchVecmatOp", "batch_vecmat", "Mmt4DOp", "mmt4d", "BatchMmt4DOp", "batch_mmt4d", "QuantizedMatmulOp", "quantized_matmul", "QuantizedBatchMatmulOp", "quantized_batch_matmul", "Conv1DOp", "conv_1d", "Conv2DOp", "conv_2d", "Conv3DOp", "conv_3d", "FillRng2DOp", "fill_rng_2d", "FillOp", "fill", "Conv1DNcwFcwOp", "conv_1d_ncw_fcw", "Conv1DNwcWcfOp", "conv_1d_nwc_wcf", "Conv2DNchwFchwOp", "conv_2d_nchw_fchw", "Conv2DNchwFchwQOp", "conv_2d_nchw_fchw_q", "Conv2DNgchwFgchwOp", "conv_2d_ngchw_fgchw", "Conv2DNgchwGfchwOp", "conv_2d_ngchw_gfchw", "Conv2DNgchwGfchwQOp", "conv_2d_ngchw_gfchw_q", "Conv2DNhwcFhwcOp", "conv_2d_nhwc_fhwc", "Conv2DNhwcFhwcQOp", "conv_2d_nhwc_fhwc_q", "Conv2DNhwcHwcfOp", "conv_2d_nhwc_hwcf", "Conv2DNhwcHwcfQOp", "conv_2d_nhwc_hwcf_q", "Conv2DNhwgcGfhwcOp", "conv_2d_nhwgc_gfhwc", "Conv2DNhwgcGfhwcQOp", "conv_2d_nhwgc_gfhwc_q", "Conv3DNcdhwFcdhwOp", "conv_3d_ncdhw_fcdhw", "Conv3DNdhwcDhwcfOp", "conv_3d_ndhwc_dhwcf", "Conv3DNdhwcDhwcfQOp", "conv_3d_ndhwc_dhwcf_q", "DepthwiseConv1DNcwCwOp", "depthwise_conv_1d_ncw_cw", "DepthwiseConv1DNwcWcOp", "depthwise_conv_1d_nwc_wc", "DepthwiseConv1DNwcWcmOp", "depthwise_conv_1d_nwc_wcm", "DepthwiseConv2DNchwChwOp", "depthwise_conv_2d_nchw_chw", "DepthwiseConv2DNhwcHwcOp", "depthwise_conv_2d_nhwc_hwc", "DepthwiseConv2DNhwcHwcQOp", "depthwise_conv_2d_nhwc_hwc_q", "DepthwiseConv2DNhwcHwcmOp", "depthwise_conv_2d_nhwc_hwcm", "DepthwiseConv2DNhwcHwcmQOp", "depthwise_conv_2d_nhwc_hwcm_q", "DepthwiseConv3DNcdhwCdhwOp", "depthwise_conv_3d_ncdhw_cdhw", "DepthwiseConv3DNdhwcDhwcOp", "depthwise_conv_3d_ndhwc_dhwc", "DepthwiseConv3DNdhwcDhwcmOp", "depthwise_conv_3d_ndhwc_dhwcm", "PoolingNchwMaxOp", "pooling_nchw_max", "PoolingNchwSumOp", "pooling_nchw_sum", "PoolingNcwMaxOp", "pooling_ncw_max", "PoolingNcwSumOp", "pooling_ncw_sum", "PoolingNdhwcMaxOp", "pooling_ndhwc_max", "PoolingNdhwcMinOp", "pooling_ndhwc_min", "PoolingNdhwcSumOp", "pooling_ndhwc_sum", "PoolingNhwcMaxOp", "pooling_nhwc_max", "PoolingNhwcMaxUnsignedOp", "pooling_nhwc_max_unsigned", "PoolingNhwcMinOp", "pooling_nhwc_min", "PoolingNhwcMinUnsignedOp", "pooling_nhwc_min_unsigned", "PoolingNhwcSumOp", "pooling_nhwc_sum", "PoolingNwcMaxOp", "pooling_nwc_max", "PoolingNwcMaxUnsignedOp", "pooling_nwc_max_unsigned", "PoolingNwcMinOp", "pooling_nwc_min", "PoolingNwcMinUnsignedOp", "pooling_nwc_min_unsigned", "PoolingNwcSumOp", "pooling_nwc_sum", "MatmulOp", "matmul", "BatchMatmulOp", "batch_matmul", "BatchReduceMatmulOp", "batch_reduce_matmul", "ContractOp", "contract", "ScaledContractOp", "scaled_contract", "CopyOp", "copy", "ElementwiseOp", "elementwise", "ExpOp", "exp", "LogOp", "log", "AbsOp", "abs", "CeilOp", "ceil", "FloorOp", "floor", "NegFOp", "negf", "ReciprocalOp", "reciprocal", "RoundOp", "round", "SqrtOp", "sqrt", "RsqrtOp", "rsqrt", "SquareOp", "square", "TanhOp", "tanh", "ErfOp", "erf", "AddOp", "add", "SubOp", "sub", "MulOp", "mul", "DivOp", "div", "DivUnsignedOp", "div_unsigned", "MaxOp", "max", "MinOp", "min", "PowFOp", "powf", "SelectOp", "select", "PackOp", "UnPackOp", "WinogradFilterTransformOp", "winograd_filter_transform", "WinogradInputTransformOp", "winograd_input_transform", "WinogradOutputTransformOp", "winograd_output_transform"]
