# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._generate import EnumAttr as _EnumAttr
from ._ods_common import Operand as _In

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class IndexCmpPredicate(_enum.IntEnum):
    eq = 0
    ne = 1
    slt = 2
    sle = 3
    sgt = 4
    sge = 5
    ult = 6
    ule = 7
    ugt = 8
    uge = 9
class IndexCmpPredicateAttr(_EnumAttr): ...

class AddOp(_Op):
    """Adds."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def add(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulOp(_Op):
    """Multiplies."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mul(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AndOp(_Op):
    """The bits that are set in both operands."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def and_(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class OrOp(_Op):
    """The bits that are set in either operand."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def or_(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class XOrOp(_Op):
    """The bits that are set in exactly one operand."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def xor(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxSOp(_Op):
    """The larger signed index."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxs(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxUOp(_Op):
    """The larger unsigned index."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxu(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinSOp(_Op):
    """The smaller signed index."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mins(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinUOp(_Op):
    """The smaller unsigned index."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minu(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubOp(_Op):
    """Subtracts."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sub(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivSOp(_Op):
    """Divides as signed, toward zero. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divs(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivUOp(_Op):
    """Divides as unsigned, toward zero. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divu(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilDivSOp(_Op):
    """Divides as signed, rounding up. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceildivs(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilDivUOp(_Op):
    """Divides as unsigned, rounding up. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceildivu(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorDivSOp(_Op):
    """Divides as signed, rounding down. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floordivs(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemSOp(_Op):
    """The signed remainder. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rems(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemUOp(_Op):
    """The unsigned remainder. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remu(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShlOp(_Op):
    """Shifts left. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shl(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShrSOp(_Op):
    """Shifts right, filling with the sign. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shrs(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShrUOp(_Op):
    """Shifts right, filling with zeros. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shru(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CmpOp(_Op):
    """Compares indices."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    pred: _Any
    def __init__(self, pred: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmp(pred: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastSOp(_Op):
    """Truncates, or extends with the sign."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def casts(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CastUOp(_Op):
    """Truncates, or extends with zeros."""
    output: _ir.OpResult
    input: _ir.Value
    def __init__(self, output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def castu(output: _ir.Type, input: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SizeOfOp(_Op):
    """The number of bits in an index."""
    result: _ir.OpResult
    def __init__(self, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sizeof(*, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ConstantOp(_Op):
    """An index."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, value: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def constant(value: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BoolConstantOp(_Op):
    """The result of a comparison that is known."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, value: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bool_constant(value: _ir.Attribute | float, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["IndexCmpPredicateAttr", "IndexCmpPredicate", "AddOp", "add", "MulOp", "mul", "AndOp", "and_", "OrOp", "or_", "XOrOp", "xor", "MaxSOp", "maxs", "MaxUOp", "maxu", "MinSOp", "mins", "MinUOp", "minu", "SubOp", "sub", "DivSOp", "divs", "DivUOp", "divu", "CeilDivSOp", "ceildivs", "CeilDivUOp", "ceildivu", "FloorDivSOp", "floordivs", "RemSOp", "rems", "RemUOp", "remu", "ShlOp", "shl", "ShrSOp", "shrs", "ShrUOp", "shru", "CmpOp", "cmp", "CastSOp", "casts", "CastUOp", "castu", "SizeOfOp", "sizeof", "ConstantOp", "constant", "BoolConstantOp", "bool_constant"]
