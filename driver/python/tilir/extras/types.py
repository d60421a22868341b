"""Short ways to make types in the current context: `T.i32()`, `T.tensor(2, 3, T.f32())`."""

from __future__ import annotations

from .. import ir
from .._core import float_formats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def __getattr__(name: str) -> Callable[[], Any]:
    """A function for each type that is one word, such as `index`, `ui8` or `bf16`."""
    text = "i1" if name == "bool" else name
    is_integer = text.rstrip("0123456789") in ("i", "si", "ui") and text[-1].isdigit()
    floats = (text for _, text in float_formats())
    if not is_integer and text not in ("index", "none", *floats):
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return lambda: ir.Type.parse(text)


def _shape_and_element(parts: Sequence[Any], element_type: ir.Type | None) -> tuple[Any, ir.Type]:
    return (parts, element_type) if element_type else (parts[:-1], parts[-1])


def vector(*shape: Any, element_type: ir.Type | None = None, **scalable: Any) -> ir.VectorType:
    return ir.VectorType.get(*_shape_and_element(shape, element_type), **scalable)


def tensor(*shape: Any, element_type: ir.Type | None = None, encoding: str | None = None) -> Any:
    """Without sizes it is unranked."""
    sizes, element = _shape_and_element(shape, element_type)
    if not sizes:
        return ir.UnrankedTensorType.get(element)
    return ir.RankedTensorType.get(
        sizes, element, ir.StringAttr.get(encoding) if encoding else None
    )


def memref(
    *shape: Any,
    element_type: ir.Type | None = None,
    memory_space: int | None = None,
    layout: ir.Attribute | None = None,
) -> Any:
    """Without sizes it is unranked."""
    sizes, element = _shape_and_element(shape, element_type)
    space = None if memory_space is None else ir.Attribute.parse(str(memory_space))
    if not sizes:
        return ir.UnrankedMemRefType.get(element, space)
    return ir.MemRefType.get(sizes, element, layout, space)


def function(*, inputs: Sequence[ir.Type], results: Sequence[ir.Type]) -> ir.FunctionType:
    return ir.FunctionType.get(inputs, results)


i, si, ui = ir.IntegerType.get_signless, ir.IntegerType.get_signed, ir.IntegerType.get_unsigned
complex = ir.ComplexType.get
