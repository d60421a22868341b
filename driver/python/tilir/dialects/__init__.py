"""The dialects. Their op classes, builders and enums are made from the declarations on first use."""

from __future__ import annotations

import sys

from .._core import dialect_names
from ._generate import Generated

# Each is also a module, whose stub `cargo xtask docs` writes.
_GENERATED = {name: Generated(name) for name in dialect_names()}
for _module in _GENERATED.values():
    sys.modules[_module.__name__] = globals()[_module.__name__.rpartition(".")[2]] = _module


def load_class(kind: str, is_op: bool) -> None:
    """Registers the class of a kind of op, type or attribute, if a dialect has one."""
    dialect = kind.partition(".")[0]
    if dialect in _GENERATED:
        __import__(f"{__name__}.{dialect}")
        _GENERATED[dialect]._load(kind, is_op)
