"""Times importing the bindings, and building a PTO kernel of 50,000 ops with them.

Run it as `python -m tilir benchmark.py` for Tilir, and as `python benchmark.py` for ptoas.
It prints CPU seconds.
"""

import time

OPS = 50_000

start = time.process_time()
from ptoas.mlir import ir  # noqa: E402
from ptoas.mlir.dialects import arith, func, pto, scf  # noqa: E402

imported = time.process_time()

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
            for step in range(OPS // 10):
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
    built = time.process_time()
    text = str(module)
    printed = time.process_time()

print(f"import {imported - start:.4f}  build {built - imported:.4f}  print {printed - built:.4f}")
print(f"{text.count(chr(10))} lines, {len(text)} characters")
