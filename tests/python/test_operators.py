"""Element-wise operators against NumPy."""

import itertools
import operator

import numpy as np
import pytest
from support import ALL_TYPES, FLOAT_TYPES, INTEGER_TYPES, NUMBER_TYPES, assert_same, run_python

import seengpu as sg

ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "lt", "le", "eq", "ne"]
BITWISE = ["and_", "or_", "xor", "lshift", "rshift"]


def edge_values(dtype):
    if dtype == "bool":
        return np.array([False, True])
    if dtype in FLOAT_TYPES:
        values = [0.0, -0.0, 1, -1, 0.1, 2.5, -3.5, 7, 1e10, -1e-10, np.inf, -np.inf, np.nan]
        return np.array(values, dtype)
    limits = np.iinfo(dtype)
    values = [0, 1, 2, 3, 7, 100, -1, -2, -7, limits.bits, limits.min, limits.max, limits.max - 1]
    return np.array([v for v in values if limits.min <= v], dtype)


def all_pairs(dtype):
    a, b = np.meshgrid(edge_values(dtype), edge_values(dtype))
    return a.ravel(), b.ravel()


@pytest.fixture(autouse=True)
def quiet_numpy():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("dtype", NUMBER_TYPES)
def test_binary_operators_on_edge_values(dtype):
    a, b = all_pairs(dtype)
    x, y = sg.upload(a), sg.upload(b)
    for name in ARITHMETIC + (BITWISE if dtype in INTEGER_TYPES else []):
        apply = getattr(operator, name)
        print(name)
        assert_same(apply(x, y), apply(a, b))


def test_operators_on_bool():
    a, b = all_pairs("bool")
    for name in ["add", "mul", "and_", "or_", "xor", "lt", "ge", "eq"]:
        apply = getattr(operator, name)
        assert_same(apply(sg.upload(a), sg.upload(b)), apply(a, b))
    assert_same(~sg.upload(a), ~a)
    with pytest.raises(TypeError, match="bool"):
        sg.upload(a) - sg.upload(b)


@pytest.mark.parametrize("dtype", ["int8", "uint16", "int64", *FLOAT_TYPES])
def test_unary_functions(dtype):
    a = edge_values(dtype)
    assert_same(-sg.upload(a), -a)
    for name in ["abs", "floor", "ceil", "trunc", "round", "isnan", "isinf", "isfinite"]:
        assert_same(getattr(sg, name)(sg.upload(a)), getattr(np, name)(a))


def test_integer_powers_wrap():
    a, b = np.array([3, -3, 0, 2, 7], "int32"), np.array([30, 5, 0, 31, 1], "int32")
    assert_same(sg.upload(a) ** sg.upload(b), a**b)
    with pytest.raises(ValueError, match="negative power"):
        sg.upload(a) ** -1


def test_minimum_and_maximum_let_nan_win_and_order_zeros():
    x, y = sg.upload([np.nan, 1, -0.0, 0.0]), sg.upload([1, np.nan, 0.0, -0.0])
    assert_same(sg.minimum(x, y), [np.nan, np.nan, -0.0, -0.0])
    assert_same(sg.maximum(x, y), [np.nan, np.nan, 0.0, 0.0])


def test_a_large_array_of_subnormals_is_compared_exactly_with_any_number():
    tiny, least_normal = np.finfo("float32").smallest_subnormal, np.finfo("float32").tiny
    values = np.resize(np.float32([-least_normal, -tiny, 0, tiny, 2 * tiny, least_normal]), 1 << 18)
    x = sg.upload(values)
    for number in map(float, [least_normal, tiny, 0, -least_normal, -tiny]):
        assert_same(x < number, values < number)


def test_where_and_clip():
    a = np.arange(-3, 4, dtype="int16")
    x = sg.upload(a)
    assert_same(sg.where(x > 0, x, 0.5), np.where(a > 0, a, 0.5))
    assert_same(sg.clip(x, -1, 2), np.clip(a, -1, 2))


@pytest.mark.once
def test_promotion_is_numpys():
    for left, right in itertools.product(ALL_TYPES, ALL_TYPES):
        a, b = np.ones(1, left), np.ones(1, right)
        assert (sg.upload(a) * sg.upload(b)).dtype == (a * b).dtype
        assert (sg.upload(a) / sg.upload(b)).dtype == (a / b).dtype
    for dtype, scalar in itertools.product(ALL_TYPES, [True, 2, 2.0, np.int16(2), np.float32(2)]):
        a = np.ones(1, dtype)
        assert (sg.upload(a) * scalar).dtype == (scalar * sg.upload(a)).dtype == (a * scalar).dtype


def test_integers_compare_exactly_across_types():
    a, b = np.array([-1, 2**63 - 1, 5]), np.array([2**64 - 1, 2**63, 5], "uint64")
    assert_same(sg.upload(a) < sg.upload(b), a < b)
    assert (sg.upload([200], "uint8") < 300).tolist() == [True]


@pytest.mark.parametrize(
    ("left", "right"),
    [((3, 1), (4,)), ((2, 1, 5), (3, 1)), ((), (2, 2)), ((0, 3), (1,)), ((40, 33), (33,))],
)
def test_broadcasting(left, right):
    rng = np.random.default_rng(0)
    a, b = rng.integers(99, size=left, dtype="int32"), rng.integers(99, size=right, dtype="int32")
    assert_same(sg.upload(a) - sg.upload(b), a - b)


def test_host_arrays_and_lists_are_operands():
    x = sg.upload([1, 2])
    assert isinstance(np.array([10, 20]) + x, sg.Array)
    assert (np.array([10, 20]) - x * [2, 3]).tolist() == [8, 14]


def test_a_failed_operation_leaves_the_array_as_it_was():
    x = sg.upload([1, 2, 3], "uint8")
    with pytest.raises(ValueError, match=r"\(3,\) and \(2,\)"):
        x += sg.upload([1, 2], "uint8")
    with pytest.raises(TypeError, match=r"float64.*uint8"):
        x /= 2
    with pytest.raises(ValueError, match="300"):
        x += 300
    with pytest.raises(TypeError, match="an array or a number"):
        x += "1"
    assert x.tolist() == [1, 2, 3]


@pytest.mark.once
@pytest.mark.parametrize("simd", ["sse2", "avx2", "widest"])
def test_wide_division_by_each_method(simd):
    """Small operands go through doubles, and one divisor through its inverse."""
    script = """
import numpy as np, seengpu as sg
rng, checked = np.random.default_rng(0), 0
for dtype, widths in (("int64", (5, 33, 49, 50, 51, 63)), ("uint64", (5, 50, 51, 64))):
    least = np.iinfo(dtype).min
    for bits in widths:
        a = rng.integers(-(2**bits) if least else 0, 2**bits, 4096, dtype)
        b = rng.permutation(a) >> rng.integers(0, bits, a.size, dtype)
        b[:2048] |= 1
        with np.errstate(all="ignore"):
            a[::2] = ((a >> 1) // b * b + rng.integers(0, 2, a.size, dtype) * (b - 1))[::2]
            a[-1], b[-1] = least, -1 if least else 1
            for k in (b, *b[:20], b[-1], 0, 1, 2**bits - 1):
                assert (sg.materialize(sg.upload(a) // k) == a // k).all(), (dtype, bits, k)
                assert (sg.materialize(sg.upload(a) % k) == a % k).all(), (dtype, bits, k)
                checked += 1
print(checked)"""
    assert run_python(script, SEENGPU_TEST_SIMD=simd, SEENGPU_BACKEND="cpu") == "250"
