# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class AtomicRMWKind(_enum.IntEnum):
    addf = 0
    addi = 1
    andi = 2
    assign = 3
    maximumf = 4
    maxnumf = 5
    maxs = 6
    maxu = 7
    minimumf = 8
    minnumf = 9
    mins = 10
    minu = 11
    mulf = 12
    muli = 13
    ori = 14
    xori = 15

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

class ReallocOp(_Op):
    """Frees a buffer, and makes one of another size that starts with the same elements."""
    result: _ir.OpResult
    source: _ir.Value
    dynamicResultSize: _ir.Value | None
    alignment: _Any
    def __init__(self, result: _ir.Type, source: _In, *, dynamicResultSize: _In | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def realloc(result: _ir.Type, source: _In, *, dynamic_result_size: _In | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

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

class AllocaScopeOp(_Op):
    """Runs a region, and then frees what `memref.alloca` made in it."""
    results_: list[_ir.OpResult]
    bodyRegion: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloca_scope(results_: _Seq[_ir.Type], *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AllocaScopeReturnOp(_Op):
    """Leaves a `memref.alloca_scope` with its results."""
    results_: list[_ir.Value]
    def __init__(self, results_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def alloca_scope_return(results_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> AllocaScopeReturnOp: ...

class GlobalOp(_Op):
    """A named buffer. Its initial value is a constant or `uninitialized`; without one, it is defined elsewhere."""
    sym_name: _Any
    sym_visibility: _Any
    type_: _Any
    initial_value: _Any
    constant: _Any
    alignment: _Any
    def __init__(self, sym_name: _ir.Attribute | str, type_: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, initial_value: _Any | None = None, constant: _ir.Attribute | bool | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_(sym_name: _ir.Attribute | str, type_: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, initial_value: _Any | None = None, constant: _ir.Attribute | bool | None = None, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> GlobalOp: ...

class GetGlobalOp(_Op):
    """The buffer of a `memref.global`."""
    result: _ir.OpResult
    name: _Any
    def __init__(self, result: _ir.Type, name: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def get_global(result: _ir.Type, name: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AtomicRMWOp(_Op):
    """Combines an element with a value, and gives what the element was before."""
    result: _ir.OpResult
    value: _ir.Value
    memref: _ir.Value
    indices: list[_ir.Value]
    kind: _Any
    def __init__(self, kind: _ir.Attribute | int | str, value: _In, memref: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def atomic_rmw(kind: _ir.Attribute | int | str, value: _In, memref: _In, indices: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GenericAtomicRMWOp(_Op):
    """Replaces an element with what a region without effects computes from it, and gives what it was before."""
    result: _ir.OpResult
    memref: _ir.Value
    indices: list[_ir.Value]
    atomic_body: _ir.Region
    def __init__(self, result: _ir.Type, memref: _In, indices: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def generic_atomic_rmw(result: _ir.Type, memref: _In, indices: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AtomicYieldOp(_Op):
    """Gives the new element to a `memref.generic_atomic_rmw`."""
    result: _ir.Value
    def __init__(self, result: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def atomic_yield(result: _In, *, loc: _Loc = None, ip: _Ip = None) -> AtomicYieldOp: ...

class CopyOp(_Op):
    """Copies all elements to a buffer of the same shape."""
    source: _ir.Value
    target: _ir.Value
    def __init__(self, source: _In, target: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def copy(source: _In, target: _In, *, loc: _Loc = None, ip: _Ip = None) -> CopyOp: ...

class PrefetchOp(_Op):
    """Hints that an element will soon be used. The locality goes from 0, for one use, to 3."""
    memref: _ir.Value
    indices: list[_ir.Value]
    isWrite: _Any
    localityHint: _Any
    isDataCache: _Any
    def __init__(self, memref: _In, indices: _Ins, isWrite: _ir.Attribute | float, localityHint: _ir.Attribute | float, isDataCache: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def prefetch(memref: _In, indices: _Ins, is_write: _ir.Attribute | float, locality_hint: _ir.Attribute | float, is_data_cache: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> PrefetchOp: ...

class DmaStartOp(_Op):
    """Starts to copy a number of elements, which a `memref.dma_wait` on the same tag waits for."""
    operands_: list[_ir.Value]
    def __init__(self, operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dma_start(operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> DmaStartOp: ...

class DmaWaitOp(_Op):
    """Waits for the `memref.dma_start` that has a tag."""
    tagMemRef: _ir.Value
    tagIndices: list[_ir.Value]
    numElements: _ir.Value
    def __init__(self, tagMemRef: _In, tagIndices: _Ins, numElements: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dma_wait(tag_mem_ref: _In, tag_indices: _Ins, num_elements: _In, *, loc: _Loc = None, ip: _Ip = None) -> DmaWaitOp: ...

class CastOp(_Op):
    """The same buffer, with more or less of its shape and layout in its type."""
    dest: _ir.OpResult
    source: _ir.Value
    def __init__(self, dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cast(dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MemorySpaceCastOp(_Op):
    """The same buffer, as it is seen from another memory space."""
    dest: _ir.OpResult
    source: _ir.Value
    def __init__(self, dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def memory_space_cast(dest: _ir.Type, source: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ViewOp(_Op):
    """A buffer of bytes, from one of them on, as elements of any type in any shape."""
    result: _ir.OpResult
    source: _ir.Value
    byte_shift: _ir.Value
    sizes: list[_ir.Value]
    def __init__(self, result: _ir.Type, source: _In, byte_shift: _In, sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def view(result: _ir.Type, source: _In, byte_shift: _In, sizes: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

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

class CollapseShapeOp(_Op):
    """Merges each group of neighbouring dimensions into one. Their elements must be evenly spaced."""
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
    """The same elements, in the shape that another buffer lists now."""
    result: _ir.OpResult
    source: _ir.Value
    shape: _ir.Value
    def __init__(self, result: _ir.Type, source: _In, shape: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reshape(result: _ir.Type, source: _In, shape: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TransposeOp(_Op):
    """The same elements, with the dimensions in another order. Nothing is moved."""
    result: _ir.OpResult
    in_: _ir.Value
    permutation: _Any
    def __init__(self, result: _ir.Type, in_: _In, permutation: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def transpose(result: _ir.Type, in_: _In, permutation: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RankOp(_Op):
    """The number of dimensions."""
    result: _ir.OpResult
    memref: _ir.Value
    def __init__(self, memref: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rank(memref: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtractStridedMetadataOp(_Op):
    """The start of the memory under a buffer, and the buffer's offset, sizes and strides in it."""
    base_buffer: _ir.OpResult
    offset: _ir.OpResult
    sizes: list[_ir.OpResult]
    strides: list[_ir.OpResult]
    source: _ir.Value
    def __init__(self, source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extract_strided_metadata(source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ExtractAlignedPointerAsIndexOp(_Op):
    """The address of the memory under a buffer."""
    aligned_pointer: _ir.OpResult
    source: _ir.Value
    def __init__(self, source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extract_aligned_pointer_as_index(source: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AssumeAlignmentOp(_Op):
    """The same buffer, with the promise that its address is a multiple of a number of bytes."""
    result: _ir.OpResult
    memref: _ir.Value
    alignment: _Any
    def __init__(self, memref: _In, alignment: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def assume_alignment(memref: _In, alignment: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DistinctObjectsOp(_Op):
    """The same buffers, with the promise that no two of them overlap."""
    results_: list[_ir.OpResult]
    operands_: list[_ir.Value]
    def __init__(self, operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def distinct_objects(operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

__all__ = ["AtomicRMWKind", "AllocOp", "alloc", "AllocaOp", "alloca", "ReallocOp", "realloc", "DeallocOp", "dealloc", "LoadOp", "load", "StoreOp", "store", "DimOp", "dim", "AllocaScopeOp", "alloca_scope", "AllocaScopeReturnOp", "alloca_scope_return", "GlobalOp", "global_", "GetGlobalOp", "get_global", "AtomicRMWOp", "atomic_rmw", "GenericAtomicRMWOp", "generic_atomic_rmw", "AtomicYieldOp", "atomic_yield", "CopyOp", "copy", "PrefetchOp", "prefetch", "DmaStartOp", "dma_start", "DmaWaitOp", "dma_wait", "CastOp", "cast", "MemorySpaceCastOp", "memory_space_cast", "ViewOp", "view", "SubViewOp", "ReinterpretCastOp", "reinterpret_cast", "CollapseShapeOp", "collapse_shape", "ExpandShapeOp", "expand_shape", "ReshapeOp", "reshape", "TransposeOp", "transpose", "RankOp", "rank", "ExtractStridedMetadataOp", "extract_strided_metadata", "ExtractAlignedPointerAsIndexOp", "extract_aligned_pointer_as_index", "AssumeAlignmentOp", "assume_alignment", "DistinctObjectsOp", "distinct_objects"]
