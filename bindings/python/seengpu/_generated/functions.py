"""The array functions of seengpu.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._hints import ArrayLike, DType, Shape, SupportsBuffer

__all__ = [
    "abs",
    "acos",
    "acosh",
    "arange",
    "argsort",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "bincount",
    "ceil",
    "clip",
    "concatenate",
    "cos",
    "cosh",
    "cumsum",
    "dot",
    "erf",
    "exp",
    "exp2",
    "expm1",
    "floor",
    "fma",
    "fmod",
    "frombytes",
    "full",
    "histogram",
    "isfinite",
    "isinf",
    "isnan",
    "linspace",
    "log",
    "log1p",
    "log2",
    "log10",
    "matmul",
    "maximum",
    "minimum",
    "nonzero",
    "normal",
    "ones",
    "pad",
    "put",
    "random",
    "roll",
    "round",
    "sign",
    "sin",
    "sinh",
    "sort",
    "sqrt",
    "stack",
    "take",
    "tan",
    "tanh",
    "trunc",
    "where",
    "zeros",
]


def frombytes(data: SupportsBuffer, dtype: DType | None = None) -> Array:
    """A flat array with a copy of these bytes, as float64 unless `dtype` is given."""
    return rows.sg_frombytes(data, None if dtype is None else respelled(dtype))


def zeros(shape: Shape, dtype: DType | None = None) -> Array:
    """An array of zeros, float64 unless `dtype` is given."""
    return rows.sg_zeros(shape, None if dtype is None else respelled(dtype))


def ones(shape: Shape, dtype: DType | None = None) -> Array:
    """An array of ones, float64 unless `dtype` is given."""
    return rows.sg_ones(shape, None if dtype is None else respelled(dtype))


def full(shape: Shape, value: ArrayLike, dtype: DType | None = None) -> Array:
    """An array of one value."""
    return rows.sg_full(shape, value, None if dtype is None else respelled(dtype))


def arange(
    start: float, stop: float | None = None, step: float | None = None, dtype: DType | None = None
) -> Array:
    """From `start` up to but not including `stop`; with one number, from 0 up to it."""
    return rows.sg_arange(start, stop, step, None if dtype is None else respelled(dtype))


def linspace(
    start: float, stop: float, num: int = 50, endpoint: bool = True, dtype: DType | None = None
) -> Array:
    """`num` evenly spaced numbers from `start` to `stop`."""
    return rows.sg_linspace(start, stop, num, endpoint, None if dtype is None else respelled(dtype))


def random(shape: Shape, seed: int | None = None, dtype: DType | None = None) -> Array:
    """Uniform random floats in [0, 1). A seed gives the same bits everywhere."""
    return rows.sg_random(shape, seed, None if dtype is None else respelled(dtype))


def normal(shape: Shape, seed: int | None = None, dtype: DType | None = None) -> Array:
    """Normal random floats of mean 0 and variance 1. A seed gives the same bits everywhere."""
    return rows.sg_normal(shape, seed, None if dtype is None else respelled(dtype))


def abs(x: ArrayLike) -> Array:
    """The magnitude."""
    return rows.sg_abs(x)


def sign(x: ArrayLike) -> Array:
    """-1, 0 or 1; NaN for NaN."""
    return rows.sg_sign(x)


def sqrt(x: ArrayLike) -> Array:
    """The correctly rounded square root."""
    return rows.sg_sqrt(x)


def floor(x: ArrayLike) -> Array:
    """Rounds down."""
    return rows.sg_floor(x)


def ceil(x: ArrayLike) -> Array:
    """Rounds up."""
    return rows.sg_ceil(x)


def trunc(x: ArrayLike) -> Array:
    """Rounds toward zero."""
    return rows.sg_trunc(x)


def round(x: ArrayLike) -> Array:
    """Rounds to the nearest integer, ties to even."""
    return rows.sg_round(x)


def isnan(x: ArrayLike) -> Array:
    """Whether it is NaN."""
    return rows.sg_isnan(x)


def isinf(x: ArrayLike) -> Array:
    """Whether it is infinite."""
    return rows.sg_isinf(x)


def isfinite(x: ArrayLike) -> Array:
    """Whether it is neither NaN nor infinite."""
    return rows.sg_isfinite(x)


def exp(x: ArrayLike) -> Array:
    """e to the power x."""
    return rows.sg_exp(x)


def exp2(x: ArrayLike) -> Array:
    """2 to the power x."""
    return rows.sg_exp2(x)


def expm1(x: ArrayLike) -> Array:
    """exp(x) - 1, accurate near 0."""
    return rows.sg_expm1(x)


def log(x: ArrayLike) -> Array:
    """The natural logarithm."""
    return rows.sg_log(x)


def log2(x: ArrayLike) -> Array:
    """The logarithm to base 2."""
    return rows.sg_log2(x)


def log10(x: ArrayLike) -> Array:
    """The logarithm to base 10."""
    return rows.sg_log10(x)


def log1p(x: ArrayLike) -> Array:
    """log(1 + x), accurate near 0."""
    return rows.sg_log1p(x)


def sin(x: ArrayLike) -> Array:
    """The sine, of radians."""
    return rows.sg_sin(x)


def cos(x: ArrayLike) -> Array:
    """The cosine, of radians."""
    return rows.sg_cos(x)


def tan(x: ArrayLike) -> Array:
    """The tangent, of radians."""
    return rows.sg_tan(x)


def asin(x: ArrayLike) -> Array:
    """The inverse sine."""
    return rows.sg_asin(x)


def acos(x: ArrayLike) -> Array:
    """The inverse cosine."""
    return rows.sg_acos(x)


def atan(x: ArrayLike) -> Array:
    """The inverse tangent."""
    return rows.sg_atan(x)


def sinh(x: ArrayLike) -> Array:
    """The hyperbolic sine."""
    return rows.sg_sinh(x)


def cosh(x: ArrayLike) -> Array:
    """The hyperbolic cosine."""
    return rows.sg_cosh(x)


def tanh(x: ArrayLike) -> Array:
    """The hyperbolic tangent."""
    return rows.sg_tanh(x)


def asinh(x: ArrayLike) -> Array:
    """The inverse hyperbolic sine."""
    return rows.sg_asinh(x)


def acosh(x: ArrayLike) -> Array:
    """The inverse hyperbolic cosine."""
    return rows.sg_acosh(x)


def atanh(x: ArrayLike) -> Array:
    """The inverse hyperbolic tangent."""
    return rows.sg_atanh(x)


def erf(x: ArrayLike) -> Array:
    """The error function."""
    return rows.sg_erf(x)


def minimum(x: ArrayLike, y: ArrayLike) -> Array:
    """The lesser; NaN wins, and -0 is below +0."""
    return rows.sg_minimum(x, y)


def maximum(x: ArrayLike, y: ArrayLike) -> Array:
    """The greater; NaN wins, and +0 is above -0."""
    return rows.sg_maximum(x, y)


def atan2(y: ArrayLike, x: ArrayLike) -> Array:
    """The angle of the point (x, y)."""
    return rows.sg_atan2(y, x)


def fmod(x: ArrayLike, y: ArrayLike) -> Array:
    """The remainder with x's sign."""
    return rows.sg_fmod(x, y)


def fma(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """x * y + z, rounded once."""
    return rows.sg_fma(x, y, z)


def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike) -> Array:
    """x where the condition holds, else y."""
    return rows.sg_where(condition, x, y)


def clip(x: ArrayLike, low: ArrayLike | None = None, high: ArrayLike | None = None) -> Array:
    """x, kept between the bounds. Either may be None."""
    return rows.sg_clip(x, low, high)


def take(x: ArrayLike, indices: ArrayLike, axis: int | None = None) -> Any:
    """The elements at `indices`, along an axis or in C order."""
    return rows.sg_take(x, indices, axis)


def put(x: Array, indices: ArrayLike, values: ArrayLike) -> None:
    """Writes `values` at positions in C order. The last of repeated indices wins."""
    rows.sg_put(x, indices, values)


def nonzero(x: ArrayLike) -> tuple[Array, ...]:
    """The indices of the elements that are not zero: an array for each axis."""
    return tuple(rows.sg_nonzero(x))


def concatenate(arrays: Sequence[ArrayLike] | Array, axis: int | None = 0) -> Array:
    """Joins arrays along an axis that they have; with None, all their elements in C order."""
    return rows.sg_concatenate(arrays, axis)


def stack(arrays: Sequence[ArrayLike] | Array, axis: int = 0) -> Array:
    """Joins arrays of one shape along a new axis."""
    return rows.sg_stack(arrays, axis)


def roll(x: ArrayLike, shift: Shape, axis: Shape | None = None) -> Array:
    """Moves the elements on by `shift`; those that fall off the end come back at the start."""
    return rows.sg_roll(x, shift, axis)


def pad(
    x: ArrayLike,
    pad_width: ArrayLike,
    mode: str = "constant",
    constant_values: ArrayLike | None = None,
) -> Array:
    """Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric"."""
    return rows.sg_pad(x, pad_width, mode, constant_values)


def cumsum(x: ArrayLike, axis: int | None = None) -> Array:
    """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
    return rows.sg_cumsum(x, axis)


def sort(x: ArrayLike, axis: int | None = -1) -> Array:
    """A sorted copy, along `axis` or, with None, of all elements. It is stable, with NaN last."""
    return rows.sg_sort(x, axis)


def argsort(x: ArrayLike, axis: int | None = -1) -> Array:
    """The indices that `sort` would take the elements from."""
    return rows.sg_argsort(x, axis)


def histogram(
    x: ArrayLike, bins: ArrayLike = 10, range: Sequence[float] | None = None
) -> tuple[Array, Array]:
    """The counts and the edges. `bins` is a number of equal bins over `range`, or the edges."""
    return tuple(rows.sg_histogram(x, bins, range))


def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0) -> Array:
    """How often each integer from 0 up occurs, or the sum of its weights."""
    return rows.sg_bincount(x, weights, minlength)


def matmul(a: ArrayLike, b: ArrayLike) -> Any:
    """The matrix product `a @ b`, broadcast over leading axes. Two vectors give a number."""
    return rows.sg_matmul(a, b)


def dot(a: ArrayLike, b: ArrayLike) -> Any:
    """Sums of products over the last axis of `a` and the last but one (or only) axis of `b`."""
    return rows.sg_dot(a, b)
