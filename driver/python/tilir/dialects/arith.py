"""The arith dialect."""

from __future__ import annotations

import operator

from .. import ir
from . import _arith_ops_gen as _ops
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._arith_ops_gen import *

else:
    forward(globals())


_build = _ops.ConstantOp.__init__


class ConstantOp(_ops.ConstantOp):
    """A constant: `ConstantOp(type, number_or_array)` or `ConstantOp(attribute)`."""

    def __init__(
        self, result: Any = None, value: Any = None, *, loc: Any = None, ip: Any = None
    ) -> None:
        if value is None:
            _build(self, result, loc=loc, ip=ip)
        elif result is None or isinstance(value, ir.Attribute):
            _build(self, value, loc=loc, ip=ip)
        else:
            _build(self, value, results=(result,), loc=loc, ip=ip)

    @classmethod
    def create_index(cls, value: int, *, loc: Any = None, ip: Any = None) -> ConstantOp:
        return cls(ir.IndexType.get(loc.context if loc else None), operator.index(value), loc=loc, ip=ip)

    @property
    def type(self) -> ir.Type:
        return self.result.type

    @property
    def literal_value(self) -> int | float:
        if ir.ShapedType.isinstance(self.type):
            raise ValueError("only integer and float constants have literal values")
        return self.value.value


def constant(result: Any, value: Any = None, *, loc: Any = None, ip: Any = None) -> ir.Value:
    return ConstantOp(result, value, loc=loc, ip=ip).result
