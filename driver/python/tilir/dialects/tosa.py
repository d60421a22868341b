"""The TOSA dialect."""

from __future__ import annotations

from .. import ir
from .._classes import field
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._tosa_ops_gen import *

else:
    forward(globals())


class ShapeType(ir.Type, kinds=["tosa.shape"]):
    """`!tosa.shape<rank>`"""

    rank: int = field()

    @staticmethod
    def get(rank: int, context: ir.Context | None = None) -> ShapeType:
        return ir.Type.parse(f"!tosa.shape<{rank:d}>", context)
