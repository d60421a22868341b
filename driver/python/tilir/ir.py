"""The IR, as in `mlir.ir`: contexts, locations, ops, values, types and attributes."""

from __future__ import annotations

from ._affine import (
    AffineAddExpr,
    AffineBinaryExpr,
    AffineCeilDivExpr,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineFloorDivExpr,
    AffineMap,
    AffineMapAttr,
    AffineModExpr,
    AffineMulExpr,
    AffineSymbolExpr,
    IntegerSet,
    IntegerSetAttr,
    IntegerSetConstraint,
)
from ._attributes import (
    ArrayAttr,
    AttrBuilder,
    Attribute,
    BoolAttr,
    DenseBoolArrayAttr,
    DenseF32ArrayAttr,
    DenseF64ArrayAttr,
    DenseI8ArrayAttr,
    DenseI16ArrayAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DictAttr,
    DistinctAttr,
    FlatSymbolRefAttr,
    FloatAttr,
    IntegerAttr,
    NamedAttribute,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    register_attribute_builder,
)
from ._classes import (
    register_dialect,
    register_operation,
    register_type_caster,
    register_value_caster,
)
from ._context import (
    Context,
    Diagnostic,
    DiagnosticHandler,
    DiagnosticInfo,
    Dialect,
    DialectDescriptor,
    DialectRegistry,
    Dialects,
    Location,
    MLIRError,
)
from ._core import (
    Block,
    BlockArgument,
    BlockArgumentList,
    BlockList,
    Operation,
    OperationIterator,
    OperationList,
    OpOperand,
    OpOperandList,
    OpResult,
    OpResultList,
    OpSuccessors,
    OpView,
    Region,
    RegionSequence,
    Value,
    _OperationBase,
)
from ._elements import (
    DenseElementsAttr,
    DenseFPElementsAttr,
    DenseIntElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
)
from ._floats import *
from ._structure import AsmState, InsertionPoint, Module, OpAttributeMap, SymbolTable
from ._types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    OpaqueType,
    RankedTensorType,
    ShapedType,
    TokenType,
    TupleType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)

#: What identifies the class of a type or an attribute, such as `"builtin.tensor"`.
TypeID = str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._enums import DiagnosticSeverity, WalkOrder, WalkResult
else:
    _ENUMS = ["DiagnosticSeverity", "WalkOrder", "WalkResult"]
    __all__ = [name for name in dir() if name[0].isupper() or name.startswith("register_")] + _ENUMS
    __all__.remove("TYPE_CHECKING")

    def __getattr__(name: str) -> object:
        if name not in _ENUMS:
            raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
        from . import _enums

        # The callback of a walk asks for `WalkResult` at every op.
        return globals().setdefault(name, getattr(_enums, name))
