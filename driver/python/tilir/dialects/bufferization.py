"""The ops of the bufferization dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bufferization_ops_gen import *
else:
    forward(globals())
