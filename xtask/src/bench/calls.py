"""Times one call of Tilir's Python API, or of a peer's, and prints the median of its seconds.

calls.py tilir|peer CALL INPUT OUTPUT RUNS wall|processor

CALL names a function below. It is run anew for each timing, and yields the call to be timed. The
output gets the text of the last call's result.
"""

from __future__ import annotations

import gc
import io
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

Timed = Iterator[Callable[[], object]]

side, call_name, source, output, runs, clock_name = sys.argv[1:]
is_peer = side == "peer"
# Otherwise a thread of NumPy's spins for a while after the import.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


@cache
def module(name: str, peer: str = "iree.compiler") -> Any:
    return import_module(f"{peer if is_peer else 'tilir'}.{name}")


@contextmanager
def parsed() -> Iterator[Any]:
    ir = module("ir")
    with ir.Context(), ir.Location.unknown():
        yield ir.Module.parse(Path(source).read_text())


def parse_and_print() -> Timed:
    ir, text = module("ir", "ptoas.mlir"), Path(source).read_text()
    with ir.Context() as context:
        module("dialects.pto", "ptoas.mlir").register_dialect(context)
        yield lambda: str(ir.Module.parse(text))


def run_pass() -> Timed:
    """A pass that counts the ops of each name."""
    advance = module("ir").WalkResult.ADVANCE
    counts: dict[str, int] = {}

    def visit(op: Any) -> Any:
        counts[op.name] = counts.get(op.name, 0) + 1
        return advance

    with parsed() as program:
        manager = module("passmanager").PassManager("builtin.module")
        manager.add(lambda op, pass_: op.walk(visit))
        yield lambda: manager.run(program.operation) or counts


def rewrite(driver: str) -> Timed:
    """Patterns that put one op in place of another, for about half of the ops."""
    arith, rewriting = module("dialects.arith"), module("rewrite")

    def replacer(new: Any) -> Callable[[Any, Any], None]:
        def replace(op: Any, rewriter: Any) -> None:
            with rewriter.ip:
                rewriter.replace_op(op, new(op.lhs, op.rhs))

        return replace

    with parsed() as program:
        patterns = rewriting.RewritePatternSet()
        for old in ("AddI", "SubI", "AndI", "OrI", "XOrI", "MaxSI", "MinUI"):
            patterns.add(getattr(arith, f"{old}Op"), replacer(arith.MulIOp))
        for old in ("AddF", "SubF", "DivF", "MaximumF"):
            patterns.add(getattr(arith, f"{old}Op"), replacer(arith.MulFOp))
        frozen = patterns.freeze()
        yield lambda: getattr(rewriting, driver)(program.operation, frozen) or program


def apply_greedily() -> Timed:
    return rewrite("apply_patterns_and_fold_greedily")


def walk_and_apply() -> Timed:
    return rewrite("walk_and_apply_patterns")


def build_linalg() -> Timed:
    """Products of matrices. The input says how many."""
    ir, layers, seeded = module("ir"), int(Path(source).read_text()), random.Random(1)
    arith, func, linalg, tensor = (
        module(f"dialects.{name}") for name in ("arith", "func", "linalg", "tensor")
    )

    def filled(*shape: int) -> Any:
        value = arith.constant(ir.F32Type.get(), seeded.random())
        return linalg.fill(value, outs=[tensor.empty(list(shape), ir.F32Type.get())])

    def build() -> Any:
        program = ir.Module.create()
        with ir.InsertionPoint(program.body):
            entry = func.FuncOp("main", ([], [])).add_entry_block()
        with ir.InsertionPoint(entry):
            x, depth = filled(16, 16), 16
            for columns in seeded.choices(range(2, 512), k=layers):
                x = linalg.matmul(x, filled(depth, columns), outs=[filled(16, columns)])
                depth = columns
            func.ReturnOp([])
        return program

    with ir.Context(), ir.Location.unknown():
        yield build


def write_tosa() -> Timed:
    with parsed() as program:
        yield lambda: program.operation.write_tosa(io.BytesIO())


def image() -> Any:
    return import_module("numpy").load("image.npy")


def load() -> Any:
    """A model to call. The reference model keeps nothing from one run to the next."""
    if not is_peer:
        return module("run").load(source)
    reference, model = module("tosa_reference_model", "tosa_tools"), Path(source).read_bytes()

    def run(x: Any) -> Any:
        results, status = reference.run(model, [x])
        if status != reference.GraphStatus.TOSA_VALID:
            sys.exit(f"the reference model ended with {status}")
        return results[0]

    return run


@cache
def warm_model() -> Any:
    model = load()
    model(image())
    return model


def load_and_run() -> Timed:
    x = image()
    yield lambda: load()(x)


def run_model() -> Timed:
    model, x = warm_model(), image()
    yield lambda: model(x)


def inspect_layers() -> Timed:
    model, x = warm_model(), image()
    yield lambda: len(model.inspect(model.layers, x)[1])


def compile_kernel() -> Timed:
    if not is_peer:
        yield lambda: module("ptoas").compile(Path(source).read_text(), sync="insert")
        return

    def launch() -> str:
        arguments = [source, "--enable-insert-sync", "-o", output]
        if module("_cli", "ptoas").launch(arguments):
            sys.exit("ptoas failed")
        return Path(output).read_text()

    yield launch


def simulate() -> Timed:
    numbers = import_module("numpy").random.default_rng(1).random((2, 32_768))
    arrays = [*numbers.astype("float32"), *numbers.astype("float16")]
    yield lambda: module("simulator").run(Path(source).read_text(), *arrays, sync="insert")


def main() -> None:
    clock = time.process_time if clock_name == "processor" else time.perf_counter
    prepared, seconds = contextmanager(globals()[call_name]), []
    # A call pays for its own garbage, but not for a search through all that has been imported.
    gc.disable()
    for _ in range(1 + int(runs)):
        with prepared() as call:
            start = clock()
            result = call()
            seconds.append(clock() - start)
            if len(seconds) > int(runs):
                Path(output).write_text(str(result))
        del call, result
        gc.collect(0)
    print(statistics.median(seconds[1:]))


main()
