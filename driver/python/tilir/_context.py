"""Contexts, their diagnostics, and locations."""

from __future__ import annotations

import sys

from . import _core
from ._classes import completes_base, current, field
from ._core import make_attribute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, ClassVar

    from ._attributes import Attribute
    from ._enums import DiagnosticSeverity


class Diagnostic:
    """A located message. It stays valid after its handler returns."""

    def __init__(
        self, severity: str, location: Location, message: str, notes: list[Any], text: str
    ) -> None:
        self._severity, self._text = severity, text
        self.location = location
        self.message = message
        self.notes = tuple(Diagnostic(*note) for note in notes)

    @property
    def severity(self) -> DiagnosticSeverity:
        from ._enums import DiagnosticSeverity

        return DiagnosticSeverity(self._severity)

    def __str__(self) -> str:
        return self.message


DiagnosticInfo = Diagnostic


class MLIRError(Exception):
    """Invalid IR or text. Its own text has every diagnostic as the tools print it."""

    def __init__(
        self, message: str, error_diagnostics: Sequence[Diagnostic] = (), report: str = ""
    ) -> None:
        super().__init__(f"{message}:\n{report.rstrip()}" if report else message)
        self.message = message
        self.error_diagnostics = list(error_diagnostics)


class DiagnosticHandler:
    """An attached callback, which `with` detaches at its end."""

    def __init__(self, handlers: list[DiagnosticHandler], callback: Callable[..., object]) -> None:
        self._handlers, self._callback = handlers, callback
        self.had_error = False

    def __enter__(self) -> DiagnosticHandler:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

    @property
    def attached(self) -> bool:
        return self in self._handlers

    def detach(self) -> None:
        if self.attached:
            self._handlers.remove(self)

    def _takes(self, diagnostic: Diagnostic) -> bool:
        try:
            return bool(self._callback(diagnostic))
        except Exception as error:
            self.had_error = True
            print(f"a diagnostic handler raised {error!r}", file=sys.stderr)
            return False


class DialectRegistry:
    """Accepted for compatibility: every context has all dialects."""


class Dialect:
    """A dialect of a context, and the base of classes that describe one."""

    def __init__(self, descriptor: DialectDescriptor) -> None:
        self.descriptor = descriptor


class DialectDescriptor:
    def __init__(self, namespace: str) -> None:
        self.namespace = namespace


class Dialects:
    """A context's dialects, by key or by attribute."""

    def __getitem__(self, name: str) -> Dialect:
        if name not in _core.dialect_names():
            raise IndexError(f"Dialect '{name}' not found")
        return Dialect(DialectDescriptor(name))

    def __getattr__(self, name: str) -> Dialect:
        try:
            return self[name]
        except IndexError as error:
            raise AttributeError(str(error)) from None


class Context(_core.Context):
    """Owns types, attributes and ops, and knows all of Tilir's dialects.

    Its memory returns when nothing refers to it or to anything in it.
    """

    current: ClassVar[Context] = current("context")
    #: Whether handlers also see the errors that become an `MLIRError`.
    emit_error_diagnostics = False

    def __init__(self, load_on_create_dialects: object = None, thread_pool: object = None) -> None:
        self._handlers: list[DiagnosticHandler] = []

    @property
    def dialects(self) -> Dialects:
        return Dialects()

    d = dialects

    def get_dialect_descriptor(self, dialect_name: str) -> DialectDescriptor:
        if dialect_name not in _core.dialect_names():
            raise ValueError(f"Dialect '{dialect_name}' not found")
        return DialectDescriptor(dialect_name)

    def append_dialect_registry(self, registry: DialectRegistry) -> None:
        """Does nothing: all dialects are loaded."""

    def load_all_available_dialects(self) -> None:
        """Does nothing: all dialects are loaded."""

    def attach_diagnostic_handler(
        self, callback: Callable[[Diagnostic], object]
    ) -> DiagnosticHandler:
        """The latest callback is asked first, and returns whether it has dealt with a diagnostic."""
        self._handlers.append(DiagnosticHandler(self._handlers, callback))
        return self._handlers[-1]

    def _report(self, found: list[Any], failure: str, report: str) -> None:
        """Raises for errors if `failure` names a job. What no handler takes is printed."""
        diagnostics = [Diagnostic(*fields) for fields in found]
        errors = [it for it in diagnostics if it._severity == "error" and failure]
        for diagnostic in diagnostics:
            if errors and diagnostic._severity == "error" and not self.emit_error_diagnostics:
                continue
            is_taken = any(handler._takes(diagnostic) for handler in self._handlers[::-1])
            if not is_taken and not errors:
                sys.stderr.write(diagnostic._text)
        if errors:
            raise MLIRError(failure, errors, report)


@completes_base
class Location(_core.Location):
    """Where an op or an argument comes from."""

    __slots__ = ()
    current: ClassVar[Location] = current("location")
    filename: str = field()
    start_line: int = field()
    start_col: int = field()
    end_line: int = field()
    end_col: int = field()
    name_str: str = field()
    child_loc: Location = field()
    callee: Location = field()
    caller: Location = field()
    locations: list[Location] = field()
    metadata: Attribute | None = field()

    def _field(self, name: str) -> Any:
        return self.attr._field(name)

    def __repr__(self) -> str:
        return str(self.attr)

    @staticmethod
    def from_attr(attribute: Attribute, context: Context | None = None) -> Location:
        return Location(attribute)

    @staticmethod
    def unknown(context: Context | None = None) -> Location:
        return Location(make_attribute("unknown_loc", context))

    @staticmethod
    def file(
        filename: str,
        line: int,
        col: int,
        end_line: int | Context | None = None,
        end_col: int | None = None,
        context: Context | None = None,
    ) -> Location:
        """A place or a range in a file. The context may also follow `col`."""
        if isinstance(end_line, Context):
            context, end_line = end_line, None
        end = (line if end_line is None else end_line, col if end_col is None else end_col)
        return Location(make_attribute("file_loc", context, filename, (line, col), end))

    @staticmethod
    def name(
        name: str, childLoc: Location | None = None, context: Context | None = None
    ) -> Location:
        child = childLoc or Location.unknown(context)
        return Location(make_attribute("name_loc", child.context, name, child))

    @staticmethod
    def callsite(
        callee: Location, frames: Sequence[Location], context: Context | None = None
    ) -> Location:
        if not frames:
            raise ValueError("No caller frames provided")
        caller = frames[-1]
        for frame in reversed([callee, *frames[:-1]]):
            caller = Location(make_attribute("call_site_loc", callee.context, frame, caller))
        return caller

    @staticmethod
    def fused(
        locations: Sequence[Location],
        metadata: Attribute | None = None,
        context: Context | None = None,
    ) -> Location:
        return Location(make_attribute("fused_loc", context, locations, metadata))

    def is_a_file(self) -> bool:
        return self.attr.typeid == "builtin.file_line_range"

    def is_a_name(self) -> bool:
        return self.attr.typeid == "builtin.name_loc"

    def is_a_callsite(self) -> bool:
        return self.attr.typeid == "builtin.call_site_loc"

    def is_a_fused(self) -> bool:
        return self.attr.typeid == "builtin.fused_loc"

    def emit_error(self, message: str) -> None:
        """Offers an error to the context's handlers."""
        self.context._emit_error(self, message)


def resolve(context: Context | None) -> Context:
    """The context that is given, or else the current one."""
    context = context or Context.current
    if context is None:
        raise RuntimeError("no Context is current: pass one, or use `with Context():`")
    if not isinstance(context, Context):
        raise TypeError(f"expected a Context, but got {type(context).__name__}")
    return context
