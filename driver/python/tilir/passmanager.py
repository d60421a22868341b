"""Pipelines of passes, as in `mlir.passmanager`."""

from ._core import PassManager
from ._enums import PassDisplayMode
from ._passes import ExternalPass

__all__ = ["ExternalPass", "PassDisplayMode", "PassManager"]
