"""Writing TOSA's own file format."""

import io
import subprocess
import sys
from pathlib import Path

import pytest

from tilir import ir

MODEL = Path(__file__).parents[3] / "tests/models/classifier.mlir"


def test_the_file_is_the_one_that_the_tool_writes(tmp_path):
    tool, file = Path(sys.executable).with_name("tilir-opt"), io.BytesIO()
    subprocess.check_call([tool, MODEL, "--emit-tosa", "-o", tmp_path / "model.tosa"])
    with ir.Context():
        ir.Module.parseFile(MODEL).operation.write_tosa(file)
        assert file.getvalue() == (tmp_path / "model.tosa").read_bytes()
        assert "tosa.conv2d" in str(ir.Module.parse(file.getvalue()))


def test_nothing_is_written_of_what_the_format_cannot_hold():
    text = "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }"
    module, file = ir.Module.parse(text, ir.Context()), io.BytesIO()
    for op in module.operation, module.body.operations[0]:
        with pytest.raises(ir.MLIRError, match="Unable to write a TOSA file"):
            op.write_tosa(file)
    assert file.getvalue() == b""
