"""MLIR's Python API on Tilir: see `tilir.ir`, `tilir.passmanager`, `tilir.dialects` and `tilir.ptoas`."""

from ._core import VERSION

__version__: str = VERSION
