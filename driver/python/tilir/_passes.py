"""Passes that are written in Python."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._context import Diagnostic, Location
    from ._core import Operation


def name_of(function: object) -> str:
    """What errors call a function, or any other callable."""
    return str(getattr(function, "__name__", type(function).__name__))


class ExternalPass:
    """One run of a pass that is written in Python."""

    def __init__(self) -> None:
        self._has_failed = False
        self._is_running = True

    def signal_pass_failure(self) -> None:
        """Makes the pipeline stop with an `MLIRError` when the pass returns."""
        if not self._is_running:
            raise RuntimeError("the pass has returned already")
        self._has_failed = True


class PythonPass:
    """A function of `PassManager.add`, as the native manager calls it."""

    def __init__(
        self,
        run: Callable[[Operation, ExternalPass], object],
        name: str | None,
        op_name: str | None,
    ) -> None:
        self._run, self._op_name = run, op_name
        self.name = name or name_of(run)

    def __call__(self, root: Operation) -> list[tuple[Location, str]]:
        """Runs on `root`, or on its children of the right name, and gives the errors."""
        ops = [root]
        if self._op_name and self._op_name != root.name:
            children = (op.operation for region in root.regions for block in region for op in block)
            ops = [op for op in children if op.name == self._op_name]
        return [error for op in ops if not op._is_erased for error in self._run_on(op)]

    def _run_on(self, op: Operation) -> list[tuple[Location, str]]:
        errors: list[tuple[Location, str]] = []

        def keep_error(diagnostic: Diagnostic) -> bool:
            if diagnostic._severity == "error":
                errors.append((diagnostic.location, diagnostic.message))
            return diagnostic._severity == "error"

        state, location = ExternalPass(), op.location
        try:
            with location, op.context.attach_diagnostic_handler(keep_error):
                self._run(op, state)
        finally:
            state._is_running = False
        if state._has_failed and not errors:
            errors.append((location, f"the pass '{self.name}' failed"))
        return errors
