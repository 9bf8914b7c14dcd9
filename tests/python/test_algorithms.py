"""cumsum, sort, argsort, histogram, bincount, dot, matmul and the filter, against NumPy."""

import numpy as np
import pytest
from algorithm_support import (
    around,
    laid_out,
    ordered_bincount,
    ordered_cumsum,
    random_values,
    samples,
    shapes_with,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from layouts import LAYOUTS
from support import ALL_TYPES, FLOAT_TYPES, INTEGER_TYPES, assert_same

import seengpu as sg


@pytest.fixture
def check(backend, long_run):
    """Runs a property on the back end. The CPU runs it on the routines, and then on the kernels
    under the checker. Lavapipe compiles for most examples, so it gets fewer."""

    def run(test, *strategies):
        forms = [({}, 150), ({"check": True}, 25)] if backend == "cpu" else [({}, 8)]
        for changes, examples in forms:
            seeded = settings(max_examples=examples * (15 if long_run else 1))
            with sg.using(**changes):
                seeded(given(st.tuples(*strategies))(lambda case: test(*case)))()

    return run


def axes_of(shape):
    return [None, *range(-len(shape), len(shape))]


def with_axis(strategy):
    return strategy.flatmap(lambda s: st.tuples(st.just(s), st.sampled_from(axes_of(s.shape))))


# The filter


def test_filter(check):
    def test(sample, share):
        keep = np.random.default_rng(sample.seed).random(sample.shape) < share
        assert_same(sample.array[laid_out(keep, sample.layout)], sample.values[keep])

    lengths = [0, 1, *around(8, 32, 128, 1024, 8192, 16384, 32768)]
    check(test, samples(shapes_with(lengths), ALL_TYPES), st.sampled_from([0.5, 0, 0.01, 0.99, 1]))


def test_filter_by_an_expression():
    values = random_values(0, 50_000, "float32", "finite")
    kept = (sg.upload(values) * 2).filter(sg.GreaterThan(0.5))
    assert_same(kept, (values * 2)[values * 2 > 0.5])


# cumsum

SUMMED_SHAPES = shapes_with([0, 1, *around(16, 32, 128, 1024, 8192, 32768)])


def test_cumsum_of_integers(check):
    def test(case):
        sample, axis = case
        assert_same(sample.array.cumsum(axis), sample.values.cumsum(axis))

    check(test, with_axis(samples(SUMMED_SHAPES, ["bool", *INTEGER_TYPES])))


def test_cumsum_of_floats_has_the_documented_order(check):
    def test(case):
        sample, axis = case
        sums = sg.cumsum(sample.array, axis)
        assert_same(sums, ordered_cumsum(sample.values, axis))
        error = np.abs(np.asarray(sums) - sample.values.cumsum(axis, np.longdouble))
        assert np.all(error <= 16 * np.finfo(sample.dtype).eps * abs(sample.values).cumsum(axis))

    check(test, with_axis(samples(SUMMED_SHAPES, FLOAT_TYPES, ["finite", "few"])))


@pytest.mark.parametrize("shape", [(100, 15), (100, 16), (40, 1025), (16384, 16), (16385, 16)])
def test_cumsum_down_columns(shape):
    values = random_values(1, shape, "float32", "finite")
    assert_same(sg.cumsum(values, axis=0), ordered_cumsum(values, axis=0))


@pytest.mark.parametrize("length", [3, 2000])
def test_cumsum_of_special_values(length):
    zeros = np.full(length, -0.0, np.float32)
    assert_same(sg.cumsum(zeros), zeros)
    values = np.ones(length, np.float32)
    values[[1, -1]] = np.inf, -np.inf
    assert_same(sg.cumsum(values), np.float32([1, *[np.inf] * (length - 2), np.nan]))


# Sorting


def assert_sorted(array, values, axis=-1):
    assert_same(sg.argsort(array, axis), np.argsort(values, axis, kind="stable"))
    assert sg.sort(array, axis).tobytes() == np.sort(values, axis, kind="stable").tobytes()


def test_sorting(check):
    def test(case):
        sample, axis = case
        assert_sorted(sample.array, sample.values, axis)
        assert sg.sort(sample.array, axis).dtype == sample.dtype

    lengths = [0, 1, *around(24, 256, 512, 4096, 8192)]
    check(test, with_axis(samples(shapes_with(lengths), ALL_TYPES)))


PATTERNS = {
    "random": lambda values: values,
    "sorted": np.sort,
    "reversed": lambda values: np.sort(values)[::-1],
    "equal": lambda values: np.full_like(values, values[0]),
    "one outlier": lambda values: np.append(np.ones_like(values[1:]), values[:1]),
    "clustered": lambda values: np.where(np.arange(values.size) % 50, values[3], values),
    "a narrow range": lambda values: (np.arange(values.size) * 7919 % 70001).astype(values.dtype),
}


@pytest.mark.once
@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "uint64", "float32", "float64"])
def test_sorting_more_than_fits_the_cache(dtype):
    for pattern in PATTERNS.values():
        values = pattern(random_values(2, 300_000, dtype))
        for threads in (1, 3):
            with sg.using(threads=threads):
                assert_sorted(values, values)


@pytest.mark.once
@pytest.mark.parametrize("lines", [2, 9])
def test_sorting_several_long_lines(lines):
    values = random_values(3, (lines, 70_000), "float64")
    with sg.using(threads=2):  # they share each of a few lines, and take many in turn
        assert_sorted(values, values)


def test_sorting_is_stable_with_nan_last():
    values = [np.nan, 0.0, -np.inf, -0.0, 0.0, np.inf, -np.nan, -1.0]
    assert sg.argsort(values).tolist() == [2, 7, 1, 3, 4, 5, 0, 6]
    assert_same(sg.sort(values), [-np.inf, -1.0, 0.0, -0.0, 0.0, np.inf, np.nan, np.nan])


# Counting

COUNTED_LENGTHS = [0, 1, *around(256, 1024, 16384, 32768)]


def assert_histogram(array, values, *arguments):
    values = values.astype(np.uint8) if values.dtype == bool else values
    try:
        with np.errstate(all="ignore"):
            expected = np.histogram(values, *arguments)
    except ValueError:  # the bins would be narrower than the type can tell
        with pytest.raises(ValueError, match="cannot cut"):
            sg.histogram(array, *arguments)
        return
    for ours, theirs in zip(sg.histogram(array, *arguments), expected, strict=True):
        assert_same(ours, theirs)


def test_histogram_of_equal_bins(check):
    def test(sample, bins, ends):
        assert_histogram(sample.array, sample.values, bins, ends)

    check(
        test,
        samples(shapes_with(COUNTED_LENGTHS), ALL_TYPES, ["finite", "few"]),
        st.sampled_from([1, 3, 10, 255, *around(2048)]),
        st.sampled_from([None, (-3, 3), (0.1, 0.7), (-1e5, 2e9), (2, 2)]),
    )


def test_histogram_of_given_edges(check):
    def test(sample, count, dtype):
        edges = np.sort(random_values(sample.seed + 1, count, dtype or sample.dtype, sample.spread))
        assert_histogram(sample.array, sample.values, edges)

    check(
        test,
        samples(shapes_with(COUNTED_LENGTHS), INTEGER_TYPES + FLOAT_TYPES, ["finite", "few"]),
        st.sampled_from([2, 3, 40, 2050]),
        st.sampled_from([None, "float64", "int32"]),
    )


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_histogram_at_the_edges(dtype):
    edges = np.histogram_bin_edges(np.zeros(1, dtype), 97, (-0.3, 1.1))
    near = [edges, np.nextafter(edges, -9), np.nextafter(edges, 9), [np.nan, np.inf, -np.inf]]
    values = np.concatenate(near).astype(dtype)
    assert_histogram(values, values, 97, (-0.3, 1.1))
    assert_histogram(values, values, [-np.inf, 0, 0, 1, np.inf])


def test_bincount(check):
    def test(sample, bins, minlength, weight_type):
        values = (np.random.default_rng(sample.seed).random(sample.shape) ** 3 * bins).astype(int)
        values = (values % (128 if sample.dtype == "int8" else 32768)).astype(sample.dtype)
        array = laid_out(values, sample.layout)
        if not weight_type:
            expected = np.bincount(values.astype(np.int64), minlength=minlength)
            assert_same(sg.bincount(array, minlength=minlength), expected)
            return
        weights = random_values(sample.seed, sample.shape, weight_type, "finite")
        totals = sg.bincount(array, laid_out(weights, sample.layout), minlength)
        assert_same(totals, ordered_bincount(values, weights, minlength))

    check(
        test,
        samples(st.tuples(st.sampled_from(COUNTED_LENGTHS)), ["bool", *INTEGER_TYPES]),
        st.sampled_from([1, 7, 300, 30000]),
        st.sampled_from([0, 5, *around(2048, 4096), 70000]),
        st.sampled_from([None, "float64", None, "float32", "int16"]),
    )


# Products. Small whole numbers make every order of a float sum exact.


def assert_product(function, shapes, dtypes, layouts=("packed", "packed")):
    spread = "few" if np.result_type(*dtypes).kind == "f" else "wide"
    a, b = (random_values(k, shapes[k], dtypes[k], spread) for k in range(2))
    with np.errstate(over="ignore"):
        expected = getattr(np, function)(a, b)
    product = getattr(sg, function)(laid_out(a, layouts[0]), laid_out(b, layouts[1]))
    if expected.ndim:
        assert (product.shape, product.dtype) == (expected.shape, expected.dtype.name)
        assert np.array_equal(product, expected)
    else:
        assert (type(product), product) == (type(expected.item()), expected.item())


TYPE_PAIRS = st.tuples(st.sampled_from(ALL_TYPES), st.sampled_from([None, *ALL_TYPES])).map(
    lambda pair: (pair[0], pair[1] or pair[0])
)
LAYOUT_PAIRS = st.tuples(st.sampled_from(LAYOUTS), st.sampled_from(LAYOUTS))


def test_matmul_of_matrices(check):
    def test(m, k, n, dtypes, layouts):
        assert_product("matmul", [(m, k), (k, n)], dtypes, layouts)

    sides = st.sampled_from([1, 2, 0, *around(6, 12, 32, 48, 128), 257])
    check(
        test, sides, st.sampled_from([1, 0, *around(8, 64), 257]), sides, TYPE_PAIRS, LAYOUT_PAIRS
    )


@pytest.mark.parametrize("function", ["matmul", "dot"])
def test_products_of_vectors_and_stacks(check, function):
    def test(before, after, k, dtypes, layouts):
        shapes = [(*before, k), (*after[:-1], k, *after[-1:])]
        assert_product(function, shapes, dtypes, layouts)

    before = st.sampled_from([(), (3,), (2, 3), (1, 3), (4, 1, 3), (2, 0)])
    after = st.sampled_from([(), (1,), (5,), (2, 5), (1, 2, 1), (4, 2, 2)])
    depths = st.sampled_from([1, 0, 5, *around(64, 128, 1024, 4096)])
    check(test, before, after, depths, TYPE_PAIRS, LAYOUT_PAIRS)


def test_tiled_products_of_stacks_in_pieces():
    assert_product("matmul", [(2, 1, 49, 1030), (2, 1030, 50)], ["int32", "int32"])


def test_the_operator_and_numbers():
    a, b = np.arange(6).reshape(3, 2), np.arange(4).reshape(2, 2)
    assert_same(sg.upload(a) @ b, a @ b)
    assert_same(a @ sg.upload(b), a @ b)
    assert_same(sg.dot(a, 2.5), a * 2.5)
    x = same = sg.upload(a)
    before = x + 0
    x @= b
    assert_same(same, a @ b)
    assert_same(before, a)


# All of them


def test_long_arrays(long_run):
    """With --long, enough for three levels of tiles, and to find a loop that lavapipe cuts."""
    values = random_values(3, (1 << 24) + 1025 if long_run else 70_000, "float32", "finite")
    x = sg.upload(values)
    assert_same(x.cumsum(), ordered_cumsum(values))
    assert_same(x.filter(sg.GreaterThan(0)), values[values > 0])
    assert_same(sg.sort(x), np.sort(values))
    assert_histogram(x, values, 3000, (-1, 1))
    signs = np.sign(values).astype(np.int64)
    assert sg.dot(signs, signs[::-1]) == signs @ signs[::-1]
    assert_same(sg.bincount(signs + 1, x), ordered_bincount(signs + 1, values))


def test_results_do_not_share_the_input():
    x = sg.upload([5])
    results = [x.cumsum(), sg.sort(x), *sg.histogram([5], x), x.filter(sg.GreaterThan(0))]
    x += 1
    assert [result.tolist() for result in results] == [[5], [5], [], [5], [5]]


def test_a_filter_or_an_array_with_no_axes_as_input():
    def kept():
        return sg.upload([3, -1, 2, 2]).filter(sg.GreaterThan(0))

    assert kept().cumsum().tolist() == [3, 5, 7]
    assert sg.sort(kept()).tolist() == [2, 2, 3]
    assert sg.bincount(kept(), kept()).tolist() == [0, 0, 4, 3]
    assert kept() @ kept() == 17
    assert [sg.cumsum(4).tolist(), sg.argsort(4).tolist()] == [[4], [0]]


MATRIX = np.ones((2, 3))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sg.cumsum(MATRIX, axis=2), IndexError, r"cumsum: axis.* 2 .* 2"),
        (lambda: sg.sort(MATRIX, axis=-3), IndexError, r"sort: axis.* -3 .* 2"),
        (lambda: sg.argsort(MATRIX, axis=0.5), TypeError, r"argsort: axis.*0\.5"),
        (lambda: sg.histogram([1], 0), ValueError, "at least 1, not 0"),
        (lambda: sg.histogram([1], 1 << 40), ValueError, "1099511627776 bins are too many"),
        (lambda: sg.histogram([1], "auto"), TypeError, "bins.*auto"),
        (lambda: sg.histogram([1], 2, (3, 1)), ValueError, r"3\.0 to 1\.0, goes down"),
        (lambda: sg.histogram([1], 2, (3,)), TypeError, "range.*two numbers"),
        (lambda: sg.histogram([1, np.inf]), ValueError, r"1\.0 to inf, is not finite"),
        (lambda: sg.histogram([1, np.nan]), ValueError, "nan to nan, is not finite"),
        (lambda: sg.histogram([1], [0, 2, 1]), ValueError, r"1\.0 follows 2\.0"),
        (lambda: sg.histogram([1], MATRIX), ValueError, r"not of shape \(2, 3\)"),
        (lambda: sg.bincount([1, -4]), ValueError, "one is -4"),
        (lambda: sg.bincount([1.5]), TypeError, "not float64"),
        (lambda: sg.bincount([[1]]), ValueError, r"shape \(1, 1\)"),
        (lambda: sg.bincount([1], [1, 2]), ValueError, r"\(1,\).*\(2,\)"),
        (lambda: sg.bincount([1], minlength=-2), ValueError, "is -2"),
        (lambda: sg.bincount([1 << 50]), ValueError, "1125899906842625 bins are too many"),
        (lambda: sg.matmul(MATRIX, MATRIX), ValueError, r"\(2, 3\) and \(2, 3\).* 3 .* 2"),
        (lambda: sg.dot([1, 2], [1, 2, 3]), ValueError, r"dot: .*\(2,\) and \(3,\)"),
        (lambda: sg.matmul(MATRIX, 2), ValueError, r"\(2, 3\) and \(\)"),
        (lambda: sg.ones((2, 1, 1)) @ sg.ones((3, 1, 1)), ValueError, r"\(2,\) and \(3,\)"),
        (lambda: sg.dot(sg.ones((1,) * 6), sg.ones((1,) * 6)), ValueError, "10 axes"),
        (lambda: sg.upload(MATRIX).__imatmul__(MATRIX.T), ValueError, r"\(2, 2\).*\(2, 3\)"),
    ],
)
def test_errors_give_the_values(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, sg.Error)
