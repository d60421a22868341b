"""The ops of the tensor dialect that Tilir has."""

from __future__ import annotations

from .. import ir
from . import _bodies
from . import _tensor_ops_gen as _ops
from ._generate import forward
from ._ods_common import split_mixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ._ods_common import Operands
    from ._tensor_ops_gen import *
else:
    forward(globals())


class EmptyOp(_ops.EmptyOp):
    """A tensor whose elements are unspecified. Each size is an integer or a value."""

    def __init__(
        self,
        sizes: Sequence[Any],
        element_type: ir.Type,
        *,
        encoding: ir.Attribute | None = None,
        loc: ir.Location | None = None,
        ip: Any = None,
    ) -> None:
        values, shape = split_mixed(sizes)
        result = ir.RankedTensorType.get(shape, element_type, encoding)
        super().__init__(result, values, loc=loc, ip=ip)


def empty(sizes: Sequence[Any], element_type: ir.Type, **keywords: Any) -> ir.Value:
    """Builds an `EmptyOp` and gives its result."""
    return EmptyOp(sizes, element_type, **keywords).result


def generate(result: ir.Type, dynamic_extents: Operands, **keywords: Any) -> _bodies.BodyDecorator:
    """Decorates the function that computes an element from its indices, and gives the tensor."""
    indices = [ir.IndexType.get(result.context)] * ir.RankedTensorType(result).rank
    op = _ops.GenerateOp(result, dynamic_extents, **keywords)
    return _bodies.body_decorator(op, indices, _ops.YieldOp)
