# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class CastOp(_Op):
    """The same tensor, with more or less of its shape in its type."""
    dest: _ir.OpResult
    source: _ir.Value
    def __init__(self, dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast(dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitcastOp(_Op):
    """The same bits, as elements of another type of the same width."""
    dest: _ir.OpResult
    source: _ir.Value
    def __init__(self, dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitcast(dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RankOp(_Op):
    """The number of dimensions."""
    result: _ir.OpResult
    tensor: _ir.Value
    def __init__(self, tensor: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rank(tensor: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DimOp(_Op):
    """The size of one dimension."""
    result: _ir.OpResult
    source: _ir.Value
    index: _ir.Value
    def __init__(self, source: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dim(source: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class EmptyOp(_Op):
    """A tensor of a given shape, whose elements are unspecified."""
    result: _ir.OpResult
    dynamicSizes: list[_ir.Value]
    def __init__(self, result: _ir.Type, dynamicSizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def empty(result: _ir.Type, dynamic_sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtractOp(_Op):
    """One element."""
    result: _ir.OpResult
    tensor: _ir.Value
    indices: list[_ir.Value]
    def __init__(self, tensor: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extract(tensor: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class InsertOp(_Op):
    """A tensor with one element replaced."""
    result: _ir.OpResult
    scalar: _ir.Value
    dest: _ir.Value
    indices: list[_ir.Value]
    def __init__(self, scalar: _In, dest: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def insert(scalar: _In, dest: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FromElementsOp(_Op):
    """A tensor of the operands, in row-major order."""
    result: _ir.OpResult
    elements: list[_ir.Value]
    def __init__(self, result: _ir.Type, elements: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def from_elements(result: _ir.Type, elements: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtractSliceOp(_Op):
    """A strided window of a tensor, perhaps without dimensions of size 1."""
    result: _ir.OpResult
    source: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    strides: list[_ir.Value]
    static_offsets: _Any
    static_sizes: _Any
    static_strides: _Any
    def __init__(self, result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extract_slice(result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class InsertSliceOp(_Op):
    """A tensor with a strided window replaced."""
    result: _ir.OpResult
    source: _ir.Value
    dest: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    strides: list[_ir.Value]
    static_offsets: _Any
    static_sizes: _Any
    static_strides: _Any
    def __init__(self, source: _In, dest: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def insert_slice(source: _In, dest: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ParallelInsertSliceOp(_Op):
    """Puts what one thread of an `scf.forall` computed into a window of a shared output."""
    source: _ir.Value
    dest: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    strides: list[_ir.Value]
    static_offsets: _Any
    static_sizes: _Any
    static_strides: _Any
    def __init__(self, source: _In, dest: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def parallel_insert_slice(source: _In, dest: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> ParallelInsertSliceOp: ...

class SplatOp(_Op):
    """A tensor whose elements all have one value."""
    aggregate: _ir.OpResult
    input: _ir.Value
    dynamicSizes: list[_ir.Value]
    def __init__(self, aggregate: _ir.Type, input: _In, dynamicSizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def splat(aggregate: _ir.Type, input: _In, dynamic_sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GenerateOp(_Op):
    """A tensor whose elements a region computes from their indices."""
    result: _ir.OpResult
    dynamicExtents: list[_ir.Value]
    body: _ir.Region
    def __init__(self, result: _ir.Type, dynamicExtents: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def generate(result: _ir.Type, dynamic_extents: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PadOp(_Op):
    """A tensor with elements added before and after each dimension, which a region computes from their indices."""
    result: _ir.OpResult
    source: _ir.Value
    low: list[_ir.Value]
    high: list[_ir.Value]
    static_low: _Any
    static_high: _Any
    nofold: _Any
    region: _ir.Region
    def __init__(self, result: _ir.Type, source: _In, low: _Ins, high: _Ins, static_low: _ir.Attribute | _Seq[int], static_high: _ir.Attribute | _Seq[int], *, nofold: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def pad(result: _ir.Type, source: _In, low: _Ins, high: _Ins, static_low: _ir.Attribute | _Seq[int], static_high: _ir.Attribute | _Seq[int], *, nofold: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class YieldOp(_Op):
    """Gives one element to a `tensor.generate` or a `tensor.pad`."""
    value: _ir.Value
    def __init__(self, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def yield_(value: _In, *, loc: _Loc = None, ip: _Ip = None) -> YieldOp: ...

class ConcatOp(_Op):
    """Tensors one after another along a dimension. Their other sizes must be equal."""
    result: _ir.OpResult
    inputs: list[_ir.Value]
    dim: _Any
    def __init__(self, result: _ir.Type, dim: _ir.Attribute | float, inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def concat(result: _ir.Type, dim: _ir.Attribute | float, inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CollapseShapeOp(_Op):
    """Merges each group of neighbouring dimensions into one."""
    result: _ir.OpResult
    src: _ir.Value
    reassociation: _Any
    def __init__(self, result: _ir.Type, src: _In, reassociation: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def collapse_shape(result: _ir.Type, src: _In, reassociation: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExpandShapeOp(_Op):
    """Splits each dimension into a group of dimensions, whose sizes must have its size as their product."""
    result: _ir.OpResult
    src: _ir.Value
    output_shape: list[_ir.Value]
    reassociation: _Any
    static_output_shape: _Any
    def __init__(self, result: _ir.Type, src: _In, reassociation: _Any, output_shape: _Ins, static_output_shape: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def expand_shape(result: _ir.Type, src: _In, reassociation: _Any, output_shape: _Ins, static_output_shape: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReshapeOp(_Op):
    """The same elements, in the shape that another tensor lists."""
    result: _ir.OpResult
    source: _ir.Value
    shape: _ir.Value
    def __init__(self, result: _ir.Type, source: _In, shape: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reshape(result: _ir.Type, source: _In, shape: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GatherOp(_Op):
    """The slices at some coordinates, which the last dimension of `indices` gives for the `gather_dims`."""
    result: _ir.OpResult
    source: _ir.Value
    indices: _ir.Value
    gather_dims: _Any
    unique: _Any
    def __init__(self, result: _ir.Type, source: _In, indices: _In, gather_dims: _ir.Attribute | _Seq[int], *, unique: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def gather(result: _ir.Type, source: _In, indices: _In, gather_dims: _ir.Attribute | _Seq[int], *, unique: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ScatterOp(_Op):
    """A tensor with the slices replaced that a `tensor.gather` would take. No coordinates may occur twice."""
    result: _ir.OpResult
    source: _ir.Value
    dest: _ir.Value
    indices: _ir.Value
    scatter_dims: _Any
    unique: _Any
    def __init__(self, result: _ir.Type, source: _In, dest: _In, indices: _In, scatter_dims: _ir.Attribute | _Seq[int], *, unique: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scatter(result: _ir.Type, source: _In, dest: _In, indices: _In, scatter_dims: _ir.Attribute | _Seq[int], *, unique: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["CastOp", "cast", "BitcastOp", "bitcast", "RankOp", "rank", "DimOp", "dim", "ExtractOp", "extract", "InsertOp", "insert", "FromElementsOp", "from_elements", "ExtractSliceOp", "extract_slice", "InsertSliceOp", "insert_slice", "ParallelInsertSliceOp", "parallel_insert_slice", "SplatOp", "splat", "GenerateOp", "PadOp", "pad", "YieldOp", "yield_", "ConcatOp", "concat", "CollapseShapeOp", "collapse_shape", "ExpandShapeOp", "expand_shape", "ReshapeOp", "reshape", "GatherOp", "gather", "ScatterOp", "scatter"]
