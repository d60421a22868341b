"""`tilir.ptoas`."""

import pytest

from tilir import ptoas
from tilir.ir import Context, MLIRError, Module

KERNEL = """
!tile = !pto.tile_buf<vec, 8x32xf32>
!part = !pto.partition_tensor_view<8x32xf32>
func.func @negate(%data: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %view = pto.make_tensor_view %data, shape = [%c8, %c32], strides = [%c32, %c1] : !pto.tensor_view<?x?xf32>
  %all = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c32] : !pto.tensor_view<?x?xf32> -> !part
  %t = pto.alloc_tile : !tile
  pto.tload ins(%all : !part) outs(%t : !tile)
  pto.tneg ins(%t : !tile) outs(%t : !tile)
  pto.tstore ins(%t : !tile) outs(%all : !part)
  return
}
"""


def test_a_module_compiles_and_stays_as_it_is() -> None:
    with Context():
        module = Module.parse(KERNEL)
        before = str(module)
        cpp = ptoas.compile(module, arch="a5", sync="insert")
        assert "TNEG(" in cpp and "wait_flag(" in cpp
        assert str(module) == before


def test_pipelining_inserts_the_flags_that_it_needs() -> None:
    cpp = ptoas.compile(KERNEL, pipelining=True)
    assert "wait_flag(" in cpp
    assert cpp == ptoas.compile(KERNEL, flags=["--enable-pipelining"])


def test_a_race_is_a_warning() -> None:
    with pytest.warns(ptoas.KernelWarning, match="pto.tneg"):
        assert "pto.alloc_tile addr" in ptoas.compile(KERNEL, flags=["--emit-pto-ir"])


def test_an_error_is_raised_with_its_place() -> None:
    with pytest.raises(MLIRError, match=":11:.*level3"):
        ptoas.compile(KERNEL, level="level3")
