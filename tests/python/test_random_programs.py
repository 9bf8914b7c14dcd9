"""However a script's work is divided into launches, it gives the same bits, and NumPy's values."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from generator.scripts.running import run, run_both_ways
from generator.scripts.script import RandomScript
from support import FLOAT_TYPES, assert_same, counting, run_python

import seengpu as sg

PARTS = 4  # of the seeds, so that pytest's workers can share them
VULKAN_PARTS = 2  # A script takes seconds to compile there, so the other tests reuse these.


def seeds(part, count):
    return range(part * 10_000, part * 10_000 + count)


@pytest.mark.once
@pytest.mark.parametrize("part", range(PARTS))
def test_on_the_interpreter(part, long_run):
    with sg.using(cpu_tier="interpreter"):
        for seed in seeds(part, 500 if long_run else 25):
            run_both_ways(RandomScript(seed))


@pytest.mark.once
@pytest.mark.parametrize("part", range(PARTS))
def test_long_scripts(part, long_run):
    with sg.using(cpu_tier="interpreter"):
        for seed in seeds(PARTS + part, 50 if long_run else 2):
            run_both_ways(RandomScript(seed, statements=80))


@pytest.mark.once
@pytest.mark.parametrize("backend", ["gpu"], indirect=True)
@pytest.mark.parametrize("part", range(VULKAN_PARTS))
def test_on_vulkan(part, long_run):
    for seed in seeds(part, 120 if long_run else 1):
        run_both_ways(RandomScript(seed))


@pytest.mark.once
def test_as_native_code(long_run):
    with sg.using(cpu_tier="native"):
        for seed in range(60 if long_run else 1):
            run_both_ways(RandomScript(seed, statements=16 if long_run else 4))


def run_with_faults(chosen, **environment):
    """Gives the kinds of failure that were survived."""
    script = f"""
import sys; sys.path.insert(0, {os.path.dirname(__file__)!r})
from generator.scripts.running import run_with_faults
run_with_faults({list(chosen)})"""
    return run_python(script, SEENGPU_CPU_TIER="interpreter", **environment).split()


def faulty_seeds(count):
    """The first scripts that ask for each kind of fault early enough to meet it."""
    found = {"oom": [], "lost": [], "submit": []}
    for seed in range(10_000):
        body = RandomScript(seed).body
        for kind, its_seeds in found.items():
            if len(its_seeds) < count and f"fault('{kind}:1')" in body[: len(body) // 2]:
                its_seeds.append(seed)
        if all(len(its_seeds) == count for its_seeds in found.values()):
            break
    return sorted(set().union(*found.values()))


@pytest.mark.once
def test_on_a_device_that_fails(long_run):
    kinds = run_with_faults([*faulty_seeds(1), *range(60 * long_run)])
    assert kinds == ["device_lost", "oom", "other"]


@pytest.mark.once
def test_on_a_device_with_little_memory(long_run):
    run_with_faults(range(60 if long_run else 1), SEENGPU_MEMORY_LIMIT=str(1 << 19))


def test_threads_run_scripts_side_by_side(backend, long_run):
    def run_one(script):
        with sg.using(**settings):
            run(script, "beside other threads")

    settings = {name: sg.configure()[name] for name in ("backend", "min_len")}
    count = 30 if long_run else 8 if backend == "cpu" else 1
    scripts = [RandomScript(seed) for part in range(VULKAN_PARTS) for seed in seeds(part, count)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(run_one, scripts * 2))


@pytest.mark.parametrize("name", ["sum", "mean", "var", "cumsum"])
@pytest.mark.parametrize("later_axes", [(), (3,)])
def test_a_row_has_the_same_bits_alone_as_in_a_batch(name, later_axes, long_run):
    def along(values, axis):
        options = {} if name == "cumsum" else {"keepdims": True}
        return np.asarray(getattr(sg.upload(values), name)(axis=axis, **options))

    random = np.random.default_rng(0)
    for dtype in FLOAT_TYPES if long_run else ["float32"]:
        for length in [3, 33, 100, 1000, 4097, 40_000] if long_run else [33, 1000, 40_000]:
            most = (1 << (22 if long_run else 17)) // length
            rows = random.normal(size=(most, length, *later_axes)).astype(dtype)
            together = along(rows, 1)
            assert_same(along(rows[-2:], 1), together[-2:])
            for row in (0, most // 2, most - 1):
                assert_same(along(rows[row], 0), together[row])


def coupled(xp, x, v):
    v = v * 0.5 + (xp.roll(x, 1) - x) * 0.25
    return x + v, v


def reduced(xp, x, v):
    return xp.roll(v, 3) * 0.5 + x / x.max(keepdims=True), x


def written(xp, x, v):
    x[1:-1] = (x[:-2] + x[2:]) * 0.5 + v[1:-1] * 0.125
    return x, v


@pytest.mark.parametrize("step", [coupled, reduced, written])
def test_a_long_loop_compiles_few_programs_and_holds_flat_memory(step):
    expected = np.random.default_rng(0).uniform(1, 2, (2, 500))
    state, held = [sg.upload(each) for each in expected], []
    with counting() as moved:
        for _ in range(10_000):
            state, expected = step(sg, *state), step(np, *expected)
            held.append(sum(sg.memory().values()))
        for ours, theirs in zip(state, expected, strict=True):
            assert_same(ours, theirs)
    assert moved["programs"] <= 16
    assert max(held[2000:]) <= max(held[:2000]) + 16 * expected[0].nbytes
