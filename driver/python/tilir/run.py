"""Runs models on NumPy arrays."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ._core import Runner, TensorBytes
from ._elements import _dtype_name
from .ir import Module, Operation, OpView, Value, WalkOrder, WalkResult

__all__ = ["Model", "ModelWarning", "Port", "load"]


class ModelWarning(UserWarning):
    """What the reader has to say of a model that it accepts."""


class Port(NamedTuple):
    """An argument or a result of a model.

    A dynamic extent is `None`, and so is a shape of unknown rank. `scale` and `zero_point` say
    what the integers of a quantized port stand for.
    """

    name: str
    dtype: np.dtype[Any]
    shape: tuple[int | None, ...] | None
    scale: float | None
    zero_point: int | None


def load(
    model: str | os.PathLike[str] | bytes | Module | Operation | OpView,
    *,
    function: str | None = None,
    integer_results: bool = False,
    max_steps: int | None = None,
) -> Model:
    """Load a model from a file of any format, from the bytes of one, or from a module.

    A module is copied, so later changes to it do not matter. The options are those of `tilir-run`.
    An invalid model raises `MLIRError`.
    """
    positions: dict[Value, int] = {}
    if not isinstance(model, (str, bytes, os.PathLike)):
        positions, bytecode = _positions(model.operation), io.BytesIO()
        model.operation.write_bytecode(bytecode)
        model = bytecode.getvalue()
    runner = Runner(model, function, integer_results, max_steps)
    if runner.warnings():
        warnings.warn(runner.warnings().rstrip(), ModelWarning, stacklevel=2)
    return Model(runner, positions)


class Model:
    """A model that `load` has prepared. A run releases the GIL, and threads may share one model.

    An argument is an array of the port's type, or a list or number to make one of. A quantized
    argument also takes floats; unless one gets integers, quantized results come back as floats.
    A block-scaled tensor is a pair of arrays: its values and its scales.
    """

    def __init__(self, runner: Runner, positions: Mapping[Value, int]) -> None:
        self._runner, self._positions = runner, positions
        inputs, outputs = runner.ports()
        self._dtypes = [[_dtype(*it) for it in elements] for _, elements, _, _ in inputs]
        numbered = reversed(list(enumerate(inputs)))
        self._indices = {name: index for index, (names, *_) in numbered for name in names}
        #: The arguments, in order.
        self.inputs = tuple(_port(*port) for port in inputs)
        #: The results, in order.
        self.outputs = tuple(_port(*port) for port in outputs)

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the tensors that the model's ops compute, in order."""
        return tuple(self._layers)

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        """Return the model's only result, or a tuple of them. A broken REQUIRE raises `MLIRError`."""
        results = self._run(arguments, named, [])
        return results[0] if len(results) == 1 else tuple(results)

    def inspect(
        self, layers: Iterable[str | Value], /, *arguments: Any, **named: Any
    ) -> tuple[Any, dict[Any, Any]]:
        """Return what a call does, and a dictionary with the array of each of `layers`.

        Each is one of the names in `self.layers`, or an op's result in the module that was loaded.
        """
        keys = [layers] if isinstance(layers, (str, Value)) else list(layers)
        tensors = self._run(arguments, named, [self._position(key) for key in keys])
        count = len(self.outputs)
        results = tensors[0] if count == 1 else tuple(tensors[:count])
        return results, dict(zip(keys, tensors[count:]))

    @cached_property
    def _layers(self) -> dict[str, int]:
        return dict(self._runner.layers())

    def _position(self, key: str | Value) -> int:
        position = self._layers.get(key) if isinstance(key, str) else self._positions.get(key)
        if position is None:
            what = f"layer called {key!r}" if isinstance(key, str) else "such result of an op"
            raise ValueError(f"the model has no {what}; `layers` lists the names")
        return position

    def _run(self, arguments: Sequence[Any], named: Mapping[str, Any], wanted: list[int]) -> Any:
        given = []
        for port, dtypes, argument in zip(self.inputs, self._dtypes, self._bind(arguments, named)):
            if len(dtypes) > 1 and not (isinstance(argument, tuple) and len(argument) == 2):
                raise TypeError(f"argument {port.name!r} takes a tuple of values and scales")
            for dtype, part in zip(dtypes, argument if len(dtypes) > 1 else [argument]):
                array = _array(port, dtype, part)
                given.append(((array.dtype.kind, array.itemsize), array.shape, array.tobytes()))
        return [_result(parts) for parts in self._runner.run(given, wanted)]

    def _bind(self, arguments: Sequence[Any], named: Mapping[str, Any]) -> Sequence[Any]:
        """The arguments in the order of the model's."""
        if len(arguments) == len(self.inputs) and not named:
            return arguments
        names = ", ".join(port.name for port in self.inputs) or "nothing"
        bound = dict(enumerate(arguments))
        for name, argument in named.items():
            if name not in self._indices:
                raise TypeError(f"no argument is called {name!r}; the model takes {names}")
            if self._indices[name] in bound:
                raise TypeError(f"argument {name!r} is given twice")
            bound[self._indices[name]] = argument
        if sorted(bound) != list(range(len(self.inputs))):
            raise TypeError(f"the model takes {names}, but was given {len(bound)} argument(s)")
        return [bound[index] for index in range(len(bound))]


def _positions(root: Operation) -> dict[Value, int]:
    """The position of each op's results among all, by which a copy knows them too."""
    positions: dict[Value, int] = {}

    def visit(op: Operation) -> WalkResult:
        for result in op.results:
            positions[result] = len(positions)
        return WalkResult.ADVANCE

    root.walk(visit, WalkOrder.PRE_ORDER)
    return positions


@cache
def _dtype(element: str, stored: str) -> np.dtype[Any]:
    """The type of the arrays. Without ml_dtypes, a float that NumPy lacks is held as its bits."""
    dtype = np.dtype(stored)
    if element.startswith(("f", "bf")) and dtype.kind != "f":
        try:
            import ml_dtypes

            return np.dtype(getattr(ml_dtypes, _dtype_name(element)))
        except (ImportError, AttributeError):
            return np.dtype(f"<u{dtype.itemsize}")
    return dtype


def _port(
    names: list[str],
    elements: list[tuple[str, str]],
    shape: list[int | None] | None,
    quantization: tuple[float, int] | None,
) -> Port:
    extents = None if shape is None else tuple(shape)
    return Port(names[0], _dtype(*elements[0]), extents, *(quantization or (None, None)))


def _array(port: Port, dtype: np.dtype[Any], argument: Any) -> np.ndarray[Any, Any]:
    array = np.asarray(argument)
    if not hasattr(argument, "dtype"):
        # Python's numbers have no type of their own. They take the port's, where it holds them.
        is_float = dtype.name.startswith(("float", "bfloat"))
        if is_float and array.dtype.kind in "iuf":
            return array.astype(dtype)
        if array.dtype.kind in "iu" and np.array_equal(array, array.astype(dtype)):
            return array.astype(dtype)
    # ml_dtypes' types all look like raw bits to the native part.
    is_narrow_float = array.dtype.kind == "V" and "float" in array.dtype.name
    if is_narrow_float and array.dtype != dtype:
        if port.scale is not None:
            return array.astype(np.float32)
        raise ValueError(f"argument {port.name!r} takes {dtype}, but was given {array.dtype}")
    return array.byteswap() if array.dtype.byteorder == ">" else array


def _result(parts: list[TensorBytes]) -> Any:
    arrays = tuple(np.asarray(part).view(_dtype(*part.element)) for part in parts)
    return arrays[0] if len(arrays) == 1 else arrays
