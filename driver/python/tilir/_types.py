"""The builtin types. The class of each float format is made in `tilir._floats`."""

from __future__ import annotations

from . import _core
from ._classes import TYPES, Concrete, field
from ._context import Context, Location, resolve
from ._core import float_formats, make_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, ClassVar, TypeVar

    from ._affine import AffineMap
    from ._attributes import Attribute

    T = TypeVar("T", bound="Plain")

DYNAMIC = -(2**63)


class Type(Concrete, _core.Type):
    """A type. Calling a subclass with one casts it."""

    __slots__ = ()
    _CLASSES = TYPES

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Any:
        return resolve(context)._parse(asm, True)


TYPES.fallback = Type


class Plain(Type):
    """A builtin type without parameters."""

    @classmethod
    def get(cls: type[T], context: Context | None = None) -> T:
        return make_type(cls.static_typeid.partition(".")[2], context)


class IndexType(Plain, kinds=["builtin.index"]):
    pass


class NoneType(Plain, kinds=["builtin.none"]):
    pass


class TokenType(Plain, kinds=["builtin.token"]):
    pass


class FloatType(Type, kinds=[f"builtin.{text}" for _, text in float_formats()]):
    width: int = field()


class IntegerType(Type, kinds=["builtin.integer"]):
    SIGNLESS: ClassVar[str] = "i"
    SIGNED: ClassVar[str] = "si"
    UNSIGNED: ClassVar[str] = "ui"

    class Signedness:
        SIGNLESS, SIGNED, UNSIGNED = "i", "si", "ui"

    width: int = field()
    is_signless: bool = field()
    is_unsigned: bool = field()

    @staticmethod
    def get(width: int, signedness: str = "i", context: Context | None = None) -> IntegerType:
        if signedness not in ("i", "si", "ui"):
            raise ValueError("the signedness is IntegerType.SIGNLESS, SIGNED or UNSIGNED")
        return make_type(signedness, context, width)

    @staticmethod
    def get_signless(width: int, context: Context | None = None) -> IntegerType:
        return make_type("i", context, width)

    @staticmethod
    def get_signed(width: int, context: Context | None = None) -> IntegerType:
        return make_type("si", context, width)

    @staticmethod
    def get_unsigned(width: int, context: Context | None = None) -> IntegerType:
        return make_type("ui", context, width)

    @property
    def is_signed(self) -> bool:
        return not self.is_signless and not self.is_unsigned

    @property
    def signedness(self) -> str:
        return str(self).rstrip("0123456789")


class ComplexType(Type, kinds=["builtin.complex"]):
    element_type: Type = field()

    @staticmethod
    def get(element_type: Type) -> ComplexType:
        return make_type("complex", None, element_type)


class TupleType(Type, kinds=["builtin.tuple"]):
    types: list[Type] = field()

    @staticmethod
    def get_tuple(elements: Sequence[Type], context: Context | None = None) -> TupleType:
        return make_type("tuple", context, elements)

    def get_type(self, pos: int) -> Type:
        return self.types[pos]

    @property
    def num_types(self) -> int:
        return len(self.types)


class FunctionType(Type, kinds=["builtin.function"]):
    inputs: list[Type] = field()
    results: list[Type] = field()

    @staticmethod
    def get(
        inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None
    ) -> FunctionType:
        return make_type("function", context, inputs, results)


class OpaqueType(Type, kinds=["builtin.opaque"]):
    dialect_namespace: str = field()
    data: str = field()

    @staticmethod
    def get(dialect_namespace: str, buffer: str, context: Context | None = None) -> OpaqueType:
        return make_type("opaque", context, dialect_namespace, buffer)


_SHAPED = ["vector", "tensor", "unranked_tensor", "memref", "unranked_memref"]


class ShapedType(Type, kinds=[f"builtin.{name}" for name in _SHAPED]):
    element_type: Type = field()
    has_rank: bool = field()
    has_static_shape: bool = field()
    shape: list[int] = field()

    @property
    def rank(self) -> int:
        return len(self.shape)

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC

    def is_static_dim(self, dim: int) -> bool:
        return self.shape[dim] != DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @staticmethod
    def is_static_size(dim_size: int) -> bool:
        return dim_size != DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size
    is_dynamic_stride_or_offset = is_dynamic_size
    is_static_stride_or_offset = is_static_size


class VectorType(ShapedType, kinds=["builtin.vector"]):
    scalable_dims: list[bool] = field()

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] | None = None,
        loc: Location | None = None,
    ) -> VectorType:
        if scalable is not None and scalable_dims is not None:
            raise ValueError("'scalable' and 'scalable_dims' exclude each other")
        flags = [False] * len(shape) if scalable is None else list(scalable)
        for dim in scalable_dims or ():
            flags[dim] = True
        return make_type("vector", None, list(shape), element_type, flags)

    get_unchecked = get

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)


class RankedTensorType(ShapedType, kinds=["builtin.tensor"]):
    encoding: Attribute | None = field()

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        encoding: Attribute | None = None,
        loc: Location | None = None,
    ) -> RankedTensorType:
        return make_type("tensor", None, list(shape), element_type, encoding)

    get_unchecked = get


class UnrankedTensorType(ShapedType, kinds=["builtin.unranked_tensor"]):
    @staticmethod
    def get(element_type: Type, loc: Location | None = None) -> UnrankedTensorType:
        return make_type("tensor", None, None, element_type, None)

    get_unchecked = get


class MemRefType(ShapedType, kinds=["builtin.memref"]):
    layout: Attribute = field()
    memory_space: Attribute | None = field()

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
    ) -> MemRefType:
        return make_type("memref", None, list(shape), element_type, layout, memory_space)

    get_unchecked = get

    def get_strides_and_offset(self) -> tuple[list[int], int]:
        found = self._field("_strides_and_offset")
        if found is None:
            raise RuntimeError(f"the layout of '{self}' is not linear")
        return found

    @property
    def affine_map(self) -> AffineMap:
        return self._field("_affine_map").value


class UnrankedMemRefType(ShapedType, kinds=["builtin.unranked_memref"]):
    memory_space: Attribute | None = field()

    @staticmethod
    def get(
        element_type: Type, memory_space: Attribute | None, loc: Location | None = None
    ) -> UnrankedMemRefType:
        return make_type("memref", None, None, element_type, None, memory_space)

    get_unchecked = get
