"""The ops of the ub dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._ub_ops_gen import *
else:
    forward(globals())
