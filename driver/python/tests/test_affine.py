"""The builders of affine, math and index."""

from tilir.dialects import affine, func, index, math
from tilir.extras import types as T
from tilir.ir import *


def test_loops_conditions_and_accesses(module):
    d0 = AffineExpr.get_dim(0)

    @func.func(T.memref(8, T.f32()), T.index())
    def main(buffer, size):
        for i in affine.for_(0, index.add(size, index.constant(1)), 2):
            choice = affine.AffineIfOp(IntegerSet.get(1, 0, [d0 - 2], [False]), cond_operands=[i])
            with InsertionPoint(choice.then_block):
                previous = affine.apply(AffineMap.get(1, 0, [d0 - 1]), [i])
                value = affine.load(T.f32(), buffer, [previous], AffineMap.get_identity(1))
                affine.store(math.exp(value), buffer, [i], AffineMap.get_identity(1))
                affine.yield_([])
            affine.yield_([])

    assert module.operation.verify()
    text = module.operation.get_asm(use_local_scope=True)
    assert "affine.for %arg2 = 0 to affine_map<(d0) -> (d0)>(%0) step 2 {" in text
    assert "affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%arg2) {" in text
    assert "affine.store %3, %arg0[%arg2] : memref<8xf32>" in text
