"""What test_recovery.py runs in new processes, as a lost device takes other tests' arrays."""

import contextlib
import gc
import itertools
import os
import random
import time
import warnings

import numpy as np
import pytest
from support import assert_same, side_of

import seengpu as sg

LENGTH = 256
LIB = sg.compile("""
@compute fun stir(x: Buffer<Float>, y: Buffer<Float>, k: Float) {
    let i = global_invocation_id.x
    x[i] = x[i] * 0.5 + y[i] * k
    y[i] -= 0.125
}
@compute(workgroup_size = 32) fun bump(x: Buffer<Float>) { x[global_invocation_id.x] += 1 }
@compute fun next_count(groups: Buffer<Int32>) { groups[0] = groups[0] % 7 + 1 }
@compute fun tally(x: Buffer<Float>, counts: Buffer<Int32>) {
    atomic_add(counts[Int32(abs(x[global_invocation_id.x]) * 8) % 4], 1)
}
@compute fun last(x: Buffer<Float>, sum: Buffer<Float>) {
    atomic_exchange(sum[0], x[global_invocation_id.x])
}
@compute fun queue(next: Buffer<Int32>, order: Buffer<Int32>) {
    order[atomic_add(next[0], 1)] = global_invocation_id.x
}
@compute fun positive(x: Buffer<Float>) { assert(x[global_invocation_id.x] > 0) }
""")

sg.configure(backend="prefer_gpu", min_len=0)


def ramp(length=LENGTH):
    return np.arange(length, dtype="float32")


def made_on_the_gpu(length=LENGTH):
    x = (sg.upload(ramp(length)) + 1).eval()
    assert side_of(sg.report()[-1]) == "gpu"
    return x


def bring_the_device_back():
    with sg.using(backend="gpu"):
        sg.ones(1, "int32").max()


def lose_the_device():
    sg.configure(fault="lost:1")
    sg.ones(1, "int32").max()
    assert sg.last_issue(clear=True)["kind"] == "device_lost"


def expect_loss(array, why="cannot be rebuilt"):
    with pytest.raises(sg.GpuError, match=why):
        array.tolist()


class MixedScript:
    """Each operation feeds the ones after it, and some results are read on the way."""

    def __init__(self):
        self.a, self.b, self.c = (sg.upload(np.sin(ramp() * k)) for k in (1, 2, 3))
        self.groups, self.counts = sg.upload([3], "int32"), sg.zeros(4, "int32")
        self.numpy, self.shared = np.cos(ramp()), np.cos(2 * ramp())
        self.x, self.y = sg.upload(ramp()), sg.upload(-ramp())
        self.graph = sg.graph(self.in_graph)
        self.seen = []

    def in_graph(self):
        LIB.stir(self.x, self.y, 0.25)
        LIB.next_count(self.groups)
        LIB.bump.dispatch(self.groups, self.x)
        self.y += self.x * 0.01

    def kernel(self):
        LIB.stir(self.a, self.b, 0.25)

    def rotate(self):
        self.a, self.b, self.c = self.b, self.c, self.a

    def in_place(self):
        self.a *= 0.75

    def expression(self):
        self.c = (self.a * 0.5 - self.b * 0.25).eval()

    def into_view(self):
        self.b[:64] = self.c[64:128]

    def indirect(self):
        LIB.next_count(self.groups)
        LIB.bump.dispatch(self.groups, self.c)

    def atomics(self):
        LIB.tally.launch(LENGTH, self.a, self.counts)

    def on_host(self):
        with sg.using(backend="cpu"):
            LIB.bump(self.b)

    def run_graph(self):
        self.graph.run(times=3)
        self.a[:64] = self.x[:64]

    def numpy_argument(self):
        LIB.stir(self.numpy, self.a, 0.5)
        self.numpy[0] = 7

    def shared_argument(self):
        LIB.stir(self.b, sg.from_dlpack(self.shared), 0.5)
        self.shared[1] = 9

    def read(self):
        self.seen.append(self.a.sum())

    def algorithms(self):
        self.seen.append(self.b[self.b > 0].size)
        self.c = sg.sort(self.a).cumsum() * 0.001

    def fence(self):
        assert sg.fence().wait()

    def run(self):
        common = [self.kernel] * 66 + [
            self.rotate,
            self.into_view,
            self.indirect,
            self.atomics,
        ] * 22
        rare = [self.on_host, self.run_graph, self.numpy_argument, self.shared_argument, self.read]
        operations = common + [self.in_place, self.expression] * 13 + rare * 3
        operations += [self.algorithms] * 2 + [self.fence] * 3
        assert len(operations) == 200
        random.Random(1).shuffle(operations)
        for operation in operations:
            operation()
        arrays = (self.a, self.b, self.c, self.x, self.y, self.groups, self.counts)
        results = [np.array(a) for a in (*arrays, self.numpy, self.shared, self.seen)]
        assert all(np.isfinite(result).all() for result in results)
        return [result.tobytes() for result in results]


def a_fault_at_each_turn(fault, kind, stride=1):
    with sg.using(backend="cpu"):
        expected = MixedScript().run()
    for nth in itertools.count(1, stride):
        bring_the_device_back()
        sg.configure(fault=f"{fault}:{nth}")
        assert MixedScript().run() == expected, f"{fault}:{nth}"
        if sg.configure()["fault"]:  # the script has fewer
            break
        assert sg.last_issue(clear=True)["kind"] == kind, f"{fault}:{nth}"
    assert nth > 20
    assert sg.last_issue()["kind"] == "ok"


def the_device_is_tried_again():
    x = made_on_the_gpu()
    graph = sg.graph(lambda: LIB.bump(x))
    graph.run()
    lose_the_device()
    assert sg.report()[-1]["reason"] in {
        "the GPU was lost",
        "to rebuild data that was only on the GPU",
    }
    time.sleep(0.6)
    with sg.profile():
        graph.run()
    graph.run()
    assert side_of(sg.report()[-1]) == "gpu"
    assert_same(x, ramp() + 4)


def what_cannot_be_rebuilt_raises():
    x, total, order = made_on_the_gpu(), sg.zeros(1, "float32"), sg.zeros(LENGTH, "int32")
    LIB.last.launch(LENGTH, x, total)
    LIB.queue.launch(LENGTH, sg.zeros(1, "int32"), order)
    pinned = sg.pinned(LENGTH, "float32")
    doomed = [total, order, (x + total).eval(), pinned + 1]
    for settings in ({"math": "fast"}, {"recover": False}, {"backend": "gpu"}):
        with sg.using(**settings):
            doomed.append((x * 3).eval())
    read_in_time = (x + total).eval()
    with sg.using(backend="cpu"):
        expected = np.array(read_in_time + 0)
    lose_the_device()
    for _ in range(2):
        for array in doomed:
            expect_loss(array)
        expect_loss(doomed[0] + 1)
        expect_loss(pinned, "mapped memory")
        bring_the_device_back()
    assert_same(x, ramp() + 1)
    assert_same(read_in_time, expected)


def backend_gpu_neither_falls_back_nor_replays():
    x = made_on_the_gpu()
    with sg.using(backend="gpu"):
        sg.configure(fault="lost:1")
        expect_loss(x, "was lost while")
        expect_loss(x, "backend gpu rebuilds nothing")
    assert_same(x, ramp() + 1)


def an_assertion_outlives_the_device():
    x = made_on_the_gpu()
    x -= 5
    sg.configure(fault="lost:1")
    with pytest.raises(sg.Error, match="assertion failed"):
        LIB.positive(x)
    assert sg.last_issue()["kind"] == "device_lost"
    assert_same(x, ramp() - 4)


def history_is_bounded():
    steps, x = 20000, made_on_the_gpu()
    graph = sg.graph(lambda: LIB.bump(x))
    for _ in range(steps):
        LIB.bump(x)
    graph.run(times=steps)
    lose_the_device()
    assert_same(x, ramp() + 1 + 2 * steps)
    assert sg.report()[-1]["op"] == "replay"
    assert sg.report()[-1]["length"] < 1.25 * steps


def a_large_idle_array_does_not_put_off_checkpoints():
    idle, x = sg.full(1 << 28, 7, "uint8").eval(), made_on_the_gpu()
    for step in range(steps := 5000):
        LIB.bump(x)
        if step % 1000 == 0:
            time.sleep(0.05)  # which repays a small checkpoint, however fast the device is
    lose_the_device()
    assert_same(x, ramp() + 1 + steps)
    assert sg.report()[-1]["op"] != "replay" or sg.report()[-1]["length"] < 0.6 * steps
    assert idle[-1] == 7


def dead_inputs_are_let_go():
    length, peak = 1 << 20, 0
    total = sg.zeros(length, "float32")
    for k in range(80):
        total += sg.upload(np.full(length, k, "float32"))
        peak = max(peak, sg.memory()["host"])
    assert peak < 100 << 20  # of 320 MiB
    lose_the_device()
    assert_same(total, np.full(length, sum(range(80)), "float32"))
    del total
    assert sg.memory() == {"host": 0, "device": 0}


def a_large_array_keeps_its_older_readers():
    x = made_on_the_gpu(1 << 21)
    LIB.bump(x)
    older = (x * 2).eval()
    for _ in range(3):
        LIB.bump(x)
    lose_the_device()
    assert_same(x, ramp(1 << 21) + 5)
    assert_same(older, (ramp(1 << 21) + 2) * 2)


def a_forked_child_rebuilds():
    warnings.simplefilter("ignore", DeprecationWarning)
    x, unordered = made_on_the_gpu(4096), sg.zeros(1, "float32")
    LIB.bump(x)
    LIB.last.launch(4096, x, unordered)
    total = x.sum()
    assert total == (ramp(4096).astype("float64") + 2).sum()
    if not os.fork():
        assert x.sum() == total
        assert "replay" in [row["op"] for row in sg.report()]
        expect_loss(unordered)
        raise SystemExit(0)
    assert (os.wait()[1], x.sum(), side_of(sg.report()[-1])) == (0, total, "gpu")


def a_full_device_gives_up_idle_arrays_and_then_the_work():
    sg.configure(fault="oom:1")
    assert (sg.upload(ramp()) + 1).max() == LENGTH
    assert side_of(sg.report()[-1]) == "cpu"
    assert sg.last_issue()["note"].endswith("max ran on the CPU")
    idle = made_on_the_gpu()
    sg.configure(fault="oom:1")
    busy = made_on_the_gpu()
    assert sg.last_issue()["note"].endswith("idle arrays were moved to the host")
    assert sg.memory()["device"] == 4 * LENGTH
    assert_same(idle, busy)


def a_full_device_has_garbage_collected():
    gc.set_threshold(0)
    cycle = [made_on_the_gpu()]
    cycle.append(cycle)
    del cycle
    sg.configure(fault="oom:1")
    sg.ones(2, "float32").sum()
    assert sg.memory() == {"host": 0, "device": 0}


@contextlib.contextmanager
def limited_to(limit):
    sg.configure(memory_limit=limit)
    sg.report(clear=True)
    yield
    assert sg.memory()["device"] <= limit


def pieces_of_four_times_the_limit(backend):
    limit = 1 << 20
    data = np.random.default_rng(1).integers(-99, 99, (32, limit // 32), "int32")
    with limited_to(limit), sg.using(backend=backend):
        pieces = [sg.upload(row) for row in data]
        for _ in range(2):
            for piece in pieces:
                piece *= 3
                assert sg.memory()["device"] <= limit
        kept = [sg.sort(piece[piece > 0]) for piece in pieces]
        assert {side_of(row) for row in sg.report()} == {"gpu"}
        for row, result in zip(data * 9, kept, strict=True):
            assert_same(result, np.sort(row[row > 0]))
    assert sg.last_issue()["kind"] == "ok"


def one_array_of_four_times_the_limit():
    limit = 1 << 20
    data = np.random.default_rng(1).integers(-99, 99, limit, "int32")
    with limited_to(limit):
        x = sg.upload(data)
        graph = sg.graph(lambda: x.__imul__(3))
        graph.run(times=2)
        assert_same(sg.sort(x[x > 0]).cumsum(), np.sort(data[data > 0] * 9).cumsum())
        assert x.sum() == data.sum() * 9
    assert "the GPU ran out of memory" in {row["reason"] for row in sg.report()}
    assert f"memory_limit is {limit}" in sg.last_issue()["note"]
    with sg.using(backend="gpu"), pytest.raises(sg.GpuError, match="memory_limit"):
        sg.sort(x)


def a_hang_never_gives_other_data():
    for settings in ({"backend": "gpu"}, {"recover": False}):
        bring_the_device_back()
        with sg.using(**settings):
            x = made_on_the_gpu()
            sg.configure(fault="hang:1")
            with pytest.raises(sg.GpuError, match="lost"):
                x.sum()
        assert "did not reach its end" in sg.last_issue(clear=True)["note"]
    bring_the_device_back()
    x = made_on_the_gpu()
    sg.sync()
    sg.configure(fault="hang:1")
    for _ in range(3000):  # which is enough for a checkpoint
        LIB.bump(x)
    assert_same(x, ramp() + 3001)
    assert sg.last_issue()["kind"] == "device_lost"


def a_kernel_that_does_not_compile_runs_on_the_cpu():
    x = made_on_the_gpu()
    sg.configure(fault="compile:1")
    for _ in range(2):  # The second time it is not tried.
        LIB.bump(x)
        assert side_of(sg.report()[-1]) == "cpu"
        assert "the driver failed to compile it" in sg.report()[-1]["reason"]
    assert_same(x, ramp() + 3)
    with sg.using(backend="gpu"), pytest.raises(sg.GpuError, match="failed to compile"):
        LIB.bump(x)


def a_loss_between_pieces():
    """The launch works in place, so starting again must not repeat what some pieces did."""
    length = 1 << 18
    for nth in (2, 5, 9):
        bring_the_device_back()
        with limited_to(length):
            x = sg.upload(ramp(length))
            sg.configure(fault=f"hang:{nth}")
            LIB.bump(x)
        assert sg.last_issue(clear=True)["kind"] == "device_lost"
        assert_same(x, ramp(length) + 1)
