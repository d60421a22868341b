"""`python -m tilir script.py` runs a script that imports `mlir` or `ptoas.mlir`."""

from __future__ import annotations

import os
import runpy
import sys

from . import __version__, compat

USAGE = """usage: python -m tilir SCRIPT [ARGUMENT ...]
       python -m tilir -m MODULE [ARGUMENT ...]

Runs a program in which `mlir` and `ptoas.mlir` are Tilir's modules."""


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"], ["--version"]):
        print(f"tilir {__version__}" if arguments[0] == "--version" else USAGE)
        return 0
    is_module = arguments[:1] == ["-m"]
    if len(arguments) <= is_module:
        print(USAGE, file=sys.stderr)
        return 1
    sys.argv = arguments[is_module:]
    target = sys.argv[0]
    compat.install()
    if is_module:
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    elif os.path.exists(target):
        sys.path[0] = os.path.dirname(os.path.realpath(target))
        runpy.run_path(target, run_name="__main__")
    else:
        print(f"error: there is no script '{target}'", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
