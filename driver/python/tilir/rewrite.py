"""Rewrite patterns that are written in Python, as in `mlir.rewrite`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from . import _core
from ._context import Context, resolve
from ._core import Operation, OpView, PatternRewriter, _OperationBase
from ._passes import name_of
from ._structure import Module

__all__ = [
    "FrozenRewritePatternSet",
    "GreedyRewriteConfig",
    "GreedyRewriteStrictness",
    "GreedySimplifyRegionLevel",
    "PatternRewriter",
    "RewritePatternSet",
    "apply_patterns_and_fold_greedily",
    "walk_and_apply_patterns",
]


class GreedyRewriteStrictness(IntEnum):
    """Which ops the patterns are tried on. The first two are the same within one op."""

    ANY_OP = 0
    EXISTING_AND_NEW_OPS = 1
    EXISTING_OPS = 2


class GreedySimplifyRegionLevel(IntEnum):
    """`NORMAL` erases dead arguments of blocks, and `AGGRESSIVE` also merges blocks."""

    DISABLED = 0
    NORMAL = 1
    AGGRESSIVE = 2


@dataclass
class GreedyRewriteConfig:
    """The options of `apply_patterns_and_fold_greedily`. A limit of -1 is none."""

    max_iterations: int = 10
    max_num_rewrites: int = -1
    use_top_down_traversal: bool = False
    enable_folding: bool = True
    strictness: GreedyRewriteStrictness = GreedyRewriteStrictness.ANY_OP
    region_simplification_level: GreedySimplifyRegionLevel = GreedySimplifyRegionLevel.AGGRESSIVE
    enable_constant_cse: bool = True


class _Pattern(NamedTuple):
    root: str
    fn: Callable[[Any, PatternRewriter], object]
    benefit: int


class FrozenRewritePatternSet:
    """Patterns in the order in which they are tried. `RewritePatternSet.freeze` makes one."""

    def __init__(self, patterns: Iterable[_Pattern]) -> None:
        ordered = sorted(patterns, key=lambda pattern: -pattern.benefit)
        self._patterns = [(root, name_of(fn), fn) for root, fn, _ in ordered]


class RewritePatternSet:
    """Patterns, whose roots are ops that `context` accepts."""

    def __init__(self, context: Context | None = None) -> None:
        self._context = resolve(context)
        self._patterns: list[_Pattern] = []

    def add(
        self,
        root: type[OpView] | str,
        fn: Callable[[Any, PatternRewriter], object],
        benefit: int = 1,
    ) -> None:
        """Adds `fn(op, rewriter)` for the ops of a class or a name. A higher benefit goes first.

        It returns nothing after a rewrite, and `True` if it does not match.
        """
        name = root if isinstance(root, str) else getattr(root, "OPERATION_NAME", None)
        if not isinstance(name, str):
            raise TypeError("the root must be the class or the name of an operation")
        if not callable(fn) or not isinstance(benefit, int):
            raise TypeError("expected a function and an integer benefit")
        self._context._check_op_name(name)
        self._patterns.append(_Pattern(name, fn, benefit))

    def freeze(self) -> FrozenRewritePatternSet:
        """The patterns so far, ready to be applied."""
        return FrozenRewritePatternSet(self._patterns)


def _unpack(
    op: Module | _OperationBase, patterns: FrozenRewritePatternSet
) -> tuple[Operation, list[Any]]:
    if not isinstance(op, (Module, _OperationBase)):
        raise TypeError(f"expected a Module or an operation, but got {type(op).__name__}")
    if not isinstance(patterns, FrozenRewritePatternSet):
        raise TypeError("expected a FrozenRewritePatternSet, which `patterns.freeze()` gives")
    return op.operation, patterns._patterns


def apply_patterns_and_fold_greedily(
    op: Module | _OperationBase,
    set: FrozenRewritePatternSet,
    config: GreedyRewriteConfig | None = None,
) -> None:
    """Applies patterns, folds ops and erases dead ones inside `op`, until nothing changes."""
    config = GreedyRewriteConfig() if config is None else config
    _core.apply_patterns_greedily(*_unpack(op, set), config)


def walk_and_apply_patterns(op: Module | _OperationBase, set: FrozenRewritePatternSet) -> None:
    """Applies the first pattern that matches to each op inside `op`, once and inner ops first.

    Nothing is folded or verified.
    """
    _core.walk_and_apply_patterns(*_unpack(op, set))
