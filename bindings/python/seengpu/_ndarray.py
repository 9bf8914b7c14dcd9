"""The array class of seengpu.numpy."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from . import _core
from ._array import Array
from ._dtypes import NUMPY_TYPES, numpy_type
from ._errors import BadTypeError, BadValueError
from ._generated.ndarray_methods import NdarrayMethods
from ._native import merged_into


@merged_into(_core.NdarrayHandle)
class ndarray(NdarrayMethods):
    """An `sg.Array` with NumPy's conventions. Its scalars are arrays, and stay on the device."""

    __module__ = "seengpu.numpy"
    __slots__ = ()

    @property
    def dtype(self) -> np.dtype[Any]:  # type: ignore[override]
        """NumPy's object for the element type."""
        name = self._type_name
        return NUMPY_TYPES[name] if name else numpy_type(_core.element(self))

    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes of all elements."""
        return self.size * self.itemsize

    def __array_namespace__(self, *, api_version: str | None = None) -> ModuleType:
        from . import numpy

        if api_version is not None:
            raise BadValueError(f"seengpu.numpy does not have all of array API {api_version}")
        return numpy

    def _on_host(self) -> Any:
        """NumPy's array of the values, or its scalar if there are no axes."""
        return np.asarray(self)[()]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._on_host()) if self.ndim == 1 else Array.__iter__(self)

    def __index__(self) -> int:
        if self.ndim or self.dtype.kind not in "iu":
            raise BadTypeError(
                f"only an integer scalar is an index, not {self.dtype} of shape {self.shape}"
            )
        return int(self)

    def __hash__(self) -> int:
        if not self._is_scalar:
            raise BadTypeError("an array cannot be hashed, as it can be changed")
        return hash(self.item())

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self.item()) if ndigits is None else self.round(ndigits)

    def __str__(self) -> str:
        return str(self._on_host())

    def __format__(self, spec: str) -> str:
        return format(self._on_host(), spec)
