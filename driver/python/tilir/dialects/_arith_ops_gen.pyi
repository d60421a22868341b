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

class CmpIPredicate(_enum.IntEnum):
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

class CmpFPredicate(_enum.IntEnum):
    AlwaysFalse = 0
    OEQ = 1
    OGT = 2
    OGE = 3
    OLT = 4
    OLE = 5
    ONE = 6
    ORD = 7
    UEQ = 8
    UGT = 9
    UGE = 10
    ULT = 11
    ULE = 12
    UNE = 13
    UNO = 14
    AlwaysTrue = 15

class RoundingMode(_enum.IntEnum):
    to_nearest_even = 0
    downward = 1
    upward = 2
    toward_zero = 3
    to_nearest_away = 4

class AtomicRMWKind(_enum.IntEnum):
    addf = 0
    addi = 1
    andi = 2
    assign = 3
    maximumf = 4
    maxnumf = 5
    maxs = 6
    maxu = 7
    minimumf = 8
    minnumf = 9
    mins = 10
    minu = 11
    mulf = 12
    muli = 13
    ori = 14
    xori = 15

class IntegerOverflowFlags(_enum.IntFlag):
    none = 0
    nsw = 1
    nuw = 2
class IntegerOverflowFlagsAttr(_EnumAttr): ...

class FastMathFlags(_enum.IntFlag):
    none = 0
    reassoc = 1
    nnan = 2
    ninf = 4
    nsz = 8
    arcp = 16
    contract = 32
    afn = 64
    fast = 127
class FastMathFlagsAttr(_EnumAttr): ...

class ConstantOp(_Op):
    """An integer, a float, or a vector or tensor of elements."""
    result: _ir.OpResult
    value: _Any
    def __init__(self, value: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def constant(value: _Any, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddIOp(_Op):
    """Adds integers."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addi(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubIOp(_Op):
    """Subtracts integers."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subi(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulIOp(_Op):
    """Multiplies integers."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def muli(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShLIOp(_Op):
    """Shifts left. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    overflowFlags: _Any
    def __init__(self, lhs: _In, rhs: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shli(lhs: _In, rhs: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivSIOp(_Op):
    """Divides signed integers, toward zero. Division by zero and overflow are undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    isExact: _Any
    def __init__(self, lhs: _In, rhs: _In, *, isExact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divsi(lhs: _In, rhs: _In, *, is_exact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivUIOp(_Op):
    """Divides unsigned integers, toward zero. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    isExact: _Any
    def __init__(self, lhs: _In, rhs: _In, *, isExact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divui(lhs: _In, rhs: _In, *, is_exact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShRSIOp(_Op):
    """Shifts right, filling with the sign. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    isExact: _Any
    def __init__(self, lhs: _In, rhs: _In, *, isExact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shrsi(lhs: _In, rhs: _In, *, is_exact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ShRUIOp(_Op):
    """Shifts right, filling with zeros. A count of the width or more gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    isExact: _Any
    def __init__(self, lhs: _In, rhs: _In, *, isExact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def shrui(lhs: _In, rhs: _In, *, is_exact: _ir.Attribute | bool | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilDivSIOp(_Op):
    """Divides signed integers, rounding up. Division by zero and overflow are undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceildivsi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilDivUIOp(_Op):
    """Divides unsigned integers, rounding up. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceildivui(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorDivSIOp(_Op):
    """Divides signed integers, rounding down. Division by zero and overflow are undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floordivsi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemSIOp(_Op):
    """The signed remainder, with the sign of the dividend. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remsi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemUIOp(_Op):
    """The unsigned remainder. Division by zero is undefined behaviour."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remui(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AndIOp(_Op):
    """The bits that are set in both operands."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def andi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class OrIOp(_Op):
    """The bits that are set in either operand."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ori(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class XOrIOp(_Op):
    """The bits that are set in exactly one operand."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def xori(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxSIOp(_Op):
    """The larger signed integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxsi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxUIOp(_Op):
    """The larger unsigned integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxui(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinSIOp(_Op):
    """The smaller signed integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minsi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinUIOp(_Op):
    """The smaller unsigned integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minui(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddUIExtendedOp(_Op):
    """Adds unsigned integers, and tells whether the sum wrapped."""
    sum: _ir.OpResult
    overflow: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, sum: _ir.Type, overflow: _ir.Type, lhs: _In, rhs: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addui_extended(sum: _ir.Type, overflow: _ir.Type, lhs: _In, rhs: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class SubUIExtendedOp(_Op):
    """Subtracts unsigned integers, and tells whether the difference wrapped."""
    diff: _ir.OpResult
    borrow: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, diff: _ir.Type, borrow: _ir.Type, lhs: _In, rhs: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subui_extended(diff: _ir.Type, borrow: _ir.Type, lhs: _In, rhs: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class MulSIExtendedOp(_Op):
    """Multiplies signed integers at twice their width."""
    low: _ir.OpResult
    high: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mulsi_extended(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class MulUIExtendedOp(_Op):
    """Multiplies unsigned integers at twice their width."""
    low: _ir.OpResult
    high: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mului_extended(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class CmpIOp(_Op):
    """Compares integers."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    predicate: _Any
    def __init__(self, predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmpi(predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AddFOp(_Op):
    """Adds floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    roundingmode: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def addf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SubFOp(_Op):
    """Subtracts floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    roundingmode: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def subf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MulFOp(_Op):
    """Multiplies floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    roundingmode: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def mulf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class DivFOp(_Op):
    """Divides floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    roundingmode: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def divf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RemFOp(_Op):
    """The remainder of a division toward zero, with the sign of the dividend."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def remf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaximumFOp(_Op):
    """The larger float, with -0.0 below 0.0; NaN if either is."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maximumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinimumFOp(_Op):
    """The smaller float, with -0.0 below 0.0; NaN if either is."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minimumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaxNumFOp(_Op):
    """The larger float, or either of two zeros; NaN only if both are."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maxnumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinNumFOp(_Op):
    """The smaller float, or either of two zeros; NaN only if both are."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minnumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MaximumNumFOp(_Op):
    """The larger float, with -0.0 below 0.0; NaN only if both are."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def maximumnumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class MinimumNumFOp(_Op):
    """The smaller float, with -0.0 below 0.0; NaN only if both are."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def minimumnumf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class NegFOp(_Op):
    """Flips the sign of a float."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def negf(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FlushDenormalsOp(_Op):
    """Replaces a subnormal number with the zero of its sign."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def flush_denormals(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CmpFOp(_Op):
    """Compares floats."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    predicate: _Any
    fastmath: _Any
    def __init__(self, predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cmpf(predicate: _ir.Attribute | int | str, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtSIOp(_Op):
    """Widens an integer, filling with its sign."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extsi(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtUIOp(_Op):
    """Widens an integer, filling with zeros. With `nneg`, a negative one gives poison."""
    out: _ir.OpResult
    in_: _ir.Value
    nonNeg: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, nonNeg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extui(out: _ir.Type, in_: _In, *, non_neg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TruncIOp(_Op):
    """Keeps the low bits of an integer."""
    out: _ir.OpResult
    in_: _ir.Value
    overflowFlags: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, overflowFlags: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trunci(out: _ir.Type, in_: _In, *, overflow_flags: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IndexCastOp(_Op):
    """Casts to or from `index`, extending with the sign or truncating."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def index_cast(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IndexCastUIOp(_Op):
    """Casts to or from `index`, extending with zeros or truncating. With `nneg`, a negative operand gives poison."""
    out: _ir.OpResult
    in_: _ir.Value
    nonNeg: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, nonNeg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def index_castui(out: _ir.Type, in_: _In, *, non_neg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SIToFPOp(_Op):
    """The float nearest to a signed integer."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sitofp(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class UIToFPOp(_Op):
    """The float nearest to an unsigned integer. With `nneg`, one whose top bit is set gives poison."""
    out: _ir.OpResult
    in_: _ir.Value
    nonNeg: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, nonNeg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def uitofp(out: _ir.Type, in_: _In, *, non_neg: _ir.Attribute | bool | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FPToSIOp(_Op):
    """Rounds a float toward zero, to a signed integer. One that does not fit gives poison."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fptosi(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FPToUIOp(_Op):
    """Rounds a float toward zero, to an unsigned integer. One that does not fit gives poison."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fptoui(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExtFOp(_Op):
    """Converts a float to a wider format."""
    out: _ir.OpResult
    in_: _ir.Value
    fastmath: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def extf(out: _ir.Type, in_: _In, *, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TruncFOp(_Op):
    """Converts a float to a narrower format."""
    out: _ir.OpResult
    in_: _ir.Value
    roundingmode: _Any
    fastmath: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def truncf(out: _ir.Type, in_: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ConvertFOp(_Op):
    """Converts a float to another format of the same width."""
    out: _ir.OpResult
    in_: _ir.Value
    roundingmode: _Any
    fastmath: _Any
    def __init__(self, out: _ir.Type, in_: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def convertf(out: _ir.Type, in_: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ScalingExtFOp(_Op):
    """Converts a float to a wider format and multiplies it by a power of two."""
    out: _ir.OpResult
    in_: _ir.Value
    scale: _ir.Value
    fastmath: _Any
    def __init__(self, out: _ir.Type, in_: _In, scale: _In, *, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scaling_extf(out: _ir.Type, in_: _In, scale: _In, *, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ScalingTruncFOp(_Op):
    """Divides a float by a power of two and converts it to a narrower format."""
    out: _ir.OpResult
    in_: _ir.Value
    scale: _ir.Value
    roundingmode: _Any
    fastmath: _Any
    def __init__(self, out: _ir.Type, in_: _In, scale: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def scaling_truncf(out: _ir.Type, in_: _In, scale: _In, *, roundingmode: _ir.Attribute | int | str | None = None, fastmath: _ir.Attribute | int | str | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class BitcastOp(_Op):
    """Reads the bits of an integer or float as another type of the same width."""
    out: _ir.OpResult
    in_: _ir.Value
    def __init__(self, out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> None: ...
def bitcast(out: _ir.Type, in_: _In, *, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SelectOp(_Op):
    """One of two values of any type, or element by element if the condition has their shape. The one that is not chosen may be poison."""
    result: _ir.OpResult
    condition: _ir.Value
    true_value: _ir.Value
    false_value: _ir.Value
    def __init__(self, condition: _In, true_value: _In, false_value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def select(condition: _In, true_value: _In, false_value: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["CmpIPredicate", "CmpFPredicate", "RoundingMode", "AtomicRMWKind", "IntegerOverflowFlagsAttr", "IntegerOverflowFlags", "FastMathFlagsAttr", "FastMathFlags", "AddIOp", "addi", "SubIOp", "subi", "MulIOp", "muli", "ShLIOp", "shli", "DivSIOp", "divsi", "DivUIOp", "divui", "ShRSIOp", "shrsi", "ShRUIOp", "shrui", "CeilDivSIOp", "ceildivsi", "CeilDivUIOp", "ceildivui", "FloorDivSIOp", "floordivsi", "RemSIOp", "remsi", "RemUIOp", "remui", "AndIOp", "andi", "OrIOp", "ori", "XOrIOp", "xori", "MaxSIOp", "maxsi", "MaxUIOp", "maxui", "MinSIOp", "minsi", "MinUIOp", "minui", "AddUIExtendedOp", "addui_extended", "SubUIExtendedOp", "subui_extended", "MulSIExtendedOp", "mulsi_extended", "MulUIExtendedOp", "mului_extended", "CmpIOp", "cmpi", "AddFOp", "addf", "SubFOp", "subf", "MulFOp", "mulf", "DivFOp", "divf", "RemFOp", "remf", "MaximumFOp", "maximumf", "MinimumFOp", "minimumf", "MaxNumFOp", "maxnumf", "MinNumFOp", "minnumf", "MaximumNumFOp", "maximumnumf", "MinimumNumFOp", "minimumnumf", "NegFOp", "negf", "FlushDenormalsOp", "flush_denormals", "CmpFOp", "cmpf", "ExtSIOp", "extsi", "ExtUIOp", "extui", "TruncIOp", "trunci", "IndexCastOp", "index_cast", "IndexCastUIOp", "index_castui", "SIToFPOp", "sitofp", "UIToFPOp", "uitofp", "FPToSIOp", "fptosi", "FPToUIOp", "fptoui", "ExtFOp", "extf", "TruncFOp", "truncf", "ConvertFOp", "convertf", "ScalingExtFOp", "scaling_extf", "ScalingTruncFOp", "scaling_truncf", "BitcastOp", "bitcast", "SelectOp", "select"]
