"""Which Python class stands for each kind of op, type and attribute."""

from __future__ import annotations

import sys

from . import _core

# Importing `typing` would take longer than all of Tilir.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar, TypeVar

    F = TypeVar("F", bound=Callable[..., Any])
    _Table = dict[str, Any]
else:
    _Table = dict


class Classes(_Table):
    """Classes by kind. A dialect's are made when one of them is first needed."""

    fallback: type = object

    def __missing__(self, kind: str) -> Any:
        from . import dialects

        dialects.load_class(kind, self is OPERATIONS)
        return self.setdefault(kind, self.fallback)


OPERATIONS, TYPES, ATTRIBUTES, EXPRESSIONS = Classes(), Classes(), Classes(), Classes()
OPERATIONS.fallback = _core.OpView
_VALUE_CASTERS: dict[str, Callable[[_core.Value], Any]] = {}


class Concrete:
    """A class of types, attributes or expressions: `class Name(Base, kinds=[...])`.

    Calling it casts, and of two classes that accept a kind, the later stands for it.
    """

    __slots__ = ()
    _KINDS: ClassVar[frozenset[str] | None] = None
    _CLASSES: ClassVar[Classes]
    static_typeid: ClassVar[str]

    def __init_subclass__(cls, kinds: list[str] | None = None) -> None:
        if kinds:
            cls._KINDS = frozenset(kinds)
            cls.static_typeid = kinds[0]
            cls._CLASSES.update(dict.fromkeys(kinds, cls))

    def __class_getitem__(cls, item: object) -> type:
        """Allows annotations such as `RankedTensorType[F32Type]`."""
        return cls

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self})"

    @classmethod
    def isinstance(cls, other: Any) -> bool:
        """Whether `other` can be cast to this class."""
        if getattr(other, "_CLASSES", None) is not cls._CLASSES:
            return False
        return cls._KINDS is None or other.typeid in cls._KINDS

    def dump(self) -> None:
        """Prints to standard error."""
        dump(self)


def completes_base(members: F) -> F:
    """A decorator that moves a class's members into its native base, which then takes its name.

    The native module makes its own objects faster than those of a subclass.
    """
    base = members.__base__  # type: ignore[attr-defined]
    for name, member in vars(members).items():
        if name not in ("__module__", "__slots__"):
            setattr(base, name, member)
    return base


class _Field:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else instance._field(self._name)


def field() -> Any:
    """A read-only property whose value the native module knows by its name."""
    return _Field()


class _Current:
    def __init__(self, what: str) -> None:
        self._what = what

    def __get__(self, instance: object, owner: type) -> Any:
        found = _core.current(self._what)
        if found is None and self._what == "insertion_point":
            raise ValueError("No current InsertionPoint")
        return found


def current(what: str) -> Any:
    """A property of a class: what the innermost `with` of this thread has made current."""
    return _Current(what)


def dump(item: object) -> None:
    print(item, file=sys.stderr)


def cast_value(value: _core.Value) -> Any:
    caster = _VALUE_CASTERS.get(value.type.typeid)
    return caster(value) if caster else value


def register_value_caster(typeid: str, *, replace: bool = False) -> Callable[[F], F]:
    """A decorator for a function through which values with a type of this kind are passed."""

    def register(caster: F) -> F:
        if typeid in _VALUE_CASTERS and not replace:
            raise RuntimeError(f"a value caster for '{typeid}' is already registered")
        _VALUE_CASTERS[typeid] = caster
        _core.enable_value_casters()
        return caster

    return register


def register_type_caster(typeid: str, *, replace: bool = False) -> Callable[[F], F]:
    """A decorator for a function that makes the object for each type of this kind."""

    def register(caster: F) -> F:
        if TYPES[typeid] is not TYPES.fallback and not replace:
            raise RuntimeError(f"a type caster for '{typeid}' is already registered")
        TYPES[typeid] = lambda raw: caster(TYPES.fallback(raw))
        return caster

    return register


def register_operation(dialect_class: type, *, replace: bool = False) -> Callable[[F], F]:
    """A decorator for the `OpView` class of the op that its `OPERATION_NAME` names."""

    def register(view: F) -> F:
        name = view.OPERATION_NAME  # type: ignore[attr-defined]
        if OPERATIONS.get(name, _core.OpView) is not _core.OpView and not replace:
            raise RuntimeError(f"Operation '{name}' is already registered")
        OPERATIONS[name] = view
        setattr(dialect_class, view.__name__, view)
        return view

    return register


def register_dialect(dialect_class: F) -> F:
    """A decorator for the class of a dialect. Its ops are registered one by one."""
    return dialect_class
