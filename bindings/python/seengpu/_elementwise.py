"""Element-wise functions. Each takes arrays or numbers, broadcasts them, and is lazy."""

from __future__ import annotations

from . import _core
from ._array import Array, operation
from ._hints import ArrayLike


def abs(x: ArrayLike) -> Array:
    """The magnitude."""
    return _core.apply(operation("abs"), x)


def sign(x: ArrayLike) -> Array:
    """-1, 0 or 1; NaN for NaN."""
    return _core.apply(operation("sign"), x)


def sqrt(x: ArrayLike) -> Array:
    """The correctly rounded square root."""
    return _core.apply(operation("sqrt"), x)


def floor(x: ArrayLike) -> Array:
    """Rounds down."""
    return _core.apply(operation("floor"), x)


def ceil(x: ArrayLike) -> Array:
    """Rounds up."""
    return _core.apply(operation("ceil"), x)


def trunc(x: ArrayLike) -> Array:
    """Rounds toward zero."""
    return _core.apply(operation("trunc"), x)


def round(x: ArrayLike) -> Array:
    """Rounds to the nearest integer, ties to even."""
    return _core.apply(operation("round"), x)


def isnan(x: ArrayLike) -> Array:
    """Whether it is NaN."""
    return _core.apply(operation("isnan"), x)


def isinf(x: ArrayLike) -> Array:
    """Whether it is infinite."""
    return _core.apply(operation("isinf"), x)


def isfinite(x: ArrayLike) -> Array:
    """Whether it is neither NaN nor infinite."""
    return _core.apply(operation("isfinite"), x)


def exp(x: ArrayLike) -> Array:
    """e to the power x."""
    return _core.apply(operation("exp"), x)


def exp2(x: ArrayLike) -> Array:
    """2 to the power x."""
    return _core.apply(operation("exp2"), x)


def expm1(x: ArrayLike) -> Array:
    """exp(x) - 1, accurate near 0."""
    return _core.apply(operation("expm1"), x)


def log(x: ArrayLike) -> Array:
    """The natural logarithm."""
    return _core.apply(operation("log"), x)


def log2(x: ArrayLike) -> Array:
    """The logarithm to base 2."""
    return _core.apply(operation("log2"), x)


def log10(x: ArrayLike) -> Array:
    """The logarithm to base 10."""
    return _core.apply(operation("log10"), x)


def log1p(x: ArrayLike) -> Array:
    """log(1 + x), accurate near 0."""
    return _core.apply(operation("log1p"), x)


def sin(x: ArrayLike) -> Array:
    """The sine, of radians."""
    return _core.apply(operation("sin"), x)


def cos(x: ArrayLike) -> Array:
    """The cosine, of radians."""
    return _core.apply(operation("cos"), x)


def tan(x: ArrayLike) -> Array:
    """The tangent, of radians."""
    return _core.apply(operation("tan"), x)


def asin(x: ArrayLike) -> Array:
    """The inverse sine."""
    return _core.apply(operation("asin"), x)


def acos(x: ArrayLike) -> Array:
    """The inverse cosine."""
    return _core.apply(operation("acos"), x)


def atan(x: ArrayLike) -> Array:
    """The inverse tangent."""
    return _core.apply(operation("atan"), x)


def sinh(x: ArrayLike) -> Array:
    """The hyperbolic sine."""
    return _core.apply(operation("sinh"), x)


def cosh(x: ArrayLike) -> Array:
    """The hyperbolic cosine."""
    return _core.apply(operation("cosh"), x)


def tanh(x: ArrayLike) -> Array:
    """The hyperbolic tangent."""
    return _core.apply(operation("tanh"), x)


def asinh(x: ArrayLike) -> Array:
    """The inverse hyperbolic sine."""
    return _core.apply(operation("asinh"), x)


def acosh(x: ArrayLike) -> Array:
    """The inverse hyperbolic cosine."""
    return _core.apply(operation("acosh"), x)


def atanh(x: ArrayLike) -> Array:
    """The inverse hyperbolic tangent."""
    return _core.apply(operation("atanh"), x)


def erf(x: ArrayLike) -> Array:
    """The error function."""
    return _core.apply(operation("erf"), x)


def minimum(x: ArrayLike, y: ArrayLike) -> Array:
    """The lesser; NaN wins, and -0 is below +0."""
    return _core.apply(operation("minimum"), x, y)


def maximum(x: ArrayLike, y: ArrayLike) -> Array:
    """The greater; NaN wins, and +0 is above -0."""
    return _core.apply(operation("maximum"), x, y)


def atan2(y: ArrayLike, x: ArrayLike) -> Array:
    """The angle of the point (x, y)."""
    return _core.apply(operation("atan2"), y, x)


def fmod(x: ArrayLike, y: ArrayLike) -> Array:
    """The remainder with x's sign."""
    return _core.apply(operation("fmod"), x, y)


def fma(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """x * y + z, rounded once."""
    return _core.apply(operation("fma"), x, y, z)


def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike) -> Array:
    """x where the condition holds, else y."""
    return _core.apply(operation("where"), condition, x, y)


def clip(x: ArrayLike, low: ArrayLike | None = None, high: ArrayLike | None = None) -> Array:
    """x, kept between the bounds. Either may be None."""
    above = _core.apply(operation("astype"), x) if low is None else maximum(x, low)
    return above if high is None else minimum(above, high)
