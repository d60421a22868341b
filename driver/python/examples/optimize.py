"""Reads a file, runs a pipeline on it and writes the result: optimize.py INPUT PIPELINE OUTPUT"""

import sys
from pathlib import Path

from ptoas.mlir import ir
from ptoas.mlir.dialects import pto
from ptoas.mlir.passmanager import PassManager

source, pipeline, output = sys.argv[1:]

with ir.Context() as context:
    pto.register_dialect(context)
    module = ir.Module.parse(Path(source).read_text())
    PassManager.parse(pipeline).run(module.operation)
    Path(output).write_text(str(module))
