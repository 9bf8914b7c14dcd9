"""Float atomic adds give the exact sum, rounded once."""

import math

import numpy as np
import pytest
from algorithm_support import random_values
from language_support import kernel
from sums_oracle import exact_scatter, exact_sum
from support import FLOAT_TYPES, assert_same, side_of

import seengpu as sg

PARAMETERS = "out: Buffer<Float>, at: Buffer<Int>, x: Buffer<Float>"
SCATTER = "atomic_add(out[at[i]], x[i])"

each_type = pytest.mark.parametrize("dtype", FLOAT_TYPES)


@pytest.fixture(params=[("float32", ""), ("float32", "atomics64"), ("float64", "")], ids=str)
def summed(request):
    """A type. On a device with no 64-bit atomics, the words have 32 bits."""
    sg.configure(disable_features=request.param[1])
    yield request.param[0]
    sg.configure(disable_features=None)


def any_finite(seed, count, dtype):
    """Random bit patterns, with the largest and the least exponents among them."""
    values = random_values(seed, count, f"u{np.dtype(dtype).itemsize}").view(dtype)
    return np.where(np.isfinite(values), values, 1).astype(dtype)


def cancelling(seed, count, dtype):
    """Huge pairs that leave only what is far below them."""
    huge = any_finite(seed, count // 3, dtype)
    with np.errstate(under="ignore"):
        return np.concatenate([huge, -huge, any_finite(seed + 1, count // 3, dtype) * 2.0**-100])


def near_ties(seed, count, dtype):
    """Powers of two that are about a float's digits apart, anywhere in the range."""
    random, limits = np.random.default_rng(seed), np.finfo(dtype)
    tops = np.resize(random.integers(limits.minexp, limits.maxexp, 1000), count)
    gaps = random.choice([0, 1, limits.nmant, limits.nmant + 1, limits.nmant + 2, 64, 150], count)
    return np.ldexp(random.choice([-1.0, 1.0], count), tops - gaps).astype(dtype)


DATA = {
    "ordinary": lambda *given: random_values(*given, "finite"),
    "special": random_values,
    "any bits": any_finite,
    "cancelling": cancelling,
    "near ties": near_ties,
}


def assert_exact(body, start, at, x, *, threads=None, **source):
    out = sg.upload(start)
    kernel(body, PARAMETERS, **source).launch(threads or x.size, out, at.astype("int32"), x)
    assert_same(out, exact_scatter(start, at, x))


@pytest.mark.once
@each_type
def test_the_oracle_agrees_with_fsum(dtype):
    for row in random_values(0, (200, 9), dtype, "finite"):
        rounded = exact_sum(row[0], row[1:])
        assert rounded == row.dtype.type(math.fsum(row))


@pytest.mark.parametrize("data", DATA)
def test_a_scatter_is_exact(data, summed, backend):
    start, x = DATA[data](1, 3000, summed)[-1000:], DATA[data](1, 9000, summed)
    assert_exact(SCATTER, start, np.arange(9000) % 1000, x)
    assert side_of(sg.report()[-1]) == backend


def test_many_adds_to_one_element_carry(summed):
    largest = np.finfo(summed).max
    x = np.tile(
        np.array([2**19 - 0.25, -1e-13, largest, largest, -largest, -largest], summed), 3000
    )
    body = "for k in 0..30 { atomic_sub(out[at[30 * i + k]], -x[30 * i + k]) }"
    assert_exact(body, np.zeros(3, summed), np.resize([0, 0, 0, 1, 0, 2], x.size), x, threads=600)


@each_type
def test_zeros(dtype):
    start, x = np.array([-0.0, -0.0, 1, -1], dtype), np.array([-0.0, 0, -1, 1], dtype)
    out = sg.upload(start)
    kernel("atomic_add(out[i], x[i])", "out: Buffer<Float>, x: Buffer<Float>")(out, x)
    assert_same(out, np.array([-0.0, -0.0, 0, 0], dtype))


@pytest.mark.once
@pytest.mark.parametrize(
    "settings", [{"threads": 1}, {"threads": 5}, {"cpu_tier": "native"}, {"check": True}], ids=str
)
@each_type
def test_each_form_of_the_cpu(settings, dtype):
    x = random_values(0, 30_000, dtype, "finite")
    with sg.using(**settings):
        assert_exact(SCATTER, x[:7], np.arange(x.size) % 7, x)


# Shared memory


@each_type
@pytest.mark.parametrize("length", [16, 2000])  # whose words fit shared memory, and do not
@pytest.mark.parametrize("data", ["ordinary", "special"])
def test_sums_in_shared_memory_are_there_after_each_barrier(data, length, dtype, backend):
    body = f"""
    for round in 0..2 {{
        atomic_add(tile[at[2 * i + round]], x[2 * i + round])
        barrier()
        for k in local_invocation_index..{length} step 64 {{
            out[(2 * workgroup_id.x + round) * {length} + k] = tile[k]
        }}
        barrier()
    }}"""
    x = DATA[data](2, (5, 64, 2), dtype)
    at = np.random.default_rng(0).integers(0, 16, x.shape, "int32") * (length // 16)
    out = sg.zeros((5, 2, length), dtype)
    top = f"@shared var tile: [Float; {length}]"
    kernel(body, PARAMETERS, top).launch(320, out, at, x)
    assert side_of(sg.report()[-1]) == backend
    for group, found in enumerate(np.asarray(out)):
        first = exact_scatter(np.zeros(length, dtype), at[group, :, 0], x[group, :, 0])
        assert_same(found, [first, exact_scatter(first, at[group, :, 1], x[group, :, 1])])


def test_workgroups_take_turns_with_the_words_in_device_memory():
    body = """
    atomic_add(tile[i % 2], x[i])
    barrier()
    if i % 4 == 0 { out[i / 4] = tile[0] }
    barrier()
    atomic_add(tile[0], 1)"""
    x = random_values(0, (4500, 4), "float32", "finite")
    out = sg.zeros(len(x), "float32")
    parameters = "out: Buffer<Float>, x: Buffer<Float>"
    kernel(body, parameters, "@shared var tile: [Float; 6000]", "4").launch(x.size, out, x)
    assert_same(out, x[:, 0] + x[:, 2])


# Large buffers


@each_type
@pytest.mark.parametrize("rounds", ["1", "at.length / x.length"])
def test_a_few_adds_to_a_large_buffer(rounds, dtype):
    x = random_values(0, 600, dtype)
    at = np.random.default_rng(0).integers(0, 300, x.size) * 4096
    start = np.ones(1 << 21, dtype)
    assert_exact(f"for _ in 0..{rounds} {{ {SCATTER} }}", start, at, x)


UPDATING = """
for k in 0..at.length / runs.length {
    let each = k * runs.length + i
    atomic_add(out[at[each]], x[each])
}
runs[i] += 1"""


@pytest.mark.parametrize(
    ("dtype", "length", "threads", "data"),
    [
        ("float32", 100_000, 10, "ordinary"),  # which overfill a table
        ("float32", 1_500_000, 9000, "any bits"),  # which leave the usual words
        ("float64", 250_000, 9000, "any bits"),
        ("float64", 250_000, 9000, "ordinary"),
    ],
)
def test_a_kernel_that_needs_more_room_than_was_guessed_runs_once(dtype, length, threads, data):
    x = DATA[data](0, 9000, dtype)
    at = np.random.default_rng(0).integers(0, 3000, x.size, "int32") * 31
    start = np.ones(length, dtype)
    out, runs = sg.upload(start), sg.zeros(threads, "int32")
    kernel(UPDATING, f"{PARAMETERS}, runs: Buffer<Int>").launch(threads, out, at, x, runs)
    assert_same(out, exact_scatter(start, at, x))
    assert runs.tolist() == [1] * threads


# Which adds are exact


@pytest.mark.parametrize(
    "adds",
    [
        "atomic_add(bodies[j].force, x[i])",
        "for c in 0..3 { atomic_add(bodies[j].force[c], x[i][c]) }",
        "for c in 0..x.length / 1300 { atomic_add(bodies[j].force[c], x[i][c]) }",
    ],
)
def test_fields_are_summed_while_others_are_read_and_written(adds):
    top = "struct Body { mass: Float32, force: Vec3, energy: Float64, hits: Int32 }"
    body = f"""
    let j = i % 8
    {adds}
    atomic_add(bodies[j].energy, Float64(x[i].x) * bodies[j].mass)
    atomic_add(bodies[j].hits, 1)"""
    x = random_values(0, (4000, 3), "float32", "finite")
    source = f"{top}\n@compute fun k(bodies: Buffer<Body>, x: Buffer<Vec3>) {{"
    module = sg.compile(f"{source}\nlet i = global_invocation_id.x\n{body} }}")
    start = {"mass": 2, "force": (0, 0, 0), "energy": 0, "hits": 0}
    array = sg.upload([start] * 8, dtype=module.Body)
    module.k.launch(len(x), array, x)
    bodies = sg.materialize(array)
    j = np.arange(len(x)) % 8
    forces = exact_scatter(np.zeros((8, 3), "float32"), 3 * j[:, None] + np.arange(3), x)
    assert_same(bodies["force"], forces)
    assert_same(bodies["energy"], exact_scatter(np.zeros(8), j, 2 * x[:, 0].astype(float)))
    assert (bodies["mass"].tolist(), bodies["hits"].tolist()) == ([2] * 8, [500] * 8)


@pytest.mark.parametrize(
    "body",
    [
        "atomic_add(out[0], 2); out[1] = out[0]",
        "for _ in 0..2 { out[1] = out[0]; atomic_add(out[0], 2) }; out[0] = 2",
        "atomic_add(out[0], 2); out[1] = atomic_add(out[0], 0)",
        "atomic_add(own, 2); out[0] = own; out[1] = own",
        "atomic_add(own, 2); subgroup_barrier(); out[0] = own; out[1] = 2",
        "atomic_add(own, 2); if out.length > 5 { barrier() }; out[0] = own; out[1] = own",
        "for _ in 0..1 { atomic_add(own, 2); if out.length > 1 { break }; barrier() }"
        "; out[0] = own; out[1] = own",
    ],
)
def test_a_kernel_sees_its_own_adds(body):
    out = np.zeros(2, "float32")
    kernel(body, "out: Buffer<Float>", "@shared var own: Float", "1").launch(1, out)
    assert out.tolist() == [2, 2]


def test_a_store_before_the_adds_is_their_start():
    out = np.full(100, np.nan, "float32")
    body = "out[i] = 1; atomic_add(out[i], 1e30); atomic_add(out[i], 2); atomic_sub(out[i], 1e30)"
    kernel(body, "out: Buffer<Float>")(out)
    assert out.tolist() == [3] * 100


@pytest.mark.once
def test_the_checker_says_why_a_sum_is_not_exact():
    body = "atomic_add(out[0], x[i]); x[i] = atomic_load(out[0])"
    with sg.using(check=True), pytest.warns(sg.KernelWarning, match="summed exactly only"):
        kernel(body, "out: Buffer<Float>, x: Buffer<Float>")(np.zeros(9), np.ones(9))


@pytest.mark.once
def test_the_checker_finds_a_race_with_an_exact_sum():
    racing = kernel("if i == 0 { out[0] = 0 }\natomic_add(out[0], 1)", "out: Buffer<Float>")
    with sg.using(check=True), pytest.raises(sg.CheckError, match="data race on element 0 of out"):
        racing(np.zeros(9))


@each_type
def test_fast_maths_adds_in_any_order(dtype):
    body = """
    atomic_add(tile[i % 4], x[i])
    barrier()
    if local_invocation_index < 4 { atomic_sub(out[i % 4], tile[i % 4]) }"""
    x, out = np.arange(640, dtype=dtype), np.zeros(4, dtype)
    parameters, top = "out: Buffer<Float>, x: Buffer<Float>", "@shared var tile: [Float; 4]"
    kernel(body, parameters, top, "math = fast").launch(x.size, out, x)
    assert_same(out, -x.reshape(-1, 4).sum(axis=0))


# With other features


def test_the_adds_are_kept_when_an_assertion_fails():
    out = sg.zeros(1)
    with pytest.raises(sg.CheckError, match="line 6"):
        kernel("atomic_add(out[0], 1)\nassert(i != 3)", "out: Buffer<Float>").launch(10, out)
    assert out.tolist() == [10]


def test_an_add_out_of_range_is_dropped():
    out = sg.zeros(2)
    with pytest.warns(sg.KernelWarning, match="out of range"):
        kernel("atomic_add(out[i], 1)", "out: Buffer<Float>").launch(3, out)
        sg.sync()
    assert out.tolist() == [1, 1]


@pytest.mark.once
@pytest.mark.parametrize("tier", ["interpreter", "native"])
def test_each_thread_has_words_of_its_own_that_carry_when_they_are_joined(tier):
    x = np.tile(np.float32([2**19 - 0.25, 3e-14, -(2**19), 2**19]), 100_000)
    with sg.using(threads=5, cpu_tier=tier):
        assert_exact(SCATTER, np.ones(3, "float32"), np.arange(x.size) % 3, x)


def test_in_a_graph_with_an_indirect_dispatch():
    values = random_values(0, 640, "float32", "finite")
    places = np.arange(640, dtype="int32") % 5
    out, at, x, groups = (
        sg.zeros(5, "float32"),
        sg.upload(places),
        sg.upload(values),
        sg.upload([10]),
    )
    scatter = kernel(SCATTER, PARAMETERS)
    sg.graph(lambda: scatter.dispatch(groups, out, at, x)).run(times=3)
    expected = np.zeros(5, "float32")
    for _ in range(3):
        expected = exact_scatter(expected, places, values)
    assert_same(out, expected)
