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

class FuncOp(_Op):
    """A named function, or without a body the declaration of one."""
    sym_name: _Any
    function_type: _Any
    sym_visibility: _Any
    arg_attrs: _Any
    res_attrs: _Any
    no_inline: _Any
    body: _ir.Region
    def __init__(self, sym_name: _ir.Attribute | str, function_type: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def func(sym_name: _ir.Attribute | str, function_type: _ir.Attribute | _ir.Type, *, sym_visibility: _ir.Attribute | str | None = None, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> FuncOp: ...

class ReturnOp(_Op):
    """Leaves the function with its results."""
    operands_: list[_ir.Value]
    def __init__(self, operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def return_(operands_: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> ReturnOp: ...

class CallOp(_Op):
    """Calls a function by its name."""
    results_: list[_ir.OpResult]
    operands_: list[_ir.Value]
    callee: _Any
    arg_attrs: _Any
    res_attrs: _Any
    no_inline: _Any
    def __init__(self, result: _Seq[_ir.Type], callee: _ir.Attribute | str, operands_: _Ins, *, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def call(result: _Seq[_ir.Type], callee: _ir.Attribute | str, operands_: _Ins, *, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, no_inline: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class CallIndirectOp(_Op):
    """Calls a function that is a value."""
    results_: list[_ir.OpResult]
    callee: _ir.Value
    callee_operands: list[_ir.Value]
    arg_attrs: _Any
    res_attrs: _Any
    def __init__(self, results_: _Seq[_ir.Type], callee: _In, callee_operands: _Ins, *, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def call_indirect(results_: _Seq[_ir.Type], callee: _In, callee_operands: _Ins, *, arg_attrs: _Any | None = None, res_attrs: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

class ConstantOp(_Op):
    """A function as a value."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, result: _ir.Type, value: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def constant(result: _ir.Type, value: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["ReturnOp", "return_", "call", "CallIndirectOp", "call_indirect", "constant"]
