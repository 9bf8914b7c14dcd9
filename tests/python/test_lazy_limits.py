"""Putting work off never freezes a value, blocks a write, holds memory or makes a launch fail."""

import gc
import threading

import numpy as np
import pytest
from support import assert_same, run_python

import seengpu as sg

MIB = 1 << 20


@pytest.fixture
def held():
    """Gives the bytes of arrays that have been added since the test began."""

    def in_use():
        sg.sync()
        return sum(sg.memory().values())

    gc.collect()
    before = in_use()
    return lambda: in_use() - before


@pytest.mark.usefixtures("no_fallback")
class TestGraphs:
    def test_a_write_by_another_thread_freezes_no_value(self):
        source, target = sg.upload([1, 2]), sg.upload([0, 0])

        def step():
            scaled = source * 10
            writer = threading.Thread(target=source.__setitem__, args=(..., 5))
            writer.start()
            writer.join()
            target[...] = scaled

        graph = sg.graph(step)
        source[...] = 7
        graph.run()
        assert target.tolist() == [70, 70]

    def test_unseeded_random_numbers_differ_in_each_run(self):
        walks = sg.zeros(10_000)

        def step():
            walks[...] += sg.normal(10_000)

        sg.graph(step).run(times=100)
        assert 9 < np.asarray(walks).std() < 11  # 14 standard errors

    def test_a_refused_recording_leaves_its_inputs_writable(self):
        x = sg.upload([1.0, 2.0, 3.0])

        def step():
            centred = x - x.mean(keepdims=True)
            if centred.max() > 0:
                x[...] = x + 1

        with pytest.raises(sg.Error, match="graph") as refusal:
            sg.graph(step)
        step()
        assert x.tolist() == [2, 3, 4]
        assert refusal.tb  # which has kept the recording's `centred` alive


@pytest.mark.once
def test_a_reader_that_is_lost_leaves_its_other_inputs_writable():
    script = """
import seengpu as sg
sg.configure(backend="prefer_gpu", min_len=0)
x = sg.upload([1.0, 2.0, 3.0])
with sg.using(recover=False):
    fragile = (x * 2).eval()
reader = x + fragile
sg.configure(fault="lost:1")
print((x * 3).sum(), sg.last_issue()["kind"])
x[0] = 5
print(x.tolist())
try:
    reader.tolist()
except sg.GpuError as error:
    print(error.kind)"""
    assert run_python(script).splitlines() == ["18.0 device_lost", "[5.0, 2.0, 3.0]", "device_lost"]


@pytest.mark.once
def test_pieces_that_fit_the_memory_limit_are_not_fused_past_it():
    script = """
import numpy as np, seengpu as sg
sg.configure(backend="gpu", memory_limit=2 << 20)
total = sg.zeros(1 << 16, "float32")
for k in range(20):
    total = total + sg.upload(np.full(1 << 16, k, "float32"))
print(total.min(), total.max())"""
    assert run_python(script) == "190.0 190.0"


@pytest.mark.once
def test_costly_steps_are_not_fused_past_the_native_tiers_limit():
    def loop(keep):
        x = sg.random(100, seed=1).eval()
        for _ in range(16):
            x = keep(sg.tan(sg.atan(sg.sin(x))) ** 1.0001)
        return np.asarray(x)

    with sg.using(cpu_tier="interpreter"):
        expected = loop(sg.Array.eval)
    with sg.using(cpu_tier="native"):
        assert_same(loop(lambda x: x), expected)


def test_an_expression_keeps_the_math_setting_of_its_time():
    p, q, s = map(sg.upload, np.random.default_rng(0).random((3, 1000), np.float32))
    with sg.using(cpu_tier="native"):  # The interpreter never contracts.
        with sg.using(math="fast"):
            y = p * q + s
        assert_same(np.asarray(y * 1), y)


def test_a_loop_of_assignments_takes_two_launches_a_step(held):
    expected = np.random.default_rng(0).random((2, 90_000), np.float32)
    position, velocity = map(sg.upload, expected)
    most = 0
    sg.report(clear=True)
    for _ in range(50):
        for x, v in ((position, velocity), expected):
            v[...] = v * 0.99 - x * 0.01
            x[...] = x + v / 60
        most = max(most, held())
    assert_same(position, expected[0])
    assert len(sg.report()) <= 2 * 50
    assert most <= 33 * MIB


def test_a_write_does_not_compute_a_huge_reader(held):
    values = np.arange(4000, dtype="float32")
    x = sg.upload(values)
    differences = x.reshape(-1, 1) - x  # 64 MB
    x += 1
    assert held() < MIB
    assert_same(differences[5], values[5] - values)


class TestMemory:
    def test_an_accumulator_lets_its_chunks_go(self, held):
        chunk = np.ones(1_000_000)
        total, most = sg.zeros(chunk.size), 0
        for _ in range(30):
            total = total + chunk
            most = max(most, held())
        assert (total.min(), total.max()) == (30, 30)
        assert most <= 12 * chunk.nbytes

    @pytest.mark.parametrize("small", [lambda x: x[x < 3], lambda x: x[:3] * 2])
    def test_small_results_let_their_sources_go(self, small, held):
        values = np.arange(2_000_000, dtype="int32")
        results = [small(sg.upload(values)) for _ in range(30)]
        assert held() <= 150 * MIB
        assert all(each.tolist() == small(values).tolist() for each in results)

    def test_a_part_of_a_range_takes_no_more_than_itself(self, held):
        part = sg.arange(10**8)[:3]
        assert part.tolist() == [0, 1, 2]
        assert held() < MIB

    @pytest.mark.parametrize(
        "use",
        [sg.Array.sum, sg.Array.var, sg.Array.argmax, lambda y: (y.sum(), y + 1)],
        ids=["sum", "var", "argmax", "sum and more"],
    )
    def test_a_reduction_does_not_keep_its_expression(self, use, held):
        x = sg.random(1 << 19, seed=1, dtype="float32")
        y = ((x * 3 - 1) * x + 2) * x / (x + 5) + 1
        del x
        use(y)
        assert held() < MIB

    @pytest.mark.once
    @pytest.mark.posix
    def test_writes_in_place_need_no_second_copy(self):
        script = """
import re, resource, seengpu as sg
sg.configure(backend="cpu", cpu_tier="interpreter", threads=1)
x = sg.zeros(12 << 20).eval()
used = int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10
resource.setrlimit(resource.RLIMIT_DATA, (used + (48 << 20),) * 2)
x[...] = x + 1
x += 1
x.map_inplace(sg.Add(1))
print(x.min(), x.max())"""
        assert run_python(script) == "3.0 3.0"
