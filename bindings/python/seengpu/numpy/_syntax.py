"""NumPy's names that exist for Python's syntax: for its slices, and for its functions."""

from collections.abc import Callable
from typing import Any

import numpy

from .._fallback import only_in_numpy
from .._generated import numpy_functions as ours
from .._ndarray import ndarray


def _line(item: Any) -> Any:
    """A slice is a range. An imaginary step is a count, and then the stop is included."""
    if not isinstance(item, slice):
        return item
    if isinstance(item.step, complex):
        return ours.linspace(item.start or 0, item.stop, int(abs(item.step)))
    return ours.arange(item.start or 0, item.stop, item.step)


class Bracketed:
    """Makes an array of what stands in its brackets."""

    def __init__(self, combine: Callable[[list[Any]], Any]) -> None:
        self._combine = combine

    def __getitem__(self, key: Any) -> Any:
        return self._combine([_line(item) for item in (key if isinstance(key, tuple) else [key])])


def _in_common_type(items: list[Any]) -> list[ndarray]:
    items = [item if numpy.isscalar(item) else ours.asarray(item) for item in items]
    dtype = ours.result_type(*items)
    return [ours.asarray(item, dtype) for item in items]


def _open_grid(lines: list[Any]) -> Any:
    grid = ours.meshgrid(*_in_common_type(lines), indexing="ij", sparse=True)
    return grid if len(grid) > 1 else grid[0]


def _full_grid(lines: list[Any]) -> ndarray:
    grid = ours.meshgrid(*_in_common_type(lines), indexing="ij")
    return ours.stack(grid) if len(grid) > 1 else grid[0]


mgrid = Bracketed(_full_grid)
ogrid = Bracketed(_open_grid)
r_ = Bracketed(lambda items: ours.concatenate([*map(ours.atleast_1d, _in_common_type(items))]))
c_ = Bracketed(lambda items: ours.column_stack(_in_common_type(items)))


def fromfunction(
    function: Callable[..., Any], shape: Any, *, dtype: Any = float, **options: Any
) -> Any:
    """What the function gives for the indices of a grid."""
    return function(*ours.indices(shape, dtype), **options)


def isscalar(element: object) -> bool:
    """Whether it is a number, a string or a scalar."""
    return element._is_scalar if isinstance(element, ndarray) else numpy.isscalar(element)


def vectorize(pyfunc: Callable[..., Any], *args: Any, **options: Any) -> Callable[..., Any]:
    """NumPy's, whose calls fall back. An array's `map` runs a function on the device."""
    return only_in_numpy("vectorize", numpy.vectorize(pyfunc, *args, **options))
