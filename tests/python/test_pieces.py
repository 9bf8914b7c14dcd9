"""Launches that are too long for one submission, or too large for the device, run in pieces."""

import numpy as np
import pytest
from support import assert_same, counting, run_python, side_of

import seengpu as sg

pytestmark = pytest.mark.once

LIMIT = 1 << 20

# Each leaves at once, but its code says that it may take very long, so its first launch is cut.
SEEMS_LONG = """
@compute(workgroup_size = WORKGROUP)
fun mark(out: Buffer<Int>, width: Int, height: Int, most: Int) {
    let id = global_invocation_id
    var rounds = 0
    for a in 0..most { if a * most >= 0 { rounds += 1; break } }
    EXTRA
    out[(id.z * height + id.y) * width + id.x] += rounds + id.x + id.y * 1000 + id.z * 1000000
}"""


def seems_long(workgroup="64", extra=""):
    return sg.compile(SEEMS_LONG.replace("WORKGROUP", workgroup).replace("EXTRA", extra)).mark


def marked(grid):
    z, y, x = np.indices(grid[::-1], np.int32)
    return (1 + x + y * 1000 + z * 1000000).ravel()


@pytest.fixture(autouse=True)
def on_gpu(backend):
    with sg.using(backend="gpu"):
        yield
    sg.configure(memory_limit=None)


@pytest.mark.parametrize(
    ("grid", "workgroup", "extra"),
    [
        ((300_000, 1, 1), "64", ""),
        ((777, 410, 1), "64", ""),
        ((70, 65, 67), "64", ""),
        ((96, 64, 50), "(8, 4, 2)", "barrier()"),
    ],
)
def test_each_invocation_runs_once(grid, workgroup, extra):
    kernel, out = seems_long(workgroup, extra), sg.upload(np.zeros(np.prod(grid), "int32"))
    with counting() as first:
        kernel.launch(grid, out, *grid[:2], 2**31 - 1)
    assert first["dispatches"] > 2
    assert_same(out, marked(grid))


def test_a_launch_that_proved_short_is_not_cut_again():
    kernel, out = seems_long(extra="// again"), sg.upload(np.zeros(4096, "int32"))
    for _ in range(3):  # A software driver compiles in the first.
        with counting() as moved:
            kernel.launch(4096, out, 4096, 1, 2**31 - 1)
    assert moved["dispatches"] == 1


def test_an_index_out_of_range_warns_once():
    with pytest.warns(sg.KernelWarning, match="out of range") as caught, counting() as moved:
        seems_long(extra="// warns").launch(300_000, sg.zeros(9, "int32"), 1, 1, 2**31 - 1)
    assert (len(caught), moved["dispatches"] > 2) == (1, True)


def test_a_graph_and_an_indirect_launch_are_cut_too():
    out = sg.upload(np.zeros(300_032, "int32"))
    groups = (sg.upload([out.size // 64 - 1], "int32") + 1).eval()
    steps = [
        sg.graph(lambda: seems_long(extra="// graph").launch(out.size, out, 1, 1, 2**31 - 1)).run,
        lambda: seems_long(extra="// indirect").dispatch(groups, out, 1, 1, 2**31 - 1),
    ]
    for step in steps:
        with counting() as moved:
            step()
        assert moved["dispatches"] > 2
    assert_same(out, 2 * marked((out.size, 1, 1)))


def bump(x):
    x = x.copy()
    x += 2
    return x


LARGE_WORK = {
    "element-wise": lambda x, y: x * 3 + y,
    "broadcast": lambda x, y: x - y[0],
    "shifted": lambda x, y: x[1:] - x[:-1],
    "in place": lambda x, y: bump(x),
    "sum": lambda x, y: (x * y).sum(),
    "extreme": lambda x, y: x.max(),
    "sums of rows": lambda x, y: x.sum(axis=1),
    "sums of columns": lambda x, y: x.sum(axis=0),
    "bytes": lambda x, y: x > y,
}


@pytest.mark.parametrize("name", LARGE_WORK)
def test_arrays_past_the_memory_pass_through(name):
    x, y = np.random.default_rng(0).integers(-99, 99, (2, 9001, 130), "int32")
    sg.configure(memory_limit=LIMIT)
    sg.report(clear=True)
    actual = np.asarray(LARGE_WORK[name](sg.upload(x), sg.upload(y)))
    np.testing.assert_array_equal(actual, LARGE_WORK[name](x, y))
    assert {side_of(row) for row in sg.report()} == {"gpu"}
    assert "pass through in pieces" in sg.report()[0]["reason"]
    assert sg.memory()["device"] <= LIMIT


def test_a_float_sum_in_pieces_has_the_same_bits():
    x = np.random.default_rng(1).standard_normal(2 * LIMIT + 77, np.float32)
    with sg.using(backend="cpu"):
        expected = sg.upload(x).sum()
    sg.configure(memory_limit=LIMIT)
    assert sg.upload(x).sum() == expected


def test_arrays_past_the_largest_allocation_pass_through():
    script = """
import numpy as np, seengpu as sg
x = np.arange(1 << 20, dtype="int32")
print(np.array_equal(np.asarray(sg.upload(x) * 3), x * 3), "in pieces" in sg.report()[-1]["reason"])
print(np.array_equal(np.asarray(sg.sort(x[::-1].copy())), x))
print(sg.last_issue()["kind"] == "oom")"""
    output = run_python(script, SEENGPU_BACKEND="prefer_gpu", SEENGPU_TEST_DEVICE="small_blocks")
    assert output.split() == ["True"] * 4
