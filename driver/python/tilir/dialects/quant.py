"""The quant dialect."""

from __future__ import annotations

from .. import ir
from .._classes import field
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, ClassVar

    from ._quant_ops_gen import *

else:
    forward(globals())


def _number(value: float) -> str:
    """A float as MLIR's text wants it: with a point, and all its digits."""
    return f"{float(value):.17e}"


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


def _parse(
    name: str,
    flags: int,
    storage: ir.Type,
    expressed: ir.Type | None,
    bounds: tuple[int, int],
    rest: str,
) -> Any:
    stored = str(storage)
    if ir.IntegerType.isinstance(storage):
        stored = (
            f"{'i' if flags & QuantizedType.FLAG_SIGNED else 'u'}{ir.IntegerType(storage).width}"
        )
    stands_for = "" if expressed is None else f":{expressed}"
    text = f"!quant.{name}<{stored}<{bounds[0]:d}:{bounds[1]:d}>{stands_for}{rest}>"
    return ir.Type.parse(text, storage.context)


_KINDS = ["any", "uniform", "uniform_per_axis", "uniform_sub_channel", "calibrated"]


class QuantizedType(ir.Type, kinds=[f"quant.{kind}" for kind in _KINDS]):
    FLAG_SIGNED: ClassVar[int] = 1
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
        return not getattr(self._field("storage_type"), "is_unsigned", False)

    @property
    def flags(self) -> int:
        return self.FLAG_SIGNED if self.is_signed else 0

    @property
    def storage_type(self) -> ir.Type:
        stored = self._field("storage_type")
        return stored if self.is_signed else ir.IntegerType.get_signless(stored.width, self.context)

    @property
    def storage_type_integral_width(self) -> int:
        return self._field("storage_type").width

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


class AnyQuantizedType(QuantizedType, kinds=["quant.any"]):
    @staticmethod
    def get(
        flags: int,
        storage_type: ir.Type,
        expressed_type: ir.Type | None,
        storage_type_min: int,
        storage_type_max: int,
    ) -> AnyQuantizedType:
        bounds = (storage_type_min, storage_type_max)
        return _parse("any", flags, storage_type, expressed_type, bounds, "")


class UniformQuantizedType(QuantizedType, kinds=["quant.uniform"]):
    @staticmethod
    def get(
        flags: int,
        storage_type: ir.Type,
        expressed_type: ir.Type,
        scale: float,
        zero_point: int,
        storage_type_min: int,
        storage_type_max: int,
    ) -> UniformQuantizedType:
        bounds, rest = (storage_type_min, storage_type_max), f", {_number(scale)}:{zero_point:d}"
        return _parse("uniform", flags, storage_type, expressed_type, bounds, rest)

    @property
    def scale(self) -> float:
        return self._field("_scales")[0]

    @property
    def zero_point(self) -> int:
        return self._field("_zero_points")[0]

    @property
    def is_fixed_point(self) -> bool:
        return self.is_signed and self.zero_point == 0


def _parameters(scales: Sequence[float], zero_points: Sequence[int]) -> list[str]:
    if len(scales) != len(zero_points):
        raise ValueError("Mismatching number of scales and zero points.")
    return [f"{_number(scale)}:{point:d}" for scale, point in zip(scales, zero_points)]


class UniformQuantizedPerAxisType(QuantizedType, kinds=["quant.uniform_per_axis"]):
    quantized_dimension: int = field()

    @staticmethod
    def get(
        flags: int,
        storage_type: ir.Type,
        expressed_type: ir.Type,
        scales: Sequence[float],
        zero_points: Sequence[int],
        quantized_dimension: int,
        storage_type_min: int,
        storage_type_max: int,
    ) -> UniformQuantizedPerAxisType:
        rest = f":{quantized_dimension:d}, {{{','.join(_parameters(scales, zero_points))}}}"
        bounds = (storage_type_min, storage_type_max)
        return _parse("uniform", flags, storage_type, expressed_type, bounds, rest)

    @property
    def scales(self) -> list[float]:
        return self._field("_scales")

    @property
    def zero_points(self) -> list[int]:
        return self._field("_zero_points")

    @property
    def is_fixed_point(self) -> bool:
        return self.is_signed and not any(self.zero_points)


class UniformQuantizedSubChannelType(QuantizedType, kinds=["quant.uniform_sub_channel"]):
    @staticmethod
    def get(
        flags: int,
        storage_type: ir.Type,
        expressed_type: ir.Type,
        scales: Any,
        zero_points: Any,
        quantized_dimensions: Sequence[int],
        block_sizes: Sequence[int],
        storage_type_min: int,
        storage_type_max: int,
    ) -> UniformQuantizedSubChannelType:
        """`scales` and `zero_points` are dense attributes with an element for each block."""
        if len(quantized_dimensions) != len(block_sizes):
            raise ValueError("Mismatching number of dimensions and block sizes.")
        items = _parameters(list(scales), list(zero_points))
        for size in reversed(scales.type.shape):
            items = [f"{{{','.join(items[at : at + size])}}}" for at in range(0, len(items), size)]
        blocks = ",".join(
            f"{dim:d}:{size:d}" for dim, size in zip(quantized_dimensions, block_sizes)
        )
        bounds, rest = (storage_type_min, storage_type_max), f":{{{blocks}}}, {items[0]}"
        return _parse("uniform", flags, storage_type, expressed_type, bounds, rest)

    @property
    def quantized_dimensions(self) -> list[int]:
        return [dim for dim, _ in self._field("_blocks")[0]]

    @property
    def block_sizes(self) -> list[int]:
        return [size for _, size in self._field("_blocks")[0]]

    def _dense(self, numbers: Sequence[ir.Attribute]) -> ir.DenseElementsAttr:
        shaped = ir.RankedTensorType.get(self._field("_blocks")[1], numbers[0].type)
        return ir.DenseElementsAttr.get(attrs=numbers, type=shaped)

    @property
    def scales(self) -> ir.DenseElementsAttr:
        element = self.expressed_type
        return self._dense([ir.FloatAttr.get(element, it) for it in self._field("_scales")])

    @property
    def zero_points(self) -> ir.DenseElementsAttr:
        element = self.storage_type
        return self._dense([ir.IntegerAttr.get(element, it) for it in self._field("_zero_points")])


class CalibratedQuantizedType(QuantizedType, kinds=["quant.calibrated"]):
    min: float = field()
    max: float = field()

    @staticmethod
    def get(expressed_type: ir.Type, min: float, max: float) -> CalibratedQuantizedType:
        text = f"!quant.calibrated<{expressed_type}<{_number(min)}:{_number(max)}>>"
        return ir.Type.parse(text, expressed_type.context)
