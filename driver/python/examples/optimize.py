"""Reads a file, runs a pipeline on it and writes the result: optimize.py INPUT PIPELINE OUTPUT"""

import sys
from pathlib import Path

try:
    from tilir import ir
    from tilir.passmanager import PassManager
except ImportError:  # The benchmark runs the same script on IREE's bindings.
    from iree.compiler import ir
    from iree.compiler.passmanager import PassManager

source, pipeline, output = sys.argv[1:]

with ir.Context():
    module = ir.Module.parse(Path(source).read_text())
    PassManager.parse(pipeline).run(module.operation)
    Path(output).write_text(str(module))
