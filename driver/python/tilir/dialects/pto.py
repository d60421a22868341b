"""The PTO dialect, with the names and parameters of ptoas's module."""

from __future__ import annotations

from .. import ir
from . import _pto_ops_gen as _ops
from ._generate import forward
from ._ods_common import get_op_result_or_value
from ._pto_types import (
    AsyncEventType,
    AsyncSessionType,
    ConvTileBufType,
    ConvTileConfigAttr,
    PartitionTensorViewType,
    TensorViewType,
    TileBufConfigAttr,
    TileBufType,
    TileConfig,
    TileType,
)
from ._pto_vpto import stand_in as _stand_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._ods_common import Operand
    from ._pto_ops_gen import *


def _alias(name: str) -> Any:
    """The members of `SyncOpType` and `EVENT`, each op's class without its `Op`, and VPTO's names."""
    if name.isupper():
        return {**_ops.SyncOpType.__members__, **_ops.EVENT.__members__}.get(name)
    return globals().get(f"{name}Op") or getattr(_ops, f"{name}Op", None) or _stand_in(name)


if not TYPE_CHECKING:
    forward(globals(), _alias)


def register_dialect(context: ir.Context | None = None, load: bool = True) -> None:
    """Does nothing: every context has the dialect."""


def _is_value(argument: object) -> bool:
    return isinstance(argument, (ir.Value, ir._OperationBase, ir.OpResultList))


def _op_kind(kind: Any) -> Any:
    """A `SyncOpType` for its name; anything else is the builder's to convert."""
    if not isinstance(kind, str):
        return kind
    if kind.upper() not in _ops.SyncOpType.__members__:
        raise ValueError(f"there is no SyncOpType called '{kind}'")
    return _ops.SyncOpType[kind.upper()]


def record_event(src_op: Any, dst_op: Any, event_id: Any, **site: Any) -> Any:
    return _ops.record_event(_op_kind(src_op), _op_kind(dst_op), event_id, **site)


def wait_event(src_op: Any, dst_op: Any, event_id: Any, **site: Any) -> Any:
    return _ops.wait_event(_op_kind(src_op), _op_kind(dst_op), event_id, **site)


def get_buf(op_type: Any, buf_id: Any, mode: Any = 0, **site: Any) -> Any:
    return _ops.get_buf(_op_kind(op_type), buf_id, mode=mode, **site)


def rls_buf(op_type: Any, buf_id: Any, mode: Any = 0, **site: Any) -> Any:
    return _ops.rls_buf(_op_kind(op_type), buf_id, mode=mode, **site)


def barrier(op: Any, **site: Any) -> Any:
    """A barrier on a pipe, or on the pipe of a `SyncOpType`."""
    if isinstance(op, (str, _ops.SyncOpType, _ops.SyncOpTypeAttr)):
        return _ops.barrier_sync(_op_kind(op), **site)
    return _ops.barrier(op, **site)


def set_flag(src_pipe: Any, dst_pipe: Any, event_id: Any, **site: Any) -> Any:
    """`pto.set_flag`, or `pto.set_flag_dyn` if the event is a value."""
    build: Any = _ops.set_flag_dyn if _is_value(event_id) else _ops.set_flag
    return build(src_pipe, dst_pipe, event_id, **site)


def wait_flag(src_pipe: Any, dst_pipe: Any, event_id: Any, **site: Any) -> Any:
    """`pto.wait_flag`, or `pto.wait_flag_dyn` if the event is a value."""
    build: Any = _ops.wait_flag_dyn if _is_value(event_id) else _ops.wait_flag
    return build(src_pipe, dst_pipe, event_id, **site)


def _event(event_id: Any) -> dict[str, Any]:
    """An event between cores is an attribute or an operand."""
    return {"event_id_dyn" if _is_value(event_id) else "event_id": event_id}


def _mode(ffts_mode: Any) -> Any:
    """The usual mode is left out."""
    return None if ffts_mode == 2 else ffts_mode


def sync_set(pipe: Any, event_id: Any, ffts_mode: Any = 2, **site: Any) -> Any:
    return _ops.sync_set(pipe, ffts_mode=_mode(ffts_mode), **_event(event_id), **site)


def sync_wait(pipe: Any, event_id: Any, ffts_mode: Any = 2, **site: Any) -> Any:
    return _ops.sync_wait(pipe, ffts_mode=_mode(ffts_mode), **_event(event_id), **site)


sync_set_dyn = sync_set
sync_wait_dyn = sync_wait


def set_cross_block(pipe: Any, event_id: Any, **site: Any) -> Any:
    return _ops.set_cross_block(pipe, **_event(event_id), **site)


def wait_cross_block(pipe: Any, event_id: Any, **site: Any) -> Any:
    return _ops.wait_cross_block(pipe, **_event(event_id), **site)


def set_intra_block(pipe: Any, event_id: Any, **site: Any) -> Any:
    return _ops.set_intra_block(pipe, **_event(event_id), **site)


def wait_intra_block(pipe: Any, event_id: Any, **site: Any) -> Any:
    return _ops.wait_intra_block(pipe, **_event(event_id), **site)


def load_scalar(result_type: ir.Type, ptr: Operand, offset: Operand, **site: Any) -> ir.Value:
    """What ptoas called `pto.load` before 0.80."""
    return _ops.load(result_type, ptr, offset, **site)


def store_scalar(ptr: Operand, offset: Operand, value: Operand, **site: Any) -> Any:
    """What ptoas called `pto.store` before 0.80."""
    return _ops.store(ptr, offset, value, **site)


_build_partition = _ops.PartitionViewOp.__init__


class PartitionViewOp(_ops.PartitionViewOp):
    """`PartitionViewOp(result, source, offsets, sizes)`; without `result`, all sizes are dynamic."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if "result" in keywords:
            arguments = (keywords.pop("result"), *arguments)
        elif not arguments or not isinstance(arguments[0], ir.Type):
            if "source" in keywords:
                arguments = (keywords.pop("source"), *arguments)
            if not arguments:
                raise TypeError("PartitionViewOp is missing 'source'")
            view = TensorViewType(get_op_result_or_value(arguments[0]).type)
            arguments = (PartitionTensorViewType.get(view.rank, view.element_type), *arguments)
        _build_partition(self, *arguments, **keywords)


def partition_view(*arguments: Any, **keywords: Any) -> ir.Value:
    return PartitionViewOp(*arguments, **keywords).result


class TScatterOp(_ops.TScatterOp):
    """`TScatterOp(src, dst, indexes=... or maskPattern=...)`.

    The indexes or the pattern may be a third argument. Of two tiles, the one with the type of
    `src` is `dst`, and otherwise the last.
    """

    def __init__(self, src: Operand, *others: Any, **keywords: Any) -> None:
        if len(others) == 2 and _is_value(others[1]):
            own, first, last = (get_op_result_or_value(it).type for it in (src, *others))
            others = others if first == own != last else others[::-1]
        if len(others) == 2 or (others and "dst" in keywords):
            keywords["indexes" if _is_value(others[-1]) else "maskPattern"] = others[-1]
            others = others[:-1]
        super().__init__(src, *others, **keywords)
