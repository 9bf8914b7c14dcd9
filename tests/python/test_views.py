"""Views, indexing and assignment, against NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as nps
from layouts import indices_into, keys, pairs, small_numbers
from support import assert_same

import seengpu as sg

# Each type and layout is a kernel to compile, so most tests keep to these.
FEW_TYPES = ["int16", "float32"]
FULL_SHAPES = nps.array_shapes(min_dims=1, max_dims=3, max_side=4)


def assert_same_item(actual, expected):
    if isinstance(expected, np.ndarray):
        assert_same(actual, expected)
    else:
        assert (type(actual), actual) == (type(expected.item()), expected)


def test_a_reversed_slice():
    assert sg.arange(6)[::-2].tolist() == [5, 3, 1]
    assert sg.arange(6)[-(2**63) : 2**63 - 1 : 2**63 - 1].tolist() == [0]


@settings(max_examples=150)
@given(pairs(dtypes=FEW_TYPES), st.data())
def test_reading(pair, data):
    a, x = pair
    key = data.draw(keys(a.shape))
    assert_same_item(x[key], a[key])


@given(pairs(FULL_SHAPES), st.data())
def test_indices_of_every_type_into_every_type(pair, data):
    a, x = pair
    indices = data.draw(indices_into(len(a), 3)).astype(data.draw(st.sampled_from(["i1", "i4"])))
    indices = indices if data.draw(st.booleans()) else (indices % len(a)).astype("u8")
    assert_same(x[sg.upload(indices)], a[indices])
    x[sg.upload(indices)] = a[indices] = 1
    assert_same(x, a)


@settings(max_examples=100)
@given(pairs(dtypes=FEW_TYPES), st.data())
def test_writing(pair, data):
    a, x = pair
    key = data.draw(keys(a.shape))
    shape = np.shape(a[key])
    shape = shape[data.draw(st.integers(0, len(shape))) :]
    values = np.arange(20, 20 + np.prod(shape), dtype=a.dtype).reshape(shape)
    x[key] = a[key] = values if shape else 77
    assert_same(x, a)


@settings(max_examples=60)
@given(pairs(dtypes=["int16"]), st.data())
def test_reshape_is_a_view_when_numpys_is(pair, data):
    a, x = pair
    factors = [f for n in a.shape for f in ([2, 2] if n == 4 else [n])] + [1]
    factors = data.draw(st.permutations(factors))
    cut = data.draw(st.integers(0, len(factors)))
    shape = [int(np.prod(factors[:cut])), *factors[cut:]]
    if a.size:
        shape[data.draw(st.integers(0, len(shape) - 1))] = -1
    b, y = a.reshape(shape), x.reshape(shape)
    assert_same(y, b)
    y[...] = b[...] = 42
    assert_same(x, a)


@given(pairs(dtypes=FEW_TYPES), st.data())
def test_transpose(pair, data):
    a, x = pair
    order = data.draw(st.permutations(range(-a.ndim, 0)))
    assert_same(x.transpose(order), a.transpose(order))
    assert_same(x.transpose(*order), a.transpose(*order))
    assert_same(x.transpose(), a.T)


def step_on(library, arrays, step):
    """One write, view or lazy read. NumPy's are eager, so it shows what each must have seen."""
    kind, first, second, cut = step
    a, b = arrays[first % len(arrays)], arrays[second % len(arrays)]
    count = min(len(a[cut]), len(b))
    if kind == "view":
        arrays.append(a[cut])
    elif kind == "lazy":
        arrays.append(a[cut][:count] + b[:count])
    elif kind == "filter":
        arrays.append(a[a > 0])
    elif kind == "assign":
        a[cut][:count] = b[:count] if library is sg else b[:count].copy()
    elif kind == "update":
        a[:count] += b[:count]
    elif kind == "mask":
        a[a < 0] = first
    elif kind == "put" and len(a):
        library.put(a, b % len(a), b if library is sg else b.copy())
    elif kind == "kernel":
        (KERNELS.negate if library is sg else lambda v: np.multiply(v, -1, out=v))(a[cut])


KERNELS = sg.compile("""
    struct Inner { weight: Float64, flag: Bool }
    struct Body { id: Int16, position: Vec3, inner: Inner, turn: Mat2 }
    @compute fun negate(x: Buffer<Int32>) { x[global_invocation_id.x] *= -1 }""")
KINDS = ["view", "lazy", "filter", "assign", "update", "mask", "put", "kernel"]
STEPS = st.tuples(st.sampled_from(KINDS), st.integers(0, 9), st.integers(0, 9), st.slices(9))


@settings(max_examples=100)
@given(st.lists(STEPS, min_size=4, max_size=16))
def test_sequences_of_writes_and_lazy_reads(steps):
    expected = [small_numbers(np.random.default_rng(n), n, "int32") for n in (9, 12)]
    actual = [sg.upload(each) for each in expected]
    for step in steps:
        step_on(np, expected, step)
        step_on(sg, actual, step)
    for x, a in zip(actual, expected, strict=True):
        assert_same(x, a)


def test_an_overlapping_assignment_reads_the_old_values():
    x = sg.arange(100_000)
    x[1:] = x[:-1]
    assert_same(x, np.maximum(np.arange(100_000) - 1, 0))
    square = sg.arange(9).reshape(3, 3)
    square[...] = square.T
    assert square.tolist() == [[0, 3, 6], [1, 4, 7], [2, 5, 8]]


def test_assignment_converts_and_drops_leading_axes():
    x = sg.zeros(4, "int8")
    x[:2] = [[[1.9, -2.9]]]
    x[2:] = np.array([258, 3])
    assert x.tolist() == [1, -2, 2, 3]


@given(pairs(FULL_SHAPES, FEW_TYPES), st.data())
def test_take(pair, data):
    a, x = pair
    axis = data.draw(st.none() | st.integers(-a.ndim, a.ndim - 1))
    length = a.size if axis is None else a.shape[axis]
    indices = data.draw(indices_into(length, nps.array_shapes(min_dims=0, max_dims=2, min_side=0)))
    assert_same_item(sg.take(x, indices, axis), np.take(a, indices, axis))


@given(pairs(FULL_SHAPES, FEW_TYPES), st.data())
def test_put(pair, data):
    a, x = pair
    indices = data.draw(indices_into(a.size, st.integers(0, 9)))
    values = list(range(30, data.draw(st.integers(31, 42))))
    np.put(a, indices, values)
    sg.put(x, indices, values)
    assert_same(x, a)


@pytest.mark.parametrize("check", [False, True])
def test_the_last_of_many_repeated_indices_wins(check):
    indices = np.random.default_rng(0).integers(0, 50, 30_000)
    a, x = np.zeros(60, "int32"), sg.zeros(60, "int32")
    for position, index in enumerate(indices):
        a[index] = position
    with sg.using(check=check):
        sg.put(x, indices, sg.arange(30_000))
    assert_same(x, a)


@given(pairs(nps.array_shapes(min_side=0)))
def test_nonzero(pair):
    a, x = pair
    for actual, expected in zip(sg.nonzero(x), np.nonzero(a), strict=True):
        assert_same(actual, expected)


def test_fields_and_parts_of_structs():
    x = sg.zeros((4, 2), KERNELS.Body)
    a = np.asarray(x)
    for bodies in (a, x):
        bodies["id"] = np.arange(8).reshape(4, 2)
        bodies["position"][:, 1] = [1, 2, 3]
        bodies["inner"]["weight"][::2] = 0.5
        bodies["inner"]["flag"][3] = True
        bodies["turn"][1, 0, 1] = 7
        bodies[[0, 3], 0] = bodies[[1, 2], 1]
        bodies[2] = bodies[0, ::-1]
    assert np.array_equal(np.asarray(x), a)
    assert np.array_equal(np.asarray(x[x["id"] > 2]), a[a["id"] > 2])
    assert np.array_equal(np.asarray(x.field("inner").T.reshape(-1)), a["inner"].T.reshape(-1))
    assert x.field("position").sum() == a["position"].sum()
    x["inner"][0, 0] = {"weight": 2, "flag": True}
    assert x[0, 0]["inner"] == {"weight": 2.0, "flag": True}


@pytest.mark.parametrize("key", np.s_[True:, :False, : 2**70, -(2**70) :, :: 2**70, :: -(2**70)])
def test_a_slice_takes_any_integers_as_numpys_does(key):
    a = np.arange(6).reshape(3, 2)
    assert_same(sg.upload(a)[key], a[key])


def test_three_dots_in_a_string_are_an_ellipsis_among_other_entries():
    a = np.arange(6).reshape(2, 3)
    x = sg.upload(a)
    x["...", 0] = 7
    a[..., 0] = 7
    assert_same(x[0, "..."], a[0, ...])
    assert_same(x[1, 2, "..."], a[1, 2, ...])


MISTAKES = [
    ("x[2]", IndexError, "index 2 is out of range: there are 2"),
    ("x[0, 0, 0]", IndexError, r"names 3 axes, and shape \(2, 3\) has 2"),
    ("x[:, [0, -4]]", IndexError, "index -4 is out of range: there are 3"),
    ("x[np.array([2**64 - 1], 'u8')]", IndexError, "index 18446744073709551615 is out"),
    ("x[[True] * 3]", IndexError, r"mask of shape \(3,\) does not match shape \(2, 3\)"),
    ("x[[0.5]]", IndexError, "float64"),
    ("x[[0, 1], [0, 1, 2]]", ValueError, r"\(2,\) and \(3,\)"),
    ("x[..., ...]", IndexError, "only one"),
    ("x[::0]", ValueError, "step cannot be 0"),
    ("x[0.5]", TypeError, "0.5"),
    ("x[0.5:]", TypeError, "a slice's bound must be an integer, not the float 0.5"),
    ("x[0, '..']", TypeError, "index must be an integer, not the string '..'"),
    ("x[0, 0.5]", TypeError, "index must be an integer, not the float 0.5"),
    ("x[0, 2**70]", ValueError, "index is too large"),
    ("x[2**63, 0]", ValueError, "index is too large"),
    ("x[1, -4]", IndexError, "index -4 is out of range: there are 3"),
    ("x[1, 3] = 0", IndexError, "index 3 is out of range: there are 3"),
    ("x[1, 2] = 300", OverflowError, "300"),
    ("sg.Array.sum([1])", TypeError, "must be an array, not a sequence of 1"),
    ("x[(None,) * 7]", ValueError, "at most 8 axes"),
    ("x['id']", TypeError, "int8 has no fields"),
    ("x[0] = [1, 2]", ValueError, r"shape \(2,\) do not fit shape \(3,\)"),
    ("x[0] = [1, 2, 300]", OverflowError, "300"),
    ("x[x > 1] = [1, 2]", ValueError, r"\(2,\) do not fit shape \(4,\)"),
    ("x[0] = 'a'", TypeError, "an array or a number"),
    ("sg.put(x, [0, 6], 9)", IndexError, "index 6 is out of range: there are 6"),
    ("sg.take(x, [0], axis=2)", IndexError, "axis 2 is out of range"),
    ("x.reshape(4, -1)", ValueError, r"6 elements of shape \(2, 3\) do not make shape \(4, -1\)"),
    ("x.reshape(-1, -1)", ValueError, "only one"),
    ("x.transpose(0, 0)", ValueError, "axis 0 is given twice"),
    ("x.transpose(1)", ValueError, "needs 2 axes, not 1"),
    ("sg.zeros(1, KERNELS.Inner).field('mass')", ValueError, "no field 'mass'; it has weight"),
]


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize(("statement", "error", "message"), MISTAKES)
def test_a_mistake_gives_the_values_and_changes_nothing(statement, error, message, is_stored):
    x = sg.arange(6, dtype="int8").reshape(2, 3)
    if is_stored:
        x.eval()
    with pytest.raises(error, match=message):
        exec(statement, globals(), {"x": x})
    assert x.tolist() == [[0, 1, 2], [3, 4, 5]]
