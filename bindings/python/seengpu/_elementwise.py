"""Element-wise functions. Each takes arrays or numbers, broadcasts them, and is lazy."""

from . import _core
from ._array import Array, operation


def abs(x: object) -> Array:
    """The magnitude."""
    return _core.apply(operation("abs"), x)


def sign(x: object) -> Array:
    """-1, 0 or 1; NaN for NaN."""
    return _core.apply(operation("sign"), x)


def sqrt(x: object) -> Array:
    """The correctly rounded square root."""
    return _core.apply(operation("sqrt"), x)


def floor(x: object) -> Array:
    """Rounds down."""
    return _core.apply(operation("floor"), x)


def ceil(x: object) -> Array:
    """Rounds up."""
    return _core.apply(operation("ceil"), x)


def trunc(x: object) -> Array:
    """Rounds toward zero."""
    return _core.apply(operation("trunc"), x)


def round(x: object) -> Array:
    """Rounds to the nearest integer, ties to even."""
    return _core.apply(operation("round"), x)


def isnan(x: object) -> Array:
    """Whether it is NaN."""
    return _core.apply(operation("isnan"), x)


def isinf(x: object) -> Array:
    """Whether it is infinite."""
    return _core.apply(operation("isinf"), x)


def isfinite(x: object) -> Array:
    """Whether it is neither NaN nor infinite."""
    return _core.apply(operation("isfinite"), x)


def exp(x: object) -> Array:
    """e to the power x."""
    return _core.apply(operation("exp"), x)


def exp2(x: object) -> Array:
    """2 to the power x."""
    return _core.apply(operation("exp2"), x)


def expm1(x: object) -> Array:
    """exp(x) - 1, accurate near 0."""
    return _core.apply(operation("expm1"), x)


def log(x: object) -> Array:
    """The natural logarithm."""
    return _core.apply(operation("log"), x)


def log2(x: object) -> Array:
    """The logarithm to base 2."""
    return _core.apply(operation("log2"), x)


def log10(x: object) -> Array:
    """The logarithm to base 10."""
    return _core.apply(operation("log10"), x)


def log1p(x: object) -> Array:
    """log(1 + x), accurate near 0."""
    return _core.apply(operation("log1p"), x)


def sin(x: object) -> Array:
    """The sine, of radians."""
    return _core.apply(operation("sin"), x)


def cos(x: object) -> Array:
    """The cosine, of radians."""
    return _core.apply(operation("cos"), x)


def tan(x: object) -> Array:
    """The tangent, of radians."""
    return _core.apply(operation("tan"), x)


def asin(x: object) -> Array:
    """The inverse sine."""
    return _core.apply(operation("asin"), x)


def acos(x: object) -> Array:
    """The inverse cosine."""
    return _core.apply(operation("acos"), x)


def atan(x: object) -> Array:
    """The inverse tangent."""
    return _core.apply(operation("atan"), x)


def sinh(x: object) -> Array:
    """The hyperbolic sine."""
    return _core.apply(operation("sinh"), x)


def cosh(x: object) -> Array:
    """The hyperbolic cosine."""
    return _core.apply(operation("cosh"), x)


def tanh(x: object) -> Array:
    """The hyperbolic tangent."""
    return _core.apply(operation("tanh"), x)


def asinh(x: object) -> Array:
    """The inverse hyperbolic sine."""
    return _core.apply(operation("asinh"), x)


def acosh(x: object) -> Array:
    """The inverse hyperbolic cosine."""
    return _core.apply(operation("acosh"), x)


def atanh(x: object) -> Array:
    """The inverse hyperbolic tangent."""
    return _core.apply(operation("atanh"), x)


def erf(x: object) -> Array:
    """The error function."""
    return _core.apply(operation("erf"), x)


def minimum(x: object, y: object) -> Array:
    """The lesser; NaN wins, and -0 is below +0."""
    return _core.apply(operation("minimum"), x, y)


def maximum(x: object, y: object) -> Array:
    """The greater; NaN wins, and +0 is above -0."""
    return _core.apply(operation("maximum"), x, y)


def atan2(y: object, x: object) -> Array:
    """The angle of the point (x, y)."""
    return _core.apply(operation("atan2"), y, x)


def fmod(x: object, y: object) -> Array:
    """The remainder with x's sign."""
    return _core.apply(operation("fmod"), x, y)


def fma(x: object, y: object, z: object) -> Array:
    """x * y + z, rounded once."""
    return _core.apply(operation("fma"), x, y, z)


def where(condition: object, x: object, y: object) -> Array:
    """x where the condition holds, else y."""
    return _core.apply(operation("where"), condition, x, y)


def clip(x: object, low: object, high: object) -> Array:
    """x, kept between the bounds. Either may be None."""
    above = _core.apply(operation("astype"), x) if low is None else maximum(x, low)
    return above if high is None else minimum(above, high)
