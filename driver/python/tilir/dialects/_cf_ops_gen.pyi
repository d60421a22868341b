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

class AssertOp(_Op):
    """Stops the program with a message unless a condition holds."""
    arg: _ir.Value
    msg: _Any
    def __init__(self, arg: _In, msg: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def assert_(arg: _In, msg: _ir.Attribute | str, *, loc: _Loc = None, ip: _Ip = None) -> AssertOp: ...

class BranchOp(_Op):
    """Goes to a block."""
    destOperands: list[_ir.Value]
    dest: _ir.Block
    def __init__(self, destOperands: _Ins, dest: _ir.Block, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def br(dest_operands: _Ins, dest: _ir.Block, *, loc: _Loc = None, ip: _Ip = None) -> BranchOp: ...

class CondBranchOp(_Op):
    """Goes to the first block if a condition holds, and else to the second."""
    condition: _ir.Value
    trueDestOperands: list[_ir.Value]
    falseDestOperands: list[_ir.Value]
    branch_weights: _Any
    trueDest: _ir.Block
    falseDest: _ir.Block
    def __init__(self, condition: _In, trueDestOperands: _Ins, falseDestOperands: _Ins, trueDest: _ir.Block, falseDest: _ir.Block, *, branch_weights: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cond_br(condition: _In, true_dest_operands: _Ins, false_dest_operands: _Ins, true_dest: _ir.Block, false_dest: _ir.Block, *, branch_weights: _ir.Attribute | _Seq[int] | None = None, loc: _Loc = None, ip: _Ip = None) -> CondBranchOp: ...

class SwitchOp(_Op):
    """Goes to the block of the first case that equals an integer, and else to the default."""
    flag: _ir.Value
    defaultOperands: list[_ir.Value]
    caseOperands: list[_ir.Value]
    case_values: _Any
    case_operand_segments: _Any
    defaultDestination: _ir.Block
    caseDestinations: list[_ir.Block]
    def __init__(self, flag: _In, defaultOperands: _Ins, caseOperands: _Ins, case_operand_segments: _ir.Attribute | _Seq[int], defaultDestination: _ir.Block, caseDestinations: _Seq[_ir.Block], *, case_values: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def switch(flag: _In, default_operands: _Ins, case_operands: _Ins, case_operand_segments: _ir.Attribute | _Seq[int], default_destination: _ir.Block, case_destinations: _Seq[_ir.Block], *, case_values: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> SwitchOp: ...

__all__ = ["AssertOp", "assert_", "BranchOp", "br", "CondBranchOp", "cond_br", "SwitchOp", "switch"]
