"""Modules, insertion points, symbol tables and the attributes of an op."""

from __future__ import annotations

from . import _core
from ._attributes import Attribute, NamedAttribute, StringAttr
from ._classes import completes_base, current
from ._context import Context, Location, resolve
from ._core import Block, Operation, _OperationBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from os import PathLike
    from typing import Any, ClassVar


class Module:
    """A top-level `builtin.module`."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        module = Operation.create("builtin.module", regions=1, loc=loc, ip=False)
        module.regions[0].blocks.append()
        return Module(module.operation)

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None) -> Module:
        """Reads and verifies anything that `tilir-opt` reads."""
        return Module(resolve(context)._read(asm, "-", True))

    @staticmethod
    def parseFile(path: str | PathLike[str], context: Context | None = None) -> Module:
        return Module(resolve(context)._read_file(path))

    @property
    def context(self) -> Context:
        return self.operation.context

    @property
    def body(self) -> Block:
        return self.operation.regions[0].blocks[0]

    def dump(self) -> None:
        self.operation.dump()

    def __str__(self) -> str:
        return str(self.operation)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self.operation == other.operation

    def __hash__(self) -> int:
        return hash(self.operation)


@completes_base
class InsertionPoint(_core.InsertionPoint):
    """Where new ops go: to the end of a block, or before an op."""

    __slots__ = ()
    current: ClassVar[InsertionPoint] = current("insertion_point")

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        return InsertionPoint(next(iter(block), block))

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        if block._terminator is None:
            raise ValueError("Block has no terminator")
        return InsertionPoint(block._terminator)

    @staticmethod
    def after(operation: _OperationBase) -> InsertionPoint:
        return InsertionPoint(operation.block._after(operation) or operation.block)


class AsmState:
    """The scope in which values are named."""

    def __init__(self, value: object, use_local_scope: bool = False) -> None:
        self.use_local_scope = use_local_scope

    def __bool__(self) -> bool:
        return self.use_local_scope


class OpAttributeMap:
    """The attributes of an op, inherent or not. As in a `dict`, iterating gives the names."""

    __slots__ = ("_op",)

    def __init__(self, op: _OperationBase) -> None:
        self._op = op

    def __getitem__(self, key: str | int) -> Any:
        """The attribute for a name, or the `NamedAttribute` at an index."""
        if not isinstance(key, str):
            return NamedAttribute(*self.items()[key])
        found = self._op._attribute(key)
        if found is None:
            raise KeyError(key)
        return found

    def __setitem__(self, name: str, attribute: Attribute) -> None:
        if attribute is None:
            raise TypeError("expected an Attribute, but got None; `del` removes one")
        self._op._set_attribute(name, attribute)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._op._set_attribute(name, None)

    def __contains__(self, name: str) -> bool:
        return self._op._attribute(name) is not None

    def __len__(self) -> int:
        return len(self.items())

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def get(self, key: str, default: Any = None) -> Any:
        found = self._op._attribute(key)
        return default if found is None else found

    def items(self) -> list[tuple[str, Any]]:
        return self._op._attributes()

    def keys(self) -> list[str]:
        return [name for name, _ in self.items()]

    def values(self) -> list[Any]:
        return [attribute for _, attribute in self.items()]


class SymbolTable(_core.SymbolTable):
    """The symbols directly inside an op."""

    def __getitem__(self, name: str) -> Any:
        found = self._lookup(name)
        if found is None:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return found

    def __contains__(self, name: str) -> bool:
        return self._lookup(name) is not None

    def __delitem__(self, name: str) -> None:
        self[name].erase()

    def erase(self, operation: _OperationBase) -> None:
        operation.erase()

    @staticmethod
    def get_symbol_name(symbol: _OperationBase) -> StringAttr:
        if "sym_name" not in symbol.attributes:
            raise ValueError("Expected operation to have a symbol name.")
        return symbol.attributes["sym_name"]

    @staticmethod
    def set_symbol_name(symbol: _OperationBase, name: str) -> None:
        SymbolTable.get_symbol_name(symbol)
        symbol.attributes["sym_name"] = StringAttr.get(name, symbol.context)

    @staticmethod
    def get_visibility(symbol: _OperationBase) -> StringAttr:
        return symbol.attributes.get("sym_visibility", StringAttr.get("public", symbol.context))

    @staticmethod
    def set_visibility(symbol: _OperationBase, visibility: str) -> None:
        if visibility not in ("public", "private", "nested"):
            raise ValueError("Expected visibility to be 'public', 'private' or 'nested'")
        symbol.attributes["sym_visibility"] = StringAttr.get(visibility, symbol.context)
