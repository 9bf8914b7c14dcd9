"""The maths functions: their accuracy, C's special cases, and math="fast"."""

import functools
import operator

import maths_oracle as oracle
import numpy as np
import pytest
from support import FLOAT_TYPES, assert_same

import seengpu as sg

each_function = pytest.mark.parametrize("name", oracle.LIMITS)
each_float = pytest.mark.parametrize("dtype", FLOAT_TYPES)


def on_arrays(name, *arguments):
    function = operator.pow if name == "pow" else getattr(sg, name)
    return np.asarray(function(*map(sg.upload, arguments)))


def in_kernel(expression, *arguments, element="Float", math=None):
    """The expression in `x` and `y`, for each element of the arguments."""
    module = sg.compile(
        f"""@compute
        fun apply(xs: Buffer<{element}>, ys: Buffer<{element}>, out: Buffer<{element}>) {{
            let i = global_invocation_id.x
            let x = xs[i]
            let y = ys[i]
            out[i] = {expression}
        }}""",
        math=math,
    )
    out = sg.zeros(arguments[0].shape, dtype=arguments[0].dtype)
    module.apply(sg.upload(arguments[0]), sg.upload(arguments[-1]), out)
    return np.asarray(out)


def call_of(name):
    return f"{name}(x, y)" if name in oracle.BINARY else f"{name}(x)"


def assert_within_limit(name, arguments, actual, true):
    errors = oracle.ulp_errors(actual, true)
    worst = errors.argmax()
    assert errors[worst] <= oracle.LIMITS[name], (
        f"{name}{tuple(x[worst] for x in arguments)} is {actual[worst]!r}, not {true[worst]!r}"
    )


@functools.cache
def solved_by_mpmath(name, dtype):
    arguments = oracle.hard_inputs(name, dtype, 600)
    return arguments, oracle.by_mpmath(name, arguments)


@each_float
@each_function
def test_error_against_mpmath(name, dtype):
    arguments, true = solved_by_mpmath(name, dtype)
    assert_within_limit(name, arguments, on_arrays(name, *arguments), true)


@each_float
@each_function
def test_error_against_wider_floats(name, dtype, long_run):
    count = 2**20 if long_run else 2**14
    if (name, dtype) == ("erf", "float64"):
        count //= 16
    arguments = oracle.hard_inputs(name, dtype, count, seed=1)
    true = oracle.by_wider_floats(name, arguments)
    assert_within_limit(name, arguments, on_arrays(name, *arguments), true)


@each_float
@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
def test_floats_nearest_to_multiples_of_a_quarter_turn(name, dtype):
    x = (np.arange(1, 5000) * (np.pi / 2)).astype(dtype)
    assert_within_limit(name, [x], on_arrays(name, x), oracle.by_wider_floats(name, [x]))


@each_float
@each_function
def test_special_cases_are_those_of_c(name, dtype):
    edges = oracle.edge_floats(dtype)
    arguments = oracle.all_pairs(edges) if name in oracle.BINARY else [edges]
    actual, expected = on_arrays(name, *arguments), oracle.by_c(name, arguments)
    is_special = np.any([(x == 0) | ~np.isfinite(x) for x in [*arguments, expected]], axis=0)
    is_ordinary = np.all([(x != 0) & np.isfinite(x) for x in [*arguments, actual]], axis=0)
    is_special &= ~(is_ordinary & (expected == 0))  # C libraries differ on when a result underflows
    if name == "atan2":  # C leaves the last bit of pi open, so the next test has these
        is_special &= ~(abs(expected) > 0.5)
    assert_same(actual[is_special], expected[is_special])
    others = [x[~is_special] for x in arguments]
    assert_within_limit(name, others, actual[~is_special], oracle.by_wider_floats(name, others))


@each_float
def test_axes_and_diagonals_give_the_nearest_angles(dtype):
    y, x = oracle.all_pairs(np.array([0.0, -0.0, 3, -3, np.inf, -np.inf], dtype))
    assert_same(on_arrays("atan2", y, x), oracle.by_wider_floats("atan2", [y, x]).astype(dtype))
    ends = np.array([-1, 1], dtype)
    assert_same(on_arrays("asin", ends), np.array([-np.pi / 2, np.pi / 2], dtype))
    assert_same(on_arrays("acos", ends), np.array([np.pi, 0], dtype))


@each_float
def test_results_that_a_float_holds_are_exact(dtype):
    info = np.finfo(dtype)
    exponents = np.arange(info.minexp - info.nmant, info.maxexp)
    powers = np.ldexp(np.ones(1, dtype), exponents)
    exponents = exponents.astype(dtype)
    assert_same(on_arrays("exp2", exponents), powers)
    assert_same(on_arrays("log2", powers), exponents)
    assert_same(on_arrays("pow", np.full_like(exponents, 2), exponents), powers)

    tens = range(11 if dtype == "float32" else 23)
    assert_same(on_arrays("log10", np.array([10.0**k for k in tens], dtype)), np.array(tens, dtype))

    rows = [(x, y, x**y) for x in range(-300, 300) for y in range(40)]
    x, y, whole = np.array([row for row in rows if abs(row[2]) < 2**info.nmant], dtype).T
    assert_same(on_arrays("pow", x, y), whole)


@each_float
def test_power_of_one_half_is_the_square_root(dtype):
    x = oracle.random_patterns(np.random.default_rng(2), dtype, 4096)
    x = np.concatenate([x[~np.isnan(x)], np.array([-0.0, -np.inf], dtype)])
    assert_same(sg.upload(x) ** 0.5, sg.sqrt(sg.upload(x)))


@each_float
@each_function
def test_kernels_and_arrays_agree(name, dtype):
    arguments, _ = solved_by_mpmath(name, dtype)
    assert_same(in_kernel(call_of(name), *arguments), on_arrays(name, *arguments))


def test_vectors_are_taken_a_component_at_a_time():
    x, y = np.random.default_rng(3).uniform(0, 9, (2, 50, 3)).astype("float32")
    actual = in_kernel("pow(x, y) * exp(-x) + atan(y, 2.0)", x, y, element="Vec3")
    angles = on_arrays("atan2", y, np.full_like(y, 2))
    assert_same(actual, on_arrays("pow", x, y) * on_arrays("exp", -x) + angles)


@each_float
@pytest.mark.parametrize(
    ("name", "values"),
    [("sin", [1e22]), ("exp", [-100.0]), ("log", [1e-40]), ("tanh", [100.0]), ("pow", [-2.5, 3.0])],
)
def test_constant_arguments_give_the_same_bits(name, values, dtype):
    arguments = [np.array([value], dtype) for value in values]
    call = f"{name}({', '.join(map(repr, values))})"
    assert_same(in_kernel(call, *arguments), on_arrays(name, *arguments))


@each_float
@each_function
def test_fast_maths_is_close(name, dtype):
    low, high = (1.1, 3) if name == "acosh" else (0.05, 0.95)
    x, y = np.random.default_rng(4).uniform(low, high, (2, 500)).astype(dtype)
    arguments = [x, y] if name in oracle.BINARY else [x * 3 if name in ("exp", "sin") else x]
    with sg.using(math="fast"):
        actual = on_arrays(name, *arguments)
    # Vulkan promises no more than this of a device's own sin and cos.
    tolerance = 2**-11 if dtype == "float32" else 1e-13
    np.testing.assert_allclose(actual, oracle.by_c(name, arguments), tolerance, tolerance)


@pytest.mark.once
def test_fast_maths_uses_the_devices_own_functions_only_where_asked():
    x = np.linspace(0.1, 3, 4096, dtype="float32")
    expression = "sin(x) + exp(x) + log(x) + pow(x, y)"
    exact = in_kernel(expression, x)
    with sg.using(backend="gpu"):
        fast = in_kernel(expression, x, math="fast")
        assert_same(in_kernel(expression, x), exact)
    assert (fast != exact).any()
    np.testing.assert_allclose(fast, exact, rtol=1e-3, atol=1e-3)
