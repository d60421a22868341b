"""The builtin dialect."""

from __future__ import annotations

from .. import ir
from . import _builtin_ops_gen as _ops
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._builtin_ops_gen import *

else:
    forward(globals())


class ModuleOp(_ops.ModuleOp):
    """A module with its block."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]


def module(
    fill: Callable[[], object] | None = None,
    *,
    attrs: dict[str, ir.Attribute] | None = None,
    **keywords: Any,
) -> Any:
    """A decorator, with or without arguments, that makes a module of the ops that a function builds."""
    if fill is None:
        return lambda fill: module(fill, attrs=attrs, **keywords)
    made = ModuleOp(**keywords)
    for name, attribute in (attrs or {}).items():
        made.attributes[name] = attribute
    with ir.InsertionPoint(made.body):
        fill()
    return made
