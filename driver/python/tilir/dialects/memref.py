"""The ops of the memref dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._memref_ops_gen import *
else:
    forward(globals())
