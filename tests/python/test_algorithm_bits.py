"""Every form of an algorithm gives the bits of the documented order, and runs where it should."""

import functools
import hashlib
import os

import numpy as np
import pytest
from algorithm_support import ordered_bincount, ordered_cumsum, ordered_matmul, random_values
from support import assert_same, bits, run_python

import seengpu as sg

pytestmark = pytest.mark.once

LENGTH = 150_001  # enough for several threads, and for a sort to split


def floats(shape, dtype="float32", seed=0):
    return random_values(seed, shape, dtype, "finite")


def product(m, k, n, dtype="float32"):
    return floats((m, k), dtype), floats((k, n), dtype, seed=1)


def stable(sort):
    return functools.partial(sort, kind="stable")


def binned(bins):
    return np.random.default_rng(0).integers(0, bins, LENGTH), floats(LENGTH)


# Each has the call, its oracle and its arguments.
CASES = {
    "filter": (
        lambda x: sg.upload(x).filter(sg.GreaterThan(0)),
        lambda x: x[x > 0],
        [floats(LENGTH)],
    ),
    "cumsum": (sg.cumsum, ordered_cumsum, [floats(1_100_000)]),
    "cumsum of doubles": (sg.cumsum, ordered_cumsum, [floats(LENGTH, "float64")]),
    "sort": (sg.sort, stable(np.sort), [random_values(0, LENGTH, "float32")]),
    "argsort": (sg.argsort, stable(np.argsort), [random_values(0, LENGTH, "float32")]),
    "histogram": (
        lambda x: sg.histogram(x, 100, (-1, 1))[0],
        lambda x: np.histogram(x, 100, (-1, 1))[0],
        [floats(LENGTH)],
    ),
    "bincount": (sg.bincount, np.bincount, binned(3000)[:1]),
    "weights in few bins": (sg.bincount, ordered_bincount, binned(10)),
    "weights in several windows": (sg.bincount, ordered_bincount, binned(5000)),
    "weights in many bins": (sg.bincount, ordered_bincount, binned(9000)),
    "tiled matmul": (sg.matmul, ordered_matmul, product(70, 1100, 50)),
    "matmul with many results": (sg.matmul, ordered_matmul, product(513, 9, 515)),
    "matmul with whole tiles": (sg.matmul, ordered_matmul, product(130, 53, 260)),
    "narrow matmul": (sg.matmul, ordered_matmul, product(2, 2100, 3)),
    "matrix and vector": (sg.matmul, ordered_matmul, product(70, 4200, 1)),
    "long dot": (sg.dot, ordered_matmul, product(1, 4096 * 33 + 5, 1)),
}

FORMS = {
    "one thread": ({"threads": 1}, "native"),
    "five threads": ({"threads": 5}, "native"),
    "checker": ({"check": True}, "interpreter"),
    "interpreter": ({"cpu_tier": "interpreter"}, "interpreter"),
    "vulkan": ({"backend": "gpu"}, "vulkan"),
}


@functools.cache
def expected(name):
    _, oracle, arguments = CASES[name]
    return oracle(*arguments)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", CASES)
def test_each_form_has_the_documented_bits(name, form):
    (call, _, arguments), (changes, backend) = CASES[name], FORMS[form]
    sg.report(clear=True)
    with sg.using(**changes):
        assert_same(call(*arguments), expected(name))
    assert sg.report()[-1]["backend"] == backend


@pytest.mark.parametrize("shape", [(50, 300, 49), (3, 1100, 2), (5, 4200, 1)])
def test_double_products_agree(shape):
    a, b = product(*shape, "float64")
    by_routines = np.asarray(sg.matmul(a, b))
    assert np.all(abs(by_routines - a.astype(np.longdouble) @ b) <= 1e-14 * (abs(a) @ abs(b)))
    for changes, _ in FORMS.values():
        with sg.using(**changes):
            assert_same(sg.matmul(a, b), by_routines)


def digest(results):
    return hashlib.sha256(b"".join(bits(result).tobytes() for result in results)).hexdigest()


def all_results():
    doubles = sg.matmul(*product(50, 300, 49, "float64"))
    return [doubles, *(call(*arguments) for call, _, arguments in CASES.values())]


@pytest.mark.parametrize("simd", ["sse2", "avx2"])
def test_narrower_vectors_give_the_same_bits(simd):
    script = f"""
import sys
sys.path.insert(0, {os.path.dirname(__file__)!r})
from test_algorithm_bits import all_results, digest
print(digest(all_results()))
"""
    printed = run_python(script, SEENGPU_TEST_SIMD=simd, SEENGPU_BACKEND="cpu")
    assert printed == digest(all_results())


@pytest.mark.parametrize("form", ["checker", "vulkan"])
@pytest.mark.parametrize(
    ("shape", "dtype"), [((3, 20_000), "float32"), ((2, 600_000), "float64"), (600_000, "int64")]
)
def test_cumsum_works_out_the_totals_that_are_late(monkeypatch, form, shape, dtype):
    values = floats(shape, dtype)
    monkeypatch.setenv("SEENGPU_TEST_LATE_BLOCKS", "1")
    with sg.using(**FORMS[form][0]):
        assert_same(sg.cumsum(values, axis=-1), ordered_cumsum(values, axis=-1))


@pytest.mark.parametrize("form", ["five threads", "vulkan"])
def test_cumsum_with_three_levels_of_totals(form):
    values = floats(8192 * (1024 + 40))
    with sg.using(**FORMS[form][0]):
        assert_same(sg.cumsum(values), ordered_cumsum(values))


def test_a_job_that_the_device_refuses_runs_as_routines():
    script = """
import numpy as np, seengpu as sg
values = np.arange(5000.0)
assert sg.cumsum(values).tolist() == values.cumsum().tolist()
print(sg.report()[-1]["backend"], sg.report()[-1]["reason"])
"""
    printed = run_python(script, SEENGPU_BACKEND="prefer_gpu", SEENGPU_DISABLE_FEATURES="float64")
    assert printed.startswith("native the device has no ")
