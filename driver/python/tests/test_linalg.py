"""The builders of linalg."""

import numpy as np
import pytest

from tilir.dialects import arith, func, linalg, tensor
from tilir.extras import types as T
from tilir.ir import AffineMap, ShapedType
from tilir.run import load


def test_named_ops_and_bodies_compute_what_numpy_does(module):
    @func.FuncOp.from_py_func(T.tensor(2, 3, T.f32()))
    def main(x):
        zero = arith.constant(T.f32(), 0.0)

        def zeros(*shape):
            return linalg.fill(zero, outs=[tensor.empty(shape, T.f32())])

        flipped = linalg.transpose(x, outs=[zeros(3, 2)], permutation=[1, 0])
        product = linalg.matmul(x, flipped, outs=[zeros(2, 2)])
        same = AffineMap.get_identity(2)

        @linalg.generic(
            [product], [product], [same, same], ["parallel", linalg.IteratorType.parallel]
        )
        def squares(a, b):
            return arith.mulf(a, b)

        @linalg.reduce([T.tensor(2, T.f32())], [squares], [zeros(2)], [1])
        def sums(element, total):
            return arith.addf(element, total)

        tiles = linalg.pack(x, zeros(2, 2, 2), [1], [2], padding_value=zero)
        pooled = linalg.pooling_ncw_sum(tiles, zeros(1), outs=[zeros(2, 2, 1)], strides=[2])
        return sums, pooled, linalg.unpack(tiles, zeros(2, 3), [1], [2])

    assert module.operation.verify()
    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    sums, pooled, unpacked = load(module)(x)
    assert np.array_equal(sums, ((x @ x.T) ** 2).sum(1))
    assert np.array_equal(pooled[..., 0], x[:, ::2])
    assert np.array_equal(unpacked, x)


def test_an_op_without_a_body_for_its_types_is_refused(module):
    integers = tensor.empty([2], T.i32())
    with pytest.raises(ValueError, match="cannot compute elements of type 'i32'"):
        linalg.elementwise(integers, outs=[integers], kind="exp")
    assert len(module.body.operations) == 1


def test_a_tensor_is_generated_and_mapped_by_functions(module):
    @func.FuncOp.from_py_func(T.index())
    def main(columns):
        ty = T.tensor(2, ShapedType.get_dynamic_size(), T.index())

        @tensor.generate(ty, [columns])
        def sums(row, column):
            return arith.addi(row, column)

        @linalg.map([ty], [sums], sums)
        def squares(element, _):
            return arith.muli(element, element)

        return squares

    assert load(module)(np.int64(3)).tolist() == [[0, 1, 4], [1, 4, 9]]


def test_a_memref_argument_is_returned_as_it_was_left(module):
    @func.FuncOp.from_py_func(T.memref(2, T.f32()), T.f32())
    def main(buffer, value):
        linalg.fill(value, outs=[buffer])

    given = np.zeros(2, np.float32)
    assert load(module)(given, np.float32(7)).tolist() == [7, 7]
    assert not given.any()
