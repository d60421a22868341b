"""The quant dialect."""

# mypy: disable-error-code="override"

from __future__ import annotations

from .. import ir
from .._classes import field
from . import _quant_ops_gen as _ops
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from ._quant_ops_gen import *

else:
    forward(globals())


def _with_element(shaped: ir.Type, element: ir.Type) -> Any:
    if not ir.ShapedType.isinstance(shaped):
        return element
    if ir.VectorType.isinstance(shaped):
        return ir.VectorType.get(ir.VectorType(shaped).shape, element)
    if ir.UnrankedTensorType.isinstance(shaped):
        return ir.UnrankedTensorType.get(element)
    return ir.RankedTensorType.get(ir.RankedTensorType(shaped).shape, element)


def _element_of(type: ir.Type) -> Any:
    is_shaped = ir.ShapedType.isinstance(type)
    return ir.ShapedType(type).element_type if is_shaped else type.maybe_downcast()


def _signless(type: ir.Type) -> ir.Type:
    if not ir.IntegerType.isinstance(type):
        return type
    return ir.IntegerType.get_signless(ir.IntegerType(type).width, type.context)


_KINDS = ["any", "uniform", "uniform_per_axis", "uniform_sub_channel", "calibrated"]


class QuantizedType(ir.Type, kinds=[f"quant.{kind}" for kind in _KINDS]):
    FLAG_SIGNED: ClassVar[int] = 1
    flags: int = field()
    expressed_type: ir.Type = field()
    storage_type_min: int = field()
    storage_type_max: int = field()

    @staticmethod
    def default_minimum_for_integer(is_signed: bool, integral_width: int) -> int:
        return -(1 << integral_width - 1) if is_signed else 0

    @staticmethod
    def default_maximum_for_integer(is_signed: bool, integral_width: int) -> int:
        return (1 << integral_width - is_signed) - 1

    @property
    def is_signed(self) -> bool:
        return bool(self.flags & self.FLAG_SIGNED)

    @property
    def storage_type(self) -> ir.Type:
        """The builtin type of the stored numbers. An integer is signless."""
        stored = self._field("storage_type")
        return _signless(getattr(stored, "storage_type", stored))

    @property
    def storage_type_integral_width(self) -> int:
        stored: Any = self.storage_type
        return stored.width

    @property
    def quantized_element_type(self) -> QuantizedType:
        return self

    def is_compatible_expressed_type(self, candidate: ir.Type) -> bool:
        return _element_of(candidate) == self.expressed_type

    def _replacing(self, candidate: ir.Type, element: ir.Type) -> Any:
        if _element_of(candidate) != element:
            raise TypeError(f"'{candidate}' does not have elements of type '{element}'")
        return _with_element(candidate, self)

    def cast_from_storage_type(self, candidate: ir.Type) -> ir.Type:
        return self._replacing(candidate, self.storage_type)

    def cast_from_expressed_type(self, candidate: ir.Type) -> ir.Type:
        return self._replacing(candidate, self.expressed_type)

    def cast_expressed_to_storage_type(self, candidate: ir.Type) -> ir.Type:
        return self.cast_to_storage_type(self.cast_from_expressed_type(candidate))

    @staticmethod
    def cast_to_storage_type(type: ir.Type) -> ir.Type:
        return _with_element(type, QuantizedType(_element_of(type)).storage_type)

    @staticmethod
    def cast_to_expressed_type(type: ir.Type) -> ir.Type:
        return _with_element(type, QuantizedType(_element_of(type)).expressed_type)


class _Stored(QuantizedType):
    if not TYPE_CHECKING:

        @classmethod
        def get(cls, flags: int, storage_type: ir.Type, *others: Any, **named: Any) -> Any:
            """Only the flags say whether integer storage has a sign."""
            return super().get(flags, _signless(storage_type), *others, **named)


class AnyQuantizedType(_Stored, _ops.AnyQuantizedType):  # type: ignore[misc]
    pass


class UniformQuantizedType(_Stored, _ops.UniformQuantizedType):
    @property
    def is_fixed_point(self) -> bool:
        return self.is_signed and self.zero_point == 0


class UniformQuantizedPerAxisType(_Stored, _ops.UniformQuantizedPerAxisType):
    @property
    def is_fixed_point(self) -> bool:
        return self.is_signed and not any(self.zero_points)


class UniformQuantizedSubChannelType(_Stored, _ops.UniformQuantizedSubChannelType):
    pass


class CalibratedQuantizedType(QuantizedType, _ops.CalibratedQuantizedType):
    pass
