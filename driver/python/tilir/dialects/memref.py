"""The ops of the memref dialect that Tilir has."""

from __future__ import annotations

import math

from .. import ir
from . import _memref_ops_gen as _ops
from ._generate import forward
from ._ods_common import get_op_result_or_value, split_mixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ._memref_ops_gen import *
    from ._ods_common import Operand
else:
    forward(globals())

_DYNAMIC = ir.ShapedType.get_dynamic_size()


def subview(
    source: Operand,
    offsets: Sequence[Any] | None,
    sizes: Sequence[Any] | None,
    strides: Sequence[Any] | None,
    *,
    result_type: ir.Type | None = None,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> ir.Value:
    """A strided window of a buffer. Each offset, size and stride is an integer or a value.

    Without `result_type` the window keeps the buffer's rank, and constants count as integers.
    """
    lists = [offsets or (), sizes or (), strides or ()]
    if result_type is None:
        lists = [[_literal(item) for item in items] for items in lists]
    values, numbers = zip(*map(split_mixed, lists))
    if result_type is None:
        result_type = _window_type(ir.MemRefType(get_op_result_or_value(source).type), *numbers)
    parts: list[Any] = [result_type, source, *values, *numbers]
    return _ops.SubViewOp(*parts, loc=loc, ip=ip).result


def _literal(item: Any) -> Any:
    """The attribute of an `arith.constant`, or else the item."""
    op: Any = item.owner if isinstance(item, ir.Value) else item
    is_constant = isinstance(op, ir._OperationBase) and op.operation.name == "arith.constant"
    return op.attributes["value"] if is_constant else item


def _times(a: int, b: int) -> int:
    return 0 if 0 in (a, b) else _DYNAMIC if _DYNAMIC in (a, b) else a * b


def _window_type(
    whole: ir.MemRefType, offsets: list[int], sizes: list[int], steps: list[int]
) -> ir.MemRefType:
    if not len(offsets) == len(sizes) == len(steps) == whole.rank:
        raise ValueError(f"'{whole}' needs an offset, a size and a stride for each dimension")
    old_strides, old_offset = whole.get_strides_and_offset()
    terms = [old_offset, *map(_times, offsets, old_strides)]
    offset = _DYNAMIC if _DYNAMIC in terms else sum(terms)
    strides = list(map(_times, steps, old_strides))
    row_major = [math.prod(sizes[axis + 1 :]) for axis in range(whole.rank)]
    is_plain = offset == 0 and strides == row_major and _DYNAMIC not in sizes[1:]
    layout = None if is_plain else ir.StridedLayoutAttr.get(offset, strides, whole.context)
    return ir.MemRefType.get(sizes, whole.element_type, layout, whole.memory_space)
