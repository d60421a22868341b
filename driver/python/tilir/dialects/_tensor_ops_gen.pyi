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

__all__ = ["CastOp", "cast", "DimOp", "dim", "ExtractOp", "extract", "InsertOp", "insert", "FromElementsOp", "from_elements", "ExtractSliceOp", "extract_slice", "InsertSliceOp", "insert_slice", "ParallelInsertSliceOp", "parallel_insert_slice"]
