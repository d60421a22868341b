"""The math dialect."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._math_ops_gen import *
else:
    forward(globals())
