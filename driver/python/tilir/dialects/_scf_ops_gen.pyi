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

class ForOp(_Op):
    """Runs its body for each value from a lower bound up to, but without, an upper bound."""
    results_: list[_ir.OpResult]
    lowerBound: _ir.Value
    upperBound: _ir.Value
    step: _ir.Value
    initArgs: list[_ir.Value]
    unsignedCmp: _Any
    region: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], lowerBound: _In, upperBound: _In, step: _In, initArgs: _Ins, *, unsignedCmp: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def for_(results_: _Seq[_ir.Type], lower_bound: _In, upper_bound: _In, step: _In, init_args: _Ins, *, unsigned_cmp: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class IfOp(_Op):
    """Runs its first region if a condition holds, and else its second, which may be empty."""
    results_: list[_ir.OpResult]
    condition: _ir.Value
    thenRegion: _ir.Region
    elseRegion: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], condition: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def if_(results_: _Seq[_ir.Type], condition: _In, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class WhileOp(_Op):
    """Runs its first region, and while that region's condition holds, its second and then its first again."""
    results_: list[_ir.OpResult]
    inits: list[_ir.Value]
    before: _ir.Region
    after: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], inits: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def while_(results_: _Seq[_ir.Type], inits: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ConditionOp(_Op):
    """Passes values to the body of an `scf.while` if a condition holds, and else to its results."""
    condition: _ir.Value
    args: list[_ir.Value]
    def __init__(self, condition: _In, args: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def condition(condition: _In, args: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> ConditionOp: ...

class YieldOp(_Op):
    """Ends a region, and hands values to the op that holds it."""
    results_: list[_ir.Value]
    def __init__(self, results_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def yield_(results_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> YieldOp: ...

class ExecuteRegionOp(_Op):
    """Runs its region, which may have several blocks, once."""
    results_: list[_ir.OpResult]
    no_inline: _Any
    region: _ir.Region
    def __init__(self, result: _Seq[_ir.Type], *, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def execute_region(result: _Seq[_ir.Type], *, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class IndexSwitchOp(_Op):
    """Runs the region of the case that equals an index, and else the default."""
    results_: list[_ir.OpResult]
    arg: _ir.Value
    cases: _Any
    defaultRegion: _ir.Region
    caseRegions: list[_ir.Region]
    def __init__(self, results_: _Seq[_ir.Type], arg: _In, cases: _ir.Attribute | _Seq[int], num_caseRegions: int, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def index_switch(results_: _Seq[_ir.Type], arg: _In, cases: _ir.Attribute | _Seq[int], num_case_regions: int, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ParallelOp(_Op):
    """Runs its body for each point of a grid, in any order, and reduces values across iterations."""
    results_: list[_ir.OpResult]
    lowerBound: list[_ir.Value]
    upperBound: list[_ir.Value]
    step: list[_ir.Value]
    initVals: list[_ir.Value]
    unsignedCmp: _Any
    region: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], lowerBound: _Ins, upperBound: _Ins, step: _Ins, initVals: _Ins, *, unsignedCmp: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def parallel(results_: _Seq[_ir.Type], lower_bound: _Ins, upper_bound: _Ins, step: _Ins, init_vals: _Ins, *, unsigned_cmp: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ReduceOp(_Op):
    """Ends the body of an `scf.parallel`, with one region to combine each operand across iterations."""
    operands_: list[_ir.Value]
    reductions: list[_ir.Region]
    def __init__(self, operands_: _Ins, num_reductions: int, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce(operands_: _Ins, num_reductions: int, *, loc: _Loc = None, ip: _Ip = None) -> ReduceOp: ...

class ReduceReturnOp(_Op):
    """Ends a region of an `scf.reduce` with the combined value."""
    result: _ir.Value
    def __init__(self, result: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def reduce_return(result: _In, *, loc: _Loc = None, ip: _Ip = None) -> ReduceReturnOp: ...

class ForallOp(_Op):
    """Runs its body on one thread for each point of a grid. The threads fill shared tensors."""
    results_: list[_ir.OpResult]
    dynamicLowerBound: list[_ir.Value]
    dynamicUpperBound: list[_ir.Value]
    dynamicStep: list[_ir.Value]
    outputs: list[_ir.Value]
    staticLowerBound: _Any
    staticUpperBound: _Any
    staticStep: _Any
    mapping: _Any
    region: _ir.Region
    def __init__(self, results_: _Seq[_ir.Type], dynamicLowerBound: _Ins, dynamicUpperBound: _Ins, dynamicStep: _Ins, staticLowerBound: _ir.Attribute | _Seq[int], staticUpperBound: _ir.Attribute | _Seq[int], staticStep: _ir.Attribute | _Seq[int], outputs: _Ins, *, mapping: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def forall(results_: _Seq[_ir.Type], dynamic_lower_bound: _Ins, dynamic_upper_bound: _Ins, dynamic_step: _Ins, static_lower_bound: _ir.Attribute | _Seq[int], static_upper_bound: _ir.Attribute | _Seq[int], static_step: _ir.Attribute | _Seq[int], outputs: _Ins, *, mapping: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class InParallelOp(_Op):
    """Ends the body of an `scf.forall` with the thread's insertions into the shared tensors."""
    region: _ir.Region
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def forall_in_parallel(*, loc: _Loc = None, ip: _Ip = None) -> InParallelOp: ...

__all__ = ["if_", "WhileOp", "while_", "ConditionOp", "condition", "YieldOp", "yield_", "ExecuteRegionOp", "execute_region", "ParallelOp", "parallel", "ReduceOp", "reduce", "ReduceReturnOp", "reduce_return", "forall", "forall_in_parallel"]
