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

class AffineApplyOp(_Op):
    """The value of a map with one result."""
    result: _ir.OpResult
    mapOperands: list[_ir.Value]
    map: _Any
    def __init__(self, map: _Any, mapOperands: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def apply(map: _Any, map_operands: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AffineMinOp(_Op):
    """The smallest of the results of a map."""
    result: _ir.OpResult
    mapOperands: list[_ir.Value]
    map: _Any
    def __init__(self, map: _Any, operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def min(map: _Any, operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AffineMaxOp(_Op):
    """The largest of the results of a map."""
    result: _ir.OpResult
    mapOperands: list[_ir.Value]
    map: _Any
    def __init__(self, map: _Any, operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def max(map: _Any, operands_: _Ins, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AffineForOp(_Op):
    """Runs its body from the largest result of one map up to, but without, the smallest of another."""
    results_: list[_ir.OpResult]
    lowerBoundOperands: list[_ir.Value]
    upperBoundOperands: list[_ir.Value]
    inits: list[_ir.Value]
    lowerBoundMap: _Any
    upperBoundMap: _Any
    step: _Any
    region: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], lowerBoundOperands: _Ins, upperBoundOperands: _Ins, inits: _Ins, lowerBoundMap: _Any, upperBoundMap: _Any, step: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def for_(results_: _Seq[_ir.Type], lower_bound_operands: _Ins, upper_bound_operands: _Ins, inits: _Ins, lower_bound_map: _Any, upper_bound_map: _Any, step: _ir.Attribute | float, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AffineIfOp(_Op):
    """Runs its first region if its operands lie in a set, and else its second, which may be empty."""
    results_: list[_ir.OpResult]
    operands_: list[_ir.Value]
    condition: _Any
    thenRegion: _ir.Region
    elseRegion: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], operands_: _Ins, condition: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def if_(results_: _Seq[_ir.Type], operands_: _Ins, condition: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AffineParallelOp(_Op):
    """Runs its body for each point of a grid, in any order, and reduces the values that it yields."""
    results_: list[_ir.OpResult]
    mapOperands: list[_ir.Value]
    reductions: _Any
    lowerBoundsMap: _Any
    lowerBoundsGroups: _Any
    upperBoundsMap: _Any
    upperBoundsGroups: _Any
    steps: _Any
    region: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], reductions: _Any, lowerBoundsMap: _Any, lowerBoundsGroups: _Any, upperBoundsMap: _Any, upperBoundsGroups: _Any, steps: _Any, mapOperands: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def parallel(results_: _Seq[_ir.Type], reductions: _Any, lower_bounds_map: _Any, lower_bounds_groups: _Any, upper_bounds_map: _Any, upper_bounds_groups: _Any, steps: _Any, map_operands: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AffineYieldOp(_Op):
    """Ends a region, and hands values to the op that holds it."""
    operands_: list[_ir.Value]
    def __init__(self, operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def yield_(operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> AffineYieldOp: ...

class AffineLoadOp(_Op):
    """Reads one element."""
    result: _ir.OpResult
    memref: _ir.Value
    indices: list[_ir.Value]
    map: _Any
    alignment: _Any
    def __init__(self, result: _ir.Type, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def load(result: _ir.Type, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AffineVectorLoadOp(_Op):
    """Reads the block of elements that starts at an index and has the shape of a vector."""
    result: _ir.OpResult
    memref: _ir.Value
    indices: list[_ir.Value]
    map: _Any
    alignment: _Any
    def __init__(self, result: _ir.Type, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def vector_load(result: _ir.Type, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AffineStoreOp(_Op):
    """Writes one element."""
    value: _ir.Value
    memref: _ir.Value
    indices: list[_ir.Value]
    map: _Any
    alignment: _Any
    def __init__(self, value: _In, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def store(value: _In, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> AffineStoreOp: ...

class AffineVectorStoreOp(_Op):
    """Writes a vector to the block of elements that starts at an index."""
    value: _ir.Value
    memref: _ir.Value
    indices: list[_ir.Value]
    map: _Any
    alignment: _Any
    def __init__(self, value: _In, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def vector_store(value: _In, memref: _In, indices: _Ins, map: _Any, *, alignment: _ir.Attribute | float | None = None, loc: _Loc = None, ip: _Ip = None) -> AffineVectorStoreOp: ...

class AffinePrefetchOp(_Op):
    """Hints that an element will be needed soon. The locality is from 0, for none, to 3."""
    memref: _ir.Value
    indices: list[_ir.Value]
    isWrite: _Any
    localityHint: _Any
    isDataCache: _Any
    map: _Any
    def __init__(self, memref: _In, indices: _Ins, isWrite: _ir.Attribute | float, localityHint: _ir.Attribute | float, isDataCache: _ir.Attribute | float, map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def prefetch(memref: _In, indices: _Ins, is_write: _ir.Attribute | float, locality_hint: _ir.Attribute | float, is_data_cache: _ir.Attribute | float, map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> AffinePrefetchOp: ...

class AffineDmaStartOp(_Op):
    """Starts to copy elements between memrefs."""
    operands_: list[_ir.Value]
    src_map: _Any
    dst_map: _Any
    tag_map: _Any
    def __init__(self, operands_: _Ins, src_map: _Any, dst_map: _Any, tag_map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dma_start(operands_: _Ins, src_map: _Any, dst_map: _Any, tag_map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> AffineDmaStartOp: ...

class AffineDmaWaitOp(_Op):
    """Waits for the copy with a tag. The operands are the tag, its map's operands and the number of elements."""
    operands_: list[_ir.Value]
    tag_map: _Any
    def __init__(self, operands_: _Ins, tag_map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dma_wait(operands_: _Ins, tag_map: _Any, *, loc: _Loc = None, ip: _Ip = None) -> AffineDmaWaitOp: ...

class AffineDelinearizeIndexOp(_Op):
    """The indices of the element at a row-major position in a shape, the basis."""
    multi_index: list[_ir.OpResult]
    linear_index: _ir.Value
    dynamic_basis: list[_ir.Value]
    static_basis: _Any
    def __init__(self, multi_index: _Seq[_ir.Type], linear_index: _In, dynamic_basis: _Ins, static_basis: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def delinearize_index(multi_index: _Seq[_ir.Type], linear_index: _In, dynamic_basis: _Ins, static_basis: _ir.Attribute | _Seq[int], *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class AffineLinearizeIndexOp(_Op):
    """The row-major position of the element with some indices in a shape, the basis."""
    linear_index: _ir.OpResult
    multi_index: list[_ir.Value]
    dynamic_basis: list[_ir.Value]
    static_basis: _Any
    disjoint: _Any
    def __init__(self, linear_index: _ir.Type, multi_index: _Ins, dynamic_basis: _Ins, static_basis: _ir.Attribute | _Seq[int], disjoint: _ir.Attribute | bool | None, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def linearize_index(linear_index: _ir.Type, multi_index: _Ins, dynamic_basis: _Ins, static_basis: _ir.Attribute | _Seq[int], disjoint: _ir.Attribute | bool | None, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["AffineApplyOp", "apply", "AffineMinOp", "min", "AffineMaxOp", "max", "if_", "AffineParallelOp", "parallel", "AffineYieldOp", "yield_", "AffineLoadOp", "load", "AffineVectorLoadOp", "vector_load", "AffineStoreOp", "store", "AffineVectorStoreOp", "vector_store", "AffinePrefetchOp", "prefetch", "AffineDmaStartOp", "dma_start", "AffineDmaWaitOp", "dma_wait", "AffineDelinearizeIndexOp", "delinearize_index", "AffineLinearizeIndexOp", "linearize_index"]
