"""Lets code that imports `mlir` or `ptoas.mlir` run on Tilir."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

#: Tilir's name for each package or module of others.
_ROOTS = {"mlir": "tilir", "ptoas.mlir": "tilir", "ptoas._core": "tilir._ptoas_core"}


class _Aliases:
    """Finds and loads Tilir's modules under the other names."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name == "ptoas":
            return ModuleSpec(name, None, is_package=True)
        root = next((root for root in _ROOTS if f"{name}.".startswith(f"{root}.")), None)
        if root is None:
            return None
        try:
            module = import_module(_ROOTS[root] + name[len(root) :])
        except ModuleNotFoundError:
            raise ModuleNotFoundError(f"Tilir has no module for '{name}'", name=name) from None
        return ModuleSpec(name, self, loader_state=module)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives what `sys.modules` holds at its end, so each class exists once.
        assert module.__spec__ is not None
        sys.modules[module.__name__] = module.__spec__.loader_state


def install() -> None:
    """From now on, `mlir.*` and `ptoas.mlir.*` are `tilir.*` in this process."""
    if not any(isinstance(finder, _Aliases) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Aliases())
