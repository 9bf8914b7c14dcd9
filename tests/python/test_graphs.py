"""Graphs and indirect dispatch."""

import re
import threading

import numpy as np
import pytest
from support import INTEGER_TYPES, assert_same, counting, side_of

import seengpu as sg

pytestmark = pytest.mark.usefixtures("no_fallback")

SOURCE = """
@compute fun step(x: Buffer<Int>, k: Int) {
    let i = global_invocation_id.x
    x[i] = x[i] * 3 + k
}
@compute fun shift(from: Buffer<Int>, to: Buffer<Int>) {
    let i = global_invocation_id.x
    to[i] = from[(i + 1) % 100] + 1
}
@compute fun reach(x: Buffer<Int>, at: Int) { x[at] = 1 }
@compute fun insist(x: Buffer<Int>) { assert(x[global_invocation_id.x] < 2, "too large") }
@compute fun many(x: Buffer<Float>, a: Mat4, b: Mat4, c: Mat4) {
    x[global_invocation_id.x] += (a * b * c * Vec4(1.0)).x
}
@compute(workgroup_size = (4, 2, 1)) fun mark(out: Buffer<Int32>, width: Int32, height: Int32) {
    let id = global_invocation_id
    out[(id.z * height + id.y) * width + id.x] += num_workgroups.x * 100 + workgroup_id.y
}
@compute(workgroup_size = 2) fun together(out: Buffer<Int32>) {
    @shared var pair: [Int32; 2]
    let group = workgroup_id.x + workgroup_id.y + workgroup_id.z
    pair[local_invocation_index] = group
    barrier()
    out[group * 2 + local_invocation_index] += pair[1 - local_invocation_index] + 1
}
@compute(workgroup_size = 1) fun tally(out: Buffer<Int32>) {
    let id = global_invocation_id
    out[id.x + id.y + id.z] += 1
}
"""


@pytest.fixture(scope="module")
def lib():
    return sg.compile(SOURCE)


def stepped(values, ks):
    for k in ks:
        values = values * 3 + k
    return values


def labels(graph):
    return re.findall(r'label="(\w+)', graph.dot())


def test_a_chain_of_maps_and_a_sum_is_one_submission(backend):
    x = sg.upload(np.arange(100_000))
    with counting() as moved:
        total = x.map(sg.Add(1)).map(sg.Mul(2)).map(sg.Square).sum()
    assert total == (((np.arange(100_000) + 1) * 2) ** 2).sum()
    assert moved["submissions"] == int(backend == "gpu")


def test_a_graph_of_100_launches_is_one_submission_and_is_written_once(lib, backend):
    start = np.arange(1000, dtype="int32")  # emulated 64-bit integers would run step by step
    x = sg.upload(start)
    graph = sg.graph(lambda: [lib.step(x, k) for k in range(100)])
    on_gpu = int(backend == "gpu")
    for times, dispatches in [(1, 100), (1, 0), (3, 0)]:
        with counting() as moved:
            graph.run(times)
            sg.sync()
        assert (moved["submissions"], moved["dispatches"]) == (on_gpu, on_gpu * dispatches)
    assert_same(x, stepped(start, list(range(100)) * 5))


def test_recording_runs_nothing_and_calls_the_function_once(lib):
    x, calls = sg.upload([1, 2]), []
    sg.report(clear=True)
    graph = sg.graph(lambda: calls.append(lib.step(x, 1)))
    graph.run(times=0)
    assert (sg.report(), x.tolist()) == ([], [1, 2])
    graph.run(times=2)
    assert (len(calls), x.tolist()) == (1, [13, 22])
    assert sg.report()[-1]["op"] == "step"


def test_ping_pong_past_a_batch(lib):
    a, b = sg.arange(100), sg.zeros(100, "int64")
    sg.graph(lambda: (lib.shift(a, b), lib.shift(b, a))).run(times=301)
    assert_same(a, np.roll(np.arange(100), -602) + 602)


def test_assignments_and_library_launches_are_recorded():
    values = np.random.default_rng(0).integers(0, 100, 3000)
    x, total, kept = sg.upload(values), sg.zeros(3000, "int64"), []

    def body():
        nonlocal total
        x.map_inplace(lambda v: v * 7 % 101)
        total += sg.sort(x).cumsum()
        kept.append((x * 2).eval())

    graph, expected = sg.graph(body), np.zeros(3000, "int64")
    for _ in range(3):
        graph.run()
        values = values * 7 % 101
        expected += np.sort(values).cumsum()
        assert_same(total, expected)
        assert_same(kept[0], values * 2)


def test_an_update_is_one_launch_unless_it_reads_other_elements():
    x, y = sg.upload([1, 2, 3]), sg.upload([1, 2, 3])

    def body():
        nonlocal x, y
        x *= 3
        y += y[::-1]

    graph = sg.graph(body)
    graph.run(times=2)
    assert (x.tolist(), y.tolist(), len(labels(graph))) == ([9, 18, 27], [8, 8, 8], 3)


def test_views_and_reductions_that_give_arrays_are_recorded():
    expected = np.arange(12).reshape(3, 4)
    x = sg.upload(expected)

    def step(a):
        a[0, 0] = 5
        a[1:] += a[:-1]
        a[:, -1] = a.sum(axis=1) - a.max(keepdims=True)[0]
        a.T[1] *= 2

    sg.graph(lambda: step(x)).run(times=3)
    for _ in range(3):
        step(expected)
    assert_same(x, expected)


def test_arrays_made_inside_are_made_anew_by_each_run(lib):
    out = sg.zeros(2, "int64")

    def body():
        nonlocal out
        zeros, uploaded = sg.zeros(2, "int64"), sg.upload([1, 2])
        lib.step(zeros, 5)
        lib.step(uploaded, 1)
        out += zeros + uploaded + np.array([100, 200])

    graph = sg.graph(body)
    graph.run(times=2)
    graph.run()
    assert out.tolist() == [3 * 109, 3 * 212]


def test_numbers_are_fixed_and_a_one_element_array_is_not(lib):
    x, k, host = sg.zeros(100, "int64"), sg.upload([1]), np.arange(100)
    y = sg.zeros(100, "int64")
    graph = sg.graph(lambda: (lib.step(x, k), lib.shift(host, y)))
    host[:] = 0
    graph.run()
    k += 10  # which gives it other memory
    with sg.using(backend="cpu"):
        x += 1
    graph.run()
    assert x.tolist() == [17] * 100
    assert_same(y, np.roll(np.arange(100), -1) + 1)


def test_settings_are_fixed(lib, backend):
    x = sg.upload([1])

    def body():
        lib.step(x, 0)
        with sg.using(backend="cpu"):
            lib.step(x, 1)

    graph = sg.graph(body)
    sg.report(clear=True)
    with sg.using(check=True):
        graph.run(times=2)
    assert [side_of(row) for row in sg.report()] == [backend, "cpu"] * 2


def test_expressions_from_outside_keep_their_values(lib):
    x, out = sg.upload([1, 2]), sg.zeros(2, "int64")
    used, unused = x + 10, x + 20

    def body():
        nonlocal out
        lib.step(x, 0)
        out += used

    graph = sg.graph(body)
    between = x + 30
    graph.run(times=2)
    assert [a.tolist() for a in (used, unused, between)] == [[11, 12], [21, 22], [31, 32]]
    assert (x.tolist(), out.tolist()) == ([9, 18], [22, 24])


def test_an_expression_that_outlives_the_function_is_a_result(lib):
    x, y, kept = sg.upload([1]), sg.upload([0]), []

    def body():
        nonlocal y
        lib.step(x, 0)
        kept.append(x + 1)
        y += kept[0]

    graph = sg.graph(body)
    for use in (kept[0].tolist, lambda: kept[0] + 1):
        with pytest.raises(ValueError, match="made inside a graph that has not run"):
            use()
    graph.run(times=2)
    assert (kept[0].tolist(), y.tolist()) == ([10], [14])


@pytest.mark.parametrize("make", [sg.pinned, lambda n, t: sg.from_dlpack(np.zeros(n, t))])
def test_shared_arrays_are_current_after_each_run(lib, make):
    p = make(4, "int64")
    view = np.asarray(p)
    graph = sg.graph(lambda: lib.step(p, 1))
    for start in (1, 5):
        view[:] = start
        graph.run(times=2)
        assert view.tolist() == [stepped(start, [1, 1])] * 4


def test_arguments_that_cannot_be_pushed(lib):
    x, twice = sg.zeros(3), 2 * np.eye(4)
    graph = sg.graph(lambda: [lib.many(x, twice, twice, k * twice) for k in (1, 10)])
    for _ in range(2):
        graph.run()
        lib.many(x, twice, twice, 100 * twice)
    assert x.tolist() == [2 * 888] * 3


READS = {
    "tolist": lambda x: x.tolist(),
    "an item": lambda x: x[0],
    "repr": repr,
    "asarray": np.asarray,
    "a sum": lambda x: x.sum(),
    "a result": lambda x: x.copy().tolist(),
    "a filter's length": lambda x: len(x.filter(sg.GreaterThan(1))),
    "a function on the host": lambda x: x.map(lambda v: len(str(v))).eval(),
}


@pytest.mark.parametrize("read", READS.values(), ids=READS)
def test_reading_inside_is_an_error_that_loses_nothing(lib, read):
    x = sg.upload([1, 2, 3])
    with pytest.raises(ValueError, match="reads a value, or needs a shape that depends on data"):
        sg.graph(lambda: (lib.step(x, 1), read(x)))
    lib.step(x, 0)
    assert x.tolist() == [3, 6, 9]


@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_arrays_of_indices_are_read_and_checked_in_each_run(dtype):
    x, at, out = sg.upload([10, 20, 30]), sg.upload([2, -3], dtype), sg.zeros(2, "int64")

    def body():
        out[...] = x[at] + sg.take(x, [1, 1]) + x[[]].sum(keepdims=True)
        x[at] = out
        sg.put(x, at + 0, out + 1)

    graph = sg.graph(body)
    graph.run(2)
    assert (out.tolist(), x.tolist()) == ([71, 51], [52, 20, 72])
    for wrong in (3, -4):
        at[1] = wrong
        with pytest.raises(IndexError, match=f"index {wrong} is out of range: there are 3"):
            graph.run()
        assert (out.tolist(), x.tolist()) == ([71, 51], [52, 20, 72])
    at[1] = 1
    graph.run()
    assert x.tolist() == [52, 41, 93]


def test_a_first_run_that_fails_leaves_no_results():
    x, at, results = sg.upload([10, 20, 30]), sg.upload([2, 3]), []
    graph = sg.graph(lambda: results.extend([(x + 1).eval(), x[at]]))
    with pytest.raises(IndexError):
        graph.run()
    for result in results:
        with pytest.raises(ValueError, match="has not run to its end"):
            result.tolist()
    at[1] = 0
    graph.run()
    assert [result.tolist() for result in results] == [[11, 21, 31], [30, 10]]


def test_an_expression_that_is_never_used_is_an_error():
    x = sg.upload([1, 2])

    def rebind():
        nonlocal x
        x = x + 1

    for body in (lambda: x * 2, lambda: (x * 2).shape, rebind):
        with pytest.raises(ValueError, match="makes 1 expression that it never uses"):
            sg.graph(body)


def test_other_mistakes(lib):
    x = sg.upload([1])
    graph = sg.graph(lambda: lib.step(x, 0))
    for call, error, text in [
        (lambda: sg.graph(3), TypeError, "takes a function, not int"),
        (lambda: sg.graph(lambda: sg.graph(print)), ValueError, "inside another"),
        (lambda: sg.graph(graph.run), ValueError, "cannot run while another is recorded"),
        (lambda: sg.graph(lambda: 1 / 0), ZeroDivisionError, "division"),
        (lambda: sg.graph(lambda: lib.step(np.ones(2, int), 0)), TypeError, "writes to 'x'"),
        (lambda: graph.run(-1), ValueError, "negative: -1"),
        (lambda: graph.run(1.5), TypeError, "times"),
    ]:
        with pytest.raises(error, match=text):
            call()
    with graph:
        graph.run()
    with pytest.raises(ValueError, match="the graph is closed"):
        graph.run()
    assert x.tolist() == [3]
    sg.graph(lambda: None).run()


def test_each_run_reports_its_faults(lib):
    x, at = sg.zeros(2, "int64"), sg.upload([7])
    graph = sg.graph(lambda: lib.reach.launch(1, x, at))
    for _ in range(2):
        with pytest.warns(sg.KernelWarning, match="index 7 is out of range"):
            graph.run()
            sg.sync()
    at -= 7
    graph.run()
    assert x.tolist() == [1, 0]
    with pytest.raises(AssertionError, match="too large"):
        sg.graph(lambda: (lib.insist(x), lib.step(x, 0))).run(times=5)
    assert x.tolist() == [3, 0]


def test_other_threads_are_not_recorded(lib):
    x, y = sg.upload([1]), sg.upload([1])

    def body():
        lib.step(x, 0)
        other = threading.Thread(target=lib.step, args=(y, 1))
        other.start()
        other.join()

    sg.graph(body).run(times=2)
    assert (x.tolist(), y.tolist()) == ([9], [4])


def test_a_graph_keeps_its_arrays_and_then_frees_them(lib):
    before = sum(sg.memory().values())
    with sg.arange(100) as a, sg.zeros(100, "int64") as b:
        graph = sg.graph(lambda: (lib.shift(a, b), lib.step(a, 1)))
    graph.run()
    assert sum(sg.memory().values()) >= before + 1600
    graph.close()
    assert sum(sg.memory().values()) <= before


def test_dot_shows_what_waits_for_what(lib):
    a, b, c, d = (sg.upload(np.arange(100)) for _ in range(4))
    graph = sg.graph(lambda: (lib.shift(a, b), lib.shift(a, c), lib.step(d, 0), lib.shift(b, a)))
    assert graph.dot().startswith("digraph")
    assert labels(graph) == ["shift", "shift", "step", "shift"]
    assert re.findall(r"step(\d) -> step(\d)", graph.dot()) == [("1", "4"), ("2", "4")]


# Indirect dispatch


def computed(counts, dtype="int64"):
    """The counts, where the back end leaves its results."""
    return sg.upload(counts, dtype).copy()


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_indirect_dispatch_reads_nothing_back(lib, dtype):
    counts, out = computed([3, 2, 2], dtype), sg.zeros((2, 4, 12), "int32").eval()
    with counting() as moved:
        lib.mark.dispatch(counts, out, 12, 4)
    assert moved["staged_bytes"] == moved["submissions"] == 0
    assert_same(out, (300 + np.indices((2, 4, 12))[1] // 2).astype("int32"))


@pytest.mark.parametrize("counts", [[70_001], [1, 70_001], [1, 1, 70_001]], ids=str)
def test_counts_past_the_devices_limit_all_run(lib, counts):
    free, cooperative = sg.zeros(70_010, "int32"), sg.zeros(140_010, "int32")
    lib.tally.dispatch(computed(counts), free)
    lib.together.dispatch(computed(counts), cooperative)
    assert free.tolist() == [1] * 70_001 + [0] * 9
    assert np.array_equal(cooperative, [*np.arange(140_002) // 2 + 1, *[0] * 8])


@pytest.mark.parametrize("place", [computed, sg.upload])
@pytest.mark.parametrize(
    "counts",
    [[0, 1, 1], [1, 1, 0], [-1, 1, 1], [-2, -2, 1], [-(2**40), 1, 1], [2**40, 0, 1]],
    ids=str,
)
def test_zero_and_negative_counts_run_nothing(lib, place, counts):
    out = sg.zeros(4, "int32")
    lib.tally.dispatch(place(counts), out)
    assert out.tolist() == [0] * 4


@pytest.mark.parametrize(
    ("counts", "dtype"),
    [
        ([2**30, 1, 1], "int32"),
        ([2**16, 2**16, 1], "int32"),
        ([2**32 - 1, 1, 1], "uint32"),
        ([2**32 + 1, 1, 1], "int64"),
        ([1, 1, 2**63 + 1], "uint64"),
    ],
)
def test_too_many_invocations_are_a_warning(lib, counts, dtype):
    groups, out = computed(counts, dtype), sg.zeros(4, "int32")
    with pytest.warns(sg.KernelWarning, match="'together' was not run"):
        lib.together.dispatch(groups, out)
        sg.sync()
    assert out.tolist() == [0] * 4


def test_a_graph_takes_its_counts_anew_each_time(lib):
    counts, out = sg.upload([-2, 1, 1]), sg.zeros(5, "int32")

    def body():
        nonlocal counts
        counts += sg.upload([1, 0, 0])
        lib.tally.dispatch(counts, out)

    graph = sg.graph(body)
    graph.run(times=6)
    assert out.tolist() == [4, 3, 2, 1, 0]
    assert "indirect" in graph.dot()


def test_counts_must_be_up_to_three_integers(lib):
    out = sg.zeros(4, "int32")
    with pytest.raises(TypeError, match="must be integers, not float64"):
        lib.tally.dispatch(sg.ones(3), out)
    with pytest.raises(ValueError, match=r"1 to 3 integers, not an array of shape \(4"):
        lib.tally.dispatch(sg.ones(4, "int32"), out)
