"""The dialects. Their classes, builders and enums are made from the declarations on first use."""

from __future__ import annotations

import sys

from .._core import dialect_names
from ._generate import Generated

TYPE_CHECKING = False

# Each is also a module, whose stub `cargo xtask docs` writes.
_GENERATED = {name: Generated(name) for name in dialect_names()}
for _module in _GENERATED.values():
    sys.modules[_module.__name__] = globals()[_module.__name__.rpartition(".")[2]] = _module


def _dialect_module(dialect: str) -> object:
    """The module of a dialect. An embedder's has no file here, and is only what is generated."""
    if dialect not in _GENERATED:
        raise AttributeError(f"there is no dialect called '{dialect}'")
    name = f"{__name__}.{dialect}"
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        sys.modules[name] = _GENERATED[dialect]
    return sys.modules[name]


if not TYPE_CHECKING:
    __getattr__ = _dialect_module


def load_class(kind: str, is_op: bool) -> None:
    """Registers the class of a kind of op, type or attribute, if a dialect has one."""
    dialect = kind.partition(".")[0]
    if dialect in _GENERATED:
        _dialect_module(dialect)
        _GENERATED[dialect]._load(kind, is_op)
