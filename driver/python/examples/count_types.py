"""Counts the ops of a file by their name and the types of their operands: count_types.py INPUT OUTPUT"""

import sys
from collections import Counter
from pathlib import Path

from ptoas.mlir import ir


def count(op: ir.Operation, counts: Counter[str]) -> None:
    counts[" ".join([op.name, *(str(operand.type) for operand in op.operands)])] += 1
    for region in op.regions:
        for block in region.blocks:
            for inner in block.operations:
                count(inner.operation, counts)


source, output = sys.argv[1:]

with ir.Context():
    module = ir.Module.parse(Path(source).read_text())
    counts: Counter[str] = Counter()
    count(module.operation, counts)
    Path(output).write_text("".join(f"{number} {kind}\n" for kind, number in counts.most_common()))
