"""Helpers for op classes, under the names that MLIR's generated classes use."""

from __future__ import annotations

import operator
import sys

from .. import ir
from .._context import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any, Union

    #: What builders take for one operand, and for a variadic one.
    Operand = Union[ir.Value, ir.OpView, ir.Operation, ir.OpResultList]
    Operands = Union[
        Sequence[Operand], ir.OpView, ir.Operation, ir.OpResultList, ir.BlockArgumentList
    ]

#: Where MLIR keeps `ir`, `register_dialect` and `register_operation`.
_cext = type(sys)("_cext")
vars(_cext).update(
    ir=ir, register_dialect=ir.register_dialect, register_operation=ir.register_operation
)


def get_default_loc_context(location: ir.Location | None = None) -> ir.Context:
    return location.context if location else resolve(None)


def get_op_result_or_value(arg: Operand) -> ir.Value:
    if isinstance(arg, ir.Value):
        return arg
    if isinstance(arg, ir.OpResultList):
        return arg[0]
    if isinstance(arg, ir._OperationBase):
        return arg.operation.result
    raise TypeError(f"expected a Value, but got {type(arg).__name__}")


def get_op_results_or_values(arg: Operands) -> list[ir.Value]:
    if isinstance(arg, ir._OperationBase):
        return list(arg.operation.results)
    return [get_op_result_or_value(item) for item in arg]


def get_op_result_or_op_results(op: ir._OperationBase) -> Any:
    """The one result, the list of several, or the op if it has none."""
    results = op.operation.results
    return results if len(results) > 1 else results[0] if results else op


def split_mixed(items: Iterable[Any] | None) -> tuple[list[ir.Value], list[int]]:
    """The values among sizes, offsets or bounds, and the numbers with a mark for each value."""
    values, numbers = [], []
    for item in items or ():
        if isinstance(item, (ir.Value, ir.OpView, ir.Operation, ir.OpResultList)):
            values.append(get_op_result_or_value(item))
            numbers.append(ir.ShapedType.get_dynamic_size())
        else:
            numbers.append(operator.index(item))
    return values, numbers


def build_generic(
    cls: Any,
    results: Sequence[ir.Type] | None = None,
    operands: Sequence[Any] | None = None,
    attributes: dict[str, ir.Attribute] | None = None,
    successors: Sequence[ir.Block] | None = None,
    regions: int | None = None,
    loc: ir.Location | None = None,
    ip: Any = None,
) -> ir.Operation:
    """`OpView.build_generic`. With segment sizes, `operands` has an item for each group."""
    groups = [
        [] if group is None else list(group) if hasattr(group, "__len__") else [group]
        for group in operands or ()
    ]
    attributes = dict(attributes or {})
    segments = getattr(cls, "_ODS_OPERAND_SEGMENTS", None)
    if segments is not None:
        if len(groups) != len(segments):
            raise ValueError(f"'{cls.OPERATION_NAME}' has {len(segments)} groups of operands")
        sizes = ir.DenseI32ArrayAttr.get(map(len, groups), get_default_loc_context(loc))
        attributes["operandSegmentSizes"] = sizes
    values = [value for group in groups for value in group]
    count = getattr(cls, "_ODS_REGIONS", (0, True))[0] if regions is None else regions
    infer = results is None and hasattr(cls, "_DECLARATION")
    name = cls.OPERATION_NAME
    made = ir.Operation.create(name, results, values, attributes, successors, count, loc, ip, infer)
    return made.operation


def _is_foreign_integer(item: Any) -> bool:
    is_own = isinstance(item, (int, ir.Attribute))
    return not is_own and hasattr(item, "__index__") and not hasattr(item, "__len__")


def attributes_for(value: Any, type: ir.Type | None, context: ir.Context) -> Iterator[Any]:
    """The attributes that a Python value may stand for, best first. `type` is that of a constant."""
    if isinstance(value, ir.Attribute):
        yield value
    elif isinstance(value, bool):
        yield ir.BoolAttr.get(value, context)
    elif isinstance(value, int):
        for text in ("i64", "i32", "index"):
            yield ir.IntegerAttr.get(ir.Type.parse(text, context), value)
    elif isinstance(value, float):
        yield ir.FloatAttr.get_f64(value, context)
    elif isinstance(value, str):
        yield ir.StringAttr.get(value, context)
        yield ir.FlatSymbolRefAttr.get(value, context)
    elif isinstance(value, ir.Type):
        yield ir.TypeAttr.get(value, context)
    elif isinstance(value, ir.AffineMap):
        yield ir.AffineMapAttr.get(value)
    elif isinstance(value, ir.IntegerSet):
        yield ir.IntegerSetAttr.get(value)
    elif isinstance(value, dict):
        entries = {key: next(attributes_for(item, None, context)) for key, item in value.items()}
        yield ir.DictAttr.get(entries, context)
    elif isinstance(value, (list, tuple)):
        # NumPy's integers count as Python's.
        value = [int(it) if _is_foreign_integer(it) else it for it in value]
        yield ir.ArrayAttr.get([next(attributes_for(it, None, context)) for it in value], context)
        if all(isinstance(item, (int, ir.IntegerAttr)) for item in value):
            value = list(map(int, value))
            yield ir.DenseI64ArrayAttr.get(value, context)
            yield ir.DenseI32ArrayAttr.get(value, context)
            listed = ", ".join(map(str, value))
            for element in ("index", "i32"):
                text = f"dense<[{listed}]> : tensor<{len(value)}x{element}>"
                yield ir.Attribute.parse(text, context)
    else:
        shaped = type if ir.ShapedType.isinstance(type) else None
        yield ir.DenseElementsAttr.get(value, type=shaped, context=context)
