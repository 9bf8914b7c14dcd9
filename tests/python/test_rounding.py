"""Float operations have IEEE 754's bits, subnormals too, however a device has to be corrected."""

import maths_oracle
import numpy as np
import pytest
from generator import arithmetic
from support import FLOAT_TYPES, assert_same

import seengpu as sg

DIVISION = "division,float64_division,float64_sqrt"
FMA = "fma,float64_fma"


def compute(expression, *inputs):
    """Evaluates an expression of `a`, `b` and `c`, which are Floats."""
    names = "abc"[: len(inputs)]
    buffers = ", ".join(f"all_{name}: Buffer<Float>" for name in names)
    kernel = sg.compile(f"""
        @compute fun each({buffers}, out: Buffer<Float>) {{
            let i = global_invocation_id.x
            {"; ".join(f"let {n} = all_{n}[i]" for n in names)}
            out[i] = {expression}
        }}""").each
    out = np.empty_like(inputs[0])
    kernel(*inputs, out)
    return out


def any_floats(rng, dtype, count):
    """From the whole range; half have few digits, which makes ties and exact results."""
    size = np.dtype(dtype).itemsize
    bits = np.frombuffer(rng.bytes(count * size), f"u{size}").copy()
    dropped = rng.integers(0, np.finfo(dtype).nmant, count // 2).astype(bits.dtype)
    bits[: count // 2] = bits[: count // 2] >> dropped << dropped
    return bits.view(dtype)


@pytest.mark.parametrize("features", ["", DIVISION, f"{DIVISION},{FMA}"])
@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_quotients_and_roots_are_correctly_rounded(dtype, features, disable, backend, long_run):
    disable(features)
    rng = np.random.default_rng(1)
    a, b = (any_floats(rng, dtype, 2**24 if long_run else 2**17) for _ in range(2))
    with np.errstate(all="ignore"):
        assert_same(compute("a / b", a, b), a / b)
        assert_same(compute("sqrt(a)", a), np.sqrt(a))


def next_to_ties(divisors, count):
    """For each float32, dividends whose quotients are as near as can be to half-way cases."""
    rows = []
    for divisor in divisors:
        digits = int(abs(np.frexp(np.nan_to_num(divisor))[0]) * 2**24) | 1
        ties = np.arange(1 - count, count, 2) * pow(digits, -1, 2**25) % 2**25
        rows.append((ties * digits).astype(np.float32))
    return np.array(rows)


@pytest.mark.parametrize("features", ["", "division"])
def test_quotients_that_share_a_divisor_are_correctly_rounded(features, disable, backend, long_run):
    disable(features)
    kernel = sg.compile("""
        @compute fun divide(a: Buffer<[Float32; 16]>, b: Buffer<Float>) {
            let i = global_invocation_id.x
            let divisor = b[i]
            for k in 0..16 { a[i][k] = a[i][k] / divisor }
        }""").divide
    rng, count = np.random.default_rng(3), 2**20 if long_run else 2**13
    b = any_floats(rng, "float32", count)
    b[:6] = [0, -0.0, np.inf, np.nan, 2.0**-140, 2.0**127]
    hard = np.ldexp(next_to_ties(b, 8), rng.integers(-170, 70, (count, 8)).astype(np.int32))
    a = np.hstack([hard, any_floats(rng, "float32", 8 * count).reshape(-1, 8)])
    a[::3, -3:] = [0, -0.0, np.inf]
    quotients = a.copy()
    kernel(quotients, b)
    with np.errstate(all="ignore"):
        assert_same(quotients, a / b[:, None])


@pytest.mark.parametrize("features", ["", FMA, "subnormals", f"{FMA},subnormals"])
@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_fma_rounds_once(dtype, features, disable, backend, long_run):
    disable(features)
    rng, count = np.random.default_rng(2), 200_000 if long_run else 3000
    a, b, c = (any_floats(rng, dtype, count) for _ in range(3))
    with np.errstate(all="ignore"):
        # Two thirds of the products are in range, and meet a term near their own size.
        is_near = np.arange(count) % 3 != 0
        a, b = (np.where(is_near, np.frexp(each)[0], each) for each in (a, b))
        near = np.ldexp(np.frexp(c)[0], rng.integers(-60, 60, count))
        c = np.choose(np.arange(count) % 3, [c, -a * b, near])
        # And a third of those are moved down among the subnormals.
        shift = np.where(np.arange(count) % 9 < 3, np.finfo(dtype).minexp, 0) * is_near
        a, c = np.ldexp(a, shift), np.ldexp(c, shift)
        expected = arithmetic.fma(a, b, c)
    assert_same(compute("fma(a, b, c)", a, b, c), expected)


@pytest.mark.once
def test_float32_fma_needs_no_wider_type(disable):
    disable("fma,float64,int64")
    rng = np.random.default_rng(4)
    a, b, c = rng.standard_normal((3, 1000), np.float32)
    with sg.using(backend="gpu"):
        assert_same(compute("fma(a, b, c)", a, b, c), arithmetic.fma(a, b, c))


def test_float64_rounding_ties_to_even_and_keeps_the_sign_of_zero():
    a = np.array([0.5, 1.5, 2.5, -127.5, -0.0, -1e-10, 0.49999999999999994, 2.0**52 - 0.5, 1e300])
    for name in ["round", "trunc", "floor", "ceil"]:
        assert_same(compute(f"{name}(a)", a), getattr(np, name)(a))


def near_subnormals(rng, dtype, count):
    """Pairs whose sums, products or quotients are often subnormal, after all pairs of edges."""
    limits = np.finfo(dtype)
    bases = np.array([limits.minexp, limits.minexp // 2, 0, limits.maxexp - 40])
    exponents = rng.choice(bases, (2, count)) + rng.integers(-limits.nmant - 2, 30, (2, count))
    fractions = np.frexp(any_floats(rng, dtype, 2 * count))[0]
    pairs = np.ldexp(rng.permutation(fractions).reshape(2, count), exponents)
    return np.hstack([maths_oracle.all_pairs(maths_oracle.edge_floats(dtype)), pairs])


IN_NUMPY = {
    "a + b": np.add,
    "a - b": np.subtract,
    "a * b": np.multiply,
    "a / b": np.divide,
    "a / 4": lambda a, b: a / 4,
    "a * 2 + 1e-40": lambda a, b: a * 2 + 1e-40,
    "sqrt(a)": lambda a, b: np.sqrt(a),
    "-a": lambda a, b: -a,
    "abs(a) * b": lambda a, b: abs(a) * b,
    "floor(a) + 2 * ceil(b)": lambda a, b: np.floor(a) + 2 * np.ceil(b),
    "trunc(a) * round(b)": lambda a, b: np.trunc(a) * np.round(b),
    "Float(a * b < a - b)": lambda a, b: (a * b < a - b).astype(a.dtype),
    "if a * b < 1 { a * b } else { 1 }": lambda a, b: np.where(a * b < 1, a * b, 1),
    "if a > -1 { a } else { -1 }": lambda a, b: np.where(a > -1, a, -1),
    "Float(Float32(a))": lambda a, b: a.astype("f4").astype(a.dtype),
    "Float(Float32(a * b * 1e-40))": lambda a, b: (a * b * 1e-40).astype("f4").astype(a.dtype),
    "Float(Float64(a) * 1e30)": lambda a, b: (a.astype("f8") * 1e30).astype(a.dtype),
}


@pytest.mark.parametrize("features", ["", f"subnormals,{DIVISION}"])
@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_subnormals_are_kept(dtype, features, disable, long_run):
    disable(features)
    with np.errstate(all="ignore"):
        a, b = near_subnormals(np.random.default_rng(5), dtype, 2**22 if long_run else 2**14)
        for expression, in_numpy in IN_NUMPY.items():
            print(expression)
            assert_same(compute(expression, a, b), in_numpy(a, b))


@pytest.mark.parametrize("features", ["", f"subnormals,{DIVISION}"])
@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_a_loop_may_meet_a_rare_value_in_any_round(dtype, features, disable, long_run):
    disable(features)
    kernel = sg.compile("""
        @compute fun chains(a: Buffer<[Float; 23]>, b: Buffer<[Float; 23]>, ends: Buffer<Int>,
                            out: Buffer<Float>) {
            let i = global_invocation_id.x
            var total: Float = 0
            for k in 0..ends[i] {
                if k == 5 { continue }
                total = total * 0.5 + a[i][k] / sqrt(b[i][k])
                total -= sqrt(a[i][k] + 1e-44) * a[i][k]
            }
            out[i] = total
        }""").chains
    rng, count = np.random.default_rng(6), 2**20 if long_run else 2**12
    ends, out = rng.integers(-2, 24, count, np.int32), np.empty(count, dtype)
    with np.errstate(all="ignore"):
        rare = near_subnormals(rng, dtype, count * 23)[:, : count * 23].reshape(2, count, 23)
        a, b = np.where(rng.random(rare.shape) < 0.03, rare, rng.random(rare.shape, dtype))
        a[::2] *= np.finfo(dtype).tiny * 2.0 ** rng.integers(-9, 40, (count // 2, 1))
        expected = np.zeros(count, dtype)
        for k in set(range(23)) - {5}:
            size = np.sqrt(a[:, k] + 1e-44) * a[:, k]
            total = expected * 0.5 + a[:, k] / np.sqrt(b[:, k]) - size
            expected = np.where(k < ends, total, expected)
    kernel.launch(count, a, b, ends, out)
    assert_same(out, expected)


def fine_factors(shape, dtype, exponents, seed):
    """Each row of the first axis has a scale of its own, so that some sums are ordinary."""
    rng = np.random.default_rng(seed)
    scales = rng.choice(exponents, (shape[0], 1))
    scales = np.where(rng.random(shape) < 0.2, min(exponents), scales)
    return np.ldexp(rng.standard_normal(shape), scales).astype(dtype)


@pytest.mark.once
@pytest.mark.parametrize("features", ["", "subnormals"])
@pytest.mark.parametrize("dtype", FLOAT_TYPES)
@pytest.mark.parametrize("shape", [(5, 9, 4), (70, 40, 50), (3, 1100, 40), (40, 300, 1)])
def test_products_keep_subnormals(shape, dtype, features, disable):
    """The CPU's products are checked against an oracle in test_algorithm_bits.py."""
    disable(features)
    (m, k, n), least = shape, np.finfo(dtype).minexp
    cases = [
        ([0], [0]),
        ([0, least - 8], [30]),  # subnormal factors, and normal sums
        ([0, least // 2 - 4], [least // 2 - 4]),  # the reverse
        ([least - 8, least + 20, least + 30, least // 2], [0, 20]),  # sums near the bound
        ([least // 2], [least // 2 + 3]),  # sums that cancel to subnormals
    ]
    for left, right in cases:
        a, b = fine_factors((m, k), dtype, left, 0), fine_factors((n, k), dtype, right, 1).T
        with sg.using(backend="cpu"):
            expected = np.asarray(sg.matmul(a, b))
        assert np.count_nonzero(expected) > 0.9 * expected.size
        with sg.using(backend="gpu"):
            assert_same(sg.matmul(a, b), expected)
