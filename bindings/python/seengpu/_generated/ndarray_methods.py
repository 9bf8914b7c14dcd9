"""Methods of np.ndarray.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from collections.abc import Sequence
from typing import Self, SupportsFloat

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._fallback import ndarray_method
from .._hints import ArrayLike, DType, Shape


class NdarrayMethods(Array):
    __slots__ = ()

    @ndarray_method
    def copy(self, order: str = "K") -> Self:
        """An array of its own with the same values."""
        return rows.np_method_copy(self, order)

    @ndarray_method
    def astype(self, dtype: DType, *, copy: bool = True, device: str | None = None) -> Self:
        """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
        return rows.np_method_astype(
            self, None if dtype is None else respelled(dtype), copy, device
        )

    @ndarray_method
    def fill(self, value: ArrayLike) -> None:
        """Writes one value over the elements."""
        rows.ndarray_fill(self, value)

    @ndarray_method
    def view(self, dtype: DType | None = None) -> Self:
        """A view, or with another type of the same size, a copy of the bits."""
        return rows.ndarray_view(self, None if dtype is None else respelled(dtype))

    @ndarray_method
    def round(self, decimals: int = 0, out: Array | None = None) -> Self:
        """Rounds to so many decimals, ties to even."""
        return rows.np_method_round(self, decimals, out)

    @ndarray_method
    def clip(
        self, min: ArrayLike | None = None, max: ArrayLike | None = None, out: Array | None = None
    ) -> Self:
        """The values, kept between the bounds. Either may be None."""
        return rows.ndarray_clip(self, min, max, out)

    @ndarray_method
    def conj(
        self, out: Array | None = None, *, where: ArrayLike = True, dtype: DType | None = None
    ) -> Self:
        """The complex conjugate."""
        return rows.np_method_conj(self, out, where, None if dtype is None else respelled(dtype))

    @ndarray_method
    def conjugate(
        self, out: Array | None = None, *, where: ArrayLike = True, dtype: DType | None = None
    ) -> Self:
        """The complex conjugate."""
        return rows.np_method_conjugate(
            self, out, where, None if dtype is None else respelled(dtype)
        )

    @ndarray_method
    def ravel(self, order: str = "C") -> Self:
        """The elements along one axis. It is a view if they lie in that order with no gaps."""
        return rows.np_method_ravel(self, order)

    @ndarray_method
    def flatten(self, order: str = "C") -> Self:
        """A copy of the elements, along one axis."""
        return rows.ndarray_flatten(self, order)

    @ndarray_method
    def squeeze(self, axis: Shape | None = None) -> Self:
        """A view without these axes, or without all of length 1."""
        return rows.np_method_squeeze(self, axis)

    @ndarray_method
    def swapaxes(self, axis1: int, axis2: int) -> Self:
        """A view with two axes exchanged."""
        return rows.np_method_swapaxes(self, axis1, axis2)

    @ndarray_method
    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Self:
        """A view of a diagonal, as the last axis."""
        return rows.np_method_diagonal(self, offset, axis1, axis2)

    @ndarray_method
    def trace(
        self,
        offset: int = 0,
        axis1: int = 0,
        axis2: int = 1,
        dtype: DType | None = None,
        out: Array | None = None,
    ) -> Self:
        """The sum of a diagonal."""
        return rows.np_method_trace(
            self, offset, axis1, axis2, None if dtype is None else respelled(dtype), out
        )

    @ndarray_method
    def take(
        self,
        indices: ArrayLike,
        axis: int | None = None,
        out: Array | None = None,
        mode: str = "raise",
    ) -> Self:
        """The elements at `indices`, along an axis or in C order."""
        return rows.np_method_take(self, indices, axis, out, mode)

    @ndarray_method
    def choose(
        self, choices: Sequence[ArrayLike] | Array, out: Array | None = None, mode: str = "raise"
    ) -> Self:
        """At each place, the element of the choice that `a` names."""
        return rows.np_method_choose(self, choices, out, mode)

    @ndarray_method
    def put(self, ind: ArrayLike, v: ArrayLike) -> None:
        """Writes `v` at positions in C order. The last of repeated indices wins."""
        rows.np_method_put(self, ind, v)

    @ndarray_method
    def nonzero(self) -> tuple[Self, ...]:
        """The indices of the elements that are not zero: an array for each axis."""
        return tuple(rows.np_method_nonzero(self))

    @ndarray_method
    def repeat(self, repeats: ArrayLike, axis: int | None = None) -> Self:
        """Each element, repeated so many times."""
        return rows.np_method_repeat(self, repeats, axis)

    @ndarray_method
    def sum(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Self:
        """The sum, in one fixed order. Integers are summed in 64 bits."""
        return rows.np_method_sum(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims, initial, where
        )

    @ndarray_method
    def prod(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Self:
        """The product, in one fixed order. Integers are multiplied in 64 bits."""
        return rows.np_method_prod(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims, initial, where
        )

    @ndarray_method
    def min(
        self,
        axis: Shape | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Self:
        """The least element, or NaN if there is one."""
        return rows.np_method_min(self, axis, out, keepdims, initial, where)

    @ndarray_method
    def max(
        self,
        axis: Shape | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Self:
        """The greatest element, or NaN if there is one."""
        return rows.np_method_max(self, axis, out, keepdims, initial, where)

    @ndarray_method
    def mean(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        *,
        where: ArrayLike = True,
    ) -> Self:
        """The mean. That of integers is a float64."""
        return rows.np_method_mean(
            self, axis, None if dtype is None else respelled(dtype), out, keepdims, where
        )

    @ndarray_method
    def var(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        ddof: SupportsFloat = 0,
        keepdims: bool = False,
        *,
        where: ArrayLike = True,
        correction: SupportsFloat | None = None,
    ) -> Self:
        """The sum of squared deviations, over the count less `ddof`."""
        return rows.np_method_var(
            self,
            axis,
            None if dtype is None else respelled(dtype),
            out,
            ddof,
            keepdims,
            where,
            correction,
        )

    @ndarray_method
    def std(
        self,
        axis: Shape | None = None,
        dtype: DType | None = None,
        out: Array | None = None,
        ddof: SupportsFloat = 0,
        keepdims: bool = False,
        *,
        where: ArrayLike = True,
        correction: SupportsFloat | None = None,
    ) -> Self:
        """The square root of `var`."""
        return rows.np_method_std(
            self,
            axis,
            None if dtype is None else respelled(dtype),
            out,
            ddof,
            keepdims,
            where,
            correction,
        )

    @ndarray_method
    def any(
        self,
        axis: Shape | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        *,
        where: ArrayLike = True,
    ) -> Self:
        """Whether some element is not zero."""
        return rows.np_method_any(self, axis, out, keepdims, where)

    @ndarray_method
    def all(
        self,
        axis: Shape | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        *,
        where: ArrayLike = True,
    ) -> Self:
        """Whether no element is zero."""
        return rows.np_method_all(self, axis, out, keepdims, where)

    @ndarray_method
    def argmin(
        self, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
    ) -> Self:
        """The first position of the least element, or of NaN."""
        return rows.np_method_argmin(self, axis, out, keepdims)

    @ndarray_method
    def argmax(
        self, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
    ) -> Self:
        """The first position of the greatest element, or of NaN."""
        return rows.np_method_argmax(self, axis, out, keepdims)

    @ndarray_method
    def cumsum(
        self, axis: int | None = None, dtype: DType | None = None, out: Array | None = None
    ) -> Self:
        """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
        return rows.np_method_cumsum(self, axis, None if dtype is None else respelled(dtype), out)

    @ndarray_method
    def cumprod(
        self, axis: int | None = None, dtype: DType | None = None, out: Array | None = None
    ) -> Self:
        """The running products."""
        return rows.np_method_cumprod(self, axis, None if dtype is None else respelled(dtype), out)

    @ndarray_method
    def argsort(
        self,
        axis: int | None = -1,
        kind: str | None = None,
        *,
        stable: bool | None = None,
        descending: bool = False,
    ) -> Self:
        """The indices that `sort` would take the elements from."""
        return rows.np_method_argsort(self, axis, kind, stable, descending)

    @ndarray_method
    def sort(self, axis: int = -1, kind: str | None = None, *, stable: bool | None = None) -> None:
        """Sorts the elements in place, along an axis."""
        rows.ndarray_sort(self, axis, kind, stable)

    @ndarray_method
    def argpartition(self, kth: ArrayLike, axis: int | None = -1) -> Self:
        """The indices that `partition` would take the elements from."""
        return rows.np_method_argpartition(self, kth, axis)

    @ndarray_method
    def partition(self, kth: ArrayLike, axis: int | None = -1) -> None:
        """Partitions the elements in place."""
        rows.ndarray_partition(self, kth, axis)

    @ndarray_method
    def searchsorted(
        self, v: ArrayLike, side: str = "left", sorter: ArrayLike | None = None
    ) -> Self:
        """Where each value would go into a sorted vector."""
        return rows.np_method_searchsorted(self, v, side, sorter)

    @ndarray_method
    def dot(self, b: ArrayLike, out: Array | None = None) -> Self:
        """Sums of products over the last axis of `a` and the last but one (or only) axis of `b`."""
        return rows.np_method_dot(self, b, out)
