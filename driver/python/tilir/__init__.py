"""MLIR's Python API on Tilir: see `ir`, `passmanager`, `dialects`, `run`, `ptoas`, `simulator`."""

from ._core import VERSION

__version__: str = VERSION
