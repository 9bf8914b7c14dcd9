"""The functions of seengpu.numpy.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from collections.abc import Sequence
from typing import SupportsFloat

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._hints import ArrayLike, DType, Shape
from .._ndarray import ndarray

__all__ = [
    "abs",
    "absolute",
    "acos",
    "acosh",
    "add",
    "all",
    "amax",
    "amin",
    "any",
    "arange",
    "arccos",
    "arccosh",
    "arcsin",
    "arcsinh",
    "arctan",
    "arctan2",
    "arctanh",
    "argmax",
    "argmin",
    "argsort",
    "array",
    "asarray",
    "asin",
    "asinh",
    "astype",
    "atan",
    "atan2",
    "atanh",
    "bincount",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "broadcast_to",
    "ceil",
    "clip",
    "concatenate",
    "copy",
    "cos",
    "cosh",
    "count_nonzero",
    "cumsum",
    "diff",
    "divide",
    "dot",
    "empty",
    "empty_like",
    "equal",
    "exp",
    "exp2",
    "expand_dims",
    "expm1",
    "eye",
    "flip",
    "floor",
    "floor_divide",
    "fmod",
    "full",
    "full_like",
    "greater",
    "greater_equal",
    "histogram",
    "identity",
    "invert",
    "isfinite",
    "isinf",
    "isnan",
    "left_shift",
    "less",
    "less_equal",
    "linspace",
    "log",
    "log1p",
    "log2",
    "log10",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "matmul",
    "max",
    "maximum",
    "mean",
    "min",
    "minimum",
    "mod",
    "multiply",
    "ndim",
    "negative",
    "nonzero",
    "not_equal",
    "ones",
    "ones_like",
    "outer",
    "pad",
    "positive",
    "pow",
    "power",
    "prod",
    "put",
    "ravel",
    "remainder",
    "reshape",
    "right_shift",
    "roll",
    "round",
    "shape",
    "sign",
    "sin",
    "sinh",
    "size",
    "sort",
    "sqrt",
    "square",
    "squeeze",
    "stack",
    "std",
    "subtract",
    "sum",
    "swapaxes",
    "take",
    "tan",
    "tanh",
    "tile",
    "transpose",
    "true_divide",
    "trunc",
    "var",
    "where",
    "zeros",
    "zeros_like",
]


def array(object: ArrayLike, dtype: DType | None = None, *, copy: bool | None = True) -> ndarray:
    """A new array with these values, which may be nested lists of numbers or of arrays."""
    return rows.np_array(object, None if dtype is None else respelled(dtype), copy)


def asarray(a: ArrayLike, dtype: DType | None = None, *, copy: bool | None = None) -> ndarray:
    """The values as an ndarray. It shares the storage of a seengpu array of that type."""
    return rows.np_asarray(a, None if dtype is None else respelled(dtype), copy)


def zeros(shape: Shape, dtype: DType | None = None) -> ndarray:
    """An array of zeros, float64 unless `dtype` is given."""
    return rows.np_zeros(shape, None if dtype is None else respelled(dtype))


def ones(shape: Shape, dtype: DType | None = None) -> ndarray:
    """An array of ones, float64 unless `dtype` is given."""
    return rows.np_ones(shape, None if dtype is None else respelled(dtype))


def empty(shape: Shape, dtype: DType | None = None) -> ndarray:
    """The same as `zeros`, so that no result depends on old memory."""
    return rows.np_empty(shape, None if dtype is None else respelled(dtype))


def full(shape: Shape, fill_value: ArrayLike, dtype: DType | None = None) -> ndarray:
    """An array of one value."""
    return rows.np_full(shape, fill_value, None if dtype is None else respelled(dtype))


def zeros_like(a: ArrayLike, dtype: DType | None = None) -> ndarray:
    """Zeros, with the shape and type of an array."""
    return rows.np_zeros_like(a, None if dtype is None else respelled(dtype))


def ones_like(a: ArrayLike, dtype: DType | None = None) -> ndarray:
    """Ones, with the shape and type of an array."""
    return rows.np_ones_like(a, None if dtype is None else respelled(dtype))


def empty_like(prototype: ArrayLike, dtype: DType | None = None) -> ndarray:
    """The same as `zeros_like`."""
    return rows.np_empty_like(prototype, None if dtype is None else respelled(dtype))


def full_like(a: ArrayLike, fill_value: ArrayLike, dtype: DType | None = None) -> ndarray:
    """One value, with the shape and type of an array."""
    return rows.np_full_like(a, fill_value, None if dtype is None else respelled(dtype))


def arange(
    start: SupportsFloat,
    stop: SupportsFloat | None = None,
    step: SupportsFloat | None = None,
    dtype: DType | None = None,
) -> ndarray:
    """From `start` up to but not including `stop`; with one number, from 0 up to it."""
    return rows.np_arange(start, stop, step, None if dtype is None else respelled(dtype))


def linspace(
    start: SupportsFloat,
    stop: SupportsFloat,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DType | None = None,
) -> ndarray:
    """`num` evenly spaced numbers from `start` to `stop`. `retstep` must be false."""
    return rows.np_linspace(
        start, stop, num, endpoint, retstep, None if dtype is None else respelled(dtype)
    )


def eye(N: int, M: int | None = None, k: int = 0, dtype: DType | None = None) -> ndarray:
    """`N` rows and `M` columns, with ones on the diagonal that lies `k` above the main one."""
    return rows.np_eye(N, M, k, None if dtype is None else respelled(dtype))


def identity(n: int, dtype: DType | None = None) -> ndarray:
    """The identity matrix."""
    return rows.np_identity(n, None if dtype is None else respelled(dtype))


def shape(a: ArrayLike) -> tuple[int, ...]:
    """The length of each axis."""
    return tuple(rows.np_shape(a))


def ndim(a: ArrayLike) -> int:
    """The number of axes."""
    return rows.np_ndim(a)


def size(a: ArrayLike) -> int:
    """The number of elements."""
    return rows.np_size(a)


def copy(a: ArrayLike) -> ndarray:
    """An array of its own with the same values."""
    return rows.np_copy(a)


def astype(x: ArrayLike, dtype: DType, *, copy: bool = True) -> ndarray:
    """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
    return rows.np_method_astype(x, None if dtype is None else respelled(dtype), copy)


def abs(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The magnitude."""
    return rows.np_abs(x, out)


def absolute(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The magnitude."""
    return rows.np_absolute(x, out)


def sign(x: ArrayLike, out: Array | None = None) -> ndarray:
    """-1, 0 or 1; NaN for NaN."""
    return rows.np_sign(x, out)


def sqrt(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The correctly rounded square root."""
    return rows.np_sqrt(x, out)


def floor(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Rounds down."""
    return rows.np_floor(x, out)


def ceil(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Rounds up."""
    return rows.np_ceil(x, out)


def trunc(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Rounds toward zero."""
    return rows.np_trunc(x, out)


def round(a: ArrayLike, decimals: int = 0, out: Array | None = None) -> ndarray:
    """Rounds to so many decimals, ties to even."""
    return rows.np_method_round(a, decimals, out)


def isnan(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether it is NaN."""
    return rows.np_isnan(x, out)


def isinf(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether it is infinite."""
    return rows.np_isinf(x, out)


def isfinite(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether it is neither NaN nor infinite."""
    return rows.np_isfinite(x, out)


def exp(x: ArrayLike, out: Array | None = None) -> ndarray:
    """e to the power x."""
    return rows.np_exp(x, out)


def exp2(x: ArrayLike, out: Array | None = None) -> ndarray:
    """2 to the power x."""
    return rows.np_exp2(x, out)


def expm1(x: ArrayLike, out: Array | None = None) -> ndarray:
    """exp(x) - 1, accurate near 0."""
    return rows.np_expm1(x, out)


def log(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The natural logarithm."""
    return rows.np_log(x, out)


def log2(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The logarithm to base 2."""
    return rows.np_log2(x, out)


def log10(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The logarithm to base 10."""
    return rows.np_log10(x, out)


def log1p(x: ArrayLike, out: Array | None = None) -> ndarray:
    """log(1 + x), accurate near 0."""
    return rows.np_log1p(x, out)


def sin(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The sine, of radians."""
    return rows.np_sin(x, out)


def cos(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The cosine, of radians."""
    return rows.np_cos(x, out)


def tan(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The tangent, of radians."""
    return rows.np_tan(x, out)


def asin(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse sine."""
    return rows.np_asin(x, out)


def arcsin(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse sine."""
    return rows.np_arcsin(x, out)


def acos(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse cosine."""
    return rows.np_acos(x, out)


def arccos(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse cosine."""
    return rows.np_arccos(x, out)


def atan(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse tangent."""
    return rows.np_atan(x, out)


def arctan(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse tangent."""
    return rows.np_arctan(x, out)


def sinh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The hyperbolic sine."""
    return rows.np_sinh(x, out)


def cosh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The hyperbolic cosine."""
    return rows.np_cosh(x, out)


def tanh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The hyperbolic tangent."""
    return rows.np_tanh(x, out)


def asinh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic sine."""
    return rows.np_asinh(x, out)


def arcsinh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic sine."""
    return rows.np_arcsinh(x, out)


def acosh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic cosine."""
    return rows.np_acosh(x, out)


def arccosh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic cosine."""
    return rows.np_arccosh(x, out)


def atanh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic tangent."""
    return rows.np_atanh(x, out)


def arctanh(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The inverse hyperbolic tangent."""
    return rows.np_arctanh(x, out)


def minimum(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The lesser; NaN wins, and -0 is below +0."""
    return rows.np_minimum(x1, x2, out)


def maximum(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The greater; NaN wins, and +0 is above -0."""
    return rows.np_maximum(x1, x2, out)


def atan2(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The angle of the point (x2, x1)."""
    return rows.np_atan2(x1, x2, out)


def arctan2(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The angle of the point (x2, x1)."""
    return rows.np_arctan2(x1, x2, out)


def fmod(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The remainder with x1's sign."""
    return rows.np_fmod(x1, x2, out)


def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike) -> ndarray:
    """x where the condition holds, else y."""
    return rows.np_where(condition, x, y)


def clip(
    a: ArrayLike,
    a_min: ArrayLike | None = None,
    a_max: ArrayLike | None = None,
    out: Array | None = None,
    *,
    min: ArrayLike | None = None,
    max: ArrayLike | None = None,
) -> ndarray:
    """The values, kept between the bounds. Either may be None."""
    return rows.np_clip(a, a_min, a_max, out, min, max)


def add(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The sum."""
    return rows.np_add(x1, x2, out)


def subtract(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The difference."""
    return rows.np_subtract(x1, x2, out)


def multiply(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The product."""
    return rows.np_multiply(x1, x2, out)


def divide(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The quotient, as a float."""
    return rows.np_divide(x1, x2, out)


def true_divide(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The quotient, as a float."""
    return rows.np_true_divide(x1, x2, out)


def floor_divide(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The quotient, rounded down."""
    return rows.np_floor_divide(x1, x2, out)


def remainder(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The remainder with x2's sign."""
    return rows.np_remainder(x1, x2, out)


def mod(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The remainder with x2's sign."""
    return rows.np_mod(x1, x2, out)


def power(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """x1 to the power x2. Integers give integers."""
    return rows.np_power(x1, x2, out)


def pow(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """x1 to the power x2. Integers give integers."""
    return rows.np_pow(x1, x2, out)


def negative(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The values with their signs changed."""
    return rows.np_negative(x, out)


def positive(x: ArrayLike, out: Array | None = None) -> ndarray:
    """The same values."""
    return rows.np_positive(x, out)


def square(x: ArrayLike, out: Array | None = None) -> ndarray:
    """x * x."""
    return rows.np_square(x, out)


def bitwise_and(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The bits that both have."""
    return rows.np_bitwise_and(x1, x2, out)


def bitwise_or(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The bits that either has."""
    return rows.np_bitwise_or(x1, x2, out)


def bitwise_xor(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The bits that just one has."""
    return rows.np_bitwise_xor(x1, x2, out)


def invert(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Each bit inverted."""
    return rows.np_invert(x, out)


def left_shift(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The bits of x1, moved left by x2."""
    return rows.np_left_shift(x1, x2, out)


def right_shift(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The bits of x1, moved right by x2. The sign stays."""
    return rows.np_right_shift(x1, x2, out)


def equal(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is equal to x2."""
    return rows.np_equal(x1, x2, out)


def not_equal(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is not equal to x2."""
    return rows.np_not_equal(x1, x2, out)


def less(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is less than x2."""
    return rows.np_less(x1, x2, out)


def less_equal(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is at most x2."""
    return rows.np_less_equal(x1, x2, out)


def greater(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is greater than x2."""
    return rows.np_greater(x1, x2, out)


def greater_equal(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether x1 is at least x2."""
    return rows.np_greater_equal(x1, x2, out)


def logical_and(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether neither is zero."""
    return rows.np_logical_and(x1, x2, out)


def logical_or(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether either is not zero."""
    return rows.np_logical_or(x1, x2, out)


def logical_xor(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether just one is not zero."""
    return rows.np_logical_xor(x1, x2, out)


def logical_not(x: ArrayLike, out: Array | None = None) -> ndarray:
    """Whether it is zero."""
    return rows.np_logical_not(x, out)


def reshape(a: ArrayLike, shape: Shape) -> ndarray:
    """A view with another shape, or a copy if the strides allow none. One length may be -1."""
    return rows.np_reshape(a, shape)


def transpose(a: ArrayLike, axes: Shape | None = None) -> ndarray:
    """A view with its axes in this order, or reversed."""
    return rows.np_transpose(a, axes)


def ravel(a: ArrayLike) -> ndarray:
    """The elements in C order, along one axis. It is a view if the strides allow one."""
    return rows.np_method_ravel(a)


def expand_dims(a: ArrayLike, axis: int) -> ndarray:
    """A view with a new axis of length 1."""
    return rows.np_expand_dims(a, axis)


def squeeze(a: ArrayLike, axis: Shape | None = None) -> ndarray:
    """A view without these axes, or without all of length 1."""
    return rows.np_method_squeeze(a, axis)


def swapaxes(a: ArrayLike, axis1: int, axis2: int) -> ndarray:
    """A view with two axes exchanged."""
    return rows.np_method_swapaxes(a, axis1, axis2)


def flip(m: ArrayLike, axis: Shape | None = None) -> ndarray:
    """A view in reverse order along these axes, or along all."""
    return rows.np_flip(m, axis)


def broadcast_to(array: ArrayLike, shape: Shape) -> ndarray:
    """The values, repeated to fill a shape. It is a lazy copy."""
    return rows.np_broadcast_to(array, shape)


def take(
    a: ArrayLike, indices: ArrayLike, axis: int | None = None, out: Array | None = None
) -> ndarray:
    """The elements at `indices`, along an axis or in C order."""
    return rows.np_method_take(a, indices, axis, out)


def put(a: Array, ind: ArrayLike, v: ArrayLike) -> None:
    """Writes `v` at positions in C order. The last of repeated indices wins."""
    rows.np_method_put(a, ind, v)


def nonzero(a: ArrayLike) -> tuple[ndarray, ...]:
    """The indices of the elements that are not zero: an array for each axis."""
    return tuple(rows.np_method_nonzero(a))


def concatenate(arrays: Sequence[ArrayLike], axis: int | None = 0) -> ndarray:
    """Joins arrays along an axis that they have; with None, all their elements in C order."""
    return rows.np_concatenate(arrays, axis)


def stack(arrays: Sequence[ArrayLike], axis: int = 0) -> ndarray:
    """Joins arrays of one shape along a new axis."""
    return rows.np_stack(arrays, axis)


def roll(a: ArrayLike, shift: Shape, axis: Shape | None = None) -> ndarray:
    """Moves the elements on by `shift`; those that fall off the end come back at the start."""
    return rows.np_roll(a, shift, axis)


def pad(
    array: ArrayLike,
    pad_width: ArrayLike,
    mode: str = "constant",
    constant_values: ArrayLike | None = None,
) -> ndarray:
    """Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric"."""
    return rows.np_pad(array, pad_width, mode, constant_values)


def tile(A: ArrayLike, reps: Shape) -> ndarray:
    """The array, repeated so many times along each axis."""
    return rows.np_tile(A, reps)


def sum(
    a: ArrayLike,
    axis: Shape | None = None,
    dtype: DType | None = None,
    out: Array | None = None,
    keepdims: bool = False,
) -> ndarray:
    """The sum, in one fixed order. Integers are summed in 64 bits."""
    return rows.np_method_sum(a, axis, None if dtype is None else respelled(dtype), out, keepdims)


def prod(
    a: ArrayLike,
    axis: Shape | None = None,
    dtype: DType | None = None,
    out: Array | None = None,
    keepdims: bool = False,
) -> ndarray:
    """The product, in one fixed order. Integers are multiplied in 64 bits."""
    return rows.np_method_prod(a, axis, None if dtype is None else respelled(dtype), out, keepdims)


def min(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """The least element, or NaN if there is one."""
    return rows.np_method_min(a, axis, out, keepdims)


def max(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """The greatest element, or NaN if there is one."""
    return rows.np_method_max(a, axis, out, keepdims)


def amin(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """The same as `min`."""
    return rows.np_amin(a, axis, out, keepdims)


def amax(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """The same as `max`."""
    return rows.np_amax(a, axis, out, keepdims)


def mean(
    a: ArrayLike,
    axis: Shape | None = None,
    dtype: DType | None = None,
    out: Array | None = None,
    keepdims: bool = False,
) -> ndarray:
    """The mean, in float64 unless the elements are float32."""
    return rows.np_method_mean(a, axis, None if dtype is None else respelled(dtype), out, keepdims)


def var(
    a: ArrayLike,
    axis: Shape | None = None,
    dtype: DType | None = None,
    out: Array | None = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> ndarray:
    """The sum of squared deviations, over the count less `ddof`."""
    return rows.np_method_var(
        a, axis, None if dtype is None else respelled(dtype), out, ddof, keepdims
    )


def std(
    a: ArrayLike,
    axis: Shape | None = None,
    dtype: DType | None = None,
    out: Array | None = None,
    ddof: int = 0,
    keepdims: bool = False,
) -> ndarray:
    """The square root of `var`."""
    return rows.np_method_std(
        a, axis, None if dtype is None else respelled(dtype), out, ddof, keepdims
    )


def any(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """Whether some element is not zero."""
    return rows.np_method_any(a, axis, out, keepdims)


def all(
    a: ArrayLike, axis: Shape | None = None, out: Array | None = None, keepdims: bool = False
) -> ndarray:
    """Whether no element is zero."""
    return rows.np_method_all(a, axis, out, keepdims)


def argmin(
    a: ArrayLike, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
) -> ndarray:
    """The first position of the least element, or of NaN."""
    return rows.np_method_argmin(a, axis, out, keepdims)


def argmax(
    a: ArrayLike, axis: int | None = None, out: Array | None = None, *, keepdims: bool = False
) -> ndarray:
    """The first position of the greatest element, or of NaN."""
    return rows.np_method_argmax(a, axis, out, keepdims)


def count_nonzero(a: ArrayLike, axis: Shape | None = None, *, keepdims: bool = False) -> ndarray:
    """How many elements are not zero."""
    return rows.np_count_nonzero(a, axis, keepdims)


def cumsum(
    a: ArrayLike, axis: int | None = None, dtype: DType | None = None, out: Array | None = None
) -> ndarray:
    """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
    return rows.np_method_cumsum(a, axis, None if dtype is None else respelled(dtype), out)


def diff(a: ArrayLike, n: int = 1, axis: int = -1) -> ndarray:
    """The differences of neighbours along an axis, taken `n` times."""
    return rows.np_diff(a, n, axis)


def sort(
    a: ArrayLike, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None
) -> ndarray:
    """A sorted copy, along `axis` or, with None, of all elements. It is stable, with NaN last."""
    return rows.np_sort(a, axis, kind, stable)


def argsort(
    a: ArrayLike, axis: int | None = -1, kind: str | None = None, *, stable: bool | None = None
) -> ndarray:
    """The indices that `sort` would take the elements from."""
    return rows.np_method_argsort(a, axis, kind, stable)


def histogram(
    a: ArrayLike, bins: ArrayLike = 10, range: Sequence[SupportsFloat] | None = None
) -> tuple[ndarray, ndarray]:
    """The counts and the edges. `bins` is a number of equal bins over `range`, or the edges."""
    return tuple(rows.np_histogram(a, bins, range))


def bincount(x: ArrayLike, weights: ArrayLike | None = None, minlength: int = 0) -> ndarray:
    """How often each integer from 0 up occurs, or the sum of its weights."""
    return rows.np_bincount(x, weights, minlength)


def matmul(x1: ArrayLike, x2: ArrayLike, out: Array | None = None) -> ndarray:
    """The matrix product, broadcast over leading axes."""
    return rows.np_matmul(x1, x2, out)


def dot(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> ndarray:
    """Sums of products over the last axis of `a` and the last but one (or only) axis of `b`."""
    return rows.np_method_dot(a, b, out)


def outer(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> ndarray:
    """The product of each element of `a` with each of `b`, as a matrix."""
    return rows.np_outer(a, b, out)
