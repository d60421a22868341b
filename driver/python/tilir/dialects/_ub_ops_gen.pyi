# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from typing import Any as _Any

from typing_extensions import Self as _Self

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class PoisonAttr(_ir.Attribute):
    """The constant of a `ub.poison`."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class PoisonOp(_Op):
    """A value that no correct run depends on. What is computed from it is poison too."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, result: _ir.Type, *, value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def poison(result: _ir.Type, *, value: _Any | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class UnreachableOp(_Op):
    """Ends a block that no correct run reaches."""
    def __init__(self, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def unreachable(*, loc: _Loc = None, ip: _Ip = None) -> UnreachableOp: ...

__all__ = ["PoisonAttr", "PoisonOp", "poison", "UnreachableOp", "unreachable"]
