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

class AllocOp(_Op):
    """Makes a buffer on the heap."""
    memref: _ir.OpResult
    dynamicSizes: list[_ir.Value]
    symbolOperands: list[_ir.Value]
    alignment: _Any
    def __init__(self, memref: _ir.Type, dynamicSizes: _Ins, symbolOperands: _Ins, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloc(memref: _ir.Type, dynamic_sizes: _Ins, symbol_operands: _Ins, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AllocaOp(_Op):
    """Makes a buffer that lasts until the enclosing function or loop body ends."""
    memref: _ir.OpResult
    dynamicSizes: list[_ir.Value]
    symbolOperands: list[_ir.Value]
    alignment: _Any
    def __init__(self, memref: _ir.Type, dynamicSizes: _Ins, symbolOperands: _Ins, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloca(memref: _ir.Type, dynamic_sizes: _Ins, symbol_operands: _Ins, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DeallocOp(_Op):
    """Frees a buffer that `memref.alloc` made."""
    memref: _ir.Value
    def __init__(self, memref: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dealloc(memref: _In, *, loc: _Loc = None, ip: _Ip = None) -> DeallocOp: ...

class LoadOp(_Op):
    """Reads one element."""
    result: _ir.OpResult
    memref: _ir.Value
    indices: list[_ir.Value]
    nontemporal: _Any
    alignment: _Any
    invariant: _Any
    def __init__(self, memref: _In, indices: _Ins, *, nontemporal: _ir.Attribute | float | None = None, alignment: _ir.Attribute | float | None = None, invariant: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def load(memref: _In, indices: _Ins, *, nontemporal: _ir.Attribute | float | None = None, alignment: _ir.Attribute | float | None = None, invariant: _ir.Attribute | float | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class StoreOp(_Op):
    """Writes one element."""
    value: _ir.Value
    memref: _ir.Value
    indices: list[_ir.Value]
    nontemporal: _Any
    alignment: _Any
    def __init__(self, value: _In, memref: _In, indices: _Ins, *, nontemporal: _ir.Attribute | float | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def store(value: _In, memref: _In, indices: _Ins, *, nontemporal: _ir.Attribute | float | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> StoreOp: ...

class DimOp(_Op):
    """The size of one dimension."""
    result: _ir.OpResult
    source: _ir.Value
    index: _ir.Value
    def __init__(self, source: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dim(source: _In, index: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastOp(_Op):
    """The same buffer, with more or less of its shape and layout in its type."""
    dest: _ir.OpResult
    source: _ir.Value
    def __init__(self, dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast(dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubViewOp(_Op):
    """A strided window of a buffer, perhaps without dimensions of size 1."""
    result: _ir.OpResult
    source: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    strides: list[_ir.Value]
    static_offsets: _Any
    static_sizes: _Any
    static_strides: _Any
    def __init__(self, result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subview(result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ReinterpretCastOp(_Op):
    """The memory under a buffer, with a new offset from its start, new sizes and new strides."""
    result: _ir.OpResult
    source: _ir.Value
    offsets: list[_ir.Value]
    sizes: list[_ir.Value]
    strides: list[_ir.Value]
    static_offsets: _Any
    static_sizes: _Any
    static_strides: _Any
    def __init__(self, result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reinterpret_cast(result: _ir.Type, source: _In, offsets: _Ins, sizes: _Ins, strides: _Ins, static_offsets: _ir.Attribute | _Seq[int], static_sizes: _ir.Attribute | _Seq[int], static_strides: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["AllocOp", "alloc", "AllocaOp", "alloca", "DeallocOp", "dealloc", "LoadOp", "load", "StoreOp", "store", "DimOp", "dim", "CastOp", "cast", "SubViewOp", "ReinterpretCastOp", "reinterpret_cast"]
