# Made by `cargo xtask docs` from the declarations. Edit those instead.
# mypy: ignore-errors
import enum as _enum
from collections.abc import Sequence as _Seq
from typing import Any as _Any

from .. import ir as _ir
from ._generate import DeclaredOpView as _Op
from ._ods_common import Operand as _In

_Loc = _ir.Location | None
_Ip = _ir.InsertionPoint | bool | None

class Rounding(_enum.IntEnum):
    to_nearest_even = 0
    downward = 1
    upward = 2
    toward_zero = 3
    to_nearest_away = 4

class AbsFOp(_Op):
    """The float without its sign."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def absf(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AcosOp(_Op):
    """The arc cosine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def acos(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AcoshOp(_Op):
    """The inverse hyperbolic cosine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def acosh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AsinOp(_Op):
    """The arc sine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def asin(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AsinhOp(_Op):
    """The inverse hyperbolic sine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def asinh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AtanOp(_Op):
    """The arc tangent."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def atan(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class AtanhOp(_Op):
    """The inverse hyperbolic tangent."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def atanh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CbrtOp(_Op):
    """The cube root."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cbrt(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CeilOp(_Op):
    """Rounds up to an integer."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ceil(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CosOp(_Op):
    """The cosine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cos(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CoshOp(_Op):
    """The hyperbolic cosine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cosh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ErfOp(_Op):
    """The error function."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def erf(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ErfcOp(_Op):
    """One minus the error function."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def erfc(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExpOp(_Op):
    """e to the power of the operand."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Exp2Op(_Op):
    """2 to the power of the operand."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def exp2(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ExpM1Op(_Op):
    """`exp(x) - 1`, which is also accurate near zero."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def expm1(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FloorOp(_Op):
    """Rounds down to an integer."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def floor(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class LogOp(_Op):
    """The natural logarithm."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Log10Op(_Op):
    """The logarithm to base 10."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log10(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Log1pOp(_Op):
    """`log(1 + x)`, which is also accurate near zero."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log1p(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Log2Op(_Op):
    """The logarithm to base 2."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def log2(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RoundOp(_Op):
    """Rounds to the nearest integer, ties away from zero."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def round(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RoundEvenOp(_Op):
    """Rounds to the nearest integer, ties to even."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def roundeven(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class RsqrtOp(_Op):
    """One over the square root."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def rsqrt(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SinOp(_Op):
    """The sine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sin(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SinhOp(_Op):
    """The hyperbolic sine."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sinh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SqrtOp(_Op):
    """The square root."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sqrt(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TanOp(_Op):
    """The tangent."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tan(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TanhOp(_Op):
    """The hyperbolic tangent."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def tanh(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class TruncOp(_Op):
    """Rounds toward zero to an integer."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def trunc(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class Atan2Op(_Op):
    """The angle of the point whose y is `lhs` and whose x is `rhs`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def atan2(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CopySignOp(_Op):
    """The magnitude of `lhs` with the sign of `rhs`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def copysign(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class PowFOp(_Op):
    """`lhs` to the power of `rhs`."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def powf(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IsFiniteOp(_Op):
    """Whether a float is neither an infinity nor a NaN."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def isfinite(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IsInfOp(_Op):
    """Whether a float is an infinity."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def isinf(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IsNaNOp(_Op):
    """Whether a float is a NaN."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def isnan(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IsNormalOp(_Op):
    """Whether a float is finite, and neither zero nor subnormal."""
    result: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def isnormal(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class ClampFOp(_Op):
    """The float nearest to a value between two bounds."""
    result: _ir.OpResult
    value: _ir.Value
    min: _ir.Value
    max: _ir.Value
    fastmath: _Any
    def __init__(self, value: _In, min: _In, max: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def clampf(value: _In, min: _In, max: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FmaOp(_Op):
    """`a * b + c`, rounded once."""
    result: _ir.OpResult
    a: _ir.Value
    b: _ir.Value
    c: _ir.Value
    fastmath: _Any
    roundingmode: _Any
    def __init__(self, a: _In, b: _In, c: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fma(a: _In, b: _In, c: _In, *, fastmath: _ir.Attribute | int | str | None = None, roundingmode: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class FPowIOp(_Op):
    """A float to the power of a signed integer."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    fastmath: _Any
    def __init__(self, lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def fpowi(lhs: _In, rhs: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class SincosOp(_Op):
    """The sine and the cosine."""
    sin: _ir.OpResult
    cos: _ir.OpResult
    operand: _ir.Value
    fastmath: _Any
    def __init__(self, operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def sincos(operand: _In, *, fastmath: _ir.Attribute | int | str | None = None, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResultList: ...

class AbsIOp(_Op):
    """The magnitude of a signed integer. The smallest integer stays as it is."""
    result: _ir.OpResult
    operand: _ir.Value
    def __init__(self, operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def absi(operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CountLeadingZerosOp(_Op):
    """The number of clear bits above the highest set one."""
    result: _ir.OpResult
    operand: _ir.Value
    def __init__(self, operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ctlz(operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CtPopOp(_Op):
    """The number of set bits."""
    result: _ir.OpResult
    operand: _ir.Value
    def __init__(self, operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ctpop(operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class CountTrailingZerosOp(_Op):
    """The number of clear bits below the lowest set one."""
    result: _ir.OpResult
    operand: _ir.Value
    def __init__(self, operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def cttz(operand: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

class IPowIOp(_Op):
    """A signed integer to the power of another, toward zero. Zero to a negative power gives poison."""
    result: _ir.OpResult
    lhs: _ir.Value
    rhs: _ir.Value
    def __init__(self, lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> None: ...
def ipowi(lhs: _In, rhs: _In, *, results: _Seq[_ir.Type] | None = None, loc: _Loc = None, ip: _Ip = None) -> _ir.OpResult: ...

__all__ = ["Rounding", "AbsFOp", "absf", "AcosOp", "acos", "AcoshOp", "acosh", "AsinOp", "asin", "AsinhOp", "asinh", "AtanOp", "atan", "AtanhOp", "atanh", "CbrtOp", "cbrt", "CeilOp", "ceil", "CosOp", "cos", "CoshOp", "cosh", "ErfOp", "erf", "ErfcOp", "erfc", "ExpOp", "exp", "Exp2Op", "exp2", "ExpM1Op", "expm1", "FloorOp", "floor", "LogOp", "log", "Log10Op", "log10", "Log1pOp", "log1p", "Log2Op", "log2", "RoundOp", "round", "RoundEvenOp", "roundeven", "RsqrtOp", "rsqrt", "SinOp", "sin", "SinhOp", "sinh", "SqrtOp", "sqrt", "TanOp", "tan", "TanhOp", "tanh", "TruncOp", "trunc", "Atan2Op", "atan2", "CopySignOp", "copysign", "PowFOp", "powf", "IsFiniteOp", "isfinite", "IsInfOp", "isinf", "IsNaNOp", "isnan", "IsNormalOp", "isnormal", "ClampFOp", "clampf", "FmaOp", "fma", "FPowIOp", "fpowi", "SincosOp", "sincos", "AbsIOp", "absi", "CountLeadingZerosOp", "ctlz", "CtPopOp", "ctpop", "CountTrailingZerosOp", "cttz", "IPowIOp", "ipowi"]
