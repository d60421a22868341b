"""What the ops with regions of several dialects have in common."""

from __future__ import annotations

from .. import ir
from ._ods_common import get_op_result_or_op_results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    #: Takes the function that builds a body from the block's arguments, and gives the op's results.
    BodyDecorator = Callable[[Callable[..., Any]], Any]
    _View = ir.OpView
else:
    _View = object


class CountedLoop(_View):
    """The parts of a `for` loop."""

    __slots__ = ()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> ir.Value:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> list[ir.BlockArgument]:
        return self.body.arguments[1:]

    def _variables(self) -> tuple[Any, ...]:
        """The induction variable, and then the carried value or the tuple of them, if there are any."""
        carried = tuple(self.inner_iter_args)
        return (self.induction_variable, *((carried,) if len(carried) > 1 else carried))


class Conditional(_View):
    """The parts of an `if`."""

    __slots__ = ()

    def _add_blocks(self, has_else: bool) -> None:
        self.regions[0].blocks.append()
        if has_else:
            self.regions[1].blocks.append()

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> Any:
        """The block, or `None` if there is no else."""
        return next(iter(self.regions[1]), None)


def body_decorator(
    op: ir.OpView, types: Sequence[ir.Type], terminate: Callable[[Any], object]
) -> BodyDecorator:
    """A decorator that fills the op's region. `terminate` gets what the decorated function returns."""

    def decorate(body: Callable[..., Any]) -> Any:
        block = op.regions[0].blocks.append(*types)
        with ir.InsertionPoint(block), op.location:
            terminate(body(*block.arguments))
        return get_op_result_or_op_results(op)

    return decorate
