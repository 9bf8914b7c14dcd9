"""Exact sums of floats, in Python's integers."""

import math

import numpy as np

UNIT = 1074  # Every float is a multiple of 2^-UNIT.


def _rounded(units, dtype):
    limits = np.finfo(dtype)
    size = abs(units)
    dropped = max(size.bit_length() - limits.nmant - 1, UNIT + limits.minexp - limits.nmant)
    kept, rest = divmod(size, 1 << dropped)
    kept += 2 * rest + kept % 2 > 1 << dropped
    is_finite = kept.bit_length() + dropped - UNIT <= limits.maxexp
    value = math.ldexp(kept, dropped - UNIT) if is_finite else math.inf
    return limits.dtype.type(-value if units < 0 else value)


def _units(values):
    ratios = (float(value).as_integer_ratio() for value in values)
    return sum((above << UNIT) // below for above, below in ratios)


def exact_sum(start, addends):
    """`start`, a NumPy float, plus the addends, rounded once. If they cancel, it is unchanged."""
    special = [float(value) for value in (start, *addends) if not math.isfinite(value)]
    if special:
        return type(start)(sum(special))
    added = _units(addends)
    return _rounded(_units([start]) + added, type(start)) if added else start


def exact_scatter(start, places, addends):
    gathered = {}
    for place, addend in zip(places.ravel().tolist(), addends.ravel(), strict=True):
        gathered.setdefault(place, []).append(addend)
    result = start.copy()
    for place, values in gathered.items():
        result.flat[place] = exact_sum(start.flat[place], values)
    return result
