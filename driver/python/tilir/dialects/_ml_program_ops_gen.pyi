# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
from typing import Any as _Any

from typing_extensions import Self as _Self

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In
from ._ods_common import Operands as _Ins

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class TokenType(_ir.Type):
    """Orders the ops on globals in a graph."""
    @classmethod
    def get(cls, context: _ir.Context | None = None) -> _Self: ...

class ExternAttr(_ir.Attribute):
    """The initial value of a global that is given when the program is loaded."""
    type_: _ir.Type | None
    @classmethod
    def get(cls, type_: _ir.Type | None = None, context: _ir.Context | None = None) -> _Self: ...

class GlobalOp(_Op):
    """A named value. One that is not `mutable` needs an initial value."""
    sym_name: _Any
    type_: _Any
    is_mutable: _Any
    value: _Any
    sym_visibility: _Any
    def __init__(self, sym_name: _ir.Attribute | str, type_: _ir.Attribute | _ir.Type, *, is_mutable: _ir.Attribute | bool | None = None, value: _Any | None = None, sym_visibility: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_(sym_name: _ir.Attribute | str, type_: _ir.Attribute | _ir.Type, *, is_mutable: _ir.Attribute | bool | None = None, value: _Any | None = None, sym_visibility: _ir.Attribute | str | None = None, loc: _Loc = None, ip: _Ip = None) -> GlobalOp: ...

class GlobalLoadOp(_Op):
    """The value that a global has now."""
    result: _ir.OpResult
    global_: _Any
    def __init__(self, result: _ir.Type, global_: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_load(result: _ir.Type, global_: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GlobalLoadConstOp(_Op):
    """The value of a global that is not mutable."""
    result: _ir.OpResult
    global_: _Any
    def __init__(self, result: _ir.Type, global_: _Any, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_load_const(result: _ir.Type, global_: _Any, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class GlobalStoreOp(_Op):
    """Gives a mutable global another value."""
    value: _ir.Value
    global_: _Any
    def __init__(self, global_: _Any, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_store(global_: _Any, value: _In, *, loc: _Loc = None, ip: _Ip = None) -> GlobalStoreOp: ...

class GlobalLoadGraphOp(_Op):
    """The value that a global has after the ops that made some tokens."""
    result: _ir.OpResult
    produceToken: _ir.OpResult
    consumeTokens: list[_ir.Value]
    global_: _Any
    def __init__(self, result: _ir.Type, produceToken: _ir.Type, global_: _Any, consumeTokens: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_load_graph(result: _ir.Type, produce_token: _ir.Type, global_: _Any, consume_tokens: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class GlobalStoreGraphOp(_Op):
    """Gives a mutable global another value after the ops that made some tokens."""
    produceToken: _ir.OpResult
    value: _ir.Value
    consumeTokens: list[_ir.Value]
    global_: _Any
    def __init__(self, produceToken: _ir.Type, global_: _Any, value: _In, consumeTokens: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def global_store_graph(produce_token: _ir.Type, global_: _Any, value: _In, consume_tokens: _Ins, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TokenOp(_Op):
    """A token that orders nothing."""
    token: _ir.OpResult
    def __init__(self, token: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def token(token: _ir.Type, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["TokenType", "ExternAttr", "GlobalOp", "global_", "GlobalLoadOp", "global_load", "GlobalLoadConstOp", "global_load_const", "GlobalStoreOp", "global_store", "GlobalLoadGraphOp", "global_load_graph", "GlobalStoreGraphOp", "global_store_graph", "TokenOp", "token"]
