"""The whole of `tilir-ptoas` as a function."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Literal

from ._core import capture_ptoas
from .ir import MLIRError, Module, Operation

__all__ = ["KernelWarning", "compile"]

_SYNC_FLAGS = {
    "check": [],
    "insert": ["--enable-insert-sync"],
    "barrier-all": ["--enable-inject-barrier-all-sync"],
}


class KernelWarning(UserWarning):
    """What the compiler has to say of a kernel that it accepts, such as a race between pipes."""


def compile(
    kernel: Module | Operation | str | bytes,
    *,
    arch: Literal["a2", "a3", "a5"] | None = None,
    level: Literal["level1", "level2", "level3"] = "level2",
    sync: Literal["check", "insert", "barrier-all"] = "check",
    pipelining: bool = False,
    flags: Sequence[str] = (),
) -> str:
    """Return the C++ of a module or of its text. The module is left as it is.

    `pipelining` lets the pipes overlap more, and inserts the flags that this needs. `flags` are
    further flags of the tool, such as `--emit-pto-ir`. An error raises `MLIRError`.
    """
    args = [f"--pto-level={level}", *_lowering_flags(arch, sync, pipelining), *flags]
    return _call(capture_ptoas, args, kernel, "Unable to compile the kernel")


def _lowering_flags(arch: str | None, sync: str, pipelining: bool) -> list[str]:
    if sync not in _SYNC_FLAGS:
        raise ValueError(f"sync is {sync!r}, but must be one of {', '.join(_SYNC_FLAGS)}")
    flags = _SYNC_FLAGS[sync] + (["--enable-pipelining"] if pipelining else [])
    return flags + ([] if arch is None else [f"--pto-arch={arch}"])


def _call(
    tool: Callable[[Sequence[str], bytes], tuple[bool, str, str]],
    args: Sequence[str],
    kernel: Module | Operation | str | bytes,
    failure: str,
) -> str:
    """Return what a tool prints for a kernel, and pass on its errors and warnings."""
    if not isinstance(kernel, (str, bytes)):
        kernel = kernel.operation.get_asm(enable_debug_info=True)
    succeeded, output, report = tool(args, kernel.encode() if isinstance(kernel, str) else kernel)
    if not succeeded:
        raise MLIRError(failure, report=report)
    if report:
        warnings.warn(report.rstrip(), KernelWarning, stacklevel=3)
    return output
