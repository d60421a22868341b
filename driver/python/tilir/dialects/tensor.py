"""The ops of the tensor dialect that Tilir has."""

from __future__ import annotations

from .. import ir
from . import _tensor_ops_gen as _ops
from ._generate import forward
from ._ods_common import split_mixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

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
