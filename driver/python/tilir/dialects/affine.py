"""The affine dialect."""

from __future__ import annotations

from .. import ir
from . import _affine_ops_gen as _ops
from . import _bodies
from ._generate import forward
from ._ods_common import get_op_result_or_value, get_op_results_or_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ._affine_ops_gen import *
    from ._ods_common import Operands
else:
    forward(globals())


def _bound(bound: Any, operands: Operands | None) -> tuple[ir.AffineMapAttr, list[ir.Value]]:
    """The map and the operands of a bound that is an integer, a value or a map."""
    values = list(get_op_results_or_values(operands or []))
    if not isinstance(bound, ir.AffineMap):
        if values:
            raise ValueError("only a bound that is an affine map takes operands")
        if isinstance(bound, int):
            bound = ir.AffineMap.get_constant(bound)
        else:
            bound, values = ir.AffineMap.get_identity(1), [get_op_result_or_value(bound)]
    if len(values) != bound.n_inputs:
        raise ValueError(f"the bound {bound} takes {bound.n_inputs} operands, not {len(values)}")
    return ir.AffineMapAttr.get(bound), values


class AffineForOp(_ops.AffineForOp, _bodies.CountedLoop):
    """A loop with its block, which the caller ends with a yield."""

    def __init__(
        self,
        lower_bound: Any,
        upper_bound: Any = None,
        step: Any = None,
        iter_args: Operands | None = None,
        *,
        lower_bound_operands: Operands | None = None,
        upper_bound_operands: Operands | None = None,
        **keywords: Any,
    ) -> None:
        if upper_bound is None:
            lower_bound, upper_bound = 0, lower_bound
        lower, lowers = _bound(lower_bound, lower_bound_operands)
        upper, uppers = _bound(upper_bound, upper_bound_operands)
        carried = get_op_results_or_values(iter_args or [])
        types = [value.type for value in carried]
        step = 1 if step is None else step
        super().__init__(types, lowers, uppers, carried, lower, upper, step, **keywords)
        self.regions[0].blocks.append(ir.IndexType.get(), *types)


def for_(
    start: Any, stop: Any = None, step: Any = None, iter_args: Operands | None = None, **keywords: Any
) -> Iterator[Any]:
    """Builds a loop around the body of a Python `for`, whose bounds are as those of `range`.

    It yields the induction variable, and with `iter_args` also those.
    """
    loop = AffineForOp(start, stop, step, iter_args, **keywords)
    with ir.InsertionPoint(loop.body):
        yield loop._variables() if loop.inner_iter_args else loop.induction_variable


class AffineIfOp(_ops.AffineIfOp, _bodies.Conditional):
    """A conditional with its blocks, which the caller ends with yields."""

    def __init__(
        self,
        cond: ir.IntegerSet,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: Operands | None = None,
        has_else: bool = False,
        **keywords: Any,
    ) -> None:
        operands = get_op_results_or_values(cond_operands or [])
        super().__init__(results_ or [], operands, ir.IntegerSetAttr.get(cond), **keywords)
        self._add_blocks(has_else)
