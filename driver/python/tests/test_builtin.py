"""Builtin types and attributes."""

import array
import gc

import ml_dtypes
import numpy as np
import pytest

from tilir import _core, ir
from tilir.extras import types as T
from tilir.ir import *

pytestmark = pytest.mark.usefixtures("module")
DYNAMIC = ShapedType.get_dynamic_size()


@pytest.mark.parametrize(("name", "text"), _core.float_formats())
def test_every_float_format_has_a_class(name, text):
    made = getattr(ir, name).get()
    assert str(made) == text and type(Type.parse(text)) is type(made)
    assert FloatType.isinstance(made) and FloatAttr.get(made, 2.0).value == 2.0


def test_types():
    tf32, f32 = FloatTF32Type.get(), T.f32()
    for made, text in {
        IntegerType.get_unsigned(7): "ui7",
        ComplexType.get(f32): "complex<f32>",
        TupleType.get_tuple([tf32, NoneType.get()]): "tuple<tf32, none>",
        FunctionType.get([T.index()], []): "(index) -> ()",
        VectorType.get([2, 4], f32, scalable_dims=[1]): "vector<2x[4]xf32>",
        RankedTensorType.get([DYNAMIC, 2], tf32): "tensor<?x2xtf32>",
        T.tensor(f32): "tensor<*xf32>",
        T.memref(2, f32, memory_space=1): "memref<2xf32, 1>",
        UnrankedMemRefType.get(f32, None): "memref<*xf32>",
    }.items():
        assert str(made) == text and type(Type.parse(text)) is type(made)
    strided = Type.parse("memref<2x3xf32, strided<[?, 2], offset: 5>>")
    assert strided.get_strides_and_offset() == ([DYNAMIC, 2], 5)
    assert str(strided.affine_map) == "(d0, d1)[s0] -> (d0 * s0 + d1 * 2 + 5)"
    linear = MemRefType.get([2, 3], f32, AffineMapAttr.get(strided.affine_map))
    assert linear.get_strides_and_offset() == ([DYNAMIC, 2], 5)
    with pytest.raises(ValueError, match="Cannot cast type 'f32' to IntegerType"):
        IntegerType(f32)
    with pytest.raises(MLIRError, match="size -1"):
        RankedTensorType.get([-1], f32)


def test_a_map_with_too_many_inputs_is_refused():
    for make in (lambda: AffineMap.get(2**32 - 1, 0, []), lambda: AffineMap.get_identity(2**31)):
        with pytest.raises(ValueError, match="at most 65535"):
            make()


def test_attributes():
    d0, s0 = AffineDimExpr.get(0), AffineSymbolExpr.get(0)
    indices = DenseElementsAttr.get(np.array([[1]]))
    for made, text in {
        BoolAttr.get(True): "true",
        FloatAttr.get_f32(0.5): "5.000000e-01 : f32",
        StringAttr.get('a"'): '"a\\22"',
        SymbolRefAttr.get(["a", "b"]): "@a::@b",
        FlatSymbolRefAttr.get("a"): "@a",
        ArrayAttr.get([UnitAttr.get()]) + [TypeAttr.get(T.i8())]: "[unit, i8]",
        DictAttr.get({"b": UnitAttr.get(), "a": BoolAttr.get(False)}): "{a = false, b}",
        DenseI16ArrayAttr.get([1, -2]): "array<i16: 1, -2>",
        DenseF64ArrayAttr.get([0.25]): "array<f64: 2.500000e-01>",
        StridedLayoutAttr.get_fully_dynamic(1): "strided<[?], offset: ?>",
        AffineMapAttr.get(
            AffineMap.get(1, 1, [d0 * 2 - s0])
        ): "affine_map<(d0)[s0] -> (d0 * 2 - s0)>",
        IntegerSetAttr.get(IntegerSet.get(1, 0, [d0], [False])): "affine_set<(d0) : (d0 >= 0)>",
        SparseElementsAttr.get(
            T.tensor(4, T.i64()), indices, DenseElementsAttr.get(np.array([7]))
        ): "sparse<1, 7> : tensor<4xi64>",
    }.items():
        assert str(made) == text and type(Attribute.parse(text)) is type(made)
    assert list(DenseBoolArrayAttr.get([1, 0])) == [True, False]
    place = Location.callsite(Location.name("n"), [Location.file("f", 1, 2)])
    assert str(place) == 'loc(callsite("n" at "f":1:2))' and place.caller.start_col == 2


@pytest.mark.parametrize(
    ("text", "given", "read"),
    [
        ("i8", 255, -1),
        ("ui8", 255, 255),
        ("ui64", 2**64 - 1, 2**64 - 1),
        ("i200", -(2**199), -(2**199)),
    ],
)
def test_integers_of_any_width(text, given, read):
    assert IntegerAttr.get(Type.parse(text), given).value == read
    with pytest.raises(OverflowError):
        IntegerAttr.get(Type.parse(text), given * 2)


@pytest.mark.parametrize(
    ("dtype", "element"),
    [
        (np.bool_, "i1"), (np.int8, "si8"), (np.uint16, "ui16"), (">i4", "si32"), (np.float16, "f16"),
        (np.float64, "f64"), (np.complex64, "complex<f32>"), (ml_dtypes.bfloat16, "bf16"),
        (ml_dtypes.float8_e4m3fn, "f8E4M3FN"), (ml_dtypes.float4_e2m1fn, "f4E2M1FN"), (ml_dtypes.int4, "si4"),
    ],
)  # fmt: skip
def test_numpy_in_and_out(dtype, element):
    data = np.array([[0, 1, 2], [3, 4, 6]]).astype(dtype).T
    dense = DenseElementsAttr.get(data, signless=False)
    assert str(dense.type) == f"tensor<3x2x{element}>"
    for attribute in (dense, Attribute.parse(str(dense))):
        assert np.array(attribute).tolist() == data.tolist()


def test_constants():
    splat = DenseElementsAttr.get_splat(T.tensor(2**40, T.f32()), FloatAttr.get_f32(2))
    assert np.asarray(splat)[-1] == splat[-1] == splat.get_splat_value().value == 2
    assert list(DenseElementsAttr.get(array.array("h", [1, -2]))) == [1, -2]
    bits = DenseElementsAttr.get(np.array([0x3F80], np.uint16), type=BF16Type.get())
    assert bits[0] == 1.0
    resource = DenseResourceElementsAttr.get_from_buffer(
        np.arange(3, dtype="f"), "w", T.tensor(3, T.f32())
    )
    assert np.array(resource).tolist() == [0, 1, 2]
    with pytest.raises(ValueError, match="float32 cannot be elements of type 'i32'"):
        DenseElementsAttr.get(np.ones(2, "f"), type=T.i32())
    with pytest.raises(ValueError, match="12 were given"):
        DenseElementsAttr.get(np.ones(3, "f"), type=T.tensor(2, T.f32()))


def test_an_array_keeps_its_constant_alive_and_unchanged():
    view = np.asarray(DenseElementsAttr.get(np.arange(100_000), context=Context()))
    gc.collect()
    assert view[-1] == 99_999 and not view.flags.writeable
