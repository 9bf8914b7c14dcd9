"""Every array operation and cast gives the same bits on the GPU as on the CPU."""

import functools
import itertools

import maths_oracle as oracle
import numpy as np
import pytest
from support import ALL_TYPES, FLOAT_TYPES, NUMBER_TYPES, bits

import seengpu as sg
from seengpu import _core

pytestmark = pytest.mark.once

BITWISE = ["bitwise_and", "bitwise_or", "bitwise_xor", "invert"]
SHIFTS = ["left_shift", "right_shift", "logical_right_shift"]
COMPARISONS = ["equal", "not_equal", "less", "less_equal", "greater", "greater_equal"]
TERNARY = ["where", "fma"]
BINARY = [
    *("add", "subtract", "multiply", "divide", "floor_divide", "remainder", "fmod", "power"),
    *("float_power", "minimum", "maximum", "atan2", "bitwise_and", "bitwise_or", "bitwise_xor"),
    *("copysign", "nextafter", "hypot", "logaddexp", "logaddexp2", "heaviside", "fmin", "fmax"),
    *("gcd", "lcm", "logical_and", "logical_or", "logical_xor", "standard_floor_divide"),
    *SHIFTS,
    *COMPARISONS,
]
REFUSE_BOOL = ["subtract", "negative", "positive", "sign"]

# These convert integers to floats first. Casts have their own test, so quick runs skip that.
OF_FLOATS = [*oracle.LIMITS, "sqrt", "fma", "float_power", "isnan", "isinf", "isfinite"]
OF_FLOATS += ["fabs", "rint", "cbrt", "radians", "degrees", "spacing", "signbit", "copysign"]
OF_FLOATS += ["nextafter", "hypot", "logaddexp", "logaddexp2", "heaviside"]

LONG_BATCH, LONG_BATCHES, QUICK_BATCH = 2**21, 8, 4096


def types_taken_by(name):
    types = NUMBER_TYPES if name in REFUSE_BOOL else ALL_TYPES
    return [
        t for t in types if t not in FLOAT_TYPES or name not in [*BITWISE, *SHIFTS, "gcd", "lcm"]
    ]


def edge_values(dtype):
    if dtype in FLOAT_TYPES:
        return oracle.edge_floats(dtype)
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    # Shift counts, and ties in the conversions to floats.
    values = [0, 1, 2, 3, 7, 8, 15, 16, 31, 32, 33, 63, 64, 2**24 + 1, 2**53 + 1, 2**60 + 2**36 + 1]
    values += [-value for value in values] + [low, low + 1, high // 2 + 1, high - 1, high]
    return np.array(sorted({value for value in values if low <= value <= high}), dtype)


def random_values(rng, dtype, count):
    """Bit patterns, numbers of everyday size and edge values, shuffled."""
    patterns = oracle.random_patterns(rng, dtype, count)
    if dtype in FLOAT_TYPES:
        everyday = rng.standard_normal(count) * 4.0 ** rng.integers(-2, 5, count)
        tiny = rng.standard_normal(count) * 2.0 ** rng.integers(-8, 30, count)
        other = np.where(rng.random(count) < 0.5, np.round(everyday), tiny * np.finfo(dtype).tiny)
    else:
        everyday = rng.integers(-70, 70, count)
        other = patterns >> rng.integers(0, 8 * patterns.itemsize, count).astype(dtype)
    kinds = [patterns, everyday.astype(dtype), other.astype(dtype)]
    kinds.append(rng.choice(edge_values(dtype), count))
    return np.choose(rng.choice(4, count, p=[0.4, 0.35, 0.2, 0.05]), kinds)


@functools.lru_cache(LONG_BATCHES)
def inputs(dtype, count, seed):
    """Three operands, which start with every pair of edge values."""
    rng = np.random.default_rng(seed)
    if dtype == "bool":
        return list(rng.random((3, count)) < 0.5)
    operands = [random_values(rng, dtype, count) for _ in range(3)]
    for operand, edges in zip(operands, oracle.all_pairs(edge_values(dtype)), strict=False):
        operand[: len(edges)] = edges
    return operands


def batches(dtype, long_run):
    if long_run:
        return (inputs(dtype, LONG_BATCH, seed) for seed in range(LONG_BATCHES))
    return [inputs(dtype, QUICK_BATCH, 0)]


def run_on(backend, function, operands):
    with sg.using(backend=backend):
        return np.asarray(function(*map(sg.upload, operands)))


def assert_back_ends_agree(function, operands):
    cpu, gpu = (run_on(backend, function, operands) for backend in ("cpu", "gpu"))
    assert cpu.dtype == gpu.dtype
    differs = bits(cpu) != bits(gpu)
    at = np.flatnonzero(differs)[:5]
    assert not at.size, (
        f"{differs.sum()} differ: {[x[at] for x in operands]} gave {gpu[at]!r}, not {cpu[at]!r}"
    )


def pytest_generate_tests(metafunc):
    # The names come from the core's own table, so a new operation is tested at once.
    if metafunc.function is test_operation:
        is_long = metafunc.config.getoption("--long")
        cases = [
            (name, dtype)
            for dtype, name in itertools.product(ALL_TYPES, _core.operations())
            if dtype in types_taken_by(name)
            and (is_long or name not in OF_FLOATS or dtype in FLOAT_TYPES)
        ]
        metafunc.parametrize(("name", "dtype"), cases)


def test_operation(name, dtype, long_run):
    count = 3 if name in TERNARY else 2 if name in BINARY else 1
    function = functools.partial(_core.apply, _core.operations()[name])
    for operands in batches(dtype, long_run):
        assert_back_ends_agree(function, operands[:count])


@pytest.mark.parametrize(("source", "target"), list(itertools.permutations(ALL_TYPES, 2)))
def test_cast(source, target, long_run):
    for operands in batches(source, long_run):
        assert_back_ends_agree(lambda x: x.astype(target), operands[:1])


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
@pytest.mark.parametrize("name", oracle.LIMITS)
def test_maths_function_where_it_is_hard(name, dtype, long_run):
    function = sg.Array.__pow__ if name == "pow" else getattr(sg, name)
    arguments = oracle.hard_inputs(name, dtype, LONG_BATCH if long_run else QUICK_BATCH)
    assert_back_ends_agree(function, arguments)
