"""`tilir.run`."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from tilir import ir, run

SUM = """
func.func @main(%a: tensor<?x{0}> {{ml_program.identifier = "left"}}, %b: tensor<?x{0}>) -> tensor<?x{0}> {{
  %size = tosa.abs %a : (tensor<?x{0}>) -> tensor<?x{0}> loc("size")
  %sum = tosa.add %size, %b : (tensor<?x{0}>, tensor<?x{0}>) -> tensor<?x{0}> loc("sum")
  return %sum : tensor<?x{0}>
}}
"""
PRODUCT = b"""
func.func @main(%a: tensor<1x?x?xf32>, %b: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.matmul %a, %b, %zero, %zero
    : (tensor<1x?x?xf32>, tensor<1x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}
"""
QUANTIZED = b"""
func.func @main(%x: tensor<3xi8> {tosa.scale = 0.5, tosa.zero_point = 0})
    -> (tensor<3xi8> {tosa.scale = 0.25, tosa.zero_point = 1}) {
  return %x : tensor<3xi8>
}
"""


def load_sum(element="f32"):
    return run.load(SUM.format(element).encode())


@pytest.mark.parametrize(
    "element, dtype",
    [("f32", np.float32), ("f16", np.float16), ("bf16", ml_dtypes.bfloat16), ("i32", np.int32)],
)
def test_results_have_the_models_types(element, dtype):
    model = load_sum(element)
    for length in (3, 700, 3):
        a = (np.arange(length) % 9 - 4).astype(dtype)
        result = model(a, a[::-1])
        assert result.dtype == dtype and np.array_equal(result, abs(a) + a[::-1])


def test_a_model_comes_from_a_path_or_a_module(tmp_path):
    path = tmp_path / "sum.mlir"
    path.write_text(SUM.format("f32"))
    with ir.Context():
        module = ir.Module.parse(path.read_text())
    for model in (path, str(path), module, module.operation):
        assert run.load(model)([-1, 2], [10, 20]).tolist() == [11, 22]


def test_arguments_go_by_position_or_name():
    model = load_sum()
    assert model.inputs[0] == run.Port("left", np.dtype(np.float32), (None,), None, None)
    assert model(arg1=[1], left=[-2]).tolist() == model([-2], arg1=[1]).tolist() == [3]


def test_a_result_is_the_callers_own():
    model = load_sum()
    first = model([1, 2], [0, 0])
    first += 1
    assert model([5, 6], [0, 0]).tolist() == [5, 6] and first.tolist() == [2, 3]


def test_layers_go_by_name_or_value():
    with ir.Context():
        module = ir.Module.parse(SUM.format("f32"))
    model, size = run.load(module), module.body.operations[0].entry_block.operations[0].result
    assert model.layers == ("size", "sum")
    result, layers = model.inspect(["size", size], [-2], [1])
    assert [result.tolist(), layers["size"].tolist(), layers[size].tolist()] == [[3], [2], [2]]


def test_floats_stand_for_quantized_integers():
    floats, integers = np.array([0.5, -1, 99], np.float32), np.array([1, -2, 127], np.int8)
    assert run.load(QUANTIZED)(floats).tolist() == [0, -0.75, 31.5]
    assert run.load(QUANTIZED)(integers).tolist() == integers.tolist()
    assert run.load(QUANTIZED, integer_results=True)(floats).tolist() == integers.tolist()


def test_threads_share_a_model():
    model, random = run.load(PRODUCT), np.random.default_rng(0)
    pairs = [random.integers(-3, 4, (2, 1, size, size)).astype(np.float32) for size in range(1, 40)]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda pair: model(*pair), pairs)
    assert all(np.array_equal(result, a @ b) for result, (a, b) in zip(results, pairs))


def test_a_run_releases_the_gil():
    forever = b"""
    func.func @main(%n: index) -> index {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      scf.for %i = %zero to %n step %one {}
      return %n : index
    }"""
    worker, turns = threading.Thread(target=run.load(forever), args=[300_000]), 0
    worker.start()
    while worker.is_alive():
        turns += 1
        time.sleep(0)
    assert turns > 20


def test_mistakes():
    model = load_sum("i32")
    with pytest.raises(ir.MLIRError, match="'tosa.add' op overflows"):
        model([2**31 - 1], [1])
    with pytest.raises(ValueError, match="argument 'left' is 'tensor<.xi32>', but its array holds"):
        model(np.zeros((2, 2), np.int32), [1])
    with pytest.raises(TypeError, match="takes left, arg1, but was given 1"):
        model([1])
    with pytest.raises(TypeError, match="no argument is called 'right'"):
        model([1], right=[1])
    with pytest.raises(ValueError, match="no layer called 'other'"):
        model.inspect(["other"], [1], [1])
    with pytest.raises(ir.MLIRError, match="Unable to load"):
        run.load(b"func.func @main(")
    with pytest.raises(FileNotFoundError):
        run.load("no such file")


def test_the_manual_s_example_runs(monkeypatch):
    root = Path(__file__).parents[3]
    example = (root / "docs/running.md").read_text().split("```python\n")[1].split("```")[0]
    monkeypatch.chdir(root)
    names = {}
    exec(example, names)
    assert names["scores"].sum() == pytest.approx(1)
    assert list(names["layers"]) == [names["first"]]
