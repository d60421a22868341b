# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class ModuleOp(_Op):
    """A top-level container of ops, in one block with no terminator."""
    sym_name: _Any
    sym_visibility: _Any
    bodyRegion: _ir.Region
    def __init__(self, *, sym_name: _ir.Attribute | str | None = None, sym_visibility: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def module(*, sym_name: _ir.Attribute | str | None = None, sym_visibility: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> ModuleOp: ...

class UnrealizedConversionCastOp(_Op):
    """Stands for a conversion between any types, to be resolved later."""
    outputs: list[_ir.OpResult]
    inputs: list[_ir.Value]
    def __init__(self, outputs: _Seq[_ir.Type], inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def unrealized_conversion_cast(outputs: _Seq[_ir.Type], inputs: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _Any: ...

__all__ = ["UnrealizedConversionCastOp", "unrealized_conversion_cast"]
