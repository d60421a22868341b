"""The entry points of the command line tools."""

from __future__ import annotations

import signal
import sys

from ._core import run_tool


def _run(name: str) -> int:
    # Python's handler would wait until the tool returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return 0 if run_tool(name, sys.argv[0], sys.argv[1:]) else 1


def lsp() -> int:
    return _run("tilir-lsp")


def opt() -> int:
    return _run("tilir-opt")


def ptoas() -> int:
    return _run("tilir-ptoas")


def run() -> int:
    return _run("tilir-run")
