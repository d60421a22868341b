# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from typing_extensions import Self as _Self

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class AnyQuantizedType(_ir.Type):
    """A stored number that stands for a real one in a way that is not said, as in `!quant.any<i8:f32>`."""
    flags: int
    storage_type: _ir.Type
    expressed_type: _ir.Type | None
    storage_type_min: int
    storage_type_max: int
    @classmethod
    def get(cls, flags: int, storage_type: _ir.Type, expressed_type: _ir.Type | None, storage_type_min: int, storage_type_max: int, context: _ir.Context | None = None) -> _Self: ...

class UniformQuantizedType(_ir.Type):
    """A stored `x` that stands for `(x - zero_point) * scale`, as in `!quant.uniform<i8:f32, 0.5:3>`."""
    flags: int
    storage_type: _ir.Type
    expressed_type: _ir.Type
    scale: float
    zero_point: int
    storage_type_min: int
    storage_type_max: int
    @classmethod
    def get(cls, flags: int, storage_type: _ir.Type, expressed_type: _ir.Type, scale: float, zero_point: int, storage_type_min: int, storage_type_max: int, context: _ir.Context | None = None) -> _Self: ...

class UniformQuantizedPerAxisType(_ir.Type):
    """A uniform type with a scale and a zero point for each index along an axis, as in `!quant.uniform<i8:f32:1, {0.5:3,0.25}>`."""
    flags: int
    storage_type: _ir.Type
    expressed_type: _ir.Type
    scales: list[float]
    zero_points: list[int]
    quantized_dimension: int
    storage_type_min: int
    storage_type_max: int
    @classmethod
    def get(cls, flags: int, storage_type: _ir.Type, expressed_type: _ir.Type, scales: _Seq[float], zero_points: _Seq[int], quantized_dimension: int, storage_type_min: int, storage_type_max: int, context: _ir.Context | None = None) -> _Self: ...

class UniformQuantizedSubChannelType(_ir.Type):
    """A uniform type with a scale and a zero point for each block of a tensor, as in `!quant.uniform<i8:f32:{1:2}, {{0.5:3, 0.25}}>`."""
    flags: int
    storage_type: _ir.Type
    expressed_type: _ir.Type
    scales: _Any
    zero_points: _Any
    quantized_dimensions: list[int]
    block_sizes: list[int]
    storage_type_min: int
    storage_type_max: int
    @classmethod
    def get(cls, flags: int, storage_type: _ir.Type, expressed_type: _ir.Type, scales: _ir.Attribute, zero_points: _ir.Attribute, quantized_dimensions: _Seq[int], block_sizes: _Seq[int], storage_type_min: int, storage_type_max: int, context: _ir.Context | None = None) -> _Self: ...

class CalibratedQuantizedType(_ir.Type):
    """A real number whose range has been measured, as in `!quant.calibrated<f32<-1.0:1.0>>`."""
    expressed_type: _ir.Type
    min: float
    max: float
    @classmethod
    def get(cls, expressed_type: _ir.Type, min: float, max: float, context: _ir.Context | None = None) -> _Self: ...

class QuantileType(_ir.Type):
    """A storage type whose numbers index a table, as in `!quant.quantile<ui1:f16, {-1.0,1.0}>`."""
    storage_type: _ir.Type
    quantile_type: _ir.Type
    quantiles: list[float]
    range: list[int] | None
    @classmethod
    def get(cls, storage_type: _ir.Type, quantile_type: _ir.Type, quantiles: _Seq[float], range: _Seq[int] | None = None, context: _ir.Context | None = None) -> _Self: ...

class QcastOp(_Op):
    """Quantizes real numbers."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def qcast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DcastOp(_Op):
    """The real numbers that quantized ones stand for."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dcast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ScastOp(_Op):
    """The same bits, as the storage type of a quantized type or the reverse."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["QuantileType", "QcastOp", "qcast", "DcastOp", "dcast", "ScastOp", "scast"]
