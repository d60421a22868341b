"""Builds a PTO kernel of about as many ops as the file COUNT says: build_kernel.py COUNT OUTPUT

Like the other examples, it runs with ptoas's module, and with Tilir's as `python -m tilir SCRIPT`.
"""

import sys
from pathlib import Path

from ptoas.mlir import ir
from ptoas.mlir.dialects import arith, func, pto, scf

count, output = sys.argv[1:]
ops = int(Path(count).read_text())

with ir.Context() as context, ir.Location.unknown():
    pto.register_dialect(context)
    module = ir.Module.create()
    index, f32 = ir.IndexType.get(), ir.F32Type.get()
    tile = pto.TileBufType.get([32, 32], f32, pto.AddressSpaceAttr.get(pto.AddressSpace.VEC))
    part = pto.PartitionTensorViewType.get([32, 32], f32)
    with ir.InsertionPoint(module.body):
        entry = func.FuncOp("kernel", ([pto.PtrType.get(f32)], [])).add_entry_block()
    with ir.InsertionPoint(entry):
        zero, one, size = (arith.ConstantOp(index, number).result for number in (0, 1, 32))
        view_type = pto.TensorViewType.get(2, f32)
        view = pto.MakeTensorViewOp(view_type, entry.arguments[0], [size, size], [size, one]).result
        with ir.InsertionPoint(scf.ForOp(zero, size, one).body):
            for step in range(ops // 10):
                row = arith.ConstantOp(index, step).result
                at = arith.MulIOp(row, size).result
                piece = pto.PartitionViewOp(
                    part, view, offsets=[at, zero], sizes=[size, size]
                ).result
                a, b = pto.AllocTileOp(tile).result, pto.AllocTileOp(tile).result
                pto.TLoadOp(None, piece, a)
                pto.TMulSOp(a, arith.ConstantOp(f32, 0.5).result, b)
                pto.TAddOp(a, b, b)
                pto.TStoreOp(None, b, piece)
            scf.YieldOp([])
        func.ReturnOp([])
    Path(output).write_text(str(module))
