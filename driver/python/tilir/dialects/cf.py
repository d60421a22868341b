"""The ops of the cf dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._cf_ops_gen import *
else:
    forward(globals())
