"""Where ptoas's classes of types and attributes differ from those that the declarations yield."""

# mypy: disable-error-code="override"

from __future__ import annotations

from .. import ir
from .._types import DYNAMIC
from . import _pto_ops_gen as _ops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class AsyncSessionType(_ops.AsyncSessionType):
    @classmethod
    def get_urma(cls, context: ir.Context | None = None) -> AsyncSessionType:
        return cls.get("urma", context)


class AsyncEventType(_ops.AsyncEventType):
    @classmethod
    def get_urma(cls, context: ir.Context | None = None) -> AsyncEventType:
        return cls.get("urma", context)


class _Shaped(ir.Type):
    shape: list[int]

    @property
    def rank(self) -> int:
        return len(self.shape)

    @classmethod
    def upcast_type(cls, type: ir.Type) -> Any:
        """The cast to this class, or `None`."""
        return cls(type) if cls.isinstance(type) else None


class _View(_Shaped):
    @classmethod
    def get(
        cls,
        shape_or_rank: Sequence[int] | int,
        element_type: ir.Type,
        context: ir.Context | None = None,
        **layout: ir.Attribute | None,
    ) -> Any:
        shape = [DYNAMIC] * shape_or_rank if isinstance(shape_or_rank, int) else shape_or_rank
        declared: Any = super()
        return declared.get(shape, element_type, context=context, **layout)


class TensorViewType(_View, _ops.TensorViewType):  # type: ignore[misc]
    pass


class PartitionTensorViewType(_View, _ops.PartitionTensorViewType):  # type: ignore[misc]
    pass


class TileType(_View, _ops.TileType):  # type: ignore[misc]
    pass


class TileConfig:
    """The sizes that tiles are laid out by."""

    alignedSize = 32
    fixedRowSize = fixedColSize = fixedMxRowSize = 16
    fixedMxColSize = 2
    fractalABSize, fractalCSize, fractalMxSize = 512, 1024, 32


class TileBufConfigAttr(_ops.TileBufConfigAttr):
    @classmethod
    def get(
        cls,
        blayout: Any,
        slayout: Any,
        s_fractal_size: int,
        pad: Any,
        context: ir.Context | None = None,
        compact_mode: Any = None,
    ) -> TileBufConfigAttr:
        return super().get(blayout, slayout, s_fractal_size, pad, compact_mode, context)

    @classmethod
    def get_default(cls, context: ir.Context | None = None) -> TileBufConfigAttr:
        return super().get(context=context)


def _two_sizes(sizes: Sequence[int | None]) -> tuple[int, int]:
    if len(sizes) != 2:
        raise ValueError(f"a tile needs two sizes, but got {list(sizes)}")
    rows, cols = (DYNAMIC if size is None or size == -1 else size for size in sizes)
    return rows, cols


def _derived(read: Any) -> Any:
    return property(read)


class TileBufType(_Shaped, _ops.TileBufType):
    shape: list[int] = _derived(lambda self: [self.rows, self.cols])
    valid_shape: list[int] = _derived(lambda self: [self.valid_rows, self.valid_cols])
    blayout_attr: Any = _derived(lambda self: self.config.blayout)
    slayout_attr: Any = _derived(lambda self: self.config.slayout)
    blayout_value: int = _derived(lambda self: int(self.config.blayout.value))
    slayout_value: int = _derived(lambda self: int(self.config.slayout.value))
    pad_value: int = _derived(lambda self: int(self.config.pad.value))
    compact_mode: int = _derived(lambda self: int(self.config.compact.value))
    s_fractal_size: int = _derived(lambda self: self.config.s_fractal_size)

    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: ir.Type,
        memory_space: Any,
        valid_shape: Sequence[int | None] | None = None,
        config: ir.Attribute | None = None,
        context: ir.Context | None = None,
    ) -> TileBufType:
        """A valid size of -1 or `None` is known only when the kernel runs."""
        sizes, valid = _two_sizes(shape), _two_sizes(shape if valid_shape is None else valid_shape)
        return TileBufType(super().get(memory_space, element_type, *sizes, *valid, config, context))


class ConvTileBufType(_Shaped, _ops.ConvTileBufType):
    @classmethod
    def get(
        cls,
        shape: Sequence[int],
        element_type: ir.Type,
        buffer_size: Any,
        memory_space: Any,
        layout: Any,
        context: ir.Context | None = None,
        valid_shape: Sequence[int] | None = None,
    ) -> ConvTileBufType:
        if not isinstance(memory_space, ir.Attribute):
            memory_space = _ops.AddressSpaceAttr.get(memory_space, element_type.context)
        if _ops.AddressSpaceAttr(memory_space).value != _ops.AddressSpace.MAT:
            raise ValueError(f"a conv_tile_buf is in {memory_space}, but must be in mat")
        return super().get(shape, element_type, buffer_size, layout, valid_shape or shape, context)


class ConvTileConfigAttr(_ops.ConvTileConfigAttr):
    @classmethod
    def get_default(cls, context: ir.Context | None = None) -> ConvTileConfigAttr:
        return cls.get(context=context)
