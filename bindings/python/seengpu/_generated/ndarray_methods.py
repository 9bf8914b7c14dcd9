"""Methods of np.ndarray.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from typing import Self

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._hints import ArrayLike, DType, Shape


class NdarrayMethods(Array):
    __slots__ = ()

    def astype(self, dtype: DType, *, copy: bool = True) -> Self:
        """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
        return rows.np_method_astype(self, None if dtype is None else respelled(dtype), copy)

    def fill(self, value: ArrayLike) -> None:
        """Writes one value over the elements."""
        rows.ndarray_fill(self, value)

    def round(self, decimals: int = 0, out: Array | None = None) -> Self:
        """Rounds to so many decimals, ties to even."""
        return rows.np_method_round(self, decimals, out)

    def clip(
        self, min: ArrayLike | None = None, max: ArrayLike | None = None, out: Array | None = None
    ) -> Self:
        """The values, kept between the bounds. Either may be None."""
        return rows.ndarray_clip(self, min, max, out)

    def ravel(self) -> Self:
        """The elements in C order, along one axis. It is a view if the strides allow one."""
        return rows.np_method_ravel(self)

    def flatten(self) -> Self:
        """A copy of the elements in C order, along one axis."""
        return rows.ndarray_flatten(self)

    def squeeze(self, axis: Shape | None = None) -> Self:
        """A view without these axes, or without all of length 1."""
        return rows.np_method_squeeze(self, axis)

    def swapaxes(self, axis1: int, axis2: int) -> Self:
        """A view with two axes exchanged."""
        return rows.np_method_swapaxes(self, axis1, axis2)

    def take(self, indices: ArrayLike, axis: int | None = None, out: Array | None = None) -> Self:
        """The elements at `indices`, along an axis or in C order."""
        return rows.np_method_take(self, indices, axis, out)

    def put(self, ind: ArrayLike, v: ArrayLike) -> None:
        """Writes `v` at positions in C order. The last of repeated indices wins."""
        rows.np_method_put(self, ind, v)

    def nonzero(self) -> tuple[Self, ...]:
        """The indices of the elements that are not zero: an array for each axis."""
        return tuple(rows.np_method_nonzero(self))

    def sum(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
    ) -> Self:
        """The sum, in one fixed order. Integers are summed in 64 bits."""
        return rows.np_method_sum(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims
        )

    def prod(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
    ) -> Self:
        """The product, in one fixed order. Integers are multiplied in 64 bits."""
        return rows.np_method_prod(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims
        )

    def min(
        self, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
    ) -> Self:
        """The least element, or NaN if there is one."""
        return rows.np_method_min(self, axis, out, keepdims)

    def max(
        self, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
    ) -> Self:
        """The greatest element, or NaN if there is one."""
        return rows.np_method_max(self, axis, out, keepdims)

    def mean(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
    ) -> Self:
        """The mean, in float64 unless the elements are float32."""
        return rows.np_method_mean(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims
        )

    def var(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        ddof: int = 0,
        keepdims: bool = False,
    ) -> Self:
        """The sum of squared deviations, over the count less `ddof`."""
        return rows.np_method_var(
            self, axis, None if dtype is None else respelled(dtype), out, ddof, keepdims
        )

    def std(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        ddof: int = 0,
        keepdims: bool = False,
    ) -> Self:
        """The square root of `var`."""
        return rows.np_method_std(
            self, axis, None if dtype is None else respelled(dtype), out, ddof, keepdims
        )

    def any(
        self, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
    ) -> Self:
        """Whether some element is not zero."""
        return rows.np_method_any(self, axis, out, keepdims)

    def all(
        self, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
    ) -> Self:
        """Whether no element is zero."""
        return rows.np_method_all(self, axis, out, keepdims)

    def argmin(
        self, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
    ) -> Self:
        """The first position of the least element, or of NaN."""
        return rows.np_method_argmin(self, axis, out, keepdims)

    def argmax(
        self, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
    ) -> Self:
        """The first position of the greatest element, or of NaN."""
        return rows.np_method_argmax(self, axis, out, keepdims)

    def cumsum(
        self, axis: int | None = None, dtype: DType | None = None, out: Array | None = None
    ) -> Self:
        """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
        return rows.np_method_cumsum(self, axis, None if dtype is None else respelled(dtype), out)

    def argsort(
        self, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None
    ) -> Self:
        """The indices that `sort` would take the elements from."""
        return rows.np_method_argsort(self, axis, kind, stable)

    def sort(self, axis: int = -1, kind: str | None = None, *, stable: bool | None = None) -> None:
        """Sorts the elements in place, along an axis."""
        rows.ndarray_sort(self, axis, kind, stable)

    def dot(self, b: ArrayLike, out: Array | None = None) -> Self:
        """Sums of products over the last axis of `a` and the last but one (or only) axis of `b`."""
        return rows.np_method_dot(self, b, out)
