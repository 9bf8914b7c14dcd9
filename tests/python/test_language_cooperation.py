"""Shared memory, barriers and their proof, atomics and subgroups."""

import numpy as np
import pytest
from language_support import MARK, assert_refused, kernel, kernel_source, run, type_name
from support import FLOAT_TYPES, assert_same

import seengpu as sg

LANE = "let lane = local_invocation_index\n"

# Barriers


@pytest.mark.parametrize("barrier", ["barrier", "workgroup_barrier", "storage_barrier"])
def test_barriers_order_shared_and_buffer_memory(barrier):
    body = f"""
        @shared var tile: [Int; 128]
        tile[lane] += i
        x[i] = 1000 * i
        {barrier}()
        out[i] = tile[127 - lane] + x[i ^ 127]"""
    found = run(LANE + body, 384, options="128", x=np.zeros(384, "int32"))
    assert_same(found, 1001 * (np.arange(384, dtype="int32") ^ 127))


def test_shared_memory_of_the_top_level_and_of_a_function_is_one_per_workgroup():
    top = """
        @shared var total: Int
        fun counted() -> Int { @shared var count: Int; atomic_add(count, 1); barrier(); count }"""
    body = (
        "atomic_add(total, 2); let first = counted(); barrier(); out[i] = counted() + first + total"
    )
    assert run(body, 30, top=top, options="10").tolist() == [50] * 30


def test_small_shared_elements_do_not_disturb_their_neighbours():
    body = """
        @shared var bytes: [UInt8; 64]
        @shared var flags: [Bool; 64]
        bytes[lane] = (lane + 200) as UInt8
        flags[lane] = lane % 3 == 0
        barrier()
        out[i] = if flags[63 - lane] { bytes[63 - lane] } else { 0 }"""
    assert (
        run(LANE + body, 64).tolist() == [(n + 200) % 256 * (n % 3 == 0) for n in range(64)][::-1]
    )


def test_workgroup_uniform_load_lets_shared_memory_steer_a_barrier():
    body = """
        @shared var rounds: Int
        if lane == 5 { rounds = workgroup_id.x + 2 }
        for n in 0..workgroup_uniform_load(rounds) { barrier(); out[i] += 1 }"""
    assert run(LANE + body, 128).tolist() == [2] * 64 + [3] * 64


PARAMETERS = "out: Buffer<Int>, given: Buffer<Int>, n: Int"
HELPERS = "fun wait() { barrier() }\nfun twice(a: Int) -> Int { 2 * a }"


@pytest.mark.parametrize(
    ("body", "rounds"),
    [
        ("if n > 0 { barrier(); ROUND }", 1),
        ("if workgroup_id.x < 5 and given[0] > 0 { wait(); ROUND }", 1),
        ("for a in 0..given[1] { barrier(); ROUND }", 3),
        ("for a in 0..twice(out.length / 64) { barrier(); ROUND }", 4),
        ("if n < 0 { return }\nbarrier(); ROUND", 1),
        ("if i < 3 { out[i] += 0 } else { out[i] *= 1 }\nbarrier(); ROUND", 1),
        ("for a in 0..i { if a > 2 { break } }\nbarrier(); ROUND", 1),
        ("for a in 0..n { barrier(); ROUND; if i > a { continue }; out[i] += 0 }", 2),
        ("var a = i; out[i] = a - i; a = n; while a > 0 { barrier(); ROUND; a -= 1 }", 2),
        ("var a = 0; loop { barrier(); ROUND; a += 1; if a == n { break } }", 2),
        ("let steps = [1, 2, 3]; for a in 0..steps[n] { barrier(); ROUND }", 3),
        ("var steps = [n, 3]; steps[1] += 1; for a in 0..steps[n - 1] { barrier(); ROUND }", 4),
        ("barrier(); ROUND; if i > 5 { return }\nmemory_barrier()", 1),
    ],
)
def test_barriers_that_all_reach_are_accepted(body, rounds):
    out = np.zeros(128, "int32")
    k = kernel(body.replace("ROUND", "out[i] += 1"), PARAMETERS, HELPERS)
    k.launch(128, out, np.int32([1, 3]), 2)
    assert out.tolist() == [rounds] * 128


@pytest.mark.once
@pytest.mark.parametrize(
    "body",
    [
        "¶if i < 3 {\n§barrier() }",
        "¶if i < 3 { barrier_free() } else {\n§storage_barrier() }",
        "¶if i >= out.length { return }\n§barrier()",
        "¶for a in 0..i {\n§barrier() }",
        "¶while out[0] > 0 { out[i] = 1\n§workgroup_barrier() }",
        "for a in 0..n { §barrier()\n¶if a == i { break } }",
        "for a in 0..n { ¶if a == i { continue }\n§barrier() }",
        "for a in 0..n { §barrier()\n¶if given[i] > 0 { return } }",
        "var a = 0\nif i > 3 { a = 1 }\n¶if a > 0 {\n§barrier() }",
        "var a = 0\nwhile a < i { a += 1 }\n¶if a > 0 {\n§barrier() }",
        "var a = n\n¶while a > 0 {\n§barrier(); a -= i }",
        "@shared var s: Int\nif i == 0 { s = 1 }\nbarrier()\n¶if s > 0 {\n§barrier() }",
        "¶if atomic_add(out[0], 1) == 0 {\n§barrier() }",
        "¶if subgroup_id == 0 {\n§barrier() }",
        "¶if subgroup_any(i == 0) {\n§barrier() }",
        "@shared var s: Int\nlet b = i > 0 ¶and\n§workgroup_uniform_load(s) > 0",
        "var a = [0, 0]\nif i > 0 { a[n] = 1 }\n¶if a[0] > 0 {\n§barrier() }",
        "for a in 0..n { for b in 0..n { §barrier() }\n¶if i > a { return } }",
        "var a = [0, 0]\na[i % 2] = 1\n¶if a[0] > 0 {\n§barrier() }",
    ],
)
def test_a_barrier_that_some_may_miss_is_refused_with_its_branch(body):
    source = kernel_source(body, PARAMETERS, "fun barrier_free() {}")
    error = assert_refused(source.replace("¶", ""), "may not be reached by the whole workgroup")
    before = source.replace(MARK, "").split("¶")[0].split("\n")
    assert f":{len(before)}:" in str(error).splitlines()[3]


def test_a_uniform_with_an_array_in_it_may_steer_a_barrier():
    k = kernel(
        "for n in 0..plan.rounds[plan.chosen] { barrier(); out[i] += 1 }",
        "out: Buffer<Int>, plan: Uniform<Plan>",
        top="struct Plan { chosen: Int, rounds: [Int; 2] }",
    )
    out = np.zeros(64, "int32")
    k(out, {"chosen": 1, "rounds": [2, 5]})
    assert out.tolist() == [5] * 64


@pytest.mark.once
def test_a_barrier_in_a_function_is_judged_where_it_is_called():
    source = kernel_source("wait()\nif i > 0 { wait() }", "", "fun wait() { §barrier() }")
    assert "if i > 0" in str(assert_refused(source, "may not be reached"))


def test_a_buffer_that_steers_a_barrier_cannot_also_be_written():
    k = kernel("if given[0] > 0 { barrier() }\nout[i] = n", PARAMETERS)
    both = sg.zeros(64, dtype="int32")
    with pytest.raises(ValueError, match="'out' and 'given' are the same array"):
        k(both, both, 1)


# Atomics

ATOMIC_INTEGERS = ["int32", "uint32", "int64", "uint64"]
REDUCTIONS = {"add": np.add, "sub": np.subtract, "min": np.minimum, "max": np.maximum}
BIT_REDUCTIONS = {"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor}


def some_numbers(dtype, count):
    rng = np.random.default_rng(5)
    if dtype in FLOAT_TYPES:
        return rng.integers(-99, 99, count).astype(dtype) / 4
    return rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype)


@pytest.mark.parametrize("place", ["out", "tile"])
@pytest.mark.parametrize("dtype", ATOMIC_INTEGERS + FLOAT_TYPES)
def test_atomics_combine_every_invocations_value(dtype, place):
    operations = REDUCTIONS | (BIT_REDUCTIONS if dtype in ATOMIC_INTEGERS else {})
    x, size = some_numbers(dtype, 128), 16 * len(operations)
    body = "\n".join(
        f"atomic_{name}({place}[{16 * n} + i % 16], x[i])" for n, name in enumerate(operations)
    )
    if place == "tile":
        body = f"""@shared var tile: [{type_name(dtype)}; {size}]
            {body}
            barrier()
            if i < {size} {{ out[i] = tile[i] }}"""
    found = run(body, size, dtype, threads=128, options="128" if place == "tile" else "32", x=x)
    rows = x.reshape(8, 16)
    expected = [f.reduce(rows, initial=0, dtype=dtype) for f in operations.values()]
    assert_same(found, np.concatenate(expected))


@pytest.mark.parametrize("dtype", ATOMIC_INTEGERS + FLOAT_TYPES)
def test_atomics_return_the_old_value(dtype):
    calls = {"add(x[0], 2)": 5, "sub(x[0], 1)": 7, "max(x[0], 9)": 6, "min(x[0], 3)": 9}
    calls |= {"exchange(x[0], 12)": 3, "load(x[0])": 12}
    if dtype in ATOMIC_INTEGERS:
        calls |= {"cmp_exchange(x[0], 1, 2)": 12, "cmp_exchange(x[0], 12, 6)": 12}
        calls |= {"and(x[0], 3)": 6, "or(x[0], 8)": 2, "xor(x[0], 1)": 10}
    body = "\n".join(f"out[{n}] = atomic_{call}" for n, call in enumerate(calls))
    x = np.array([5, 0], dtype)
    found = run(body + "\natomic_store(x[1], 4)", len(calls), dtype, threads=1, x=x)
    assert (found.tolist(), x[1]) == (list(calls.values()), 4)


def test_an_atomic_counter_hands_out_each_ticket_once():
    found = run("out[i] = atomic_add(next[0], 1)", 1000, next=np.zeros(1, "int32"))
    assert sorted(found) == list(range(1000))


def test_a_compare_and_exchange_loop():
    body = """
        loop {
            let old = atomic_load(out[0])
            if atomic_cmp_exchange(out[0], old, old * 3 + 1) == old { break }
        }"""
    assert run(body, dtype="uint32", threads=100) == [(3**100 - 1) // 2 % 2**32]


def test_atomics_on_fields_and_components():
    top = "struct Tally { hits: UInt, sums: IVec2 }"
    body = (
        "atomic_add(t[i % 2].hits, 1); atomic_add(t[1].sums.y, i); atomic_max(t[0].sums[i % 2], i)"
    )
    lib = sg.compile(kernel_source(body, "t: Buffer<Tally>", top))
    tallies = sg.zeros(2, dtype=lib.Tally)
    lib.k.launch(101, tallies)
    assert sg.materialize(tallies)["hits"].tolist() == [51, 50]
    assert sg.materialize(tallies)["sums"].tolist() == [[100, 99], [0, 5050]]


def test_an_atomic_out_of_range_is_dropped():
    with pytest.warns(sg.KernelWarning, match="index 1"):
        found = run("out[i] = atomic_add(x[i], 1)", 2, x=np.int32([7]))
    assert found.tolist() == [7, 0]


# Subgroups. An oracle maps the values and numbers of a subgroup's active lanes to results.


def shuffled(source_of):
    def oracle(values, lanes):
        by_lane = dict(zip(lanes.tolist(), values, strict=True))
        return [by_lane.get(source_of(lane), 0) for lane in lanes.tolist()]

    return oracle


SUBGROUP_CALLS = {
    "subgroup_add(v)": lambda v, _: v.sum(),
    "subgroup_mul(v)": lambda v, _: v.prod(),
    "subgroup_min(v)": lambda v, _: v.min(),
    "subgroup_max(v)": lambda v, _: v.max(),
    "subgroup_and(v)": lambda v, _: np.bitwise_and.reduce(v),
    "subgroup_or(v)": lambda v, _: np.bitwise_or.reduce(v),
    "subgroup_xor(v)": lambda v, _: np.bitwise_xor.reduce(v),
    "subgroup_all(v > -45)": lambda v, _: (v > -45).all(),
    "subgroup_any(v > 45)": lambda v, _: (v > 45).any(),
    "subgroup_all_equal(v > -45)": lambda v, _: len(set(v > -45)) == 1,
    "subgroup_elect()": lambda _, lanes: lanes == lanes[0],
    "subgroup_ballot(v > 0)": lambda v, lanes: (1 << lanes[v > 0]).sum(),
    "subgroup_inclusive_add(v)": lambda v, _: v.cumsum(),
    "subgroup_exclusive_add(v)": lambda v, _: v.cumsum() - v,
    "subgroup_inclusive_mul(v)": lambda v, _: v.cumprod(),
    "subgroup_exclusive_mul(v)": lambda v, _: np.append(1, v.cumprod()[:-1]),
    "subgroup_broadcast_first(v)": lambda v, _: v[0],
    "subgroup_broadcast(v, 2)": shuffled(lambda _: 2),
    "subgroup_shuffle(v, subgroup_invocation_id * 3 - 2)": shuffled(lambda lane: lane * 3 - 2),
    "subgroup_shuffle_xor(v, 1)": shuffled(lambda lane: lane ^ 1),
    "subgroup_shuffle_up(v, 2)": shuffled(lambda lane: lane - 2),
    "subgroup_shuffle_down(v, 3)": shuffled(lambda lane: lane + 3),
}
WAVE_NAMES = {"sum": "add", "product": "mul", "read_first": "broadcast_first"}
WAVE_NAMES |= {name: name for name in ["min", "max", "all", "any", "broadcast"]}
WAVE_CALLS = {
    call.replace(f"subgroup_{name}(", f"wave_{wave}("): oracle
    for wave, name in WAVE_NAMES.items()
    for call, oracle in SUBGROUP_CALLS.items()
    if call.startswith(f"subgroup_{name}(")
}


def check_subgroup_calls(calls, workgroup, subgroup, is_partial=False):
    rng, count = np.random.default_rng(subgroup), 2 * workgroup
    x = rng.integers(-25, 25, count) * 2 + 1
    is_active = rng.random(count) < 0.6 if is_partial else np.ones(count, "bool")
    body = "\n".join(f"out[{n * count} + i] = {call} as Int" for n, call in enumerate(calls))
    found = run(
        "let v = x[i]\n" + (f"if active[i] {{ {body} }}" if is_partial else body),
        len(calls) * count,
        "int64",
        threads=count,
        options=f"workgroup_size = {workgroup}, subgroup_size = {subgroup}",
        x=x,
        active=is_active,
    )
    groups, indices = np.divmod(np.arange(count), workgroup)
    subgroups = groups * workgroup + indices // subgroup
    for (call, oracle), row in zip(calls.items(), found.reshape(-1, count), strict=True):
        expected = np.zeros(count, "int64")
        for number in set(subgroups[is_active]):
            members = np.flatnonzero(is_active & (subgroups == number))
            expected[members] = oracle(x[members], indices[members] % subgroup)
        assert row.tolist() == expected.tolist(), call


@pytest.mark.parametrize(
    ("workgroup", "subgroup"), [(64, 32), (40, 32), (128, 64), (16, 8), (3, 1)]
)
def test_subgroup_calls_by_all_lanes(workgroup, subgroup):
    # A few to a kernel: a software driver is slow to compile many emulated calls together.
    calls = list(SUBGROUP_CALLS.items())
    for first in range(0, len(calls), 2):
        check_subgroup_calls(dict(calls[first : first + 2]), workgroup, subgroup)


def test_wave_calls_are_subgroup_calls():
    assert len(WAVE_CALLS) == len(WAVE_NAMES)
    check_subgroup_calls(WAVE_CALLS, 16, 8)


@pytest.mark.parametrize(("workgroup", "subgroup"), [(64, 32), (100, 64), (16, 8)])
def test_inactive_lanes_take_no_part(workgroup, subgroup):
    calls = list(SUBGROUP_CALLS.items())
    for first in range(0, len(calls), 4):
        check_subgroup_calls(dict(calls[first : first + 4]), workgroup, subgroup, is_partial=True)


@pytest.mark.parametrize("subgroup", [8, 32])
def test_subgroup_calls_after_a_guard_and_in_loops_that_lanes_leave(subgroup):
    body = """
    if i >= x.length { return }
    for round in 0..x[i] {
        if round == 5 { if i % 2 == 0 { break } }
        out[i] += subgroup_add(1)
    }"""
    x = np.random.default_rng(0).integers(0, 9, 100, "int32")
    found = run(body, 100, threads=128, options=f"subgroup_size = {subgroup}", x=x)
    rounds = np.where(np.arange(100) % 2, x, np.minimum(x, 5))
    are_together = np.arange(100)[:, None] // subgroup == np.arange(100) // subgroup
    assert found.tolist() == (np.minimum.outer(rounds, rounds) * are_together).sum(axis=1).tolist()


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_float_sums_have_one_order(dtype):
    x = np.random.default_rng(2).normal(size=(4, 32)).astype(dtype)
    body = "out[i] = subgroup_add(x[i]); out[128 + i] = subgroup_inclusive_add(x[i])"
    total, running = x, x.copy()
    for distance in [1, 2, 4, 8, 16]:
        total = np.add(*np.hsplit(total, 2))
        running[:, distance:] = running[:, distance:] + running[:, :-distance]
    found = run(body, 256, dtype, threads=128, x=x)
    assert_same(found.reshape(2, 4, 32), [np.broadcast_to(total, x.shape), running])


def test_subgroup_calls_on_vectors_and_narrow_types():
    body = """
        let v = subgroup_add(IVec2(i, 1)) + subgroup_shuffle_xor(IVec2(0, i), 31)
        out[i] = v.x * 1000 + v.y
        bytes[i] = subgroup_add(bytes[i])"""
    data = np.arange(100, 132, dtype="uint8")
    expected = np.full(32, data.sum(dtype="uint8"))
    found = run(body, 32, options="32", bytes=data)
    assert found.tolist() == [496_032 + (i ^ 31) for i in range(32)]
    assert_same(data, expected)


def test_subgroup_barrier_orders_a_subgroups_memory():
    body = "@shared var tile: [Int; 64]\ntile[i] = i\nsubgroup_barrier()\nout[i] = tile[i ^ 31]"
    assert run(body, 64).tolist() == [i ^ 31 for i in range(64)]
