"""The scf dialect."""

from __future__ import annotations

from .. import ir
from . import _bodies
from . import _scf_ops_gen as _ops
from ._generate import forward
from ._ods_common import (
    get_op_result_or_op_results,
    get_op_result_or_value,
    get_op_results_or_values,
    split_mixed,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from ._ods_common import Operand, Operands
    from ._scf_ops_gen import *
else:
    forward(globals())


class ForOp(_ops.ForOp, _bodies.CountedLoop):
    """A loop with its block, which the caller ends with a yield."""

    def __init__(
        self,
        lower_bound: Operand,
        upper_bound: Operand,
        step: Operand,
        iter_args: Operands | None = None,
        **keywords: Any,
    ) -> None:
        carried = get_op_results_or_values(iter_args or [])
        types = [value.type for value in carried]
        super().__init__(types, lower_bound, upper_bound, step, carried, **keywords)
        self.regions[0].blocks.append(self.operands[0].type, *types)


def for_(
    start: Any, stop: Any = None, step: Any = 1, iter_args: Operands | None = None, **keywords: Any
) -> Iterator[Any]:
    """Builds a loop around the body of a Python `for`, whose bounds are as those of `range`.

    It yields the induction variable, and with `iter_args` also those and the loop's results.
    """
    from .arith import ConstantOp

    bounds = (0, start, step) if stop is None else (start, stop, step)
    site = {key: keywords.get(key) for key in ("loc", "ip")}

    def operand(bound: Any) -> Any:
        return ConstantOp.create_index(bound, **site) if hasattr(bound, "__index__") else bound

    lower, upper, step = (operand(1 if bound is None else bound) for bound in bounds)
    loop = ForOp(lower, upper, step, iter_args, **keywords)
    with ir.InsertionPoint(loop.body):
        if loop.inner_iter_args:
            yield (*loop._variables(), get_op_result_or_op_results(loop))
        else:
            yield loop.induction_variable


class IfOp(_ops.IfOp, _bodies.Conditional):
    """A conditional with its blocks, which the caller ends with yields."""

    def __init__(
        self,
        cond: Operand,
        results_: Sequence[ir.Type] | None = None,
        *,
        has_else: bool = False,
        hasElse: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__(results_ or [], cond, **keywords)
        self._add_blocks(has_else or hasElse)


class InParallelOp(_ops.InParallelOp):
    def __init__(self, loc: ir.Location | None = None, ip: Any = None) -> None:
        super().__init__(loc=loc, ip=ip)
        self.regions[0].blocks.append()

    @property
    def block(self) -> ir.Block:
        return self.regions[0].blocks[0]


class ForallOp(_ops.ForallOp):
    """A parallel loop with its block. Each bound and step is an integer or a value."""

    def __init__(
        self,
        lower_bounds: Sequence[Any],
        upper_bounds: Sequence[Any],
        steps: Sequence[Any],
        shared_outs: Operands | None = None,
        **keywords: Any,
    ) -> None:
        lists = (lower_bounds, upper_bounds, steps)
        if len({len(items) for items in lists}) != 1:
            raise ValueError("there must be as many lower bounds as upper bounds and steps")
        values, numbers = zip(*map(split_mixed, lists))
        outputs = get_op_results_or_values(shared_outs or [])
        types = [output.type for output in outputs]
        parts: list[Any] = [types, *values, *numbers, outputs]
        super().__init__(*parts, **keywords)
        self.regions[0].blocks.append(*[ir.IndexType.get(self.context)] * len(steps), *types)

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def rank(self) -> int:
        return len(self.staticStep)

    @property
    def induction_variables(self) -> list[ir.BlockArgument]:
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> list[ir.BlockArgument]:
        return self.body.arguments[self.rank :]

    def terminator(self) -> InParallelOp:
        """The op that ends the body, which is added if it is missing."""
        last = self.body._terminator
        if isinstance(last, InParallelOp):
            return last
        return InParallelOp(self.location, ir.InsertionPoint(self.body))


class IndexSwitchOp(_ops.IndexSwitchOp):
    """A switch with a block for the default and for each case."""

    def __init__(
        self,
        results: Sequence[ir.Type],
        arg: Operand,
        cases: Sequence[int],
        case_body_builder: Callable[[IndexSwitchOp, int, int], object] | None = None,
        default_body_builder: Callable[[IndexSwitchOp], object] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(results, get_op_result_or_value(arg), cases, len(cases), **keywords)
        for region in self.regions:
            region.blocks.append()
        if default_body_builder:
            with ir.InsertionPoint(self.default_block):
                default_body_builder(self)
        if case_body_builder:
            for index, case in enumerate(cases):
                with ir.InsertionPoint(self.case_block(index)):
                    case_body_builder(self, index, case)

    @property
    def default_region(self) -> ir.Region:
        return self.regions[0]

    @property
    def default_block(self) -> ir.Block:
        return self.default_region.blocks[0]

    @property
    def case_regions(self) -> list[ir.Region]:
        return self.regions[1:]

    @property
    def case_blocks(self) -> list[ir.Block]:
        return [region.blocks[0] for region in self.case_regions]

    def case_region(self, i: int) -> ir.Region:
        return self.regions[i + 1]

    def case_block(self, i: int) -> ir.Block:
        return self.case_region(i).blocks[0]


def index_switch(*arguments: Any, **keywords: Any) -> Any:
    """Builds an `IndexSwitchOp` and gives its results."""
    return get_op_result_or_op_results(IndexSwitchOp(*arguments, **keywords))
