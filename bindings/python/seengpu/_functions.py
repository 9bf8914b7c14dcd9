"""Making arrays, reading them, and chains as functions."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from . import _columns, _core
from ._array import Array
from ._chain import Step
from ._dtypes import respelled
from ._errors import BadTypeError
from ._hints import ArrayLike, DType, Shape, SupportsBuffer


def upload(data: ArrayLike, dtype: DType | None = None) -> Array:
    """Copies nested lists, any buffer, a tensor, or a column or table into a new array."""
    if dtype is not None and _columns.is_tabular(data):
        data = _columns.values_of(data, respelled(dtype))
    return _core.upload(data, respelled(dtype))


def frombytes(data: SupportsBuffer, dtype: DType | None = None) -> Array:
    """A flat array with a copy of these bytes, as float64 unless `dtype` is given."""
    return _core.frombytes(data, respelled(dtype))


def zeros(shape: Shape, dtype: DType | None = None) -> Array:
    """An array of zeros, float64 unless `dtype` is given."""
    return _core.zeros(shape, respelled(dtype))


def ones(shape: Shape, dtype: DType | None = None) -> Array:
    """An array of ones, float64 unless `dtype` is given."""
    return _core.full(shape, 1.0, respelled(dtype))


def full(shape: Shape, value: ArrayLike, dtype: DType | None = None) -> Array:
    """An array of one value."""
    return _core.full(shape, value, respelled(dtype))


def arange(
    start: float, stop: float | None = None, step: float | None = None, dtype: DType | None = None
) -> Array:
    """From `start` up to but not including `stop`; with one number, from 0 up to it."""
    return _core.arange(start, stop, step, respelled(dtype))


def linspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, dtype: DType | None = None
) -> Array:
    """`num` evenly spaced numbers from `start` to `stop`."""
    return _core.linspace(start, stop, num, endpoint, respelled(dtype))


def random(shape: Shape, seed: int | None = None, dtype: DType | None = None) -> Array:
    """Uniform random floats in [0, 1). A seed gives the same bits everywhere."""
    return _core.random(shape, seed, respelled(dtype))


def normal(shape: Shape, seed: int | None = None, dtype: DType | None = None) -> Array:
    """Normal random floats of mean 0 and variance 1. A seed gives the same bits everywhere."""
    return _core.normal(shape, seed, respelled(dtype))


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
