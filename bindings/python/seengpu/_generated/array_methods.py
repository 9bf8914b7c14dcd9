"""Methods of sg.Array.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from typing import Any, Self

from .._core import ArrayHandle, rows
from .._dtypes import respelled
from .._hints import DType, Reduction, Shape, Spread, typed_as


class ArrayMethods(ArrayHandle):
    __slots__ = ()

    def tolist(self) -> Any:
        """The values as nested lists; a struct is a dict."""
        return rows.python_array_tolist(self)

    def tobytes(self) -> bytes:
        """The values in C order."""
        return rows.array_tobytes(self)

    def item(self) -> Any:
        """The value of an array of one element."""
        return rows.array_item(self)

    def eval(self) -> Self:
        """Starts computing this array now, and returns it."""
        return rows.array_eval(self)

    def copy(self) -> Self:
        """An array of its own with the same values."""
        return rows.array_copy(self)

    def astype(self, dtype: DType) -> Self:
        """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
        return rows.array_astype(self, None if dtype is None else respelled(dtype))

    def reshape(self, *shape: Shape) -> Self:
        """A view with another shape, or a copy if the strides allow none. One length may be -1."""
        return rows.array_reshape(self, shape[0] if len(shape) == 1 else shape)

    def transpose(self, *axes: Shape | None) -> Self:
        """A view with its axes in this order, or reversed."""
        return rows.array_transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def field(self, name: str) -> Self:
        """A view of one field of an array of structs. A vector adds an axis."""
        return rows.array_field(self, name)

    @typed_as(Reduction[Any])
    def sum(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """The sum, in one fixed order. Integers are summed in 64 bits."""
        return rows.array_sum(self, axis, keepdims)

    @typed_as(Reduction[Any])
    def prod(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """The product, in one fixed order. Integers are multiplied in 64 bits."""
        return rows.array_prod(self, axis, keepdims)

    @typed_as(Reduction[Any])
    def min(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """The least element, or NaN if there is one."""
        return rows.array_min(self, axis, keepdims)

    @typed_as(Reduction[Any])
    def max(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """The greatest element, or NaN if there is one."""
        return rows.array_max(self, axis, keepdims)

    @typed_as(Reduction[float])
    def mean(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """The mean. That of integers is a float64."""
        return rows.array_mean(self, axis, keepdims)

    @typed_as(Spread)
    def var(self, axis: Shape | None = None, *, keepdims: bool = False, ddof: int = 0) -> Any:
        """The sum of squared deviations, over the count less `ddof`."""
        return rows.array_var(self, axis, keepdims, ddof)

    @typed_as(Spread)
    def std(self, axis: Shape | None = None, *, keepdims: bool = False, ddof: int = 0) -> Any:
        """The square root of `var`."""
        return rows.array_std(self, axis, keepdims, ddof)

    @typed_as(Reduction[bool])
    def any(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """Whether some element is not zero."""
        return rows.array_any(self, axis, keepdims)

    @typed_as(Reduction[bool])
    def all(self, axis: Shape | None = None, *, keepdims: bool = False) -> Any:
        """Whether no element is zero."""
        return rows.array_all(self, axis, keepdims)

    @typed_as(Reduction[int])
    def argmin(self, axis: int | None = None, *, keepdims: bool = False) -> Any:
        """The first position of the least element, or of NaN."""
        return rows.array_argmin(self, axis, keepdims)

    @typed_as(Reduction[int])
    def argmax(self, axis: int | None = None, *, keepdims: bool = False) -> Any:
        """The first position of the greatest element, or of NaN."""
        return rows.array_argmax(self, axis, keepdims)

    def cumsum(self, axis: int | None = None) -> Self:
        """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
        return rows.array_cumsum(self, axis)
