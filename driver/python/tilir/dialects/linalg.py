"""The linalg dialect.

As in MLIR, the function of a named op takes its inputs and `outs=[...]`, and gives the op its body.
"""

from __future__ import annotations

from .. import _core, ir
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

    from ._ods_common import Operand, Operands

    # Most generated functions are replaced below, so their stubs would mislead.
    def __getattr__(name: str) -> Any: ...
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


def _with_body(op: ir.OpView) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that builds the body from a function of the elements, and gives the op's results."""

    def decorate(body: Callable[..., Any]) -> Any:
        shaped = (ir.RankedTensorType, ir.MemRefType)
        types = [operand.type for operand in op.operands]
        block = op.regions[0].blocks.append(
            *(it.element_type if isinstance(it, shaped) else it for it in types)
        )
        with ir.InsertionPoint(block), op.location:
            yielded = body(*block.arguments)
            is_one = isinstance(yielded, (ir.Value, ir.OpView))
            _ops.YieldOp([yielded] if is_one else yielded or [])
        return get_op_result_or_op_results(op)

    return decorate


def _generic(
    inputs: Operands,
    outputs: Operands,
    indexing_maps: Any,
    iterator_types: Sequence[Any],
    **keywords: Any,
) -> Callable[[Callable[..., Any]], Any]:
    """Decorates the function that computes the new elements of `outputs`."""
    outs = get_op_results_or_values(outputs)
    kinds = [
        it if isinstance(it, ir.Attribute) else _ops.IteratorTypeAttr.get(it)
        for it in iterator_types
    ]
    maps = _maps(indexing_maps)
    return _with_body(_ops.GenericOp(_tensor_types(outs), inputs, outs, maps, kinds, **keywords))


def _decorator(view: Any) -> Callable[..., Any]:
    def build(*arguments: Any, **keywords: Any) -> Any:
        return _with_body(view(*arguments, **keywords))

    build.__doc__ = (
        f"Takes the parameters of `{view.__name__}`, and decorates the function of its body."
    )
    return build


def _packing_function(view: Any) -> Callable[..., Any]:
    def build(
        source: Operand,
        dest: Operand,
        inner_dims_pos: Sequence[int],
        inner_tiles: Sequence[Any],
        **keywords: Any,
    ) -> Any:
        output = get_op_result_or_value(dest)
        values, numbers = split_mixed(inner_tiles)
        result = next(iter(_tensor_types([output])), None)
        op = view(result, source, output, inner_dims_pos, values, numbers, **keywords)
        return get_op_result_or_op_results(op)

    build.__doc__ = f"Builds a `{view.__name__}`. Each tile is an integer or a value."
    return build


def _functions() -> dict[str, Callable[..., Any]]:
    functions: dict[str, Callable[..., Any]] = {"generic": _generic}
    for _, name, function in _core.dialect_members("linalg")[0]:
        view = getattr(_ops, name)
        if function in ("map", "reduce"):
            functions[function] = _decorator(view)
        elif function in ("pack", "unpack"):
            functions[function] = _packing_function(view)
        elif function != "generic" and hasattr(view, "region"):
            functions[function] = _named_function(view)
    return functions


globals().update(_functions())
