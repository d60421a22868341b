"""Stands for `ptoas._core`, which only `ptodsl` imports."""

from __future__ import annotations

from ._classes import register_type_caster
from ._core import dialect_members
from .dialects.pto import TileBufType

# In ptoas a tile's type is a plain `Type` until it is cast. `ptodsl` relies on that: if it can read
# the sizes, it takes the one row of a reshaped tile of rank 1 for that tile's length.
register_type_caster(TileBufType.static_typeid, replace=True)(lambda plain: plain)


def get_emitc_supported_operations(context: object = None) -> list[str]:
    """The PTO ops that a kernel may have. Compiling it tells whether each has C++."""
    ops, _ = dialect_members("pto")
    return [name for name, *_ in ops]
