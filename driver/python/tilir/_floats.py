"""A class for each row of the table of float formats, such as `F32Type`."""

from ._core import float_formats
from ._types import FloatType, Plain

_classes = {
    name: type(name, (FloatType, Plain), {"__module__": "tilir.ir"}, kinds=[f"builtin.{text}"])
    for name, text in float_formats()
}
globals().update(_classes)
__all__ = list(_classes)
