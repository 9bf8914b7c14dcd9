"""The common, geometric, matrix and bit functions of the kernel language."""

import math

import maths_oracle as oracle
import numpy as np
import pytest
from support import FLOAT_TYPES, assert_same

import seengpu as sg

each_float = pytest.mark.parametrize("dtype", FLOAT_TYPES)
COUNT = 64


def type_of(values):
    """Rows of values are vectors, and tables are matrices: values[i, c] is a column."""
    if values.dtype.kind != "f":
        return values.dtype.name.title().replace("Ui", "UI")
    return ["Float", "Vec{}", "Mat{}"][values.ndim - 1].format(values.shape[-1])


def evaluate(expression, like, **operands):
    """The expression for each row of the operands, in an array like `like`."""
    parameters = "".join(f"all_{name}: Buffer<{type_of(x)}>, " for name, x in operands.items())
    loads = "".join(f"let {name} = all_{name}[i]\n" for name in operands)
    module = sg.compile(
        f"""@compute fun apply({parameters} out: Buffer<{type_of(like)}>) {{
            let i = global_invocation_id.x
            {loads} out[i] = {expression}
        }}"""
    )
    out = sg.zeros(like.shape, dtype=like.dtype)
    module.apply(*map(sg.upload, operands.values()), out)
    return np.asarray(out)


def assert_gives(expression, expected, **operands):
    assert_same(evaluate(expression, expected, **operands), expected)


def assert_near(expression, expected, **operands):
    tolerance = 50 * np.finfo(expected.dtype).eps
    actual = evaluate(expression, expected, **operands)
    np.testing.assert_allclose(actual, expected, tolerance, tolerance * abs(expected).max())


def normal(dtype, *shape):
    """Three operands."""
    return np.random.default_rng(0).standard_normal((3, COUNT, *shape)).astype(dtype)


def small_integers(dtype, *shape):
    """Three operands whose sums and products are exact, in any order."""
    return np.random.default_rng(1).integers(1, 20, (3, COUNT, *shape)).astype(dtype)


def whole_range(dtype):
    rng = np.random.default_rng(2)
    subnormals = rng.uniform(-2, 2, 100) * np.finfo(dtype).tiny
    parts = [oracle.edge_floats(dtype), oracle.random_patterns(rng, dtype, 1000)]
    x = np.concatenate([*parts, subnormals.astype(dtype)])
    return np.where(np.isnan(x), np.nan, x)  # NumPy warns of signalling NaNs


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


@each_float
@pytest.mark.parametrize(
    ("expression", "definition"),
    [
        ("sign(a)", lambda a, b, c: np.sign(a)),
        ("clamp(a, -0.5, abs(b))", lambda a, b, c: np.clip(a, -0.5, abs(b))),
        ("fract(a * 9)", lambda a, b, c: (a * 9) % 1),
        ("mix(a, b, c)", lambda a, b, c: a * (1 - c) + b * c),
        ("step(a, b) + step(c, c)", lambda a, b, c: (b >= a).astype(a.dtype) + 1),
        ("smoothstep(-1, 2, a)", lambda a, b, c: smoothstep(-1, 2, a)),
        ("radians(a)", lambda a, b, c: a * (math.pi / 180)),
        ("degrees(a)", lambda a, b, c: a * (180 / math.pi)),
        ("inversesqrt(abs(a))", lambda a, b, c: 1 / np.sqrt(abs(a))),
        ("mod(a, b)", lambda a, b, c: a % b),
    ],
)
def test_common_functions_on_vectors(expression, definition, dtype):
    a, b, c = normal(dtype, 2)
    assert_gives(expression, definition(a, b, c), a=a, b=b, c=c)


@each_float
def test_classification(dtype):
    x = whole_range(dtype)
    expected = (np.isnan(x) + 2 * np.isinf(x)).astype(dtype)
    assert_gives("Float(is_nan(x)) + 2 * Float(is_inf(x))", expected, x=x)


@each_float
def test_ldexp_rounds_once_and_frexp_undoes_it(dtype):
    x = whole_range(dtype)
    n = np.random.default_rng(3).integers(-2, 3, len(x), "int32") ** 11 // 7
    n += np.arange(len(x), dtype="int32") % 60 - 30
    with np.errstate(over="ignore"):
        assert_gives("ldexp(x, n)", np.ldexp(x, n), x=x, n=n)
    fractions, exponents = np.frexp(x)
    exponents[~np.isfinite(x)] = 0  # which C leaves open
    assert_gives("frexp(x)", np.stack([fractions, exponents], axis=1).astype(dtype), x=x)


@each_float
def test_modf(dtype):
    x = np.concatenate([oracle.edge_floats(dtype), 9 * normal(dtype)[0]])
    assert_gives("modf(x)", np.stack(np.modf(x), axis=1), x=x)


@each_float
def test_remainders_are_exact_over_the_whole_range(dtype):
    a, b = oracle.all_pairs(whole_range(dtype)[np.r_[:80, -20:0]])
    with np.errstate(all="ignore"):
        assert_gives("a % b", np.fmod(a, b), a=a, b=b)
        assert_gives("mod(a, b)", np.remainder(a, b), a=a, b=b)


def test_integer_sign_clamp_and_mod():
    a, b = oracle.all_pairs(np.array([-(2**31), -768, -7, -1, 1, 3, 768, 2**31 - 1], "int32"))
    assert_gives("sign(a)", np.sign(a), a=a)
    assert_gives("clamp(a, -5, 5)", np.clip(a, -5, 5), a=a)
    assert_gives("mod(a, b)", (a.astype("int64") % b).astype("int32"), a=a, b=b)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "uint32", "int64"])
@pytest.mark.parametrize(
    ("name", "of_digits"),
    [
        ("count_bits", lambda digits: digits.count("1")),
        ("leading_zeros", lambda digits: len(digits) - len(digits.lstrip("0"))),
        ("trailing_zeros", lambda digits: len(digits) - len(digits.rstrip("0"))),
        ("reverse_bits", lambda digits: int(digits[::-1], 2)),
    ],
)
def test_bit_functions(name, of_digits, dtype):
    size = np.dtype(dtype).itemsize
    patterns = oracle.random_patterns(np.random.default_rng(4), f"u{size}", COUNT).tolist()
    patterns += [0, 256**size - 1, *(1 << bit for bit in range(8 * size))]
    expected = np.array([of_digits(f"{x:0{8 * size}b}") for x in patterns], f"u{size}")
    assert_gives(f"{name}(x)", expected.view(dtype), x=np.array(patterns, f"u{size}").view(dtype))


@each_float
@pytest.mark.parametrize("size", [2, 3, 4])
def test_lengths_and_products(size, dtype):
    a, b, _ = small_integers(dtype, size)
    lengths = np.linalg.norm(a, axis=1)
    assert_gives("dot(a, b)", np.vecdot(a, b), a=a, b=b)
    assert_gives(
        "Vec2(length(a), distance(a, b))", np.c_[lengths, np.linalg.norm(a - b, axis=1)], a=a, b=b
    )
    assert_gives("normalize(a)", a / lengths[:, None], a=a)


@each_float
def test_cross_product(dtype):
    a, b, _ = small_integers(dtype, 3)
    assert_gives("cross(a, b)", np.cross(a, b), a=a, b=b)


@each_float
def test_rays_at_a_surface(dtype):
    angles = np.linspace(0, 1.5, COUNT)
    down = np.c_[np.sin(angles), -np.cos(angles)].astype(dtype)
    assert_gives("reflect(ray, Vec2(0, 1))", down * np.array([1, -1], dtype), ray=down)

    sines = 1.5 * np.sin(angles)  # Snell's law; past 1 no light gets through
    bent = np.c_[sines, -np.sqrt(abs(1 - sines**2))] * (sines <= 1)[:, None]
    assert_near("refract(ray, Vec2(0, 1), 1.5)", bent.astype(dtype), ray=down)

    a, b, c = normal(dtype, 3)
    facing = np.where(np.vecdot(b, c)[:, None] < 0, a, -a)
    assert_gives("faceforward(a, b, c)", facing, a=a, b=b, c=c)


@each_float
@pytest.mark.parametrize("size", [2, 3, 4])
def test_matrix_functions(size, dtype):
    a, b, _ = small_integers(dtype, size, size)
    assert_gives("transpose(a)", a.mT, a=a)
    assert_gives("matrixCompMult(a, b)", a * b, a=a, b=b)
    assert_gives("outer_product(a[0], b[1])", b[:, 1, :, None] * a[:, 0, None, :], a=a, b=b)
    whole = np.round(np.linalg.det(a.astype("float64"))) + 0.0
    assert_gives("determinant(a)", whole.astype(dtype), a=a)
    dominant = a + 40 * np.eye(size, dtype=dtype)
    assert_near("inverse(a)", np.linalg.inv(dominant), a=dominant)


@pytest.mark.once
@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("cross(Vec2(x), Vec2(x)).x", "expected Vec3, found Vec2"),
        ("dot(Vec2(x), Vec3(x))", "cannot combine Vec2 and Vec3"),
        ("determinant(Vec2(x))", "expected a matrix, found Vec2"),
        ("frexp(Vec2(x)).x", "expected a number, found Vec2"),
        ("sin(x > 0)", "'sin' takes numbers or vectors, not Bool"),
        ("pow(x)", "'pow' takes 2 arguments, not 1"),
        ("exp_polynomial(x)", "there is no function 'exp_polynomial'"),
    ],
)
def test_wrong_calls_are_explained(expression, message):
    x = np.ones(1, "float32")
    with pytest.raises(sg.CompileError, match=message):
        evaluate(expression, x, x=x)
