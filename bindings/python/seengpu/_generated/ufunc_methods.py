"""Methods of the ufuncs.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from typing import Any

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._hints import ArrayLike, DType, Shape
from .._ndarray import ndarray


class UfuncMethods:
    _subject: Any

    def reduce(
        self,
        array: ArrayLike,
        axis: Shape | None = 0,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> ndarray:
        """Combines the elements along these axes."""
        return rows.ufunc_reduce(
            self._subject,
            array,
            axis,
            None if dtype is None else respelled(dtype),
            out,
            keepdims,
            initial,
            where,
        )

    def accumulate(
        self, array: ArrayLike, axis: int = 0, dtype: DType | None = None, out: Array | None = None
    ) -> ndarray:
        """Each element, combined with all before it."""
        return rows.ufunc_accumulate(
            self._subject, array, axis, None if dtype is None else respelled(dtype), out
        )

    def reduceat(
        self,
        array: ArrayLike,
        indices: ArrayLike,
        axis: int = 0,
        dtype: DType | None = None,
        out: Array | None = None,
    ) -> ndarray:
        """Combines the elements from each index up to the next."""
        return rows.ufunc_reduceat(
            self._subject, array, indices, axis, None if dtype is None else respelled(dtype), out
        )

    def outer(self, A: ArrayLike, B: ArrayLike, *, out: Array | None = None) -> ndarray:
        """Combines each element of `A` with each of `B`."""
        return rows.ufunc_outer(self._subject, A, B, out)

    def at(self, a: Array, indices: Any, b: ArrayLike) -> None:
        """Combines `b` into `a[indices]`, once for each time that an index occurs."""
        rows.ufunc_at(self._subject, a, indices if isinstance(indices, tuple) else (indices,), b)
