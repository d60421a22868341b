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

class AllocTensorOp(_Op):
    """A tensor that will get a buffer of its own. Its elements are those of `copy`, or else unspecified."""
    result: _ir.OpResult
    dynamic_sizes: list[_ir.Value]
    copy: _ir.Value | None
    size_hint: _ir.Value | None
    memory_space: _Any
    def __init__(self, result: _ir.Type, dynamic_sizes: _Ins, *, copy: _In | None = None, size_hint: _In | None = None, memory_space: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloc_tensor(result: _ir.Type, dynamic_sizes: _Ins, *, copy: _In | None = None, size_hint: _In | None = None, memory_space: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DeallocTensorOp(_Op):
    """Frees the buffer that a tensor will get."""
    tensor: _ir.Value
    def __init__(self, tensor: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dealloc_tensor(tensor: _In, *, loc: _Loc = None, ip: _Ip = None) -> DeallocTensorOp: ...

class MaterializeInDestinationOp(_Op):
    """Writes a tensor to a buffer, or gives it as a tensor that will have the buffer of `dest`."""
    result: _ir.OpResult | None
    source: _ir.Value
    dest: _ir.Value
    restrict: _Any
    writable: _Any
    def __init__(self, result: _ir.Type | None, source: _In, dest: _In, *, restrict: _ir.Attribute | bool | None = None, writable: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def materialize_in_destination(result: _ir.Type | None, source: _In, dest: _In, *, restrict: _ir.Attribute | bool | None = None, writable: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ToTensorOp(_Op):
    """The elements that a buffer has now."""
    result: _ir.OpResult
    buffer: _ir.Value
    restrict: _Any
    writable: _Any
    def __init__(self, result: _ir.Type, buffer: _In, *, restrict: _ir.Attribute | bool | None = None, writable: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def to_tensor(result: _ir.Type, buffer: _In, *, restrict: _ir.Attribute | bool | None = None, writable: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ToBufferOp(_Op):
    """A buffer with the elements of a tensor. `read_only` promises that it is not written."""
    buffer: _ir.OpResult
    tensor: _ir.Value
    read_only: _Any
    def __init__(self, buffer: _ir.Type, tensor: _In, *, read_only: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def to_buffer(buffer: _ir.Type, tensor: _In, *, read_only: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CloneOp(_Op):
    """A new buffer with the elements of another."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def clone(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DeallocOp(_Op):
    """Frees each buffer whose condition holds, unless a retained buffer has the same memory."""
    updatedConditions: list[_ir.OpResult]
    memrefs: list[_ir.Value]
    conditions: list[_ir.Value]
    retained: list[_ir.Value]
    def __init__(self, memrefs: _Ins, conditions: _Ins, retained: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dealloc(memrefs: _Ins, conditions: _Ins, retained: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

__all__ = ["AllocTensorOp", "alloc_tensor", "DeallocTensorOp", "dealloc_tensor", "MaterializeInDestinationOp", "materialize_in_destination", "ToTensorOp", "to_tensor", "ToBufferOp", "to_buffer", "CloneOp", "clone", "DeallocOp", "dealloc"]
