"""The array class of seengpu.numpy."""
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

from collections.abc import Iterator
from types import GenericAlias, ModuleType
from typing import Any, Self

import numpy as np

from . import _core
from ._dtypes import dtype_named, numpy_type
from ._errors import BadTypeError, BadValueError
from ._generated.ndarray_methods import NdarrayMethods
from ._native import merged_into

API_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", "2025.12")
DEVICE = "seengpu"  # The settings decide where work runs, so to the standard there is one device.


def check_device(device: object) -> None:
    _core.rows.np_zeros(0, None, None, device)


class _Flat:
    """An array's elements by their positions in C order."""

    def __init__(self, array: ndarray) -> None:
        self._array = array

    def __len__(self) -> int:
        return self._array.size

    def __iter__(self) -> Iterator[Any]:
        return iter(self._array.ravel())

    def __getitem__(self, key: Any) -> Any:
        return self._array.flatten()[key]

    def __setitem__(self, key: Any, values: Any) -> None:
        self._array.put(_core.rows.np_arange(len(self))[key], values)


@merged_into(_core.NdarrayHandle)
class ndarray(NdarrayMethods):
    """An `sg.Array` with NumPy's conventions. Its scalars are arrays, and stay on the device."""

    __module__ = "seengpu.numpy"
    __slots__ = ()

    @property
    def dtype(self) -> np.dtype[Any]:  # type: ignore[override]
        """NumPy's object for the element type."""
        name = self._type_name
        return dtype_named(name) if name else numpy_type(_core.element(self))

    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes of all elements."""
        return self.size * self.itemsize

    @property
    def real(self) -> ndarray:
        """A view of the real parts."""
        return _core.rows.np_real(self)

    @real.setter
    def real(self, values: Any) -> None:
        self.real[...] = values

    @property
    def imag(self) -> ndarray:
        """A view of the imaginary parts, or zeros."""
        return _core.rows.np_imag(self)

    @imag.setter
    def imag(self, values: Any) -> None:
        if self.dtype.kind != "c":
            raise BadTypeError(f"an array of {self.dtype} has no imaginary parts to set")
        self.imag[...] = values

    @property
    def mT(self) -> ndarray:
        """A view with the last two axes exchanged."""
        return _core.rows.np_matrix_transpose(self)

    @property
    def flat(self) -> _Flat:
        """The elements by their positions in C order."""
        return _Flat(self)

    @property
    def device(self) -> str:
        """The array API's one device."""
        return DEVICE

    def to_device(self, device: str, /, *, stream: None = None) -> Self:
        """This array, as there is one device."""
        check_device(device)
        return self

    def reshape(self, *shape: Any, order: str = "C", copy: bool | None = None) -> Self:
        """A view with another shape, or a copy if the strides allow none. One length may be -1."""
        return _core.rows.np_reshape(self, shape[0] if len(shape) == 1 else shape, order, copy)

    __class_getitem__: Any = classmethod(GenericAlias)

    def __array_namespace__(self, *, api_version: str | None = None) -> ModuleType:
        from . import numpy

        if api_version not in (None, *API_VERSIONS):
            raise BadValueError(f"seengpu.numpy does not know array API {api_version}")
        return numpy

    def _on_host(self) -> Any:
        """NumPy's array of the values, or its scalar if there are no axes."""
        has_no_type = isinstance(self.dtype, str)
        return np.asarray(self.astype("float32") if has_no_type else self)[()]

    def _each_on_host(self) -> Iterator[Any]:
        """It reads nothing at first, as libraries call `iter` only to see that it works."""
        yield from self._on_host()

    def __iter__(self) -> Iterator[Any]:
        is_for_host = self.ndim == 1 and not _core.is_traced(self)
        return self._each_on_host() if is_for_host else (self[i] for i in range(len(self)))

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
        return str(_core.stop_gradient(self)._on_host())

    def __format__(self, spec: str) -> str:
        return format(_core.stop_gradient(self)._on_host(), spec)
