"""MLIR's Python API on Tilir: see `tilir.ir`, `tilir.passmanager` and `tilir.dialects`."""

from ._core import VERSION

__version__: str = VERSION
