"""Signatures and protocols that scripts written for MLIR's bindings rely on."""

import weakref

import numpy as np
import pytest

from tilir import ir
from tilir.dialects import arith, bufferization, memref, ml_program, scf, tensor, tosa


@pytest.fixture
def body():
    with ir.Context(), ir.Location.unknown():
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            yield module.body
        assert module.operation.verify()


def index(value):
    return arith.constant(ir.IndexType.get(), value)


def test_reshapes_views_and_globals_take_plain_values(body):
    parse = ir.Type.parse
    grid = tensor.empty([2, 3], ir.F32Type.get())
    flat = tensor.collapse_shape(parse("tensor<6xf32>"), grid, [[0, 1]])
    column = tensor.expand_shape(parse("tensor<6x1xf32>"), flat, [[0, 1]], [], [6, 1])
    assert "[[0, 1]] output_shape [6, 1]" in str(column.owner)
    assert "dim(0)" in str(tensor.concat(parse("tensor<12xf32>"), 0, [flat, flat]).owner)
    buffer = bufferization.to_buffer(parse("memref<6xf32>"), flat, read_only=True)
    assert str(memref.extract_strided_metadata(buffer)[0].type) == "memref<f32>"
    one = arith.constant(ir.F32Type.get(), 1.0)
    assert "atomic_rmw addf" in str(memref.atomic_rmw("addf", one, buffer, [index(0)]).owner)
    ml_program.GlobalOp("state", flat.type, is_mutable=True, sym_visibility="private")
    ml_program.global_store("state", flat)
    assert ml_program.global_load(flat.type, "state").get_name() == "%state"


def test_empty_takes_sizes_of_any_kind(body):
    f32, four = ir.F32Type.get(), ir.Attribute.parse("4")
    made = tensor.empty([2, index(1), np.int64(3), four], f32, encoding=ir.StringAttr.get("e"))
    assert str(made.type) == 'tensor<2x?x3x4xf32, "e">'
    assert len(made.owner.dynamicSizes) == 1
    assert isinstance(made.owner, tensor.EmptyOp)


def test_subview_infers_its_type(body):
    whole = memref.alloc(ir.Type.parse("memref<8x8xf32, 1>"), dynamic_sizes=[], symbol_operands=[])
    some = arith.addi(index(1), index(1))
    windows = {
        "2x8xf32": ([0, 0], [2, 8], [1, 1]),
        "2x2xf32, strided<[16, 1], offset: 11>": ([1, index(3)], [index(2), 2], [2, 1]),
        "2x?xf32, strided<[?, 1], offset: ?>": ([some, 0], [2, some], [some, 1]),
    }
    for expected, lists in windows.items():
        assert str(memref.subview(whole, *lists).type) == f"memref<{expected}, 1>"
    row = ir.Type.parse("memref<8xf32, strided<[1], offset: ?>, 1>")
    given = memref.subview(whole, [index(1), 0], [1, 8], [1, 1], result_type=row)
    assert isinstance(given.owner, memref.SubViewOp) and len(given.owner.offsets) == 1
    with pytest.raises(ValueError, match="for each dimension"):
        memref.subview(whole, [0], [1], [1])


def test_functions_spell_parameters_in_snake_case(body):
    one = index(1)
    assert "overflow<nsw>" in str(arith.addi(one, one, overflow_flags="nsw").owner)
    with pytest.raises(TypeError, match="twice"):
        arith.addi(one, one, overflow_flags="nsw", overflowFlags="nuw")


def test_an_integer_attribute_is_an_integer(body):
    two = ir.Attribute.parse("2")
    assert "abc"[two] == "c"
    assert str(ir.DenseI16ArrayAttr.get([two, two])) == "array<i16: 2, 2>"
    assert str(ir.RankedTensorType.get([two], ir.F32Type.get())) == "tensor<2xf32>"
    shape = tosa.const_shape(tosa.ShapeType.get(2), [two, np.int32(3)])
    assert list(shape.owner.values) == [2, 3]
    for _ in scf.for_(two):
        scf.yield_([])
    loop = scf.ForallOp([0], [two], [index(1)])
    loop.terminator()
    assert list(loop.staticUpperBound) == [2]


def test_subclasses_call_their_parents_init(body):
    class Sum(ir.Value):
        def __init__(self, a, b):
            super().__init__(arith.addi(a, b))

    class Named(ir.OpResult):
        def __init__(self, name, value):
            super().__init__(value)
            self.name = name

    class Tagged(ir.IntegerType):
        def __init__(self, cast_from_type, tag):
            super().__init__(cast_from_type)
            self.tag = tag

    class Text(ir.StringAttr):
        def __init__(self, attribute):
            super().__init__(attribute)

    one = index(1)
    assert arith.muli(Sum(one, one), one).owner.lhs.owner.name == "arith.addi"
    assert Named("one", one) == one and Named("one", one).result_number == 0
    assert Tagged(ir.Type.parse("i8"), "byte").width == 8
    assert Text(ir.StringAttr.get("a")).value == "a"
    with pytest.raises(RuntimeError, match="__init__"):
        ir.Value.__new__(Sum).dump()


def test_classes_take_parameters_in_annotations():
    assert ir.OpResult[ir.RankedTensorType[ir.F32Type]] is ir.OpResult


def test_an_op_has_one_operation_object_at_a_time(body):
    first, second = index(1).owner.operation, index(2).owner.operation
    assert body.operations[0].operation is first is not second
    assert first.parent is second.parent
    weak = weakref.ref(first)
    del first
    assert weak() is None and body.operations[0].operation.name == "arith.constant"
