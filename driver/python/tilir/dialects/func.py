"""The func dialect."""

from __future__ import annotations

from .. import ir
from . import _func_ops_gen as _ops
from ._generate import forward

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ._func_ops_gen import *

else:
    forward(globals())


class FuncOp(_ops.FuncOp):
    """A function. It is a declaration until `add_entry_block`."""

    def __init__(
        self,
        name: str | ir.StringAttr,
        type: Any,
        *,
        visibility: str | None = None,
        body_builder: Callable[[FuncOp], object] | None = None,
        loc: ir.Location | None = None,
        ip: Any = None,
    ) -> None:
        """`type` is a `FunctionType`, or a pair of the inputs and the results."""
        if isinstance(type, tuple):
            type = ir.FunctionType.get(type[0], type[1], loc.context if loc else None)
        super().__init__(name, type, sym_visibility=visibility, loc=loc, ip=ip)
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> Any:
        return self.sym_name

    @property
    def type(self) -> ir.FunctionType:
        return self.function_type.value

    @property
    def visibility(self) -> ir.StringAttr:
        return ir.SymbolTable.get_visibility(self)

    @property
    def is_external(self) -> bool:
        return not self.body.blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("the function has no body")
        return self.body.blocks[0]

    @property
    def arguments(self) -> ir.BlockArgumentList:
        return self.entry_block.arguments

    def add_entry_block(self, arg_locs: Sequence[ir.Location] | None = None) -> ir.Block:
        if not self.is_external:
            raise IndexError("the function has a body already")
        return self.body.blocks.append(*self.type.inputs, arg_locs=arg_locs)

    def _dictionaries(self, name: str, count: int) -> Any:
        empty = ir.ArrayAttr.get([ir.DictAttr.get({}, self.context)] * count, self.context)
        return self.attributes.get(name, empty)

    @property
    def arg_attrs(self) -> Any:
        return self._dictionaries("arg_attrs", len(self.type.inputs))

    @arg_attrs.setter
    def arg_attrs(self, dictionaries: Any) -> None:
        self.attributes["arg_attrs"] = ir.ArrayAttr.get(dictionaries, self.context)

    @property
    def result_attrs(self) -> Any:
        return self._dictionaries("res_attrs", len(self.type.results))

    @result_attrs.setter
    def result_attrs(self, dictionaries: Any) -> None:
        self.res_attrs = dictionaries

    @classmethod
    def from_py_func(
        cls, *inputs: ir.Type, results: Sequence[ir.Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Any]:
        """A decorator that makes a function of the ops that a Python function builds.

        Without `results`, what it returns is returned. It gets the op if it takes `func_op`.
        Its name then builds a call, and has the op as `func_op`.
        """
        import inspect

        from ._ods_common import get_op_result_or_op_results, get_op_results_or_values

        def define(fill: Callable[..., Any]) -> Any:
            function = cls(name or fill.__name__, (inputs, results or []))
            parameters = inspect.signature(fill).parameters.values()
            takes_op = any(it.name == "func_op" or it.kind == it.VAR_KEYWORD for it in parameters)
            with ir.InsertionPoint(function.add_entry_block()):
                returned = fill(*function.arguments, **({"func_op": function} if takes_op else {}))
                if results is None:
                    returned = [returned] if isinstance(returned, ir.Value) else returned
                    values = [] if returned is None else get_op_results_or_values(returned)
                    _ops.return_(values)
                    function.function_type = ir.FunctionType.get(inputs, [it.type for it in values])
                elif returned is not None:
                    raise ValueError("with `results`, the function builds its own return op")

            def call(*arguments: ir.Value) -> Any:
                made = CallOp(function, list(arguments))
                return get_op_result_or_op_results(made) if made.results else None

            call.__name__ = fill.__name__
            call.func_op = function  # type: ignore[attr-defined]
            return call

        return define


func = FuncOp.from_py_func


class CallOp(_ops.CallOp):
    """A call: `CallOp(function, arguments)` or `CallOp(result_types, name, arguments)`."""

    def __init__(
        self, calleeOrResults: Any, argumentsOrCallee: Any, arguments: Any = None, **keywords: Any
    ) -> None:
        results, callee = calleeOrResults, argumentsOrCallee
        if isinstance(results, FuncOp):
            if arguments is not None:
                raise ValueError("a call of a FuncOp takes only the list of its arguments")
            callee, arguments = results.name.value, callee
            results = results.type.results
        super().__init__(results, callee, arguments, **keywords)


class ConstantOp(_ops.ConstantOp):
    @property
    def type(self) -> ir.Type:
        return self.result.type
