"""The ops of the tensor dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._tensor_ops_gen import *
else:
    forward(globals())
