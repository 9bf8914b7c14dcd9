"""Lists that kernels append to."""

from __future__ import annotations

from . import _core
from ._array import Array
from ._dtypes import respelled
from ._hints import DType, Shape


class Appendable:
    """What a kernel's `Append` parameter takes. `appendable` makes one."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._arrays = arrays

    @property
    def values(self) -> Array:
        """As long as the capacity. The first `count` have been appended."""
        return self._arrays["values"]

    @property
    def count(self) -> Array:
        """An int32 with no axes. It also counts the values that were dropped."""
        return self._arrays["count"]

    def __repr__(self) -> str:
        return f"<appendable of {len(self.values)} {self.values.dtype}>"

    def clear(self) -> None:
        """Sets the count to 0."""
        self.count[...] = 0


def appendable(capacity: Shape, dtype: DType | None = None) -> Appendable:
    """An empty list. For vectors or matrices, `capacity` is a shape, such as `(1000, 3)`."""
    return Appendable(_core.appendable(capacity, respelled(dtype)))
