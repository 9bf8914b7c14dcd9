"""Every reduction, of all elements and along axes, against NumPy."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as nps
from layouts import pairs, small_numbers
from support import assert_same

import seengpu as sg

HAVE_IDENTITY = ["sum", "prod", "any", "all"]
EXACT = [*HAVE_IDENTITY, "min", "max", "argmin", "argmax", "mean"]

# Around a run, a piece, the shortest row for a workgroup, a slab and a block.
EDGES = [n + d for n in (16, 64, 512, 4096, 16384) for d in (-1, 0, 1)]


def assert_reduced(actual, expected, options):
    if options.get("axis") is None and not options.get("keepdims"):
        assert (type(actual), actual) == (type(expected.item()), expected)
    else:
        assert isinstance(actual, sg.Array)
        assert_same(actual, expected)


def draw_options(data, ndim, name):
    axes = st.none() | st.integers(-ndim, ndim - 1) if ndim else st.none()
    if not name.startswith("arg"):
        axes |= nps.valid_tuple_axes(ndim)
    return {"axis": data.draw(axes), "keepdims": data.draw(st.booleans())}


@pytest.mark.parametrize("name", EXACT)
@settings(max_examples=15)
@given(st.data())
def test_types_shapes_and_axes(name, data):
    shapes = nps.array_shapes(min_dims=0, min_side=int(name not in HAVE_IDENTITY), max_side=3)
    a, x = data.draw(pairs(shapes))
    if name == "prod" and a.dtype.kind == "f":  # powers of 2 multiply exactly
        a, x = np.where(a > 0, a.dtype.type(2), a.dtype.type(-1)), sg.where(x > 0, 2, -1)
        x = x.astype(a.dtype)
    options = draw_options(data, a.ndim, name)
    assert_reduced(getattr(x, name)(**options), getattr(a, name)(**options), options)


@pytest.mark.parametrize("name", ["var", "std"])
@settings(max_examples=12)
@given(pairs(nps.array_shapes(min_side=2)), st.data())
def test_spread(name, pair, data):
    a, x = pair
    options = {"axis": data.draw(st.integers(0, a.ndim - 1)), "ddof": data.draw(st.integers(0, 1))}
    actual, expected = np.asarray(getattr(x, name)(**options)), getattr(a, name)(**options)
    np.testing.assert_allclose(actual, expected, rtol=4 * np.finfo(expected.dtype).eps, strict=True)


@pytest.mark.parametrize("length", EDGES)
def test_lengths_around_each_block_size(length):
    a = small_numbers(np.random.default_rng(length), (2, length, 3), "int32")
    a[1, -1, 2] = 50
    for each, axis in [(a, 1), (a.transpose(0, 2, 1).copy(), 2), (a, (0, 1))]:
        assert_same(sg.upload(each).sum(axis), each.sum(axis))
    assert_same(sg.upload(a).argmax(1), a.argmax(1))


@pytest.mark.once
@pytest.mark.parametrize("axis", [0, 1, 2, (0, 2)])
def test_float_sums_along_axes_have_the_same_bits_everywhere(axis):
    a = np.random.default_rng(1).standard_normal((70, 3, 700)).astype("float32")
    results = []
    for place in [{"threads": 1}, {"threads": 3}, {"check": True}, {"backend": "gpu"}]:
        with sg.using(**place):
            results.append(np.asarray(sg.upload(a).sum(axis)))
        assert_same(results[-1], results[0])
    np.testing.assert_allclose(results[0], a.sum(axis, dtype="float64"), atol=1e-4)


def test_a_sum_down_columns_does_not_drift():
    tenth = float(np.float32(0.1))
    assert sg.full((10**6, 2), tenth, "float32").sum(0)[1] == pytest.approx(tenth * 10**6, rel=1e-6)
    assert sg.full(10**6, 1e8 + 0.5).var() == 0


@pytest.mark.parametrize("position", [1, 255, 256, 4095, 4096, 16383, 16384])
def test_nan_is_the_extreme(position):
    a = np.full(20_000, 3, "float32")
    a[[0, position, position + 2, -1]] = 1, np.nan, np.nan, 5
    x = sg.upload(a)
    assert math.isnan(x.max())
    assert (x.argmax(), x.argmin()) == (position, position)


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int32", "uint32", "uint64", "float32"])
def test_places_of_the_extremes_of_a_type(dtype):
    if dtype == "float32":
        edges = [-np.inf, -2, -1, -1e-45, 0, 1e-45, 1, np.inf, np.nan, -np.nan]
    else:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        edges = [low, low + 1, 0, high // 2, high // 2 + 1, high]
    a = np.random.default_rng(1).choice(np.array(edges, dtype), (200, 3, 2))
    for axis in (1, 2):
        assert_same(sg.upload(a).argmin(axis), a.argmin(axis))
        assert_same(sg.upload(a).argmax(axis), a.argmax(axis))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_negative_zero_is_below_zero(dtype):
    x = sg.upload([0.0, -0.0, -0.0], dtype)
    assert (x.argmin(), x[::-1].argmax()) == (1, 2)


def test_reductions_of_a_filter():
    x = sg.upload([5, -1, 2, 7])
    kept = x[x > 0]
    assert (kept.prod(), kept.argmax(), kept.mean(), kept.all()) == (70, 2, 14 / 3, True)


@pytest.mark.parametrize("name", ["min", "max", "argmin", "argmax", "mean", "var", "std"])
def test_nothing_has_no(name):
    x = sg.zeros((0, 3))
    for axis in (None, 0):
        with pytest.raises(ValueError, match=rf"shape \(0, 3\).*no {name} of nothing"):
            getattr(x, name)(axis)
    assert getattr(x, name)(1).shape == (0,)


def test_mistakes():
    x = sg.zeros((2, 3))
    with pytest.raises(IndexError, match="axis -3 is out of range: there are 2"):
        x.sum(-3)
    with pytest.raises(ValueError, match="axis 1 is given twice"):
        x.sum((1, -1))
    with pytest.raises(TypeError, match="axis"):
        x.argmax((0, 1))


@pytest.mark.parametrize("length", [31, 32, 49, 64, 65, 257, 1000, 2047, 2048])
def test_rows_of_every_method_and_remainder(length):
    a = np.random.default_rng(length).integers(-1000, 1000, (19, length), "int32")
    x = sg.upload(a)
    assert_same(x.sum(1), a.sum(1))
    assert_same(x.argmax(1), a.argmax(1))
    assert_same((x > 990).any(1), (a > 990).any(1))
    with sg.using(backend="cpu"):
        on_cpu = np.asarray((x.astype("float32") / 7).sum(1))
    assert_same((x.astype("float32") / 7).sum(1), on_cpu)
    np.testing.assert_allclose(on_cpu, a.sum(1) / 7, atol=0.01)
