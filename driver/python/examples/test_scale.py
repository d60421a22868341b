"""Tests a PTO kernel against NumPy. Run it with pytest."""

import numpy as np
import pytest

from tilir import simulator
from tilir.ir import MLIRError

KERNEL = """
!tile = !pto.tile_buf<vec, 1x64xf32>
!view = !pto.tensor_view<?x?xf32>
!row = !pto.partition_tensor_view<1x64xf32>
func.func @scale(%x: !pto.ptr<f32>, %y: !pto.ptr<f32>, %factor: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %xs = pto.make_tensor_view %x, shape = [%c8, %c64], strides = [%c64, %c1] : !view
  %ys = pto.make_tensor_view %y, shape = [%c8, %c64], strides = [%c64, %c1] : !view
  %t = pto.alloc_tile : !tile
  scf.for %i = %c0 to %c8 step %c1 {
    %from = pto.partition_view %xs, offsets = [%i, %c0], sizes = [%c1, %c64] : !view -> !row
    %to = pto.partition_view %ys, offsets = [%i, %c0], sizes = [%c1, %c64] : !view -> !row
    pto.tload ins(%from : !row) outs(%t : !tile)
    pto.tmuls ins(%t, %factor : !tile, f32) outs(%t : !tile)
    pto.tstore ins(%t : !tile) outs(%to : !row)
  }
  return
}
"""


@pytest.mark.parametrize("arch", ["a3", "a5"])
def test_scale(arch):
    x = np.random.default_rng(0).random((8, 64), np.float32)
    _, result, _ = simulator.run(KERNEL, x, np.zeros_like(x), 2.5, arch=arch, sync="insert")
    np.testing.assert_array_equal(result, x * np.float32(2.5))


def test_a_short_array_is_noticed():
    x = np.zeros((8, 64), np.float32)
    with pytest.raises(MLIRError, match="out of bounds in iteration 7"):
        simulator.run(KERNEL, x, x[:7], 2.5, sync="insert")
