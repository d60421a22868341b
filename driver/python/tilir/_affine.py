"""Affine expressions, maps and integer sets."""

from __future__ import annotations

from . import _core
from ._attributes import Attribute
from ._classes import EXPRESSIONS, Concrete, dump, field
from ._context import Context
from ._core import make_affine_expr, make_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Union

    Operand = Union["AffineExpr", int]


def _binary(kind: str) -> Callable[[Operand, Operand], AffineExpr]:
    def make(lhs: Operand, rhs: Operand) -> AffineExpr:
        context = getattr(lhs, "context", None) or getattr(rhs, "context", None)
        return make_affine_expr(kind, context, lhs, rhs)

    return make


class AffineExpr(Concrete, _core.AffineExpr):
    _CLASSES = EXPRESSIONS
    get_add = staticmethod(_binary("add"))
    get_mul = staticmethod(_binary("mul"))
    get_mod = staticmethod(_binary("mod"))
    get_floor_div = staticmethod(_binary("floordiv"))
    get_ceil_div = staticmethod(_binary("ceildiv"))

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineConstantExpr:
        return make_affine_expr("constant", context, value)

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> AffineDimExpr:
        return make_affine_expr("dim", context, position)

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> AffineSymbolExpr:
        return make_affine_expr("symbol", context, position)

    def __add__(self, other: Operand) -> AffineExpr:
        return AffineExpr.get_add(self, other)

    def __mul__(self, other: Operand) -> AffineExpr:
        return AffineExpr.get_mul(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Operand) -> AffineExpr:
        return self + other * -1

    def __rsub__(self, other: int) -> AffineExpr:
        return self * -1 + other

    def __mod__(self, other: Operand) -> AffineExpr:
        return AffineExpr.get_mod(self, other)

    def __rmod__(self, other: int) -> AffineExpr:
        return AffineExpr.get_mod(other, self)

    def compose(self, map: AffineMap) -> AffineExpr:
        """The expression with the map's results in place of its dimensions."""
        if isinstance(self, AffineBinaryExpr):
            return self.get(self.lhs.compose(map), self.rhs.compose(map))
        return map.results[self.position] if isinstance(self, AffineDimExpr) else self


class AffineConstantExpr(AffineExpr, kinds=["constant"]):
    value: int = field()
    get = staticmethod(AffineExpr.get_constant)


class AffineDimExpr(AffineExpr, kinds=["dim"]):
    position: int = field()
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr(AffineExpr, kinds=["symbol"]):
    position: int = field()
    get = staticmethod(AffineExpr.get_symbol)


class AffineBinaryExpr(AffineExpr, kinds=["add", "mul", "mod", "floordiv", "ceildiv"]):
    lhs: AffineExpr = field()
    rhs: AffineExpr = field()

    @classmethod
    def get(cls, lhs: Operand, rhs: Operand) -> AffineExpr:
        return _binary(cls.static_typeid)(lhs, rhs)


class AffineAddExpr(AffineBinaryExpr, kinds=["add"]):
    pass


class AffineMulExpr(AffineBinaryExpr, kinds=["mul"]):
    pass


class AffineModExpr(AffineBinaryExpr, kinds=["mod"]):
    pass


class AffineFloorDivExpr(AffineBinaryExpr, kinds=["floordiv"]):
    pass


class AffineCeilDivExpr(AffineBinaryExpr, kinds=["ceildiv"]):
    pass


class _Content:
    """What an affine attribute holds."""

    n_dims: int = field()
    n_symbols: int = field()

    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute
        self.context = attribute.context

    def _field(self, name: str) -> Any:
        return self._attribute._field(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Content) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __str__(self) -> str:
        return self._field("_text")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    def dump(self) -> None:
        dump(self)

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols


class AffineMap(_Content):
    results: list[AffineExpr] = field()

    @staticmethod
    def get(
        dim_count: int, symbol_count: int, exprs: Sequence[Operand], context: Context | None = None
    ) -> AffineMap:
        return AffineMap(make_attribute("affine_map", context, dim_count, symbol_count, exprs))

    @staticmethod
    def get_empty(context: Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [], context)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> AffineMap:
        return AffineMap.get(0, 0, [value], context)

    @staticmethod
    def get_identity(n_dims: int, context: Context | None = None) -> AffineMap:
        return AffineMap.get_minor_identity(n_dims, n_dims, context)

    @staticmethod
    def get_minor_identity(
        n_dims: int, n_results: int, context: Context | None = None
    ) -> AffineMap:
        AffineMap.get(n_dims, 0, [], context)  # Refuses too many before they are listed.
        dims = [AffineExpr.get_dim(dim, context) for dim in range(n_dims - n_results, n_dims)]
        return AffineMap.get(n_dims, 0, dims, context)

    @staticmethod
    def get_permutation(permutation: Sequence[int], context: Context | None = None) -> AffineMap:
        if sorted(permutation) != list(range(len(permutation))):
            raise ValueError(f"{permutation} is not a permutation")
        return AffineMap.get_identity(len(permutation), context).get_submap(permutation)

    def get_submap(self, result_positions: Sequence[int]) -> AffineMap:
        results = self.results
        chosen = [results[position] for position in result_positions]
        return AffineMap.get(self.n_dims, self.n_symbols, chosen, self.context)

    def get_major_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(range(n_results))

    def get_minor_submap(self, n_results: int) -> AffineMap:
        return self.get_submap(range(-n_results, 0))

    @property
    def is_projected_permutation(self) -> bool:
        dims = {result for result in self.results if isinstance(result, AffineDimExpr)}
        return self.n_symbols == 0 and len(dims) == len(self.results)

    @property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and self.n_dims == len(self.results)


class IntegerSetConstraint:
    def __init__(self, expr: AffineExpr, is_eq: bool) -> None:
        self.expr = expr
        self.is_eq = is_eq


class IntegerSet(_Content):
    @staticmethod
    def get(
        num_dims: int,
        num_symbols: int,
        exprs: Sequence[Operand],
        eq_flags: Sequence[bool],
        context: Context | None = None,
    ) -> IntegerSet:
        if len(exprs) != len(eq_flags) or not exprs:
            raise ValueError("a set needs one or more expressions, and a flag for each")
        return IntegerSet(
            make_attribute("integer_set", context, num_dims, num_symbols, exprs, eq_flags)
        )

    @staticmethod
    def get_empty(num_dims: int, num_symbols: int, context: Context | None = None) -> IntegerSet:
        return IntegerSet.get(num_dims, num_symbols, [1], [True], context)

    @property
    def constraints(self) -> list[IntegerSetConstraint]:
        return [IntegerSetConstraint(*parts) for parts in self._field("_constraints")]

    @property
    def n_equalities(self) -> int:
        return sum(constraint.is_eq for constraint in self.constraints)

    @property
    def n_inequalities(self) -> int:
        return len(self.constraints) - self.n_equalities

    @property
    def is_canonical_empty(self) -> bool:
        return self == IntegerSet.get_empty(self.n_dims, self.n_symbols, self.context)


class AffineMapAttr(Attribute, kinds=["builtin.affine_map"]):
    @staticmethod
    def get(affine_map: AffineMap) -> AffineMapAttr:
        return AffineMapAttr(affine_map._attribute)

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)


class IntegerSetAttr(Attribute, kinds=["builtin.integer_set"]):
    @staticmethod
    def get(integer_set: IntegerSet) -> IntegerSetAttr:
        return IntegerSetAttr(integer_set._attribute)

    @property
    def value(self) -> IntegerSet:
        return IntegerSet(self)
