"""Constants, and their exchange with NumPy and other buffers."""

from __future__ import annotations

import sys

from ._attributes import Attribute, Indexed
from ._classes import field
from ._context import Context
from ._core import make_attribute
from ._types import RankedTensorType, ShapedType, Type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

#: NumPy's name of each element type that does not follow a rule.
_DTYPES = {
    "i1": "bool",
    "index": "int64",
    "f16": "float16",
    "f32": "float32",
    "f64": "float64",
    "bf16": "bfloat16",
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
#: The kind of number of each format of the buffer protocol.
_FORMATS = {"?": "bool", "Zf": "complex", "Zd": "complex"}
_FORMATS.update(dict.fromkeys("bhilqn", "int"), **dict.fromkeys("BHILQN", "uint"))
_FORMATS.update(dict.fromkeys("efd", "float"))


def _dtype_name(element: str) -> str:
    """`int8` for `i8`, `float8_e4m3fn` for `f8E4M3FN`; the narrow floats are those of ml_dtypes."""
    if element in _DTYPES:
        return _DTYPES[element]
    if element[0] == "f" and element[2:3] == "E":
        return f"float{element[1]}_{element[2:].lower()}"
    return ("uint" if element[0] == "u" else "int") + element.lstrip("sui")


def _element_text(dtype: str, signless: bool) -> str:
    """The inverse of `_dtype_name`."""
    if dtype.startswith(("int", "uint")):
        prefix = "i" if signless else "ui" if dtype[0] == "u" else "si"
        return prefix + dtype.lstrip("uint")
    if dtype.startswith("float") and dtype[6:7] == "_":
        return f"f{dtype[5]}{dtype[7:].upper()}"
    for element, name in _DTYPES.items():
        if name == dtype:
            return element
    raise ValueError(f"there is no element type for data of type '{dtype}'")


def _read(array: Any) -> tuple[str, list[int], bytes]:
    """The name of the dtype, the shape and the row-major, little-endian bytes of a buffer."""
    if hasattr(array, "dtype") and hasattr(array, "tobytes"):
        if array.dtype.byteorder == ">" or (
            array.dtype.byteorder == "=" and sys.byteorder == "big"
        ):
            array = array.byteswap()
        return array.dtype.name, list(array.shape), array.tobytes()
    view = memoryview(array)
    kind = _FORMATS.get(view.format.lstrip("@=<"))
    if kind is None:
        raise ValueError(f"there is no element type for a buffer of format '{view.format}'")
    bits = "" if kind == "bool" else 8 * view.itemsize
    return f"{kind}{bits}", list(view.shape or ()), view.tobytes()


def _check_reading(dtype: str, element: Type) -> None:
    """Refuses to take the bits of floats for those of another type. Integers stand for any bits."""
    is_plain = str(element)[0] != "!"
    if is_plain and "float" in dtype and dtype != _dtype_name(str(element)):
        raise ValueError(f"data of type {dtype} cannot be elements of type '{element}'")


class _Memory:
    """Shows NumPy the bytes of a constant, and keeps them alive."""

    def __init__(self, owner: Attribute, address: int, size: int) -> None:
        self._owner = owner
        data = (address, True)
        self.__array_interface__ = {"version": 3, "typestr": "|u1", "shape": (size,), "data": data}


class _Elements(Indexed):
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The elements, read-only and without a copy unless one is asked for."""
        import numpy

        memory = self._field("_address_and_size")
        if memory is None:
            raise ValueError("the constant has no data with a byte or more for each number")
        element = str(self._field("_storage_type"))
        name = _dtype_name(element)
        if not hasattr(numpy, name):
            import ml_dtypes

            if not hasattr(ml_dtypes, name):
                raise ValueError(f"NumPy has no type for elements of type '{element}'")
        stored = numpy.asarray(_Memory(self, *memory)).view(numpy.dtype(name).newbyteorder("<"))
        shape = ShapedType(self.type).shape
        array = numpy.broadcast_to(stored[0], shape) if len(stored) == 1 else stored.reshape(shape)
        return array.astype(dtype or array.dtype, copy=bool(copy))

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(self.__array__())


_DENSE = ["int_or_fp", "int", "fp", "string"]


class DenseElementsAttr(_Elements, kinds=[f"builtin.dense_{name}_elements" for name in _DENSE]):
    is_splat: bool = field()

    @staticmethod
    def get(
        array: Any = None,
        signless: bool = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
        *,
        attrs: Sequence[Attribute] | None = None,
    ) -> Any:
        """A constant from a NumPy array, another buffer or a list of attributes.

        `type` is its type or its element type. Integer data gives the bits of any element type of
        its size; float data must have the elements' own format.
        """
        if attrs is not None or isinstance(array, list):
            attrs = array if attrs is None else attrs
            type = signless if isinstance(signless, Type) else type
            if not attrs:
                raise ValueError("a constant cannot be made of an empty list")
            type = type or RankedTensorType.get([len(attrs)], attrs[0].type)
            return make_attribute("dense_of", context, type, attrs)
        dtype, own_shape, data = _read(array)
        type = type or Type.parse(_element_text(dtype, signless), context)
        if not ShapedType.isinstance(type):
            type = RankedTensorType.get(own_shape if shape is None else shape, type)
        elif shape is not None:
            raise ValueError("'shape' cannot be given with a shaped 'type'")
        _check_reading(dtype, ShapedType(type).element_type)
        return make_attribute("dense", context, type, data)

    @staticmethod
    def get_splat(shaped_type: Type, element_attr: Attribute) -> Any:
        return make_attribute("dense_of", None, shaped_type, [element_attr])

    def get_splat_value(self) -> Any:
        if not self.is_splat:
            raise ValueError("the constant is not a splat")
        return self._item(0)


class _Numbers(DenseElementsAttr):
    def __getitem__(self, index: int) -> Any:
        return self._at(index).value

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))


class DenseIntElementsAttr(_Numbers, kinds=["builtin.dense_int_elements"]):
    pass


class DenseFPElementsAttr(_Numbers, kinds=["builtin.dense_fp_elements"]):
    pass


class DenseResourceElementsAttr(_Elements, kinds=["builtin.dense_resource_elements"]):
    name: str = field()

    @staticmethod
    def get_from_buffer(
        array: Any,
        name: str,
        type: Type,
        alignment: int | None = None,
        is_mutable: bool = False,
        context: Context | None = None,
    ) -> DenseResourceElementsAttr:
        """A constant whose data is a copy of the buffer's, kept apart from the ops."""
        dtype, _, data = _read(array)
        _check_reading(dtype, ShapedType(type).element_type)
        alignment = alignment or getattr(array, "itemsize", 1)
        return make_attribute("resource", context, type, name, alignment, data)


class SparseElementsAttr(Attribute, kinds=["builtin.sparse_elements"]):
    indices: DenseIntElementsAttr = field()
    values: DenseElementsAttr = field()

    @staticmethod
    def get(type: Type, indices: Attribute, values: Attribute) -> SparseElementsAttr:
        parts = (DenseElementsAttr(part) for part in (indices, values))
        return make_attribute("sparse", None, type, *parts)
