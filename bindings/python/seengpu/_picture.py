"""Arrays as pictures."""

from __future__ import annotations

import os
import zlib
from collections.abc import Sequence

from . import _core
from ._array import Array
from ._hints import ArrayLike


class Picture:
    """What `image` gives. It displays itself in a notebook."""

    __slots__ = ("_pixels",)

    def __init__(self, pixels: Array) -> None:
        self._pixels = pixels

    @property
    def pixels(self) -> Array:
        """A copy of the levels, as uint8, in the shape that `image` was given."""
        return self._pixels.copy()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG file."""
        _core.save_png(self._pixels, self._compressed(), path)

    def _repr_png_(self) -> bytes:
        return _core.png(self._pixels, self._compressed())

    def _compressed(self) -> bytes:
        return zlib.compress(_core.png_rows(self._pixels))

    def __repr__(self) -> str:
        height, width = self._pixels.shape[:2]
        return f"Picture(width={width}, height={height})"


def image(x: ArrayLike, range: Sequence[float] | None = None) -> Picture:
    """A picture of a grey (height, width), RGB (height, width, 3) or RGBA (height, width, 4) array.

    `range` gives the values of black and white. By default they are 0 and 1 for floats, and 0 and
    255 for integers (65,535 for uint16); but grey is stretched from its least to its greatest
    value, unless it is uint8, or floats that all lie from 0 to 1.
    """
    return Picture(_core.picture_levels(x, range))
