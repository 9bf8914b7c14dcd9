"""Picking elements out of arrays, and putting arrays together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _core
from ._array import Array
from ._hints import ArrayLike, Axes


def take(x: ArrayLike, indices: ArrayLike, axis: int | None = None) -> Any:
    """The elements at `indices`, along an axis or in C order."""
    return _core.take(x, indices, axis)


def put(x: Array, indices: ArrayLike, values: ArrayLike) -> None:
    """Writes `values` at positions in C order. The last of repeated indices wins."""
    _core.put(x, indices, values)


def nonzero(x: ArrayLike) -> tuple[Array, ...]:
    """The indices of the elements that are not zero: an array for each axis."""
    return tuple(_core.nonzero(x))


def concatenate(arrays: Sequence[ArrayLike], axis: int | None = 0) -> Array:
    """Joins arrays along an axis that they have; with None, all their elements in C order."""
    if axis is None:
        arrays = [_core.reshape(_core.upload(each, None), -1) for each in arrays]
    return _core.concatenate(arrays, axis)


def stack(arrays: Sequence[ArrayLike], axis: int = 0) -> Array:
    """Joins arrays of one shape along a new axis."""
    return _core.stack(arrays, axis)


def roll(x: ArrayLike, shift: int | Sequence[int], axis: Axes = None) -> Array:
    """Moves the elements on by `shift`; those that fall off the end come back at the start."""
    return _core.roll(x, shift, axis)


def pad(
    x: ArrayLike,
    pad_width: ArrayLike,
    mode: str = "constant",
    constant_values: ArrayLike | None = None,
) -> Array:
    """Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric"."""
    return _core.pad(x, pad_width, mode, constant_values)
