"""Reads and verifies a PTO kernel, and writes it again: print_kernel.py INPUT OUTPUT"""

import sys
from pathlib import Path

from ptoas.mlir import ir
from ptoas.mlir.dialects import pto

source, output = sys.argv[1:]

with ir.Context() as context:
    pto.register_dialect(context)
    Path(output).write_text(str(ir.Module.parse(Path(source).read_text())))
