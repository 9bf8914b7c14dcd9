"""Python functions as kernels. The oracle is Python, calling the same function."""

import dataclasses
import functools
import itertools
import math
import operator
import os
import random
import subprocess
import sys
import types
from math import sqrt

import numpy as np
import pytest
from support import ALL_TYPES, assert_same, run_python

import seengpu as sg

INTEGERS = [*range(-13, 14), 97, -100, 255, 1000, -65536, 1_000_003]
FLOATS = [0.0, -0.0, 0.125, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, 2.675, -3.75, 7.0, 99.99, -1e3, 1e-5]
EDGES = [math.inf, -math.inf, math.nan, 1e300, -1e300, 2.0**53, 2.0**63, -(2.0**63)]
WIDE = [2**63 - 1, -(2**63), 2**53 + 1, 2**53, -(2**53) - 1, 2**62 + 12345, 10**18]

SCALE, RATE, VERBOSE = 3, 0.25, False
MEAN = np.float64(1.5)
OPTIONS = types.SimpleNamespace(gain=2.5)


@dataclasses.dataclass(slots=True)
class Limits:
    low: int = -2
    high: float = 6.5


LIMITS = Limits()


def square(v):
    return v * v


def clamp(v, low=0, high=10):
    if v < low:
        return low
    if v > high:
        return high
    return v


def blend(a, b, *, t=0.25):
    return a + t * (b - a)


def twice(f, v):
    return f(f(v))


def grade(v):
    if v >= 90:
        points = 4
    elif v >= 7:
        points = 3
    elif v > 0:
        points = 1
    else:
        points = 0
    return points * 10


def smooth(v):
    t = clamp(v / 8, high=1)
    return t * t * (3 - 2 * t)


def augmented(v):
    total = v
    total += 3
    total *= 2
    total -= v
    total //= 2
    return total


def swapped(v):
    a, b = v, 2
    c, d = 3, 4
    if a > b:
        a, b = b, a
    a, b, c, d = d, c, b, a
    return a - 2 * b + 3 * c - 4 * d


def nested(v):
    sign = 1
    if v:
        if v < 0:
            sign, v = -1, -v
        if v > 5 and not v > 100:
            return sign * 5
    return sign * v


def optional(v, offset=None):
    if offset is None:
        offset = 7
    return v + offset if offset is not None else v


def quiet(v):
    if VERBOSE:
        print(v)
    return v + 1


def matched(v):
    match v:
        case 0:
            return 10
        case 1 | 2:
            return 20
        case other if other < 0:
            return -1
        case _:
            return 30


def xorshift(v):
    v &= 0xFFFFFFFF
    v ^= (v << 13) & 0xFFFFFFFF
    v ^= v >> 17
    return v ^ ((v << 5) & 0xFFFFFFFF)


def adder(k):
    return lambda v: v + k


def divider(k):
    return lambda v: v // k * 1000 + v % k


add_five = adder(5)

ON_ANY_NUMBER = [
    lambda v: v,
    lambda v: 7,
    lambda v: v * v + 2 * v - 1,
    lambda v: -v * +v,
    lambda v: v / 3,
    lambda v: v // 3,
    lambda v: v // -4 + v // 8,
    lambda v: v % 3,
    lambda v: v % -5 + v % 16,
    lambda v: v % 2.5,
    lambda v: v // 0.75,
    lambda v: v**2,
    lambda v: 100 // v if v else -1,
    lambda v: v and 1 / v,
    lambda v: v or 42,
    lambda v: not v,
    lambda v: -3 < v <= 5,
    lambda v: 0 < v < 10 < v * 3 != 21,
    lambda v: (v > 0 and v < 5) or v == -7,
    lambda v: (v > 2 and v) or -1,
    lambda v: (v > 0) - (v < 0),
    lambda v: (v > 0) & (v < 9) | (v == -1) ^ (v < 0),
    lambda v: (v > 0) == (v > 5),
    lambda v: v if v > 0 else 0,
    lambda v: (v if v > 0 else 0) * -1,
    lambda v: v / 2 if v % 2 == 0 else 3 * v + 1,
    lambda v: v in (1, 2.5, 7),
    lambda v: v not in {0, -1},
    lambda v: v in (SCALE, -SCALE),
    lambda v: (w := v + 1) * w,
    lambda v: abs(v - 3),
    lambda v: min(v + 100, 255),
    lambda v: max(-2, min(v, 2.5), v - 50),
    lambda v: int(v) + float(v) + bool(v),
    lambda v: round(v),
    lambda v: round(v / 8, 2),
    lambda v: round(v, 2),
    lambda v: math.floor(v / 2) * 100 + math.ceil(v / 3) - math.trunc(v / 4),
    lambda v: sqrt(math.fabs(v)),
    lambda v: math.copysign(2, v) * math.pi,
    lambda v: math.fmod(v, 4),
    lambda v: math.ldexp(v, 3),
    lambda v: math.isclose(v * 0.1 * 10, v),
    lambda v: v * SCALE + RATE,
    lambda v: float(v - MEAN),
    lambda v: v * OPTIONS.gain,
    lambda v: LIMITS.low <= v < LIMITS.high,
    lambda v, k=4: v * k,
    lambda v: square(v) + square(v + 1),
    lambda v: clamp(v) + clamp(v, -5) + clamp(high=3, v=v),
    lambda v: blend(v, 10) - blend(1, v, t=0.5),
    lambda v: twice(square, v % 10) + twice(add_five, v),
    *(abs, float, operator.neg, math.floor),
    *(grade, smooth, augmented, swapped, nested, optional, quiet, matched, adder(0.5)),
]

ON_INTEGERS = [
    lambda v: (v & 12) | (v ^ 5) & ~v,
    lambda v: (v << 3) + (v >> 2) + (1 << (v & 31)),
    lambda v: v // 2 if v % 2 == 0 else 3 * v + 1,
    lambda v: v**3 + (v % 7) ** 5 + pow(v % 9, SCALE),
    lambda v: 2 ** (v % 40) + 3 ** abs(v % 9 - 4),
    lambda v: 10.0 ** (v % 16) + 3.0 ** (v % 30),
    lambda v: 10.0 ** -(v % 16),
    lambda v: v**-1 if v else 0.0,
    lambda v: math.gcd(v, 360) + math.lcm(v, 4, 6),
    lambda v: math.isqrt(abs(v)),
    lambda v: math.cbrt((v % 5 * 2 - 4) ** 3 // 8),
    *(xorshift, divider(7), divider(-3)),
]

ON_EDGES = [
    lambda v: min(v, 1.0),
    lambda v: max(1.0, v),
    lambda v: v != v or v > 1e308,
    lambda v: not v < 0,
    lambda v: 1 if v else 2,
    lambda v: math.isnan(v) + 2 * math.isinf(v) + 4 * math.isfinite(v),
    lambda v: v == 2**53 + 1 or v > 2**63 - 1,
    lambda v: min(v, math.inf) * 0.1,
    lambda v: round(v, 3),
]

ON_WIDE_INTEGERS = [
    lambda v: v % 1_000_003,
    lambda v: v // 10,
    lambda v: v == 2.0**53,
    lambda v: v < 2.0**63,
    lambda v: (v > float(v)) - (v < float(v)),
    lambda v: math.isqrt(v) if v > 0 else 0,
]

WITH_MATHS = [
    lambda v: 1 / (1 + math.exp(-v / 1e4)),
    lambda v: math.sin(v) * 2 + 5,
    lambda v: math.cos(v) if v > 0 else math.tan(v),
    lambda v: math.log(v) if v > 0 else -math.inf,
    lambda v: math.log(abs(v) + 2, 3) + math.log2(abs(v) + 1) + math.log10(abs(v) + 1),
    lambda v: math.log1p(abs(v)) + math.expm1(v % 3) + math.exp2(v % 5),
    lambda v: math.tanh(v) + math.erf(v) + math.asinh(v),
    lambda v: math.sinh(v % 4) + math.cosh(v % 4) + math.acosh(abs(v) + 1) + math.atanh(v % 1),
    lambda v: math.asin(v % 1) + math.acos(v % 1) + math.atan(abs(v)),
    lambda v: math.degrees(math.atan2(v, 2)) + math.radians(v),
    lambda v: math.hypot(v * 1e200, 3e200, 4),
    lambda v: abs(v) ** 0.5 + abs(v) ** 1.7 + math.pow(1.5, v % 8),
    math.cbrt,
]


def each(functions):
    ids = [
        f"{f.__name__}-{getattr(f, '__code__', None) and f.__code__.co_firstlineno}"
        for f in functions
    ]
    return pytest.mark.parametrize("f", functions, ids=ids)


def lowered_map(f, *columns):
    with sg.using(lowering="strict"):
        return sg.materialize(sg.map(f, *(sg.upload(column) for column in columns)))


def assert_agrees(f, values):
    assert_same(lowered_map(f, values), [f(v) for v in values])


@each(ON_ANY_NUMBER)
def test_ordinary_functions(f):
    assert_agrees(f, INTEGERS)
    assert_agrees(f, FLOATS)


@each(ON_INTEGERS)
def test_functions_of_integers(f):
    assert_agrees(f, INTEGERS)


@each(ON_EDGES)
def test_infinities_and_nan(f):
    assert_agrees(f, FLOATS + EDGES)


@each(ON_WIDE_INTEGERS)
def test_integers_that_no_float_holds(f):
    assert_agrees(f, INTEGERS + WIDE)


@each(WITH_MATHS)
def test_maths_functions(f):
    values = FLOATS + [float(v) for v in INTEGERS]
    np.testing.assert_allclose(lowered_map(f, values), [f(v) for v in values], rtol=4e-15)


def test_rounding_to_digits():
    rng = random.Random(1)
    values = [rng.randrange(-(10**6), 10**6) / 1000 for _ in range(3000)]
    assert_agrees(lambda v: round(v, 2), values + [v * 1e11 for v in values])


def test_division_of_integers_of_every_size():
    rng = random.Random(2)
    for bits in (8, 32, 51, 52, 53, 54, 63):
        a = [rng.randrange(-(2**bits) + 1, 2**bits) for _ in range(256)]
        b = [rng.choice((1, -1)) * rng.randrange(1, 2 ** rng.randint(1, bits)) for _ in a]
        a[::2] = [int(x / y * 0.5) * y - rng.randrange(2) for x, y in zip(a, b, strict=True)][::2]
        for f in (operator.floordiv, operator.mod):
            assert_same(lowered_map(f, a, b), list(map(f, a, b)))
            for k in b[:8]:
                assert_agrees(lambda v, f=f, k=k: f(v, k), a)


def random_expression(rng, depth):
    if not depth:
        return rng.choice(["a", "b", "a", "b", "k", "0", "1", "-2", "0.5", "True"])
    form = rng.choice(
        [
            *("{} + {}", "{} - {}", "{} * {}", "{} // 3", "{} % 4", "{} / 2", "-{}", "abs({})"),
            *("{} and {}", "{} or {}", "not {}", "{} if {} else {}", "min({}, {})", "max({}, {})"),
            *("{} < {}", "{} == {}", "{} <= {} != {}", "clamp({}, {})", "int({})"),
        ]
    )
    return f"({form.format(*(random_expression(rng, depth - 1) for _ in range(3)))})"


def test_random_functions(backend, long_run):
    rng = random.Random(3)
    a, b = zip(*itertools.product([-3, 0, 1, 2, 8], [-1.5, 0.0, 1.0, 2.0]), strict=True)
    for _ in range((200 if backend == "cpu" else 15) * (20 if long_run else 1)):
        parts = [random_expression(rng, rng.randint(1, 3)) for _ in range(7)]
        source = "def f(a, b):\n if {}:\n  a = {}\n  if {}: return {}\n elif {}: b = {}\n return {}"
        names = {"k": 3, "clamp": clamp}
        exec(source.format(*parts), names)
        assert lowered_map(names["f"], a, b).tolist() == list(map(names["f"], a, b)), parts


@pytest.mark.parametrize("dtype", ALL_TYPES)
@pytest.mark.parametrize("mode", ["strict", "off"])
def test_functions_see_64_bits_and_keep_float32(dtype, mode):
    x = sg.upload([0, 1, 120], dtype)
    values, real = x.tolist(), "float32" if dtype == "float32" else "float64"
    with sg.using(lowering=mode):
        assert_same(x.map(lambda v: int(v) * 1000 - 5), [int(v) * 1000 - 5 for v in values])
        assert_same(
            x.map(lambda v: v + 1e9 + 0.1 - 1e9),
            np.array([v + 1e9 + 0.1 - 1e9 for v in values], real),
        )
        assert_same(x.filter(lambda v: v), np.array(values[1:], dtype))
        assert x.reduce(lambda a, b: a + b, 1000) == sum(values, 1000)
        assert x.reduce(min, 1000) == 0


@pytest.mark.parametrize("mode", ["strict", "off"])
def test_a_narrow_type_does_not_wrap(mode):
    with sg.using(lowering=mode):
        assert_same(sg.upload([200], "uint8").map(lambda v: min(v + 100, 255)), [255])


@pytest.mark.parametrize("mode", ["strict", "off"])
def test_zip_broadcasts(mode):
    column, row = np.array([[1], [2]], np.float32), np.array([10, 20, 30], np.uint8)
    with sg.using(lowering=mode):
        x, y = sg.upload(column), sg.upload(row)
        assert_same(sg.map(lambda a, b: a + b, x, y), column + row)
        assert_same(sg.map(lambda a, b, c: a * b > c, x, y, y), column * row > row)
        assert_same(sg.map(max, y.filter(sg.GreaterThan(10)), sg.upload([25, 25])), [25, 30])
        with pytest.raises(ValueError, match=r"\(3,\).*\(2,\)"):
            sg.map(max, y, sg.zeros(2))
        with pytest.raises(TypeError, match="at least one array"):
            sg.map(abs)
        with pytest.raises(TypeError, match="takes one array, not 2"):
            sg.map(sg.Square, x, y)


@pytest.mark.parametrize("mode", ["strict", "off"])
def test_in_place_and_empty(mode):
    with sg.using(lowering=mode):
        x = sg.upload([1, 2, 3], "int16")
        before = x.map(lambda v: v)
        assert_same(x.map_inplace(lambda v: v * v), np.array([1, 4, 9], np.int16))
        assert before.tolist() == [1, 2, 3]
        with pytest.raises(TypeError, match="cannot be put in place"):
            x.map_inplace(lambda v: v / 2)
        nothing = sg.zeros(0)
        assert nothing.map(square).filter(square).tolist() == []
        assert (nothing.reduce(blend, 5), nothing.reduce(max, 5)) == (5, 5)
        with pytest.raises(ValueError, match="empty"):
            nothing.reduce(blend)


def test_a_chain_is_one_launch_and_the_report_names_its_functions():
    x = sg.arange(1000).eval()
    sg.report(clear=True)
    total = x.map(square).filter(grade).reduce(operator.add)
    assert total == sum(v * v for v in range(1000))
    (row,) = sg.report()
    assert (row["op"], row["backend"] != "host") == ("sum", True)
    for name in (f"square (line {square.__code__.co_firstlineno})", "grade", "+"):
        assert f"lowered {name}" in row["reason"]
    x.sum()
    assert "lowered" not in sg.report()[-1]["reason"]


def test_a_changed_capture_is_seen_and_compiles_nothing():
    x, k = sg.upload([10]), 1
    results = [x.map(lambda v: v + k).eval()]
    before = sg._core.counters()
    for k in (2, -3, 2**60):
        results.append(x.map(lambda v: v + k))  # noqa: B023
    assert [y.item() for y in results] == [11, 12, 7, 2**60 + 10]
    assert sg._core.counters()["programs"] == before["programs"]


def test_a_replaced_helper_default_or_built_in_is_seen():
    names = {"helper": square}
    f = eval("lambda v, k=1: abs(helper(v)) + k", names)
    x = sg.upload([-3])
    assert x.map(f).item() == 10
    names["helper"] = add_five
    assert x.map(f).item() == 3
    f.__defaults__ = (0.5,)
    assert x.map(f).item() == 2.5
    names["abs"] = operator.neg
    assert x.map(f).item() == -1.5


def test_long_chains_of_heavy_functions_stay_within_a_kernel():
    f = eval("lambda v: " + " + ".join(f"v ** 0.{i}1 / 20" for i in range(20)))
    with sg.using(lowering="strict", backend="cpu"):
        x = sg.upload([2.0])
        for _ in range(60):
            x = x.map(f)
        assert x.item() == pytest.approx(functools.reduce(lambda v, _: f(v), range(60), 2.0))


@pytest.mark.once
def test_the_checker_sees_only_what_python_would_run():
    x = sg.upload([0, 5])
    with sg.using(check=True, lowering="strict"):
        assert x.map(lambda v: v and 10 // v + 10 % v).tolist() == [0, 2]
        assert x.filter(bool).map(lambda v: 10 // v).sum() == 2
        with pytest.raises(sg.CheckError, match="zero"):
            x.map(lambda v: 10 // v).sum()


def test_where_python_would_raise_or_grow():
    assert_same(lowered_map(lambda v: 5 // v + 5 % v, [0]), [0])
    assert_same(lowered_map(lambda v: 1 / v + math.sqrt(v), [0, -1]), [math.inf, math.nan])
    assert_same(lowered_map(lambda v: v * 2, [2**62]), [-(2**63)])
    assert_same(lowered_map(int, [1e300, math.nan]), [2**63 - 1, 0])


# Reductions


@pytest.mark.parametrize(
    ("f", "op"),
    [
        (lambda a, b: a + b, "sum"),
        (lambda a, b: b + a, "sum"),
        (operator.mul, "prod"),
        (lambda a, b: min(a, b), "min"),
        (lambda a, b: a if a < b else b, "min"),
        (lambda a, b: b if a <= b else a, "max"),
        (max, "max"),
    ],
)
def test_plain_reductions_are_the_librarys(f, op):
    for values, init in itertools.product(([3, -2, 5, 4], [0.5, -2.0, 8.0]), (None, 6, -2.5)):
        expected = functools.reduce(f, values if init is None else [init, *values])
        assert sg.upload(values).reduce(f, init) == expected
        assert sg.report()[-1]["op"] == op


def test_a_plain_sum_does_not_drift():
    assert sg.full(10**6, 100, "float32").reduce(lambda a, b: a + b) == 1e8


@each(
    [
        lambda total, v: total - v,
        lambda total, v: (total * 31 + v) % 1_000_003,
        lambda total, v: total + v * v,
        lambda total, v: total + (v > SCALE),
        lambda total, v: total + v if v > 0 else total,
        lambda total, v: total * RATE + v,
        lambda total, v: total if abs(total) > abs(v) else v,
        lambda total, v: total + total % 3,
    ]
)
def test_other_reductions_fold_from_the_left(f):
    with sg.using(lowering="strict"):
        for values in (INTEGERS * 40, FLOATS):
            assert sg.upload(values).reduce(f) == functools.reduce(f, values)
            assert sg.upload(values).reduce(f, 2) == functools.reduce(f, values, 2)


def test_folds_of_booleans_and_of_objects():
    x = sg.upload([3, 0, 2])
    with sg.using(lowering="strict"):
        assert x.reduce(lambda ok, v: ok and v > 0, True) is False
    assert x.reduce(lambda seen, v: [*seen, v], []) == [3, 0, 2]
    assert x.reduce(operator.add, 2**70) == 2**70 + 5


# Functions that stay on the host

calls = 0


class Sensor:
    def __init__(self):
        self.reads = 0

    @property
    def level(self):
        self.reads += 1
        return self.reads

    def __call__(self, v):
        return v + self.level


def counts_in_global(v):
    global calls
    calls += 1
    return v + calls


def with_try(v):
    try:
        return 10 // v
    except ZeroDivisionError:
        return -1


def with_raise(v):
    if v > 100:
        raise ValueError
    return v


def factorial(v):
    return v * factorial(v - 1) if v > 0 else 1


def host_functions():
    """Fresh ones, each with what the report must name."""
    global calls
    calls = total = 0
    counter, seen, memo, table = itertools.count(), [], {}, dict.fromkeys(range(5), 7)
    rng, sensor = random.Random(4), Sensor()

    def running(v):
        nonlocal total
        total += v
        return total

    def rarely(v):
        if v == 4:
            seen.append(v)
        return len(seen)

    return [
        (lambda v: v + next(counter), "it uses next on line"),
        (counts_in_global, "an assignment to a global"),
        (running, "an assignment to a captured variable"),
        (lambda v: running(v) * 2, r"running \(line \d+\) uses an assignment"),
        (lambda v: seen.append(v) or len(seen), "'seen.append'"),
        (rarely, "'seen.append'"),
        (lambda v: memo.setdefault(v, len(memo)), "'memo.setdefault'"),
        (lambda v: v + rng.random(), "'rng.random'"),
        (lambda v: v + sensor.level, "'sensor.level'"),
        (sensor, "a Sensor was not lowered: it is not a plain function"),
        (lambda v: print(v) or v, "print"),
        (lambda v: table[v], "the dict 'table'"),
        (lambda v: len(f"{v * 5}"), "a string"),
        (lambda v: v.bit_length(), "a method|an attribute"),
        (lambda v: math.factorial(v), "math.factorial"),
        (lambda v: v * 2**70 % 7, "does not fit int64"),
        (lambda v: 2 ** (v - 1), "power that may be negative"),
        (lambda *values: values[0], r"\*args"),
        (lambda v: [w for w in range(v + 1)][v], "a comprehension|a nested function"),
        (with_try, "try or with"),
        (with_raise, "ValueError"),
        (factorial, "recursion"),
    ]


@pytest.mark.parametrize("which", range(len(host_functions())))
def test_other_functions_run_on_the_host_once_an_element(which, capsys):
    values = [3, 0, 4, 3, 1]
    f, construct = host_functions()[which]
    expected, printed = [f(v) for v in values], capsys.readouterr().out
    f, x = host_functions()[which][0], sg.upload(values)
    with sg.using(lowering="strict"), pytest.raises(sg.LoweringError, match=construct) as error:
        x.map(f)
    sg.report(clear=True)
    mapped = x.map(f)
    assert capsys.readouterr().out == printed
    reason = str(error.value).removeprefix("map: ")
    assert sg.report() == [{"op": "map", "backend": "host", "length": 5, "reason": reason}]
    assert mapped.tolist() == expected


def test_the_host_sees_only_what_a_filter_kept():
    seen = []
    sg.arange(6).filter(lambda v: v % 2).filter(seen.append)
    assert seen == [1, 3, 5]


def test_mistakes_raise_as_in_python():
    def unbound(v):
        if v:
            w = 1
        return w

    x = sg.upload([0.0])
    for f, error in [
        (lambda v: v & 1, TypeError),
        (lambda v, w: v, TypeError),
        (lambda v: square(v, 1), TypeError),
        (lambda v: clamp(v, v=1), TypeError),
        (lambda v: None, TypeError),
        (lambda v: no_such_name, NameError),  # noqa: F821
        (lambda v: next(iter(())), StopIteration),
        (unbound, UnboundLocalError),
    ]:
        with pytest.raises(error):
            x.map(f)


def test_functions_that_are_too_large_run_on_the_host():
    names = {f"k{i}": i for i in range(50)} | {"f0": lambda v: v + 1, "own": lambda f, v: f(f, v)}
    for i in range(1, 16):
        exec(f"def f{i}(v): return f{i - 1}(f{i - 1}(v))", names)
    many = eval("lambda v: v + " + " + ".join(f"k{i}" for i in range(50)), names)
    assert sg.upload([1]).map(many).item() == 1 + sum(range(50))
    assert sg.upload([1]).map(names["f15"]).item() == 1 + 2**15
    assert sg.report()[-1]["backend"] == "host"
    with pytest.raises(RecursionError):
        sg.upload([1]).map(eval("lambda v: own(own, v)", names))


def test_long_jumps_and_many_constants():
    arms = "".join(f" if v == {i}: return {i}.5\n" for i in range(300))
    names = {"math": math}
    exec(f"def f(v):\n if v < 0: return -math.pi\n{arms} return math.e", names)
    with sg.using(backend="cpu"):
        assert_agrees(names["f"], [-1, 0, 150, 299, 300])


def test_off_always_uses_the_host():
    with sg.using(lowering="off"), pytest.raises(ZeroDivisionError):
        sg.upload([0]).map(lambda v: 1 // v)
    assert sg.report()[-1]["reason"].endswith("was not lowered: lowering is off")


def test_no_source_file_is_needed():
    script = "import seengpu as sg; print(sg.upload([1, 2]).map(lambda v: v * 3).sum())"
    environment = {
        "SEENGPU_LOWERING": "strict",
        "SEENGPU_BACKEND": sg.configure()["backend"],
        "SEENGPU_MIN_LEN": "0",
    }
    assert run_python(script, **environment) == "9"
    piped = subprocess.run(
        [sys.executable],
        input=script,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert piped.stdout == "9\n"
    assert_agrees(eval("lambda v: v * 3"), INTEGERS)
