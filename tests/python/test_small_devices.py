"""A device with no 64-bit types: integers are emulated exactly, and floats narrowed on request."""

import itertools

import numpy as np
import pytest
from support import assert_same, side_of

import seengpu as sg

pytestmark = pytest.mark.once

EMULATED, NARROWED = (
    "64-bit integers are emulated in 32-bit words",
    "float64 is narrowed to float32",
)


@pytest.fixture(autouse=True)
def small_device(backend):
    sg.configure(disable_features="int64,float64")
    with sg.using(backend="prefer_gpu", min_len=0):
        sg.report(clear=True)
        yield
    sg.configure(disable_features=None)


def assert_ran_on_gpu(remark):
    rows = sg.report(clear=True)
    assert [row["reason"] for row in rows if side_of(row) != "gpu"] == []
    assert any(row["reason"].endswith(remark) for row in rows)


def pairs_of(dtype):
    powers = [1 << k for k in (0, 5, 6, 24, 31, 32, 33, 56, 63)]
    edges = [sign * p + d for p in powers for d in (-1, 0, 1) for sign in (1, -1)]
    edges += [(1 << 56) + (1 << 32) + d for d in (0, 1)]  # a tie in float32, and just past it
    edges += np.random.default_rng(1).integers(0, 2**64, 30, "uint64").tolist()
    pairs = np.array([(a % 2**64, b % 2**64) for a, b in itertools.product(edges, edges)], "uint64")
    return pairs[:, 0].astype(dtype), pairs[:, 1].astype(dtype)


INTEGER_JOBS = {
    "arithmetic": lambda m, a, b: (a + b) * (a - b) ^ -a + abs(b) * 0x123456789,
    "bits": lambda m, a, b: (a & ~b) + (a | b),
    "shifts": lambda m, a, b: (a << b) + 3 * (a >> b),
    "extremes": lambda m, a, b: m.minimum(a, b) - 3 * m.maximum(a, b),
    "comparisons": lambda m, a, b: m.where(a < b, a, 1) + (a <= b) + (a == b) * b + (a != b),
    "to float32": lambda m, a, b: a.astype("float32"),
    "narrow types": lambda m, a, b: (
        a.astype("int8").astype(b.dtype) * b.astype("uint32") + a.astype("bool")
    ),
    "sum": lambda m, a, b: a.sum(keepdims=True),
    "sum of int32": lambda m, a, b: a.astype("int32").sum(keepdims=True),
    "max": lambda m, a, b: a.max(keepdims=True),
    "filter": lambda m, a, b: a[a > b],
    "sort": lambda m, a, b: m.sort(a),
}


@pytest.mark.parametrize("dtype", ["int64", "uint64"])
@pytest.mark.parametrize("job", INTEGER_JOBS)
def test_integers_are_emulated_exactly(job, dtype):
    a, b = pairs_of(dtype)
    assert_same(INTEGER_JOBS[job](sg, sg.upload(a), sg.upload(b)), INTEGER_JOBS[job](np, a, b))
    assert_ran_on_gpu(EMULATED)


def test_a_kernel_with_variables_shared_memory_and_long_indices():
    kernel = sg.compile("""
        @compute(workgroup_size = 4) fun f(x: Buffer<Int64>, at: Buffer<Int64>, k: Int64) {
            @shared var held: [Int64; 4]
            let i = local_invocation_id.x
            held[i] = x[at[i]]
            workgroup_barrier()
            var total = k
            for j in 0..i + 1 { total += held[j] }
            x[i] = total
        }""").f
    x = sg.upload([2**40, 2**32 - 1, -(2**50), 7])
    with pytest.warns(RuntimeWarning, match="out of range"):
        kernel(x, sg.upload([1, 2**32, 0, 2]), -(2**33))
        result = x.tolist()
    assert result == (np.cumsum([2**32 - 1, 0, 2**40, -(2**50)]) - 2**33).tolist()
    assert_ran_on_gpu(EMULATED)


def test_a_graph_is_emulated():
    x = sg.upload([2**40, 3])
    sg.graph(lambda: x.__imul__(5)).run(times=3)
    assert x.tolist() == [125 * 2**40, 375]
    assert_ran_on_gpu(EMULATED)


def test_a_long_division_runs_on_the_cpu():
    assert (sg.upload([2**40]) // 7).tolist() == [2**40 // 7]
    row = sg.report()[-1]
    assert (side_of(row), row["reason"]) == ("cpu", "the device has no 64-bit integers")


def test_doubles_run_on_the_cpu_unless_narrowed():
    assert (sg.upload([1.0]) / 3).tolist() == [1 / 3]
    row = sg.report()[-1]
    assert (side_of(row), row["reason"]) == ("cpu", "the device has no IEEE float64")


def test_narrowing_rounds_to_nearest_even():
    ties = [1 + k * 2.0**-24 + d for k in (1, 3) for d in (0, 2.0**-52, -(2.0**-52))]
    edges = [0, np.inf, np.nan, 1e300, 3.4028235e38, 3.4028236e38, 2 - 2.0**-30, 2.0**-126, 1e-300]
    rng = np.random.default_rng(1)
    x = np.concatenate([ties, edges, rng.uniform(1, 2, 999) * 2.0 ** rng.integers(-126, 130, 999)])
    x = np.concatenate([x, -x])
    with sg.using(narrow_floats=True), np.errstate(over="ignore"):
        assert_same(-sg.upload(x), (-x).astype("float32").astype("float64"))
    assert_ran_on_gpu(NARROWED)


FLOAT_JOBS = {
    "arithmetic": lambda x: x * 0.1 + sg.sqrt(x) / 3,
    "functions": lambda x: sg.exp(x) + sg.log(x) * sg.sin(x) + x**x,
    "choice": lambda x: sg.where(sg.isnan(x), 0.5, sg.maximum(x, 0.7)),
    "sum": lambda x: x.sum(keepdims=True),
    "cumsum": lambda x: x.cumsum(),
}


@pytest.mark.parametrize("job", FLOAT_JOBS)
def test_narrowed_work_gives_what_float32_does(job):
    x = np.random.default_rng(1).uniform(0.1, 3, 2000)
    with sg.using(backend="cpu"):
        expected = np.array(FLOAT_JOBS[job](sg.upload(x.astype("float32"))), "float64")
    sg.report(clear=True)
    with sg.using(narrow_floats=True):
        assert_same(FLOAT_JOBS[job](sg.upload(x)), expected)
    assert_ran_on_gpu(NARROWED)


def test_a_kernel_is_narrowed():
    third = sg.compile("@compute fun f(x: Buffer<Float>, k: Float) { x[0] /= k }").f
    narrow, wide = np.ones(1), np.ones(1)
    with sg.using(narrow_floats=True):
        third(narrow, 3.0)
    assert_ran_on_gpu(NARROWED)
    third(wide, 3.0)
    assert (narrow[0], wide[0]) == (float(np.float32(1 / 3)), 1 / 3)


def test_an_expression_keeps_the_setting_under_which_it_was_written():
    x = sg.upload([1.0])
    wide = x / 3
    with sg.using(narrow_floats=True):
        narrow = x / 3
        assert wide.tolist() == [1 / 3]
    assert narrow.tolist() == [float(np.float32(1 / 3))]


def test_values_that_only_move_stay_whole():
    x = np.random.default_rng(1).random(100)
    with sg.using(narrow_floats=True):
        assert_same(sg.upload(x)[::2].copy(), x[::2])
        assert_same(sg.sort(sg.upload(x)), np.sort(x))


def test_nothing_is_narrowed_on_the_cpu():
    with sg.using(narrow_floats=True, backend="cpu"):
        assert (sg.upload([1.0]) / 3).tolist() == [1 / 3]
