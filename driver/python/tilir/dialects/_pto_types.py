"""The types of the PTO dialect and its attributes other than enums, with ptoas's parameters."""

from __future__ import annotations

from .. import ir
from .._classes import field
from .._types import DYNAMIC, Plain
from . import _pto_ops_gen as _ops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def _sizes(sizes: Sequence[int | None]) -> list[str]:
    return ["?" if size in (None, -1, DYNAMIC) else f"{size:d}" for size in sizes]


def _shaped(sizes: Sequence[int | None], element: ir.Type) -> str:
    return "x".join([*_sizes(sizes), str(ir.Type(element))])


def _member(attribute_class: Any, value: Any, context: ir.Context | None) -> Any:
    """An enum attribute, given as one or as a member."""
    is_attribute = isinstance(value, ir.Attribute)
    return attribute_class(value) if is_attribute else attribute_class.get(value, context)


def _space(memory_space: Any, element: ir.Type) -> str:
    return str(_member(_ops.AddressSpaceAttr, memory_space, element.context).value)


class HiF8Type(Plain, kinds=["pto.hif8"]):
    pass


class HiF8x2Type(Plain, kinds=["pto.hif8x2"]):
    pass


class F8E8M0Type(Plain, kinds=["pto.f8E8M0"]):
    pass


class BF16x2Type(Plain, kinds=["pto.bf16x2"]):
    pass


class F4E1M2x2Type(Plain, kinds=["pto.f4E1M2x2"]):
    pass


class F4E2M1x2Type(Plain, kinds=["pto.f4E2M1x2"]):
    pass


class PrefetchAsyncContextType(Plain, kinds=["pto.prefetch_async_context"]):
    pass


class _Async(Plain):
    @classmethod
    def get_urma(cls, context: ir.Context | None = None) -> Any:
        return ir.Type.parse(f"!{cls.static_typeid}<urma>", context)


class AsyncSessionType(_Async, kinds=["pto.async_session"]):
    pass


class AsyncEventType(_Async, kinds=["pto.async_event"]):
    pass


class DmaSessionType(ir.Type, kinds=["pto.dma_session"]):
    @staticmethod
    def get(engine: int, context: ir.Context | None = None) -> DmaSessionType:
        return ir.Type.parse(f"!pto.dma_session<{_ops.DmaEngine(engine)!s}>", context)

    @property
    def engine(self) -> _ops.DmaEngine:
        return _ops.DmaEngine(self._field("_engine"))


class StructType(ir.Type, kinds=["pto.struct"]):
    field_types: list[ir.Type] = field()

    @staticmethod
    def get(field_types: Sequence[ir.Type], context: ir.Context | None = None) -> StructType:
        fields = ", ".join(str(ir.Type(it)) for it in field_types)
        return ir.Type.parse(f"!pto.struct<{fields}>", context)


class PtrType(ir.Type, kinds=["pto.ptr"]):
    element_type: ir.Type = field()
    memory_space: Any = field()

    @staticmethod
    def get(
        element_type: ir.Type, memory_space: Any = None, context: ir.Context | None = None
    ) -> PtrType:
        """A pointer into global memory unless a space is given. The context may take its place."""
        element = ir.Type(element_type)
        is_default = memory_space is None or isinstance(memory_space, ir.Context)
        space = "gm" if is_default else _space(memory_space, element)
        return ir.Type.parse(f"!pto.ptr<{element}, {space}>", element.context)


class _Shaped(ir.Type):
    element_type: ir.Type = field()
    shape: list[int] = field()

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
    ) -> Any:
        shape = [DYNAMIC] * shape_or_rank if isinstance(shape_or_rank, int) else shape_or_rank
        text = f"!{cls.static_typeid}<{_shaped(shape, element_type)}>"
        return ir.Type.parse(text, element_type.context)


class TensorViewType(_View, kinds=["pto.tensor_view"]):
    pass


class PartitionTensorViewType(_View, kinds=["pto.partition_tensor_view"]):
    pass


class TileType(_View, kinds=["pto.tile"]):
    pass


class TileConfig:
    """The sizes that tiles are laid out by."""

    alignedSize = 32
    fixedRowSize = fixedColSize = fixedMxRowSize = 16
    fixedMxColSize = 2
    fractalABSize, fractalCSize, fractalMxSize = 512, 1024, 32


class TileBufConfigAttr(ir.Attribute, kinds=["pto.tile_buf_config"]):
    @staticmethod
    def get(
        blayout: Any,
        slayout: Any,
        s_fractal_size: int,
        pad: Any,
        context: ir.Context | None = None,
        compact_mode: Any = None,
    ) -> TileBufConfigAttr:
        context = context or getattr(blayout, "context", None)
        return ir.Attribute.parse(
            f"#pto.tile_buf_config<blayout={_member(_ops.BLayoutAttr, blayout, context)}, "
            f"slayout={_member(_ops.SLayoutAttr, slayout, context)}, "
            f"s_fractal_size={s_fractal_size:d}, pad={_member(_ops.PadValueAttr, pad, context)}, "
            f"compact={_member(_ops.CompactModeAttr, compact_mode or 0, context)}>",
            context,
        )

    @staticmethod
    def get_default(context: ir.Context | None = None) -> TileBufConfigAttr:
        return TileBufConfigAttr.get(0, 0, TileConfig.fractalABSize, 0, context)


class TileBufType(_Shaped, kinds=["pto.tile_buf"]):
    valid_shape: list[int] = field()
    memory_space: Any = field()
    blayout_attr: Any = field()
    slayout_attr: Any = field()
    blayout_value: int = field()
    slayout_value: int = field()
    pad_value: int = field()
    compact_mode: int = field()
    s_fractal_size: int = field()

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: ir.Type,
        memory_space: Any,
        valid_shape: Sequence[int | None] | None = None,
        config: ir.Attribute | None = None,
        context: ir.Context | None = None,
    ) -> TileBufType:
        """A valid size of -1 or `None` is known only when the kernel runs."""
        shaped = _shaped(shape, element_type)
        parts = [_space(memory_space, element_type), shaped]
        if valid_shape is not None:
            parts.append("valid=" + "x".join(_sizes(valid_shape)))
        if config is not None:
            parts.append(TileBufConfigAttr(config)._field("_in_type"))
        return ir.Type.parse(f"!pto.tile_buf<{', '.join(parts)}>", element_type.context)


class ConvTileBufType(_Shaped, kinds=["pto.conv_tile_buf"]):
    valid_shape: list[int] = field()
    layout: Any = field()

    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: ir.Type,
        buffer_size: Any,
        memory_space: Any,
        layout: Any,
        context: ir.Context | None = None,
        valid_shape: Sequence[int] | None = None,
    ) -> ConvTileBufType:
        shaped, context = _shaped(shape, element_type), element_type.context
        return ir.Type.parse(
            f"!pto.conv_tile_buf<{_space(memory_space, element_type)}, {shaped}, "
            f"buffer_size={int(buffer_size)} : i64, "
            f"layout={_member(_ops.ConvLayoutAttr, layout, context)}, "
            f"valid_shape={'x'.join(_sizes(valid_shape or shape))}>",
            context,
        )


class ConvTileConfigAttr(ir.Attribute, kinds=["pto.conv_tile_config"]):
    @staticmethod
    def get_default(context: ir.Context | None = None) -> ConvTileConfigAttr:
        return ir.Attribute.parse("#pto.conv_tile_config<>", context)

    @staticmethod
    def get(*values: Any, context: ir.Context | None = None, **named: Any) -> ConvTileConfigAttr:
        """The parameters are the keys of the text, in its order; those left out have their default."""
        if values and isinstance(values[-1], ir.Context):
            values, context = values[:-1], values[-1]
        default = str(ConvTileConfigAttr.get_default(context)).partition("<")[2]
        keys = [entry.partition("=")[0] for entry in default.split(", ")]
        if len(values) > len(keys):
            raise TypeError(f"a ConvTileConfigAttr has {len(keys)} parameters")

        def text(key: str, value: Any) -> object:
            if key == "pad_list":
                return "x".join(_sizes(value))
            if key == "transpose":
                return "true" if value else "false"
            return ir.Attribute(value) if key == "pad_value" else int(value)

        given = dict(zip(keys, values), **named)
        entries = ", ".join(f"{key}={text(key, value)}" for key, value in given.items())
        return ir.Attribute.parse(f"#pto.conv_tile_config<{entries}>", context)
