"""Rewrite patterns that are written in Python, as in `mlir.rewrite`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from . import _core
from ._context import Context, resolve
from ._core import Operation, OpView, Value, _OperationBase
from ._passes import name_of
from ._structure import InsertionPoint, Module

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


class PatternRewriter:
    """Edits the IR for one call of a pattern."""

    def __init__(self, op: _OperationBase) -> None:
        self._op: _OperationBase | None = op

    def _matched(self) -> _OperationBase:
        if self._op is None:
            raise RuntimeError("the pattern has returned already")
        return self._op

    @property
    def ip(self) -> InsertionPoint:
        """The place before the op that the pattern was given."""
        return InsertionPoint(self._matched())

    def replace_op(
        self,
        op: _OperationBase,
        new_op: _OperationBase | Value | Iterable[Value] | None = None,
        *,
        values: Iterable[Value] | None = None,
    ) -> None:
        """Gives the uses of an op's results to another op's results or to values, and erases it."""
        context, given = self._matched().context, values if new_op is None else new_op
        if not isinstance(op, _OperationBase) or given is None:
            raise TypeError("expected an operation, and an operation or values to replace it")
        if isinstance(given, _OperationBase):
            given = given.results
        new = [given] if isinstance(given, Value) else list(given)
        old = list(op.results)
        if len(new) != len(old):
            raise ValueError(f"'{op.operation.name}' has {len(old)} results, but got {len(new)}")
        for value in new:
            if not isinstance(value, Value):
                raise TypeError(f"expected a Value, but got {type(value).__name__}")
            if value.type.context is not context:
                raise ValueError("an argument belongs to another Context")
            if value in old:
                raise ValueError("an operation cannot be replaced with its own result")
        for result, value in zip(old, new):
            result.replace_all_uses_with(value)
        op.erase()

    def erase_op(self, op: _OperationBase) -> None:
        """Erases an op whose results are not used."""
        self._matched()
        if not isinstance(op, _OperationBase):
            raise TypeError(f"expected an operation, but got {type(op).__name__}")
        if any(True for result in op.results for _ in result.uses):
            raise ValueError(f"'{op.operation.name}' still has uses; replace_op gives them others")
        op.erase()


class _Pattern(NamedTuple):
    root: str
    fn: Callable[[Any, PatternRewriter], object]
    benefit: int

    def matches(self, op: _OperationBase) -> bool:
        """Runs the function. New ops get the location of `op`, unless they are given another."""
        rewriter = PatternRewriter(op)
        try:
            with op.location:
                return not self.fn(op, rewriter)
        finally:
            rewriter._op = None


class FrozenRewritePatternSet:
    """Patterns in the order in which they are tried. `RewritePatternSet.freeze` makes one."""

    def __init__(self, patterns: Iterable[_Pattern]) -> None:
        self._patterns = sorted(patterns, key=lambda pattern: -pattern.benefit)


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
) -> tuple[Operation, list[_Pattern]]:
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
    root, patterns = _unpack(op, set)
    names = [(pattern.root, name_of(pattern.fn)) for pattern in patterns]
    last_match: int | None = None

    def attempt(index: int, candidate: _OperationBase) -> bool:
        nonlocal last_match
        if not patterns[index].matches(candidate):
            return False
        last_match = index
        return True

    config = GreedyRewriteConfig() if config is None else config
    if not _core.apply_patterns_greedily(root, names, attempt, config):
        hint = "" if last_match is None else f"; the last to match was '{names[last_match][1]}'"
        raise RuntimeError(f"pattern application failed to converge{hint}")


def walk_and_apply_patterns(op: Module | _OperationBase, set: FrozenRewritePatternSet) -> None:
    """Applies the first pattern that matches to each op inside `op`, once and inner ops first.

    Nothing is folded or verified.
    """
    root, patterns = _unpack(op, set)
    by_root: dict[str, list[_Pattern]] = {}
    for pattern in patterns:
        by_root.setdefault(pattern.root, []).append(pattern)
    ops: list[Operation] = []
    root.walk(ops.append)
    for inner in ops[:-1]:
        for pattern in () if inner._is_erased else by_root.get(inner.name, ()):
            if pattern.matches(inner.opview) or inner._is_erased:
                break
