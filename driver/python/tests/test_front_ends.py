"""What `ptodsl` and pto-dsl use of ptoas's modules."""

import subprocess
import sys
from pathlib import Path

import pytest

from tilir import ir
from tilir.dialects import llvm, pto


def test_the_modules_that_ptodsl_imports_exist(tmp_path):
    (tmp_path / "script.py").write_text(
        "from ptoas import _core\n"
        "from ptoas.mlir.dialects import llvm\n"
        "from ptoas.mlir.ir import Context\n"
        "ops = _core.get_emitc_supported_operations(Context())\n"
        "print('pto.tadd' in ops, 'pto.vadd' in ops, hasattr(llvm, 'register_dialect'))\n"
    )
    command = [sys.executable, "-m", "tilir", tmp_path / "script.py"]
    assert subprocess.check_output(command, text=True) == "True False False\n"


def test_beside_ptodsl_the_type_of_a_tile_is_plain_until_it_is_cast(tmp_path):
    (tmp_path / "script.py").write_text(
        "from ptoas import _core\n"
        "from ptoas.mlir import ir\n"
        "from ptoas.mlir.dialects import pto\n"
        "with ir.Context(), ir.Location.unknown():\n"
        "    made = pto.TileBufType.get([1, 64], ir.F32Type.get(), pto.AddressSpace.VEC)\n"
        "    read = pto.alloc_tile(made).type\n"
        "    print(made.shape, hasattr(read, 'shape'), pto.TileBufType(read).shape)\n"
    )
    command = [sys.executable, "-m", "tilir", tmp_path / "script.py"]
    assert subprocess.check_output(command, text=True) == "[1, 64] False [1, 64]\n"


def test_a_link_called_ptoas_gives_the_release_that_it_matches(tmp_path):
    (tmp_path / "ptoas").symlink_to(Path(sys.executable).with_name("tilir-ptoas"))
    version = subprocess.check_output([tmp_path / "ptoas", "--version"], text=True)
    assert version.startswith("ptoas 0.80 (Tilir ")


@pytest.mark.parametrize("name", ["VaddOp", "MteGmUbOp", "PTOLdDevOp", "set_atomic_add", "vmi_vadd"])
def test_an_op_of_vpto_fails_only_when_it_is_built(name):
    build = getattr(pto, name)
    with pytest.raises(NotImplementedError, match=f"'pto.{name}' is for ptoas's VPTO back end"):
        build()


def test_no_type_is_one_of_vpto(module):
    assert not pto.VRegType.isinstance(ir.F32Type.get())
    with pytest.raises(ValueError):
        pto.MaskType(ir.F32Type.get())
    with pytest.raises(NotImplementedError, match="VPTO"):
        pto.VRegType.get(64, ir.F32Type.get())
    with pytest.raises(AttributeError, match="VPTO"):
        llvm.UndefOp(ir.F32Type.get())


def test_a_misspelt_name_is_still_missing():
    assert not hasattr(pto, "TAdddOp")


def test_a_gather_by_a_pattern_needs_no_axis(module):
    def tile(shape):
        return pto.alloc_tile(ir.Type.parse(f"!pto.tile_buf<vec, {shape}xf32>"))

    whole, pattern = tile("8x32"), pto.MaskPattern.P0101
    gather = pto.TGatherOp(whole, tile("8x16"), maskPattern=pattern)
    assert module.operation.verify() and ', "row") outs(' in str(gather)
