"""Every function of seengpu.numpy, on generated arrays of every type. NumPy is the oracle."""

import re
import warnings

import numpy
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy_cases import FOR_ALL_TYPES, GROUPS, expressions
from support import ALL_TYPES, INTEGER_TYPES, NUMBER_TYPES, after

import seengpu as sg
import seengpu.numpy as np

TYPES = [*ALL_TYPES, "float16", "complex64", "complex128"]
CASES = [
    *((group, dtype) for group in FOR_ALL_TYPES for dtype in TYPES),
    *(("reals", dtype) for dtype in NUMBER_TYPES),
    *(("integers", dtype) for dtype in INTEGER_TYPES),
    ("without_arrays", "int64"),
]


def variables(dtype, rows, columns, seed):
    """The values are small multiples of a half, so that their sums and products are exact."""
    dtype, rng = numpy.dtype(dtype), numpy.random.default_rng(seed)

    def values(*shape):
        whole = rng.integers(0 if dtype.kind in "bu" else -4, 2 if dtype.kind == "b" else 5, shape)
        if dtype.kind == "c":
            return (whole / 2 + 1j * rng.integers(1, 4, shape)).astype(dtype)
        return (whole / 2 if dtype.kind == "f" else whole).astype(dtype)

    arrays = {name: values(rows, columns) for name in "ab"} | {
        name: values(columns) for name in "vw"
    }
    arrays["m"] = rng.random((rows, columns)) < 0.5
    arrays["m"][0, 0] = True
    arrays["i"] = rng.integers(-columns, columns, columns)
    arrays["n"] = arrays["a"].copy()
    if dtype.kind in "fc":
        arrays["n"][0, 1] = numpy.nan
    return arrays


def outcome(expression, module, arrays):
    names = {name: module.array(values) for name, values in arrays.items()}
    try:
        return eval(expression, names | {"np": module, "after": after, "T": arrays["a"].dtype})
    except (TypeError, ValueError, IndexError) as error:
        return error


def assert_agrees(ours, theirs, coarsest):
    if isinstance(theirs, Exception):
        kind = next(k for k in (TypeError, ValueError, IndexError) if isinstance(theirs, k))
        assert isinstance(ours, kind), f"{ours!r}, where NumPy raised {theirs!r}"
    elif isinstance(theirs, tuple | list):
        assert isinstance(ours, tuple if isinstance(theirs, tuple) else list), ours
        for pair in zip(ours, theirs, strict=True):
            assert_agrees(*pair, coarsest)
    elif isinstance(theirs, numpy.ndarray | numpy.generic):
        assert isinstance(ours, np.ndarray), ours
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        is_exact = theirs.dtype.kind not in "fc"
        error = 0 if is_exact else 16 * max(float(numpy.finfo(theirs.dtype).eps), coarsest)
        if is_exact:
            numpy.testing.assert_array_equal(numpy.asarray(ours), theirs)
        else:
            numpy.testing.assert_allclose(numpy.asarray(ours), theirs, rtol=error, atol=error)
    else:
        assert ours == theirs


def disagreements(some_expressions, arrays):
    dtype = arrays["a"].dtype
    coarsest = float(numpy.finfo(dtype).eps) if dtype.kind in "fc" else 0
    for expression in some_expressions:
        with warnings.catch_warnings(action="ignore"):
            theirs = outcome(expression, numpy, arrays)
        try:
            assert_agrees(outcome(expression, np, arrays), theirs, coarsest)
        except (AssertionError, sg.Error) as error:
            yield f"{expression}: {error}"


@pytest.mark.parametrize(("group", "dtype"), CASES)
def test_a_group_of_functions_agrees_with_numpy(group, dtype, backend, long_run):
    """Shaders are slow to compile, so a short run gives each type every fifth expression there."""
    chosen = expressions(group)
    is_sampled = backend == "gpu" and not long_run and group != "without_arrays"
    if is_sampled:
        chosen = chosen[TYPES.index(dtype) % 5 :: 5]

    @settings(max_examples=20 if long_run else 2, phases=[Phase.generate])
    @given(st.integers(2, 4), st.integers(3, 6), st.integers(0, 2**32))
    def check(rows, columns, seed):
        with sg.using(fallback="strict"):
            wrong = list(disagreements(chosen, variables(dtype, rows, columns, seed)))
        assert not wrong, "\n".join(wrong)

    check()


@pytest.mark.once
def test_every_function_is_in_a_group():
    used = set(re.findall(r"\.(\w+)", "".join(GROUPS.values())))
    rows = [row for row in sg._core.signatures() if row["home"] in ("np", "np_method", "ufunc")]
    assert {row["name"] for row in rows} - used == {"load", "save"}  # which test_npy.py has
