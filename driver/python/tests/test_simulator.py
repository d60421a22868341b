"""`tilir.simulator`."""

import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from tilir import simulator

STORE = """
func.func @store(%data: !pto.ptr<{0}>, %at: index, %value: {0}) {{
  pto.store %value, %data[%at] : !pto.ptr<{0}>, index, {0}
  return
}}
"""


def test_the_example_passes():
    example = Path(__file__).parents[1] / "examples/test_scale.py"
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", example]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_guide_has_a_test_that_passes(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[3] / "docs/kernel-guide.md").read_text()
    blocks = dict(block.split("\n", 1) for block in guide.split("```")[1::2])
    (tmp_path / "scale.pto").write_text(blocks["mlir"])
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks["python"], names)
    names["test_scale"]()


@pytest.mark.parametrize("name, dtype", [("bf16", ml_dtypes.bfloat16), ("i32", np.int32)])
def test_a_result_has_the_type_and_shape_of_its_argument(name, dtype):
    data = np.zeros((3, 2), dtype).T
    result, _, _ = simulator.run(STORE.format(name), data, np.int64(1), -3, in_order=True)
    assert result.dtype == dtype and result.tolist() == [[0, -3, 0], [0, 0, 0]]
    assert not data.any()


def test_each_block_gets_its_index():
    result, _, _ = simulator.run(
        STORE.format("i32"), np.zeros(4, np.int32), "block_idx", "block_num", blocks=3
    )
    assert result.tolist() == [3, 3, 3, 0]


def test_mistaken_arguments():
    with pytest.raises(TypeError, match="is a list"):
        simulator.run(STORE.format("i32"), [0], 0, 0)
    with pytest.raises(ValueError, match="the arrays are the arguments"):
        simulator.run(STORE.format("i32"), np.zeros(1, np.int32), 0, 0, outputs=[1])
