"""Makes the members of a dialect from its declarations."""

from __future__ import annotations

import sys

from .. import _core, ir
from .._classes import OPERATIONS, Concrete, field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, ClassVar
else:
    ModuleType = type(sys)

#: What dialects' modules import for their own use.
_IMPORTED = {"TYPE_CHECKING", "annotations", "forward", "ir", "math", "operator", "split_mixed"}
_ONE, _OPTIONAL, _VARIADIC = 1, 0, -1


class DeclaredOpView(_core.DeclaredOpView):
    """The base of op classes. A subclass in the dialect's module takes the place of its parent."""

    OPERATION_NAME: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith(f"{__package__}."):
            OPERATIONS[cls.OPERATION_NAME] = cls


class Parametric(Concrete):
    """The base of the classes of declared types and attributes, with a property for each parameter.

    A subclass in the dialect's module takes the place of its parent.
    """

    __slots__ = ()
    _DECLARATION: ClassVar[_core.DeclaredParametric]

    def __init_subclass__(cls, kinds: list[str] | None = None) -> None:
        if cls.__module__.startswith(f"{__package__}."):
            kinds = [cls._DECLARATION.kind]
        super().__init_subclass__(kinds)

    @classmethod
    def get(cls, *parameters: Any, **named: Any) -> Any:
        """Takes the parameters and then the context. One that is optional may be left out."""
        return cls._DECLARATION.get(parameters, named)


class EnumAttr(ir.Attribute):
    """The base of the classes of enum attributes."""

    _DECLARATION: ClassVar[_core.DeclaredEnum]
    _members: ClassVar[Callable[[int], Any]]

    @classmethod
    def get(cls, value: Any, context: Any = None) -> Any:
        """The attribute for a member, its number or its keyword. The context may also come first."""
        if isinstance(value, ir.Context):
            value, context = context, value
        return cls._DECLARATION.attribute(value, context)

    @property
    def value(self) -> Any:
        return type(self)._members(self._field("value"))


def _accessor(op: _core.DeclaredOp, kind: str, index: int, name: str, arity: int) -> object:
    if kind in ("operand", "result"):
        return _core.ValueGroup(kind == "result", index, arity)

    def get_part(self: ir.OpView) -> Any:
        parts = getattr(self.operation, kind)[index:]
        return parts if arity == _VARIADIC else parts[0] if parts or arity == _ONE else None

    def get_attribute(self: ir.OpView) -> Any:
        found = self._attribute(name)
        return found is not None if kind == "flag" else found

    def set_attribute(self: ir.OpView, value: Any) -> None:
        if value is None and arity == _ONE:
            raise ValueError(f"'{name}' is required")
        self._set_attribute(name, None if value is None else op.convert(index, value, self.context))

    if not name:
        return property(get_part)
    return property(get_attribute, set_attribute, lambda self: set_attribute(self, None))


class Generated(ModuleType):
    """The module `_NAME_ops_gen`, with all that the declarations of a dialect yield."""

    def __init__(self, dialect: str) -> None:
        super().__init__(f"{__package__}._{dialect}_ops_gen")
        self._dialect = dialect
        self._public = f"{__package__}.{dialect}"
        self._makers: dict[str, tuple[Callable[[Any], Any], Any]] = {}
        self._op_classes: dict[str | None, list[str]] = {}
        #: A type and an attribute may be of one kind.
        self._other_classes: dict[str | None, list[str]] = {}

    def _index(self) -> dict[str, tuple[Callable[[Any], Any], Any]]:
        if not self._makers:
            ops, enums = _core.dialect_members(self._dialect)
            makers: dict[str, Any] = {"_Dialect": (self._make_dialect, None)}
            for enum in enums:
                members, attributes = enum.classes(self._dialect)
                makers[members] = self._make_enum, enum
                if attributes:
                    makers[attributes] = self._make_enum_attr, enum
                    self._other_classes.setdefault(enum.kind, []).append(attributes)
            for it in _core.dialect_parametrics(self._dialect):
                makers[it.class_name] = self._make_parametric, it
                self._other_classes.setdefault(it.kind, []).append(it.class_name)
            for name, view, function in ops:
                makers[view], makers[function] = (self._make_view, name), (_core.DeclaredOp, name)
                self._op_classes[name] = [view]
            self._makers = makers
        return self._makers

    def __dir__(self) -> list[str]:
        return [name for name in self._index() if name[0] != "_"]

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        if name.startswith("__") or name not in self._index():
            raise AttributeError(f"module '{self._public}' has no attribute '{name}'")
        make, declaration = self._makers[name]
        return vars(self).setdefault(name, make(declaration))

    def _load(self, kind: str, is_op: bool) -> None:
        self._index()
        for name in (self._op_classes if is_op else self._other_classes).get(kind, []):
            getattr(self, name)

    def _make_dialect(self, _: None) -> type:
        return type("_Dialect", (ir.Dialect,), {"DIALECT_NAMESPACE": self._dialect})

    def _make_view(self, name: str) -> type:
        op = _core.DeclaredOp(name)
        regions, segments = op.layout
        members: dict[str, Any] = {
            accessor: _accessor(op, *details)
            for accessor, *details in op.properties
            # The inherited `result` is the same, and faster.
            if accessor != "result" or details[0] != "result" or details[-1] != _ONE
        }
        members.update(OPERATION_NAME=name, _ODS_REGIONS=regions, _ODS_OPERAND_SEGMENTS=segments)
        members.update(_DECLARATION=op, __module__=self._public, __doc__=op.doc)
        return type(op.class_name, (DeclaredOpView,), members)

    def _make_parametric(self, declaration: _core.DeclaredParametric) -> type:
        members = {name: field() for name in declaration.parameters}
        members.update(_DECLARATION=declaration, __module__=self._public, __doc__=declaration.doc)
        base = ir.Type if declaration.is_type else ir.Attribute
        return type(declaration.class_name, (Parametric, base), members)

    def _make_enum(self, declaration: _core.DeclaredEnum) -> Any:
        import enum

        members = declaration.members(self._dialect)
        keywords = {value: keyword for _, value, keyword in members}

        def spell(self: int) -> str:
            flags = (keywords[bit] for bit in keywords if bit and bit & self == bit)
            return keywords.get(self) or (declaration.separator or "").join(flags)

        base: Any = enum.IntFlag if declaration.separator else enum.IntEnum
        name = declaration.classes(self._dialect)[0]
        made = base(name, [member[:2] for member in members], module=self._public)
        made._DECLARATION, made.__str__ = declaration, spell
        return made

    def _make_enum_attr(self, declaration: _core.DeclaredEnum) -> type:
        members, name = declaration.classes(self._dialect)
        namespace = {
            "_DECLARATION": declaration,
            "_members": lambda value: getattr(self, members)(value),
            "__module__": self._public,
        }
        return type(str(name), (EnumAttr,), namespace, kinds=[declaration.kind])


def forward(namespace: dict[str, Any], more: Callable[[str], Any] = lambda name: None) -> None:
    """Gives a dialect's module its generated members, what `more` finds, and, as in MLIR, `ir`'s."""
    generated = sys.modules[f"{__package__}._{namespace['__name__'].rpartition('.')[2]}_ops_gen"]

    def names() -> list[str]:
        own = (name for name in namespace if name[0] != "_")
        return sorted({*own, *dir(generated)} - _IMPORTED)

    def member(name: str) -> Any:
        if name == "__all__":
            return names()
        try:
            found = getattr(generated, name)
        except AttributeError:
            found = None if name[0] == "_" else more(name)
            if found is None and name not in vars(ir)["__all__"]:
                raise
        return namespace.setdefault(name, getattr(ir, name) if found is None else found)

    namespace.update(__getattr__=member, __dir__=names)
