"""Op classes and builders."""

import importlib
import textwrap

import numpy as np
import pytest

from tilir import _core
from tilir.dialects import arith, builtin, func, pto, quant, scf, tosa
from tilir.extras import types as T
from tilir.ir import *


def assert_body(function, text):
    assert function.operation.verify()
    lines = textwrap.dedent(str(function.entry_block).split("\n", 1)[1]).splitlines()
    assert lines == textwrap.dedent(text).strip().splitlines()


@pytest.mark.parametrize("dialect", _core.dialect_names())
def test_every_declaration_has_its_class_and_builder(module, dialect):
    members = importlib.import_module(f"tilir.dialects.{dialect}")
    assert all(getattr(members, name) is not None for name in members.__all__)
    ops = _core.dialect_members(dialect)[0]
    assert len({view for _, view, _ in ops}) == len(ops)
    for name, view, function in ops:
        assert callable(getattr(members, function))
        bare = Operation.create(name)
        assert type(bare) is getattr(members, view)
        assert f'"{name}"()' in bare.get_asm(print_generic_op_form=True)
        bare.erase()


def test_functions_and_control_flow(module):
    @func.func(T.i32())
    def double(x):
        return arith.addi(
            x, x, overflowFlags=arith.IntegerOverflowFlags.nsw | arith.IntegerOverflowFlags.nuw
        )

    @func.func(T.i32())
    def main(x):
        for _, carried, total in scf.for_(4, iter_args=[x]):  # noqa: B007
            choice = scf.IfOp(
                arith.cmpi("slt", carried, arith.constant(T.i32(), 9)), [T.i32()], has_else=True
            )
            with InsertionPoint(choice.then_block):
                scf.yield_([double(carried)])
            with InsertionPoint(choice.else_block):
                scf.YieldOp([carried])
            scf.YieldOp(choice)
        return total

    assert "overflow<nsw, nuw>" in str(double.func_op) and module.operation.verify()
    assert_body(
        main.func_op,
        """
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c1 = arith.constant 1 : index
        %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %arg0) -> (i32) {
          %c9_i32 = arith.constant 9 : i32
          %1 = arith.cmpi slt, %arg2, %c9_i32 : i32
          %2 = scf.if %1 -> (i32) {
            %3 = func.call @double(%arg2) : (i32) -> i32
            scf.yield %3 : i32
          } else {
            scf.yield %arg2 : i32
          }
          scf.yield %2 : i32
        }
        return %0 : i32
        """,
    )


def test_ops_with_many_regions_or_segments(module):
    @builtin.module(sym_name="inner")
    def inner():
        @func.func(T.index())
        def f(n):
            scf.ForallOp([0, 0], [n, 8], [1, 2]).terminator()
            scf.index_switch([], n, [2, 5], lambda *_: scf.yield_([]), lambda _: scf.yield_([]))

    assert module.operation.verify() and inner.sym_name.value == "inner"
    assert "(%arg1, %arg2) = (0, 0) to (%arg0, 8) step (1, 2)" in str(inner) and "case 5 {" in str(
        inner
    )


def test_tosa_infers_what_upstream_does(module):
    @func.func(T.tensor(2, 3, T.f32()))
    def f(x):
        ones = tosa.const(np.ones((2, 1), np.float32))
        joined = tosa.concat([x, ones], 1)
        flat = tosa.reshape(joined, tosa.const_shape(tosa.ShapeType.get(1), [8]))
        largest = tosa.reduce_max(flat, 0, nan_mode=tosa.NanMode.IGNORE)
        return tosa.equal(tosa.abs(largest.type, largest), flat)

    types = [str(op.result.type) for op in f.func_op.entry_block.operations[:-1]]
    shapes = ["2x1xf32", "2x4xf32", None, "8xf32", "1xf32", "1xf32", "8xi1"]
    assert types == [f"tensor<{it}>" if it else "!tosa.shape<1>" for it in shapes]
    assert module.operation.verify()
    with pytest.raises(MLIRError, match="axis"):
        tosa.reduce_sum(f.func_op.arguments[0], 5)


def test_quantized_types(module):
    uniform = quant.UniformQuantizedType.get(0, T.i8(), T.f32(), 0.1, 128, 0, 255)
    assert uniform == Type.parse("!quant.uniform<u8:f32, 0.1:128>")
    assert (uniform.scale, uniform.zero_point, uniform.is_signed) == (0.1, 128, False)
    assert uniform.cast_expressed_to_storage_type(T.tensor(2, T.f32())) == T.tensor(2, T.i8())
    axis = quant.UniformQuantizedPerAxisType.get(
        1, T.i8(), T.f32(), [0.5, 2], [0, -1], 1, -127, 127
    )
    assert (axis.scales, axis.zero_points, axis.quantized_dimension) == ([0.5, 2], [0, -1], 1)
    it = Type.parse("!quant.uniform<i8:f32:{0:1, 1:2}, {{1.0:1, 2.0}, {3.0, 4.0:-4}}>")
    parts = (it.scales, it.zero_points, it.quantized_dimensions, it.block_sizes)
    assert type(it).get(it.flags, it.storage_type, it.expressed_type, *parts, -128, 127) == it
    assert quant.CalibratedQuantizedType.get(T.f32(), -1, 2).max == 2


def test_a_pto_kernel(module):
    tile = pto.TileBufType.get([16, 32], T.f16(), pto.AddressSpaceAttr.get(pto.AddressSpace.VEC))

    @func.func(pto.PtrType.get(T.f16()), T.f16())
    def kernel(pointer, scale):
        zero, one, rows, cols = (arith.constant(T.index(), it) for it in (0, 1, 16, 32))
        view = pto.make_tensor_view(
            pto.TensorViewType.get(2, T.f16()), pointer, [rows, cols], [cols, one]
        )
        part = pto.PartitionViewOp(view, offsets=[zero, zero], sizes=[rows, cols])
        loaded = pto.AllocTile(tile)
        load = pto.TLoadOp(None, part, loaded)
        assert (load.dst, load.pad_value, load.result) == (loaded.result, None, None)
        pto.record_event("tload", pto.TVEC, pto.EVENT_ID1)
        pto.set_flag(pto.PIPE.PIPE_MTE2, "pipe_v", 0)
        pto.barrier(pto.PIPE.PIPE_ALL)
        half = pto.subview(loaded, [zero, zero], [8, 32], valid_row=one, valid_col=cols)
        assert half.type.valid_shape == [1, 32]
        pto.TMulSOp(loaded, scale, loaded)

    assert module.operation.verify()
    for line in (
        "!pto.partition_tensor_view<?x?xf16>",
        "pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]",
        "pto.barrier <PIPE_ALL>",
        "pto.tmuls ins(%2, %arg1 : !pto.tile_buf<vec, 16x32xf16>, f16)",
    ):
        assert line in str(module)
    with pytest.raises(ValueError, match="'src_pipe' of SetFlagOp: it must be one of"):
        pto.set_flag(pto.BLayout.ColMajor, pto.PIPE.PIPE_V, 0)


def test_pto_types_keep_their_fields(module):
    config = pto.TileBufConfigAttr.get(
        pto.BLayout.ColMajor, pto.SLayout.RowMajor, 1024, pto.PadValue.Zero
    )
    tile = pto.TileBufType.get([16, 16], T.f32(), pto.AddressSpace.ACC, [-1, 8], config)
    assert tile.valid_shape == [ShapedType.get_dynamic_size(), 8] and tile.s_fractal_size == 1024
    assert (tile.memory_space.value, tile.blayout_value, tile.pad_value) == (
        pto.AddressSpace.ACC,
        1,
        1,
    )
    assert pto.DmaSessionType.get(pto.DmaEngine.Urma).engine == pto.DmaEngine.Urma
    assert "pad_list=1x1x2x2, filter_h=3" in str(pto.ConvTileConfigAttr.get(4, 4, [1, 1, 2, 2], 3))


@pytest.mark.parametrize(
    "text",
    [
        "!pto.ptr<f16, ub>",
        "!pto.hif8",
        "!pto.async_event<urma>",
        "!pto.struct<i32, f32>",
        "!pto.local_array<4x8xi32>",
        "!pto.multi_tile_buf<vec, 16x16xf32, count=2>",
        "!pto.tile_buf<acc, 16x16xf32, valid=?x8, blayout=col_major, pad=1>",
        "!pto.tensor_view<?x4xf32, #pto.layout<dn>>",
        "!quant.any<u8<1:9>>",
        "!quant.uniform<si8:f32:1, {0.5:3, 0.25}>",
        "!quant.uniform<u4:f16:{1:2}, {{0.5:3, 0.25}}>",
        "!quant.quantile<ui1:f16, {-1.0, 1.0}>",
        "!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {2.0}>",
        "#pto.acc_push_epilogue<layout = nz2dn, quant = f32_f16, relu = no_relu>",
        "#pto.conv_tile_config<fmap_h=4, pad_value=1.0 : f16, transpose=true>",
        '#tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = []>',
        "#ub.poison",
    ],
)
def test_types_and_attributes_are_made_from_their_parameters(module, text):
    it = (Type if text[0] == "!" else Attribute).parse(text)
    declaration = type(it)._DECLARATION
    assert type(it).isinstance(it) and it.typeid == declaration.kind
    assert declaration.get((), {name: it._field(name) for name in declaration.parameters}) == it


def test_get_binds_and_checks_its_arguments(module):
    other = Context()
    assert tosa.ShapeType.get(2, other).context is other
    assert pto.PtrType.get(F16Type.get(other), other).memory_space.value == pto.AddressSpace.GM
    assert str(pto.LocalArrayType.get([4], element_type=T.i8())) == "!pto.local_array<4xi8>"
    assert quant.AnyQuantizedType.get(0, T.ui8(), None, 0, 255) == Type.parse("!quant.any<u8>")
    for wrong in ((), (1, 2, 3), ("1",)):
        with pytest.raises(TypeError):
            tosa.ShapeType.get(*wrong)
    with pytest.raises(TypeError, match="no parameter 'length'"):
        tosa.ShapeType.get(length=1)
    with pytest.raises(MLIRError, match="0 to 1024 values"):
        tosa.ShapeType.get(2000)
    with pytest.raises(MLIRError, match="1 scale and 2 zero points"):
        quant.UniformQuantizedPerAxisType.get(1, T.i8(), T.f32(), [0.5], [0, 1], 0, -8, 7)
    with pytest.raises(ValueError, match="is no AddressSpace"):
        pto.PtrType.get(T.f16(), pto.BLayoutAttr.get(0))


def test_a_class_for_an_op_of_your_own(module):
    module.context.allow_unregistered_dialects = True

    @register_operation(type("Demo", (Dialect,), {}), replace=True)
    class PairOp(OpView):
        OPERATION_NAME = "demo.pair"
        _ODS_OPERAND_SEGMENTS = (0, -1)

        def __init__(self, first, rest):
            super().__init__(self.build_generic(results=[], operands=[first, rest]))

    one = arith.constant(T.i8(), 1)
    assert "operandSegmentSizes = array<i32: 0, 2>" in str(PairOp(None, [one, one]))
    assert isinstance(module.body.operations[-1], PairOp)
