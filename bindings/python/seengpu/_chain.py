"""map, filter and reduce, with an op or a Python function."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import BadTypeError, BadValueError
from ._ops import Op

if TYPE_CHECKING:
    from ._array import Array

Step = Op | Callable[..., Any]

_ON_HOST = "it is a Python function"


def _values_for_host(array: "Array", stage: str, function: Callable[..., Any]) -> list[Any]:
    if not callable(function):
        raise BadTypeError(f"{stage} takes an op or a function, not {type(function).__name__}")
    values = _core.flat_values(array)
    _core.report_host(stage, len(values), _ON_HOST)
    return values


def map_one(array: "Array", op: Step) -> "Array":
    if isinstance(op, Op):
        return _core.map_op(array, op._name, op._operand)
    return _core.gather_results(array, [op(v) for v in _values_for_host(array, "map", op)])


def filter(array: "Array", op: Step) -> "Array":
    if isinstance(op, Op):
        return _core.filter_op(array, op._name, op._operand)
    keep = [bool(op(v)) for v in _values_for_host(array, "filter", op)]
    return _core.filter(array, _core.gather_results(array, keep))


def reduce(array: "Array", op: Step, init: Any) -> Any:
    if isinstance(op, Op):
        return _core.reduce_op(array, op._name, init)
    values = _values_for_host(array, "reduce", op)
    if init is None and not values:
        raise BadValueError("reduce: the array is empty, and there is no init")
    return functools.reduce(op, values if init is None else [init, *values])
