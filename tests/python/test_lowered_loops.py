"""Lowered functions with loops, tables and NumPy's functions. The oracle is Python."""

import functools
import math
import warnings

import numpy as np
import pytest
from support import assert_same, run_python
from test_lowering import FLOATS, INTEGERS, assert_agrees, each, lowered_map

import seengpu as sg
import seengpu.numpy as snp

WEIGHTS = [1, 0.5, -2]
PRIMES = (2, 3, 5, 7, 11)
PAIRS = [(1, 2), (3, 4.5)]
GRID = np.arange(12.0).reshape(3, 4) / 8
SQUARES = range(0, 900, 3)


def escape_time(cx, cy=0.3):
    x = y = 0
    for n in range(50):
        if x * x + y * y > 4:
            return n
        x, y = x * x - y * y + cx, 2 * x * y + cy
    return 50


def collatz(v):
    steps = 0
    while v > 1:
        steps += 1
        if v % 2 == 0:
            v //= 2
            continue
        v = 3 * v + 1
    return steps


def fibonacci(v):
    a, b = 0, 1
    for _ in range(v % 60):
        a, b = b, a + b
    return a


def is_prime(v):
    for divisor in range(2, math.isqrt(abs(v)) + 1):
        if v % divisor == 0:
            break
    else:
        return v > 1
    return False


def horner(v):
    total = 0
    for weight in reversed(WEIGHTS):
        total = total * v + weight
    for i, (a, b) in enumerate(PAIRS):
        total += i * a * b
    for prime, weight in zip(PRIMES, WEIGHTS):  # noqa: B905
        total += prime * weight
    return total


def nested(v):
    total = 0.0
    for q in [1, 2, 3]:
        for j in range(v % 4, 9, 2):
            if j == q:
                break
            total += GRID[j % 3, q] + GRID[q - 1][-1]
        else:
            total -= 1
    for j in range(5, v % 7 - 4, -2):
        total += j
    return total


def first_above(v):
    is_found, found = False, -1
    for prime in PRIMES:
        if not is_found and prime > v:
            is_found, found = True, prime
    return found


def halved(v):
    while True:
        if abs(v) < 3:
            return v
        v = v / 2 if v % 2 else v // 2


def powers(v):
    total = 0
    for i in range(3):
        total += v**i + collatz(i + v % 5)
    return total


def both(v):
    return (v + 1, v * 2) if v > 0 else (0, v)


def unpacks(v):
    a, b = both(v)
    return a * b + (v in PRIMES) + (5, 6, 7)[v % 3] + len(WEIGHTS) + PRIMES[-(v % 5) - 1]


@each([collatz, fibonacci, is_prime, horner, nested, first_above, halved, powers, unpacks])
def test_loops_and_tables(f):
    assert_agrees(f, INTEGERS)


def test_a_fractal():
    points = np.linspace(-2, 1, 300).tolist()
    assert_agrees(escape_time, points)
    x = sg.upload(points)
    with sg.using(lowering="strict"):
        assert x.filter(lambda v: escape_time(v) < 5).tolist() == [
            v for v in points if escape_time(v) < 5
        ]


def test_integers_with_known_low_bits_in_loops():
    """NVIDIA's driver gets these wrong unless those bits are hidden from it."""

    def shifted(v):
        for _ in range(5, v % 3, -2):
            if v << 4 > v - v:
                return v
        return 1

    def masked(v):
        for _ in range(5, (v + 65537) % 3, -2):
            pass
        return v * (v % 2) + (v + v > 3)

    for f in (shifted, masked):
        assert_agrees(f, INTEGERS)


def test_a_changed_table_is_seen():
    table, x = [1, 2], sg.upload([0, 1])
    with sg.using(lowering="strict"):
        before = x.map(lambda v: table[v] + SQUARES[v + 200])
        table[1] = 2.5
        assert_same(x.map(lambda v: table[v] + SQUARES[v + 200]), [601, 605.5])
    assert_same(before, [601, 605])


@pytest.mark.parametrize("init", [None, 0.5])
def test_folds(init):
    def step(total, v):
        return total + collatz(abs(v))

    with sg.using(lowering="strict"):
        found = sg.upload(INTEGERS).reduce(step, init)
    assert found == functools.reduce(step, INTEGERS if init is None else [init, *INTEGERS])
    assert sg.upload([3, 2**62, 2**62, 5]).reduce(lambda t, v: t + v * PRIMES[0]) == 2**64 + 13


@each(
    [
        *(np.abs, np.sign, np.square, np.negative, np.isnan, sg.abs, snp.sign),
        lambda v: np.sqrt(abs(v)) + np.floor(v / 3) + np.rint(v / 2),
        lambda v: np.maximum(v, 2) + np.minimum(v, 0.5) + np.clip(v, -1, 7),
        lambda v: np.where(v > 1, v, 2) * 3,
    ]
)
def test_numpys_functions(f):
    for values in (INTEGERS, FLOATS):
        assert_same(lowered_map(f, values), np.array([np.asarray(f(v)) for v in values]))


def test_our_own_functions_work_lowered_or_not_and_stay_lazy():
    x = sg.upload([-1.0, 0.5, 2.0]).eval()
    with sg.using(lowering="off"):
        assert_same(x.map(lambda v: sg.exp(v) * 2), sg.exp(x) * 2)
    sg.report(clear=True)
    mapped = x.map(lambda v: sg.exp(v) * 2 + np.sqrt(v))
    assert sg.report() == []
    assert_same(mapped, sg.exp(x) * 2 + sg.sqrt(x))


def guarded(f):
    """The table makes it one of the functions that must keep Python's answers."""
    return lambda v: (PRIMES[0] - 2) + f(v)


@pytest.mark.parametrize(
    ("f", "value"),
    [
        (lambda v: (v + v) % 7, 2**62),
        (lambda v: (-v - v - v) % 7, 2**62),
        (lambda v: v * v % 7, 2**32),
        (lambda v: -v % 7, -(2**63)),
        (lambda v: abs(v) % 7, -(2**63)),
        (lambda v: v // -1 % 7, -(2**63)),
        (lambda v: 3**v % 7, 40),
        (lambda v: 2**v, -1),
        (lambda v: (v << 2) % 7, 2**61),
        (lambda v: v / 3, 2**60 + 2**7 + 1),
        (lambda v: int(v) % 7, 1e30),
        (lambda v: v % 7, np.uint64(2**63 + 1)),
        (collatz, 2**62 + 1),
    ],
)
def test_the_host_gives_what_64_bits_cannot(f, value):
    x = sg.upload(np.array([value]))
    assert x.map(guarded(f)).tolist() == [f(x.item())]
    assert "for some element it overflows an integer" in sg.report()[-1]["reason"]


@pytest.mark.parametrize(
    ("f", "value", "error"),
    [
        (lambda v: PRIMES[v], 5, IndexError),
        (lambda v: PRIMES[v], -6, IndexError),
        (lambda v: 1 // v, 0, ZeroDivisionError),
        (lambda v: 1 / v, 0.0, ZeroDivisionError),
        (lambda v: v**-1, 0.0, ZeroDivisionError),
        (lambda v: 1 >> v, -1, ValueError),
        (math.sqrt, -1, ValueError),
        (math.log, 0.0, ValueError),
        (math.exp, 1e3, OverflowError),
        (math.floor, math.nan, ValueError),
    ],
)
def test_the_host_raises_what_it_would(f, value, error):
    with pytest.raises(error):
        sg.upload([value]).map(guarded(f))
    with sg.using(lowering="strict"), pytest.raises(sg.LoweringError, match="for some element"):
        sg.upload([value]).map(guarded(f))


def test_elements_that_do_not_get_there_do_not_count():
    with sg.using(lowering="strict"):
        x = sg.upload([0, 9, 2])
        assert x.map(lambda v: PRIMES[v] // v if 0 < v < 5 else 0).tolist() == [0, 0, 2]
        assert x.filter(lambda v: v < 5).map(lambda v: PRIMES[v]).tolist() == [2, 5]


@pytest.mark.once
def test_a_spent_budget_goes_to_the_host():
    def count(v):
        n = 0
        while n < v:
            n += 1
        return n

    assert sg.upload([3, 2**20 + 5]).map(count).tolist() == [3, 2**20 + 5]
    assert sg.report()[-1]["backend"] == "host"


def test_the_result_has_the_type_that_the_host_gives():
    assert_same(sg.upload([0, 2]).map(lambda v: WEIGHTS[v]), [1, -2])
    assert_same(sg.upload([0, 1]).map(lambda v: WEIGHTS[v]), [1, 0.5])
    assert_same(sg.upload([0, 1], "float32").map(lambda v: WEIGHTS[int(v)]), np.float32([1, 0.5]))


def test_empty_arrays_and_numpys_totals_have_the_hosts_types():
    for dtype, f in [("int64", np.sqrt), ("float32", np.isnan), ("float64", escape_time)]:
        assert sg.zeros(0, dtype).map(f).dtype == dtype
    assert type(sg.upload([1, 2]).reduce(np.add)) is type(np.add(1, 2))


def test_what_only_looks_the_same_is_left_to_the_host():
    def twice(v):
        once = reversed(PRIMES)
        for _ in range(2):
            for prime in once:
                v += prime
        return v

    for f in (twice, lambda v: (np.sin(v) > 0) + (np.cos(v) > 0)):
        assert_same(sg.upload([1]).map(f), [f(1)])
        assert sg.report()[-1]["backend"] == "host"


@pytest.mark.once
def test_a_large_array_gets_one_warning():
    def f(v):
        return v.bit_length()

    x = sg.arange(10**5)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for array in (x[:10], x, x):
            array.map(f)
    (warning,) = caught
    assert "was not lowered: it uses" in str(warning.message)
    assert warning.filename == __file__


@pytest.mark.once
def test_a_newer_python_is_named_once():
    script = """
import warnings, seengpu as sg
from seengpu import _bytecode, _describe
_bytecode.IS_KNOWN_VERSION = _describe.IS_KNOWN_VERSION = False
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    results = [sg.upload([1]).map(lambda v: v + k).item() for k in range(2)]
print(results, *(w.message for w in caught))
"""
    output = run_python(script)
    assert output.startswith("[1, 2] seengpu does not know the bytecode of cpython 3.")
    assert output.count("seengpu") == 1
