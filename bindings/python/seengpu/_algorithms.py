"""Running sums, sorting, counting and matrix products."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _core
from ._array import Array
from ._hints import ArrayLike


def cumsum(x: ArrayLike, axis: int | None = None) -> Array:
    """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
    return _core.cumsum(x, axis)


def sort(x: ArrayLike, axis: int | None = -1) -> Array:
    """A sorted copy, along `axis` or, with None, of all elements. It is stable, with NaN last."""
    return _core.sort(x, axis)


def argsort(x: ArrayLike, axis: int | None = -1) -> Array:
    """The indices that `sort` would take the elements from."""
    return _core.argsort(x, axis)


def histogram(
    x: ArrayLike, bins: ArrayLike = 10, range: Sequence[float] | None = None
) -> tuple[Array, Array]:
    """The counts and the edges. `bins` is a number of equal bins over `range`, or the edges."""
    counts, edges = _core.histogram(x, bins, range)
    return counts, edges


def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0) -> Array:
    """How often each integer from 0 up occurs, or the sum of its weights."""
    return _core.bincount(x, weights, minlength)


def matmul(a: ArrayLike, b: ArrayLike) -> Any:
    """The matrix product `a @ b`, broadcast over leading axes. Two vectors give a number."""
    return _core.matmul(a, b)


def dot(a: ArrayLike, b: ArrayLike) -> Any:
    """Sums of products over the last axis of `a` and the last but one (or only) axis of `b`."""
    return _core.dot(a, b)
