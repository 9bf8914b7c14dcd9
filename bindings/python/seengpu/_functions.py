"""Uploading arrays, reading them, and chains as functions."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from . import _columns, _core
from ._array import Array
from ._chain import Step
from ._dtypes import respelled
from ._errors import BadTypeError
from ._hints import ArrayLike, DType


def upload(data: ArrayLike, dtype: DType | None = None) -> Array:
    """Copies nested lists, any buffer, a tensor, or a column or table into a new array."""
    if dtype is not None and _columns.is_tabular(data):
        data = _columns.values_of(data, respelled(dtype))
    return _core.upload(data, respelled(dtype))


def _expect_array(x: object, function: str) -> Array:
    if not isinstance(x, Array):
        raise BadTypeError(f"{function} takes a seengpu array, not {type(x).__name__}")
    return x


def materialize(x: Array) -> NDArray[Any]:
    """Copies an array to NumPy."""
    return _expect_array(x, "materialize").__array__(copy=True)


def mapGPU(op: Step, x: Array) -> Array:
    """The same as `x.map(op)`."""
    return _expect_array(x, "mapGPU(op, x)").map(op)


def reduceGPU(op: Step, x: Array, init: float | None = None) -> Any:
    """The same as `x.reduce(op, init)`."""
    return _expect_array(x, "reduceGPU(op, x)").reduce(op, init)
