# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op, EnumAttr as _EnumAttr
from ._ods_common import Operand as _In, Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class PoisonOp(_Op):
    """A value that no correct run depends on. What is computed from it is poison too."""
    result: _ir.OpResult; value: _Any
    def __init__(self, result: _ir.Type, *, value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def poison(result: _ir.Type, *, value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class UnreachableOp(_Op):
    """Ends a block that no correct run reaches."""
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def unreachable(*, loc: _Loc = None, ip: _Ip = None) -> UnreachableOp: ...

__all__ = ["PoisonOp", "poison", "UnreachableOp", "unreachable"]
