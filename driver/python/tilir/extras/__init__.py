"""Conveniences, as in `mlir.extras`."""
