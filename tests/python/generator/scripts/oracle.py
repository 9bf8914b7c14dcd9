"""The expected results of operations for which NumPy's own are not ours bit for bit.

The last bits of a float sum are seengpu's to choose. So it computes each one alone, from a
contiguous array, and that result is held to a bound around NumPy's. Everything that follows from
it can then be compared exactly, even across a threshold.
"""

import numpy as np

import seengpu as sg

# Between these no sum of products overflows float32, or is subnormal, which some GPUs flush.
TINY, HUGE = 1e-12, 1e12


class Unsuitable(Exception):
    """The generator should try something else."""


def require(condition):
    if not condition:
        raise Unsuitable


def _is_exact(terms):
    """Whether sums of these are the same in any order."""
    return np.all(terms * 16 % 1 == 0) and np.abs(terms).sum() * 16 < 1 << 24


def _alone(operation, *operands):
    require(all(np.all(np.abs(x) < HUGE) for x in operands))
    with sg.using(backend="cpu", cpu_tier="interpreter"):
        return np.array(operation(*map(sg.upload, operands)))


def _bounded(ours, reference, magnitude, roundings):
    """The bound holds for any order of summing, so long as `roundings * eps` is well below 1."""
    error = np.abs(ours - reference)
    assert ours.shape == reference.shape
    assert np.all(error <= roundings * np.finfo(ours.dtype).eps * magnitude), error.max()
    return ours


def _ordered(x):
    """Keys in which -0 is below +0, as it is for `min` and `max`."""
    return np.where((x == 0) & np.signbit(x), -TINY / 2, x.astype("float64"))


def _extreme(name, x, **options):
    keys = getattr(_ordered(x), name)(**options)
    return keys if "arg" in name else np.where(keys == -TINY / 2, -0.0, keys).astype(x.dtype)


def reduction(name, x, axis, keepdims):
    options = {"axis": axis, "keepdims": keepdims}
    is_float = x.dtype.kind == "f"
    if is_float and name in ("min", "max", "argmin", "argmax"):
        return _extreme(name, x, **options)
    if name not in ("mean", "var") and not (is_float and name == "sum"):
        return getattr(x, name)(**options)
    ours, wide = _alone(lambda a: getattr(a, name)(**options), x), x.astype("float64")
    assert ours.dtype == (x.dtype if is_float else "float64")
    count = x.size // ours.size
    if name == "var":
        return _bounded(ours, wide.var(**options), (wide**2).mean(**options), 4 * count + 8)
    roundings = (0 if _is_exact(wide) else count) + (name == "mean")
    reference, magnitude = (getattr(a, name)(**options) for a in (wide, np.abs(wide)))
    return _bounded(ours, reference, magnitude, roundings)


def cumsum(x, axis):
    if x.dtype.kind != "f":
        return x.cumsum(axis)
    ours, wide = _alone(lambda a: a.cumsum(axis), x), x.astype("float64")
    roundings = 0 if _is_exact(wide) else x.shape[axis]
    return _bounded(ours, wide.cumsum(axis), np.abs(wide).cumsum(axis), roundings)


def matmul(a, b):
    if np.result_type(a, b).kind != "f":
        return a @ b
    ours = _alone(sg.matmul, a, b)
    assert ours.dtype == np.result_type(a, b)
    a, b = a.astype("float64"), b.astype("float64")
    return _bounded(ours, a @ b, np.abs(a) @ np.abs(b), a.shape[-1] + 2)


def maths(name, x):
    ours, reference = _alone(getattr(sg, name), x), getattr(np, name)(x.astype("float64"))
    require(np.all((np.abs(reference) > TINY) & (np.abs(reference) < HUGE) | (x == 0)))
    return _bounded(ours, reference, np.abs(reference), 8)
