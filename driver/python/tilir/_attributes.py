"""The builtin attributes, other than constants and affine ones."""

from __future__ import annotations

from . import _core
from ._classes import ATTRIBUTES, Concrete, field
from ._context import Context, Location, resolve
from ._core import make_attribute, make_type
from ._types import DYNAMIC, Type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from typing import Any, TypeVar

    A = TypeVar("A", bound="_DenseArrayAttr")
    F = TypeVar("F", bound=Callable[..., Any])


class Attribute(Concrete, _core.Attribute):
    """An attribute. Calling a subclass with one casts it."""

    __slots__ = ()
    _CLASSES = ATTRIBUTES

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        return resolve(context)._parse(asm, False)

    def get_named(self, name: str) -> NamedAttribute:
        return NamedAttribute(name, self)


ATTRIBUTES.fallback = Attribute


class NamedAttribute:
    def __init__(self, name: str, attr: Attribute) -> None:
        self.name = name
        self.attr = attr

    def __repr__(self) -> str:
        return f"NamedAttribute({self.name}={self.attr})"


class UnitAttr(Attribute, kinds=["builtin.unit"]):
    @staticmethod
    def get(context: Context | None = None) -> UnitAttr:
        return make_attribute("unit", context)


class IntegerAttr(Attribute, kinds=["builtin.integer", "builtin.bool"]):
    value: int = field()

    @staticmethod
    def get(type: Type, value: int) -> IntegerAttr:
        """The value must fit the type's width, as a signed or as an unsigned number."""
        return make_attribute("integer", None, type, value)

    def __int__(self) -> int:
        return self.value

    __index__ = __int__


class BoolAttr(Attribute, kinds=["builtin.bool"]):
    @staticmethod
    def get(value: bool, context: Context | None = None) -> BoolAttr:
        return make_attribute("bool", context, value)

    @property
    def value(self) -> bool:
        return bool(self._field("value"))

    def __bool__(self) -> bool:
        return self.value

    def __int__(self) -> int:
        return int(self.value)


class FloatAttr(Attribute, kinds=["builtin.float"]):
    value: float = field()

    @staticmethod
    def get(type: Type, value: float, loc: Location | None = None) -> FloatAttr:
        return make_attribute("float", None, type, value)

    get_unchecked = get

    @staticmethod
    def get_f32(value: float, context: Context | None = None) -> FloatAttr:
        return FloatAttr.get(make_type("f32", context), value)

    @staticmethod
    def get_f64(value: float, context: Context | None = None) -> FloatAttr:
        return FloatAttr.get(make_type("f64", context), value)

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute, kinds=["builtin.string"]):
    value: str = field()
    value_bytes: bytes = field()

    @staticmethod
    def get(value: str | bytes, context: Context | None = None) -> StringAttr:
        return make_attribute("string", context, None, value)

    @staticmethod
    def get_typed(type: Type, value: str | bytes) -> StringAttr:
        return make_attribute("string", None, type, value)


class TypeAttr(Attribute, kinds=["builtin.type"]):
    value: Type = field()

    @staticmethod
    def get(value: Type, context: Context | None = None) -> TypeAttr:
        return make_attribute("type", context, value)


class SymbolRefAttr(Attribute, kinds=["builtin.symbol_ref", "builtin.flat_symbol_ref"]):
    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> SymbolRefAttr:
        if not symbols or isinstance(symbols, str):
            raise ValueError("a symbol reference needs a list of one or more names")
        return SymbolRefAttr(make_attribute("symbol_ref", context, symbols[0], symbols[1:]))

    @property
    def value(self) -> list[str]:
        return self._field("_names")


class FlatSymbolRefAttr(Attribute, kinds=["builtin.flat_symbol_ref"]):
    @staticmethod
    def get(value: str, context: Context | None = None) -> FlatSymbolRefAttr:
        return make_attribute("symbol_ref", context, value, [])

    @property
    def value(self) -> str:
        return self._field("_names")[0]


class Indexed(Attribute):
    """An attribute with items."""

    def __len__(self) -> int:
        return self._field("_length")

    def _at(self, index: int) -> Any:
        return self._item(index + len(self) if index < 0 else index)


class ArrayAttr(Indexed, kinds=["builtin.array"]):
    @staticmethod
    def get(attributes: Iterable[Attribute], context: Context | None = None) -> ArrayAttr:
        return make_attribute("array", context, attributes)

    def __getitem__(self, index: int) -> Any:
        return self._at(index)

    def __iter__(self) -> Iterator[Any]:
        return map(self._item, range(len(self)))

    def __add__(self, extras: Iterable[Attribute]) -> ArrayAttr:
        return ArrayAttr.get([*self, *extras], self.context)


class DictAttr(Indexed, kinds=["builtin.dictionary"]):
    @staticmethod
    def get(
        value: Mapping[str, Attribute] | None = None, context: Context | None = None
    ) -> DictAttr:
        return make_attribute("dictionary", context, (value or {}).items())

    def __contains__(self, name: str) -> bool:
        return self._lookup(name) is not None

    def __getitem__(self, key: str | int) -> Any:
        """The attribute for a name, or the `NamedAttribute` at an index."""
        if not isinstance(key, str):
            return NamedAttribute(*self._at(key))
        if key not in self:
            raise KeyError(key)
        return self._lookup(key)

    def __iter__(self) -> Iterator[NamedAttribute]:
        return map(self.__getitem__, range(len(self)))


class _DenseArrayAttr(Attribute):
    @classmethod
    def get(cls: type[A], values: Iterable[float], context: Context | None = None) -> A:
        element = Type.parse(cls.static_typeid.rpartition(".")[2], context)
        return make_attribute("dense_array", None, element, values)

    def _values(self) -> list[Any]:
        if "_cached" not in vars(self):
            self._cached: list[Any] = self._field("_values")
        return self._cached

    def __len__(self) -> int:
        return len(self._values())

    def __getitem__(self, index: int) -> Any:
        return self._values()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values())

    def __add__(self: A, extras: Iterable[float]) -> A:
        return self.get([*self, *extras], self.context)


class DenseBoolArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.i1"]):
    def _field(self, name: str) -> Any:
        return [bool(value) for value in super()._field(name)]


class DenseI8ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.i8"]):
    pass


class DenseI16ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.i16"]):
    pass


class DenseI32ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.i32"]):
    pass


class DenseI64ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.i64"]):
    pass


class DenseF32ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.f32"]):
    pass


class DenseF64ArrayAttr(_DenseArrayAttr, kinds=["builtin.dense_array.f64"]):
    pass


class StridedLayoutAttr(Attribute, kinds=["builtin.strided_layout"]):
    offset: int = field()
    strides: list[int] = field()

    @staticmethod
    def get(
        offset: int, strides: Sequence[int], context: Context | None = None
    ) -> StridedLayoutAttr:
        return make_attribute("strided", context, offset, strides)

    @staticmethod
    def get_fully_dynamic(rank: int, context: Context | None = None) -> StridedLayoutAttr:
        return StridedLayoutAttr.get(DYNAMIC, [DYNAMIC] * rank, context)


class DistinctAttr(Attribute, kinds=["builtin.distinct"]):
    referenced_attr: Attribute = field()

    @staticmethod
    def create(referenced_attr: Attribute) -> DistinctAttr:
        return make_attribute("distinct", referenced_attr.context, referenced_attr)


class OpaqueAttr(Attribute, kinds=["builtin.opaque"]):
    dialect_namespace: str = field()
    data: bytes = field()

    @staticmethod
    def get(
        dialect_namespace: str, buffer: bytes, type: Type, context: Context | None = None
    ) -> OpaqueAttr:
        return make_attribute("opaque", context, type, dialect_namespace, bytes(buffer).decode())


class AttrBuilder:
    """Functions from a Python value and a context to an attribute, for op classes of your own."""

    _builders: dict[str, Callable[..., Attribute]] = {  # noqa: RUF012
        "ArrayAttr": ArrayAttr.get,
        "BoolAttr": BoolAttr.get,
        "DenseI32ArrayAttr": DenseI32ArrayAttr.get,
        "DenseI64ArrayAttr": DenseI64ArrayAttr.get,
        "DictionaryAttr": DictAttr.get,
        "F32Attr": FloatAttr.get_f32,
        "F64Attr": FloatAttr.get_f64,
        "FlatSymbolRefAttr": FlatSymbolRefAttr.get,
        "I32Attr": lambda value, context: IntegerAttr.get(make_type("i", context, 32), value),
        "I64Attr": lambda value, context: IntegerAttr.get(make_type("i", context, 64), value),
        "IndexAttr": lambda value, context: IntegerAttr.get(make_type("index", context), value),
        "StrAttr": StringAttr.get,
        "SymbolNameAttr": StringAttr.get,
        "TypeAttr": TypeAttr.get,
    }

    @classmethod
    def contains(cls, attribute_kind: str) -> bool:
        return attribute_kind in cls._builders

    @classmethod
    def get(cls, attribute_kind: str) -> Callable[..., Attribute]:
        return cls._builders[attribute_kind]

    @classmethod
    def insert(
        cls,
        attribute_kind: str,
        attr_builder: Callable[..., Attribute],
        replace: bool = False,
        allow_existing: bool = False,
    ) -> None:
        """With `allow_existing`, a builder that is there already stays."""
        if replace or attribute_kind not in cls._builders:
            cls._builders[attribute_kind] = attr_builder
        elif not allow_existing:
            raise RuntimeError(f"a builder for '{attribute_kind}' is already registered")


def register_attribute_builder(
    kind: str, replace: bool = False, allow_existing: bool = False
) -> Callable[[F], F]:
    """A decorator that adds a function to `AttrBuilder`."""

    def register(builder: F) -> F:
        AttrBuilder.insert(kind, builder, replace, allow_existing)
        return builder

    return register
