"""Central differences in float64, as the oracle for gradients."""

import numpy

import seengpu as sg
import seengpu.numpy as np


def like(rng, values):
    """Random values of the same shape and kind."""
    found = rng.standard_normal(numpy.shape(values))
    return found + 1j * rng.standard_normal(found.shape) if numpy.iscomplexobj(values) else found


def float_arrays_in(result):
    if isinstance(result, tuple | list):
        return [array for part in result for array in float_arrays_in(part)]
    return [result] if hasattr(result, "dtype") and result.dtype.kind in "fc" else []


def weighed(result, module=np):
    """One number that depends on every finite float of a result, each in its own way."""
    rng, total = numpy.random.default_rng(1), module.zeros(())
    for array in float_arrays_in(result):
        terms = module.real(array * like(rng, numpy.zeros(array.shape, array.dtype)))
        total = total + module.where(module.isfinite(terms), terms, 0).sum()
    return total


def central_difference(f, points, directions, step):
    def value(by):
        return float(f(*(x + by * d for x, d in zip(points, directions, strict=True))))

    return (value(step) - value(-step)) / (2 * step)


def on_cpu(f):
    """`f` of NumPy's arrays, with no gradient being taken."""

    def plain(*points):
        with sg.using(backend="cpu"):
            return float(f(*map(np.array, points)))

    return plain


def assert_gradient(f, points, oracle=None, tolerance=2e-6, seed=0):
    """Compares the slope along a random direction, for each argument by itself.

    A step may cross a kink, so a shorter one has a second try.
    """
    rng, oracle = numpy.random.default_rng(seed), oracle or on_cpu(f)
    gradients = sg.grad(f, tuple(range(len(points))))(*map(np.array, points))
    for position, (point, gradient) in enumerate(zip(points, gradients, strict=True)):
        assert (gradient.shape, gradient.dtype) == (numpy.shape(point), numpy.asarray(point).dtype)
        directions = [like(rng, x) * (i == position) for i, x in enumerate(points)]
        terms = numpy.real(numpy.asarray(gradient) * directions[position])
        allowed = tolerance * (1 + numpy.abs(terms).sum())
        slopes = (central_difference(oracle, points, directions, h) for h in (1e-6, 2e-8))
        errors = (abs(slope - terms.sum()) for slope in slopes)
        assert any(error <= allowed for error in errors), (
            f"argument {position}: the slope is {terms.sum()}, and by differences "
            f"{central_difference(oracle, points, directions, 1e-6)}"
        )


def assert_second_gradient(f, points, tolerance=1e-5):
    """The gradient of a number that is made from the gradient."""
    first = sg.grad(f, tuple(range(len(points))))
    assert_gradient(lambda *xs: weighed(first(*xs)), points, tolerance=tolerance)
