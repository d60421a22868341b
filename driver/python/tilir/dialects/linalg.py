"""The linalg dialect.

As in MLIR, the function of a named op takes its inputs and `outs=[...]`, and gives the op its body.
"""

from __future__ import annotations

from .. import _core, ir
from . import _bodies
from . import _linalg_ops_gen as _ops
from ._generate import forward
from ._ods_common import (
    get_op_result_or_op_results,
    get_op_result_or_value,
    get_op_results_or_values,
    split_mixed,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ._linalg_ops_gen import *
    from ._ods_common import Operand, Operands
else:
    forward(globals())


def fill_builtin_region(op: ir.Operation | ir.OpView) -> None:
    """Gives a named op that was built from its class the body that its name implies."""
    op.operation._add_implied_body()


def _tensor_types(outputs: Sequence[ir.Value]) -> list[ir.Type]:
    return [output.type for output in outputs if isinstance(output.type, ir.RankedTensorType)]


def _maps(maps: Any) -> Any:
    if maps is None or isinstance(maps, ir.Attribute):
        return maps
    return [ir.AffineMapAttr.get(it) if isinstance(it, ir.AffineMap) else it for it in maps]


def _named_function(view: Any) -> Callable[..., Any]:
    def build(*ins: Operand, outs: Operands, **attributes: Any) -> Any:
        outputs = get_op_results_or_values(outs)
        for name in ("strides", "dilations"):
            if isinstance(attributes.get(name), (list, tuple)):
                context, numbers = outputs[0].context, [int(it) for it in attributes[name]]
                text = f"dense<{numbers}> : tensor<{len(numbers)}xi64>"
                attributes[name] = ir.Attribute.parse(text, context)
        if "indexing_maps" in attributes:
            attributes["indexing_maps"] = _maps(attributes["indexing_maps"])
        if hasattr(view, "inputs"):
            op = view(_tensor_types(outputs), ins, outputs, **attributes)
        else:
            op = view(_tensor_types(outputs), *ins, *outputs, **attributes)
        try:
            fill_builtin_region(op)
        except ValueError:
            op.operation.erase()
            raise
        return get_op_result_or_op_results(op)

    build.__doc__ = f"Builds a `{view.__name__}` from its inputs, `outs` and attributes."
    return build


def _with_body(op: ir.OpView) -> _bodies.BodyDecorator:
    """A decorator that builds the body from a function of the elements, and gives the op's results."""

    def terminate(yielded: Any) -> None:
        _ops.YieldOp([yielded] if isinstance(yielded, (ir.Value, ir.OpView)) else yielded or [])

    shaped = (ir.RankedTensorType, ir.MemRefType)
    types = [operand.type for operand in op.operands]
    elements = [it.element_type if isinstance(it, shaped) else it for it in types]
    return _bodies.body_decorator(op, elements, terminate)


def generic(
    inputs: Operands,
    outputs: Operands,
    indexing_maps: ir.Attribute | Sequence[ir.AffineMap | ir.Attribute],
    iterator_types: Sequence[ir.Attribute | int | str],
    **keywords: Any,
) -> _bodies.BodyDecorator:
    """Decorates the function that computes the new elements of `outputs`."""
    outs = get_op_results_or_values(outputs)
    kinds = [
        it if isinstance(it, ir.Attribute) else _ops.IteratorTypeAttr.get(it)
        for it in iterator_types
    ]
    maps = _maps(indexing_maps)
    return _with_body(_ops.GenericOp(_tensor_types(outs), inputs, outs, maps, kinds, **keywords))


def map(
    result: Sequence[ir.Type], inputs: Operands, init: Operand, **keywords: Any
) -> _bodies.BodyDecorator:
    """Decorates the function that computes an element from those of `inputs` and `init`."""
    return _with_body(_ops.MapOp(result, inputs, init, **keywords))


def reduce(
    result: Sequence[ir.Type],
    inputs: Operands,
    inits: Operands,
    dimensions: ir.Attribute | Sequence[int],
    **keywords: Any,
) -> _bodies.BodyDecorator:
    """Decorates the function that combines an element of each input with the running values."""
    return _with_body(_ops.ReduceOp(result, inputs, inits, dimensions, **keywords))


def _tile(
    view: Any,
    source: Operand,
    dest: Operand,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[int | Operand],
    keywords: dict[str, Any],
) -> Any:
    output = get_op_result_or_value(dest)
    values, numbers = split_mixed(inner_tiles)
    result = next(iter(_tensor_types([output])), None)
    op = view(result, source, output, inner_dims_pos, values, numbers, **keywords)
    return get_op_result_or_op_results(op)


def pack(
    source: Operand,
    dest: Operand,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[int | Operand],
    **keywords: Any,
) -> Any:
    """Builds a `PackOp`, and gives its result if it has one."""
    return _tile(_ops.PackOp, source, dest, inner_dims_pos, inner_tiles, keywords)


def unpack(
    source: Operand,
    dest: Operand,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[int | Operand],
    **keywords: Any,
) -> Any:
    """Builds an `UnPackOp`, and gives its result if it has one."""
    return _tile(_ops.UnPackOp, source, dest, inner_dims_pos, inner_tiles, keywords)


def _named_functions() -> dict[str, Callable[..., Any]]:
    ops = _core.dialect_members("linalg")[0]
    views = {function: getattr(_ops, name) for _, name, function in ops if function != "generic"}
    return {name: _named_function(view) for name, view in views.items() if hasattr(view, "region")}


globals().update(_named_functions())
