"""The ops of the ml_program dialect that Tilir has."""

from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._ml_program_ops_gen import *
else:
    forward(globals())
