"""Inputs that are hard for each maths function, and errors measured against higher precision."""

import functools
import math

import mpmath
import numpy as np
from support import need_wider_floats

# The error that is promised, in units in the last place.
LIMITS = {
    name: 2 if name in ("exp", "log", "sin", "cos") else 4
    for name in [
        *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow"),
        *("sin", "cos", "tan", "asin", "acos", "atan", "atan2"),
        *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "erf"),
    ]
}
BINARY = ("pow", "atan2")


def random_patterns(rng, dtype, count):
    """Every bit pattern is as likely as any other."""
    return np.frombuffer(rng.bytes(count * np.dtype(dtype).itemsize), dtype)


def edge_floats(dtype):
    """Where C has special cases and formats change, with both signs."""
    info = np.finfo(dtype)
    whole = 2.0**info.nmant
    sizes = [0, info.smallest_subnormal, info.tiny - info.smallest_subnormal, info.tiny, info.eps]
    sizes += [0.5, 1 - info.epsneg, 1, 1 + info.eps, 1.5, 2, 2.5, 3, 100, 1000, 1e22]
    sizes += [whole - 0.5, whole + 1, 2 * whole, 2.0**31, 2.0**63, info.max, np.inf]
    return np.array([*sizes, *(-float(size) for size in sizes), np.nan], dtype)


def all_pairs(values):
    return [grid.ravel() for grid in np.meshgrid(values, values)]


@functools.cache
def near_quarter_turns(dtype):
    """For each exponent, the float that continued fractions find nearest a multiple of pi / 2."""
    info, found = np.finfo(dtype), []
    for exponent in range(-info.nmant, info.maxexp - info.nmant):
        with mpmath.workprec(1400):
            numerator, denominator = int(mpmath.ldexp(2 / mpmath.pi, exponent + 256)), 2**256
        before, digits = 1, 0
        while denominator:
            term, rest = divmod(numerator, denominator)
            if term * digits + before >= 2 ** (info.nmant + 1):
                break
            numerator, denominator = denominator, rest
            before, digits = digits, term * digits + before
        found.append(math.ldexp(digits, exponent))
    return np.array(found)


def _unary_inputs(name, dtype, rng, count):
    info = np.finfo(dtype)

    def spread(low, high):
        return rng.choice([-1, 1], count) * 2 ** rng.uniform(low, high, count)

    parts = [random_patterns(rng, dtype, count), spread(-30, 30), rng.uniform(-1.1, 1.1, count)]
    parts += [rng.uniform(-7, 7, count), spread(info.minexp - info.nmant, info.minexp + 4)]
    if name in ("sin", "cos", "tan"):
        parts += [np.round(spread(0, 24)) * (np.pi / 2), near_quarter_turns(dtype)]
    elif name in ("exp", "exp2", "expm1", "sinh", "cosh"):
        limit = info.maxexp * (1 if name == "exp2" else math.log(2))
        parts += [limit * rng.uniform(-1.25, 1.05, count), limit + rng.uniform(-1, 1, count)]
    else:
        parts += [1 + spread(-info.nmant, 0), spread(-info.nmant, 0) - 1]
    return [np.concatenate([part.astype(dtype) for part in parts])]


def _binary_inputs(name, dtype, rng, count):
    info = np.finfo(dtype)
    patterns = random_patterns(rng, dtype, 2 * count).reshape(2, -1)
    pairs = [patterns, rng.uniform(-8, 8, (2, count))]
    if name == "pow":
        pairs.append([rng.uniform(-30, 30, count), rng.integers(-30, 30, count)])
        near_one = 1 + rng.uniform(-1, 1, count) * 2 ** rng.uniform(-info.nmant, 0, count)
        for bases in abs(patterns[0]), near_one, rng.uniform(0.5, 2, count):
            # Results of every size, since the error grows with the result's logarithm.
            sizes = rng.uniform(info.minexp - info.nmant - 2, info.maxexp + 1, count)
            pairs.append([bases, sizes / np.log2(bases.astype(dtype))])
    else:
        pairs.append([patterns[0], patterns[0] * rng.uniform(-3, 3, count)])
        pairs.append(rng.uniform(-4, 4, (2, count)) * float(info.tiny))
        pairs.append([rng.uniform(-4, 4, count) * float(info.tiny), rng.uniform(-99, 99, count)])
    return [np.concatenate([pair[i].astype(dtype) for pair in pairs]) for i in range(2)]


def hard_inputs(name, dtype, count, seed=0):
    """The arguments of about `count` calls, all finite and not zero."""
    make = _binary_inputs if name in BINARY else _unary_inputs
    with np.errstate(all="ignore"):
        arguments = make(name, dtype, np.random.default_rng(seed), count // 6)
        keep = np.all([np.isfinite(x) & (x != 0) for x in arguments], axis=0)
    return [x[keep] for x in arguments]


def _as_long_double(value):
    if isinstance(value, mpmath.mpc):
        return np.longdouble("nan")
    if not mpmath.isfinite(value):
        return np.longdouble(float(value))
    fraction, exponent = mpmath.frexp(value)
    upper = float(fraction)
    digits = np.longdouble(upper) + float(fraction - upper)
    with np.errstate(over="ignore"):  # where a long double is a double
        return np.ldexp(digits, max(-5000, min(exponent, 5000)))


def by_mpmath(name, arguments):
    """True values, as long doubles."""
    others = {"pow": mpmath.power, "exp2": lambda x: 2**x, "log2": lambda x: mpmath.log(x, 2)}
    function = others.get(name) or getattr(mpmath, name)
    rows = zip(*(x.tolist() for x in arguments), strict=True)
    with mpmath.workprec(100):
        return np.array([_as_long_double(function(*map(mpmath.mpf, row))) for row in rows])


def by_c(name, arguments):
    """The C library's function, in the arguments' own type."""
    if name == "erf":
        return np.array([math.erf(x) for x in arguments[0].tolist()], arguments[0].dtype)
    with np.errstate(all="ignore"):
        return getattr(np, name)(*arguments)


def by_wider_floats(name, arguments):
    """True values to 11 more bits or better, far sooner than mpmath gives them."""
    if arguments[0].dtype == np.float32:
        return by_c(name, [x.astype(np.float64) for x in arguments])
    if name == "erf":
        return by_mpmath(name, arguments)
    return by_c(name, [x.astype(np.longdouble) for x in arguments])


def ulp_errors(actual, true):
    """In units of the true value's last place. Infinity is the number after the largest float."""
    info = np.finfo(actual.dtype)
    need_wider_floats(actual.dtype)
    past = np.ldexp(true.dtype.type(1), info.maxexp)
    with np.errstate(invalid="ignore"):
        actual, true = np.clip(actual.astype(true.dtype), -past, past), np.clip(true, -past, past)
    exponents = np.frexp(np.clip(abs(true), info.tiny, info.max))[1]
    errors = np.ldexp(abs(actual - true), info.nmant + 1 - exponents)
    errors[np.isnan(errors)] = np.inf
    errors[np.isnan(actual) & np.isnan(true)] = 0
    return errors
