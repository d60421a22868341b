# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class QcastOp(_Op):
    """Quantizes real numbers."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def qcast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DcastOp(_Op):
    """The real numbers that quantized ones stand for."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def dcast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ScastOp(_Op):
    """The same bits, as the storage type of a quantized type or the reverse."""
    result: _ir.OpResult
    input: _ir.Value
    def __init__(self, result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scast(result: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["QcastOp", "qcast", "DcastOp", "dcast", "ScastOp", "scast"]
