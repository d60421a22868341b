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

class AddressSpace(_enum.IntEnum):
    Zero = 0
    GM = 1
    MAT = 2
    LEFT = 3
    RIGHT = 4
    ACC = 5
    VEC = 6
    BIAS = 7
    SCALING = 8
class AddressSpaceAttr(_EnumAttr): ...

class BLayout(_enum.IntEnum):
    RowMajor = 0
    ColMajor = 1
class BLayoutAttr(_EnumAttr): ...

class SLayout(_enum.IntEnum):
    NoneBox = 0
    RowMajor = 1
    ColMajor = 2
class SLayoutAttr(_EnumAttr): ...

class PadValue(_enum.IntEnum):
    Null = 0
    Zero = 1
    Max = 2
    Min = 3
class PadValueAttr(_EnumAttr): ...

class CompactMode(_enum.IntEnum):
    Null = 0
    Normal = 1
    RowPlusOne = 2
class CompactModeAttr(_EnumAttr): ...

class Layout(_enum.IntEnum):
    ND = 0
    DN = 1
    NZ = 2
    MX_A_ZZ = 3
    MX_B_NN = 4
    MX_A_ND = 5
    MX_A_DN = 6
    MX_B_ND = 7
    MX_B_DN = 8
class LayoutAttr(_EnumAttr): ...

class ConvLayout(_enum.IntEnum):
    NC1HWC0 = 0
    NDC1HWC0 = 1
    FRACTAL_Z = 2
    FRACTAL_Z_3D = 3
    NCHW = 4
    NHWC = 5
    GNCHW = 6
    GNC1HWC0 = 7
    NCDHW = 8
class ConvLayoutAttr(_EnumAttr): ...

class FmatrixMode(_enum.IntEnum):
    FMATRIX_A_AUTO = 0
    FMATRIX_B_AUTO = 1
    FMATRIX_A_MANUAL = 2
    FMATRIX_B_MANUAL = 3
class FmatrixModeAttr(_EnumAttr): ...

class KernelKind(_enum.IntEnum):
    Cube = 0
    Vector = 1
class KernelKindAttr(_EnumAttr): ...

class FuncCoreType(_enum.IntEnum):
    AIC = 1
    AIV = 2
    MIX = 3
    AIC_OR_AIV = 4
class FuncCoreTypeAttr(_EnumAttr): ...

class ModuleCoreType(_enum.IntEnum):
    AIC = 1
    AIV = 2
    MIX = 3
class ModuleCoreTypeAttr(_EnumAttr): ...

class PIPE(_enum.IntEnum):
    PIPE_S = 0
    PIPE_V = 1
    PIPE_M = 2
    PIPE_MTE1 = 3
    PIPE_MTE2 = 4
    PIPE_MTE3 = 5
    PIPE_ALL = 6
    PIPE_MTE4 = 7
    PIPE_MTE5 = 8
    PIPE_V2 = 9
    PIPE_FIX = 10
    VIRTUAL_PIPE_MTE2_L1A = 11
    VIRTUAL_PIPE_MTE2_L1B = 12
    PIPE_NUM = 13
    PIPE_UNASSIGNED = 99
class PipeAttr(_EnumAttr): ...

class EVENT(_enum.IntEnum):
    EVENT_ID0 = 0
    EVENT_ID1 = 1
    EVENT_ID2 = 2
    EVENT_ID3 = 3
    EVENT_ID4 = 4
    EVENT_ID5 = 5
    EVENT_ID6 = 6
    EVENT_ID7 = 7
class EventAttr(_EnumAttr): ...

class SyncOpType(_enum.IntEnum):
    TLOAD = 0
    TSTORE_ACC = 1
    TSTORE_VEC = 2
    TMOV_M2L = 3
    TMOV_M2S = 4
    TMOV_M2B = 5
    TMOV_M2V = 6
    TMOV_V2M = 7
    TMATMUL = 8
    TVEC = 9
    TVECWAIT_EVENT = 10
class SyncOpTypeAttr(_EnumAttr): ...

class PipeEventType(_enum.IntEnum):
    TLOAD = 0
    TSTORE_ACC = 1
    TSTORE_VEC = 2
    TMOV_M2L = 3
    TMOV_M2S = 4
    TMOV_M2B = 5
    TMOV_M2V = 6
    TMOV_V2M = 7
    TMATMUL = 8
    TVEC = 9
    TVECWAIT_EVENT = 10
class PipeEventTypeAttr(_EnumAttr): ...

class FenceScope(_enum.IntEnum):
    LocalMemory = 0
    GM = 1
    All = 2
class FenceScopeAttr(_EnumAttr): ...

class SyncAllMode(_enum.IntEnum):
    Hard = 0
    Soft = 1
class SyncAllModeAttr(_EnumAttr): ...

class SyncCoreType(_enum.IntEnum):
    AivOnly = 0
    AicOnly = 1
    Mix = 2
class SyncCoreTypeAttr(_EnumAttr): ...

class PadMode(_enum.IntEnum):
    PadNull = 0
    PadFirstElem = 1
    PadValue = 2
class PadModeAttr(_EnumAttr): ...

class LoadCachePolicy(_enum.IntEnum):
    Default = 0
    L2Bypass = 1
class LoadCachePolicyAttr(_EnumAttr): ...

class LoadL2Hint(_enum.IntEnum):
    NormalFirstVictim = 0
    NormalLastVictim = 1
    NormalPersistent = 2
    NotAllocKeep = 4
    NotAllocClean = 5
    NotAllocDrop = 6
class LoadL2HintAttr(_EnumAttr): ...

class StoreL2Hint(_enum.IntEnum):
    NormalFirstVictim = 0
    NormalLastVictim = 1
    NormalPersistent = 2
    NotAllocClean = 4
class StoreL2HintAttr(_EnumAttr): ...

class StPhase(_enum.IntEnum):
    Unspecified = 0
    Partial = 2
    Final = 3
class StPhaseAttr(_EnumAttr): ...

class AtomicType(_enum.IntEnum):
    AtomicNone = 0
    AtomicAdd = 1
class AtomicTypeAttr(_EnumAttr): ...

class ReluPreMode(_enum.IntEnum):
    NoRelu = 0
    NormalRelu = 1
    ScalarRelu = 2
    VectorRelu = 3
    Pwl = 4
class ReluPreModeAttr(_EnumAttr): ...

class AccToVecMode(_enum.IntEnum):
    SingleModeVec0 = 0
    SingleModeVec1 = 1
    DualModeSplitM = 2
    DualModeSplitN = 3
class AccToVecModeAttr(_EnumAttr): ...

class TInsertMode(_enum.IntEnum):
    SPLIT2 = 2
    SPLIT4 = 3
class TInsertModeAttr(_EnumAttr): ...

class MaskPattern(_enum.IntEnum):
    P0101 = 1
    P1010 = 2
    P0001 = 3
    P0010 = 4
    P0100 = 5
    P1000 = 6
    P1111 = 7
class MaskPatternAttr(_EnumAttr): ...

class Coalesce(_enum.IntEnum):
    Row = 0
    Elem = 1
class CoalesceAttr(_EnumAttr): ...

class GatherOob(_enum.IntEnum):
    Undefined = 0
    Clamp = 1
    Wrap = 2
    Zero = 3
class GatherOobAttr(_EnumAttr): ...

class ScatterOob(_enum.IntEnum):
    Undefined = 0
    Skip = 1
    Clamp = 2
    Wrap = 3
class ScatterOobAttr(_EnumAttr): ...

class ScatterAtomicOp(_enum.IntEnum):
    None_ = 0
    Add = 1
    Max = 2
    Min = 3
class ScatterAtomicOpAttr(_EnumAttr): ...

class ScatterConflict(_enum.IntEnum):
    Default = 0
    Last = 1
class ScatterConflictAttr(_EnumAttr): ...

class CmpMode(_enum.IntEnum):
    EQ = 0
    NE = 1
    LT = 2
    LE = 3
    GT = 4
    GE = 5
class CmpModeAttr(_EnumAttr): ...

class RoundMode(_enum.IntEnum):
    NONE = 0
    RINT = 1
    ROUND = 2
    FLOOR = 3
    CEIL = 4
    TRUNC = 5
    ODD = 6
    CAST_RINT = 7
class RoundModeAttr(_EnumAttr): ...

class SaturationMode(_enum.IntEnum):
    ON = 0
    OFF = 1
class SaturationModeAttr(_EnumAttr): ...

class DivPrecision(_enum.IntEnum):
    Intrinsic = 0
    DiffCompensation = 1
    Precision1UlpFtzTrue = 2
    Precision0UlpFtzTrue = 3
    Precision0UlpFtzFalse = 4
    Precision1UlpFtzFalse = 5
class DivPrecisionAttr(_EnumAttr): ...

class ExpPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class ExpPrecisionAttr(_EnumAttr): ...

class LogPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class LogPrecisionAttr(_EnumAttr): ...

class RecipPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class RecipPrecisionAttr(_EnumAttr): ...

class RemPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class RemPrecisionAttr(_EnumAttr): ...

class RsqrtPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class RsqrtPrecisionAttr(_EnumAttr): ...

class SqrtPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class SqrtPrecisionAttr(_EnumAttr): ...

class FmodPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class FmodPrecisionAttr(_EnumAttr): ...

class PowPrecision(_enum.IntEnum):
    Default = 0
    HighPrecision = 1
class PowPrecisionAttr(_EnumAttr): ...

class AccPhase(_enum.IntEnum):
    Unspecified = 0
    Partial = 2
    Final = 3
class AccPhaseAttr(_EnumAttr): ...

class Tf32Mode(_enum.IntEnum):
    RoundEven = 0
    RoundAway = 1
class Tf32ModeAttr(_EnumAttr): ...

class QuantType(_enum.IntEnum):
    INT8_SYM = 0
    INT8_ASYM = 1
    MXFP8 = 2
    MXFP4_E2M1 = 3
class QuantTypeAttr(_EnumAttr): ...

class QuantScaleAlg(_enum.IntEnum):
    OCP = 0
    NV = 1
class QuantScaleAlgAttr(_EnumAttr): ...

class MxGroupAxis(_enum.IntEnum):
    Axis0 = 0
    Axis1 = 1
class MxGroupAxisAttr(_EnumAttr): ...

class VecStoreMode(_enum.IntEnum):
    ND = 0
    NZ = 1
class VecStoreModeAttr(_EnumAttr): ...

class PrintFormat(_enum.IntEnum):
    Width8Precision4 = 0
    Width8Precision2 = 1
    Width10Precision6 = 2
class PrintFormatAttr(_EnumAttr): ...

class IntSignedness(_enum.IntEnum):
    Signed = 0
    Unsigned = 1
class IntSignednessAttr(_EnumAttr): ...

class Saturation(_enum.IntEnum):
    Nosat = 0
    Sat = 1
class SaturationAttr(_EnumAttr): ...

class ScalarCmpPredicate(_enum.IntEnum):
    Eq = 0
    Ne = 1
    Lt = 2
    Le = 3
    Gt = 4
    Ge = 5
    False_ = 6
    Oeq = 7
    Ogt = 8
    Oge = 9
    Olt = 10
    Ole = 11
    One = 12
    Ord = 13
    Ueq = 14
    Ugt = 15
    Uge = 16
    Ult = 17
    Ule = 18
    Une = 19
    Uno = 20
    True_ = 21
class ScalarCmpPredicateAttr(_EnumAttr): ...

class NotifyOp(_enum.IntEnum):
    AtomicAdd = 0
    Set = 1
class NotifyOpAttr(_EnumAttr): ...

class WaitCmp(_enum.IntEnum):
    EQ = 0
    NE = 1
    GT = 2
    GE = 3
    LT = 4
    LE = 5
class WaitCmpAttr(_EnumAttr): ...

class ReduceOp(_enum.IntEnum):
    Sum = 0
    Max = 1
    Min = 2
class ReduceOpAttr(_EnumAttr): ...

class UrmaCqePolicy(_enum.IntEnum):
    NoCqe = 0
    OneCqe = 1
    Final = 2
class UrmaCqePolicyAttr(_EnumAttr): ...

class AsyncSubmitMode(_enum.IntEnum):
    Immediate = 0
    Defer = 1
    DeferAndSubmit = 2
class AsyncSubmitModeAttr(_EnumAttr): ...

class Overflow(_enum.IntFlag):
    None_ = 0
    Nsw = 1
    Nuw = 2
class OverflowAttr(_EnumAttr): ...

class FastMath(_enum.IntFlag):
    None_ = 0
    Reassoc = 1
    Nnan = 2
    Ninf = 4
    Nsz = 8
    Arcp = 16
    Contract = 32
    Afn = 64
    Fast = 127
class FastMathAttr(_EnumAttr): ...

class DmaEngine(_enum.IntEnum):
    Sdma = 0
    Urma = 1
    Rdma = 2

class FixpipeLayout(_enum.IntEnum):
    Nz2nd = 0
    Nz2dn = 1
    Nz2nz = 2

class FixpipeQuant(_enum.IntEnum):
    NoConvert = 0
    F32F16 = 1
    F32Bf16 = 2
    Req8Scalar = 3
    Req8Vec = 4
    Deqf16Scalar = 5
    Deqf16Vec = 6
    Qf322b8PreScalar = 7
    Qf322b8PreVec = 8
    Qf322f16PreScalar = 9
    Qf322bf16PreScalar = 10
    Qs322bf16PreScalar = 11
    Qs322bf16PreVec = 12
    Qf322hif8PreScalar = 13
    Qf322fp8PreScalar = 14

class FixpipeRelu(_enum.IntEnum):
    NoRelu = 0
    NormalRelu = 1

class FloatRoundingMode(_enum.IntEnum):
    ToNearestEven = 0
    Downward = 1
    Upward = 2
    TowardZero = 3
    ToNearestAway = 4
    ToOdd = 5
    Hybrid = 6

class TileBufType(_ir.Type):
    """A block of elements in an on-chip buffer, as in `!pto.tile_buf<vec, 16x32xf32, valid=?x?>`."""
    memory_space: _Any
    element_type: _ir.Type
    rows: int
    cols: int
    valid_rows: int
    valid_cols: int
    config: _Any
    @classmethod
    def get(cls, memory_space: _ir.Attribute | int | str, element_type: _ir.Type, rows: int, cols: int, valid_rows: int, valid_cols: int, config: _ir.Attribute | None = None, context: _ir.Context | None = None) -> _Self: ...

class MultiTileBufType(_ir.Type):
    """Tiles of one type that are used in turn, as in `!pto.multi_tile_buf<!pto.tile_buf<...>, count=2>`."""
    slot: _ir.Type
    count: int
    @classmethod
    def get(cls, slot: _ir.Type, count: int, context: _ir.Context | None = None) -> _Self: ...

class TensorViewType(_ir.Type):
    """A tensor in global memory. Its layout is a `#pto.layout` or a `#pto.conv_layout`."""
    shape: list[int]
    element_type: _ir.Type
    layout: _Any | None
    @classmethod
    def get(cls, shape: _Seq[int], element_type: _ir.Type, layout: _ir.Attribute | None = None, context: _ir.Context | None = None) -> _Self: ...

class PartitionTensorViewType(_ir.Type):
    """The part of a tensor that a load or a store covers."""
    shape: list[int]
    element_type: _ir.Type
    layout: _Any | None
    @classmethod
    def get(cls, shape: _Seq[int], element_type: _ir.Type, layout: _ir.Attribute | None = None, context: _ir.Context | None = None) -> _Self: ...

class TileType(_ir.Type):
    """A tile as a value, which no op takes."""
    shape: list[int]
    element_type: _ir.Type
    @classmethod
    def get(cls, shape: _Seq[int], element_type: _ir.Type, context: _ir.Context | None = None) -> _Self: ...

class HiF8Type(_ir.Type):
    """A float of 8 bits, with fewer digits away from 1."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class F8E8M0Type(_ir.Type):
    """A power of two, the scale of a microscaling format."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class F4E1M2x2Type(_ir.Type):
    """Two floats of 4 bits, each with 1 bit of exponent."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class F4E2M1x2Type(_ir.Type):
    """Two floats of 4 bits, each with 2 bits of exponent."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class HiF8x2Type(_ir.Type):
    """Two `!pto.hif8`s."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class BF16x2Type(_ir.Type):
    """Two `bf16`s."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class PipeType(_ir.Type):
    """A queue between cores."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class AsyncSessionType(_ir.Type):
    """A session of asynchronous transfers. The engine, if it is named, is `urma`."""
    engine: _Any | None
    @classmethod
    def get(cls, engine: _ir.Attribute | int | str | None = None, context: _ir.Context | None = None) -> _Self: ...

class AsyncEventType(_ir.Type):
    """The completion of an asynchronous transfer. The engine, if it is named, is `urma`."""
    engine: _Any | None
    @classmethod
    def get(cls, engine: _ir.Attribute | int | str | None = None, context: _ir.Context | None = None) -> _Self: ...

class PrefetchAsyncContextType(_ir.Type):
    """The state of asynchronous prefetches."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class DmaSessionType(_ir.Type):
    """A session of transfers by one engine."""
    engine: _Any
    @classmethod
    def get(cls, engine: _ir.Attribute | int | str, context: _ir.Context | None = None) -> _Self: ...

class PtrType(_ir.Type):
    """A pointer, as in `!pto.ptr<f32, gm>`. The buffers have the hardware's names, such as `ub`."""
    element_type: _ir.Type
    memory_space: _Any
    @classmethod
    def get(cls, element_type: _ir.Type, memory_space: _ir.Attribute | int | str | None = None, context: _ir.Context | None = None) -> _Self: ...

class LocalArrayType(_ir.Type):
    """An array on the scalar unit's stack, as in `!pto.local_array<4x8xi32>`."""
    shape: list[int]
    element_type: _ir.Type
    @classmethod
    def get(cls, shape: _Seq[int], element_type: _ir.Type, context: _ir.Context | None = None) -> _Self: ...

class StructType(_ir.Type):
    """A struct on the scalar unit's stack, as in `!pto.struct<i32, f32>`."""
    field_types: list[_ir.Type]
    @classmethod
    def get(cls, field_types: _Seq[_ir.Type], context: _ir.Context | None = None) -> _Self: ...

class EventIdArrayType(_ir.Type):
    """An array of event ids, as in `!pto.eventid_array<4>`."""
    size: int
    @classmethod
    def get(cls, size: int, context: _ir.Context | None = None) -> _Self: ...

class ConvTileBufType(_ir.Type):
    """An image or weights in mat, as in `!pto.conv_tile_buf<mat, 1x2x8x8x16xf16>`."""
    shape: list[int]
    element_type: _ir.Type
    buffer_size: int
    layout: _Any
    valid_shape: list[int]
    @classmethod
    def get(cls, shape: _Seq[int], element_type: _ir.Type, buffer_size: int, layout: _ir.Attribute | int | str, valid_shape: _Seq[int], context: _ir.Context | None = None) -> _Self: ...

class TileBufConfigAttr(_ir.Attribute):
    """How a tile's elements are laid out and padded."""
    blayout: _Any
    slayout: _Any
    s_fractal_size: int
    pad: _Any
    compact: _Any
    @classmethod
    def get(cls, blayout: _ir.Attribute | int | str | None = None, slayout: _ir.Attribute | int | str | None = None, s_fractal_size: int | None = None, pad: _ir.Attribute | int | str | None = None, compact: _ir.Attribute | int | str | None = None, context: _ir.Context | None = None) -> _Self: ...

class ConvTileConfigAttr(_ir.Attribute):
    """How `pto.timg2col` walks the image in a `!pto.conv_tile_buf`. The parameters are named as the hardware's registers."""
    fmap_h: int
    fmap_w: int
    pad_list: list[int]
    filter_h: int
    filter_w: int
    dilation_h: int
    dilation_w: int
    stride_h: int
    stride_w: int
    pad_value: _Any
    channel_size: int
    repeat_stride: int
    repeat_time: int
    repeat_mode: int
    dst_stride: int
    dst_mposition: int
    transpose: bool
    @classmethod
    def get(cls, fmap_h: int | None = None, fmap_w: int | None = None, pad_list: _Seq[int] | None = None, filter_h: int | None = None, filter_w: int | None = None, dilation_h: int | None = None, dilation_w: int | None = None, stride_h: int | None = None, stride_w: int | None = None, pad_value: _ir.Attribute | None = None, channel_size: int | None = None, repeat_stride: int | None = None, repeat_time: int | None = None, repeat_mode: int | None = None, dst_stride: int | None = None, dst_mposition: int | None = None, transpose: bool | None = None, context: _ir.Context | None = None) -> _Self: ...

class AccPushEpilogueAttr(_ir.Attribute):
    """What happens to an accumulator on its way through a queue."""
    layout: _Any
    quant: _Any
    relu: _Any
    @classmethod
    def get(cls, layout: _ir.Attribute | int | str, quant: _ir.Attribute | int | str, relu: _ir.Attribute | int | str, context: _ir.Context | None = None) -> _Self: ...

class AddPtrOp(_Op):
    """A pointer moved by a number of elements."""
    result: _ir.OpResult
    ptr: _ir.Value
    offset: _ir.Value
    def __init__(self, ptr: _In, offset: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addptr(ptr: _In, offset: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastPtrOp(_Op):
    """Converts between pointers into one memory, or between a pointer and its address."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def castptr(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PTOLoadOp(_Op):
    """Reads the element at an offset from a pointer."""
    value: _ir.OpResult
    ptr: _ir.Value
    offset: _ir.Value
    def __init__(self, value: _ir.Type, ptr: _In, offset: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def load(value: _ir.Type, ptr: _In, offset: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PTOStoreOp(_Op):
    """Writes the element at an offset from a pointer."""
    ptr: _ir.Value
    offset: _ir.Value
    value: _ir.Value
    def __init__(self, ptr: _In, offset: _In, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def store(ptr: _In, offset: _In, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> PTOStoreOp: ...

class MakeTensorViewOp(_Op):
    """Global memory seen as a tensor, with a size and a stride for each dimension."""
    result: _ir.OpResult
    ptr: _ir.Value
    shape: list[_ir.Value]
    strides: list[_ir.Value]
    layout: _Any
    def __init__(self, result: _ir.Type, ptr: _In, shape: _Ins, strides: _Ins, *, layout: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def make_tensor_view(result: _ir.Type, ptr: _In, shape: _Ins, strides: _Ins, *, layout: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PartitionViewOp(_Op):
    """The part of a view that one load or store covers."""
    result: _ir.OpResult
    source: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    def __init__(self, result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def partition_view(result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetTensorViewDimOp(_Op):
    """The size of a dimension."""
    result: _ir.OpResult
    tensor_view: _ir.Value
    dim_index: _ir.Value
    def __init__(self, tensor_view: _In, dim_index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_tensor_view_dim(tensor_view: _In, dim_index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetTensorViewStrideOp(_Op):
    """The stride of a dimension, in elements."""
    result: _ir.OpResult
    tensor_view: _ir.Value
    dim_index: _ir.Value
    def __init__(self, tensor_view: _In, dim_index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_tensor_view_stride(tensor_view: _In, dim_index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TensorViewAddrOp(_Op):
    """A pointer to the first element of a view."""
    dst: _ir.OpResult
    src: _ir.Value
    def __init__(self, dst: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tensor_view_addr(dst: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DeclareGlobalOp(_Op):
    """A view without memory, which `pto.talloc` or `pto.tpop` will give it."""
    entry: _ir.OpResult
    def __init__(self, entry: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def declare_global(entry: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AllocTileOp(_Op):
    """A new tile, at a given address or at one to be planned. Each valid size that the type leaves dynamic is an operand."""
    result: _ir.OpResult
    addr: _ir.Value | None
    valid_row: _ir.Value | None
    valid_col: _ir.Value | None
    config: _Any
    def __init__(self, result: _ir.Type, *, addr: _In | None = None, valid_row: _In | None = None, valid_col: _In | None = None, config: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloc_tile(result: _ir.Type, *, addr: _In | None = None, valid_row: _In | None = None, valid_col: _In | None = None, config: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AllocMultiTileOp(_Op):
    """Several tiles of one type, to be used in turn."""
    result: _ir.OpResult
    addr: _ir.Value | None
    valid_row: _ir.Value | None
    valid_col: _ir.Value | None
    def __init__(self, result: _ir.Type, *, addr: _In | None = None, valid_row: _In | None = None, valid_col: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloc_multi_tile(result: _ir.Type, *, addr: _In | None = None, valid_row: _In | None = None, valid_col: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MultiTileGetOp(_Op):
    """One of the tiles of a `pto.alloc_multi_tile`."""
    result: _ir.OpResult
    source: _ir.Value
    slot: _ir.Value
    def __init__(self, result: _ir.Type, source: _In, slot: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def multi_tile_get(result: _ir.Type, source: _In, slot: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DeclareTileOp(_Op):
    """A tile without memory, which `pto.tassign` or `pto.tpop` will give it."""
    tile: _ir.OpResult
    def __init__(self, tile: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def declare_tile(tile: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TAssignOp(_Op):
    """Moves a tile to an address, without its data."""
    result: _ir.OpResult
    tile: _ir.Value
    addr: _ir.Value
    def __init__(self, tile: _In, addr: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tassign(tile: _In, addr: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubViewOp(_Op):
    """A window of a tile, which shares its memory and its strides."""
    result: _ir.OpResult
    source: _ir.Value
    offsets: list[_ir.Value]
    valid_row: _ir.Value | None
    valid_col: _ir.Value | None
    sizes: _Any
    def __init__(self, source: _In, offsets: _Ins, sizes: _Any, *, valid_row: _In | None = None, valid_col: _In | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subview(source: _In, offsets: _Ins, sizes: _Any, *, valid_row: _In | None = None, valid_col: _In | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TReshapeOp(_Op):
    """The bytes of a tile, seen with another shape or element type."""
    result: _ir.OpResult
    src: _ir.Value
    def __init__(self, result: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def treshape(result: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitcastOp(_Op):
    """The bits of a tile, a number or a vector, seen with another element type."""
    result: _ir.OpResult
    src: _ir.Value
    def __init__(self, result: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitcast(result: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CopyTileDescriptorOp(_Op):
    """The same memory, with a valid region that can be set apart."""
    result: _ir.OpResult
    source: _ir.Value
    def __init__(self, source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def copy_tile_descriptor(source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SetValidShapeOp(_Op):
    """Changes the valid region of a tile whose type leaves it dynamic."""
    source: _ir.Value
    valid_row: _ir.Value
    valid_col: _ir.Value
    def __init__(self, source: _In, valid_row: _In, valid_col: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_validshape(source: _In, valid_row: _In, valid_col: _In, *, loc: _Loc = None, ip: _Ip = None) -> SetValidShapeOp: ...

class GetValidShapeOp(_Op):
    """The valid rows and columns of a tile."""
    valid_row: _ir.OpResult
    valid_col: _ir.OpResult
    source: _ir.Value
    def __init__(self, source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_validshape(source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class TileValidRowsOp(_Op):
    """The valid rows of a tile."""
    result: _ir.OpResult
    src: _ir.Value
    def __init__(self, src: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tile_valid_rows(src: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TileValidColsOp(_Op):
    """The valid columns of a tile."""
    result: _ir.OpResult
    src: _ir.Value
    def __init__(self, src: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tile_valid_cols(src: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TileBufAddrOp(_Op):
    """A pointer to the first element of a tile."""
    dst: _ir.OpResult
    src: _ir.Value
    def __init__(self, dst: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tile_buf_addr(dst: _ir.Type, src: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TLoadOp(_Op):
    """Copies a partition of global memory into a tile."""
    result: _ir.OpResult | None
    src: _ir.Value
    dst: _ir.Value
    pad_value: _ir.Value | None
    left_padding_num: _ir.Value | None
    right_padding_num: _ir.Value | None
    init_condition: _ir.Value | None
    offset: _ir.Value | None
    pad_mode: _Any
    init_out_buffer: _Any
    cache_policy: _Any
    l2_hint: _Any
    def __init__(self, result: _ir.Type | None, src: _In, dst: _In, *, pad_value: _In | None = None, left_padding_num: _In | None = None, right_padding_num: _In | None = None, init_condition: _In | None = None, offset: _In | None = None, pad_mode: _ir.Attribute | int | str | None = None, init_out_buffer: _ir.Attribute | float | None = None, cache_policy: _ir.Attribute | int | str | None = None, l2_hint: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tload(result: _ir.Type | None, src: _In, dst: _In, *, pad_value: _In | None = None, left_padding_num: _In | None = None, right_padding_num: _In | None = None, init_condition: _In | None = None, offset: _In | None = None, pad_mode: _ir.Attribute | int | str | None = None, init_out_buffer: _ir.Attribute | float | None = None, cache_policy: _ir.Attribute | int | str | None = None, l2_hint: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TPrefetchOp(_Op):
    """Brings a partition into the cache, by loading it into a tile."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tprefetch(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPrefetchOp: ...

class TStoreOp(_Op):
    """Copies a tile's valid region into a partition of global memory. An accumulator can be converted on the way, with a scale for each column (`fp`) or one for all."""
    result: _ir.OpResult | None
    src: _ir.Value
    dst: _ir.Value
    fp: _ir.Value | None
    preQuantScalar: _ir.Value | None
    stPhase: _Any
    atomicType: _Any
    reluPreMode: _Any
    l2_hint: _Any
    def __init__(self, result: _ir.Type | None, src: _In, dst: _In, *, fp: _In | None = None, preQuantScalar: _In | None = None, stPhase: _ir.Attribute | int | str | None = None, atomicType: _ir.Attribute | int | str | None = None, reluPreMode: _ir.Attribute | int | str | None = None, l2_hint: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tstore(result: _ir.Type | None, src: _In, dst: _In, *, fp: _In | None = None, pre_quant_scalar: _In | None = None, st_phase: _ir.Attribute | int | str | None = None, atomic_type: _ir.Attribute | int | str | None = None, relu_pre_mode: _ir.Attribute | int | str | None = None, l2_hint: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class MGatherOp(_Op):
    """Loads the rows or elements of global memory that `idx` names."""
    mem: _ir.Value
    idx: _ir.Value
    dst: _ir.Value
    scratch: _ir.Value | None
    coalesce: _Any
    gatherOob: _Any
    def __init__(self, mem: _In, idx: _In, dst: _In, coalesce: _ir.Attribute | int | str, *, scratch: _In | None = None, gatherOob: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mgather(mem: _In, idx: _In, dst: _In, coalesce: _ir.Attribute | int | str, *, scratch: _In | None = None, gather_oob: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> MGatherOp: ...

class MScatterOp(_Op):
    """Stores rows or elements to the places in global memory that `idx` names."""
    src: _ir.Value
    idx: _ir.Value
    mem: _ir.Value
    coalesce: _Any
    scatterAtomicOp: _Any
    scatterOob: _Any
    scatterConflict: _Any
    def __init__(self, src: _In, idx: _In, mem: _In, *, coalesce: _ir.Attribute | int | str | None = None, scatterAtomicOp: _ir.Attribute | int | str | None = None, scatterOob: _ir.Attribute | int | str | None = None, scatterConflict: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mscatter(src: _In, idx: _In, mem: _In, *, coalesce: _ir.Attribute | int | str | None = None, scatter_atomic_op: _ir.Attribute | int | str | None = None, scatter_oob: _ir.Attribute | int | str | None = None, scatter_conflict: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> MScatterOp: ...

class TMovOp(_Op):
    """Copies a tile to another buffer or layout. With `fp` in vec, it rearranges MX exponents into layout ZZ, and `fp` is its scratch."""
    result: _ir.OpResult | None
    src: _ir.Value
    dst: _ir.Value
    fp: _ir.Value | None
    preQuantScalar: _ir.Value | None
    accToVecMode: _Any
    reluPreMode: _Any
    stPhase: _Any
    grpAxis: _Any
    def __init__(self, result: _ir.Type | None, src: _In, dst: _In, *, fp: _In | None = None, preQuantScalar: _In | None = None, accToVecMode: _ir.Attribute | int | str | None = None, reluPreMode: _ir.Attribute | int | str | None = None, stPhase: _ir.Attribute | int | str | None = None, grpAxis: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmov(result: _ir.Type | None, src: _In, dst: _In, *, fp: _In | None = None, pre_quant_scalar: _In | None = None, acc_to_vec_mode: _ir.Attribute | int | str | None = None, relu_pre_mode: _ir.Attribute | int | str | None = None, st_phase: _ir.Attribute | int | str | None = None, grp_axis: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TExtractOp(_Op):
    """Copies the window of `src` that starts at a row and a column into `dst`."""
    src: _ir.Value
    indexRow: _ir.Value
    indexCol: _ir.Value
    dst: _ir.Value
    fp: _ir.Value | None
    preQuantScalar: _ir.Value | None
    accToVecMode: _Any
    reluPreMode: _Any
    def __init__(self, src: _In, indexRow: _In, indexCol: _In, dst: _In, *, fp: _In | None = None, preQuantScalar: _In | None = None, accToVecMode: _ir.Attribute | int | str | None = None, reluPreMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def textract(src: _In, index_row: _In, index_col: _In, dst: _In, *, fp: _In | None = None, pre_quant_scalar: _In | None = None, acc_to_vec_mode: _ir.Attribute | int | str | None = None, relu_pre_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TExtractOp: ...

class TInsertOp(_Op):
    """Copies `src` into the window of `dst` that starts at a row and a column."""
    src: _ir.Value
    indexRow: _ir.Value
    indexCol: _ir.Value
    dst: _ir.Value
    fp: _ir.Value | None
    preQuantScalar: _ir.Value | None
    accToVecMode: _Any
    reluPreMode: _Any
    tinsertMode: _Any
    def __init__(self, src: _In, indexRow: _In, indexCol: _In, dst: _In, *, fp: _In | None = None, preQuantScalar: _In | None = None, accToVecMode: _ir.Attribute | int | str | None = None, reluPreMode: _ir.Attribute | int | str | None = None, tinsertMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tinsert(src: _In, index_row: _In, index_col: _In, dst: _In, *, fp: _In | None = None, pre_quant_scalar: _In | None = None, acc_to_vec_mode: _ir.Attribute | int | str | None = None, relu_pre_mode: _ir.Attribute | int | str | None = None, tinsert_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TInsertOp: ...

class TFillPadOp(_Op):
    """Copies the valid region of `src`, and fills the rest of `dst` with its pad value."""
    src: _ir.Value
    dst: _ir.Value
    padValue: _Any
    def __init__(self, src: _In, dst: _In, *, padValue: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfillpad(src: _In, dst: _In, *, pad_value: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TFillPadOp: ...

class TAbsOp(_Op):
    """The absolute value of each element."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tabs(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAbsOp: ...

class TNegOp(_Op):
    """Each element negated."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tneg(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TNegOp: ...

class TNotOp(_Op):
    """Each element with its bits flipped."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tnot(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TNotOp: ...

class TReluOp(_Op):
    """The larger of each element and zero."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trelu(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TReluOp: ...

class TExpOp(_Op):
    """e to the power of each element."""
    src: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def texp(src: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TExpOp: ...

class TLogOp(_Op):
    """The natural logarithm of each element."""
    src: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tlog(src: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TLogOp: ...

class TSqrtOp(_Op):
    """The square root of each element."""
    src: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsqrt(src: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TSqrtOp: ...

class TRecipOp(_Op):
    """One divided by each element."""
    src: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trecip(src: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TRecipOp: ...

class TRsqrtOp(_Op):
    """One divided by the square root of each element. High precision needs `tmp`."""
    src: _ir.Value
    dst: _ir.Value
    tmp: _ir.Value | None
    precisionType: _Any
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trsqrt(src: _In, dst: _In, *, tmp: _In | None = None, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TRsqrtOp: ...

class TAddOp(_Op):
    """`src0 + src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tadd(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAddOp: ...

class TSubOp(_Op):
    """`src0 - src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsub(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TSubOp: ...

class TMulOp(_Op):
    """`src0 * src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmul(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMulOp: ...

class TMaxOp(_Op):
    """The larger of each pair of elements."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmax(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMaxOp: ...

class TMinOp(_Op):
    """The smaller of each pair of elements."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmin(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMinOp: ...

class TAddReluOp(_Op):
    """The larger of `src0 + src1` and zero."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def taddrelu(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAddReluOp: ...

class TAndOp(_Op):
    """`src0 & src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tand(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAndOp: ...

class TOrOp(_Op):
    """`src0 | src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tor(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TOrOp: ...

class TShlOp(_Op):
    """`src0 << src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tshl(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TShlOp: ...

class TShrOp(_Op):
    """`src0 >> src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tshr(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TShrOp: ...

class TPartAddOp(_Op):
    """The sum where both sources are valid, and the valid source elsewhere."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartadd(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartAddOp: ...

class TPartMulOp(_Op):
    """The product where both sources are valid, and the valid source elsewhere."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartmul(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartMulOp: ...

class TPartMaxOp(_Op):
    """The maximum where both sources are valid, and the valid source elsewhere."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartmax(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartMaxOp: ...

class TPartMinOp(_Op):
    """The minimum where both sources are valid, and the valid source elsewhere."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartmin(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartMinOp: ...

class TXorOp(_Op):
    """`src0 ^ src1`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def txor(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TXorOp: ...

class TPReluOp(_Op):
    """`src0` where it is positive, and `src0 * src1` elsewhere."""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tprelu(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TPReluOp: ...

class TDivOp(_Op):
    """`src0 / src1`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tdiv(src0: _In, src1: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TDivOp: ...

class TFModOp(_Op):
    """The remainder of `src0 / src1`, with the sign of `src0`."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfmod(src0: _In, src1: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TFModOp: ...

class TRemOp(_Op):
    """The remainder of `src0 / src1`, with the sign of `src1`."""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trem(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TRemOp: ...

class TPowOp(_Op):
    """`base` to the power of `exp`."""
    base: _ir.Value
    exp: _ir.Value
    dst: _ir.Value
    tmp: _ir.Value | None
    precisionType: _Any
    def __init__(self, base: _In, exp: _In, dst: _In, *, tmp: _In | None = None, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpow(base: _In, exp: _In, dst: _In, *, tmp: _In | None = None, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TPowOp: ...

class TAddCOp(_Op):
    """`src0 + src1 + src2`"""
    src0: _ir.Value
    src1: _ir.Value
    src2: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, src2: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def taddc(src0: _In, src1: _In, src2: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAddCOp: ...

class TSubCOp(_Op):
    """`src0 - src1 + src2`"""
    src0: _ir.Value
    src1: _ir.Value
    src2: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, src2: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsubc(src0: _In, src1: _In, src2: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TSubCOp: ...

class TAddSOp(_Op):
    """`src + scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tadds(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAddSOp: ...

class TSubSOp(_Op):
    """`src - scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsubs(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TSubSOp: ...

class TMaxSOp(_Op):
    """The larger of each element and `scalar`."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmaxs(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMaxSOp: ...

class TMinSOp(_Op):
    """The smaller of each element and `scalar`."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmins(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMinSOp: ...

class TFModSOp(_Op):
    """The remainder of `src / scalar`, with the sign of `src`."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfmods(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TFModSOp: ...

class TMulSOp(_Op):
    """`src0 * scalar`"""
    src0: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmuls(src0: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TMulSOp: ...

class TDivSOp(_Op):
    """The first operand divided by the second. Either is the tile, and the other the scalar."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src: _In, scalar: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tdivs(src: _In, scalar: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TDivSOp: ...

class TAndSOp(_Op):
    """`src & scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tands(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAndSOp: ...

class TOrSOp(_Op):
    """`src | scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tors(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TOrSOp: ...

class TShlSOp(_Op):
    """`src << scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tshls(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TShlSOp: ...

class TShrSOp(_Op):
    """`src >> scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tshrs(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TShrSOp: ...

class TXorSOp(_Op):
    """`src ^ scalar`"""
    src: _ir.Value
    scalar: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def txors(src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TXorSOp: ...

class TRemSOp(_Op):
    """The remainder of `src / scalar`, with the sign of `scalar`."""
    src: _ir.Value
    scalar: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trems(src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRemSOp: ...

class TPowSOp(_Op):
    """`src` to the power of `scalar`."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    tmp: _ir.Value | None
    precisionType: _Any
    def __init__(self, src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpows(src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TPowSOp: ...

class TLReluOp(_Op):
    """`src` where it is positive, and `src * slope` elsewhere."""
    src: _ir.Value
    slope: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, slope: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tlrelu(src: _In, slope: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TLReluOp: ...

class TAxpyOp(_Op):
    """Adds `src * scalar` to `dst`, which may hold f32 where `src` holds f16."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def taxpy(src: _In, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAxpyOp: ...

class TAddSCOp(_Op):
    """`src0 + scalar + src1`"""
    src0: _ir.Value
    scalar: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, scalar: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def taddsc(src0: _In, scalar: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TAddSCOp: ...

class TSubSCOp(_Op):
    """`src0 - scalar + src1`"""
    src0: _ir.Value
    scalar: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, scalar: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsubsc(src0: _In, scalar: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TSubSCOp: ...

class TCmpOp(_Op):
    """Compares two tiles, into a mask with one bit for each element."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    cmpMode: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, cmpMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcmp(src0: _In, src1: _In, dst: _In, *, cmp_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TCmpOp: ...

class TCmpSOp(_Op):
    """Compares a tile with a scalar, into a mask with one bit for each element."""
    src: _ir.Value
    scalar: _ir.Value
    dst: _ir.Value
    cmpMode: _Any
    def __init__(self, src: _In, scalar: _In, dst: _In, *, cmpMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcmps(src: _In, scalar: _In, dst: _In, *, cmp_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TCmpSOp: ...

class TSelOp(_Op):
    """`src0` where the mask's bit is set, and `src1` elsewhere."""
    mask: _ir.Value
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, mask: _In, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsel(mask: _In, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TSelOp: ...

class TPartSelOp(_Op):
    """Chooses as `pto.tsel` does where both sources are valid, and the valid source elsewhere."""
    mask: _ir.Value
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, mask: _In, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartsel(mask: _In, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TPartSelOp: ...

class TSelSOp(_Op):
    """`src` where the mask's bit is set, and `scalar` elsewhere."""
    mask: _ir.Value
    src: _ir.Value
    tmp: _ir.Value | None
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, mask: _In, src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsels(mask: _In, src: _In, scalar: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TSelSOp: ...

class TPartArgMaxOp(_Op):
    """Like `pto.tpartmax`, and keeps the index of each element chosen."""
    src0: _ir.Value
    src1: _ir.Value
    src0Idx: _ir.Value
    src1Idx: _ir.Value
    dst: _ir.Value
    dstIdx: _ir.Value
    def __init__(self, src0: _In, src1: _In, src0Idx: _In, src1Idx: _In, dst: _In, dstIdx: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartargmax(src0: _In, src1: _In, src0_idx: _In, src1_idx: _In, dst: _In, dst_idx: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartArgMaxOp: ...

class TPartArgMinOp(_Op):
    """Like `pto.tpartmin`, and keeps the index of each element chosen."""
    src0: _ir.Value
    src1: _ir.Value
    src0Idx: _ir.Value
    src1Idx: _ir.Value
    dst: _ir.Value
    dstIdx: _ir.Value
    def __init__(self, src0: _In, src1: _In, src0Idx: _In, src1Idx: _In, dst: _In, dstIdx: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpartargmin(src0: _In, src1: _In, src0_idx: _In, src1_idx: _In, dst: _In, dst_idx: _In, *, loc: _Loc = None, ip: _Ip = None) -> TPartArgMinOp: ...

class TExpandsOp(_Op):
    """Fills a tile with a scalar of its element type."""
    scalar: _ir.Value
    dst: _ir.Value
    def __init__(self, scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def texpands(scalar: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TExpandsOp: ...

class TCIOp(_Op):
    """Fills a tile with consecutive integers."""
    start: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    descending: _Any
    def __init__(self, start: _In, dst: _In, *, tmp: _In | None = None, descending: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tci(start: _In, dst: _In, *, tmp: _In | None = None, descending: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TCIOp: ...

class TTriOp(_Op):
    """Fills a tile with ones below (0) or above (1) a diagonal, and zeros elsewhere."""
    diagonal: _ir.Value
    dst: _ir.Value
    upperOrLower: _Any
    def __init__(self, diagonal: _In, dst: _In, *, upperOrLower: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ttri(diagonal: _In, dst: _In, *, upper_or_lower: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TTriOp: ...

class TRandomOp(_Op):
    """Fills a tile with random bits made from a key and a counter."""
    key0: _ir.Value
    key1: _ir.Value
    counter0: _ir.Value
    counter1: _ir.Value
    counter2: _ir.Value
    counter3: _ir.Value
    dst: _ir.Value
    rounds: _Any
    def __init__(self, key0: _In, key1: _In, counter0: _In, counter1: _In, counter2: _In, counter3: _In, dst: _In, *, rounds: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trandom(key0: _In, key1: _In, counter0: _In, counter1: _In, counter2: _In, counter3: _In, dst: _In, *, rounds: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TRandomOp: ...

class TSetValOp(_Op):
    """Writes one element of a tile."""
    dst: _ir.Value
    offset: _ir.Value
    val: _ir.Value
    def __init__(self, dst: _In, offset: _In, val: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsetval(dst: _In, offset: _In, val: _In, *, loc: _Loc = None, ip: _Ip = None) -> TSetValOp: ...

class TGetValOp(_Op):
    """Reads one element of a tile."""
    dst: _ir.OpResult
    src: _ir.Value
    offset: _ir.Value
    def __init__(self, dst: _ir.Type, src: _In, offset: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgetval(dst: _ir.Type, src: _In, offset: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TColExpandOp(_Op):
    """Fills each column with its first element in `src`."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpand(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandOp: ...

class TRowExpandOp(_Op):
    """Fills each row with its first element in `src`."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpand(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TRowExpandOp: ...

class TColExpandAddOp(_Op):
    """`src0[i, j] + src1[0, j]`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandadd(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandAddOp: ...

class TColExpandSubOp(_Op):
    """`src0[i, j] - src1[0, j]`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandsub(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandSubOp: ...

class TColExpandMulOp(_Op):
    """`src0[i, j] * src1[0, j]`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandmul(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandMulOp: ...

class TColExpandMaxOp(_Op):
    """`max(src0[i, j], src1[0, j])`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandmax(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandMaxOp: ...

class TColExpandMinOp(_Op):
    """`min(src0[i, j], src1[0, j])`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandmin(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandMinOp: ...

class TColExpandExpdifOp(_Op):
    """`exp(src0[i, j] - src1[0, j])`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpandexpdif(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColExpandExpdifOp: ...

class TColExpandDivOp(_Op):
    """`src0[i, j] / src1[0, j]`"""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolexpanddiv(src0: _In, src1: _In, dst: _In, *, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TColExpandDivOp: ...

class TRowExpandAddOp(_Op):
    """`src0[i, j] + src1[i, 0]`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandadd(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandAddOp: ...

class TRowExpandSubOp(_Op):
    """`src0[i, j] - src1[i, 0]`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandsub(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandSubOp: ...

class TRowExpandMulOp(_Op):
    """`src0[i, j] * src1[i, 0]`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandmul(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandMulOp: ...

class TRowExpandMaxOp(_Op):
    """`max(src0[i, j], src1[i, 0])`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandmax(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandMaxOp: ...

class TRowExpandMinOp(_Op):
    """`min(src0[i, j], src1[i, 0])`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandmin(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandMinOp: ...

class TRowExpandExpdifOp(_Op):
    """`exp(src0[i, j] - src1[i, 0])`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpandexpdif(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandExpdifOp: ...

class TRowExpandDivOp(_Op):
    """`src0[i, j] / src1[i, 0]`"""
    src0: _ir.Value
    src1: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    precisionType: _Any
    def __init__(self, src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, precisionType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowexpanddiv(src0: _In, src1: _In, dst: _In, *, tmp: _In | None = None, precision_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowExpandDivOp: ...

class TRowSumOp(_Op):
    """The sum of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowsum(src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowSumOp: ...

class TRowProdOp(_Op):
    """The product of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowprod(src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowProdOp: ...

class TRowMaxOp(_Op):
    """The largest element of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowmax(src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowMaxOp: ...

class TRowMinOp(_Op):
    """The smallest element of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowmin(src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowMinOp: ...

class TColMaxOp(_Op):
    """The largest element of each column."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolmax(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColMaxOp: ...

class TColMinOp(_Op):
    """The smallest element of each column."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolmin(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColMinOp: ...

class TColProdOp(_Op):
    """The product of each column."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolprod(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TColProdOp: ...

class TColSumOp(_Op):
    """The sum of each column. With `isBinary`, rows are added in pairs, in `tmp`."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    isBinary: _Any
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, isBinary: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolsum(src: _In, dst: _In, *, tmp: _In | None = None, is_binary: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TColSumOp: ...

class TRowArgMaxOp(_Op):
    """The index of the largest element of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dstIdx: _ir.Value
    dstVal: _ir.Value | None
    def __init__(self, src: _In, dstIdx: _In, *, tmp: _In | None = None, dstVal: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowargmax(src: _In, dst_idx: _In, *, tmp: _In | None = None, dst_val: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowArgMaxOp: ...

class TRowArgMinOp(_Op):
    """The index of the smallest element of each row."""
    src: _ir.Value
    tmp: _ir.Value | None
    dstIdx: _ir.Value
    dstVal: _ir.Value | None
    def __init__(self, src: _In, dstIdx: _In, *, tmp: _In | None = None, dstVal: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trowargmin(src: _In, dst_idx: _In, *, tmp: _In | None = None, dst_val: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TRowArgMinOp: ...

class TColArgMaxOp(_Op):
    """The index of the largest element of each column."""
    src: _ir.Value
    tmp: _ir.Value | None
    dstIdx: _ir.Value
    dstVal: _ir.Value | None
    def __init__(self, src: _In, dstIdx: _In, *, tmp: _In | None = None, dstVal: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolargmax(src: _In, dst_idx: _In, *, tmp: _In | None = None, dst_val: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TColArgMaxOp: ...

class TColArgMinOp(_Op):
    """The index of the smallest element of each column."""
    src: _ir.Value
    tmp: _ir.Value | None
    dstIdx: _ir.Value
    dstVal: _ir.Value | None
    def __init__(self, src: _In, dstIdx: _In, *, tmp: _In | None = None, dstVal: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcolargmin(src: _In, dst_idx: _In, *, tmp: _In | None = None, dst_val: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TColArgMinOp: ...

class THistogramOp(_Op):
    """Counts, for each row, the values of one byte of the elements whose higher bytes match `idx`."""
    src: _ir.Value
    idx: _ir.Value
    dst: _ir.Value
    byte: _Any
    def __init__(self, src: _In, idx: _In, dst: _In, *, byte: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def thistogram(src: _In, idx: _In, dst: _In, *, byte: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> THistogramOp: ...

class TTransOp(_Op):
    """Swaps rows and columns."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ttrans(src: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TTransOp: ...

class TConcatOp(_Op):
    """Puts the valid columns of `src1` after those of `src0`."""
    src0: _ir.Value
    src1: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tconcat(src0: _In, src1: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TConcatOp: ...

class TConcatidxOp(_Op):
    """Like `pto.tconcat`, with a length for each row of each source."""
    src0: _ir.Value
    src1: _ir.Value
    src0Idx: _ir.Value
    src1Idx: _ir.Value
    dst: _ir.Value
    def __init__(self, src0: _In, src1: _In, src0Idx: _In, src1Idx: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tconcatidx(src0: _In, src1: _In, src0_idx: _In, src1_idx: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TConcatidxOp: ...

class TInterleaveOp(_Op):
    """Alternates the elements of two tiles; the first half of each row goes to `dst0`."""
    src0: _ir.Value
    src1: _ir.Value
    dst0: _ir.Value
    dst1: _ir.Value
    def __init__(self, src0: _In, src1: _In, dst0: _In, dst1: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tinterleave(src0: _In, src1: _In, dst0: _In, dst1: _In, *, loc: _Loc = None, ip: _Ip = None) -> TInterleaveOp: ...

class TDeInterleaveOp(_Op):
    """Splits the rows of one or two tiles into their even and their odd elements."""
    srcs: list[_ir.Value]
    dsts: list[_ir.Value]
    def __init__(self, srcs: _Ins, dsts: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tdeinterleave(srcs: _Ins, dsts: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> TDeInterleaveOp: ...

class TGatherOp(_Op):
    """Picks elements by `indices` or by a mask pattern; or, with `kValue`, lists the indices of the elements that compare true, and counts them in `cdst`."""
    src: _ir.Value
    dst: _ir.Value
    cdst: _ir.Value | None
    indices: _ir.Value | None
    tmp: _ir.Value | None
    kValue: _ir.Value | None
    maskPattern: _Any
    axis: _Any
    cmpMode: _Any
    offset: _Any
    def __init__(self, src: _In, dst: _In, *, cdst: _In | None = None, indices: _In | None = None, tmp: _In | None = None, kValue: _In | None = None, maskPattern: _ir.Attribute | int | str | None = None, axis: _ir.Attribute | str | None = None, cmpMode: _ir.Attribute | int | str | None = None, offset: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgather(src: _In, dst: _In, *, cdst: _In | None = None, indices: _In | None = None, tmp: _In | None = None, k_value: _In | None = None, mask_pattern: _ir.Attribute | int | str | None = None, axis: _ir.Attribute | str | None = None, cmp_mode: _ir.Attribute | int | str | None = None, offset: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TGatherOp: ...

class TGatherBOp(_Op):
    """Picks blocks of 32 bytes by their byte offsets."""
    src: _ir.Value
    offsets: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, offsets: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgatherb(src: _In, offsets: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TGatherBOp: ...

class TScatterOp(_Op):
    """Spreads elements by `indexes` or by a mask pattern."""
    src: _ir.Value
    dst: _ir.Value
    indexes: _ir.Value | None
    axis: _Any
    maskPattern: _Any
    def __init__(self, src: _In, dst: _In, *, indexes: _In | None = None, axis: _ir.Attribute | str | None = None, maskPattern: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tscatter(src: _In, dst: _In, *, indexes: _In | None = None, axis: _ir.Attribute | str | None = None, mask_pattern: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TScatterOp: ...

class TSort32Op(_Op):
    """Sorts each run of 32 elements, into pairs of a value and its index."""
    src: _ir.Value
    idx: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    def __init__(self, src: _In, idx: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsort32(src: _In, idx: _In, dst: _In, *, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TSort32Op: ...

class TMrgSortOp(_Op):
    """Merges the sorted runs of `blockLen` in one tile four at a time, or merges two to four sorted tiles."""
    srcs: list[_ir.Value]
    blockLen: _ir.Value | None
    dsts: list[_ir.Value]
    tmp: _ir.Value | None
    excuted: _ir.Value | None
    exhausted: _Any
    def __init__(self, srcs: _Ins, dsts: _Ins, *, blockLen: _In | None = None, tmp: _In | None = None, excuted: _In | None = None, exhausted: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmrgsort(srcs: _Ins, dsts: _Ins, *, block_len: _In | None = None, tmp: _In | None = None, excuted: _In | None = None, exhausted: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TMrgSortOp: ...

class TCvtOp(_Op):
    """Converts each element to another type. The custom form writes `sat_mode` as `satmode`."""
    src: _ir.Value
    tmp: _ir.Value | None
    dst: _ir.Value
    rmode: _Any
    sat_mode: _Any
    def __init__(self, src: _In, dst: _In, *, tmp: _In | None = None, rmode: _ir.Attribute | int | str | None = None, sat_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tcvt(src: _In, dst: _In, *, tmp: _In | None = None, rmode: _ir.Attribute | int | str | None = None, sat_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TCvtOp: ...

class TQuantOp(_Op):
    """Quantizes f32 to 8-bit integers, with a scale and perhaps an offset for each row."""
    src: _ir.Value
    fp: _ir.Value
    offset: _ir.Value | None
    tmp: _ir.Value | None
    dst: _ir.Value
    quant_type: _Any
    def __init__(self, src: _In, fp: _In, dst: _In, quant_type: _ir.Attribute | int | str, *, offset: _In | None = None, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tquant(src: _In, fp: _In, dst: _In, quant_type: _ir.Attribute | int | str, *, offset: _In | None = None, tmp: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TQuantOp: ...

class TDequantOp(_Op):
    """`(src - offset) * scale`, with a scale and an offset for each row."""
    src: _ir.Value
    scale: _ir.Value
    offset: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, scale: _In, offset: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tdequant(src: _In, scale: _In, offset: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TDequantOp: ...

class TQuantMxOp(_Op):
    """Quantizes to a microscaling format, giving each group of 32 elements its exponent, its largest magnitude and its scale."""
    src: _ir.Value
    dst: _ir.Value
    exp: _ir.Value
    max: _ir.Value
    scaling: _ir.Value
    exp_zz: _ir.Value | None
    quant_type: _Any
    quantScaleAlg: _Any
    storeMode: _Any
    grpAxis: _Any
    interleave: _Any
    def __init__(self, src: _In, dst: _In, exp: _In, max: _In, scaling: _In, quant_type: _ir.Attribute | int | str, *, exp_zz: _In | None = None, quantScaleAlg: _ir.Attribute | int | str | None = None, storeMode: _ir.Attribute | int | str | None = None, grpAxis: _ir.Attribute | int | str | None = None, interleave: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tquant_mx(src: _In, dst: _In, exp: _In, max: _In, scaling: _In, quant_type: _ir.Attribute | int | str, *, exp_zz: _In | None = None, quant_scale_alg: _ir.Attribute | int | str | None = None, store_mode: _ir.Attribute | int | str | None = None, grp_axis: _ir.Attribute | int | str | None = None, interleave: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TQuantMxOp: ...

class TMatmulOp(_Op):
    """`lhs x rhs`"""
    result: _ir.OpResult | None
    lhs: _ir.Value
    rhs: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    tf32_mode: _Any
    def __init__(self, result: _ir.Type | None, lhs: _In, rhs: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul(result: _ir.Type | None, lhs: _In, rhs: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TMatmulAccOp(_Op):
    """`acc_in + lhs x rhs`"""
    result: _ir.OpResult | None
    acc_in: _ir.Value
    lhs: _ir.Value
    rhs: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    tf32_mode: _Any
    def __init__(self, result: _ir.Type | None, acc_in: _In, lhs: _In, rhs: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul_acc(result: _ir.Type | None, acc_in: _In, lhs: _In, rhs: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TMatmulBiasOp(_Op):
    """`a x b`, plus one row of `bias`."""
    result: _ir.OpResult | None
    a: _ir.Value
    b: _ir.Value
    bias: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    tf32_mode: _Any
    def __init__(self, result: _ir.Type | None, a: _In, b: _In, bias: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul_bias(result: _ir.Type | None, a: _In, b: _In, bias: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, tf32_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvOp(_Op):
    """`lhs x rhs`, where `lhs` is one row."""
    result: _ir.OpResult | None
    lhs: _ir.Value
    rhs: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, lhs: _In, rhs: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv(result: _ir.Type | None, lhs: _In, rhs: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvAccOp(_Op):
    """`acc_in + lhs x rhs`, where `lhs` is one row."""
    result: _ir.OpResult | None
    acc_in: _ir.Value
    lhs: _ir.Value
    rhs: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, acc_in: _In, lhs: _In, rhs: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv_acc(result: _ir.Type | None, acc_in: _In, lhs: _In, rhs: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvBiasOp(_Op):
    """`a x b + bias`, where `a` is one row."""
    result: _ir.OpResult | None
    a: _ir.Value
    b: _ir.Value
    bias: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, a: _In, b: _In, bias: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv_bias(result: _ir.Type | None, a: _In, b: _In, bias: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TMatmulMxOp(_Op):
    """`a x b`, each with a scale for every 32 elements."""
    result: _ir.OpResult | None
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul_mx(result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvMxOp(_Op):
    """Like `pto.tmatmul.mx`, where `a` is one row."""
    result: _ir.OpResult | None
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv_mx(result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TMatmulMxAccOp(_Op):
    """`c_in + a x b`, each factor with a scale for every 32 elements."""
    result: _ir.OpResult | None
    c_in: _ir.Value
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, c_in: _In, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul_mx_acc(result: _ir.Type | None, c_in: _In, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvMxAccOp(_Op):
    """Like `pto.tmatmul.mx.acc`, where `a` is one row."""
    result: _ir.OpResult | None
    c_in: _ir.Value
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, c_in: _In, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv_mx_acc(result: _ir.Type | None, c_in: _In, a: _In, a_scale: _In, b: _In, b_scale: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TMatmulMxBiasOp(_Op):
    """`a x b` plus one row of `bias`, each factor with a scale for every 32 elements."""
    result: _ir.OpResult | None
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    bias: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, bias: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tmatmul_mx_bias(result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, bias: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGemvMxBiasOp(_Op):
    """Like `pto.tmatmul.mx.bias`, where `a` is one row."""
    result: _ir.OpResult | None
    a: _ir.Value
    a_scale: _ir.Value
    b: _ir.Value
    b_scale: _ir.Value
    bias: _ir.Value
    dst: _ir.Value
    accPhase: _Any
    def __init__(self, result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, bias: _In, dst: _In, *, accPhase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tgemv_mx_bias(result: _ir.Type | None, a: _In, a_scale: _In, b: _In, b_scale: _In, bias: _In, dst: _In, *, acc_phase: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class TGetScaleAddrOp(_Op):
    """Binds `dst` to the place where the cube unit looks for the scales of `src`."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tget_scale_addr(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TGetScaleAddrOp: ...

class SetFmatrixOp(_Op):
    """Sets the size of the image and of its border."""
    src: _ir.Value
    fmatrixMode: _Any
    def __init__(self, src: _In, *, fmatrixMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_fmatrix(src: _In, *, fmatrix_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> SetFmatrixOp: ...

class SetImg2colRptOp(_Op):
    """Sets how `pto.timg2col` repeats."""
    src: _ir.Value
    fmatrixMode: _Any
    def __init__(self, src: _In, *, fmatrixMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_img2col_rpt(src: _In, *, fmatrix_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> SetImg2colRptOp: ...

class SetImg2colPaddingOp(_Op):
    """Sets the value of the border."""
    src: _ir.Value
    fmatrixMode: _Any
    def __init__(self, src: _In, *, fmatrixMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_img2col_padding(src: _In, *, fmatrix_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> SetImg2colPaddingOp: ...

class TImg2colOp(_Op):
    """Unfolds windows of an image into the rows of a left factor."""
    dst: _ir.Value
    src: _ir.Value
    posM: _ir.Value | None
    posK: _ir.Value | None
    fmatrixMode: _Any
    def __init__(self, dst: _In, src: _In, *, posM: _In | None = None, posK: _In | None = None, fmatrixMode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def timg2col(dst: _In, src: _In, *, pos_m: _In | None = None, pos_k: _In | None = None, fmatrix_mode: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TImg2colOp: ...

class SetFlagOp(_Op):
    """Raises a flag once `src_pipe` has finished its earlier ops."""
    src_pipe: _Any
    dst_pipe: _Any
    event_id: _Any
    def __init__(self, src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_flag(src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> SetFlagOp: ...

class WaitFlagOp(_Op):
    """Holds `dst_pipe` until a flag is raised, and lowers it."""
    src_pipe: _Any
    dst_pipe: _Any
    event_id: _Any
    def __init__(self, src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def wait_flag(src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> WaitFlagOp: ...

class SetFlagDynOp(_Op):
    """Like `pto.set_flag`, with the event id as an operand."""
    event_id: _ir.Value
    src_pipe: _Any
    dst_pipe: _Any
    def __init__(self, src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_flag_dyn(src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _In, *, loc: _Loc = None, ip: _Ip = None) -> SetFlagDynOp: ...

class WaitFlagDynOp(_Op):
    """Like `pto.wait_flag`, with the event id as an operand."""
    event_id: _ir.Value
    src_pipe: _Any
    dst_pipe: _Any
    def __init__(self, src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def wait_flag_dyn(src_pipe: _ir.Attribute | int | str, dst_pipe: _ir.Attribute | int | str, event_id: _In, *, loc: _Loc = None, ip: _Ip = None) -> WaitFlagDynOp: ...

class RecordEventOp(_Op):
    """Like `pto.set_flag`, between two kinds of op."""
    src_op: _Any
    dst_op: _Any
    event_id: _Any
    def __init__(self, src_op: _Any, dst_op: _Any, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def record_event(src_op: _Any, dst_op: _Any, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> RecordEventOp: ...

class WaitEventOp(_Op):
    """Like `pto.wait_flag`, between two kinds of op."""
    src_op: _Any
    dst_op: _Any
    event_id: _Any
    def __init__(self, src_op: _Any, dst_op: _Any, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def wait_event(src_op: _Any, dst_op: _Any, event_id: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> WaitEventOp: ...

class BarrierOp(_Op):
    """Lets a pipe, or all, finish its earlier ops before it starts later ones."""
    pipe: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def barrier(pipe: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> BarrierOp: ...

class BarrierSyncOp(_Op):
    """Like `pto.barrier`, for the pipe that runs a kind of op."""
    op_type: _Any
    def __init__(self, op_type: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def barrier_sync(op_type: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> BarrierSyncOp: ...

class TSyncOp(_Op):
    """Waits for the ops that produce its operands."""
    events: list[_ir.Value]
    def __init__(self, events: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tsync(events: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> TSyncOp: ...

class GetBufOp(_Op):
    """Holds a pipe until a buffer id is free, and takes it."""
    op_type: _Any
    buf_id: _Any
    mode: _Any
    def __init__(self, op_type: _Any, buf_id: _ir.Attribute | float, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_buf(op_type: _Any, buf_id: _ir.Attribute | float, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> GetBufOp: ...

class RlsBufOp(_Op):
    """Frees a buffer id once a pipe has finished its earlier ops."""
    op_type: _Any
    buf_id: _Any
    mode: _Any
    def __init__(self, op_type: _Any, buf_id: _ir.Attribute | float, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rls_buf(op_type: _Any, buf_id: _ir.Attribute | float, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> RlsBufOp: ...

class GetBufDynOp(_Op):
    """Like `pto.get_buf`, with the id as an operand."""
    buf_id: _ir.Value
    op_type: _Any
    mode: _Any
    def __init__(self, op_type: _Any, buf_id: _In, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_buf_dyn(op_type: _Any, buf_id: _In, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> GetBufDynOp: ...

class RlsBufDynOp(_Op):
    """Like `pto.rls_buf`, with the id as an operand."""
    buf_id: _ir.Value
    op_type: _Any
    mode: _Any
    def __init__(self, op_type: _Any, buf_id: _In, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rls_buf_dyn(op_type: _Any, buf_id: _In, *, mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> RlsBufDynOp: ...

class SyncSetOp(_Op):
    """Signals other cores once a pipe has finished its earlier ops."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    ffts_mode: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sync_set(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SyncSetOp: ...

class SyncWaitOp(_Op):
    """Holds a pipe until other cores have signalled."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    ffts_mode: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sync_wait(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SyncWaitOp: ...

class SetCrossBlockOp(_Op):
    """Signals the cores of the other blocks."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    ffts_mode: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_cross_block(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, ffts_mode: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SetCrossBlockOp: ...

class WaitCrossBlockOp(_Op):
    """Holds a pipe until the other blocks have signalled."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def wait_cross_block(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> WaitCrossBlockOp: ...

class SetIntraBlockOp(_Op):
    """Signals the other cores of this block."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_intra_block(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SetIntraBlockOp: ...

class WaitIntraBlockOp(_Op):
    """Holds a pipe until another core of this block has signalled."""
    event_id_dyn: _ir.Value | None
    pipe: _Any
    event_id: _Any
    def __init__(self, pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def wait_intra_block(pipe: _ir.Attribute | int | str, *, event_id_dyn: _In | None = None, event_id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> WaitIntraBlockOp: ...

class SetFFTsOp(_Op):
    """Says where in global memory the flags between cores are kept. Earlier releases took a memref."""
    ffts: _ir.Value
    def __init__(self, ffts: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_ffts(ffts: _In, *, loc: _Loc = None, ip: _Ip = None) -> SetFFTsOp: ...

class SyncAllOp(_Op):
    """Waits until all cores of a kind have come here."""
    gm_workspace: _ir.Value | None
    used_cores: _ir.Value | None
    mode: _Any
    core_type: _Any
    def __init__(self, mode: _ir.Attribute | int | str, core_type: _ir.Attribute | int | str, *, gm_workspace: _In | None = None, used_cores: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def syncall(mode: _ir.Attribute | int | str, core_type: _ir.Attribute | int | str, *, gm_workspace: _In | None = None, used_cores: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> SyncAllOp: ...

class FenceBarrierAllOp(_Op):
    """Makes earlier writes visible before later accesses."""
    scope: _Any
    def __init__(self, scope: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fence_barrier_all(scope: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> FenceBarrierAllOp: ...

class CmoCacheInvalidOp(_Op):
    """Writes back and drops the cache line at an address, or the whole data cache."""
    addr: _ir.Value | None
    space: _Any
    def __init__(self, space: _ir.Attribute | int | str, *, addr: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmo_cacheinvalid(space: _ir.Attribute | int | str, *, addr: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> CmoCacheInvalidOp: ...

class ReserveBufferOp(_Op):
    """Sets aside bytes of vec or mat for the slots of a queue, and gives their address."""
    addr: _ir.OpResult
    name: _Any
    size: _Any
    location: _Any
    autoAlloc: _Any
    base: _Any
    def __init__(self, name: _ir.Attribute | str, size: _ir.Attribute | float, location: _ir.Attribute | int | str, autoAlloc: _ir.Attribute | float, *, base: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reserve_buffer(name: _ir.Attribute | str, size: _ir.Attribute | float, location: _ir.Attribute | int | str, auto_alloc: _ir.Attribute | float, *, base: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ImportReservedBufferOp(_Op):
    """The address of a buffer that another function reserves."""
    addr: _ir.OpResult
    name: _Any
    peer_func: _Any
    def __init__(self, name: _ir.Attribute | str, peer_func: _ir.Attribute | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def import_reserved_buffer(name: _ir.Attribute | str, peer_func: _ir.Attribute | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AicInitializePipeOp(_Op):
    """Opens the cube core's end of a queue."""
    gm_slot_buffer: _ir.Value | None
    gm_slot_tensor: _ir.Value | None
    c2v_consumer_buf: _ir.Value | None
    v2c_consumer_buf: _ir.Value | None
    id: _Any
    dir_mask: _Any
    slot_size: _Any
    slot_num: _Any
    local_slot_num: _Any
    nosplit: _Any
    acc_push_epilogue: _Any
    def __init__(self, dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, *, gm_slot_buffer: _In | None = None, gm_slot_tensor: _In | None = None, c2v_consumer_buf: _In | None = None, v2c_consumer_buf: _In | None = None, id: _ir.Attribute | float | None = None, slot_num: _ir.Attribute | float | None = None, local_slot_num: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def aic_initialize_pipe(dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, *, gm_slot_buffer: _In | None = None, gm_slot_tensor: _In | None = None, c2v_consumer_buf: _In | None = None, v2c_consumer_buf: _In | None = None, id: _ir.Attribute | float | None = None, slot_num: _ir.Attribute | float | None = None, local_slot_num: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> AicInitializePipeOp: ...

class AivInitializePipeOp(_Op):
    """Opens a vector core's end of a queue."""
    gm_slot_buffer: _ir.Value | None
    gm_slot_tensor: _ir.Value | None
    c2v_consumer_buf: _ir.Value | None
    v2c_consumer_buf: _ir.Value | None
    id: _Any
    dir_mask: _Any
    slot_size: _Any
    slot_num: _Any
    local_slot_num: _Any
    nosplit: _Any
    acc_push_epilogue: _Any
    def __init__(self, dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, *, gm_slot_buffer: _In | None = None, gm_slot_tensor: _In | None = None, c2v_consumer_buf: _In | None = None, v2c_consumer_buf: _In | None = None, id: _ir.Attribute | float | None = None, slot_num: _ir.Attribute | float | None = None, local_slot_num: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def aiv_initialize_pipe(dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, *, gm_slot_buffer: _In | None = None, gm_slot_tensor: _In | None = None, c2v_consumer_buf: _In | None = None, v2c_consumer_buf: _In | None = None, id: _ir.Attribute | float | None = None, slot_num: _ir.Attribute | float | None = None, local_slot_num: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> AivInitializePipeOp: ...

class TAllocToAivOp(_Op):
    """The slot that the cube core fills next."""
    entry: _ir.OpResult
    id: _Any
    split: _Any
    def __init__(self, entry: _ir.Type, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def talloc_to_aiv(entry: _ir.Type, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TAllocToAicOp(_Op):
    """The slot that a vector core fills next."""
    entry: _ir.OpResult
    id: _Any
    split: _Any
    def __init__(self, entry: _ir.Type, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def talloc_to_aic(entry: _ir.Type, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TPushToAivOp(_Op):
    """Sends a tile or a slot to the vector cores: whole (`split` 0), or divided between them by rows (1, or 3 if odd) or by columns (2, or 4 if odd)."""
    tile: _ir.Value
    id: _Any
    split: _Any
    def __init__(self, tile: _In, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpush_to_aiv(tile: _In, split: _ir.Attribute | float, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TPushToAivOp: ...

class TPushToAicOp(_Op):
    """Sends a tile or a slot to the cube core."""
    tile: _ir.Value
    aiv_subblockid: _ir.Value | None
    id: _Any
    split: _Any
    def __init__(self, tile: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpush_to_aic(tile: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TPushToAicOp: ...

class TPopFromAicOp(_Op):
    """Waits for what the cube core sends next."""
    tile: _ir.OpResult
    valid_row: _ir.Value | None
    valid_col: _ir.Value | None
    aiv_subblockid: _ir.Value | None
    id: _Any
    split: _Any
    def __init__(self, tile: _ir.Type, split: _ir.Attribute | float, *, valid_row: _In | None = None, valid_col: _In | None = None, aiv_subblockid: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpop_from_aic(tile: _ir.Type, split: _ir.Attribute | float, *, valid_row: _In | None = None, valid_col: _In | None = None, aiv_subblockid: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TPopFromAivOp(_Op):
    """Waits for what the vector cores send next."""
    tile: _ir.OpResult
    valid_row: _ir.Value | None
    valid_col: _ir.Value | None
    id: _Any
    split: _Any
    def __init__(self, tile: _ir.Type, split: _ir.Attribute | float, *, valid_row: _In | None = None, valid_col: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpop_from_aiv(tile: _ir.Type, split: _ir.Attribute | float, *, valid_row: _In | None = None, valid_col: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TFreeFromAicOp(_Op):
    """Gives a slot back to the cube core."""
    entry: _ir.Value | None
    id: _Any
    split: _Any
    def __init__(self, split: _ir.Attribute | float, *, entry: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfree_from_aic(split: _ir.Attribute | float, *, entry: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TFreeFromAicOp: ...

class TFreeFromAivOp(_Op):
    """Gives a slot back to the vector cores."""
    entry: _ir.Value | None
    id: _Any
    split: _Any
    def __init__(self, split: _ir.Attribute | float, *, entry: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfree_from_aiv(split: _ir.Attribute | float, *, entry: _In | None = None, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> TFreeFromAivOp: ...

class SetQuantScalarOp(_Op):
    """Sets the scale with which later pushes to a queue quantize."""
    scale: _ir.Value
    id: _Any
    def __init__(self, scale: _In, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_quant_scalar(scale: _In, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SetQuantScalarOp: ...

class SetQuantVectorOp(_Op):
    """Sets the scale of each column with which later pushes to a queue quantize."""
    scaling_tile: _ir.Value
    id: _Any
    def __init__(self, scaling_tile: _In, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def set_quant_vector(scaling_tile: _In, *, id: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> SetQuantVectorOp: ...

class InitializeL2G2LPipeOp(_Op):
    """A queue whose slots are in global memory."""
    pipe: _ir.OpResult
    gm_addr: _ir.Value
    local_addr: _ir.Value | None
    peer_local_addr: _ir.Value | None
    dir_mask: _Any
    slot_size: _Any
    slot_num: _Any
    local_slot_num: _Any
    flag_base: _Any
    nosplit: _Any
    acc_push_epilogue: _Any
    def __init__(self, dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, slot_num: _ir.Attribute | float, gm_addr: _In, *, local_addr: _In | None = None, peer_local_addr: _In | None = None, local_slot_num: _ir.Attribute | float | None = None, flag_base: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def initialize_l2g2l_pipe(dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, slot_num: _ir.Attribute | float, gm_addr: _In, *, local_addr: _In | None = None, peer_local_addr: _In | None = None, local_slot_num: _ir.Attribute | float | None = None, flag_base: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class InitializeL2LPipeOp(_Op):
    """A queue whose slots are in the receiver's on-chip buffer."""
    pipe: _ir.OpResult
    local_addr: _ir.Value
    peer_local_addr: _ir.Value | None
    dir_mask: _Any
    slot_size: _Any
    slot_num: _Any
    flag_base: _Any
    nosplit: _Any
    acc_push_epilogue: _Any
    def __init__(self, dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, slot_num: _ir.Attribute | float, local_addr: _In, *, peer_local_addr: _In | None = None, flag_base: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def initialize_l2l_pipe(dir_mask: _ir.Attribute | float, slot_size: _ir.Attribute | float, slot_num: _ir.Attribute | float, local_addr: _In, *, peer_local_addr: _In | None = None, flag_base: _ir.Attribute | float | None = None, nosplit: _ir.Attribute | float | None = None, acc_push_epilogue: _Any | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TAllocOp(_Op):
    """Points `entry` at the slot of a queue to fill next."""
    entry: _ir.Value
    pipe_handle: _ir.Value
    split: _Any
    def __init__(self, entry: _In, pipe_handle: _In, split: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def talloc(entry: _In, pipe_handle: _In, split: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> TAllocOp: ...

class TPushOp(_Op):
    """Sends a tile or a slot through a queue."""
    tile: _ir.Value
    pipe_handle: _ir.Value
    aiv_subblockid: _ir.Value | None
    split: _Any
    def __init__(self, tile: _In, pipe_handle: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpush(tile: _In, pipe_handle: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TPushOp: ...

class TPopOp(_Op):
    """Waits for the next entry of a queue, and points `tile` at it."""
    tile: _ir.Value
    pipe_handle: _ir.Value
    aiv_subblockid: _ir.Value | None
    split: _Any
    def __init__(self, tile: _In, pipe_handle: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tpop(tile: _In, pipe_handle: _In, split: _ir.Attribute | float, *, aiv_subblockid: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TPopOp: ...

class TFreeOp(_Op):
    """Gives the slot that was popped last back to its queue."""
    entry: _ir.Value | None
    pipe_handle: _ir.Value
    split: _Any
    def __init__(self, pipe_handle: _In, split: _ir.Attribute | float, *, entry: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tfree(pipe_handle: _In, split: _ir.Attribute | float, *, entry: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TFreeOp: ...

class TPutOp(_Op):
    """Copies local memory to another device, through one or two tiles."""
    dst: _ir.Value
    src: _ir.Value
    ping: _ir.Value
    pong: _ir.Value | None
    atomicType: _Any
    def __init__(self, dst: _In, src: _In, ping: _In, *, pong: _In | None = None, atomicType: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tput(dst: _In, src: _In, ping: _In, *, pong: _In | None = None, atomic_type: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TPutOp: ...

class TGetOp(_Op):
    """Copies another device's memory to local memory, through one or two tiles."""
    dst: _ir.Value
    src: _ir.Value
    ping: _ir.Value
    pong: _ir.Value | None
    def __init__(self, dst: _In, src: _In, ping: _In, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tget(dst: _In, src: _In, ping: _In, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TGetOp: ...

class TBroadcastOp(_Op):
    """Copies `src` to each member of the group."""
    src: _ir.Value
    ping: _ir.Value
    pong: _ir.Value | None
    group: list[_ir.Value]
    root: _Any
    def __init__(self, src: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tbroadcast(src: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TBroadcastOp: ...

class CommTScatterOp(_Op):
    """Gives each member of the group its part of `src`."""
    src: _ir.Value
    ping: _ir.Value
    pong: _ir.Value | None
    group: list[_ir.Value]
    root: _Any
    def __init__(self, src: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tscatter(src: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> CommTScatterOp: ...

class CommTGatherOp(_Op):
    """Puts the data of all members of a group one after another."""
    dst: _ir.Value
    ping: _ir.Value
    pong: _ir.Value | None
    group: list[_ir.Value]
    root: _Any
    def __init__(self, dst: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tgather(dst: _In, ping: _In, group: _Ins, root: _ir.Attribute | float, *, pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> CommTGatherOp: ...

class TReduceOp(_Op):
    """Combines the data of all members of a group, element by element."""
    dst: _ir.Value
    acc: _ir.Value
    recvPing: _ir.Value
    recvPong: _ir.Value | None
    group: list[_ir.Value]
    reduceOp: _Any
    root: _Any
    def __init__(self, dst: _In, acc: _In, recvPing: _In, group: _Ins, reduceOp: _ir.Attribute | int | str, root: _ir.Attribute | float, *, recvPong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_treduce(dst: _In, acc: _In, recv_ping: _In, group: _Ins, reduce_op: _ir.Attribute | int | str, root: _ir.Attribute | float, *, recv_pong: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> TReduceOp: ...

class TNotifyOp(_Op):
    """Sets or adds to a signal on another device."""
    signal: _ir.Value
    value: _ir.Value
    notifyOp: _Any
    def __init__(self, signal: _In, value: _In, notifyOp: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tnotify(signal: _In, value: _In, notify_op: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> TNotifyOp: ...

class TWaitOp(_Op):
    """Waits until a signal compares true with a value."""
    signal: _ir.Value
    cmpValue: _ir.Value
    cmp: _Any
    def __init__(self, signal: _In, cmpValue: _In, cmp: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_twait(signal: _In, cmp_value: _In, cmp: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> TWaitOp: ...

class TTestOp(_Op):
    """Whether a signal compares true with a value now."""
    result: _ir.OpResult
    signal: _ir.Value
    cmpValue: _ir.Value
    cmp: _Any
    def __init__(self, signal: _In, cmpValue: _In, cmp: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_ttest(signal: _In, cmp_value: _In, cmp: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BuildAsyncSessionOp(_Op):
    """Opens a session of transfers that run beside the kernel."""
    session: _ir.OpResult
    scratch: _ir.Value
    workspace: _ir.Value
    sync_id: _Any
    block_bytes: _Any
    comm_block_offset: _Any
    queue_num: _Any
    channel_group_idx: _Any
    def __init__(self, scratch: _In, workspace: _In, *, sync_id: _ir.Attribute | float | None = None, block_bytes: _ir.Attribute | float | None = None, comm_block_offset: _ir.Attribute | float | None = None, queue_num: _ir.Attribute | float | None = None, channel_group_idx: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_build_async_session(scratch: _In, workspace: _In, *, sync_id: _ir.Attribute | float | None = None, block_bytes: _ir.Attribute | float | None = None, comm_block_offset: _ir.Attribute | float | None = None, queue_num: _ir.Attribute | float | None = None, channel_group_idx: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TPutAsyncOp(_Op):
    """Starts to copy contiguous local memory to another device."""
    event: _ir.OpResult
    dst: _ir.Value
    src: _ir.Value
    session: _ir.Value
    def __init__(self, dst: _In, src: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tput_async(dst: _In, src: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TGetAsyncOp(_Op):
    """Starts to copy another device's contiguous memory to local memory."""
    event: _ir.OpResult
    dst: _ir.Value
    src: _ir.Value
    session: _ir.Value
    def __init__(self, dst: _In, src: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tget_async(dst: _In, src: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class WaitAsyncEventOp(_Op):
    """Waits until a transfer has ended."""
    completed: _ir.OpResult
    event: _ir.Value
    session: _ir.Value
    def __init__(self, event: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_wait_async_event(event: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TestAsyncEventOp(_Op):
    """Whether a transfer has ended."""
    completed: _ir.OpResult
    event: _ir.Value
    session: _ir.Value
    def __init__(self, event: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_test_async_event(event: _In, session: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BuildUrmaSessionOp(_Op):
    """Opens a session of transfers between scattered and contiguous memory."""
    session: _ir.OpResult
    initOk: _ir.OpResult
    workspace: _ir.Value
    scratch: _ir.Value | None
    def __init__(self, session: _ir.Type, initOk: _ir.Type, workspace: _In, *, scratch: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_build_urma_session(session: _ir.Type, init_ok: _ir.Type, workspace: _In, *, scratch: _In | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class TPutAsyncGatherOp(_Op):
    """Starts to copy a list of local segments to contiguous memory on other devices."""
    event: _ir.OpResult
    postOk: _ir.OpResult
    destinations: _ir.Value | None
    destinationCount: _ir.Value | None
    segments: _ir.Value | None
    segmentCount: _ir.Value | None
    session: _ir.Value
    scratch: _ir.Value | None
    cqe_policy: _Any
    submit_mode: _Any
    batch_size: _Any
    def __init__(self, event: _ir.Type, postOk: _ir.Type, session: _In, *, destinations: _In | None = None, destinationCount: _In | None = None, segments: _In | None = None, segmentCount: _In | None = None, scratch: _In | None = None, cqe_policy: _ir.Attribute | int | str | None = None, submit_mode: _ir.Attribute | int | str | None = None, batch_size: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tput_async_gather(event: _ir.Type, post_ok: _ir.Type, session: _In, *, destinations: _In | None = None, destination_count: _In | None = None, segments: _In | None = None, segment_count: _In | None = None, scratch: _In | None = None, cqe_policy: _ir.Attribute | int | str | None = None, submit_mode: _ir.Attribute | int | str | None = None, batch_size: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class TGetAsyncScatterOp(_Op):
    """Starts to copy contiguous memory on other devices to a list of local segments."""
    event: _ir.OpResult
    postOk: _ir.OpResult
    sources: _ir.Value | None
    sourceCount: _ir.Value | None
    segments: _ir.Value | None
    segmentCount: _ir.Value | None
    session: _ir.Value
    scratch: _ir.Value | None
    cqe_policy: _Any
    submit_mode: _Any
    batch_size: _Any
    def __init__(self, event: _ir.Type, postOk: _ir.Type, session: _In, *, sources: _In | None = None, sourceCount: _In | None = None, segments: _In | None = None, segmentCount: _In | None = None, scratch: _In | None = None, cqe_policy: _ir.Attribute | int | str | None = None, submit_mode: _ir.Attribute | int | str | None = None, batch_size: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def comm_tget_async_scatter(event: _ir.Type, post_ok: _ir.Type, session: _In, *, sources: _In | None = None, source_count: _In | None = None, segments: _In | None = None, segment_count: _In | None = None, scratch: _In | None = None, cqe_policy: _ir.Attribute | int | str | None = None, submit_mode: _ir.Attribute | int | str | None = None, batch_size: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class MakePrefetchAsyncContextOp(_Op):
    """What `pto.tprefetch_async` works with."""
    ctx: _ir.OpResult
    workspace: _ir.Value
    def __init__(self, workspace: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def make_prefetch_async_context(workspace: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetPrefetchAsyncSessionOp(_Op):
    """The session with which to wait for a prefetch."""
    session: _ir.OpResult
    ctx: _ir.Value
    def __init__(self, ctx: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_prefetch_async_session(ctx: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TPrefetchAsyncOp(_Op):
    """Starts to bring contiguous memory into the cache."""
    event: _ir.OpResult
    src: _ir.Value
    ctx: _ir.Value
    def __init__(self, src: _In, ctx: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tprefetch_async(src: _In, ctx: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SessionInitOp(_Op):
    """Opens a session with an engine, from a template that the host has prepared."""
    session: _ir.OpResult
    template_gm: _ir.Value
    def __init__(self, session: _ir.Type, template_gm: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def session_init(session: _ir.Type, template_gm: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SdmaGmGmOp(_Op):
    """Starts to copy bytes within global memory, and gives the record of their completion."""
    cq_record: _ir.OpResult
    destination: _ir.Value
    source: _ir.Value
    nbytes: _ir.Value
    session: _ir.Value
    block_bytes: _Any
    channel_idx: _Any
    soft_put: _Any
    def __init__(self, cq_record: _ir.Type, destination: _In, source: _In, nbytes: _In, session: _In, *, block_bytes: _ir.Attribute | float | None = None, channel_idx: _ir.Attribute | float | None = None, soft_put: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sdma_gm_gm(cq_record: _ir.Type, destination: _In, source: _In, nbytes: _In, session: _In, *, block_bytes: _ir.Attribute | float | None = None, channel_idx: _ir.Attribute | float | None = None, soft_put: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SectionCubeOp(_Op):
    """Ops for the cube core."""
    body: _ir.Region
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def section_cube(*, loc: _Loc = None, ip: _Ip = None) -> SectionCubeOp: ...

class SectionVectorOp(_Op):
    """Ops for the vector cores."""
    body: _ir.Region
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def section_vector(*, loc: _Loc = None, ip: _Ip = None) -> SectionVectorOp: ...

class GetBlockIdxOp(_Op):
    """Which block of the launch this is."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_block_idx(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetBlockNumOp(_Op):
    """How many blocks the launch has."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_block_num(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetSubBlockIdxOp(_Op):
    """Which of its block's vector cores this is."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_subblock_idx(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetSubBlockNumOp(_Op):
    """How many vector cores a block has."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_subblock_num(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GetL2CacheOffsetOp(_Op):
    """What to add to an address so that a load bypasses the L2 cache."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_l2_cache_offset(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TrapOp(_Op):
    """Stops the kernel."""
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trap(*, loc: _Loc = None, ip: _Ip = None) -> TrapOp: ...

class AssertOp(_Op):
    """Stops the kernel unless a condition holds."""
    condition: _ir.Value
    message: _Any
    def __init__(self, condition: _In, *, message: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def assert_(condition: _In, *, message: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> AssertOp: ...

class PrintOp(_Op):
    """Prints a scalar, as `printf` would."""
    scalar: _ir.Value
    format: _Any
    def __init__(self, format: _ir.Attribute | str, scalar: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def print_(format: _ir.Attribute | str, scalar: _In, *, loc: _Loc = None, ip: _Ip = None) -> PrintOp: ...

class TPrintOp(_Op):
    """Prints a tile or a partition. A tile outside vec goes through `tmp` in global memory."""
    src: _ir.Value
    tmp: _ir.Value | None
    printFormat: _Any
    def __init__(self, src: _In, *, tmp: _In | None = None, printFormat: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tprint(src: _In, *, tmp: _In | None = None, print_format: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> TPrintOp: ...

class TensorDumpOp(_Op):
    """Writes a tile's valid region to global memory, after a header that describes it."""
    src: _ir.Value
    dst: _ir.Value
    def __init__(self, src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tdump(src: _In, dst: _In, *, loc: _Loc = None, ip: _Ip = None) -> TensorDumpOp: ...

class DeclareLocalArrayOp(_Op):
    """A new array of scalars."""
    array: _ir.OpResult
    def __init__(self, array: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def declare_local_array(array: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LocalArrayGetOp(_Op):
    """Reads an element of an array."""
    result: _ir.OpResult
    array: _ir.Value
    indices: list[_ir.Value]
    def __init__(self, result: _ir.Type, array: _In, indices: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def local_array_get(result: _ir.Type, array: _In, indices: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LocalArraySetOp(_Op):
    """Writes an element of an array."""
    array: _ir.Value
    indices: list[_ir.Value]
    value: _ir.Value
    def __init__(self, array: _In, indices: _Ins, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def local_array_set(array: _In, indices: _Ins, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> LocalArraySetOp: ...

class DeclareEventIdArrayOp(_Op):
    """A new array of event ids, for flags that are chosen as the kernel runs."""
    array: _ir.OpResult
    def __init__(self, array: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def declare_eventid_array(array: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class EventIdArrayGetOp(_Op):
    """Reads an event id."""
    result: _ir.OpResult
    array: _ir.Value
    index: _ir.Value
    def __init__(self, array: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def eventid_array_get(array: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class EventIdArraySetOp(_Op):
    """Writes an event id."""
    array: _ir.Value
    index: _ir.Value
    value: _ir.Value
    def __init__(self, array: _In, index: _In, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def eventid_array_set(array: _In, index: _In, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> EventIdArraySetOp: ...

class DeclareStructOp(_Op):
    """A new struct, which lives until its block ends."""
    s: _ir.OpResult
    def __init__(self, s: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def declare_struct(s: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class StructGetOp(_Op):
    """Reads the scalar at a path of field numbers."""
    value: _ir.OpResult
    s: _ir.Value
    path: _Any
    def __init__(self, value: _ir.Type, s: _In, path: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def struct_get(value: _ir.Type, s: _In, path: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class StructSetOp(_Op):
    """Writes the scalar at a path of field numbers."""
    s: _ir.Value
    value: _ir.Value
    path: _Any
    def __init__(self, s: _In, path: _ir.Attribute | _Seq[int], value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def struct_set(s: _In, path: _ir.Attribute | _Seq[int], value: _In, *, loc: _Loc = None, ip: _Ip = None) -> StructSetOp: ...

class ConstantOp(_Op):
    """A number, or a vector of them."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, value: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def constant(value: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddIOp(_Op):
    """`lhs + rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addi(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubIOp(_Op):
    """`lhs - rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subi(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulIOp(_Op):
    """`lhs * rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def muli(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShlOp(_Op):
    """`lhs << rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shl(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivIOp(_Op):
    """`lhs / rhs`, rounded toward zero."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divi(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorDivOp(_Op):
    """`lhs / rhs`, rounded down."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floordiv(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilDivOp(_Op):
    """`lhs / rhs`, rounded up."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceildiv(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemIOp(_Op):
    """The remainder of `pto.divi`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remi(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxIOp(_Op):
    """The larger integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxi(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinIOp(_Op):
    """The smaller integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mini(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShrOp(_Op):
    """`lhs >> rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shr(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AndOp(_Op):
    """`lhs & rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def and_(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class OrOp(_Op):
    """`lhs | rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def or_(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class XorOp(_Op):
    """`lhs ^ rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def xor(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddUIExtendedOp(_Op):
    """An unsigned sum and its carry."""
    sum: _ir.OpResult
    overflow: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addui_extended(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class MulExtendedOp(_Op):
    """Both halves of a product."""
    low: _ir.OpResult
    high: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    signedness: _Any
    def __init__(self, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mul_extended(lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class NegIOp(_Op):
    """An integer negated."""
    result: _ir.OpResult
    value: _ir.Value
    overflowFlags: _Any
    def __init__(self, value: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def negi(value: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AbsIOp(_Op):
    """The absolute value of an integer."""
    result: _ir.OpResult
    value: _ir.Value
    signedness: _Any
    def __init__(self, value: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def absi(value: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddFOp(_Op):
    """`lhs + rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubFOp(_Op):
    """`lhs - rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulFOp(_Op):
    """`lhs * rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mulf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemFOp(_Op):
    """The remainder of `lhs / rhs`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxFOp(_Op):
    """The larger float; a number beats NaN."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinFOp(_Op):
    """The smaller float; a number beats NaN."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaximumOp(_Op):
    """The larger float, or NaN if either is."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maximum(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinimumOp(_Op):
    """The smaller float, or NaN if either is."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minimum(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivFOp(_Op):
    """`lhs / rhs`"""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    precisionType: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, precisionType: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, precision_type: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class NegFOp(_Op):
    """A float negated."""
    result: _ir.OpResult
    value: _ir.Value
    fastmath: _Any
    def __init__(self, value: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def negf(value: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AbsFOp(_Op):
    """The absolute value of a float."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def absf(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilOp(_Op):
    """Rounds up."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceil(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorOp(_Op):
    """Rounds down."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floor(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RintOp(_Op):
    """Rounds to the nearest, and ties to even."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rint(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RoundOp(_Op):
    """Rounds to the nearest, and ties away from zero."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def round(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExpOp(_Op):
    """e to the power of `value`."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogOp(_Op):
    """The natural logarithm."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SqrtOp(_Op):
    """The square root."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sqrt(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SinOp(_Op):
    """The sine."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sin(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CosOp(_Op):
    """The cosine."""
    result: _ir.OpResult
    value: _ir.Value
    def __init__(self, value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cos(value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PowOp(_Op):
    """`lhs` to the power of `rhs`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pow(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FmaOp(_Op):
    """`lhs * rhs + acc`, rounded once."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    acc: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, acc: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fma(lhs: _In, rhs: _In, acc: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CmpIOp(_Op):
    """Compares integers."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    predicate: _Any
    signedness: _Any
    def __init__(self, predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmpi(predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, signedness: _ir.Attribute | int | str, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CmpFOp(_Op):
    """Compares floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    predicate: _Any
    fastmath: _Any
    def __init__(self, predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmpf(predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SelectOp(_Op):
    """One of two values."""
    result: _ir.OpResult
    condition: _ir.Value
    true_value: _ir.Value
    false_value: _ir.Value
    def __init__(self, condition: _In, true_value: _In, false_value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def select(condition: _In, true_value: _In, false_value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtIOp(_Op):
    """Widens an integer."""
    dst: _ir.OpResult
    src: _ir.Value
    signedness: _Any
    def __init__(self, dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exti(dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TruncIOp(_Op):
    """Narrows an integer."""
    dst: _ir.OpResult
    src: _ir.Value
    overflowFlags: _Any
    def __init__(self, dst: _ir.Type, src: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trunci(dst: _ir.Type, src: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IndexCastOp(_Op):
    """Converts between `index` and an integer."""
    dst: _ir.OpResult
    src: _ir.Value
    signedness: _Any
    def __init__(self, dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def index_cast(dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FToFOp(_Op):
    """Converts between float formats."""
    dst: _ir.OpResult
    src: _ir.Value
    roundingmode: _Any
    fastmath: _Any
    saturation: _Any
    def __init__(self, dst: _ir.Type, src: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ftof(dst: _ir.Type, src: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FToIOp(_Op):
    """Converts a float to an integer."""
    dst: _ir.OpResult
    src: _ir.Value
    signedness: _Any
    roundingmode: _Any
    saturation: _Any
    def __init__(self, dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, roundingmode: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ftoi(dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, roundingmode: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IToFOp(_Op):
    """Converts an integer to a float."""
    dst: _ir.OpResult
    src: _ir.Value
    signedness: _Any
    roundingmode: _Any
    saturation: _Any
    def __init__(self, dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, roundingmode: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def itof(dst: _ir.Type, src: _In, signedness: _ir.Attribute | int | str, *, roundingmode: _ir.Attribute | int | str | None = None, saturation: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["AddressSpaceAttr", "AddressSpace", "BLayoutAttr", "BLayout", "SLayoutAttr", "SLayout", "PadValueAttr", "PadValue", "CompactModeAttr", "CompactMode", "LayoutAttr", "Layout", "ConvLayoutAttr", "ConvLayout", "FmatrixModeAttr", "FmatrixMode", "KernelKindAttr", "KernelKind", "FuncCoreTypeAttr", "FuncCoreType", "ModuleCoreTypeAttr", "ModuleCoreType", "PipeAttr", "PIPE", "EventAttr", "EVENT", "SyncOpTypeAttr", "SyncOpType", "PipeEventTypeAttr", "PipeEventType", "FenceScopeAttr", "FenceScope", "SyncAllModeAttr", "SyncAllMode", "SyncCoreTypeAttr", "SyncCoreType", "PadModeAttr", "PadMode", "LoadCachePolicyAttr", "LoadCachePolicy", "LoadL2HintAttr", "LoadL2Hint", "StoreL2HintAttr", "StoreL2Hint", "StPhaseAttr", "StPhase", "AtomicTypeAttr", "AtomicType", "ReluPreModeAttr", "ReluPreMode", "AccToVecModeAttr", "AccToVecMode", "TInsertModeAttr", "TInsertMode", "MaskPatternAttr", "MaskPattern", "CoalesceAttr", "Coalesce", "GatherOobAttr", "GatherOob", "ScatterOobAttr", "ScatterOob", "ScatterAtomicOpAttr", "ScatterAtomicOp", "ScatterConflictAttr", "ScatterConflict", "CmpModeAttr", "CmpMode", "RoundModeAttr", "RoundMode", "SaturationModeAttr", "SaturationMode", "DivPrecisionAttr", "DivPrecision", "ExpPrecisionAttr", "ExpPrecision", "LogPrecisionAttr", "LogPrecision", "RecipPrecisionAttr", "RecipPrecision", "RemPrecisionAttr", "RemPrecision", "RsqrtPrecisionAttr", "RsqrtPrecision", "SqrtPrecisionAttr", "SqrtPrecision", "FmodPrecisionAttr", "FmodPrecision", "PowPrecisionAttr", "PowPrecision", "AccPhaseAttr", "AccPhase", "Tf32ModeAttr", "Tf32Mode", "QuantTypeAttr", "QuantType", "QuantScaleAlgAttr", "QuantScaleAlg", "MxGroupAxisAttr", "MxGroupAxis", "VecStoreModeAttr", "VecStoreMode", "PrintFormatAttr", "PrintFormat", "IntSignednessAttr", "IntSignedness", "SaturationAttr", "Saturation", "ScalarCmpPredicateAttr", "ScalarCmpPredicate", "NotifyOpAttr", "NotifyOp", "WaitCmpAttr", "WaitCmp", "ReduceOpAttr", "ReduceOp", "UrmaCqePolicyAttr", "UrmaCqePolicy", "AsyncSubmitModeAttr", "AsyncSubmitMode", "OverflowAttr", "Overflow", "FastMathAttr", "FastMath", "DmaEngine", "FixpipeLayout", "FixpipeQuant", "FixpipeRelu", "FloatRoundingMode", "MultiTileBufType", "HiF8Type", "F8E8M0Type", "F4E1M2x2Type", "F4E2M1x2Type", "HiF8x2Type", "BF16x2Type", "PipeType", "PrefetchAsyncContextType", "DmaSessionType", "PtrType", "LocalArrayType", "StructType", "EventIdArrayType", "AccPushEpilogueAttr", "AddPtrOp", "addptr", "CastPtrOp", "castptr", "PTOLoadOp", "load", "PTOStoreOp", "store", "MakeTensorViewOp", "make_tensor_view", "GetTensorViewDimOp", "get_tensor_view_dim", "GetTensorViewStrideOp", "get_tensor_view_stride", "TensorViewAddrOp", "tensor_view_addr", "DeclareGlobalOp", "declare_global", "AllocTileOp", "alloc_tile", "AllocMultiTileOp", "alloc_multi_tile", "MultiTileGetOp", "multi_tile_get", "DeclareTileOp", "declare_tile", "TAssignOp", "tassign", "SubViewOp", "subview", "TReshapeOp", "treshape", "BitcastOp", "bitcast", "CopyTileDescriptorOp", "copy_tile_descriptor", "SetValidShapeOp", "set_validshape", "GetValidShapeOp", "get_validshape", "TileValidRowsOp", "tile_valid_rows", "TileValidColsOp", "tile_valid_cols", "TileBufAddrOp", "tile_buf_addr", "TLoadOp", "tload", "TPrefetchOp", "tprefetch", "TStoreOp", "tstore", "MGatherOp", "mgather", "MScatterOp", "mscatter", "TMovOp", "tmov", "TExtractOp", "textract", "TInsertOp", "tinsert", "TFillPadOp", "tfillpad", "TAbsOp", "tabs", "TNegOp", "tneg", "TNotOp", "tnot", "TReluOp", "trelu", "TExpOp", "texp", "TLogOp", "tlog", "TSqrtOp", "tsqrt", "TRecipOp", "trecip", "TRsqrtOp", "trsqrt", "TAddOp", "tadd", "TSubOp", "tsub", "TMulOp", "tmul", "TMaxOp", "tmax", "TMinOp", "tmin", "TAddReluOp", "taddrelu", "TAndOp", "tand", "TOrOp", "tor", "TShlOp", "tshl", "TShrOp", "tshr", "TPartAddOp", "tpartadd", "TPartMulOp", "tpartmul", "TPartMaxOp", "tpartmax", "TPartMinOp", "tpartmin", "TXorOp", "txor", "TPReluOp", "tprelu", "TDivOp", "tdiv", "TFModOp", "tfmod", "TRemOp", "trem", "TPowOp", "tpow", "TAddCOp", "taddc", "TSubCOp", "tsubc", "TAddSOp", "tadds", "TSubSOp", "tsubs", "TMaxSOp", "tmaxs", "TMinSOp", "tmins", "TFModSOp", "tfmods", "TMulSOp", "tmuls", "TDivSOp", "tdivs", "TAndSOp", "tands", "TOrSOp", "tors", "TShlSOp", "tshls", "TShrSOp", "tshrs", "TXorSOp", "txors", "TRemSOp", "trems", "TPowSOp", "tpows", "TLReluOp", "tlrelu", "TAxpyOp", "taxpy", "TAddSCOp", "taddsc", "TSubSCOp", "tsubsc", "TCmpOp", "tcmp", "TCmpSOp", "tcmps", "TSelOp", "tsel", "TPartSelOp", "tpartsel", "TSelSOp", "tsels", "TPartArgMaxOp", "tpartargmax", "TPartArgMinOp", "tpartargmin", "TExpandsOp", "texpands", "TCIOp", "tci", "TTriOp", "ttri", "TRandomOp", "trandom", "TSetValOp", "tsetval", "TGetValOp", "tgetval", "TColExpandOp", "tcolexpand", "TRowExpandOp", "trowexpand", "TColExpandAddOp", "tcolexpandadd", "TColExpandSubOp", "tcolexpandsub", "TColExpandMulOp", "tcolexpandmul", "TColExpandMaxOp", "tcolexpandmax", "TColExpandMinOp", "tcolexpandmin", "TColExpandExpdifOp", "tcolexpandexpdif", "TColExpandDivOp", "tcolexpanddiv", "TRowExpandAddOp", "trowexpandadd", "TRowExpandSubOp", "trowexpandsub", "TRowExpandMulOp", "trowexpandmul", "TRowExpandMaxOp", "trowexpandmax", "TRowExpandMinOp", "trowexpandmin", "TRowExpandExpdifOp", "trowexpandexpdif", "TRowExpandDivOp", "trowexpanddiv", "TRowSumOp", "trowsum", "TRowProdOp", "trowprod", "TRowMaxOp", "trowmax", "TRowMinOp", "trowmin", "TColMaxOp", "tcolmax", "TColMinOp", "tcolmin", "TColProdOp", "tcolprod", "TColSumOp", "tcolsum", "TRowArgMaxOp", "trowargmax", "TRowArgMinOp", "trowargmin", "TColArgMaxOp", "tcolargmax", "TColArgMinOp", "tcolargmin", "THistogramOp", "thistogram", "TTransOp", "ttrans", "TConcatOp", "tconcat", "TConcatidxOp", "tconcatidx", "TInterleaveOp", "tinterleave", "TDeInterleaveOp", "tdeinterleave", "TGatherOp", "tgather", "TGatherBOp", "tgatherb", "tscatter", "TSort32Op", "tsort32", "TMrgSortOp", "tmrgsort", "TCvtOp", "tcvt", "TQuantOp", "tquant", "TDequantOp", "tdequant", "TQuantMxOp", "tquant_mx", "TMatmulOp", "tmatmul", "TMatmulAccOp", "tmatmul_acc", "TMatmulBiasOp", "tmatmul_bias", "TGemvOp", "tgemv", "TGemvAccOp", "tgemv_acc", "TGemvBiasOp", "tgemv_bias", "TMatmulMxOp", "tmatmul_mx", "TGemvMxOp", "tgemv_mx", "TMatmulMxAccOp", "tmatmul_mx_acc", "TGemvMxAccOp", "tgemv_mx_acc", "TMatmulMxBiasOp", "tmatmul_mx_bias", "TGemvMxBiasOp", "tgemv_mx_bias", "TGetScaleAddrOp", "tget_scale_addr", "SetFmatrixOp", "set_fmatrix", "SetImg2colRptOp", "set_img2col_rpt", "SetImg2colPaddingOp", "set_img2col_padding", "TImg2colOp", "timg2col", "SetFlagOp", "WaitFlagOp", "SetFlagDynOp", "set_flag_dyn", "WaitFlagDynOp", "wait_flag_dyn", "RecordEventOp", "WaitEventOp", "BarrierOp", "BarrierSyncOp", "barrier_sync", "TSyncOp", "tsync", "GetBufOp", "RlsBufOp", "GetBufDynOp", "get_buf_dyn", "RlsBufDynOp", "rls_buf_dyn", "SyncSetOp", "SyncWaitOp", "SetCrossBlockOp", "WaitCrossBlockOp", "SetIntraBlockOp", "WaitIntraBlockOp", "SetFFTsOp", "set_ffts", "SyncAllOp", "syncall", "FenceBarrierAllOp", "fence_barrier_all", "CmoCacheInvalidOp", "cmo_cacheinvalid", "ReserveBufferOp", "reserve_buffer", "ImportReservedBufferOp", "import_reserved_buffer", "AicInitializePipeOp", "aic_initialize_pipe", "AivInitializePipeOp", "aiv_initialize_pipe", "TAllocToAivOp", "talloc_to_aiv", "TAllocToAicOp", "talloc_to_aic", "TPushToAivOp", "tpush_to_aiv", "TPushToAicOp", "tpush_to_aic", "TPopFromAicOp", "tpop_from_aic", "TPopFromAivOp", "tpop_from_aiv", "TFreeFromAicOp", "tfree_from_aic", "TFreeFromAivOp", "tfree_from_aiv", "SetQuantScalarOp", "set_quant_scalar", "SetQuantVectorOp", "set_quant_vector", "InitializeL2G2LPipeOp", "initialize_l2g2l_pipe", "InitializeL2LPipeOp", "initialize_l2l_pipe", "TAllocOp", "talloc", "TPushOp", "tpush", "TPopOp", "tpop", "TFreeOp", "tfree", "TPutOp", "comm_tput", "TGetOp", "comm_tget", "TBroadcastOp", "comm_tbroadcast", "CommTScatterOp", "comm_tscatter", "CommTGatherOp", "comm_tgather", "TReduceOp", "comm_treduce", "TNotifyOp", "comm_tnotify", "TWaitOp", "comm_twait", "TTestOp", "comm_ttest", "BuildAsyncSessionOp", "comm_build_async_session", "TPutAsyncOp", "comm_tput_async", "TGetAsyncOp", "comm_tget_async", "WaitAsyncEventOp", "comm_wait_async_event", "TestAsyncEventOp", "comm_test_async_event", "BuildUrmaSessionOp", "comm_build_urma_session", "TPutAsyncGatherOp", "comm_tput_async_gather", "TGetAsyncScatterOp", "comm_tget_async_scatter", "MakePrefetchAsyncContextOp", "make_prefetch_async_context", "GetPrefetchAsyncSessionOp", "get_prefetch_async_session", "TPrefetchAsyncOp", "tprefetch_async", "SessionInitOp", "session_init", "SdmaGmGmOp", "sdma_gm_gm", "SectionCubeOp", "section_cube", "SectionVectorOp", "section_vector", "GetBlockIdxOp", "get_block_idx", "GetBlockNumOp", "get_block_num", "GetSubBlockIdxOp", "get_subblock_idx", "GetSubBlockNumOp", "get_subblock_num", "GetL2CacheOffsetOp", "get_l2_cache_offset", "TrapOp", "trap", "AssertOp", "assert_", "PrintOp", "print_", "TPrintOp", "tprint", "TensorDumpOp", "tdump", "DeclareLocalArrayOp", "declare_local_array", "LocalArrayGetOp", "local_array_get", "LocalArraySetOp", "local_array_set", "DeclareEventIdArrayOp", "declare_eventid_array", "EventIdArrayGetOp", "eventid_array_get", "EventIdArraySetOp", "eventid_array_set", "DeclareStructOp", "declare_struct", "StructGetOp", "struct_get", "StructSetOp", "struct_set", "ConstantOp", "constant", "AddIOp", "addi", "SubIOp", "subi", "MulIOp", "muli", "ShlOp", "shl", "DivIOp", "divi", "FloorDivOp", "floordiv", "CeilDivOp", "ceildiv", "RemIOp", "remi", "MaxIOp", "maxi", "MinIOp", "mini", "ShrOp", "shr", "AndOp", "and_", "OrOp", "or_", "XorOp", "xor", "AddUIExtendedOp", "addui_extended", "MulExtendedOp", "mul_extended", "NegIOp", "negi", "AbsIOp", "absi", "AddFOp", "addf", "SubFOp", "subf", "MulFOp", "mulf", "RemFOp", "remf", "MaxFOp", "maxf", "MinFOp", "minf", "MaximumOp", "maximum", "MinimumOp", "minimum", "DivFOp", "divf", "NegFOp", "negf", "AbsFOp", "absf", "CeilOp", "ceil", "FloorOp", "floor", "RintOp", "rint", "RoundOp", "round", "ExpOp", "exp", "LogOp", "log", "SqrtOp", "sqrt", "SinOp", "sin", "CosOp", "cos", "PowOp", "pow", "FmaOp", "fma", "CmpIOp", "cmpi", "CmpFOp", "cmpf", "SelectOp", "select", "ExtIOp", "exti", "TruncIOp", "trunci", "IndexCastOp", "index_cast", "FToFOp", "ftof", "FToIOp", "ftoi", "IToFOp", "itof"]
