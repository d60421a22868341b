"""examples/toy_python.rs. `TOY_PYTHON` is the path of its build."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif("TOY_PYTHON" not in os.environ, reason="TOY_PYTHON is not set")

SPIN = """
import toy_python
from tilir import ir
from tilir.dialects import func, toy
from tilir.passmanager import PassManager

with ir.Context(), ir.Location.unknown():
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        spin = func.func(ir.Type.parse("!toy.ring<8>"))(lambda ring: toy.rotate(toy.rotate(ring, 1), 2))
    PassManager.parse("builtin.module(toy-merge-rotations,canonicalize)").run(module.operation)
    rotation = spin.func_op.entry_block.operations[0]
    print(type(rotation).__name__, rotation.steps.value)
"""


def run(script, folder):
    (folder / "toy_python.so").symlink_to(os.environ["TOY_PYTHON"])
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_dialect_has_builders_and_passes(tmp_path):
    done = run(SPIN, tmp_path)
    assert (done.stdout, done.stderr) == ("RotateOp 3\n", "")


def test_it_is_too_late_after_tilir_is_imported(tmp_path):
    assert "must be imported before tilir" in run("import tilir, toy_python", tmp_path).stderr
