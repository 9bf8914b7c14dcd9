"""The arithmetic of kernels, on NumPy arrays, where it is not simply NumPy's."""

from fractions import Fraction

import numpy as np

import seengpu as sg


def as_unsigned(a):
    return a.view(f"u{a.itemsize}")


def each(function, dtype, *operands):
    """Applies a function to Python's own numbers, and wraps integers into `dtype`."""
    results = np.frompyfunc(function, len(operands), 1)(*(a.astype(object) for a in operands))
    if dtype.kind == "f":
        return results.astype(dtype)
    return (results % 2**64).astype(np.uint64).astype(dtype)


def cast(a, dtype):
    if a.dtype.kind != "f" or dtype.kind not in "iu":
        return a.astype(dtype)
    limits = np.iinfo(dtype)
    is_low, is_high = a <= float(limits.min), a >= float(limits.max + 1)
    inside = np.where(is_low | is_high | np.isnan(a), 0, a).astype(dtype)
    return np.where(is_low, dtype.type(limits.min), np.where(is_high, limits.max, inside))


def divide(a, b):
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


def minimum(a, b):
    return np.where(a == b, np.where(np.signbit(a), a, b), np.minimum(a, b))


def maximum(a, b):
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


def _shift_count(a, count):
    return np.where((count < 0) | (count > 64), 64, count).astype(a.dtype)


def shift_left(a, count):
    return a << _shift_count(a, count)


def shift_right(a, count):
    return a >> _shift_count(a, count)


def _on_digits(function):
    """Makes an operation from a function of a string of binary digits."""
    return lambda a: each(
        lambda bits: function(f"{bits:0{8 * a.itemsize}b}"), a.dtype, as_unsigned(a)
    )


count_bits = _on_digits(lambda digits: digits.count("1"))
leading_zeros = _on_digits(lambda digits: len(digits) - len(digits.lstrip("0")))
trailing_zeros = _on_digits(lambda digits: len(digits) - len(digits.rstrip("0")))
reverse_bits = _on_digits(lambda digits: int(digits[::-1], 2))


def _nearest(exact, limits):
    magnitude = abs(exact)
    exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    exponent -= magnitude < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, limits.minexp) - limits.nmant)
    rounded = round(magnitude / unit) * unit
    return (float(rounded) if rounded <= float(limits.max) else np.inf) * (-1 if exact < 0 else 1)


def fma(a, b, c):
    limits = np.finfo(a.dtype)

    def fused(x, y, z):
        if not (np.isfinite(x) and np.isfinite(y)):
            return x * y + z
        if not np.isfinite(z):
            return z
        exact = Fraction(x) * Fraction(y) + Fraction(z)
        return _nearest(exact, limits) if exact else x * y + z

    return each(fused, a.dtype, a, b, c)


def library_function(name):
    """The last bits of a maths function are seengpu's to choose, so they come from one plain call
    on the CPU. What this leaves to test is that they are the same in any other setting."""

    def call(*operands):
        function = pow if name == "pow" else getattr(sg, name)
        with sg.using(backend="cpu"):
            return np.asarray(function(*map(sg.upload, operands)))

    return call


def may_be_flushed(a):
    """The least normal number counts, as it may have been rounded up from below."""
    if a.dtype.kind != "f":
        return np.zeros(a.shape, bool)
    return (a != 0) & (np.abs(a) <= np.finfo(a.dtype).tiny)


def identity(combine, dtype):
    if combine is np.multiply:
        return dtype.type(1)
    if combine is np.bitwise_and:
        return ~dtype.type(0)
    if dtype.kind == "f":
        return dtype.type({np.add: -0.0, minimum: np.inf, maximum: -np.inf}[combine])
    if combine in (minimum, maximum):
        return dtype.type(np.iinfo(dtype).max if combine is minimum else np.iinfo(dtype).min)
    return dtype.type(0)
