"""Runs PTO kernels on NumPy arrays, with no NPU."""

from __future__ import annotations

import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ._core import capture_run
from .ir import Module, Operation
from .ptoas import _call, _lowering_flags

__all__ = ["run"]


def run(
    kernel: Module | Operation | str | bytes,
    *arguments: Any,
    outputs: Collection[int] | None = None,
    function: str | None = None,
    arch: Literal["a2", "a3", "a5"] | None = None,
    sync: Literal["check", "insert", "barrier-all"] = "check",
    pipelining: bool = False,
    in_order: bool = False,
    blocks: int = 1,
    flags: Sequence[str] = (),
) -> tuple[Any, ...]:
    """Run a kernel as `tilir-run` does, and return its arguments as it leaves them.

    A pointer takes an array of any shape, which is copied. A scalar takes a number, or one of
    "block_idx", "block_num" and "subblock_idx". `outputs` are the indices of the arrays that are
    results, by default all; the others come back as they were given. `flags` are further flags of
    the tool. An error raises `MLIRError`, and a warning is a `tilir.ptoas.KernelWarning`.
    """
    arrays = [i for i, it in enumerate(arguments) if isinstance(it, np.ndarray) and it.ndim]
    wanted = arrays if outputs is None else sorted(set(outputs))
    if not set(wanted) <= set(arrays):
        raise ValueError(f"outputs is {wanted}, but the arrays are the arguments {arrays}")
    args = ["-", f"--blocks={blocks}", *_lowering_flags(arch, sync, pipelining), *flags]
    if in_order:
        args.append("--in-order")
    if function is not None:
        args.append(f"--function={function}")

    with tempfile.TemporaryDirectory() as folder:
        files = {index: Path(folder, f"arg{index}.npy") for index in arrays}
        for index, file in files.items():
            np.save(file, arguments[index])
        args += [f"--input=arg{i}={files.get(i) or _text(it)}" for i, it in enumerate(arguments)]
        args += [f"--output=arg{index}={files[index]}" for index in wanted]
        print(_call(capture_run, args, kernel, "Unable to run the kernel"), end="")
        results = list(arguments)
        for index in wanted:
            # A file has only the bits of the types that NumPy lacks.
            results[index] = np.load(files[index]).view(arguments[index].dtype.newbyteorder("<"))
        return tuple(results)


def _text(scalar: Any) -> str:
    value = scalar.item() if isinstance(scalar, (np.generic, np.ndarray)) else scalar
    if not isinstance(value, (int, float, str)):
        raise TypeError(
            f"an argument is a {type(value).__name__}, but must be an array or a number"
        )
    return str(value).lower()
