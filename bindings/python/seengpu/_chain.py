"""map, filter and reduce, with an op or a Python function."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._describe import Description, describe
from ._errors import BadTypeError
from ._ops import Op

if TYPE_CHECKING:
    from ._array import Array

Step = Op | Callable[..., Any]


def _described(stage: str, function: Callable[..., Any]) -> Description:
    if not callable(function):
        raise BadTypeError(f"{stage} takes an op or a function, not {type(function).__name__}")
    return describe(function)


def _map_on_host(f: Callable[..., Any], columns: list[list[Any]]) -> list[Any]:
    """Unlike the built-in map, this does not take a StopIteration from `f` for the end."""
    if len(columns) == 1:
        return [f(v) for v in columns[0]]
    return [f(*values) for values in zip(*columns, strict=True)]


def map(f: Step, /, *arrays: "Array") -> "Array":
    """Applies a function to each element, with an argument from each array. They are broadcast."""
    if isinstance(f, Op):
        if len(arrays) != 1:
            raise BadTypeError(f"map: {f} takes one array, not {len(arrays)}")
        return _core.map_op(arrays[0], f._name, f._operand)
    if (lowered := _core.map_lowered(arrays, _described("map", f))) is not None:
        return lowered
    return _core.gather_results(arrays, _map_on_host(f, _core.zipped_values(arrays)))


def filter(array: "Array", op: Step) -> "Array":
    if isinstance(op, Op):
        return _core.filter_op(array, op._name, op._operand)
    if (lowered := _core.filter_lowered(array, _described("filter", op))) is not None:
        return lowered
    keep = [bool(op(v)) for v in _core.flat_values(array)]
    return _core.filter(array, _core.gather_results((array,), keep))


def reduce(array: "Array", op: Step, init: Any) -> Any:
    if isinstance(op, Op):
        return _core.reduce_op(array, op._name, init)
    if (total := _core.reduce_lowered(array, _described("reduce", op), describe(init))) is not None:
        return total
    values = _core.flat_values(array)
    return functools.reduce(op, values if init is None else [init, *values])
