"""Pipelines of passes, as in `mlir.passmanager`."""

from ._core import PassManager
from ._enums import PassDisplayMode

__all__ = ["PassDisplayMode", "PassManager"]
