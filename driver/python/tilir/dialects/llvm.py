"""Tilir has no llvm dialect. `ptodsl` imports it for every kernel, but uses it only for VPTO."""

from __future__ import annotations

from ._pto_vpto import vpto_message


def __getattr__(name: str) -> object:
    raise AttributeError(vpto_message(f"llvm.{name}"))
