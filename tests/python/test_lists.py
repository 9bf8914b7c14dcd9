"""`append`, and the lists that it fills."""

import pickle

import numpy as np
import pytest
from language_support import assert_refused, kernel, type_name
from support import NUMBER_TYPES, assert_same, run_python

import seengpu as sg
from seengpu import lang

PAIRS = "rounds: Buffer<Int>, out: Append<IVec2>"
BOUNDED = "for k in 0..4 { if k < rounds[i] { append(out, IVec2(i, k)) } }"
UNBOUNDED = "for k in 0..rounds[i] { append(out, IVec2(i, k)) }"
each_loop = pytest.mark.parametrize("body", [BOUNDED, UNBOUNDED], ids=["bounded", "unbounded"])


def rounds_and_pairs(count):
    rounds = np.random.default_rng(count).integers(0, 5, count, "int32")
    return rounds, [[i, k] for i, n in enumerate(rounds) for k in range(n)]


def held(appendable):
    return appendable.values[: int(appendable.count)].tolist()


@each_loop
@pytest.mark.parametrize("count", [0, 1, 1000, 40_000])
def test_values_come_in_the_order_of_the_invocations(count, body):
    rounds, pairs = rounds_and_pairs(count)
    out = sg.appendable((4 * count, 2), dtype="int32")
    kernel(body, PAIRS)(rounds, out)
    assert held(out) == pairs
    assert (out.count.shape, out.count.dtype, out.values.shape) == ((), "int32", (4 * count, 2))


@pytest.mark.once
@pytest.mark.parametrize(
    "settings", [{"threads": 5}, {"cpu_tier": "native"}, {"check": True}], ids=str
)
def test_each_form_of_the_cpu(settings):
    rounds, pairs = rounds_and_pairs(20_000)
    out = sg.appendable((1000, 2), dtype="int32")
    with sg.using(**settings), pytest.warns(sg.KernelWarning, match="full"):
        kernel(UNBOUNDED, PAIRS)(rounds, out)
    assert (held(out), int(out.count)) == (pairs[:1000], len(pairs))


def launch_and_wait(launched, *arguments):
    launched(*arguments)
    sg.sync()


@each_loop
@pytest.mark.parametrize(("count", "capacity"), [(100, 0), (100, 7), (30_000, 501)])
def test_the_later_values_are_dropped_and_counted(count, capacity, body):
    rounds, pairs = rounds_and_pairs(count)
    out, runs = sg.appendable((capacity, 2), dtype="int32"), sg.zeros(count, "int32")
    counting = kernel(f"{body}\nruns[i] += 1", f"{PAIRS}, runs: Buffer<Int>")
    with pytest.warns(sg.KernelWarning, match=f"line 5: out is full, with {capacity} ") as caught:
        launch_and_wait(counting, rounds, out, runs)
    assert (held(out), int(out.count), len(caught)) == (pairs[:capacity], len(pairs), 1)
    assert runs.tolist() == [1] * count


def test_a_kernel_that_claims_by_atomics_drops_some_values_and_keeps_no_others():
    body = "for k in 0..seen.length { if atomic_exchange(seen[k], 1) == 0 { append(out, k + 1) } }"
    out = sg.appendable(50, dtype="int32")
    claiming = kernel(body, "seen: Buffer<Int>, out: Append<Int>")
    with pytest.warns(sg.KernelWarning, match="full"):
        launch_and_wait(claiming, sg.zeros(300, "int32"), out)
    assert (len(set(held(out)) & set(range(1, 301))), int(out.count)) == (50, 300)


def test_launches_add_up_until_the_list_is_cleared():
    evens = kernel("if i % 2 == 0 { append(out, i + 0.5) }", "out: Append<Float>")
    out = sg.appendable(5)
    evens.launch(3, out)
    before = out.values + 0, out.count + 0
    evens.launch(5, out)
    assert held(out) == [0.5, 2.5, 0.5, 2.5, 4.5]
    assert (before[0].tolist(), int(before[1])) == ([0.5, 2.5, 0, 0, 0], 2)
    out.clear()
    evens.launch(1, out)
    assert held(pickle.loads(pickle.dumps(out))) == [0.5]


def test_a_kernel_may_read_the_list_as_it_was():
    body = "if i < count { append(out, 2 * queue[i]); append(out, 2 * queue[i] + 1) }"
    grow = kernel(body, "queue: Buffer<Int>, count: Int, out: Append<Int>")
    out = sg.appendable(9, dtype="int32")
    out.values[0], out.count[...] = 1, 1
    for _ in range(2):
        grow(out.values, out.count, out)
    assert held(out) == [1, 2, 3, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("dtype", ["bool", *NUMBER_TYPES[:5], "float32", "float64"])
def test_each_type(dtype):
    x, name = np.arange(300).astype(dtype), type_name(dtype)
    out = sg.appendable(100, dtype=dtype)
    kernel("if i % 3 == 1 { append(out, x[i]) }", f"x: Buffer<{name}>, out: Append<{name}>")(x, out)
    assert_same(out.values, x[1::3])


def test_structs_helpers_and_two_lists():
    lib = sg.compile("""
    struct Hit { near: Bool, depth: Float64, id: Int16 }
    fun note(list: Append<Hit>, i: Int) {
        append(list, Hit { near: i < 2, depth: i, id: Int16(i) })
    }
    @compute fun split(odd: Append<Hit>, even: Append<Hit>) {
        let i = global_invocation_id.x
        if i % 2 == 1 { note(odd, i) } else { note(even, i) }
    }""")
    odd, even = (sg.appendable(3, dtype=lib.Hit) for _ in range(2))
    lib.split.launch(6, odd, even)
    assert sg.materialize(odd.values).tolist() == [(True, 1, 1), (False, 3, 3), (False, 5, 5)]
    assert sg.materialize(even.values).tolist() == [(True, 0, 0), (False, 2, 2), (False, 4, 4)]


@pytest.mark.parametrize("ending", ["", "barrier()"])
@pytest.mark.parametrize("is_indirect", [False, True])
def test_a_grid_of_three_axes_goes_by_rows(ending, is_indirect):
    ids = kernel(
        f"append(out, global_invocation_id)\n{ending}", "out: Append<IVec3>", options="4, 2"
    )
    out = sg.appendable((144, 3), dtype="int32")
    ids.dispatch(sg.upload([2, 3, 3]) if is_indirect else (2, 3, 3), out)
    assert held(out) == [[x, y, z] for z, y, x in np.ndindex(3, 6, 8)]


@pytest.mark.filterwarnings("ignore:.*is full")
@each_loop
@pytest.mark.parametrize("capacity", [300, 3000])
def test_in_a_graph_with_an_indirect_dispatch(capacity, body):
    rounds, pairs = rounds_and_pairs(640)
    given, groups, total = sg.upload(rounds), sg.upload([10]), sg.zeros(1)
    out = sg.appendable((capacity, 2), dtype="int32")
    listing = kernel(f"{body}\natomic_add(total[0], 1)", f"{PAIRS}, total: Buffer<Float>")

    @sg.graph
    def step():
        out.clear()
        listing.dispatch(groups, given, out, total)

    step.run(times=2)
    assert (held(out), int(out.count), total[0]) == (pairs[:capacity], len(pairs), 1280)
    groups[0] = 1
    step.run()
    assert held(out) == [pair for pair in pairs if pair[0] < 64]


def test_a_graph_warns_of_invocations_past_its_longest_array():
    out, groups = sg.appendable(64, dtype="int32"), sg.upload([2])
    last = kernel("if i % 64 == 63 { append(out, i) }", "out: Append<Int>")
    step = sg.graph(lambda: last.dispatch(groups, out))
    with pytest.warns(sg.KernelWarning, match="127 .* the invocations that can append to out"):
        launch_and_wait(step.run)
    assert held(out) == [63]


def test_in_pythons_syntax():
    @sg.compute
    def positive(x: sg.Buffer[sg.Float], out: sg.Append[sg.Float]):
        value = x[lang.global_invocation_id.x]
        if value > 0:
            lang.append(out, value)

    out = sg.appendable(4)
    positive(sg.upload([1.0, -2, 3, 0]), out)
    assert held(out) == [1, 3]


@pytest.mark.once
def test_a_list_is_rebuilt_after_a_loss():
    script = """
import seengpu as sg
sg.configure(backend="prefer_gpu", min_len=0)
thirds = sg.compile('''@compute fun k(out: Append<Int>) {
    if global_invocation_id.x % 3 == 0 { append(out, global_invocation_id.x) }
}''').k
out = sg.appendable(4000, dtype="int32")
thirds.launch(12000, out)
sg.configure(fault="lost:1")
print(out.values.tolist() == list(range(0, 12000, 3)), int(out.count), sg.last_issue()["kind"])
"""
    assert run_python(script) == "True 4000 device_lost"


@pytest.mark.once
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("§append(x, 1)", "takes a parameter such as Append<Float>, not Buffer<Float>"),
        ("x[0] = §out[0]", "Append<Float> cannot be indexed"),
        ("x[0] = out.§length", "has no 'length'"),
        ("§append(out, Vec2(1))", "Float"),
    ],
)
def test_mistakes_in_source(body, message):
    assert_refused(f"@compute fun k(x: Buffer<Float>, out: Append<Float>) {{ {body} }}", message)


@pytest.mark.once
def test_bad_arguments():
    listing = kernel("append(out, i)", "out: Append<Int32>")
    with pytest.raises(TypeError, match=r"'out' .*appendable makes one"):
        listing.launch(1, sg.zeros(3, "int32"))
    with pytest.raises(
        TypeError, match=r"Append<Int32>, which takes an array of int32, not .*float"
    ):
        listing.launch(1, sg.appendable(3))
    with pytest.raises(ValueError, match="give it with launch"):
        listing(sg.appendable(3, dtype="int32"))
    with pytest.raises(ValueError, match="fewer than 2\\^31 - 1 invocations"):
        listing.launch((1 << 16, 1 << 16), sg.appendable(3, dtype="int32"))
    with pytest.raises(ValueError, match="capacity must be below"):
        sg.appendable(1 << 31)
    with pytest.raises(sg.CompileError, match="cannot be exported"):
        listing.glsl()
